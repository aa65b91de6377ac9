//! The model as sheets of a table: one for each plane, and those that rays add.

use crate::analysis::{Action, Condition, Model, Payout, Step};

#[derive(Clone)]
pub struct Sheet {
    pub endings: Vec<(Condition, Payout)>,
    pub leaps: Vec<Leap>,
    pub stuck: Payout,
}

/// A step, with the sheet that holds its target's value.
#[derive(Clone)]
pub struct Leap {
    pub step: Step,
    pub sheet: usize,
}

pub fn of(model: &Model) -> Vec<Sheet> {
    let sheet = |(index, plane): (usize, &crate::analysis::Plane)| {
        let leap = |step: &Step| {
            let passes = matches!(&step.action, Action::Go(go) if go.passes);
            Leap { step: step.clone(), sheet: model.plane_after(index, passes) }
        };
        Sheet {
            endings: plane.endings.clone(),
            leaps: plane.steps.iter().map(leap).collect(),
            stuck: plane.stuck.clone(),
        }
    };
    model.planes.iter().enumerate().map(sheet).collect()
}
