//! Walks up the line, a block of positions at a time.

use std::ops::Range;

use whowins_language::eval::Failure;
use whowins_language::limits::{Budget, Meter};
use whowins_language::rules::Player;

use super::window::Candidates;
use super::{Line, Recent, Track, Way, across};
use crate::search::cell::Cell;
use crate::search::lane_loop::Tools;
use crate::search::sweep::{Problem, Queue};
use crate::search::vector::{OVERFLOW, Registers, STRIP};

/// A block's starts are read once it is done, so the whole block is kept too.
pub fn ring_len(depth: i64) -> u64 {
    (depth as u64 + STRIP as u64 + 1).next_power_of_two()
}

/// What a step's terms come to at each position of the block.
struct Prepared<T> {
    /// `NONE` where the step is not legal.
    gains: [T; STRIP],
    /// The target, or the two ends of a window and the gain at its top.
    targets: [[i64; STRIP]; 3],
}

struct Runner<'a, T> {
    track: &'a Track,
    /// Each with its track, and whether it passes the turn.
    singles: Vec<(Prepared<T>, usize, bool)>,
    /// For each of the other ways; only windows use theirs.
    windows: Vec<(Prepared<T>, Candidates<T>)>,
    /// For each position of the block: its value if the game is over, and the best move that ends it.
    ended: [T; STRIP],
    finishes: [T; STRIP],
    /// The best that pushes have offered each position.
    offers: Option<Recent<T>>,
    /// The value of being stuck, if it is the same everywhere.
    stuck: Option<T>,
    /// The value that can't be bettered, if there is one.
    win: Option<T>,
}

pub fn run<T: Cell>(line: &Line, problem: &Problem, budget: &Budget) -> Result<Vec<T>, Failure> {
    let (points, len, is_scoring) = (&line.axis.points, ring_len(line.depth) as usize, problem.model.is_scoring);
    let mut recent: Vec<Recent<T>> = line.tracks.iter().map(|_| Recent(vec![T::default(); len])).collect();
    let mut runners: Vec<Runner<T>> = line.tracks.iter().map(|track| Runner::new(track, len, is_scoring)).collect();
    let (tools, meter) = (&mut Tools::new(line.axis.variables), &mut budget.meter());
    let pushes: Vec<_> = (line.tracks.iter().enumerate())
        .flat_map(|(source, track)| track.ways.iter().map(move |(way, target)| (source, way, *target)))
        .filter_map(|(source, way, target)| if let Way::Push(push) = way { Some((source, push, target)) } else { None })
        .collect();
    // A window adds two amounts to a value.
    let largest_value = if is_scoring { T::LIMIT - line.largest_amount.saturating_mul(2) } else { 1 };
    if line.largest_amount > largest_value {
        return Err(OVERFLOW);
    }
    let (cells, sign) = (problem.starts.cells(), line.axis.sign);
    let point_of = move |start: usize| cells[start] * sign;
    let (mut queue, mut values) = (Queue::new(cells.len(), point_of), vec![T::default(); cells.len()]);
    let mut block = points.start..points.start;
    while queue.next_level().is_some() {
        block = block.end..points.end.min(block.end + STRIP as i64);
        meter.spend(STRIP as u64 / 16)?;
        meter.advance((block.start - points.start) as u64, Some(line.axis.len() as u64));
        runners.iter_mut().try_for_each(|runner| runner.prepare(&block, &mut tools.registers)).ok_or(OVERFLOW)?;
        let mut rest = block.clone();
        loop {
            if let ([runner], [recent]) = (runners.as_mut_slice(), recent.as_mut_slice()) {
                rest.start = runner.run_ahead(line, block.start, rest.clone(), recent, largest_value, meter)?;
            }
            let Some(point) = rest.next() else { break };
            let (index, oldest) = ((point - block.start) as usize, points.start.max(point - line.depth));
            for (number, runner) in runners.iter_mut().enumerate() {
                tools.values[0] = point;
                let value = runner.value(index, oldest, &recent, tools, meter)?;
                if value.size() > largest_value {
                    return Err(OVERFLOW);
                }
                *recent[number].at(point) = value;
            }
            for &(source, push, target) in &pushes {
                let offered = recent[target].get(point).flipped();
                if let (true, Some(offers)) = (offered > T::own(-1), &mut runners[source].offers) {
                    meter.spend(push.effort())?;
                    let room = line.depth.min(points.end - 1 - point);
                    push.spread(point, room, offered, offers, &mut tools.values).ok_or(OVERFLOW)?;
                }
            }
        }
        let (sides, by_side) = (problem.batch.sides(), Player::BOTH.map(|side| &recent[problem.model.plane_of(side)]));
        while let Some(start) = queue.take_below(block.end) {
            values[start] = by_side[sides[start] as usize].get(point_of(start));
        }
    }
    Ok(values)
}

