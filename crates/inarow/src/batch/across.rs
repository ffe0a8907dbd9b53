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
//! `?` is the start of the next board, read along with this one and masked off later.
//!
//! Both players are searched at once. A *pair* is a mark with the same mark next to it, and k - 1
//! pairs in a row can only be one player's. They are found by doubling, `bits &= bits >> shift`, and
//! kept if they start where k cells fit. The mark on the start then says whose they are.
//!
//! Each step is done to `V` vectors before the next, which spreads the cost of rules that are known
//! only at run time. Everything is inlined, so that it is all compiled for the SIMD level in use.

use alloc::{vec, vec::Vec};
use core::hint::black_box;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::plan::{Plan, Shift, Way};
use super::{Codes, marks::MarkReader};
use crate::LineRule;

/// A block is read as this many groups of `V` vectors, so that the first group's words have reached
/// the cache by the time they are loaded.
const GROUPS: usize = 2;

/// The most lanes in a block: for the largest `V`, and the widest vectors.
const BLOCK: usize = GROUPS * 2 * 8;

/// A set of cells: `V` vectors of lanes, in `W` words each.
type Bits<S, const W: usize, const V: usize> = [[<S as Simd>::u64s; W]; V];

/// Runs the body for each word `w` of each vector `v`.
macro_rules! each {
    ($v:ident, $w:ident, $body:expr) => {
        for $v in 0..V {
            for $w in 0..W {
                $body;
            }
        }
    };
}

/// Writes each board's status code. False if a byte is none of the codes.
pub(super) fn judge(level: Level, plan: &Plan, cells: &[u8], codes: Codes, out: &mut [u8]) -> bool {
    match plan.cell_count.div_ceil(64) {
        1 => judge_all::<1, 2>(level, plan, cells, codes, out),
        2 => judge_all::<2, 2>(level, plan, cells, codes, out),
        3 | 4 => judge_all::<4, 1>(level, plan, cells, codes, out),
        5 | 6 => judge_all::<6, 1>(level, plan, cells, codes, out),
        _ => judge_all::<8, 1>(level, plan, cells, codes, out),
    }
}

fn judge_all<const W: usize, const V: usize>(
    level: Level,
    plan: &Plan,
    cells: &[u8],
    codes: Codes,
    out: &mut [u8],
) -> bool {
    let run = |cells: &[u8], out: &mut [u8]| dispatch!(level, simd => judge_blocks::<_, W, V>(simd, plan, cells, codes, out));
    let Some(done) = run(cells, out) else { return false };
    // A block reads and writes past its own boards, so the last few go through padded copies.
    let (rest, out) = (&cells[done * plan.cell_count..], &mut out[done..]);
    let boards = out.len().next_multiple_of(BLOCK * plan.boards_a_word);
    let mut padded = Vec::from(rest);
    padded.resize(boards * plan.cell_count + BLOCK * 64 * W, codes.0[0]);
    let mut results = vec![0; boards + BLOCK * 8];
    let all_known = run(&padded, &mut results).is_some();
    out.copy_from_slice(&results[..out.len()]);
    all_known
}

