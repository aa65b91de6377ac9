//! How the state becomes cells, and which values each cell can hold.

use std::collections::BTreeSet;

use whowins_language::eval::{Board, Failure, List, Value};
use whowins_language::limits::Meter;

use super::logic::Cell;
use super::logic::cubes::MOST_CODES;
use super::usage::{Keeping, Usage};

/// What a cell of a stack holds past the stack's end.
pub const ABSENT: i64 = i64::MIN;

/// No value of a cell is this far from zero.
pub const LARGEST: u64 = 1 << 60;

const MOST_CELLS: usize = 2500;

const WIDE: &str = "the state takes too many bits";
pub const TOO_WIDE: Failure = Failure::Declined(WIDE);

pub fn is_too_wide(failure: &Failure) -> bool {
    matches!(failure, Failure::Declined(WIDE))
}

/// A variable's cells, row by row.
pub struct Field {
    pub keeping: Keeping,
    pub rows: Vec<std::ops::Range<Cell>>,
    /// For flags: the place, the item or the row that each stands for.
    pub members: Vec<Value>,
}

pub struct Layout {
    pub fields: Vec<Field>,
    /// Each cell's values, ascending.
    pub values: Vec<Vec<i64>>,
    /// The value of each cell in each start.
    starts: Vec<i64>,
}

fn rows_of(value: &Value) -> Vec<List> {
    match value {
        Value::Integer(value) => vec![vec![*value].into()],
        Value::List(list) => vec![list.clone()],
        Value::Rows(rows) => rows.iter().collect(),
    }
}

fn members_of(value: &Value, keeping: Keeping) -> Vec<Value> {
    match value {
        Value::Integer(mask) => (0..64).filter(|place| mask >> place & 1 == 1).map(Value::Integer).collect(),
        Value::List(list) if keeping == Keeping::Set => {
            BTreeSet::from_iter(list.iter()).into_iter().map(Value::Integer).collect()
        }
        Value::List(list) => list.iter().map(Value::Integer).collect(),
        Value::Rows(rows) => rows.iter().map(Value::List).collect(),
    }
}

/// Which of `all` are `some`, in order. Those that it lacks are put in.
fn embed(some: Vec<Value>, all: &mut Vec<Value>) -> Vec<usize> {
    let mut next = 0;
    let place = |member: Value| {
        match all[next..].iter().position(|it| *it == member) {
            Some(skipped) => next += skipped,
            None => all.insert(next, member),
        }
        next += 1;
        next - 1
    };
    some.into_iter().map(place).collect()
}

/// The lengths of all lists and rows. Boards with one layout have the same.
pub fn shape(board: &Board) -> impl Iterator<Item = usize> {
    fn offsets(value: &Value) -> impl Iterator<Item = usize> {
        let rows = if let Value::Rows(rows) = value { Some(rows) } else { None };
        rows.into_iter().flat_map(|rows| rows.offsets())
    }
    board.iter().flat_map(|value| value.length().into_iter().chain(offsets(value)))
}

impl Field {
    fn new(variable: usize, usage: &Usage, starts: &[Board], first: Cell) -> Result<Field, Failure> {
        let (keeping, values, mut members) = (usage.keeping, starts.iter().map(|it| &it[variable]), Vec::new());
        let lengths = match keeping {
            Keeping::Whole => rows_of(&starts[0][variable]).iter().map(List::len).collect(),
            Keeping::Stacks(most) => rows_of(&starts[0][variable]).iter().map(|row| row.len().max(most)).collect(),
            Keeping::Remnant => {
                for value in values {
                    embed(members_of(value, keeping), &mut members);
                    // Starts that are no remnants of much the same list would share next to nothing.
                    let most = MOST_CODES.min(2 * value.length().unwrap_or(0) + 2);
                    (members.len() <= most).then_some(()).ok_or(TOO_WIDE)?;
                }
                vec![members.len()]
            }
            Keeping::Digits | Keeping::Set => {
                let mut all = usage.written.clone();
                for value in values {
                    let own = members_of(value, keeping);
                    let is_plain = value.length().map_or(value.as_integer() >= Some(0), |length| length == own.len());
                    is_plain.then_some(()).ok_or(Failure::Declined("a start is no set"))?;
                    all.extend(own.iter().filter_map(Value::as_integer));
                }
                members.extend(all.into_iter().map(Value::Integer));
                vec![members.len()]
            }
        };
        let row = |end: &mut Cell, length: usize| Some(std::mem::replace(end, *end + length)..*end);
        Ok(Field { keeping, rows: lengths.into_iter().scan(first, row).collect(), members })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rows.iter().cloned().flatten()
    }

