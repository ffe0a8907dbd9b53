//! `inarow.Verdict`.

use inarow_formats::Origin;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use crate::convert::{self, Pair, input_error, pairs, python_type};
use crate::rules::Rules;

/// The judgement of a board or a game. Its attributes are the fields of the command line's JSON.
#[pyclass(module = "inarow", frozen)]
pub struct Verdict {
    verdict: inarow_formats::Verdict,
    /// The file that it came from, if any.
    #[pyo3(get)]
    source: Option<String>,
    /// The first line of its record, from 1.
    #[pyo3(get)]
    line: u64,
    fields: PyOnceLock<Py<PyDict>>,
}

type State = (String, Option<String>, u64);

impl Verdict {
    pub fn new(verdict: inarow_formats::Verdict, source: Option<String>, line: u64) -> Self {
        Self { verdict, source, line, fields: PyOnceLock::new() }
    }

    /// A field of the JSON form; `None` also for a game's field on a bare board.
    fn field<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let fields = self.fields.get_or_try_init(py, || self.to_dict(py).map(Bound::unbind))?;
        fields.bind(py).call_method1("get", (name,))
    }
}

#[pymethods]
impl Verdict {
    /// The JSON form, as the command line prints it.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let mut json = Vec::new();
        self.verdict.write_json(&mut json, Origin::new(self.source.as_deref(), self.line))?;
        Ok(py.import("json")?.call_method1("loads", (json,))?.cast_into()?)
    }

    /// The rules that it was judged by. Only `to_dict()` shows that `first` was "either".
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.verdict.board().rules())
    }

    /// The board as canonical text.
    #[getter]
    fn board(&self) -> String {
        self.verdict.board().to_string()
    }

    /// Who has a line.
    #[getter]
    fn status(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        convert::status(py, self.verdict.status())
    }

    /// Whether play could have reached a board, or every move of a game was allowed, whatever its
    /// set-up. None if the search gave up.
    #[getter]
    fn legal(&self) -> Option<bool> {
        self.verdict.legal()
    }

    /// Whether it is legal and unfinished, but nobody can win any more.
    #[getter]
    fn dead<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.field(py, "dead")
    }

    /// Every winning run, as (row, col) pairs.
    #[getter]
    fn lines(&self) -> Vec<Vec<Pair>> {
        self.verdict.board().lines().map(|line| pairs(line.cells())).collect()
    }

    /// In renju with X to move, the points that X may not play.
    #[getter]
    fn forbidden(&self, py: Python<'_>) -> PyResult<Vec<Pair>> {
        Ok(self
            .field(py, "forbidden")?
            .extract::<Vec<[usize; 2]>>()?
            .into_iter()
            .map(Pair::from)
            .collect())
    }

    /// "x" or "o" in a legal unfinished game, else None.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.field(py, "turn")
    }

    /// Why it is not legal, or None.
    #[getter]
    fn fault<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let fault = self.field(py, "fault")?.cast_into::<PyDict>().ok();
        fault.map(|fault| python_type(py, "Fault")?.call((), Some(&fault))).transpose()
    }

    /// For a game, the moves applied, passes included.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.field(py, "moves")
    }

    /// For a game, the result that its file gives.
    #[getter]
    fn recorded(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let name: Option<String> = self.field(py, "recorded")?.extract()?;
        let status =
            inarow::Status::ALL.into_iter().find(|status| Some(status.name()) == name.as_deref());
        status.map(|status| convert::status(py, status)).transpose()
    }

    /// Whether the recorded result is the status; None if there is none or the game is unfinished.
    #[getter]
    fn agrees(&self) -> Option<bool> {
        self.verdict.agrees()
    }

    /// Moves that lead from the empty board to this one under its rules, or None if none are known.
    fn move_order(&self, py: Python<'_>) -> Option<Vec<Pair>> {
        py.detach(|| self.verdict.move_order()).map(pairs)
    }

    /// The board drawn, and the verdict in words.
    pub fn __str__(&self) -> PyResult<String> {
        let mut drawing = Vec::new();
        self.verdict.write_drawing(&mut drawing)?;
        Ok(format!(
            "{}\n{}",
            String::from_utf8_lossy(&drawing),
            self.verdict.sentences().join("\n")
        ))
    }

    fn __repr__(&self) -> String {
        let legal = match self.legal() {
            Some(true) => "legal",
            Some(false) => "illegal",
            None => "undecided",
        };
        format!("<Verdict {}, {legal}: {}>", self.verdict.status(), abridged(self.verdict.board()))
    }

    /// An SVG picture; None for a board too large to draw.
    pub fn _repr_svg_(&self) -> Option<String> {
        let mut svg = Vec::new();
        self.verdict.write_svg(&mut svg).ok().and_then(|()| String::from_utf8(svg).ok())
    }

    /// Verdicts are equal when they say the same of the same board, wherever they came from.
    fn __eq__(&self, other: &Self) -> bool {
        self.verdict == other.verdict
    }

    fn __hash__(&self) -> u64 {
        use std::hash::BuildHasher;
        std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default()
            .hash_one(self.verdict.board())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, State)> {
        Ok((
            py.get_type::<Self>().getattr("_restore")?,
            (self.verdict.to_stored(), self.source.clone(), self.line),
        ))
    }

    /// Pickles name this, so it stays.
    #[staticmethod]
    fn _restore(stored: &str, source: Option<String>, line: u64) -> PyResult<Self> {
        Ok(Self::new(
            inarow_formats::Verdict::from_stored(stored).map_err(input_error)?,
            source,
            line,
        ))
    }
}

/// Canonical text if it is short, else the size.
pub fn abridged(board: &inarow::Board) -> String {
    let rules = board.rules();
    if rules.cell_count() <= 64 {
        board.to_string()
    } else {
        format!("{}×{} board", rules.rows(), rules.cols())
    }
}
