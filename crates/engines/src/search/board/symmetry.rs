//! Mirror images, rotations and swaps of items: the ways to permute cells and their codes that keep the unrolled rules.

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use indexmap::IndexSet;
use whowins_language::limits::Meter;

use super::automorphisms::{Permutation, Structure, Vertex};
use super::logic::{Cell, Codes, Gate, Logic, Number, Test};
use super::packing::{Packing, State, byte};
use super::unroll::{Move, Payout, Plane, Unrolled};

/// A group this small is gone through whole.
const LARGEST_GROUP: usize = 16;
const MOST_SYMMETRIES: usize = 32;
/// A cell with more codes is a count, whose codes are not permuted.
const MOST_PERMUTED_CODES: usize = 32;
const LANES: usize = 4;

#[derive(Clone, Copy)]
enum Label {
    Cell,
    Codes,
    Cube,
    Cubes,
    All,
    Any,
    Not,
    Among,
    Range,
    Choice,
    Number,
    Write,
    Move,
    Ending,
    Payout,
    Plane,
    Game,
}

/// The rules as a structure whose leaves are the codes of the cells.
struct Drawing<'a> {
    logic: &'a Logic,
    structure: Structure,
    first_leaves: Vec<Vertex>,
    drawn: HashMap<Test, Vertex>,
    nothing: Vertex,
}

impl Drawing<'_> {
    fn set(&mut self, label: Label, members: Vec<Vertex>) -> Vertex {
        self.structure.vertex(label as u64, members.into_iter().map(|member| (0, member)))
    }

    fn tuple(&mut self, label: Label, parts: impl IntoIterator<Item = Vertex>) -> Vertex {
        self.structure.vertex(label as u64, (0..).zip(parts))
    }

    fn codes(&mut self, label: Label, cell: Cell, codes: Codes) -> Vertex {
        self.set(label, codes.iter().map(|code| self.first_leaves[cell] + code).collect())
    }

    fn test(&mut self, test: Test) -> Vertex {
        if let Some(&known) = self.drawn.get(&test) {
            return known;
        }
        let (logic, gate) = (self.logic, &**self.logic.gate(test));
        let (label, members) = match gate {
            Gate::Cubes(cubes) => {
                let mut cube = |cube: &Vec<_>| {
                    let literals = cube.iter().map(|&(cell, codes)| self.codes(Label::Codes, cell, codes)).collect();
                    self.set(Label::Cube, literals)
                };
                (Label::Cubes, cubes.iter().map(&mut cube).collect())
            }
            Gate::Among(number, ranges) => {
                let (mut members, (least, most)) = (vec![self.number(number)], logic.bounds(number));
                for &(low, high) in ranges.iter().filter(|&&(low, high)| low <= most && least <= high) {
                    let ends = [low.max(least), high.min(most)].map(|end| self.number(&end.into()));
                    members.push(self.tuple(Label::Range, ends));
                }
                (Label::Among, members)
            }
            _ => {
                let label = if let Gate::All(_) = gate { Label::All } else { Label::Any };
                let label = if let Gate::Not(_) = gate { Label::Not } else { label };
                (label, logic.inputs(gate).into_iter().map(|input| self.test(input)).collect())
            }
        };
        let vertex = self.set(label, members);
        *self.drawn.entry(test).or_insert(vertex)
    }

    /// Amounts wrap as they do in the tables, so what is drawn alike is worked out alike.
    fn number(&mut self, number: &Number) -> Vertex {
        let mut parts = vec![(number.constant as i64, self.nothing)];
        for &(choice, weight) in &number.parts {
            let cases: Vec<_> = self
                .logic
                .choice(choice)
                .iter()
                .map(|it| (it.1.wrapping_mul(weight) as i64, self.test(it.0)))
                .collect();
            parts.push((0, self.structure.vertex(Label::Choice as u64, cases)));
        }
        self.structure.vertex(Label::Number as u64, parts)
    }

    fn payout(&mut self, payout: &Payout) -> Vertex {
        let amount = self.number(&payout.amount);
        self.structure.vertex(Label::Payout as u64, [(payout.is_own.into(), amount)])
    }

    fn made(&mut self, made: &Move) -> Vertex {
        let mut parts = vec![(-1, self.test(made.guard)), (-2, self.number(&made.gain)), (-3, self.test(made.again))];
        for (cell, &(test, code)) in
            made.writes.iter().flat_map(|(cell, cases)| cases.iter().map(move |it| (*cell, it)))
        {
            let write = [self.test(test), self.first_leaves[cell] + code];
            parts.push((-4, self.tuple(Label::Write, write)));
        }
        parts.extend((0..).zip(&made.finishes).map(|(at, it)| (2 * at + i64::from(it.1), self.test(it.0))));
        self.structure.vertex(Label::Move as u64, parts)
    }

    fn plane(&mut self, plane: &Plane) -> Vertex {
        let mut parts = vec![(-1, self.test(plane.fault)), (-2, self.payout(&plane.stuck))];
        parts.extend(plane.moves.iter().map(|made| (-3, self.made(made))));
        // Endings with one result may be tested in any order, so only what they make together counts.
        let same_result =
            |a: &(Test, Payout), b: &(Test, Payout)| (&a.1.amount, a.1.is_own) == (&b.1.amount, b.1.is_own);
        for (at, alike) in (0..).zip(plane.endings.chunk_by(same_result)) {
            let mut ways = Vec::new();
            for (test, _) in alike {
                match self.logic.cubes(*test) {
                    Some(cubes) => ways.extend(cubes.iter().map(|cube| {
                        let literals =
                            cube.iter().map(|&(cell, codes)| self.codes(Label::Codes, cell, codes)).collect();
                        self.set(Label::Cube, literals)
                    })),
                    None => ways.push(self.test(*test)),
                }
            }
            let ending = [self.set(Label::Any, ways), self.payout(&alike[0].1)];
            parts.push((at, self.tuple(Label::Ending, ending)));
        }
        parts.sort_unstable();
        parts.dedup();
        self.structure.vertex(Label::Plane as u64, parts)
    }
}

