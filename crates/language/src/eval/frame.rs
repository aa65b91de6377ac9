//! Evaluates expressions whose value is a number, and runs clauses.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::integers::{self, Undefined};
use super::position::board_bytes;
use super::{Board, Evaluated, Fault, List, Sequence, Value, Verdict, Watch};
use crate::limits::Meter;
use crate::rules::{Builtin, Clause, Comparison, Detail, Expr, ExprKind, Player, Rules};
use crate::text::Span;

/// The value of a name that a clause binds.
#[derive(Clone, Debug)]
pub enum Local {
    Scalar(i128),
    Sequence(Sequence),
}

impl Local {
    #[inline]
    fn scalar(&self) -> i128 {
        match self {
            Local::Scalar(value) => *value,
            Local::Sequence(_) => unreachable!("the name is a scalar"),
        }
    }

    pub(super) fn into_sequence(self) -> Sequence {
        match self {
            Local::Sequence(list) => list,
            Local::Scalar(_) => unreachable!("the value is a list"),
        }
    }
}

/// Where a first move leads.
#[derive(Clone)]
pub struct After {
    /// Of the board that was moved on, unless it has split.
    pub state: Board,
    pub to_move: Player,
    pub verdict: Verdict,
    /// The move's rule and the values of its clauses, if there is a move.
    pub chosen: Option<(usize, Locals)>,
}

/// What an output may ask about the first moves.
#[derive(Clone)]
pub struct FirstMoves {
    /// The first that keeps the value.
    pub best: After,
    /// The later ones that keep it too, if any of them is accepted.
    pub as_good: Vec<After>,
    pub winning_count: usize,
    /// May be left out unless an output lists them.
    pub winning: Vec<After>,
}

impl After {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        size_of::<After>() + board_bytes(&self.state)
    }
}

impl FirstMoves {
    pub fn bytes(&self) -> usize {
        [&self.best].into_iter().chain(&self.as_good).chain(&self.winning).map(After::bytes).sum()
    }
}

pub type Locals = SmallVec<[Local; 4]>;

/// Everything that an expression can read. The checker sees to it that each reads only what its place provides.
pub struct Frame<'a> {
    pub rules: &'a Rules,
    pub params: &'a [Value],
    /// Empty when the position is a sum, which has no one state.
    pub state: &'a [Value],
    /// The state after the move in hand.
    pub next: Board,
    pub counts: &'a [i64],
    pub to_move: Player,
    pub verdict: Verdict,
    pub first_moves: Option<&'a FirstMoves>,
    /// What `after` is about, if that is not the first of the best moves.
    pub instead: Option<&'a After>,
    /// The move in hand, inside `after` or `winning`.
    pub after: Option<&'a After>,
    pub case: usize,
    pub locals: Locals,
    pub watch: Option<&'a Watch>,
    pub meter: &'a mut Meter,
}

