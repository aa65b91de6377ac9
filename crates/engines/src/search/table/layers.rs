//! The model as layers of a table: one for each plane, and those that rays add.

use crate::analysis::{Action, Condition, Model, Payout, Step};

#[derive(Clone)]
pub struct Layer {
    pub endings: Vec<(Condition, Payout)>,
    pub leaps: Vec<Leap>,
    pub stuck: Payout,
    /// Whether a cell that no leap leaves holds no value at all.
    pub is_hollow: bool,
}

/// A step, with the layer that holds its target's value.
#[derive(Clone)]
pub struct Leap {
    pub step: Step,
    pub layer: usize,
    /// Whether that layer is hollow, so that the step is legal only where its target holds a value.
    pub may_find_none: bool,
}

pub fn of(model: &Model) -> Vec<Layer> {
    let layer = |(index, plane): (usize, &crate::analysis::Plane)| {
        let leap = |step: &Step| {
            let passes = matches!(&step.action, Action::Go(go) if go.passes);
            Leap { step: step.clone(), layer: model.plane_after(index, passes), may_find_none: false }
        };
        Layer {
            endings: plane.endings.clone(),
            leaps: plane.steps.iter().map(leap).collect(),
            stuck: plane.stuck.clone(),
            is_hollow: false,
        }
    };
    model.planes.iter().enumerate().map(layer).collect()
}
