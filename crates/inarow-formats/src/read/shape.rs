//! A grid to a board: here, and only here, the rules and the order of the cells come in.

use inarow::{Board, Rules};

use super::grid::Grid;
use crate::Notes;
use crate::options::RuleOptions;
use crate::problem::{Hint, Problem};
use crate::{Order, problem, refuse};

pub(super) struct Shaper {
    pub rules: RuleOptions,
    pub order: Order,
    /// Whether missing rows and columns may be added, to reach a size that the user gave.
    pub may_grow: bool,
}

impl Shaper {
    /// A board whose cells come in one run.
    pub fn flat(&self, codes: Vec<u8>) -> Result<Board, Problem> {
        let rules = self.rules.resolve_flat(codes.len())?;
        Ok(in_order(codes, rules, self.order))
    }

    /// `one_line` says that the rows stood side by side, so that they may be columns.
    pub fn board(&self, grid: Grid, one_line: bool, notes: &mut Notes) -> Result<Board, Problem> {
        let (remarks, filled) = (grid.remarks, grid.filled);
        let board = self.shape(grid, one_line, notes)?;
        remarks.tell(notes);
        if filled {
            notes.once("short rows", || problem!(Assumed, "short rows are filled on the right"));
        }
        Ok(board)
    }

    fn shape(&self, grid: Grid, one_line: bool, notes: &mut Notes) -> Result<Board, Problem> {
        let Grid { rows, cols, mut codes, .. } = grid;
        if codes.is_empty() && self.rules.size().is_none() {
            refuse!(Shape, "there are no cells here");
        } else if rows == 1
            && (self.rules.expects_flat(cols) || self.rules.resolve(1, cols).is_err())
        {
            return self.flat(codes);
        }
        let sideways = !self.rules.expects(rows, cols) && self.rules.expects(cols, rows);
        if self.order == Order::ColumnsUp && (sideways || one_line && rows == cols) {
            return Ok(in_order(codes, self.rules.resolve(cols, rows)?, self.order));
        }
        if !(one_line && rows == cols) {
            notes.saw_rows = true;
            if self.order == Order::ColumnsUp {
                notes.once("order", || {
                    problem!(Assumed, "a board written in rows is read by rows, not by columns")
                });
            }
        }
        let turned = |problem: Problem| match sideways {
            true => problem.with_hint(Hint::Order(Order::ColumnsUp)),
            false => problem,
        };
        let rules = self.rules.resolve(rows, cols).map_err(turned)?;
        let (all_rows, all_cols) = (rules.rows(), rules.cols());
        if rows > all_rows || cols > all_cols || !self.may_grow && codes.len() < rules.cell_count()
        {
            let problem = problem!(
                Shape,
                "the board is {rows}×{cols}, but the rules are for {all_rows}×{all_cols}"
            );
            return Err(turned(problem));
        } else if rows < all_rows && rules.gravity() {
            refuse!(
                Shape,
                "the board has {rows} of its {all_rows} rows, and under gravity none is added"
            );
        } else if cols < all_cols {
            notes.once("missing columns", || {
                problem!(Assumed, "every row is short, so empty columns are added on the right")
            });
            let narrow = std::mem::replace(&mut codes, vec![0; rows * all_cols]);
            for (row, marks) in codes.chunks_mut(all_cols).zip(narrow.chunks(cols.max(1))) {
                row[..cols].copy_from_slice(marks);
            }
        }
        if rows < all_rows {
            notes.once("missing rows", || {
                problem!(Assumed, "missing rows are added after the last, empty")
            });
            codes.resize(rules.cell_count(), 0);
        }
        Ok(in_order(
            codes,
            rules,
            if self.order == Order::RowsUp { self.order } else { Order::Rows },
        ))
    }
}

fn in_order(codes: Vec<u8>, rules: Rules, order: Order) -> Board {
    order.board(codes, rules)
}
