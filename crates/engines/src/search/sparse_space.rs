//! Grundy values of heaps that split in two, by the sparse space of Berlekamp, Conway and Guy.
//!
//! Values are common or rare by the parity of some of their bits, so that two common ones have a rare xor. Only a split
//! with a rare piece can then give a common value, and the rare values below that turn up among the first few others.

use std::ops::Range;

use smallvec::SmallVec;
use whowins_language::limits::{Meter, Stop};

use super::pairs::{find_xor, stamp_xors, stamp_xors_at};

/// Below this size every split is looked at.
const FIRST_SPARSE_SIZE: usize = 256;
const SPLITS_PER_UNIT: usize = 64;
/// How many splits are compared in the time that one is stamped.
const COMPARED_PER_STAMPED: usize = 8;
/// So few values are sooner looked for one by one.
const FEW_MISSING: usize = 16;
/// How many splits of one kind are stamped, or compared, before the next kind has its turn.
const STRIDE: usize = 256;
const TURN: usize = 1024;

/// The ways to leave two heaps with `rest` counters in all. Both are smaller than the heap in hand.
#[derive(Clone)]
pub struct Splits {
    pub rest: usize,
    /// The sizes of one of the two.
    pub pieces: Range<usize>,
}

/// The values of all heaps below some size, and what is known of the next.
pub struct SparseSpace {
    values: Vec<u32>,
    /// The same from the end, with room at the front for those to come. Empty until a heap splits.
    backwards: Vec<u32>,
    rare: Rare,
    /// The stamp of the last heap that had each value as an option. Its length is a power of two, and only its first
    /// half can be an option.
    seen: Vec<u32>,
    missing: Vec<u32>,
}

/// Which values are rare. The choice affects only the speed.
#[derive(Default)]
struct Rare {
    mask: u32,
    /// Whether the parity of the heap's size counts as one of the bits.
    is_twisted: bool,
    /// The size and the value of each heap whose value is rare.
    heaps: Vec<(u32, u32)>,
}

impl Rare {
    #[inline]
    fn is_rare(&self, value: u32, size: usize) -> bool {
        ((value & self.mask).count_ones() as usize + if self.is_twisted { size } else { 0 }).is_multiple_of(2)
    }

    /// The choice that makes the fewest of these values rare. `bound` is a power of two above them.
    fn best(values: &[u32], bound: usize) -> Rare {
        // A Walsh transform turns the tally into how many more are rare than common, for every choice at once.
        let mut excess = vec![0i64; 2 * bound];
        values.iter().enumerate().for_each(|(size, &value)| excess[2 * value as usize + size % 2] += 1);
        for half in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
            for (even, odd) in excess.chunks_exact_mut(2 * half).map(|both| both.split_at_mut(half)) {
                even.iter_mut().zip(odd).for_each(|(even, odd)| (*even, *odd) = (*even + *odd, *even - *odd));
            }
        }
        let best = (0..excess.len()).min_by_key(|&choice| excess[choice]).unwrap_or(0);
        let rare = Rare { mask: (best / 2) as u32, is_twisted: best % 2 == 1, heaps: Vec::new() };
        let heaps = (0..).zip(values.iter().copied()).filter(|&(size, value)| rare.is_rare(value, size as usize));
        Rare { heaps: heaps.collect(), ..rare }
    }

    /// Those that are one piece or the other of some splits.
    fn among(&self, Splits { rest, pieces }: &Splits) -> [&[(u32, u32)]; 2] {
        let mut both = [pieces.clone(), rest + 1 - pieces.end..rest + 1 - pieces.start];
        both.sort_by_key(|sizes| sizes.start);
        both[1].start = both[1].start.max(both[0].end);
        let below = |size: usize| self.heaps.partition_point(|it| (it.0 as usize) < size);
        both.map(|sizes| &self.heaps[below(sizes.start)..below(sizes.end)])
    }
}

impl Default for SparseSpace {
    fn default() -> Self {
        let (values, backwards, rare, missing) = Default::default();
        SparseSpace { values, backwards, rare, seen: vec![0; 4], missing }
    }
}

impl SparseSpace {
    /// Sizes and stamps have 32 bits.
    pub const MOST_HEAPS: usize = 1 << 31;
    /// At most, when heaps split.
    pub const BYTES_PER_HEAP: usize = 28;

    pub fn values(&self) -> &[u32] {
        &self.values
    }

    /// The sizes of the heaps whose values are rare, ascending.
    pub fn rare_sizes(&self) -> impl Iterator<Item = usize> {
        self.rare.heaps.iter().map(|&(size, _)| size as usize)
    }

    pub fn reserve(&mut self, heaps: usize) {
        self.values.reserve_exact(heaps.saturating_sub(self.values.len()));
    }

