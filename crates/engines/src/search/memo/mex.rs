//! Grundy values of boards, also where one board may end the whole game.
//!
//! A move that lets the opponent win at once is no better than having no move. Without such moves, the other boards have
//! Grundy values.

use whowins_language::eval::{Answers, Batch, Failure, Verdict};
use whowins_language::limits::Meter;

use super::walk::{Valuation, Walk};
use crate::search::space::{Edge, End, Link, Space};

/// In place of a Grundy value: the board has ended the game, and the player to move has lost.
const OVER: u64 = u64::MAX;
/// The player to move has won with this board, or can at once.
const WON: u64 = u64::MAX - 1;

fn sum(left: u64, right: u64) -> u64 {
    if left.max(right) >= WON { left.max(right) } else { left ^ right }
}

/// The space must take boards apart.
pub fn grundy(space: &mut dyn Space, batch: &Batch, meter: &mut Meter) -> Result<Answers, Failure> {
    let has_values = space.referee().rules.has_grundy_values();
    let mut walk = Walk::new(space, Mex::default(), false, meter);
    let verdict = |(index, &to_move)| {
        let mut value = 0;
        for root in walk.roots(index)? {
            value = sum(value, walk.value(root, u64::MAX, meter)?.expect("it has not paused"));
        }
        let verdict = Verdict::of_grundy(if value == OVER { 0 } else { value }, to_move);
        Ok(if has_values { verdict } else { Verdict::won_by(verdict.winner) })
    };
    batch.sides().iter().enumerate().map(verdict).collect()
}

/// The least value that no move leads to.
#[derive(Default)]
struct Mex {
    is_option: Vec<bool>,
}

impl Valuation for Mex {
    type Value = u64;

    fn over(&self, end: End) -> Result<u64, Failure> {
        Ok(match end {
            (0, _) => 0,
            (_, true) => WON,
            (_, false) => OVER,
        })
    }

    fn settle(&mut self, edges: &[Edge], values: &[u64]) -> Result<u64, Failure> {
        self.is_option.clear();
        self.is_option.resize(edges.len(), false);
        let mut option = 0;
        for (edge, &value) in edges.iter().zip(values) {
            option = sum(option, value);
            match edge.link {
                Link::Piece => {}
                _ if option == OVER => return Ok(WON),
                _ => {
                    let at = usize::try_from(std::mem::take(&mut option)).unwrap_or(usize::MAX);
                    self.is_option.get_mut(at).into_iter().for_each(|is_option| *is_option = true);
                }
            }
        }
        Ok(self.is_option.iter().take_while(|&&is_option| is_option).count() as u64)
    }
}
