//! A look at the first lines of an input: is it a table, and if so, how is it laid out?

use std::ops::Range;

use super::BoardOptions;
use super::alphabet::{Alphabet, Ballot};
use super::blocks::Block;
use super::columns::{self, is_header};
use super::decor::is_prose;
use super::fields::{Fields, MAX_COLUMNS, Splitter};
use super::split::unquoted;
use super::symbol::{Symbol, whole_number};
use super::table::{Table, is_preamble};
use crate::record::{Notes, refuse};
use crate::source::{Failure, Line, Source};
use crate::{ReadError, list};

/// If the input is a table, moves on to its first row. A failure is for the whole input.
pub(super) fn open_table(
    source: &mut Source<'_>,
    options: &BoardOptions,
    notes: &mut Notes,
) -> Result<Option<Table>, Failure> {
    let all = source.look_ahead(|_| false);
    let mut lines = all.clone();
    lines.retain(|line| {
        !line.text.trim_matches(' ').is_empty() && !is_preamble(&line.text, options)
    });
    let is_list = |text: &str| {
        list::opens(text) && text.trim_end_matches([',', ' ']).ends_with([']', '}', ')'])
    };
    let lists = lines.iter().filter(|line| is_list(&line.text)).count();
    if options.columns.is_none() && 2 * lists >= lines.len() {
        return Ok(None);
    }
    let Some(delimiter) = find_delimiter(&lines, options) else {
        let message = "--columns needs a table, with commas, semicolons or tabs".into();
        let misplaced = lines.first().filter(|_| options.columns.is_some());
        return misplaced.map_or(Ok(None), |line| Err(Failure { line: line.number, message }));
    };
    let mut splitter = Splitter::new(delimiter);
    let rows: Vec<_> = lines.iter().map(|line| splitter.sample(line)).collect();
    let survey = Survey::new(&rows, options);
    let cells = survey.cell_columns();
    if options.columns.is_none() && survey.is_one_grid(cells.as_ref().ok()) {
        return Ok(None);
    }
    let cells =
        cells.map_err(|error| Failure { line: survey.rows[0].line, message: error.to_string() })?;
    let alphabet = options.cells.clone().map_or_else(|| survey.alphabet(&cells), Alphabet::own);
    let spelled =
        |row: &&Fields| cells.clone().any(|column| alphabet.spells_empty(row.get(column)));
    let blank_is_empty = alphabet.code("") == Some(0) && !survey.sample.iter().any(spelled);

    let first_line = survey.first_line(blank_is_empty);
    let skipped = &all[..all.partition_point(|line| line.number < first_line)];
    if let Some(last) = skipped.iter().rfind(|line| !line.text.trim().is_empty()) {
        notes.once("header", || match last.number {
            1 => "line 1 is skipped as a header or title".into(),
            last => format!("lines 1 to {last} are skipped as a title and header"),
        });
    }
    if options.columns.is_none() && cells.len() < survey.width {
        let place = match cells.len() {
            1 => format!("column {}", cells.end),
            _ => format!("columns {} to {}", cells.start + 1, cells.end),
        };
        notes
            .routine("columns", || format!("boards are read from {place}; --columns changes that"));
    }
    (0..skipped.len()).for_each(|_| drop(source.next_line_if(|_| true)));
    let header = survey.header.map(|header| header.tokens().map(String::from).collect());
    let (width, sequence) = (survey.width, columns::sequence(cells.clone(), survey.header, notes));
    Ok(Some(Table {
        splitter,
        cells,
        sequence,
        width,
        header,
        blank_is_empty,
        alphabet,
        rows_read: 0,
    }))
}

/// The delimiter that makes a table of the lines, if one does.
fn find_delimiter(lines: &[&Line], options: &BoardOptions) -> Option<char> {
    let given = options.rules.size().map(|(rows, cols)| rows.saturating_mul(cols).max(2));
    let fewest =
        options.columns.as_ref().map_or(given.unwrap_or(9).min(9), |columns| *columns.end());
    let score = |delimiter: char| {
        let is_row = |line: &&&Line| {
            let mut fields = line.text.split(delimiter).map(unquoted);
            let shows_boards =
                |field| names_boards(field) || holds_board(field) && delimiter != '\t';
            let in_colour_codes = delimiter == ';' && line.text.contains("\x1b[");
            line.text.contains(delimiter)
                && !in_colour_codes
                && (fields.clone().nth(fewest.max(1) - 1).is_some() || fields.any(shows_boards))
        };
        let body: Vec<_> = lines.iter().skip_while(|line| !is_row(line)).collect();
        let split = body.iter().filter(|line| line.text.contains(delimiter)).count();
        (2 * split > body.len()).then(|| body.into_iter().filter(is_row).count())
    };
    let scores =
        ['\t', ',', ';'].into_iter().filter_map(|delimiter| Some((delimiter, score(delimiter)?)));
    let found = scores.max_by_key(|&(_, rows)| rows).map(|(delimiter, _)| delimiter);
    found.or(options.columns.as_ref().and_then(|_| {
        ['\t', ';', ','].into_iter().find(|&c| lines.iter().any(|line| line.text.contains(c)))
    }))
}

fn names_boards(token: &str) -> bool {
    token.eq_ignore_ascii_case("board")
}

fn holds_board(token: &str) -> bool {
    token.matches('/').count() >= 2
        && token.contains(['.', 'X', 'O', 'x', 'o'])
        && !is_prose(token, None)
}