impl<T: Cell> Prepared<T> {
    fn new() -> Self {
        Prepared { gains: [T::NONE; STRIP], targets: [[0; STRIP]; 3] }
    }

    /// The kernel's terms are the gain, then `targets` more.
    fn fill(&mut self, outputs: crate::search::vector::Outputs, targets: usize) {
        for ((out, &is_legal), &gain) in self.gains.iter_mut().zip(outputs.mask()).zip(outputs.term(0)) {
            *out = if is_legal != 0 { T::own(gain.into()) } else { T::NONE };
        }
        for (number, out) in self.targets.iter_mut().enumerate().take(targets) {
            out[..outputs.mask().len()].copy_from_slice(outputs.term(1 + number));
        }
    }

    #[inline(always)]
    fn offer(&self, index: usize, recent: &Recent<T>, passes: bool) -> T {
        let (gain, after) = (self.gains[index % STRIP], recent.get(self.targets[0][index % STRIP]));
        if gain == T::NONE { gain } else { gain.plus(after.flipped_if(passes)) }
    }
}

impl<'a, T: Cell> Runner<'a, T> {
    fn new(track: &'a Track, ring_len: usize, is_scoring: bool) -> Self {
        let has_pushes = track.ways.iter().any(|(way, _)| matches!(way, Way::Push(_)));
        Runner {
            track,
            singles: track.singles.iter().map(|&(_, track, passes)| (Prepared::new(), track, passes)).collect(),
            windows: track.ways.iter().map(|_| (Prepared::new(), Candidates::default())).collect(),
            ended: [T::NONE; STRIP],
            finishes: [T::NONE; STRIP],
            offers: has_pushes.then(|| Recent(vec![T::NONE; ring_len])),
            stuck: track.stuck.amount.as_constant().and_then(|_| T::of_payout(&track.stuck, &[])),
            win: (!is_scoring).then(|| T::own(1)),
        }
    }

    fn prepare(&mut self, block: &Range<i64>, registers: &mut Registers) -> Option<()> {
        let (first, len) = (&[block.start], (block.end - block.start) as usize);
        for ((kernel, ..), (prepared, ..)) in self.track.singles.iter().zip(&mut self.singles) {
            prepared.fill(registers.run(kernel, first, len)?, 1);
        }
        for ((way, _), (prepared, _)) in self.track.ways.iter().zip(&mut self.windows) {
            if let Way::Window(window) = way {
                prepared.fill(registers.run(&window.kernel, first, len)?, 3);
            }
        }
        // Both lists put what takes precedence first.
        for (payouts, values) in [(&self.track.endings, &mut self.ended), (&self.track.finishes, &mut self.finishes)] {
            values.fill(T::NONE);
            for (kernel, is_own) in payouts.iter().rev() {
                let outputs = registers.run(kernel, first, len)?;
                for ((value, &holds), &amount) in values.iter_mut().zip(outputs.mask()).zip(outputs.term(0)) {
                    *value = if holds != 0 { T::own(amount.into()).flipped_if(!is_own) } else { *value };
                }
            }
        }
        Some(())
    }

