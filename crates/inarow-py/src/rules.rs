//! `inarow.Rules`.

use inarow::RulesError;
use inarow_formats::RuleOptions;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::convert::{Index, input_error, player};

/// A board size, the length k that wins, gravity, a line rule and who moves first.
///
/// `rule` is "freestyle", "exact", "caro" or "renju"; `first` is "x" or "o".
#[pyclass(module = "inarow", frozen, eq, hash)]
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Rules(pub inarow::Rules);

type Arguments = (usize, usize, usize, bool, &'static str, &'static str);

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

    #[new]
    #[pyo3(signature = (rows, cols, k, gravity = false, rule = "freestyle", first = "x"))]
    fn new(
        rows: Index,
        cols: Index,
        k: Index,
        gravity: bool,
        rule: &str,
        first: &str,
    ) -> PyResult<Self> {
        let first = player(first)?;
        let build = || {
            inarow::Rules::new(rows.0, cols.0, k.0)?
                .with_gravity(gravity)?
                .with_first(first)?
                .with_rule(rule.parse()?)
        };
        build().map(Self).map_err(|error| match error {
            RulesError::Side { side: usize::MAX, limit, .. } => {
                input_error(format_args!("a side must be from 1 to {limit}"))
            }
            RulesError::K { k: usize::MAX, limit, .. } => {
                input_error(format_args!("k must be from 1 to {limit}"))
            }
            _ => input_error(error),
        })
    }

    /// The game called "tictactoe", "connect4", "gomoku", "renju" or "caro".
    #[staticmethod]
    fn named(name: &str) -> PyResult<Self> {
        inarow::Rules::named(name)
            .map(Self)
            .map_err(|error| input_error(format_args!("{error}, not {name:?}")))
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
        text + ")"
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments) {
        (
            py.get_type::<Self>(),
            (self.rows(), self.cols(), self.k(), self.gravity(), self.rule(), self.first()),
        )
    }
}

/// What a `rules` argument says: everything, a game's name, or nothing.
pub fn options(rules: Option<&Bound<'_, PyAny>>) -> PyResult<RuleOptions> {
    let mut options = RuleOptions::default();
    let Some(rules) = rules else { return Ok(options) };
    if let Ok(rules) = rules.cast::<Rules>() {
        return Ok(rules.get().0.into());
    }
    let name = rules.cast::<PyString>().map_err(|_| {
        PyTypeError::new_err("rules must be an inarow.Rules, a game's name or None")
    })?;
    options.game = Some(Rules::named(name.to_str()?)?.0);
    Ok(options)
}
