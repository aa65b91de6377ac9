//! The table of Grundy values for boards of a few integers.
//!
//! A loop that slides to the edge reaches all that lies on its line at lower levels. So each line keeps the set of its
//! values, and a position takes the mex of a few sets however long its rays are.

use std::ops::{ControlFlow, Range};

use whowins_language::eval::{Answers, Engine, Failure};
use whowins_language::limits::{Budget, Meter, NANOSECONDS_PER_UNIT};

use super::lines::{LineSets, NO_LINE};
use super::shape::{Shape, length};
use crate::analysis::{Action, Condition, Cone, Facts, Model, Operation, Step, Term, shifted, weigh};
use crate::search::lane_loop::{LaneLoop, Tools};
use crate::search::rounds::ONE_LANE;
use crate::search::sweep::{Estimate, Problem, Queue, Shortcut, Sweep, extent, sum_boards};
use crate::search::vector::{Kernel, OVERFLOW, Outputs, STRIP};

/// With more, rows are short and the table's box is mostly empty.
const MOST_DIMENSIONS: usize = 4;
const ILLEGAL: u32 = u32::MAX;

pub struct GrundyTable {
    shape: Shape,
    /// A cell's number, as a term of the table's coordinates.
    place: Term,
    rays: Vec<Ray>,
    lines: usize,
    /// Steps without a loop: the place of each piece, and how many those are.
    singles: Vec<(Kernel, usize)>,
    /// The other steps, with a place for each piece.
    loops: Vec<LaneLoop>,
    /// How many levels back a move can read.
    depth: i64,
    variables: usize,
    estimate: Estimate,
}

struct Ray {
    /// How many levels below a position its first target lies.
    delay: i64,
    /// Whether a cell can be a target, and its line.
    as_target: Kernel,
    /// Whether a cell has the move, and the line that it leads to.
    as_source: Kernel,
}

/// Numbers the points of a box. Past 64 bits the count saturates, and no memory is enough.
fn numbered(coordinates: &[Term], extents: &[Range<i64>]) -> (Term, i64) {
    let digits = coordinates.iter().zip(extents).rev();
    digits.fold((Term::default(), 1), |(number, count), (coordinate, extent)| {
        (number.plus(&coordinate.offset(-extent.start).times(count)), count.saturating_mul(length(extent)))
    })
}

impl GrundyTable {
    pub fn plan(problem: &Problem, order: &[i64]) -> Result<Self, Failure> {
        let (model, dimensions) = (&problem.model, order.len());
        if dimensions > MOST_DIMENSIONS {
            return Err(Failure::Declined("too many coordinates"));
        }
        let shape = Shape::new(model, order)?;
        let (place, _) = numbered(&Vec::from_iter((0..dimensions).map(Term::variable)), &shape.extents);
        let (rays, singles, loops) = Default::default();
        let (estimate, variables) = (Estimate { positions: 0.0, nanoseconds: 0.0, bytes: 0.0 }, model.variables());
        let mut table =
            GrundyTable { shape, place, rays, lines: NO_LINE + 1, singles, loops, depth: 1, variables, estimate };
        let inside = model.region.facts();
        for step in &model.planes[0].steps {
            if table.add_ray(step, model, order, &inside).is_none() {
                table.add_step(step, dimensions);
            }
        }
        table.estimate = table.forecast();
        Ok(table)
    }

    fn add_ray(&mut self, step: &Step, model: &Model, order: &[i64], inside: &Facts) -> Option<()> {
        /// A set has a bit for each level, which a line of few cells does not repay.
        const MOST_LEVELS_PER_CELL: f64 = 512.0;
        let cone = Cone::of(step, model.dimensions, inside)?;
        let ([stride], [apex]) = (&cone.strides[..], &cone.apexes[..]) else { return None };
        let levels = length(self.shape.levels());
        let delay = i64::try_from(weigh(order, apex)).ok()?.checked_neg().filter(|it| (1..=levels).contains(it))?;
        (weigh(order, stride) < 0).then_some(())?;

        let position: Vec<Term> = (0..model.dimensions).map(Term::variable).collect();
        let key = line_through(&position, stride)?;
        let extents = key.iter().map(|part| extent(part, &mut inside.clone()).ok()).collect::<Option<Vec<_>>>()?;
        let (number, count) = numbered(&key, &extents);
        (self.level_cells() * MOST_LEVELS_PER_CELL >= count as f64).then_some(())?;
        let line = number.offset(self.lines.try_into().ok()?);
        self.lines = self.lines.checked_add(count.try_into().ok()?)?;

        let is_stored = key.iter().zip(&extents).flat_map(|(part, extent)| {
            [Condition::at_most(&extent.start.into(), part), Condition::at_most(part, &(extent.end - 1).into())]
        });
        let first = shifted(&position, apex);
        let leaves = Condition::all([cone.allowed, Condition::all(is_stored).substitute(&first)]);
        let kernel = |guard: Condition, line: Term| {
            let guard = inside.clone().simplify_condition(&guard).substitute(&self.shape.inverse);
            Kernel::new(self.shape.lane(), &guard, [&line.substitute(&self.shape.inverse)])
        };
        let as_source = kernel(leaves, line.substitute(&first));
        self.rays.push(Ray { delay, as_target: kernel(Condition::all([cone.reaches, cone.filter]), line), as_source });
        self.depth = self.depth.max(delay);
        Some(())
    }

