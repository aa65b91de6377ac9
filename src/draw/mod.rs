//! Tables of values and pages of text, computed once and drawn in several forms.

mod axes;
mod chart;
mod document;
mod grid;
mod markdown;
mod palette;
mod picture;
mod records;
mod table;
mod terminal;
#[cfg(test)]
mod tests;

pub use axes::Request;
pub use chart::as_svg;
pub use document::{Block, Cell, Document, code, formula};
pub use grid::{Screen, as_grid, legend_line};
pub use picture::as_png;
pub use records::{as_csv, as_json};
pub use table::{Form, Table};

use crate::eval::Certainty;
use crate::text::Message;

pub fn certainty_word(certainty: Certainty) -> Message {
    match certainty {
        Certainty::Proved => msg!("word-proved"),
        Certainty::Exact => msg!("word-exact"),
        Certainty::Conjectured => msg!("word-conjectured"),
    }
}