    pub fn has_flags(&self) -> bool {
        !matches!(self.keeping, Keeping::Whole | Keeping::Stacks(_))
    }

    fn fill(&self, value: &Value, cells: &mut [i64]) {
        match value {
            _ if self.has_flags() => {
                let own = &mut cells[self.rows[0].clone()];
                own.fill(0);
                embed(members_of(value, self.keeping), &mut self.members.clone())
                    .into_iter()
                    .for_each(|at| own[at] = 1);
            }
            Value::Integer(value) => cells[self.rows[0].start] = *value,
            _ => {
                for (row, items) in self.rows.iter().zip(rows_of(value)) {
                    cells[row.clone()].iter_mut().zip(items.iter()).for_each(|(cell, item)| *cell = item);
                }
            }
        }
    }
}

impl Layout {
    /// The starts have one [`shape`].
    pub fn new(usages: &[Usage], starts: &[Board], meter: &mut Meter) -> Result<Layout, Failure> {
        let items = |value: &Value| {
            if let Value::Rows(rows) = value { rows.len() + rows.flat().len() } else { value.length().unwrap_or(1) }
        };
        (starts[0].iter().map(items).sum::<usize>() <= MOST_CELLS).then_some(()).ok_or(TOO_WIDE)?;
        let (mut fields, mut count) = (Vec::new(), 0);
        for (variable, usage) in usages.iter().enumerate() {
            fields.push(Field::new(variable, usage, starts, count)?);
            count += fields[variable].cells().count();
        }
        (count <= MOST_CELLS).then_some(()).ok_or(TOO_WIDE)?;
        // An empty list has no cells until a move is seen to fill it.
        let (is_empty, count) = (count == 0, count.max(1));
        meter.spend((count * (4 + starts.len()) / 4) as u64)?;
        meter.budget().check_memory(4 * size_of::<i64>() * count * starts.len())?;
        let mut cells = vec![ABSENT; count * starts.len()];
        for (board, cells) in starts.iter().zip(cells.chunks_exact_mut(count)) {
            fields.iter().zip(board).for_each(|(field, value)| field.fill(value, cells));
        }
        let mut values = Vec::from_iter(is_empty.then(|| vec![ABSENT]));
        for (field, usage) in fields.iter().zip(usages) {
            for cell in field.cells() {
                let mut own: Vec<i64> = match field.keeping {
                    Keeping::Whole => usage.written.iter().copied().collect(),
                    Keeping::Stacks(_) => [ABSENT].into_iter().chain(usage.written.iter().copied()).collect(),
                    _ => vec![0, 1],
                };
                for &value in cells[cell..].iter().step_by(count) {
                    own.binary_search(&value).map(drop).unwrap_or_else(|at| own.insert(at, value));
                    (own.len() <= MOST_CODES).then_some(()).ok_or(TOO_WIDE)?;
                }
                values.push(own);
            }
        }
        let is_huge = |value: &i64| value.unsigned_abs() >= LARGEST;
        let has_huge_item = |value: &Value| rows_of(value).iter().any(|row| row.iter().any(|it| is_huge(&it)));
        // Only a stack's own filling may read as absent.
        match values.iter().flatten().any(is_huge) && starts.iter().flatten().any(has_huge_item) {
            true => Err(TOO_WIDE),
            false => Ok(Layout { fields, values, starts: cells }),
        }
    }

    /// What a variable's cells can hold, or the numbers that its flags stand for.
    pub fn values_of(&self, variable: usize) -> impl Iterator<Item = i64> {
        let field = &self.fields[variable];
        let held = field.cells().filter(|_| !field.has_flags()).flat_map(|cell| self.values[cell].iter().copied());
        held.chain(field.members.iter().filter_map(Value::as_integer))
    }

    pub fn code(&self, cell: Cell, value: i64) -> Option<usize> {
        self.values[cell].binary_search(&value).ok()
    }

    /// The codes of each start.
    pub fn starts(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let code = |(cell, &value): (Cell, &i64)| self.code(cell, value).expect("a cell can hold its first value");
        self.starts.chunks_exact(self.values.len()).map(move |start| start.iter().enumerate().map(code))
    }
}
