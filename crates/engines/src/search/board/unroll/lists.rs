//! Lists whose items, and whose lengths too, depend on the board.

use std::rc::Rc;

use whowins_language::eval::Sequence;
use whowins_language::rules::{Expr, ExprKind, Type};

use super::{Entry, Halt, List, Outcome, Unroller, Value, declined};
use crate::search::board::logic::{ALWAYS, NEVER, Number, Test};

const LONGEST: usize = 1 << 14;
const TOO_LONG: Halt = declined("a list is too long to write out");

impl Entry {
    pub(super) fn always(item: Value) -> Entry {
        Entry { is_present: ALWAYS, item, origin: None }
    }
}

impl List {
    pub(super) fn of(mut entries: Vec<Entry>) -> List {
        entries.retain(|entry| entry.is_present != NEVER);
        List { is_packed: entries.iter().rev().skip(1).all(|entry| entry.is_present == ALWAYS), entries }
    }

    pub(super) fn is_full(&self) -> bool {
        self.entries.iter().all(|entry| entry.is_present == ALWAYS)
    }
}

impl From<List> for Value {
    fn from(list: List) -> Value {
        Value::List(list.into())
    }
}

impl Unroller<'_> {
    pub(super) fn entries(&mut self, list: &Value) -> Outcome<Rc<List>> {
        match list {
            Value::List(list) => Ok(list.clone()),
            Value::Fixed(list) if list.len() <= LONGEST as i128 => {
                self.spend(list.len() as usize)?;
                Ok(List::of((0..list.len()).map(|at| Entry::always(Value::of(list.item(at)))).collect()).into())
            }
            _ => Err(TOO_LONG),
        }
    }

    pub(super) fn entries_of(&mut self, list: &Expr) -> Outcome<Rc<List>> {
        self.value(list).and_then(|list| self.entries(&list))
    }

    /// The index of each entry, where it is present; and then the length.
    pub(super) fn ranks(&mut self, list: &List) -> Outcome<Vec<Number>> {
        self.spend(list.entries.len() * if list.is_full() { 1 } else { 2 + list.entries.len() / 8 })?;
        let (mut ranks, mut count) = (Vec::new(), Number::default());
        for (entry, at) in list.entries.iter().zip(0..) {
            ranks.push(if list.is_packed { Number::from(at) } else { count.clone() });
            count = count.plus(&self.logic.one_if(entry.is_present));
        }
        ranks.push(if list.is_packed && !list.is_full() { self.packed_length(list) } else { count });
        Ok(ranks)
    }

    /// Each case says which entries are present, so that nothing about them is open once it is assumed.
    fn packed_length(&mut self, list: &List) -> Number {
        let mut tests: Vec<Test> = list.entries.iter().map(|entry| self.logic.not(entry.is_present)).collect();
        let mut cases = vec![(self.logic.all(tests.clone()), 0)];
        for (at, entry) in list.entries.iter().enumerate() {
            tests[at] = entry.is_present;
            cases.push((self.logic.all(tests.clone()), at as i128 + 1));
        }
        self.logic.chosen(cases)
    }

    pub(super) fn length(&mut self, list: &Value) -> Outcome<Number> {
        match list {
            Value::Fixed(list) => Ok(list.len().into()),
            Value::List(list) if list.is_full() => Ok((list.entries.len() as i128).into()),
            _ => self.entries(list).and_then(|list| Ok(self.ranks(&list)?.pop().unwrap_or_default())),
        }
    }

    /// The cases of a number. If there are several and the move in hand may be split into them, it is.
    pub(super) fn settled(&mut self, number: &Number) -> Outcome<Vec<(Test, i128)>> {
        if let Some(value) = number.as_constant() {
            return Ok(vec![(ALWAYS, value)]);
        }
        let cases = self.cases(number)?;
        let cubes: Option<Vec<_>> = cases.iter().map(|case| self.logic.cubes(case.0)).collect();
        match cubes.filter(|it| cases.len() > 1 && it.iter().map(|it| it.len()).sum::<usize>() <= self.forks_left) {
            Some(cubes) => {
                Err(Halt::Fork(cubes.concat().into_iter().map(|it| self.logic.of_cubes(vec![it])).collect()))
            }
            None => Ok(cases),
        }
    }

    /// The entries that may have this index, each with where it has. Elsewhere the index is an error.
    pub(super) fn places(&mut self, list: &List, index: &Number) -> Outcome<Vec<(Test, usize)>> {
        let mut places = Vec::new();
        if list.is_packed {
            for (test, at) in self.settled(index)? {
                let Some(entry) = usize::try_from(at).ok().and_then(|at| list.entries.get(at)) else { continue };
                let is_present = self.narrowed(entry.is_present);
                places.push((self.logic.and(test, is_present), at as usize));
            }
        } else {
            let ranks = self.ranks(list)?;
            let mut own = ranks.iter().zip(&list.entries).enumerate().filter(|(_, (rank, _))| *rank == index);
            if let Some((at, _)) = own.find(|(_, (_, entry))| self.narrowed(entry.is_present) == ALWAYS) {
                return Ok(vec![(ALWAYS, at)]);
            }
            for (at, (entry, rank)) in list.entries.iter().zip(&ranks).enumerate() {
                let gap = self.narrowed_number(&index.minus(rank));
                let parts = [self.narrowed(entry.is_present), self.logic.within(&gap, 0, 0)];
                places.push((self.logic.all(parts), at));
                self.spend(1)?;
            }
        }
        places.retain(|place| place.0 != NEVER);
        Ok(places)
    }

    /// Where the index is one of the list's.
    pub(super) fn is_inside(&mut self, list: &Value, index: &Number) -> Outcome<Test> {
        let after = self.length(list)?.minus(index);
        let (index, after) = (self.narrowed_number(index), self.narrowed_number(&after));
        let ends = [self.logic.within(&index, 0, i128::MAX), self.logic.within(&after, 1, i128::MAX)];
        Ok(self.logic.all(ends))
    }

    pub(super) fn item(&mut self, list: &Value, index: &Number, ty: Type) -> Outcome<Value> {
        let (item, is_inside) = self.item_if_any(list, index, ty)?;
        self.fault_unless(is_inside);
        Ok(item)
    }

    fn item_if_any(&mut self, list: &Value, index: &Number, ty: Type) -> Outcome<(Value, Test)> {
        let mut cases: Vec<(Test, Value)> = match list {
            Value::Fixed(list) => {
                let inside = self.settled(index)?.into_iter().filter(|case| (0..list.len()).contains(&case.1));
                inside.map(|(test, at)| (test, Value::of(list.item(at)))).collect()
            }
            _ => {
                let list = self.entries(list)?;
                self.places(&list, index)?.into_iter().map(|(test, at)| (test, list.entries[at].item.clone())).collect()
            }
        };
        if let Some(at) = cases.iter().position(|case| case.0 == ALWAYS) {
            return Ok((cases.swap_remove(at).1, ALWAYS));
        }
        let is_inside = self.is_inside(list, index)?;
        cases
            .extend((is_inside != ALWAYS || cases.is_empty()).then(|| (self.logic.not(is_inside), Value::nothing(ty))));
        Ok((self.selected(cases)?, is_inside))
    }

    pub(super) fn same_lists(&mut self, one: &Value, other: &Value) -> Outcome<Test> {
        let (own, others) = (self.entries(one)?, self.entries(other)?);
        let (length, other_length) = (self.length(one)?, self.length(other)?);
        let mut parts = vec![self.logic.equal(&length, &other_length)];
        for at in 0..own.entries.len().min(others.entries.len()) {
            if parts.last() == Some(&NEVER) {
                break;
            }
            let (at, ty) =
                (Number::from(at as i128), if own.entries[0].item.is_list() { Type::List } else { Type::Integer });
            let ((own, is_inside), (other, _)) = (self.item_if_any(one, &at, ty)?, self.item_if_any(other, &at, ty)?);
            let either = [self.logic.not(is_inside), self.same(&own, &other)?];
            parts.push(self.logic.any(either));
        }
        Ok(self.logic.all(parts))
    }

    pub(super) fn selected_list(&mut self, cases: Vec<(Test, Value)>) -> Outcome<Value> {
        let lists = cases.iter().map(|(test, list)| Ok((*test, self.entries(list)?))).collect::<Outcome<Vec<_>>>()?;
        let (length, mut entries) = (lists[0].1.entries.len(), Vec::new());
        if lists.iter().all(|(_, list)| list.is_full() && list.entries.len() == length) {
            for at in 0..length {
                let items = lists.iter().map(|(test, list)| (*test, list.entries[at].item.clone()));
                entries.push(Entry::always(self.selected(items.collect())?));
            }
        } else {
            for (test, entry) in lists.iter().flat_map(|(test, list)| list.entries.iter().map(move |it| (*test, it))) {
                entries.push(Entry { is_present: self.logic.and(test, entry.is_present), ..entry.clone() });
            }
        }
        self.list_of(entries)
    }

    pub(super) fn list_of(&mut self, entries: Vec<Entry>) -> Outcome<Value> {
        self.spend(entries.len())?;
        if entries.len() > LONGEST { Err(TOO_LONG) } else { Ok(List::of(entries).into()) }
    }

    pub(super) fn range(&mut self, first: &Number, last: &Number) -> Outcome<Value> {
        let (narrow_first, narrow_last) = (self.narrowed_number(first), self.narrowed_number(last));
        if let (Some(first), Some(last)) = (narrow_first.as_constant(), narrow_last.as_constant()) {
            return Ok(Value::Fixed(Sequence::Range { first, len: (last - first + 1).max(0) }));
        }
        // Where the end is a count, as a list's length is, an entry for each thing counted has that thing's index.
        let flag = |&(choice, weight): &(_, i128)| self.logic.as_flag(choice).filter(|_| weight == 1);
        let flags: Option<Vec<Test>> = last.parts.iter().map(flag).collect();
        let flags = flags.filter(|flags| flags.len() > 1).unwrap_or_default();
        let least = self.logic.bounds(&narrow_first).0;
        let end = if flags.is_empty() { self.logic.bounds(&narrow_last).1 + 1 } else { (last.constant + 1).max(0) };
        if end - least > LONGEST as i128 {
            return Err(TOO_LONG);
        }
        let mut candidates: Vec<(Test, Number)> = (least..end).map(|value| (ALWAYS, value.into())).collect();
        for (counted, flag) in flags.into_iter().enumerate() {
            candidates.push((flag, Number { constant: end, parts: last.parts[..counted].into() }));
        }
        let mut entries = Vec::new();
        for (flag, value) in candidates {
            let (before, after) = (value.minus(first), last.minus(&value));
            let is_present = self.assuming(flag, |it| {
                let gaps = [before, after].map(|gap| it.narrowed_number(&gap));
                let parts = gaps.map(|gap| it.logic.within(&gap, 0, i128::MAX));
                Ok(it.logic.all(parts.into_iter().chain([flag])))
            })?;
            entries.push(Entry { is_present: is_present.unwrap_or(NEVER), item: Value::Number(value), origin: None });
            self.spend(1)?;
        }
        self.list_of(entries)
    }

    pub(super) fn built(&mut self, expr: &Expr) -> Outcome<Value> {
        let mut entries = Vec::new();
        match &expr.kind {
            ExprKind::Items(items) => {
                entries = items.iter().map(|item| self.value(item).map(Entry::always)).collect::<Outcome<_>>()?
            }
            ExprKind::Join(left, right) => {
                entries = [&self.entries_of(left)?.entries[..], &self.entries_of(right)?.entries].concat()
            }
            ExprKind::Slice(list, from, to) => return self.slice(list, from, to.as_deref()),
            _ => self.each_item(expr, &mut |_, entry| {
                entries.push(entry);
                if entries.len() > LONGEST { Err(TOO_LONG) } else { Ok(true) }
            })?,
        }
        self.list_of(entries)
    }

    fn slice(&mut self, list: &Expr, from: &Expr, to: Option<&Expr>) -> Outcome<Value> {
        let (list, from) = (self.value(list)?, self.number(from)?);
        let length = self.length(&list)?;
        let to = to.map_or(Ok(length.clone()), |to| self.number(to))?;
        let gaps = [from.minus(&to), from.clone(), length.minus(&to)].map(|gap| self.narrowed_number(&gap));
        let [is_empty, ends @ ..] = gaps.map(|gap| self.logic.within(&gap, 0, i128::MAX));
        let is_inside = self.logic.all(ends);
        let is_fine = self.logic.or(is_empty, is_inside);
        self.fault_unless(is_fine);
        if let (Value::Fixed(list), Some(from), Some(to), ALWAYS) =
            (&list, from.as_constant(), to.as_constant(), is_fine)
        {
            return Ok(Value::Fixed(if from < to { list.slice(from, to) } else { list.slice(0, 0) }));
        }
        let (list, mut entries) = (self.entries(&list)?, Vec::new());
        if list.is_packed {
            self.settled(&from).and_then(|_| self.settled(&to))?;
        }
        for (entry, rank) in list.entries.iter().zip(self.ranks(&list)?) {
            let gaps = [rank.minus(&from), to.minus(&rank).minus(&1.into())];
            let is_present = self.assuming(entry.is_present, |it| {
                let parts = gaps.map(|gap| it.narrowed_number(&gap)).map(|gap| it.logic.within(&gap, 0, i128::MAX));
                Ok(it.logic.all(parts.into_iter().chain([entry.is_present])))
            })?;
            entries.push(Entry { is_present: is_present.unwrap_or(NEVER), ..entry.clone() });
        }
        self.list_of(entries)
    }
}
