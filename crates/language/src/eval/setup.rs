//! From the values that a user gives to a starting position.

use smallvec::{SmallVec, smallvec};

use super::{Board, Domain, Evaluated, Failure, Fault, Frame, Locals, Position, Value, make_boards};
use crate::limits::Meter;
use crate::rules::{Expr, Piece, Player, Rules, Slot};
use crate::text::{Diagnostic, Message, Source, Span};

/// A starting position, of which some values may still be missing.
#[derive(Clone, Debug)]
pub struct Setup {
    pub params: Vec<Value>,
    pub boards: Vec<Board>,
    /// For the params, and then for each board's state: whether the value has been set.
    is_set: SmallVec<[bool; 16]>,
}

/// Why a setup is no starting position.
pub enum Unfit {
    Missing(Slot),
    OutOfRange { slot: Slot, item: i64, complaint: Message },
    Fault(Fault),
}

impl From<Fault> for Unfit {
    fn from(fault: Fault) -> Self {
        Unfit::Fault(fault)
    }
}

impl Unfit {
    /// A report that points at where the value came from, or else at its declaration.
    pub fn reported(self, rules: &Rules, origin: Option<(&Source, Span)>) -> Failure {
        let (error, slot) = match self {
            Unfit::Fault(fault) => return fault.reported(&rules.source, || None),
            Unfit::Missing(slot) => (Diagnostic::error(msg!("missing-value", name = rules.variable(slot).name)), slot),
            Unfit::OutOfRange { slot, complaint, .. } => (Diagnostic::error(complaint), slot),
        };
        let (source, span) = origin.unwrap_or((&rules.source, rules.variable(slot).span));
        error.at(span).within(source).into()
    }
}

impl Setup {
    /// One board, and nothing set.
    pub fn new(rules: &Rules) -> Self {
        let blank = |count| vec![Value::Integer(0); count];
        let (params, state) = (rules.params.len(), rules.state.len());
        Setup { params: blank(params), boards: vec![blank(state)], is_set: smallvec![false; params + state] }
    }

    /// Adds a board that is a copy of the first.
    pub fn add_board(&mut self) {
        let (from, width) = (self.params.len(), self.boards[0].len());
        (from..from + width).for_each(|at| self.is_set.push(self.is_set[at]));
        self.boards.push(self.boards[0].clone());
    }

    pub fn add_blank_board(&mut self) {
        self.is_set.resize(self.is_set.len() + self.boards[0].len(), false);
        self.boards.push(self.boards[0].clone());
    }

    /// Replaces the one board with the boards that these pieces make from it.
    pub fn split(
        &mut self,
        rules: &Rules,
        pieces: &[Piece],
        counts: &[i64],
        locals: &Locals,
        meter: &mut Meter,
    ) -> Evaluated<()> {
        let whole = std::mem::take(&mut self.boards).remove(0);
        let flags: Vec<bool> = self.is_set.drain(self.params.len()..).collect();
        for piece in pieces {
            let frame = &mut Frame { counts, locals: locals.clone(), ..Frame::new(rules, &self.params, &whole, meter) };
            let mut flags = flags.clone();
            piece.writes.iter().for_each(|write| flags[write.variable] = true);
            for board in make_boards(std::slice::from_ref(piece), &[], frame)?.into_iter().flatten() {
                self.boards.push(board);
                self.is_set.extend_from_slice(&flags);
            }
        }
        Ok(())
    }

    fn flag(&self, slot: Slot, board: usize) -> usize {
        match slot {
            Slot::Param(index) => index,
            Slot::State(index) => self.params.len() + board * self.boards[board].len() + index,
        }
    }

    /// Whether every board has the value.
    pub fn has(&self, slot: Slot) -> bool {
        match slot {
            Slot::Param(index) => self.is_set[index],
            Slot::State(_) => (0..self.boards.len()).all(|board| self.has_on(slot, board)),
        }
    }

    /// A param, or a value of the first board, if it has been set.
    pub fn value(&self, slot: Slot) -> Option<&Value> {
        match slot {
            Slot::Param(index) => self.params.get(index),
            Slot::State(index) => self.boards.first()?.get(index),
        }
        .filter(|_| self.has(slot))
    }

