//! One thread's search: whether a board is worth at least some goal to the player to move.

mod opening;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use whowins_language::limits::{Meter, Stop};

use super::circuit::Memory;
use super::habits::Habits;
use super::lines::{Lines, Nearness};
use super::packing::State;
use super::symmetry::Symmetries;
use super::tables::Tables;
use super::transpositions::{Bounds, INFINITY, Key, Shared};
use crate::search::forecast::Forecast;
use crate::search::space::End;

/// Recursion goes no deeper. Longer play may be a cycle, and is left to a search that has a stack of its own.
const LONGEST_PLAY: usize = 600;

#[derive(Clone, Copy, PartialEq)]
pub enum Interrupt {
    /// By a [`Pause`], or as another thread has the answer.
    Paused,
    Stopped(Stop),
    Hopeless,
    Fault,
    TooDeep,
    TooLarge,
}

type Searched<T> = Result<T, Interrupt>;

/// A search pauses when it has listed so many boards, or its meter reads so much.
#[derive(Clone, Copy)]
pub struct Pause {
    pub listed: u64,
    pub effort: u64,
}

/// What threads share and don't change.
pub struct Game<const N: usize> {
    pub tables: Tables<N>,
    /// For each player.
    pub lines: [Option<Lines>; 2],
    pub symmetries: Symmetries<N>,
    pub is_scoring: bool,
    /// Whether no play meets a fault or a cycle. Only then may a value be known without playing on.
    pub is_sound: bool,
    /// How many a board takes.
    pub bytes: usize,
}

/// What lets threads keep out of each other's way.
pub struct Team {
    pub is_done: AtomicBool,
    /// The hashes of some boards that are being searched. Another thread leaves those until last.
    busy: Vec<AtomicU64>,
}

impl Default for Team {
    fn default() -> Team {
        Team { is_done: false.into(), busy: (0..1 << 12).map(|_| 0.into()).collect() }
    }
}

#[derive(Clone, Copy)]
pub struct Node<const N: usize> {
    pub state: State<N>,
    /// The image under which it is stored.
    pub key: Key<N>,
}

/// A move after which play goes on.
#[derive(Clone, Copy)]
pub struct Child<const N: usize> {
    pub node: Node<N>,
    pub gain: i32,
    promise: f32,
    pub step: u16,
    passes: bool,
}

impl<const N: usize> Child<N> {
    /// The goal at the child that decides whether the move reaches this one.
    #[inline(always)]
    pub fn goal(&self, goal: i32) -> i32 {
        if self.passes { self.gain + 1 - goal } else { goal - self.gain }
    }

    #[inline(always)]
    pub fn worth(&self, value: i32) -> i32 {
        self.gain + if self.passes { -value } else { value }
    }

    /// The value at the child with which the move is worth this.
    pub fn value_for(&self, worth: i32) -> i32 {
        if self.passes { self.gain - worth } else { worth - self.gain }
    }
}

pub struct Searcher<'a, const N: usize> {
    game: &'a Game<N>,
    table: Shared<'a, N>,
    team: Option<&'a Team>,
    meter: &'a mut Meter,
    forecast: &'a mut Forecast,
    habits: &'a Habits,
    memory: Memory<N>,
    legal: Vec<u16>,
    nearness: [Nearness; 2],
    pub children: Vec<Child<N>>,

    /// How many boards have had their moves listed.
    pub listed: u64,
    pub pause: Pause,
    looks_per_move: usize,
    looks_per_board: usize,
}

#[inline(always)]
fn narrow(value: i64) -> Searched<i32> {
    if value.unsigned_abs() < INFINITY as u64 / 4 { Ok(value as i32) } else { Err(Interrupt::TooLarge) }
}

#[inline(always)]
pub fn worth_of((amount, is_own): End) -> Searched<i32> {
    narrow(amount).map(|amount| if is_own { amount } else { -amount })
}

impl<'a, const N: usize> Searcher<'a, N> {
    pub fn new(
        game: &'a Game<N>,
        table: Shared<'a, N>,
        team: Option<&'a Team>,
        (habits, forecast): (&'a Habits, &'a mut Forecast),
        meter: &'a mut Meter,
    ) -> Self {
        let sides = || game.tables.sides.iter();
        let of_rating = match game.lines.iter().flatten().map(Lines::words).sum::<usize>() {
            0 => sides().map(|side| side.guards.tables() + side.omens.tables()).sum(),
            words => 4 * words,
        };
        Searcher {
            game,
            table,
            team,
            meter,
            forecast,
            habits,
            memory: game.tables.circuit.memory(),
            legal: Vec::new(),
            nearness: Default::default(),
            children: Vec::new(),

            listed: 0,
            pause: Pause { listed: u64::MAX, effort: u64::MAX },
            looks_per_move: 32 + of_rating + 3 * game.symmetries.tables(),
            looks_per_board: sides().map(|side| side.wins.tables()).max().unwrap_or(0)
                + if game.lines.iter().any(Option::is_some) { 12 * of_rating } else { 0 },
        }
    }

