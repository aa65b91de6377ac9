//! The unrolled rules as tables over packed boards: which moves are legal, where they lead, and when play is over.

use smallvec::SmallVec;
use whowins_language::eval::Failure;
use whowins_language::limits::Meter;

use super::circuit::{Check, Circuit, Memory, Sum, on_one_cell};
use super::foresight::Foresight;
use super::logic::{ALWAYS, Logic, NEVER};
use super::matcher::Matcher;
use super::packing::{Packing, Place, State};
use super::unroll::{Move, Payout, Unrolled};
use crate::search::space::End;

/// The referee finds the fault again and words it, unless the cells were merely too narrow.
pub const FAULT: Failure = Failure::Declined("a rule fails, or a value does not fit its cell");

/// For each code of a cell, the bits of the board that flip.
struct Lookup<const N: usize> {
    place: Place,
    flips: Vec<State<N>>,
}

pub struct Step<const N: usize> {
    /// What its cubes leave of the guard.
    residue: Check,
    kept: State<N>,
    set: State<N>,
    lookups: SmallVec<[Lookup<N>; 1]>,
    choices: Vec<(Place, Vec<(Check, usize)>)>,
    finishes: Vec<(Check, bool)>,
    /// Neither a gain nor another turn, at any board.
    is_plain: bool,
    gain: Sum,
    again: Check,
    /// See [`Foresight::is_quiet`].
    pub is_quiet: bool,
    /// See [`Foresight::exposes`].
    exposes: bool,
}

/// The rules for one player to move.
pub struct Side<const N: usize> {
    pub fault: Check,
    endings: Vec<(Check, Sum, bool)>,
    stuck: (Sum, bool),
    pub guards: Matcher,
    /// The step of each cube of `guards`. Those of one step are next to each other.
    pub owners: Vec<u16>,
    pub steps: Vec<Step<N>>,
    /// See [`Foresight::wins`].
    pub wins: Matcher,
    pub omens: Matcher,
}

pub struct Tables<const N: usize> {
    pub circuit: Circuit<N>,
    /// One, if the rules treat both players alike.
    pub sides: Vec<Side<N>>,
    pub have_the_same_moves: bool,
}

impl<const N: usize> Step<N> {
    fn new(
        made: &Move,
        (is_quiet, exposes): (bool, bool),
        logic: &mut Logic,
        packing: &Packing,
        circuit: &mut Circuit<N>,
    ) -> Self {
        let residue = logic.all(logic.split(made.guard).1);
        let mut check = |test| circuit.check(test, logic, packing);
        let (mut written, mut set, mut lookups, mut choices) = ([0; N], [0; N], SmallVec::new(), Vec::new());
        for (cell, cases) in &made.writes {
            let to = packing.places[*cell];
            if let [(ALWAYS, code)] = cases[..] {
                to.set(&mut written, usize::MAX);
                to.set(&mut set, code);
            } else if let Some((_, sets)) =
                on_one_cell(logic, cases.iter().map(|case| case.0)).filter(|it| it.0 == *cell)
            {
                let mut flips = vec![[0; N]; packing.every[*cell].len()];
                sets.iter()
                    .zip(cases)
                    .for_each(|(set, case)| set.iter().for_each(|old| to.set(&mut flips[old], old ^ case.1)));
                lookups.push(Lookup { place: to, flips });
            } else {
                choices.push((to, cases.iter().map(|&(test, code)| (check(test), code)).collect()));
            }
        }
        let finishes = made.finishes.iter().map(|&(test, mover_wins)| (check(test), mover_wins)).collect();
        let (residue, again, kept) = (check(residue), check(made.again), written.map(|word| !word));
        Step {
            residue,
            kept,
            set,
            lookups,
            choices,
            finishes,
            again,
            is_quiet,
            exposes,
            is_plain: made.again == NEVER && made.gain.as_constant() == Some(0),
            gain: circuit.sum(&made.gain, logic, packing),
        }
    }
}

impl<const N: usize> Side<N> {
    /// Whether one of `wins` matches after the opponent's step. `threat` is the first word in which one did before it.
    #[inline(always)]
    pub fn wins_after(&self, step: &Step<N>, threat: Option<usize>, next: &State<N>, memory: &mut Memory<N>) -> bool {
        match threat {
            None if !step.exposes => false,
            Some(word) if self.wins.word(word, next) != 0 => true,
            _ => {
                memory.looks += self.wins.tables();
                self.wins.any(next)
            }
        }
    }
}

