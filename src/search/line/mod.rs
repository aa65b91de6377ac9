//! Games on one integer. Each position depends on the one before, so the work is spread across moves instead.

mod across;
mod fill;
mod grundy;
mod push;
mod window;

use std::ops::Range;

pub use grundy::GrundyLine;

use self::across::Across;
use self::push::Push;
use self::window::Window;
use super::cell::{Cell, Outcome, Scores};
use super::rounds::{ONE_LANE, Rounds};
use super::sweep::{Estimate, Problem, Sweep, Totals, UNBOUNDED, extent};
use crate::analysis::{Action, Condition, Facts, Go, Model, Payout, Plane, Step, Term};
use crate::eval::{Answers, Engine, Failure};
use crate::limits::Budget;

/// The model, turned if need be so that every move lowers the coordinate.
struct Axis {
    sign: i64,
    planes: Vec<Plane>,
    inside: Condition,
    points: Range<i64>,
    variables: usize,
}

impl Axis {
    fn new(model: &Model, sign: i64) -> Result<Axis, Failure> {
        let turn = [Term::variable(0).times(sign)];
        let turned = |step: &Step| {
            let mut step = step.substitute(&turn);
            step.action.targets_mut().iter_mut().for_each(|target| target[0] = target[0].times(sign));
            step
        };
        let plane = |plane: &Plane| Plane {
            endings: plane
                .endings
                .iter()
                .map(|(test, payout)| (test.substitute(&turn), payout.substitute(&turn)))
                .collect(),
            steps: plane.steps.iter().map(turned).collect(),
            stuck: plane.stuck.substitute(&turn),
        };
        let (inside, points) =
            (model.region.condition().substitute(&turn), extent(&turn[0], &mut model.region.facts())?);
        Ok(Axis {
            sign,
            planes: model.planes.iter().map(plane).collect(),
            inside,
            points,
            variables: model.variables(),
        })
    }

    fn len(&self) -> i64 {
        self.points.end - self.points.start
    }

    /// About how many rounds a step has at a position.
    fn mean_rounds(&self, rounds: &Rounds) -> f64 {
        let at = |eighths: i64| {
            let mut values = vec![self.points.start + self.len() / 8 * eighths; self.variables];
            rounds.estimate(&mut values, ONE_LANE)
        };
        [1, 3, 5, 7].map(at).iter().sum::<f64>() / 4.0
    }
}

/// How one step is computed.
enum Way {
    /// No loop: guard, target and gain are evaluated for a block of positions at once.
    Single(Step),
    Window(Window),
    Push(Push),
    Across(Across),
}

struct Track {
    endings: Vec<(Condition, Payout)>,
    /// Each with the track that holds its targets' values.
    ways: Vec<(Way, usize)>,
    stuck: Payout,
}

pub struct Line {
    axis: Axis,
    tracks: Vec<Track>,
    /// How far down a move can go.
    depth: i64,
    largest_amount: i128,
    totals: Totals,
    estimate: Estimate,
}

