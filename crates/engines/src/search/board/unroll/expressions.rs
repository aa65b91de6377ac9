//! Numbers and conditions.

use whowins_language::eval::{Fault, Frame, Local, Locals, Sequence, Value as Stored, integers};
use whowins_language::rules::{Arithmetic, Clause, Comparison, Expr, ExprKind, Type};

use super::{Halt, Outcome, TOO_MANY_VALUES, Unroller, Value, declined};
use crate::search::board::layout::ABSENT;
use crate::search::board::logic::{ALWAYS, Cases, NEVER, Number, Test};

/// No number is larger, so that two can be multiplied, and a board's can be worked out in 64 bits.
const LARGEST: u128 = 1 << 62;
const TOO_LARGE: Halt = declined("a number is too large");

impl Value {
    pub(super) fn of(local: Local) -> Value {
        match local {
            Local::Scalar(value) => Value::Number(value.into()),
            Local::Sequence(list) => Value::Fixed(list),
        }
    }

    pub(super) fn stored(value: &Stored) -> Value {
        match value {
            Stored::Integer(value) => Value::Number(i128::from(*value).into()),
            Stored::List(list) => Value::Fixed(Sequence::Stored(list.clone())),
            Stored::Rows(rows) => Value::Fixed(Sequence::Rows(rows.clone())),
        }
    }

    /// Stands in where evaluation has failed.
    pub(super) fn nothing(ty: Type) -> Value {
        Value::stored(&Stored::empty(ty))
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self, Value::Fixed(_) | Value::List(_))
    }
}

fn reads_only_params(expr: &Expr, bound: &mut Vec<usize>) -> bool {
    match &expr.kind {
        ExprKind::State(_) | ExprKind::Next(_) | ExprKind::ToMove | ExprKind::Opponent => return false,
        ExprKind::Local(slot) => return bound.contains(slot),
        ExprKind::Comprehension(clauses, _) | ExprKind::Fold(clauses, _) => {
            bound.extend(clauses.iter().filter_map(Clause::slot))
        }
        _ => {}
    }
    expr.children().into_iter().all(|child| reads_only_params(child, bound))
}

