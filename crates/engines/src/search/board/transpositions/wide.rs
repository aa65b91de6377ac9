//! Entries of a record and a whole board. A bucket's first word counts its writes and is odd during one, so a reader
//! knows when it has seen parts of two.

use std::sync::atomic::{AtomicU64, Ordering, fence};

use super::{Bounds, INFINITY, Key};

pub const ENTRIES: usize = 3;

pub const fn bucket_words(state_words: usize) -> usize {
    (1 + ENTRIES * (1 + state_words)).next_multiple_of(4)
}

/// The lowest bit says that it is in use. Then come the side, the work and the bounds.
#[derive(Clone, Copy)]
struct Record(u64);

impl Record {
    #[inline(always)]
    fn new(side: usize, work: u32, Bounds { low, high }: Bounds) -> Record {
        Record(
            1 | (side as u64) << 1
                | u64::from(work) << 2
                | ((low + INFINITY) as u64) << 8
                | ((high + INFINITY) as u64) << 36,
        )
    }

    #[inline(always)]
    fn is_of(self, side: usize) -> bool {
        self.0 & 3 == 1 | (side as u64) << 1
    }

    #[inline(always)]
    fn work(self) -> u32 {
        self.0 as u32 >> 2 & 63
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        Bounds { low: (self.0 >> 8 & ((1 << 28) - 1)) as i32 - INFINITY, high: (self.0 >> 36) as i32 - INFINITY }
    }
}

#[inline(always)]
fn read<const N: usize>(entry: &[AtomicU64], key: &Key<N>) -> (Record, bool) {
    let record = Record(entry[0].load(Ordering::Relaxed));
    let is_same = |is_same: bool, word: usize| is_same & (entry[1 + word].load(Ordering::Relaxed) == key.state[word]);
    (record, (0..N).fold(record.is_of(key.side), is_same))
}

#[inline(always)]
pub fn get<const N: usize>(bucket: &[AtomicU64], key: &Key<N>) -> Bounds {
    let (writes, mut found) = (bucket[0].load(Ordering::Acquire), 0);
    for entry in bucket[1..=ENTRIES * (1 + N)].chunks_exact(1 + N) {
        let (record, is_same) = read(entry, key);
        found = if is_same { record.0 } else { found };
    }
    fence(Ordering::Acquire);
    if found != 0 && bucket[0].load(Ordering::Relaxed) == writes & !1 { Record(found).bounds() } else { Bounds::NONE }
}

/// Does nothing while another thread writes to the bucket.
#[inline(always)]
pub fn store<const N: usize>(bucket: &[AtomicU64], key: &Key<N>, mut work: u32, mut bounds: Bounds) {
    let writes = bucket[0].load(Ordering::Relaxed) & !1;
    if bucket[0].compare_exchange(writes, writes + 1, Ordering::Acquire, Ordering::Relaxed).is_err() {
        return;
    }
    fence(Ordering::Release);
    let (mut place, mut least) = (&bucket[1..], None);
    for entry in bucket[1..=ENTRIES * (1 + N)].chunks_exact(1 + N) {
        let (record, is_same) = read(entry, key);
        if is_same {
            (place, work, bounds) = (entry, work.max(record.work()), bounds.and(record.bounds()));
            break;
        }
        let worth = (record.0 & 1, record.work());
        (place, least) = if least.is_none_or(|least| worth < least) { (entry, Some(worth)) } else { (place, least) };
    }
    place[0].store(Record::new(key.side, work, bounds).0, Ordering::Relaxed);
    (0..N).for_each(|word| place[1 + word].store(key.state[word], Ordering::Relaxed));
    bucket[0].store(writes + 2, Ordering::Release);
}

/// Each entry of a table, with its work and its bounds.
pub fn entries<const N: usize>(words: &[u64]) -> impl Iterator<Item = (Key<N>, u32, Bounds)> {
    let all = words.chunks_exact(bucket_words(N)).flat_map(|bucket| bucket[1..].chunks_exact(1 + N));
    all.filter(|entry| entry[0] != 0).map(|entry| {
        let record = Record(entry[0]);
        (Key::new(std::array::from_fn(|word| entry[1 + word]), record.is_of(1).into()), record.work(), record.bounds())
    })
}
