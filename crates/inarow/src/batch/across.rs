//! The kernel for boards of up to 512 cells. A vector runs *across* boards.
//!
//! One byte compare turns 64 cells into a word of bits for each player. A lane is one board in `W`
//! words or, if boards are small, several boards in one word. Words are stored so that a vector
//! holds the same word of neighbouring lanes, and so no operation crosses lanes:
//!
//! ```text
//!              lane 0          lane 1          lane 2
//! 15×15  w0    A0..A63         B0..B63         C0..C63       ← one vector
//!        ...
//!        w3    A192..A224 ?    B192..B224 ?    C192..C224 ?
//!
//! 3×3    w0    A B C D E F G ? H I J K L M N ? ...           ← seven boards a word
//! ```
//!
//! `?` is the start of the next board, read along with this one and masked off later. A run of k is
//! found by doubling, `bits &= bits >> shift`, and kept if it starts where k cells fit.
//!
//! Everything here is inlined, and closures are avoided, so that it is all compiled for the SIMD
//! level in use.

use alloc::{vec, vec::Vec};

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::Codes;
use super::plan::{Plan, Way};
use crate::{LineRule, Player};

/// Lanes read before any is judged, over all their words.
const BLOCK_WORDS: usize = 32;

/// Writes each board's status code. False if a byte is none of the codes.
pub(super) fn judge(level: Level, plan: &Plan, cells: &[u8], codes: Codes, out: &mut [u8]) -> bool {
    match plan.cells_a_board.div_ceil(64) {
        1 => judge_all::<1, BLOCK_WORDS>(level, plan, cells, codes, out),
        2 => judge_all::<2, 16>(level, plan, cells, codes, out),
        3 => judge_all::<3, 8>(level, plan, cells, codes, out),
        4 => judge_all::<4, 8>(level, plan, cells, codes, out),
        5 | 6 => judge_all::<6, 8>(level, plan, cells, codes, out),
        _ => judge_all::<8, 8>(level, plan, cells, codes, out),
    }
}

fn judge_all<const W: usize, const LANES: usize>(
    level: Level,
    plan: &Plan,
    cells: &[u8],
    codes: Codes,
    out: &mut [u8],
) -> bool {
    let run = |cells: &[u8], out: &mut [u8]| dispatch!(level, simd => judge_blocks::<_, W, LANES>(simd, plan, cells, codes, out));
    let Some(done) = run(cells, out) else { return false };
    // A block reads and writes past its own boards, so the last few go through padded copies.
    let (rest, out) = (&cells[done * plan.cells_a_board..], &mut out[done..]);
    let boards = out.len().next_multiple_of(LANES * plan.boards_a_word);
    let mut padded = Vec::from(rest);
    padded.resize(boards * plan.cells_a_board + 64 * W, codes.0[0]);
    let mut results = vec![0; boards + 8];
    let all_known = run(&padded, &mut results).is_some();
    out.copy_from_slice(&results[..out.len()]);
    all_known
}

/// Judges whole blocks while there is room to overrun, and says how many boards that was. `None`
/// if a byte is none of the codes.
#[inline(always)]
fn judge_blocks<S: Simd, const W: usize, const LANES: usize>(
    simd: S,
    plan: &Plan,
    mut cells: &[u8],
    codes: Codes,
    out: &mut [u8],
) -> Option<usize> {
    let per_word = plan.boards_a_word;
    let stride = (per_word * plan.cells_a_board).min(64 * W);
    let (mut done, mut known) = (0, u64::MAX);
    let mut words = [[[0; LANES]; W]; 2];
    let mut results = [0; LANES];
    while cells.len() >= LANES * stride + 64 * W && out.len() >= done + LANES * per_word + 8 {
        for lane in 0..LANES {
            let lane_cells = &cells[lane * stride..][..64 * W];
            for w in 0..W {
                let [x, o, any] = codes.masks(simd, &lane_cells[64 * w..][..64]);
                (words[0][w][lane], words[1][w][lane]) = (x, o);
                known &= any;
            }
        }
        for first in (0..LANES).step_by(S::u64s::LEN) {
            let lanes = first..first + S::u64s::LEN;
            let mut marks = [[S::u64s::splat(simd, 0); W]; 2];
            for w in 0..W {
                marks[0][w] = S::u64s::from_slice(simd, &words[0][w][lanes.clone()]);
                marks[1][w] = S::u64s::from_slice(simd, &words[1][w][lanes.clone()]);
            }
            status_codes(simd, plan, marks).store_slice(&mut results[lanes]);
        }
        // Each write's spare bytes are covered by the next.
        for result in results {
            out[done..][..8].copy_from_slice(&result.to_le_bytes());
            done += per_word;
        }
        cells = &cells[LANES * stride..];
    }
    (known == u64::MAX).then_some(done)
}

