//! The checked `input` and `output` lines.

use super::expr::{Expr, ExprKind};
use super::game::Slot;

#[derive(Clone, Debug)]
pub struct InputLine {
    pub repeat: Repeat,
    pub items: Vec<InputItem>,
}

#[derive(Clone, Debug)]
pub enum Repeat {
    Once,
    /// A count comes first.
    Cases,
    Times(Expr),
    UntilEof,
    /// Tested once `after` items of the line are read.
    Until {
        condition: Expr,
        after: usize,
    },
}

#[derive(Clone, Debug)]
pub enum InputItem {
    /// One number or one word.
    One(Target),
    /// One item of each target in turn, so many times. A text takes a word each time.
    Interleaved(Vec<Target>, Expr),
    /// A length, then that many items: how a list is read when there is no `input` line.
    Counted(Slot),
    Boards(Vec<InputItem>, Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Variable(Slot),
    Count(usize),
    Skip,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub clauses: Vec<OutputClause>,
    pub separator: String,
    pub values: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub enum OutputClause {
    For(Binder, Expr),
    Let(Binder, Expr),
    If(Expr),
}

/// What an output's clause binds: a part of the position, or a name of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binder {
    Variable(Slot),
    Local(usize),
}

impl InputItem {
    /// The expressions that say how many items to read.
    pub fn lengths(&self) -> Vec<&Expr> {
        match self {
            InputItem::One(_) | InputItem::Counted(_) => vec![],
            InputItem::Interleaved(_, length) => vec![length],
            InputItem::Boards(items, length) => items.iter().flat_map(InputItem::lengths).chain([length]).collect(),
        }
    }
}

impl OutputClause {
    pub fn expr(&self) -> &Expr {
        match self {
            OutputClause::For(_, expr) | OutputClause::Let(_, expr) | OutputClause::If(expr) => expr,
        }
    }
}

impl Output {
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.clauses.iter().map(OutputClause::expr).chain(&self.values)
    }

    pub fn asks_after(&self) -> bool {
        self.exprs().any(|expr| expr.contains(|kind| matches!(kind, ExprKind::After(_))))
    }

    /// The params and state that the clauses set.
    pub fn bound_slots(&self) -> impl Iterator<Item = Slot> {
        self.clauses.iter().filter_map(|clause| match clause {
            OutputClause::For(Binder::Variable(slot), _) | OutputClause::Let(Binder::Variable(slot), _) => Some(*slot),
            _ => None,
        })
    }
}
