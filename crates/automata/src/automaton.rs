//! The automaton itself, and running it.

use std::sync::atomic::{AtomicU64, Ordering};

use smallvec::SmallVec;
use whowins_language::algebra::Linear;

use super::numeration::{Digits, Numeration, magnitude};

/// One of the numbers that an automaton reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Track {
    pub id: u64,
    /// Whether it ranges over all integers rather than the natural numbers.
    pub signed: bool,
}

impl Track {
    /// A track unlike any other, which sorts after all that were made before it.
    pub fn fresh(signed: bool) -> Track {
        static MADE: AtomicU64 = AtomicU64::new(1 << 16);
        Track { id: MADE.fetch_add(1, Ordering::Relaxed), signed }
    }
}

pub(super) type State = u32;

/// The state that rejects whatever follows.
pub(super) const DEAD: State = 0;

/// A minimal automaton with its states in a fixed order, so that equal sets on the same tracks compare equal.
///
/// It accepts only well-formed digits, and no negative value on an unsigned track.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    pub(super) numeration: Numeration,
    /// Ascending. A letter holds a digit for each, the first track's lowest.
    pub(super) tracks: Vec<Track>,
    /// One for each pattern of signs; bit `i` is set when track `i` is negative.
    pub(super) starts: Vec<State>,
    pub(super) letters: usize,
    /// A row of `letters` successors for each state.
    pub(super) next: Vec<State>,
    pub(super) accepting: Vec<bool>,
}

impl Automaton {
    pub fn numeration(&self) -> Numeration {
        self.numeration
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// Not counting the state that only rejects.
    pub fn state_count(&self) -> usize {
        self.accepting.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.state_count() == 0
    }

    /// For each state but the rejecting one, numbered from 1: whether it accepts, and its successor for each letter.
    pub fn states(&self) -> impl Iterator<Item = (bool, &[u32])> {
        self.accepting.iter().copied().zip(self.next.chunks(self.letters)).skip(1)
    }

    /// The state to start from, for each pattern of signs.
    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    #[inline]
    pub(super) fn row(&self, state: State) -> &[State] {
        &self.next[state as usize * self.letters..][..self.letters]
    }

    #[inline]
    pub(super) fn step(&self, state: State, letter: usize) -> State {
        self.next[state as usize * self.letters + letter]
    }

    /// Whether the set holds these values, one for each track.
    pub fn contains(&self, values: &[i128]) -> bool {
        debug_assert_eq!(values.len(), self.tracks.len());
        if self.numeration != Numeration::BINARY {
            return self.accepts(signs(values), &spell(self.numeration, values));
        }
        // The first few digits often decide, so the others are not spelled out.
        let all_bits = values.iter().fold(0, |bits, &value| bits | magnitude(value));
        let mut state = self.starts[signs(values)];
        for place in (0..u128::BITS - all_bits.leading_zeros()).rev() {
            let letter = values.iter().rev().fold(0, |letter, &it| 2 * letter + (magnitude(it) >> place & 1) as usize);
            let before = state;
            state = self.step(state, letter);
            if state == before && self.row(state).iter().all(|&next| next == state) {
                break;
            }
        }
        self.accepting[state as usize]
    }

    /// The same for values of any size, from their pattern of signs and their letters, the lowest first.
    pub fn accepts(&self, signs: usize, letters: &[usize]) -> bool {
        self.accepting
            [letters.iter().rev().fold(self.starts[signs], |state, &letter| self.step(state, letter)) as usize]
    }
}

/// The index into [`Automaton::starts`] for these values.
pub(super) fn signs<T: Copy + Into<i128>>(values: &[T]) -> usize {
    values.iter().rev().fold(0, |pattern, &value| pattern * 2 + usize::from(value.into() < 0))
}

/// The letters that write these values, the lowest first.
pub(super) fn spell(numeration: Numeration, values: &[i128]) -> SmallVec<[usize; 64]> {
    let all_bits = values.iter().fold(0, |bits, &value| bits | magnitude(value));
    if let (Numeration::BINARY, Ok(all_bits)) = (numeration, u64::try_from(all_bits)) {
        let mut letters = SmallVec::from_elem(0, 64 - all_bits.leading_zeros() as usize);
        for (track, word) in values.iter().map(|&value| magnitude(value) as u64).enumerate() {
            letters
                .iter_mut()
                .enumerate()
                .for_each(|(place, letter)| *letter |= ((word >> place & 1) as usize) << track);
        }
        return letters;
    }
    let mut letters = SmallVec::new();
    let mut weight = 1;
    for &value in values {
        let digits: Digits = numeration.digits(value);
        letters.resize(letters.len().max(digits.len()), 0);
        letters.iter_mut().zip(digits).for_each(|(letter, digit)| *letter += weight * usize::from(digit));
        weight *= numeration.radix();
    }
    letters
}

/// The digit of each track in a letter.
pub(super) fn digits_of(letter: usize, radix: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(letter), move |rest| Some(rest / radix)).map(move |rest| rest % radix)
}

impl From<Track> for Linear<Track> {
    fn from(track: Track) -> Self {
        Linear::of_part(track)
    }
}
