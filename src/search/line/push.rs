//! A loop over the same distances everywhere. Lost positions are rare, so each marks those that can move to it.

use super::across::Across;
use super::{Axis, Recent};
use crate::analysis::{Condition, Facts, Go, Step, Term};
use crate::search::cell::Cell;
use crate::search::rounds::FixedRounds;

pub struct Push {
    /// Ascending, each with the number of its round.
    distances: Vec<(u32, u32)>,
    rounds: FixedRounds,
    is_guarded: bool,
    /// For telling a position with no move from one with only bad moves.
    pub across: Across,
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
            across: Across::new(step),
        })
    }

    pub fn len(&self) -> usize {
        self.distances.len()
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
        let within = &self.distances[..self.distances.partition_point(|&(distance, _)| i64::from(distance) <= room)];
        if !self.is_guarded {
            for &(distance, _) in within {
                let best = offers.at(point + i64::from(distance));
                *best = value.max(*best);
            }
            return Some(());
        }
        for &(distance, round) in within {
            let source = point + i64::from(distance);
            if offers.get(source) < value && self.rounds.allows(round as usize, &[source], scratch)? {
                *offers.at(source) = value;
            }
        }
        Some(())
    }
}
