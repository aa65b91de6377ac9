//! Tests and numbers, compiled for packed boards.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::logic::{ALWAYS, Cell, Codes, Cube, Gate, Logic, NEVER, Number, Test};
use super::matcher::Matcher;
use super::packing::{Packing, Place, State, byte};

/// More cubes than this are matched through tables.
const FEW_CUBES: usize = 12;

/// A compiled test.
#[derive(Clone, Copy, PartialEq)]
pub struct Check(u32);

impl Check {
    /// The one before it never holds.
    const ALWAYS: Check = Check(1);
}

/// A compiled cube.
struct Pattern<const N: usize> {
    mask: State<N>,
    wanted: State<N>,
    /// The cells whose codes no mask tells apart.
    others: Vec<(Place, Codes)>,
}

#[derive(Default)]
pub struct Sum {
    constant: i64,
    /// A byte, and what each of its values adds.
    tables: Vec<(usize, [i64; 256])>,
    terms: Vec<(Check, i64)>,
}

enum Node<const N: usize> {
    Few(Vec<Pattern<N>>),
    Many(Matcher),
    All(Vec<Check>),
    Any(Vec<Check>),
    Not(Check),
    Among(Sum, Vec<(i128, i128)>),
}

pub struct Circuit<const N: usize> {
    nodes: Vec<Node<N>>,
    compiled: HashMap<Test, Check>,
    /// How many tables of 2 KB it has.
    pub tables: usize,
}

/// Each gate's last board and its result there, as many gates may share one input.
pub struct Memory<const N: usize> {
    last: Vec<Option<(State<N>, bool)>>,
    /// Patterns and tables looked at, since this was last taken.
    pub looks: usize,
}

impl<const N: usize> Pattern<N> {
    fn new(cube: &Cube, packing: &Packing) -> Self {
        let mut pattern = Pattern { mask: [0; N], wanted: [0; N], others: Vec::new() };
        for &(cell, codes) in cube {
            let (place, first) = (packing.places[cell], codes.iter().next().unwrap_or(0));
            let shared = codes.iter().fold(usize::MAX, |shared, code| shared & !(code ^ first));
            place.set(&mut pattern.mask, shared);
            place.set(&mut pattern.wanted, first & shared);
            let is_loose = (packing.every[cell] - codes).iter().any(|code| (code ^ first) & shared == 0);
            pattern.others.extend(is_loose.then_some((place, codes)));
        }
        pattern
    }

    #[inline(always)]
    fn matches(&self, state: &State<N>) -> bool {
        (0..N).all(|word| state[word] & self.mask[word] == self.wanted[word])
            && self.others.iter().all(|(place, codes)| codes.contains(place.get(state)))
    }
}

/// The one cell that all these tests read, with the codes at which each holds.
pub fn on_one_cell(logic: &Logic, tests: impl Iterator<Item = Test>) -> Option<(Cell, Vec<Codes>)> {
    let literal = |test| {
        if let [cube] = logic.cubes(test)?
            && let [literal] = cube[..]
        {
            Some(literal)
        } else {
            None
        }
    };
    let (cells, codes): (Vec<Cell>, _) = tests.map(literal).collect::<Option<_>>()?;
    cells.iter().all(|&cell| cell == cells[0]).then_some((*cells.first()?, codes))
}

impl<const N: usize> Circuit<N> {
    pub fn new(logic: &Logic, packing: &Packing) -> Self {
        let mut circuit = Circuit { nodes: Vec::new(), compiled: HashMap::new(), tables: 0 };
        for constant in [NEVER, ALWAYS] {
            circuit.check(constant, logic, packing);
        }
        circuit
    }

    pub fn memory(&self) -> Memory<N> {
        Memory { last: vec![None; self.nodes.len()], looks: 0 }
    }

