//! What the user said about an input.

use std::ops::RangeInclusive;

use super::marks::Cells;
use crate::Order;
use crate::options::RuleOptions;

/// What the user said about an input. Whatever is left out is inferred.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The rules.
    pub rules: RuleOptions,
    /// The spellings of the marks.
    pub cells: Option<Cells>,
    /// The columns of a table that hold the cells or the moves, counting from 1.
    pub columns: Option<RangeInclusive<usize>>,
    /// The order of the cells.
    pub order: Order,
    /// The name of the column or key that holds the board or the moves.
    pub column_name: Option<String>,
    /// The number of the first cell, row or column in a move list.
    pub base: Option<u8>,
    /// Whether the column letters in a move list leave out `i`.
    pub skip_i: bool,
    /// The column or key in which each record claims a result.
    pub claim: Option<String>,
}

impl ReadOptions {
    /// Whether the user said where the board or the moves are.
    pub(crate) fn picks_columns(&self) -> bool {
        self.columns.is_some() || self.column_name.is_some()
    }
}
