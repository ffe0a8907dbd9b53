//! Connect Four's opening book, which `scripts/book` makes with this solver.
//!
//! `dense.bin` has the exact score of every position of up to nine discs: a byte for each position, and no keys. Positions are grouped by the heights of their
//! columns, of which only the lesser of two mirror images is kept. Within a group they are ranked by
//! which discs are the mover's, in the combinatorial number system.
//!
//! `sparse.bin` has later positions that are slow to search, as sorted [entries](entry).

use std::sync::LazyLock;

use inarow::bitboard::{Bitboard, Layout};
use inarow::{Cell, Game, Player, Rules};

use crate::exact::table::INFINITY;

/// The most discs in a position of the dense book.
pub const DISCS: usize = 9;
/// The byte of a position that no game reaches.
pub const UNREACHED: i8 = i8::MIN;
/// In the sparse book, this stands for a loss at an unknown distance.
pub const LOST: i8 = -32;
/// The most discs for which an entry has room.
pub const SPARSE_DISCS: usize = 15;

const COLS: usize = Rules::CONNECT_FOUR.cols();
static DENSE: &[u8] = include_bytes!("dense.bin");
static SPARSE: &[[u8; 5]] = include_bytes!("sparse.bin").as_chunks().0;

type Heights = [u8; COLS];

fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1, |count, taken| count * n.saturating_sub(taken) / (taken + 1))
}

/// Each group's heights, in order, with the index of its first position; and the number of positions.
static GROUPS: LazyLock<(Vec<(Heights, usize)>, usize)> = LazyLock::new(|| {
    let discs = |heights: &Heights| usize::from(heights.iter().sum::<u8>());
    let mut all = vec![[0; COLS]];
    for col in 0..COLS {
        let taller = |mut heights: Heights| {
            let most = (DISCS - discs(&heights)).min(Rules::CONNECT_FOUR.rows()) as u8;
            (0..=most).map(move |height| {
                heights[col] = height;
                heights
            })
        };
        all = all.into_iter().flat_map(taller).collect();
    }
    let (mut groups, mut size) = (Vec::new(), 0);
    for heights in all.into_iter().filter(|it| it.iter().le(it.iter().rev())) {
        groups.push((heights, size));
        size += choose(discs(&heights), discs(&heights) / 2);
    }
    (groups, size)
});

/// The number of bytes in the book.
pub fn size() -> usize {
    GROUPS.1
}

/// The position of a game of Connect Four in which no disc floats, whoever began.
pub fn position(game: &Game, mover: Player) -> Option<Bitboard<u64>> {
    let is_connect_four = game.rules().with_first(Player::X) == Ok(Rules::CONNECT_FOUR);
    let layout = Layout::<u64>::new(game.rules()).filter(|_| is_connect_four)?;
    let board = layout.bitboard(game.board(), mover);
    (board.all & (layout.cells ^ board.all) << 1 == 0).then_some(board)
}

/// Where the book has a position, or its mirror image. `None` if it has too many discs, or the mover
/// has not half of them.
pub fn index(board: Bitboard<u64>) -> Option<usize> {
    let discs = board.all.count_ones() as usize;
    (discs <= DISCS && board.own.count_ones() as usize == discs / 2).then_some(())?;
    let columns = |bits: u64| std::array::from_fn(|col| bits.to_le_bytes()[col]);
    let image: [Heights; 2] =
        [columns(board.all).map(|it: u8| it.count_ones() as u8), columns(board.own)];
    let [heights, own] =
        image.min(image.map(|columns| std::array::from_fn(|col| columns[COLS - 1 - col])));
    let is_own =
        (0..COLS).flat_map(|col| (0..heights[col]).map(move |row| own[col] >> row & 1 == 1));
    let places = is_own.enumerate().filter(|it| it.1).map(|it| it.0);
    let rank: usize = places.zip(1..).map(|(place, count)| choose(place, count)).sum();
    let group = GROUPS.0.binary_search_by_key(&heights, |group| group.0).ok()?;
    Some(GROUPS.0[group].1 + rank)
}

/// A position or its mirror image, in base 3, and then its score in six bits.
pub fn entry(board: Bitboard<u64>, score: i8) -> [u8; 5] {
    let (own, all) = (board.own.to_le_bytes(), board.all.to_le_bytes());
    let append = |key: u64, col: usize| {
        let disc = |key: u64, row: u32| 3 * key + 1 + u64::from(own[col] >> row & 1);
        (0..all[col].count_ones()).fold(3 * key, disc)
    };
    let key = (0..COLS).fold(0, append).min((0..COLS).rev().fold(0, append));
    let [_, _, _, entry @ ..] = (key << 6 | (score - LOST) as u64).to_be_bytes();
    entry
}

/// The mover's score or [`LOST`], if the book has it.
pub fn score(board: Bitboard<u64>) -> Option<i8> {
    if let Some(index) = index(board) {
        return Some(DENSE.get(index)?.cast_signed()).filter(|&score| score != UNREACHED);
    }
    let least = (board.all.count_ones() as usize <= SPARSE_DISCS).then(|| entry(board, LOST))?;
    let found = SPARSE.get(SPARSE.partition_point(|it| *it < least))?;
    let score = (found[4] & 63).cast_signed() + LOST;
    (*found == entry(board, score)).then_some(score)
}

/// The least and the most that the move to `cell` can score.
pub(super) fn bounds_of_move(before: Bitboard<u64>, cell: Cell) -> (i32, i32) {
    bounds_of_last_move(
        before.after(1 << (8 * cell.col + Rules::CONNECT_FOUR.rows() - 1 - cell.row)),
    )
}

pub(super) fn bounds_of_last_move(board: Bitboard<u64>) -> (i32, i32) {
    match score(board) {
        Some(LOST) => return (1, INFINITY),
        Some(score) => return ((-score).into(), (-score).into()),
        None => {}
    }
    // One disc past the book, any of that player's top discs could have been the last, and no move
    // scores more than the position that it is made in.
    let tops = board.other() & !(board.all >> 1);
    let before = |top: u64| Bitboard { own: board.other() ^ top, all: board.all ^ top };
    let cells = (0..u64::BITS).map(|bit| 1 << bit).filter(|cell| tops & cell != 0);
    let most =
        cells.filter_map(|top| score(before(top))).map(|it| if it == LOST { -1 } else { it });
    (-INFINITY, most.min().map_or(INFINITY, i32::from))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_file_has_a_byte_for_each_position() {
        assert_eq!(super::DENSE.len(), super::size());
    }
}
