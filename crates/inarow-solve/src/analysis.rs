//! Who stands better. That is an opinion, except where it is proven.

use inarow::{Cell, Player, Status};

/// Chances are given in so many steps, and an opinion keeps one step away from a proven result.
const STEPS: f64 = 1000.0;

/// Who stands better, and the mover's best moves.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Analysis {
    /// X's expected points, from 0 to 1. It is exactly 0, ½ or 1 only where that is proven, and otherwise an opinion.
    pub chance: f64,
    /// The best first. There are none if the game is over or the mover must pass.
    pub candidates: Vec<Candidate>,
    /// About how many moves by both sides it looked ahead.
    pub depth: usize,
    /// The positions that it searched.
    pub nodes: u64,
}

/// One of the best moves.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub cell: Cell,
    /// X's expected points after it, as in [`Analysis`].
    pub chance: f64,
    /// Who will win after it, if that is proven.
    pub value: Option<Status>,
    /// One way that the game may go: both sides' moves in turn, starting with this one.
    pub line: Vec<Cell>,
}

impl Analysis {
    /// The analysis of a game that has ended with `status`; `None` unless that is a win or a draw.
    pub fn of_ended(status: Status) -> Option<Self> {
        Some(Self { chance: Self::chance_of(status)?, candidates: Vec::new(), depth: 0, nodes: 0 })
    }

    /// X's points for a win or a draw.
    pub fn chance_of(value: Status) -> Option<f64> {
        match value {
            Status::Won(winner) => Some(f64::from(winner == Player::X)),
            Status::Draw => Some(0.5),
            _ => None,
        }
    }

    /// The proven result that a chance stands for; `None` if it is an opinion.
    pub fn value_of(chance: f64) -> Option<Status> {
        Status::ALL.into_iter().find(|&value| Self::chance_of(value) == Some(chance))
    }
}

/// `player`'s expected points as a chance for X that nobody could take for a proven one.
pub(crate) fn as_opinion(points: f64, player: Player) -> f64 {
    let steps = (points * STEPS).round().clamp(1.0, STEPS - 1.0);
    let steps =
        if steps == STEPS / 2.0 { steps + if points > 0.5 { 1.0 } else { -1.0 } } else { steps };
    (if player == Player::X { steps } else { STEPS - steps }) / STEPS
}
