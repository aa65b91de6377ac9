//! Where in a table a claim fails.

use whowins_language::eval::{Answers, Batch, Fault};
use whowins_language::limits::{Meter, Stop};
use whowins_language::rules::{Expr, Rules};
use whowins_reason::discover::Start;

/// The indices of the positions inside `given` at which the claim is false. Where it has no value, it is not false.
pub fn refuted(
    rules: &Rules,
    claim: &Expr,
    batch: &Batch,
    answers: &Answers,
    meter: &mut Meter,
) -> Result<Vec<usize>, Stop> {
    let givens: Vec<&Expr> = rules.givens_of_a_start().collect();
    let mut refuted = Vec::new();
    for (index, (mut position, verdict)) in batch.positions().zip(answers.iter()).enumerate() {
        meter.spend(1)?;
        let start = Start { params: batch.params.clone(), board: position.boards.remove(0) };
        let mut has_value = |expr: &Expr, wanted: bool| match start.evaluate(rules, expr, &verdict, meter) {
            Err(Fault::Stopped(stop)) => Err(stop),
            value => Ok(value.is_ok_and(|value| (value != 0) == wanted)),
        };
        let is_false = has_value(claim, false)?;
        if givens.iter().try_fold(is_false, |so_far, given| Ok(so_far && has_value(given, true)?))? {
            refuted.push(index);
        }
    }
    Ok(refuted)
}
