//! Positions as keys, and the moves between them, for the engines that visit only what play reaches.

mod compiled;
mod interner;
mod packing;
mod plain;

pub use compiled::Compiled;
pub use plain::Plain;

use whowins_language::eval::{Failure, Referee};
use whowins_language::limits::Meter;

pub type Key = u64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// To a position with the other player to move.
    Pass,
    /// To a position with the same player to move.
    Again,
    /// To one board of a split; the next edge is part of the same move.
    Piece,
    /// A split that leaves no board.
    Cleared,
    Win,
    Loss,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub key: Key,
    pub gain: i64,
    pub link: Link,
    /// The same for like moves at different positions.
    pub label: u16,
    pub rule: u32,
}

/// What the end of play gives: an amount, and whether the player to move gets it. A win is an amount of 1.
pub type End = (i64, bool);

/// How positions are told apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Grain {
    /// Each board stands alone, and the player to move does not matter. A board with no move ends nothing, so it gives 0.
    Boards,
    /// The player to move matters only if the rules favour one.
    Values,
    /// The player to move is always kept.
    Turns,
}

pub trait Space {
    /// Appends the keys of one of the batch's positions: one, or one for each board.
    fn roots(&mut self, index: usize, keys: &mut Vec<Key>) -> Result<(), Failure>;

    /// Appends a position's moves, or gives the result if it has none.
    /// If `is_eager`, a move that wins at once may be the last one listed.
    fn expand(
        &mut self,
        key: Key,
        is_eager: bool,
        edges: &mut Vec<Edge>,
        meter: &mut Meter,
    ) -> Result<Option<End>, Failure>;

    /// Puts a position's moves in order, the likeliest to win first, and says whether it could.
    fn sort(&mut self, _key: Key, _edges: &mut [Edge]) -> bool {
        false
    }

    /// The report of a cycle through these positions, which a move of this rule closes.
    fn cycle(&self, keys: &[Key], rule: usize) -> Failure;
    fn referee(&self) -> &Referee<'_>;
    fn bytes(&self) -> usize;
}

impl Edge {
    pub fn finish(mover_wins: bool, rule: usize) -> Edge {
        Edge { key: 0, gain: 0, link: if mover_wins { Link::Win } else { Link::Loss }, label: 0, rule: rule as u32 }
    }

    pub fn is_finish(&self) -> bool {
        matches!(self.link, Link::Cleared | Link::Win | Link::Loss)
    }
}

/// Stops a position's list of moves from outgrowing the memory limit.
#[inline]
fn add_edge(edges: &mut Vec<Edge>, edge: Edge, meter: &Meter) -> Result<(), whowins_language::limits::Stop> {
    if edges.len() == edges.capacity() {
        meter.budget().check_memory(4 * size_of_val(edges.as_slice()))?;
    }
    edges.push(edge);
    Ok(())
}
