//! How the unrolled moves end a game that is won or lost: where a win is one move away, and what any win needs.

use std::collections::BTreeSet;

use hashbrown::HashSet;
use whowins_language::limits::{Meter, Stop};

use super::logic::cubes::{both, codes_in, implies};
use super::logic::{ALWAYS, Cell, Codes, Cube, Logic, NEVER, Test};
use super::reach::{Futures, own_codes};
use super::unroll::{Move, Payout, Plane, Unrolled};

/// They only order the moves, and are matched for each.
const MOST_OMENS: usize = 512;

/// Cells with codes that one player alone writes, such as a line of their marks.
pub type Goal = Vec<(Cell, usize)>;

pub struct Goals {
    /// The player can't win before one of these is on the board.
    pub all: Vec<Goal>,
    /// Each move adds at most one mark, and the opponent can always spoil any cell that is still open.
    pub are_blockable: bool,
}

pub struct Foresight {
    /// For each plane: wherever one of these matches, some move wins at once.
    pub wins: Vec<Vec<Cube>>,
    /// For each plane: cubes that bode well or ill for the player to move. Without scores they are those of moves that
    /// lose at once, and with scores those of moves that gain more than they usually do.
    pub omens: Vec<Vec<Cube>>,
    /// For each plane and move: whether it ends the game only where one of `wins` matches.
    pub is_quiet: Vec<Vec<bool>>,
    /// For each plane and move: whether it can make one of the opponent's `wins` match.
    pub exposes: Vec<Vec<bool>>,
    /// For each player, where the players differ and all the ways to win have goals.
    pub goals: [Option<Goals>; 2],
    pub futures: Futures,
}

/// 1 if the player to move wins, -1 if the other does.
fn sign(payout: &Payout) -> i128 {
    payout.amount.constant * if payout.is_own { 1 } else { -1 }
}

/// What the board matches before the move, if it matches `cube` after; the outer `None` if no cube says that.
pub fn before(logic: &Logic, made: &Move, cube: &Cube) -> Option<Option<Cube>> {
    let mut earlier = Cube::new();
    for &(cell, after) in cube {
        let mut codes = after;
        for &(test, to) in made.writes.iter().filter(|write| write.0 == cell).flat_map(|write| &write.1) {
            let from = own_codes(logic, test, cell)?;
            codes = if after.contains(to) { codes | from } else { codes - from };
        }
        if codes.is_empty() {
            return Some(None);
        }
        earlier.extend((codes != logic.every[cell]).then_some((cell, codes)));
    }
    Some(Some(earlier))
}

/// What the board matches after the move, if it has matched `cube`.
fn after(made: &Move, mut cube: Cube) -> Cube {
    for (cell, cases) in &made.writes {
        cube.retain(|it| it.0 != *cell);
        cube.extend(if let [(ALWAYS, code)] = cases[..] { Some((*cell, Codes::only(code))) } else { None });
    }
    cube.sort_unstable();
    cube
}

/// The work on one plane.
struct Seer<'a> {
    logic: &'a mut Logic,
    planes: &'a [Plane],
    plane: usize,
    /// The cubes of this plane's endings, none of which matches when a move is made.
    excluded: HashSet<Cube>,
    wins: Vec<Cube>,
    omens: Vec<Cube>,
    /// For the mover and the other: one of these matches after any move that makes them the winner.
    ways: [HashSet<Cube>; 2],
}