/// Called once for each binding of some clauses.
pub type Visit<'v, 'a> = dyn FnMut(&mut Frame<'a>) -> Evaluated<ControlFlow<()>> + 'v;

impl<'a> Frame<'a> {
    pub fn new(rules: &'a Rules, params: &'a [Value], state: &'a [Value], meter: &'a mut Meter) -> Self {
        Frame {
            rules,
            params,
            state,
            next: Vec::new(),
            counts: &[],
            to_move: Player::First,
            verdict: Verdict::default(),
            first_moves: None,
            instead: None,
            after: None,
            case: 0,
            locals: SmallVec::new(),
            watch: None,
            meter,
        }
    }

    #[inline]
    pub fn holds(&mut self, condition: &Expr) -> Evaluated<bool> {
        let holds = self.scalar(condition)? != 0;
        self.watch.inspect(|watch| watch.note(condition.span, holds));
        Ok(holds)
    }

    /// An integer, a boolean, a character or a player.
    #[inline]
    pub fn scalar(&mut self, expr: &Expr) -> Evaluated<i128> {
        // Half of all nodes are leaves, and these need no call.
        match expr.kind {
            ExprKind::Constant(value) => Ok(value),
            ExprKind::Local(slot) => Ok(self.locals[slot].scalar()),
            ExprKind::State(index) if let Some(&Value::Integer(value)) = self.state.get(index) => Ok(value.into()),
            _ => self.computed(expr),
        }
    }

    fn computed(&mut self, expr: &Expr) -> Evaluated<i128> {
        let undefined = |cause: Undefined| Fault::new(cause.message(), expr.span);
        Ok(match &expr.kind {
            ExprKind::Param(_) | ExprKind::State(_) | ExprKind::Next(_) => {
                self.variable(expr)?.as_integer().expect("the variable is an integer").into()
            }

            ExprKind::Chosen(name) => self.chosen(name, expr)?.scalar(),
            ExprKind::Count(index) => match self.counts.get(*index) {
                Some(&count) => count.into(),
                None => return Err(Fault::new(msg!("count-unknown"), expr.span)),
            },
            ExprKind::ToMove => self.to_move as i128,
            ExprKind::Opponent => self.to_move.other() as i128,
            ExprKind::Case => self.case as i128,
            ExprKind::Result(quantity) => match self.verdict.get(*quantity) {
                Some(value) => value,
                None => return Err(Fault::new(msg!("no-margin"), expr.span)),
            },
            ExprKind::Detail(Detail::Endless) => self.verdict.is_endless().into(),
            ExprKind::Detail(Detail::Turns) => self.verdict.winner.and(self.verdict.distance).map_or(-1, i128::from),
            ExprKind::Detail(Detail::WinningMoves) => self.first_moves().winning_count as i128,
            ExprKind::After(inner) => self.afterwards(self.best_move(), |frame| frame.scalar(inner))?,
            ExprKind::Negate(inner) => {
                self.scalar(inner)?.checked_neg().ok_or(Undefined::Overflow).map_err(undefined)?
            }
            ExprKind::Not(inner) => (!self.holds(inner)?).into(),
            ExprKind::Arithmetic(operator, left, right) => {
                integers::apply(*operator, self.scalar(left)?, self.scalar(right)?).map_err(undefined)?
            }
            ExprKind::Compare(comparison, left, right) if left.ty.is_list() => {
                let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
                comparison.holds(self.order(left, right, is_equality)?, Ordering::Equal).into()
            }
            ExprKind::Compare(comparison, left, right) => {
                comparison.holds(self.scalar(left)?, self.scalar(right)?).into()
            }
            ExprKind::And(left, right) => (self.holds(left)? && self.holds(right)?).into(),
            ExprKind::Or(left, right) => (self.holds(left)? || self.holds(right)?).into(),
            ExprKind::If(condition, then, otherwise) => {
                let branch = if self.holds(condition)? { then } else { otherwise };
                self.scalar(branch)?
            }
            ExprKind::In(item, list) => self.is_in(item, list)?.into(),
            ExprKind::Index(list, index) if let Some(list) = self.stored_list(list) => {
                list.at(self.index_in(list.len() as i128, index, expr.span)? as usize).into()
            }
            ExprKind::Index(list, index) => {
                let list = self.sequence(list)?;
                list.at(self.index_in(list.len(), index, expr.span)?)
            }
            ExprKind::Call(builtin, arguments) => self.call(*builtin, arguments, expr)?,
            ExprKind::Fold(clauses, step) => self.folded(clauses, step)?.scalar(),
            ExprKind::Big(operation, operands) => self.big(*operation, operands, expr.span)?.scalar(),
            _ => unreachable!("a list is no scalar"),
        })
    }

    pub(super) fn variable(&self, expr: &Expr) -> Evaluated<&Value> {
        match expr.kind {
            ExprKind::Param(index) => Ok(&self.params[index]),
            ExprKind::Next(index) => Ok(&self.next[index]),
            ExprKind::State(index) => self.state.get(index).ok_or_else(|| Fault::new(msg!("state-of-sum"), expr.span)),
            _ => unreachable!("not a variable"),
        }
    }

    /// A param or state variable where it lies, which saves counting a reference to it.
    fn stored_list(&self, expr: &Expr) -> Option<&'a List> {
        match expr.kind {
            ExprKind::Param(index) => self.params[index].as_list(),
            ExprKind::State(index) => self.state.get(index)?.as_list(),
            _ => None,
        }
    }

    /// Evaluates an index into a list of this length.
    #[inline]
    pub(super) fn index_in(&mut self, len: i128, index: &Expr, span: Span) -> Evaluated<i128> {
        let (value, first) = (self.scalar(index)?, || i128::from(index.as_written().is_some()));
        if (0..len).contains(&value) {
            return Ok(value);
        }
        Err(Fault::new(msg!("bad-index", index = value + first(), len = len, first = first()), span))
    }

    pub(super) fn chosen(&self, name: &str, place: &Expr) -> Evaluated<Local> {
        let value = self.after.and_then(|after| after.chosen.as_ref()).and_then(|(rule, locals)| {
            locals.get(self.rules.moves[*rule].clauses.iter().find_map(|clause| clause.slot_named(name))?)
        });
        value.cloned().ok_or_else(|| Fault::new(msg!("not-chosen", name = name), place.span))
    }

    pub(super) fn first_moves(&self) -> &'a FirstMoves {
        self.first_moves.expect("the first moves were weighed")
    }

    pub(super) fn best_move(&self) -> &'a After {
        self.instead.unwrap_or(&self.first_moves().best)
    }

    pub(super) fn afterwards<T>(&mut self, after: &'a After, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        self.after = Some(after);
        let before = (self.state, self.to_move, std::mem::replace(&mut self.verdict, after.verdict.clone()));
        (self.state, self.to_move) = (&after.state, after.to_move);
        let result = evaluate(self);
        (self.state, self.to_move, self.verdict) = before;
        result
    }

    /// As in a dictionary. With `is_equality`, it need only tell whether they differ.
    fn order(&mut self, left: &Expr, right: &Expr, is_equality: bool) -> Evaluated<Ordering> {
        let (left, right) = (self.sequence(left)?, self.sequence(right)?);
        if let (Sequence::Rows(left), Sequence::Rows(right)) = (&left, &right) {
            self.meter.spend((left.len() + left.flat().len()) as u64)?;
            return Ok(left.cmp(right));
        }
        for (left, right) in left.iter().zip(right.iter()).take_while(|_| !is_equality || left.len() == right.len()) {
            self.meter.spend(1)?;
            if left != right {
                return Ok(left.cmp(&right));
            }
        }
        Ok(left.len().cmp(&right.len()))
    }

    fn is_in(&mut self, item: &Expr, list: &Expr) -> Evaluated<bool> {
        if list.ty.is_nested() {
            let (row, rows) = (self.row(item)?, self.rows(list)?);
            self.meter.spend((rows.len() + rows.flat().len()) as u64)?;
            return Ok(rows.iter().any(|other| other == row));
        }
        let item = self.scalar(item)?;
        Ok(match self.sequence(list)? {
            Sequence::Range { first, len } => item.checked_sub(first).is_some_and(|index| (0..len).contains(&index)),
            list => {
                self.meter.spend(list.len() as u64)?;
                list.iter().any(|other| other == item)
            }
        })
    }

    fn call(&mut self, builtin: Builtin, arguments: &[Expr], call: &Expr) -> Evaluated<i128> {
        let undefined = |cause: Undefined| Fault::new(cause.message(), call.span);
        match (builtin, arguments) {
            (Builtin::Len, [list]) => Ok(self.sequence(list)?.len()),
            (Builtin::IsPrime, [value]) => Ok(integers::is_prime(self.scalar(value)?, self.meter)?.into()),
            (Builtin::CountPrimes, [value]) => match super::primes::count(self.scalar(value)?) {
                Some(count) => Ok(count as i128),
                None => Err(Fault::new(msg!("too-many-primes", limit = super::primes::MOST_COUNTED), call.span)),
            },
            (Builtin::First, [list]) => Ok(self.first(list, call.span)?.scalar()),
            (Builtin::Mex, [list]) => self.mex(list),
            _ if builtin.reads_edges() => self.number_in_graph(builtin, arguments, call.span),
            (Builtin::Any | Builtin::All, [list]) => {
                let decisive = builtin == Builtin::Any;
                let flow = self.each_item(list, &mut |item| Ok(break_if((item != 0) == decisive)))?;
                Ok((flow.is_break() == decisive).into())
            }
            (_, [list]) if list.ty.is_list() => self.fold(builtin, list, call),
            (_, [value]) => integers::apply_unary(builtin, self.scalar(value)?).map_err(undefined),
            _ => {
                let first = self.scalar(&arguments[0])?;
                arguments[1..].iter().try_fold(first, |so_far, next| {
                    integers::combine(builtin, so_far, self.scalar(next)?).map_err(undefined)
                })
            }
        }
    }

    fn fold(&mut self, builtin: Builtin, list: &Expr, call: &Expr) -> Evaluated<i128> {
        let mut so_far = (!matches!(builtin, Builtin::Min | Builtin::Max)).then_some(0);
        let mut include = |item| {
            let next = so_far.map_or(Ok(item), |so_far| integers::combine(builtin, so_far, item));
            so_far = Some(next.map_err(|cause| Fault::new(cause.message(), call.span))?);
            Ok(ControlFlow::Continue(()))
        };
        let _ = if matches!(list.kind, ExprKind::Comprehension(..)) {
            self.each_item(list, &mut include)?
        } else {
            match self.sequence(list)? {
                Sequence::Stored(list) if builtin == Builtin::Sum => return Ok(list.sum()),
                list => self.each_of(&list, &mut include)?,
            }
        };
        so_far.ok_or_else(|| Fault::new(msg!("extreme-of-nothing", name = builtin.name()), call.span))
    }

    #[inline]
    pub fn local(&mut self, expr: &Expr) -> Evaluated<Local> {
        if expr.ty.is_list() { self.sequence(expr).map(Local::Sequence) } else { self.scalar(expr).map(Local::Scalar) }
    }

    #[inline]
    pub fn bind(&mut self, slot: usize, value: Local) {
        set_local(&mut self.locals, slot, value);
    }

    /// Runs the clauses, nested from the left, until `visit` breaks.
    pub fn each_binding(&mut self, clauses: &[Clause], visit: &mut Visit<'_, 'a>) -> Evaluated<ControlFlow<()>> {
        let Some((clause, rest)) = clauses.split_first() else { return visit(self) };
        match clause {
            Clause::If(condition) if self.holds(condition)? => return self.each_binding(rest, visit),
            Clause::If(_) => {}
            Clause::Let { slot, value, .. } => {
                let value = self.local(value)?;
                self.bind(*slot, value);
                return self.each_binding(rest, visit);
            }
            Clause::For { slot, list, .. } => {
                let mut go_on = |frame: &mut Self, _, row| {
                    frame.bind(*slot, row);
                    frame.each_binding(rest, visit)
                };
                if list.ty.is_nested()
                    && let Some(flow) = self.each_selection(list, &mut go_on)?
                {
                    return Ok(flow);
                }
                let list = self.sequence(list)?;
                for index in 0..list.len() {
                    self.meter.spend(2)?;
                    self.bind(*slot, list.item(index));
                    if self.each_binding(rest, visit)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

#[inline]
pub fn set_local(locals: &mut Locals, slot: usize, value: Local) {
    if slot >= locals.len() {
        locals.resize(slot + 1, Local::Scalar(0));
    }
    locals[slot] = value;
}

pub fn break_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
