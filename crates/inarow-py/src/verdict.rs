//! `inarow.Verdict`.

use std::sync::Arc;

use inarow::Player;
use inarow_formats::{Origin, Picture};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::convert::{self, Pair, from_json, input_error, pairs, python_type, unreadable};
use crate::game::Game;
use crate::patience::{LARGE, interruptible};
use crate::rules::Rules;

/// The judgement of a board or a game. Its attributes are the fields of the command line's JSON.
#[pyclass(module = "inarow", frozen)]
pub struct Verdict {
    pub verdict: Arc<inarow_formats::Verdict>,
    /// The file that it came from, if any.
    #[pyo3(get)]
    source: Option<String>,
    /// The first line of its record, from 1.
    #[pyo3(get)]
    line: u64,
}

type State = (String, Option<String>, u64);

impl Verdict {
    pub fn new(verdict: inarow_formats::Verdict, source: Option<String>, line: u64) -> Self {
        Self { verdict: verdict.into(), source, line }
    }

    /// Asks a question that may take long on a large board.
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&inarow_formats::Verdict) -> T + Send + 'static,
    ) -> PyResult<T> {
        let verdict = Arc::clone(&self.verdict);
        interruptible(py, verdict.board().codes().len() >= LARGE, move || question(&verdict))
    }
}

/// What a writer makes, or its objection.
fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> PyResult<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(input_error)?;
    Ok(String::from_utf8(bytes)?)
}

#[pymethods]
impl Verdict {
    /// The JSON form, as the command line prints it.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (source, line) = (self.source.clone(), self.line);
        let json = self.ask(py, move |verdict| {
            written(|out| verdict.write_json(out, Origin::new(source.as_deref(), line)))
        })?;
        from_json(py, json?.as_bytes())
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
    fn dead(&self) -> bool {
        self.verdict.dead()
    }

    /// Every winning run, as (row, col) pairs.
    #[getter]
    fn lines(&self, py: Python<'_>) -> PyResult<Vec<Vec<Pair>>> {
        self.ask(py, |verdict| verdict.lines().map(|line| pairs(line.cells())).collect())
    }

    /// In renju with X to move, the points that X may not play.
    #[getter]
    fn forbidden(&self, py: Python<'_>) -> PyResult<Vec<Pair>> {
        self.ask(py, |verdict| pairs(verdict.forbidden().map(|(cell, _)| cell)))
    }

    /// "x" or "o" in a legal unfinished game, else None.
    #[getter]
    fn turn(&self) -> Option<&'static str> {
        self.verdict.turn().map(Player::name)
    }

    /// Why it is not legal, or None.
    #[getter]
    fn fault<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let fault =
            self.verdict.fault().map(|fault| (fault.kind(), fault.message(), fault.move_number()));
        fault.map(|fault| python_type(py, "Fault")?.call1(fault)).transpose()
    }

    /// For a game, the number of moves applied, passes included.
    #[getter]
    fn moves(&self) -> Option<usize> {
        self.verdict.history().map(<[_]>::len)
    }

    /// For a game, the moves applied; a pass is None.
    #[getter]
    fn history(&self) -> Option<Vec<Option<Pair>>> {
        Some(self.verdict.history()?.iter().map(|turn| turn.cell().map(Pair::from)).collect())
    }

    /// For a game, the names that its record gives "x" and "o".
    #[getter]
    fn players<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let names =
            [Player::X, Player::O].map(|player| (player.name(), self.verdict.player_name(player)));
        self.verdict.history().map(|_| names.into_py_dict(py)).transpose()
    }

    /// How a game ended, such as "line" or "resignation"; None if it did not.
    #[getter]
    fn end(&self) -> Option<&'static str> {
        self.verdict.end().map(|end| end.name())
    }

    /// The input's other columns or keys.
    #[getter]
    fn extra<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, self.verdict.extra().to_json().as_bytes())
    }

    /// The result that was claimed, or that a game's record gives.
    #[getter]
    fn recorded(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        self.verdict.recorded().map(|status| convert::status(py, status)).transpose()
    }

    /// Whether the recorded result is the status; None if there is none or the game is unfinished.
    #[getter]
    fn agrees(&self) -> Option<bool> {
        self.verdict.agrees()
    }

    /// Moves that lead from the empty board to this one under its rules, or None if none are known.
    fn move_order(&self, py: Python<'_>) -> PyResult<Option<Vec<Pair>>> {
        self.ask(py, |verdict| verdict.move_order().map(pairs))
    }

    /// A new Game at the last good move, to step back through with `undo`; or one that starts from a
    /// bare board.
    fn game(&self) -> Game {
        Game(self.verdict.game())
    }

    /// The game as SGF, which `replay` reads back.
    pub fn to_sgf(&self) -> PyResult<String> {
        written(|out| self.verdict.write_sgf(out))
    }

    /// An SVG picture; with `no_answer`, one without the verdict and the winning line.
    #[pyo3(signature = (*, no_answer = false))]
    fn to_svg(&self, no_answer: bool) -> PyResult<String> {
        let mut picture = Picture::default();
        picture.no_answer = no_answer;
        written(|out| self.verdict.write_svg_with(out, &picture))
    }

    /// The board drawn, and the verdict in words.
    pub fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.ask(py, |verdict| {
            Ok(written(|out| verdict.write_drawing(out))? + "\n" + &verdict.sentences().join("\n"))
        })?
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
        self.to_svg(false).ok()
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
            inarow_formats::Verdict::from_stored(stored).map_err(unreadable)?,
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
