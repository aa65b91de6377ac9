//! Tables for games on two or more integers that have an order.
//!
//! No move stays on a level, so a whole row is computed at once: the planner turns each guard into intervals of lanes,
//! and a painter runs a short vector loop over each. Only the levels that moves can still read are kept.

mod bits;
mod cells;
mod diagonals;
mod fill;
mod grundy;
mod layers;
mod letters;
mod lines;
mod program;
mod rays;
mod row_passes;
mod shape;
mod sizes;
mod spans;
mod storage;

pub use grundy::GrundyTable;

use whowins_language::eval::{Answers, Engine, Failure};
use whowins_language::limits::Budget;

use self::bits::Bits;
use self::cells::Cells;
use self::fill::Filler;
use self::program::{Pass, Program};
use self::shape::{Shape, length};
use self::storage::Painter;
use super::cell::{Cell, Scores};
use super::sweep::{Estimate, Problem, Shortcut, Sweep, Totals};
use super::vector::OVERFLOW;

/// How a position's value is stored, from the narrowest.
#[derive(Clone, Copy, PartialEq)]
enum Width {
    Bit,
    Margin8,
    Margin16,
    Margin32,
    Margin64,
    Scores64,
    Scores128,
}

pub struct Table {
    shape: Shape,
    program: Program,
    totals: Totals,
    /// To be tried in turn, until the values fit.
    widths: Vec<Width>,
    has_running_best: bool,
    estimate: Estimate,
}

impl Width {
    fn bytes(self) -> f64 {
        [0.125, 1.0, 2.0, 4.0, 8.0, 8.0, 16.0][self as usize]
    }
}

impl Table {
    pub fn plan(problem: &Problem, order: &[i64]) -> Result<Table, Failure> {
        let shape = Shape::new(&problem.model, order)?;
        let mut layers = layers::of(&problem.model);
        rays::straighten(&mut layers, order, &problem.model.region);
        let (program, totals) = (Program::compile(&layers, &shape)?, Totals::of(problem));
        let widths = widths(&program, problem.model.is_scoring, &totals);
        let estimate = Estimate { positions: 0.0, nanoseconds: 0.0, bytes: 0.0 };
        let has_running_best = layers.len() > problem.model.planes.len();
        let mut table = Table { shape, program, totals, widths, has_running_best, estimate };
        table.estimate = table.forecast(table.widths[0]);
        Ok(table)
    }

    fn bytes(&self, per_cell: f64) -> f64 {
        let slots = storage::slots(self.program.depth, length(self.shape.levels())) as f64;
        let per_layer = length(self.shape.lanes()) as f64 * per_cell + 32.0;
        slots * (self.shape.rows() * self.program.layers.len() as f64 * per_layer + 64.0)
    }

    fn forecast(&self, width: Width) -> Estimate {
        const PER_PASS: f64 = 40.0;
        let per_lane = |pass: &Pass| match &pass.source {
            _ if pass.is_plain() => 0.012 * width.bytes() * if width == Width::Scores128 { 8.0 } else { 1.0 },
            Some(source) if source.shift.is_none() => 4.0,
            _ if pass.letter_gains().is_some() => 0.5,
            _ => 0.3 + 0.1 * pass.kernel.len() as f64 + pass.kernel.slow_part(),
        };
        let (shape, values) = (&self.shape, &mut vec![0; self.program.variables]);
        let (positions, nanoseconds) = shape.sum_over_rows(values, |lanes, values| {
            let mut nanoseconds = PER_PASS * shape.lane() as f64 / 2.0;
            for layer in self.program.layers.iter().filter(|_| !lanes.is_empty()) {
                let endings = layer.endings.iter().map(|pass| (None, pass));
                for (rounds, pass) in layer.moves.iter().map(|(rounds, pass)| (Some(rounds), pass)).chain(endings) {
                    let count = rounds.map_or(1.0, |rounds| rounds.estimate(values, lanes));
                    let spans = pass.test.filter(lanes, values).unwrap_or_default();
                    nanoseconds += count * (PER_PASS + per_lane(pass) * spans.iter().map(length).sum::<i64>() as f64);
                }
            }
            nanoseconds
        });
        Estimate { positions, nanoseconds, bytes: self.bytes(width.bytes()) }
    }

    fn paint<P: Painter>(&self, painter: P, problem: &Problem, budget: &Budget) -> Result<Option<Answers>, Failure> {
        let values = Filler::new(self, painter, budget)?.run(problem)?;
        values.map(|values| self.totals.answers(problem, &values)).transpose()
    }

    fn with_cells<T: Cell>(&self, problem: &Problem, budget: &Budget) -> Result<Option<Answers>, Failure> {
        self.paint(Cells::<T>::new(&self.program, &self.shape), problem, budget)
    }
}

fn widths(program: &Program, is_scoring: bool, totals: &Totals) -> Vec<Width> {
    if !is_scoring {
        let is_decisive =
            |pass: &Pass| pass.source.is_some() || pass.strands.as_ref().is_some_and(|it| it.uniform == 1.into());
        return vec![if program.passes().all(|pass| pass.is_plain() && is_decisive(pass)) {
            Width::Bit
        } else {
            Width::Margin8
        }];
    }
    let (narrow, widest) = match totals {
        Totals::Kept => (vec![(Width::Scores64, Scores::<i64>::LIMIT)], Width::Scores128),
        _ => (vec![(Width::Margin16, i16::LIMIT), (Width::Margin32, i32::LIMIT)], Width::Margin64),
    };
    // Margins mostly stay within a few gains, far below what can be proved ahead.
    let likely = program.largest_gain.saturating_mul(16).saturating_add(program.largest_payout);
    narrow.into_iter().filter(|&(_, limit)| likely <= limit).map(|(width, _)| width).chain([widest]).collect()
}

impl Sweep for Table {
    fn engine(&self) -> Engine {
        Engine::Table
    }

    fn estimate(&self) -> Estimate {
        self.estimate
    }

    fn shortcut(&self) -> Option<Shortcut> {
        let reads_letters = || self.program.passes().any(|pass| pass.letter_gains().is_some());
        self.has_running_best
            .then_some(Shortcut::RunningBest)
            .or_else(|| reads_letters().then_some(Shortcut::LetterGains))
    }

    fn run(&self, problem: &Problem, budget: &Budget) -> Result<Answers, Failure> {
        let mut attempts = self.widths.iter().map(|width| match width {
            Width::Bit => self.paint(Bits, problem, budget),
            Width::Margin8 => self.with_cells::<i8>(problem, budget),
            Width::Margin16 => self.with_cells::<i16>(problem, budget),
            Width::Margin32 => self.with_cells::<i32>(problem, budget),
            Width::Margin64 => self.with_cells::<i64>(problem, budget),
            Width::Scores64 => self.with_cells::<Scores<i64>>(problem, budget),
            Width::Scores128 => self.with_cells::<Scores<i128>>(problem, budget),
        });
        attempts.find_map(Result::transpose).unwrap_or(Err(OVERFLOW))
    }
}
