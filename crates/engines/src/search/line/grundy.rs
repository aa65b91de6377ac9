//! The table of Grundy values for boards of one integer.

use std::ops::ControlFlow;

use smallvec::SmallVec;
use whowins_language::eval::{Answers, Engine, Failure};
use whowins_language::limits::{Budget, Meter, milliseconds};

use super::Axis;
use crate::analysis::{Step, Term};
use crate::search::lane_loop::{LaneLoop, Tools};
use crate::search::rounds::{ONE_LANE, Rounds};
use crate::search::sparse_space::{SparseSpace, Splits};
use crate::search::sweep::{Estimate, Problem, Shortcut, Sweep, sum_boards};
use crate::search::vector::{OVERFLOW, STRIP, vectorised};

const NANOSECONDS_PER_SPLIT: f64 = 0.6;

pub struct GrundyLine {
    axis: Axis,
    /// Each with, for each piece, how far its target moves from one round to the next, if that is constant.
    steps: Vec<(LaneLoop, Vec<Option<i64>>)>,
    breaks: Vec<Break>,
    estimate: Estimate,
}

/// A step whose inner loop moves counters one by one from one piece to the other.
struct Break {
    rounds: Rounds,
    /// The piece that grows, in round zero, and the two together. Sizes count from the start of the line.
    growing: Term,
    rest: Term,
}

impl Break {
    fn of(step: &Step, axis: &Axis) -> Option<Break> {
        let (rounds, [one, other]) = (Rounds::new(step, 1), step.action.targets()) else { return None };
        if rounds.depth() == 0 || rounds.residue.as_constant() != Some(true) {
            return None;
        }
        let [one, other] = [one, other].map(|piece| piece[0].offset(-axis.points.start).split(rounds.last_variable()));
        let (((1, growing), (-1, shrinking)) | ((-1, shrinking), (1, growing))) = (one?, other?) else { return None };
        Some(Break { rounds, rest: growing.plus(&shrinking), growing })
    }

    /// Adds those of the heap of this size, whose point is the first of the values.
    fn list(
        &self,
        size: usize,
        values: &mut [i64],
        all: &mut SmallVec<[Splits; 4]>,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let outer = self.rounds.depth() - 1;
        let listed = self.rounds.each(outer, values, ONE_LANE, &mut |values| {
            meter.spend(1)?;
            let rounds = self.rounds.range(outer, values, ONE_LANE)?;
            if !rounds.is_empty() {
                meter.budget().check_memory(2 * size_of_val(&all[..]))?;
                all.push(self.splits(rounds.start, rounds.end - 1, values, size).ok_or(OVERFLOW)?);
            }
            Ok(ControlFlow::Continue(()))
        });
        listed.map(drop)
    }

    fn splits(&self, first: i64, last: i64, values: &[i64], size: usize) -> Option<Splits> {
        let (growing, rest) = (self.growing.evaluate(values)?, usize::try_from(self.rest.evaluate(values)?).ok()?);
        let [first, last] = [first, last].map(|round| usize::try_from(growing.checked_add(round)?).ok());
        let (first, last) = (first?, last?);
        // A pair that comes in both orders is wanted once.
        let once = if first <= rest / 2 && first + last <= rest { last.min(rest / 2) } else { last };
        (last <= rest && last.max(rest - first) < size).then_some(Splits { rest, pieces: first..once + 1 })
    }
}

impl GrundyLine {
    pub fn plan(problem: &Problem, sign: i64) -> Result<Self, Failure> {
        let (axis, mut steps, mut breaks) = (Axis::new(&problem.model, sign)?, Vec::new(), Vec::new());
        for step in &axis.planes[0].steps {
            if let Some(own) = Break::of(step, &axis) {
                breaks.push(own);
                continue;
            }
            let lane_loop = LaneLoop::new(step, 1);
            let slope = |piece: &Vec<Term>| Some(piece[0].split(lane_loop.rounds.last_variable())?.0);
            let slopes = step.action.targets().iter().map(slope).collect();
            steps.push((lane_loop, slopes));
        }
        let bytes_each = if breaks.is_empty() { size_of::<u32>() } else { SparseSpace::BYTES_PER_HEAP };
        let positions = axis.len() as f64;
        let estimate = Estimate { positions, nanoseconds: 0.0, bytes: bytes_each as f64 * positions };
        let mut line = GrundyLine { axis, steps, breaks, estimate };
        line.estimate.nanoseconds = positions * line.nanoseconds_per_heap();
        Ok(line)
    }

