//! Patterns that play never shows, because any move that would make one ends the game.
//!
//! `win if` a whole board has a line names every line at every move. Without those that can't be there already, it is
//! the same game as one that looks only at the lines through the new mark.

use hashbrown::{HashMap, HashSet};
use whowins_language::limits::{Meter, Stop};

use super::foresight::before;
use super::layout::Layout;
use super::logic::cubes::{both, implies};
use super::logic::{Cell, Cube, Logic};
use super::unroll::{Move, Unrolled};

/// Whether play can go on with the cube on the board after this move, when it was not there before.
fn may_make(logic: &Logic, made: &Move, cube: &Cube) -> bool {
    let Some(earlier) = before(logic, made, cube) else { return true };
    let Some(earlier) = earlier.and_then(|it| both(&it, &logic.hull(made.guard))) else { return false };
    let mut ends = made.finishes.iter().filter_map(|finish| logic.cubes(finish.0)).flatten();
    !implies(&earlier, cube) && !ends.any(|end| implies(&earlier, end))
}

fn impossible(game: &Unrolled, layout: &Layout, meter: &mut Meter) -> Result<HashSet<Cube>, Stop> {
    let (logic, mut writers) = (&game.logic, HashMap::<Cell, Vec<&Move>>::new());
    let mut candidates = HashSet::<&Cube>::new();
    for made in game.moves() {
        made.writes.iter().for_each(|write| writers.entry(write.0).or_default().push(made));
        let cubes = made.finishes.iter().filter_map(|finish| logic.cubes(finish.0)).flatten();
        meter.spend(1 + cubes.clone().count() as u64)?;
        candidates.extend(cubes);
    }
    let (mut impossible, starts) = (HashSet::<Cube>::new(), layout.starts().map(Vec::from_iter).collect::<Vec<_>>());
    for cube in candidates {
        let makers = || cube.iter().filter_map(|it| writers.get(&it.0)).flatten();
        meter.spend((4 * makers().count() + starts.len() / 8) as u64)?;
        if !makers().any(|made| may_make(logic, made, cube))
            && !starts.iter().any(|start| cube.iter().all(|&(cell, codes)| codes.contains(start[cell])))
        {
            impossible.insert(cube.clone());
        }
    }
    Ok(impossible)
}

pub fn drop_impossible(game: &mut Unrolled, layout: &Layout, meter: &mut Meter) -> Result<(), Stop> {
    let impossible = impossible(game, layout, meter)?;
    for finish in game.planes.iter_mut().flat_map(|plane| &mut plane.moves).flat_map(|made| &mut made.finishes) {
        if let Some(cubes) = game.logic.cubes(finish.0).filter(|cubes| cubes.iter().any(|it| impossible.contains(it))) {
            finish.0 = game.logic.of_cubes(cubes.iter().filter(|it| !impossible.contains(*it)).cloned().collect());
        }
    }
    Ok(())
}
