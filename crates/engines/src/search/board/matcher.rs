//! Matches 64 cubes against a board with one look into a table for each byte.

use std::collections::BTreeMap;

use super::logic::{Cell, Cube};
use super::packing::{Packing, State};

/// For each byte of one word of the board, and each of its values: which of 64 cubes allow that.
type Block = [[u64; 256]; 8];

pub struct Matcher {
    blocks: Vec<Block>,
    /// The word of the board that each block reads. Any 64 cubes have a block.
    words_read: Vec<usize>,
    /// Where the blocks of each 64 cubes begin, and where the last end.
    starts: Vec<usize>,
}

impl Matcher {
    pub fn new(cubes: &[Cube], packing: &Packing) -> Matcher {
        let mut matcher = Matcher { blocks: Vec::new(), words_read: Vec::new(), starts: vec![0] };
        for cubes in cubes.chunks(64) {
            let (all, mut allowing) = (u64::MAX >> (64 - cubes.len()), BTreeMap::<Cell, Vec<u64>>::new());
            for (bit, &(cell, codes)) in
                cubes.iter().enumerate().flat_map(|(bit, cube)| cube.iter().map(move |it| (bit, it)))
            {
                let of_code = allowing.entry(cell).or_insert_with(|| vec![all; packing.every[cell].len()]);
                (packing.every[cell] - codes).iter().for_each(|code| of_code[code] &= !(1 << bit));
            }
            let of_code = |cell, code: usize| allowing.get(&cell).map_or(all, |it| it[code]);
            let mut words =
                std::collections::BTreeSet::from_iter(allowing.keys().map(|&cell| packing.places[cell].byte / 8));
            words.extend(words.is_empty().then_some(0));
            for word in words {
                matcher
                    .blocks
                    .push(std::array::from_fn(|byte| packing.table(8 * word + byte, all, of_code, |a, b| a & b)));
                matcher.words_read.push(word);
            }
            matcher.starts.push(matcher.blocks.len());
        }
        matcher
    }

    /// How many looks a whole match takes. Each is into 2 KB.
    pub fn tables(&self) -> usize {
        8 * self.blocks.len()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    fn look(block: &Block, word: u64) -> u64 {
        let at = |byte: usize| block[byte][usize::from((word >> (8 * byte)) as u8)];
        at(0) & at(1) & at(2) & at(3) & at(4) & at(5) & at(6) & at(7)
    }

    /// Which of the cubes from `64 * at` on match.
    #[inline(always)]
    pub fn word<const N: usize>(&self, at: usize, state: &State<N>) -> u64 {
        if N == 1 {
            return Matcher::look(&self.blocks[at], state[0]);
        }
        let mut left = u64::MAX;
        for block in self.starts[at]..self.starts[at + 1] {
            left &= Matcher::look(&self.blocks[block], state[self.words_read[block] % N]);
        }
        left
    }

    #[inline(always)]
    pub fn any<const N: usize>(&self, state: &State<N>) -> bool {
        let mut found = 0;
        for at in 0..self.len() {
            found |= self.word(at, state);
        }
        found != 0
    }

    /// The first word in which a cube matches.
    #[inline(always)]
    pub fn first<const N: usize>(&self, state: &State<N>) -> Option<usize> {
        let mut at = 0;
        while at < self.len() && self.word(at, state) == 0 {
            at += 1;
        }
        (at < self.len()).then_some(at)
    }

    #[inline(always)]
    pub fn count<const N: usize>(&self, state: &State<N>) -> u32 {
        let mut count = 0;
        for at in 0..self.len() {
            count += self.word(at, state).count_ones();
        }
        count
    }
}
