//! Connect Four's opening book: the exact score of every position of up to nine discs. `scripts/book`
//! makes it with this solver.
//!
//! `book.bin` has a byte for each position, and no keys. Positions are grouped by the heights of their
//! columns, of which only the lesser of two mirror images is kept. Within a group they are ranked by
//! which discs are the mover's, in the combinatorial number system.

use std::sync::LazyLock;

use inarow::bitboard::{Bitboard, Layout};
use inarow::{Game, Player, Rules};

use crate::table::INFINITY;

/// The most discs in a position of the book.
pub const DISCS: usize = 9;
/// The byte of a position that no game reaches.
pub const UNREACHED: i8 = i8::MIN;

const COLS: usize = Rules::CONNECT_FOUR.cols();
static SCORES: &[u8] = include_bytes!("book.bin");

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

/// The mover's score, if the book has it.
fn score(board: Bitboard<u64>) -> Option<i32> {
    let score = SCORES.get(index(board)?)?.cast_signed();
    (score != UNREACHED).then_some(score.into())
}

/// The least and the most that a move can score, if it leads to `board`.
pub(crate) fn bounds_of_move(board: Bitboard<u64>) -> (i32, i32) {
    if let Some(score) = score(board) {
        return (-score, -score);
    }
    // One disc past the book, any of that player's top discs could have been the last, and no move
    // scores more than the position that it is made in.
    let tops = board.other() & !(board.all >> 1);
    let before = |top: u64| Bitboard { own: board.other() ^ top, all: board.all ^ top };
    let cells = (0..u64::BITS).map(|bit| 1 << bit).filter(|cell| tops & cell != 0);
    (-INFINITY, cells.filter_map(|top| score(before(top))).min().unwrap_or(INFINITY))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_file_has_a_byte_for_each_position() {
        assert_eq!(super::SCORES.len(), super::size());
    }
}
