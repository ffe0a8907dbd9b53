//! The serde forms. They are a promise to stored data: add to them, but never change them.

use alloc::{string::String, string::ToString, vec::Vec};

use core::ops::Not;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::batch::{Codes, Illegal, VectorEnv};
use crate::ultimate::Ultimate;
use crate::{Board, Cell, Game, LineRule, Move, NextBoard, Player, Rules, Status};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct StoredRules {
    rows: u16,
    cols: u16,
    k: u16,
    gravity: bool,
    rule: LineRule,
    first: Player,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layers: Option<u8>,
    #[serde(default, skip_serializing_if = "Not::not")]
    misere: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    ultimate: bool,
}

/// In a binary format a field cannot be left out, so the later ones travel as a fifth line rule.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct PackedRules {
    rows: u16,
    cols: u16,
    k: u16,
    gravity: bool,
    rule: PackedRule,
    first: Player,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "LineRule", rename_all = "lowercase")]
enum PackedRule {
    Freestyle,
    Exact,
    Caro,
    Renju,
    Other { rule: LineRule, layers: Option<u8>, misere: bool, ultimate: bool },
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
    start: Start,
    turn: Player,
    moves: Vec<Option<Cell>>,
}

/// In ultimate, the text may end in a space and the small board to play in first.
type Start = StoredBoard;

/// Every string has a character for each game, or for each cell of each game.
#[derive(Serialize, Deserialize)]
#[serde(rename = "VectorEnv")]
struct StoredEnv {
    rules: Rules,
    autoreset: bool,
    illegal: Illegal,
    /// `.`, `X` and `O`.
    boards: String,
    final_boards: String,
    /// `X` or `O`; and after them all, in ultimate, each game's next board, with 9 for any.
    players: String,
    /// `.` goes on; the last step ended it as a draw `d` or a win `x` or `o`, in capitals if it has not
    /// begun again.
    games: String,
}

