//! A look at the first lines of an input: is it a table, and if so, how is it laid out?

use std::ops::Range;

use super::boards::{self, BoardTable, Holds};
use super::columns::{self, holds_board, is_header};
use super::fields::{Fields, MAX_COLUMNS, Splitter};
use super::rows::{Rows, is_preamble, is_underline};
use crate::extra::{listed, same_name};
use crate::problem::{Hint, Problem, problem, refuse};
use crate::read::detect::{self, Extent};
use crate::read::games::looks_like_moves;
use crate::read::grid::labels;
use crate::read::grid::lines::is_prose;
use crate::read::marks::{Alphabet, Ballot, whole_number};
use crate::read::options::ReadOptions;
use crate::read::source::Source;
use crate::read::{list, stated};
use crate::record::Notes;

/// The names of a column that holds moves, the likeliest first.
pub(crate) const MOVES: [&str; 6] =
    ["moves", "history", "move list", "move sequence", "move history", "actions"];

/// The first rows under each delimiter that most of them have, the likeliest first. Nothing if the
/// input is mostly lists.
fn samples(source: &mut Source<'_>, options: &ReadOptions) -> Vec<(Splitter, Vec<Fields>)> {
    let is_content = |text: &str| !text.trim_matches(' ').is_empty() && !is_preamble(text, options);
    let lines = source.look_ahead(|_| false);
    let texts = || lines.iter().map(|line| line.text.as_str()).filter(|text| is_content(text));
    let is_list = |text: &&str| {
        list::start(text, None).is_some()
            && text.trim_end_matches([',', ' ']).ends_with([']', '}', ')'])
    };
    if options.columns.is_none() && 2 * texts().filter(is_list).count() >= texts().count() {
        return Vec::new();
    }
    let occurs = |c: &char| texts().any(|text| text.contains(*c) && !text.contains("\x1b["));
    let delimiters: Vec<_> = [';', ',', '\t', '|', ' '].into_iter().filter(occurs).collect();
    let (count, mut found) = (lines.len(), Vec::new());
    for delimiter in delimiters {
        let (mut splitter, mut rows, mut at) = (Splitter::new(delimiter), Vec::new(), 0);
        while at < count {
            let wanted = source
                .line_ahead(at)
                .and_then(Result::ok)
                .is_some_and(|line| is_content(&line.text));
            let (row, lines) = wanted.then(|| splitter.row_ahead(source, at)).flatten().unzip();
            rows.extend(
                row.and_then(Result::ok).filter(|row| delimiter != '|' || !is_underline(row)),
            );
            at += lines.unwrap_or(1);
        }
        let body: Vec<_> = rows.iter().skip_while(|row| row.values.len() < 2).collect();
        if 2 * body.iter().filter(|row| row.values.len() > 1).count() > body.len()
            || options.picks_columns()
        {
            found.push((splitter, rows));
        }
    }
    // Spaces and bars are in many things that are no tables; otherwise the most even split wins.
    found.sort_by_cached_key(|(splitter, rows)| {
        let width = usual_width(rows);
        let even = rows.iter().filter(|row| row.values.len() == width).count();
        (
            splitter.delimiter == ' ',
            splitter.delimiter == '|',
            std::cmp::Reverse(even * width.min(9)),
        )
    });
    found
}

fn usual_width(rows: &[Fields]) -> usize {
    let mut widths: Vec<_> = rows.iter().map(|row| row.values.len()).filter(|&n| n > 1).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(1, |same| same[0])
}

struct Survey<'a> {
    options: &'a ReadOptions,
    delimiter: char,
    titles: &'a [Fields],
    /// From the header, if there is one. Never empty.
    rows: &'a [Fields],
    header: Option<Fields>,
    /// The rows under the header that have something in them.
    sample: Vec<&'a Fields>,
    width: usize,
}

