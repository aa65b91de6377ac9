//! Win-or-lose games whose moves go the same distances everywhere, with a bit for each position.
//!
//! A word of 64 positions is settled at once, and its lost ones then mark all that can move to them.

use std::ops::Range;

use whowins_language::eval::{Answers, Engine, Failure};
use whowins_language::limits::{Budget, Meter, NANOSECONDS_PER_UNIT};
use whowins_language::rules::Player;

use super::{Axis, distances};
use crate::analysis::{Action, Condition, Facts, Term};
use crate::search::sweep::{Estimate, Problem, Queue, Shortcut, Sweep, extent};
use crate::search::vector::{Kernel, OVERFLOW, Registers};

/// Starts are read after so many words.
const WORDS_AT_ONCE: usize = 1024;

pub struct BitLine {
    axis: Axis,
    /// The first that holds decides a position.
    verdicts: Vec<Verdict>,
    /// A bit for each distance that can stay inside a word.
    near: u64,
    /// Ascending, like the stretches, of which the long ones are those of a word or more.
    singles: Vec<u64>,
    short: Vec<Range<u64>>,
    long: Vec<Range<u64>>,
    /// How many words ahead a move can come from.
    reach: u64,
}

/// Positions whose value needs no move to be looked at.
struct Verdict {
    test: Kernel,
    is_won: bool,
    /// The test fails outside these.
    words: Range<u64>,
}

/// For settled words the won positions, and for later ones those known to be won. Its length is a power of two.
struct Won(Vec<u64>);

impl BitLine {
    pub fn plan(problem: &Problem, sign: i64) -> Option<BitLine> {
        let axis = Axis::new(&problem.model, sign).ok().filter(|_| !problem.model.is_scoring)?;
        let [plane] = &axis.planes[..] else { return None };
        let inside = Facts::default().with(&axis.inside);
        let is_won = |amount: Option<i64>| amount.filter(|it| matches!(it, 1 | -1)).map(|it| it == 1);
        let endings = plane.endings.iter().map(|(test, payout)| Some((test.clone(), is_won(payout.for_mover())?)));
        let (mut decided, mut stretches) = (endings.collect::<Option<Vec<_>>>()?, Vec::new());
        let (open, is_stuck_won) = (inside.with(&plane.is_open()), is_won(plane.stuck.for_mover())?);
        for step in &plane.steps {
            match &step.action {
                Action::Go(go) => stretches.extend(distances::of_step(step, go, &axis, &open)?),
                Action::Finish { mover_wins: true } if step.loops.is_empty() => {
                    decided.push((step.guard.clone(), true))
                }
                Action::Finish { mover_wins: false } if !is_stuck_won => {}
                _ => return None,
            }
        }
        let stretches = distances::merged(stretches);
        if is_stuck_won {
            let first_with_move = axis.points.start + stretches.first().map_or(axis.len(), |it| it.start);
            decided.push((Condition::at_most(&Term::variable(0), &(first_with_move - 1).into()), true));
        }
        let verdict = |(test, is_won): (Condition, bool)| {
            let offset = Term::variable(0).offset(-axis.points.start);
            let offsets = extent(&offset, &mut inside.with(&test)).unwrap_or(0..axis.len());
            let words = offsets.start.max(0) as u64 / 64..(offsets.end.max(0) as u64).div_ceil(64);
            Verdict { test: Kernel::new(0, &test, []), is_won, words }
        };
        let verdicts = decided.into_iter().map(verdict).collect();
        let reach = stretches.last().map_or(0, |it| it.end as u64 / 64) + 3;
        let (singles, short, long) = Default::default();
        let mut line = BitLine { axis, verdicts, near: 0, singles, short, long, reach };
        for stretch in stretches.into_iter().map(|it| it.start as u64..it.end as u64) {
            line.near |= (stretch.start..stretch.end.min(64)).fold(0, |near, distance| near | 1 << distance);
            match stretch.end - stretch.start {
                ..4 => line.singles.extend(stretch),
                4..64 => line.short.push(stretch),
                _ => line.long.push(stretch),
            }
        }
        Some(line)
    }

    fn words(&self) -> u64 {
        (self.axis.len() as u64).div_ceil(64)
    }

    /// What a word with a lost position takes to mark others.
    fn spread_nanoseconds(&self) -> f64 {
        self.singles.len() as f64 + 5.0 * (self.short.len() + self.long.len()) as f64
    }

    fn ring_len(&self, at_once: u64) -> u64 {
        (at_once + self.reach).next_power_of_two()
    }

    /// The positions of a word that are won and those that are lost, whatever their moves.
    fn decided(&self, word: u64, registers: &mut Registers, meter: &mut Meter) -> Result<[u64; 2], Failure> {
        let (first, mut won, mut lost) = (self.axis.points.start + 64 * word as i64, 0, 0);
        for verdict in self.verdicts.iter().filter(|verdict| verdict.words.contains(&word)) {
            meter.spend(2 + (64.0 * verdict.test.slow_part() / NANOSECONDS_PER_UNIT) as u64)?;
            let len = (self.axis.points.end - first).min(64) as usize;
            let mask = registers.run(&verdict.test, &[first], len).ok_or(OVERFLOW)?.mask();
            let fresh = mask.iter().rev().fold(0, |bits, &holds| bits << 1 | holds as u64) & !(won | lost);
            *(if verdict.is_won { &mut won } else { &mut lost }) |= fresh;
        }
        Ok([won, lost])
    }

