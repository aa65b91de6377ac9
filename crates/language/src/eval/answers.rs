//! What engines are asked for, and what they return.

use std::cmp::Ordering;
use std::sync::Arc;

use smallvec::SmallVec;

use super::List;
use crate::limits::{Limits, Stop};
use crate::rules::{DRAW, Expr, ExprKind, Player, Quantity, Rules};
use crate::text::Diagnostic;

/// How far an answer can be trusted, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Certainty {
    /// It fits every position tried; there is no proof.
    Conjectured,
    /// It was found by exhaustive search.
    Exact,
    /// It holds for every size.
    Proved,
}

impl Certainty {
    /// The word that JSON output uses.
    pub fn name(self) -> &'static str {
        match self {
            Certainty::Conjectured => "conjectured",
            Certainty::Exact => "exact",
            Certainty::Proved => "proved",
        }
    }
}

/// What is wanted besides the winner and, in a scoring game, the margin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub scores: bool,
    pub grundy: bool,
}

impl Needs {
    pub fn for_quantity(quantity: Quantity) -> Needs {
        Needs {
            scores: matches!(quantity, Quantity::FirstScore | Quantity::SecondScore),
            grundy: quantity == Quantity::Grundy,
        }
    }

    pub fn of<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Needs {
        let mut needs = Needs::default();
        for expr in exprs {
            needs.grundy |= expr.contains(|kind| *kind == ExprKind::Result(Quantity::Grundy));
            needs.scores |=
                expr.contains(|kind| matches!(kind, ExprKind::Result(Quantity::FirstScore | Quantity::SecondScore)));
        }
        needs
    }
}

/// The value of one position. Scores count what is still to be gained.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// `None` is a draw.
    pub winner: Option<Player>,
    /// The first player's score minus the second's; beyond any score if play never ends.
    pub margin: Option<i128>,
    /// The two scores together.
    pub total: Option<i128>,
    pub grundy: Option<u64>,
    /// In a game with cycles: a rank that the winner can lower with every move, and that the loser cannot keep.
    pub distance: Option<u32>,
    /// Instead of all the rest, where play is for a word.
    pub word: Option<Arc<Word>>,
}

/// The list or text with which best play ends.
#[derive(Debug, PartialEq, Eq)]
pub struct Word {
    pub items: List,
    pub maximiser: Player,
}

impl Verdict {
    pub fn won_by(winner: Option<Player>) -> Self {
        Verdict { winner, ..Verdict::default() }
    }

    pub fn scored(margin: i128, total: Option<i128>) -> Self {
        let winner = (margin != 0).then_some(if margin > 0 { Player::First } else { Player::Second });
        Verdict { winner, margin: Some(margin), total, ..Verdict::default() }
    }

    /// In a scoring game: play never ends, which this player likes best.
    pub fn endless(winner: Player) -> Self {
        Verdict::scored(if winner == Player::First { i128::MAX } else { -i128::MAX }, None)
    }

    pub fn is_finite(margin: i128) -> bool {
        margin.unsigned_abs() < i128::MAX.unsigned_abs()
    }

    pub fn is_endless(&self) -> bool {
        self.margin.is_some_and(|margin| !Verdict::is_finite(margin))
    }

    pub fn of_grundy(grundy: u64, to_move: Player) -> Self {
        let winner = if grundy == 0 { to_move.other() } else { to_move };
        Verdict { winner: Some(winner), grundy: Some(grundy), ..Verdict::default() }
    }

    /// Orders verdicts that have no word as `player` ranks them. At equal margins, a larger total is a larger score of one's own.
    pub fn appeal_to(&self, player: Player) -> (i128, i128) {
        let for_first = self.margin.unwrap_or(self.winner.map_or(0, |winner| 1 - 2 * winner as i128));
        (if player == Player::First { for_first } else { -for_first }, self.total.unwrap_or(0))
    }

    /// `Greater` if `player` likes this one better.
    pub fn compare(&self, other: &Verdict, player: Player) -> Ordering {
        match (&self.word, &other.word) {
            (Some(own), Some(other)) if own.maximiser == player => own.items.cmp(&other.items),
            (Some(own), Some(other)) => other.items.cmp(&own.items),
            _ => self.appeal_to(player).cmp(&other.appeal_to(player)),
        }
    }

    /// A result as the language sees it, if it was computed.
    pub fn get(&self, quantity: Quantity) -> Option<i128> {
        match quantity {
            Quantity::Winner => Some(self.winner.map_or(DRAW, |player| player as i128)),
            Quantity::Margin => self.margin.filter(|_| !self.is_endless()),
            Quantity::FirstScore => Some(self.total?.midpoint(self.margin?)),
            Quantity::SecondScore => Some(self.total?.midpoint(self.margin?.checked_neg()?)),
            Quantity::Grundy => self.grundy.map(i128::from),
        }
    }

