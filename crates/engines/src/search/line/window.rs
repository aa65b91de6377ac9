//! A loop whose targets are consecutive: the best of a sliding window, kept in a monotone queue.

use std::collections::VecDeque;

use whowins_language::eval::Failure;
use whowins_language::limits::Meter;
use whowins_language::rules::Arithmetic;

use super::Recent;
use crate::analysis::{Condition, Go, Operation, Step, Term};
use crate::search::cell::{Cell, Outcome};
use crate::search::vector::{Kernel, OVERFLOW};

const COUNTER: usize = 1;

pub struct Window {
    /// Tests the part of the guard that is about the position alone, and gives that part of the gain, the lowest target,
    /// the highest, and the highest's part of the gain.
    pub kernel: Kernel,
    /// The gain is a term of the position plus a term of the target.
    pub gains: [Term; 2],
    passes: bool,
    /// Whether the lowest target is the same everywhere, so that only the best so far matters.
    is_anchored: bool,
}

/// Targets that no later one beats, so their values fall from front to back.
#[derive(Default)]
pub struct Candidates<T> {
    queue: VecDeque<(i64, T)>,
    /// The highest target so far.
    seen: Option<i64>,
    /// In place of the queue, for an anchored window.
    best: Option<T>,
    /// Without scores no queue is needed: the highest target worth a draw or more, and the highest worth a win.
    latest: [Option<i64>; 2],
}

impl Window {
    pub fn of(step: &Step, go: &Go) -> Option<Window> {
        let [rounds] = step.loops.as_slice() else { return None };
        let (direction, base) = go.target[0].split(COUNTER).filter(|(direction, _)| matches!(direction, 1 | -1))?;
        let (mut first, mut last, mut allowed) = (Term::from(0), rounds.offset(-1), Vec::new());
        for part in step.guard.conjuncts() {
            let (slope, rest) = match part {
                Condition::AtLeastZero(term) if term.depends_on(COUNTER) => term.split(COUNTER)?,
                _ if part.depends_on(COUNTER) => return None,
                _ => {
                    allowed.push(part.clone());
                    continue;
                }
            };
            let quotient = Term::apply(Operation::Arithmetic(Arithmetic::Divide), rest, slope.checked_abs()?.into());
            if slope > 0 {
                first = Term::apply(Operation::Max, first, quotient.times(-1));
            } else {
                last = Term::apply(Operation::Min, last, quotient);
            }
        }
        let ends =
            if direction > 0 { [first, last] } else { [last, first] }.map(|round| base.plus(&round.times(direction)));

        // The counter's place now holds the target.
        let gain = go.gain.substitute(&Term::replacing(COUNTER, Term::variable(COUNTER).minus(&base).times(direction)));
        let (there, here): (Vec<_>, Vec<_>) =
            gain.parts.into_iter().partition(|(atom, _)| atom.reads(&|it| it == COUNTER));
        let (gain_here, gain_there) =
            (Term { constant: gain.constant, parts: here }, Term { constant: 0, parts: there });
        let is_separable = !gain_there.depends_on(0);
        let gain_there = gain_there.substitute(&Term::replacing(COUNTER, Term::variable(0)));
        let kernel = Kernel::new(
            0,
            &Condition::all(allowed),
            [&gain_here, &ends[0], &ends[1], &gain_there.substitute(&ends[1..])],
        );
        let is_anchored = ends[0].as_constant().is_some();
        is_separable.then_some(Window { kernel, gains: [gain_here, gain_there], passes: go.passes, is_anchored })
    }

    /// The value of the best move at a position, from what the kernel gives there.
    #[inline(always)]
    pub fn offer<T: Cell>(
        &self,
        gain: T,
        ends: [i64; 3],
        oldest: i64,
        recent: &Recent<T>,
        kept: &mut Candidates<T>,
        meter: &mut Meter,
    ) -> Result<T, Failure> {
        if gain == T::NONE || ends[0] > ends[1] {
            return Ok(T::NONE);
        }
        if T::LIMIT == Outcome::LIMIT
            && let Some(outcome) = self.best_outcome(ends, oldest, recent, kept)
        {
            return Ok(outcome);
        }
        let (value, scanned) = self.best(ends, oldest, recent, kept).ok_or(OVERFLOW)?;
        if scanned > 0 {
            meter.spend(scanned)?;
        }
        Ok(gain.plus(value))
    }

    /// [`Window::best`] for a game without scores. `None` if the window has moved back.
    #[inline(always)]
    fn best_outcome<T: Cell>(
        &self,
        [low, high, _]: [i64; 3],
        oldest: i64,
        recent: &Recent<T>,
        kept: &mut Candidates<T>,
    ) -> Option<T> {
        let first = kept.seen.map_or(Some(oldest), |seen| (high >= seen).then(|| oldest.max(seen + 1)))?;
        for target in first..high + 1 {
            let value = recent.get(target).flipped_if(self.passes);
            for (latest, least) in kept.latest.iter_mut().zip([0, 1]) {
                *latest = if value >= T::own(least) { Some(target) } else { *latest };
            }
        }
        kept.seen = Some(high);
        Some(T::own(kept.latest.iter().filter(|&&latest| latest >= Some(low)).count() as i128 - 1))
    }

    /// The best of the targets from `low` to `high`, without the position's own gain. None is below `oldest`.
    #[inline(always)]
    fn best<T: Cell>(
        &self,
        [low, high, gain_at_high]: [i64; 3],
        oldest: i64,
        recent: &Recent<T>,
        kept: &mut Candidates<T>,
    ) -> Option<(T, u64)> {
        let value = |target: i64| {
            let gain = if target == high { gain_at_high } else { self.gains[1].evaluate(&[target])? };
            Some(T::own(gain.into()).plus(recent.get(target).flipped_if(self.passes)))
        };
        if kept.seen.is_some_and(|seen| high < seen) {
            // The window has moved back, which the queue can't follow.
            return Some((
                (low..=high).try_fold(T::NONE, |best, target| Some(best.max(value(target)?)))?,
                high.abs_diff(low),
            ));
        }
        let first = kept.seen.replace(high).map_or(oldest, |seen| oldest.max(seen + 1));
        if self.is_anchored {
            for target in first.max(low)..high + 1 {
                kept.best = kept.best.max(Some(value(target)?));
            }
            return Some((kept.best?, 0));
        }
        for target in first..high + 1 {
            let value = value(target)?;
            while kept.queue.back().is_some_and(|&(_, earlier)| earlier <= value) {
                kept.queue.pop_back();
            }
            kept.queue.push_back((target, value));
        }
        while kept.queue.front().is_some_and(|&(target, _)| target < oldest) {
            kept.queue.pop_front();
        }
        let first =
            if kept.queue.front()?.0 >= low { 0 } else { kept.queue.partition_point(|&(target, _)| target < low) };
        Some((kept.queue.get(first)?.1, 0))
    }
}
