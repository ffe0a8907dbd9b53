//! Why a board or a game is not legal. The serde forms are a promise to stored data.

use std::borrow::Cow;

use inarow::{Player, Rules};
use inarow_formats::Action;
use serde::{Deserialize, Serialize};

/// The field `fault`: why a board or a game is not legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Objection {
    /// The kind of a [`Fault`](inarow::Fault) or a [`MoveError`](inarow::MoveError), or `out_of_turn`.
    pub kind: Cow<'static, str>,
    /// The reason, in a clause.
    pub message: String,
    /// In a game, the move that was refused, from 1.
    #[serde(rename = "move", default, skip_serializing_if = "Option::is_none")]
    pub number: Option<usize>,
    /// That move. Verdicts stored in formats 1 and 2 lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refused: Option<Refused>,
}

impl Objection {
    /// The kind for a move of the wrong colour.
    pub const OUT_OF_TURN: &str = "out_of_turn";

    /// Whose turn it was when the game stopped.
    pub fn due(&self) -> Option<Player> {
        let player = self.refused?.player;
        Some(if self.kind == Self::OUT_OF_TURN { player.opponent() } else { player })
    }
}

/// A move that was refused: a cell, a column, or with neither a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refused {
    /// Who tried it.
    pub player: Player,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cell: Option<(i32, i32)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    column: Option<i32>,
}

impl Refused {
    /// The form of an action under these rules.
    pub fn new(player: Player, action: Action, rules: Rules) -> Self {
        let cols = rules.cols() as i32;
        let (cell, column) = match action {
            Action::Cell { row, col } => (Some((row, col)), None),
            Action::Number(number) => {
                (Some((number.div_euclid(cols), number.rem_euclid(cols))), None)
            }
            Action::Column(col) => (None, Some(col)),
            Action::Pass | Action::Skip => (None, None),
        };
        Self { player, cell, column }
    }

    /// The move.
    pub fn action(self) -> Action {
        let cell = self.cell.map(|(row, col)| Action::Cell { row, col });
        cell.or(self.column.map(Action::Column)).unwrap_or(Action::Pass)
    }
}
