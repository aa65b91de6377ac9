//! Budgets of time and memory, cancellation, and reports of progress.

mod budget;
mod cancellation;
mod machine;
mod pages;
mod progress;

pub use budget::{Budget, Limits, Meter, NANOSECONDS_PER_UNIT, Stop, milliseconds};
pub use cancellation::Cancellation;
pub use pages::Pages;
pub use progress::Progress;
