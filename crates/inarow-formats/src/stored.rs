//! The form in which a verdict is pickled. It is a promise to stored data: add, but never change.

use inarow::{Board, Cell, Move, Player, Status};
use serde::{Deserialize, Serialize};

use crate::claim::Claim;
use crate::problem::{Problem, problem};
use crate::verdict::{Details, Objection, Replay, Verdict};

#[derive(Serialize, Deserialize)]
struct Stored {
    board: Board,
    either: bool,
    status: Status,
    legal: Option<bool>,
    dead: bool,
    turn: Option<Player>,
    /// The kind, the message and the move.
    fault: Option<(String, String, Option<usize>)>,
    replay: Option<StoredReplay>,
    #[serde(default)]
    claim: Option<Claim>,
    #[serde(default)]
    details: Details,
}

#[derive(Serialize, Deserialize)]
struct StoredReplay {
    history: Vec<Option<Cell>>,
    recorded: Option<Status>,
    /// An empty name is none.
    players: Option<[String; 2]>,
}

impl Verdict {
    /// Text from which [`from_stored`](Self::from_stored) rebuilds the whole verdict, in this and
    /// every later release.
    pub fn to_stored(&self) -> String {
        let Self { board, either, status, legal, dead, turn, fault, replay, claim, details } =
            self.clone();
        let fault = fault.map(|fault| (fault.kind.into(), fault.message, fault.number));
        let replay = replay.map(|Replay { history, recorded, players }| StoredReplay {
            history: history.into_iter().map(Move::cell).collect(),
            recorded,
            players: Some(players.map(Option::unwrap_or_default)),
        });
        let stored =
            Stored { board, either, status, legal, dead, turn, fault, replay, claim, details };
        serde_json::to_string(&stored).unwrap_or_else(|error| unreachable!("{error}"))
    }

    /// The inverse of [`to_stored`](Self::to_stored).
    ///
    /// # Errors
    /// The text is not a stored verdict.
    pub fn from_stored(text: &str) -> Result<Self, Problem> {
        let fail = |cause: &dyn std::fmt::Display| {
            problem!(Format, "this is not a stored verdict: {cause}")
        };
        let Stored { board, either, status, legal, dead, turn, fault, replay, claim, details } =
            serde_json::from_str(text).map_err(|error| fail(&error))?;
        if let Some(cell) = replay
            .iter()
            .flat_map(|replay| &replay.history)
            .flatten()
            .find(|&&cell| board.get(cell).is_none())
        {
            return Err(fail(&format_args!("{cell} was played but holds no mark")));
        }
        let fault =
            fault.map(|(kind, message, number)| Objection { kind: kind.into(), message, number });
        let replay = replay.map(|StoredReplay { history, recorded, players }| Replay {
            history: history.into_iter().map(|cell| cell.map_or(Move::Pass, Move::Play)).collect(),
            recorded,
            players: players.unwrap_or_default().map(|name| Some(name).filter(|it| !it.is_empty())),
        });
        Ok(Self { board, either, status, legal, dead, turn, fault, replay, claim, details })
    }
}
