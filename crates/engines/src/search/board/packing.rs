//! A board in a few words. No cell lies across two bytes, so a table for each byte can say anything about its cells.

use super::logic::{Cell, Codes};

pub type State<const N: usize> = [u64; N];

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub byte: usize,
    shift: u32,
    mask: u8,
}

pub struct Packing {
    pub places: Vec<Place>,
    /// All the codes of each cell.
    pub every: Vec<Codes>,
    /// The cells in each byte.
    pub bytes: Vec<Vec<Cell>>,
}

#[inline(always)]
pub fn byte<const N: usize>(state: &State<N>, at: usize) -> usize {
    usize::from((state[at / 8 % N] >> (at % 8 * 8)) as u8)
}

pub fn bits_for(codes: usize) -> u32 {
    codes.next_power_of_two().ilog2()
}

impl Place {
    #[inline(always)]
    pub fn get<const N: usize>(self, state: &State<N>) -> usize {
        byte(state, self.byte) >> self.shift & usize::from(self.mask)
    }

    #[inline(always)]
    pub fn set<const N: usize>(self, state: &mut State<N>, code: usize) {
        let (word, shift) = (&mut state[self.byte / 8 % N], self.byte as u32 % 8 * 8 + self.shift);
        *word = *word & !(u64::from(self.mask) << shift) | (code as u64 & u64::from(self.mask)) << shift;
    }
}

impl Packing {
    pub fn new(sizes: impl Iterator<Item = usize>) -> Packing {
        let (mut packing, mut used) =
            (Packing { places: Vec::new(), every: Vec::new(), bytes: Vec::new() }, Vec::new());
        for (cell, size) in sizes.enumerate() {
            let bits = bits_for(size);
            let byte = used.iter().position(|used| used + bits <= u8::BITS).unwrap_or_else(|| {
                packing.bytes.push(Vec::new());
                used.push(0);
                used.len() - 1
            });
            packing.places.push(Place { byte, shift: used[byte] % u8::BITS, mask: ((1u32 << bits) - 1) as u8 });
            packing.every.push(Codes::below(size));
            packing.bytes[byte].extend((bits > 0).then_some(cell));
            used[byte] += bits;
        }
        packing
    }

    pub fn state<const N: usize>(&self, codes: impl Iterator<Item = usize>) -> State<N> {
        let mut state = [0; N];
        self.places.iter().zip(codes).for_each(|(place, code)| place.set(&mut state, code));
        state
    }

    /// For each value of a byte, what its cells' codes come to together. Codes that no cell has are left out.
    pub fn table<T: Copy>(
        &self,
        byte: usize,
        empty: T,
        of_code: impl Fn(Cell, usize) -> T,
        join: impl Fn(T, T) -> T,
    ) -> [T; 256] {
        let mut table = [empty; 256];
        for &cell in self.bytes.get(byte).into_iter().flatten() {
            let below = 1 << self.places[cell].shift;
            for code in (0..self.every[cell].len()).rev() {
                let own = of_code(cell, code);
                (0..below).for_each(|earlier| table[code * below + earlier] = join(table[earlier], own));
            }
        }
        table
    }
}
