//! One binary, as each costs a link. Tests inside `src` would have the optimised crate built twice.

mod boards;
mod facts;
mod lanes;
mod random_terms;
mod search;
mod sweeps;
