//! The positions of a batch as points, and back.

use std::borrow::Cow;

use whowins_language::eval::{Batch, Board, List, Value};
use whowins_language::rules::Rules;

use crate::search::vector::vectorised;

pub const MOST_DIMENSIONS: usize = 16;

/// How a state variable becomes coordinates.
#[derive(Clone)]
pub enum Field {
    Integer,
    /// The two ends of a stretch of this list.
    Window(List),
    /// One for each of so many items.
    Items(usize),
}

pub struct Layout {
    pub fields: Vec<Field>,
}

impl Field {
    pub fn dimensions(&self) -> usize {
        match self {
            Field::Integer => 1,
            Field::Window(_) => 2,
            Field::Items(len) => *len,
        }
    }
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
        self.fields.iter().map(Field::dimensions).sum()
    }

    pub fn board(&self, mut point: &[i64]) -> Board {
        let value = |field: &Field| {
            let own = point.split_off(..field.dimensions()).expect("the point has every coordinate");
            match field {
                Field::Integer => Value::Integer(own[0]),
                Field::Window(base) => Value::List(base.slice(own[0] as usize, own[1] as usize)),
                Field::Items(_) => Value::List(own.to_vec().into()),
            }
        };
        self.fields.iter().map(value).collect()
    }
}

impl<'a> Starts<'a> {
    /// `None` if there is no board, if there are too many coordinates or none, or if the boards fit no one layout.
    pub fn of(rules: &Rules, batch: &'a Batch) -> Option<Self> {
        let mut boards = batch.general().iter().flat_map(|position| &position.boards).peekable();
        let field = |variable: usize| match boards.peek().and_then(|board| board[variable].as_list()) {
            Some(list) if rules.is_only_sliced(variable) => Field::Window(list.whole()),
            Some(list) => Field::Items(list.len()),
            None => Field::Integer,
        };
        let layout = Some(Layout { fields: (0..rules.state.len()).map(field).collect() });
        let (layout, mut cells) =
            (layout.filter(|it| it.dimensions() <= MOST_DIMENSIONS)?, Cow::Borrowed(batch.cells()));
        for (value, field) in boards.flat_map(|board| board.iter().zip(&layout.fields)) {
            match (value, field) {
                (Value::Integer(value), _) => cells.to_mut().push(*value),
                (Value::List(list), Field::Window(base)) => {
                    let offset = list.offset_in(base)?;
                    cells.to_mut().extend([offset as i64, (offset + list.len()) as i64]);
                }
                (Value::List(list), _) if list.len() == field.dimensions() => cells.to_mut().extend(list.iter()),
                _ => return None,
            }
        }
        let (first, all) = (*cells.first()?, &cells[..]);
        let extremes =
            vectorised!(all.iter().fold((first, first), |(low, high), &cell| (low.min(cell), high.max(cell)))).into();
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
            [a, b] => self.cells.as_chunks::<2>().0.iter().map(|point| weigh(&[a, b], point)).max(),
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
