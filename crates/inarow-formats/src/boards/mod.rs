//! Boards as people write them: text → rows of tokens → marks → shape.
//!
//! ```text
//!           ┌─ survey (columns) ─ table (fields) ─────────┐
//! source ───┤                                             ├─ alphabet ─ shape ─ Board
//!           └─ blocks (nested) ─ grids ─ split (decor) ───┘
//! ```

mod advisor;
mod alphabet;
mod blocks;
mod columns;
mod decor;
mod fields;
mod grids;
mod nested;
mod repeat;
mod shape;
mod split;
mod survey;
mod symbol;
mod table;

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::ops::RangeInclusive;

use inarow::{Board, Rules};

pub use advisor::Advisor;
pub use alphabet::Cells;

use crate::record::Notes;
use crate::source::{Failure, LOOK_AHEAD_BYTES, LOOK_AHEAD_RECORDS, Source};
use crate::{Note, Record, RuleOptions, list};
use alphabet::{Alphabet, Ballot, Family};
use blocks::{Block, Blocks, Syntax};
use repeat::Pattern;
use shape::Shaper;
use table::Table;

/// The order of the cells in a board that is written as one row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Row by row, from the top left.
    #[default]
    Rows,
    /// Column by column, from the bottom left, as in the UCI Connect Four data.
    ColumnsUp,
}

/// What the user said about an input. Whatever is left out is inferred.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardOptions {
    /// The rules.
    pub rules: RuleOptions,
    /// The spellings of the marks.
    pub cells: Option<Cells>,
    /// The columns of a table that hold the cells, counting from 1.
    pub columns: Option<RangeInclusive<usize>>,
    /// The order of the cells in a flat board.
    pub order: Order,
}

/// Reads the boards of one input, in bounded memory: grids, lists and tables, in UTF-8 or UTF-16,
/// gzipped or not. A record that cannot be read costs no other its place, and an input with no
/// board at all yields one error.
pub struct BoardReader<'a> {
    source: Source<'a>,
    options: BoardOptions,
    notes: Notes,
    stage: Stage,
    alphabet: Option<Alphabet>,
    /// Blocks read ahead to decide the alphabet.
    blocks: VecDeque<Result<Block, Failure>>,
    ready: VecDeque<Record<Board>>,
    pattern: Option<Pattern>,
    found_any: bool,
}

enum Stage {
    Start,
    Table(Table),
    Blocks(Blocks),
    End,
}

impl<'a> BoardReader<'a> {
    /// Starts to read `input`.
    pub fn new(input: impl Read + Send + 'a, options: BoardOptions) -> Self {
        Self {
            source: Source::new(input),
            alphabet: options.cells.clone().map(Alphabet::own),
            options,
            notes: Notes::default(),
            stage: Stage::Start,
            blocks: VecDeque::new(),
            ready: VecDeque::new(),
            pattern: None,
            found_any: false,
        }
    }

