//! Exhaustive engines.

use std::time::Duration;

use crate::eval::{Batch, Engine, Failure, Needs, Solved, reference};
use crate::limits::Budget;
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    Known(Duration),
    Unknown,
    TooHigh,
}

pub struct Search<'a> {
    rules: &'a Rules,
    batch: &'a Batch,
    needs: Needs,
    budget: &'a Budget,
}

pub fn solve(rules: &Rules, batch: &Batch, needs: Needs, budget: &Budget) -> Result<Solved, Failure> {
    Search::new(rules, batch, needs, budget).finish()
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules, batch: &'a Batch, needs: Needs, budget: &'a Budget) -> Self {
        Search { rules, batch, needs, budget }
    }

    pub fn cost(&mut self) -> Cost {
        Cost::Unknown
    }

    pub fn attempt(&mut self, effort: Duration) -> Result<Option<Solved>, Failure> {
        match solve(self.rules, self.batch, self.needs, &self.budget.at_most(effort)) {
            Err(Failure::Stopped(_)) => Ok(None),
            other => other.map(Some),
        }
    }

    pub fn finish(self) -> Result<Solved, Failure> {
        let answers = reference::solve(self.rules, self.batch, self.needs, self.budget)?;
        Ok(Solved { answers, engine: Engine::Reference })
    }
}
