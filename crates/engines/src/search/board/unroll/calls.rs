//! The builtins.

use whowins_language::eval::{List as Row, Local, Locals, Sequence, integers};
use whowins_language::rules::{Builtin, Expr, ExprKind, Signature, Type};

use super::{Entry, List, Outcome, TOO_MANY_VALUES, Unroller, Value, declined};
use crate::search::board::logic::{ALWAYS, NEVER, Number, Test};

/// The most boards that the reference evaluator is asked about for one call.
const MOST_CASES: usize = 1024;

/// An item or a row to replace, where the test holds.
pub(super) struct Change {
    pub test: Test,
    /// The place, and in a grid perhaps the column.
    pub indices: Vec<Number>,
    pub value: Value,
}

impl Unroller<'_> {
    pub(super) fn call(&mut self, builtin: Builtin, arguments: &[Expr], call: &Expr) -> Outcome<Value> {
        Ok(match (builtin, builtin.signature(), arguments) {
            (Builtin::Len, _, [list]) => self.value(list).and_then(|list| self.length(&list)).map(Value::Number)?,
            (Builtin::Any | Builtin::All, _, [list]) => Value::Truth(self.quantified(builtin == Builtin::All, list)?),
            (Builtin::First, _, [list]) => self.first(list, call.ty)?,
            (Builtin::Reversed, _, [list]) => {
                List::of(self.entries_of(list)?.entries.iter().rev().cloned().collect()).into()
            }
            (Builtin::Reachable, _, [from, to, first]) if let Some(nodes) = self.reachable(from, to, first)? => nodes,
            (Builtin::Without, _, [list, places]) => self.without(list, places)?,
            (Builtin::Replaced, _, [list, columns @ ..]) => {
                let (list, changes) = (self.value(list)?, self.changes(columns)?);
                self.replaced(&list, changes)?
            }
            (_, Signature::Number(meaning), [value]) => {
                let number = self.number(value)?;
                Value::Number(match self.logic.digits(&number).filter(|_| builtin == Builtin::Popcount) {
                    Some(digits) => {
                        digits.into_iter().fold(Number::default(), |sum, it| sum.plus(&self.logic.one_if(it)))
                    }
                    None => self.mapped(&number, &Number::default(), |value, _| meaning(value))?,
                })
            }
            (_, Signature::Fold(_), [list]) if list.ty.is_list() => {
                let list = self.entries_of(list)?;
                self.combined(builtin, &list.entries)?
            }
            (_, Signature::Fold(_), _) => {
                let entries =
                    arguments.iter().map(|it| self.value(it).map(Entry::always)).collect::<Outcome<Vec<_>>>()?;
                self.combined(builtin, &entries)?
            }
            _ => self.case_by_case(call)?,
        })
    }

    /// Goes through a list as the language does, up to the first entry that is `decisive`. Gives where each is that.
    fn until(
        &mut self,
        list: &Expr,
        mut decisive: impl FnMut(&mut Self, &Entry) -> Outcome<Test>,
    ) -> Outcome<Vec<(Test, Value)>> {
        let (mut found, mut known) = (Vec::<(Test, Value)>::new(), self.faults.len());
        self.each_item(list, &mut |it, entry| {
            let test = decisive(it, &entry)?;
            let test = it.logic.and(entry.is_present, test);
            it.excuse_faults(&mut known, &found);
            found.extend((test != NEVER).then_some((test, entry.item)));
            Ok(test != ALWAYS)
        })?;
        self.excuse_faults(&mut known, &found);
        Ok(found)
    }

    /// The faults from `known` on don't happen where evaluation has ended before them.
    fn excuse_faults(&mut self, known: &mut usize, found: &[(Test, Value)]) {
        for at in std::mem::replace(known, self.faults.len())..self.faults.len() {
            let goes_on: Vec<Test> = found.iter().map(|it| self.logic.not(it.0)).collect();
            self.faults[at] = self.logic.all(goes_on.into_iter().chain([self.faults[at]]));
        }
    }

    fn quantified(&mut self, is_all: bool, list: &Expr) -> Outcome<Test> {
        let found = self.until(list, |it, entry| {
            let test = it.as_truth(&entry.item)?;
            let test = it.narrowed(test);
            Ok(if is_all { it.logic.not(test) } else { test })
        })?;
        let tests: Vec<Test> = found.into_iter().map(|it| if is_all { self.logic.not(it.0) } else { it.0 }).collect();
        Ok(if is_all { self.logic.all(tests) } else { self.logic.any(tests) })
    }

    fn first(&mut self, list: &Expr, ty: Type) -> Outcome<Value> {
        let (mut cases, mut none_before) = (Vec::new(), ALWAYS);
        for (test, item) in self.until(list, |_, _| Ok(ALWAYS))? {
            let test = self.narrowed(test);
            cases.push((self.logic.and(none_before, test), item));
            let is_absent = self.logic.not(test);
            none_before = self.logic.and(none_before, is_absent);
        }
        self.fault(none_before);
        cases.push((none_before, Value::nothing(ty)));
        cases.retain(|case| case.0 != NEVER);
        if cases.is_empty() { Ok(Value::nothing(ty)) } else { self.selected(cases) }
    }

    fn combined(&mut self, builtin: Builtin, entries: &[Entry]) -> Outcome<Value> {
        let needs_one = matches!(builtin, Builtin::Min | Builtin::Max);
        let (mut so_far, mut has_one) = (Value::Number(Number::default()), Test::from(!needs_one));
        for entry in entries {
            let before = self.as_number(&so_far)?;
            so_far = if builtin == Builtin::Sum {
                let added = self.either(entry.is_present, entry.item.clone(), Value::Number(Number::default()))?;
                Value::Number(before.plus(&self.as_number(&added)?))
            } else {
                let item = self.as_number(&entry.item)?;
                let both = self.mapped(&item, &before, |item, before| integers::combine(builtin, before, item).ok())?;
                let next = self.either(has_one, Value::Number(both), entry.item.clone())?;
                self.either(entry.is_present, next, so_far)?
            };
            has_one = self.logic.or(has_one, entry.is_present);
            self.spend(1 + before.parts.len() / 8)?;
        }
        self.fault_unless(has_one);
        Ok(so_far)
    }

    /// The entries that an effect with this index is about, where `test` holds.
    fn places_of_effect(&mut self, list: &Value, test: Test, index: &Number) -> Outcome<Vec<(Test, usize)>> {
        let forks_left = self.forks_left;
        self.forks_left *= usize::from(test == ALWAYS);
        let places = self.assuming(test, |it| {
            let places = it.entries(list).and_then(|list| it.places(&list, index))?;
            if places.iter().all(|place| place.0 != ALWAYS) {
                it.is_inside(list, index).map(|is_inside| it.fault_unless(is_inside))?;
            }
            Ok(places)
        });
        self.forks_left = forks_left;
        Ok(places?.into_iter().flatten().map(|(is_here, at)| (self.logic.and(test, is_here), at)).collect())
    }

    fn without(&mut self, list: &Expr, places: &Expr) -> Outcome<Value> {
        let list = self.value(list)?;
        let mut entries = self.entries(&list)?.entries.clone();
        for place in &self.entries_of(places)?.entries {
            let index = self.as_number(&place.item)?;
            for (test, at) in self.places_of_effect(&list, place.is_present, &index)? {
                let stays = self.logic.not(test);
                entries[at].is_present = self.logic.and(entries[at].is_present, stays);
            }
        }
        self.list_of(entries)
    }

    /// The columns are the places, perhaps those in a row, and the values. The same clauses have made them.
    fn changes(&mut self, columns: &[Expr]) -> Outcome<Vec<Change>> {
        let columns = columns.iter().map(|column| self.entries_of(column)).collect::<Outcome<Vec<_>>>()?;
        let (values, places) = columns.split_last().expect("there are values");
        let tests = |list: &List| list.entries.iter().map(|entry| entry.is_present).collect::<Vec<_>>();
        if places.iter().any(|column| tests(column) != tests(values)) {
            return Err(declined("places and values are not in step"));
        }
        let mut change = |(at, entry): (usize, &Entry)| {
            let indices =
                places.iter().map(|column| self.as_number(&column.entries[at].item)).collect::<Outcome<_>>()?;
            Ok(Change { test: entry.is_present, indices, value: entry.item.clone() })
        };
        values.entries.iter().enumerate().map(&mut change).collect()
    }

    pub(super) fn replaced(&mut self, list: &Value, changes: Vec<Change>) -> Outcome<Value> {
        let mut changed = List::clone(&*self.entries(list)?);
        let (mut of_entry, count) = (std::collections::BTreeMap::<usize, Vec<Change>>::new(), changed.entries.len());
        for Change { test, indices, value } in changes {
            for (test, at) in self.places_of_effect(list, test, &indices[0])? {
                of_entry.entry(at).or_default().push(Change {
                    test,
                    indices: indices[1..].to_vec(),
                    value: value.clone(),
                });
            }
        }
        for (at, changes) in of_entry {
            let (whole, inside): (Vec<_>, Vec<_>) = changes.into_iter().partition(|it| it.indices.is_empty());
            let (mut item, mut is_written) =
                (changed.entries[at].item.clone(), self.logic.any(inside.iter().map(|it| it.test)));
            if !inside.is_empty() {
                item = self.replaced(&item, inside)?;
            }
            for Change { test, value, .. } in whole {
                let is_twice = self.logic.and(test, is_written);
                self.fault(is_twice);
                (item, is_written) = (self.either(test, value, item)?, self.logic.or(test, is_written));
            }
            changed.entries[at].item = item;
        }
        self.spend(count / 2)?;
        Ok(changed.into())
    }

    /// Asks the reference evaluator about each value that the operands can have.
    pub(super) fn case_by_case(&mut self, expr: &Expr) -> Outcome<Value> {
        let (mut plain, mut cases) = (expr.clone(), vec![(ALWAYS, Locals::new())]);
        for (slot, (operand, stand_in)) in expr.children().into_iter().zip(plain.children_mut()).enumerate() {
            stand_in.kind = ExprKind::Local(slot);
            let values = self.value(operand).and_then(|value| self.each_value(&value, operand.ty))?;
            cases = self.product(cases, values.into_iter().map(|(test, value)| (test, Some(value))).collect())?;
        }
        let mut results = Vec::new();
        for (test, locals) in cases {
            let result = self.evaluated(&plain, locals)?;
            self.fault(if result.is_none() { test } else { NEVER });
            results.push((test, result.unwrap_or_else(|| Value::nothing(expr.ty))));
        }
        if results.is_empty() { Ok(Value::nothing(expr.ty)) } else { self.selected(results) }
    }

    /// Appends each value, or nothing, to each case.
    fn product(
        &mut self,
        cases: Vec<(Test, Locals)>,
        values: Vec<(Test, Option<Local>)>,
    ) -> Outcome<Vec<(Test, Locals)>> {
        let mut longer = Vec::new();
        for (so_far, locals) in &cases {
            for (test, value) in &values {
                let test = self.logic.and(*so_far, *test);
                longer.extend((test != NEVER).then(|| (test, locals.iter().chain(value).cloned().collect())));
            }
            self.spend(values.len() * (1 + locals.len() / 4))?;
            (longer.len() <= MOST_CASES).then_some(()).ok_or(TOO_MANY_VALUES)?;
        }
        Ok(longer)
    }

    fn each_value(&mut self, value: &Value, ty: Type) -> Outcome<Vec<(Test, Local)>> {
        let list = match value {
            Value::Fixed(list) => return Ok(vec![(ALWAYS, Local::Sequence(list.clone()))]),
            Value::List(list) => list,
            _ => {
                let cases = self.as_number(value).and_then(|number| self.cases(&number))?;
                return Ok(cases.into_iter().map(|(test, value)| (test, Local::Scalar(value))).collect());
            }
        };
        let mut cases = vec![(ALWAYS, Locals::new())];
        for entry in &list.entries {
            let (is_present, items) =
                (self.narrowed(entry.is_present), self.each_value(&entry.item, ty.item().unwrap_or(ty))?);
            let mut values: Vec<_> =
                items.into_iter().map(|it| (self.logic.and(is_present, it.0), Some(it.1))).collect();
            values.push((self.logic.not(is_present), None));
            cases = self.product(cases, values)?;
        }
        let row = |item: Local| match item {
            Local::Sequence(row) => row.iter().map(i64::try_from).collect::<Result<Row, _>>().ok(),
            Local::Scalar(_) => None,
        };
        let number = |item: Local| if let Local::Scalar(value) = item { Some(value) } else { None };
        let joined = |items: Locals| match ty.is_nested() {
            true => items.into_iter().map(row).collect::<Option<_>>().map(Sequence::Rows),
            false => items.into_iter().map(number).collect::<Option<Vec<_>>>().map(Sequence::from),
        };
        let lists = cases.into_iter().map(|(test, items)| Some((test, Local::Sequence(joined(items)?))));
        lists.collect::<Option<_>>().ok_or(declined("a row's items are too large"))
    }
}
