//! What a search proved.

use inarow::{Cell, Status};

use crate::search::Search;

/// Who will win under perfect play, as far as that was proven.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Solution {
    /// A win or a draw; `None` if it was unproven when the search ended, or both have a line.
    pub value: Option<Status>,
    /// The moves by both sides up to and including the winning one, the winner hurrying and the loser
    /// delaying. `None` for a draw, in a weak search, or if the shortest win is unproven.
    pub plies: Option<usize>,
    /// A move that keeps `value` and `plies`, or the most promising if `value` is `None`. `None` if the
    /// game is over or the mover must pass.
    pub best: Option<Cell>,
    /// A proof that the mover wins: both sides' moves in turn, ending on the winning one, where every
    /// other reply loses at once.
    pub forcing: Option<Vec<Cell>>,
    /// Every legal move, if [`Search::all_moves`](crate::Search::all_moves) asked for them.
    pub options: Option<Vec<MoveValue>>,
}

impl Solution {
    /// The solution of a game that has ended with `status`, as it may have by a forbidden move.
    pub fn of_ended(status: Status, search: &Search<'_>) -> Self {
        Self {
            value: Some(status).filter(|status| matches!(status, Status::Won(_) | Status::Draw)),
            plies: status.winner().filter(|_| !search.weak).map(|_| 0),
            options: search.all_moves.then(Vec::new),
            ..Self::default()
        }
    }
}

/// What one move leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    pub cell: Cell,
    /// As in [`Solution`].
    pub value: Option<Status>,
    /// As in [`Solution`], counting this move.
    pub plies: Option<usize>,
}
