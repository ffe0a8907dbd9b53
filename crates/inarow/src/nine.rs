//! Every answer for three in a row on 3×3, worked out at compile time.

use crate::{Board, Player, Status};

const SIZE: usize = 3usize.pow(9);

/// Bit i is cell i, so one octal digit is one row.
pub(crate) const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// By the set of one player's cells.
pub(crate) static HAS_LINE: [bool; 512] = {
    let mut has_line = [false; 512];
    let mut i = 0;
    while i < 512 * 8 {
        has_line[i / 8] |= (i / 8) as u16 & LINES[i % 8] == LINES[i % 8];
        i += 1;
    }
    has_line
};

/// By base-3 key.
pub(crate) static STATUS: [Status; SIZE] = {
    let mut table = [Status::Ongoing; SIZE];
    let mut key = 0;
    while key < SIZE {
        let [empty, x, o] = cell_sets(key);
        table[key] = Status::new(HAS_LINE[x], HAS_LINE[o], empty == 0);
        key += 1;
    }
    table
};

/// The empty cells, X's and O's of a 3×3 key, a bit for each cell.
const fn cell_sets(mut key: usize) -> [usize; 3] {
    let mut sets = [0; 3];
    let mut cell = 0;
    while cell < 9 {
        sets[key % 3] |= 1 << cell;
        key /= 3;
        cell += 1;
    }
    sets
}

/// By base-3 key. With at most five marks, any two of a player's lines cross, so the counts decide.
pub(crate) static LEGAL: [bool; SIZE] = {
    let mut legal = [false; SIZE];
    let mut key = 0;
    while key < SIZE {
        let [_, x, o] = cell_sets(key);
        legal[key] = matches!(
            (STATUS[key], x.count_ones() as i32 - o.count_ones() as i32),
            (Status::Ongoing | Status::Draw, 0 | 1)
                | (Status::Won(Player::X), 1)
                | (Status::Won(Player::O), 0)
        );
        key += 1;
    }
    legal
};

/// `None` for any other rules.
#[inline]
pub(crate) fn status(board: &Board) -> Option<Status> {
    let codes = board.codes.first_chunk::<9>().filter(|_| board.rules.is_three_by_three())?;
    Some(STATUS[codes.iter().rev().fold(0, |key, &code| key * 3 + usize::from(code))])
}
