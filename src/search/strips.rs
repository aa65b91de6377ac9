//! A step's rounds, with those of the innermost loop in the lanes.

use std::ops::ControlFlow;

use super::rounds::{ONE_LANE, Rounds};
use super::vector::{Lanes, OVERFLOW, STRIP, Strip};
use crate::eval::Failure;
use crate::limits::Meter;

/// Sees a strip of rounds with the mask of the legal ones.
pub type TakeStrip<'v> = dyn FnMut(&mut Lanes, Strip, &[i64], &mut Meter) -> Result<ControlFlow<()>, Failure> + 'v;

impl Rounds {
    /// Strips start short, as a winning move is often among the first. A step without a loop is one lane.
    pub fn each_strip(
        &self,
        values: &mut [i64],
        lanes: &mut Lanes,
        meter: &mut Meter,
        take: &mut TakeStrip,
    ) -> Result<ControlFlow<()>, Failure> {
        let (outer, variable) = (self.depth().saturating_sub(1), self.last_variable());
        self.each(outer, values, ONE_LANE, &mut |values| {
            let (mut first, mut left) = (values[variable], 1);
            if self.depth() > 0 {
                let range = self.range(outer, values, ONE_LANE)?;
                (first, left) = (range.start, range.end.saturating_sub(range.start).max(0) as usize);
            }
            let mut len = 32;
            meter.spend(2)?;
            while left > 0 {
                len = len.min(left);
                meter.spend(4 + len as u64 / 8)?;
                values[variable] = first;
                let strip = Strip { values, variable };
                let flow = lanes.with_buffer(len, |lanes, mask| {
                    lanes.mask(&self.residue, strip, mask).ok_or(OVERFLOW)?;
                    take(lanes, strip, mask, meter)
                })?;
                if flow.is_break() {
                    return Ok(flow);
                }
                (first, left, len) = (first.wrapping_add(len as i64), left - len, STRIP.min(4 * len));
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}
