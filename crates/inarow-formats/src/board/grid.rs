//! Lines of text to a grid of marks.
//!
//! ```text
//! lines ─ frame (borders, labels) ─ split (where the cells lie) ─ marks ─ the choice ─ Grid
//! ```
//!
//! A reading counts only if every character is a cell or checked decoration, and its rows are of one
//! length. The expected shape settles a tie, unless k alone is given, which allows any shape.

use inarow::Rules;

use super::frame::{self, Doubt, Frame, Row};
use super::split::{Reading, Readings, Split, spells_empty};
use crate::marks::{Alphabet, Marks, Remarks};
use crate::names::counted;
use crate::options::RuleOptions;
use crate::problem::{Hint, Place, Problem};
use crate::{problem, refuse};

/// After this many characters that are no marks, a reading is given up.
const MOST_SLIPS: usize = 10_000;

/// How a board's rows were written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Syntax {
    /// Lines of text, which may have borders and labels.
    Lines,
    /// The parts of one line, between slashes. Short ones are filled.
    Slashed,
    /// The insides of lists.
    Lists,
}

/// Marks in rows, as they were written.
#[derive(Default)]
pub(super) struct Grid {
    pub rows: usize,
    pub cols: usize,
    pub codes: Vec<u8>,
    pub remarks: Remarks,
    /// Rows that should have been whole were short, and were filled to a size that was given.
    pub is_filled: bool,
    /// It has labels or borders.
    pub is_drawn: bool,
    /// Spaces or bars part its cells.
    pub is_spaced: bool,
    /// The first reason why it is no board. It keeps its shape, to show what it was meant to be.
    pub slip: Option<Problem>,
    /// How many characters were no marks.
    pub strangers: usize,
    /// How many rows had another length than most.
    pub uneven_rows: usize,
}

impl Grid {
    /// The grid of `tokens`, which `place` locates by their number from 0.
    pub fn of_tokens<'a>(
        tokens: impl Iterator<Item = &'a str>,
        rows: usize,
        alphabet: &Alphabet,
        place: impl Fn(usize) -> Place,
    ) -> Self {
        let (mut marks, mut grid) = (Marks::new(alphabet), Self { rows, ..Self::default() });
        tokens.for_each(|token| grid.push(&mut marks, token, &place));
        grid.cols = marks.len() / rows;
        grid.finish(marks)
    }

    #[inline]
    fn push(&mut self, marks: &mut Marks<'_>, token: &str, place: impl Fn(usize) -> Place) {
        if !marks.push(token) {
            self.strangers += token.chars().count().max(1);
            self.slip
                .get_or_insert_with(|| marks.alphabet.objection(token).at(place(marks.len() - 1)));
        }
    }

    fn finish(self, marks: Marks<'_>) -> Self {
        match marks.finish() {
            Ok((codes, remarks)) => Self { codes, remarks, ..self },
            Err(problem) => {
                Self { slip: self.slip.or(Some(problem)), strangers: self.strangers + 1, ..self }
            }
        }
    }
}

pub(super) struct GridReader<'a> {
    pub alphabet: &'a Alphabet,
    pub rules: &'a RuleOptions,
    pub syntax: Syntax,
}

