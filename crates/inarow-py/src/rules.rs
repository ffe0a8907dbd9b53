//! `inarow.Rules`.

use inarow_referee::{RULE_KEYS, RuleOptions, Subject, read_options};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};
use serde_json::Value;

use crate::convert::{self, Given, Keywords, unreadable};

/// A board size, the length k that wins, gravity, a line rule and who moves first.
///
/// `rule` is "freestyle", "exact", "caro" or "renju"; `first` is "x" or "o". With `layers` the game is 3-D,
/// and `rows` are those of one layer. With `misere`, whoever makes a line loses.
#[pyclass(module = "inarow", frozen, eq, hash)]
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Rules(pub inarow::Rules);

#[pymethods]
impl Rules {
    #[classattr]
    const TIC_TAC_TOE: Self = Self(inarow::Rules::TIC_TAC_TOE);
    #[classattr]
    const CONNECT_FOUR: Self = Self(inarow::Rules::CONNECT_FOUR);
    #[classattr]
    const GOMOKU: Self = Self(inarow::Rules::GOMOKU);
    #[classattr]
    const RENJU: Self = Self(inarow::Rules::RENJU);
    #[classattr]
    const CARO: Self = Self(inarow::Rules::CARO);
    #[classattr]
    const QUBIC: Self = Self(inarow::Rules::QUBIC);
    #[classattr]
    const ULTIMATE: Self = Self(inarow::Rules::ULTIMATE);

    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    #[pyo3(signature = (rows, cols, k, gravity = false, rule = "freestyle", first = "x", layers = 1, misere = false, ultimate = false))]
    fn new(
        rows: &Bound<'_, PyAny>,
        cols: &Bound<'_, PyAny>,
        k: &Bound<'_, PyAny>,
        gravity: bool,
        rule: &str,
        first: &str,
        layers: i64,
        misere: bool,
        ultimate: bool,
    ) -> PyResult<Self> {
        let [rows, cols, k] =
            [convert::to_value(rows)?, convert::to_value(cols)?, convert::to_value(k)?];
        Self::of(
            serde_json::json!({ "rows": rows, "cols": cols, "k": k, "gravity": gravity, "rule": rule,
                "first": first, "layers": layers, "misere": misere, "ultimate": ultimate }),
        )
    }

    /// The game called "tictactoe", "connect4", "gomoku", "renju", "caro", "qubic" or "ultimate".
    #[staticmethod]
    fn named(name: &str) -> PyResult<Self> {
        Self::of(name.into())
    }

    #[getter]
    fn rows(&self) -> usize {
        self.0.rows()
    }

    #[getter]
    fn cols(&self) -> usize {
        self.0.cols()
    }

    #[getter]
    fn k(&self) -> usize {
        self.0.k()
    }

    #[getter]
    fn gravity(&self) -> bool {
        self.0.gravity()
    }

    #[getter]
    fn rule(&self) -> &'static str {
        self.0.rule().name()
    }

    #[getter]
    fn first(&self) -> &'static str {
        self.0.first().name()
    }

    #[getter]
    fn layers(&self) -> usize {
        self.0.layers()
    }

    #[getter]
    fn misere(&self) -> bool {
        self.0.misere()
    }

    #[getter]
    fn ultimate(&self) -> bool {
        self.0.ultimate()
    }

    /// The shape of a board as an array: (rows, cols), or (layers, rows, cols) in a 3-D game.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.sides())
    }

    pub fn __repr__(&self) -> String {
        let mut text = format!("Rules(rows={}, cols={}, k={}", self.rows(), self.cols(), self.k());
        if self.gravity() {
            text += ", gravity=True";
        }
        for (name, value, default) in
            [("rule", self.rule(), "freestyle"), ("first", self.first(), "x")]
        {
            if value != default {
                text += &format!(", {name}='{value}'");
            }
        }
        text.extend((self.layers() > 1).then(|| format!(", layers={}", self.layers())));
        text.extend(self.misere().then_some(", misere=True"));
        text.extend(self.ultimate().then_some(", ultimate=True"));
        text + ")"
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let (rows, cols, k, gravity) = (self.rows(), self.cols(), self.k(), self.gravity());
        let all = (
            rows,
            cols,
            k,
            gravity,
            self.rule(),
            self.first(),
            self.layers(),
            self.misere(),
            self.ultimate(),
        );
        let all = all.into_pyobject(py)?;
        Ok((py.get_type::<Self>(), if self.0.is_classic() { all.get_slice(0, 6) } else { all }))
    }
}

impl Rules {
    pub fn sides(self) -> Vec<usize> {
        [self.layers(), self.rows(), self.cols()][usize::from(self.layers() == 1)..].into()
    }

    fn of(given: Value) -> PyResult<Self> {
        let options = read_options([("rules", given)], Subject::Games);
        options.and_then(|it| it.rules.resolve_without_board()).map(Self).map_err(unreadable)
    }
}

/// A `rules` argument as the option's value.
pub fn to_value(rules: Given<'_, '_>) -> PyResult<Value> {
    match rules.map(|rules| (rules, rules.cast::<Rules>())) {
        None => Ok(Value::Null),
        Some((_, Ok(rules))) => serde_json::to_value(rules.get().0).map_err(convert::input_error),
        Some((rules, _))
            if rules.is_instance_of::<PyString>() || rules.is_instance_of::<PyDict>() =>
        {
            convert::to_value(rules)
        }
        _ => Err(PyTypeError::new_err(
            "rules must be an inarow.Rules, a game's name, a dict or None",
        )),
    }
}

/// What a `rules` argument says. Its usual forms are spared the way through JSON.
#[inline]
pub fn options(rules: Given<'_, '_>) -> PyResult<RuleOptions> {
    let Some(given) = rules else { return Ok(RuleOptions::default()) };
    let name = given.cast::<PyString>().ok().and_then(|name| name.to_str().ok());
    if let Some(game) = name.and_then(|name| inarow::Rules::named(name).ok()) {
        Ok(RuleOptions { game: Some(game), ..RuleOptions::default() })
    } else if let Ok(rules) = given.cast::<Rules>() {
        Ok(rules.get().0.into())
    } else {
        Ok(crate::read::options(rules, None, Subject::Games)?.rules)
    }
}

/// The same with the keys of rules that a call was given directly. Any other keyword is a TypeError.
pub fn with_keys(rules: Given<'_, '_>, keys: Keywords<'_, '_>) -> PyResult<RuleOptions> {
    match keys.filter(|keys| !keys.is_empty()) {
        Some(_) => Ok(crate::read::known_options(rules, keys, &RULE_KEYS, Subject::Games)?.rules),
        None => options(rules),
    }
}

/// The rules for games that start from the empty board.
#[pyfunction]
pub fn rules_to_play(rules: Given<'_, '_>, keys: Keywords<'_, '_>) -> PyResult<Rules> {
    inarow_referee::rules_to_play(&with_keys(rules, keys)?).map(Rules).map_err(unreadable)
}
