//! Any loop at all, with the rounds of the innermost in the lanes.

use std::ops::ControlFlow;

use super::Recent;
use crate::analysis::{Action, Step};
use crate::eval::{Failure, break_if};
use crate::limits::Meter;
use crate::search::cell::Cell;
use crate::search::rounds::{ONE_LANE, Rounds};
use crate::search::vector::{Lanes, OVERFLOW, STRIP, Strip};

pub struct Across {
    pub rounds: Rounds,
    pub action: Action,
}

pub struct Tools {
    pub values: Vec<i64>,
    pub lanes: Lanes,
    pub meter: Meter,
}

/// Sees a strip of rounds with the mask of the legal ones, and says whether to stop. `None` is an overflow.
type TakeStrip<'v> = dyn FnMut(&mut Lanes, Strip, &[i64]) -> Option<bool> + 'v;

impl Across {
    pub fn new(step: &Step) -> Self {
        Across { rounds: Rounds::new(step, 1), action: step.action.clone() }
    }

    /// Strips start short, as a winning move is often among the first.
    pub fn each_strip(&self, point: i64, tools: &mut Tools, take: &mut TakeStrip) -> Result<(), Failure> {
        let (Tools { values, lanes, meter }, depth) = (tools, self.rounds.depth());
        values[0] = point;
        let mut visit = |values: &mut [i64]| {
            // Without a loop, the position itself is the one lane.
            let mut rest =
                if depth == 0 { point..point + 1 } else { self.rounds.range(depth - 1, values, ONE_LANE)? };
            let mut len = 32;
            meter.spend(4)?;
            while !rest.is_empty() {
                len = len.min(rest.end.abs_diff(rest.start) as usize);
                meter.spend(len as u64 / 8)?;
                values[depth] = rest.start;
                let strip = Strip { values, variable: depth };
                let stops = lanes.with_buffer(len, |lanes, mask| {
                    lanes.mask(&self.rounds.residue, strip, mask)?;
                    take(lanes, strip, mask)
                });
                if stops.ok_or(OVERFLOW)? {
                    return Ok(break_if(true));
                }
                (rest.start, len) = (rest.start + len as i64, STRIP.min(4 * len));
            }
            Ok(ControlFlow::Continue(()))
        };
        self.rounds.each(depth.saturating_sub(1), values, ONE_LANE, &mut visit).map(drop)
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
        self.each_strip(point, tools, &mut |lanes, strip, mask| {
            match &self.action {
                Action::Go(go) => lanes.with_buffer(mask.len(), |lanes, targets| {
                    lanes.with_buffer(mask.len(), |lanes, gains| {
                        lanes.term(&go.target[0], strip, targets)?;
                        lanes.term(&go.gain, strip, gains)?;
                        for ((&is_legal, &target), &gain) in mask.iter().zip(&*targets).zip(&*gains) {
                            let value = T::own(gain.into()).plus(recent.get(target).flipped_if(go.passes));
                            best = best.max(if is_legal != 0 { value } else { T::NONE });
                        }
                        Some(())
                    })
                })?,
                Action::Finish { mover_wins } if mask.contains(&1) => best = T::own(1).flipped_if(!mover_wins),
                _ => {}
            }
            Some(enough.is_some_and(|enough| best >= enough))
        })?;
        Ok(best)
    }
}
