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

    /// The same through layers of so many `rows`.
    #[inline]
    pub(crate) const fn step_in_space(
        self,
        direction: Direction,
        steps: isize,
        rows: usize,
    ) -> Self {
        let Self { row, col } = self.step(direction, steps);
        Self::new(
            row.wrapping_add_signed(direction.is_deep() as isize * steps * rows as isize),
            col,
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
    /// Through the layers, and up and to the left.
    DeepUpLeft,
    /// Through the layers, and up.
    DeepUp,
    /// Through the layers, and up and to the right.
    DeepUpRight,
    /// Through the layers, and to the left.
    DeepLeft,
    /// Straight through the layers.
    Deep,
    /// Through the layers, and to the right.
    DeepRight,
    /// Through the layers, and down and to the left.
    DeepDownLeft,
    /// Through the layers, and down.
    DeepDown,
    /// Through the layers, and down and to the right.
    DeepDownRight,
}

impl Direction {
    /// In the reading order of the next cell, so that lines come out sorted.
    pub(crate) const ALL: [Self; 4] = [Self::Row, Self::Rising, Self::Column, Self::Falling];

    /// Those of a board with layers, in the same order.
    #[rustfmt::skip]
    pub(crate) const IN_SPACE: [Self; 13] = [
        Self::Row, Self::Rising, Self::Column, Self::Falling,
        Self::DeepUpLeft, Self::DeepUp, Self::DeepUpRight,
        Self::DeepLeft, Self::Deep, Self::DeepRight,
        Self::DeepDownLeft, Self::DeepDown, Self::DeepDownRight,
    ];

    /// Whether each step goes to the next layer.
    #[inline]
    pub const fn is_deep(self) -> bool {
        self as u8 > Self::Falling as u8
    }

    /// One step, as rows down and columns right.
    #[inline]
    pub(crate) const fn delta(self) -> (isize, isize) {
        const DOWN: [i8; 13] = [0, 1, 1, 1, -1, -1, -1, 0, 0, 0, 1, 1, 1];
        const RIGHT: [i8; 13] = [1, -1, 0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1];
        (DOWN[self as usize] as isize, RIGHT[self as usize] as isize)
    }

    /// One step, as a distance in reading order on a board `cols` wide.
    #[inline]
    pub(crate) const fn stride(self, cols: usize) -> usize {
        let (down, right) = self.delta();
        (down * cols as isize + right) as usize
    }
}
