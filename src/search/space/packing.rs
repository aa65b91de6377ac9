//! A point and the player to move in one 64-bit key.

use super::Key;
use super::interner::Interner;
use crate::analysis::Interval;

/// The lowest bit is the player to move. A point that does not fit the others is interned, and sets the highest.
pub struct Packing {
    /// For each coordinate, the value that packs to zero and the number of bits.
    fields: Vec<(i64, u32)>,
    overflow: Interner,
}

const IS_INTERNED: Key = 1 << 63;

impl Packing {
    /// A coordinate with too few bits for its bounds has them for the values around `start`.
    pub fn new(bounds: &[Interval], start: &[i64]) -> Self {
        const BITS: u32 = 62;
        let needed = |bounds: &Interval| {
            bounds.ends().map_or(u64::BITS, |(low, high)| u64::BITS - high.abs_diff(low).leading_zeros())
        };
        let mut axes: Vec<usize> = (0..bounds.len()).collect();
        axes.sort_by_key(|&axis| needed(&bounds[axis]));
        let (mut fields, mut left) = (vec![(0, 0); bounds.len()], BITS);
        for (done, &axis) in axes.iter().enumerate() {
            let bits = needed(&bounds[axis]).min(left / (bounds.len() - done) as u32);
            let low = bounds[axis].low.and_then(|low| low.try_into().ok()).unwrap_or(i64::MIN);
            let is_whole = bits == needed(&bounds[axis]);
            fields[axis] = (if is_whole { low } else { low.max(start[axis].saturating_sub((1 << bits) / 2)) }, bits);
            left -= bits;
        }
        Packing { fields, overflow: Interner::default() }
    }

    #[inline]
    pub fn pack(&mut self, point: impl Iterator<Item = i64> + Clone, side: usize) -> Key {
        let (mut packed, mut excess) = (0, 0);
        for (&(low, bits), value) in self.fields.iter().zip(point.clone()) {
            let offset = value.wrapping_sub(low) as u64;
            (packed, excess) = (packed << bits | offset, excess | offset >> bits);
        }
        if excess != 0 {
            point.for_each(|value| self.overflow.write(value));
            packed = IS_INTERNED >> 1 | self.overflow.finish() as Key;
        }
        packed << 1 | side as Key
    }

    pub fn unpack(&self, key: Key, point: &mut [i64]) {
        let mut packed = (key & !IS_INTERNED) >> 1;
        if key & IS_INTERNED != 0 {
            return point.iter_mut().zip(self.overflow.read(packed as usize)).for_each(|(place, value)| *place = value);
        }
        for (place, &(low, bits)) in point.iter_mut().zip(&self.fields).rev() {
            (*place, packed) = (low.wrapping_add((packed & ((1 << bits) - 1)) as i64), packed >> bits);
        }
    }

    pub fn bytes(&self) -> usize {
        self.overflow.bytes()
    }
}
