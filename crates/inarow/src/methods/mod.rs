//! The classic answers to "has someone won?", each short enough to learn from.
//!
//! | method | for | time | memory | rules |
//! |---|---|---|---|---|
//! | [`scan`] | a board checked once | O(cells) | none | all |
//! | [`table`] | many 3×3 boards | one look-up | 3⁹ bytes | 3×3, k = 3 |
//! | [`last_move`] | a board whose last move is known | O(k) | none | all |
//! | [`Counters`] | a stream of moves | O(1) | O(N) | N×N, k = N |
//! | [`Memo`] | boards that come back | O(cells) | bounded | all |
//!
//! To get an answer rather than study one, call [`Board::status`](crate::Board::status) or play a
//! [`Game`](crate::Game).

pub mod table;

mod counters;
mod last_move;
mod memo;
mod scan;

pub use counters::{Counters, CountersError};
pub use last_move::last_move;
pub use memo::Memo;
pub use scan::scan;
