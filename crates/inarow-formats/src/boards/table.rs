//! Tables, with a board in each row.

use std::ops::Range;

use inarow::Board;

use super::alphabet::{Alphabet, Ballot, Marks};
use super::blocks::Block;
use super::columns::{self, is_header};
use super::decor::{is_prose, is_remark};
use super::fields::{Fields, MAX_COLUMNS, Splitter};
use super::shape::Shaper;
use super::symbol::{Symbol, whole_number};
use super::{BoardOptions, grids};
use crate::record::{Notes, refuse};
use crate::source::{Line, Source};
use crate::{ReadError, Record};

/// A quoted field may run over this many lines.
const MAX_LINES_IN_A_ROW: usize = 64;

pub(super) struct Table {
    splitter: Splitter,
    /// The columns of the cells; or the one column that holds whole boards.
    cells: Range<usize>,
    width: usize,
    header: Option<Vec<String>>,
    /// Empty cells are left blank, so a row may end early.
    blank_is_empty: bool,
    pub alphabet: Alphabet,
}

/// ARFF declarations, and comments.
fn is_preamble(line: &str, options: &BoardOptions) -> bool {
    let arff = line.trim_start().starts_with(['%', '@'])
        && options.cells.as_ref().is_none_or(|cells| cells.code(&line.trim_start()[..1]).is_none());
    // A header may well start with `#`, the number of the row.
    arff || is_remark(line, options.cells.as_ref())
        && !["#,", "#;", "#\t"].iter().any(|start| line.starts_with(start))
}

fn holds_whole_board(token: &str) -> bool {
    token.matches('/').count() >= 2
        && token.contains(['.', 'X', 'O', 'x', 'o'])
        && !is_prose(token, None)
}

