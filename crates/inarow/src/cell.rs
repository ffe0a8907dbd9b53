//! Places on a board and the ways between them.

use core::fmt;

/// A place on a board. Both numbers count from zero, and row 0 is at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "(usize, usize)", into = "(usize, usize)"))]
pub struct Cell {
    /// Rows down from the top.
    pub row: usize,
    /// Columns from the left.
    pub col: usize,
}

impl Cell {
    /// The cell at `row` and `col`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell `steps` away. Past the top or left edge it wraps to a cell that is on no board.
    #[inline]
    pub(crate) const fn step(self, direction: Direction, steps: isize) -> Self {
        let (down, right) = direction.delta();
        Self::new(
            self.row.wrapping_add_signed(down * steps),
            self.col.wrapping_add_signed(right * steps),
        )
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self::new(row, col)
    }
}

impl From<Cell> for (usize, usize) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.col)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.row, self.col)
    }
}

/// The way a line runs from its start, which is its first cell in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// Along a row, to the right.
    Row,
    /// Along a `/` diagonal, down and to the left.
    Rising,
    /// Down a column.
    Column,
    /// Along a `\` diagonal, down and to the right.
    Falling,
}

impl Direction {
    /// In the reading order of the next cell, so that lines come out sorted.
    pub(crate) const ALL: [Self; 4] = [Self::Row, Self::Rising, Self::Column, Self::Falling];

    /// One step, as rows down and columns right.
    #[inline]
    pub(crate) const fn delta(self) -> (isize, isize) {
        match self {
            Self::Row => (0, 1),
            Self::Rising => (1, -1),
            Self::Column => (1, 0),
            Self::Falling => (1, 1),
        }
    }

    /// One step, as a distance in reading order on a board `cols` wide.
    #[inline]
    pub(crate) const fn stride(self, cols: usize) -> usize {
        let (down, right) = self.delta();
        (down * cols as isize + right) as usize
    }
}
