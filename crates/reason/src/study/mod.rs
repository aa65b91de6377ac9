//! All that is known about one game, and the only place that chooses among methods.

mod answering;
mod derivation;
mod facts;
mod guesses;
mod lists;
mod long_numbers;
mod pursuit;
mod pursuits;
mod ranges;
mod shapes;
mod splits;
mod sums;
mod witness;

pub use answering::Answered;
pub use derivation::{Declined, Derivation};
pub use facts::{Fact, Wording, unstated};
pub use pursuit::Pursuit;
pub use pursuits::for_proofs;
pub use witness::Good;

use std::sync::Arc;

use whowins_language::eval::{Needs, Value};
use whowins_language::limits::Limits;
use whowins_language::rules::Rules;

use self::guesses::Guess;
use self::lists::Tried;
use self::witness::NextAmounts;
use crate::prove::{Goal, Proof, Reader, read_params};
use crate::reductions::{Part, RECOGNISERS, Recognised, Recogniser, Reduction};

/// Which engines may answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Any: theorems, proved formulas and search.
    #[default]
    Auto,
    /// The fastest exhaustive search.
    Search,
    /// The plain evaluator.
    Reference,
}

/// How to solve. Start from [`Options::default`] and set what differs.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Which engines may answer.
    pub method: Method,
    /// Whether an unproved formula may answer where search can't reach.
    pub conjecture: bool,
    /// What the job may spend.
    pub limits: Limits,
}

impl Options {
    /// The same with other limits.
    pub fn with_limits(self, limits: Limits) -> Self {
        Options { limits, ..self }
    }
}

/// What is wanted of every position that has some params.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// A value for each param that is not left open.
    pub fixed: Vec<Option<Value>>,
    pub needs: Needs,
    /// Whether a position may have several boards.
    pub has_sums: bool,
    /// Leaves the reductions out, for a caller that needs the prover's own argument.
    pub is_by_induction: bool,
}

impl Question {
    /// About one board, at all params.
    pub fn general(rules: &Rules, needs: Needs) -> Question {
        Question::at(vec![None; rules.params.len()], needs)
    }

    pub fn at(fixed: Vec<Option<Value>>, needs: Needs) -> Question {
        Question { fixed, needs, has_sums: false, is_by_induction: false }
    }

    /// What has to be known of one board, if that is enough.
    pub fn goal(&self, rules: &Rules) -> Option<Goal> {
        Goal::meeting(rules, Needs { grundy: self.needs.grundy || self.has_sums, ..self.needs })
    }

    /// Questions with the same answer become the same.
    fn normalised(&self, rules: &Rules, is_read: &[bool]) -> Question {
        let fixed = self.fixed.iter().zip(is_read).map(|(value, &is_read)| value.clone().filter(|_| is_read)).collect();
        let goal = self.goal(rules);
        Question {
            fixed,
            needs: goal.map_or(self.needs, Goal::needs),
            has_sums: self.has_sums && goal.is_none(),
            ..*self
        }
    }
}

pub struct Study {
    rules: Arc<Rules>,
    pub method: Method,
    pub allows_conjecture: bool,
    /// For each param, whether play reads it.
    is_read: Vec<bool>,
    /// Whether positions are worth a try at automata: not with lists as state, nor over a grid or a graph.
    may_prove: bool,
    /// What each recogniser has made of the rules as they stand.
    of_rules: Option<Vec<Recognised>>,
    /// Those for sums that fit the rules, once a sum has been asked about.
    of_sums: Option<Vec<Arc<dyn Reduction>>>,
    /// Once one of those has answered, it is asked first.
    has_reduced_sums: bool,
    parts: Parts,
    /// The most recently used last.
    pursuits: Vec<Pursuit>,
    /// The work done for particular params. A general proof, which would save it, may take as much.
    spent_on_particulars: u64,
    /// Effort spent on proofs in vain. Search gets as much before the next try, so that many cases don't each pay for one.
    wasted: u64,
    /// Once a proof has answered, it is asked first.
    pub has_proof: bool,
    /// Once search on a board has failed where a reduction was left, it no longer goes before that.
    has_outgrown_boards: bool,
    /// How many batches search has answered at a glance.
    glances: usize,
    reader: Option<Reader>,
    next_amounts: Option<NextAmounts>,
    /// The derivation that moves were last read from, with its automata if it has any.
    read_for_moves: Option<(Derivation, Option<Arc<Proof>>)>,
    guesses: Vec<Guess>,
    tried: Vec<Tried>,
    /// The rules with a shape that the input has, for guesses alone.
    as_input_shows: Option<Arc<Rules>>,
    /// The work on positions that a guess has answered, beside that of the formula.
    spent_on_doubt: u64,
    /// Whether no score is wanted of a scoring game, but only who wins.
    pub is_for_winners: bool,
    /// Whether so many batches are to come that search, which could answer each, would not answer all in time.
    pub is_hurried: bool,
}

/// The studies of the simpler games that reductions have led to.
#[derive(Default)]
pub struct Parts(Vec<(&'static str, Study)>);

impl Parts {
    pub fn study(&mut self, part: &Part) -> &mut Study {
        let at = self.0.iter().position(|(name, _)| *name == part.name).unwrap_or_else(|| {
            self.0.push((part.name, Study::new(part.rules.clone(), Method::Auto, false)));
            self.0.len() - 1
        });
        &mut self.0[at].1
    }
}

impl Study {
    /// About the starts that an input can state, in the rules as they are written.
    pub fn of(rules: &Rules, method: Method, allows_conjecture: bool) -> Study {
        Study::new(rules.as_written.as_deref().unwrap_or(rules).as_stated().into(), method, allows_conjecture)
    }

    /// What it finds may rest on any `start` and `given` line of these rules.
    pub fn new(rules: Arc<Rules>, method: Method, allows_conjecture: bool) -> Study {
        let (of_rules, parts, pursuits, reader, next_amounts, guesses, tried) = Default::default();
        let (is_read, may_prove) = (read_params(&rules), rules.has_integer_state() && !rules.reads_items_of_params());
        let (spent_on_particulars, wasted, has_proof) = (0, 0, false);
        Study {
            rules,
            method,
            allows_conjecture,
            is_read,
            may_prove,
            of_rules,
            of_sums: None,
            has_reduced_sums: false,
            parts,
            pursuits,
            spent_on_particulars,
            wasted,
            has_proof,
            reader,
            next_amounts,
            read_for_moves: None,
            guesses,
            tried,
            as_input_shows: None,
            has_outgrown_boards: false,
            glances: 0,
            spent_on_doubt: 0,
            is_for_winners: false,
            is_hurried: false,
        }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn of_rules(&mut self) -> Vec<Recognised> {
        let each = RECOGNISERS
            .iter()
            .filter_map(|it| if let Recogniser::OfRules(recognise) = it { Some(recognise(&self.rules)) } else { None });
        self.of_rules.get_or_insert_with(|| each.collect()).clone()
    }

    /// The study of a simpler game. It may guess if this one may.
    pub fn of_part(&mut self, part: &Part) -> &mut Study {
        let study = self.parts.study(part);
        study.allows_conjecture = self.allows_conjecture;
        study
    }
}
