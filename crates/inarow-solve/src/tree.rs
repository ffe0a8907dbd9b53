//! What an exact search offers.
//!
//! A clock runs down by one with each move. A win scores half the clock, rounded up, at the winning
//! move, so a sooner win scores more; a loss scores as much below zero, and a draw zero.

use inarow::Cell;

use crate::search::Halt;
use crate::worker::Worker;

/// The game tree under one position.
pub(crate) trait Tree: Sync {
    fn clock(&self) -> i32;

    /// The legal moves, the most promising first. `None` is a pass.
    fn moves(&self) -> Vec<Option<Cell>>;

    /// A lower bound on the mover's score after a move if that is at least `beta`, and else an upper
    /// bound under `beta`.
    fn test(&self, worker: &mut Worker<'_>, cell: Option<Cell>, beta: i32) -> Result<i32, Halt>;
}

/// The score of a win on the move at this time.
#[inline(always)]
pub(crate) fn win_at(clock: i32) -> i32 {
    (clock + 1).max(0) / 2
}
