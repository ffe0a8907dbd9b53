//! The bitboard of Connect Four and its relatives, shared by `ConnectFour`, `Game`, `VectorEnv`, the solver and its book.
//!
//! Each column has at least one spare bit on top, so that no line wraps round. On 6×7 it is a byte:
//!
//! ```text
//!  -  -  -  -  -  -  -
//!  -  -  -  -  -  -  -       up       1
//!  5 13 21 29 37 45 53       right    stride
//!  …                         rising   stride + 1
//!  1  9 17 25 33 41 49       falling  stride - 1
//!  0  8 16 24 32 40 48
//! ```

use core::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use crate::{Board, Cell, Player, Rules};

/// A set of cells; or a vector with a set in each lane.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl<T> Bits for T where
    T: Copy
        + BitAnd<Output = T>
        + BitOr<Output = T>
        + BitXor<Output = T>
        + Not<Output = T>
        + Add<Output = T>
        + Sub<Output = T>
        + Shl<u32, Output = T>
        + Shr<u32, Output = T>
{
}

/// A position, as the player to move sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard<T> {
    /// The mover's marks.
    pub own: T,
    /// Both players' marks.
    pub all: T,
}

impl<T: Bits> Bitboard<T> {
    /// The marks of the player who moved last.
    #[inline(always)]
    pub fn other(self) -> T {
        self.all ^ self.own
    }

    /// The opponent's position after a move on `cell`; with no cell, after a pass.
    #[inline(always)]
    pub fn after(self, cell: T) -> Self {
        Self { own: self.other(), all: self.all | cell }
    }
}

/// Where a board's cells lie among the bits.
#[derive(Clone, Copy, Debug)]
pub struct Layout<T> {
    pub rows: u32,
    /// The bits from one column to the next.
    pub stride: u32,
    pub cells: T,
    /// The lowest cell of each column.
    pub bottom: T,
}

impl Layout<u64> {
    /// The stride of any board of up to 7 rows and 8 columns.
    pub const BYTE: u32 = 8;
}

impl<T: Bits + Default + From<bool>> Layout<T> {
    /// `None` unless the board fits, with room for a step of two cells in any direction.
    pub fn new(rules: Rules) -> Option<Self> {
        let (rows, cols, bits) =
            (rules.rows() as u32, rules.cols() as u32, 8 * size_of::<T>() as u32);
        let stride = if rows < Layout::BYTE && cols <= 8 { Layout::BYTE } else { rows + 1 };
        if !rules.is_flat() || stride * cols > bits || 2 * (stride + 1) >= bits {
            return None;
        }
        let bottom = (0..cols).fold(T::default(), |bits, _| bits << stride | true.into());
        Some(Self { rows, stride, cells: (bottom << rows) - bottom, bottom })
    }

    #[inline(always)]
    pub fn bit(&self, cell: Cell) -> T {
        T::from(true) << (cell.col as u32 * self.stride + self.rows - 1 - cell.row as u32)
    }

    /// Every bit of a column, the spare ones included.
    #[inline(always)]
    pub fn column(&self, col: usize) -> T {
        ((T::from(true) << self.stride) - true.into()) << (col as u32 * self.stride)
    }

    /// The position on `board` with `mover` to move.
    pub fn bitboard(&self, board: &Board, mover: Player) -> Bitboard<T> {
        let marks = |player: Player| {
            let own = board.marked().filter(|&index| board.codes[index] == player.code());
            own.fold(T::default(), |bits, index| bits | self.bit(board.rules.cell(index)))
        };
        Bitboard { own: marks(mover), all: marks(mover) | marks(mover.opponent()) }
    }

    /// The cells reflected from left to right, on a board of `cols` columns.
    pub fn mirror(&self, bits: T, cols: usize) -> T {
        let column = |col: u32| bits >> (col * self.stride) & self.column(0);
        (0..cols as u32).fold(T::default(), |mirrored, col| mirrored << self.stride | column(col))
    }
}

impl<T: Bits> Layout<T> {
    /// The steps of the three directions that cross columns.
    #[inline(always)]
    pub fn steps(&self) -> [u32; 3] {
        [self.stride - 1, self.stride, self.stride + 1]
    }

    /// The cells on which a mark would land under gravity: adding the bottom row carries up each column.
    #[inline(always)]
    pub fn landings(&self, all: T) -> T {
        (all + self.bottom) & self.cells
    }

    /// The first cell of every run of `k`, which is at most 4, within `marks`.
    #[inline(always)]
    pub fn runs(&self, marks: T, k: usize) -> T {
        debug_assert!((1..=4).contains(&k));
        let ([a, b, c], first, second) =
            (self.steps(), u32::from(k > 1), k.saturating_sub(2) as u32);
        let mut runs = [marks; 4];
        for (run, step) in runs.iter_mut().zip([1, a, b, c]) {
            let pairs = marks & marks >> (first * step);
            *run = pairs & pairs >> (second * step);
        }
        runs[0] | runs[1] | runs[2] | runs[3]
    }

    /// The cells, empty or not, that would complete four of `marks` under gravity; and those that would
    /// make three.
    #[inline(always)]
    pub fn completions(&self, marks: T) -> (T, T) {
        let stacked = marks & marks << 1;
        let (mut fours, mut threes) = ((stacked & marks << 2) << 1, stacked << 1);
        for step in self.steps() {
            let (before, after) = (marks << step, marks >> step);
            let (two_before, two_after) = (before & before << step, after & after >> step);
            fours = fours
                | two_before & (two_before << step | after)
                | two_after & (two_after >> step | before);
            threes = threes | two_before | two_after | before & after;
        }
        (fours, threes)
    }
}
