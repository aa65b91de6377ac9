//! Taking from `l` to `r` counters: the Grundy value of `n` is `n % (l + r) / l`.
//!
//! Cut the heaps into periods of `l + r` and each period into blocks of `l`. A move from block `b` reaches every
//! earlier block of its own period, and never block `b` of that period or of the one before.

use std::sync::Arc;

use whowins_language::eval::{Answers, Failure};
use whowins_language::limits::Budget;
use whowins_language::rules::written::ATOM;
use whowins_language::rules::{Comparison, Expr, ExprKind, Quantity, Rules, Type};
use whowins_language::scope::Premises;
use whowins_language::text::Message;
use whowins_language::text::tags::formula;

use super::heap::Heap;
use super::{AskPart, Asked, Recognised, Reduction, WordPart, by_grundy_values};
use crate::prove::{Condition, LARGE, Linear, Lowering, Space};
use crate::study::{Declined, Parts, Question};

const MOST_ENDS: usize = 8;

#[derive(Debug)]
pub struct IntervalGame {
    space: Arc<Space>,
    least: Linear,
    /// The least and the most that may be taken, together.
    period: Linear,
    premises: Premises,
}

/// The largest parts of an expression that read only constants and params.
fn param_parts<'e>(expr: &'e Expr, into: &mut Vec<&'e Expr>) {
    if expr.ty == Type::Integer && !expr.contains(|kind| matches!(kind, ExprKind::State(_) | ExprKind::Local(_))) {
        into.push(expr);
    } else {
        expr.children().into_iter().for_each(|child| param_parts(child, into));
    }
}

pub fn recognise(rules: &Arc<Rules>, question: &Question, _: &mut Parts, budget: &Budget) -> Recognised {
    // The ends are guessed from what the moves mention, and the guess is then checked.
    let mut parts = Vec::new();
    rules.moves.iter().flat_map(|rule| &rule.clauses).for_each(|clause| param_parts(clause.expr(), &mut parts));
    if parts.is_empty() || parts.len() > MOST_ENDS || rules.has_split() {
        return Err(Declined::Unrelated);
    }
    let mut heap = Heap::new(rules, question, budget)?;
    let mut ends = vec![(Linear::from(1), Expr::integer(1, Default::default()))];
    for part in parts {
        if let Ok([only]) = Lowering::new(&heap.space, &mut heap.decider).number(part).as_deref()
            && only.guard.is_true()
            && ends.iter().all(|(end, _)| *end != only.value.linear)
        {
            ends.push((only.value.linear.clone(), part.clone()));
        }
    }
    for (least, most) in ends.iter().flat_map(|least| ends.iter().map(move |most| (least, most))) {
        let orders = [(&ends[0], least), (least, most)].map(|(low, high)| {
            (Condition::at_most(&low.0, &high.0), Expr::compare(Comparison::LessOrEqual, low.1.clone(), high.1.clone()))
        });
        let (least, most, domain) = (least.0.clone(), most.0.clone(), heap.model.domain.clone());
        let applies = orders[0].0.clone().and(orders[1].0.clone());
        let takes = Condition::at_most(&least, heap.taken()).and(Condition::at_most(heap.taken(), &most));
        if !heap.decider.is_possible(&domain.clone().and(applies.clone()).and(Condition::less(&least, &most)))?
            || !heap.has_moves(takes.and(Condition::equal(heap.pieces[0], 0)), applies)?
            || !heap.reaches_down_to(0)?
        {
            continue;
        }
        // With small ends a period says more.
        if least.as_constant().is_some() && most.as_constant().is_some_and(|most| most < LARGE) {
            return Err(Declined::Unrelated);
        }
        let mut premises = heap.space.premises(&heap.model.assumptions);
        for (order, premise) in orders {
            if heap.decider.is_possible(&domain.clone().and(!order))? {
                premises = premises.and([premise].into_iter().collect());
            }
        }
        return Ok(Arc::new(IntervalGame { space: heap.space, period: least.plus(&most), least, premises }));
    }
    Err(Declined::Because(msg!("interval-declined")))
}

impl Reduction for IntervalGame {
    fn summary(&self) -> Message {
        msg!("interval-summary")
    }

    fn lesson(&self) -> Message {
        let [least, period] = [&self.least, &self.period].map(|it| self.space.sum_of(it));
        msg!("interval-lesson", least = formula(least.to_string()), period = formula(period.to_string()))
    }

    fn premises(&self) -> Premises {
        self.premises.clone()
    }

    fn answer(&self, Asked { batch, .. }: Asked, _: &mut AskPart) -> Result<Answers, Failure> {
        let point = self.space.coordinates(&batch.params, &[0]);
        let value = |form: &Linear| {
            u64::try_from(form.evaluate(|track| point.as_ref().map_or(0, |it| it[track.id as usize]))?).ok()
        };
        let ends = value(&self.least).zip(value(&self.period)).filter(|_| point.is_some());
        by_grundy_values(batch, |state| ends.map(|(least, period)| state[0] as u64 % period / least))
    }

    fn formula(&self, quantity: Quantity, over: Option<&str>, _: &mut WordPart) -> Option<String> {
        let operand = |form: &Linear| self.space.sum_of(form).written().at_least(ATOM);
        let place = format!("{} % {}", self.space.rules.state[0].name, operand(&self.period));
        let value = match (quantity, self.least.as_constant()) {
            (Quantity::Grundy, Some(1)) => place,
            (Quantity::Grundy, _) => format!("{place} / {}", operand(&self.least)),
            (_, Some(1)) => format!("{place} == 0"),
            _ => format!("{place} < {}", self.space.sum_of(&self.least)),
        };
        over.is_none().then_some(value)
    }
}