    pub fn check(&mut self, test: Test, logic: &Logic, packing: &Packing) -> Check {
        if let Some(&known) = self.compiled.get(&test) {
            return known;
        }
        // Cubes come first, as the cheapest.
        let mut each = |tests: &[Test]| {
            let mut tests = tests.to_vec();
            tests.sort_by_key(|&test| logic.depth(test));
            tests.into_iter().map(|test| self.check(test, logic, packing)).collect()
        };
        let node = match &**logic.gate(test) {
            Gate::Cubes(cubes) if cubes.len() <= FEW_CUBES => {
                Node::Few(cubes.iter().map(|it| Pattern::new(it, packing)).collect())
            }
            Gate::Cubes(cubes) => Node::Many(Matcher::new(cubes, packing)),
            Gate::All(parts) => Node::All(each(parts)),
            Gate::Any(parts) => Node::Any(each(parts)),
            Gate::Not(inner) => Node::Not(self.check(*inner, logic, packing)),
            Gate::Among(number, ranges) => Node::Among(self.sum(number, logic, packing), ranges.clone()),
        };
        self.tables += if let Node::Many(matcher) = &node { matcher.tables() } else { 0 };
        self.nodes.push(node);
        *self.compiled.entry(test).or_insert(Check(self.nodes.len() as u32 - 1))
    }

    /// Sums wrap, as the whole fits in 64 bits wherever it is used.
    pub fn sum(&mut self, number: &Number, logic: &Logic, packing: &Packing) -> Sum {
        let (mut sum, mut of_cell) = (Sum { constant: number.constant as i64, ..Sum::default() }, BTreeMap::new());
        for &(choice, weight) in &number.parts {
            let cases = logic
                .choice(choice)
                .iter()
                .filter(|case| case.1 != 0)
                .map(|it| (it.0, it.1.wrapping_mul(weight) as i64));
            let Some((cell, codes)) = on_one_cell(logic, cases.clone().map(|case| case.0)) else {
                sum.terms.extend(cases.map(|(test, amount)| (self.check(test, logic, packing), amount)));
                continue;
            };
            let amounts = of_cell.entry(cell).or_insert_with(|| vec![0i64; packing.every[cell].len()]);
            for (code, amount) in
                codes.into_iter().zip(cases).flat_map(|(codes, case)| codes.iter().map(move |it| (it, case.1)))
            {
                amounts[code] = amounts[code].wrapping_add(amount);
            }
        }
        for at in (0..packing.bytes.len()).filter(|&at| packing.bytes[at].iter().any(|it| of_cell.contains_key(it))) {
            let of_code = |cell, code: usize| of_cell.get(&cell).map_or(0, |amounts| amounts[code]);
            sum.tables.push((at, packing.table(at, 0, of_code, i64::wrapping_add)));
        }
        self.tables += sum.tables.len();
        sum
    }

    #[inline(always)]
    pub fn holds(&self, check: Check, state: &State<N>, memory: &mut Memory<N>) -> bool {
        if check.0 <= Check::ALWAYS.0 { check == Check::ALWAYS } else { self.evaluate(check, state, memory) }
    }

    fn evaluate(&self, Check(at): Check, state: &State<N>, memory: &mut Memory<N>) -> bool {
        let holds = match &self.nodes[at as usize] {
            Node::Few(patterns) => {
                memory.looks += 2 + patterns.len();
                return patterns.iter().any(|pattern| pattern.matches(state));
            }
            _ if let Some((_, holds)) = memory.last[at as usize].filter(|last| last.0 == *state) => return holds,
            Node::Many(matcher) => {
                memory.looks += 8 * matcher.len();
                matcher.any(state)
            }
            Node::All(parts) => parts.iter().all(|&part| self.holds(part, state, memory)),
            Node::Any(parts) => parts.iter().any(|&part| self.holds(part, state, memory)),
            Node::Not(inner) => !self.holds(*inner, state, memory),
            Node::Among(sum, ranges) => {
                let value = self.value(sum, state, memory).into();
                ranges.iter().any(|&(low, high)| low <= value && value <= high)
            }
        };
        memory.looks += 8;
        memory.last[at as usize] = Some((*state, holds));
        holds
    }

    #[inline(always)]
    pub fn value(&self, sum: &Sum, state: &State<N>, memory: &mut Memory<N>) -> i64 {
        let mut value = sum.constant;
        for (at, table) in &sum.tables {
            value = value.wrapping_add(table[byte(state, *at)]);
        }
        for &(check, amount) in &sum.terms {
            value = value.wrapping_add(if self.holds(check, state, memory) { amount } else { 0 });
        }
        value
    }
}