    fn stamp(&self) -> u32 {
        self.values.len() as u32 + 1
    }

    /// Notes options of the next heap: values of smaller heaps, or xors of those. `u32::MAX` stands for no move.
    #[inline]
    pub fn offer(&mut self, options: impl Iterator<Item = u32>) {
        let (stamp, mask) = (self.stamp(), self.seen.len() - 1);
        let seen = &mut self.seen[..=mask];
        options.for_each(|option| seen[option as usize & mask] = stamp);
    }

    /// Adds the value of the next heap, whose moves are the offers and these splits, none of which is empty.
    pub fn settle(&mut self, splits: &[Splits], meter: &mut Meter) -> Result<(), Stop> {
        let (size, stamp) = (self.values.len(), self.stamp());
        let value = if splits.is_empty() {
            self.seen.iter().take_while(|&&seen| seen == stamp).count() as u32
        } else {
            self.prepare_for_splits();
            let (value, stamped) = self.least_missing(splits);
            meter.spend((4 + stamped / SPLITS_PER_UNIT) as u64)?;
            value
        };
        self.values.push(value);
        self.seen.resize(self.seen.len().max(2 * (value as usize + 1).next_power_of_two()), 0);
        match self.backwards.len().checked_sub(size + 1) {
            Some(at) => self.backwards[at] = value,
            None => self.backwards.clear(),
        }
        if !self.backwards.is_empty() && self.rare.is_rare(value, size) {
            self.rare.heaps.push((size as u32, value));
        }
        Ok(())
    }

    /// Whenever the heaps have doubled, makes room for as many again and chooses anew which values are rare.
    fn prepare_for_splits(&mut self) {
        if self.backwards.is_empty() {
            let room = std::iter::repeat_n(0, self.values.len().max(FIRST_SPARSE_SIZE));
            self.backwards = room.chain(self.values.iter().rev().copied()).collect();
            self.rare = Rare::best(&self.values, self.seen.len() / 2);
        }
    }

    /// Also gives the work, as a number of splits stamped.
    fn least_missing(&mut self, splits: &[Splits]) -> (u32, usize) {
        let (stamp, mut work) = (self.stamp(), 0);
        let SparseSpace { values, backwards, rare, seen, missing } = self;
        // The values of some pieces, and of those that go with them.
        let rows = |rest: usize, sizes: Range<usize>| {
            (&values[sizes.clone()], &backwards[backwards.len() + sizes.start - 1 - rest..][..sizes.len()])
        };
        let mut unseen = SmallVec::<[Splits; 4]>::new();
        for own in splits {
            let among = rare.among(own);
            let count = among[0].len() + among[1].len();
            if 3 * count > 2 * own.pieces.len() {
                let (one, other) = rows(own.rest, own.pieces.clone());
                stamp_xors(one, other, seen, stamp);
                work += one.len();
            } else {
                among.iter().for_each(|some| stamp_xors_at(some, own.rest, values, seen, stamp));
                unseen.push(own.clone());
                work += count;
            }
        }
        // The splits not yet looked at have two common pieces, and so only a value that is rare for their total.
        let may_turn_up = |value: u32| unseen.iter().any(|own| rare.is_rare(value, own.rest));
        let mut bound = None;
        missing.clear();
        for (value, _) in (0..).zip(seen.iter()).filter(|(_, seen)| **seen != stamp) {
            if !may_turn_up(value) {
                bound = Some(value);
                break;
            }
            missing.push(value);
        }
        while missing.len() > FEW_MISSING && !unseen.is_empty() {
            for Splits { rest, pieces } in &mut unseen {
                let some = pieces.start..pieces.end.min(pieces.start + STRIDE);
                (pieces.start, work) = (some.end, work + some.len());
                let (one, other) = rows(*rest, some);
                stamp_xors(one, other, seen, stamp);
            }
            unseen.retain(|own| !own.pieces.is_empty());
            missing.retain(|value| seen[*value as usize] != stamp);
        }
        // The kinds of split take turns, as a value may never turn up in one and at once in another.
        let longest = unseen.iter().map(|own| own.pieces.len()).max().unwrap_or(0);
        let mut turns_up = |value: u32| {
            let mut finds = |done: usize, Splits { rest, pieces }: &Splits| {
                let [start, end] = [done, done + TURN].map(|count| pieces.end.min(pieces.start + count));
                let (one, other) = rows(*rest, start..end);
                let found = find_xor(one, other, value);
                work += found.unwrap_or(one.len()) / COMPARED_PER_STAMPED;
                found.is_some()
            };
            (0..longest).step_by(TURN).any(|done| unseen.iter().any(|own| finds(done, own)))
        };
        let value = missing.iter().copied().find(|&value| !turns_up(value)).or(bound);
        (value.expect("half of the values are no option"), work)
    }
}