    pub fn has_on(&self, slot: Slot, board: usize) -> bool {
        self.is_set[self.flag(slot, board)]
    }

    pub fn set_on(&mut self, slot: Slot, board: usize, value: Value) {
        let flag = self.flag(slot, board);
        self.is_set[flag] = true;
        match slot {
            Slot::Param(index) => self.params[index] = value,
            Slot::State(index) => self.boards[board][index] = value,
        }
    }

    /// Sets a param, or a state variable on every board.
    pub fn set(&mut self, slot: Slot, value: Value) {
        match slot {
            Slot::Param(_) => self.set_on(slot, 0, value),
            Slot::State(_) => (0..self.boards.len()).for_each(|board| self.set_on(slot, board, value.clone())),
        }
    }

    /// The first variable that `expr` reads and that has no value yet.
    pub fn missing_for(&self, expr: &Expr) -> Option<Slot> {
        let missing = expr.find(&|kind| Slot::read_by(kind).is_some_and(|slot| !self.has(slot)))?;
        Slot::read_by(&missing.kind)
    }

    /// The state that expressions see; a sum has none.
    pub fn state(&self) -> &[Value] {
        if let [board] = self.boards.as_slice() { board } else { &[] }
    }

    /// Computes each missing value that has a definition whose own inputs are known.
    pub fn define(&mut self, rules: &Rules, definitions: &[(Slot, Expr)], meter: &mut Meter) -> Evaluated<()> {
        for &(slot, ref expr) in definitions {
            if self.has(slot) || self.missing_for(expr).is_some() {
                continue;
            }
            if let Slot::Param(_) = slot {
                let value = Frame::new(rules, &self.params, self.state(), meter).value(expr)?;
                self.set(slot, value);
            }
            for board in 0..self.boards.len() {
                if !self.has_on(slot, board) {
                    let value = Frame::new(rules, &self.params, &self.boards[board], meter).value(expr)?;
                    self.set_on(slot, board, value);
                }
            }
        }
        Ok(())
    }

    /// Applies the `start` lines, then checks that every value is there and inside its range.
    pub fn complete(&mut self, rules: &Rules, meter: &mut Meter) -> Result<(), Unfit> {
        self.define(rules, &rules.starts, meter)?;
        // A start that is missing only waits for another value; name that one.
        if let Some(slot) = rules.slots().filter(|&slot| !self.has(slot)).min_by_key(|&slot| rules.has_start(slot)) {
            return Err(Unfit::Missing(slot));
        }
        let frame = &mut Frame::new(rules, &self.params, &[], meter);
        for slot in rules.slots() {
            let (variable, domain) = (rules.variable(slot), Domain::of(rules.variable(slot), frame)?);
            let offender = match slot {
                Slot::Param(index) => domain.offender(&self.params[index]),
                Slot::State(index) => self.boards.iter().find_map(|board| domain.offender(&board[index])),
            };
            if let Some(item) = offender {
                return Err(Unfit::OutOfRange { slot, item, complaint: domain.complaint(variable, item) });
            }
        }
        Ok(())
    }

    /// A warning that names the first condition of `given` which some board breaks.
    pub fn breach(&self, rules: &Rules, meter: &mut Meter) -> Option<Diagnostic> {
        let mut conditions = rules.givens_of_a_start();
        let mut breaks =
            |it: &Expr, board: &[Value]| matches!(Frame::new(rules, &self.params, board, meter).holds(it), Ok(false));
        let broken = conditions.find(|it| self.boards.iter().any(|board| breaks(it, board)))?;
        let message = msg!("outside-given", condition = rules.source.slice(broken.span));
        Some(Diagnostic::warning(message).at(broken.span).within(&rules.source).hint(msg!("outside-given-hint")))
    }

    /// About how much memory it takes, apart from its lists.
    pub fn bytes(&self) -> usize {
        (6 + self.is_set.len()) * size_of::<Value>()
    }

    pub fn position(&self) -> Position {
        Position { boards: self.boards.clone(), to_move: Player::First }
    }
}
