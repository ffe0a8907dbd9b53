//! The few points that could be forbidden, so that the full test is spent on no others.

use alloc::vec::Vec;

use fearless_simd::{Simd, dispatch, prelude::*, u32x16};

use crate::batch::best_level;
use crate::rows::{self, CellSet, Padded, look};
use crate::{Board, Cell, Direction, Player};

/// On a board whose rows fit in words.
pub(super) fn in_rows(board: &Board) -> CellSet {
    let [empty, own] =
        [0, Player::X.code()].map(|code| rows::of_codes(&board.codes, board.rules.cols(), code));
    dispatch!(best_level(), simd => CellSet::build(board.rules.rows(), #[inline(always)] |first| sixteen_rows(simd, &own, &empty, first)))
}

/// The cells at which at least one, two, three and four of `marks` are set.
#[inline(always)]
fn at_least<S: Simd>(simd: S, marks: &[u32x16<S>]) -> [u32x16<S>; 4] {
    let mut counts = [u32x16::splat(simd, 0); 4];
    for &mark in marks {
        counts = [
            counts[0] | mark,
            counts[1] | counts[0] & mark,
            counts[2] | counts[1] & mark,
            counts[3] | counts[2] & mark,
        ];
    }
    counts
}

/// The points that may make a three or a four in two directions, or that have four stones in one.
#[inline(always)]
fn sixteen_rows<S: Simd>(simd: S, own: &Padded, empty: &Padded, first: usize) -> u32x16<S> {
    let none = u32x16::splat(simd, 0);
    let (mut once, mut suspects) = (none, none);
    // In a loop, the directions would not be known until run time.
    for [threats, crowded] in [
        along(simd, own, empty, first, Direction::Row),
        along(simd, own, empty, first, Direction::Column),
        along(simd, own, empty, first, Direction::Rising),
        along(simd, own, empty, first, Direction::Falling),
    ] {
        suspects |= once & threats | crowded;
        once |= threats;
    }
    suspects & look(simd, empty, first, Direction::Row, 0)
}

/// In one direction: the points that may make a three or a four, and those near four stones.
#[inline(always)]
fn along<S: Simd>(
    simd: S,
    own: &Padded,
    empty: &Padded,
    first: usize,
    way: Direction,
) -> [u32x16<S>; 2] {
    let none = u32x16::splat(simd, 0);
    let (mut stones, mut gaps) = ([none; 9], [none; 9]);
    for at in 0..9 {
        stones[at] = look(simd, own, first, way, at as isize - 4);
        gaps[at] = look(simd, empty, first, way, at as isize - 4);
    }
    let (mut threes, mut fours) = (none, none);
    for start in 0..5 {
        let mut open = !none;
        for at in start..start + 5 {
            open &= stones[at] | gaps[at];
        }
        fours |= open & at_least(simd, &stones[start..start + 5])[2];
        if start < 4 {
            let inside = at_least(simd, &stones[start + 1..start + 5])[1];
            threes |= open & gaps[start] & gaps[start + 5] & inside;
        }
    }
    [threes | fours, fours & at_least(simd, &stones)[3]]
}

/// On a larger board: the points within two of one of X's stones, unless those are most of it.
pub(super) fn near_stones(board: &Board) -> impl Iterator<Item = Cell> {
    let stones = Vec::from_iter(
        board
            .marked()
            .filter(|&index| board.codes[index] == Player::X.code())
            .take(board.codes.len() / 32 + 1),
    );
    let near = board.around(&stones, 2);
    let all = near.is_none().then(|| board.rules.cells());
    near.into_iter().flatten().chain(all.into_iter().flatten())
}
