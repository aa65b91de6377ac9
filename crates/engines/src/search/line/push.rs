//! A loop over the same distances everywhere. Lost positions are rare, so each marks those that can move to it.

use super::{Axis, Recent};
use crate::analysis::{Condition, Facts, Go, Step, Term};
use crate::search::cell::Cell;
use crate::search::lane_loop::LaneLoop;
use crate::search::rounds::FixedRounds;

pub struct Push {
    /// Ascending, each with the number of its round.
    distances: Vec<(u32, u32)>,
    rounds: FixedRounds,
    is_guarded: bool,
    /// For telling a position with no move from one with only bad moves.
    pub lane_loop: LaneLoop,
}

impl Push {
    pub fn of(step: &Step, go: &Go, axis: &Axis, taken: &mut Facts) -> Option<Push> {
        let distance = Term::variable(0).minus(&go.target[0]);
        let mut rounds = FixedRounds::of(step, 1, taken).filter(|_| !distance.depends_on(0))?;
        // Both ends of a push lie on the line, which is all that most guards ask.
        let on_line = step.counting(1, &Facts::default().with(&axis.inside).with(&axis.inside.substitute(&go.target)));
        rounds.residue =
            Condition::all(rounds.residue.conjuncts().iter().filter(|part| !on_line.entails(part)).cloned());
        let mut distances = Vec::new();
        for (number, round) in rounds.iter().enumerate() {
            let distance = distance.evaluate(round)?;
            if (1..axis.len()).contains(&distance) {
                distances.push((distance.try_into().ok()?, number as u32));
            }
        }
        distances.sort_unstable();
        Some(Push {
            distances,
            is_guarded: rounds.residue.as_constant() != Some(true),
            rounds,
            lane_loop: LaneLoop::new(step, 1),
        })
    }

    pub fn len(&self) -> usize {
        self.distances.len()
    }

    /// The distances, if each can be gone wherever the line has room for it.
    pub fn unguarded(&self) -> Option<impl Iterator<Item = i64>> {
        (!self.is_guarded).then(|| self.distances.iter().map(|&(distance, _)| distance.into()))
    }

    pub fn effort(&self) -> u64 {
        self.len() as u64 / if self.is_guarded { 2 } else { 64 }
    }

    /// Offers `value` to each position at most `room` above `point` that can move there.
    pub fn spread<T: Cell>(
        &self,
        point: i64,
        room: i64,
        value: T,
        offers: &mut Recent<T>,
        scratch: &mut [i64],
    ) -> Option<()> {
        let is_within = |&(distance, _): &(u32, u32)| i64::from(distance) <= room;
        let count = if self.distances.last().is_none_or(is_within) {
            self.len()
        } else {
            self.distances.partition_point(is_within)
        };
        let within = &self.distances[..count];
        let (offers, mask) = offers.parts();
        let place = |distance: u32| (point as usize).wrapping_add(distance as usize) & mask;
        if !self.is_guarded && value == T::own(1) {
            within.iter().for_each(|&(distance, _)| offers[place(distance)] = value);
            return Some(());
        }
        for &(distance, round) in within {
            if offers[place(distance)] < value
                && self.rounds.allows(round as usize, &[point + i64::from(distance)], scratch)?
            {
                offers[place(distance)] = value;
            }
        }
        Some(())
    }
}
