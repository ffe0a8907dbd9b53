//! The native half of `inarow.find_mistake`.

use inarow::Board;
use inarow_referee::Exam;
use pyo3::prelude::*;

use crate::convert::unreadable;
use crate::rules::Rules;

/// The smallest wrong board as text, and the code of its status. `ask` gives the words for a board's text.
#[pyfunction]
pub fn find_mistake(
    ask: &Bound<'_, PyAny>,
    rules: &Rules,
    seed: u64,
) -> PyResult<Option<(String, u8)>> {
    let mut exam = Exam::new(rules.0, serde_json::Value::Null, seed).map_err(unreadable)?;
    let ask = &mut |boards: &[Board]| {
        boards.iter().map(|it| ask.call1((it.to_string(),))?.extract()).collect()
    };
    Ok(exam.run(ask, unreadable)?.smallest.map(|it| (it.board.to_string(), it.expected().code())))
}