/// If the input is a table of boards, moves on to its first row. A problem is for the whole input.
pub(crate) fn open_boards(
    source: &mut Source<'_>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Option<(BoardTable, Alphabet)>, Problem> {
    let mut refusal = None;
    for (splitter, rows) in samples(source, options) {
        let Some(survey) = Survey::new(&rows, splitter.delimiter, options, &["board"]) else {
            continue;
        };
        let found = survey.board_columns();
        if !survey.is_table(found.as_ref().ok().map(|found| &found.0)) {
            continue;
        }
        let (picked, holds_cells) = match found {
            Ok(found) => found,
            Err(problem) => {
                refusal = refusal.or(Some(problem.on_line(survey.rows[0].line)));
                continue;
            }
        };
        survey.check_extent(&picked, notes)?;
        let alphabet = options
            .cells
            .clone()
            .map_or_else(|| survey.alphabet(&picked, holds_cells), Alphabet::own);
        let spelled =
            |row: &&Fields| picked.clone().any(|column| alphabet.spells_empty(row.get(column)));
        let blank_is_empty =
            holds_cells && alphabet.code("") == Some(0) && !survey.sample.iter().any(spelled);
        let holds = match holds_cells {
            true => Holds::Cell(columns::sequence(picked.clone(), survey.header.as_ref(), notes)),
            false => Holds::Text,
        };
        let rows = survey.open(splitter, picked, blank_is_empty, source, notes)?;
        return Ok(Some((BoardTable { rows, holds, blank_is_empty }, alphabet)));
    }
    match refusal.or_else(|| not_a_table(source, options)) {
        Some(problem) => Err(problem),
        None => Ok(None),
    }
}

/// If the input is a table of games, moves on to its first row.
pub(crate) fn open_games(
    source: &mut Source<'_>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Option<Rows>, Problem> {
    let mut refusal = None;
    for (splitter, rows) in samples(source, options) {
        let Some(survey) = Survey::new(&rows, splitter.delimiter, options, &MOVES) else {
            continue;
        };
        let spaced = splitter.delimiter == ' ';
        let problem =
            match survey.picked_columns().transpose().or_else(|| survey.move_columns().map(Ok)) {
                Some(Ok(picked)) if !spaced || survey.is_even() => {
                    return survey.open(splitter, picked, false, source, notes).map(Some);
                }
                Some(Err(problem)) => problem,
                None if survey.named(&["board"]).is_some() && !spaced => {
                    problem!(Format[Hint::Check], "this is a table of boards")
                }
                None if survey.header.is_some() && survey.is_even() && !spaced => {
                    problem!(
                        Format[Hint::Columns],
                        "no column is called \"moves\"; there are {}",
                        listed(survey.names())
                    )
                }
                _ => continue,
            };
        refusal = refusal.or(Some(problem.on_line(survey.rows[0].line)));
    }
    refusal.or_else(|| not_a_table(source, options)).map_or(Ok(None), Err)
}

