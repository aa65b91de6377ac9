//! The positions seen so far.
//!
//! Search waits mostly for memory. In this table a key and its value share one cache line, and the lines of all of a
//! position's moves can be fetched together, which a general hash map does not offer.

use bytemuck::{Pod, Zeroable};
use whowins_language::limits::Pages;

use crate::search::space::Key;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Slot<V> {
    key: Key,
    value: V,
    stage: u8,
}

const VACANT: u8 = 0;
const ON_STACK: u8 = 1;
const SETTLED: u8 = 2;
/// As good as vacant, but later keys may lie behind it.
const REOPENED: u8 = 3;

/// Linear probing. A value is `None` while its position is on the stack.
pub struct PositionMap<V> {
    slots: Pages<Slot<V>>,
    /// There are two to this power slots.
    bits: u32,
    len: usize,
    /// Two bits a slot, one of which is set for each lost position. They stay in the cache when the slots don't.
    maybe_lost: Vec<u32>,
    is_lost: fn(V) -> bool,
}

impl<V: Pod> PositionMap<V> {
    pub fn new(is_lost: fn(V) -> bool) -> Self {
        PositionMap::with_bits(8, is_lost)
    }

    fn with_bits(bits: u32, is_lost: fn(V) -> bool) -> Self {
        PositionMap { slots: Pages::zeroed(1 << bits), bits, len: 0, maybe_lost: vec![0; 1 << (bits - 4)], is_lost }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The most memory that it takes until the next growth is over.
    pub fn peak_bytes(&self) -> usize {
        size_of::<Slot<V>>() * ((1 << self.bits) + (1 << self.next_bits()))
    }

    fn next_bits(&self) -> u32 {
        self.bits + if self.bits < 20 { 2 } else { 1 }
    }

    /// The key's place in `maybe_lost`; half of that is its first slot.
    #[inline]
    fn bit(&self, key: Key) -> usize {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = key.wrapping_mul(GOLDEN);
        ((mixed ^ mixed >> 32).wrapping_mul(GOLDEN) >> (63 - self.bits)) as usize
    }

    #[inline]
    pub fn may_be_lost(&self, key: Key) -> bool {
        let bit = self.bit(key);
        self.maybe_lost[bit / 32] >> (bit % 32) & 1 == 1
    }

    #[inline]
    fn find(&self, key: Key) -> (usize, Slot<V>) {
        let (slots, mut place) = (&*self.slots, self.bit(key) / 2);
        while slots[place].stage != VACANT && { slots[place].key } != key {
            place = (place + 1) & (slots.len() - 1);
        }
        (place, slots[place])
    }

    /// Reads each key's line without waiting for the one before.
    #[inline]
    pub fn fetch(&self, keys: impl Iterator<Item = Key>) {
        let slots = &*self.slots;
        std::hint::black_box(keys.fold(0, |all, key| all ^ slots[self.bit(key) / 2].key));
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Option<V>> {
        let (_, slot) = self.find(key);
        matches!(slot.stage, ON_STACK | SETTLED).then_some((slot.stage == SETTLED).then_some(slot.value))
    }

    #[inline]
    pub fn set(&mut self, key: Key, value: Option<V>) {
        let ((place, old), bit) = (self.find(key), self.bit(key));
        self.maybe_lost[bit / 32] |= u32::from(value.is_some_and(self.is_lost)) << (bit % 32);
        self.len += usize::from(old.stage == VACANT);
        let stage = if value.is_some() { SETTLED } else { ON_STACK };
        self.slots[place] = Slot { key, value: value.unwrap_or(V::zeroed()), stage };
        if 5 * self.len > 3 << self.bits {
            self.grow();
        }
    }

    /// For a key that is there.
    pub fn reopen(&mut self, key: Key) {
        let (place, _) = self.find(key);
        self.slots[place].stage = REOPENED;
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, PositionMap::with_bits(self.next_bits(), self.is_lost));
        for &slot in old.slots.iter().filter(|slot| matches!(slot.stage, ON_STACK | SETTLED)) {
            self.set(slot.key, (slot.stage == SETTLED).then_some(slot.value));
        }
    }
}
