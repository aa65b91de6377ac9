//! Rows of one integer a position.

use std::ops::Range;

use smallvec::SmallVec;

use super::diagonals::Diagonals;
use super::program::{Program, Source, Strand};
use super::row_passes::{Merge, RowPass};
use super::shape::{Shape, length};
use super::spans::overlap;
use super::storage::{Painter, Ring, Scratch};
use crate::search::cell::Cell;
use crate::search::vector::{Outputs, STRIP, vectorised};

pub struct Cells<'p, T> {
    shape: &'p Shape,
    depth: i64,
    /// Each strand's items times its weight, in the lanes' own type.
    strands: Vec<Vec<T>>,
    /// Whether a level reads so few rows of letters that each can keep a band of diagonals.
    has_few_letter_rows: bool,
}

const BLOCK: usize = if cfg!(test) { 4 } else { 32 };

/// The operands of a plain pass, each cut to the lanes in hand.
#[derive(Clone, Copy)]
struct Offer<'a, T> {
    source: &'a [T],
    flips: bool,
    uniform: T,
    strands: [&'a [T]; 2],
    strand_count: usize,
}

impl<T: Cell> Offer<'_, T> {
    /// The values offered, for a number of strands that the compiler knows.
    #[inline(always)]
    fn values<const STRANDS: usize>(self, flips: bool) -> impl Iterator<Item = T> {
        let [first, second] = [0, 1].map(|at| if at < STRANDS { self.strands[at] } else { self.source });
        self.source
            .iter()
            .zip(first)
            .zip(second)
            .map(move |((&after, &first), &second)| self.gain::<STRANDS>(first, second).plus(after.flipped_if(flips)))
    }

    /// The value in a lane of one of `count` blocks, for a move that passes the turn.
    #[inline(always)]
    fn blocks<const STRANDS: usize>(self, from: usize, count: usize) -> impl Fn(usize, usize) -> T {
        let strands = [0, 1].map(|at| if at < STRANDS { self.strands[at] } else { self.source });
        let [source, first, second] =
            [self.source, strands[0], strands[1]].map(|items| &items[from..].as_chunks::<BLOCK>().0[..count]);
        #[inline(always)]
        move |block, lane| {
            self.gain::<STRANDS>(first[block][lane], second[block][lane]).plus(source[block][lane].flipped())
        }
    }

    #[inline(always)]
    fn gain<const STRANDS: usize>(&self, first: T, second: T) -> T {
        [self.uniform, self.uniform.plus(first), self.uniform.plus(first).plus(second)][STRANDS]
    }
}

#[inline(never)]
fn merge_one<T: Cell, const STRANDS: usize>(out: &mut [T], merge: Merge, offer: Offer<T>) {
    let floor = |cell: T| if merge == Merge::Max { cell } else { T::NONE };
    vectorised!(
        out.iter_mut()
            .zip(offer.values::<STRANDS>(offer.flips))
            .for_each(|(cell, value)| *cell = value.max(floor(*cell)))
    );
}

/// Two moves at once, which halves the stores. All blocks but the two at the ends are aligned; those overlap them.
#[inline(never)]
fn set_to_better<T: Cell, const STRANDS: usize>(out: &mut [T], first: Offer<T>, second: Offer<T>) {
    let Some(last) = out.len().checked_sub(BLOCK) else {
        merge_one::<T, STRANDS>(out, Merge::Set, first);
        return merge_one::<T, STRANDS>(out, Merge::Max, second);
    };
    let aligned = (out.as_ptr().align_offset(64) % BLOCK).min(last);
    vectorised!({
        for (from, blocks) in [(0, 1), (aligned, (last - aligned) / BLOCK + 1), (last, 1)] {
            let (out, _) = out[from..][..blocks * BLOCK].as_chunks_mut::<BLOCK>();
            let (first, second) = (first.blocks::<STRANDS>(from, out.len()), second.blocks::<STRANDS>(from, out.len()));
            for (block, out) in out.iter_mut().enumerate() {
                let mut best = [T::NONE; BLOCK];
                for (lane, best) in best.iter_mut().enumerate() {
                    *best = first(block, lane).max(second(block, lane));
                }
                *out = best;
            }
        }
    });
}