/// The problem, if columns were asked for in an input that has none.
fn not_a_table(source: &mut Source<'_>, options: &ReadOptions) -> Option<Problem> {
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
    fn new(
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

    fn names(&self) -> impl Iterator<Item = &str> {
        self.header.iter().flat_map(Fields::tokens)
    }

    fn named(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.names().position(|own| same_name(own, name)))
    }

    fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        2 * self
            .sample
            .iter()
            .filter(|row| test(row.values.get(column).map_or("", |it| it)))
            .count()
            > self.sample.len()
    }

    /// Whether the header and most rows have the same number of fields.
    fn is_even(&self) -> bool {
        let even = self.sample.iter().filter(|row| row.values.len() == self.width).count();
        2 * even > self.sample.len()
            && self.header.as_ref().is_none_or(|header| header.values.len() == self.width)
    }

    /// The columns that the user asked for, if any.
    fn picked_columns(&self) -> Result<Option<Range<usize>>, Problem> {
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

    /// The column of moves, or a column for each. Of several names the fullest is meant, since `moves`
    /// may also be a count.
    fn move_columns(&self) -> Option<Range<usize>> {
        let length = |&column: &usize| self.sample.iter().map(|row| row.get(column).len()).max();
        let named = MOVES.iter().rev().filter_map(|name| self.named(&[name])).max_by_key(length);
        let is_count =
            |column: &usize| self.named(&["board"]).is_some() && length(column) <= Some(3);
        let is_one_move = |name: &str| {
            ["move", "ply", "m"]
                .iter()
                .any(|stem| same_name(name.trim_end_matches(|c: char| c.is_ascii_digit()), stem))
        };
        let each = columns::longest_run(self.names().map(is_one_move));
        named
            .filter(|column| !is_count(column))
            .map(|at| at..at + 1)
            .or((each.len() > 1).then_some(each))
    }

    /// The columns of the board, and whether they hold a cell each rather than rows or whole boards.
    fn board_columns(&self) -> Result<(Range<usize>, bool), Problem> {
        let (width, options) = (self.width, self.options);
        let has_runs = |column| self.mostly(column, |text| columns::is_run(text, options));
        if let Some(picked) = self.picked_columns()? {
            return Ok((picked.clone(), picked.len() > 1 && !picked.clone().all(has_runs)));
        } else if self.header.is_some() && self.sample.is_empty() {
            refuse!(Format, "no board found under the header");
        } else if self.names().any(|name| name == "...") {
            refuse!(Mark, "\"...\" stands for columns that were left out; print them all");
        }
        let has_boards = |column: &usize| self.mostly(*column, |text| holds_board(text, options));
        let only = |column| (column..column + 1, false);
        // A column called `board` may also hold ids, or be the first of many under a merged header.
        let named = self.named(&["board"]);
        let is_own_output =
            ["source", "rules", "status"].iter().all(|own| self.named(&[own]).is_some());
        if let Some(column) = named.filter(|column| is_own_output || has_boards(column)) {
            return Ok(only(column));
        }
        let rows = columns::longest_run((0..width).map(has_runs));
        let length = |row: &&Fields| row.get(rows.start).chars().count();
        if rows.len() > 1
            && self.sample.iter().map(length).any(|cols| options.rules.expects(rows.len(), cols))
        {
            return Ok((rows, false));
        }
        let cells = columns::find(&self.sample, self.header.as_ref(), width, options);
        let slashed = |column: &usize| self.mostly(*column, |text| text.contains('/'));
        match (&Vec::from_iter((0..width).filter(has_boards).take(2))[..], named) {
            ([column], _) if cells.is_err() || slashed(column) => Ok(only(*column)),
            _ if cells.is_ok() => cells.map(|cells| (cells, true)),
            (_, Some(column)) if width < 9 || self.mostly(column, |text| text.len() >= 9) => {
                Ok(only(column))
            }
            ([this, that], _) => refuse!(
                Ambiguous[Hint::Columns],
                "columns {} and {} both hold boards",
                this + 1,
                that + 1
            ),
            _ if self.named(&MOVES).is_some() => {
                refuse!(Format[Hint::Replay], "this is a table of games")
            }
            _ => cells.map(|cells| (cells, true)),
        }
    }

    /// The number of rows before the first gap that is wider than the others.
    fn height(&self) -> usize {
        let rows: Vec<_> =
            self.rows.iter().filter(|row| row.values.len() + 2 > self.width).collect();
        let step = rows.windows(2).map(|pair| pair[1].line - pair[0].line).min();
        rows.chunk_by(|a, b| Some(b.line - a.line) == step).next().map_or(0, <[_]>::len).max(1)
    }

    /// Whether the few rows are only text under a grid, which would pass for their title.
    fn is_under_grid(&self) -> bool {
        let is_cells = |row: &Fields| {
            row.used() > 0 && !is_prose(&row.values.join(" "), self.options.cells.as_ref())
        };
        self.sample.len() <= 2 * self.titles.len()
            && self.titles.iter().filter(|row| is_cells(row)).count() > 1
    }

    /// Whether a row of column labels ends the first rows, as under a grid.
    fn has_labels_below(&self) -> bool {
        let labels =
            |row: &Fields| labels::across(&row.values.join(" ")).filter(|&count| count > 3);
        let rows_and_labels = || self.rows.iter().filter(|row| row.values.len() > 1);
        let last =
            rows_and_labels().enumerate().skip(1).find_map(|(at, row)| Some((at, labels(row)?)));
        self.header.is_none()
            && last.is_some_and(|(rows, cols)| {
                self.options.rules.expects(rows, cols)
                    || self.options.rules.k.is_some() && rows + 1 == rows_and_labels().count()
            })
    }

    /// Whether a header or a column holds words, as no grid does.
    fn is_worded(&self) -> bool {
        let has_words =
            |column| self.mostly(column, |text| is_prose(text, self.options.cells.as_ref()));
        self.header.as_ref().is_some_and(|row| labels::across(&row.values.join(" ")).is_none())
            || (0..self.width).any(has_words)
    }

    /// Refuses rows with ids that may as well be one grid with labels, and mentions any other doubt.
    fn check_extent(&self, cells: &Range<usize>, notes: &mut Notes) -> Result<(), Problem> {
        let (rules, rows) = (&self.options.rules, self.height() - self.header.iter().len());
        if self.options.picks_columns() || self.is_worded() {
            return Ok(());
        }
        let ids = Vec::from_iter(self.sample.iter().take(rows).map(|row| row.get(0)));
        let has_ids = cells.start == 1 && labels::count_rows(ids.into_iter());
        // With k alone, columns that are left over may belong to a grid of any shape.
        let spare = self.width - cells.len() - usize::from(has_ids && self.header.is_none());
        let is_spare = |at| {
            !cells.contains(&at)
                && self.sample.iter().any(|row| whole_number(row.get(at)).is_none())
        };
        let may_be_wider = rules.k.is_some()
            && rules.size().is_none()
            && (3..=4 * self.width).contains(&rows)
            && spare > 0
            && (self.header.is_some() || (0..self.width).any(is_spare));
        let unclear = detect::extent(rows, cells.len(), rules) == Extent::Unclear;
        if may_be_wider || unclear && has_ids && rules.expects(rows, cells.len()) {
            return Err(detect::unclear(rows).on_line(self.rows[0].line));
        } else if !unclear {
            return Ok(());
        }
        notes.routine("rows", || {
            problem!(Assumed[Hint::Size], "each row is read as a board, and not all as one")
        });
        Ok(())
    }

    /// Whether these rows are a table of boards, rather than a grid or some prose.
    fn is_table(&self, found: Option<&Range<usize>>) -> bool {
        let (rules, width) = (&self.options.rules, self.width);
        let (height, worded) = (self.height(), self.is_worded());
        let named = self.named(&["board"]).or(self.named(&MOVES)).is_some() && self.is_even();
        let wide =
            width >= rules.size().map_or(9, |(rows, cols)| rows.saturating_mul(cols).clamp(2, 9));
        let loose = matches!(self.delimiter, ' ' | '|');
        // A few columns of a wide grid may look like a small board by chance.
        let is_part = |cells: &&Range<usize>| {
            !worded && cells.len() > 1 && cells.len() + 2 < width && height.abs_diff(width) <= 1
        };
        match found.filter(|cells| !is_part(cells)) {
            _ if self.options.picks_columns() => true,
            _ if self.has_labels_below() || self.is_under_grid() => false,
            Some(cells) if cells.len() > 1 => {
                let boards = height - self.header.iter().len();
                let extent = detect::extent(boards, cells.len(), rules);
                let square = extent != Extent::Many && rules.expects(boards, cells.len());
                match loose {
                    true => worded && self.is_even() && !(square && cells.len() == width),
                    false => {
                        (wide || worded)
                            && !(square
                                && !worded
                                && (extent == Extent::One || cells.len() == width))
                    }
                }
            }
            Some(cells) => {
                let slashed =
                    self.mostly(cells.start, |text| text.contains('/')) && self.delimiter != '\t';
                if loose {
                    named && self.mostly(cells.start, |text| holds_board(text, self.options))
                } else {
                    named || worded || slashed
                }
            }
            None => {
                let as_wide_as_given = rules.size().is_some_and(|(rows, cols)| {
                    rows > 1 && (cols..=cols.saturating_add(2)).contains(&width)
                });
                let may_be_labelled_boards =
                    height == width && detect::is_whole_board(width - 1, rules);
                let grid = as_wide_as_given
                    || height >= 9 && height.abs_diff(width) <= 1 && !may_be_labelled_boards;
                let several = (0..width)
                    .filter(|&at| {
                        self.mostly(at, |text| {
                            text.contains('/') && holds_board(text, self.options)
                        })
                    })
                    .count()
                    > 1;
                let elided = self.names().any(|name| name == "...");
                elided || !loose && (named || several || wide && !grid)
            }
        }
    }

    fn alphabet(&self, picked: &Range<usize>, holds_cells: bool) -> Alphabet {
        let mut ballot = Ballot::default();
        for row in &self.sample {
            if holds_cells {
                ballot.add_cells(row.tokens().take(picked.end).skip(picked.start));
            } else if let Ok(block) = boards::block(row, picked.clone(), self.options) {
                block.vote(&mut ballot);
            }
        }
        ballot.decide()
    }

    /// Skips what stands above the first row.
    fn open(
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