    /// `marked` has, for each long stretch, the position up to which it has marked all that it can.
    fn fill(&self, words: Range<u64>, won: &mut Won, marked: &mut [u64], meter: &mut Meter) -> Result<(), Failure> {
        let (registers, per_spread) = (&mut Registers::default(), self.spread_nanoseconds() / NANOSECONDS_PER_UNIT);
        meter.spend((words.end - words.start) / 8 + 1)?;
        for word in words {
            let [surely_won, surely_lost] = self.decided(word, registers, meter)?;
            let mut lost = !(*won.at(word) | surely_won) | surely_lost;
            let mut unsettled = if self.near == 0 { 0 } else { lost };
            while unsettled != 0 {
                let movers = self.near << unsettled.trailing_zeros() & !surely_lost;
                (lost, unsettled) = (lost & !movers, unsettled & (unsettled - 1) & !movers);
            }
            if lost != 0 {
                meter.spend(per_spread as u64)?;
                self.spread(word, lost, won, marked);
            }
            *won.at(word) = !lost;
        }
        Ok(())
    }

    #[inline]
    fn spread(&self, word: u64, lost: u64, won: &mut Won, marked: &mut [u64]) {
        let (first, len) = (64 * word, self.axis.len() as u64);
        // Distances are read a few ahead, as a load may have to wait for the address of each store before it.
        let (groups, tail) = self.singles.as_chunks::<4>();
        for &group in groups.iter().take_while(|group| first + group[0] < len) {
            group.into_iter().for_each(|distance| won.mark(first + distance, lost));
        }
        tail.iter().for_each(|distance| won.mark(first + distance, lost));
        for stretch in &self.short {
            let (mut smeared, mut width) = (u128::from(lost), 1);
            while width < stretch.end - stretch.start {
                let more = width.min(stretch.end - stretch.start - width);
                (smeared, width) = (smeared | smeared << more, width + more);
            }
            won.mark(first + stretch.start, smeared as u64);
            won.mark(first + stretch.start + 64, (smeared >> 64) as u64);
        }
        // These are wider than any gap between the lost positions of a word.
        for (stretch, marked) in self.long.iter().zip(marked) {
            let start = (first + u64::from(lost.trailing_zeros()) + stretch.start).max(*marked);
            *marked = first + u64::from(lost.ilog2()) + stretch.end;
            (start..*marked).step_by(64).for_each(|at| won.mark(at, u64::MAX >> 64u64.saturating_sub(*marked - at)));
        }
    }
}

impl Won {
    #[inline(always)]
    fn at(&mut self, word: u64) -> &mut u64 {
        let mask = self.0.len() - 1;
        &mut self.0[word as usize & mask]
    }

    /// Marks the positions from `first` on whose bits are set.
    #[inline(always)]
    fn mark(&mut self, first: u64, bits: u64) {
        *self.at(first / 64) |= bits << (first % 64);
        *self.at(first / 64 + 1) |= bits >> 1 >> (63 - first % 64);
    }

    #[inline(always)]
    fn winner(&self, offset: i64, to_move: Player) -> Option<Player> {
        let word = self.0[(offset as u64 / 64) as usize & (self.0.len() - 1)];
        Some(Player::BOTH[(to_move as usize ^ !(word >> (offset as u64 % 64)) as usize) & 1])
    }
}

impl Sweep for BitLine {
    fn engine(&self) -> Engine {
        Engine::Line
    }

    fn estimate(&self) -> Estimate {
        let of_verdict = |Verdict { test, words, .. }: &Verdict| {
            (words.end - words.start) as f64 * (60.0 + 64.0 * (0.2 * test.len() as f64 + test.slow_part()))
        };
        // With many moves, many words have no lost position.
        let per_word = if self.near == 0 { 8.0 } else { 40.0 } + 0.5 * self.spread_nanoseconds();
        Estimate {
            positions: self.axis.len() as f64,
            nanoseconds: self.words() as f64 * per_word + self.verdicts.iter().map(of_verdict).sum::<f64>(),
            bytes: 8.0 * self.ring_len(WORDS_AT_ONCE as u64) as f64,
        }
    }

    fn shortcut(&self) -> Option<Shortcut> {
        Some(Shortcut::Bits)
    }

    fn run(&self, problem: &Problem, budget: &Budget) -> Result<Answers, Failure> {
        let (cells, sides, words) = (problem.starts.cells(), problem.batch.sides(), self.words());
        let offset_of = |cell: i64| cell * self.axis.sign - self.axis.points.start;
        // The whole line takes no more room than so many starts, which then need no sorting.
        let is_kept_whole = words <= cells.len() as u64;
        let ring_len = self.ring_len(if is_kept_whole { words } else { WORDS_AT_ONCE as u64 });
        budget.check_memory(usize::try_from(8 * ring_len).unwrap_or(usize::MAX))?;
        let (won, marked, meter) =
            (&mut Won(vec![0; ring_len as usize]), &mut vec![0; self.long.len()], &mut budget.meter());
        if is_kept_whole {
            self.fill(0..words, won, marked, meter)?;
            let winners = cells.iter().zip(sides).map(|(&cell, &to_move)| won.winner(offset_of(cell), to_move));
            return Ok(Answers::of_winners(winners.collect()));
        }
        let (mut queue, mut winners) =
            (Queue::new(cells.len(), |start| offset_of(cells[start])), vec![None; cells.len()]);
        let mut some = 0..0;
        while queue.next_level().is_some() {
            some = some.end..words.min(some.end + WORDS_AT_ONCE as u64);
            meter.advance(some.start, Some(words));
            self.fill(some.clone(), won, marked, meter)?;
            while let Some(start) = queue.take_below(64 * some.end as i64) {
                winners[start] = won.winner(offset_of(cells[start]), sides[start]);
            }
            some.clone().for_each(|word| *won.at(word) = 0);
        }
        Ok(Answers::of_winners(winners))
    }
}
