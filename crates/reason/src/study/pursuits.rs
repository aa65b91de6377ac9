//! What is proved of one game: at the params that a question fixes, or at whichever serve the positions in hand.

use std::sync::Arc;
use whowins_language::rules::{Arithmetic, Expr, ExprKind};

use whowins_language::eval::{Needs, Value};
use whowins_language::limits::Budget;
use whowins_language::text::Message;

use super::pursuit::Pursuit;
use super::{Declined, Derivation, Question, Study};
use crate::prove::{LARGE, Proof, ProvedStarts};

/// Older pursuits for particular params are dropped.
const MOST_KEPT: usize = 16;
/// A table at params `p` has to be about `p` times longer before it shows a pattern.
const MOST_RELUCTANCE: u64 = 4096;
/// What any step costs, in positions.
const OVERHEAD: u64 = 100;

/// What every command gives to the search for a proof, so that all find the same.
pub fn for_proofs(budget: &Budget) -> Budget {
    budget.at_most(budget.planned() / 2)
}

impl Study {
    fn take(&mut self, question: &Question) -> Pursuit {
        let question = question.normalised(&self.rules, &self.is_read);
        match self.pursuits.iter().position(|pursuit| pursuit.question == question) {
            Some(at) => self.pursuits.remove(at),
            None => Pursuit::new(self.rules.clone(), question),
        }
    }

    fn keep(&mut self, pursuit: Pursuit) {
        self.pursuits.push(pursuit);
        self.pursuits.drain(..self.pursuits.len().saturating_sub(MOST_KEPT));
    }

    /// What holds at all positions with exactly these params fixed. Asked again, it goes on where it stopped.
    pub fn derive(&mut self, question: &Question, budget: &Budget) -> Result<Derivation, Declined> {
        let mut pursuit = self.take(question);
        while pursuit.next_cost().is_some() && pursuit.step(&mut self.parts, budget).is_ok() {}
        let derived = pursuit.found.clone().ok_or_else(|| match pursuit.next_cost().and(budget.check().err()) {
            Some(stop) => stop.into(),
            None => Declined::Because(pursuit.reasons().remove(0)),
        });
        self.keep(pursuit);
        derived
    }

    /// The same, or for more params: no table reaches a large one, so those are first left open.
    pub fn derive_covering(&mut self, question: &Question, budget: &Budget) -> Result<Derivation, Declined> {
        let is_small = |value: &Value| value.as_integer().is_none_or(|value| i128::from(value).abs() < LARGE);
        let small =
            Question { fixed: question.fixed.iter().map(|it| it.clone().filter(is_small)).collect(), ..*question };
        // At params that break `given`, a proof for all params says nothing, and any formula would pass.
        let has_starts = |derived: &Derivation| {
            let Derivation::Induction(proof) = derived else { return true };
            ProvedStarts::new(proof, &question.fixed, budget.meter()).and_then(|mut it| it.are_none()) == Ok(false)
        };
        let general = (small != *question).then(|| self.derive(&small, &budget.share(3)).ok()).flatten();
        general.filter(has_starts).map_or_else(|| self.derive(question, budget), Ok)
    }

    /// For a caller that needs the values as automata, which not every theorem gives.
    pub fn automata(&mut self, question: &Question, budget: &Budget) -> Result<Arc<Proof>, Declined> {
        match self.derive(question, budget)?.automata(budget) {
            Some(proof) => Ok(proof),
            None => self
                .derive(&Question { is_by_induction: true, ..question.clone() }, budget)?
                .automata(budget)
                .ok_or(Declined::Unrelated),
        }
    }

