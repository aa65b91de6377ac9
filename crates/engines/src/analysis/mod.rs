//! Facts about the rules once their params are known: normal forms, bounds and an order.

mod column;
mod condition;
mod cone;
mod facts;
mod lower;
mod model;
mod open;
mod operation;
mod order;
mod potential;
mod region;
mod starts;
mod term;

pub use column::Column;
pub use condition::Condition;
pub use cone::{Cone, shifted};
pub use facts::Facts;
pub use model::{Action, Go, Model, Payout, Plane, Step};
pub use open::Open;
pub use operation::Operation;
pub use order::constant_shift;
pub use potential::{fixed_total, in_prefix_sums, is_inside_columns};
pub use region::Region;
pub use starts::{Field, Layout, MOST_DIMENSIONS, Starts, weigh};
pub use term::{Atom, Term, Variable};

use whowins_language::eval::{Failure, Referee};
use whowins_language::limits::Meter;
use whowins_language::rules::Player;

use self::facts::take_effort;
use self::lower::Lowering;

/// Declines unless the state is a few integers and windows, and no rule can fail in play from these starts.
pub fn model(referee: &Referee, starts: &Starts, meter: &mut Meter) -> Result<Model, Failure> {
    let (rules, dimensions) = (referee.rules, starts.layout.dimensions());
    take_effort();
    let mut lowering = Lowering::new(referee, &starts.layout, meter);
    let mut planes = vec![lowering.plane(Player::First)?];
    if !rules.is_symmetric() {
        planes.push(lowering.plane(Player::Second)?);
    }
    let faults = lowering.faults;

    // Simpler terms give tighter bounds, and those simplify the terms further.
    let mut region = Region::default();
    simplify(&mut planes, &region, dimensions, meter)?;
    region.tighten(&region::usual_candidates(&planes, dimensions), &planes, starts, meter)?;
    let mut transitions = region.transitions(&planes, dimensions);
    let order = order::find(&mut transitions, &strides(&planes, &region, dimensions), dimensions, meter)?;
    if let Some(order) = order.as_ref().filter(|_| dimensions > 1) {
        region.tighten(&order::bounded_by(order, &mut transitions), &planes, starts, meter)?;
    }
    let inside = region.facts();
    for fault in &faults {
        meter.spend(take_effort())?;
        if !inside.refutes(fault) {
            return Err(Failure::Declined("a rule might fail"));
        }
    }
    simplify(&mut planes, &region, dimensions, meter)?;
    let are_alike = |a: &Step, b: &Step| (&a.loops, &a.guard, &a.action) == (&b.loops, &b.guard, &b.action);
    let covers = |a: &Plane, b: &Plane| b.steps.iter().all(|step| a.steps.iter().any(|other| are_alike(step, other)));
    planes.dedup_by(|a, b| (&a.endings, &a.stuck) == (&b.endings, &b.stuck) && covers(a, b) && covers(b, a));
    Ok(Model { dimensions, planes, region, order, is_scoring: rules.scoring })
}

/// The directions in which loops slide to the edge of a table.
fn strides(planes: &[Plane], region: &Region, dimensions: usize) -> Vec<Vec<i64>> {
    let (steps, inside) = (planes.iter().filter(|_| dimensions > 1).flat_map(|plane| &plane.steps), region.facts());
    steps.filter_map(|step| Cone::of(step, dimensions, &inside)).flat_map(|cone| cone.strides).collect()
}

/// Removes what never happens inside the region, and each part of a guard that the rest implies.
fn simplify(planes: &mut [Plane], region: &Region, dimensions: usize, meter: &mut Meter) -> Result<(), Failure> {
    for plane in planes {
        let mut open = region.facts();
        plane.endings.retain_mut(|(condition, payout)| {
            *condition = open.simplify_condition(condition);
            payout.amount = open.with(condition).simplify(&payout.amount);
            open.assume(&condition.not());
            condition.as_constant() != Some(false)
        });
        for step in &mut plane.steps {
            meter.spend(take_effort())?;
            let counting = step.counting(dimensions, &open);
            let mut parts = step.guard.conjuncts().to_vec();
            for index in (0..parts.len()).rev() {
                let part = std::mem::replace(&mut parts[index], true.into());
                parts[index] = counting.with(&Condition::All(parts.clone())).simplify_condition(&part);
            }
            step.guard = Condition::all(parts);
            let facts = &mut counting.with(&step.guard);
            step.action = step.action.map(|term| facts.simplify(term));
            if facts.bounds_if_possible(&Term::default()).is_none() {
                step.guard = false.into();
            }
        }
        plane.steps.retain(|step| step.guard.as_constant() != Some(false));
    }
    Ok(())
}
