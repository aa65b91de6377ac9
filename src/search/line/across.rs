//! Any loop at all, with the rounds of the innermost in the lanes.

use super::Recent;
use crate::analysis::{Action, Step};
use crate::eval::{Failure, break_if};
use crate::limits::Meter;
use crate::search::cell::Cell;
use crate::search::rounds::Rounds;
use crate::search::strips::TakeStrip;
use crate::search::vector::{Lanes, OVERFLOW};

pub struct Across {
    pub rounds: Rounds,
    pub action: Action,
}

pub struct Tools {
    pub values: Vec<i64>,
    pub lanes: Lanes,
    pub meter: Meter,
}

impl Across {
    pub fn new(step: &Step) -> Self {
        Across { rounds: Rounds::new(step, 1), action: step.action.clone() }
    }

    pub fn each_strip(&self, point: i64, tools: &mut Tools, take: &mut TakeStrip) -> Result<(), Failure> {
        tools.values[0] = point;
        self.rounds.each_strip(&mut tools.values, &mut tools.lanes, &mut tools.meter, take).map(drop)
    }

    /// The best that the step offers at `point`; the search ends once it finds `enough`.
    pub fn best<T: Cell>(
        &self,
        point: i64,
        recent: &Recent<T>,
        enough: Option<T>,
        tools: &mut Tools,
    ) -> Result<T, Failure> {
        let mut best = T::NONE;
        self.each_strip(point, tools, &mut |lanes, strip, mask, _| {
            match &self.action {
                Action::Go(go) => lanes
                    .with_buffer(mask.len(), |lanes, targets| {
                        lanes.with_buffer(mask.len(), |lanes, gains| {
                            lanes.term(&go.target[0], strip, targets)?;
                            lanes.term(&go.gain, strip, gains)?;
                            for ((&is_legal, &target), &gain) in mask.iter().zip(&*targets).zip(&*gains) {
                                let value = T::own(gain.into()).plus(recent.get(target).flipped_if(go.passes));
                                best = best.max(if is_legal != 0 { value } else { T::NONE });
                            }
                            Some(())
                        })
                    })
                    .ok_or(OVERFLOW)?,
                Action::Finish { mover_wins } if mask.contains(&1) => best = T::own(1).flipped_if(!mover_wins),
                _ => {}
            }
            Ok(break_if(enough.is_some_and(|enough| best >= enough)))
        })?;
        Ok(best)
    }
}
