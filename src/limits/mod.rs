//! Budgets of time and memory, and reports of progress.

mod budget;
mod progress;

pub use budget::{Budget, Limits, Meter, Stop};
pub use progress::Progress;
