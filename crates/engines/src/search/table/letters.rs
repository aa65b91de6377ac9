//! Amounts that one letter of a text decides, as on a grid of signs. They are looked up instead of computed.

use std::ops::Range;

use whowins_language::eval::Items;

use super::diagonals::{Diagonal, Diagonals};
use crate::analysis::{Atom, Column, Condition, Term, Variable};
use crate::search::cell::Cell;
use crate::search::vector::vectorised;

pub struct LetterGains {
    column: Column,
    /// The letter's index is this slope times the lane, plus the term.
    slope: i64,
    first: Term,
    /// 1 or -1, if from one level to the next the letters move to the neighbouring diagonal.
    drift: Option<i64>,
    /// Each letter that occurs, with its amount.
    amounts: Vec<(u8, i64)>,
}

/// The letters of some lanes.
pub struct LetterRow<'a> {
    gains: &'a LetterGains,
    /// By ascending index.
    letters: &'a [u8],
}

impl LetterGains {
    /// With more, a comparison for each is no quicker than the kernel.
    const MOST_LETTERS: usize = 8;

    pub fn of(amount: &Term, lane: Variable) -> Option<LetterGains> {
        let item = first_item(amount)?;
        let Atom::Item(column, index) = item else { return None };
        let (slope, first) = index.split(lane).filter(|(slope, _)| *slope != 0)?;
        let amount_of = |&letter: &u8| Some((letter, with_item(amount, item, letter.into()).as_constant()?));
        let letters = column.list().distinct_bytes().filter(|letters| letters.len() <= Self::MOST_LETTERS)?;
        let per_level = first.split(0).filter(|(_, rest)| rest.as_constant().is_some());
        let moves_by = |drift: &i64| {
            per_level.as_ref().is_some_and(|it| (i128::from(it.0) - i128::from(*drift)) % i128::from(slope) == 0)
        };
        Some(LetterGains {
            drift: [1, -1].into_iter().find(moves_by),
            column: column.clone(),
            slope,
            first,
            amounts: letters.iter().map(amount_of).collect::<Option<_>>()?,
        })
    }

    /// `None` if a lane has no letter. `is_alone` says that the next row of this pass is that of the next level.
    pub fn along<'a>(
        &'a self,
        lanes: &Range<i64>,
        values: &[i64],
        diagonals: &'a mut Diagonals,
        is_alone: bool,
    ) -> Option<LetterRow<'a>> {
        let (Items::Bytes(letters), at_zero) = (self.column.list().items(), self.first.evaluate(values)?) else {
            return None;
        };
        let index = |lane: i64| {
            at_zero.checked_add(self.slope.checked_mul(lane)?).filter(|it| (0..self.column.len()).contains(it))
        };
        let first = index(lanes.start)?.min(index(lanes.end - 1)?) as usize;
        let (stride, count) = (self.slope.unsigned_abs() as usize, (lanes.end - lanes.start) as usize);
        let wanted = Diagonal { column: &self.column, letters, first, stride, count };
        Some(LetterRow { gains: self, letters: diagonals.letters(wanted, self.drift.filter(|_| is_alone)) })
    }
}

impl LetterRow<'_> {
    /// Writes the amounts of the lanes after the first `skipped`.
    pub fn write<T: Cell>(&self, skipped: usize, out: &mut [T]) {
        let is_reversed = self.gains.slope < 0;
        let from = if is_reversed { self.letters.len() - skipped - out.len() } else { skipped };
        let letters = &self.letters[from..][..out.len()];
        let Some((&(_, usual), others)) = self.gains.amounts.split_first() else { return };
        vectorised!({
            out.fill(T::own(usual.into()));
            for &(letter, amount) in others {
                let amount = T::own(amount.into());
                out.iter_mut()
                    .zip(letters)
                    .for_each(|(gain, &it)| *gain = std::hint::select_unpredictable(it == letter, amount, *gain));
            }
            if is_reversed {
                out.reverse();
            }
        });
    }
}

fn first_item(term: &Term) -> Option<&Atom> {
    fn of_condition(condition: &Condition) -> Option<&Atom> {
        match condition {
            Condition::AtLeastZero(term) | Condition::Zero(term) | Condition::NonZero(term) => first_item(term),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().find_map(of_condition),
        }
    }
    term.parts.iter().find_map(|(atom, _)| match atom {
        Atom::Variable(_) => None,
        Atom::Item(..) => Some(atom),
        Atom::Operation(_, sides) => sides.iter().find_map(first_item),
        Atom::If(parts) => of_condition(&parts.0),
    })
}

fn with_item(term: &Term, item: &Atom, value: i64) -> Term {
    let of_part = |part: &Term| with_item(part, item, value);
    term.map_atoms(|atom| match atom {
        _ if atom == item => value.into(),
        Atom::Variable(_) | Atom::Item(..) => atom.clone().into(),
        Atom::Operation(operation, sides) => Term::apply(*operation, of_part(&sides[0]), of_part(&sides[1])),
        Atom::If(parts) => Term::choice(parts.0.map_terms(&of_part), of_part(&parts.1), of_part(&parts.2)),
    })
}
