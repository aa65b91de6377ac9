//! Octal games, of which subtraction games are those without splits: recognising one, and its Grundy values.

use std::sync::Arc;

use whowins_automata::Track;
use whowins_engines::search::sparse_space::{SparseSpace, Splits};
use whowins_language::limits::{Meter, Stop};

use super::heap::Heap;
use crate::prove::{Condition, Obstacle};

/// A move takes fewer counters than 2 to this power.
const MOST_TAKEN_BITS: usize = 20;

/// A game in which a move takes some counters and leaves the rest in none, one or two heaps, of any sizes.
pub(super) struct TakeAndBreak {
    /// For each number of heaps left, the amounts that may be taken, ascending.
    takes: [Vec<usize>; 3],
    /// Whether the two heaps may be equal, as they may in an octal game.
    pub allows_halves: bool,
    table: SparseSpace,
}

impl TakeAndBreak {
    /// The params must all be fixed.
    pub fn recognise(heap: &mut Heap) -> Result<TakeAndBreak, Obstacle> {
        let [smaller, larger] = heap.pieces;
        let leaves = [
            Condition::equal(larger, 0),
            Condition::equal(smaller, 0).and(Condition::less(0, larger)),
            Condition::less(0, smaller),
        ];
        let (amount, mut described, mut takes) = (Track::fresh(false), Vec::new(), [const { Vec::new() }; 3]);
        for (heaps, leaves) in leaves.into_iter().enumerate() {
            // Only a split may take nothing.
            let least = Condition::at_most(i128::from(heaps < 2), amount);
            let happens = Condition::all([heap.moves(), leaves.clone(), Condition::equal(amount, heap.taken()), least]);
            let amounts = heap.decider.set(&Condition::exists([heap.size, smaller, larger], happens), &[amount])?;
            if heap
                .decider
                .is_possible(&Condition::of(&amounts).and(Condition::at_most(1 << MOST_TAKEN_BITS, amount)))?
            {
                return Err(Obstacle::Unsupported);
            }
            takes[heaps] = amounts.members(MOST_TAKEN_BITS).into_iter().map(|amount| amount as usize).collect();
            described.push(leaves.and(Condition::Member(Arc::clone(&amounts), vec![heap.taken()])));
        }
        let (described, differ) =
            (Condition::any(described), Condition::less(smaller, larger).or(Condition::equal(larger, 0)));
        let allows_halves = heap.has_moves(described.clone(), Condition::TRUE)?;
        if !(allows_halves || heap.has_moves(described.and(differ), Condition::TRUE)?) || !heap.reaches_down_to(1)? {
            return Err(Obstacle::Unsupported);
        }
        Ok(TakeAndBreak { takes, allows_halves, table: SparseSpace::default() })
    }

    pub fn values(&self) -> &[u32] {
        self.table.values()
    }

    pub fn has_splits(&self) -> bool {
        !self.takes[2].is_empty()
    }

    pub fn most_taken(&self) -> usize {
        self.takes.iter().flatten().copied().max().unwrap_or(0)
    }

    /// Computes the Grundy values of the heaps smaller than `length`.
    pub fn extend_to(&mut self, length: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.budget().check_memory(length * SparseSpace::BYTES_PER_HEAP)?;
        let TakeAndBreak { takes: [whole, one, two], allows_halves, table } = self;
        let (mut options, mut splits) = (Vec::new(), Vec::new());
        for size in table.values().len()..length {
            meter.spend((1 + one.len()) as u64)?;
            options.extend(whole.binary_search(&size).map(|_| 0));
            options.extend(one.iter().take_while(|&&taken| taken < size).map(|taken| table.values()[size - taken]));
            table.offer(options.drain(..));
            let of_rest = |rest: usize| Splits { rest, pieces: 1..(rest + 1 + usize::from(*allows_halves)) / 2 };
            splits.clear();
            splits.extend(two.iter().filter_map(|&taken| size.checked_sub(taken)).map(of_rest));
            splits.retain(|own| !own.pieces.is_empty());
            table.settle(&splits, meter)?;
        }
        Ok(())
    }
}
