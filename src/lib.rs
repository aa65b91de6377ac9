//! Solves two-player games from their rules.

#![forbid(unsafe_code)]

pub mod limits;
#[macro_use]
pub mod text;
pub mod eval;
pub mod rules;
