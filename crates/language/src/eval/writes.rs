//! Carries out assignments: the boards that a move, or the input's `boards`, makes from one.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::{Board, Domain, Evaluated, Fault, Frame, Local, Sequence, Value, narrow};
use crate::rules::{Assignment, Piece};

/// `None` if a value is outside its domain. With no domains, any value is allowed.
pub fn make_boards(pieces: &[Piece], domains: &[Domain], frame: &mut Frame) -> Evaluated<Option<SmallVec<[Board; 2]>>> {
    let (mut writes, mut count) = (SmallVec::<[Write; 4]>::new(), 0);
    for piece in pieces {
        let mut add_board = |frame: &mut Frame| {
            let own = writes.len();
            for assignment in piece {
                let write = Write::evaluate(count, assignment, frame)?;
                if write.indices[0].is_some() && writes[own..].iter().any(|other| other.overlaps(&write)) {
                    let name = &frame.rules.state[assignment.variable].name;
                    return Err(Fault::new(msg!("item-written-twice", name = name), assignment.span));
                }
                writes.push(write);
            }
            count += 1;
            if !piece.clauses.is_empty() {
                let board_bytes = size_of::<Board>() + size_of_val(frame.state);
                frame.meter.budget().check_memory(4 * (count * board_bytes + size_of_val(writes.as_slice())))?;
            }
            Ok(ControlFlow::Continue(()))
        };
        let _ = if piece.clauses.is_empty() {
            add_board(frame)?
        } else {
            frame.each_binding(&piece.clauses, &mut add_board)?
        };
    }
    let is_allowed = |write: &Write| domains.get(write.assignment.variable).is_none_or(|it| write.is_allowed_by(it));
    if !writes.iter().all(is_allowed) {
        return Ok(None);
    }
    let mut boards = SmallVec::<[Board; 2]>::new();
    (0..count).for_each(|_| boards.push(frame.state.to_vec()));
    for write in &writes {
        write.apply(&mut boards[write.board], frame)?;
    }
    Ok(Some(boards))
}

/// An assignment that is evaluated, but not yet carried out.
struct Write<'r> {
    board: usize,
    assignment: &'r Assignment,
    indices: [Option<usize>; 2],
    value: Local,
}

impl<'r> Write<'r> {
    fn evaluate(board: usize, assignment: &'r Assignment, frame: &mut Frame) -> Evaluated<Self> {
        let (old, mut indices) = (&frame.state[assignment.variable], [None; 2]);
        if let Some(index) = &assignment.index {
            let at = frame.index_in(old.length().unwrap_or(0) as i128, index, index.span)? as usize;
            indices[0] = Some(at);
            if let (Some(index), Value::Rows(rows)) = (&assignment.inner_index, old) {
                indices[1] = Some(frame.index_in(rows.row(at).len() as i128, index, index.span)? as usize);
            }
        }
        Ok(Write { board, assignment, indices, value: frame.local(&assignment.value)? })
    }

    fn overlaps(&self, other: &Write) -> bool {
        let mut pairs = self.indices.iter().zip(other.indices);
        self.assignment.variable == other.assignment.variable
            && pairs.all(|(own, other)| own.zip(other).is_none_or(|(a, b)| a == b))
    }

    fn is_allowed_by(&self, domain: &Domain) -> bool {
        match &self.value {
            Local::Scalar(value) => domain.allows(*value),
            Local::Sequence(list) if list.is_empty() || domain.is_unlimited() => true,
            Local::Sequence(Sequence::Range { first, len }) => {
                domain.allows(*first) && domain.allows(first + (len - 1))
            }
            Local::Sequence(Sequence::Rows(rows)) => rows.flat().iter().all(|item| domain.allows(item.into())),
            Local::Sequence(list) => list.iter().all(|item| domain.allows(item)),
        }
    }

    fn apply(&self, board: &mut Board, frame: &mut Frame) -> Evaluated<()> {
        let (place, span) = (&mut board[self.assignment.variable], self.assignment.span);
        *place = match (&*place, self.indices, self.value.clone()) {
            (Value::List(list), [Some(index), _], Local::Scalar(item)) => {
                frame.meter.spend(list.len() as u64 / 8)?;
                let mut items: Vec<i64> = list.iter().collect();
                items[index] = narrow(item, span)?;
                Value::List(items.into())
            }
            (Value::Rows(rows), [Some(row), index], value) => {
                frame.meter.spend((rows.len() + rows.flat().len()) as u64 / 8)?;
                Value::Rows(match (index, value) {
                    (Some(index), Local::Scalar(item)) => rows.with_item(row, index, narrow(item, span)?),
                    (_, value) => rows.with_row(row, &frame.stored(value.into_sequence(), span)?),
                })
            }
            (_, _, Local::Scalar(value)) => Value::Integer(narrow(value, span)?),
            (_, _, value) => frame.kept(value, span)?,
        };
        Ok(())
    }
}
