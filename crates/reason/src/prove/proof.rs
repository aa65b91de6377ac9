//! A proved solution, and reading values from it.

use std::sync::Arc;

use whowins_automata::{Automaton, Function, Numeration, Track};
use whowins_language::eval::{Needs, Value, Verdict};
use whowins_language::rules::{DRAW, Expr, Player, Quantity, Rules};
use whowins_language::scope::Premises;

use super::lower::{Case, Lowered, Term};
use super::{Condition, Linear, Obstacle, Space};

/// What a proof determines. Each is told by one or two automata for each side to move: its *parts*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// The positions that the first player wins, and those that the second does.
    Winner,
    /// The graph of the Grundy value: positions with one more track for the value.
    Grundy,
    /// The graph of the margin.
    Margin,
    /// The graphs of the margin and of the two scores' total.
    Scores,
}

impl Goal {
    /// The cheapest goal that meets the needs, if there is one.
    pub fn meeting(rules: &Rules, needs: Needs) -> Option<Goal> {
        match (rules.scoring, needs.grundy || rules.has_split()) {
            _ if rules.is_for_a_word() => None,
            (true, _) => Some(if needs.scores { Goal::Scores } else { Goal::Margin }),
            (false, true) => rules.has_grundy_values().then_some(Goal::Grundy),
            (false, false) => Some(Goal::Winner),
        }
    }

    pub fn quantities(self) -> &'static [Quantity] {
        match self {
            Goal::Winner => &[Quantity::Winner],
            Goal::Grundy => &[Quantity::Grundy],
            Goal::Margin => &[Quantity::Margin],
            Goal::Scores => &[Quantity::FirstScore, Quantity::SecondScore],
        }
    }

    pub fn needs(self) -> Needs {
        Needs { scores: self == Goal::Scores, grundy: self == Goal::Grundy }
    }

    /// The track of the value, after all coordinates.
    pub fn value_track(self) -> Option<Track> {
        (self != Goal::Winner).then_some(Track { id: 1 << 15, signed: self != Goal::Grundy })
    }
}

/// The true value of every position in range, for either side to move. It comes from the prover or a theorem.
#[derive(Clone, Debug)]
pub struct Proof {
    pub space: Arc<Space>,
    pub goal: Goal,
    pub domain: Arc<Automaton>,
    /// The parts of `given` that the proof relies on.
    pub assumptions: Vec<Expr>,
    /// The parts, for each side to move.
    pub sides: [Vec<Arc<Automaton>>; 2],
    /// Forms that no move raises, each taken once the earlier ones are unchanged. Empty when play may be endless,
    /// or ends for another reason.
    /// The track after the space's own is the number of the side to move.
    pub measures: Vec<Linear>,
}

/// That a graph holds `value` at a point.
pub(super) fn has_value(graph: &Arc<Automaton>, point: &[Linear], value: impl Into<Linear>) -> Condition {
    Condition::Member(graph.clone(), point.iter().cloned().chain([value.into()]).collect())
}

impl Proof {
    pub fn numeration(&self) -> Numeration {
        self.domain.numeration()
    }

    pub fn premises(&self) -> Premises {
        self.space.premises(&self.assumptions)
    }

    /// What a result is, at the position whose coordinates are the space's tracks.
    pub(super) fn cases(&self, quantity: Quantity, to_move: Player) -> Lowered<Term> {
        let parts = &self.sides[to_move as usize];
        let here = self.space.here();
        let (value, total) = (Track::fresh(self.goal != Goal::Grundy), Track::fresh(true));
        let value_is = |test| Condition::exists([value], has_value(&parts[0], &here, value).and(test));
        let won = |first: Condition, second: Condition| {
            let drawn = Case::when((!first.clone()).and(!second.clone()), DRAW.into());
            Ok(vec![Case::when(first, 0.into()), Case::when(second, 1.into()), drawn])
        };
        match (self.goal, quantity) {
            (Goal::Winner, Quantity::Winner) => won(Condition::of(&parts[0]), Condition::of(&parts[1])),
            (Goal::Grundy, Quantity::Winner) => {
                let (wins, loses) = (value_is(Condition::less(0, value)), has_value(&parts[0], &here, 0));
                if to_move == Player::First { won(wins, loses) } else { won(loses, wins) }
            }
            (_, Quantity::Winner) => won(value_is(Condition::less(0, value)), value_is(Condition::less(value, 0))),
            (Goal::Grundy, Quantity::Grundy) | (Goal::Margin | Goal::Scores, Quantity::Margin) => {
                Ok(vec![Case { hidden: vec![value], guard: has_value(&parts[0], &here, value), value: value.into() }])
            }
            (Goal::Scores, Quantity::FirstScore | Quantity::SecondScore) => {
                let (score, sign) = (Track::fresh(true), if quantity == Quantity::FirstScore { 1 } else { -1 });
                let halves = Condition::equal(Linear::from(score) * 2, Linear::from(value) * sign + total);
                let both =
                    Condition::all([has_value(&parts[0], &here, value), has_value(&parts[1], &here, total), halves]);
                Ok(vec![Case {
                    hidden: vec![score],
                    guard: Condition::exists([value, total], both),
                    value: score.into(),
                }])
            }
            _ => Err(Obstacle::Unsupported),
        }
    }
}

/// Reads the values of positions from a proof.
pub struct Reader {
    pub proof: Arc<Proof>,
    functions: [Vec<Function>; 2],
}

impl Reader {
    pub fn new(proof: Arc<Proof>) -> Self {
        let graphs = |parts: &Vec<Arc<Automaton>>| {
            parts.iter().filter(|_| proof.goal != Goal::Winner).map(|graph| Function::new((**graph).clone())).collect()
        };
        Reader { functions: proof.sides.each_ref().map(graphs), proof }
    }

    /// The one in `kept` if it is for this proof, since a reader gets quicker with use.
    pub fn of<'k>(proof: &Arc<Proof>, kept: &'k mut Option<Reader>) -> &'k mut Reader {
        kept.take_if(|reader| !Arc::ptr_eq(&reader.proof, proof));
        kept.get_or_insert_with(|| Reader::new(proof.clone()))
    }

    /// The value of one board, if the proof covers it. `params` are from [`Space::all_params`].
    pub fn verdict(&mut self, params: &[Value], state: &[i64], to_move: Player) -> Option<Verdict> {
        let proof = &*self.proof;
        let point = proof.space.coordinates(params, state)?;
        let functions = &mut self.functions[to_move as usize];
        Some(match proof.goal {
            Goal::Winner => {
                let parts = &proof.sides[to_move as usize];
                let winner = Player::BOTH.into_iter().find(|&player| parts[player as usize].contains(&point));
                (winner.is_some() || proof.domain.contains(&point)).then(|| Verdict::won_by(winner))?
            }
            Goal::Grundy => Verdict::of_grundy(functions[0].at(&point)?.try_into().ok()?, to_move),
            Goal::Margin => Verdict::scored(functions[0].at(&point)?, None),
            Goal::Scores => Verdict::scored(functions[0].at(&point)?, Some(functions[1].at(&point)?)),
        })
    }
}
