//! Canonical board text: rows from the top, joined by `/`, made of `X`, `O` and `.`.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::{Board, Cell, Rules, RulesError};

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
    /// The text's shape gives no rules.
    #[error(transparent)]
    Rules(#[from] RulesError),
}

impl Board {
    /// Reads canonical text under the given rules. Short rows are filled with empty cells.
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
    /// Another character than `X`, `O`, `.` and `/`, a long row, or the wrong number of rows.
    pub fn from_text(text: &str, rules: Rules) -> Result<Self, TextError> {
        let found = text.split('/').count();
        if found != rules.rows() {
            return Err(TextError::Rows { expected: rules.rows(), found });
        }
        let mut board = Self::new(rules);
        for (row, marks) in text.split('/').enumerate() {
            for (col, mark) in marks.chars().enumerate() {
                let cell = Cell::new(row, col);
                let code = match mark {
                    '.' => 0,
                    'X' => 1,
                    'O' => 2,
                    found => return Err(TextError::Mark { found, cell }),
                };
                let too_long = TextError::LongRow { row, cols: rules.cols() };
                board.codes[rules.index(cell).ok_or(too_long)?] = code;
            }
        }
        Ok(board)
    }
}

/// Reads canonical text, taking the rules [by shape](Rules::by_shape).
impl FromStr for Board {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let rows = text.split('/').count();
        let cols = text.split('/').map(|row| row.chars().count()).max().unwrap_or(0);
        Self::from_text(text, Rules::by_shape(rows, cols)?)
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
