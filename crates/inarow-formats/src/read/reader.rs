//! The records of one input.

use std::fmt;
use std::sync::Arc;

use super::boards::BoardReader;
use super::games::GameReader;
use super::{Input, ReadOptions};
use crate::options::Order;
use crate::problem::{Note, Notes};
use crate::record::{Content, Record, Run, Subject};

/// Reads the boards or the games of one input, in bounded memory.
pub struct Reader<'a>(Kind<'a>, Option<Arc<str>>);

enum Kind<'a> {
    Boards(Box<BoardReader<'a>>),
    Games(Box<GameReader<'a>>),
}

impl<'a> Reader<'a> {
    /// Starts to read `input`.
    pub fn new(input: Input<'a>, subject: Subject, options: ReadOptions) -> Self {
        let name = input.name.clone();
        match subject {
            Subject::Boards => Self(Kind::Boards(BoardReader::of(input, options).into()), name),
            Subject::Games => Self(Kind::Games(GameReader::of(input, options).into()), name),
        }
    }

    /// The input's name.
    pub fn name(&self) -> Option<Arc<str>> {
        self.1.clone()
    }

    /// The notes on this input, to add to.
    pub fn notes(&mut self) -> &mut Notes {
        match &mut self.0 {
            Kind::Boards(reader) => &mut reader.notes,
            Kind::Games(reader) => &mut reader.notes,
        }
    }

    /// The notes since this was last called.
    pub fn take_notes(&mut self) -> Vec<Note> {
        let name = self.name();
        self.notes().take(name)
    }

    /// The spellings of empty, X and O, if they are numbers.
    pub fn numbers(&self) -> Option<[&str; 3]> {
        if let Kind::Boards(reader) = &self.0 { reader.numbers() } else { None }
    }

    /// The orders that the cells may have been meant in, unless the user gave one.
    pub fn other_orders(&self) -> Vec<Order> {
        match &self.0 {
            Kind::Boards(reader) if reader.options.order != Order::Rows => Vec::new(),
            Kind::Boards(reader) if !reader.notes.saw_rows => vec![Order::RowsUp, Order::ColumnsUp],
            _ => vec![Order::RowsUp],
        }
    }

    /// Some of the coming boards, if they are written just as the last was. It never waits for input.
    pub fn next_run(&mut self) -> Option<Run> {
        let (Kind::Boards(reader), mut cells) = (&mut self.0, Vec::new()) else { return None };
        let (rules, opening) = reader.read_more_like_last(&mut cells)?;
        (!cells.is_empty()).then_some(Run { rules, opening, cells })
    }
}

impl Iterator for Reader<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        match &mut self.0 {
            Kind::Boards(reader) => Some(reader.next()?.map(Content::Board)),
            Kind::Games(reader) => Some(reader.next()?.map(Content::Game)),
        }
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("name", &self.1).finish_non_exhaustive()
    }
}
