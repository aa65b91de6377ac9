//! Rows of one bit a position, set where the player to move wins.

use std::ops::Range;

use super::row_passes::{Merge, RowPass};
use super::spans::overlap;
use super::storage::{Painter, Ring, Scratch};
use crate::search::cell::Outcome;
use crate::search::vector::vectorised;

/// For plain passes of a game without draws or scores.
pub struct Bits;

impl Painter for Bits {
    type Item = u64;
    type Cell = Outcome;
    const LANES_PER_ITEM: i64 = 64;

    fn paint(
        &self,
        row_passes: &[RowPass],
        clip: &Range<i64>,
        row: &mut [u64],
        past: &Ring<u64>,
        _: &mut Scratch,
    ) -> Option<()> {
        for row_pass in row_passes {
            let lanes = overlap(&row_pass.lanes, clip);
            if lanes.is_empty() {
                continue;
            }
            let bits = (lanes.start - past.first_lane) as usize..(lanes.end - past.first_lane) as usize;
            let out = &mut row[row_pass.layer * past.width..][..past.width];
            let kept = if row_pass.merge == Merge::Max { u64::MAX } else { 0 };
            match &row_pass.pass.source {
                Some(source) => {
                    let from = past.layer(row_pass.read.level, row_pass.read.row, source.layer);
                    blend(out, bits, kept, from, row_pass.read.shift, if source.flips { u64::MAX } else { 0 });
                }
                None => blend(out, bits, kept, &[], 0, if row_pass.pass.is_own { u64::MAX } else { 0 }),
            }
        }
        Some(())
    }

    fn read(items: &[u64], lane: usize) -> Outcome {
        if items[lane / 64] >> (lane % 64) & 1 == 1 { 1 } else { -1 }
    }

    fn size(_: &[u64]) -> i128 {
        1
    }
}

/// Sets each bit in `bits` to `old & kept | (from[bit + shift] ^ flip)`. Bits outside `from` read as zero.
fn blend(out: &mut [u64], bits: Range<usize>, kept: u64, from: &[u64], shift: i64, flip: u64) {
    let (words, within) = (shift.div_euclid(64) as isize, shift.rem_euclid(64) as u32);
    // Two shifts, as a single one by 64 would not give zero.
    let join = move |low: u64, high: u64| (low >> within | high << 1 << (63 - within)) ^ flip;
    let at_edge = |out: &mut [u64], word: usize, mask: u64| {
        let read =
            |offset: isize| word.checked_add_signed(words + offset).and_then(|at| from.get(at)).copied().unwrap_or(0);
        out[word] = out[word] & (kept | !mask) | join(read(0), read(1)) & mask;
    };
    let (first, last) = (bits.start / 64, (bits.end - 1) / 64);
    let (head, tail) = (u64::MAX << (bits.start % 64), u64::MAX >> (63 - (bits.end - 1) % 64));
    if first == last {
        return at_edge(out, first, head & tail);
    }
    at_edge(out, first, head);
    at_edge(out, last, tail);
    let middle = &mut out[first + 1..last];
    if from.is_empty() {
        return middle.iter_mut().for_each(|word| *word = *word & kept | flip);
    }
    let from = &from[(first + 1).wrapping_add_signed(words)..][..middle.len() + usize::from(!middle.is_empty())];
    let pairs = from.iter().zip(from.get(1..).unwrap_or_default());
    let (is_short, words) = (middle.len() < 16, middle.iter_mut().zip(pairs));
    let merge = |(word, (&low, &high)): (&mut u64, (&u64, &u64))| *word = *word & kept | join(low, high);
    if is_short { words.for_each(merge) } else { vectorised!(words.for_each(merge)) }
}
