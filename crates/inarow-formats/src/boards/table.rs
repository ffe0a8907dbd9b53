//! Tables, with a board in each row.

use std::ops::Range;

use inarow::Board;

use super::alphabet::{Alphabet, Marks};
use super::blocks::Block;
use super::decor::is_remark;
use super::fields::{Fields, Splitter};
use super::shape::Shaper;
use super::{BoardOptions, grids};
use crate::record::{Notes, refuse};
use crate::source::{Line, Source};
use crate::{ReadError, Record, list};

/// A quoted field may run over this many lines.
const MAX_LINES_IN_A_ROW: usize = 64;

pub(super) struct Table {
    pub splitter: Splitter,
    /// The columns of the cells; or the one column that holds whole boards.
    pub cells: Range<usize>,
    /// The same columns, in the order of the cells.
    pub sequence: Vec<usize>,
    pub width: usize,
    pub header: Option<Vec<String>>,
    /// Empty cells are left blank, so a row may end early.
    pub blank_is_empty: bool,
    pub alphabet: Alphabet,
    pub rows_read: usize,
}

/// ARFF declarations, and comments.
pub(super) fn is_preamble(line: &str, options: &BoardOptions) -> bool {
    let arff = line.trim_start().starts_with(['%', '@'])
        && options.cells.as_ref().is_none_or(|cells| cells.code(&line.trim_start()[..1]).is_none());
    // A header may well start with `#`, and the rows under it with `#1`.
    let numbered = line.strip_prefix('#').is_some_and(|rest| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with([',', ';', '\t'])
    });
    arff || is_remark(line, options.cells.as_ref()) && !numbered
}

impl Table {
    /// The names of the columns that hold no cells.
    pub fn other_columns(&self) -> Vec<String> {
        let name = |column: usize| {
            self.header
                .as_ref()
                .and_then(|header| header.get(column))
                .filter(|name| !name.is_empty())
                .cloned()
        };
        self.others()
            .map(|column| name(column).unwrap_or_else(|| format!("column_{}", column + 1)))
            .collect()
    }

    fn others(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.cells.start).chain(self.cells.end..self.width)
    }

    pub fn next(
        &mut self,
        source: &mut Source<'_>,
        options: &BoardOptions,
        notes: &mut Notes,
    ) -> Option<Record<Board>> {
        loop {
            let line = match source.next_line() {
                Some(Ok(line)) => line,
                Some(Err(failure)) => return Some(Record::failed(failure.line, failure.message)),
                None => {
                    self.mention_if_square(options, notes);
                    return None;
                }
            };
            let number = line.number;
            if line.text.trim_matches(' ').is_empty() {
                continue;
            }
            let wide = line.text.matches(self.splitter.delimiter).count() + 1 >= self.width;
            if !wide && is_preamble(&line.text, options)
                || line.text.starts_with("@attribute")
                || line.text.starts_with("% ")
            {
                notes.once("remark", || format!("line {number}: comments are skipped"));
                continue;
            }
            let Some(values) = self.read_row(line, source) else {
                return Some(Record::failed(number, "a quote is never closed"));
            };
            let mut row = Fields { line: number, values };
            if row.used() == 0 && !(self.blank_is_empty && self.cells.len() == self.width) {
                notes.routine("empty row", || {
                    format!("line {number}: rows with nothing in them are skipped")
                });
            } else if self.header.as_ref().is_some_and(|header| row.tokens().eq(header)) {
                notes.once("header again", || {
                    format!("line {number}: the header comes again, and is skipped")
                });
            } else {
                self.rows_read += 1;
                let content = self.board(&row, options, notes);
                let columns = self.others().map(|column| {
                    row.values.get_mut(column).map(std::mem::take).unwrap_or_default()
                });
                return Some(Record { line: number, columns: columns.collect(), content });
            }
        }
    }

    /// A grid that is longer than the look-ahead passes for a table until its end.
    fn mention_if_square(&self, options: &BoardOptions, notes: &mut Notes) {
        let side = self.rows_read;
        let inferred = options.rules.size().is_none() && options.columns.is_none();
        if inferred && self.header.is_none() && (self.cells.len(), self.width) == (side, side) {
            notes.once("square", || {
                format!("each row was read as a board; if all are one board, give --size {side}")
            });
        }
    }

    /// The fields of a row, joining the lines of a quoted field. A stray quote swallows no row.
    fn read_row(&mut self, first: Line, source: &mut Source<'_>) -> Option<Vec<String>> {
        let (mut text, mut joined) = (first.text, Vec::new());
        let (delimiter, width) = (self.splitter.delimiter, self.width);
        loop {
            if let Some(values) = self.splitter.fields(&text) {
                return Some(values);
            }
            let unfinished = text.matches(delimiter).count() + 1 < width;
            let continues = |line: &str| {
                line.len() < 1 << 16
                    && (line.matches(delimiter).count() + 1 < width
                        || unfinished && line.matches('"').count() % 2 == 1)
            };
            let Some(line) = source.next_line_if(|line| {
                joined.len() < MAX_LINES_IN_A_ROW && text.len() < 1 << 20 && continues(line)
            }) else {
                source.give_back(joined);
                return None;
            };
            text = format!("{text}\n{}", line.text);
            joined.push(line);
        }
    }

    fn board(
        &self,
        row: &Fields,
        options: &BoardOptions,
        notes: &mut Notes,
    ) -> Result<Board, ReadError> {
        // A field too many or too few shifts the cells; among numbers, nothing else would show it.
        let (count, width) = (row.values.len(), self.width);
        let enough = if self.blank_is_empty {
            self.cells.start + 1
        } else if self.alphabet.is_numeric() {
            width
        } else {
            self.cells.end
        };
        if row.used() > width || count < enough.max(2) {
            refuse!("the row has {count} fields, but the table has {width} columns");
        }
        let shaper =
            Shaper { alphabet: &self.alphabet, rules: options.rules, order: options.order };
        if self.cells.len() == 1 {
            let field = &row.values[self.cells.start.min(count - 1)];
            let text = if field.trim().len() < field.len() && field.contains('.') {
                field.trim()
            } else {
                field
            };
            let block = Block::of_text(row.line, text)
                .map_err(|failure| ReadError::new(failure.message))?;
            let column = self.header.iter().flatten().position(|name| name == "rules");
            let own = list::stored_rules(column.map_or("", |column| row.get(column)));
            let shaper = Shaper { rules: options.rules.or(own), ..shaper };
            return grids::one_board(&block, &shaper).map(|shaped| shaped.accept(notes, row.line));
        }
        let rules = options.rules.resolve_flat(self.cells.len())?;
        let mut marks = Marks::new(&self.alphabet);
        if let Some(column) =
            self.sequence.iter().copied().find(|&column| !marks.push(row.get(column)))
        {
            refuse!("column {}: {}", column + 1, self.alphabet.objection(row.get(column)));
        }
        marks.check()?.tell(notes);
        Ok(shaper.flat(marks.codes, rules))
    }
}
