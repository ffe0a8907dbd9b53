//! The serde forms. They are a promise to stored data: add to them, but never change them.

use alloc::{string::String, string::ToString, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Board, Cell, Game, LineRule, Move, Player, Rules, Status};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct StoredRules {
    rows: u16,
    cols: u16,
    k: u16,
    gravity: bool,
    rule: LineRule,
    first: Player,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board")]
struct StoredBoard {
    rules: Rules,
    board: String,
}

/// The set-up board, who moved first on it, and the moves; a pass is `None`.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct StoredGame {
    start: Board,
    turn: Player,
    moves: Vec<Option<Cell>>,
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [rows, cols, k] = [self.rows(), self.cols(), self.k()].map(|n| n as u16);
        let (gravity, rule, first) = (self.gravity(), self.rule(), self.first());
        StoredRules { rows, cols, k, gravity, rule, first }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredRules { rows, cols, k, gravity, rule, first } =
            Deserialize::deserialize(deserializer)?;
        Self::new(rows.into(), cols.into(), k.into())
            .and_then(|rules| rules.with_gravity(gravity)?.with_first(first)?.with_rule(rule))
            .map_err(D::Error::custom)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredBoard { rules: self.rules, board: self.to_string() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredBoard { rules, board } = Deserialize::deserialize(deserializer)?;
        Self::from_text(&board, rules).map_err(D::Error::custom)
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (start, turn) = self.start();
        let moves = self.history().map(Move::cell).collect();
        StoredGame { start, turn, moves }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredGame { start, turn, moves } = Deserialize::deserialize(deserializer)?;
        let mut game = Self::from_board(start, turn);
        for (number, cell) in (1u64..).zip(moves) {
            let played = match cell {
                Some(cell) => game.play(cell),
                None => game.pass(),
            };
            played.map_err(|error| D::Error::custom(format_args!("move {number}: {error}")))?;
        }
        Ok(game)
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Status {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let status = Self::ALL.into_iter().find(|status| status.name() == name);
        status.ok_or_else(|| D::Error::custom(format_args!("{name:?} is not a status")))
    }
}
