//! From bytes to bits: the step with which every kernel begins.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::Codes;

/// Reads cells 64 at a time, and remembers whether any was none of the codes.
pub(super) struct MarkReader<S: Simd> {
    simd: S,
    codes: Codes,
    /// The first of the codes if they are consecutive, as 0, 1, 2 and -1, 0, 1 are.
    lowest: Option<u8>,
    /// Stays under 3 while every cell is one of the codes.
    highest: u8x64<S>,
}

impl<S: Simd> MarkReader<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, codes: Codes) -> Self {
        let starts_them = |low: &u8| codes.0.iter().all(|code| code.wrapping_sub(*low) < 3);
        let lowest = codes.0.into_iter().find(starts_them);
        Self { simd, codes, lowest, highest: u8x64::splat(simd, 0) }
    }

    /// Which of the first 64 cells are X's and which are O's.
    #[inline(always)]
    pub(super) fn read(&mut self, cells: &[u8]) -> [u64; 2] {
        prefetch(self.simd, cells);
        let cells = u8x64::from_slice(self.simd, &cells[..64]);
        let Codes([empty, x, o]) = self.codes;
        let (x, o) = (cells.simd_eq(x), cells.simd_eq(o));
        // A range is much the cheaper test, because it leaves the mask registers alone.
        self.highest = match self.lowest {
            Some(lowest) => self.highest.max(cells - lowest),
            None => (cells.simd_eq(empty) | x | o).select(self.highest, u8x64::splat(self.simd, 3)),
        };
        [x.to_bitmask(), o.to_bitmask()]
    }

    /// The same, with empty cells in place of any that are missing.
    #[inline(always)]
    pub(super) fn read_up_to_64(&mut self, cells: &[u8]) -> [u64; 2] {
        // With two calls to `read`, the compiler merges their AVX2 masks a bit at a time.
        let copy;
        self.read(match cells.first_chunk::<64>() {
            Some(cells) => cells,
            None => {
                copy = padded(cells, self.codes);
                &copy
            }
        })
    }

    #[inline(always)]
    pub(super) fn all_known(&self) -> bool {
        self.highest.simd_lt(3).all_true()
    }
}

#[cold]
#[inline(never)]
fn padded(cells: &[u8], Codes([empty, ..]): Codes) -> [u8; 64] {
    core::array::from_fn(|at| cells.get(at).copied().unwrap_or(empty))
}

/// Asks for the cells some way past `cells`, so that memory is read while earlier boards are judged.
#[inline(always)]
fn prefetch<S: Simd>(_simd: S, _cells: &[u8]) {
    #[cfg(target_arch = "x86_64")]
    {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(sse2: Sse2, cells: &[u8]) {
                _mm_prefetch::<_MM_HINT_T0>(cells.as_ptr().wrapping_add(4096).cast());
            }
        );
        if let Some(sse2) = _simd.level().as_sse2() {
            hint(sse2, _cells);
        }
    }
}
