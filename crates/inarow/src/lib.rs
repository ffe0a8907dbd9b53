#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]

extern crate alloc;

pub mod batch;
/// For `inarow-solve` alone, and free to change in any release.
#[doc(hidden)]
pub mod bitboard;
pub mod methods;

mod board;
mod cell;
mod connect_four;
mod dead;
mod game;
mod geometry;
mod judge;
mod legality;
mod line;
mod line_rule;
mod nine;
mod renju;
mod rows;
mod rules;
mod status;
#[cfg(feature = "serde")]
mod stored;
mod text;
mod ultimate;
mod winning_line;

pub use board::{Board, OffBoard};
pub use cell::{Cell, Direction};
pub use connect_four::{ConnectFour, NotConnectFour};
pub use game::{Game, Move, MoveError};
pub use judge::{Judgement, Opening};
pub use legality::{Fault, Legality};
pub use line::Line;
pub use line_rule::LineRule;
pub use renju::Forbidden;
pub use rules::{Rules, RulesError};
pub use status::{Player, Status};
pub use text::TextError;
pub use ultimate::NextBoard;
pub use winning_line::{WinningLine, winning_line};

/// Spreads the bits of a number, one to one, for hashing.
#[inline]
const fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
