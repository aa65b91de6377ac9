//! The positions of a batch as points, and back.

use std::borrow::Cow;

use crate::eval::{Batch, Board, List, Value};

/// How a board becomes coordinates: an integer is one, and a list is the two ends of a window on a longer list.
#[derive(Clone)]
pub struct Layout {
    /// For each state variable that is a list, the list that it is a window on.
    pub bases: Vec<Option<List>>,
}

/// Every board of a batch, in order.
pub struct Starts<'a> {
    pub layout: Layout,
    cells: Cow<'a, [i64]>,
    /// The least and the greatest cell.
    extremes: [i64; 2],
    dimensions: usize,
}

impl Layout {
    pub fn dimensions(&self) -> usize {
        self.bases.iter().map(|base| 1 + usize::from(base.is_some())).sum()
    }

    pub fn board(&self, point: &[i64]) -> Board {
        let mut point = point.iter().copied();
        let mut next = || point.next().expect("a coordinate for each variable");
        let value = |base: &Option<List>| match base {
            Some(base) => Value::List(base.slice(next() as usize, next() as usize)),
            None => Value::Integer(next()),
        };
        self.bases.iter().map(value).collect()
    }
}

impl<'a> Starts<'a> {
    /// `None` if there is no coordinate or no board, or if two lists were not sliced from one.
    pub fn of(batch: &'a Batch, state_variables: usize) -> Option<Self> {
        let mut layout = Layout { bases: vec![None; state_variables] };
        let mut cells = Cow::Borrowed(batch.cells());
        for board in batch.general().iter().flat_map(|position| &position.boards) {
            for (value, base) in board.iter().zip(&mut layout.bases) {
                match value {
                    Value::Integer(value) => cells.to_mut().push(*value),
                    Value::List(list) => {
                        let offset = list.offset_in(base.get_or_insert_with(|| list.whole()))?;
                        cells.to_mut().extend([offset as i64, (offset + list.len()) as i64]);
                    }
                }
            }
        }
        let extremes = cells.iter().fold([*cells.first()?; 2], |[low, high], &cell| [low.min(cell), high.max(cell)]);
        Some(Starts { dimensions: layout.dimensions(), layout, cells, extremes })
    }

    pub fn len(&self) -> usize {
        self.cells.len() / self.dimensions
    }

    #[inline]
    pub fn point(&self, index: usize) -> &[i64] {
        &self.cells[index * self.dimensions..][..self.dimensions]
    }

    pub fn cells(&self) -> &[i64] {
        &self.cells
    }

    pub fn points(&self) -> impl Iterator<Item = &[i64]> {
        self.cells.chunks_exact(self.dimensions)
    }

    /// The greatest weighted sum of a start's coordinates.
    pub fn greatest(&self, weights: &[i64]) -> i128 {
        let greatest = match *weights {
            [_] => self.extremes.iter().map(|&cell| weigh(weights, &[cell])).max(),
            _ => self.points().map(|point| weigh(weights, point)).max(),
        };
        greatest.expect("there is a start")
    }
}

#[inline]
pub fn weigh(weights: &[i64], point: &[i64]) -> i128 {
    let products = weights.iter().zip(point).map(|(&weight, &cell)| i128::from(weight) * i128::from(cell));
    products.fold(0, i128::saturating_add)
}
