//! The values of positions: by a reduction, a proof, search or, if allowed, a conjecture.

use std::sync::Arc;

use whowins_engines::search::{Cost, Search};
use whowins_language::eval::{Answers, Batch, Engine, Failure, Needs, Position, Solved, Value, reference};
use whowins_language::limits::{Budget, milliseconds};
use whowins_language::rules::Player;

use super::{Derivation, Method, Question, Study};
use crate::prove::{Goal, Proof, Reader};
use crate::reductions::{self, Asked, Part, Reduction, by_grundy_values};

/// Search this short is cheaper than any proof.
const GLANCE: u64 = milliseconds(2);
const MANY_GLANCES: usize = 1000;
const FIRST_TRY_AT_PROOF: u64 = milliseconds(100);
const PROOF_BEFORE_CONJECTURE: u64 = milliseconds(300);
const SEARCH_BEFORE_CONJECTURE: u64 = milliseconds(100);
const SECOND_TRY_AT_SEARCH: u64 = milliseconds(500);
const FIRST_TRY_AT_SUMS: u64 = milliseconds(40);
const MOST_BITS: u64 = 400;

#[derive(Clone, Debug)]
pub struct Answered {
    pub answers: Answers,
    pub derivation: Derivation,
}

impl From<Solved> for Answered {
    fn from(Solved { answers, engine }: Solved) -> Self {
        Answered { answers, derivation: Derivation::Searched(engine) }
    }
}

/// Whether its lists have more items, or larger ones, than search gets through as a rule.
fn is_long(position: &Position) -> bool {
    let items = position.boards.iter().flatten().filter_map(Value::as_list).flat_map(|list| list.iter());
    items
        .map(|item| 1 + u64::from(item.unsigned_abs().checked_ilog2().unwrap_or(0)))
        .take(MOST_BITS as usize)
        .sum::<u64>()
        >= MOST_BITS
}

impl Study {
    pub fn answer(&mut self, batch: &Batch, mut needs: Needs, budget: &Budget) -> Result<Answered, Failure> {
        let (rules, has_scores) = (self.rules.clone(), self.rules.has_scores());
        needs.scores &= has_scores;
        let Answered { answers, derivation } = match self.method {
            Method::Auto if !rules.is_for_a_word() => {
                let asked = Asked { rules: &rules, batch, needs, problem: None, budget };
                // A formula lists no move, so it needs none of the large numbers that listing them may take.
                self.by_any_means(asked).or_else(|failure| {
                    (self.allows_conjecture && failure.is_overflow())
                        .then(|| self.by_conjecture(asked))
                        .flatten()
                        .ok_or(failure)
                })?
            }
            Method::Auto | Method::Search => Search::new(&rules, batch, needs, budget).finish()?.into(),
            Method::Reference => {
                Solved { answers: reference::solve(&rules, batch, needs, budget)?, engine: Engine::Reference }.into()
            }
        };
        Ok(Answered {
            answers: if has_scores || !rules.scoring { answers } else { answers.without_totals() },
            derivation,
        })
    }

