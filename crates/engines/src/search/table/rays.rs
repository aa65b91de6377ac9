//! Turns loops that slide to the edge of the board into a running best, which takes constant time for each position.
//!
//! Let `R(y)` be the best that the loops can reach beyond their target `y`. Then they offer the better of their first
//! target `y` and `R(y)`, and `R(y)` is the best of each next target and of `R` there. `R` is one more layer of the table.

use super::layers::{Layer, Leap};
use crate::analysis::{Action, Condition, Cone, Facts, Go, Payout, Region, Step, Term, shifted, weigh};

struct Slide {
    cone: Cone,
    /// The gain is the sum of a term of the position and a term of the target.
    gain_here: Term,
    gain_there: Term,
}

/// Replaces each such step, and adds its layer.
pub fn straighten(layers: &mut Vec<Layer>, order: &[i64], region: &Region) {
    let position: Vec<Term> = (0..order.len()).map(Term::variable).collect();
    for index in 0..layers.len() {
        let leaps = std::mem::take(&mut layers[index].leaps);
        let open = region.facts().with(&Condition::all(layers[index].endings.iter().map(|it| it.0.not())));
        for leap in &leaps {
            let Some(slide) = Slide::of(&leap.step, &leaps, order, region, &open) else {
                layers[index].leaps.push(leap.clone());
                continue;
            };
            let (cone, own_layer) = (&slide.cone, layers.len());
            for apex in &cone.apexes {
                let [mut beyond, at] =
                    slide.leaps_to(shifted(&position, apex), &cone.allowed, &slide.gain_here, leap, own_layer);
                beyond.may_find_none = cone.has_filter();
                layers[index].leaps.extend([at, beyond]);
            }
            let onwards = |stride: &Vec<i64>| {
                slide.leaps_to(shifted(&position, stride), &true.into(), &0.into(), leap, own_layer)
            };
            layers.push(Layer {
                endings: Vec::new(),
                leaps: cone.strides.iter().flat_map(onwards).collect(),
                // Without a filter the far corner is never read; a loss is the cheapest thing to write there.
                stuck: Payout { amount: 1.into(), is_own: false },
                is_hollow: cone.has_filter(),
            });
        }
    }
}

impl Slide {
    fn of(step: &Step, siblings: &[Leap], order: &[i64], region: &Region, open: &Facts) -> Option<Slide> {
        let (dimensions, is_finish) = (order.len(), matches!(step.action, Action::Finish { .. }));
        // A move that ends the game has no target, so it is placed where the rule would have led otherwise.
        let goes = |it: &&Step| (it.rule, &it.loops) == (step.rule, &step.loops) && matches!(it.action, Action::Go(_));
        let going = if is_finish { siblings.iter().map(|it| &it.step).find(goes)? } else { step };
        let cone = Cone::of(&Step { action: going.action.clone(), ..step.clone() }, dimensions, open)?;
        let Action::Go(go) = &cone.step.action else { return None };
        // The region is known to hold only the points that play goes on from, and the running best passes through others.
        let stays_inside = |apex: &Vec<i64>| {
            let point = cone.points_from(apex);
            let passed = Condition::all([cone.allowed.clone(), cone.reaches.substitute(&point)]);
            let facts = cone.step.counting(dimensions, open).with(&passed);
            region.condition().substitute(&point).conjuncts().iter().all(|part| facts.entails(part))
        };
        let descends = cone.strides.iter().chain(&cone.apexes).all(|shift| weigh(order, shift) < 0);
        if !descends || (is_finish || cone.has_filter()) && !cone.apexes.iter().all(stays_inside) {
            return None;
        }
        let gain_there = gain_of_target(&cone, &go.gain, dimensions)?;
        let gain_here = go.gain.minus(&gain_there.substitute(&go.target));
        (!gain_here.reads(&|variable| variable >= dimensions)).then_some(Slide { cone, gain_here, gain_there })
    }

    /// The leap to the running best beyond a target, and that to the target itself.
    fn leaps_to(
        &self,
        target: Vec<Term>,
        allowed: &Condition,
        gain: &Term,
        leap: &Leap,
        own_layer: usize,
    ) -> [Leap; 2] {
        let Cone { strides, reaches, filter, .. } = &self.cone;
        let reached = Condition::all([allowed.clone(), reaches.substitute(&target)]);
        let goes_on = Condition::any(strides.iter().map(|stride| reaches.substitute(&shifted(&target, stride))));
        let go = |passes, gain| Action::Go(Go { target: target.clone(), passes, gain });
        let arrives = match &leap.step.action {
            Action::Go(own) => go(own.passes, gain.plus(&self.gain_there.substitute(&target))),
            finish => finish.clone(),
        };
        let make = |test, action, layer| {
            let guard = Condition::all([reached.clone(), test]);
            Leap { step: Step { rule: leap.step.rule, loops: Vec::new(), guard, action }, layer, may_find_none: false }
        };
        [make(goes_on, go(false, gain.clone()), own_layer), make(filter.substitute(&target), arrives, leap.layer)]
    }
}

/// A term of the target that changes with the counters as the gain does.
fn gain_of_target(cone: &Cone, gain: &Term, dimensions: usize) -> Option<Term> {
    let sliding = gain.parts.iter().filter(|(atom, _)| atom.reads(&|variable| variable >= dimensions));
    let mut there = Term { constant: 0, parts: sliding.cloned().collect() }.substitute(&cone.origin);
    for (number, stride) in cone.strides.iter().enumerate() {
        let (per_round, rest) = there.split(dimensions + number)?;
        let is_own = |axis: usize| cone.strides.iter().filter(|other| other[axis] != 0).count() == 1;
        let counts_rounds = |&axis: &usize| per_round.checked_rem(stride[axis]) == Some(0) && is_own(axis);
        there = match (0..dimensions).find(counts_rounds) {
            Some(axis) => rest.plus(&Term::variable(axis).times(per_round / stride[axis])),
            None => (per_round == 0).then_some(rest)?,
        };
    }
    Some(there)
}
