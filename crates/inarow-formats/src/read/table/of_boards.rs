//! Whether an input is a table of boards, and which columns hold them.

use std::ops::Range;

use super::boards::{self, BoardTable, Holds};
use super::columns::{self, holds_board};
use super::fields::Fields;
use super::order;
use super::samples::samples;
use super::survey::{MOVES, Survey, not_a_table};
use crate::Notes;
use crate::problem::{Hint, Problem};
use crate::read::detect::{self, Extent};
use crate::read::lines::{is_prose, labels};
use crate::read::marks::{Alphabet, Ballot, whole_number};
use crate::read::options::ReadOptions;
use crate::read::source::Source;
use crate::{problem, refuse};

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
        survey.check_has_rows(&["board"], "board")?;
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
            true => Holds::Cell(order::sequence(picked.clone(), survey.header.as_ref(), notes)),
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

impl Survey<'_> {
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

    /// Whether the first column counts the rows, past any number that is a mark or under no name.
    fn has_row_labels(&self) -> bool {
        let rows = self.height() - self.header.iter().len();
        let is_unnamed = self.names().next().is_some_and(str::is_empty);
        (rows > 3 || rows > 1 && is_unnamed)
            && labels::count_rows(self.sample.iter().take(rows).map(|row| row.get(0)))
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
            Some(cells) if cells.start == 0 && !worded && self.has_row_labels() => false,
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
}