    fn add_step(&mut self, step: &Step, dimensions: usize) {
        let (step, levels) = (step.substitute(&self.shape.inverse), length(self.shape.levels()));
        let (taken, mut places) = (&mut step.taken(dimensions, &self.shape.facts), Vec::new());
        for piece in step.action.targets().iter().map(|piece| self.shape.terms(piece)) {
            let drop = taken.bounds(&Term::variable(0).minus(&piece[0])).upper();
            self.depth = self.depth.max(drop.map_or(levels, |drop| drop.min(levels.into()) as i64));
            places.push(vec![self.place.substitute(&piece)]);
        }
        if step.loops.is_empty() {
            self.singles.push((Kernel::new(self.shape.lane(), &step.guard, places.iter().flatten()), places.len()));
        } else {
            self.loops.push(LaneLoop::new(&Step { action: Action::Split(places), ..step }, dimensions));
        }
    }

    fn level_cells(&self) -> f64 {
        self.shape.rows() * length(self.shape.lanes()) as f64
    }

    fn kept_cells(&self) -> f64 {
        (self.depth + 1).min(length(self.shape.levels())) as f64 * self.level_cells()
    }

    /// What a position takes apart from its loops, when the sets have so many words.
    fn nanoseconds_per_cell(&self, words: f64) -> f64 {
        let of_singles = self.singles.iter().map(|(kernel, _)| 2.0 + 0.3 * kernel.len() as f64 + kernel.slow_part());
        4.0 + self.rays.len() as f64 * (6.0 + 0.1 * words) + of_singles.sum::<f64>()
    }

    fn forecast(&self) -> Estimate {
        let (shape, values) = (&self.shape, &mut vec![0; self.variables]);
        // No value is above the number of levels.
        let words = if self.rays.is_empty() { 1.0 } else { 1.0 + length(shape.levels()) as f64 / 64.0 };
        let per_row = 40.0 * (1 + 3 * self.rays.len() + self.singles.len()) as f64;
        let (positions, nanoseconds) = shape.sum_over_rows(values, |lanes, values| {
            values[shape.lane()] = lanes.start.midpoint(lanes.end);
            let of_loop = |it: &LaneLoop| 60.0 + it.rounds.estimate(values, ONE_LANE) * (2.5 + it.kernel.slow_part());
            let per_cell = self.nanoseconds_per_cell(words) + self.loops.iter().map(of_loop).sum::<f64>();
            if lanes.is_empty() {
                20.0 * (1 + self.rays.len()) as f64
            } else {
                per_row + per_cell * length(lanes) as f64
            }
        });
        Estimate { positions, nanoseconds, bytes: 4.0 * self.kept_cells() + self.lines as f64 * (4.0 + 8.0 * words) }
    }
}

/// A point that all points of one line along the stride have in common.
fn line_through(point: &[Term], stride: &[i64]) -> Option<Vec<Term>> {
    let divide = Operation::Arithmetic(whowins_language::rules::Arithmetic::Divide);
    let axis = (0..stride.len()).filter(|&axis| stride[axis] != 0).min_by_key(|&axis| stride[axis].unsigned_abs())?;
    let strides = Term::apply(divide, point[axis].clone(), stride[axis].checked_abs()?.into());
    Some(point.iter().zip(stride).map(|(at, &by)| at.minus(&strides.times(stride[axis].signum()).times(by))).collect())
}

/// The latest values, by their place.
struct Recent(Vec<u32>);

impl Recent {
    #[inline]
    fn index(&self, place: i64) -> usize {
        place as usize & (self.0.len() - 1)
    }

    /// What each lane's move is worth, where the terms are the places of its pieces.
    #[inline]
    fn options(&self, outputs: Outputs, pieces: usize, options: &mut [u32]) {
        options.fill(0);
        for piece in 0..pieces {
            options.iter_mut().zip(outputs.term(piece)).for_each(|(option, &at)| *option ^= self.0[self.index(at)]);
        }
        options
            .iter_mut()
            .zip(outputs.mask())
            .for_each(|(option, &mask)| *option = if mask != 0 { *option } else { ILLEGAL });
    }
}

struct Filler<'a> {
    table: &'a GrundyTable,
    recent: Recent,
    sets: LineSets,
    /// For each lane of the strip in hand, the line of each ray.
    lines: Vec<usize>,
    /// For each step without a loop, its option in each lane.
    options: Vec<[u32; STRIP]>,
    tools: Tools,
    meter: Meter,
}

