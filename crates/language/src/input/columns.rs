//! Reads lists, several side by side, and their rows.

use super::reader::{Case, Reader};
use super::text_list;
use crate::eval::{Failure, Rows, Value};
use crate::rules::{InputColumn, Slot, Target, Type};
use crate::text::Diagnostic;

/// A list that is being read.
#[derive(Default)]
struct Gathered {
    integers: Vec<i64>,
    text: String,
    /// For each row, how many items it and the rows before it hold.
    ends: Vec<usize>,
}

impl Reader<'_> {
    pub(super) fn columns(
        &mut self,
        columns: &[InputColumn],
        length: usize,
        case: &mut Case,
        board: Option<usize>,
    ) -> Result<(), Failure> {
        let rules = self.rules;
        let type_of = |it: &InputColumn| {
            if let Target::Variable(slot) = it.target { rules.variable(slot).ty } else { Type::Integer }
        };
        let mut lists: Vec<_> = columns.iter().map(|column| (column, type_of(column), Gathered::default())).collect();
        // An item takes two bytes of input, so a false length allocates nothing much.
        let capacity = length.min(self.tokens.bytes_left() / 2 + 1);
        self.hold(capacity * columns.len() * size_of::<i64>())?;
        lists
            .iter_mut()
            .filter(|(_, ty, _)| *ty == Type::List)
            .for_each(|(.., list)| list.integers.reserve_exact(capacity));
        let mut first = 0;
        if let [(_, Type::List, list)] = &mut lists[..] {
            self.leading_integers(length, &mut list.integers);
            first = list.integers.len();
        }
        for index in first..length {
            let item = Some((index, length));
            for &mut (column, ty, ref mut list) in &mut lists {
                match (column.target, ty) {
                    (target, Type::List) => list.integers.push(self.integer(target, item)?),
                    (target, Type::Text) => list.text.push_str(self.word(target, item)?),
                    (target @ Target::Count(count), _) => case.counts[count] = self.integer(target, item)?,
                    (target, _) => {
                        let wanted = column.row_length.as_ref().map(|it| self.length(it, case, board.unwrap_or(0)));
                        self.row(target, ty, wanted.transpose()?, item, list)?;
                    }
                }
            }
        }
        for (column, ty, Gathered { integers, text, ends }) in lists {
            let Target::Variable(slot) = column.target else { continue };
            let items = if ty.innermost() == Type::Character { text_list(rules, slot, text) } else { integers.into() };
            case.store(
                slot,
                board,
                if ty.is_nested() { Value::Rows(Rows::new(items, ends)) } else { Value::List(items) },
            );
        }
        Ok(())
    }

    fn row(
        &mut self,
        target: Target,
        ty: Type,
        wanted: Option<usize>,
        item: Option<(usize, usize)>,
        list: &mut Gathered,
    ) -> Result<(), Failure> {
        let length = match target {
            Target::Variable(slot) if ty == Type::Words => self.letters(slot, wanted, item, &mut list.text)?,
            Target::Variable(slot) => {
                let length = wanted.map_or_else(|| self.length_of(slot), Ok)?;
                self.hold(length.min(self.tokens.bytes_left()) * 2 * size_of::<i64>())?;
                let end = list.integers.len().saturating_add(length);
                self.leading_integers(length, &mut list.integers);
                while list.integers.len() < end {
                    list.integers.push(self.integer(target, item)?);
                }
                length
            }
            _ => (0..wanted.unwrap_or(1)).try_for_each(|_| self.word(target, item).map(drop)).map(|()| 0)?,
        };
        // Empty rows take no input, so only this bounds their number.
        self.hold(3 * size_of::<usize>())?;
        list.ends.push(list.ends.last().unwrap_or(&0) + length);
        Ok(())
    }

    /// Adds one word, or else words until they hold the wanted number of characters; gives the number.
    fn letters(
        &mut self,
        slot: Slot,
        wanted: Option<usize>,
        item: Option<(usize, usize)>,
        text: &mut String,
    ) -> Result<usize, Failure> {
        let mut count = 0;
        while count < wanted.unwrap_or(1) {
            let word = self.word(Target::Variable(slot), item)?;
            count += word.chars().count();
            text.push_str(word);
        }
        match wanted {
            Some(wanted) if count > wanted => {
                let message = msg!("row-length", name = self.rules.variable(slot).name, wanted = wanted, found = count);
                Err(self.placed(Diagnostic::error(message).hint(msg!("input-ended-hint")), self.last_span))
            }
            _ => Ok(count),
        }
    }
}
