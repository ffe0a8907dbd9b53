//! What an exact search offers.
//!
//! A win scores half the moves that were left, rounded up, at the winning move, so a sooner win scores
//! more. A loss scores as much below zero, and a draw zero.

use inarow::Cell;

use crate::budget::Halt;
use crate::exact::worker::Worker;
use crate::root::{Bounds, plies_of, win_in};

/// The game tree under one position.
pub(crate) trait Tree: Sync {
    /// The most moves that the game can still last.
    fn moves_left(&self) -> i32;

    /// The legal moves, the most promising first.
    fn moves(&self) -> Vec<Cell>;

    /// A fail-soft null-window search: a lower bound on the mover's score after a move if that is at
    /// least `beta`, and else an upper bound under `beta`. `None` is a pass.
    fn test(&self, worker: &mut Worker<'_>, cell: Option<Cell>, beta: i32) -> Result<i32, Halt>;
}

/// The score of a win by the first of the moves that are left.
#[inline(always)]
pub(crate) fn win_at(moves_left: i32) -> i32 {
    (moves_left + 1).max(0) / 2
}

/// Converts between a tree's scores and the root's, which count plies.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub moves_left: i32,
    /// The game then ends one move before the winner's turn.
    pub is_misere: bool,
}

impl Scale {
    /// The plies that a score of 1 or of -1 stands for. Each further point is two plies sooner.
    fn longest(self, sign: i32) -> i32 {
        let delay = i32::from(sign < 0);
        2 * win_at(self.moves_left - delay) - 1 + delay - i32::from(self.is_misere)
    }

    pub fn root_score(self, score: i32) -> i32 {
        let plies = self.longest(score) + 2 - 2 * score.abs();
        score.signum() * win_in(plies.max(0) as usize)
    }

    /// The least of the tree's scores that is as good as this one of the root's.
    pub fn tree_score(self, score: i32) -> i32 {
        let sooner = self.longest(score) - plies_of(score) as i32;
        match score.signum() {
            1 => 1 + (sooner.max(0) + 1) / 2,
            sign => sign * (1 + sooner.div_euclid(2)).max(0),
        }
    }

    pub fn bounds(self, (lower, upper): (i32, i32)) -> Bounds {
        Bounds { lower: self.root_score(lower), upper: self.root_score(upper) }
    }

    /// The same bounds, drawn in to scores that the game can have.
    pub fn rounded(self, Bounds { lower, upper }: Bounds) -> Bounds {
        self.bounds((self.tree_score(lower), self.tree_score(upper + 1) - 1))
    }
}
