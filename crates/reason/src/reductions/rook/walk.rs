//! Finds the lost cells row by row from the corner, and leaps over the rows in which nothing is listed.

use std::collections::{BTreeMap, BTreeSet};

/// How far a cell is from the two edges: its row and its column.
pub type Place = [u128; 2];

/// The columns that have a lost cell in the rows so far.
#[derive(Default)]
struct Taken {
    /// All before it are taken.
    first_free: u128,
    later: BTreeSet<u128>,
}

impl Taken {
    fn is_free(&self, column: u128) -> bool {
        column >= self.first_free && !self.later.contains(&column)
    }

    fn take(&mut self, column: u128) {
        if column >= self.first_free {
            self.later.insert(column);
        }
    }

    /// Takes the first `count` free columns.
    fn take_first(&mut self, count: u128) {
        self.first_free += count;
        while self.later.first().is_some_and(|&column| column <= self.first_free) {
            self.later.pop_first();
            self.first_free += 1;
        }
    }
}

/// For each start, whether no lost cell lies ahead of it. `listed` has the cells whose value is given, `true` if lost.
pub fn lack_a_lost_target(listed: &BTreeMap<Place, bool>, starts: &[Place]) -> Vec<bool> {
    let mut waiting: Vec<usize> = (0..starts.len()).collect();
    waiting.sort_unstable_by_key(|&at| std::cmp::Reverse(starts[at]));
    let (mut taken, mut row, mut lacks) = (Taken::default(), 0, vec![false; starts.len()]);
    while let Some(&next) = waiting.last() {
        let next_listed = listed.range([row, 0]..).next().map_or(u128::MAX, |(place, _)| place[0]);
        let plain_rows = next_listed.min(starts[next][0]) - row;
        taken.take_first(plain_rows);
        row += plain_rows;

        let given = listed.range([row, 0]..[row + 1, 0]).filter(|(_, is_lost)| **is_lost).map(|(place, _)| place[1]);
        let mut first_lost = taken.first_free;
        while listed.contains_key(&[row, first_lost]) {
            first_lost = (first_lost + 1..).find(|&column| taken.is_free(column)).expect("few columns are taken");
        }
        first_lost = given.clone().fold(first_lost, u128::min);
        while let Some(at) = waiting.pop_if(|at| starts[*at][0] == row) {
            lacks[at] = starts[at][1] <= first_lost && taken.is_free(starts[at][1]);
        }
        given.chain([first_lost]).for_each(|column| taken.take(column));
        row += 1;
    }
    lacks
}