impl Unroller<'_> {
    /// By the reference evaluator; `None` if the expression has no value.
    pub(super) fn evaluated(&mut self, expr: &Expr, locals: Locals) -> Outcome<Option<Value>> {
        match (Frame { locals, ..Frame::new(self.referee.rules, self.referee.params, &[], self.meter) }).local(expr) {
            Ok(value) => Ok(Some(Value::of(value))),
            Err(Fault::Stopped(stop)) => Err(stop.into()),
            Err(Fault::Undefined(_)) => Ok(None),
        }
    }

    fn constant(&mut self, expr: &Expr) -> Outcome<Option<Value>> {
        if let Some(known) = self.constants.get(&std::ptr::from_ref(expr)) {
            return Ok(known.clone());
        }
        let value = if reads_only_params(expr, &mut Vec::new()) { self.evaluated(expr, Locals::new())? } else { None };
        self.constants.insert(expr, value.clone());
        Ok(value)
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Outcome<Value> {
        use ExprKind::*;
        self.spend(1)?;
        if matches!(expr.kind, Items(_) | Join(..) | Comprehension(..) | Fold(..) | Call(..) | Big(..))
            && let Some(value) = self.constant(expr)?
        {
            return Ok(value);
        }
        Ok(match &expr.kind {
            Constant(value) => Value::Number((*value).into()),
            Param(index) => Value::stored(&self.referee.params[*index]),
            State(index) => self.state[*index].clone(),
            Next(index) => self.next[*index].clone(),
            Local(slot) => self.locals[*slot].clone().expect("a clause has bound it"),
            ToMove => Value::Number((self.to_move as i128).into()),
            Opponent => Value::Number((self.to_move.other() as i128).into()),
            Negate(inner) => Value::Number(self.number(inner)?.times(-1)),
            Not(inner) => self.truth(inner).map(|inner| Value::Truth(self.logic.not(inner)))?,
            Arithmetic(operator, left, right) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                Value::Number(self.arithmetic(*operator, &left, &right)?)
            }
            Compare(comparison @ (Comparison::Equal | Comparison::NotEqual), left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                let is_same = self.same(&left, &right)?;
                Value::Truth(if *comparison == Comparison::Equal { is_same } else { self.logic.not(is_same) })
            }
            Compare(comparison, left, right) if !left.ty.is_list() => {
                let excess = self.number(left)?.minus(&self.number(right)?);
                let [low, high] = [-1, 1].map(|sign| match comparison.holds(sign, 0) {
                    true => sign * i128::MAX,
                    false => -sign * i128::from(!comparison.holds(0, 0)),
                });
                Value::Truth(self.logic.within(&excess, low, high))
            }
            And(left, right) | Or(left, right) => {
                let (left, is_and) = (self.truth(left)?, matches!(expr.kind, And(..)));
                let right = self.under(left, is_and, |it| it.truth(right))?.unwrap_or(left);
                Value::Truth(if is_and { self.logic.and(left, right) } else { self.logic.or(left, right) })
            }
            If(condition, then, otherwise) => {
                let test = self.truth(condition)?;
                match (self.under(test, true, |it| it.value(then))?, self.under(test, false, |it| it.value(otherwise))?)
                {
                    (Some(then), Some(otherwise)) => self.either(test, then, otherwise)?,
                    (then, otherwise) => then.or(otherwise).expect("one branch is taken"),
                }
            }
            In(item, list) => Value::Truth(self.is_in(item, list)?),
            Range(first, last) => {
                let (first, last) = (self.number(first)?, self.number(last)?);
                self.range(&first, &last)?
            }
            Index(list, index) => {
                let (list, index) = (self.value(list)?, self.number(index)?);
                self.item(&list, &index, expr.ty)?
            }
            Items(_) | Join(..) | Slice(..) | Comprehension(..) => self.built(expr)?,
            Fold(clauses, step) => self.folded(clauses, step)?,
            Call(builtin, arguments) => self.call(*builtin, arguments, expr)?,
            _ => self.case_by_case(expr)?,
        })
    }

    pub(super) fn truth(&mut self, expr: &Expr) -> Outcome<Test> {
        let value = self.value(expr)?;
        self.as_truth(&value).map(|test| self.narrowed(test))
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Outcome<Number> {
        self.value(expr).and_then(|value| self.as_number(&value))
    }

    pub(super) fn as_truth(&mut self, value: &Value) -> Outcome<Test> {
        if let Value::Truth(test) = value {
            Ok(*test)
        } else {
            self.as_number(value).map(|it| self.logic.within(&it, 1, 1))
        }
    }

    pub(super) fn as_number(&mut self, value: &Value) -> Outcome<Number> {
        match *value {
            Value::Number(ref number) if self.logic.magnitude(number) > LARGEST => Err(TOO_LARGE),
            Value::Number(ref number) => Ok(number.clone()),
            Value::Truth(test) => Ok(self.logic.one_if(test)),
            Value::Cell(cell) => {
                let (codes, values, logic) = (self.possible[cell], &self.layout.values[cell], &mut self.logic);
                let written_out = || {
                    let value = |code: usize| if values[code] == ABSENT { 0 } else { values[code].into() };
                    let cases = codes
                        .iter()
                        .map(|it| (logic.holds_one_of(cell, [it].into_iter().collect()), value(it)))
                        .collect();
                    logic.chosen(cases)
                };
                Ok(self.cell_numbers.entry((cell, codes)).or_insert_with(written_out).clone())
            }
            Value::Fixed(_) | Value::List(_) => unreachable!("a list is no number"),
        }
    }

    pub(super) fn cases(&mut self, number: &Number) -> Outcome<Cases> {
        let number = self.narrowed_number(number);
        self.logic.cases(&number).ok_or(TOO_MANY_VALUES)
    }

    /// `function` gives `None` where the language has an error.
    pub(super) fn mapped(
        &mut self,
        left: &Number,
        right: &Number,
        function: impl Fn(i128, i128) -> Option<i128>,
    ) -> Outcome<Number> {
        let (left, mut cases) = (self.narrowed_number(left), Cases::new());
        for (outer, right) in self.cases(right)? {
            for (inner, result) in self.logic.grouped(&left, |left| function(left, right)).ok_or(TOO_MANY_VALUES)? {
                let test = self.logic.and(outer, inner);
                self.fault(if result.is_none() { test } else { NEVER });
                cases.push((
                    test,
                    Some(result.unwrap_or(0)).filter(|it| it.unsigned_abs() <= LARGEST).ok_or(TOO_LARGE)?,
                ));
            }
            self.spend(1)?;
        }
        Ok(self.logic.chosen(cases))
    }

    fn arithmetic(&mut self, operator: Arithmetic, left: &Number, right: &Number) -> Outcome<Number> {
        use Arithmetic::*;
        Ok(match (operator, left.as_constant(), right.as_constant()) {
            (_, Some(left), Some(right)) if let Ok(value) = integers::apply(operator, left, right) => value.into(),
            (Add, ..) => left.plus(right),
            (Subtract, ..) => left.minus(right),
            (Multiply, Some(factor), _) => right.times(factor),
            (Multiply, _, Some(factor)) => left.times(factor),
            _ if let Some(number) = self.digit_by_digit(operator, left, right) => number,
            _ => self.mapped(left, right, |left, right| integers::apply(operator, left, right).ok())?,
        })
    }

    fn digit_by_digit(&mut self, operator: Arithmetic, left: &Number, right: &Number) -> Option<Number> {
        use Arithmetic::*;
        let (left, right) = (self.narrowed_number(left), self.narrowed_number(right));
        let mut digits = self.logic.digits(&left)?;
        let places = right.as_constant().and_then(|it| usize::try_from(it).ok());
        let power = places.filter(|it| it.is_power_of_two()).map(|it| it.ilog2() as usize);
        match (operator, places, power) {
            (ShiftRight, Some(places), _) | (Divide, _, Some(places)) => drop(digits.drain(..places.min(digits.len()))),
            (ShiftLeft, Some(places @ ..62), _) => return Some(left.times(1 << places)),
            (Remainder, _, Some(places)) => digits.truncate(places),
            (BitAnd | BitOr | BitXor, ..) => {
                // The digits of a negative mask are those of its complement, flipped.
                let mask = right.as_constant().filter(|&it| it < 0 && operator == BitAnd);
                let others = self.logic.digits(&mask.map_or(right, |mask| (!mask).into()))?;
                for (digit, other) in digits.iter_mut().zip(others) {
                    let (both, any) = (self.logic.and(*digit, other), self.logic.or(*digit, other));
                    let unshared = self.logic.not(if mask.is_some() { other } else { both });
                    *digit = match operator {
                        BitAnd if mask.is_some() => self.logic.and(*digit, unshared),
                        BitAnd => both,
                        BitOr => any,
                        _ => self.logic.and(any, unshared),
                    };
                }
            }
            _ => return None,
        }
        Some(self.logic.of_digits(digits))
    }

    pub(super) fn same(&mut self, one: &Value, other: &Value) -> Outcome<Test> {
        if one.is_list() {
            return self.same_lists(one, other);
        }
        let (one, other) = (self.as_number(one)?, self.as_number(other)?);
        Ok(self.logic.equal(&one, &other))
    }

    fn is_in(&mut self, item: &Expr, list: &Expr) -> Outcome<Test> {
        let item = self.value(item)?;
        if let ExprKind::Range(first, last) = &list.kind {
            let (first, item, last) = (self.number(first)?, self.as_number(&item)?, self.number(last)?);
            let ends = [self.logic.at_most(&first, &item), self.logic.at_most(&item, &last)];
            return Ok(self.logic.all(ends));
        }
        let (list, mut places) = (self.value(list)?, Vec::new());
        for entry in &self.entries(&list)?.entries {
            let is_same = self.same(&item, &entry.item)?;
            places.push(self.logic.and(entry.is_present, is_same));
        }
        Ok(self.logic.any(places))
    }

    pub(super) fn either(&mut self, test: Test, then: Value, otherwise: Value) -> Outcome<Value> {
        match test {
            ALWAYS => Ok(then),
            NEVER => Ok(otherwise),
            _ => {
                let fails = self.logic.not(test);
                self.selected(vec![(test, then), (fails, otherwise)])
            }
        }
    }

    /// Exactly one test holds, and each value need mean something only where its own does.
    pub(super) fn selected(&mut self, mut cases: Vec<(Test, Value)>) -> Outcome<Value> {
        self.spend(cases.len())?;
        let is_one_cell = |cell| cases.iter().all(|case| matches!(case.1, Value::Cell(other) if other == cell));
        match &cases[0].1 {
            _ if cases.len() == 1 => return Ok(cases.remove(0).1),
            &Value::Cell(cell) if is_one_cell(cell) => return Ok(Value::Cell(cell)),
            first if first.is_list() => return self.selected_list(cases),
            _ => {}
        }
        let numbers =
            cases.iter().map(|(test, value)| Ok((*test, self.as_number(value)?))).collect::<Outcome<Vec<_>>>()?;
        if numbers.iter().all(|(_, number)| number.parts == numbers[0].1.parts) {
            let constants = self.logic.chosen(numbers.iter().map(|(test, number)| (*test, number.constant)).collect());
            return Ok(Value::Number(Number { constant: 0, ..numbers[0].1.clone() }.plus(&constants)));
        }
        let (mut sum, mut merged) = (Number::default(), Cases::new());
        let is_one_choice = numbers.iter().all(|(_, number)| number.parts.len() < 2);
        for (test, number) in numbers {
            match is_one_choice {
                true => merged.extend(self.cases(&number)?.into_iter().map(|it| (self.logic.and(test, it.0), it.1))),
                false => sum = sum.plus(&self.logic.only_if(test, &number)),
            }
            self.spend(1)?;
        }
        Ok(Value::Number(sum.plus(&self.logic.chosen(merged))))
    }
}
