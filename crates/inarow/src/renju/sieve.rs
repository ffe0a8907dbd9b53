//! Every point of a board at once, so that the test of one point is needed for very few.
//!
//! Fives, overlines and fours are patterns. A three also needs the point that completes it to be
//! allowed, which is sure if that point is *calm*: in its other directions it makes no four or longer,
//! and at most one three. Only a double three that rests on a point that is not calm stays in doubt.

use fearless_simd::{Simd, dispatch, prelude::*, u32x16};

use crate::batch::best_level;
use crate::rows::{self, CellSet, PADDING, Padded, look};
use crate::{Board, Direction, Player};

/// A strip reaches this far to each side of its point.
const REACH: usize = 5;
/// The points of a strip that can complete a three.
const NEAR: [usize; 6] = [2, 3, 4, 6, 7, 8];

/// The forbidden points of a renju board whose rows fit in words.
pub(crate) fn forbidden_set(board: &Board) -> CellSet {
    let (mut own, mut empty) = ([0; _], [0; _]);
    rows::fill(&mut own, board, Player::X.code());
    rows::fill(&mut empty, board, 0);
    let (mut found, mut doubts) = (CellSet::EMPTY, CellSet::EMPTY);
    dispatch!(best_level(), simd => for first in (0..board.rules.rows()).step_by(16) {
        let [caught, sure] = sift(simd, &own, &empty, first);
        found.set_rows(first, caught);
        doubts.set_rows(first, caught & !sure);
    });
    for cell in doubts.by_ref().filter(|&cell| board.forbidden(cell).is_none()) {
        found.words[cell.row] ^= 1 << cell.col;
    }
    found
}

/// What a stone would make in one direction, for each point of sixteen rows.
struct Line<V> {
    five: V,
    overline: V,
    /// At least one four, and at least two.
    fours: [V; 2],
    three: V,
    /// For each of [`NEAR`]: a second stone there would make a straight four.
    completions: [V; 6],
}

/// Of the sixteen rows from `first`: the points that may be forbidden, and which of those surely are. No
/// point outside these rows counts as calm.
#[inline(always)]
fn sift<S: Simd>(simd: S, own: &Padded, empty: &Padded, first: usize) -> [u32x16<S>; 2] {
    let none = u32x16::splat(simd, 0);
    let (mut open, mut overlines) = (look(simd, empty, first, Direction::Row, 0), none);
    let [mut fours, mut threes, mut sure_threes] = [[none; 2]; 3];
    let (mut long_ways, mut three_ways, mut completions) = ([none; 4], [none; 4], [[none; 6]; 4]);
    for (at, way) in Direction::ALL.into_iter().enumerate() {
        let line = Line::new(simd, strip(simd, own, first, way), strip(simd, empty, first, way));
        (open, overlines) = (open & !line.five, overlines | line.overline);
        (fours, threes) = (count(fours, line.fours[0]), count(threes, line.three));
        fours[1] |= line.fours[1];
        (long_ways[at], three_ways[at]) = (line.five | line.overline | line.fours[0], line.three);
        completions[at] = line.completions;
    }
    let sure = overlines | fours[1];
    let caught = open & (sure | threes[1]);
    if (caught & !sure).simd_eq(0).all_true() {
        return [caught, sure];
    }

    let mut calm: [Padded; 4] = [[0; _]; 4];
    for (at, calm) in calm.iter_mut().enumerate() {
        let (a, b, c) = ((at + 1) % 4, (at + 2) % 4, (at + 3) % 4);
        let two_threes = count(count([three_ways[a], none], three_ways[b]), three_ways[c])[1];
        let points = !(long_ways[a] | long_ways[b] | long_ways[c] | two_threes);
        calm[PADDING..][..16].copy_from_slice(points.as_slice());
    }
    for ((completions, calm), way) in completions.iter().zip(&calm).zip(Direction::ALL) {
        let (calm, mut three) = (strip(simd, calm, 0, way), none);
        for (&completes, step) in completions.iter().zip(NEAR) {
            three |= completes & calm[step];
        }
        sure_threes = count(sure_threes, three);
    }
    [caught, sure | sure_threes[1]]
}

impl<S: Simd> Line<u32x16<S>> {
    #[inline(always)]
    fn new(simd: S, mut stones: Strip<S>, mut gaps: Strip<S>) -> Self {
        let none = u32x16::splat(simd, 0);
        (stones[REACH], gaps[REACH]) = (!none, none);
        let (mut five, mut overline, mut fours, mut straight) = (none, none, [none; 2], none);
        for start in 1..=REACH {
            let (mut all, mut all_but_a_gap) = (!none, none);
            for at in start..start + 5 {
                (all, all_but_a_gap) =
                    (all & stones[at], all_but_a_gap & stones[at] | all & gaps[at]);
            }
            let is_longer = stones[start - 1] | stones[start + 5];
            (five, overline) = (five | all & !is_longer, overline | all & is_longer);
            // A straight four is found twice running, once for each end.
            let four = all_but_a_gap & !is_longer;
            (fours, straight) = (count(fours, four & !straight), four & gaps[start]);
        }
        // Four in a row through the middle are the middle and three neighbours in `NEAR`.
        let (mut three, mut completions) = (none, [none; 6]);
        for near in 0..4 {
            let open = gaps[near + 1] & gaps[near + 6] & !(stones[near] | stones[near + 7]);
            let (a, b, c) = (NEAR[near], NEAR[near + 1], NEAR[near + 2]);
            let at_a = open & gaps[a] & stones[b] & stones[c];
            let at_b = open & stones[a] & gaps[b] & stones[c];
            let at_c = open & stones[a] & stones[b] & gaps[c];
            completions[near] |= at_a;
            completions[near + 1] |= at_b;
            completions[near + 2] |= at_c;
            three |= at_a | at_b | at_c;
        }
        Self { five, overline, fours, three, completions }
    }
}

/// Adds `more` to the sets of points with at least one and at least two.
#[inline(always)]
fn count<S: Simd>([one, two]: [u32x16<S>; 2], more: u32x16<S>) -> [u32x16<S>; 2] {
    [one | more, two | one & more]
}

/// For each point, the bits of the points along a direction, with its own in the middle.
type Strip<S> = [u32x16<S>; 2 * REACH + 1];

#[inline(always)]
fn strip<S: Simd>(simd: S, words: &Padded, first: usize, way: Direction) -> Strip<S> {
    #[inline(always)]
    fn along<S: Simd>(simd: S, words: &Padded, first: usize, way: Direction) -> Strip<S> {
        let mut strip = [u32x16::splat(simd, 0); _];
        for (at, points) in strip.iter_mut().enumerate() {
            *points = look(simd, words, first, way, at as isize - REACH as isize);
        }
        strip
    }
    // In each arm the shifts are constants.
    match way {
        Direction::Row => along(simd, words, first, Direction::Row),
        Direction::Column => along(simd, words, first, Direction::Column),
        Direction::Rising => along(simd, words, first, Direction::Rising),
        _ => along(simd, words, first, Direction::Falling),
    }
}
