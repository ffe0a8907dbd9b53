//! The kernel for many large boards. It cuts a board into upright *strips*, 64 cells wide.
//!
//! ```text
//!           strip 0                strip 1
//! row 0     word 0: cells 0..64    word 1: cells 60..124   …
//! row 1     word n                 word n + 1
//! ```
//!
//! Strips overlap by k - 1 cells, so every run lies within one. A step sideways is then a shift that
//! crosses no word, a step down is a load, and one pass over a band of rows finds all four directions.
//!
//! For a long k the overlap would be most of a strip. The strips then only touch, and the search is for
//! half a run, which one of them must hold; few boards have even that.

use alloc::{vec, vec::Vec};
use core::ops::{BitOr, Range};

use fearless_simd::{Simd, prelude::*};

use super::marks::MarkReader;
use crate::Rules;

/// The words of one player that are read before they are searched: few enough to stay in the cache.
const BAND_WORDS: usize = 512;
/// Room for the widest vector to start on the last word.
const SLACK: usize = 8;
/// A run of at least twice this length crosses one row in so many, where it is looked for first.
const SAMPLED_ROWS: usize = 16;

pub(super) struct Strips {
    cols: usize,
    rows: usize,
    /// The length that is searched for.
    pub run: usize,
    /// The strips in a row.
    count: usize,
    band_rows: usize,
    /// For each word of a band: its first cell, and which of its bits are in its row.
    starts: Vec<u32>,
    masks: Vec<u64>,
    /// X's and O's words for a band, and for the `run - 1` rows below it.
    words: [Vec<u64>; 2],
}

impl Strips {
    /// `None` if the rows are too short to be worth a word each.
    pub fn new(rules: Rules) -> Option<Self> {
        let (rows, cols, k) = (rules.rows(), rules.cols(), rules.k());
        let (run, stride) = match (cols, k) {
            _ if !rules.is_flat() => return None,
            (..16, _) => return None,
            (..=64, _) => (k.min(64), 64),
            (_, ..=24) => (k, 65 - k),
            _ => (k.div_ceil(2).min(64), 64),
        };
        let count = 1 + cols.saturating_sub(64).div_ceil(stride);
        let band_rows = (BAND_WORDS / count).max(2 * run).min(rows);
        let length = (band_rows + run) * count + SLACK;
        let place = |word: usize| {
            let col = word % count * stride;
            ((word / count * cols + col) as u32, u64::MAX >> 64usize.saturating_sub(cols - col))
        };
        let (starts, masks) = (0..length).map(place).unzip();
        let words = [(); 2].map(|()| vec![0; length]);
        Some(Self { cols, rows, run, count, band_rows, starts, masks, words })
    }

    /// Whether X and O each have `run` in a row on the board with which `cells` begins, and whether it
    /// is full.
    #[inline(always)]
    pub fn find_runs<S: Simd>(
        &mut self,
        simd: S,
        reader: &mut MarkReader<S>,
        cells: &[u8],
    ) -> ([bool; 2], bool) {
        let Self { cols, rows, run, count, band_rows, .. } = *self;
        let (mut found, mut is_full, mut top, mut kept) = ([false; 2], true, 0, 0);
        let ([x, o], masks) = (self.words.each_mut().map(|words| &mut words[..]), &self.masks[..]);
        loop {
            let (end, cells) =
                ((band_rows + run - 1).min(rows - top) * count, &cells[top * cols..]);
            for ((x, o), &start) in
                x[kept..end].iter_mut().zip(&mut o[kept..]).zip(&self.starts[kept..])
            {
                [*x, *o] = reader.read_up_to_64(&cells[start as usize..]);
            }
            let words = x[..end].iter().zip(&*o).zip(masks);
            let mut empty = words.map(|((x, o), mask)| mask & !(x | o));
            is_full = is_full && empty.next() == Some(0) && empty.fold(0, u64::bitor) == 0;
            let band = band_rows.min(rows - top) * count;
            for (words, found) in [&mut *x, &mut *o].into_iter().zip(&mut found) {
                if top > 0 {
                    words[end..].fill(0);
                }
                *found = *found || Band { simd, words, masks, count }.has_run(band, end, run);
                if end > band {
                    words.copy_within(band..end, 0);
                }
            }
            (top, kept) = (top + band_rows, end - band);
            if top >= rows {
                return (found, is_full);
            }
        }
    }
}

/// One player's words, `count` to a row. A word runs on into the next row, until it is masked.
struct Band<'a, S> {
    simd: S,
    words: &'a [u64],
    masks: &'a [u64],
    count: usize,
}

impl<S: Simd> Band<'_, S> {
    /// Whether a run starts in the first `band` words, of `end` that have been read.
    #[inline(always)]
    fn has_run(&self, band: usize, end: usize, run: usize) -> bool {
        if run == 5 {
            return self.find::<true>(0..band, 5);
        } else if run < 2 * SAMPLED_ROWS {
            return self.find::<true>(0..band, run);
        }
        let (count, mut across, mut may_fall) = (self.count, S::u64s::splat(self.simd, 0), false);
        for start in (0..band).step_by(S::u64s::LEN) {
            let mut runs = self.load(self.words, start) & self.load(self.masks, start);
            for shift in [1, 2, 4, 8, 16, run as u32 - 32] {
                runs &= runs >> shift;
            }
            across |= runs;
        }
        for row in
            (0..end.saturating_sub((run - SAMPLED_ROWS) * count)).step_by(SAMPLED_ROWS * count)
        {
            may_fall |= self.find::<false>(row..row + count, run + 1 - SAMPLED_ROWS);
        }
        Self::any(across) || may_fall && self.find::<false>(0..band, run)
    }

    /// Whether a run starts in these words, and goes down, slants or, if asked, goes `ACROSS`.
    #[inline(always)]
    fn find<const ACROSS: bool>(&self, starts: Range<usize>, run: usize) -> bool {
        let none = S::u64s::splat(self.simd, 0);
        let mut found = none;
        for start in starts.step_by(S::u64s::LEN) {
            let mask = self.load(self.masks, start);
            let first = self.load(self.words, start) & mask;
            let [mut across, mut down, mut left, mut right] =
                [if ACROSS { first } else { none }, first, first, first];
            for step in 1..run {
                let below = self.load(self.words, start + step * self.count);
                across &= across >> 1;
                (down, left, right) = (down & below, left >> 1 & below, right << 1 & below);
                if step % 4 == 0 && step >= 8 && !Self::any(across | down | left | right) {
                    break;
                }
            }
            found |= across | down | left | right & mask;
        }
        Self::any(found)
    }

    #[inline(always)]
    fn load(&self, words: &[u64], start: usize) -> S::u64s {
        S::u64s::from_slice(self.simd, &words[start..start + S::u64s::LEN])
    }

    #[inline(always)]
    fn any(bits: S::u64s) -> bool {
        !bits.simd_eq(0).all_true()
    }
}