    pub fn node(&self, state: State<N>, side: usize) -> Node<N> {
        Node { state, key: Key::new(self.game.symmetries.least(state), side) }
    }

    /// [`Searcher::search`] from a start.
    pub fn search_anew(&mut self, node: &Node<N>, goal: i32) -> Searched<i32> {
        self.forecast.begin((node.key.hash, goal), self.meter);
        self.meter.spend(2).map_err(Interrupt::Stopped)?;
        self.search(node, goal, 0, 0)
    }

    /// For a caller that recurses and keeps a table of its own.
    pub fn check_room(&self, depth: usize, bytes: usize) -> Searched<()> {
        self.meter.budget().check_memory(2 * bytes).map_err(Interrupt::Stopped)?;
        if depth > LONGEST_PLAY { Err(Interrupt::TooDeep) } else { Ok(()) }
    }

    /// A value of at least `goal` is a lower bound, and any other an upper one. The board has no [`Searcher::end`].
    pub fn search(&mut self, node: &Node<N>, goal: i32, depth: usize, before: u16) -> Searched<i32> {
        if let Some(known) = self.known(node, goal) {
            return Ok(known);
        }
        let is_due = self.listed >= self.pause.listed || self.meter.spent() >= self.pause.effort;
        if is_due || self.team.is_some_and(|team| team.is_done.load(Ordering::Relaxed)) {
            return Err(Interrupt::Paused);
        }
        if depth > LONGEST_PLAY || goal.abs() > INFINITY / 2 {
            return Err(if depth > LONGEST_PLAY { Interrupt::TooDeep } else { Interrupt::TooLarge });
        }
        let (first, listed) = (self.children.len(), self.listed);
        let mut value = self.open_quickly(node, goal, before)?;
        if depth == 0 && N > 1 {
            self.forecast.width = self.children.len() - first;
        }
        if self.children.len() > first {
            value = value.max(self.try_children(node, goal, depth, before, first)?);
        }
        self.children.truncate(first);
        narrow(value.into())?;
        if self.listed > listed {
            let bounds = if value >= goal {
                Bounds { low: value, ..Bounds::NONE }
            } else {
                Bounds { high: value, ..Bounds::NONE }
            };
            self.table.store(&node.key, (self.listed - listed).ilog2(), bounds);
        }
        if self.forecast.is_hopeless(depth, self.meter) { Err(Interrupt::Hopeless) } else { Ok(value) }
    }

    #[inline(always)]
    fn known(&self, node: &Node<N>, goal: i32) -> Option<i32> {
        let Bounds { low, high } = self.table.get(&node.key);
        if low >= goal { Some(low) } else { (high < goal).then_some(high) }
    }

    fn try_children(&mut self, node: &Node<N>, goal: i32, depth: usize, before: u16, first: usize) -> Searched<i32> {
        const LAST: f32 = f32::MIN;
        let (count, began, mut best) = (self.children.len() - first, self.listed, -INFINITY);
        let (team, mut tried) = (self.team.filter(|_| self.forecast.is_far_from_the_end(depth)), 0);
        while tried < count {
            let children = &self.children[first..];
            let next = (tried + 1..count)
                .fold(tried, |next, at| if children[at].promise > children[next].promise { at } else { next });
            let child = self.children[first + next];
            let hash = child.node.key.hash;
            let mark = team.map(|team| &team.busy[hash as usize % team.busy.len()]);
            if let Some(mark) = mark {
                // The first move is likely to settle the board, so all threads work below it.
                if tried > 0 && child.promise != LAST && mark.load(Ordering::Relaxed) == hash {
                    self.children[first + next].promise = LAST;
                    continue;
                }
                if let Some(known) = self.known(node, goal) {
                    return Ok(known);
                }
                mark.store(hash, Ordering::Relaxed);
            }
            self.children.swap(first + tried, first + next);
            let value = self.search(&child.node, child.goal(goal), depth + 1, child.step);
            mark.inspect(|mark| mark.store(0, Ordering::Relaxed));
            best = best.max(child.worth(value?));
            if best >= goal {
                let size = (self.listed - began + 1).ilog2();
                self.habits.note(node.key.side, before, child.step, true, size);
                for failed in 0..tried {
                    self.habits.note(node.key.side, before, self.children[first + failed].step, false, size);
                }
                break;
            }
            tried += 1;
        }
        Ok(best)
    }
}