    /// In a game of one track, writes the positions that need no further step, and gives the first other one.
    /// They are those that a push has already won or, where the one loop is a window, all that are not stuck.
    #[inline(never)]
    fn run_ahead(
        &mut self,
        line: &Line,
        first: i64,
        points: Range<i64>,
        recent: &mut Recent<T>,
        largest_value: i128,
        meter: &mut Meter,
    ) -> Result<i64, Failure> {
        let indexed = points.clone().zip((points.start - first) as usize..STRIP);
        if let Some(offers) = &mut self.offers {
            let ((offers, mask), win) = (offers.parts(), T::own(1));
            let recent = &mut recent.parts().0[..=mask];
            for (point, index) in indexed {
                let place = point as usize & mask;
                if offers[place] != win || self.ended[index] != T::NONE {
                    return Ok(point);
                }
                (offers[place], recent[place]) = (T::NONE, win);
            }
            return Ok(points.end);
        }
        let mut window = match (self.track.ways.as_slice(), self.windows.as_mut_slice()) {
            ([], _) => None,
            ([(Way::Window(window), _)], [(prepared, candidates)]) => Some((window, prepared, candidates)),
            _ => return Ok(points.start),
        };
        for (point, index) in indexed {
            let mut value = self.ended[index];
            if value == T::NONE {
                let offers = self.singles.iter().map(|(single, _, passes)| single.offer(index, recent, *passes));
                value = offers.fold(self.finishes[index], T::max);
                if let Some((window, prepared, candidates)) = &mut window {
                    let oldest = line.axis.points.start.max(point - line.depth);
                    let ends = prepared.targets.each_ref().map(|end| end[index]);
                    let offered = window.offer(prepared.gains[index], ends, oldest, recent, candidates, meter)?;
                    value = value.max(offered);
                }
            }
            if value == T::NONE || value.size() > largest_value {
                return Ok(point);
            }
            *recent.at(point) = value;
        }
        Ok(points.end)
    }

    #[inline(always)]
    fn value(
        &mut self,
        index: usize,
        oldest: i64,
        recent: &[Recent<T>],
        tools: &mut Tools,
        meter: &mut Meter,
    ) -> Result<T, Failure> {
        let point = tools.values[0];
        let pushed = self.offers.as_mut().map_or(T::NONE, |offers| std::mem::replace(offers.at(point), T::NONE));
        if self.ended[index] != T::NONE {
            return Ok(self.ended[index]);
        }
        let offers = self.singles.iter().map(|(single, track, passes)| single.offer(index, &recent[*track], *passes));
        let mut best = offers.fold(pushed.max(self.finishes[index]), T::max);
        for ((way, track), (prepared, candidates)) in self.track.ways.iter().zip(&mut self.windows) {
            let (recent, gain, ends) =
                (&recent[*track], prepared.gains[index], prepared.targets.each_ref().map(|end| end[index]));
            best = best.max(match way {
                Way::Window(window) => window.offer(gain, ends, oldest, recent, candidates, meter)?,
                Way::Across(lane_loop) if Some(best) != self.win => {
                    across::best(lane_loop, recent, self.win, tools, meter)?
                }
                _ => T::NONE,
            });
        }
        if best == T::NONE { self.without_offer(recent, tools, meter) } else { Ok(best) }
    }

    /// Pushes offer nothing from won positions, so there may still be a move, which loses.
    #[inline]
    fn without_offer(&self, recent: &[Recent<T>], tools: &mut Tools, meter: &mut Meter) -> Result<T, Failure> {
        let stuck = self.stuck.or_else(|| T::of_payout(&self.track.stuck, &tools.values)).ok_or(OVERFLOW)?;
        let loss = T::own(-1);
        for (way, track) in self.track.ways.iter().filter(|_| stuck != loss) {
            if let Way::Push(push) = way
                && across::best(&push.lane_loop, &recent[*track], Some(loss), tools, meter)? != T::NONE
            {
                return Ok(loss);
            }
        }
        Ok(stuck)
    }
}