    /// Offers what is proved at these params to `answer`, until that takes it. A proof for all params takes turns with
    /// one for these.
    pub(super) fn with_one<T>(
        &mut self,
        params: &[Value],
        (needs, has_sums, is_by_induction): (Needs, bool, bool),
        budget: &Budget,
        mut answer: impl FnMut(&mut Study, &Derivation) -> Option<T>,
    ) -> Option<T> {
        if !self.may_prove {
            return None;
        }
        let question = |is_fixed: fn(&Value) -> bool| Question {
            fixed: params.iter().map(|it| is_fixed(it).then(|| it.clone())).collect(),
            needs,
            has_sums,
            is_by_induction,
        };
        let integers =
            params.iter().zip(&self.is_read).filter_map(|(value, &is_read)| value.as_integer().filter(|_| is_read));
        let largest = integers.map(i64::unsigned_abs).max();

        // Of a million cases, nearly all are answered as the last one was.
        let is_general = |it: &Question| {
            (it.needs, it.has_sums, it.is_by_induction) == (needs, has_sums, is_by_induction)
                && it.fixed.iter().map(Option::as_ref).eq(params.iter().map(|value| value.length().map(|_| value)))
        };
        let latest = self.pursuits.last().filter(|it| is_general(&it.question)).and_then(|it| it.found.clone());
        let has_tried = latest.is_some();
        if let Some(answered) = latest.and_then(|found| answer(self, &found)) {
            return Some(answered);
        }
        let mut general = self.take(&question(|value| value.length().is_some()));
        let mut answered = general.found.as_ref().filter(|_| !has_tried).and_then(|found| answer(self, found));
        let mut particular = largest.filter(|_| answered.is_none()).map(|_| self.take(&question(|_| true)));
        answered = answered.or_else(|| answer(self, particular.as_ref()?.found.as_ref()?));

        let reluctance = (1 + largest.unwrap_or(0) / 16).min(MOST_RELUCTANCE);
        while answered.is_none() {
            let particular_cost = particular.as_ref().and_then(Pursuit::next_cost).map(|cost| cost + OVERHEAD);
            let allowed = particular_cost.map_or(u64::MAX, |cost| self.spent_on_particulars + cost * reluctance);
            let pursuit = match (general.next_cost(), particular.as_mut().zip(particular_cost)) {
                (Some(cost), _) if cost <= allowed => &mut general,
                (_, Some((particular, cost))) => {
                    self.spent_on_particulars += cost;
                    particular
                }
                _ => break,
            };
            if pursuit.step(&mut self.parts, budget).is_err() {
                break;
            }
            answered = pursuit.found.as_ref().and_then(|found| answer(self, found));
        }
        particular.into_iter().chain([general]).for_each(|pursuit| self.keep(pursuit));
        answered
    }

    /// Why each reduction and the induction have declined the last question.
    pub fn reasons(&mut self) -> Vec<Message> {
        let (question, mut reasons) = (Question::general(&self.rules, Needs::default()), Vec::new());
        let all = self.of_rules();
        let one_fits = all.iter().any(Result::is_ok);
        for reduction in all {
            match reduction.map(|it| (it.summary(), it.parts(&question), it.is_general())) {
                Ok((summary, _, false)) => reasons.push(msg!("reduction-unmet").with_message("summary", summary)),
                Ok((summary, parts, true)) => {
                    reasons.push(msg!("reduced-in-vain").with_message("summary", summary));
                    return parts.iter().flat_map(|part| self.parts.study(part).reasons()).fold(reasons, with_new);
                }
                Err(Declined::Because(reason)) if !one_fits => reasons.push(reason),
                Err(_) => {}
            }
        }
        reasons.extend(
            self.of_sums.iter().flatten().map(|it| msg!("reduction-unmet").with_message("summary", it.summary())),
        );
        let of_proofs = match self.failure_over_lists() {
            Some(true) => vec![msg!("unproved-may-not-end")],
            Some(false) => vec![msg!("lists-unproved")],
            None => self.pursuits.last().map_or_else(|| vec![msg!("unproved-unsupported")], Pursuit::reasons),
        };
        of_proofs.into_iter().fold(reasons, with_new)
    }

    /// Where a proof has failed for want of a least value, how to declare one.
    pub fn range_hint(&self) -> Option<Message> {
        let is_lowered = |at: usize| {
            let lowers = |value: &Expr| {
                matches!(value.kind, ExprKind::Arithmetic(Arithmetic::Subtract | Arithmetic::Divide, ..))
            };
            self.rules.writes().any(|write| write.variable == at && lowers(&write.value))
        };
        let (_, open) = self.rules.state.iter().enumerate().find(|(at, it)| it.low.is_none() && is_lowered(*at))?;
        let is_the_cause = |study: &Study| {
            study.pursuits.iter().any(Pursuit::lacks_an_end) || study.failure_over_lists() == Some(true)
        };
        let declaration = if open.ty.is_list() { ": list of" } else { " in" };
        (is_the_cause(self) || self.parts.0.iter().any(|(_, part)| is_the_cause(part)))
            .then(|| msg!("range-hint", name = open.name, text = format!("state {}{declaration} 0..", open.name)))
    }
}

fn with_new(mut known: Vec<Message>, message: Message) -> Vec<Message> {
    known.extend((!known.contains(&message)).then_some(message));
    known
}