/// Whether a row is a board, if perhaps a broken one, rather than a title.
fn is_data(row: &Fields, options: &BoardOptions) -> bool {
    let is_mark = |token| match &options.cells {
        Some(cells) => cells.code(token).is_some(),
        None => !matches!(Symbol::of(token), Symbol::Unknown | Symbol::Number),
    };
    let filled = || row.tokens().filter(|token| !token.is_empty());
    // A lone number is the id of an empty board, unless it looks like a year.
    let lone_id = filled().count() == 1
        && filled().all(|token| whole_number(token).is_some_and(|id| id < 1900));
    row.values.len() > 1 && (filled().any(|token| is_mark(token) || holds_board(token)) || lone_id)
}

struct Survey<'a> {
    options: &'a BoardOptions,
    titles: &'a [Fields],
    /// From the header, if there is one. Never empty.
    rows: &'a [Fields],
    header: Option<&'a Fields>,
    /// The rows under the header that have something in them.
    sample: Vec<&'a Fields>,
    width: usize,
}

impl<'a> Survey<'a> {
    fn new(all: &'a [Fields], options: &'a BoardOptions) -> Self {
        let mut widths: Vec<_> =
            all.iter().map(|row| row.values.len()).filter(|&n| n > 1).collect();
        widths.sort_unstable();
        let commonest = widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len());
        let usual = commonest.map_or(1, |same| same[0]);
        let heads = |row: &Fields| is_header(row, options, usual) || row.tokens().any(names_boards);
        let start = all.iter().position(|row| heads(row) || is_data(row, options));
        let (titles, rows) = all.split_at(start.unwrap_or(0));
        let header =
            rows.first().filter(|row| heads(row) && (all.len() > 1 || !is_data(row, options)));
        let data = rows.iter().skip(header.iter().len());
        let sample = data.filter(|row| row.used() > 0 && row.values.len() > 1).collect();
        let width = usual.max(header.map_or(0, Fields::used));
        Self { options, titles, rows, header, sample, width }
    }

    /// The columns of the cells; or the one column that holds whole boards.
    fn cell_columns(&self) -> Result<Range<usize>, ReadError> {
        let width = self.width;
        if width > MAX_COLUMNS {
            refuse!("the table has more than the limit of {MAX_COLUMNS} columns");
        }
        if self.header.is_some() && self.sample.is_empty() && self.options.columns.is_none() {
            refuse!("no board found under the header");
        }
        if let Some(columns) = &self.options.columns {
            if *columns.start() == 0 || columns.is_empty() || *columns.end() > width {
                refuse!("--columns must lie within the table's columns, 1 to {width}");
            }
            return Ok(columns.start() - 1..*columns.end());
        }
        let names = || self.header.into_iter().flat_map(Fields::tokens);
        let named = names().position(names_boards);
        let mostly = |test: fn(&str) -> bool, column| {
            2 * self.sample.iter().filter(|row| test(row.get(column))).count() > self.sample.len()
        };
        // A column called `board` may also hold ids, or be the first of many under a merged header.
        let is_own_output =
            ["source", "rules", "status"].iter().all(|own| names().any(|n| n == *own));
        let sure =
            named.filter(|&column| is_own_output || width < 9 || mostly(holds_board, column));
        let only = |column| column..column + 1;
        match sure.or_else(|| (0..width).find(|&column| mostly(holds_board, column))) {
            Some(column) => Ok(only(column)),
            None => columns::find(&self.sample, width, self.options).or_else(|error| {
                named
                    .filter(|&column| mostly(|text| text.len() >= 9, column))
                    .map(only)
                    .ok_or(error)
            }),
        }
    }

    /// A wide grid looks like a table whose rows are as many as its columns, give or take labels.
    fn is_one_grid(&self, cells: Option<&Range<usize>>) -> bool {
        let (rules, width) = (&self.options.rules, self.width);
        let height = self.rows.chunk_by(|a, b| a.line + 1 == b.line).next().map_or(0, <[_]>::len);
        if let Some(cells) = cells {
            let square = self.header.is_none() && cells.len() == width && height == width;
            return square && rules.resolve(width, width).is_ok_and(|rules| rules.cols() == width);
        }
        let as_wide_as_given = rules.size().is_some_and(|(rows, cols)| {
            rows > 1 && (cols..=cols.saturating_add(2)).contains(&width)
        });
        let may_be_labelled_boards = height == width && rules.resolve_flat(width - 1).is_ok();
        as_wide_as_given || height >= 9 && height.abs_diff(width) <= 1 && !may_be_labelled_boards
    }

    fn alphabet(&self, cells: &Range<usize>) -> Alphabet {
        let mut ballot = Ballot::default();
        for row in &self.sample {
            match Block::of_text(row.line, row.get(cells.start)) {
                Ok(block) if cells.len() == 1 => block.vote(&mut ballot),
                _ => ballot.add_cells(row.tokens().take(cells.end).skip(cells.start)),
            }
        }
        ballot.decide()
    }

    /// Where the boards begin. Where cells may be blank, a blank row above the first is one too.
    fn first_line(&self, blank_is_empty: bool) -> u64 {
        match self.header.or(self.titles.iter().rfind(|row| row.used() > 0)) {
            Some(above) => above.line + 1,
            None if blank_is_empty => 1,
            None => self.rows[0].line,
        }
    }
}
