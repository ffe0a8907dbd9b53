#![doc = include_str!("../README.md")]

/// For `examples/book.rs` alone, and free to change in any release.
#[doc(hidden)]
pub mod book;
mod drops;
mod exact;
mod forcing;
mod monte_carlo;
mod opponent;
mod plain;
mod review;
mod search;
mod solution;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod table;
mod team;
mod threats;
mod tree;
mod windows;
mod worker;

pub use opponent::Level;
pub use review::{Missed, ReviewedMove};
pub use search::Search;
pub use solution::{MoveValue, Solution};
pub use solver::Solver;
