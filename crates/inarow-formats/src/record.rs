//! What a reader yields.

use inarow::{Board, NextBoard, Opening, Player, Rules};

use crate::extra::Extra;
use crate::game_record::GameRecord;
use crate::problem::Problem;
use crate::resolver::Claim;

/// What an input's records are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Bare boards.
    Boards,
    /// Whole games.
    Games,
}

impl Subject {
    /// `board` or `game`.
    pub fn noun(self) -> &'static str {
        ["board", "game"][self as usize]
    }

    /// The usual names of the column or key that holds one, the likeliest first.
    pub(crate) fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Boards => &["board"],
            Self::Games => {
                &["moves", "history", "move list", "move sequence", "move history", "actions"]
            }
        }
    }
}

/// One board or game of an input, or the reason why it could not be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The record's first line, from 1.
    pub line: u64,
    /// Its other columns or keys.
    pub extra: Extra,
    /// What was read.
    pub content: Result<Content, Problem>,
    /// What it says beside that.
    pub stated: Stated,
}

/// A record's board or game.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Content {
    Board(Board),
    Game(Box<GameRecord>),
}

/// What a record, or the user, says beside its board or moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stated {
    /// Who may have begun.
    pub opening: Opening,
    /// The user or the record said who began.
    pub first_is_given: bool,
    /// The player that it says is to move.
    pub turn: Option<Player>,
    /// It may name another player to move than taking turns gives, but that is not clear.
    pub turn_is_unclear: bool,
    /// In ultimate, the small board that it says is to be played in.
    pub next_board: Option<NextBoard>,
    /// It calls the players red and yellow.
    pub colours: bool,
    /// Nothing but a guess from the shape gave k.
    pub k_is_guessed: bool,
    /// It is a verdict that inarow wrote, and its `extra` holds that verdict's other fields.
    pub is_own: bool,
    /// `None` unless claims were asked for.
    pub claim: Option<Claim>,
}

/// Boards on consecutive lines, which state nothing that differs between them.
#[derive(Debug)]
pub struct Run {
    /// The rules of each.
    pub rules: Rules,
    /// What each says beside its board.
    pub stated: Stated,
    /// The line of the first, from 1.
    pub line: u64,
    /// Their codes, end to end.
    pub cells: Vec<u8>,
}
