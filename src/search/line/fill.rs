//! Walks up the line, a block of positions at a time.

use std::ops::Range;

use super::across::Tools;
use super::window::Candidates;
use super::{Line, Recent, Track, Way};
use crate::analysis::{Action, Condition, Term};
use crate::eval::Failure;
use crate::limits::Budget;
use crate::rules::Player;
use crate::search::cell::Cell;
use crate::search::sweep::{Problem, Queue};
use crate::search::vector::{Lanes, OVERFLOW, STRIP, Strip};

/// A block's starts are read once it is done, so the whole block is kept too.
pub fn ring_len(depth: i64) -> u64 {
    (depth as u64 + STRIP as u64 + 1).next_power_of_two()
}

/// What a way's terms come to at each position of the block.
struct Prepared<T> {
    is_legal: [i64; STRIP],
    gains: [i64; STRIP],
    /// The target, or the two ends of a window.
    targets: [[i64; STRIP]; 2],
    candidates: Candidates<T>,
}

struct Runner<'a, T> {
    track: &'a Track,
    prepared: Vec<Prepared<T>>,
    /// The value of each position of the block at which the game is over, and `NONE` elsewhere.
    ended: [T; STRIP],
    /// The best that pushes have offered each position.
    offers: Option<Recent<T>>,
    /// The value of being stuck, if it is the same everywhere.
    stuck: Option<T>,
}

