//! What is done at a board before any move is searched: listing the moves, dropping those that are known, and rating the rest.

use super::{Child, Game, Interrupt, Node, Searched, Searcher, narrow, worth_of};
use crate::search::board::packing::State;
use crate::search::board::transpositions::{Bounds, INFINITY, Key};
use crate::search::space::End;

/// About so many looks into a table take a unit of effort.
const LOOKS_PER_UNIT: usize = 48;
/// What promises as much as one more move of one's own, or one fewer for the opponent, is 1.
const PER_GAIN: f32 = 4.0;
const PER_BLUNDER: f32 = -0.5;
const PER_WEIGHT_OF_GOALS: f32 = 0.3;

impl<const N: usize> Searcher<'_, N> {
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
    pub(super) fn open_quickly(&mut self, node: &Node<N>, goal: i32, before: u16) -> Searched<i32> {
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
}