/// For a few symmetries at once: for each byte and each of its values, what its cells become.
type Images<const N: usize> = Vec<[[State<N>; LANES]; 256]>;

pub struct Symmetries<const N: usize> {
    images: Vec<Images<N>>,
    /// Whether they are the whole group. If not, they are applied for as long as that makes the board smaller.
    pub is_whole: bool,
}

impl<const N: usize> Symmetries<N> {
    pub const NONE: Self = Symmetries { images: Vec::new(), is_whole: true };

    /// As many as the meter allows it to find.
    pub fn of(game: &Unrolled, packing: &Packing, meter: &mut Meter) -> Self {
        let (mut leaves, mut colours, mut first_leaves) = (Vec::<(Cell, usize)>::new(), Vec::new(), Vec::new());
        for (cell, size) in packing.every.iter().map(|codes| codes.len()).enumerate() {
            first_leaves.push(leaves.len());
            leaves.extend((0..size).map(|code| (cell, code)));
            let colour = |code: usize| {
                if size == 1 { 1000 + cell } else { (1 + code) * usize::from(size > MOST_PERMUTED_CODES) }
            };
            colours.extend((0..size).map(|code| colour(code) as u64));
        }
        let mut structure = Structure::new(colours);
        let nothing = structure.vertex(Label::Game as u64, []);
        let mut drawing = Drawing { logic: &game.logic, structure, first_leaves, drawn: HashMap::new(), nothing };
        let cells =
            packing.every.iter().enumerate().map(|(cell, &all)| drawing.codes(Label::Cell, cell, all)).collect();
        let mut parts = vec![drawing.set(Label::Game, cells)];
        parts.extend(game.planes.iter().map(|plane| drawing.plane(plane)));
        drawing.tuple(Label::Game, parts);
        let mut generators = Vec::new();
        let _ = drawing.structure.generators(&mut generators, meter);
        let (members, is_whole) = some_of_the_group(generators);
        let images = |members: &[Permutation]| {
            let of_code = |cell: Cell, code: usize| {
                std::array::from_fn(|lane| {
                    let (mut image, (cell, code)) =
                        ([0; N], leaves[members[lane % members.len()][drawing.first_leaves[cell] + code]]);
                    packing.places[cell].set(&mut image, code);
                    image
                })
            };
            (0..packing.bytes.len()).map(|at| packing.table(at, [[0; N]; LANES], of_code, joined)).collect()
        };
        Symmetries { images: members.chunks(LANES).map(images).collect(), is_whole }
    }

    /// How many looks into a table [`Symmetries::least`] takes, at least.
    pub fn tables(&self) -> usize {
        self.images.iter().map(Vec::len).sum()
    }

    /// A board with the same value, which most boards that are images of each other share.
    #[inline(always)]
    pub fn least(&self, mut state: State<N>) -> State<N> {
        loop {
            let mut least = state;
            for tables in &self.images {
                let mut images = [[0; N]; LANES];
                for (at, table) in tables.iter().enumerate() {
                    images = joined(images, table[byte(&state, at)]);
                }
                least =
                    images.into_iter().fold(least, |least, image| if is_less(&image, &least) { image } else { least });
            }
            if self.is_whole || least == state {
                return least;
            }
            state = least;
        }
    }
}

#[inline(always)]
fn is_less<const N: usize>(one: &State<N>, other: &State<N>) -> bool {
    (0..N).fold(false, |is_less, word| (one[word] < other[word]) | (one[word] == other[word]) & is_less)
}

#[inline(always)]
fn joined<const N: usize>(one: [State<N>; LANES], other: [State<N>; LANES]) -> [State<N>; LANES] {
    std::array::from_fn(|lane| std::array::from_fn(|word| one[lane][word] | other[lane][word]))
}

/// The generators and their first products, without the identity; and whether those are all.
fn some_of_the_group(generators: Vec<Permutation>) -> (Vec<Permutation>, bool) {
    let identity: Permutation = (0..generators.first().map_or(0, Vec::len)).collect();
    let (mut members, mut next) = (IndexSet::<_, FixedState>::from_iter([identity]), 0);
    while let Some(member) = members.get_index(next).filter(|_| members.len() <= LARGEST_GROUP).cloned() {
        members.extend(generators.iter().map(|it| member.iter().map(|&leaf| it[leaf]).collect()));
        next += 1;
    }
    let is_whole = members.len() <= LARGEST_GROUP;
    (members.into_iter().skip(1).take(generators.len().clamp(LARGEST_GROUP, MOST_SYMMETRIES)).collect(), is_whole)
}
