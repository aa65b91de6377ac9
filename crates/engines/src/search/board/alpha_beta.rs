//! One thread's search: whether a board is worth at least some goal to the player to move.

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
/// About so many looks into a table take a unit of effort.
const LOOKS_PER_UNIT: usize = 48;
/// What promises as much as one more move of one's own, or one fewer for the opponent, is 1.
const PER_GAIN: f32 = 4.0;
const PER_BLUNDER: f32 = -0.5;
const PER_WEIGHT_OF_GOALS: f32 = 0.3;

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
    habits: &'a mut Habits,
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
        (habits, forecast): (&'a mut Habits, &'a mut Forecast),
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

    /// How play ends at the board, where it `may_be_over`.
    #[inline(always)]
    fn ending(&mut self, state: &State<N>, side: usize, may_be_over: bool) -> Searched<Option<End>> {
        let (tables, memory) = (&self.game.tables, &mut self.memory);
        if tables.circuit.holds(tables.sides[side].fault, state, memory) {
            return Err(Interrupt::Fault);
        }
        Ok(if may_be_over { tables.ending(&tables.sides[side], state, memory) } else { None })
    }

    /// How play ends at the board or, without scores, with the next move.
    pub fn end(&mut self, node: &Node<N>) -> Searched<Option<End>> {
        let is_won = self.game.tables.sides[node.key.side].wins.any(&node.state);
        Ok(self.ending(&node.state, node.key.side, true)?.or(is_won.then_some((1, true))))
    }

    /// Appends the moves after which play goes on, and shows `ended` the worth of each other one with its gain and its end.
    /// A player who is stuck counts as having one of those.
    #[inline(always)]
    pub fn list(&mut self, node: &Node<N>, mut ended: impl FnMut(i32, i32, End)) -> Searched<()> {
        let (Game { tables, symmetries, .. }, state) = (self.game, &node.state);
        let side = &tables.sides[node.key.side];
        self.legal.clear();
        tables.legal(side, state, &mut self.memory, &mut self.legal);
        if self.legal.is_empty() {
            let end = tables.stuck(side, state, &mut self.memory);
            ended(worth_of(end)?, 0, end);
        }
        let threat = tables.sides[tables.side_after(node.key.side, true)].wins.first(state);
        let mut looks = self.legal.len() * self.looks_per_move;
        for at in 0..self.legal.len() {
            let (number, memory) = (self.legal[at], &mut self.memory);
            let step = &side.steps[usize::from(number)];
            if !step.is_quiet
                && let Some(mover_wins) = tables.finish(step, state, memory)
            {
                ended(if mover_wins { 1 } else { -1 }, 0, (1, mover_wins));
                continue;
            }
            let (next, (gain, passes)) = (tables.after(step, state, memory), tables.reward(step, state, memory));
            // Play may go on from an image, and what is foreseen of one board need not be of its images.
            let (next, gain) = (if symmetries.is_whole { next } else { symmetries.least(next) }, narrow(gain)?);
            let next_side = tables.side_after(node.key.side, passes);
            let is_won = match &tables.sides[next_side] {
                replier if passes && symmetries.is_whole => replier.wins_after(step, threat, &next, memory),
                mover => mover.wins.any(&next),
            };
            if let Some(end) = self.ending(&next, next_side, !step.is_quiet)?.or(is_won.then_some((1, true))) {
                ended(gain + if passes { -worth_of(end)? } else { worth_of(end)? }, gain, end);
                continue;
            }
            let key = Key::new(if symmetries.is_whole { symmetries.least(next) } else { next }, next_side);
            let child = Child { node: Node { state: next, key }, gain, promise: 0.0, step: number, passes };
            self.table.fetch(&key);
            self.children.push(child);
        }
        self.listed += 1;
        looks += std::mem::take(&mut self.memory.looks) + self.looks_per_board;
        // The tables of a wide board don't fit the first cache.
        looks *= N.min(3);
        self.meter.spend(3 + (looks / LOOKS_PER_UNIT) as u64).map_err(Interrupt::Stopped)
    }

    /// Gives the best that is known without searching. Unless that settles the matter, appends the other moves, rated.
    #[inline(always)]
    fn open(&mut self, node: &Node<N>, goal: i32, before: u16) -> Searched<i32> {
        let (game, first, side) = (self.game, self.children.len(), node.key.side);
        // To win, the mover needs a goal; to lose, the opponent does.
        let attacker = side ^ usize::from(goal <= 0);
        if let Some(lines) = &game.lines[attacker] {
            lines.measure(&node.state, &mut self.nearness[attacker]);
            if game.is_sound && lines.are_hopeless(&self.nearness[attacker], attacker == side) {
                return Ok(0);
            }
        }
        let mut best = -INFINITY;
        self.list(node, |worth, _, _| best = best.max(worth))?;
        let mut kept = first;
        for at in first..self.children.len() {
            let child = self.children[at];
            let Bounds { low, high } = self.table.get(&child.node.key);
            let (least, most) = if child.passes {
                (child.gain - high, child.gain - low)
            } else {
                (child.gain + low, child.gain + high)
            };
            if least >= goal || most < goal {
                best = best.max(if least >= goal { least } else { most });
            } else {
                self.children[kept] = child;
                kept += 1;
            }
        }
        self.children.truncate(if best >= goal { first } else { kept });
        if self.children.len() > first + 1 {
            self.rate(node, first, attacker, before);
        }
        Ok(best)
    }

    #[inline(always)]
    fn rate(&mut self, node: &Node<N>, first: usize, attacker: usize, before: u16) {
        let (Game { tables, lines, .. }, side) = (self.game, node.key.side);
        if let Some(lines) = &lines[1 - attacker] {
            lines.measure(&node.state, &mut self.nearness[1 - attacker]);
        }
        let (has_lines, sides) =
            (lines.iter().any(Option::is_some), [side, tables.side_after(side, true)].map(|it| &tables.sides[it]));

        let per_omen = if self.game.is_scoring { PER_GAIN / 2.0 } else { PER_BLUNDER };
        for Child { node: Node { state, .. }, gain, step, promise, passes } in &mut self.children[first..] {
            *promise = self.habits.promise(side, before, *step) + PER_GAIN * *gain as f32;
            for whose in 0..2 {
                if let Some(lines) = &lines[side ^ whose] {
                    *promise += PER_WEIGHT_OF_GOALS
                        * lines.at_stake(&self.nearness[side ^ whose], side, usize::from(*step)) as f32;
                } else if !has_lines && (whose == 1 || !tables.have_the_same_moves) {
                    let freedom =
                        sides[whose].guards.count(state) as f32 + per_omen * sides[whose].omens.count(state) as f32;
                    *promise += if whose == 0 || !*passes && tables.have_the_same_moves { freedom } else { -freedom };
                }
            }
        }
    }

    /// Older processors can't count bits in one instruction. Wide boards are rare, and not worth compiling twice.
    fn open_quickly(&mut self, node: &Node<N>, goal: i32, before: u16) -> Searched<i32> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if N <= 2
            && let Some(avx2) = crate::search::vector::level().as_avx2()
        {
            return fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || self.open(node, goal, before),
            );
        }
        self.open(node, goal, before)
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
