//! A point and the player to move in one 64-bit key.

use whowins_language::algebra::Interval;

use super::Key;
use super::interner::Interner;

/// The lowest bit is the player to move. A point that does not fit the others is interned, and sets the highest.
pub struct Packing {
    /// For each coordinate, the value that packs to zero and the number of bits.
    fields: Vec<(i64, u32)>,
    overflow: Interner,
}

const IS_INTERNED: Key = 1 << 63;

pub const TOO_FAR: Key = 1 << 63;

/// Shifts one more field in. The highest bit stays set from the first value that does not fit.
#[inline(always)]
fn append(packed: Key, (low, bits): (i64, u32), value: i64) -> Key {
    let offset = value.wrapping_sub(low) as u64;
    let excess = offset >> bits;
    packed << bits | offset | (packed | excess | excess.wrapping_neg()) & TOO_FAR
}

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
            let low = bounds[axis].low.try_into().unwrap_or(i64::MIN);
            let is_whole = bits == needed(&bounds[axis]);
            fields[axis] = (if is_whole { low } else { low.max(start[axis].saturating_sub((1 << bits) / 2)) }, bits);
            left -= bits;
        }
        Packing { fields, overflow: Interner::new() }
    }

    #[inline]
    pub fn pack(&mut self, point: &[i64], side: usize) -> Key {
        let mut packed = self.fields.iter().zip(point).fold(0, |packed, (&field, &value)| append(packed, field, value));
        if packed >= TOO_FAR {
            point.iter().for_each(|&value| self.overflow.write(value));
            packed = IS_INTERNED >> 1 | self.overflow.finish() as Key;
        }
        packed << 1 | side as Key
    }

    /// Packs a point for each lane, given each coordinate's lanes. One that does not fit gives at least [`TOO_FAR`].
    #[inline]
    pub fn pack_lanes<'a>(&self, coordinates: impl Fn(usize) -> &'a [i64], side: usize, keys: &mut Vec<Key>) {
        keys.clear();
        keys.resize(coordinates(0).len(), 0);
        for (axis, &field) in self.fields.iter().enumerate() {
            keys.iter_mut().zip(coordinates(axis)).for_each(|(key, &value)| *key = append(*key, field, value));
        }
        keys.iter_mut().for_each(|key| *key = (*key << 1 | side as Key) & !IS_INTERNED | *key & TOO_FAR);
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
