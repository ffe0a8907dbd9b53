//! What a search proved.

use inarow::{Cell, Status};

use crate::search::Search;

/// Who will win under perfect play, as far as that was proven.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// A win or a draw; `None` if it was unproven when the search ended, or both have a line.
    pub value: Option<Status>,
    /// The moves by both sides up to and including the one that makes the line, the winner hurrying and the loser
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
    /// One way a proven win may go: both sides' moves in turn, to the end of the game. If `plies` is known
    /// it has that many moves, and is `None` only if it would hold a pass, or the time ran out first.
    pub variation: Option<Vec<Cell>>,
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

/// How far a search got that proved no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Shortfall {
    /// Why it ended.
    pub stop: Stop,
    /// The positions that it searched.
    pub nodes: u64,
    /// Neither player can force a win within so many moves by both sides.
    pub quiet_plies: usize,
}

/// Why a search ended without a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Stop {
    /// The time ran out.
    Time,
    /// The caller interrupted it.
    Interrupt,
    /// The searches that suit the position had no more to try.
    OutOfReach,
}