impl GridReader<'_> {
    /// The one grid that `rows` can be; or else the nearest to one, with its slip.
    pub fn read(&self, rows: &[Row]) -> Result<Grid, Problem> {
        let readings = self.readings(rows);
        if readings.is_empty() {
            refuse!(
                Shape,
                "these lines are not evenly spaced rows of cells; write each empty cell as a dot, and leave an empty line between boards"
            );
        }
        let grid =
            |reading: &Reading<'_>| (reading.frame.doubt, self.grid(reading, rows[0].number));
        let mut found = Vec::from_iter(readings.iter().map(grid));
        let is_expected = |grid: &Grid| match grid.rows {
            1 if self.rules.expects_flat(grid.cols) => true,
            _ => self.rules.expects(grid.rows, grid.cols) && !grid.is_filled,
        };
        let last_resort =
            found.iter().position(|it| it.1.slip.is_some()).filter(|_| found.len() == 1);
        let size = |grid: &Grid| format!("{}×{}", grid.rows, grid.cols);
        let first_size = size(&found[found.len() - 1].1);
        found.retain(|(doubt, grid)| {
            *doubt < Doubt::Much || is_expected(grid) || last_resort.is_some()
        });
        let rank = |(doubt, grid): &(Doubt, Grid)| {
            let is_weighed = is_expected(grid) || self.rules.size().is_some();
            let slips = (grid.slip.is_some(), grid.strangers);
            (slips, !is_expected(grid), if is_weighed { *doubt } else { Doubt::None })
        };
        found.sort_by_key(rank);
        let Some((best, others)) = found.split_first() else {
            refuse!(
                Shape[Hint::Rules],
                "with blanks for cells this is {first_size}, which is no usual board; write each empty cell as a dot"
            );
        };
        let is_rival = |other: &&(Doubt, Grid)| {
            let (this, that) = (&best.1, &other.1);
            let may_be_meant =
                other.0 == Doubt::None && this.rows > 1 && that.rows.min(that.cols) > 2;
            (rank(other) == rank(best) || self.rules.allows_any_shape() && may_be_meant)
                && that.slip.is_none()
                && (this.cols, &this.codes) != (that.cols, &that.codes)
        };
        match others.iter().find(is_rival).map(|rival| [size(&best.1), size(&rival.1)]) {
            None => Ok(found.swap_remove(0).1),
            Some([one, other]) if one == other => {
                refuse!(
                    Ambiguous,
                    "the spacing can be read in two ways; write each empty cell as a dot"
                )
            }
            Some([one, other]) => {
                refuse!(
                    Ambiguous[self.size_hint(&best.1)],
                    "this can be read as {one} or as {other}"
                )
            }
        }
    }

    fn size_hint(&self, grid: &Grid) -> Hint {
        let has_k = self.rules.k.is_some() || self.rules.expects(grid.rows, grid.cols);
        if has_k { Hint::Size } else { Hint::Rules }
    }

    fn readings<'a>(&self, rows: &'a [Row]) -> Vec<Reading<'a>> {
        let mut readings = Readings { alphabet: self.alphabet, size: self.rules, all: Vec::new() };
        let whole = Frame::of(rows.iter());
        match self.syntax {
            Syntax::Lists => return vec![Reading { frame: whole, split: Split::Items }],
            Syntax::Lines if rows.len() > 1 => frame::frames(rows, self.alphabet.own.as_ref())
                .iter()
                .for_each(|it| readings.add(it)),
            Syntax::Lines => readings.add(&whole),
            Syntax::Slashed => {
                readings.add(&whole);
                // Spaces round the slashes, and slashes round rows of one length, may be no cells.
                let mut trimmed = whole.map(Doubt::Much, str::trim);
                let mut lengths =
                    trimmed.rows.iter().map(|row| row.chars().count()).filter(|&n| n > 0);
                if lengths.next().is_some_and(|first| lengths.all(|length| length == first)) {
                    trimmed.rows.pop_if(|row| row.is_empty());
                    trimmed.rows.drain(..usize::from(trimmed.rows[0].is_empty()));
                }
                if trimmed.rows != whole.rows {
                    readings.add(&trimmed);
                }
            }
        }
        readings.all
    }

    fn grid(&self, reading: &Reading<'_>, first_line: u64) -> Grid {
        let Reading { frame, split } = reading;
        let place = |row: usize, cell| match frame.numbers[row] {
            line if line != first_line => Place { line: Some(line), cell, ..Place::default() },
            _ => Place {
                row: Some(row + 1).filter(|_| frame.rows.len() > 1),
                cell,
                ..Place::default()
            },
        };
        let (mut marks, mut grid, mut lengths) =
            (Marks::new(self.alphabet), Grid::default(), Vec::new());
        for (row, text) in frame.rows.iter().enumerate() {
            let start = marks.len();
            split.each_cell(text, |token| {
                grid.push(&mut marks, token, |at| place(row, Some(at - start + 1)));
                grid.strangers < MOST_SLIPS
            });
            lengths.push(marks.len() - start);
        }
        let mut grid = Grid { rows: lengths.len(), ..grid.finish(marks) };
        let is_delimited = matches!(split, Split::Fields(delimiter) if *delimiter != '|');
        grid.is_drawn = !is_delimited && frame.is_drawn;
        grid.is_spaced = match split {
            Split::Marks => frame.all(|row| row.trim().contains(' ')),
            _ => !is_delimited && *split != Split::Characters,
        };
        if grid.slip.is_none() {
            let squared = self.square_up(&mut grid, reading, &lengths);
            grid.slip = squared.err().map(|(problem, row)| match row {
                Some(row) => problem.at(place(row, None)),
                None => problem,
            });
        }
        if grid.slip.is_some() {
            lengths.sort_unstable();
            grid.cols = lengths[lengths.len() / 2];
            grid.uneven_rows += lengths.iter().filter(|&&length| length != grid.cols).count();
        }
        grid
    }

    /// Gives the grid its width, and fills short rows where that is safe. A problem may have a row.
    fn square_up(
        &self,
        grid: &mut Grid,
        Reading { frame, split }: &Reading<'_>,
        lengths: &[usize],
    ) -> Result<(), (Problem, Option<usize>)> {
        let (rows, widest) = (grid.rows, lengths.iter().copied().max().unwrap_or(0));
        let cols = frame.heading.map_or(widest, |heading| heading.1);
        let (is_expected, limit) = (self.rules.expects(rows, cols), Rules::MAX_SIDE);
        let is_run = |word: &str| word.chars().count() > 1 && word != "-1";
        let has_gap = |row: &&str| row.trim().contains(' ') && row.split(' ').any(is_run);
        grid.cols = cols;
        if widest > cols || widest < cols && *split != Split::Characters {
            return Err((
                problem!(Shape, "there are {cols} column labels but {widest} columns"),
                None,
            ));
        } else if rows > limit || rows > 1 && cols > limit {
            let problem =
                problem!(Limit, "the board is {rows}×{cols}, past the limit of {limit} a side");
            return Err((problem, None));
        } else if let Some(row) =
            frame.rows.iter().position(has_gap).filter(|_| *split == Split::Marks)
        {
            (grid.strangers, grid.uneven_rows) = (1, if is_expected { 0 } else { limit });
            let problem =
                problem!(Ambiguous, "the row has a gap in it, so it may hold more than one board");
            return Err((problem, Some(row)));
        }
        let Some(short) = lengths.iter().position(|&length| length < cols) else { return Ok(()) };
        // Only blanks can be missing by accident, and only from the end of a row.
        let is_trimmed = match split {
            Split::Characters => is_expected || frame.heading.is_some(),
            Split::Fields(_) => is_expected && !frame.any(|row| spells_empty(row, self.alphabet)),
            _ => false,
        };
        let indent = |row: &str| row.len() - row.trim_start().len();
        let is_aligned = matches!(split, Split::Characters | Split::Items)
            || *split != Split::Fields('|')
                && frame.all(|row| indent(row) == indent(frame.rows[0]));
        grid.is_filled = self.syntax != Syntax::Slashed && !is_trimmed;
        if grid.is_filled && !(self.rules.size().is_some() && is_aligned) {
            let problem = problem!(
                Shape,
                "the row has {}, but another has {cols}",
                counted(lengths[short], "cell")
            );
            let hint = is_aligned.then(|| self.size_hint(grid));
            return Err((hint.into_iter().fold(problem, Problem::with_hint), Some(short)));
        }
        let mut rest = &std::mem::take(&mut grid.codes)[..];
        for &length in lengths {
            grid.codes.extend(rest.split_off(..length).unwrap_or_default());
            grid.codes.resize(grid.codes.len() + cols - length, 0);
        }
        Ok(())
    }
}
