//! Lines of text to a grid of marks.
//!
//! ```text
//! lines ─ frame (borders, labels) ─ split (where the cells lie) ─ marks ─ the choice ─ Grid
//! ```
//!
//! A reading counts only if every character is a cell or checked decoration, and its rows are of one
//! length. The shape settles a tie; k, gravity and the line rule have no say.

mod frame;
mod split;

pub(crate) use frame::may_be_row;
pub(crate) use split::{Split, spells_empty, unquoted};

use std::cmp::Ordering::Equal;

use super::lines::words;
use super::marks::{Alphabet, Ballot, Cells, Marks, Remarks};
use super::source::Line;
use crate::options::RuleOptions;
use crate::problem::{Hint, Place, Problem};
use crate::{problem, refuse};
use frame::{Frame, Standing};
use split::{Reading, Splitter};

/// How a board's rows were written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Syntax {
    /// Lines of text, which may have borders and labels.
    Text,
    /// The parts of one line, between slashes. Short ones are filled.
    Slashed,
    /// The insides of lists.
    Lists,
}

/// Marks in rows, as they were written.
#[derive(Clone)]
pub(crate) struct Grid {
    pub rows: usize,
    pub cols: usize,
    pub codes: Vec<u8>,
    pub remarks: Remarks,
    /// Rows that should have been whole were short, and were filled to a size that was given.
    pub filled: bool,
    /// Where blanks are cells and nothing parts them, the characters from one cell to the next.
    pub pitch: Option<usize>,
}

pub(crate) struct GridReader<'a> {
    pub alphabet: &'a Alphabet,
    pub cells: Option<&'a Cells>,
    pub rules: RuleOptions,
    pub syntax: Syntax,
    /// Other lines have shown that spaces are gaps.
    pub gaps: bool,
}

/// A reading's problem, and how many bytes of it were no marks.
type Miss = (usize, Problem);

/// Casts the vote of one board for an alphabet.
pub(crate) fn vote(rows: &[Line], ballot: &mut Ballot) {
    let frames = frame::frames(rows, None);
    let texts = frames.first().map_or(&[][..], |frame| &frame.rows);
    let has_blank = |text: &str| {
        let text = text.trim_end().trim_end_matches([',', ';']);
        text.contains([',', ';']) && text.split([',', ';']).any(|field| field.trim().is_empty())
    };
    let blank = texts.iter().any(|text| has_blank(text)).then_some("");
    ballot.add_words(texts.iter().flat_map(|text| words(text)).chain(blank));
}

