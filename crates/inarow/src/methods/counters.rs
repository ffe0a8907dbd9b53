use alloc::{vec, vec::Vec};

use crate::{Cell, Player, Status};

/// Counts each player's marks in every row, every column and the two diagonals. A count that
/// reaches N is a line.
///
/// Accepts N×N with N in a row. A move takes O(1) time, and the whole O(N) memory. It keeps no
/// grid, so N may be far above [`Rules::MAX_SIDE`](crate::Rules::MAX_SIDE). For the same reason
/// **it cannot notice a cell played twice**: the mark is counted twice, and later answers may be
/// wrong. Nor does it enforce turns.
///
/// ```
/// use inarow::{Cell, Player, Status, methods::Counters};
///
/// let mut counters = Counters::new(3)?;
/// counters.play(Cell::new(0, 2), Player::X)?;
/// counters.play(Cell::new(1, 1), Player::X)?;
/// assert_eq!(counters.play(Cell::new(2, 0), Player::X)?, Status::Won(Player::X));
/// assert_eq!(counters.undo(Cell::new(1, 1), Player::X)?, Status::Ongoing);
/// # Ok::<(), inarow::methods::CountersError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counters {
    side: usize,
    /// X's and O's marks in each of N rows, N columns, the falling diagonal and the rising one.
    counts: Vec<[u32; 2]>,
    complete_lines: [u64; 2],
    marks: u64,
}

/// Why [`Counters`] refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountersError {
    /// The side is zero or above [`Counters::MAX_SIDE`].
    #[error("the side must be from 1 to {}", Counters::MAX_SIDE)]
    Side,
    /// The cell is off the board.
    #[error("the cell is off the board")]
    OffBoard,
    /// A line through the cell is already all this player's, so the cell is taken.
    #[error("the cell is already taken")]
    Occupied,
    /// A line through the cell has none of this player's marks to take back.
    #[error("that mark was never played")]
    NotPlayed,
}

impl Counters {
    /// The largest N. Its counts take 256 MiB.
    pub const MAX_SIDE: usize = 1 << 24;

    /// Counters for an empty board of `side` rows and columns.
    ///
    /// # Errors
    /// The side is zero or above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(side: usize) -> Result<Self, CountersError> {
        if !(1..=Self::MAX_SIDE).contains(&side) {
            return Err(CountersError::Side);
        }
        Ok(Self { side, counts: vec![[0; 2]; 2 * side + 2], complete_lines: [0; 2], marks: 0 })
    }

    /// Counts a mark and gives the new status.
    ///
    /// # Errors
    /// The cell is off the board, or lies on a line that the player has completed.
    pub fn play(&mut self, cell: Cell, player: Player) -> Result<Status, CountersError> {
        let (lines, who) = (self.lines_through(cell)?, player as usize);
        if lines.iter().flatten().any(|&line| self.counts[line][who] as usize == self.side) {
            return Err(CountersError::Occupied);
        }
        for &line in lines.iter().flatten() {
            self.counts[line][who] += 1;
            self.complete_lines[who] += u64::from(self.counts[line][who] as usize == self.side);
        }
        self.marks += 1;
        Ok(self.status())
    }

    /// Takes back a mark, in any order, and gives the new status.
    ///
    /// # Errors
    /// The cell is off the board, or the counts show that the mark was never played.
    pub fn undo(&mut self, cell: Cell, player: Player) -> Result<Status, CountersError> {
        let (lines, who) = (self.lines_through(cell)?, player as usize);
        if lines.iter().flatten().any(|&line| self.counts[line][who] == 0) {
            return Err(CountersError::NotPlayed);
        }
        for &line in lines.iter().flatten() {
            self.complete_lines[who] -= u64::from(self.counts[line][who] as usize == self.side);
            self.counts[line][who] -= 1;
        }
        self.marks -= 1;
        Ok(self.status())
    }

    /// Who has a line.
    pub fn status(&self) -> Status {
        let [x, o] = self.complete_lines;
        Status::new(x > 0, o > 0, self.marks >= (self.side as u64).pow(2))
    }

    fn lines_through(&self, Cell { row, col }: Cell) -> Result<[Option<usize>; 4], CountersError> {
        let n = self.side;
        if row >= n || col >= n {
            return Err(CountersError::OffBoard);
        }
        let (falling, rising) = (row == col, row + col == n - 1);
        Ok([Some(row), Some(n + col), falling.then_some(2 * n), rising.then_some(2 * n + 1)])
    }
}
