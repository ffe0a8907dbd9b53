//! A look at the first rows of a table: its titles, its header, and the columns of its records.

use std::collections::HashSet;
use std::ops::Range;

use super::cell_columns;
use super::fields::{Fields, MAX_COLUMNS, Splitter};
use super::table::{Holds, Table};
use crate::extra::{listed, no_such_column, same_name};
use crate::lex::move_words::{has_words, looks_like_moves};
use crate::lex::{Kind, Line, brackets, is_prose};
use crate::marks::{Symbol, characters, whole_number};
use crate::options::{Columns, ReadOptions};
use crate::problem::{Hint, Notes, Problem};
use crate::record::Subject;
use crate::source::{LOOK_AHEAD_RECORDS, Source};
use crate::{problem, refuse};

/// The header is among the first so many rows.
const MOST_TITLES: usize = 10;
/// So many marks side by side are cells, and no names of columns.
const FEWEST_CELLS: usize = 4;

struct Survey<'a> {
    subject: Subject,
    options: &'a ReadOptions,
    header: Option<&'a Fields>,
    /// The rows under the header that have something in them.
    body: Vec<&'a Fields>,
    width: usize,
    is_markdown: bool,
}

/// The table that `lines` are under this delimiter, and its rows; `None` if they do not look like one.
/// A control character as the delimiter stands for one column alone.
pub(crate) fn table_of_lines(
    lines: &[Line],
    delimiter: char,
    subject: Subject,
    options: &ReadOptions,
) -> Option<(Result<Table, Problem>, usize)> {
    let (mut splitter, mut source) = (Splitter::new(delimiter), Source::of_lines(lines));
    let (mut rows, mut at) = (Vec::new(), 0);
    while let Some(line) = lines.get(at) {
        let is_row = line.kind != Kind::Remark && !line.text.trim_matches(' ').is_empty();
        let (row, count) = is_row.then(|| splitter.row_ahead(&mut source, at)).flatten().unzip();
        rows.extend(row.and_then(Result::ok).filter(|row| delimiter != '|' || !row.is_underline()));
        at += count.unwrap_or(1);
    }
    let mut widths =
        Vec::from_iter(rows.iter().map(|row| row.values.len()).filter(|&count| count > 1));
    widths.sort_unstable();
    let width =
        widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(1, |same| same[0]);
    let mut survey = Survey {
        subject,
        options,
        header: None,
        body: Vec::new(),
        width,
        is_markdown: delimiter == '|',
    };
    let header = survey.find_header(&rows);
    let is_title = |row: &&Fields| {
        row.values.len() != width
            && is_prose(&row.values.join(" "), None)
            && !survey.shows_cells(row)
    };
    let above = header.map_or_else(|| rows.iter().take_while(is_title).count(), |at| at + 1);
    // A printed data frame has no name over its index.
    if let Some(at) = header.filter(|&at| delimiter == ' ' && rows[at].values.len() + 1 == width) {
        rows[at].values.insert(0, String::new());
    }
    survey.header = header.map(|at| &rows[at]);
    let is_split = |row: &&Fields| row.values.len() > 1 || width == 1;
    survey.body = rows[above..].iter().filter(|row| row.used() > 0).filter(is_split).collect();
    survey.width = width.max(survey.header.map_or(0, Fields::used));
    let is_even = 2 * survey.body.iter().filter(|row| row.values.len() == survey.width).count()
        > survey.body.len();
    let is_likely = match delimiter {
        ' ' | '|' if width > 1 => is_even && survey.is_worded(),
        '|' => {
            survey.is_worded()
                && lines.iter().any(|line| line.text.trim().replace(':', "-").starts_with("|---"))
        }
        _ if width == 1 => delimiter.is_control() && delimiter != '\t' && header == Some(0),
        _ => 2 * rows[above..].iter().filter(is_split).count() >= rows.len() - above,
    };
    let is_loose = matches!(delimiter, ' ' | '|');
    let picked = match is_likely.then(|| survey.pick())?.transpose()? {
        // Words with a board among them are a sentence, unless a header says otherwise.
        Ok((_, Holds::Text)) if is_loose && header.is_none() => return None,
        Err(_)
            if is_loose
                && !survey.names().any(|name| name == "...")
                && options.columns.is_none() =>
        {
            return None;
        }
        picked => picked,
    };
    let last_above = above.checked_sub(1).map(|at| &rows[at]);
    let first_line =
        last_above.map_or(1, |row| row.line + 1 + row.values.concat().matches('\n').count() as u64);
    let table =
        picked.and_then(|(picked, holds)| survey.open(splitter, picked, holds)).map(|mut table| {
            let skipped = lines
                .iter()
                .filter(|line| line.number < first_line && line.kind != Kind::Empty)
                .count();
            match (skipped, header) {
                (0, _) => {}
                (1, Some(_)) => table.notes.routine("header", || {
                    problem!(Skipped, "line {} is skipped as a header", first_line - 1)
                }),
                _ => table.notes.once("header", || {
                    problem!(
                        Skipped,
                        "lines 1 to {} are skipped as a title and header",
                        first_line - 1
                    )
                }),
            }
            Table { first_line, ..table }
        });
    let line = rows[header.unwrap_or(above).min(rows.len() - 1)].line;
    Some((table.map_err(|problem| problem.on_line(line)), survey.body.len()))
}

