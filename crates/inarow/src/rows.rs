//! A board of up to 31×31 as a word for each row, so that one vector operation looks at sixteen rows.
//!
//! ```text
//! word    0..8    8..40                     40..48
//! holds   zeros   a row, bit c for column c zeros, so that a look past the edge finds nothing
//! ```

use core::hint::select_unpredictable;

use fearless_simd::{Simd, dispatch, prelude::*, u8x32, u32x16};

use crate::batch::best_level;
use crate::{Board, Cell, Direction, Rules};

pub(crate) const MAX_SIDE: usize = 31;
/// The furthest that a look may reach.
pub(crate) const PADDING: usize = 8;

pub(crate) type Padded = [u32; 2 * PADDING + 32];

/// Whether a board's rows fit in words.
#[inline]
pub(crate) fn fit(rules: Rules) -> bool {
    rules.sheet_rows() <= MAX_SIDE && rules.cols() <= MAX_SIDE
}

/// Sets the rows of `words` to the cells that hold the code `wanted`.
pub(crate) fn fill(words: &mut Padded, board: &Board, wanted: u8) {
    let (codes, rows, cols) = (&board.codes[..], board.rules.rows(), board.rules.cols());
    // Every read is of 32 cells, so the last rows are read from further back.
    let mut short = [0; 32];
    let codes = if codes.len() < 32 {
        short[..codes.len()].copy_from_slice(codes);
        &short
    } else {
        codes
    };
    dispatch!(best_level(), simd => {
        for (word, start) in words[PADDING..][..rows].iter_mut().zip((0..).step_by(cols)) {
            let from = start.min(codes.len() - 32);
            let same = u8x32::from_slice(simd, &codes[from..][..32]).simd_eq(wanted).to_bitmask();
            *word = (same >> (start - from)) as u32 & ((1 << cols) - 1);
        }
    })
}

/// For each cell of the sixteen rows from `first`, which is 0 or 16, the bit of the cell `steps` along.
#[inline(always)]
pub(crate) fn look<S: Simd>(
    simd: S,
    words: &Padded,
    first: usize,
    way: Direction,
    steps: isize,
) -> u32x16<S> {
    let (down, right) = way.delta();
    let start = (PADDING + (first & 16)).wrapping_add_signed(down * steps);
    let rows = u32x16::from_slice(simd, &words[start.min(32)..][..16]);
    if right * steps >= 0 {
        rows >> (right * steps) as u32
    } else {
        rows << (-right * steps) as u32
    }
}

/// A set of cells, which gives them up in reading order.
#[derive(Clone)]
pub(crate) struct CellSet {
    pub words: [u32; 32],
    /// The rows that are not yet known to be empty, a bit each.
    pub rows: u32,
}

impl CellSet {
    pub const EMPTY: Self = Self { words: [0; 32], rows: 0 };

    /// Fills the sixteen rows from `first`, which is 0 or 16.
    #[inline(always)]
    pub fn set_rows<S: Simd>(&mut self, first: usize, words: u32x16<S>) {
        self.rows |= (words.simd_ne(0).to_bitmask() as u32) << first;
        self.words[first & 16..][..16].copy_from_slice(words.as_slice());
    }

    /// The empty cells that would make k in a row of `own`, for a k up to [`PADDING`].
    pub fn completions(own: &Padded, other: &Padded, rules: Rules) -> Self {
        let mut set = Self::EMPTY;
        dispatch!(best_level(), simd => for first in (0..rules.rows().min(32)).step_by(16) {
            let taken = look(simd, own, first, Direction::Row, 0) | look(simd, other, first, Direction::Row, 0);
            let cells = match rules.k() {
                5 => completions(simd, own, first, 5),
                k => completions(simd, own, first, k),
            };
            set.set_rows(first, cells & !taken & ((1 << rules.cols()) - 1));
        });
        set.rows &= (1 << rules.rows()) - 1;
        set
    }

    #[inline]
    pub fn len(&self) -> usize {
        let row = |(row, word): (usize, &u32)| word.count_ones() * (self.rows >> row & 1);
        self.words.iter().enumerate().map(row).sum::<u32>() as usize
    }

    /// Drops the first `count` cells.
    pub fn skip_cells(&mut self, count: usize) {
        let Self { words, rows } = *self;
        match nth(32, |row| words[row] * (rows >> row & 1), count) {
            Some(Cell { row, col }) => {
                self.words[row] &= u32::MAX << col;
                self.rows &= u32::MAX << row;
            }
            None => self.rows = 0,
        }
    }
}

/// The cell that has `count` before it in a set given row by row, with no branch that depends on the set.
#[inline(always)]
pub(crate) fn nth(rows: usize, word: impl Fn(usize) -> u32, count: usize) -> Option<Cell> {
    dispatch!(best_level(), _ => {
        let (mut before, mut row, mut total) = (0, 0, 0);
        for at in 0..rows.min(32) {
            total += word(at).count_ones() as usize;
            (before, row) = select_unpredictable(total <= count, (total, at + 1), (before, row));
        }
        let (word, left) = (word(row % 32), count - before);
        let mut col = 0;
        for width in [16, 8, 4, 2, 1] {
            let within = (word & !(u32::MAX << (col + width))).count_ones() as usize;
            col = select_unpredictable(within <= left, col + width, col);
        }
        (count < total).then_some(Cell::new(row, col))
    })
}

#[inline(always)]
fn completions<S: Simd>(simd: S, own: &Padded, first: usize, k: usize) -> u32x16<S> {
    // In a loop, the directions would not be known until run time.
    completions_along(simd, own, first, k, Direction::Row)
        | completions_along(simd, own, first, k, Direction::Column)
        | completions_along(simd, own, first, k, Direction::Rising)
        | completions_along(simd, own, first, k, Direction::Falling)
}

#[inline(always)]
fn completions_along<S: Simd>(
    simd: S,
    own: &Padded,
    first: usize,
    k: usize,
    way: Direction,
) -> u32x16<S> {
    // `behind[n]` has the cells with n marks just behind them.
    let (mut behind, mut ahead) = ([u32x16::splat(simd, !0); PADDING], u32x16::splat(simd, !0));
    for n in 1..k.min(PADDING) {
        behind[n] = behind[n - 1] & look(simd, own, first, way, -(n as isize));
    }
    let mut found = u32x16::splat(simd, 0);
    for n in 0..k.min(PADDING) {
        found |= behind[(k - 1 - n) % PADDING] & ahead;
        ahead &= look(simd, own, first, way, n as isize + 1);
    }
    found
}

impl Iterator for CellSet {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.rows != 0 {
            let row = self.rows.trailing_zeros() as usize;
            if let word @ 1.. = self.words[row] {
                self.words[row] = word & (word - 1);
                return Some(Cell::new(row, word.trailing_zeros() as usize));
            }
            self.rows &= self.rows - 1;
        }
        None
    }
}
