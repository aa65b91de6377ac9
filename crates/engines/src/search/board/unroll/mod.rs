//! Writes out every move of the rules, for fixed params, as tests and changes of cells.

mod calls;
mod expressions;
mod graphs;
mod lists;
mod loops;
mod moves;
mod state;

use std::collections::BTreeSet;
use std::rc::Rc;

use hashbrown::HashMap;
use whowins_language::eval::{Failure, Referee, Sequence};
use whowins_language::limits::{Meter, Stop};
use whowins_language::rules::{Expr, Player};

use super::layout::Layout;
use super::logic::{ALWAYS, Cell, Codes, Logic, NEVER, Number, Test};

/// The rules for one player to move.
#[derive(Clone)]
pub struct Plane {
    /// Where a rule fails, or a move makes a board that the cells can't hold.
    pub fault: Test,
    pub may_endings_fail: bool,
    /// The first that holds ends the game.
    pub endings: Vec<(Test, Payout)>,
    pub moves: Vec<Move>,
    pub stuck: Payout,
}

/// An amount for the player to move or for the other. Where there are no scores, a win is an amount of 1.
#[derive(Clone)]
pub struct Payout {
    pub amount: Number,
    pub is_own: bool,
    /// Whether the same player gets it, whoever is to move.
    is_named: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move {
    pub guard: Test,
    /// For a cell: the code that it gets where a test holds. At most one does.
    pub writes: Vec<(Cell, Vec<(Test, usize)>)>,
    /// Each with whether the mover wins. The first that holds counts.
    pub finishes: Vec<(Test, bool)>,
    pub gain: Number,
    pub again: Test,
}

pub struct Unrolled {
    pub logic: Logic,
    /// One for each player to move, or a single one if the rules treat both alike.
    pub planes: Vec<Plane>,
    /// For each variable, the values that moves write and its cells can't hold.
    pub missing: Vec<BTreeSet<i64>>,
}

/// Why unrolling did not go on.
pub enum Halt {
    Failed(Failure),
    /// A move gave this variable a list or a row of this length, which does not fit the way it is kept.
    Reshaped(usize, usize),
    /// The move in hand is simpler in each of these cases, one of which holds. No caller outside sees this.
    Fork(Vec<Test>),
}

type Outcome<T> = Result<T, Halt>;

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Failed(stop.into())
    }
}

const fn declined(reason: &'static str) -> Halt {
    Halt::Failed(Failure::Declined(reason))
}

const TOO_MANY_VALUES: Halt = declined("an expression has too many values");

/// What an expression comes to.
#[derive(Clone)]
enum Value {
    Number(Number),
    /// The number in a cell, not yet written out.
    Cell(Cell),
    Truth(Test),
    /// A list that is the same on every board.
    Fixed(Sequence),
    List(Rc<List>),
}

/// The entries that are present are its items.
#[derive(Clone)]
struct List {
    entries: Vec<Entry>,
    /// Whether no absent entry comes before one that is present.
    is_packed: bool,
}

#[derive(Clone)]
struct Entry {
    is_present: Test,
    /// It means something only where the entry is present.
    item: Value,
    /// The flag of the state that it has come from.
    origin: Option<Cell>,
}

struct Unroller<'a> {
    referee: &'a Referee<'a>,
    layout: &'a Layout,
    meter: &'a mut Meter,
    logic: Logic,
    to_move: Player,
    state: Vec<Value>,
    next: Vec<Value>,
    locals: Vec<Option<Value>>,
    /// Tests with the results that they have wherever the expression in hand is evaluated.
    path: Vec<(Test, bool)>,
    /// The codes that each cell can have there.
    possible: Vec<Codes>,
    /// Into how many cases the move in hand may still be split. None inside a loop of an expression.
    forks_left: usize,
    faults: Vec<Test>,
    missing: Vec<BTreeSet<i64>>,
    cell_numbers: HashMap<(Cell, Codes), Number>,
    /// For a costly expression: its value, if that reads only params.
    constants: HashMap<*const Expr, Option<Value>>,
}

