//! How near a player is to each of their goals: it orders the moves, and may show that they can't win.

use super::foresight::{Goal, Goals};
use super::logic::{Codes, Cube};
use super::matcher::Matcher;
use super::packing::{Packing, State};
use super::reach::Futures;
use super::unroll::Unrolled;

/// The most marks of a goal that are looked at.
pub const LONGEST: usize = 6;

pub struct Lines {
    /// The goals that can still be made.
    open: Matcher,
    /// The goals that have their first mark, their second, and so on.
    marked: Vec<Matcher>,
    /// For each side: for each step and word, the goals with a cell that it writes.
    touched: [Vec<u64>; 2],
    are_blockable: bool,
}

/// For each word and each number from 0: the open goals that lack at most so many marks.
#[derive(Default)]
pub struct Nearness(Vec<[u64; LONGEST + 1]>);

impl Lines {
    pub fn new(goals: &Goals, game: &Unrolled, futures: &Futures, packing: &Packing) -> Lines {
        let matcher =
            |cube: &dyn Fn(&Goal) -> Cube| Matcher::new(&goals.all.iter().map(cube).collect::<Vec<_>>(), packing);
        let marked =
            |at: usize| matcher(&|goal| goal.get(at).map(|it| (it.0, Codes::only(it.1))).into_iter().collect());
        let mut through = vec![vec![0; goals.all.len().div_ceil(64)]; packing.places.len()];
        for (at, goal) in goals.all.iter().enumerate() {
            goal.iter().for_each(|&(cell, _)| through[cell][at / 64] |= 1 << (at % 64));
        }
        let touched = [0, 1].map(|side| {
            let words =
                game.planes[side].moves.iter().flat_map(|made| (0..through[0].len()).map(move |word| (made, word)));
            words.map(|(made, word)| made.writes.iter().fold(0, |all, write| all | through[write.0][word])).collect()
        });
        Lines {
            open: matcher(&|goal| goal.iter().map(|&(cell, code)| (cell, futures.leading_to(cell, code))).collect()),
            marked: (0..goals.all.iter().map(Vec::len).max().unwrap_or(0)).map(marked).collect(),
            touched,
            are_blockable: goals.are_blockable,
        }
    }

    pub fn words(&self) -> usize {
        self.open.len()
    }

    #[inline(always)]
    pub fn measure<const N: usize>(&self, state: &State<N>, nearness: &mut Nearness) {
        nearness.0.clear();
        for word in 0..self.open.len() {
            let mut within = [self.open.word(word, state); LONGEST + 1];
            for marked in &self.marked {
                let has = marked.word(word, state);
                for lacking in (1..=LONGEST).rev() {
                    within[lacking] = within[lacking] & has | within[lacking - 1];
                }
                within[0] &= has;
            }
            nearness.0.push(within);
        }
    }

    /// The sum of `2^(LONGEST - lacking)` over the open goals among `some` of a word.
    #[inline(always)]
    fn weight(within: &[u64; LONGEST + 1], some: u64) -> u32 {
        let mut weight = (within[LONGEST] & some).count_ones();
        for (lacking, goals) in within[..LONGEST].iter().enumerate() {
            weight += (goals & some).count_ones() << (LONGEST - 1 - lacking);
        }
        weight
    }

    /// The weight of the goals that a step bears on.
    #[inline(always)]
    pub fn at_stake(&self, nearness: &Nearness, side: usize, step: usize) -> u32 {
        let (mut weight, words) = (0, nearness.0.len());
        for (within, &some) in nearness.0.iter().zip(&self.touched[side][step * words..]) {
            weight += Lines::weight(within, some);
        }
        weight
    }

    /// By the theorem of Erdős and Selfridge, an opponent who always spoils the heaviest cell keeps the weight from
    /// growing, and a whole goal weighs `2^LONGEST`.
    #[inline(always)]
    pub fn are_hopeless(&self, nearness: &Nearness, has_the_move: bool) -> bool {
        let mut weight = 0;
        for within in &nearness.0 {
            weight += Lines::weight(within, u64::MAX);
        }
        weight == 0 || self.are_blockable && weight << u32::from(has_the_move) < 1 << LONGEST
    }
}
