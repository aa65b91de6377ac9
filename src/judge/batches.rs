//! Gathers a whole input's positions by their params, so that one sweep answers many.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use hashbrown::HashTable;

use super::questions::Question;
use crate::eval::{Batch, Failure, Position, Referee, Successor, Value};
use crate::limits::Meter;
use crate::rules::{Player, Rules};

pub struct Batches<'r> {
    rules: &'r Rules,
    pub all: Vec<Batch>,
    by_params: HashTable<usize>,
    /// A list that is only sliced is solved as a window, which cases can't share: each has batches of its own.
    is_per_case: bool,
    cases: Vec<usize>,
    last_used: usize,
    bytes: usize,
}

/// Looks at a list's start alone: a long list shared by many cases must not be read for each.
fn fingerprint(params: &[Value], case: usize) -> u64 {
    let shorten = |value: &Value| match value {
        Value::List(list) => (list.len(), Value::List(list.slice(0, list.len().min(64)))),
        integer => (0, integer.clone()),
    };
    foldhash::fast::FixedState::default().hash_one((case, params.iter().map(shorten).collect::<Vec<_>>()))
}

/// The moves that `after(…)` chooses among; none once the game is over.
pub fn first_moves(
    rules: &Rules,
    params: &[Value],
    start: &Position,
    meter: &mut Meter,
) -> Result<Vec<Successor>, Failure> {
    let (referee, mut moves, mut bytes) = (Referee::new(rules, params, meter)?, Vec::new(), 0);
    if referee.ending(start, meter)?.is_none() {
        let _ = referee.each_successor(start, meter, &mut |successor, frame| {
            bytes += 2 * (size_of::<Successor>() + successor.position.bytes());
            frame.meter.budget().check_memory(bytes)?;
            moves.push(successor);
            Ok(ControlFlow::Continue(()))
        })?;
    }
    Ok(moves)
}

impl<'r> Batches<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Batches {
            rules,
            all: Vec::new(),
            by_params: HashTable::new(),
            is_per_case: rules.only_slices_lists() && !rules.has_split(),
            cases: Vec::new(),
            last_used: 0,
            bytes: 0,
        }
    }

    /// The index of the question's batch.
    pub fn index_of(&mut self, question: &Question) -> usize {
        let (params, case) = (question.setup.params.as_slice(), if self.is_per_case { question.case } else { 0 });
        let (all, cases, next) = (&self.all, &self.cases, self.all.len());
        let is_match = |&at: &usize| at < next && cases[at] == case && all[at].params == params;
        if !is_match(&self.last_used) {
            let entry = self
                .by_params
                .entry(fingerprint(params, case), is_match, |&at| fingerprint(&all[at].params, cases[at]));
            self.last_used = *entry.or_insert(next).get();
            if self.last_used == next {
                self.bytes += 4 * size_of::<Batch>();
                self.cases.push(case);
                self.all.push(Batch::new(self.rules, params.to_vec()));
            }
        }
        self.last_used
    }

    /// Adds a question's positions, and then, for `after(…)`, those that its moves lead to.
    pub fn add(&mut self, question: &Question, asks_after: bool, meter: &mut Meter) -> Result<(), Failure> {
        let (setup, index) = (question.setup, self.index_of(question));
        let batch = &mut self.all[index];
        let count =
            question.run.as_ref().map_or(1, |run| run.values.end().abs_diff(*run.values.start()).saturating_add(1));
        let bytes_each = size_of::<i64>() * (2 + self.rules.state.len());
        self.bytes = self.bytes.saturating_add(usize::try_from(count).unwrap_or(usize::MAX).saturating_mul(bytes_each));
        meter.budget().check_memory(self.bytes)?;
        let integers: Option<smallvec::SmallVec<[i64; 4]>> = setup.state().iter().map(Value::as_integer).collect();
        match (integers.filter(|_| setup.boards.len() == 1), &question.run) {
            (Some(state), Some(run)) => batch.push_run(&state, run.variable, run.values.clone()),
            (Some(state), None) => batch.push_integers(&state, Player::First),
            (None, _) => batch.push(setup.position()),
        }
        if asks_after {
            for successor in first_moves(self.rules, &setup.params, &setup.position(), meter)? {
                self.bytes += bytes_each;
                if successor.step.winner.is_none() {
                    batch.push(successor.position);
                }
            }
        }
        Ok(())
    }
}
