//! Search that visits only what play reaches: for sparse games, and for positions that hold lists.

mod mex;
mod position_map;
mod walk;

pub use mex::grundy;

use std::marker::PhantomData;

use whowins_language::eval::{Answers, Failure, Needs};
use whowins_language::limits::Meter;
use whowins_language::rules::Player;

use self::walk::{Valuation, Walk};
use super::cell::{Cell, Outcome, Scores};
use super::short_wins::Turns;
use super::space::{Edge, End, Link, Space};
use super::vector::OVERFLOW;

/// With `prunes`, a position is left at its first winning move.
pub fn minimax(
    space: &mut dyn Space,
    sides: &[Player],
    needs: Needs,
    prunes: bool,
    meter: &mut Meter,
) -> Result<Answers, Failure> {
    match (space.referee().rules.scoring, needs.scores) {
        (false, _) => minimax_in::<Outcome>(space, sides, prunes, meter),
        (true, false) => minimax_in::<i64>(space, sides, false, meter),
        (true, true) => minimax_in::<Scores<i128>>(space, sides, false, meter),
    }
}

fn minimax_in<T: Cell>(
    space: &mut dyn Space,
    sides: &[Player],
    prunes: bool,
    meter: &mut Meter,
) -> Result<Answers, Failure> {
    let is_scoring = space.referee().rules.scoring;
    let mut walk = Walk::new(space, Minimax::<T>(PhantomData), prunes, meter);
    let mut verdict = |(index, &to_move)| {
        let (root, mut turns) = (walk.roots(index)?[0], Turns::new(!prunes, meter));
        loop {
            if let Some(value) = walk.value(root, turns.next(), meter)? {
                return Ok(value.verdict(to_move, is_scoring));
            }
            if let Some(verdict) = turns.take(walk.space, root, to_move, meter) {
                walk.abandon();
                return Ok(verdict);
            }
        }
    };
    sides.iter().enumerate().map(&mut verdict).collect()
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
