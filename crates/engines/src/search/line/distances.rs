//! The distances of moves that are the same everywhere on the line.

use std::ops::Range;

use super::Axis;
use super::push::Push;
use crate::analysis::{Condition, Facts, Go, Step, Term};
use crate::search::rounds::{ONE_LANE, Rounds, highest_counters};

/// Stretches of distances, if the step is legal exactly when it goes one of those and stays on the line.
pub fn of_step(step: &Step, go: &Go, axis: &Axis, open: &Facts) -> Option<Vec<Range<i64>>> {
    let (distance, taken) = (Term::variable(0).minus(&go.target[0]), &mut step.taken(1, open));
    if !go.passes || distance.depends_on(0) {
        return None;
    }
    let on_line = step.counting(1, &open.with(&axis.inside.substitute(&go.target)));
    let guard = Condition::all(step.guard.conjuncts().iter().filter(|part| !on_line.entails(part)).cloned());
    let stretch = match (step.loops.len(), distance.split(1)) {
        _ if guard.depends_on(0) => None,
        (0, _) if guard.evaluate(&[])? => Some([distance.as_constant()?; 2]),
        (1, Some((1 | -1, _))) => {
            let loops = vec![highest_counters(step, 1, taken)?[0].checked_add(1)?.into()];
            let rounds = Rounds::new(&Step { loops, guard, ..step.clone() }, 1);
            let range = rounds.range(0, &[0, 0], ONE_LANE).ok()?;
            let is_whole = rounds.residue.as_constant() == Some(true) && !range.is_empty();
            if is_whole {
                Some([distance.evaluate(&[0, range.start])?, distance.evaluate(&[0, range.end - 1])?])
            } else {
                None
            }
        }
        _ => None,
    };
    match stretch {
        Some([one, other]) => {
            let within_line = one.min(other).max(1)..one.max(other).min(axis.len() - 1) + 1;
            Some(vec![within_line])
        }
        None => Some(Push::of(step, go, axis, taken)?.unguarded()?.map(|it| it..it + 1).collect()),
    }
}

/// The same distances in stretches that ascend, and neither touch nor are empty.
pub fn merged(mut stretches: Vec<Range<i64>>) -> Vec<Range<i64>> {
    stretches.retain(|stretch| !stretch.is_empty());
    stretches.sort_unstable_by_key(|stretch| stretch.start);
    stretches.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        kept.end = if touches { kept.end.max(next.end) } else { kept.end };
        touches
    });
    stretches
}