impl Filler<'_> {
    /// Visits the cells of a level in strips, each with the place of its first cell, whose coordinates are in `tools`.
    fn each_strip(
        &mut self,
        level: i64,
        mut visit: impl FnMut(&mut Self, i64, usize) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let GrundyTable { shape, place, .. } = self.table;
        for row in 0..shape.rows() as usize {
            self.meter.spend(1)?;
            let lanes = shape.enter(level, row, &mut self.tools.values).ok_or(OVERFLOW)?;
            for first in lanes.clone().step_by(STRIP) {
                self.tools.values[shape.lane()] = first;
                let len = (lanes.end - first).min(STRIP as i64);
                let place = place.evaluate(&self.tools.values).filter(|it| it.checked_add(len).is_some());
                visit(self, place.ok_or(OVERFLOW)?, len as usize)?;
            }
        }
        Ok(())
    }

    fn enter_targets(&mut self, ray: &Ray, place: i64, len: usize) -> Result<(), Failure> {
        let outputs = self.tools.registers.run(&ray.as_target, &self.tools.values, len).ok_or(OVERFLOW)?;
        for ((&is_target, &line), place) in outputs.mask().iter().zip(outputs.term(0)).zip(place..) {
            if is_target != 0 {
                self.sets.insert(line as usize, self.recent.0[self.recent.index(place)]);
            }
        }
        Ok(())
    }

    fn fill_strip(&mut self, place: i64, len: usize) -> Result<(), Failure> {
        let Filler { table, recent, sets, lines, options, tools, meter } = self;
        meter.spend((table.nanoseconds_per_cell(sets.words() as f64) * len as f64 / NANOSECONDS_PER_UNIT) as u64)?;
        let rays = table.rays.len();
        for (number, ray) in table.rays.iter().enumerate() {
            let outputs = tools.registers.run(&ray.as_source, &tools.values, len).ok_or(OVERFLOW)?;
            for ((own, &leaves), &line) in lines.chunks_exact_mut(rays).zip(outputs.mask()).zip(outputs.term(0)) {
                own[number] = if leaves != 0 { line as usize } else { NO_LINE };
            }
        }
        for ((kernel, pieces), options) in table.singles.iter().zip(options.iter_mut()) {
            let outputs = tools.registers.run(kernel, &tools.values, len).ok_or(OVERFLOW)?;
            recent.options(outputs, *pieces, &mut options[..len]);
        }
        let (has_offers, mut rounds) = (!options.is_empty() || !table.loops.is_empty(), [0; STRIP]);
        for lane in 0..len {
            options.iter().for_each(|options| sets.offer(options[lane]));
            for lane_loop in &table.loops {
                let _ = lane_loop.each(tools, meter, |outputs, _, _| {
                    let rounds = &mut rounds[..outputs.mask().len()];
                    recent.options(outputs, lane_loop.step.action.targets().len(), rounds);
                    rounds.iter().for_each(|&option| sets.offer(option));
                    Ok(ControlFlow::Continue(()))
                })?;
            }
            let index = recent.index(place + lane as i64);
            recent.0[index] = sets.least_missing(&lines[lane * rays..][..rays], has_offers, meter.budget())?;
            tools.values[table.shape.lane()] += 1;
        }
        Ok(())
    }
}

impl Sweep for GrundyTable {
    fn engine(&self) -> Engine {
        Engine::Grundy
    }

    fn estimate(&self) -> Estimate {
        self.estimate
    }

    fn shortcut(&self) -> Option<Shortcut> {
        (!self.rays.is_empty()).then_some(Shortcut::RunningMex)
    }

    fn run(&self, problem: &Problem, budget: &Budget) -> Result<Answers, Failure> {
        let (shape, starts) = (&self.shape, &problem.starts);
        let cells = (self.kept_cells() as usize).checked_next_power_of_two().unwrap_or(usize::MAX);
        // The places past the last level are never touched.
        let touched = cells.min((length(shape.levels()) as f64 * self.level_cells()) as usize);
        let sets = LineSets::new(self.lines, touched.saturating_mul(size_of::<u32>()), budget)?;
        let (lines, options) = (vec![NO_LINE; STRIP * self.rays.len()], vec![[0; STRIP]; self.singles.len()]);
        let (recent, tools, meter) = (Recent(vec![0; cells]), Tools::new(self.variables), budget.meter());
        let mut filler = Filler { table: self, recent, sets, lines, options, tools, meter };
        let mut queue = Queue::new(starts.len(), |start| shape.level_of(starts.point(start)));
        let (mut values, mut level) = (vec![0; starts.len()], shape.levels().start);
        let place = self.place.substitute(&shape.terms(&Vec::from_iter((0..shape.inverse.len()).map(Term::variable))));
        while queue.next_level().is_some() {
            for ray in self.rays.iter().filter(|ray| level - shape.levels().start >= ray.delay) {
                filler.each_strip(level - ray.delay, |filler, place, len| filler.enter_targets(ray, place, len))?;
            }
            filler.each_strip(level, Filler::fill_strip)?;
            level += 1;
            while let Some(start) = queue.take_below(level) {
                values[start] =
                    filler.recent.0[filler.recent.index(place.evaluate(starts.point(start)).ok_or(OVERFLOW)?)];
            }
            filler.meter.advance((level - shape.levels().start) as u64, Some(length(shape.levels()) as u64));
        }
        Ok(sum_boards(problem.batch, values.into_iter()))
    }
}
