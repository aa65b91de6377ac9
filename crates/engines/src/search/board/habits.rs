//! Which move to try first, learned from those that have settled a board so far.
//!
//! Nothing is forgotten: an order that stays the same leads to the same boards again, which the table then has.

use std::sync::atomic::{AtomicU32, Ordering};

use super::tables::Tables;

/// Threads share it, and may lose one another's updates.
#[derive(Default)]
struct Amount(AtomicU32);

impl Amount {
    #[inline(always)]
    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }

    #[inline(always)]
    fn set(&self, amount: f32) -> f32 {
        self.0.store(amount.to_bits(), Ordering::Relaxed);
        amount
    }
}

/// How a move has done, with each try weighed by the work that it stood for.
#[derive(Default)]
struct Record {
    balance: Amount,
    weight: Amount,
    promise: Amount,
}

impl Record {
    /// The promise nears `most` as the weight of good tries passes `doubt`.
    #[inline]
    fn add(&self, weight: f32, most: f32, doubt: f32) {
        let balance = self.balance.set(self.balance.get() + weight);
        self.promise.set(most * balance / (self.weight.set(self.weight.get() + weight.abs()) + doubt));
    }
}

pub struct Habits {
    /// For each step and side.
    records: Vec<Record>,
    /// The same after each step, folded to a power of two. Only where both players have the same moves: there a winning
    /// strategy is often an answer to each move, and nothing else tells moves apart. Elsewhere this measured worse.
    replies: Vec<Record>,
}

impl Habits {
    pub fn new<const N: usize>(tables: &Tables<N>) -> Habits {
        const MOST_REPLIES: usize = 1 << 14;
        let steps = 2 * tables.sides.iter().map(|side| side.steps.len()).max().unwrap_or(0).next_power_of_two();
        let replies = if tables.have_the_same_moves { (steps * steps).min(MOST_REPLIES) } else { 0 };
        let [records, replies] = [steps, replies].map(|count| (0..count).map(|_| Record::default()).collect());
        Habits { records, replies }
    }

    #[inline(always)]
    fn places(&self, side: usize, before: u16, step: u16) -> (usize, usize) {
        let record = 2 * usize::from(step) + side;
        (record, (usize::from(before) * self.records.len() + record) & self.replies.len().wrapping_sub(1))
    }

    #[inline(always)]
    pub fn promise(&self, side: usize, before: u16, step: u16) -> f32 {
        let (record, reply) = self.places(side, before, step);
        self.records[record].promise.get() + self.replies.get(reply).map_or(0.0, |it| it.promise.get())
    }

    /// For a move that was tried at a board which one of them settled. `size` is the logarithm of the work there.
    #[inline]
    pub fn note(&self, side: usize, before: u16, step: u16, has_settled: bool, size: u32) {
        // Small boards teach little, and each write costs the other threads a miss in their cache.
        if size < 2 {
            return;
        }
        let (record, reply) = self.places(side, before, step);
        let weight = (1 + size).pow(2) as f32 * if has_settled { 1.0 } else { -1.0 };
        self.records[record].add(weight, 2.0, 10.0);
        self.replies.get(reply).into_iter().for_each(|it| it.add(weight, 8.0, 1000.0));
    }
}