pub fn unroll(referee: &Referee, layout: &Layout, meter: &mut Meter) -> Result<Unrolled, Halt> {
    let logic = Logic::new(layout.values.iter().map(Vec::len));
    let (state, next, locals, path, faults, cell_numbers, constants) = Default::default();
    let mut unroller = Unroller {
        referee,
        layout,
        meter,
        possible: logic.every.clone(),
        logic,
        to_move: Player::First,
        state,
        next,
        locals,
        path,
        forks_left: 0,
        faults,
        missing: vec![BTreeSet::new(); layout.fields.len()],
        cell_numbers,
        constants,
    };
    unroller.state = (0..layout.fields.len()).map(|variable| unroller.variable(variable)).collect();
    let mut planes = vec![unroller.plane(Player::First)?];
    match (referee.rules.is_symmetric(), referee.rules.plays_both_alike()) {
        (true, _) => {}
        (false, true) => planes.push(planes[0].for_the_other()),
        (false, false) => planes.push(unroller.plane(Player::Second)?),
    }
    unroller.spend(0)?;
    Ok(Unrolled { logic: unroller.logic, planes, missing: unroller.missing })
}

impl Plane {
    /// For rules that play both alike.
    fn for_the_other(&self) -> Plane {
        let mut other = self.clone();
        let payouts = other.endings.iter_mut().map(|ending| &mut ending.1).chain([&mut other.stuck]);
        payouts.for_each(|payout| payout.is_own ^= payout.is_named);
        other
    }
}

impl Unroller<'_> {
    fn spend(&mut self, units: usize) -> Outcome<()> {
        // Gates are gone through by recursion.
        const DEEPEST: usize = 200;
        self.meter.spend(units as u64 + 2 * std::mem::take(&mut self.logic.effort))?;
        self.meter.budget().check_memory(2 * self.logic.bytes)?;
        if self.logic.deepest > DEEPEST { Err(declined("conditions nest too deeply")) } else { Ok(()) }
    }

    fn on_path(&mut self, from: usize) -> Test {
        let signed = |&(test, holds): &(Test, bool)| if holds { test } else { self.logic.not(test) };
        let parts: Vec<Test> = self.path[from..].iter().map(signed).collect();
        self.logic.all(parts)
    }

    /// Notes that evaluation fails where this holds, and says whether that can be.
    fn fault(&mut self, test: Test) -> bool {
        let test = self.narrowed(test);
        if test == NEVER {
            return false;
        }
        let path = self.on_path(0);
        let fault = self.logic.and(path, test);
        self.faults.push(fault);
        fault != NEVER
    }

    fn fault_unless(&mut self, test: Test) -> bool {
        let test = self.narrowed(test);
        let fails = self.logic.not(test);
        self.fault(fails)
    }

    /// Unrolls what is evaluated only where the test has this result; `None` if it never has.
    fn under<T>(&mut self, test: Test, holds: bool, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<Option<T>> {
        if test == (!holds).into() {
            return Ok(None);
        }
        self.path.push((test, holds));
        let result = work(self);
        self.path.pop();
        result.map(Some)
    }

    /// The same, and simplified by what the test says of single cells.
    fn assuming<T>(&mut self, test: Test, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<Option<T>> {
        let hull = if test == ALWAYS { Vec::new() } else { self.logic.hull(test) };
        if hull.iter().any(|&(cell, codes)| !codes.meets(self.possible[cell])) {
            return Ok(None);
        }
        let before: Vec<Codes> = hull.iter().map(|&(cell, _)| self.possible[cell]).collect();
        hull.iter().for_each(|&(cell, codes)| self.possible[cell] = self.possible[cell] & codes);
        let result = self.under(test, true, work);
        hull.iter().zip(before).for_each(|(&(cell, _), codes)| self.possible[cell] = codes);
        result
    }

    fn narrowed(&mut self, test: Test) -> Test {
        if test == ALWAYS || test == NEVER {
            return test;
        }
        self.logic.recoded_within(&self.possible, |logic, recode, done| logic.recoded(test, recode, done))
    }

    fn narrowed_number(&mut self, number: &Number) -> Number {
        self.logic.recoded_within(&self.possible, |logic, recode, done| logic.recoded_number(number, recode, done))
    }

    fn bind(&mut self, slot: usize, value: Value) {
        if slot >= self.locals.len() {
            self.locals.resize(slot + 1, None);
        }
        self.locals[slot] = Some(value);
    }
}

impl Logic {
    fn recoded_within<T>(
        &mut self,
        possible: &[Codes],
        work: impl FnOnce(&mut Logic, &super::logic::Recode, &mut HashMap<Test, Test>) -> T,
    ) -> T {
        let recode = |cell: Cell, codes: Codes| {
            if possible[cell].is_within(codes) { Codes::ANY } else { codes & possible[cell] }
        };
        work(self, &recode, &mut HashMap::new())
    }
}
