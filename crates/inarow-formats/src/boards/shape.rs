//! Marks to a board: the choice among a block's readings, by shape and never by legality.

use inarow::{Board, Rules};

use super::Order;
use super::alphabet::{Alphabet, Marks, Remarks};
use super::split::{Reading, Split};
use crate::record::{Notes, refuse};
use crate::{ReadError, RuleOptions};

/// What a block's rows may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    /// One row that holds the whole board.
    Flat,
    /// The rows of one board.
    Grid,
    /// Lines that may be either: one grid, or a board each.
    Unknown,
}

pub(super) struct Shaper<'a> {
    pub alphabet: &'a Alphabet,
    pub rules: RuleOptions,
    pub order: Order,
}

pub(super) struct Shaped {
    pub board: Board,
    pub labelled: bool,
    remarks: Remarks,
    missing_rows: bool,
    missing_cols: bool,
    /// The least is the best.
    rank: (bool, bool),
}

/// A reading's error, and how many bytes of it were no marks.
type Miss = (usize, ReadError);

impl Shaper<'_> {
    /// The one board that the best readings agree on, or else the error of the nearest.
    pub fn choose(
        &self,
        readings: &[Reading<'_>],
        layout: Layout,
        line: u64,
    ) -> Result<Shaped, ReadError> {
        let (mut best, mut rival, mut nearest) = (None::<Shaped>, None, None::<Miss>);
        for reading in readings {
            match (self.read(reading, layout, line), &best) {
                (Ok(shaped), Some(known)) if shaped.rank >= known.rank => {
                    if shaped.rank == known.rank && shaped.board != known.board {
                        rival = Some(shaped.board.rules());
                    }
                }
                (Ok(shaped), _) => (best, rival) = (Some(shaped), None),
                (Err(miss), _) if nearest.as_ref().is_none_or(|nearest| miss.0 < nearest.0) => {
                    nearest = Some(miss)
                }
                (Err(_), _) => {}
            }
        }
        let size = |rules: Rules| format!("{}×{}", rules.rows(), rules.cols());
        match (best, rival.map(size)) {
            (Some(best), None) => Ok(best),
            (Some(best), Some(rival)) if size(best.board.rules()) == rival => {
                refuse!(
                    "the spacing can be read in two ways at this --size; write each empty cell as a dot"
                )
            }
            (Some(best), Some(rival)) => refuse!(
                "this can be read as {} or as {rival}; say which with --size, or --rows and --cols",
                size(best.board.rules())
            ),
            (None, _) => {
                Err(nearest.map_or(ReadError::new("there are no cells here"), |miss| miss.1))
            }
        }
    }

    fn read(&self, reading: &Reading<'_>, layout: Layout, first_line: u64) -> Result<Shaped, Miss> {
        let mut marks = Marks::new(self.alphabet);
        let (mut lengths, mut bad_bytes, mut first_bad) = (Vec::new(), 0, None);
        for (row, &(line, text)) in reading.rows.iter().enumerate() {
            let start = marks.codes.len();
            reading.split.each_cell(text, |token| {
                if !marks.push(token) {
                    bad_bytes += token.len().max(1);
                    first_bad.get_or_insert_with(|| {
                        let place = match (line == first_line, reading.rows.len()) {
                            (false, _) => format!("line {line}, "),
                            (true, 1) => String::new(),
                            (true, _) => format!("row {}, ", row + 1),
                        };
                        format!(
                            "{place}cell {}: {}",
                            marks.codes.len() - start,
                            self.alphabet.objection(token)
                        )
                    });
                }
                bad_bytes < 10_000
            });
            lengths.push(marks.codes.len() - start);
        }
        if let Some(message) = first_bad {
            return Err((bad_bytes, ReadError::new(message)));
        }
        let remarks = marks.check().map_err(|error| (1, error))?;
        let Reading { labelled, fallback, .. } = *reading;
        let shaped = |board, missing_rows, missing_cols| Shaped {
            board,
            labelled,
            remarks,
            missing_rows,
            missing_cols,
            rank: (missing_rows || missing_cols, fallback),
        };
        let flat = (layout != Layout::Grid && !labelled && lengths.len() == 1)
            .then(|| self.rules.resolve_flat(lengths[0]));
        let grid = match flat {
            Some(Ok(rules)) => return Ok(shaped(self.flat(marks.codes, rules), false, false)),
            Some(Err(error)) if layout == Layout::Flat => Err(error),
            Some(Err(error)) => self.grid(reading, &lengths, &marks.codes).or(Err(error)),
            None => self.grid(reading, &lengths, &marks.codes),
        };
        let (board, width) = grid.map_err(|error| (0, error))?;
        let (rows, cols) = (board.rules().rows(), board.rules().cols());
        // What was set aside is far more likely the empty rest of a 3×3 board.
        if fallback && rows * cols < 9 && self.rules.size().is_none() {
            return Err((1, ReadError::new("the size is not clear; give it with --size")));
        }
        Ok(shaped(board, rows > lengths.len(), cols > width))
    }

    /// `codes` must be as many as the rules have cells.
    pub fn flat(&self, mut codes: Vec<u8>, rules: Rules) -> Board {
        if self.order == Order::ColumnsUp {
            codes = from_columns_up(&codes, rules);
        }
        Board::from_codes(codes, rules).unwrap_or_else(|error| unreachable!("{error}"))
    }

    /// The board, and the width that it was written in.
    fn grid(
        &self,
        reading: &Reading<'_>,
        lengths: &[usize],
        codes: &[u8],
    ) -> Result<(Board, usize), ReadError> {
        let (rows, widest) = (lengths.len(), lengths.iter().copied().max().unwrap_or(0));
        let width = reading.width.unwrap_or(widest);
        if codes.is_empty() && self.rules.size().is_none() || rows == 0 {
            refuse!("there are no cells here");
        }
        if widest > width || widest < width && matches!(reading.split, Split::Fields(_)) {
            refuse!("there are {width} column labels but {widest} columns");
        }
        let rules = self.rules.resolve(rows, width)?;
        if rows > rules.rows() || width > rules.cols() {
            refuse!(
                "the board is {rows}×{width}, but the rules are for {}×{}",
                rules.rows(),
                rules.cols()
            );
        }
        if rows < rules.rows() && rules.gravity() {
            refuse!(
                "the board has {rows} of its {} rows, and under gravity none is added",
                rules.rows()
            );
        }
        let (mut cells, mut rest) = (vec![0; rules.cell_count()], codes);
        for (row, &length) in cells.chunks_mut(rules.cols()).zip(lengths) {
            row[..length].copy_from_slice(&rest[..length]);
            rest = &rest[length..];
        }
        Ok((Board::from_codes(cells, rules).unwrap_or_else(|error| unreachable!("{error}")), width))
    }
}

impl Shaped {
    /// The board, after telling what was assumed to get it.
    pub fn accept(self, notes: &mut Notes, line: u64) -> Board {
        self.remarks.tell(notes);
        if self.missing_rows {
            notes.once("missing rows", || {
                format!("line {line}: missing rows are added at the bottom, empty")
            });
        }
        if self.missing_cols {
            notes.once("missing columns", || {
                format!("line {line}: every row is short, so empty columns are added on the right")
            });
        }
        self.board
    }
}

/// Cells in reading order, from cells that go up each column in turn.
pub(super) fn from_columns_up(codes: &[u8], rules: Rules) -> Vec<u8> {
    rules.cells().map(|cell| codes[cell.col * rules.rows() + rules.rows() - 1 - cell.row]).collect()
}
