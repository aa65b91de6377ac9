//! The levels that moves can still read.

use std::ops::Range;

use super::diagonals::Diagonals;
use super::row_passes::RowPass;
use crate::search::vector::Registers;

/// What one thread keeps from one row to the next.
#[derive(Default)]
pub struct Scratch {
    pub registers: Registers,
    pub diagonals: Diagonals,
}

/// How values are packed into a row, and how passes are carried out on them.
pub trait Painter: Sync {
    type Item: Copy + Default + Send + Sync;
    type Cell: crate::search::cell::Cell;
    const LANES_PER_ITEM: i64;

    /// Carries out the passes, as far as they lie in `clip`. `None` if a value does not fit in 64 bits.
    fn paint(
        &self,
        row_passes: &[RowPass],
        clip: &Range<i64>,
        row: &mut [Self::Item],
        past: &Ring<Self::Item>,
        scratch: &mut Scratch,
    ) -> Option<()>;
    /// The value in a lane, counted from the start of a layer's items.
    fn read(items: &[Self::Item], lane: usize) -> Self::Cell;
    /// A bound on the values' size.
    fn size(items: &[Self::Item]) -> i128;
}

/// The last few levels. Each holds its rows, each row its layers, and each layer `width` items.
#[derive(Default)]
pub struct Ring<T> {
    /// Their number is a power of two, or that of all levels. Each is empty until it is written.
    slots: Vec<Vec<T>>,
    slot_mask: usize,
    first_level: i64,
    pub first_lane: i64,
    pub width: usize,
    layers: usize,
    rows: usize,
}

/// How many levels are kept when moves read `depth` back.
pub fn slots(depth: i64, levels: i64) -> u64 {
    (depth as u64 + 1).next_power_of_two().min(levels as u64)
}

impl<T: Copy + Default> Ring<T> {
    pub fn new(levels: &Range<i64>, depth: i64, rows: usize, layers: usize, first_lane: i64, width: usize) -> Self {
        let count = slots(depth, levels.end - levels.start) as usize;
        let (slots, slot_mask) = (vec![Vec::new(); count], count.next_power_of_two() - 1);
        Ring { slots, slot_mask, first_level: levels.start, first_lane, width, layers, rows }
    }

    #[inline]
    fn slot(&self, level: i64) -> usize {
        (level - self.first_level) as usize & self.slot_mask
    }

    pub fn row_len(&self) -> usize {
        self.layers * self.width
    }

    /// Removes a level's storage, to be written while the others are read.
    #[inline]
    pub fn take(&mut self, level: i64) -> Vec<T> {
        let slot = self.slot(level);
        let mut items = std::mem::take(&mut self.slots[slot]);
        items.resize(self.rows * self.row_len(), T::default());
        items
    }

    #[inline]
    pub fn put(&mut self, level: i64, items: Vec<T>) {
        let slot = self.slot(level);
        self.slots[slot] = items;
    }

    pub fn level(&self, level: i64) -> &[T] {
        &self.slots[self.slot(level)]
    }

    #[inline]
    pub fn layer(&self, level: i64, row: usize, layer: usize) -> &[T] {
        &self.level(level)[(row * self.layers + layer) * self.width..][..self.width]
    }

    /// Copies `len` items of each layer of a one-row level from another ring.
    pub fn copy(&mut self, level: i64, at: usize, other: &Ring<T>, from: usize, len: usize) {
        let mut items = self.take(level);
        for (layer, own) in items.chunks_exact_mut(self.width).enumerate() {
            own[at..][..len].copy_from_slice(&other.layer(level, 0, layer)[from..][..len]);
        }
        self.put(level, items);
    }
}
