//! Rust values as the package's Python types, and back.

use std::fmt::Display;

use inarow::{Cell, MoveError, Player, Status};
use inarow_formats::{Hint, Note, Problem};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

pyo3::import_exception!(inarow._types, InputError);
pyo3::import_exception!(inarow._types, IllegalMoveError);

/// A cell as Python sees it.
pub type Pair = (usize, usize);

/// A problem in words, with Python's keywords for its hints.
pub fn worded(problem: &Problem) -> String {
    problem.worded(|hint| match hint {
        Hint::Cells => "cells=(empty, x, o)".into(),
        Hint::TheseCells(cells) => format!("cells=({})", cells.join(", ")),
        Hint::Game(name) => format!("rules=\"{name}\""),
        Hint::Rule => "rule=".into(),
        Hint::ThisRule(rule) => format!("rule=\"{rule}\""),
        Hint::First(player) => format!("first=\"{}\"", player.name()),
        Hint::Turn => "turn=\"x\" or turn=\"o\"".into(),
        Hint::Columns => "columns=name or columns=(first, last)".into(),
        Hint::Order(order) => format!("order=\"{}\"", order.name()),
        Hint::Base(base) => format!("base={base}"),
        Hint::SkipI => "skip_i=True".into(),
        Hint::Replay => "inarow.replay".into(),
        Hint::Check => "inarow.check".into(),
        Hint::Planes => "inarow.from_planes".into(),
        _ => "rules=inarow.Rules(rows, cols, k)".into(),
    })
}

pub fn input_error(message: impl Display) -> PyErr {
    InputError::new_err(message.to_string())
}

pub fn unreadable(problem: Problem) -> PyErr {
    input_error(worded(&problem))
}

pub fn from_json<'py>(py: Python<'py>, json: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (json,))
}

pub fn illegal_move(what: impl Display, error: MoveError) -> PyErr {
    IllegalMoveError::new_err((format!("{what} is refused: {error}"), error.kind()))
}

/// Warns of whatever a reader skipped or guessed.
pub fn warn(py: Python<'_>, notes: Vec<Note>) -> PyResult<()> {
    for note in notes.into_iter().filter(|note| !note.routine) {
        let category = python_type(py, "InputWarning")?;
        py.import("warnings")?.call_method1("warn", (worded(&note.problem), category, 2))?;
    }
    Ok(())
}

pub fn python_type<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("inarow._types")?.getattr(name)
}

/// The member of `inarow.Status`. They are kept at hand, since every move returns one.
#[inline]
pub fn status(py: Python<'_>, status: Status) -> PyResult<Py<PyAny>> {
    static MEMBERS: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    let members = MEMBERS.get_or_try_init(py, || {
        let class = python_type(py, "Status")?;
        Status::ALL
            .iter()
            .map(|status| Ok(class.call1((status.code(),))?.unbind()))
            .collect::<PyResult<_>>()
    })?;
    Ok(members[usize::from(status.code())].clone_ref(py))
}

pub fn player(name: &str) -> PyResult<Player> {
    match name {
        "x" | "X" => Ok(Player::X),
        "o" | "O" => Ok(Player::O),
        _ => Err(input_error(format_args!("a player is \"x\" or \"o\", not {name:?}"))),
    }
}

pub fn pairs(cells: impl IntoIterator<Item = Cell>) -> Vec<Pair> {
    cells.into_iter().map(Pair::from).collect()
}

/// A row, column or size. Any integer is accepted: one out of range is simply too large.
#[derive(Clone, Copy)]
pub struct Index(pub usize);

impl<'a, 'py> FromPyObject<'a, 'py> for Index {
    type Error = PyErr;

    #[inline]
    fn extract(number: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        match number.extract::<isize>() {
            Ok(number) => Ok(Self(usize::try_from(number).unwrap_or(usize::MAX))),
            Err(error)
                if error.is_instance_of::<pyo3::exceptions::PyOverflowError>(number.py()) =>
            {
                Ok(Self(usize::MAX))
            }
            Err(error) => Err(error),
        }
    }
}
