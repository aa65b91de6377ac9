//! Reads moves from a proof, where there are too many to try.

use std::sync::Arc;

use whowins_automata::Function;
use whowins_language::eval::{Batch, Needs, Position, Value};
use whowins_language::limits::Budget;
use whowins_language::rules::{Clause, ExprKind, Move, Player};

use super::{Derivation, Method, Question, Study};
use crate::prove::{Goal, Plays, Proof, Reader};
use crate::reductions::Reduction;

/// Far below any difference of two positions.
const LOWEST_AMOUNT: i128 = -(1 << 66);

/// A move that keeps a position's value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Good {
    pub board: usize,
    pub rule: usize,
    pub amounts: Vec<i128>,
}

/// The proof that good moves were last read from, with a function for each `move` statement.
pub(super) type NextAmounts = (Arc<Proof>, Vec<Function>);

type MoveFinder = fn(&mut Study, &[Value], &Position, &Budget) -> Option<Vec<Good>>;

impl Study {
    /// Has `find` name moves in the simplest game that this one reduces to, and gives the moves here that they stand for.
    fn through_reductions(
        &mut self,
        params: &[Value],
        position: &Position,
        budget: &Budget,
        (find, wants_all): (MoveFinder, bool),
    ) -> Option<Vec<Good>> {
        let (question, reductions) = (Question::general(&self.rules, Needs::default()), self.of_rules());
        let proofs = self.proofs_over_lists().into_iter().map(|it| it as Arc<dyn Reduction>);
        let proofs = proofs.chain(self.of_sums.clone().unwrap_or_default());
        let reduced =
            reductions.into_iter().flatten().chain(proofs).filter(|it| it.names_every_move() || !wants_all).find_map(
                |reduction| {
                    let batch = Batch::of(&self.rules, params.to_vec(), [position.clone()]);
                    reduction.premises().hold_for(&self.rules, &batch, &mut budget.meter()).then_some(())?;
                    reduction.moves(params, position, &mut budget.meter(), &mut |it| {
                        self.of_part(reduction.parts(&question).first()?).through_reductions(
                            params,
                            it,
                            budget,
                            (find, wants_all),
                        )
                    })
                },
            );
        reduced.or_else(|| find(self, params, position, budget))
    }

    /// Every move that keeps the value of a position that is not lost, in file order, if a proof names them.
    pub fn good_moves(&mut self, params: &[Value], position: &Position, budget: &Budget) -> Option<Vec<Good>> {
        let mut good = (self.method == Method::Auto)
            .then(|| self.through_reductions(params, position, budget, (Study::read_good_moves, true)))??;
        good.sort_unstable();
        (!good.is_empty()).then_some(good)
    }

    /// Promising moves, if a proof has answered. They are only hints: the caller tests them.
    pub fn hints(&mut self, params: &[Value], position: &Position, budget: &Budget) -> Vec<Good> {
        let find = |study: &mut Study, params: &[Value], position: &Position, budget: &Budget| {
            hints_from(
                study.has_proof.then(|| study.proof_of_moves(params, position, budget))??,
                params,
                position,
                budget,
            )
        };
        self.through_reductions(params, position, budget, (find, false)).unwrap_or_default()
    }

