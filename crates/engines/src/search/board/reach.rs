//! What the unrolled moves can do to each cell by itself.

use super::layout::Layout;
use super::logic::cubes::{both, codes_in};
use super::logic::{ALWAYS, Cell, Codes, Cube, Logic, Test};
use super::unroll::{Move, Unrolled};

/// A move may turn each of the codes `from` into `to`.
struct Transition {
    cell: Cell,
    from: Codes,
    to: usize,
    /// What the board matches then.
    condition: Cube,
}

fn transitions<'a>(logic: &'a Logic, made: &'a Move) -> impl Iterator<Item = Transition> + 'a {
    let guard = logic.hull(made.guard);
    let cases = made.writes.iter().flat_map(|(cell, cases)| cases.iter().map(|&(test, to)| (*cell, test, to)));
    cases.filter_map(move |(cell, test, to)| {
        let condition = both(&guard, &logic.hull(test))?;
        Some(Transition { cell, from: codes_in(&condition, cell).unwrap_or(logic.every[cell]), to, condition })
    })
}

/// For each cell and code, the codes that it can have later, itself among them.
pub struct Futures(Vec<Vec<Codes>>);

impl Futures {
    pub fn of<'a>(logic: &Logic, moves: impl Iterator<Item = &'a Move>) -> Futures {
        let mut futures: Vec<Vec<Codes>> =
            logic.every.iter().map(|all| all.iter().map(Codes::only).collect()).collect();
        for Transition { cell, from, to, .. } in moves.flat_map(|made| transitions(logic, made)) {
            from.iter().for_each(|code| futures[cell][code] = futures[cell][code] | Codes::only(to));
        }
        for of_cell in &mut futures {
            for through in 0..of_cell.len() {
                let beyond = of_cell[through];
                of_cell.iter_mut().filter(|it| it.contains(through)).for_each(|it| *it = *it | beyond);
            }
        }
        Futures(futures)
    }

    /// The codes from which the cell can come to have this one.
    pub fn leading_to(&self, cell: Cell, code: usize) -> Codes {
        (0..self.0[cell].len()).filter(|&from| self.0[cell][from].contains(code)).collect()
    }

    /// Whether the move always changes some cell in a way that no move undoes.
    fn is_irreversible(&self, logic: &Logic, made: &Move) -> bool {
        let guard = logic.hull(made.guard);
        made.writes.iter().any(|&(cell, ref cases)| {
            let before = codes_in(&guard, cell).unwrap_or(logic.every[cell]);
            let lost = |&(test, to): &(Test, usize)| Some(own_codes(logic, test, cell)? - self.0[cell][to]);
            before.is_within(cases.iter().filter_map(lost).fold(Codes::default(), |all, codes| all | codes))
        })
    }
}

/// The codes at which the test holds, if it reads no other cell.
pub fn own_codes(logic: &Logic, test: Test, cell: Cell) -> Option<Codes> {
    match logic.cubes(test)? {
        _ if test == ALWAYS => Some(logic.every[cell]),
        [cube] if let [(own, codes)] = cube[..] => (own == cell).then_some(codes),
        _ => None,
    }
}

impl Unrolled {
    pub fn moves(&self) -> impl Iterator<Item = &Move> + Clone {
        self.planes.iter().flat_map(|plane| &plane.moves)
    }

    /// No cycle has an irreversible move. Without those, more of the others may be irreversible.
    pub fn is_acyclic(&self) -> bool {
        const ROUNDS: usize = 8;
        let mut left: Vec<&Move> = self.moves().collect();
        for _ in 0..ROUNDS {
            let (futures, count) = (Futures::of(&self.logic, left.iter().copied()), left.len());
            left.retain(|made| !futures.is_irreversible(&self.logic, made));
            if left.is_empty() || left.len() == count {
                break;
            }
        }
        left.is_empty()
    }

    /// The values that each cell needs. The cells of a variable that change at all get the same, so that they may be alike.
    pub fn needed_values(&self, layout: &Layout) -> Vec<Vec<i64>> {
        let mut reached = vec![Codes::default(); layout.values.len()];
        for start in layout.starts() {
            reached.iter_mut().zip(start).for_each(|(codes, code)| *codes = *codes | Codes::only(code));
        }
        let mut open: Vec<Transition> = self.moves().flat_map(|made| transitions(&self.logic, made)).collect();
        loop {
            let count = open.len();
            open.retain(|it| {
                let is_taken = it.condition.iter().all(|&(cell, codes)| codes.meets(reached[cell]));
                reached[it.cell] = reached[it.cell] | if is_taken { Codes::only(it.to) } else { Codes::default() };
                !reached[it.cell].contains(it.to)
            });
            if open.len() == count {
                break;
            }
        }
        let own = |cell: Cell| reached[cell].iter().map(move |code| layout.values[cell][code]);
        let of_field = |field: &super::layout::Field| {
            let changing = field.cells().filter(|&cell| reached[cell].len() > 1);
            let all = std::collections::BTreeSet::from_iter(changing.flat_map(own));
            let shared = |cell: Cell| all.iter().copied().filter(|&it| layout.code(cell, it).is_some()).collect();
            field
                .cells()
                .map(|cell| if reached[cell].len() > 1 { shared(cell) } else { own(cell).collect() })
                .collect::<Vec<_>>()
        };
        let needed: Vec<_> = layout.fields.iter().flat_map(of_field).collect();
        if needed.is_empty() { layout.values.clone() } else { needed }
    }
}
