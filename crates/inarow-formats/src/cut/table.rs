//! Items in the rows of a table.

use std::ops::Range;

use super::fields::{Fields, Splitter};
use super::{Item, Payload};
use crate::board::{BoardText, Piece, Row};
use crate::extra::{Extra, Value};
use crate::lex::Kind;
use crate::marks::whole_number;
use crate::names::counted;
use crate::problem;
use crate::problem::{Notes, Problem};
use crate::record::Subject;
use crate::source::Source;

/// What each picked column holds.
#[derive(Clone)]
pub(crate) enum Holds {
    /// A cell. These are the columns in the order of their cells.
    Cell(Vec<usize>),
    /// A row of the board, or the whole of it, or moves.
    Text,
}

pub(crate) struct Table {
    pub splitter: Splitter,
    /// The rows of a data frame, which need no splitting.
    pub(super) given: std::vec::IntoIter<Fields>,
    /// The titles and the header stand before this line.
    pub(super) first_line: u64,
    pub width: usize,
    pub header: Option<Fields>,
    /// The header only numbers the columns.
    pub is_numbered: bool,
    /// It numbers just the picked ones, as a data frame's does, and no cell below shows its own number.
    pub is_frame: bool,
    /// The columns of the cells or the moves.
    pub picked: Range<usize>,
    pub holds: Holds,
    /// The names of the rest, each once.
    pub other_names: Vec<String>,
    /// Empty cells are left blank, so a row may end early.
    pub(super) blank_is_empty: bool,
    /// What was skipped or assumed in opening it.
    pub notes: Notes,
}

/// Whether this first field begins a row of totals, whose blank cells would pass for an empty board.
pub(crate) fn is_total(field: &str) -> bool {
    ["total", "totals", "sum"].iter().any(|word| field.trim().eq_ignore_ascii_case(word))
}

impl Table {
    /// The columns that were not picked.
    pub fn others(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.picked.start).chain(self.picked.end..self.width)
    }

    pub fn next(
        &mut self,
        source: &mut Source<'_>,
        subject: Subject,
        notes: &mut Notes,
    ) -> Option<Item> {
        let row = match self.given.next().map(Ok).or_else(|| self.next_row(source, notes))? {
            Ok(row) => row,
            Err(problem) => return Some(Item::failed(problem)),
        };
        let value = |column| Value::Text(row.values.get(column).cloned().unwrap_or_default());
        let entries = self.other_names.iter().cloned().zip(self.others().map(value)).collect();
        let (item, least) = self.item(&row, subject);
        let (count, width) = (row.values.len(), self.width);
        let payload = match row.used() <= width && count >= least {
            true => item.payload,
            false => Err(problem!(
                Syntax,
                "the row has {}, but the table has {}",
                counted(count, "field"),
                counted(width, "column")
            )),
        };
        let lines = row.used().min(1);
        Some(Item { extra: Extra { entries, are_columns: true }, payload, lines, ..item })
    }

    /// The row's item, and the fewest fields with which none can have shifted.
    fn item(&self, row: &Fields, subject: Subject) -> (Item, usize) {
        let (line, Range { start, end }) = (row.line, self.picked.clone());
        let board = |text| Item::new(line, Ok(Payload::Board(text)));
        let text = |column: usize| row.cells(column).to_owned();
        match (&self.holds, subject) {
            (Holds::Cell(sequence), _) => {
                let cells = sequence.iter().map(|&column| (column, row.get(column).into()));
                // Among numbers, nothing but the count would show a missing field.
                let least = if whole_number(row.get(start)).is_some() { self.width } else { end };
                let least = if self.blank_is_empty { (start + 1).max(2) } else { least };
                (board(BoardText::Fields(cells.collect())), least)
            }
            (_, Subject::Games) => {
                // A frame with a gap in a column of numbers writes them as floats.
                let moves =
                    (start..end).map(|at| row.get(at).strip_suffix(".0").unwrap_or(row.get(at)));
                (Item::whole(line, subject, Vec::from_iter(moves).join(" ")), start + 1)
            }
            _ if end - start == 1 => (Item::whole(line, subject, text(start)), end),
            _ => {
                let rows = (start..end).map(|column| Row { number: line, text: text(column) });
                (board(BoardText::Lines(Piece { rows: rows.collect(), ..Piece::default() })), end)
            }
        }
    }

    fn next_row(
        &mut self,
        source: &mut Source<'_>,
        notes: &mut Notes,
    ) -> Option<Result<Fields, Problem>> {
        loop {
            if let Ok(line) = source.line_ahead(0)? {
                let (number, text) = (line.number, &*line.text);
                // A row may begin with `#` or end in a colon, and still be as wide as the others.
                let is_narrow =
                    text.matches(self.splitter.delimiter).count() + 1 < self.width.max(2);
                let is_comment = line.kind == Kind::Remark && (is_narrow || text.starts_with("% "));
                if is_comment && number >= self.first_line {
                    notes.once("remark", || {
                        problem!(Skipped, "comments are skipped").on_line(number)
                    });
                }
                if is_comment || number < self.first_line || text.trim_matches(' ').is_empty() {
                    source.next_line();
                    continue;
                }
            }
            let (row, lines) = self.splitter.row_ahead(source, 0)?;
            (0..lines).for_each(|_| drop(source.next_line()));
            let Ok(row) = row else { return Some(row) };
            let skipped = |what: &str| problem!(Skipped, "{what}").on_line(row.line);
            if row.used() == 0 && !(self.blank_is_empty && self.picked.len() == self.width) {
                notes.routine("empty row", || skipped("rows with nothing in them are skipped"));
            } else if self.picked.start > 0 && is_total(row.get(0)) {
                notes.once("total", || skipped("a row of totals is skipped"));
            } else if self.header.as_ref().is_some_and(|header| row.tokens().eq(header.tokens())) {
                notes.once("header again", || skipped("the header comes again, and is skipped"));
            } else if !(self.splitter.delimiter == '|' && row.is_underline()) {
                return Some(Ok(row));
            }
        }
    }
}