    /// Each rule may loop over one range at most.
    fn read_good_moves(&mut self, params: &[Value], position: &Position, budget: &Budget) -> Option<Vec<Good>> {
        let loops = |rule: &Move| {
            let lists: Vec<_> =
                rule.clauses.iter().filter(|it| matches!(it, Clause::For { .. })).map(Clause::expr).collect();
            (lists.len() <= 1 && lists.iter().all(|list| matches!(list.kind, ExprKind::Range(..))))
                .then_some(lists.len())
        };
        let loops: Vec<usize> = self.rules.moves.iter().map(loops).collect::<Option<_>>()?;
        let is_sum = position.boards.len() != 1 || self.rules.has_split();
        if is_sum && !self.rules.has_grundy_values() || position.to_move != Player::First {
            return None;
        }

        if self.rules.has_split()
            && self.rules.has_integer_state()
            && let Some(good) = self.list_good_splits(params, position, &budget.share(2))
        {
            return Some(good);
        }
        let proof = self.proof_of_moves(params, position, budget)?;
        if !self.next_amounts.as_ref().is_some_and(|(known, _)| Arc::ptr_eq(known, &proof)) {
            let mut plays = Plays::new(&proof, budget.meter());
            let functions =
                (0..loops.len()).map(|rule| plays.next_amount(Player::First, rule).ok()).collect::<Option<_>>()?;
            self.next_amounts = Some((proof.clone(), functions));
        }
        let (functions, params) = (&mut self.next_amounts.as_mut()?.1, proof.space.all_params(params)?);
        let (states, values) = states_and_values(Reader::of(&proof, &mut self.reader), &params, position)?;
        let (xor, meter, mut good) = (values.iter().fold(0, |xor, value| xor ^ value), &mut budget.meter(), Vec::new());
        for (board, state) in states.iter().enumerate() {
            let mut inputs = proof.space.coordinates(&params, state)?.to_vec();
            inputs.extend(values.get(board).map(|value| i128::from(value ^ xor)));
            for (rule, next) in functions.iter_mut().enumerate() {
                let mut floor = LOWEST_AMOUNT;
                while let Some(amount) = next.at(&[&inputs[..], &[floor]].concat()) {
                    meter
                        .spend(100)
                        .and(budget.check_memory(good.len() * 256))
                        .ok()
                        .filter(|_| amount > LOWEST_AMOUNT / 2)?;
                    good.push(Good { board, rule, amounts: vec![amount; loops[rule]] });
                    floor = amount.checked_add(1)?;
                }
            }
            meter.spend(100).ok()?;
        }
        Some(good)
    }

    /// For a misère sum, this is the proof about normal play.
    fn proof_of_moves(&mut self, params: &[Value], position: &Position, budget: &Budget) -> Option<Arc<Proof>> {
        let needs = Needs { scores: self.rules.scoring, grundy: false };
        [false, true].into_iter().find_map(|is_by_induction| {
            let automata = |study: &mut Study, found: &Derivation| {
                study.read_for_moves.take_if(|(known, _)| !known.is_same(found));
                if study.read_for_moves.is_none() {
                    let automata = found.steps().into_iter().find_map(|step| step.automata(budget));
                    let is_final = automata.is_some() || budget.check().is_ok();
                    study.read_for_moves = is_final.then(|| (found.clone(), automata));
                }
                study.read_for_moves.as_ref()?.1.clone()
            };
            self.with_one(params, (needs, position.boards.len() != 1, is_by_induction), budget, automata)
        })
    }
}

/// Each board's integers and, if the proof is of those, its Grundy value. `None` where the proof does not reach.
fn states_and_values(reader: &mut Reader, params: &[Value], position: &Position) -> Option<(Vec<Vec<i64>>, Vec<u64>)> {
    let integers = |board: &Vec<Value>| board.iter().map(Value::as_integer).collect::<Option<Vec<i64>>>();
    let states = position.boards.iter().map(integers).collect::<Option<Vec<_>>>()?;
    let verdicts =
        states.iter().map(|state| reader.verdict(params, state, position.to_move)).collect::<Option<Vec<_>>>()?;
    Some((states, verdicts.iter().filter_map(|verdict| verdict.grundy).collect()))
}

fn hints_from(proof: Arc<Proof>, params: &[Value], position: &Position, budget: &Budget) -> Option<Vec<Good>> {
    let (space, params) = (&proof.space, proof.space.all_params(params)?);
    let (states, values) = states_and_values(&mut Reader::new(proof.clone()), &params, position)?;
    let mut aims = vec![(0, 0)];
    if proof.goal == Goal::Grundy {
        let xor = values.iter().fold(0, |xor, value| xor ^ value);
        // Misère play wants the xor to be 1 in the end, so that is tried too.
        let lowering_to = |wanted: u64| {
            let targets = values.iter().map(|value| value ^ xor ^ wanted).enumerate();
            targets.into_iter().find(|&(board, target)| target < values[board])
        };
        aims = [0, 1].into_iter().filter_map(lowering_to).collect();
    }
    let (mut plays, mut hints) = (Plays::new(&proof, budget.meter()), Vec::new());
    for (board, target) in aims {
        let point = space.coordinates(&params, &states[board])?;
        let best = |rule| {
            Some(Good { board, rule, amounts: plays.best_amounts(position.to_move, rule, &point, target).ok()?? })
        };
        hints.extend((0..space.rules.moves.len()).filter_map(best));
    }
    Some(hints)
}
