//! Which sweep fills a problem's region, and whether play is likely to need most of it.

use whowins_language::eval::Failure;

use super::sweep::{Problem, Sweep};
use super::{line, retrograde, table};
use crate::analysis::{self, Model};

pub fn plan_sweep(problem: &Problem) -> Result<Box<dyn Sweep>, Failure> {
    let (rules, order) = (problem.rules, problem.model.order.as_deref());
    Ok(match order {
        Some(&[sign]) if problem.batch.is_taken_apart(rules, problem.needs) => {
            Box::new(line::GrundyLine::plan(problem, sign)?)
        }
        Some(order) if problem.batch.is_taken_apart(rules, problem.needs) => {
            Box::new(table::GrundyTable::plan(problem, order)?)
        }
        _ if problem.needs.grundy || rules.has_split() || problem.batch.has_sums() => {
            return Err(Failure::Declined("a sum"));
        }
        Some(&[sign]) if let Some(bits) = line::BitLine::plan(problem, sign) => Box::new(bits),
        Some(&[sign]) => Box::new(line::Line::plan(problem, sign)?),
        Some(order) => Box::new(table::Table::plan(problem, order)?),
        None if rules.endless.is_some() && !rules.scoring => Box::new(retrograde::Inverted::plan(&problem.model)?),
        None => return Err(Failure::Declined("play might cycle")),
    })
}

/// Whether short moves run along every axis, so that play can be expected to reach most of the region.
pub fn is_dense(model: &Model) -> bool {
    const SHORT: u64 = 16;
    let is_short_along =
        |axis: usize, step: &analysis::Step, target: &Vec<analysis::Term>| match analysis::constant_shift(target) {
            Some(shift) => shift[axis] != 0 && shift.iter().all(|distance| distance.unsigned_abs() <= SHORT),
            None => {
                let slides = |counter| {
                    target[axis].split(counter).is_some_and(|(weight, _)| (1..=SHORT).contains(&weight.unsigned_abs()))
                };
                target.iter().all(analysis::Term::is_linear) && step.counters(model.dimensions).any(slides)
            }
        };
    (0..model.dimensions)
        .all(|axis| model.steps().any(|step| step.action.targets().iter().any(|it| is_short_along(axis, step, it))))
}
