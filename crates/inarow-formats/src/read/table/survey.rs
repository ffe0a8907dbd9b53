//! A look at the first rows of a table: its titles, its header and its width.

use std::ops::Range;

use super::columns::{self, is_header};
use super::fields::{Fields, MAX_COLUMNS, Splitter};
use super::rows::Rows;
use super::samples::usual_width;
use crate::Notes;
use crate::extra::same_name;
use crate::problem::Problem;
use crate::read::lines::moves::looks_like_moves;
use crate::read::marks::whole_number;
use crate::read::options::ReadOptions;
use crate::read::source::Source;
use crate::read::stated;
use crate::{problem, refuse};

/// The names of a column that holds moves, the likeliest first.
pub(crate) const MOVES: [&str; 6] =
    ["moves", "history", "move list", "move sequence", "move history", "actions"];

pub(super) struct Survey<'a> {
    pub options: &'a ReadOptions,
    pub delimiter: char,
    pub titles: &'a [Fields],
    /// From the header, if there is one. Never empty.
    pub rows: &'a [Fields],
    pub header: Option<Fields>,
    /// The rows under the header that have something in them.
    pub sample: Vec<&'a Fields>,
    pub width: usize,
}

/// The problem, if columns were asked for in an input that has none.
pub(super) fn not_a_table(source: &mut Source<'_>, options: &ReadOptions) -> Option<Problem> {
    let lines = source.look_ahead(|_| false);
    let has_keys = options.columns.is_none() && lines.iter().any(|line| line.text.contains('{'));
    let first = lines.iter().find(|line| !line.text.trim().is_empty())?;
    let is_heading =
        options.column_name.as_ref().is_some_and(|name| same_name(name, first.text.trim()));
    (options.picks_columns() && !has_keys && !is_heading).then(|| {
        problem!(Format, "columns can be picked only in a table, with commas, semicolons or tabs")
            .on_line(first.number)
    })
}

impl<'a> Survey<'a> {
    /// `usual_names` are those of the column that is looked for.
    pub fn new(
        all: &'a [Fields],
        delimiter: char,
        options: &'a ReadOptions,
        usual_names: &[&str],
    ) -> Option<Self> {
        let usual = usual_width(all);
        let wanted = || usual_names.iter().copied().chain(options.column_name.as_deref());
        let names_it = |row: &Fields| {
            row.values.len() + 1 >= usual
                && row.tokens().any(|token| wanted().any(|name| same_name(token, name)))
        };
        let is_data = |row: &Fields| columns::is_data(row, options);
        let for_boards = usual_names == ["board"];
        // Without a name to go by, words may as well be moves.
        let heads = |row: &Fields| {
            names_it(row)
                || is_header(row, options, usual)
                    && (for_boards
                        || row.tokens().any(|token| {
                            token.len() > 1
                                && token.chars().all(char::is_alphabetic)
                                && token != "pass"
                        }) && !row
                            .tokens()
                            .any(|token| whole_number(token).is_some() || looks_like_moves(token)))
        };
        let is_first = |row: &Fields| {
            heads(row)
                || if for_boards {
                    is_data(row)
                } else {
                    row.values.len() == usual && row.used() > 1
                }
        };
        let named = all.iter().take(10).position(|row| names_it(row) && row.used() > 1);
        let (titles, rows) = all.split_at(
            named
                .filter(|&at| {
                    !all[..at].iter().any(|row| for_boards && is_data(row) && !heads(row))
                })
                .or_else(|| all.iter().position(is_first))
                .unwrap_or(0),
        );
        let first = rows.first()?;
        // Blank rows just above the first may be rows of a grid.
        let blanks = titles
            .iter()
            .rev()
            .take_while(|row| row.used() == 0 && row.values.len() == usual && !heads(first));
        let (titles, rows) = all.split_at(titles.len() - blanks.count());
        let mut header =
            Some(first.clone()).filter(|row| heads(row) && (all.len() > 1 || !is_data(row)));
        // A printed data frame has no name over its index.
        if let Some(header) =
            header.as_mut().filter(|header| delimiter == ' ' && header.values.len() + 1 == usual)
        {
            header.values.insert(0, String::new());
        }
        let data = rows.iter().skip(header.iter().len());
        let sample = data.filter(|row| row.used() > 0 && row.values.len() > 1).collect();
        let width = usual.max(header.as_ref().map_or(0, Fields::used));
        Some(Self { options, delimiter, titles, rows, header, sample, width })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.header.iter().flat_map(Fields::tokens)
    }

