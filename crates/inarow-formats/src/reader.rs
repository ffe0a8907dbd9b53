//! The records of one input.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::fmt;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use crate::board::{Array, BoardText};
use crate::chooser::{self, Choice};
use crate::count::{Model, Repeats};
use crate::cut::{self, Item, Payload, Table, Text};
use crate::decode::{self, Decoded};
use crate::game::{GameText, psq, sgf};
use crate::marks::{Alphabet, Family};
use crate::options::{Order, ReadOptions};
use crate::problem;
use crate::problem::{Note, Notes, Problem};
use crate::record::{Content, Record, Run, Subject};
use crate::source::{LOOK_AHEAD_BYTES, LOOK_AHEAD_RECORDS, Source};
use crate::stated::may_name_mover;

/// Something to read boards or games from.
pub struct Input<'a> {
    source: Source<'a>,
    name: Option<Arc<str>>,
    stage: Stage,
}

enum Stage {
    Start,
    /// Its layout holds up to this line.
    Text(Box<Text>, u64),
    Table(Box<Table>),
    Psq,
    Sgf,
    Array(Array),
    Frame(Vec<String>, Vec<Vec<String>>),
    End,
}

impl<'a> Input<'a> {
    fn of(source: Source<'a>) -> Self {
        Self { source, name: None, stage: Stage::Start }
    }

    /// Stored bytes: UTF-8 or UTF-16, gzipped or not.
    pub fn bytes(bytes: impl Read + Send + 'a) -> Self {
        Self::of(Source::of_bytes(bytes))
    }

    /// Text that has been decoded already, so that an SGF record's `CA` no longer applies.
    pub fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self::of(match text.into() {
            Cow::Borrowed(text) => Source::of_text(text.as_bytes()),
            Cow::Owned(text) => Source::of_text(Cursor::new(text)),
        })
    }

    /// One board in an array of this `shape`. Each of its `cells` is an index into `marks`, the
    /// spellings of the values that occur.
    pub fn array(shape: Vec<usize>, marks: Vec<String>, cells: Vec<u8>) -> Self {
        Self { stage: Stage::Array(Array { shape, marks, cells }), ..Self::text("") }
    }

    /// A data frame: the names of its columns, and its rows.
    pub fn frame(names: Vec<String>, rows: Vec<Vec<String>>) -> Self {
        Self { stage: Stage::Frame(names, rows), ..Self::text("") }
    }

    /// The same input with its file's name, in which Gomocup keeps a game's result.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Reads the boards or the games of one input, in bounded memory. A record that cannot be read costs
/// no other its place, and an input with no record at all yields one error.
pub struct Reader<'a> {
    input: Input<'a>,
    subject: Subject,
    options: ReadOptions,
    notes: Notes,
    alphabet: Option<Alphabet>,
    /// Items read ahead to decide the alphabet.
    ahead: VecDeque<Item>,
    has_records: bool,
    /// Some board was written in rows.
    has_rows: bool,
    /// Set once runs have been asked for.
    repeats: Option<Repeats>,
    model: Option<Model>,
}

impl<'a> Reader<'a> {
    /// Starts to read `input`.
    pub fn new(mut input: Input<'a>, subject: Subject, options: ReadOptions) -> Self {
        input.source.cells = options.cells.clone();
        let is_settled = subject == Subject::Games || options.cells.is_some();
        let alphabet = is_settled.then(|| decode::alphabet([], &options));
        let (notes, ahead, has_records, has_rows, repeats, model) = Default::default();
        Self {
            input,
            subject,
            options,
            notes,
            alphabet,
            ahead,
            has_records,
            has_rows,
            repeats,
            model,
        }
    }

    /// The input's name.
    pub fn name(&self) -> Option<Arc<str>> {
        self.input.name.clone()
    }

    /// The notes on this input, to add to.
    pub fn notes(&mut self) -> &mut Notes {
        &mut self.notes
    }