    /// The notes since this was last called.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.notes.take()
    }

    /// The names that go with [`Record::columns`], once a record has been read.
    pub fn column_names(&self) -> Vec<String> {
        if let Stage::Table(table) = &self.stage { table.other_columns() } else { Vec::new() }
    }

    /// A fast path for counting. Appends to `cells` some of the coming boards, as
    /// [`Board::codes`] gives them, if they are written just as the last board was and so have its
    /// rules. It may append none, and it never waits for input.
    #[doc(hidden)]
    pub fn read_more_like_last(&mut self, cells: &mut Vec<u8>) {
        self.read_by_pattern(usize::MAX, cells);
    }

    /// The line of the first board appended, and the rules of them all.
    fn read_by_pattern(&mut self, most: usize, cells: &mut Vec<u8>) -> Option<(u64, Rules)> {
        let pattern =
            self.pattern.as_ref().filter(|_| self.blocks.is_empty() && self.ready.is_empty())?;
        let before = cells.len();
        let line = self.source.take_buffered(|text| pattern.read(text, most, cells));
        (cells.len() > before).then_some((line, pattern.rules))
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        if let Stage::Table(table) = &self.stage {
            Some(&table.alphabet)
        } else {
            self.alphabet.as_ref()
        }
    }

    /// Whether a line is so plainly one board that it can be answered without looking further.
    fn is_plain(line: &str, options: &BoardOptions) -> bool {
        let lettered = line.contains(['X', 'O', 'x', 'o'])
            || line.bytes().all(|byte| byte.is_ascii_punctuation());
        let alone = line.is_ascii()
            && !line.contains(decor::is_separator)
            && !decor::is_prose(line, options.cells.as_ref());
        line.contains('/') && lettered && alone || blocks::is_whole_board(line, &options.rules)
    }

    fn start(&mut self) -> Stage {
        let has_content =
            |line: &str| !line.trim().is_empty() && !table::is_preamble(line, &self.options);
        let lines = self.source.look_ahead(has_content);
        let first = lines.last().map_or("", |line| &line.text);
        if self.options.columns.is_none()
            && (list::opens(first) || Self::is_plain(first, &self.options))
        {
            return Stage::Blocks(Blocks::default());
        }
        match survey::open_table(&mut self.source, &self.options, &mut self.notes) {
            Ok(table) => table.map_or_else(|| Stage::Blocks(Blocks::default()), Stage::Table),
            Err(failure) => {
                self.ready.push_back(Record::failed(failure.line, failure.message));
                Stage::End
            }
        }
    }

    fn next_block(&mut self) -> Option<Result<Block, Failure>> {
        let Stage::Blocks(blocks) = &mut self.stage else { return None };
        blocks.next(&mut self.source, &self.options, &mut self.notes)
    }

    /// Decides the alphabet from `first` and the blocks after it. An empty canonical board decides
    /// nothing.
    fn decide_alphabet(&mut self, first: &Block) -> Option<Alphabet> {
        let rows: Vec<_> = first.rows.iter().map(|row| row.text.as_str()).collect();
        let line = if first.syntax == Syntax::Slashed || rows.len() == 1 {
            rows.join("/")
        } else {
            String::new()
        };
        if first.syntax != Syntax::Lists && Self::is_plain(&line, &self.options) {
            return line.contains(char::is_alphabetic).then(|| Alphabet::of(Family::Letters));
        }
        let (mut ballot, mut bytes) = (Ballot::default(), first.bytes());
        first.vote(&mut ballot);
        while self.blocks.len() < LOOK_AHEAD_RECORDS
            && bytes < LOOK_AHEAD_BYTES
            && let Some(block) = self.next_block()
        {
            if let Ok(block) = &block {
                block.vote(&mut ballot);
                bytes += block.bytes();
            }
            self.blocks.push_back(block);
        }
        Some(ballot.decide())
    }

    fn read_block(&mut self, block: Block) {
        if self.alphabet.is_none() {
            self.alphabet = self.decide_alphabet(&block);
        }
        let letters = Alphabet::of(Family::Letters);
        let alphabet = self.alphabet.as_ref().unwrap_or(&letters);
        let shaper = Shaper {
            alphabet,
            rules: self.options.rules.or(block.rules),
            order: self.options.order,
        };
        self.ready.extend(grids::boards(&block, &shaper, &mut self.notes));
        // The next line follows this block only if none was read ahead.
        let in_order = block.syntax == Syntax::Slashed || self.options.order == Order::Rows;
        let last = self.ready.back().and_then(|record| record.content.as_ref().ok());
        let in_list = matches!(&self.stage, Stage::Blocks(blocks) if blocks.is_in_list());
        let last = last
            .filter(|_| self.blocks.is_empty() && self.alphabet.is_some() && in_order && !in_list);
        self.pattern = last.and_then(|board| Pattern::of(&block, board.rules(), alphabet));
    }

    fn read(&mut self) -> Option<Record<Board>> {
        let mut cells = Vec::new();
        if let Some((line, rules)) = self.read_by_pattern(1, &mut cells) {
            return Board::from_codes(cells, rules).ok().map(|board| Record::new(line, Ok(board)));
        }
        self.pattern = None;
        loop {
            if let Some(record) = self.ready.pop_front() {
                return Some(record);
            }
            match &mut self.stage {
                Stage::Start => self.stage = self.start(),
                Stage::Table(table) => {
                    return table.next(&mut self.source, &self.options, &mut self.notes);
                }
                Stage::Blocks(_) => match self.blocks.pop_front().or_else(|| self.next_block())? {
                    Ok(block) => self.read_block(block),
                    Err(failure) => return Some(Record::failed(failure.line, failure.message)),
                },
                Stage::End => return None,
            }
        }
    }
}

impl Iterator for BoardReader<'_> {
    type Item = Record<Board>;

    fn next(&mut self) -> Option<Record<Board>> {
        let record = self.read();
        let first = !std::mem::replace(&mut self.found_any, true);
        record.or_else(|| first.then(|| Record::failed(1, "no board found")))
    }
}

impl fmt::Debug for BoardReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardReader").field("options", &self.options).finish_non_exhaustive()
    }
}
