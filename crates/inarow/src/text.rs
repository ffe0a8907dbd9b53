//! A board as text, or as an array in a program. Canonical text is rows from the top, joined by `/`,
//! made of `X`, `O` and `.`.

use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use crate::{Board, Cell, Player, Rules, RulesError};

/// Why a text is not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// A character is not `X`, `O` or `.`.
    #[error("{found:?} at {cell} is not X, O or .")]
    #[non_exhaustive]
    Mark {
        /// The character.
        found: char,
        /// Where it stands.
        cell: Cell,
    },
    /// A row has more cells than the rules have columns.
    #[error("row {row}, counting from 0, has more than {cols} cells")]
    #[non_exhaustive]
    LongRow {
        /// The row, from zero.
        row: usize,
        /// The columns that the rules have.
        cols: usize,
    },
    /// The text and the rules differ in their number of rows.
    #[error("expected {expected} rows, found {found}")]
    #[non_exhaustive]
    Rows {
        /// The rows that the rules have.
        expected: usize,
        /// The rows that the text has.
        found: usize,
    },
    /// One of several lines has fewer cells than the rules have columns.
    #[error("row {row}, counting from 0, has fewer than {cols} cells")]
    #[non_exhaustive]
    ShortRow {
        /// The row, from zero.
        row: usize,
        /// The columns that the rules have.
        cols: usize,
    },
    /// The text's shape gives no rules.
    #[error(transparent)]
    Rules(#[from] RulesError),
}

impl Board {
    /// Reads `X`, `O` and `.`, in either case, under the given rules. The rows may be joined by `/`,
    /// run together, or stand on lines of their own. Between slashes, short rows are filled with
    /// empty cells.
    ///
    /// ```
    /// use inarow::{Board, Rules};
    ///
    /// let board = Board::from_text("XXX/OO", Rules::new(2, 4, 3)?)?;
    /// assert_eq!(board.to_string(), "XXX./OO..");
    /// # Ok::<(), inarow::TextError>(())
    /// ```
    ///
    /// # Errors
    /// Another character, a row of the wrong length, or the wrong number of rows.
    pub fn from_text(text: &str, rules: Rules) -> Result<Self, TextError> {
        let (rows, cols) = (rows_of(text), rules.cols());
        let is_flat = matches!(rows[..], [row] if row.chars().count() == rules.cell_count());
        if rows.len() != rules.sheet_rows() && !is_flat {
            return Err(TextError::Rows { expected: rules.sheet_rows(), found: rows.len() });
        }
        let (mut board, is_slashed) = (Self::new(rules), text.contains('/'));
        for (row, marks) in rows.iter().enumerate() {
            for (col, mark) in marks.chars().enumerate() {
                let cell = if is_flat { rules.cell(col) } else { Cell::new(row, col) };
                let code = code_of(mark, cell)?;
                board.codes[rules.index(cell).ok_or(TextError::LongRow { row, cols })?] = code;
            }
            if marks.len() < cols && rows.len() > 1 && !is_slashed {
                return Err(TextError::ShortRow { row, cols });
            }
        }
        Ok(board)
    }

    /// The board, unless its rules came from a shape that leaves the winner in doubt.
    fn unguessed(self) -> Result<Self, RulesError> {
        if Rules::shape_guesses_k(self.rules.rows(), self.rules.cols()) {
            self.check_guess()?;
        }
        Ok(self)
    }
}

fn rows_of(text: &str) -> Vec<&str> {
    if text.contains('/') {
        return text.trim_end_matches(['\r', '\n']).split('/').collect();
    }
    // With no dot to show the empty cells, a space may be meant as one, so it is left to be refused.
    let is_indented = text.contains('.') || text.starts_with(['\r', '\n']);
    if is_indented { text.trim().lines().map(str::trim).collect() } else { text.lines().collect() }
}

fn code_of(mark: char, cell: Cell) -> Result<u8, TextError> {
    match mark {
        '.' => Ok(0),
        'X' | 'x' => Ok(Player::X.code()),
        'O' | 'o' => Ok(Player::O.code()),
        found => Err(TextError::Mark { found, cell }),
    }
}

/// Reads what [`Board::from_text`] does, taking the rules [by shape](Rules::by_shape). A board whose
/// winner [depends on a guess at k](Board::check_guess) is refused.
///
/// ```
/// use inarow::Board;
///
/// let board: Board = "XXX/OO./...".parse()?;
/// assert_eq!("xxxoo....".parse::<Board>()?, board);
/// assert_eq!("XXX\nOO.\n...".parse::<Board>()?, board);
/// # Ok::<(), inarow::TextError>(())
/// ```
impl FromStr for Board {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let rows = rows_of(text);
        let cols = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let flat = Rules::by_cell_count(cols).filter(|_| rows.len() == 1);
        let rules = flat.map_or_else(|| Rules::by_shape(rows.len(), cols), Ok)?;
        Ok(Self::from_text(text, rules)?.unguessed()?)
    }
}

/// Takes the rules by shape, as parsing does.
impl<const ROWS: usize, const COLS: usize> TryFrom<[[Option<Player>; COLS]; ROWS]> for Board {
    type Error = RulesError;

    fn try_from(rows: [[Option<Player>; COLS]; ROWS]) -> Result<Self, RulesError> {
        Self::from_fn(Rules::by_shape(ROWS, COLS)?, |cell| rows[cell.row][cell.col]).unguessed()
    }
}

/// Takes the rules by shape, as parsing does. An empty cell is a space, `.`, `_` or `-`.
///
/// ```
/// use inarow::{Board, Player};
///
/// let board = Board::try_from([['X', 'X', 'X'], ['O', 'O', ' '], [' ', ' ', ' ']])?;
/// assert_eq!(board.winner(), Some(Player::X));
/// # Ok::<(), inarow::TextError>(())
/// ```
impl<const ROWS: usize, const COLS: usize> TryFrom<[[char; COLS]; ROWS]> for Board {
    type Error = TextError;

    fn try_from(rows: [[char; COLS]; ROWS]) -> Result<Self, TextError> {
        let rules = Rules::by_shape(ROWS, COLS)?;
        let codes = rows.as_flattened().iter().zip(rules.cells()).map(|(&mark, cell)| match mark {
            ' ' | '_' | '-' => Ok(0),
            _ => code_of(mark, cell),
        });
        Ok(Self { rules, codes: codes.collect::<Result<_, _>>()? }.unguessed()?)
    }
}

/// Writes canonical text, which holds the marks but not the rules.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, codes) in self.codes.chunks(self.rules.cols()).enumerate() {
            if row > 0 {
                f.write_char('/')?;
            }
            codes.iter().try_for_each(|&code| f.write_char(['.', 'X', 'O'][usize::from(code)]))?;
        }
        Ok(())
    }
}
