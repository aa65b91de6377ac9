//! From text to checked rules.

mod expr;
mod format;
mod game;
mod syntax;

pub use expr::*;
pub use format::*;
pub use game::*;
