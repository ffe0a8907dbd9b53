//! `inarow.winning_line`.

use std::cell::RefCell;

use inarow_referee::problem;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PySequence, PyString, PyTuple};

use crate::convert::{Index, pairs, python_type, unreadable};

/// A cell's value, compared as Python's `in` compares. A comparison that raises leaves its error here.
struct Mark<'a, 'py>(Bound<'py, PyAny>, &'a RefCell<Option<PyErr>>);

impl PartialEq for Mark<'_, '_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.is(&other.0)
            || self.0.eq(&other.0).unwrap_or_else(|error| {
                self.1.borrow_mut().get_or_insert(error);
                false
            })
    }
}

/// The items of a sequence, or of an array.
fn listed<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    match value.cast::<PyList>() {
        Ok(list) => Ok(list.clone()),
        Err(_) if is_array(value) => Ok(value.call_method0("tolist")?.cast_into()?),
        Err(_) => value.cast::<PySequence>()?.to_list(),
    }
}

fn is_array(value: &Bound<'_, PyAny>) -> bool {
    value.hasattr("tolist").unwrap_or(false) && value.len().is_ok()
}

/// Whether an item of a board is a row, where `empty` shows what a cell is like.
fn is_row(item: &Bound<'_, PyAny>, empty: &Bound<'_, PyAny>) -> bool {
    if item.is_instance_of::<PyString>() {
        return item.len().is_ok_and(|it| it > 1)
            && empty.is_instance_of::<PyString>()
            && empty.len().is_ok_and(|it| it == 1);
    }
    let is_list = |value: &Bound<'_, PyAny>| {
        value.is_instance_of::<PyList>()
            || value.is_exact_instance_of::<PyTuple>()
            || is_array(value)
    };
    // Where the empty cell is a sequence too, as a colour may be, a row is one level deeper.
    let is_sequence = empty.is_instance_of::<PyList>() || empty.is_instance_of::<PyTuple>();
    is_list(item) && (!is_sequence || item.get_item(0).is_ok_and(|it| is_list(&it)))
}

/// The first run of `k` or more equal marks in reading order, as a WinningLine; or None.
///
/// `board` is a list of rows, or a flat list that is square or has `cols`. Any value that does not equal
/// `empty` is a mark, so there may be any number of players.
#[pyfunction]
#[pyo3(signature = (board, *, k, empty, cols = None))]
pub fn winning_line<'py>(
    board: &Bound<'py, PyAny>,
    k: Index,
    empty: &Bound<'py, PyAny>,
    cols: Option<Index>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    static LINE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let (py, items) = (board.py(), listed(board)?);
    if !(1..usize::MAX).contains(&k.0) {
        return Err(unreadable(problem!(Rules, "k is a whole number from 1")));
    }
    let error = RefCell::new(None);
    let mut marks = Vec::with_capacity(256);
    let mut cols = cols.map(|cols| cols.0);
    // Names of players may be as long as rows, but then the empty cells are shorter.
    let has_rows = items.iter().next().is_some_and(|first| {
        is_row(&first, empty)
            && (first.is_instance_of::<PyList>() || !items.contains(empty).unwrap_or(false))
    });
    if has_rows {
        for (number, row) in (1..).zip(items.iter()) {
            let cells = listed(&row)
                .map_err(|_| unreadable(problem!(Shape, "row {number} is not a list")))?;
            let width = *cols.get_or_insert(cells.len());
            if cells.len() != width {
                return Err(unreadable(problem!(
                    Shape,
                    "row {number} has {} cells, not {width}",
                    cells.len()
                )));
            }
            marks.extend(cells.iter().map(|cell| Mark(cell, &error)));
        }
    } else {
        marks.extend(items.iter().map(|cell| Mark(cell, &error)));
    }
    let count = marks.len();
    let width = cols.unwrap_or(count.isqrt());
    if !count.is_multiple_of(width) || cols.is_none() && width * width != count {
        let shape = cols.map_or("a square; give cols".into(), |cols| format!("rows of {cols}"));
        return Err(unreadable(problem!(Shape, "{count} cells do not make {shape}")));
    }
    let rows = Vec::from_iter(marks.chunks(width.max(1)));
    let line = inarow::winning_line(&rows, k.0, &Mark(empty.clone(), &error));
    error.take().map_or(Ok(()), Err)?;
    let class = LINE.get_or_try_init(py, || python_type(py, "WinningLine").map(Bound::unbind))?;
    line.map(|line| class.bind(py).call1((&line.mark.0, pairs(line.cells)))).transpose()
}
