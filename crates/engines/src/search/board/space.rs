//! The tables as a space, for the engines that need every move: Grundy values, cycles and the search for a short win.

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use whowins_language::eval::{Failure, Referee};
use whowins_language::limits::Meter;
use whowins_language::rules::Player;

use super::alpha_beta::Game;
use super::circuit::Memory;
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
        let state = self.boards.as_ref().map_or([key >> 1; N], |boards| boards[key as usize >> 1]);
        let state = std::array::from_fn(|word| if self.boards.is_some() || word == 0 { state[word] } else { 0 });
        let (tables, to_move) = (&self.game.tables, key as usize & 1);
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
        for at in 0..self.legal.len() {
            let (step, memory) = (&side.steps[usize::from(self.legal[at])], &mut self.memory);
            if let Some(mover_wins) = tables.finish(step, &state, memory) {
                edges.push(Edge::finish(mover_wins, 0));
                continue;
            }
            let (next, (gain, passes)) = (tables.after(step, &state, memory), tables.reward(step, &state, memory));
            let replier = &tables.sides[tables.side_after(to_move, true)];
            let is_answered =
                is_eager && passes && replier.wins.any(&next) && tables.ending(replier, &next, memory).is_none();
            if is_answered && !tables.circuit.holds(replier.fault, &next, memory) {
                edges.push(Edge::finish(false, 0));
                continue;
            }
            let (link, label) = (if passes { Link::Pass } else { Link::Again }, 2 * self.legal[at] + to_move as u16);
            edges.push(Edge { key: self.key(next, to_move ^ usize::from(passes)), gain, link, label, rule: 0 });
        }
        let looks =
            std::mem::take(&mut self.memory.looks) + self.legal.len() * if is_eager { side.wins.tables() } else { 0 };
        meter.spend((4 + self.legal.len() * if self.boards.is_some() { 2 } else { 1 } + looks / 48) as u64)?;
        Ok(self.legal.is_empty().then(|| match self.grain {
            Grain::Boards => (0, false),
            _ => tables.stuck(side, &state, &mut self.memory),
        }))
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