    fn nanoseconds_per_heap(&self) -> f64 {
        /// Shorter work is not worth a trial, and longer work is out of reach however few heaps are rare.
        const TRIED_HEAPS: std::ops::Range<i64> = 40_000..1 << 28;
        /// Those with a rare piece, and those that the rare values turn up in.
        const SPARSE_SPLITS: f64 = 4000.0;
        let per_step = |(lane_loop, _): &(LaneLoop, _)| {
            50.0 + self.axis.mean_rounds(&lane_loop.rounds)
                * (0.6 + lane_loop.kernel.slow_part() + 0.2 * lane_loop.step.action.targets().len() as f64)
        };
        let splits: f64 = self.breaks.iter().map(|own| self.axis.mean_rounds(&own.rounds)).sum();
        let is_tried = !self.breaks.is_empty() && TRIED_HEAPS.contains(&self.axis.len());
        let is_sparse = is_tried && self.rare_values_die_out();
        let needed = if is_sparse { splits.min(SPARSE_SPLITS * self.breaks.len() as f64) } else { splits };
        let of_breaks = 100.0 * self.breaks.len() as f64 + needed * NANOSECONDS_PER_SPLIT;
        5.0 + self.steps.iter().map(per_step).sum::<f64>() + of_breaks
    }

    /// Judged by the first heaps.
    fn rare_values_die_out(&self) -> bool {
        const HEAPS: usize = 4096;
        let table = self.table(HEAPS, &mut Budget::default().meter().with_allowance(milliseconds(30)));
        table.is_ok_and(|table| table.rare_sizes().filter(|&size| size >= HEAPS / 2).count() <= HEAPS / 8)
    }

    fn table(&self, heaps: usize, meter: &mut Meter) -> Result<SparseSpace, Failure> {
        let (mut table, mut splits, first_point) = (SparseSpace::default(), SmallVec::new(), self.axis.points.start);
        let (tools, mut options) = (&mut Tools::new(self.axis.variables), [0u32; STRIP]);
        table.reserve(heaps);
        for (size, point) in (0..heaps).zip(first_point..) {
            meter.advance(size as u64, Some(heaps as u64));
            meter.spend(1)?;
            tools.values[0] = point;
            for (lane_loop, slopes) in &self.steps {
                let _ = lane_loop.each(tools, meter, |outputs, _, _| {
                    let options = &mut options[..outputs.mask().len()];
                    options.fill(0);
                    for (piece, &slope) in slopes.iter().enumerate() {
                        add_piece(options, outputs.term(piece), slope, table.values(), first_point);
                    }
                    if lane_loop.rounds.residue.as_constant() == Some(true) {
                        table.offer(options.iter().copied());
                    } else {
                        let legal = options.iter().zip(outputs.mask());
                        table.offer(legal.map(|(&option, &is_legal)| if is_legal != 0 { option } else { u32::MAX }));
                    }
                    Ok(ControlFlow::Continue(()))
                })?;
            }
            splits.clear();
            self.breaks.iter().try_for_each(|own| own.list(size, &mut tools.values, &mut splits, meter))?;
            table.settle(&splits, meter)?;
        }
        Ok(table)
    }
}

/// Adds the value of each target to its option. A target outside the table belongs to an illegal round.
fn add_piece(options: &mut [u32], targets: &[i64], slope: Option<i64>, table: &[u32], first_point: i64) {
    let place = |target: i64| target.wrapping_sub(first_point) as usize;
    let lowest = place(targets[0].min(targets[targets.len() - 1]));
    let add = |(option, value): (&mut u32, &u32)| *option ^= value;
    match (slope, table.get(lowest..).and_then(|rest| rest.get(..options.len()))) {
        (Some(1), Some(values)) => vectorised!(options.iter_mut().zip(values).for_each(add)),
        (Some(-1), Some(values)) => vectorised!(options.iter_mut().zip(values.iter().rev()).for_each(add)),
        _ => options.iter_mut().zip(targets.iter().map(|&target| table.get(place(target)).unwrap_or(&0))).for_each(add),
    }
}

impl Sweep for GrundyLine {
    fn engine(&self) -> Engine {
        Engine::Grundy
    }

    fn estimate(&self) -> Estimate {
        self.estimate
    }

    fn shortcut(&self) -> Option<Shortcut> {
        (!self.breaks.is_empty()).then_some(Shortcut::SparseSpace)
    }

    fn run(&self, problem: &Problem, budget: &Budget) -> Result<Answers, Failure> {
        budget.check_memory(self.estimate.bytes as usize)?;
        let heaps = usize::try_from(self.axis.len()).ok().filter(|&heaps| heaps <= SparseSpace::MOST_HEAPS);
        let table = self.table(heaps.ok_or(Failure::Declined("too many heaps"))?, &mut budget.meter())?;
        let value = |&cell: &i64| table.values()[(cell * self.axis.sign - self.axis.points.start) as usize];
        Ok(sum_boards(problem.batch, problem.starts.cells().iter().map(value)))
    }
}