/// The status codes of each lane's boards, a byte each from the lowest.
#[inline(always)]
fn status_codes<S: Simd, const W: usize>(
    simd: S,
    plan: &Plan,
    [x, o]: [[S::u64s; W]; 2],
) -> S::u64s {
    let zero = S::u64s::splat(simd, 0);
    let (mut x_lines, mut o_lines, mut empty) = (zero, zero, zero);
    for way in &plan.ways {
        x_lines |= line_starts::<S, W>(plan.rule, way, Player::X, x, o);
        o_lines |= line_starts::<S, W>(plan.rule, way, Player::O, o, x);
    }
    for w in 0..W {
        empty |= !(x[w] | o[w]) & plan.cells[w];
    }
    // A board's top bit becomes "any of its bits is set": adding ones to the rest carries into it.
    let (top, rest) = if W == 1 {
        (plan.last_cells, plan.cells[0] ^ plan.last_cells)
    } else {
        (1 << 63, u64::MAX >> 1)
    };
    let x_wins = (((x_lines & rest) + rest) | x_lines) & top;
    let o_wins = (((o_lines & rest) + rest) | o_lines) & top;
    let draws = !(((empty & rest) + rest) | empty | x_wins | o_wins) & top;
    let size = if W == 1 { plan.cells_a_board as u32 } else { 64 };
    let mut codes = (x_wins >> 2 | o_wins >> 1 | draws) >> (size - 3);
    let mut bytes = codes & 7;
    for board in 1..plan.boards_a_word as u32 {
        codes = codes >> size;
        bytes |= (codes & 7) << (8 * board);
    }
    bytes
}

/// The first cells of `player`'s winning runs in one direction, all words merged.
#[inline(always)]
fn line_starts<S: Simd, const W: usize>(
    rule: LineRule,
    way: &Way,
    player: Player,
    own: [S::u64s; W],
    other: [S::u64s; W],
) -> S::u64s {
    let mut runs = own;
    for &shift in &way.shifts {
        let ahead = look_ahead::<S, W>(runs, shift);
        for w in 0..W {
            runs[w] &= ahead[w];
        }
    }
    for w in 0..W {
        runs[w] &= way.starts[w];
    }
    if !rule.allows_overline(player) {
        // In an overline, each run of k has another starting next to it.
        let (next, previous) =
            (look_ahead::<S, W>(runs, way.step), look_back::<S, W>(runs, way.step));
        for w in 0..W {
            runs[w] &= !(next[w] | previous[w]);
        }
        if rule == LineRule::Caro {
            let (mut after, before) =
                (look_ahead::<S, W>(other, way.step), look_back::<S, W>(other, way.step));
            for &shift in &way.shifts {
                after = look_ahead::<S, W>(after, shift);
            }
            for w in 0..W {
                runs[w] &= !(before[w] & after[w] & way.blockable[w]);
            }
        }
    }
    let mut merged = runs[0];
    for &word in &runs[1..] {
        merged |= word;
    }
    merged
}

/// Gives each cell the bit of the cell `shift` later, for a shift from 1 to 63.
#[inline(always)]
fn look_ahead<S: Simd, const W: usize>(bits: [S::u64s; W], shift: u32) -> [S::u64s; W] {
    let mut shifted = bits;
    for w in 0..W {
        shifted[w] = bits[w] >> shift;
        if w + 1 < W {
            shifted[w] |= bits[w + 1] << (64 - shift);
        }
    }
    shifted
}

/// Gives each cell the bit of the cell `shift` earlier.
#[inline(always)]
fn look_back<S: Simd, const W: usize>(bits: [S::u64s; W], shift: u32) -> [S::u64s; W] {
    let mut shifted = bits;
    for w in 0..W {
        shifted[w] = bits[w] << shift;
        if w > 0 {
            shifted[w] |= bits[w - 1] >> (64 - shift);
        }
    }
    shifted
}
