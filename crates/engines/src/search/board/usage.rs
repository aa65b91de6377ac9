//! How each variable is kept, and which values moves write into it: a guess that grows until the moves fit it.

use std::collections::BTreeSet;

use whowins_language::eval::{Domain, Failure};
use whowins_language::rules::{Arithmetic, Builtin, Clause, Expr, ExprKind, Rules};

use super::layout::{ABSENT, LARGEST};
use super::logic::cubes::MOST_CODES;

/// A list whose declared range has no more values than this is taken to use them all.
const FEW_VALUES: i128 = 16;

/// The ways to keep a variable. Unrolling moves on to the next that fits when a move does not fit the one in hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keeping {
    /// A cell for the integer, or for each item of a list that keeps its shape.
    Whole,
    /// A flag for each binary digit.
    Digits,
    /// A flag for each item or row of a list that only loses some.
    Remnant,
    /// A flag for each value, where no rule reads the order and none is there twice.
    Set,
    /// So many cells for the list or for each row, filled from the first.
    Stacks(usize),
}

/// What is known of one variable so far.
#[derive(Clone)]
pub struct Usage {
    pub keeping: Keeping,
    /// What moves may write into its cells. For digits, their places.
    pub written: BTreeSet<i64>,
    widenings: usize,
}

fn reads(expr: &Expr, variable: usize) -> bool {
    matches!(expr.kind, ExprKind::State(read) | ExprKind::Next(read) if read == variable)
}

/// Whether the order of the list can't change the value; `is_blind` says the same of the place that `expr` stands in.
fn hides_order(expr: &Expr, variable: usize, is_blind: bool) -> bool {
    use Builtin::*;
    let hides = |part: &Expr, is_blind| hides_order(part, variable, is_blind);
    match &expr.kind {
        _ if reads(expr, variable) => is_blind,
        ExprKind::In(item, list) => hides(item, false) && hides(list, true),
        ExprKind::Join(left, right) => hides(left, is_blind) && hides(right, is_blind),
        ExprKind::Comprehension(clauses, item) => hides(item, false) && clauses_hide_order(clauses, variable, is_blind),
        ExprKind::Call(Len | Sum | Min | Max | Xor | Gcd | Mex | Any | All | Sorted | Distinct, lists) => {
            lists.iter().all(|list| hides(list, lists.len() == 1))
        }
        _ => expr.children().into_iter().all(|child| hides(child, false)),
    }
}

fn clauses_hide_order(clauses: &[Clause], variable: usize, is_blind: bool) -> bool {
    clauses.iter().all(|it| hides_order(it.expr(), variable, is_blind && matches!(it, Clause::For { .. })))
}

/// The value without a `sorted` around it, which means nothing to a set.
pub fn unsorted(value: &Expr) -> &Expr {
    if let ExprKind::Call(Builtin::Sorted, lists) = &value.kind { &lists[0] } else { value }
}

fn is_a_set(rules: &Rules, variable: usize) -> bool {
    let whole_writes = rules.writes().filter(|it| it.variable == variable && it.index.is_none()).map(|it| &it.value);
    let loops = rules.moves.iter().flat_map(|rule| &rule.clauses).filter(|it| matches!(it, Clause::For { .. }));
    let blind: Vec<&Expr> = whole_writes.chain(loops.map(Clause::expr)).collect();
    !rules.state[variable].ty.is_nested()
        && rules.writes().all(|it| it.variable != variable || it.index.is_none())
        && rules.play_exprs().all(|expr| hides_order(expr, variable, blind.iter().any(|it| std::ptr::eq(*it, expr))))
}

/// Whether the integer is read and written digit by digit.
pub fn is_a_mask(rules: &Rules, variable: usize) -> bool {
    use Arithmetic::*;
    let is_masked = |kind: &ExprKind| {
        matches!(kind, ExprKind::Arithmetic(BitAnd | BitOr | BitXor | ShiftRight, left, right)
                if reads(left, variable) || reads(right, variable))
    };
    let sets_digits =
        |kind: &ExprKind| matches!(kind, ExprKind::Arithmetic(BitAnd | BitOr | BitXor | ShiftLeft | Power, ..));
    rules.play_exprs().any(|it| it.contains(is_masked))
        && rules.writes().any(|it| it.variable == variable && it.value.contains(sets_digits))
}

impl Usage {
    pub fn new(rules: &Rules, variable: usize, domain: &Domain) -> Usage {
        let declared = &rules.state[variable];
        let is_a_mask = is_a_mask(rules, variable);
        let written = match (&declared.alphabet, domain.low.zip(domain.high)) {
            _ if is_a_mask => BTreeSet::new(),
            (Some(letters), _) => letters.iter().map(|&letter| u32::from(letter).into()).collect(),
            (_, Some((low, high))) if high.saturating_sub(low) < FEW_VALUES => {
                (low..=high).filter(|it| it.unsigned_abs() < LARGEST.into()).map(|it| it as i64).collect()
            }
            _ => BTreeSet::new(),
        };
        Usage { keeping: if is_a_mask { Keeping::Digits } else { Keeping::Whole }, written, widenings: 0 }
    }

    /// Goes on to the next way of keeping it, as a move has made a list or a row of this length that did not fit.
    pub fn reshape(&mut self, rules: &Rules, variable: usize, length: usize) -> Result<(), Failure> {
        self.keeping = match self.keeping {
            Keeping::Digits => return Err(Failure::Declined("a mask is used as a number")),
            Keeping::Whole => Keeping::Remnant,
            Keeping::Remnant if is_a_set(rules, variable) => Keeping::Set,
            Keeping::Remnant | Keeping::Set => Keeping::Stacks(length),
            Keeping::Stacks(most) if most < 64 && length > most => Keeping::Stacks(length.max(2 * most)),
            Keeping::Stacks(_) => return Err(Failure::Declined("a list keeps growing")),
        };
        Ok(())
    }

    /// Makes room for these values, and if that was not enough before, for more beyond. Says whether there was room.
    pub fn widen(&mut self, missing: &BTreeSet<i64>, had: &BTreeSet<i64>, domain: &Domain) -> bool {
        let mut all: BTreeSet<i64> = had.union(missing).copied().filter(|&it| it != ABSENT).collect();
        let (Some(&least), Some(&most)) = (all.first(), all.last()) else { return false };
        let (least, most, room) = (i128::from(least), i128::from(most), MOST_CODES as i128 - 1);
        let (falls, rises) = (missing.first() == all.first(), missing.last() == all.last());
        let span = most - least + 1;
        let more = if self.widenings == 0 || self.keeping != Keeping::Whole { 0 } else { span * span.clamp(3, 15) };
        let spare = (room - span).max(0) / (i128::from(falls) + i128::from(rises)).max(1);
        // A value that falls towards a declared end is likely to get there.
        let to_end =
            |end: Option<i128>, from: i128| end.map(|end| end.abs_diff(from)).filter(|&it| it <= spare as u128);
        let beyond =
            |goes_on, end, from| to_end(end, from).map_or(more.min(spare), |it| it as i128) * i128::from(goes_on);
        let (down, up) = (beyond(falls, domain.low, least), beyond(rises, domain.high, most));
        if down + up > 0 && self.keeping != Keeping::Digits {
            all.extend((least - down..=most + up).filter(|&it| domain.allows(it)).map(|it| it as i64));
        }
        self.widenings += 1;
        let fits = all.len() < MOST_CODES;
        if fits {
            self.written = all;
        }
        fits
    }
}
