//! The state as values over cells, and what a new value means for the cells.

use std::ops::Range;

use super::{Entry, Halt, List, Outcome, Unroller, Value, declined};
use crate::search::board::layout::{ABSENT, LARGEST};
use crate::search::board::logic::{ALWAYS, Cell, Codes, NEVER, Number, Test};
use crate::search::board::usage::Keeping;

pub(super) type Writes = Vec<(Cell, Vec<(Test, usize)>)>;

impl Unroller<'_> {
    fn holds(&mut self, cell: Cell, value: i64) -> Test {
        self.layout.code(cell, value).map_or(NEVER, |code| self.logic.holds_one_of(cell, Codes::only(code)))
    }

    pub(super) fn variable(&mut self, variable: usize) -> Value {
        let (field, ty) = (&self.layout.fields[variable], self.referee.rules.state[variable].ty);
        if field.has_flags() {
            let (mut entries, mut mask) = (Vec::new(), Number::default());
            for (cell, member) in field.cells().zip(&field.members) {
                let is_present = self.holds(cell, 1);
                // Made in order, so that a count of the flags has them in that order too.
                let one = self.logic.one_if(is_present);
                if let (Keeping::Digits, Some(place)) = (field.keeping, member.as_integer()) {
                    mask = mask.plus_times(&one, 1 << place);
                }
                entries.push(Entry { is_present, item: Value::stored(member), origin: Some(cell) });
            }
            return if ty.is_list() { List::of(entries).into() } else { Value::Number(mask) };
        }
        let mut row = |cells: &Range<Cell>| {
            let mut entry = |cell| {
                let is_absent = self.holds(cell, ABSENT);
                Entry { is_present: self.logic.not(is_absent), item: Value::Cell(cell), origin: None }
            };
            Value::from(List { is_packed: true, ..List::of(cells.clone().map(&mut entry).collect()) })
        };
        match ty {
            _ if ty.is_nested() => List::of(field.rows.iter().map(|cells| Entry::always(row(cells))).collect()).into(),
            _ if ty.is_list() => row(&field.rows[0]),
            _ => Value::Cell(field.rows[0].start),
        }
    }

    /// Where the variable may take this value, or this item.
    pub(super) fn allows(&mut self, variable: usize, value: &Value) -> Outcome<Test> {
        let (domain, field) = (&self.referee.domains[variable], &self.layout.fields[variable]);
        match value {
            _ if domain.is_unlimited() => Ok(ALWAYS),
            Value::Cell(cell) if field.rows.iter().any(|row| row.contains(cell)) => Ok(ALWAYS),
            _ if value.is_list() => {
                let mut parts = Vec::new();
                for entry in &self.entries(value)?.entries {
                    let is_allowed = self.allows(variable, &entry.item)?;
                    let is_absent = if is_allowed == ALWAYS { NEVER } else { self.logic.not(entry.is_present) };
                    parts.push(self.logic.or(is_absent, is_allowed));
                }
                Ok(self.logic.all(parts))
            }
            _ => {
                let number = self.as_number(value)?;
                let Some(letters) = &self.referee.rules.state[variable].alphabet else {
                    return Ok(self.logic.within(
                        &number,
                        domain.low.unwrap_or(i128::MIN),
                        domain.high.unwrap_or(i128::MAX),
                    ));
                };
                let is_letter = |&letter: &char| self.logic.equal(&number, &i128::from(u32::from(letter)).into());
                let parts: Vec<Test> = letters.iter().map(is_letter).collect();
                Ok(self.logic.any(parts))
            }
        }
    }

    /// Adds the changes of cells that give the variable this value.
    pub(super) fn store(&mut self, variable: usize, value: &Value, writes: &mut Writes) -> Outcome<()> {
        let (field, ty) = (&self.layout.fields[variable], self.referee.rules.state[variable].ty);
        if field.has_flags() {
            for (cell, is_set) in field.cells().zip(self.flags(variable, value)?) {
                let cases = vec![(self.logic.not(is_set), 0), (is_set, 1)];
                self.write(variable, cell, cases, writes);
            }
            return Ok(());
        }
        let rows = match ty {
            _ if ty.is_nested() => self.items_for(variable, value, field.rows.len(), false)?,
            _ if ty.is_list() => vec![value.clone()],
            _ => vec![List::of(vec![Entry::always(value.clone())]).into()],
        };
        let old_rows = match &self.state[variable] {
            Value::List(rows) if ty.is_nested() => rows.entries.iter().map(|entry| entry.item.clone()).collect(),
            whole => vec![whole.clone()],
        };
        for ((cells, row), old) in field.rows.iter().zip(rows).zip(old_rows) {
            if matches!((&row, &old), (Value::List(row), Value::List(old)) if std::rc::Rc::ptr_eq(row, old)) {
                continue;
            }
            let mut items = self.items_for(variable, &row, cells.len(), field.keeping != Keeping::Whole)?.into_iter();
            for cell in cells.clone() {
                let cases = match items.next() {
                    Some(Value::Cell(same)) if same == cell => continue,
                    Some(item) => self.as_number(&item).and_then(|number| self.cases(&number))?,
                    None => vec![(ALWAYS, ABSENT.into())],
                };
                self.write(variable, cell, cases, writes);
            }
        }
        Ok(())
    }

    /// The items of a list that has to fill so many places, or if it `is_a_stack`, to fit them.
    fn items_for(&mut self, variable: usize, list: &Value, places: usize, is_a_stack: bool) -> Outcome<Vec<Value>> {
        let old = self.entries(list)?;
        let narrowed = old.entries.iter().map(|it| Entry { is_present: self.narrowed(it.is_present), ..it.clone() });
        let list = List::of(narrowed.collect());
        if let Some(open) = list.entries.iter().find(|it| it.is_present != ALWAYS).filter(|_| is_a_stack) {
            let is_present = self.logic.one_if(open.is_present);
            return self.settled(&is_present).and(Err(declined("a list varies too much in length")));
        }
        match list.entries.len() {
            length if list.is_full() && (length == places || is_a_stack && length < places) => {
                Ok(list.entries.into_iter().map(|entry| entry.item).collect())
            }
            length => Err(Halt::Reshaped(variable, length)),
        }
    }

    /// Where each of a variable's flags is set, if it has this value.
    fn flags(&mut self, variable: usize, value: &Value) -> Outcome<Vec<Test>> {
        let field = &self.layout.fields[variable];
        let mut flags = vec![NEVER; field.members.len()];
        let members: Vec<(Test, i128)> = match field.keeping {
            Keeping::Digits => {
                let number = self.as_number(value).map(|number| self.narrowed_number(&number))?;
                self.logic.digits(&number).ok_or(Halt::Reshaped(variable, 0))?.into_iter().zip(0..).collect()
            }
            Keeping::Set => {
                let mut members = Vec::new();
                for entry in &self.entries(value)?.entries {
                    let cases = self.as_number(&entry.item).and_then(|number| self.cases(&number))?;
                    members
                        .extend(cases.into_iter().map(|(test, value)| (self.logic.and(test, entry.is_present), value)));
                }
                members
            }
            _ => {
                let (list, mut next) = (self.entries(value)?, field.rows[0].start);
                for entry in &list.entries {
                    let is_present = self.narrowed(entry.is_present);
                    if is_present == NEVER {
                        continue;
                    }
                    let reshaped = || Halt::Reshaped(variable, list.entries.len());
                    let cell =
                        entry.origin.filter(|cell| (next..field.rows[0].end).contains(cell)).ok_or_else(reshaped)?;
                    let at = cell - field.rows[0].start;
                    (self.same(&entry.item, &Value::stored(&field.members[at]))? == ALWAYS)
                        .then_some(())
                        .ok_or_else(reshaped)?;
                    (flags[at], next) = (is_present, cell + 1);
                }
                return Ok(flags);
            }
        };
        for (test, member) in members {
            let test = self.narrowed(test);
            match field.members.iter().position(|it| it.as_integer().map(i128::from) == Some(member)) {
                Some(at) => {
                    let is_twice = self.logic.and(flags[at], test);
                    self.fault(is_twice);
                    flags[at] = self.logic.or(flags[at], test);
                }
                None => self.lacks(variable, test, member),
            }
        }
        Ok(flags)
    }

    fn lacks(&mut self, variable: usize, test: Test, value: i128) {
        if self.fault(test) {
            self.missing[variable].extend(i64::try_from(value).ok().filter(|it| it.unsigned_abs() < LARGEST));
        }
    }

    fn write(&mut self, variable: usize, cell: Cell, cases: Vec<(Test, i128)>, writes: &mut Writes) {
        let mut changes = Vec::new();
        for (test, value) in cases {
            let Some(code) = i64::try_from(value).ok().and_then(|value| self.layout.code(cell, value)) else {
                self.lacks(variable, test, value);
                continue;
            };
            let differs = self.possible[cell] - Codes::only(code);
            let test = match self.narrowed(test) {
                _ if differs.is_empty() => NEVER,
                ALWAYS => ALWAYS,
                test if self.logic.hull(test).iter().any(|it| it.0 == cell && !it.1.contains(code)) => test,
                test => {
                    let differs = self.logic.holds_one_of(cell, differs);
                    self.logic.and(test, differs)
                }
            };
            changes.extend((test != NEVER).then_some((test, code)));
        }
        writes.extend((!changes.is_empty()).then_some((cell, changes)));
    }
}