impl<'p, T: Cell> Cells<'p, T> {
    pub fn new(program: &Program, shape: &'p Shape) -> Self {
        let convert = |strand: &Strand| {
            let mut items: Vec<T> =
                strand.column.list().iter().map(|item| T::own(i128::from(item) * i128::from(strand.weight))).collect();
            if strand.is_reversed {
                items.reverse();
            }
            items
        };
        let letter_rows = program.passes().filter(|pass| pass.letter_gains().is_some()).count();
        let has_few_letter_rows = shape.rows() == 1.0 && letter_rows <= Diagonals::MOST_BANDS;
        Cells {
            shape,
            depth: program.depth,
            strands: program.strands.iter().map(convert).collect(),
            has_few_letter_rows,
        }
    }

    #[inline]
    fn offer<'a>(&'a self, row_pass: &RowPass, lanes: &Range<i64>, past: &'a Ring<T>) -> Option<Offer<'a, T>> {
        let (pass, len) = (row_pass.pass, length(lanes) as usize);
        let (source, reads) = (pass.source.as_ref().filter(|_| pass.is_plain())?, &pass.strands.as_ref()?.reads);
        let mut strands = [&[][..]; 2];
        for ((items, (strand, _)), start) in strands.iter_mut().zip(reads).zip(row_pass.strand_starts) {
            *items = self.strands[*strand].get(usize::try_from(start.checked_add(lanes.start)?).ok()?..)?.get(..len)?;
        }
        let (uniform, flips) = (T::own(row_pass.uniform.into()), source.flips);
        Some(Offer {
            source: shifted(row_pass, source, lanes, past),
            flips,
            uniform,
            strands,
            strand_count: reads.len(),
        })
    }

    fn paint_one(
        &self,
        row_pass: &RowPass,
        lanes: &Range<i64>,
        out: &mut [T],
        past: &Ring<T>,
        scratch: &mut Scratch,
    ) -> Option<()> {
        let pass = row_pass.pass;
        match self.offer(row_pass, lanes, past) {
            _ if row_pass.merge == Merge::Clear => out.fill(T::NONE),
            Some(offer) => [merge_one::<T, 0>, merge_one::<T, 1>, merge_one::<T, 2>][offer.strand_count](
                out,
                row_pass.merge,
                offer,
            ),
            None if pass.is_plain() && pass.source.is_none() => {
                let value = T::own(row_pass.uniform.into()).flipped_if(!pass.is_own);
                merge_each(out, row_pass.merge, std::iter::repeat((true, value)));
            }
            None if self.paint_letters(row_pass, lanes, out, past, scratch).is_some() => {}
            None => {
                for (strip, out) in out.chunks_mut(STRIP).enumerate() {
                    let first = lanes.start + (strip * STRIP) as i64;
                    self.paint_strip(row_pass, &(first..first + out.len() as i64), out, past, scratch)?;
                }
            }
        }
        Some(())
    }

    /// `None`, with nothing written, unless the pass gains by letters.
    fn paint_letters(
        &self,
        row_pass: &RowPass,
        lanes: &Range<i64>,
        out: &mut [T],
        past: &Ring<T>,
        scratch: &mut Scratch,
    ) -> Option<()> {
        const AT_ONCE: usize = 4 * STRIP;
        let (gains, source) = row_pass.pass.letter_gains()?;
        let row = gains.along(lanes, row_pass.values.as_ref()?, &mut scratch.diagonals, self.has_few_letter_rows)?;
        let (after, mut buffer) = (shifted(row_pass, source, lanes, past), [T::default(); AT_ONCE]);
        for (number, (out, after)) in out.chunks_mut(AT_ONCE).zip(after.chunks(AT_ONCE)).enumerate() {
            let gains = &mut buffer[..out.len()];
            row.write(number * AT_ONCE, gains);
            let (flips, uniform, strands) = (source.flips, T::default(), [&*gains, &[]]);
            merge_one::<T, 1>(out, row_pass.merge, Offer { source: after, flips, uniform, strands, strand_count: 1 });
        }
        Some(())
    }

    /// Any pass at all, evaluated lane by lane.
    fn paint_strip(
        &self,
        row_pass: &RowPass,
        lanes: &Range<i64>,
        out: &mut [T],
        past: &Ring<T>,
        scratch: &mut Scratch,
    ) -> Option<()> {
        let (pass, mut values) = (row_pass.pass, SmallVec::<[i64; 8]>::from_slice(row_pass.values.as_ref()?));
        values[self.shape.lane()] = lanes.start;
        let outputs = scratch.registers.run(&pass.kernel, &values, out.len())?;
        let gathered;
        let after = match &pass.source {
            Some(source) if source.shift.is_some() => shifted(row_pass, source, lanes, past),
            source => {
                gathered = source
                    .as_ref()
                    .map_or_else(|| vec![T::default(); out.len()], |it| self.gather(it, values[0], outputs, past));
                &gathered
            }
        };
        let (flips, is_others) = (pass.source.as_ref().is_some_and(|source| source.flips), !pass.is_own);
        let value =
            |(&amount, &after): (&i64, &T)| T::own(amount.into()).flipped_if(is_others).plus(after.flipped_if(flips));
        let values = outputs.term(0).iter().zip(after).map(value);
        let is_legal = outputs.mask().iter().zip(after).map(|(&holds, &after)| (holds != 0) & (after != T::NONE));
        merge_each(out, row_pass.merge, is_legal.zip(values));
        Some(())
    }

