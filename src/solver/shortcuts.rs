//! Answers that come from a proof or a conjecture instead of search.

use crate::eval::{Answers, Batch, Needs, Solved};
use crate::limits::Budget;
use crate::rules::Rules;
use crate::text::Message;

pub struct Conjectured {
    pub answers: Answers,
    /// The formula, and how far it was tried.
    pub note: Message,
}

pub struct Shortcuts<'r> {
    _rules: &'r Rules,
}

impl<'r> Shortcuts<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Shortcuts { _rules: rules }
    }

    /// May be called again for the same batch with a larger budget.
    pub fn proved(&mut self, _batch: &Batch, _needs: Needs, _budget: &Budget) -> Option<Solved> {
        None
    }

    pub fn conjectured(&mut self, _batch: &Batch, _needs: Needs, _budget: &Budget) -> Option<Conjectured> {
        None
    }
}