pub fn run<T: Cell>(line: &Line, problem: &Problem, budget: &Budget) -> Result<Vec<T>, Failure> {
    let (points, len, is_scoring) = (&line.axis.points, ring_len(line.depth) as usize, problem.model.is_scoring);
    let mut recent: Vec<Recent<T>> = line.tracks.iter().map(|_| Recent(vec![T::default(); len])).collect();
    let mut runners: Vec<Runner<T>> = line.tracks.iter().map(|track| Runner::new(track, len)).collect();
    let tools = &mut Tools { values: vec![0; line.axis.variables], lanes: Lanes::default(), meter: budget.meter() };
    let pushes: Vec<_> = (line.tracks.iter().enumerate())
        .flat_map(|(source, track)| track.ways.iter().map(move |(way, target)| (source, way, *target)))
        .filter_map(|(source, way, target)| if let Way::Push(push) = way { Some((source, push, target)) } else { None })
        .collect();
    // A window adds two amounts to a value.
    let largest_value = if is_scoring { T::LIMIT - line.largest_amount.saturating_mul(2) } else { 1 };
    let (win, loss) = ((!is_scoring).then(|| T::own(1)), T::own(-1));
    if line.largest_amount > largest_value {
        return Err(OVERFLOW);
    }
    let (cells, sign) = (problem.starts.cells(), line.axis.sign);
    let point_of = move |start: usize| cells[start] * sign;
    let (mut queue, mut values) =
        (Queue::new(problem.starts.len(), point_of), vec![T::default(); problem.starts.len()]);
    let mut block = points.start..points.start;
    while queue.next_level().is_some() {
        block = block.end..points.end.min(block.end + STRIP as i64);
        tools.meter.spend(STRIP as u64)?;
        tools.meter.advance((block.start - points.start) as u64, Some(line.axis.len() as u64));
        for runner in &mut runners {
            runner.prepare(block.start, (block.end - block.start) as usize, tools).ok_or(OVERFLOW)?;
        }
        let mut rest = block.clone();
        loop {
            if let ([runner], [recent]) = (runners.as_mut_slice(), recent.as_mut_slice()) {
                rest.start = runner.skip_won(block.start, rest.clone(), recent);
            }
            let Some(point) = rest.next() else { break };
            let index = (point - block.start) as usize;
            for (number, runner) in runners.iter_mut().enumerate() {
                let value = runner.value(index, point, points.start.max(point - line.depth), &recent, win, tools)?;
                if is_scoring && value.size() > largest_value {
                    return Err(OVERFLOW);
                }
                *recent[number].at(point) = value;
            }
            for &(source, push, target) in &pushes {
                let offered = recent[target].get(point).flipped();
                if let (true, Some(offers)) = (offered > loss, &mut runners[source].offers) {
                    tools.meter.spend(push.len() as u64 / 8)?;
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

impl<'a, T: Cell> Runner<'a, T> {
    fn new(track: &'a Track, ring_len: usize) -> Self {
        let blank = |_| Prepared {
            is_legal: [0; STRIP],
            gains: [0; STRIP],
            targets: [[0; STRIP]; 2],
            candidates: Candidates::default(),
        };
        let offers =
            track.ways.iter().any(|(way, _)| matches!(way, Way::Push(_))).then(|| Recent(vec![T::NONE; ring_len]));
        let stuck = track.stuck.amount.as_constant().and_then(|_| T::of_payout(&track.stuck, &[]));
        Runner { track, prepared: track.ways.iter().map(blank).collect(), ended: [T::NONE; STRIP], offers, stuck }
    }

    fn prepare(&mut self, first: i64, len: usize, tools: &mut Tools) -> Option<()> {
        let (strip, lanes) = (Strip { values: &[first], variable: 0 }, &mut tools.lanes);
        for ((way, _), prepared) in self.track.ways.iter().zip(&mut self.prepared) {
            let mut evaluate = |guard: &Condition, gain: &Term, targets: &[Term]| {
                lanes.mask(guard, strip, &mut prepared.is_legal[..len])?;
                lanes.term(gain, strip, &mut prepared.gains[..len])?;
                targets
                    .iter()
                    .zip(&mut prepared.targets)
                    .try_for_each(|(term, out)| lanes.term(term, strip, &mut out[..len]).map(drop))
            };
            match way {
                Way::Single(step) => match &step.action {
                    Action::Go(go) => evaluate(&step.guard, &go.gain, &go.target)?,
                    _ => evaluate(&step.guard, &0.into(), &[])?,
                },
                Way::Window(window) => evaluate(&window.allowed, &window.gain_here, &window.ends)?,
                Way::Push(_) | Way::Across(_) => {}
            }
        }
        self.ended.fill(T::NONE);
        for (condition, payout) in self.track.endings.iter().rev() {
            lanes.with_buffer(len, |lanes, holds| {
                lanes.mask(condition, strip, holds)?;
                let mut ending = (first..).zip(&mut self.ended).zip(holds).filter(|(_, holds)| **holds != 0);
                ending.try_for_each(|((point, ended), _)| T::of_payout(payout, &[point]).map(|value| *ended = value))
            })?;
        }
        Some(())
    }

    /// Writes the positions that pushes have already won, which are most, and gives the first other one.
    #[inline]
    fn skip_won(&mut self, first: i64, points: Range<i64>, recent: &mut Recent<T>) -> i64 {
        let Some(offers) = &mut self.offers else { return points.start };
        let ((offers, mask), (recent, _), win) = (offers.parts(), recent.parts(), T::own(1));
        let (recent, ended) = (&mut recent[..=mask], &self.ended[(points.start - first) as usize..]);
        for (point, &ended) in points.clone().zip(ended) {
            let place = point as usize & mask;
            if offers[place] != win || ended != T::NONE {
                return point;
            }
            (offers[place], recent[place]) = (T::NONE, win);
        }
        points.end
    }

    #[inline(always)]
    fn value(
        &mut self,
        index: usize,
        point: i64,
        oldest: i64,
        recent: &[Recent<T>],
        win: Option<T>,
        tools: &mut Tools,
    ) -> Result<T, Failure> {
        let mut best = self.offers.as_mut().map_or(T::NONE, |offers| std::mem::replace(offers.at(point), T::NONE));
        if self.ended[index] != T::NONE {
            return Ok(self.ended[index]);
        }
        for ((way, track), prepared) in self.track.ways.iter().zip(&mut self.prepared) {
            let (recent, is_legal, gain) =
                (&recent[*track], prepared.is_legal[index] != 0, T::own(prepared.gains[index].into()));
            let targets = [prepared.targets[0][index], prepared.targets[1][index]];
            best = best.max(match way {
                Way::Single(step) if is_legal => match &step.action {
                    Action::Go(go) => gain.plus(recent.get(targets[0]).flipped_if(go.passes)),
                    action => T::own(1).flipped_if(*action != Action::Finish { mover_wins: true }),
                },
                Way::Window(window) if is_legal && targets[0] <= targets[1] => {
                    let (value, scanned) =
                        window.best(targets, oldest, recent, &mut prepared.candidates).ok_or(OVERFLOW)?;
                    tools.meter.spend(scanned)?;
                    gain.plus(value)
                }
                Way::Across(across) if Some(best) != win => across.best(point, recent, win, tools)?,
                _ => T::NONE,
            });
        }
        if best == T::NONE { self.without_offer(point, recent, tools) } else { Ok(best) }
    }

    /// Pushes offer nothing from won positions, so there may still be a move, which loses.
    #[inline]
    fn without_offer(&self, point: i64, recent: &[Recent<T>], tools: &mut Tools) -> Result<T, Failure> {
        let (stuck, loss) =
            (self.stuck.or_else(|| T::of_payout(&self.track.stuck, &[point])).ok_or(OVERFLOW)?, T::own(-1));
        for (way, track) in self.track.ways.iter().filter(|_| stuck != loss) {
            if let Way::Push(push) = way
                && push.across.best(point, &recent[*track], Some(loss), tools)? != T::NONE
            {
                return Ok(loss);
            }
        }
        Ok(stuck)
    }
}
