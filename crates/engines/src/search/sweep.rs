//! What the engines that fill a whole region have in common.

use whowins_language::eval::{Answers, Batch, Engine, Failure, Needs, Verdict};
use whowins_language::limits::Budget;
use whowins_language::rules::Rules;

use super::cell::Cell;
use super::vector::OVERFLOW;
use crate::analysis::{Facts, Model, Starts, Term, fixed_total};

/// A batch, with the model that covers it.
pub struct Problem<'a> {
    pub rules: &'a Rules,
    pub batch: &'a Batch,
    pub starts: Starts<'a>,
    pub model: Model,
    pub needs: Needs,
}

/// A rough forecast, good to a small factor.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub positions: f64,
    pub nanoseconds: f64,
    pub bytes: f64,
}

/// How a sweep avoids looking at each move of each position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    RunningBest,
    RunningMex,
    SparseSpace,
    Bits,
    LetterGains,
}

pub trait Sweep {
    fn engine(&self) -> Engine;
    fn estimate(&self) -> Estimate;
    /// The chief one, by which a test knows what it has run.
    fn shortcut(&self) -> Option<Shortcut> {
        None
    }
    fn run(&self, problem: &Problem, budget: &Budget) -> Result<Answers, Failure>;
}

pub const UNBOUNDED: Failure = Failure::Declined("no bound is known");

/// Coordinates stay well inside 64 bits, so that sweeps may add and subtract them freely.
pub fn extent(term: &Term, facts: &mut Facts) -> Result<std::ops::Range<i64>, Failure> {
    const FARTHEST: i64 = 1 << 61;
    let ends = facts.bounds(term).ends().filter(|&(low, high)| -FARTHEST < low && high < FARTHEST);
    ends.map(|(low, high)| low..high + 1).ok_or(UNBOUNDED)
}

/// How the two scores are found when more than their margin is wanted.
pub enum Totals {
    Unwanted,
    /// Their sum is this term of the position, however play goes.
    Fixed(Term),
    /// Each cell holds their sum too.
    Kept,
}

impl Totals {
    pub fn of(problem: &Problem) -> Totals {
        if !(problem.needs.scores && problem.model.is_scoring) {
            return Totals::Unwanted;
        }
        fixed_total(&problem.model).map_or(Totals::Kept, Totals::Fixed)
    }

    /// The answers for a batch of single boards, from a value for each.
    pub fn answers<T: Cell>(&self, problem: &Problem, values: &[T]) -> Result<Answers, Failure> {
        let is_scoring = problem.model.is_scoring;
        let verdicts =
            values.iter().zip(problem.batch.sides()).map(|(value, &to_move)| value.verdict(to_move, is_scoring));
        match self {
            _ if !is_scoring => Ok(Answers::of_winners(verdicts.map(|verdict| verdict.winner).collect())),
            Totals::Fixed(total) => {
                let with_total =
                    |(verdict, point)| Some(Verdict { total: Some(total.evaluate(point)?.into()), ..verdict });
                verdicts.zip(problem.starts.points()).map(with_total).collect::<Option<_>>().ok_or(OVERFLOW)
            }
            _ => Ok(verdicts.collect()),
        }
    }
}

/// The answers from the Grundy value of every board of a batch, in order.
pub fn sum_boards(batch: &Batch, mut values: impl Iterator<Item = u32>) -> Answers {
    let verdict = |(index, &to_move)| {
        let sum = values.by_ref().take(batch.boards_in(index)).fold(0, |sum, value| sum ^ value);
        Verdict::of_grundy(sum.into(), to_move)
    };
    batch.sides().iter().enumerate().map(verdict).collect()
}

/// The starts in the order in which a sweep reaches them.
pub struct Queue<F> {
    level_of: F,
    /// Empty if the starts are in order already.
    order: Vec<usize>,
    len: usize,
    next: usize,
}

impl<F: Fn(usize) -> i64> Queue<F> {
    pub fn new(len: usize, level_of: F) -> Self {
        let mut order = Vec::new();
        if !(0..len).is_sorted_by_key(&level_of) {
            order.extend(0..len);
            order.sort_by_cached_key(|&start| level_of(start));
        }
        Queue { level_of, order, len, next: 0 }
    }

    #[inline]
    fn peek(&self) -> Option<usize> {
        (self.next < self.len).then(|| self.order.get(self.next).copied().unwrap_or(self.next))
    }

    pub fn next_level(&self) -> Option<i64> {
        self.peek().map(&self.level_of)
    }

    /// Takes the next start, if its level is below `end`.
    #[inline]
    pub fn take_below(&mut self, end: i64) -> Option<usize> {
        let start = self.peek().filter(|&start| (self.level_of)(start) < end)?;
        self.next += 1;
        Some(start)
    }
}
