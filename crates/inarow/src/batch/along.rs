//! The kernel for one board of any size. It works *along* the board, as one long string of bits.
//!
//! ```text
//! board    X X . / . O O / O . .
//! x        1 1 0   0 0 0   0 0 0     a bit a cell, in reading order
//! o        0 0 0   0 1 1   1 0 0
//! pairs    1 0 0   0 1 1   0 0 0     x & x >> step | o & o >> step: two in a row start here
//!          1 0 0   0 1 0   0 0 0     less the column whose neighbour would wrap round
//! ```
//!
//! Doubling then grows the pairs to runs of k, in at most 12 passes over 1/64 of the cells. The mark
//! on a run's start says whose it is.

use alloc::vec;
use core::mem::swap;

use fearless_simd::Simd;

use super::{Codes, marks::MarkReader, plan::doublings};
use crate::{Direction, Rules};

/// Whether X and O each have k or more in a row, and whether the board is full. `None` if a byte is
/// none of the codes.
#[inline(always)]
pub(super) fn find_runs<S: Simd>(
    simd: S,
    rules: Rules,
    cells: &[u8],
    codes: Codes,
) -> Option<([bool; 2], bool)> {
    let reader = MarkReader::new(simd, codes);
    // Small boards get lengths that the compiler knows, and so lose their loops.
    match cells.len().div_ceil(64) {
        1 => search(reader, rules, cells, [[0; 1]; 4].each_mut().map(|bits| &mut bits[..])),
        2..=4 => search(reader, rules, cells, [[0; 4]; 4].each_mut().map(|bits| &mut bits[..])),
        words => {
            let mut buffer = vec![0; 4 * words];
            let (marks, runs) = buffer.split_at_mut(2 * words);
            let ((x, o), (runs, spare)) = (marks.split_at_mut(words), runs.split_at_mut(words));
            search(reader, rules, cells, [x, o, runs, spare])
        }
    }
}

#[inline(always)]
fn search<S: Simd>(
    mut reader: MarkReader<S>,
    rules: Rules,
    cells: &[u8],
    [x, o, mut runs, mut spare]: [&mut [u64]; 4],
) -> Option<([bool; 2], bool)> {
    let mut marks = 0;
    for ((cells, x), o) in cells.chunks(64).zip(&mut *x).zip(&mut *o) {
        [*x, *o] = reader.read_up_to_64(cells);
        marks += (*x | *o).count_ones() as usize;
    }
    let (cols, k) = (rules.cols(), rules.k());
    let mut found = [k == 1 && overlap(x, x), k == 1 && overlap(o, o)];
    for direction in Direction::ALL {
        let ((down, right), step) = (direction.delta(), direction.stride(cols));
        if k == 1 || down != 0 && k > rules.rows() || right != 0 && k > cols {
            continue;
        }
        and_ahead(runs, x, step);
        and_ahead(spare, o, step);
        runs.iter_mut().zip(&*spare).for_each(|(runs, more)| *runs |= more);
        if right != 0 {
            let edge = if right > 0 { cols - 1 } else { 0 };
            for bit in (0..rules.rows()).map(|row| row * cols + edge) {
                runs[bit / 64] &= !(1 << (bit % 64));
            }
        }
        // Runs of pairs: k - 1 of them in a row are k marks.
        for gain in doublings(1, k - 1, usize::MAX) {
            and_ahead(spare, runs, gain * step);
            swap(&mut runs, &mut spare);
        }
        found = [found[0] | overlap(runs, x), found[1] | overlap(runs, o)];
    }
    reader.all_known().then_some((found, marks == cells.len()))
}

/// `out = bits & bits >> shift`, for a shift within the board.
#[inline(always)]
fn and_ahead(out: &mut [u64], bits: &[u64], shift: usize) {
    let (ahead, within) = (&bits[shift / 64..], shift % 64);
    let last = ahead.len() - 1;
    for ((out, word), pair) in out.iter_mut().zip(bits).zip(ahead.windows(2)) {
        *out = word & (pair[0] >> within | pair[1] << 1 << (63 - within));
    }
    out[last] = bits[last] & ahead[last] >> within;
    if shift >= 64 {
        out[last + 1..].fill(0);
    }
}

#[inline(always)]
fn overlap(these: &[u64], those: &[u64]) -> bool {
    these.iter().zip(those).fold(0, |any, (this, that)| any | this & that) != 0
}
