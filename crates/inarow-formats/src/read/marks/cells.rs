//! Marks that the caller names.

use super::symbol::{is_decoration, whole_number};
use crate::problem::Problem;
use crate::refuse;

/// The caller's own spellings of an empty cell, X and O.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells(pub(super) [String; 3]);

impl Cells {
    /// Letters match in either case, and numbers by value.
    ///
    /// # Errors
    /// Two spellings are the same, or X or O is blank.
    pub fn new(empty: &str, x: &str, o: &str) -> Result<Self, Problem> {
        let cells =
            Self([empty, x, o].map(|word| word.replace(is_decoration, "").trim().to_lowercase()));
        if (0..3).any(|code| cells.code(&cells.0[usize::from(code)]) != Some(code))
            || cells.0[1..].contains(&String::new())
        {
            refuse!(
                Rules,
                "empty, X and O need three different spellings, and only empty may be blank"
            );
        }
        Ok(cells)
    }

    pub(crate) fn code(&self, token: &str) -> Option<u8> {
        let token = token.trim().trim_end_matches(is_decoration);
        let same_text = |word: &String| token.chars().flat_map(char::to_lowercase).eq(word.chars());
        let by_value = || {
            whole_number(token)
                .and_then(|n| self.0.iter().position(|word| whole_number(word) == Some(n)))
        };
        self.0.iter().position(same_text).or_else(by_value).map(|code| code as u8)
    }

    /// Whether `part` occurs in a spelling, as `red` does in `:red_circle:`.
    pub(crate) fn mention(&self, part: &str) -> bool {
        let part = part.to_lowercase();
        self.0.iter().any(|word| word.contains(&part))
    }
}
