//! The positions seen so far.
//!
//! Search waits mostly for memory. In this table a key and its value share one cache line, and the lines of all of a
//! position's moves can be fetched together, which a general hash map does not offer.

use crate::search::space::Key;

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Slot<V: Copy> {
    key: Key,
    value: Option<V>,
}

/// No position has this key.
const VACANT: Key = Key::MAX;

/// Linear probing. A value is `None` while its position is on the stack.
pub struct Known<V: Copy> {
    slots: Vec<Slot<V>>,
    len: usize,
    /// Two bits a slot, one of which is set for each lost position. They stay in the cache when the slots don't.
    maybe_lost: Vec<u32>,
    is_lost: fn(V) -> bool,
}

impl<V: Copy> Known<V> {
    pub fn new(is_lost: fn(V) -> bool) -> Self {
        Known::with_slots(64, is_lost)
    }

    fn with_slots(count: usize, is_lost: fn(V) -> bool) -> Self {
        Known {
            slots: vec![Slot { key: VACANT, value: None }; count],
            len: 0,
            maybe_lost: vec![0; count / 16],
            is_lost,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The most memory that it takes until the next growth is over.
    pub fn peak_bytes(&self) -> usize {
        (1 + self.growth()) * size_of_val(self.slots.as_slice())
    }

    fn growth(&self) -> usize {
        if self.slots.len() < 1 << 20 { 4 } else { 2 }
    }

    #[inline]
    fn bit(&self, key: Key) -> usize {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = key.wrapping_mul(GOLDEN);
        ((mixed ^ mixed >> 32).wrapping_mul(GOLDEN) >> (self.slots.len().leading_zeros() + 64 - usize::BITS)) as usize
    }

    #[inline]
    fn home(&self, key: Key) -> usize {
        self.bit(key) / 2
    }

    #[inline]
    pub fn may_be_lost(&self, key: Key) -> bool {
        let bit = self.bit(key);
        self.maybe_lost[bit / 32] >> (bit % 32) & 1 == 1
    }

    #[inline]
    fn place(&self, key: Key) -> usize {
        let mut place = self.home(key);
        while ![key, VACANT].contains(&{ self.slots[place].key }) {
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    /// Reads each key's line without waiting for the one before.
    #[inline]
    pub fn fetch(&self, keys: impl Iterator<Item = Key>) {
        std::hint::black_box(keys.fold(0, |all, key| all ^ self.slots[self.home(key)].key));
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Option<V>> {
        let slot = self.slots[self.place(key)];
        (slot.key != VACANT).then_some(slot.value)
    }

    #[inline]
    pub fn set(&mut self, key: Key, value: Option<V>) {
        let (place, bit) = (self.place(key), self.bit(key));
        self.maybe_lost[bit / 32] |= u32::from(value.is_some_and(self.is_lost)) << (bit % 32);
        self.len += usize::from(self.slots[place].key == VACANT);
        self.slots[place] = Slot { key, value };
        if 5 * self.len > 3 * self.slots.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Known::with_slots(self.growth() * self.slots.len(), self.is_lost));
        old.slots.into_iter().filter(|slot| slot.key != VACANT).for_each(|slot| self.set(slot.key, slot.value));
    }
}
