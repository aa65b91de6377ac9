//! Reads promising moves from a proof, where there are too many to try. They are only hints: the caller tests them.

use std::sync::Arc;

use super::{Provable, Shortcuts};
use crate::eval::{Position, Value};
use crate::limits::Budget;
use crate::prove::{Goal, Plays, Proof, Reader};
use crate::rules::Player;

/// A board, and values for the `for` clauses of a move on it.
pub type Hint = (usize, Vec<i128>);

impl Shortcuts<'_> {
    pub fn hints(&mut self, params: &[Value], position: &Position, budget: &Budget) -> Vec<Hint> {
        let provable = self.provable.get_or_insert_with(|| Provable::new(self.rules).map(Box::new)).as_mut();
        let proof = provable.and_then(|provable| provable.proof_of_moves(params, position, budget));
        proof.and_then(|proof| hints_from(proof, params, position, budget)).unwrap_or_default()
    }
}

impl Provable {
    fn proof_of_moves(&mut self, params: &[Value], position: &Position, budget: &Budget) -> Option<Arc<Proof>> {
        let (proofs, goal) = match &mut self.normal {
            _ if self.rules.scoring => (&mut self.proofs, Goal::Scores),
            _ if position.boards.len() == 1 && !self.rules.has_split() => (&mut self.proofs, Goal::Winner),
            Some(normal) => (normal, Goal::Grundy),
            None => self.rules.has_grundy_values().then_some((&mut self.proofs, Goal::Grundy))?,
        };
        proofs.use_one(params, goal, budget, |found| found.proof(budget))
    }
}

fn hints_from(proof: Arc<Proof>, params: &[Value], position: &Position, budget: &Budget) -> Option<Vec<Hint>> {
    let (space, mut reader) = (&proof.space, Reader::new(proof.clone()));
    let params = space.all_params(params)?;
    let integers = |board: &Vec<Value>| board.iter().map(Value::as_integer).collect::<Option<Vec<i64>>>();
    let states: Vec<Vec<i64>> = position.boards.iter().map(integers).collect::<Option<_>>()?;
    let mut aims = vec![(0, 0)];
    if proof.goal == Goal::Grundy {
        let grundy = |state: &Vec<i64>| reader.verdict(&params, state, Player::First)?.grundy;
        let values: Vec<u64> = states.iter().map(grundy).collect::<Option<_>>()?;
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
        let amounts = |rule| plays.best_amounts(position.to_move, rule, &point, target).ok().flatten();
        hints.push((board, (0..space.rules.moves.len()).filter_map(amounts).flatten().collect()));
    }
    Some(hints)
}
