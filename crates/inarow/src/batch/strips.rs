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

use fearless_simd::{Simd, prelude::*};

use super::marks::MarkReader;
use crate::Rules;

/// The words of one player that are read before they are searched: few enough to stay in the cache.
const BAND_WORDS: usize = 512;
/// Room for the widest vector to start on the last word.
const SLACK: usize = 8;

pub(super) struct Strips {
    cols: usize,
    rows: usize,
    /// The length that is searched for.
    pub run: usize,
    /// The cells from one strip to the next, and the strips in a row.
    stride: usize,
    count: usize,
    band_rows: usize,
    /// X's and O's words for a band, and for the `run - 1` rows below it.
    words: [Vec<u64>; 2],
}

impl Strips {
    /// `None` if the rows are too short to be worth a word each.
    pub fn new(rules: Rules) -> Option<Self> {
        let (rows, cols, k) = (rules.rows(), rules.cols(), rules.k());
        let (run, stride) = match (cols, k) {
            (..16, _) => return None,
            (..=64, _) => (k.min(64), 64),
            (_, ..=24) => (k, 65 - k),
            _ => (k.div_ceil(2).min(64), 64),
        };
        let count = 1 + cols.saturating_sub(64).div_ceil(stride);
        let band_rows = (BAND_WORDS / count).max(2 * run).min(rows);
        let words = [(); 2].map(|()| vec![0; (band_rows + run) * count + SLACK]);
        Some(Self { cols, rows, run, stride, count, band_rows, words })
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
        let Self { cols, rows, run, stride, count, band_rows, .. } = *self;
        let last_strip = u64::MAX >> (64 - (cols - (count - 1) * stride));
        let (mut found, mut taken, mut next_row) = ([false; 2], u64::MAX, 0);
        let [x, o] = self.words.each_mut().map(|words| &mut words[..]);
        for top in (0..rows).step_by(band_rows) {
            let end = (top + band_rows + run - 1).min(rows);
            let unread = (next_row - top) * count..(end - top) * count;
            let (mut start, mut strip) = (next_row * cols, 0);
            for (x, o) in x[unread.clone()].iter_mut().zip(&mut o[unread.clone()]) {
                let marks = reader.read_up_to_64(&cells[start + strip * stride..]);
                strip += 1;
                let mask = if strip == count { last_strip } else { u64::MAX };
                (*x, *o) = (marks[0] & mask, marks[1] & mask);
                taken &= marks[0] | marks[1] | !mask;
                if strip == count {
                    (start, strip) = (start + cols, 0);
                }
            }
            next_row = end;
            let band = band_rows.min(rows - top) * count;
            for (words, found) in [&mut *x, &mut *o].into_iter().zip(&mut found) {
                words[unread.end..].fill(0);
                *found = *found || has_run(simd, words, band, count, run);
                words.copy_within(band..unread.end, 0);
            }
        }
        (found, taken == u64::MAX)
    }
}

/// Whether a run starts in the first `band` words, with `count` words to a row.
#[inline(always)]
fn has_run<S: Simd>(simd: S, words: &[u64], band: usize, count: usize, run: usize) -> bool {
    let (lanes, none) = (S::u64s::LEN, S::u64s::splat(simd, 0));
    let mut any = none;
    for start in (0..band).step_by(lanes) {
        let first = S::u64s::from_slice(simd, &words[start..][..lanes]);
        let [mut across, mut down, mut left, mut right] = [first; 4];
        for step in 1..run {
            let below = S::u64s::from_slice(simd, &words[start + step * count..][..lanes]);
            across &= across >> 1;
            (down, left, right) = (down & below, left >> 1 & below, right << 1 & below);
            if step % 4 == 0 && step >= 8 && (across | down | left | right).simd_eq(none).all_true()
            {
                break;
            }
        }
        any |= across | down | left | right;
    }
    !any.simd_eq(none).all_true()
}
