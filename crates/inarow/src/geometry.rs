//! Where the cells are, and which lie in line. Only the fast paths for flat boards say this again.

use crate::{Cell, Direction, Rules};

impl Rules {
    /// The number of cells.
    #[inline]
    pub const fn cell_count(self) -> usize {
        self.sheet_rows() * self.cols()
    }

    /// How many actions an agent chooses among: the columns under gravity, and else the cells.
    #[inline]
    pub const fn action_count(self) -> usize {
        if self.gravity() { self.cols() } else { self.cell_count() }
    }

    /// The action that plays `cell`: its column under gravity, and else its place in reading order.
    #[inline]
    pub const fn action(self, cell: Cell) -> usize {
        if self.gravity() {
            cell.col
        } else {
            cell.row.wrapping_mul(self.cols()).wrapping_add(cell.col)
        }
    }

    /// Every cell in reading order: the top row first, left to right.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.sheet_rows())
            .flat_map(move |row| (0..self.cols()).map(move |col| Cell::new(row, col)))
    }

    /// The place of `cell` in reading order, if it is on the board.
    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        (cell.row < self.sheet_rows() && cell.col < self.cols())
            .then(|| cell.row * self.cols() + cell.col)
    }

    /// The inverse of [`index`](Self::index).
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.cols(), index % self.cols())
    }

    /// The directions in which a line may run: four, or with layers thirteen.
    #[inline]
    pub fn directions(self) -> &'static [Direction] {
        if self.layers() == 1 { &Direction::ALL } else { &Direction::IN_SPACE }
    }

    /// The cell `steps` along a line from `cell`, unless the line has ended by then. In ultimate a line
    /// ends with its small board.
    #[inline(always)]
    pub fn step(self, cell: Cell, direction: Direction, steps: isize) -> Option<Cell> {
        let next = cell.step(direction, steps);
        let is_inside = next.col < self.cols();
        if self.is_flat() {
            return (is_inside && next.row < self.rows() && !direction.is_deep()).then_some(next);
        } else if self.ultimate() {
            return (is_inside && (next.row / 3, next.col / 3) == (cell.row / 3, cell.col / 3))
                .then_some(next);
        }
        let top = cell.row - (cell.row as u32 % self.rows() as u32) as usize;
        let deep = cell.step_in_space(direction, steps, self.rows());
        (is_inside && next.row.wrapping_sub(top) < self.rows() && deep.row < self.sheet_rows())
            .then_some(deep)
    }
}
