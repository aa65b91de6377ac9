//! Positions, one at a time and in batches.

use smallvec::SmallVec;

use super::{List, Needs, Rows};
use crate::limits::Pages;
use crate::rules::{Player, Rules, Type};

/// The value of a param or a state variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Integer(i64),
    /// A list or a text.
    List(List),
    /// A list of lists or of texts.
    Rows(Rows),
}

impl Value {
    /// Zero, or a list with no items.
    pub fn empty(ty: Type) -> Value {
        match ty {
            _ if ty.is_nested() => Value::Rows(Rows::from_iter([])),
            _ if ty.is_list() => Value::List(Vec::new().into()),
            _ => Value::Integer(0),
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self {
            Value::Integer(value) => Some(*value),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&List> {
        match self {
            Value::List(list) => Some(list),
            _ => None,
        }
    }

    /// How many items or rows a list has.
    pub fn length(&self) -> Option<usize> {
        match self {
            Value::Integer(_) => None,
            Value::List(list) => Some(list.len()),
            Value::Rows(rows) => Some(rows.len()),
        }
    }
}

/// A value for each state variable.
pub type Board = Vec<Value>;

pub(super) fn board_bytes(board: &[Value]) -> usize {
    const PER_ALLOCATION: usize = 48;
    let list_bytes = |len: usize| 3 * PER_ALLOCATION + len * size_of::<i64>();
    let held = |value: &Value| match value {
        Value::Integer(_) => 0,
        Value::List(list) => list_bytes(list.len()),
        Value::Rows(rows) => list_bytes(rows.len()) + list_bytes(rows.flat().len()),
    };
    PER_ALLOCATION + size_of_val(board) + board.iter().map(held).sum::<usize>()
}

/// What changes during play. Only a sum has other than one board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub boards: Vec<Board>,
    pub to_move: Player,
}

impl Position {
    pub fn single(board: Board, to_move: Player) -> Self {
        Position { boards: vec![board], to_move }
    }

    /// About how much memory the boards take.
    pub fn bytes(&self) -> usize {
        self.boards.iter().map(|board| board_bytes(board)).sum()
    }

    pub fn of_integers(state: &[i64], to_move: Player) -> Self {
        Position::single(state.iter().copied().map(Value::Integer).collect(), to_move)
    }
}

/// Positions that share their params. Single boards of integers are stored flat, as there may be millions.
#[derive(Clone, Debug)]
pub struct Batch {
    pub params: Vec<Value>,
    width: usize,
    sides: SmallVec<[Player; 16]>,
    cells: Pages<i64>,
    /// Holds every position instead, once one of them is a sum or has a list.
    general: Vec<Position>,
}

impl Batch {
    pub fn new(rules: &Rules, params: Vec<Value>) -> Self {
        Batch { params, width: rules.state.len(), sides: SmallVec::new(), cells: Pages::zeroed(0), general: Vec::new() }
    }

    pub fn of(rules: &Rules, params: Vec<Value>, positions: impl IntoIterator<Item = Position>) -> Self {
        let mut batch = Batch::new(rules, params);
        positions.into_iter().for_each(|position| batch.push(position));
        batch
    }

    pub fn len(&self) -> usize {
        self.sides.len()
    }

    /// Whether every position is one board of integers, so that [`Batch::integers`] applies.
    pub fn is_flat(&self) -> bool {
        self.general.is_empty()
    }

    pub fn has_sums(&self) -> bool {
        self.general.iter().any(|position| position.boards.len() != 1)
    }

    /// Whether the boards are to be solved one by one, through their Grundy values.
    pub fn is_taken_apart(&self, rules: &Rules, needs: Needs) -> bool {
        rules.has_grundy_values() && (needs.grundy || rules.has_split() || self.has_sums())
    }

    pub fn push(&mut self, position: Position) {
        match position.boards.as_slice() {
            [board] if self.is_flat() && board.iter().all(|value| value.as_integer().is_some()) => {
                self.cells.growable().extend(board.iter().filter_map(Value::as_integer));
                self.sides.push(position.to_move);
            }
            _ => {
                if self.is_flat() {
                    self.general = self.positions().collect();
                    self.cells = Pages::zeroed(0);
                }
                self.sides.push(position.to_move);
                self.general.push(position);
            }
        }
    }

    #[inline]
    pub fn push_integers(&mut self, state: &[i64], to_move: Player) {
        if self.is_flat() {
            self.cells.growable().extend(state);
            self.sides.push(to_move);
        } else {
            self.push(Position::of_integers(state, to_move));
        }
    }

    /// Adds `state` once for each value of one variable, with the first player to move.
    pub fn push_run(&mut self, state: &[i64], variable: usize, values: std::ops::RangeInclusive<i64>) {
        if self.is_flat() && self.width == 1 {
            if self.cells.is_empty() {
                self.cells = Pages::zeroed(values.size_hint().0);
                self.cells.iter_mut().zip(0..).for_each(|(cell, at)| *cell = values.start() + at);
            } else {
                self.cells.growable().extend(values);
            }
            let mut sides = std::mem::take(&mut self.sides).into_vec();
            // A `Vec` is filled at once, and a `SmallVec` item by item.
            sides.resize(self.cells.len(), Player::First);
            self.sides = sides.into();
            return;
        }
        let mut state = state.to_vec();
        for value in values {
            state[variable] = value;
            self.push_integers(&state, Player::First);
        }
    }

    /// Who has the move in each position.
    pub fn sides(&self) -> &[Player] {
        &self.sides
    }

    pub fn boards_in(&self, index: usize) -> usize {
        self.general.get(index).map_or(1, |position| position.boards.len())
    }

    /// Every position's state in a flat batch; nothing in any other.
    pub fn cells(&self) -> &[i64] {
        &self.cells
    }

    /// Every position of a batch that is not flat; none of a flat one.
    pub fn general(&self) -> &[Position] {
        &self.general
    }

    /// The state of one position of a flat batch.
    #[inline]
    pub fn integers(&self, index: usize) -> &[i64] {
        &self.cells[index * self.width..][..self.width]
    }

    #[inline]
    pub fn to_move(&self, index: usize) -> Player {
        self.sides[index]
    }

    pub fn position(&self, index: usize) -> Position {
        match self.general.get(index) {
            Some(position) => position.clone(),
            None => Position::of_integers(self.integers(index), self.sides[index]),
        }
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        (0..self.len()).map(|index| self.position(index))
    }
}