impl Seer<'_> {
    fn add_wins(&mut self, test: Test) -> bool {
        self.logic.cubes(test).map(|cubes| self.wins.extend_from_slice(cubes)).is_some()
    }

    /// No move of a scoring game counts as quiet.
    fn see_gain(&mut self, made: &Move) -> bool {
        let (least, most) = self.logic.bounds(&made.gain);
        let is_high = self.logic.within(&made.gain, least + 1, most);
        let happens = self.logic.and(made.guard, is_high);
        self.omens.extend_from_slice(self.logic.cubes(happens).unwrap_or_default());
        false
    }

    /// Says whether the move is quiet.
    fn see(&mut self, made: &Move) -> bool {
        // Once the move may end the game in another way, later endings are no longer sure to count.
        let (mut is_quiet, mut is_blocked) = (true, false);
        for &(test, mover_wins) in &made.finishes {
            let happens = self.logic.and(made.guard, test);
            self.ways[usize::from(!mover_wins)]
                .extend(self.logic.split(happens).0.iter().map(|it| after(made, it.clone())));
            is_blocked |= !mover_wins;
            self.omens.extend_from_slice(self.logic.cubes(happens).filter(|_| !mover_wins).unwrap_or_default());
            is_quiet &= !is_blocked && self.add_wins(happens);
        }
        let (guard, planes) = (self.logic.hull(made.guard), self.planes);
        for passes in [true, false].into_iter().filter(|&passes| made.again != passes.into()) {
            is_blocked |= made.again != NEVER && made.again != ALWAYS;
            let next = &planes[(self.plane + usize::from(passes)) % planes.len()];
            is_blocked |= next.may_endings_fail;
            for (test, payout) in &next.endings {
                let (for_mover, mut sure) = (if passes { -sign(payout) } else { sign(payout) }, Vec::new());
                let (cubes, is_exact) = (self.logic.split(*test).0, self.logic.cubes(*test).is_some());
                let mut is_possible = false;
                for cube in cubes {
                    let is_touched = made.writes.iter().any(|write| codes_in(cube, write.0).is_some());
                    let earlier = match is_touched.then(|| before(self.logic, made, cube)) {
                        None if self.excluded.contains(cube) => continue,
                        Some(Some(earlier)) => match earlier.and_then(|it| both(&it, &guard)) {
                            Some(earlier) if !(self.excluded.contains(cube) && implies(&earlier, cube)) => {
                                Some(earlier)
                            }
                            _ => continue,
                        },
                        _ => None,
                    };
                    is_possible = true;
                    if for_mover != 0 && !self.ways[usize::from(for_mover < 0)].contains(cube) {
                        self.ways[usize::from(for_mover < 0)].insert(cube.clone());
                    }
                    self.omens.extend(earlier.iter().filter(|_| is_exact && for_mover < 0).cloned());
                    match earlier.filter(|_| is_exact && for_mover > 0 && !is_blocked) {
                        Some(earlier) => sure.push(earlier),
                        None => is_quiet = false,
                    }
                }
                self.logic.effort += cubes.len() as u64;
                let sure = self.logic.of_cubes(sure);
                let sure = self.logic.and(made.guard, sure);
                is_quiet &= self.add_wins(sure);
                is_blocked |= is_possible && for_mover <= 0;
            }
        }
        is_quiet
    }
}

/// For each move, whether it can give a cell a code that one of the cubes asks for, in place of one that it does not.
fn may_complete(logic: &Logic, moves: &[Move], cubes: &[Cube]) -> Vec<bool> {
    let mut asked = vec![BTreeSet::new(); logic.every.len()];
    for &(cell, codes) in cubes.iter().flatten() {
        asked[cell].insert(codes);
    }
    let completes = |made: &Move| {
        let guard = logic.hull(made.guard);
        made.writes.iter().any(|(cell, cases)| {
            let before = codes_in(&guard, *cell).unwrap_or(logic.every[*cell]);
            asked[*cell]
                .iter()
                .any(|&codes| !before.is_within(codes) && cases.iter().any(|case| codes.contains(case.1)))
        })
    };
    moves.iter().map(completes).collect()
}