impl GridReader<'_> {
    /// The one grid that `rows` can be.
    pub fn read(&self, rows: &[Line]) -> Result<Grid, Problem> {
        let (mut found, mut nearest) = (Vec::new(), None::<Miss>);
        for reading in self.readings(rows) {
            match self.marks(&reading, rows[0].number) {
                Ok(grid) => found.push((reading.frame.standing, grid)),
                Err(miss) if nearest.as_ref().is_none_or(|it| miss.0 < it.0) => {
                    nearest = Some(miss)
                }
                Err(_) => {}
            }
        }
        let expected = |grid: &Grid| match grid.rows {
            1 if self.rules.expects_flat(grid.cols) => true,
            _ => self.rules.expects(grid.rows, grid.cols) && !grid.filled,
        };
        found.retain(|(standing, grid)| *standing < Standing::Spare || expected(grid));
        let sized = self.rules.size().is_some();
        let rank = |(standing, grid): &(Standing, Grid)| match expected(grid) {
            true => (0, *standing),
            false if sized => (1, *standing),
            false => (1, Standing::Plain),
        };
        found.sort_by_key(rank);
        let Some((best, others)) = found.split_first() else {
            return Err(nearest.map_or(problem!(Shape, "there are no cells here"), |miss| miss.1));
        };
        // With k alone any shape is a board, so the expected one settles no tie.
        let any_shape = self.rules.k.is_some() && !sized && best.1.rows > 1;
        let is_rival = |other: &&(Standing, Grid)| {
            let (this, that) = (&best.1, &other.1);
            let near = match (this.pitch, that.rows.cmp(&this.rows)) {
                (Some(_), Equal) => that.pitch >= this.pitch && other.0 < Standing::Spare,
                _ => other.0 == Standing::Plain,
            } && that.rows.min(that.cols) > 2;
            (rank(other) == rank(best) || any_shape && near)
                && (this.cols, &this.codes) != (that.cols, &that.codes)
        };
        let size = |grid: &Grid| format!("{}×{}", grid.rows, grid.cols);
        match others.iter().find(is_rival).map(|rival| (size(&best.1), size(&rival.1))) {
            None => Ok(found.swap_remove(0).1),
            Some((one, other)) if one == other => refuse!(
                Ambiguous,
                "the spacing can be read in two ways; write each empty cell as a dot"
            ),
            Some((one, other)) => {
                let hint = if self.rules.k.is_some() || expected(&best.1) {
                    Hint::Size
                } else {
                    Hint::Rules
                };
                refuse!(Ambiguous[hint], "this can be read as {one} or as {other}")
            }
        }
    }

    fn readings<'a>(&self, rows: &'a [Line]) -> Vec<Reading<'a>> {
        let (alphabet, gaps) = (self.alphabet, self.gaps);
        let mut splitter = Splitter { alphabet, size: &self.rules, gaps, readings: Vec::new() };
        let whole = || Frame {
            rows: rows.iter().map(|row| row.text.as_str()).collect(),
            numbers: rows.iter().map(|row| row.number).collect(),
            heading: None,
            labelled: false,
            boxed: false,
            standing: Standing::Plain,
        };
        match self.syntax {
            Syntax::Lists => return vec![Reading { frame: whole(), split: Split::Items }],
            Syntax::Text if rows.len() > 1 => {
                frame::frames(rows, self.cells).iter().for_each(|frame| splitter.add(frame))
            }
            Syntax::Text => splitter.add(&whole()),
            Syntax::Slashed => {
                // Spaces round the slashes, and slashes round rows of one length, may be no cells.
                let mut trimmed = whole().map(Standing::Spare, str::trim);
                let mut lengths =
                    trimmed.rows.iter().map(|row| row.chars().count()).filter(|&n| n > 0);
                if lengths.next().is_some_and(|first| lengths.all(|length| length == first)) {
                    trimmed.rows.pop_if(|row| row.is_empty());
                    trimmed.rows.drain(..usize::from(trimmed.rows[0].is_empty()));
                }
                splitter.add(&whole());
                if !trimmed.rows.iter().eq(rows.iter().map(|row| &row.text)) {
                    splitter.add(&trimmed);
                }
            }
        }
        splitter.readings
    }

    fn marks(&self, Reading { frame, split }: &Reading<'_>, first_line: u64) -> Result<Grid, Miss> {
        let mut marks = Marks::new(self.alphabet);
        let (mut lengths, mut bad_bytes, mut first_bad) = (Vec::new(), 0, None);
        let rows = frame.rows.len();
        let place = |row: usize, cell| match frame.numbers[row] {
            line if line != first_line => Place { line: Some(line), cell, ..Place::default() },
            _ => Place { row: Some(row + 1).filter(|_| rows > 1), cell, ..Place::default() },
        };
        for (row, text) in frame.rows.iter().enumerate() {
            let start = marks.len();
            split.each_cell(text, |token| {
                if !marks.push(token) {
                    bad_bytes += token.len().max(1);
                    let cell = Some(marks.len() - start);
                    first_bad
                        .get_or_insert_with(|| self.alphabet.objection(token).at(place(row, cell)));
                }
                bad_bytes < 10_000
            });
            lengths.push(marks.len() - start);
        }
        first_bad.map_or(Ok(()), |problem| Err((bad_bytes, problem)))?;
        let (mut codes, remarks) = marks.finish().map_err(|problem| (1, problem))?;
        let widest = lengths.iter().copied().max().unwrap_or(0);
        let cols = frame.heading.map_or(widest, |heading| heading.1);
        if widest > cols || widest < cols && *split != Split::Characters {
            return Err((
                0,
                problem!(Shape, "there are {cols} column labels but {widest} columns"),
            ));
        } else if rows.max(cols.min(widest).min(if rows == 1 { 0 } else { cols }))
            > inarow::Rules::MAX_SIDE
        {
            let limit = inarow::Rules::MAX_SIDE;
            return Err((
                0,
                problem!(Limit, "the board is {rows}×{cols}, past the limit of {limit} a side"),
            ));
        }
        let mut filled = false;
        // Only in a board of the expected shape can gaps between runs of marks be mere grouping.
        let is_grouped = |row: &&str| {
            row.trim().contains(' ')
                && row.split(' ').any(|word| word.chars().count() > 1 && word != "-1")
        };
        let is_expected = self.rules.expects(rows, cols) && codes.len() == rows * cols
            || rows == 1 && self.rules.expects_flat(cols);
        if let Some(row) = frame
            .rows
            .iter()
            .position(is_grouped)
            .filter(|_| *split == Split::Marks && !is_expected)
        {
            return Err((
                1,
                problem!(
                    Ambiguous,
                    "the row has a gap in it, so it may hold more than one board's cells"
                )
                .at(place(row, None)),
            ));
        }
        if let Some(short) = lengths.iter().position(|&length| length < cols) {
            // Only blanks can be missing by accident, and only from the end of a row.
            let trimmed = match split {
                Split::Characters => self.rules.expects(rows, cols) || frame.heading.is_some(),
                Split::Fields(_) => {
                    !frame.rows.iter().any(|row| spells_empty(row, self.alphabet))
                        && self.rules.expects(rows, cols)
                }
                _ => false,
            };
            let indent = |row: &&str| row.len() - row.trim_start().len();
            let aligned = *split == Split::Characters
                || frame.rows.iter().all(|row| indent(row) == indent(&frame.rows[0]));
            filled = self.syntax != Syntax::Slashed && !trimmed;
            if filled
                && !(self.rules.size().is_some()
                    && (aligned || *split == Split::Items)
                    && *split != Split::Fields('|'))
            {
                let count = lengths[short];
                let hint = if self.rules.k.is_some() || self.rules.expects(rows, cols) {
                    Hint::Size
                } else {
                    Hint::Rules
                };
                let problem = problem!(Shape, "the row has {count} cells, but another has {cols}");
                let problem = if aligned && *split != Split::Fields('|') {
                    problem.with_hint(hint)
                } else {
                    problem
                };
                return Err((0, problem.at(place(short, None))));
            }
            let mut rest = &std::mem::take(&mut codes)[..];
            for &length in &lengths {
                codes.extend(rest.split_off(..length).unwrap_or_default());
                codes.resize(codes.len() + cols - length, 0);
            }
        }
        let pitch = match *split {
            Split::Columns { pitch, .. } => Some(pitch),
            Split::Characters => Some(1),
            _ => None,
        };
        Ok(Grid { rows, cols, codes, remarks, filled, pitch })
    }
}
