//! The batch kernels, for `inarow.status` and `inarow.legality`.

use std::time::{Duration, Instant};

use inarow::batch::{self, BatchError, Codes};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::convert::{Pair, input_error, unreadable, worded};
use crate::rules::{self, Rules};

/// A legality search can be slow, so it comes back this often for Python to notice Ctrl-C.
const TIME_SLICE: Duration = Duration::from_millis(50);

/// The rules for an array of this shape, and how many of its last axes make one board.
#[pyfunction]
pub fn rules_for_array(
    shape: Vec<usize>,
    rules: Option<&Bound<'_, PyAny>>,
) -> PyResult<(Rules, usize)> {
    let options = rules::options(rules)?;
    let grid = shape.last_chunk().map(|&[rows, cols]| (options.resolve(rows, cols), (rows, cols)));
    let square = match grid {
        Some((Ok(found), size)) if (found.rows(), found.cols()) == size => Some(found),
        _ => None,
    };
    let flat = rules.and(shape.last()).and_then(|&cells| options.resolve_flat(cells).ok());
    match (square, flat) {
        // A name such as "gomoku" fits any square, so 225 flat boards fit it twice.
        (Some(_), Some(flat)) if options.game == Some(flat) => return Ok((Rules(flat), 1)),
        (Some(whole), Some(flat)) if whole != flat => {
            let (whole, flat) = (whole.rows(), flat.rows());
            return Err(input_error(format_args!(
                "the shape {shape:?} holds {whole}×{whole} boards or flat {flat}×{flat} ones; say which with an inarow.Rules"
            )));
        }
        (Some(found), _) => return Ok((Rules(found), 2)),
        (_, Some(found)) => return Ok((Rules(found), 1)),
        (None, None) => {}
    }
    Err(input_error(match (rules, grid) {
        (None, Some((Err(error), _))) => {
            format!("{}; boards of shape (..., rows * cols) always need rules", worded(&error))
        }
        (None, _) => format!("an array of shape {shape:?} needs rules"),
        (Some(_), _) => {
            let expected = options.resolve_without_board().map_err(unreadable)?;
            format!(
                "the shape {shape:?} ends neither in {}, {} nor in {}",
                expected.rows(),
                expected.cols(),
                expected.cell_count()
            )
        }
    }))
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