    /// Neither the cost of a proof nor, often, that of search is known ahead, so they take turns of growing length.
    fn by_any_means(&mut self, asked: Asked) -> Result<Answered, Failure> {
        let Asked { rules, batch, needs, budget, .. } = asked;
        if self.has_proof
            && let Some(answered) = self.by_proof(asked, &budget.at_most(GLANCE))
        {
            return Ok(answered);
        }
        if self.has_reduced_sums
            && let Some(answered) = self.by_reduction_of_sums(asked, FIRST_TRY_AT_SUMS)
        {
            return Ok(answered);
        }
        if let Some(answered) = self.by_known_induction(asked) {
            return Ok(answered);
        }
        // Many small cases must not each pay for a search, once the input has needed a guess anyway.
        if (self.has_guessed() || self.is_hurried && self.allows_conjecture)
            && let Some(answered) = self.by_guessing(asked, false)
        {
            return Ok(answered);
        }
        // Search is quick on a small case, but on many a theorem is quicker.
        if self.glances == MANY_GLANCES {
            let mut theorems: Vec<_> = self.of_rules().into_iter().flatten().collect();
            theorems.retain(|it| it.is_general() && !it.is_a_search());
            match self.by_reduction(theorems, Asked { budget: &budget.at_most(GLANCE), ..asked }) {
                Some(Ok(answered)) => return Ok(answered),
                _ => self.glances += 1,
            }
        }
        let mut search = Search::new(rules, batch, needs, budget);
        if let Some(solved) = search.glance()? {
            self.glances += 1;
            return Ok(solved.into());
        }
        // What would only be exact waits until a proof has had its turn.
        let (early, late): (Vec<_>, _) =
            self.of_rules().into_iter().flatten().partition(|it| it.is_general() || !self.may_prove);
        if !needs.grundy && !self.has_outgrown_boards && early.iter().any(|it| it.is_a_search()) {
            let short = Asked { budget: &budget.at_most(FIRST_TRY_AT_PROOF), ..asked };
            if let Some(Ok(answered)) = self.by_reduction(early.clone(), short) {
                return Ok(answered);
            }
            if let Some(solved) = search.attempt_on_a_board(budget.planned() / 4)? {
                return Ok(solved.into());
            }
            self.has_outgrown_boards = true;
        }
        if let Some(answered) = self.by_reduction(early, asked).or_else(|| self.by_moves(asked, &mut search)) {
            return answered;
        }
        if let Some(solved) = search.attempt(GLANCE + self.wasted)? {
            return Ok(solved.into());
        }
        // No try at a proof takes longer than search is known to.
        let of_search = if let Cost::Known(effort) = search.cost() { effort } else { u64::MAX };
        let may_guess = self.allows_conjecture && of_search == u64::MAX;
        // A proof and search get short turns before a guess.
        if let Some(answered) = self.by_proof(asked, &budget.at_most(of_search.min(FIRST_TRY_AT_PROOF))) {
            return Ok(answered);
        }
        if let Some(answered) = self.by_reduction(late, asked) {
            return answered;
        }
        if let Some(answered) = self.by_reduction_of_sums(asked, of_search.min(FIRST_TRY_AT_SUMS)) {
            return Ok(answered);
        }
        let question = Question { has_sums: batch.has_sums(), ..Question::general(rules, needs) };
        if of_search == u64::MAX
            && self.failure_over_lists().is_none()
            && let Some(quantity) = self.quantity_over_lists(&question, budget)
        {
            let is_hopeless = self.is_hurried || self.allows_conjecture || batch.positions().any(|it| is_long(&it));
            if let Some(solved) =
                search.attempt(if is_hopeless { SEARCH_BEFORE_CONJECTURE } else { budget.planned() / 5 })?
            {
                return Ok(solved.into());
            } else if let Some(answered) = self.by_new_induction(quantity, asked) {
                return Ok(answered);
            }
        }
        if may_guess && !self.has_guessed() {
            if let Some(solved) = search.attempt(SEARCH_BEFORE_CONJECTURE)? {
                return Ok(solved.into());
            }
            let proved = self.by_proof(asked, &budget.at_most(PROOF_BEFORE_CONJECTURE));
            if let Some(answered) = proved.or_else(|| self.by_conjecture(asked)) {
                return Ok(answered);
            }
        } else if may_guess && let Some(answered) = self.by_conjecture(asked) {
            return Ok(answered);
        }
        if of_search > FIRST_TRY_AT_PROOF {
            if self.may_prove
                && let Some(solved) = search.attempt(SECOND_TRY_AT_SEARCH)?
            {
                return Ok(solved.into());
            }
            if let Some(answered) =
                self.by_proof(asked, &super::for_proofs(budget).at_most(of_search.min(budget.capacity() / 2)))
            {
                return Ok(answered);
            }
            if let Some(answered) = self.by_reduction_of_sums(asked, of_search.min(budget.planned() / 5)) {
                return Ok(answered);
            }
        }
        Ok(search.finish()?.into())
    }