    /// The value of a word such as `margin`, which goes by the order in which the file names the players.
    pub fn called(&self, word: Quantity, rules: &Rules) -> Option<i128> {
        self.get(rules.meant_by(word))?.checked_mul(if word == Quantity::Margin { rules.margin_sign() } else { 1 })
    }
}

/// A verdict for each position of a batch, stored by column. All verdicts have the same fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    winners: SmallVec<[Option<Player>; 16]>,
    grundy: SmallVec<[u64; 2]>,
    /// Kept apart, since a million cases may each hand their answers up through many calls.
    rest: Option<Box<Columns>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Columns {
    margins: Vec<i128>,
    totals: Vec<i128>,
    distances: Vec<u32>,
    words: Vec<Arc<Word>>,
}

impl Answers {
    pub fn winners(&self) -> &[Option<Player>] {
        &self.winners
    }

    pub fn with_distances_of(self, other: Answers) -> Self {
        self.with_rest(|rest| rest.distances = other.rest.unwrap_or_default().distances)
    }

    /// Keeps the margins alone, for a game whose scores are not defined.
    pub fn without_totals(self) -> Self {
        self.with_rest(|rest| rest.totals = Vec::new())
    }

    fn with_rest(self, change: impl FnOnce(&mut Columns)) -> Self {
        let mut rest = self.rest.unwrap_or_default();
        change(&mut rest);
        Answers { rest: Some(rest).filter(|it| **it != Columns::default()), ..self }
    }

    pub fn of_winners(winners: Vec<Option<Player>>) -> Self {
        Answers { winners: winners.into(), ..Answers::default() }
    }

    #[inline]
    pub fn push(&mut self, verdict: Verdict) {
        self.winners.push(verdict.winner);
        if let Some(grundy) = verdict.grundy {
            self.grundy.push(grundy);
        }
        if let Some(margin) = verdict.margin {
            self.rest.get_or_insert_default().margins.push(margin);
        }
        if let Some(total) = verdict.total {
            self.rest.get_or_insert_default().totals.push(total);
        }
        if let Some(distance) = verdict.distance {
            self.rest.get_or_insert_default().distances.push(distance);
        }
        if let Some(word) = verdict.word {
            self.rest.get_or_insert_default().words.push(word);
        }
    }

    pub fn get(&self, index: usize) -> Verdict {
        let rest = self.rest.as_deref();
        Verdict {
            winner: self.winners[index],
            margin: rest.and_then(|it| it.margins.get(index)).copied(),
            total: rest.and_then(|it| it.totals.get(index)).copied(),
            grundy: self.grundy.get(index).copied(),
            distance: rest.and_then(|it| it.distances.get(index)).copied(),
            word: rest.and_then(|it| it.words.get(index)).cloned(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Verdict> + '_ {
        (0..self.winners.len()).map(|index| self.get(index))
    }
}

impl FromIterator<Verdict> for Answers {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        let mut answers = Answers::default();
        verdicts.into_iter().for_each(|verdict| answers.push(verdict));
        answers
    }
}

/// What found an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Reference,
    Table,
    Line,
    Memo,
    /// The memo of a game that has been compiled to tables.
    Board,
    Retrograde,
    Grundy,
    Theorem,
    Proof,
    Conjecture,
}

impl Engine {
    pub fn name(self) -> &'static str {
        match self {
            Engine::Reference => "reference",
            Engine::Table => "table",
            Engine::Line => "line",
            Engine::Memo | Engine::Board => "memo",
            Engine::Retrograde => "retrograde",
            Engine::Grundy => "grundy",
            Engine::Theorem => "theorem",
            Engine::Proof => "proof",
            Engine::Conjecture => "conjecture",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Solved {
    pub answers: Answers,
    pub engine: Engine,
}

/// Why an engine gave no answer. Only `Reported` ends the job; after the others, another engine may try.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The engine does not apply. The reason is for maintainers.
    Declined(#[allow(dead_code, reason = "read through Debug")] &'static str),
    Stopped(Stop),
    Reported(Diagnostic),
}

impl Failure {
    /// The limit that was met, or that an engine foresaw and refused to run into.
    pub fn as_stop(&self) -> Option<Stop> {
        match self {
            Failure::Stopped(stop) => Some(*stop),
            Failure::Reported(error) if error.severity() == crate::text::Severity::OutOfReach => Some(Stop::Time),
            _ => None,
        }
    }

    /// What to tell the user when no other engine is left.
    pub fn into_diagnostic(self, limits: &Limits) -> Diagnostic {
        match self {
            Failure::Declined(_) => Diagnostic::out_of_reach(msg!("no-engine")),
            Failure::Stopped(stop) => Diagnostic::stopped(stop, limits),
            Failure::Reported(diagnostic) => diagnostic,
        }
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Failure::Stopped(stop)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Failure::Reported(diagnostic)
    }
}
