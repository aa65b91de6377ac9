//! One job on one game: its study and its budget, with best moves and what to say when it is out of reach.

mod advisor;
mod best_play;
pub mod first_moves;
mod moves;
mod ranges;
mod refusal;

pub use advisor::{Advisor, Choice};
pub use best_play::{Analysis, analyse};
pub use first_moves::first_moves;
pub use moves::{Listing, Played, Reach, list_moves};

use whowins_engines::search;
use whowins_language::eval::{Batch, Certainty, Engine, Needs, reference};
use whowins_language::limits::Budget;
use whowins_language::rules::Rules;
use whowins_language::scope::Premises;
use whowins_language::text::{Diagnostic, Severity};

use self::refusal::Refused;
use crate::discover::Evidence;
use crate::study::{Answered, Derivation, Method, Study};

pub struct Solver<'r> {
    pub rules: &'r Rules,
    pub study: Study,
    pub budget: Budget,
    last_engine: Option<Engine>,
    /// The largest position of the last batch that was out of reach.
    refused: Option<Refused>,
    /// Says which conjecture was used, if any was.
    pub conjecture: Option<Diagnostic>,
    pub evidence: Option<Evidence>,
    /// The numbers in an output that is being judged. Where the best moves are many, only those that they could mean are tried.
    pub(crate) offered: Vec<i128>,
}

impl<'r> Solver<'r> {
    pub fn new(rules: &'r Rules, method: Method, allows_conjecture: bool, budget: Budget) -> Self {
        let study = Study::of(rules, method, allows_conjecture);
        Solver {
            rules,
            study,
            budget,
            last_engine: None,
            refused: None,
            conjecture: None,
            evidence: None,
            offered: Vec::new(),
        }
    }

    /// Lends the study to [`Rules::with_long_numbers`] of the same game.
    pub fn with_rules<T>(&mut self, long: &Rules, work: impl FnOnce(&mut Solver) -> T) -> T {
        let mut lent = Solver::new(long, self.study.method, false, self.budget.clone());
        std::mem::swap(&mut lent.study, &mut self.study);
        let result = work(&mut lent);
        self.study = lent.study;
        result
    }

    pub fn solve(&mut self, batch: &Batch, needs: Needs) -> Result<Answered, Diagnostic> {
        let answered = self.solve_within(batch, needs, &self.budget.clone());
        if answered.as_ref().is_err_and(|error| error.severity() == Severity::OutOfReach) {
            self.refused = Refused::largest(batch, needs);
        }
        answered
    }

    /// Adds to each answer the exact number of moves to the end. Only search knows that.
    pub fn add_distances(&self, batch: &Batch, answered: Answered) -> Result<Answered, Diagnostic> {
        let is_plain = self.study.method == Method::Reference;
        let solve = if is_plain { reference::solve_with_distances } else { search::solve_with_distances };
        let searched = solve(self.rules, batch, &self.budget).map_err(|it| it.into_diagnostic(self.budget.limits()))?;
        let guessed = Some(answered.derivation).filter(|it| it.certainty() == Certainty::Conjectured);
        Ok(Answered {
            answers: answered.answers.with_distances_of(searched),
            derivation: guessed.unwrap_or(Derivation::Searched(Engine::Retrograde)),
        })
    }

    /// What these rest on, besides the values of params that they were found for.
    pub fn given_premises<'d>(&self, derivations: impl Iterator<Item = &'d Derivation>) -> Vec<String> {
        let (mut seen, stated) = (Vec::<&Derivation>::new(), Premises::of_starts(self.study.rules()));
        // Many cases share a few proofs.
        for derivation in derivations.filter(|it| it.certainty() == Certainty::Proved && !stated.is_empty()) {
            seen.extend((!seen.iter().rev().take(4).any(|it| it.is_same(derivation))).then_some(derivation));
        }
        let all = seen.into_iter().map(|it| it.premises().among(&stated)).fold(Premises::default(), Premises::and);
        all.texts(self.rules)
    }

    pub fn note_conjecture(&mut self, claim: &str, evidence: &Evidence) {
        let warning = Diagnostic::warning(msg!("conjecture-used", claim = claim, count = evidence.positions()));
        self.conjecture =
            Some(self.study.shape_assumed().into_iter().fold(warning.note(evidence.message()), Diagnostic::note));
        self.evidence = Some(evidence.clone());
    }

    fn solve_within(&mut self, batch: &Batch, needs: Needs, budget: &Budget) -> Result<Answered, Diagnostic> {
        let answer = if self.rules.as_written.is_some() { Study::answer_long } else { Study::answer };
        let answered =
            answer(&mut self.study, batch, needs, budget).map_err(|it| it.into_diagnostic(budget.limits()))?;
        self.last_engine = Some(answered.derivation.engine());
        if self.study.has_guessed_wrong() {
            let error = Diagnostic::out_of_reach(msg!("conjecture-withdrawn"));
            return Err(self.study.why_unguessed().into_iter().fold(error, Diagnostic::note));
        } else if let Some((claim, evidence)) = (self.conjecture.is_none()
            && answered.derivation.certainty() == Certainty::Conjectured)
            .then(|| answered.derivation.conjectured())
            .flatten()
        {
            self.note_conjecture(&claim, evidence);
        }
        Ok(answered)
    }
}
