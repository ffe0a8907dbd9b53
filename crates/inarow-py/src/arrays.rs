//! The batch kernels, for `inarow.status` and `inarow.legality`.

use std::time::{Duration, Instant};

use inarow::batch::{self, BatchError, Codes};
use inarow_referee::needs_k;
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::convert::{Given, Keywords, Pair, input_error, placed, unreadable};
use crate::rules::{self, Rules};

/// A legality search can be slow, so it comes back this often for Python to notice Ctrl-C.
const TIME_SLICE: Duration = Duration::from_millis(50);

/// The rules for an array of this shape, how many of its last axes make one board, and whether k was
/// guessed. A call that `looks_ahead` takes no guess.
#[pyfunction]
pub fn rules_for_array(
    shape: Vec<usize>,
    rules: Given<'_, '_>,
    keys: Keywords<'_, '_>,
    looks_ahead: bool,
) -> PyResult<(Rules, usize, bool)> {
    let options = rules::with_keys(rules, keys)?;
    let (rules, axes) = inarow_referee::rules_for_array(&options, &shape).map_err(unreadable)?;
    match options.guesses_k(rules) {
        true if looks_ahead => Err(unreadable(needs_k(rules))),
        is_guessed => Ok((Rules(rules), axes, is_guessed)),
    }
}

/// Refuses boards of 0, 1 and 2 if the status of one depends on a guessed k. `first` numbers the first.
#[pyfunction]
pub fn check_guess(
    py: Python<'_>,
    rules: &Rules,
    cells: PyReadonlyArray1<'_, u8>,
    first: usize,
) -> PyResult<()> {
    let cells = cells.as_slice()?;
    py.detach(|| inarow_referee::check_guess(rules.0, cells))
        .map_err(|(at, problem)| placed(py, &format!("board {}: ", first + at), &problem))
}

/// Writes status or legality codes to `out`, without the GIL. Gives the number of boards done,
/// which may be short of all, and the cell of a bad byte if the next board has one.
#[pyfunction]
pub fn judge(
    py: Python<'_>,
    legality: bool,
    rules: &Rules,
    cells: PyReadonlyArray1<'_, u8>,
    codes: [u8; 3],
    mut out: PyReadwriteArray1<'_, u8>,
) -> PyResult<(usize, Option<Pair>)> {
    let (rules, cells, out) = (rules.0, cells.as_slice()?, out.as_slice_mut()?);
    let codes = Codes::new(codes[0], codes[1], codes[2]).map_err(input_error)?;
    let kernel = if legality { batch::legality } else { batch::status };
    let group = if legality && rules.cell_count() > 9 { 1 } else { out.len().max(1) };
    let (start, mut done) = (Instant::now(), 0);
    let result = py.detach(|| {
        for (cells, out) in cells.chunks(group * rules.cell_count()).zip(out.chunks_mut(group)) {
            kernel(rules, cells, codes, out)?;
            done += out.len();
            if start.elapsed() > TIME_SLICE {
                break;
            }
        }
        Ok(())
    });
    match result {
        Ok(()) => Ok((done, None)),
        Err(BatchError::Byte { board, cell, .. }) => Ok((done + board, Some(cell.into()))),
        Err(error) => Err(input_error(error)),
    }
}
