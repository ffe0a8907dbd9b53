//! The rows of a table, less what is no row, and the columns that go along with each record.

use std::collections::HashSet;
use std::ops::Range;

use super::fields::{Fields, Splitter};
use crate::Notes;
use crate::extra::{Extra, Value};
use crate::problem;
use crate::problem::Problem;
use crate::read::lines::is_remark;
use crate::read::options::ReadOptions;
use crate::read::source::Source;

pub(crate) struct Rows {
    pub splitter: Splitter,
    pub width: usize,
    pub header: Option<Fields>,
    /// The columns of the cells or the moves.
    pub picked: Range<usize>,
    /// The names of the rest, each once.
    pub other_names: Vec<String>,
    /// A row with nothing in it is an empty board.
    pub keeps_empty_rows: bool,
}

/// ARFF declarations, a spreadsheet's `sep=`, and comments.
pub(crate) fn is_preamble(line: &str, options: &ReadOptions) -> bool {
    let start = line.trim_start().get(..12).unwrap_or(line.trim()).to_ascii_lowercase();
    let word = start.split([' ', '\t']).next().unwrap_or("");
    let is_mark = options.cells.as_ref().is_some_and(|cells| cells.code("%").is_some());
    let arff =
        ["@relation", "@attribute", "@data"].contains(&word) || start.starts_with('%') && !is_mark;
    // A header may well start with `#`, and the rows under it with `#1`.
    let numbered = line.strip_prefix('#').is_some_and(|rest| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with([',', ';', '\t'])
    });
    arff || start.starts_with("sep=") || is_remark(line, options.cells.as_ref()) && !numbered
}

/// Whether this first field begins a row of totals.
pub(crate) fn is_total(field: &str) -> bool {
    let word = field.trim_start_matches('\u{feff}').trim();
    ["total", "totals", "sum"].iter().any(|it| word.eq_ignore_ascii_case(it))
}

/// Markdown's line under a header.
pub(super) fn is_underline(row: &Fields) -> bool {
    row.tokens().all(|field| field.len() > 2 && field.bytes().all(|byte| b"-:".contains(&byte)))
}

impl Rows {
    pub(super) fn new(
        splitter: Splitter,
        width: usize,
        header: Option<Fields>,
        picked: Range<usize>,
    ) -> Self {
        let mut taken = HashSet::new();
        let name = |column: usize| match header.as_ref().map_or("", |header| header.get(column)) {
            "" => format!("column_{}", column + 1),
            name if taken.insert(name.to_owned()) => name.into(),
            name => format!("{name}_{}", column + 1),
        };
        let other_names = (0..picked.start).chain(picked.end..width).map(name).collect();
        Self { splitter, width, header, picked, other_names, keeps_empty_rows: false }
    }

    pub fn next(
        &mut self,
        source: &mut Source<'_>,
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Option<Result<Fields, Problem>> {
        loop {
            if let Ok(line) = source.line_ahead(0)? {
                let (number, text) = (line.number, line.text.as_str());
                let narrow =
                    || text.matches(self.splitter.delimiter).count() + 1 < self.width.max(2);
                let is_comment = is_preamble(text, options)
                    && (narrow() || text.starts_with("% ") || text.starts_with('@'));
                if is_comment {
                    notes.once("remark", || {
                        problem!(Skipped, "comments are skipped").on_line(number)
                    });
                }
                if is_comment || text.trim_matches(' ').is_empty() {
                    source.next_line();
                    continue;
                }
            }
            let (row, lines) = self.splitter.row_ahead(source, 0)?;
            (0..lines).for_each(|_| drop(source.next_line()));
            let Ok(row) = row else { return Some(row) };
            let skipped = |what: &str| problem!(Skipped, "{what}").on_line(row.line);
            let is_header = |header: &Fields| row.tokens().eq(header.tokens());
            if row.used() == 0 && !self.keeps_empty_rows {
                notes.routine("empty row", || skipped("rows with nothing in them are skipped"));
            } else if self.picked.start > 0 && is_total(row.get(0)) {
                notes.once("total", || skipped("a row of totals is skipped"));
            } else if self.header.as_ref().is_some_and(is_header) {
                notes.once("header again", || skipped("the header comes again, and is skipped"));
            } else if !(self.splitter.delimiter == '|' && is_underline(&row)) {
                return Some(Ok(row));
            }
        }
    }

    /// The values of the columns that were not picked: alone, and with their names.
    pub fn others(&self, row: &Fields) -> (Vec<String>, Extra) {
        let columns = (0..self.picked.start).chain(self.picked.end..self.width);
        let values: Vec<_> =
            columns.map(|at| row.values.get(at).cloned().unwrap_or_default()).collect();
        let named = self.other_names.iter().cloned().zip(values.iter().cloned().map(Value::Text));
        let extra = Extra { entries: named.collect(), are_columns: true };
        (values, extra)
    }

    /// Refuses a row whose fields may have shifted: it has too many, or fewer than `enough`.
    pub fn check_width(&self, row: &Fields, enough: usize) -> Result<(), Problem> {
        let (count, width) = (row.values.len(), self.width);
        let fits = row.used() <= width && count >= enough;
        fits.then_some(()).ok_or_else(|| {
            problem!(Syntax, "the row has {count} fields, but the table has {width} columns")
        })
    }
}
