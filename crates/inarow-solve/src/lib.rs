#![doc = include_str!("../README.md")]

// Each group imports only from those above it.

mod analysis;
mod budget;
mod chance;
mod search;
mod solution;
#[cfg(feature = "serde")]
mod stored;
mod weights;

mod root;

mod opinion;

mod exact;
mod forcing;
mod sets;
mod shallow;
mod threats;

mod plan;
mod solver;

mod analyst;
mod opponent;
mod puzzle;
mod review;

pub use analysis::{Analysis, Candidate};
/// For the engine protocol, and free to change in any release.
#[doc(hidden)]
pub use analyst::Orders;
/// For the examples that make the book, and free to change in any release.
#[doc(hidden)]
pub use exact::book;
pub use opponent::Level;
pub use plan::is_within_reach;
pub use review::{Missed, ReviewedMove};
pub use search::Search;
/// For the maker of proofs, and likewise free to change.
#[doc(hidden)]
pub use sets::{Block, symmetries};
pub use solution::{MoveValue, Shortfall, Solution, Stop};
pub use solver::Solver;
#[doc(hidden)]
pub use {
    plan::is_open_board,
    threats::lead::{Lead, Wishes},
};
