//! Numbers each distinct sequence of integers, storing small integers in one byte.

use std::hash::BuildHasher;

use hashbrown::HashTable;

pub struct Interner {
    /// Every sequence, and after them the one being written.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    numbers: HashTable<usize>,
    hasher: foldhash::fast::FixedState,
}

impl Interner {
    /// With room for a tiny game, of which a judge's input may have a great many.
    pub fn new() -> Self {
        let (bytes, ends, numbers) = (Vec::with_capacity(512), Vec::with_capacity(56), HashTable::with_capacity(56));
        Interner { bytes, ends, numbers, hasher: Default::default() }
    }

    /// Adds an integer to the sequence being written.
    #[inline]
    pub fn write(&mut self, value: i64) {
        let mut rest = (value << 1 ^ value >> 63) as u64;
        while rest >= 0x80 {
            self.bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.bytes.push(rest as u8);
    }

    /// The number of the sequence just written.
    pub fn finish(&mut self) -> usize {
        let (bytes, ends, next) = (&self.bytes, &self.ends, self.ends.len());
        let stored = |number: usize| &bytes[start(ends, number)..ends[number]];
        let written = &bytes[start(ends, next)..];
        let rehash = |&number: &usize| self.hasher.hash_one(stored(number));
        let number = *self
            .numbers
            .entry(self.hasher.hash_one(written), |&it| stored(it) == written, rehash)
            .or_insert(next)
            .get();
        if number == next {
            self.ends.push(self.bytes.len())
        } else {
            self.bytes.truncate(start(&self.ends, next))
        }
        number
    }

    pub fn read(&self, number: usize) -> impl Iterator<Item = i64> {
        let mut bytes = self.bytes[start(&self.ends, number)..self.ends[number]].iter();
        std::iter::from_fn(move || {
            let (mut folded, mut shift) = (0u64, 0);
            loop {
                let byte = bytes.next()?;
                (folded, shift) = (folded | u64::from(byte & 0x7f) << shift, shift + 7);
                if byte & 0x80 == 0 {
                    return Some((folded >> 1) as i64 ^ -((folded & 1) as i64));
                }
            }
        })
    }

    pub fn bytes(&self) -> usize {
        self.bytes.capacity() + size_of::<usize>() * self.ends.capacity() + 2 * self.numbers.allocation_size()
    }
}

fn start(ends: &[usize], number: usize) -> usize {
    number.checked_sub(1).map_or(0, |before| ends[before])
}
