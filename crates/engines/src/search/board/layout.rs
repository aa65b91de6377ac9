//! How the state becomes cells, and which values each cell can hold.

use std::collections::BTreeSet;

use whowins_language::eval::{Board, Domain, Failure, List, Value};
use whowins_language::limits::Meter;
use whowins_language::rules::{Arithmetic, Builtin, Clause, Expr, ExprKind, Rules};

use super::logic::Cell;
use super::logic::cubes::MOST_CODES;

/// What a cell of a stack holds past the stack's end.
pub const ABSENT: i64 = i64::MIN;

/// No value of a cell is this far from zero.
pub const LARGEST: u64 = 1 << 60;

const MOST_CELLS: usize = 2500;
/// A list whose declared range has no more values than this is taken to use them all.
const FEW_VALUES: i128 = 16;

const WIDE: &str = "the state takes too many bits";
pub const TOO_WIDE: Failure = Failure::Declined(WIDE);

pub fn is_too_wide(failure: &Failure) -> bool {
    matches!(failure, Failure::Declined(WIDE))
}

/// The ways to keep a variable. Unrolling moves on to the next that fits when a move does not fit the one in hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keeping {
    /// A cell for the integer, or for each item of a list that keeps its shape.
    Whole,
    /// A flag for each binary digit.
    Digits,
    /// A flag for each item or row of a list that only loses some.
    Remnant,
    /// A flag for each value, where no rule reads the order and none is there twice.
    Set,
    /// So many cells for the list or for each row, filled from the first.
    Stacks(usize),
}

/// What is known of one variable so far.
#[derive(Clone)]
pub struct Usage {
    pub keeping: Keeping,
    /// What moves may write into its cells. For digits, their places.
    pub written: BTreeSet<i64>,
    widenings: usize,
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

fn reads(expr: &Expr, variable: usize) -> bool {
    matches!(expr.kind, ExprKind::State(read) | ExprKind::Next(read) if read == variable)
}

/// Whether the order of the list can't change the value; `is_blind` says the same of the place that `expr` stands in.
fn hides_order(expr: &Expr, variable: usize, is_blind: bool) -> bool {
    use Builtin::*;
    let hides = |part: &Expr, is_blind| hides_order(part, variable, is_blind);
    match &expr.kind {
        _ if reads(expr, variable) => is_blind,
        ExprKind::In(item, list) => hides(item, false) && hides(list, true),
        ExprKind::Join(left, right) => hides(left, is_blind) && hides(right, is_blind),
        ExprKind::Comprehension(clauses, item) => hides(item, false) && clauses_hide_order(clauses, variable, is_blind),
        ExprKind::Call(Len | Sum | Min | Max | Xor | Gcd | Mex | Any | All | Sorted | Distinct, lists) => {
            lists.iter().all(|list| hides(list, lists.len() == 1))
        }
        _ => expr.children().into_iter().all(|child| hides(child, false)),
    }
}

fn clauses_hide_order(clauses: &[Clause], variable: usize, is_blind: bool) -> bool {
    clauses.iter().all(|it| hides_order(it.expr(), variable, is_blind && matches!(it, Clause::For { .. })))
}

/// The value without a `sorted` around it, which means nothing to a set.
pub fn unsorted(value: &Expr) -> &Expr {
    if let ExprKind::Call(Builtin::Sorted, lists) = &value.kind { &lists[0] } else { value }
}

fn is_a_set(rules: &Rules, variable: usize) -> bool {
    let whole_writes = rules.writes().filter(|it| it.variable == variable && it.index.is_none()).map(|it| &it.value);
    let loops = rules.moves.iter().flat_map(|rule| &rule.clauses).filter(|it| matches!(it, Clause::For { .. }));
    let blind: Vec<&Expr> = whole_writes.chain(loops.map(Clause::expr)).collect();
    !rules.state[variable].ty.is_nested()
        && rules.writes().all(|it| it.variable != variable || it.index.is_none())
        && rules.play_exprs().all(|expr| hides_order(expr, variable, blind.iter().any(|it| std::ptr::eq(*it, expr))))
}

/// Whether the integer is read and written digit by digit.
pub fn is_a_mask(rules: &Rules, variable: usize) -> bool {
    use Arithmetic::*;
    let is_masked = |kind: &ExprKind| {
        matches!(kind, ExprKind::Arithmetic(BitAnd | BitOr | BitXor | ShiftRight, left, right)
                if reads(left, variable) || reads(right, variable))
    };
    let sets_digits =
        |kind: &ExprKind| matches!(kind, ExprKind::Arithmetic(BitAnd | BitOr | BitXor | ShiftLeft | Power, ..));
    rules.play_exprs().any(|it| it.contains(is_masked))
        && rules.writes().any(|it| it.variable == variable && it.value.contains(sets_digits))
}

impl Usage {
    pub fn new(rules: &Rules, variable: usize, domain: &Domain) -> Usage {
        let declared = &rules.state[variable];
        let is_a_mask = is_a_mask(rules, variable);
        let written = match (&declared.alphabet, domain.low.zip(domain.high)) {
            _ if is_a_mask => BTreeSet::new(),
            (Some(letters), _) => letters.iter().map(|&letter| u32::from(letter).into()).collect(),
            (_, Some((low, high))) if high.saturating_sub(low) < FEW_VALUES => {
                (low..=high).filter(|it| it.unsigned_abs() < LARGEST.into()).map(|it| it as i64).collect()
            }
            _ => BTreeSet::new(),
        };
        Usage { keeping: if is_a_mask { Keeping::Digits } else { Keeping::Whole }, written, widenings: 0 }
    }

