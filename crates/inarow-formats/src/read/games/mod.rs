//! Whole games: move lists, tables of them, ConnectX episodes, PGN-like records, PSQ and SGF.

mod episode;
mod lists;
mod moves;
mod pgn;
mod psq;
mod rules;
mod sgf;
mod statements;

pub use moves::play_typed;

use super::input::Input;
use super::lines::moves::has_words;
use super::options::ReadOptions;
use super::source::Source;
use super::table::{self, Rows};
use super::{detect, list, stated};
use crate::game_record::GameRecord;
use crate::names::has_extension;
use crate::problem;
use crate::problem::Problem;
use crate::{Notes, Record};

/// Reads the games of one input, in bounded memory. The formats are told apart by how they start.
/// An input with no game at all yields one error.
pub struct GameReader<'a> {
    source: Source<'a>,
    pub(crate) options: ReadOptions,
    path: String,
    format: Format,
    pub(crate) notes: Notes,
    found_any: bool,
    /// How many games in a row were one move each.
    single_moves: u64,
}

enum Format {
    Unknown,
    Lists(lists::Lists),
    Table(Rows),
    Psq,
    Sgf,
    Refused,
}

impl<'a> GameReader<'a> {
    pub(crate) fn of(Input { source, name, .. }: Input<'a>, options: ReadOptions) -> Self {
        let notes = Notes::default();
        Self {
            source,
            options,
            path: name.as_deref().unwrap_or("").into(),
            format: Format::Unknown,
            notes,
            found_any: false,
            single_moves: 0,
        }
    }

    fn detect(&mut self) -> Result<Format, Problem> {
        let Self { source, options, path, notes, .. } = self;
        detect::refuse_binary(source)?;
        // A tab may stand for a table's first, unnamed column.
        while source.peek(1).first().is_some_and(|byte| b" \r\n".contains(byte)) {
            source.next_byte();
        }
        // Only these first bytes call for more, so a typed move list is never kept waiting.
        let first = source.peek(1).first().copied();
        if has_extension(path, "sgf")
            || matches!(first, Some(b'(' | b'\t')) && sgf::starts_game(source.peek(64))
        {
            return Ok(Format::Sgf);
        } else if has_extension(path, "psq")
            || first == Some(b'P') && source.peek(3).starts_with(b"Pis")
        {
            return Ok(Format::Psq);
        }
        let lines = source.look_ahead(|line| !line.trim().is_empty() && !lists::is_comment(line));
        let first = lines.last().map_or("", |line| &line.text);
        let is_list = list::start(first, None).is_some() || list::tag(first).is_some();
        let may_be_table = options.picks_columns() || options.claim.is_some() || has_words(first);
        let rows = if !is_list && may_be_table {
            table::open_games(source, options, notes)?
        } else {
            None
        };
        Ok(rows.map_or_else(|| Format::Lists(lists::Lists::default()), Format::Table))
    }

    fn read(&mut self) -> Option<Record<GameRecord>> {
        if let Format::Unknown = self.format {
            self.format = Format::Refused;
            match self.detect() {
                Ok(format) => self.format = format,
                Err(problem) => return Some(Record::failed(problem)),
            }
        }
        let Self { source, options, path, notes, .. } = self;
        match &mut self.format {
            Format::Lists(lists) => lists.next(source, options, notes),
            Format::Table(rows) => Some(match rows.next(source, options, notes)? {
                Ok(row) => {
                    let (_, extra) = rows.others(&row);
                    let fields = Vec::from_iter(rows.picked.clone().map(|column| {
                        // A frame with a gap in a column of numbers writes them as floats.
                        row.get(column).strip_suffix(".0").unwrap_or(row.get(column))
                    }));
                    statements::record(row.line, extra, options, |options| {
                        rows.check_width(&row, rows.picked.start + 1)?;
                        lists::of_field(&fields.join(" "), options, notes)
                    })
                }
                Err(problem) => Record::failed(problem),
            }),
            Format::Psq => psq::next(source, options.rules, std::path::Path::new(path), notes),
            Format::Sgf => sgf::next(source, options.rules, notes),
            Format::Unknown | Format::Refused => None,
        }
    }
}

impl Iterator for GameReader<'_> {
    type Item = Record<GameRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = !std::mem::replace(&mut self.found_any, true);
        let Some(mut record) = self.read() else {
            return first.then(|| Record::failed(problem!(Format, "no game found")));
        };
        let is_single = record.content.as_ref().is_ok_and(|game| game.moves.len() == 1);
        self.single_moves = if is_single { self.single_moves + 1 } else { 0 };
        if self.single_moves == 3 && matches!(self.format, Format::Lists(_) | Format::Table(_)) {
            self.notes.routine("single moves", || {
                problem!(
                    Assumed,
                    "each line is read as a game of one move; put a game's moves on one line"
                )
            });
        }
        match stated::claim(&record.extra, &self.options) {
            Ok(Some((claim, colours))) => {
                record.stated.claim = Some(claim);
                record.stated.colours |= colours;
            }
            Ok(None) => {}
            Err(problem) => record.content = record.content.and(Err(problem)),
        }
        Some(record)
    }
}
