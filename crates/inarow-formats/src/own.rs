//! The parts of inarow's own JSON that are read back. They are a promise to stored data.

use std::borrow::Cow;
use std::ops::Not;

use inarow::{Board, Cell, Player, Rules, Status};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::extra::Extra;
use crate::game_record::{Action, End};
use crate::problem::Problem;
use crate::refuse;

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

/// The field `details`: what a verdict knows that no other field shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The player who was named to move, where that is not `turn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_move: Option<Player>,
    /// The players are called red and yellow.
    #[serde(skip_serializing_if = "Not::not")]
    pub colours: bool,
    /// A game's `recorded` is a claim.
    #[serde(skip_serializing_if = "Not::not")]
    pub claimed: bool,
    /// The record's own result, beside a claim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Status>,
    /// The record's reason for its result, where that is not `end`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<End>,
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

/// The board from which `history` led to `board`, and who moved first on it. Where no mark tells that,
/// it follows from the `mover` at the end.
pub fn start_of(
    board: &Board,
    history: &[Option<Cell>],
    mover: Option<Player>,
) -> Result<(Board, Player), Problem> {
    let before =
        |player: Player, moves: usize| if moves % 2 == 1 { player.opponent() } else { player };
    let (mut start, mut first) = (board.clone(), None);
    for (at, cell) in history.iter().enumerate().filter_map(|(at, cell)| Some((at, (*cell)?))) {
        let began = start.get(cell).map(|mark| before(mark, at));
        if began.is_none() || *first.get_or_insert(began) != began {
            refuse!(Move, "move {} is not on the board as the mover's mark", at + 1);
        }
        _ = start.set(cell, None);
    }
    let first = first.flatten().or(mover.map(|mover| before(mover, history.len())));
    let turn = first.unwrap_or(start.turn_by_count());
    Ok((start, turn))
}

/// A verdict that inarow wrote as JSON or CSV, less its board or its history.
pub(crate) struct Own {
    pub fault: Option<Objection>,
    pub details: Details,
    /// The `extra` of the record that it was a verdict on.
    pub extra: Extra,
}

impl Own {
    pub fn of(said: &Extra) -> Option<Self> {
        fn parsed<T: DeserializeOwned>(said: &Extra, name: &str) -> Option<T> {
            serde_json::from_str(said.get(name)?).ok()
        }
        ["status", "legal", "lines", "rules"].iter().all(|name| said.get(name).is_some()).then(
            || Self {
                fault: parsed(said, "fault"),
                details: parsed(said, "details").unwrap_or_default(),
                extra: Extra {
                    are_columns: said.are_columns,
                    ..Extra::from_json(said.get("extra").unwrap_or(""))
                },
            },
        )
    }
}