impl Serialize for VectorEnv {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digit =
            |it: &Ultimate| if let NextBoard::Only(board) = it.next_board() { board } else { 9 };
        let next_boards = Vec::from_iter(self.ultimates.iter().map(digit));
        let text = |codes: &[u8], marks: &[u8]| -> String {
            codes.iter().map(|&code| char::from(marks[usize::from(code)])).collect()
        };
        let game = |((&terminated, rewards), &ended): ((&bool, &[f32; 2]), &bool)| {
            let letter = ['o', 'd', 'x'][(rewards[0] + 1.0) as usize];
            if ended {
                letter.to_ascii_uppercase()
            } else if terminated {
                letter
            } else {
                '.'
            }
        };
        let stored = StoredEnv {
            rules: self.rules(),
            autoreset: self.autoreset(),
            illegal: self.illegal(),
            boards: text(&self.boards(), b".XO"),
            final_boards: text(&self.final_boards(), b".XO"),
            players: text(self.current_player(), b"XO") + &text(&next_boards, b"0123456789"),
            games: self
                .terminated()
                .iter()
                .zip(self.rewards())
                .zip(&self.ended)
                .map(game)
                .collect(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for VectorEnv {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredEnv { rules, autoreset, illegal, boards, final_boards, players, games } =
            Deserialize::deserialize(deserializer)?;
        let places = |text: &str, marks: &str| {
            text.chars().map(|c| marks.find(c).map(|at| at as u8)).collect::<Option<Vec<_>>>()
        };
        let (players, next_boards) =
            players.split_at(players.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let (Some(final_boards), Some(players), Some(games)) =
            (places(&final_boards, ".XO"), places(players, "XO"), places(&games, "odxODX."))
        else {
            return Err(D::Error::custom("a stored game holds an unknown character"));
        };
        if final_boards.len() != boards.len()
            || players.len() != games.len()
            || next_boards.len() != if rules.ultimate() { games.len() } else { 0 }
            || games.len().checked_mul(rules.cell_count()) != Some(boards.len())
        {
            return Err(D::Error::custom("the stored games differ in number"));
        }
        let mut env = Self::new(rules, games.len())
            .map_err(D::Error::custom)?
            .with_autoreset(autoreset)
            .with_illegal(illegal);
        let codes = Codes::new(b'.', b'X', b'O').map_err(D::Error::custom)?;
        let mover = |game: usize, _: &Board| {
            let next = next_boards.get(game..=game).and_then(NextBoard::named);
            ([Player::X, Player::O][usize::from(players[game])], next.unwrap_or(NextBoard::Any))
        };
        env.set_up(boards.as_bytes(), codes, mover).map_err(D::Error::custom)?;
        let ended = Vec::from_iter(
            games.iter().zip(&env.ended).map(|(game, &ended)| ended || (3..6).contains(game)),
        );
        let reward = |&game: &u8| {
            if game == 6 {
                [0.0; 2]
            } else {
                [f32::from(game % 3) - 1.0, 1.0 - f32::from(game % 3)]
            }
        };
        env.restore(
            ended,
            games.iter().map(|&game| game < 6).collect(),
            games.iter().map(reward).collect(),
            &final_boards,
        );
        Ok(env)
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [rows, cols, k] = [self.rows(), self.cols(), self.k()].map(|n| n as u16);
        let (gravity, rule, first) = (self.gravity(), self.rule(), self.first());
        let layers = (self.layers() > 1).then_some(self.layers() as u8);
        let (misere, ultimate) = (self.misere(), self.ultimate());
        if serializer.is_human_readable() {
            return StoredRules { rows, cols, k, gravity, rule, first, layers, misere, ultimate }
                .serialize(serializer);
        }
        let rule = match rule {
            _ if !self.is_classic() => PackedRule::Other { rule, layers, misere, ultimate },
            LineRule::Freestyle => PackedRule::Freestyle,
            LineRule::Exact => PackedRule::Exact,
            LineRule::Caro => PackedRule::Caro,
            LineRule::Renju => PackedRule::Renju,
        };
        PackedRules { rows, cols, k, gravity, rule, first }.serialize(serializer)
    }
}

impl From<PackedRules> for StoredRules {
    fn from(PackedRules { rows, cols, k, gravity, rule, first }: PackedRules) -> Self {
        let (rule, layers, misere, ultimate) = match rule {
            PackedRule::Freestyle => (LineRule::Freestyle, None, false, false),
            PackedRule::Exact => (LineRule::Exact, None, false, false),
            PackedRule::Caro => (LineRule::Caro, None, false, false),
            PackedRule::Renju => (LineRule::Renju, None, false, false),
            PackedRule::Other { rule, layers, misere, ultimate } => {
                (rule, layers, misere, ultimate)
            }
        };
        Self { rows, cols, k, gravity, rule, first, layers, misere, ultimate }
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredRules { rows, cols, k, gravity, rule, first, layers, misere, ultimate } =
            match deserializer.is_human_readable() {
                true => Deserialize::deserialize(deserializer)?,
                false => PackedRules::deserialize(deserializer)?.into(),
            };
        Self::layered(layers.unwrap_or(1).into(), rows.into(), cols.into(), k.into())
            .and_then(|rules| rules.with_gravity(gravity)?.with_first(first)?.with_rule(rule))
            .and_then(|rules| rules.with_misere(misere)?.with_ultimate(ultimate))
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
        let board = match self.first_board() {
            NextBoard::Any => start.to_string(),
            board => alloc::format!("{start} {board}"),
        };
        let start = Start { rules: start.rules, board };
        StoredGame { start, turn, moves }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredGame { start, turn, moves } = Deserialize::deserialize(deserializer)?;
        let (board, next) = start
            .board
            .split_once(' ')
            .filter(|_| start.rules.ultimate())
            .unwrap_or((&start.board, "any"));
        let next = NextBoard::named(next)
            .ok_or_else(|| D::Error::custom("the next board is not 0 to 8"))?;
        let board = Board::from_text(board, start.rules).map_err(D::Error::custom)?;
        let mut game = Self::from_board(board, turn).with_next_board(next);
        let count = moves.len();
        for (number, cell) in (1..).zip(moves) {
            let played = match cell {
                Some(cell) => game.play(cell),
                None => game.repeat_pass(number == count),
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

/// A number, or `"any"`.
impl Serialize for NextBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Any => serializer.serialize_str("any"),
            Self::Only(board) => serializer.serialize_u8(board),
        }
    }
}