impl Line {
    pub fn plan(problem: &Problem, sign: i64) -> Result<Line, Failure> {
        let (model, axis) = (&problem.model, Axis::new(&problem.model, sign)?);
        let (mut depth, mut largest_amount, mut per_position, mut tracks) = (1, 1, 0.0, Vec::new());
        for (index, plane) in axis.planes.iter().enumerate() {
            let inside = Facts::default().with(&axis.inside);
            let mut include = |amount: &Term, facts: &mut Facts| {
                facts.bounds(amount).magnitude().map(|size| largest_amount = size.max(largest_amount)).ok_or(UNBOUNDED)
            };
            for payout in plane.endings.iter().map(|(_, payout)| payout).chain([&plane.stuck]) {
                include(&payout.amount, &mut inside.clone())?;
            }
            let mut ways = Vec::new();
            for step in &plane.steps {
                let taken = &mut step.taken(1, &inside.with(&plane.is_open()));
                let go = match &step.action {
                    Action::Go(go) => Some(go),
                    Action::Finish { .. } => None,
                    Action::Split(_) => return Err(Failure::Declined("a line has no sums")),
                };
                let way = Self::way(step, go, &axis, taken, model.is_scoring);
                if let Some(go) = go {
                    let drop = taken.bounds(&Term::variable(0).minus(&go.target[0])).high;
                    depth = depth.max(drop.map_or(axis.len(), |drop| drop.min(axis.len().into()) as i64));
                    include(&go.gain, taken)?;
                }
                per_position += match &way {
                    Way::Single(step) => 2.0 + 0.2 * step.guard.size() as f64,
                    Way::Window(window) => {
                        window.gain_parts().try_for_each(|part| include(part, &mut inside.clone())).map(|()| 15.0)?
                    }
                    // Losing positions grow rarer as the moves grow more.
                    Way::Push(push) => 5.0 + 0.004 * push.len() as f64,
                    Way::Across(across) => {
                        80.0 + axis.mean_rounds(&across.rounds) * if model.is_scoring { 1.5 } else { 0.3 }
                    }
                };
                ways.push((way, model.plane_after(index, go.is_some_and(|go| go.passes))));
            }
            per_position += 2.0 + plane.endings.len() as f64;
            tracks.push(Track { endings: plane.endings.clone(), ways, stuck: plane.stuck.clone() });
        }
        let (totals, positions) = (Totals::of(problem), axis.len() as f64);
        let cell_bytes = if !model.is_scoring {
            2.0
        } else if matches!(totals, Totals::Kept) {
            16.0
        } else {
            8.0
        };
        let bytes = fill::ring_len(depth) as f64 * tracks.len() as f64 * cell_bytes;
        let estimate = Estimate { positions, nanoseconds: positions * per_position, bytes };
        Ok(Line { axis, tracks, depth, largest_amount, totals, estimate })
    }

    fn way(step: &Step, go: Option<&Go>, axis: &Axis, taken: &mut Facts, is_scoring: bool) -> Way {
        if step.loops.is_empty() {
            return Way::Single(step.clone());
        }
        let window = go.and_then(|go| Window::of(step, go)).map(Way::Window);
        let push =
            || go.filter(|go| go.passes && !is_scoring).and_then(|go| Push::of(step, go, axis, taken)).map(Way::Push);
        window.or_else(push).unwrap_or_else(|| Way::Across(Across::new(step)))
    }

    fn with_cells<T: Cell>(&self, problem: &Problem, budget: &Budget) -> Result<Answers, Failure> {
        self.totals.answers(problem, &fill::run::<T>(self, problem, budget)?)
    }
}

impl Sweep for Line {
    fn engine(&self) -> Engine {
        Engine::Line
    }

    fn estimate(&self) -> Estimate {
        self.estimate
    }

    fn run(&self, problem: &Problem, budget: &Budget) -> Result<Answers, Failure> {
        budget.check_memory(self.estimate.bytes as usize)?;
        match self.totals {
            _ if !problem.model.is_scoring => self.with_cells::<Outcome>(problem, budget),
            Totals::Kept => self.with_cells::<Scores<i128>>(problem, budget),
            _ => self.with_cells::<i64>(problem, budget),
        }
    }
}

/// The latest values along the line.
struct Recent<T>(Vec<T>);

impl<T: Copy> Recent<T> {
    /// The values, and the mask that turns a point into an index.
    #[inline(always)]
    fn parts(&mut self) -> (&mut [T], usize) {
        let mask = self.0.len() - 1;
        (&mut self.0[..=mask], mask)
    }

    #[inline(always)]
    fn at(&mut self, point: i64) -> &mut T {
        let mask = self.0.len() - 1;
        &mut self.0[point as usize & mask]
    }

    #[inline(always)]
    fn get(&self, point: i64) -> T {
        self.0[point as usize & (self.0.len() - 1)]
    }
}