    /// How a reduction of the rules answers, also where search would be quicker.
    pub fn by_any_reduction(&mut self, asked: Asked) -> Option<Derivation> {
        let reductions = self.of_rules().into_iter().flatten().filter(|_| self.method == Method::Auto).collect();
        Some(self.by_reduction(reductions, asked)?.ok()?.derivation)
    }

    /// An error is left for the search of the whole game to find again, and to word in its terms.
    fn by_reduction(&mut self, reductions: Vec<Arc<dyn Reduction>>, asked: Asked) -> Option<Result<Answered, Failure>> {
        let is_final = |answered: &Result<_, Failure>| answered.as_ref().err().is_none_or(|it| it.as_stop().is_some());
        let of_part = &mut |study: &mut Study, _, asked: Asked| study.answer(asked.batch, asked.needs, asked.budget);
        reductions.into_iter().map(|reduction| self.reduced(reduction, asked, of_part)).find(is_final)
    }

    fn by_moves(&mut self, asked: Asked, search: &mut Search) -> Option<Result<Answered, Failure>> {
        let problem = search.problem()?;
        self.by_reduction(vec![reductions::of_problem(problem)?], Asked { problem: Some(problem), ..asked })
    }

    /// Answers through a reduction, whose parts `answer_part` answers.
    pub fn reduced(
        &mut self,
        reduction: Arc<dyn Reduction>,
        asked: Asked,
        answer_part: &mut dyn FnMut(&mut Study, usize, Asked) -> Result<Answered, Failure>,
    ) -> Result<Answered, Failure> {
        if !reduction.premises().hold_for(asked.rules, asked.batch, &mut asked.budget.meter()) {
            return Err(Failure::Declined("a premise fails"));
        }
        let (parts, mut derivations): (Vec<Part>, _) =
            (reduction.parts(&Question::general(asked.rules, asked.needs)), Vec::new());
        let answers = reduction.answer(asked, &mut |at, batch, needs| {
            let answered = answer_part(
                self.of_part(&parts[at]),
                at,
                Asked { rules: &parts[at].rules, batch, needs, problem: None, ..asked },
            )?;
            derivations.push(answered.derivation);
            Ok(answered.answers)
        })?;
        Ok(Answered { answers, derivation: Derivation::Reduced(reduction, derivations) })
    }

    /// May be called again for the same positions with more effort, and then goes on where it stopped.
    pub fn by_proof(&mut self, asked: Asked, effort: &Budget) -> Option<Answered> {
        let (before, wanted) = (effort.spent(), (asked.needs, asked.batch.has_sums(), false));
        let answered = self.with_one(&asked.batch.params, wanted, effort, |study, found| study.read(found, asked).ok());
        self.has_proof |= answered.is_some();
        self.wasted = if answered.is_some() { 0 } else { self.wasted + (effort.spent() - before) };
        answered
    }

    /// Declines where the derivation does not cover a position.
    fn read(&mut self, derivation: &Derivation, asked: Asked) -> Result<Answered, Failure> {
        match derivation {
            Derivation::Reduced(reduction, parts) => {
                self.reduced(reduction.clone(), asked, &mut |study, at, asked| study.read(&parts[at], asked))
            }
            Derivation::Induction(proof) if let Some(answers) = self.read_automata(proof, asked.batch) => {
                Ok(Answered { answers, derivation: derivation.clone() })
            }
            _ => Err(Failure::Declined("a position is not covered")),
        }
    }

    /// The automata accept only where the proof's premises hold.
    fn read_automata(&mut self, proof: &Arc<Proof>, batch: &Batch) -> Option<Answers> {
        let (reader, params) = (Reader::of(proof, &mut self.reader), proof.space.all_params(&batch.params)?);
        if proof.goal == Goal::Grundy {
            return by_grundy_values(batch, |state| reader.verdict(&params, state, Player::First)?.grundy).ok();
        }
        (0..batch.len())
            .map(|at| reader.verdict(&params, batch.is_flat().then(|| batch.integers(at))?, batch.to_move(at)))
            .collect()
    }
}
