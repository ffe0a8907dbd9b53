//! A board as a base-3 number, and the answer for every 3×3 board worked out at compile time.
//!
//! A digit is 0 for empty, 1 for X and 2 for O, and the first cell is the lowest digit. Keys exist
//! for any rules up to 80 cells. The table is for three in a row on 3×3: it takes 3⁹ = 19,683
//! bytes, and one look-up once the key is known.
//!
//! ```
//! use inarow::{Board, Player, Rules, Status, methods::table};
//!
//! let board: Board = "XXX/OO./...".parse()?;
//! let key = table::key(&board)?;
//! assert_eq!(key, 1 + 3 + 9 + 2 * 27 + 2 * 81);
//! assert_eq!(table::lookup(key)?, Status::Won(Player::X));
//! assert_eq!(table::board(key, Rules::TIC_TAC_TOE)?, board);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::{Board, Rules, Status, nine};

/// The most cells that a key can hold: 3⁸⁰ < 2¹²⁸ < 3⁸¹.
pub const MAX_CELLS: usize = 80;

/// Why there is no key, board or answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The board has more than [`MAX_CELLS`] cells.
    #[error("a key holds at most {MAX_CELLS} cells")]
    TooManyCells,
    /// The key has more digits than the board has cells.
    #[error("the key has more digits than the board has cells")]
    KeyTooLarge,
    /// The rules are not three in a row on 3×3.
    #[error("the table is for three in a row on 3×3")]
    NotThreeByThree,
}

/// The board's marks as a base-3 number.
///
/// # Errors
/// The board has more than [`MAX_CELLS`] cells.
pub fn key(board: &Board) -> Result<u128, TableError> {
    if board.codes.len() > MAX_CELLS {
        return Err(TableError::TooManyCells);
    }
    Ok(board.codes.iter().rev().fold(0, |key, &code| key * 3 + u128::from(code)))
}

/// The board that has this [`key`].
///
/// # Errors
/// The rules have more than [`MAX_CELLS`] cells, or fewer than the key has digits.
pub fn board(mut key: u128, rules: Rules) -> Result<Board, TableError> {
    if rules.cell_count() > MAX_CELLS {
        return Err(TableError::TooManyCells);
    }
    let mut board = Board::new(rules);
    for code in &mut board.codes {
        *code = (key % 3) as u8;
        key /= 3;
    }
    if key == 0 { Ok(board) } else { Err(TableError::KeyTooLarge) }
}

/// The status of the 3×3 board that has this [`key`].
///
/// # Errors
/// The key is 3⁹ or more.
#[inline]
pub fn lookup(key: u128) -> Result<Status, TableError> {
    let status = usize::try_from(key).ok().and_then(|key| nine::STATUS.get(key));
    status.copied().ok_or(TableError::KeyTooLarge)
}

/// The status of a 3×3 board: its [`key`], then a [`lookup`].
///
/// # Errors
/// The rules are not three in a row on 3×3.
#[inline]
pub fn status(board: &Board) -> Result<Status, TableError> {
    nine::status(board).ok_or(TableError::NotThreeByThree)
}