    /// Goes on to the next way of keeping it, as a move has made a list or a row of this length that did not fit.
    pub fn reshape(&mut self, rules: &Rules, variable: usize, length: usize) -> Result<(), Failure> {
        self.keeping = match self.keeping {
            Keeping::Digits => return Err(Failure::Declined("a mask is used as a number")),
            Keeping::Whole => Keeping::Remnant,
            Keeping::Remnant if is_a_set(rules, variable) => Keeping::Set,
            Keeping::Remnant | Keeping::Set => Keeping::Stacks(length),
            Keeping::Stacks(most) if most < 64 && length > most => Keeping::Stacks(length.max(2 * most)),
            Keeping::Stacks(_) => return Err(Failure::Declined("a list keeps growing")),
        };
        Ok(())
    }

    /// Makes room for these values, and if that was not enough before, for more beyond. Says whether there was room.
    pub fn widen(&mut self, missing: &BTreeSet<i64>, had: &BTreeSet<i64>, domain: &Domain) -> bool {
        let mut all: BTreeSet<i64> = had.union(missing).copied().filter(|&it| it != ABSENT).collect();
        let (Some(&least), Some(&most)) = (all.first(), all.last()) else { return false };
        let (least, most, room) = (i128::from(least), i128::from(most), MOST_CODES as i128 - 1);
        let (falls, rises) = (missing.first() == all.first(), missing.last() == all.last());
        let span = most - least + 1;
        let more = if self.widenings == 0 || self.keeping != Keeping::Whole { 0 } else { span * span.clamp(3, 15) };
        let spare = (room - span).max(0) / (i128::from(falls) + i128::from(rises)).max(1);
        // A value that falls towards a declared end is likely to get there.
        let to_end =
            |end: Option<i128>, from: i128| end.map(|end| end.abs_diff(from)).filter(|&it| it <= spare as u128);
        let beyond =
            |goes_on, end, from| to_end(end, from).map_or(more.min(spare), |it| it as i128) * i128::from(goes_on);
        let (down, up) = (beyond(falls, domain.low, least), beyond(rises, domain.high, most));
        if down + up > 0 && self.keeping != Keeping::Digits {
            all.extend((least - down..=most + up).filter(|&it| domain.allows(it)).map(|it| it as i64));
        }
        self.widenings += 1;
        let fits = all.len() < MOST_CODES;
        if fits {
            self.written = all;
        }
        fits
    }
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
    let rows = |value| if let &Value::Rows(ref rows) = value { Some(rows.offsets()) } else { None };
    board.iter().flat_map(move |value| value.length().into_iter().chain(rows(value).into_iter().flatten()))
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
                let mut all = BTreeSet::from_iter(usage.written.iter().copied().map(Value::Integer));
                for value in values {
                    let own = members_of(value, keeping);
                    let is_plain = value.length().map_or(value.as_integer() >= Some(0), |length| length == own.len());
                    is_plain.then_some(()).ok_or(Failure::Declined("a start is no set"))?;
                    all.extend(own);
                }
                members.extend(all);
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