    /// The notes since this was last called.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.notes.take(self.name())
    }

    /// The spellings of empty, X and O, if they are numbers and so have one spelling each.
    pub fn numbers(&self) -> Option<[&str; 3]> {
        self.alphabet.as_ref().filter(|alphabet| alphabet.is_numeric()).map(Alphabet::spellings)
    }

    /// The orders that the cells may have been meant in, unless the user gave one.
    pub fn other_orders(&self) -> &'static [Order] {
        match (self.options.order, self.has_rows) {
            (Order::Rows, false) => &[Order::RowsUp, Order::ColumnsUp, Order::SmallBoards],
            (Order::Rows, true) => &[Order::RowsUp, Order::SmallBoards],
            _ => &[],
        }
    }

    /// Some of the coming boards, if they are written just as the last was. It never waits for input.
    /// With `whole_records`, they have at most so many cells, and no other columns or keys.
    pub fn next_run(&mut self, whole_records: Option<usize>) -> Option<Run> {
        let repeats = self.repeats.get_or_insert_default();
        let table = match &self.input.stage {
            Stage::Table(table) => Some(&**table),
            Stage::Text(text, _) if text.is_between_lines() => None,
            _ => return None,
        };
        let is_wanted = |it: &Model| {
            whole_records.is_none_or(|most| !it.has_extra && it.board.codes().len() <= most)
        };
        let model = self.model.take().filter(|it| self.ahead.is_empty() && is_wanted(it))?;
        repeats.next_run(
            model,
            &mut self.input.source,
            table,
            self.alphabet.as_ref()?,
            &self.options,
        )
    }

    fn enter(&mut self, choice: Choice) {
        self.input.stage = match (choice, std::mem::replace(&mut self.input.stage, Stage::End)) {
            (Choice::Text(layout, until), Stage::Text(mut text, _)) => {
                text.layout = layout;
                Stage::Text(text, until)
            }
            (Choice::Text(layout, until), _) => Stage::Text(Text::new(layout).into(), until),
            (Choice::Table(mut table), _) => {
                self.notes.append(&mut table.notes);
                Stage::Table(table)
            }
            (Choice::Psq, _) => Stage::Psq,
            (Choice::Sgf, _) => Stage::Sgf,
        };
    }

    /// Chooses a layout, if one is needed for the next item.
    fn prepare(&mut self) -> Result<(), Problem> {
        let (Input { source, name, stage }, subject, options) =
            (&mut self.input, self.subject, &self.options);
        let choice = match stage {
            Stage::Start => {
                let choice = chooser::by_signature(source, subject, name.as_deref().unwrap_or(""))?;
                self.enter(choice.unwrap_or(Choice::Text(Default::default(), 0)));
                return self.prepare();
            }
            Stage::Frame(names, rows) => {
                let (names, rows) = (std::mem::take(names), std::mem::take(rows));
                Choice::Table(cut::table_of_frame(names, rows, subject, options)?.into())
            }
            Stage::Text(text, until) if *until < u64::MAX && text.is_between_lines() => {
                if source.line_ahead(0).is_some_and(|line| line.is_ok_and(|it| it.number <= *until))
                {
                    return Ok(());
                }
                match chooser::is_evident(source, text, subject, options) {
                    true => Choice::Text(Default::default(), 0),
                    false => chooser::choose(source, subject, options)?,
                }
            }
            _ => return Ok(()),
        };
        self.enter(choice);
        Ok(())
    }

    fn next_item(&mut self) -> Option<Item> {
        if let Err(problem) = self.prepare() {
            self.input.stage = Stage::End;
            return Some(Item::failed(problem));
        }
        let Self { input: Input { source, name, stage }, subject, options, notes, .. } = self;
        let (line, game) = match stage {
            Stage::Text(text, _) => return text.next(source, *subject, options, notes),
            Stage::Table(table) => return table.next(source, *subject, notes),
            Stage::Psq => {
                psq::next(source, options.rules, Path::new(name.as_deref().unwrap_or("")), notes)?
            }
            Stage::Sgf => sgf::next(source, options.rules, notes)?,
            _ => {
                let Stage::Array(array) = std::mem::replace(stage, Stage::End) else { return None };
                return Some(Item::new(1, Ok(Payload::Board(BoardText::Array(array)))));
            }
        };
        Some(Item::new(line, game.map(|game| Payload::Game(GameText::Read(game.into())))))
    }

    /// Decides the alphabet from `first` and the items after it. An empty canonical board decides nothing.
    fn decide_alphabet(&mut self, first: &Item) -> Option<Alphabet> {
        match first.board()? {
            BoardText::Whole(text)
                if chooser::is_canonical(text, &self.options) && !text.contains('0') =>
            {
                return text.contains(char::is_alphabetic).then(|| Alphabet::of(Family::Letters));
            }
            _ => {}
        }
        let bytes_of = |item: &Item| item.board().map_or(0, BoardText::bytes);
        let mut bytes = bytes_of(first);
        while self.ahead.len() < LOOK_AHEAD_RECORDS
            && bytes < LOOK_AHEAD_BYTES
            && let Some(item) = self.next_item()
        {
            bytes += bytes_of(&item);
            self.ahead.push_back(item);
        }
        Some(decode::alphabet(std::iter::once(first).chain(&self.ahead), &self.options))
    }
}

impl Iterator for Reader<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let is_first = !std::mem::replace(&mut self.has_records, true);
        let nothing = |noun| Item::failed(problem!(Format, "no {noun} found"));
        let item = self.ahead.pop_front().or_else(|| self.next_item());
        let item = item.or_else(|| is_first.then(|| nothing(self.subject.noun())))?;
        if self.alphabet.is_none() {
            self.alphabet = self.decide_alphabet(&item);
        }
        let letters = Alphabet::of(Family::Letters);
        let alphabet = self.alphabet.as_ref().unwrap_or(&letters);
        let Decoded { record, shape, .. } =
            decode::decode(item, alphabet, &self.options, &mut self.notes);
        self.has_rows |= shape.is_some();
        // A claim, a stated turn or a guess at k needs a verdict of its own.
        let stated = &record.stated;
        let is_bare = || {
            stated.claim.is_none()
                && stated.turn.is_none()
                && !stated.k_is_guessed
                && !stated.is_own
                && !may_name_mover(&record.extra)
        };
        self.model = match &record.content {
            Ok(Content::Board(board))
                if self.repeats.as_mut().is_some_and(Repeats::wants_model) && is_bare() =>
            {
                Some(Model {
                    line: record.line,
                    board: board.clone(),
                    stated: stated.clone(),
                    has_extra: record.extra.names().next().is_some(),
                })
            }
            _ => None,
        };
        Some(record)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("input", &self.input).finish_non_exhaustive()
    }
}
