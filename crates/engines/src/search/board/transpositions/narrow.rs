//! Entries of one word: the bits of the hash that the bucket's place does not give, the side, the work and the bounds.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Bounds, INFINITY};

pub const ENTRIES: usize = 4;
/// So many bits of the hash make room for the rest.
pub const FEWEST_BITS: u32 = 10;

/// Five bits of work, above two for each bound.
const CONTENT: u64 = (1 << 9) - 1;
const BOUNDS: u64 = 15;

#[inline(always)]
fn name(hash: u64, side: usize) -> u64 {
    hash << FEWEST_BITS | (side as u64) << 9
}

#[inline(always)]
pub fn get(bucket: &[AtomicU64], hash: u64, side: usize) -> Bounds {
    const LOWS: [i32; 4] = [-INFINITY, 0, 1, 1];
    let (name, mut found) = (name(hash, side), 0);
    for entry in &bucket[..ENTRIES] {
        let content = entry.load(Ordering::Relaxed) ^ name;
        found |= if content <= CONTENT { content } else { 0 };
    }
    Bounds { low: LOWS[found as usize & 3], high: -LOWS[found as usize >> 2 & 3] }
}

/// Each bit of the bounds is a fact by itself. So two threads may lose one another's, but can't make up any.
#[inline(always)]
pub fn store(bucket: &[AtomicU64], hash: u64, side: usize, work: u32, Bounds { low, high }: Bounds) {
    let facts = |least: i32| u64::from(least >= 0) | u64::from(least >= 1) << 1;
    let (name, mut content) = (name(hash, side), u64::from(work.min(31)) << 4 | facts(-high) << 2 | facts(low));
    let (mut place, mut least) = (&bucket[0], u64::MAX);
    for entry in &bucket[..ENTRIES] {
        let old = entry.load(Ordering::Relaxed);
        if old ^ name <= CONTENT {
            (place, content) = (entry, content.max(old & CONTENT) | (content | old) & BOUNDS);
            break;
        }
        (place, least) = if old & CONTENT < least { (entry, old & CONTENT) } else { (place, least) };
    }
    place.store(name | content, Ordering::Relaxed);
}

/// Deals each bucket's entries out to the buckets that take its place.
pub fn spread(old: &[u64], new: &mut [u64], old_bits: u32, more_bits: u32) {
    for (bucket, heirs) in old.chunks_exact(ENTRIES).zip(new.chunks_exact_mut(ENTRIES << more_bits)) {
        for (at, &entry) in bucket.iter().enumerate() {
            heirs[ENTRIES * (entry << (old_bits - FEWEST_BITS) >> (u64::BITS - more_bits)) as usize + at] = entry;
        }
    }
}
