//! Cuts an input into items, one for each board or game, in a layout that is already chosen.

mod asides;
mod cell_columns;
mod fields;
mod object;
mod survey;
mod table;
mod text;

use crate::board::BoardText;
use crate::extra::Extra;
use crate::game::GameText;
use crate::problem::Problem;
use crate::record::Subject;
pub(crate) use asides::Caption;
pub(crate) use object::flat_list_length;
pub(crate) use survey::{table_of_frame, table_of_lines};
pub(crate) use table::{Holds, Table, is_total};
pub(crate) use text::{Cut, Layout, Text, heading};

/// One record, not yet read.
#[derive(Clone)]
pub(crate) struct Item {
    pub line: u64,
    /// How many lines its board or game takes, less the empty ones.
    pub lines: usize,
    pub extra: Extra,
    /// The captions that may name its mover.
    pub captions: Vec<Caption>,
    pub payload: Result<Payload, Problem>,
}

#[derive(Clone)]
pub(crate) enum Payload {
    Board(BoardText),
    Game(GameText),
}

impl Item {
    pub fn new(line: u64, payload: Result<Payload, Problem>) -> Self {
        Self { line, lines: 1, extra: Extra::default(), captions: Vec::new(), payload }
    }

    /// One that begins where the problem lies.
    pub fn failed(problem: Problem) -> Self {
        Self::new(problem.place().line.unwrap_or(1), Err(problem))
    }

    /// One that is all in a line, a field, a string or a list.
    fn whole(line: u64, subject: Subject, text: String) -> Self {
        let payload = match subject {
            Subject::Boards => Payload::Board(BoardText::Whole(text)),
            Subject::Games => Payload::Game(GameText::Moves(text)),
        };
        Self::new(line, Ok(payload))
    }

    pub fn board(&self) -> Option<&BoardText> {
        if let Ok(Payload::Board(text)) = &self.payload { Some(text) } else { None }
    }
}
