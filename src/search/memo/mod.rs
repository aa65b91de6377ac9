//! Search that visits only what play reaches: for sparse games, and for positions that hold lists.

mod known;
mod pages;
mod walk;

use std::marker::PhantomData;

use self::walk::{Valuation, Walk};
use super::cell::{Cell, Outcome, Scores};
use super::space::{Edge, End, Link, Space};
use super::vector::OVERFLOW;
use crate::eval::{Answers, Batch, Failure, Needs, Verdict};
use crate::limits::Meter;

/// With `prunes`, a position is left at its first winning move.
pub fn minimax(
    space: &mut dyn Space,
    batch: &Batch,
    needs: Needs,
    prunes: bool,
    meter: &mut Meter,
) -> Result<Answers, Failure> {
    match (space.referee().rules.scoring, needs.scores) {
        (false, _) => minimax_in::<Outcome>(space, batch, prunes, meter),
        (true, false) => minimax_in::<i64>(space, batch, false, meter),
        (true, true) => minimax_in::<Scores<i128>>(space, batch, false, meter),
    }
}

fn minimax_in<T: Cell>(
    space: &mut dyn Space,
    batch: &Batch,
    prunes: bool,
    meter: &mut Meter,
) -> Result<Answers, Failure> {
    let is_scoring = space.referee().rules.scoring;
    let mut walk = Walk::new(space, Minimax::<T>(PhantomData), prunes);
    (batch.sides().iter().enumerate())
        .map(|(index, &to_move)| Ok(walk.solve(index, meter)?[0].verdict(to_move, is_scoring)))
        .collect()
}

/// The space must take boards apart.
pub fn grundy(space: &mut dyn Space, batch: &Batch, meter: &mut Meter) -> Result<Answers, Failure> {
    let mut walk = Walk::new(space, Mex::default(), false);
    let verdict = |(index, &to_move)| {
        let sum = walk.solve(index, meter)?.into_iter().fold(0, |sum, value| sum ^ value);
        Ok(Verdict::of_grundy(sum, to_move))
    };
    batch.sides().iter().enumerate().map(verdict).collect()
}

struct Minimax<T>(PhantomData<T>);

impl<T: Cell> Minimax<T> {
    #[inline]
    fn worth(edge: &Edge, after: T) -> T {
        match edge.link {
            Link::Win => T::own(1),
            Link::Loss => T::own(-1),
            link => T::own(edge.gain.into()).plus(after.flipped_if(link == Link::Pass)),
        }
    }
}

impl<T: Cell> Valuation for Minimax<T> {
    type Value = T;

    fn over(&self, (amount, is_own): End) -> Result<T, Failure> {
        if i128::from(amount).abs() > T::LIMIT { Err(OVERFLOW) } else { Ok(T::own(amount.into()).flipped_if(!is_own)) }
    }

    fn settle(&mut self, edges: &[Edge], values: &[T]) -> Result<T, Failure> {
        edges.iter().zip(values).try_fold(T::NONE, |best, (edge, &after)| {
            let fits = i128::from(edge.gain).abs() + after.size() <= T::LIMIT;
            if fits { Ok(best.max(Self::worth(edge, after))) } else { Err(OVERFLOW) }
        })
    }

    fn is_lost(value: T) -> bool {
        value == T::own(-1)
    }

    #[inline]
    fn is_decisive(&self, edge: &Edge, after: T) -> bool {
        Self::worth(edge, after) == T::own(1)
    }
}

/// The least value that no move leads to.
#[derive(Default)]
struct Mex {
    is_option: Vec<bool>,
}

impl Valuation for Mex {
    type Value = u64;

    fn over(&self, _: End) -> Result<u64, Failure> {
        Ok(0)
    }

    fn settle(&mut self, edges: &[Edge], values: &[u64]) -> Result<u64, Failure> {
        self.is_option.clear();
        self.is_option.resize(edges.len(), false);
        let mut sum = 0;
        for (edge, value) in edges.iter().zip(values) {
            sum ^= value;
            if edge.link != Link::Piece
                && let Some(is_option) = self.is_option.get_mut(std::mem::take(&mut sum) as usize)
            {
                *is_option = true;
            }
        }
        Ok(self.is_option.iter().take_while(|&&is_option| is_option).count() as u64)
    }
}