    /// The value at each lane's own target; anything at all where that is outside the table.
    fn gather(&self, source: &Source, level: i64, outputs: Outputs, past: &Ring<T>) -> Vec<T> {
        let stored = self.shape.levels().start.max(level - self.depth)..level;
        let read = |(at, (&level, &lane)): (usize, (&i64, &i64))| {
            let row =
                self.shape.row_at(|place| Some(outputs.term(2 + place)[at])).filter(|_| stored.contains(&level))?;
            past.layer(level, row, source.layer).get(usize::try_from(lane.checked_sub(past.first_lane)?).ok()?).copied()
        };
        let targets = outputs.term(1).iter().zip(outputs.term(1 + self.shape.lane()));
        targets.enumerate().map(|target| read(target).unwrap_or_default()).collect()
    }
}

#[inline]
fn shifted<'a, T: Cell>(row_pass: &RowPass, source: &Source, lanes: &Range<i64>, past: &'a Ring<T>) -> &'a [T] {
    let first = lanes.start + row_pass.read.shift - past.first_lane;
    &past.layer(row_pass.read.level, row_pass.read.row, source.layer)[first as usize..][..length(lanes) as usize]
}

/// Merges each value for which the flag is set.
#[inline(always)]
fn merge_each<T: Cell>(out: &mut [T], merge: Merge, offers: impl Iterator<Item = (bool, T)>) {
    let (is_set, is_max) = (merge == Merge::Set, merge == Merge::Max);
    vectorised!(out.iter_mut().zip(offers).for_each(|(cell, (is_offered, value))| {
        let replaces = is_offered & (is_set | (*cell == T::NONE) | (is_max & (value > *cell)));
        *cell = if replaces { value } else { *cell };
    }));
}

impl<T: Cell> Painter for Cells<'_, T> {
    type Item = T;
    type Cell = T;
    const LANES_PER_ITEM: i64 = 1;

    fn paint(
        &self,
        mut row_passes: &[RowPass],
        clip: &Range<i64>,
        row: &mut [T],
        past: &Ring<T>,
        scratch: &mut Scratch,
    ) -> Option<()> {
        while let Some((row_pass, rest)) = row_passes.split_first() {
            row_passes = rest;
            let lanes = overlap(&row_pass.lanes, clip);
            if lanes.is_empty() {
                continue;
            }
            let out = &mut row[row_pass.layer * past.width + (lanes.start - past.first_lane) as usize..]
                [..length(&lanes) as usize];
            if let Some(next) = rest.first()
                && (row_pass.merge, next.merge, row_pass.layer) == (Merge::Set, Merge::Max, next.layer)
                && overlap(&next.lanes, clip) == lanes
                && let (Some(first), Some(second)) =
                    (self.offer(row_pass, &lanes, past), self.offer(next, &lanes, past))
                && (first.flips && second.flips && first.strand_count == second.strand_count)
            {
                [set_to_better::<T, 0>, set_to_better::<T, 1>, set_to_better::<T, 2>][first.strand_count](
                    out, first, second,
                );
                row_passes = &rest[1..];
            } else {
                self.paint_one(row_pass, &lanes, out, past, scratch)?;
            }
        }
        Some(())
    }

    fn read(items: &[T], lane: usize) -> T {
        items[lane]
    }

    fn size(items: &[T]) -> i128 {
        let held = |cell: T| if cell == T::NONE { T::default() } else { cell };
        if T::default().parts().1.is_some() {
            return items.iter().map(|&cell| held(cell).size()).max().unwrap_or(0);
        }
        let widen = |(low, high): (T, T), &cell: &T| (low.min(held(cell)), high.max(cell));
        let (low, high) = vectorised!(items.iter().fold((T::default(), T::default()), widen));
        low.size().max(high.size())
    }
}
