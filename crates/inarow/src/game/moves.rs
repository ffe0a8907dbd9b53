//! Moves, and the reasons to refuse one.

use crate::{Cell, Forbidden};

/// One turn in a game's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A mark was put on this cell.
    Play(Cell),
    /// The player passed.
    Pass,
}

impl Move {
    /// The cell played; `None` for a pass.
    #[inline]
    pub const fn cell(self) -> Option<Cell> {
        match self {
            Self::Play(cell) => Some(cell),
            Self::Pass => None,
        }
    }
}

/// Why a move was refused. The first of these that applies is the one reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// Someone has won, or the board is full.
    #[error("the game is already over")]
    PlayedAfterEnd,
    /// A mark was dropped in a column, but the rules have no gravity.
    #[error("without gravity a move needs a cell, not a column")]
    NoGravity,
    /// There is no such cell or column.
    #[error("it is off the board")]
    OffBoard,
    /// The cell holds a mark.
    #[error("the cell is already taken")]
    Occupied,
    /// The column has no empty cell.
    #[error("the column is full")]
    ColumnFull,
    /// Under gravity, a cell below this one is empty.
    #[error("there is an empty cell below it")]
    Floating,
    /// Renju forbids X this point.
    #[error("renju forbids X the {0}")]
    Forbidden(Forbidden),
    /// The rules [allow no pass](crate::Rules::allows_pass) while another move is legal.
    #[error("this game allows no pass")]
    NoPass,
    /// In ultimate, the cell's small board is closed, or is not the one to play in.
    #[error("it is not in a small board that may be played")]
    WrongBoard,
}

impl MoveError {
    /// `played_after_end`, `no_gravity`, `off_board`, `occupied`, `column_full`, `floating`,
    /// `forbidden`, `no_pass` or `wrong_board`.
    pub const fn kind(self) -> &'static str {
        match self {
            Self::PlayedAfterEnd => "played_after_end",
            Self::NoGravity => "no_gravity",
            Self::OffBoard => "off_board",
            Self::Occupied => "occupied",
            Self::ColumnFull => "column_full",
            Self::Floating => "floating",
            Self::Forbidden(_) => "forbidden",
            Self::NoPass => "no_pass",
            Self::WrongBoard => "wrong_board",
        }
    }
}

/// A move in four bytes: the row above the column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Packed(u32);

impl Packed {
    pub(super) const PASS: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn new(cell: Cell) -> Self {
        Self(((cell.row << 16) + cell.col) as u32)
    }

    #[inline]
    pub(super) fn unpack(self) -> Move {
        match self {
            Self::PASS => Move::Pass,
            Self(bits) => Move::Play(Cell::new(bits as usize >> 16, bits as usize & 0xffff)),
        }
    }
}