    pub fn named(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.names().position(|own| same_name(own, name)))
    }

    /// Refuses an input that is only a header, with one of `names` in it.
    pub fn check_has_rows(&self, names: &[&str], record: &str) -> Result<(), Problem> {
        let [row] = self.rows else { return Ok(()) };
        let is_word = |token: &str| {
            token.len() > 1
                && token.chars().all(|c| c.is_alphabetic() || " _".contains(c))
                && !columns::is_run(token, self.options)
        };
        let is_wanted = |token: &str| names.iter().any(|name| same_name(token, name));
        match self.delimiter != ' ' && row.tokens().all(is_word) && row.tokens().any(is_wanted) {
            true => Err(problem!(Format, "no {record} found under the header").on_line(row.line)),
            false => Ok(()),
        }
    }

    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        2 * self
            .sample
            .iter()
            .filter(|row| test(row.values.get(column).map_or("", |it| it)))
            .count()
            > self.sample.len()
    }

    /// Whether the header and most rows have the same number of fields.
    pub fn is_even(&self) -> bool {
        let even = self.sample.iter().filter(|row| row.values.len() == self.width).count();
        2 * even > self.sample.len()
            && self.header.as_ref().is_none_or(|header| header.values.len() == self.width)
    }

    /// The columns that the user asked for, if any.
    pub fn picked_columns(&self) -> Result<Option<Range<usize>>, Problem> {
        let width = self.width;
        match (&self.options.columns, &self.options.column_name) {
            _ if width > MAX_COLUMNS => {
                refuse!(Limit, "the table has more than the limit of {MAX_COLUMNS} columns")
            }
            (Some(columns), _)
                if *columns.start() == 0 || columns.is_empty() || *columns.end() > width =>
            {
                refuse!(Format, "the columns picked must lie within the table's, 1 to {width}")
            }
            (Some(columns), _) => Ok(Some(columns.start() - 1..*columns.end())),
            (None, Some(name)) => match self.named(&[name]) {
                Some(column) => Ok(Some(column..column + 1)),
                None => refuse!(Format, "{}", stated::no_such_column(name, self.names())),
            },
            (None, None) => Ok(None),
        }
    }

    /// Skips what stands above the first row.
    pub fn open(
        &self,
        splitter: Splitter,
        picked: Range<usize>,
        blank_is_empty: bool,
        source: &mut Source<'_>,
        notes: &mut Notes,
    ) -> Result<Rows, Problem> {
        // Where cells may be blank, a blank row above the first is a board too.
        let first_line = match self
            .header
            .as_ref()
            .or(self.titles.iter().rfind(|row| row.used() > 0))
        {
            Some(above) => {
                above.line
                    + 1
                    + above.values.iter().map(|name| name.matches('\n').count() as u64).sum::<u64>()
            }
            None if blank_is_empty => 1,
            None => self.rows[0].line,
        };
        let mut last_skipped = None;
        while source.line_ahead(0).and_then(Result::ok).is_some_and(|line| line.number < first_line)
        {
            last_skipped = source
                .next_line_if(|_| true)
                .filter(|line| !line.text.trim().is_empty())
                .or(last_skipped);
        }
        // A delimiter at the end of every row makes no column.
        let used =
            self.sample.iter().copied().chain(&self.header).map(Fields::used).max().unwrap_or(0);
        let width = self.width.min(used.max(picked.end));
        let rows = Rows {
            keeps_empty_rows: blank_is_empty && picked.len() == self.width,
            ..Rows::new(splitter, width, self.header.clone(), picked.clone())
        };
        if let Some(name) = self
            .options
            .claim
            .as_ref()
            .filter(|name| !rows.other_names.iter().any(|own| same_name(own, name)))
        {
            let names = rows.other_names.iter().map(String::as_str);
            return Err(problem!(Claim, "{}", stated::no_such_column(name, names))
                .on_line(self.rows[0].line));
        }
        let is_plain_header =
            self.header.is_some() && last_skipped.as_ref().is_some_and(|line| line.number == 1);
        match last_skipped.map(|line| line.number) {
            Some(1) if is_plain_header => {
                notes.routine("header", || problem!(Skipped, "line 1 is skipped as a header"))
            }
            Some(1) => notes.once("header", || problem!(Skipped, "line 1 is skipped as a title")),
            Some(last) => notes.once("header", || {
                problem!(Skipped, "lines 1 to {last} are skipped as a title and header")
            }),
            None => {}
        }
        if !self.options.picks_columns() && picked.len() < width {
            let place = match picked.len() {
                1 => format!("column {}", picked.end),
                _ => format!("columns {} to {}", picked.start + 1, picked.end),
            };
            notes.routine("columns", || problem!(Assumed, "each record is read from {place}"));
        }
        Ok(rows)
    }
}
