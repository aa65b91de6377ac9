//! Any loop at all, with its rounds in the lanes.

use super::Recent;
use crate::analysis::Action;
use crate::eval::{Failure, break_if};
use crate::limits::Meter;
use crate::search::cell::Cell;
use crate::search::strips::{Strips, Tools};

/// The best that a step offers at the position in `tools`; the search ends once it finds `enough`.
pub fn best<T: Cell>(
    strips: &Strips,
    recent: &Recent<T>,
    enough: Option<T>,
    tools: &mut Tools,
    meter: &mut Meter,
) -> Result<T, Failure> {
    let mut best = T::NONE;
    let _ = strips.each(tools, meter, |outputs, _, _| {
        match &strips.step.action {
            Action::Go(go) => {
                for ((&is_legal, &target), &gain) in
                    outputs.mask().iter().zip(outputs.term(0)).zip(strips.gains(outputs))
                {
                    let value = T::own(gain.into()).plus(recent.get(target).flipped_if(go.passes));
                    best = best.max(if is_legal != 0 { value } else { T::NONE });
                }
            }
            Action::Finish { mover_wins } if outputs.mask().contains(&1) => best = T::own(1).flipped_if(!mover_wins),
            _ => {}
        }
        Ok(break_if(enough.is_some_and(|enough| best >= enough)))
    })?;
    Ok(best)
}
