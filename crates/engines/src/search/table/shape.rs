//! The table's own coordinates: a level that every move lowers, the row within a level, and the lane within a row.

use std::ops::Range;

use whowins_language::eval::Failure;

use super::spans::SpanTest;
use crate::analysis::{Condition, Facts, Model, Term, Variable, weigh};
use crate::search::sweep::extent;

pub struct Shape {
    order: Vec<i64>,
    /// The game's axes that remain once the level replaces one; the last is the lane.
    kept: Vec<usize>,
    /// The game's coordinates as terms of the table's.
    pub inverse: Vec<Term>,
    /// For the level, the axes of the row, and the lane.
    pub extents: Vec<Range<i64>>,
    pub facts: Facts,
    inside: SpanTest,
}

pub fn length(range: &Range<i64>) -> i64 {
    range.end - range.start
}

impl Shape {
    pub fn new(model: &Model, order: &[i64]) -> Result<Shape, Failure> {
        let (dimensions, facts) = (model.dimensions, &mut model.region.facts());
        let own = (0..dimensions).map(|axis| extent(&Term::variable(axis), facts)).collect::<Result<Vec<_>, _>>()?;
        // The longest axis is the best one not to store, and the next longest gives the widest rows.
        let mut kept: Vec<usize> = (0..dimensions).collect();
        kept.sort_by_key(|&axis| length(&own[axis]));
        let replaced =
            kept.remove(kept.iter().rposition(|&axis| order[axis].abs() == 1).expect("an order has a unit weight"));
        let mut inverse = vec![Term::variable(0); dimensions];
        for (place, &axis) in kept.iter().enumerate() {
            inverse[axis] = Term::variable(1 + place);
            inverse[replaced] = inverse[replaced].minus(&inverse[axis].times(order[axis]));
        }
        inverse[replaced] = inverse[replaced].times(order[replaced]);
        let extents = [extent(&Term::form(order), facts)?]
            .into_iter()
            .chain(kept.iter().map(|&axis| own[axis].clone()))
            .collect();
        let region = model.region.condition().substitute(&inverse);
        // The extents already say what a bound on one coordinate does.
        let is_slanted = |part: &&Condition| part.has_term(&mut |term| term.parts.len() > 1 || !term.is_linear());
        let slanted = Condition::all(region.conjuncts().iter().filter(is_slanted).cloned());
        let inside =
            SpanTest::of(&slanted, dimensions - 1).ok_or(Failure::Declined("the region's weights are too large"))?;
        Ok(Shape { order: order.to_vec(), kept, inverse, extents, facts: Facts::default().with(&region), inside })
    }

    pub fn lane(&self) -> Variable {
        self.kept.len()
    }

    pub fn levels(&self) -> &Range<i64> {
        &self.extents[0]
    }

    pub fn lanes(&self) -> &Range<i64> {
        &self.extents[self.lane()]
    }

    fn row_extents(&self) -> &[Range<i64>] {
        &self.extents[1..self.lane()]
    }

    /// As a float, for a table that may be far too large.
    pub fn rows(&self) -> f64 {
        self.row_extents().iter().map(|extent| length(extent) as f64).product()
    }

    /// A target in the game's coordinates, in the table's.
    pub fn terms(&self, target: &[Term]) -> Vec<Term> {
        [Term::form(&self.order).substitute(target)]
            .into_iter()
            .chain(self.kept.iter().map(|&axis| target[axis].clone()))
            .collect()
    }

    pub fn level_of(&self, point: &[i64]) -> i64 {
        weigh(&self.order, point) as i64
    }

    /// The row and the lane of a point of the region.
    pub fn place_of(&self, point: &[i64]) -> (usize, i64) {
        let row = self.row_at(|place| Some(point[self.kept[place]])).expect("the point is in the region");
        (row, point[self.kept[self.kept.len() - 1]])
    }

    /// The number of the row with these coordinates, if there is one.
    #[inline]
    pub fn row_at(&self, coordinate: impl Fn(usize) -> Option<i64>) -> Option<usize> {
        self.row_extents().iter().enumerate().try_fold(0, |row, (place, extent)| {
            let at = coordinate(place).filter(|at| extent.contains(at))?;
            Some(row * length(extent) as usize + (at - extent.start) as usize)
        })
    }

    /// About how many positions there are, and what all rows cost, from the prices of a spread of them.
    pub fn sum_over_rows(
        &self,
        values: &mut [i64],
        mut price: impl FnMut(&Range<i64>, &mut [i64]) -> f64,
    ) -> (f64, f64) {
        const SAMPLES: u32 = 24;
        let (mut positions, mut cost) = (0.0, 0.0);
        for sample in 0..SAMPLES {
            let share = (f64::from(sample) + 0.5) / f64::from(SAMPLES);
            let level = self.levels().start + (share * length(self.levels()) as f64) as i64;
            let row = (f64::from(sample) * 0.618).fract() * self.rows().min(usize::MAX as f64);
            let lanes = self.enter(level, row as usize, values).unwrap_or(self.lanes().clone());
            positions += length(&lanes) as f64;
            cost += price(&lanes, values);
        }
        let scale = length(self.levels()) as f64 * self.rows() / f64::from(SAMPLES);
        (positions * scale, cost * scale)
    }

    /// Sets the coordinates of a row in `values`, and gives its lanes inside the region.
    pub fn enter(&self, level: i64, mut row: usize, values: &mut [i64]) -> Option<Range<i64>> {
        values[0] = level;
        for (value, extent) in values[1..].iter_mut().zip(self.row_extents()).rev() {
            let size = length(extent) as usize;
            (*value, row) = (extent.start + (row % size) as i64, row / size);
        }
        self.inside.hull(self.lanes(), values).map(|lanes| if lanes.is_empty() { 0..0 } else { lanes })
    }
}
