//! For each line of a table, the set of Grundy values met on it so far.

use whowins_language::limits::{Budget, Stop};

/// The line that stands for no move, and stays empty.
pub const NO_LINE: usize = 0;

pub struct LineSets {
    /// One bit for each value, line after line.
    bits: Vec<u64>,
    /// How many words each line has: a power of two, so that the xor of two values has a place too.
    words: usize,
    /// How many of each line's first words have every bit set.
    full_words: Vec<u32>,
    /// The other options of the position in hand.
    others: Vec<u64>,
    /// What the rest of the table takes.
    other_bytes: usize,
}

impl LineSets {
    pub fn new(lines: usize, other_bytes: usize, budget: &Budget) -> Result<Self, Stop> {
        let other_bytes = other_bytes.saturating_add(lines.saturating_mul(size_of::<u32>()));
        budget.check_memory(other_bytes.saturating_add(lines.saturating_mul(size_of::<u64>())))?;
        Ok(LineSets { bits: vec![0; lines], words: 1, full_words: vec![0; lines], others: vec![0], other_bytes })
    }

    pub fn words(&self) -> usize {
        self.words
    }

    #[inline]
    pub fn insert(&mut self, line: usize, value: u32) {
        let (set, full) = (&mut self.bits[line * self.words..][..self.words], &mut self.full_words[line]);
        set[value as usize / 64] |= 1 << (value % 64);
        while set.get(*full as usize) == Some(&u64::MAX) {
            *full += 1;
        }
    }

    /// A value too large for the sets stands for no move.
    #[inline]
    pub fn offer(&mut self, value: u32) {
        if let Some(word) = self.others.get_mut(value as usize / 64) {
            *word |= 1 << (value % 64);
        }
    }

    /// The least value that is on none of the lines and has not been offered. The offers are used up.
    #[inline]
    pub fn least_missing(&mut self, lines: &[usize], has_offers: bool, budget: &Budget) -> Result<u32, Stop> {
        let first = lines.iter().map(|&line| self.full_words[line] as usize).max().unwrap_or(0);
        let missing = (first..self.words).find_map(|word| {
            let met = lines.iter().fold(self.others[word], |met, line| met | self.bits[line * self.words + word]);
            (met != u64::MAX).then(|| 64 * word + met.trailing_ones() as usize)
        });
        if has_offers {
            self.others.fill(0);
        }
        missing.map_or_else(|| self.widen(budget), |value| Ok(value as u32))
    }

    /// Doubles the sets, and gives the first value that had no place.
    #[cold]
    fn widen(&mut self, budget: &Budget) -> Result<u32, Stop> {
        let first_new = u32::try_from(64 * self.words).map_err(|_| Stop::Memory)?;
        budget.check_memory(self.other_bytes.saturating_add(size_of_val(&self.bits[..]).saturating_mul(3)))?;
        let mut wider = vec![0; 2 * self.bits.len()];
        for (new, old) in wider.chunks_exact_mut(2 * self.words).zip(self.bits.chunks_exact(self.words)) {
            new[..old.len()].copy_from_slice(old);
        }
        (self.bits, self.words) = (wider, 2 * self.words);
        self.others.resize(self.words, 0);
        Ok(first_new)
    }
}
