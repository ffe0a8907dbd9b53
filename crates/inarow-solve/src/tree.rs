//! What an exact search offers.
//!
//! A win scores half the moves that were left, rounded up, at the winning move, so a sooner win scores
//! more. A loss scores as much below zero, and a draw zero.

use inarow::Cell;

use crate::search::Halt;
use crate::worker::Worker;

/// The game tree under one position.
pub(crate) trait Tree: Sync {
    /// The most moves that the game can still last.
    fn moves_left(&self) -> i32;

    /// The legal moves, the most promising first. `None` is a pass.
    fn moves(&self) -> Vec<Option<Cell>>;

    /// A fail-soft null-window search: a lower bound on the mover's score after a move if that is at
    /// least `beta`, and else an upper bound under `beta`.
    fn test(&self, worker: &mut Worker<'_>, cell: Option<Cell>, beta: i32) -> Result<i32, Halt>;
}

/// The score of a win by the first of the moves that are left.
#[inline(always)]
pub(crate) fn win_at(moves_left: i32) -> i32 {
    (moves_left + 1).max(0) / 2
}
