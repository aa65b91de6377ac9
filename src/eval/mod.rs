//! What the rules mean.

mod answers;
mod list;
mod position;

pub use answers::{Answers, Certainty, Failure, Needs, Verdict};
pub use list::{Items, List};
pub use position::{Batch, Board, Position, Value};
