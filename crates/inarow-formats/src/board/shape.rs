//! A grid to a board: its size under the rules, and the order of its cells.

use inarow::Board;

use super::grid::Grid;
use crate::options::{Order, RuleOptions};
use crate::problem::{Hint, Notes, Problem};
use crate::{problem, refuse};

/// How the cells came.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// In one run.
    Flat,
    /// In groups on one line, which may be rows or columns.
    Groups,
    Rows,
    /// In rows, to which the missing ones of a size that the user gave may be added.
    FirstRows,
}

/// The board, and whether its cells came in rows.
pub(super) fn board(
    Grid { rows, cols, mut codes, .. }: Grid,
    form: Form,
    options: &RuleOptions,
    order: Order,
    notes: &mut Notes,
) -> Result<(Board, bool), Problem> {
    let is_flat = form == Form::Flat || rows == 1 && options.expects_flat(cols);
    let sideways =
        options.layers() == 1 && !options.expects(rows, cols) && options.expects(cols, rows);
    let may_be_columns = form == Form::Groups && rows == cols;
    if codes.is_empty() && options.size().is_none() {
        refuse!(Shape, "there are no cells here");
    } else if form == Form::Groups && rows < 3 && !options.expects(rows, cols) && !sideways {
        refuse!(Shape[Hint::Size], "the line has a gap in it, but two rows are no usual board");
    } else if is_flat && options.rows != Some(1) {
        return Ok((order.board(codes, options.resolve_flat(cols)?), false));
    } else if order == Order::ColumnsUp && (sideways || may_be_columns) {
        return Ok((order.board(codes, options.resolve(cols, rows)?), false));
    } else if order == Order::ColumnsUp {
        let note = || problem!(Assumed, "a board written in rows is read by rows, not by columns");
        notes.once("order", note);
    }
    let turned = |problem: Problem| match sideways {
        true => problem.with_hint(Hint::Order(Order::ColumnsUp)),
        false => problem,
    };
    let rules = options.resolve(rows, cols).map_err(turned)?;
    let (all_rows, all_cols) = (rules.sheet_rows(), rules.cols());
    let is_short = codes.len() < rules.cell_count();
    if rows > all_rows || cols > all_cols || is_short && form != Form::FirstRows {
        let mend =
            if is_short && form == Form::Rows { "; write each empty cell as a dot" } else { "" };
        let size = format!("{rows}×{cols}, but the rules are for {all_rows}×{all_cols}");
        return Err(turned(problem!(Shape, "the board is {size}{mend}")));
    } else if rows < all_rows && rules.gravity() {
        refuse!(
            Shape,
            "the board has {rows} of its {all_rows} rows, and under gravity none is added"
        );
    } else if is_short {
        let note =
            || problem!(Assumed, "missing cells are added, empty, on the right and at the end");
        notes.once("missing cells", note);
        let written = std::mem::replace(&mut codes, vec![0; rules.cell_count()]);
        for (row, marks) in codes.chunks_mut(all_cols).zip(written.chunks(cols.max(1))) {
            row[..cols].copy_from_slice(marks);
        }
    }
    let order = if order == Order::ColumnsUp { Order::Rows } else { order };
    Ok((order.board(codes, rules), !may_be_columns))
}

/// Refuses an array of 0 and 1 that is the planes of one board, rather than boards of X's alone.
pub(super) fn refuse_planes([count, rows, cols]: [usize; 3], bits: &[bool]) -> Result<(), Problem> {
    let ones = |bits: &[bool]| bits.iter().filter(|&&bit| bit).count();
    let plane = |index: usize| &bits[index * rows * cols..][..rows * cols];
    let last_axis = cols == 2 && bits.chunks(2).all(|cell| ones(cell) < 2)
        || cols == 3 && bits.chunks(3).all(|cell| ones(cell) == 1);
    // A fourth plane, if there is one, says who is to move.
    let few = (2..=3).contains(&count) || count == 4 && ones(plane(3)) % (rows * cols) == 0;
    let first_axis = few
        && plane(0).iter().zip(plane(1)).all(|(&this, &that)| !(this && that))
        && (ones(plane(0)) > 0 || ones(plane(1)) > 1);
    if ones(bits) > 0 && count > 1 && (last_axis || first_axis) {
        refuse!(Format[Hint::Planes], "these look like one-hot planes, whose order only you know");
    }
    Ok(())
}
