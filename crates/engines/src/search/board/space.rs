//! The tables as a space, for the engines that need every move: Grundy values, cycles and the search for a short win.

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use whowins_language::eval::{Failure, Referee};
use whowins_language::limits::Meter;
use whowins_language::rules::Player;

use super::alpha_beta::Game;
use super::circuit::Memory;
use super::lines::Nearness;
use super::packing::State;
use super::tables::FAULT;
use crate::search::space::{Edge, End, Grain, Key, Link, Space};

pub struct Packed<'a, const N: usize> {
    game: &'a Game<N>,
    referee: &'a Referee<'a>,
    starts: (&'a [State<N>], &'a [Player]),
    grain: Grain,
    /// Unless a board and the player to move fit in a key, its number here is in the key.
    boards: Option<IndexSet<State<N>, FixedState>>,
    memory: Memory<N>,
    legal: Vec<u16>,
}

impl<'a, const N: usize> Packed<'a, N> {
    pub fn new(
        game: &'a Game<N>,
        referee: &'a Referee<'a>,
        starts: (&'a [State<N>], &'a [Player]),
        grain: Grain,
    ) -> Self {
        let boards = (game.bytes >= size_of::<Key>()).then(IndexSet::default);
        Packed { game, referee, starts, grain, boards, memory: game.tables.circuit.memory(), legal: Vec::new() }
    }

    fn state(&self, key: Key) -> State<N> {
        let inside = || std::array::from_fn(|word| if word == 0 { key >> 1 } else { 0 });
        self.boards.as_ref().map_or_else(inside, |boards| boards[key as usize >> 1])
    }

    fn key(&mut self, state: State<N>, to_move: usize) -> Key {
        let (state, keeps_turn) =
            (self.game.symmetries.least(state), self.grain == Grain::Turns || self.game.tables.sides.len() > 1);
        self.boards.as_mut().map_or(state[0], |boards| boards.insert_full(state).0 as Key) << 1
            | (to_move & usize::from(keeps_turn)) as Key
    }
}

impl<const N: usize> Space for Packed<'_, N> {
    fn roots(&mut self, index: usize, keys: &mut Vec<Key>) -> Result<(), Failure> {
        keys.push(self.key(self.starts.0[index], self.starts.1[index] as usize));
        Ok(())
    }

    fn expand(
        &mut self,
        key: Key,
        is_eager: bool,
        edges: &mut Vec<Edge>,
        meter: &mut Meter,
    ) -> Result<Option<End>, Failure> {
        let state = self.state(key);
        let (tables, to_move, before) = (&self.game.tables, key as usize & 1, edges.len());
        let side = &tables.sides[tables.side_after(to_move, false)];
        if tables.circuit.holds(side.fault, &state, &mut self.memory) {
            return Err(FAULT);
        }
        if let Some(end) =
            tables.ending(side, &state, &mut self.memory).or((is_eager && side.wins.any(&state)).then_some((1, true)))
        {
            return meter.spend(3).map(|()| Some(end)).map_err(Failure::from);
        }
        self.legal.clear();
        tables.legal(side, &state, &mut self.memory, &mut self.legal);
        let replier = &tables.sides[tables.side_after(to_move, true)];
        let threat = is_eager.then(|| replier.wins.first(&state)).flatten();
        for at in 0..self.legal.len() {
            let (step, memory) = (&side.steps[usize::from(self.legal[at])], &mut self.memory);
            if let Some(mover_wins) = tables.finish(step, &state, memory) {
                edges.push(Edge::finish(mover_wins, 0));
                continue;
            }
            let (next, (gain, passes)) = (tables.after(step, &state, memory), tables.reward(step, &state, memory));
            let is_answered = is_eager
                && passes
                && replier.wins_after(step, threat, &next, memory)
                && tables.ending(replier, &next, memory).is_none();
            if is_answered && !tables.circuit.holds(replier.fault, &next, memory) {
                edges.push(Edge::finish(false, 0));
                continue;
            }
            let (link, label) = (if passes { Link::Pass } else { Link::Again }, 2 * self.legal[at] + to_move as u16);
            edges.push(Edge { key: self.key(next, to_move ^ usize::from(passes)), gain, link, label, rule: 0 });
        }
        let looks = std::mem::take(&mut self.memory.looks) + if is_eager { 2 * side.wins.tables() } else { 0 };
        let per_edge = if self.boards.is_some() { 2 + N / 4 } else { 1 };
        meter.spend(
            (4 + self.legal.len()
                + edges[before..].iter().filter(|it| !it.is_finish()).count() * (per_edge - 1)
                + N.min(3) * looks / 48) as u64,
        )?;
        Ok(self.legal.is_empty().then(|| match self.grain {
            Grain::Boards => (0, false),
            _ => tables.stuck(side, &state, &mut self.memory),
        }))
    }

    fn sort(&mut self, key: Key, edges: &mut [Edge]) -> bool {
        let (state, mut measured) = (self.state(key), Vec::new());
        for lines in self.game.lines.iter().flatten() {
            let mut nearness = Nearness::default();
            lines.measure(&state, &mut nearness);
            measured.push((lines, nearness));
        }
        let at_stake = |edge: &Edge| {
            let each = measured
                .iter()
                .map(|(lines, nearness)| lines.at_stake(nearness, key as usize & 1, usize::from(edge.label / 2)));
            std::cmp::Reverse(each.sum::<u32>())
        };
        edges.sort_by_cached_key(at_stake);
        !measured.is_empty()
    }

    fn cycle(&self, _: &[Key], _: usize) -> Failure {
        Failure::Declined("the referee words a cycle")
    }

    fn referee(&self) -> &Referee<'_> {
        self.referee
    }

    fn bytes(&self) -> usize {
        self.boards
            .as_ref()
            .map_or(0, |boards| 2 * boards.capacity() * (size_of::<State<N>>() + 2 * size_of::<usize>()))
    }
}