impl<const N: usize> Tables<N> {
    pub fn new(
        game: &mut Unrolled,
        foresight: &Foresight,
        packing: &Packing,
        meter: &mut Meter,
    ) -> Result<Self, Failure> {
        const UNITS_PER_TABLE: usize = 30;
        let (logic, mut sides) = (&mut game.logic, Vec::new());
        let (mut circuit, mut charged) = (Circuit::new(logic, packing), 0);
        for (at, plane) in game.planes.iter().enumerate() {
            let (mut cubes, mut owners, mut steps) = (Vec::new(), Vec::new(), Vec::new());
            for (number, made) in plane.moves.iter().enumerate() {
                cubes.extend_from_slice(logic.split(made.guard).0);
                owners.resize(cubes.len(), steps.len() as u16);
                steps.push(Step::new(
                    made,
                    (foresight.is_quiet[at][number], foresight.exposes[at][number]),
                    logic,
                    packing,
                    &mut circuit,
                ));
                let tables = circuit.tables + (cubes.len() + foresight.wins[at].len()) / 64 * packing.bytes.len();
                meter.spend((8 + UNITS_PER_TABLE * tables.saturating_sub(charged)) as u64)?;
                meter.budget().check_memory(4 * tables * size_of::<[u64; 256]>())?;
                charged = tables;
            }
            let mut paid = |it: &Payout| (circuit.sum(&it.amount, logic, packing), it.is_own);
            let (stuck, payouts) = (paid(&plane.stuck), Vec::from_iter(plane.endings.iter().map(|it| paid(&it.1))));
            let endings = plane.endings.iter().zip(payouts);
            sides.push(Side {
                endings: endings
                    .map(|(it, (amount, is_own))| (circuit.check(it.0, logic, packing), amount, is_own))
                    .collect(),
                fault: circuit.check(plane.fault, logic, packing),
                stuck,
                guards: Matcher::new(&cubes, packing),
                owners,
                steps,
                wins: Matcher::new(&foresight.wins[at], packing),
                omens: Matcher::new(&foresight.omens[at], packing),
            });
        }
        Ok(Tables {
            circuit,
            sides,
            have_the_same_moves: game.planes.iter().all(|it| it.moves == game.planes[0].moves),
        })
    }

    /// The side that moves next.
    #[inline(always)]
    pub fn side_after(&self, side: usize, passes: bool) -> usize {
        (side ^ usize::from(passes)) & (self.sides.len() - 1)
    }

    /// Appends the numbers of the legal steps. The board has no fault, and no ending.
    #[inline(always)]
    pub fn legal(&self, side: &Side<N>, state: &State<N>, memory: &mut Memory<N>, steps: &mut Vec<u16>) {
        let mut last = u16::MAX;
        for word in 0..side.guards.len() {
            for bit in super::logic::cubes::ones(side.guards.word(word, state)) {
                let step = side.owners[64 * word + bit];
                if std::mem::replace(&mut last, step) != step
                    && self.circuit.holds(side.steps[usize::from(step)].residue, state, memory)
                {
                    steps.push(step);
                }
            }
        }
    }

    /// Whether the mover wins, if the step ends the game.
    #[inline(always)]
    pub fn finish(&self, step: &Step<N>, state: &State<N>, memory: &mut Memory<N>) -> Option<bool> {
        step.finishes.iter().find(|it| self.circuit.holds(it.0, state, memory)).map(|it| it.1)
    }

    /// The mover's gain, and whether the turn passes.
    #[inline(always)]
    pub fn reward(&self, step: &Step<N>, state: &State<N>, memory: &mut Memory<N>) -> (i64, bool) {
        match step.is_plain {
            true => (0, true),
            false => (self.circuit.value(&step.gain, state, memory), !self.circuit.holds(step.again, state, memory)),
        }
    }

    #[inline(always)]
    pub fn after(&self, step: &Step<N>, state: &State<N>, memory: &mut Memory<N>) -> State<N> {
        let mut next: State<N> = std::array::from_fn(|word| state[word] & step.kept[word] | step.set[word]);
        for Lookup { place, flips } in &step.lookups {
            let flips = &flips[place.get(state)];
            next = std::array::from_fn(|word| next[word] ^ flips[word]);
        }
        for (place, cases) in &step.choices {
            if let Some(&(_, code)) = cases.iter().find(|case| self.circuit.holds(case.0, state, memory)) {
                place.set(&mut next, code);
            }
        }
        next
    }

    #[inline(always)]
    pub fn ending(&self, side: &Side<N>, state: &State<N>, memory: &mut Memory<N>) -> Option<End> {
        let (_, amount, is_own) = side.endings.iter().find(|it| self.circuit.holds(it.0, state, memory))?;
        Some((self.circuit.value(amount, state, memory), *is_own))
    }

    #[inline(always)]
    pub fn stuck(&self, side: &Side<N>, state: &State<N>, memory: &mut Memory<N>) -> End {
        (self.circuit.value(&side.stuck.0, state, memory), side.stuck.1)
    }
}
