//! From an input to its verdicts: a reader, the judge, and advice.

use std::fmt;

use inarow::Board;

use crate::advisor::{Sample, advise_on_rule, remark_on_turn};
use crate::game_record::GameRecord;
use crate::read::{BoardReader, GameReader, Input, ReadOptions};
use crate::record::{Note, Record};
use crate::summary::Summary;
use crate::verdict::Verdict;

/// The advisor sees this many boards before any are merely counted.
const WATCHED: u64 = 50;

/// Reads an input and judges each of its records, in bounded memory.
///
/// ```
/// use inarow_formats::{Input, ReadOptions, Referee};
///
/// let mut options = ReadOptions::default();
/// options.claim = Some("winner".into());
/// let table = "pupil,board,winner\nana,XXX/OO./...,O wins\n";
/// let verdict = Referee::of_boards(Input::text(table), options).next().unwrap().content?;
/// assert_eq!((verdict.extra().get("pupil"), verdict.agrees()), (Some("ana"), Some(false)));
/// # Ok::<(), inarow_formats::Problem>(())
/// ```
pub struct Referee<'a> {
    reader: Reader<'a>,
    judged: u64,
    ended: bool,
}

enum Reader<'a> {
    Boards(Box<BoardReader<'a>>, Sample<Board>),
    Games(Box<GameReader<'a>>, Sample<GameRecord>),
}

impl<'a> Referee<'a> {
    /// For bare boards.
    pub fn of_boards(input: Input<'a>, options: ReadOptions) -> Self {
        let reader = Reader::Boards(BoardReader::of(input, options).into(), Sample::new());
        Self { reader, judged: 0, ended: false }
    }

    /// For whole games.
    pub fn of_games(input: Input<'a>, options: ReadOptions) -> Self {
        let reader = Reader::Games(GameReader::of(input, options).into(), Sample::new());
        Self { reader, judged: 0, ended: false }
    }

    /// The notes since this was last called. Advice comes after the last record.
    pub fn take_notes(&mut self) -> Vec<Note> {
        match &mut self.reader {
            Reader::Boards(reader, _) => reader.take_notes(),
            Reader::Games(reader, _) => reader.take_notes(),
        }
    }

    /// The names that go with [`Record::columns`], once a record has been read.
    pub fn column_names(&self) -> Vec<String> {
        match &self.reader {
            Reader::Boards(reader, _) => reader.column_names(),
            Reader::Games(reader, _) => reader.column_names(),
        }
    }

    /// Counts some of the coming boards straight into `summary`, if they are written just as the last
    /// was. That is many times faster than a verdict each. It never waits for input.
    pub fn count_ahead(&mut self, summary: &mut Summary) {
        let mut cells = Vec::new();
        if let Reader::Boards(reader, _) = &mut self.reader
            && self.judged >= WATCHED
            && let Some((rules, opening)) = reader.read_more_like_last(&mut cells)
        {
            summary.add_boards(rules, opening, &cells);
        }
    }

    fn advise(&mut self) {
        match &mut self.reader {
            Reader::Boards(reader, sample) => {
                let mut notes = std::mem::take(&mut reader.notes);
                sample.advise(&reader.options, reader.numbers(), &mut notes);
                reader.notes = notes;
            }
            Reader::Games(reader, sample) => sample.advise(&mut reader.notes),
        }
    }
}

impl Iterator for Referee<'_> {
    type Item = Record<Verdict>;

    fn next(&mut self) -> Option<Record<Verdict>> {
        let record = match &mut self.reader {
            Reader::Boards(reader, sample) => reader.next().map(|record| {
                let line = record.line;
                record.judged(|board, context| {
                    let verdict = Verdict::of_read_board(board, context);
                    sample.add(verdict.board(), &verdict);
                    remark_on_turn(&verdict, line, &mut reader.notes);
                    verdict
                })
            }),
            Reader::Games(reader, sample) => reader.next().map(|record| {
                let line = record.line;
                record.judged(|game, context| {
                    let mut verdict = Verdict::of_borrowed_record(&game);
                    verdict.add_context(context);
                    sample.add(&game, &verdict);
                    advise_on_rule(&game, &verdict, line, &mut reader.notes);
                    verdict
                })
            }),
        };
        self.judged += 1;
        if record.is_none() && !std::mem::replace(&mut self.ended, true) {
            self.advise();
        }
        record
    }
}

impl fmt::Debug for Referee<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Referee").finish_non_exhaustive()
    }
}