/// The table of a data frame. Its header is line 1.
pub(crate) fn table_of_frame(
    names: Vec<String>,
    rows: Vec<Vec<String>>,
    subject: Subject,
    options: &ReadOptions,
) -> Result<Table, Problem> {
    let header = Fields { line: 1, values: names };
    let rows = Vec::from_iter((2..).zip(rows).map(|(line, values)| Fields { line, values }));
    let (body, width) = (rows.iter().take(LOOK_AHEAD_RECORDS).collect(), header.values.len());
    let survey =
        Survey { subject, options, header: Some(&header), body, width, is_markdown: false };
    let picked = if width == 1 { Some((0..1, Holds::Text)) } else { survey.pick()? };
    let Some((picked, holds)) = picked else {
        refuse!(
            Format[Hint::Columns],
            "no column holds a {}; there are {}",
            subject.noun(),
            listed(survey.names())
        );
    };
    let table = survey.open(Splitter::new(','), picked, holds)?;
    Ok(Table { given: rows.into_iter(), ..table })
}

impl Survey<'_> {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.header.into_iter().flat_map(Fields::tokens)
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.names().position(|own| same_name(own, name))
    }

    fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let passes = |row: &&&Fields| test(row.values.get(column).map_or("", |it| it));
        2 * self.body.iter().filter(passes).count() > self.body.len()
    }

    /// Whether a header or a column holds words, as no grid does.
    fn is_worded(&self) -> bool {
        let has_words =
            |column| self.mostly(column, |text| is_prose(text, self.options.cells.as_ref()));
        self.header.is_some_and(|row| row.labels().is_none()) || (0..self.width).any(has_words)
    }

    fn is_mark(&self, token: &str) -> bool {
        let usual = || !matches!(Symbol::of(token), Symbol::Unknown | Symbol::Number);
        self.options.cells.as_ref().map_or_else(usual, |cells| cells.code(token).is_some())
    }

    /// Whether a field is several marks with nothing between them, but for so many `slips`.
    fn is_run(&self, field: &str, slips: usize) -> bool {
        let field = if field.contains('.') { field.trim() } else { field };
        let are_digits = field.bytes().all(|byte| byte.is_ascii_digit());
        field.chars().nth(2).is_some()
            && (are_digits || !self.is_mark(field.trim()))
            && characters(field).filter(|token| !self.is_mark(token)).nth(slips).is_none()
            && !is_prose(field, self.options.cells.as_ref())
    }

    /// Whether a field looks like a whole board.
    fn holds_board(&self, field: &str) -> bool {
        let rows = field.replace("\\n", "/").replace('\n', "/");
        let is_cells = |row: &str| {
            row.len() < 3 && !row.contains(char::is_numeric) || self.is_run(row.trim(), 1)
        };
        rows.matches('/').nth(1).is_some()
            && rows.split('/').all(|row| is_cells(row) || row.contains('|'))
            || brackets::start(field, None) == Some(0) && field.len() > 16 && !field.contains('{')
            || self.is_run(field, usize::from(field.contains(['.', 'X', 'O'])))
                && self.options.rules.is_whole_board(field.chars().count())
    }

    /// Whether a row has a board in it, if perhaps a broken one.
    fn shows_cells(&self, row: &Fields) -> bool {
        let is_cell = |token| self.is_mark(token) || Symbol::of(token).is_number();
        let cells = cell_columns::longest_run(row.tokens().map(is_cell));
        let is_marked = cells.clone().any(|at| !row.get(at).is_empty());
        cells.len() >= FEWEST_CELLS && is_marked
            || cell_columns::longest_run(row.tokens().map(|token| self.is_run(token, 0))).len() > 2
            || row.values.iter().any(|field| self.holds_board(field))
    }

    /// The row that has a wanted name, or else the last that names columns before any record.
    fn find_header(&self, rows: &[Fields]) -> Option<usize> {
        let rows = &rows[..rows.len().min(MOST_TITLES)];
        let is_wanted = |token: &str| match &self.options.columns {
            Some(Columns::Named(name)) if same_name(token, name) => true,
            _ => [Subject::Boards, Subject::Games]
                .iter()
                .flat_map(|it| it.keys())
                .any(|name| same_name(token, name)),
        };
        let is_wide = |row: &Fields| {
            row.values.len() + 1 >= self.width && (row.values.len() > 1 || self.width == 1)
        };
        let counts = |row: &Fields| {
            let numbers = Vec::from_iter(row.tokens().filter_map(whole_number));
            2 * numbers.len() > self.width.max(6)
                && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
                && !row.tokens().any(|token| matches!(Symbol::of(token), Symbol::X | Symbol::O))
        };
        let is_word = |token: &&str| token.contains(char::is_alphabetic) && !self.is_mark(token);
        let is_record = |row: &Fields| match (self.subject, &self.options.columns) {
            (Subject::Boards, _) => self.shows_cells(row) && !counts(row),
            (_, Some(Columns::Range(range))) => !has_words(row.get(range.start() - 1)),
            _ => {
                let is_moves = |token| whole_number(token).is_some() || looks_like_moves(token);
                row.tokens().any(is_moves) || !row.tokens().any(has_words)
            }
        };
        let is_named = |row: &Fields| is_wide(row) && row.tokens().any(is_wanted);
        let names_columns = |row: &Fields| {
            is_wide(row)
                && (self.width > 1 || self.is_markdown)
                && (counts(row) || 2 * row.tokens().filter(is_word).count() >= self.width)
        };
        let first_record =
            rows.iter().position(|row| is_record(row) && !is_named(row) && is_wide(row));
        let above = &rows[..first_record.unwrap_or(rows.len())];
        // Nothing tells a title from a game, so there a name counts wherever it stands.
        let named = if self.subject == Subject::Games { rows } else { above };
        named.iter().position(is_named).or_else(|| match first_record {
            Some(_) => above.iter().rposition(names_columns),
            None => above.iter().position(names_columns),
        })
    }

    /// The columns of the records; `None` if nothing shows that this is a table.
    fn pick(&self) -> Result<Option<(Range<usize>, Holds)>, Problem> {
        let (width, noun) = (self.width, self.subject.noun());
        let picked = match &self.options.columns {
            _ if width > MAX_COLUMNS => {
                refuse!(Limit, "the table has more than the limit of {MAX_COLUMNS} columns")
            }
            _ if self.header.is_some() && self.body.is_empty() => {
                refuse!(Format, "no {noun} found under the header")
            }
            Some(Columns::Range(range))
                if *range.start() == 0 || range.is_empty() || *range.end() > width =>
            {
                refuse!(Format, "the columns picked must lie within the table's, 1 to {width}")
            }
            Some(Columns::Range(range)) => range.start() - 1..*range.end(),
            Some(Columns::Named(name)) => match self.named(name) {
                Some(column) => column..column + 1,
                None => refuse!(Format, "{}", no_such_column(name, self.names())),
            },
            None if self.subject == Subject::Games => return self.pick_moves(),
            None => return self.pick_boards(),
        };
        let are_rows =
            picked.clone().all(|column| self.mostly(column, |text| self.is_run(text, 0)));
        let are_cells = self.subject == Subject::Boards && picked.len() > 1 && !are_rows;
        Ok(Some((picked, if are_cells { Holds::Cell(Vec::new()) } else { Holds::Text })))
    }

    /// Of several names the fullest is meant, since `moves` may also be a count.
    fn pick_moves(&self) -> Result<Option<(Range<usize>, Holds)>, Problem> {
        let length = |&column: &usize| self.body.iter().map(|row| row.get(column).len()).max();
        let named = Subject::Games
            .keys()
            .iter()
            .rev()
            .filter_map(|name| self.named(name))
            .max_by_key(length);
        let is_count = |column: &usize| {
            self.named("board").is_some()
                && self.mostly(*column, |it| it.len() < 4 && whole_number(it).is_some())
        };
        match named.filter(|column| !is_count(column)) {
            Some(column) => Ok(Some((column..column + 1, Holds::Text))),
            None if self.named("board").is_some() => {
                refuse!(Format[Hint::Check], "this is a table of boards")
            }
            None if self.header.is_none() => Ok(None),
            None => refuse!(
                Format[Hint::Columns],
                "no column is called \"moves\"; there are {}",
                listed(self.names())
            ),
        }
    }

    fn pick_boards(&self) -> Result<Option<(Range<usize>, Holds)>, Problem> {
        let (width, rules) = (self.width, &self.options.rules);
        let only = |column| Ok(Some((column..column + 1, Holds::Text)));
        let has_boards = |column: &usize| self.mostly(*column, |text| self.holds_board(text));
        // A column called `board` may also hold ids, or be the first of many under a merged header.
        let named = self.named("board");
        if self.names().any(|name| name == "...") {
            refuse!(Mark, "\"...\" stands for columns that were left out; print them all");
        } else if let Some(column) =
            named.filter(|it| width == 1 || self.named("rules").is_some() || has_boards(it))
        {
            return only(column);
        }
        let length =
            |column: usize| self.body.first().map_or(0, |row| row.cells(column).chars().count());
        let runs = Vec::from_iter(
            (0..width).map(|at| (at, self.mostly(at, |it| self.is_run(it, 0)).then(|| length(at)))),
        );
        let is_board = |rows: &&[(usize, Option<usize>)]| {
            rows.len() > 1 && rows[0].1.is_some_and(|cols| rules.expects(rows.len(), cols))
        };
        if let Some(rows) = runs.chunk_by(|a, b| a.1 == b.1).find(is_board) {
            return Ok(Some((rows[0].0..rows[0].0 + rows.len(), Holds::Text)));
        }
        let cells = cell_columns::find(&self.body, self.header, width, self.options);
        match (&Vec::from_iter((0..width).filter(has_boards).take(2))[..], cells, named) {
            (&[column], cells, _)
                if cells.is_err() || self.mostly(column, |it| it.contains('/')) =>
            {
                only(column)
            }
            (_, Ok(cells), _) => Ok(Some((cells, Holds::Cell(Vec::new())))),
            (.., Some(column)) if width < 9 || self.mostly(column, |text| text.len() >= 9) => {
                only(column)
            }
            ([this, that], ..) => refuse!(
                Ambiguous[Hint::Columns],
                "columns {} and {} both hold boards",
                this + 1,
                that + 1
            ),
            _ if Subject::Games.keys().iter().any(|name| self.named(name).is_some()) => {
                refuse!(Format[Hint::Replay], "this is a table of games")
            }
            (_, Err(Range { start, end }), _) if width >= 9 => {
                let found = match end - start {
                    0 | 1 => "no run of columns holds marks".into(),
                    count => format!(
                        "columns {} to {end} look like cells, but {count} cells make no board",
                        start + 1
                    ),
                };
                refuse!(Shape[Hint::Columns, Hint::Size, Hint::Cells], "{found}")
            }
            _ => Ok(None),
        }
    }

    fn open(
        &self,
        splitter: Splitter,
        picked: Range<usize>,
        mut holds: Holds,
    ) -> Result<Table, Problem> {
        let mut notes = Notes::default();
        // A delimiter at the end of every row makes no column.
        let used =
            self.body.iter().copied().chain(self.header).map(Fields::used).max().unwrap_or(0);
        let (width, mut taken) = (self.width.min(used.max(picked.end)), HashSet::new());
        let name = |column: usize| match self.header.map_or("", |header| header.get(column)) {
            "" => format!("column_{}", column + 1),
            name if taken.insert(name) => name.into(),
            name => format!("{name}_{}", column + 1),
        };
        let other_names = Vec::from_iter((0..picked.start).chain(picked.end..width).map(name));
        let is_missing = |name: &&String| !other_names.iter().any(|own| same_name(own, name));
        if let Some(name) = self.options.claim.as_ref().filter(is_missing) {
            refuse!(Claim, "{}", no_such_column(name, other_names.iter().map(String::as_str)));
        } else if self.options.columns.is_none() && picked.len() < width {
            let place = match picked.len() {
                1 => format!("column {}", picked.end),
                _ => format!("columns {} to {}", picked.start + 1, picked.end),
            };
            notes.routine("columns", || problem!(Assumed, "each record is read from {place}"));
        }
        if let Holds::Cell(sequence) = &mut holds {
            *sequence =
                cell_columns::sequence(picked.clone(), self.header, self.options.order, &mut notes);
        }
        let has_blank = |row: &&&Fields| picked.clone().any(|column| row.get(column).is_empty());
        let blank_is_empty = matches!(holds, Holds::Cell(_))
            && 2 * self.body.iter().filter(has_blank).count() > self.body.len();
        let has_number =
            |row: &&Fields| picked.clone().any(|at| Symbol::of(row.get(at)) == Symbol::Number);
        let labels = self.header.and_then(Fields::labels);
        let is_frame = labels == Some(picked.len()) && !self.body.iter().any(has_number);
        let (given, header) = (Vec::new().into_iter(), self.header.cloned());
        Ok(Table {
            splitter,
            given,
            first_line: 1,
            width,
            header,
            is_numbered: labels.is_some(),
            is_frame,
            picked,
            holds,
            other_names,
            blank_is_empty,
            notes,
        })
    }
}
