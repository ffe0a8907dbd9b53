//! Rust values as the package's Python types, and back.

use std::fmt::Display;

use inarow::{Cell, MoveError, Player, Status};
use inarow_referee::{Facts, Note, Problem, Setting, Unread, problem, written};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyList, PyString, PyTuple};
use serde::Serialize;
use serde_json::Value;

pyo3::import_exception!(inarow._types, IllegalMoveError);

/// A cell as Python sees it.
pub type Pair = (usize, usize);

/// An argument that may be left out.
pub type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A call's other keywords.
pub type Keywords<'a, 'py> = Option<&'a Bound<'py, PyDict>>;

/// How Python follows a hint.
fn keyword(Setting { name, value }: Setting) -> String {
    match (name, value) {
        ("cells", Value::Null) => "cells=(empty, x, o)".into(),
        ("cells", Value::Array(cells)) => {
            format!("cells=({})", Vec::from_iter(cells.iter().filter_map(Value::as_str)).join(", "))
        }
        ("rules", Value::Null) => "rules=inarow.Rules(rows, cols, k)".into(),
        ("k", _) => "the keyword k, as in k=5".into(),
        ("turn", _) => r#"turn="x" or turn="o""#.into(),
        ("columns", _) => "columns=name or columns=(first, last)".into(),
        ("check" | "replay", _) => format!("inarow.{name}"),
        ("many", _) => "inarow.check_all, inarow.status or inarow.replay_all".into(),
        ("planes", _) => "inarow.from_planes".into(),
        (_, Value::Null) => format!("{name}="),
        (_, Value::Bool(_)) => format!("{name}=True"),
        (_, value) => format!("{name}={value}"),
    }
}

/// An InputError or an InputWarning, whose text is the problem's after `prefix`.
fn report<'py>(
    py: Python<'py>,
    class: &str,
    prefix: &str,
    problem: &Problem,
) -> PyResult<Bound<'py, PyAny>> {
    python_type(py, class)?
        .call_method1("_of", (prefix, to_python(py, &Facts::new(problem, keyword))?))
}

/// An InputError whose text starts with `place`.
pub fn placed(py: Python<'_>, place: &str, problem: &Problem) -> PyErr {
    report(py, "InputError", place, problem).map_or_else(|error| error, PyErr::from_value)
}

pub fn unreadable(problem: Problem) -> PyErr {
    Python::attach(|py| placed(py, "", &problem))
}

pub fn input_error(message: impl Display) -> PyErr {
    unreadable(problem!(Format, "{message}"))
}

/// The error that stands in for a record. One from a file always gives its place.
pub fn unread(py: Python<'_>, unread: &Unread, gives_place: bool) -> PyErr {
    let prefix = match (&unread.source, unread.line) {
        (Some(source), line) => format!("{source}:{line}: "),
        (None, line) if gives_place => format!("line {line}: "),
        (None, _) => String::new(),
    };
    let error = report(py, "InputError", &prefix, &unread.problem).and_then(|error| {
        let message = Facts::new(&unread.problem, keyword).message;
        let fields = written(|out| unread.write_json(out, &message)).map_err(unreadable)?;
        error.setattr("_fields", from_json(py, &fields)?).map(|()| error)
    });
    error.map_or_else(|error| error, PyErr::from_value)
}

pub fn from_json<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (json,))
}

pub fn to_python<'py, T: Serialize>(py: Python<'py>, value: &T) -> PyResult<Bound<'py, PyAny>> {
    from_json(py, &serde_json::to_string(value).map_err(input_error)?)
}

/// An option's value as JSON.
pub fn to_value(value: &Bound<'_, PyAny>) -> PyResult<Value> {
    let whole = || {
        value.extract::<i64>().map(Value::from).or_else(|_| value.extract::<u64>().map(Value::from))
    };
    if value.is_none() {
        Ok(Value::Null)
    } else if let Ok(text) = value.cast::<PyString>() {
        Ok(text.to_str()?.into())
    } else if value.is_instance_of::<PyBool>() || value.extract::<bool>().is_ok() {
        Ok(value.is_truthy()?.into())
    } else if let Ok(entries) = value.cast::<PyDict>() {
        entries
            .iter()
            .map(|(name, value)| Ok((name.extract::<String>()?, to_value(&value)?)))
            .collect()
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        value.try_iter()?.map(|item| to_value(&item?)).collect()
    } else {
        let number = |number: f64| {
            if number.is_finite() { number.into() } else { number.to_string().into() }
        };
        let refusal = |_| PyTypeError::new_err(format!("{value} is no value for an option"));
        whole().or_else(|_| value.extract().map(number)).map_err(refusal)
    }
}

pub fn illegal_move(what: impl Display, error: MoveError) -> PyErr {
    IllegalMoveError::new_err((format!("{what} is refused: {error}"), error.kind()))
}

/// Warns of whatever a reader skipped or guessed.
pub fn warn(py: Python<'_>, notes: Vec<Note>) -> PyResult<()> {
    notes.iter().filter(|note| !note.routine).try_for_each(|note| warn_of(py, &note.problem, 1))
}

/// `level` counts Python's frames, from 1 for the one that called this module.
pub fn warn_of(py: Python<'_>, problem: &Problem, level: u8) -> PyResult<()> {
    let warning = report(py, "InputWarning", "", problem)?;
    py.import("warnings")?.call_method1("warn", (warning, py.None(), level)).map(drop)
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
    inarow_referee::player("a player", name).map_err(unreadable)
}

#[inline]
pub fn player_name(py: Python<'_>, player: Option<Player>) -> Py<PyAny> {
    let name = |player| if player == Player::X { intern!(py, "x") } else { intern!(py, "o") };
    player.map_or_else(|| py.None(), |player| name(player).clone().into_any().unbind())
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