fn goals(game: &Unrolled, player: usize, ways: &HashSet<Cube>, futures: &Futures) -> Option<Goals> {
    const LONGEST: usize = super::lines::LONGEST;
    let ([own, other], logic) = ([player, 1 - player].map(|plane| &game.planes[plane]), &game.logic);
    (sign(&own.stuck) <= 0 && sign(&other.stuck) >= 0).then_some(())?;
    let marks = |made: &Move| {
        made.writes.iter().flat_map(|(cell, cases)| cases.iter().map(|it| (*cell, it.1))).collect::<Vec<_>>()
    };
    let [own_marks, other_marks] =
        [own, other].map(|plane| HashSet::<_>::from_iter(plane.moves.iter().flat_map(marks)));
    let is_own = |mark: &(Cell, usize)| own_marks.contains(mark) && !other_marks.contains(mark);
    let goal = |cube: &Cube| {
        let goal: Goal =
            cube.iter().filter_map(|it| Some((it.0, it.1.single()?))).filter(is_own).take(LONGEST).collect();
        (!goal.is_empty()).then_some(goal)
    };
    let all: BTreeSet<Goal> = ways.iter().map(goal).collect::<Option<_>>()?;
    let wanted: BTreeSet<(Cell, usize)> = all.iter().flatten().copied().collect();
    let can_spoil = |&(cell, code): &(Cell, usize)| {
        let open = futures.leading_to(cell, code);
        let spoils = |made: &Move| {
            let writes =
                |write: &(Cell, Vec<_>)| write.0 == cell && matches!(write.1[..], [(ALWAYS, to)] if !open.contains(to));
            made.writes.iter().any(writes)
                && own_codes(logic, made.guard, cell).is_some_and(|it| (open - Codes::only(code)).is_within(it))
        };
        other.moves.iter().any(spoils)
    };
    let are_blockable = game.moves().all(|made| made.again == NEVER)
        && own.moves.iter().all(|made| marks(made).iter().filter(|mark| wanted.contains(mark)).count() < 2)
        && wanted.iter().all(can_spoil);
    Some(Goals { all: all.into_iter().collect(), are_blockable })
}

impl Foresight {
    pub fn of(game: &mut Unrolled, is_scoring: bool, meter: &mut Meter) -> Result<Foresight, Stop> {
        let (mut wins, mut omens, mut is_quiet, mut ways) =
            (Vec::new(), Vec::new(), Vec::new(), [HashSet::new(), HashSet::new()]);
        for (plane, own) in game.planes.iter().enumerate() {
            let excluded = own.endings.iter().filter_map(|it| game.logic.cubes(it.0)).flatten().cloned().collect();
            let (logic, planes) = (&mut game.logic, &game.planes[..]);
            let mut seer =
                Seer { logic, planes, plane, excluded, wins: Vec::new(), omens: Vec::new(), ways: Default::default() };
            let mut see = |made| {
                meter.spend(4 + std::mem::take(&mut seer.logic.effort))?;
                Ok(if is_scoring { seer.see_gain(made) } else { seer.see(made) })
            };
            is_quiet.push(own.moves.iter().map(&mut see).collect::<Result<_, Stop>>()?);
            seer.ways.into_iter().enumerate().for_each(|(whose, found)| ways[plane ^ whose].extend(found));
            seer.wins.sort_unstable();
            seer.wins.dedup();
            wins.push(seer.wins);
            seer.omens.truncate(MOST_OMENS);
            omens.push(seer.omens);
        }
        let (futures, has_sides) = (Futures::of(&game.logic, game.moves()), game.planes.len() == 2 && !is_scoring);
        let goals = [0, 1].map(|player| has_sides.then(|| goals(game, player, &ways[player], &futures)).flatten());
        let of_opponent = |plane: usize| &wins[(plane + 1) % wins.len()];
        let exposes = (0..)
            .zip(&game.planes)
            .map(|(at, plane)| may_complete(&game.logic, &plane.moves, of_opponent(at)))
            .collect();
        Ok(Foresight { wins, omens, exposes, is_quiet, goals, futures })
    }
}