/// Judges whole blocks while there is room to overrun, and says how many boards that was. `None`
/// if a byte is none of the codes.
#[inline(always)]
fn judge_blocks<S: Simd, const W: usize, const V: usize>(
    simd: S,
    plan: &Plan,
    cells: &[u8],
    codes: Codes,
    out: &mut [u8],
) -> Option<usize> {
    // The bounds here are true of any plan; stating them takes the checks out of the loops.
    let (lanes, per_word) = (S::u64s::LEN, if W == 1 { plan.boards_a_word.min(8) } else { 1 });
    let stride = (per_word * plan.cell_count).min(64 * W);
    let (mut done, mut reader) = (0, MarkReader::new(simd, codes));
    let (mut words, block_lanes) = ([[[0; BLOCK]; W]; 2], GROUPS * V * lanes);
    while let Some(block) = cells[done * plan.cell_count..].get(..block_lanes * 64 * W)
        && let Some(out) = out[done..].get_mut(..block_lanes * 8)
    {
        for lane in 0..block_lanes {
            let cells = &block[lane * stride..][..64 * W];
            for w in 0..W {
                [words[0][w][lane], words[1][w][lane]] = reader.read(&cells[64 * w..]);
            }
        }
        // This keeps the words in memory. Built in registers a lane at a time, they cost far more.
        black_box(&mut words);
        for group in 0..GROUPS {
            let first_lane = |v: usize| (group * V + v) * lanes;
            let [mut x, mut o] = [[[S::u64s::splat(simd, 0); W]; V]; 2];
            each!(v, w, {
                x[v][w] = S::u64s::from_slice(simd, &words[0][w][first_lane(v)..][..lanes]);
                o[v][w] = S::u64s::from_slice(simd, &words[1][w][first_lane(v)..][..lanes]);
            });
            let (results, mut board) = (status_codes(simd, plan, x, o), first_lane(0) * per_word);
            if per_word == 1 {
                for (out, results) in out[board..].chunks_exact_mut(lanes).zip(&results) {
                    out.iter_mut().zip(results.as_slice()).for_each(|(out, &it)| *out = it as u8);
                }
                continue;
            }
            for results in &results {
                for result in results.as_slice() {
                    // Each write's spare bytes are covered by the next.
                    out[board..][..8].copy_from_slice(&result.to_le_bytes());
                    board += per_word;
                }
            }
        }
        done += block_lanes * per_word;
    }
    reader.all_known().then_some(done)
}

/// The status codes of each lane's boards, a byte each from the lowest.
#[inline(always)]
fn status_codes<S: Simd, const W: usize, const V: usize>(
    simd: S,
    plan: &Plan,
    x: Bits<S, W, V>,
    o: Bits<S, W, V>,
) -> [S::u64s; V] {
    let mut lines = [[S::u64s::splat(simd, 0); W]; V];
    // A loop of its own keeps the other rules' values out of the registers.
    if plan.rule == LineRule::Freestyle {
        for way in &plan.ways {
            let starts = run_starts::<S, W, V>(simd, way, x, o);
            each!(v, w, lines[v][w] |= starts[v][w]);
        }
    } else {
        for way in &plan.ways {
            let starts = line_starts::<S, W, V>(simd, plan.rule, way, x, o);
            each!(v, w, lines[v][w] |= starts[v][w]);
        }
    }
    let [mut x_lines, mut o_lines, mut empty, mut codes] = [[S::u64s::splat(simd, 0); V]; 4];
    each!(v, w, {
        x_lines[v] |= lines[v][w] & x[v][w];
        o_lines[v] |= lines[v][w] & o[v][w];
        empty[v] |= !(x[v][w] | o[v][w]) & plan.cells[w];
    });
    let (size, top, rest) = match W {
        1 => (plan.cell_count as u32, plan.last_cells, plan.cells[0] ^ plan.last_cells),
        _ => (64, 1 << 63, u64::MAX >> 1),
    };
    for v in 0..V {
        // A board's top bit becomes "any of its bits is set": adding ones to the rest carries into
        // it. No line starts on a board's last cell, so in one word that bit is clear already.
        let (x, o) = (x_lines[v], o_lines[v]);
        let x_wins = if W == 1 { x + rest } else { ((x & rest) + rest) | x } & top;
        let o_wins = if W == 1 { o + rest } else { ((o & rest) + rest) | o } & top;
        let draws = !(((empty[v] & rest) + rest) | empty[v] | x_wins | o_wins) & top;
        codes[v] = (x_wins >> 2 | o_wins >> 1 | draws) >> (size - 3);
    }
    for &(movers, shift) in &plan.packing {
        for codes in &mut codes {
            let moving = *codes & movers;
            *codes ^= moving ^ moving >> shift;
        }
    }
    codes
}