/// The delimiter that makes a table of the lines, if one does.
fn find_delimiter(lines: &[&Line], options: &BoardOptions) -> Option<char> {
    let given = options.rules.size().map(|(rows, cols)| rows.saturating_mul(cols).max(2));
    let fewest =
        options.columns.as_ref().map_or(given.unwrap_or(9).min(9), |columns| *columns.end());
    let score = |delimiter: char| {
        let is_row = |line: &&&Line| {
            let mut fields = line.text.split(delimiter).map(super::split::unquoted);
            line.text.contains(delimiter)
                && (fields.clone().nth(fewest.max(1) - 1).is_some()
                    || fields.any(|field| {
                        field.eq_ignore_ascii_case("board")
                            || holds_whole_board(field) && delimiter != '\t'
                    }))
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

impl Table {
    /// Looks ahead, and if the input is a table, moves on to its first row. An error is for the
    /// whole input, and comes with its line.
    pub fn open(
        source: &mut Source<'_>,
        options: &BoardOptions,
        notes: &mut Notes,
    ) -> Result<Option<Self>, (u64, ReadError)> {
        let all = source.look_ahead(|_| false);
        let lines: Vec<_> = all
            .iter()
            .copied()
            .filter(|line| {
                !line.text.trim_matches(' ').is_empty() && !is_preamble(&line.text, options)
            })
            .collect();
        let Some(delimiter) = find_delimiter(&lines, options) else {
            return match (&options.columns, lines.first()) {
                (Some(_), Some(line)) => Err((
                    line.number,
                    ReadError::new("--columns needs a table, with commas, semicolons or tabs"),
                )),
                _ => Ok(None),
            };
        };
        let mut splitter = Splitter::new(delimiter);
        let mut split = |line: &Line| {
            let values = splitter
                .fields(&line.text)
                .or_else(|| splitter.fields(&format!("{}\"", line.text)));
            Fields { line: line.number, values: values.unwrap_or_default() }
        };
        let rows: Vec<Fields> = lines.iter().map(|line| split(line)).collect();
        let mut widths: Vec<_> =
            rows.iter().map(|row| row.values.len()).filter(|&width| width > 1).collect();
        widths.sort_unstable();
        let usual =
            widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(1, |same| same[0]);

        // Above the first row that is mostly marks there are only titles, and perhaps a header.
        let header_like = |row: &Fields| {
            is_header(row, options, usual)
                || row.tokens().any(|token| token.eq_ignore_ascii_case("board"))
        };
        let start =
            rows.iter().position(|row| header_like(row) || is_data(row, options)).unwrap_or(0);
        let header = rows
            .get(start)
            .filter(|row| header_like(row) && (rows.len() > 1 || !is_data(row, options)));
        let data = &rows[(start + usize::from(header.is_some())).min(rows.len())..];
        let first_line = header.map(|header| header.line + 1).unwrap_or_else(|| {
            rows[..start].iter().rfind(|row| row.used() > 0).map_or(1, |title| title.line + 1)
        });
        let width = usual.max(header.map_or(0, Fields::used));
        let at_start = |error| (rows.get(start).map_or(1, |row| row.line), error);

        let sample: Vec<_> = data
            .iter()
            .filter(|row| row.used() > 0 && row.values.len() > 1)
            .map(|row| Fields { line: row.line, values: row.values.clone() })
            .collect();
        let named = header
            .and_then(|header| header.tokens().position(|name| name.eq_ignore_ascii_case("board")));
        let named = named
            .filter(|&column| sample.iter().any(|row| row.get(column).len() >= 4) || width < 9);
        let whole = || {
            (0..width).find(|&column| {
                2 * sample.iter().filter(|row| holds_whole_board(row.get(column))).count()
                    > sample.len()
            })
        };
        let found = match (&options.columns, named.or_else(whole)) {
            _ if width > MAX_COLUMNS => Err(ReadError::new(format!(
                "the table has more than the limit of {MAX_COLUMNS} columns"
            ))),
            (Some(columns), _)
                if *columns.start() == 0 || columns.is_empty() || *columns.end() > width =>
            {
                Err(ReadError::new(format!(
                    "--columns must lie within the table's columns, 1 to {width}"
                )))
            }
            (Some(columns), _) => Ok(columns.start() - 1..*columns.end()),
            (None, Some(column)) => Ok(column..column + 1),
            (None, None) => columns::find(&sample, width, options),
        };
        // A wide grid looks like a table whose rows are as many as its columns.
        let height = 1 + rows[start.min(rows.len())..]
            .windows(2)
            .take_while(|pair| pair[1].line == pair[0].line + 1)
            .count();
        let (rules, free) = (&options.rules, options.columns.is_none());
        let grid_width = rules.size().is_some_and(|(rows, cols)| {
            rows > 1 && (cols..=cols.saturating_add(2)).contains(&width)
        });
        let cells = match found {
            Err(_)
                if free
                    && (grid_width
                        || height.abs_diff(width) <= 1
                            && height >= 9
                            && (height != width || rules.resolve_flat(width - 1).is_err())) =>
            {
                return Ok(None);
            }
            Ok(cells)
                if free
                    && header.is_none()
                    && cells.len() == width
                    && height == width
                    && rules.resolve(width, width).is_ok_and(|rules| rules.cols() == width) =>
            {
                return Ok(None);
            }
            found => found.map_err(at_start)?,
        };

        let tokens = || sample.iter().flat_map(|row| cells.clone().map(|column| row.get(column)));
        let mut ballot = Ballot::default();
        for row in &sample {
            match Block::of_text(row.line, row.get(cells.start)) {
                Ok(block) if cells.len() == 1 => block.vote(&mut ballot),
                _ => ballot.add_row(cells.clone().map(|column| row.get(column))),
            }
        }
        let alphabet = options.cells.clone().map_or_else(|| ballot.decide(), Alphabet::own);
        let blank_is_empty =
            alphabet.code("") == Some(0) && !tokens().any(|token| alphabet.spells_empty(token));
        let header = header.map(|header| header.tokens().map(String::from).collect());

        let first_line = if header.is_none() {
            data.first()
                .filter(|_| first_line == 1 && !blank_is_empty)
                .map_or(first_line, |row| row.line)
        } else {
            first_line
        };
        let last_skipped = all
            .iter()
            .rfind(|line| line.number < first_line && !line.text.trim().is_empty())
            .map(|line| line.number);
        match last_skipped {
            Some(1) => notes.once("header", || "line 1 is skipped as a header or title".into()),
            Some(last) => notes
                .once("header", || format!("lines 1 to {last} are skipped as a title and header")),
            None => {}
        }
        if free && cells.len() < width {
            let place = if cells.len() == 1 {
                format!("column {}", cells.end)
            } else {
                format!("columns {} to {}", cells.start + 1, cells.end)
            };
            notes.routine("columns", || {
                format!("boards are read from {place}; --columns changes that")
            });
        }
        let skipped = all.iter().filter(|line| line.number < first_line).count();
        (0..skipped).for_each(|_| drop(source.next_line_if(|_| true)));
        Ok(Some(Self { splitter, cells, width, header, blank_is_empty, alphabet }))
    }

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
            let line = match source.next_line()? {
                Ok(line) => line,
                Err(failure) => return Some(Record::failed(failure.line, failure.message)),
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
                let content = self.board(&row, options, notes);
                let columns = self.others().map(|column| {
                    row.values.get_mut(column).map(std::mem::take).unwrap_or_default()
                });
                return Some(Record { line: number, columns: columns.collect(), content });
            }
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
            return grids::one_board(&block, &shaper).map(|shaped| shaped.accept(notes, row.line));
        }
        let rules = options.rules.resolve_flat(self.cells.len())?;
        let mut marks = Marks::new(&self.alphabet);
        if let Some(column) = self.cells.clone().find(|&column| !marks.push(row.get(column))) {
            refuse!("column {}: {}", column + 1, self.alphabet.objection(row.get(column)));
        }
        marks.check()?.tell(notes);
        Ok(shaper.flat(marks.codes, rules))
    }
}

/// Whether a row is a board, if perhaps a broken one, rather than a title.
fn is_data(row: &Fields, options: &BoardOptions) -> bool {
    let is_mark = |token: &&str| match &options.cells {
        Some(cells) => cells.code(token).is_some(),
        None => !matches!(Symbol::of(token), Symbol::Unknown | Symbol::Number),
    };
    let filled = || row.tokens().filter(|token| !token.is_empty());
    let lone_id = filled().count() == 1
        && filled().all(|token| whole_number(token).is_some_and(|id| id < 1900));
    row.values.len() > 1
        && (filled().any(|token| is_mark(&token) || holds_whole_board(token)) || lone_id)
}
