//! The letters along a grid's diagonals, side by side in memory. A few neighbouring diagonals are copied at a time.

use crate::analysis::Column;

/// How many diagonals a band has.
const WIDTH: usize = 64;
/// How far a band reaches behind the diagonal that it is made for.
const BEHIND: usize = 4;

/// So many letters from an index on, at a stride.
#[derive(Clone, Copy)]
pub struct Diagonal<'a> {
    pub column: &'a Column,
    pub letters: &'a [u8],
    pub first: usize,
    pub stride: usize,
    pub count: usize,
}

#[derive(Default)]
pub struct Diagonals {
    /// The last used first.
    bands: Vec<Band>,
    gathered: Vec<u8>,
}

struct Band {
    column: Column,
    stride: usize,
    /// The index of the first letter of the first diagonal, which may lie outside the text.
    first: isize,
    len: usize,
    letters: Vec<u8>,
}

impl Diagonals {
    /// So many passes may each have a band.
    pub const MOST_BANDS: usize = 4;

    /// `drift` is 1 or -1 if the diagonal that is wanted next lies beside this one, on that side.
    pub fn letters<'a>(&'a mut self, wanted: Diagonal<'a>, drift: Option<i64>) -> &'a [u8] {
        let Diagonal { letters, first, stride, count, .. } = wanted;
        if stride == 1 {
            return &letters[first..][..count];
        }
        let Some(drift) = drift.filter(|_| stride > WIDTH && count > WIDTH / 4) else {
            self.gathered.clear();
            self.gathered.extend(letters[first..].iter().step_by(stride).take(count));
            return &self.gathered;
        };
        match self.bands.iter().position(|band| band.part(wanted).is_some()) {
            Some(at) => self.bands[..=at].rotate_right(1),
            None => {
                let room = (self.bands.len() == Self::MOST_BANDS).then(|| self.bands.pop()).flatten();
                let room = room.map(|band| band.letters).unwrap_or_default();
                self.bands.insert(0, Band::around(wanted, drift, room));
            }
        }
        self.bands[0].part(wanted).expect("the band was made for it")
    }
}

impl Band {
    fn around(wanted: Diagonal, drift: i64, mut letters: Vec<u8>) -> Band {
        let (stride, len) = (wanted.stride, (wanted.count + 2 * WIDTH).next_multiple_of(8));
        let before = WIDTH * stride + if drift > 0 { BEHIND } else { WIDTH - 1 - BEHIND };
        let first = wanted.first as isize - before as isize;
        letters.resize(WIDTH * len, 0);
        for row in (0..len).step_by(8) {
            let rows: [_; 8] = std::array::from_fn(|at| across(wanted.letters, first + ((row + at) * stride) as isize));
            for (block, eight) in letters.chunks_exact_mut(8 * len).enumerate() {
                let square = transposed(rows.each_ref().map(|row| u64::from_le_bytes(row.as_chunks().0[block])));
                for (at, word) in square.into_iter().enumerate() {
                    eight[at * len + row..][..8].copy_from_slice(&word.to_le_bytes());
                }
            }
        }
        Band { column: wanted.column.clone(), stride, first, len, letters }
    }

    fn part(&self, wanted: Diagonal) -> Option<&[u8]> {
        let is_alike = (&self.column, self.stride) == (wanted.column, wanted.stride);
        let offset = usize::try_from(wanted.first as isize - self.first).ok().filter(|_| is_alike)?;
        let (row, diagonal) = (offset / self.stride, offset % self.stride);
        self.letters.chunks_exact(self.len).nth(diagonal)?.get(row..row + wanted.count)
    }
}

/// One letter of each diagonal; zero outside the text.
#[inline(always)]
fn across(letters: &[u8], first: isize) -> [u8; WIDTH] {
    let at = |offset: usize| letters.get(first.wrapping_add_unsigned(offset) as usize).copied().unwrap_or(0);
    letters.get(first as usize..).and_then(<[u8]>::first_chunk).copied().unwrap_or_else(|| std::array::from_fn(at))
}

/// Of eight rows of eight bytes.
#[inline(always)]
fn transposed(mut rows: [u64; 8]) -> [u64; 8] {
    for (apart, mask) in [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0x0000_0000_ffff_ffff)] {
        for pair in 0..4 {
            let low = pair / apart * 2 * apart + pair % apart;
            let differing = (rows[low] >> (8 * apart) ^ rows[low + apart]) & mask;
            rows[low] ^= differing << (8 * apart);
            rows[low + apart] ^= differing;
        }
    }
    rows
}
