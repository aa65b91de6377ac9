//! Answers cases while the rest are still unread, where waiting for those would save nothing.

use whowins_language::eval::Failure;
use whowins_language::input::{Case, Input};
use whowins_language::limits::milliseconds;

use super::{Run, batches};
use crate::solver::Solver;
use crate::study::Study;

/// Fewer cases are held without harm.
const MANY_CASES: usize = 200_000;
/// What answering early may cost where one table might have served all cases: enough for a short proof, and then little.
const FOR_A_START: u64 = milliseconds(200);
const FOR_EACH_CASE: u64 = 20;

impl Run<'_> {
    /// Takes all of the cases, or none.
    pub(super) fn take_early(
        &mut self,
        solver: &mut Solver,
        cases: &mut Vec<Case>,
        share_read: f64,
    ) -> Result<(), Failure> {
        let (count, read) = (cases.len(), self.answered + cases.len());
        let unread = (read as f64 * (1.0 / share_read - 1.0)) as usize;
        let distinct: hashbrown::HashSet<u64> =
            cases.iter().map(|it| batches::fingerprint(&it.setup.params, 0)).collect();
        let mut input = Input { cases: std::mem::take(cases), warning: None };
        // Cases with params of their own have no table to share.
        if distinct.len() >= count - count / 100 {
            (self.unread, self.expected_batches) = (unread, count);
            self.early_output = self.judge(solver, &mut input)?.output;
            self.unread = 0;
        } else if read + unread < MANY_CASES || !self.answers_cheaply(solver, &mut input)? {
            *cases = input.cases;
            return Ok(());
        }
        self.answered = read;
        Ok(solver.budget.check_memory(self.input.text().len() + 2 * self.early_output.len())?)
    }

    fn answers_cheaply(&mut self, solver: &mut Solver, input: &mut Input) -> Result<bool, Failure> {
        // An output with clauses needs each case as it was read, and a try completes them.
        if solver.rules.outputs.iter().any(|output| !output.clauses.is_empty()) {
            return Ok(false);
        }
        let (whole, before) = (solver.budget.clone(), std::mem::take(&mut self.early_output));
        let (allowed, began) = (FOR_A_START + FOR_EACH_CASE * self.answered as u64, whole.spent());
        solver.budget = whole.at_most(allowed.saturating_sub(self.spent_early));
        let (judged, method) = (self.judge(solver, input), solver.study.method);
        self.spent_early += whole.spent() - began;
        (solver.budget, self.early_output) = (whole, before);
        match judged {
            Ok(judged) => self.early_output += &judged.output,
            Err(failure) if failure.as_stop().is_some() => {
                // What was given up for want of effort has to be tried again.
                let cut_short = std::mem::replace(&mut solver.study, Study::of(solver.rules, method, false));
                solver.study.is_for_winners = cut_short.is_for_winners;
                return Ok(false);
            }
            Err(failure) => return Err(failure),
        }
        Ok(true)
    }
}
