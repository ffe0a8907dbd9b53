//! Walking along the lines of a board.

use inarow::{Cell, LineRule, Player, Rules};

/// One step in each direction, as rows down and columns right.
pub(crate) const STEPS: [(isize, isize); 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];

/// The cell `steps` along, if it is on the board.
#[inline(always)]
pub(crate) fn step(
    rules: Rules,
    cell: Cell,
    (down, right): (isize, isize),
    steps: isize,
) -> Option<Cell> {
    let (row, col) =
        (cell.row.wrapping_add_signed(down * steps), cell.col.wrapping_add_signed(right * steps));
    (row < rules.rows() && col < rules.cols()).then_some(Cell::new(row, col))
}

/// Whether a run longer than k wins for `player`.
#[inline(always)]
pub(crate) fn allows_overline(rules: Rules, player: Player) -> bool {
    matches!((rules.rule(), player), (LineRule::Freestyle, _) | (LineRule::Renju, Player::O))
}
