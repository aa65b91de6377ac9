//! Bounds on the values of the boards seen so far. When a bucket is full, what took the least work is forgotten.
//!
//! An entry always tells its board from every other, so no answer rests on the luck of a hash. Threads share the table.

mod narrow;
mod wide;

use std::sync::atomic::AtomicU64;

use whowins_language::limits::Pages;
use zerocopy::FromBytes;

use super::packing::State;

/// No value is this far from zero.
pub const INFINITY: i32 = 1 << 26;

#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: i32,
    pub high: i32,
}

impl Bounds {
    pub const NONE: Bounds = Bounds { low: -INFINITY, high: INFINITY };

    #[inline(always)]
    fn and(self, other: Bounds) -> Bounds {
        Bounds { low: self.low.max(other.low), high: self.high.min(other.high) }
    }
}

/// A board and its side, as the table knows them.
#[derive(Clone, Copy)]
pub struct Key<const N: usize> {
    pub state: State<N>,
    pub side: usize,
    /// Of the state. For one word, no two have the same.
    pub hash: u64,
}

impl<const N: usize> Key<N> {
    #[inline(always)]
    pub fn new(state: State<N>, side: usize) -> Self {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = state.iter().fold(0u64, |hash, word| (hash.rotate_left(29) ^ word).wrapping_mul(GOLDEN));
        Key { state, side, hash: (mixed ^ mixed >> 32).wrapping_mul(GOLDEN) }
    }
}

pub struct Transpositions<const N: usize> {
    words: Pages<u64>,
    /// There are two to this power buckets.
    bits: u32,
    /// Whether an entry is one word, as it can be for a board of one word without scores.
    is_narrow: bool,
}

/// The table while it is searched with.
#[derive(Clone, Copy)]
pub struct Shared<'a, const N: usize> {
    words: &'a [AtomicU64],
    bits: u32,
    is_narrow: bool,
}

impl<const N: usize> Transpositions<N> {
    pub fn new(is_scoring: bool) -> Self {
        Transpositions::with_bits(narrow::FEWEST_BITS, N == 1 && !is_scoring)
    }

    fn with_bits(bits: u32, is_narrow: bool) -> Self {
        let bucket = if is_narrow { narrow::ENTRIES } else { wide::bucket_words(N) };
        Transpositions { words: Pages::zeroed(bucket << bits), bits, is_narrow }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    pub fn capacity(&self) -> usize {
        (if self.is_narrow { narrow::ENTRIES } else { wide::ENTRIES }) << self.bits
    }

    pub fn shared(&mut self) -> Shared<'_, N> {
        let words =
            <[AtomicU64]>::mut_from_bytes(bytemuck::cast_slice_mut(&mut self.words)).expect("words are aligned");
        Shared { words, bits: self.bits, is_narrow: self.is_narrow }
    }

    pub fn grow(&mut self, more_bits: u32) {
        let old = std::mem::replace(self, Transpositions::with_bits(self.bits + more_bits, self.is_narrow));
        match self.is_narrow {
            true => narrow::spread(&old.words, &mut self.words, old.bits, more_bits),
            false => {
                let new = self.shared();
                wide::entries::<N>(&old.words).for_each(|(key, work, bounds)| new.store(&key, work, bounds));
            }
        }
    }
}

impl<'a, const N: usize> Shared<'a, N> {
    #[inline(always)]
    fn is_narrow(self) -> bool {
        N == 1 && self.is_narrow
    }

    #[inline(always)]
    fn first_word(self, key: &Key<N>) -> usize {
        (key.hash >> (u64::BITS - self.bits)) as usize
            * if self.is_narrow() { narrow::ENTRIES } else { wide::bucket_words(N) }
    }

    /// Sends for the key's line, so that it is on its way while other work goes on.
    #[inline(always)]
    pub fn fetch(self, key: &Key<N>) {
        prefetch_index::prefetch_index(self.words, self.first_word(key));
    }

    #[inline(always)]
    pub fn get(self, key: &Key<N>) -> Bounds {
        let bucket = &self.words[self.first_word(key)..];
        if self.is_narrow() { narrow::get(bucket, key.hash, key.side) } else { wide::get(bucket, key) }
    }

    /// `work` is a logarithm.
    #[inline(always)]
    pub fn store(self, key: &Key<N>, work: u32, bounds: Bounds) {
        let bucket = &self.words[self.first_word(key)..];
        if self.is_narrow() {
            narrow::store(bucket, key.hash, key.side, work, bounds)
        } else {
            wide::store(bucket, key, work, bounds)
        }
    }
}