/// The first cells of k in a row in one direction.
#[inline(always)]
fn run_starts<S: Simd, const W: usize, const V: usize>(
    simd: S,
    way: &Way,
    x: Bits<S, W, V>,
    o: Bits<S, W, V>,
) -> Bits<S, W, V> {
    let (mut runs, next_o) =
        (look_ahead::<S, W, V>(simd, x, &way.step), look_ahead::<S, W, V>(simd, o, &way.step));
    each!(v, w, runs[v][w] = x[v][w] & runs[v][w] | o[v][w] & next_o[v][w]);
    for shift in &way.shifts {
        let ahead = look_ahead::<S, W, V>(simd, runs, shift);
        each!(v, w, runs[v][w] &= ahead[v][w]);
    }
    each!(v, w, runs[v][w] &= way.starts[w]);
    runs
}

/// The same for the runs that win under a rule other than freestyle.
#[inline(always)]
fn line_starts<S: Simd, const W: usize, const V: usize>(
    simd: S,
    rule: LineRule,
    way: &Way,
    x: Bits<S, W, V>,
    o: Bits<S, W, V>,
) -> Bits<S, W, V> {
    let mut runs = run_starts::<S, W, V>(simd, way, x, o);
    // In an overline, each run of k has another starting next to it. Renju allows O those.
    let (next, previous) =
        (look_ahead::<S, W, V>(simd, runs, &way.step), look_back::<S, W, V>(simd, runs, &way.step));
    let exempt = if rule == LineRule::Renju { u64::MAX } else { 0 };
    each!(v, w, runs[v][w] &= !(next[v][w] | previous[v][w]) | o[v][w] & exempt);
    if rule == LineRule::Caro {
        // Any mark just past the end of an exact run is the opponent's.
        let mut after = x;
        each!(v, w, after[v][w] |= o[v][w]);
        let before = look_back::<S, W, V>(simd, after, &way.step);
        for shift in way.shifts.iter().chain([&way.step; 2]) {
            after = look_ahead::<S, W, V>(simd, after, shift);
        }
        each!(v, w, runs[v][w] &= !(before[v][w] & after[v][w] & way.blockable[w]));
    }
    runs
}

/// Gives each cell the bit of the cell `shift` later, for a shift from 1 to 63.
#[inline(always)]
fn look_ahead<S: Simd, const W: usize, const V: usize>(
    simd: S,
    bits: Bits<S, W, V>,
    Shift([by, rest]): &Shift,
) -> Bits<S, W, V> {
    let mut shifted = bits;
    each!(v, w, {
        shifted[v][w] = right(simd, bits[v][w], by);
        if w + 1 < W {
            shifted[v][w] |= left(simd, bits[v][w + 1], rest);
        }
    });
    shifted
}

/// Gives each cell the bit of the cell `shift` earlier.
#[inline(always)]
fn look_back<S: Simd, const W: usize, const V: usize>(
    simd: S,
    bits: Bits<S, W, V>,
    Shift([by, rest]): &Shift,
) -> Bits<S, W, V> {
    let mut shifted = bits;
    each!(v, w, {
        shifted[v][w] = left(simd, bits[v][w], by);
        if w > 0 {
            shifted[v][w] |= right(simd, bits[v][w - 1], rest);
        }
    });
    shifted
}

/// From AVX2 on, a count for each lane is half the work of one count for all.
#[inline(always)]
fn right<S: Simd>(simd: S, bits: S::u64s, by: &[u64; 8]) -> S::u64s {
    match S::u64s::LEN {
        ..4 => bits >> by[0] as u32,
        lanes => bits >> S::u64s::from_slice(simd, &by[..lanes]),
    }
}

#[inline(always)]
fn left<S: Simd>(simd: S, bits: S::u64s, by: &[u64; 8]) -> S::u64s {
    match S::u64s::LEN {
        ..4 => bits << by[0] as u32,
        lanes => bits << S::u64s::from_slice(simd, &by[..lanes]),
    }
}
