//! Games on one integer. Each position depends on the one before, so the work is spread across moves instead.

mod across;
mod bits;
mod distances;
mod fill;
mod grundy;
mod push;
mod window;

pub use bits::BitLine;
pub use grundy::GrundyLine;

use std::ops::Range;

use whowins_language::eval::{Answers, Engine, Failure};
use whowins_language::limits::Budget;

use self::push::Push;
use self::window::Window;
use super::cell::{Cell, Outcome, Scores};
use super::lane_loop::LaneLoop;
use super::rounds::{ONE_LANE, Rounds};
use super::sweep::{Estimate, Problem, Sweep, Totals, UNBOUNDED, extent};
use super::vector::Kernel;
use crate::analysis::{Action, Condition, Facts, Model, Payout, Plane, Step, Term};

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

/// How a step with a loop is computed.
enum Way {
    Window(Window),
    Push(Push),
    Across(LaneLoop),
}

/// A plane, with whatever has no loop compiled for a block of positions at once.
struct Track {
    /// Each with whether its amount goes to the player to move.
    endings: Vec<(Kernel, bool)>,
    /// Moves that end the game, in the same form; wins come first.
    finishes: Vec<(Kernel, bool)>,
    /// The gain and the target, the track that holds the target's value, and whether the turn passes.
    singles: Vec<(Kernel, usize, bool)>,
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

impl Track {
    fn nanoseconds(&self, axis: &Axis, is_scoring: bool) -> f64 {
        let of_way = |(way, _): &(Way, usize)| match way {
            Way::Window(_) => 10.0,
            // Losing positions grow rarer as the moves grow more.
            Way::Push(push) => 5.0 + 0.004 * push.len() as f64,
            Way::Across(lane_loop) => {
                60.0 + axis.mean_rounds(&lane_loop.rounds)
                    * (lane_loop.kernel.slow_part() / 4.0 + if is_scoring { 1.5 } else { 0.3 })
            }
        };
        let without_loops = self.endings.len() + self.finishes.len() + self.singles.len();
        2.0 + 1.5 * without_loops as f64 + self.ways.iter().map(of_way).sum::<f64>()
    }
}

impl Line {
    pub fn plan(problem: &Problem, sign: i64) -> Result<Line, Failure> {
        let (model, axis) = (&problem.model, Axis::new(&problem.model, sign)?);
        let (planes, positions) = (axis.planes.clone(), axis.len() as f64);
        let estimate = Estimate { positions, nanoseconds: 0.0, bytes: 0.0 };
        let mut line =
            Line { axis, tracks: Vec::new(), depth: 1, largest_amount: 1, totals: Totals::of(problem), estimate };
        for (index, plane) in planes.iter().enumerate() {
            let track = line.track(plane, index, model)?;
            line.estimate.nanoseconds += positions * track.nanoseconds(&line.axis, model.is_scoring);
            line.tracks.push(track);
        }
        let cell_bytes = match line.totals {
            _ if !model.is_scoring => 2.0,
            Totals::Kept => 16.0,
            _ => 8.0,
        };
        line.estimate.bytes = fill::ring_len(line.depth) as f64 * planes.len() as f64 * cell_bytes;
        Ok(line)
    }

    fn include(&mut self, amount: &Term, facts: &Facts) -> Result<(), Failure> {
        self.largest_amount = self.largest_amount.max(facts.clone().bounds(amount).magnitude().ok_or(UNBOUNDED)?);
        Ok(())
    }

    fn track(&mut self, plane: &Plane, index: usize, model: &Model) -> Result<Track, Failure> {
        let inside = Facts::default().with(&self.axis.inside);
        let endings =
            plane.endings.iter().map(|(test, payout)| (Kernel::new(0, test, [&payout.amount]), payout.is_own));
        let (endings, stuck) = (endings.collect(), plane.stuck.clone());
        let mut track = Track { endings, finishes: Vec::new(), singles: Vec::new(), ways: Vec::new(), stuck };
        for payout in plane.endings.iter().map(|(_, payout)| payout).chain([&plane.stuck]) {
            self.include(&payout.amount, &inside)?;
        }
        for step in &plane.steps {
            let go = match step.action {
                Action::Go(ref go) => go,
                Action::Finish { mover_wins } if step.loops.is_empty() => {
                    track.finishes.push((Kernel::new(0, &step.guard, [&1.into()]), mover_wins));
                    continue;
                }
                Action::Finish { .. } => {
                    track.ways.push((Way::Across(LaneLoop::new(step, 1)), index));
                    continue;
                }
                Action::Split(_) => return Err(Failure::Declined("a line has no sums")),
            };
            let (taken, next) =
                (&mut step.taken(1, &inside.with(&plane.is_open())), model.plane_after(index, go.passes));
            let (len, drop) = (self.axis.len(), taken.bounds(&Term::variable(0).minus(&go.target[0])).upper());
            self.depth = self.depth.max(drop.map_or(len, |drop| drop.min(len.into()) as i64));
            self.include(&go.gain, taken)?;
            if step.loops.is_empty() {
                track.singles.push((Kernel::new(0, &step.guard, [&go.gain, &go.target[0]]), next, go.passes));
            } else if let Some(window) = Window::of(step, go) {
                window.gains.iter().try_for_each(|part| self.include(part, &inside))?;
                track.ways.push((Way::Window(window), next));
            } else {
                let push = (go.passes && !model.is_scoring).then(|| Push::of(step, go, &self.axis, taken)).flatten();
                track.ways.push((push.map_or_else(|| Way::Across(LaneLoop::new(step, 1)), Way::Push), next));
            }
        }
        track.finishes.sort_by_key(|&(_, mover_wins)| !mover_wins);
        Ok(track)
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
