//! Lists of lists, and lists of texts, as values.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::List;

/// Immutable rows of any lengths, stored one after another. Cloning and slicing copy nothing.
#[derive(Clone)]
pub struct Rows(Arc<Parts>);

struct Parts {
    items: List,
    /// Where each row begins in `items`, and where the last one ends.
    starts: List,
}

impl Rows {
    /// `ends` has, for each row, how many items it and the rows before it hold.
    pub fn new(items: List, ends: impl IntoIterator<Item = usize>) -> Self {
        Rows(Arc::new(Parts { items, starts: [0].into_iter().chain(ends).map(|end| end as i64).collect() }))
    }

    pub fn len(&self) -> usize {
        self.0.starts.len() - 1
    }

    fn start(&self, row: usize) -> usize {
        self.0.starts.at(row) as usize
    }

    pub fn row(&self, index: usize) -> List {
        self.0.items.slice(self.start(index), self.start(index + 1))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = List> + ExactSizeIterator + '_ {
        (0..self.len()).map(|index| self.row(index))
    }

    pub fn slice(&self, from: usize, to: usize) -> Rows {
        Rows(Arc::new(Parts { items: self.0.items.clone(), starts: self.0.starts.slice(from, to + 1) }))
    }

    /// The index of this list's first row in `whole`, if it was sliced from it.
    pub fn offset_in(&self, whole: &Rows) -> Option<usize> {
        // Rows that differ in an item may share their starts.
        self.0.items.offset_in(&whole.0.items).filter(|&at| at == 0).and(self.0.starts.offset_in(&whole.0.starts))
    }

    /// The items of all rows, in order.
    pub fn flat(&self) -> List {
        self.0.items.slice(self.start(0), self.start(self.len()))
    }

    /// Where each row begins in [`Rows::flat`], and where the last one ends.
    pub fn offsets(&self) -> impl Iterator<Item = usize> + '_ {
        (0..=self.len()).map(|row| self.start(row) - self.start(0))
    }

    /// The length of every row, if there are rows and all have one length.
    pub fn width(&self) -> Option<usize> {
        let mut lengths = (0..self.len()).map(|row| self.start(row + 1) - self.start(row));
        lengths.next().filter(|&first| lengths.all(|length| length == first))
    }

    pub fn with_item(&self, row: usize, index: usize, item: i64) -> Rows {
        let mut items: Vec<i64> = self.0.items.iter().collect();
        items[self.start(row) + index] = item;
        Rows(Arc::new(Parts { items: items.into(), starts: self.0.starts.clone() }))
    }

    pub fn with_row(&self, index: usize, row: &List) -> Rows {
        self.iter().enumerate().map(|(at, old)| if at == index { row.clone() } else { old }).collect()
    }
}

impl FromIterator<List> for Rows {
    fn from_iter<I: IntoIterator<Item = List>>(rows: I) -> Self {
        let (mut items, mut ends) = (Vec::new(), Vec::new());
        for row in rows {
            items.extend(row.iter());
            ends.push(items.len());
        }
        Rows::new(items.into(), ends)
    }
}

impl PartialEq for Rows {
    fn eq(&self, other: &Rows) -> bool {
        self.len() == other.len()
            && (self.0.starts == other.0.starts || self.offsets().eq(other.offsets()))
            && self.flat() == other.flat()
    }
}

impl Eq for Rows {}

impl Ord for Rows {
    fn cmp(&self, other: &Rows) -> Ordering {
        self.iter().cmp(other.iter())
    }
}

impl PartialOrd for Rows {
    fn partial_cmp(&self, other: &Rows) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Rows {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.offsets().for_each(|offset| hasher.write_usize(offset));
        self.flat().hash(hasher);
    }
}

impl std::fmt::Debug for Rows {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
