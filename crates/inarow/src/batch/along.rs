//! The kernel for one board of any size. It works *along* the board, as one long string of bits.
//!
//! ```text
//! board    X X . / . X X / X . .
//! marks    1 1 0   0 1 1   1 0 0     a bit a cell, in reading order
//! inner    1 1 0   0 1 0   1 0 0     less the column whose neighbour would wrap round
//! pairs    1 0 0   0 1 0   0 0 0     inner & marks >> step: two in a row start here
//! ```
//!
//! Doubling then grows the pairs to runs of k, in at most 12 passes over 1/64 of the cells.

use alloc::vec;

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
    // One spare word lets a shift read past the last.
    let words = cells.len().div_ceil(64) + 1;
    let (mut small, mut large);
    let buffer: &mut [u64] = if words <= 8 {
        small = [0; 3 * 8];
        &mut small[..3 * words]
    } else {
        large = vec![0; 3 * words];
        &mut large
    };
    let (x, rest) = buffer.split_at_mut(words);
    let (o, runs) = rest.split_at_mut(words);

    let (whole, rest) = cells.as_chunks::<64>();
    let mut last = [codes.0[0]; 64];
    last[..rest.len()].copy_from_slice(rest);
    let (mut reader, mut marks) = (MarkReader::new(simd, codes), 0);
    for (w, cells) in whole.iter().chain([&last]).enumerate() {
        [x[w], o[w]] = reader.read(cells);
        marks += (x[w] | o[w]).count_ones() as usize;
    }
    let found = [has_run(rules, x, runs), has_run(rules, o, runs)];
    reader.all_known().then_some((found, marks == cells.len()))
}

#[inline(always)]
fn has_run(rules: Rules, marks: &[u64], runs: &mut [u64]) -> bool {
    let (cols, k) = (rules.cols(), rules.k());
    if k == 1 {
        return marks.iter().any(|&word| word != 0);
    }
    'directions: for direction in Direction::ALL {
        let (down, right) = direction.delta();
        if down != 0 && k > rules.rows() || right != 0 && k > cols {
            continue;
        }
        let step = direction.stride(cols);
        runs.copy_from_slice(marks);
        if right != 0 {
            let edge = if right > 0 { cols - 1 } else { 0 };
            for bit in (0..rules.rows()).map(|row| row * cols + edge) {
                runs[bit / 64] &= !(1 << (bit % 64));
            }
        }
        if !keep_where_ahead(runs, Some(marks), step) {
            continue;
        }
        // Runs of pairs: k - 1 of them in a row are k marks.
        for gain in doublings(1, k - 1, usize::MAX) {
            if !keep_where_ahead(runs, None, gain * step) {
                continue 'directions;
            }
        }
        return true;
    }
    false
}

/// `runs &= source >> shift`, where no source means `runs` itself. Says whether any bit is left.
#[inline(always)]
fn keep_where_ahead(runs: &mut [u64], source: Option<&[u64]>, shift: usize) -> bool {
    let (skip, bits) = (shift / 64, shift % 64);
    let kept = runs.len() - 1 - skip;
    let mut any = 0;
    for w in 0..kept {
        let from = source.unwrap_or(runs);
        let pair = u128::from(from[w + skip + 1]) << 64 | u128::from(from[w + skip]);
        runs[w] &= (pair >> bits) as u64;
        any |= runs[w];
    }
    for word in &mut runs[kept..][..skip] {
        *word = 0;
    }
    any != 0
}
