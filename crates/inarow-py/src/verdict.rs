//! `inarow.Verdict`.

use std::sync::Arc;

use inarow::Player;
use inarow_referee::Picture;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::convert::{self, Given, Pair, from_json, pairs, python_type, to_python, unreadable};
use crate::game::Game;
use crate::patience::{LARGE, interruptible};
use crate::rules::Rules;

/// The judgement of a board or a game. Its attributes are the fields of the command line's JSON.
#[pyclass(module = "inarow", frozen)]
pub struct Verdict(pub Arc<inarow_referee::Verdict>);

impl From<inarow_referee::Verdict> for Verdict {
    fn from(verdict: inarow_referee::Verdict) -> Self {
        Self(verdict.into())
    }
}

impl Verdict {
    /// Asks a question that may take long on a large board.
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&inarow_referee::Verdict) -> T + Send + 'static,
    ) -> PyResult<T> {
        let verdict = Arc::clone(&self.0);
        interruptible(py, verdict.board().codes().len() >= LARGE, move || question(&verdict))
    }
}

/// What a writer makes, or its objection.
fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> PyResult<String> {
    inarow_referee::written(write).map_err(unreadable)
}

#[pymethods]
impl Verdict {
    /// The JSON form, as the command line prints it.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &self.ask(py, |verdict| written(|out| verdict.write_json(out)))??)
    }

    /// The file that it came from, if any.
    #[getter]
    fn source(&self) -> Option<&str> {
        self.0.source.as_deref()
    }

    /// The first line of its record, from 1.
    #[getter]
    fn line(&self) -> u64 {
        self.0.line
    }

    /// "x" or "o" if that player has won, else None.
    #[getter]
    fn winner(&self, py: Python<'_>) -> Py<PyAny> {
        convert::player_name(py, self.0.status.winner())
    }

    /// What the record stated that no other field shows, such as who is to move.
    #[getter]
    fn details<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.0.details())
    }

    /// The rules that it was judged by. Only `to_dict()` shows that `first` was "either".
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.board().rules())
    }

    /// The board as canonical text.
    #[getter]
    fn board(&self) -> String {
        self.0.board().to_string()
    }

    /// Who has won, or whether the game is drawn or goes on.
    #[getter]
    fn status(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        convert::status(py, self.0.status)
    }

    /// Whether play could have reached a board, or every move of a game was allowed, whatever its
    /// set-up. None if the search gave up.
    #[getter]
    fn legal(&self) -> Option<bool> {
        self.0.legal
    }

    /// Whether it is legal and unfinished, but nobody can win any more.
    #[getter]
    fn dead(&self) -> bool {
        self.0.dead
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
        self.0.turn.map(Player::name)
    }

    /// In ultimate, the Status of each small board in reading order; else None.
    #[getter]
    fn small_boards(&self, py: Python<'_>) -> PyResult<Option<Vec<Py<PyAny>>>> {
        let statuses = self.0.board().small_boards();
        statuses.map(|all| all.into_iter().map(|it| convert::status(py, it)).collect()).transpose()
    }

    /// In ultimate, the small board to play in: 0 to 8, or "any". None if unknown or the game is over.
    #[getter]
    fn next_board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.0.next_board())
    }

    /// Why it is not legal, or None.
    #[getter]
    fn fault<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let fault = self.0.fault.as_ref().map(|fault| (&*fault.kind, &fault.message, fault.number));
        fault.map(|fault| python_type(py, "Fault")?.call1(fault)).transpose()
    }

    /// For a game, the number of moves applied, passes included.
    #[getter]
    fn moves(&self) -> Option<usize> {
        self.0.history().map(|history| history.len())
    }

    /// For a game, the moves applied; a pass is None.
    #[getter]
    fn history(&self) -> Option<Vec<Option<Pair>>> {
        Some(self.0.history()?.map(|cell| cell.map(Pair::from)).collect())
    }

    /// For a game, the names that its record gives "x" and "o".
    #[getter]
    fn players<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let names =
            [Player::X, Player::O].map(|player| (player.name(), self.0.player_name(player)));
        self.0.history().map(|_| names.into_py_dict(py)).transpose()
    }

    /// How a game ended, such as "line" or "resignation"; None if it did not.
    #[getter]
    fn end(&self) -> Option<&'static str> {
        self.0.end().map(|end| end.name())
    }

    /// The input's other columns or keys.
    #[getter]
    fn extra<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.0.extra)
    }

    /// The result that was claimed, or that a game's record gives.
    #[getter]
    fn recorded(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        self.0.recorded().map(|status| convert::status(py, status)).transpose()
    }

    /// Whether the recorded result is the status; None if there is none or the game is unfinished.
    #[getter]
    fn agrees(&self) -> Option<bool> {
        self.0.agrees()
    }

    /// Moves that lead from the empty board to this one under its rules, or None if none are known.
    fn move_order(&self, py: Python<'_>) -> PyResult<Option<Vec<Pair>>> {
        self.ask(py, |verdict| verdict.move_order().map(pairs))
    }

    /// A new Game at the last good move, to step back through with `undo`; or one that starts from a
    /// bare board.
    fn game(&self) -> PyResult<Game> {
        self.0.check_playable().map_err(unreadable)?;
        Ok(Game(self.0.game().into_owned()))
    }

    /// The game as SGF, which `replay` reads back.
    pub fn to_sgf(&self) -> PyResult<String> {
        written(|out| self.0.write_sgf(out))
    }

    /// An SVG picture; with `no_answer`, one without the verdict and the winning line.
    #[pyo3(signature = (*, no_answer = false))]
    fn to_svg(&self, no_answer: bool) -> PyResult<String> {
        written(|out| self.0.write_svg(out, Picture { no_answer, colour: false }))
    }

    /// The verdict in plain sentences, with those for what the solver found. `turn` is the mover that
    /// was named for the solution or the analysis.
    #[pyo3(signature = (*, solution = None, analysis = None, review = None, chances = None, turn = None))]
    fn sentences(
        &self,
        py: Python<'_>,
        solution: Given<'_, '_>,
        analysis: Given<'_, '_>,
        review: Given<'_, '_>,
        chances: Given<'_, '_>,
        turn: Option<&str>,
    ) -> PyResult<Vec<String>> {
        let mut verdict = inarow_referee::Verdict::clone(&self.0);
        let found = (solution, analysis, review, chances);
        let json = py.import("inarow._results")?.call_method1("to_json", found)?;
        verdict
            .add_found(json.extract()?, turn.map(convert::player).transpose()?)
            .map_err(unreadable)?;
        Self::from(verdict)
            .ask(py, |verdict| verdict.sentences().into_iter().map(|it| it.text).collect())
    }

    /// The board drawn, and the verdict in words.
    pub fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        let text =
            self.ask(py, |verdict| written(|out| verdict.write_text(out, Picture::default())))?;
        Ok(text?.trim_end().into())
    }

    fn __repr__(&self) -> String {
        let legal = match self.legal() {
            Some(true) => "legal",
            Some(false) => "illegal",
            None => "undecided",
        };
        format!("<Verdict {}, {legal}: {}>", self.0.status, abridged(self.0.board()))
    }

    /// An SVG picture; None for a board too large to draw.
    pub fn _repr_svg_(&self) -> Option<String> {
        self.to_svg(false).ok()
    }

    /// Verdicts are equal when they say the same of the same board, wherever they came from.
    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self) -> u64 {
        use std::hash::BuildHasher;
        std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default()
            .hash_one(self.0.board())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let json = written(|out| self.0.write_json(out))?;
        let restore = py.get_type::<Self>().getattr("_restore")?;
        (restore, (json, self.source(), self.0.line)).into_pyobject(py)
    }

    /// Pickles name this, so it stays.
    #[staticmethod]
    fn _restore(stored: &str, source: Option<&str>, line: u64) -> PyResult<Self> {
        let mut verdict = inarow_referee::Verdict::from_pickle(stored).map_err(unreadable)?;
        (verdict.source, verdict.line) = (source.map(Arc::from), line);
        Ok(verdict.into())
    }
}

/// Canonical text if it is short, else the size.
pub fn abridged(board: &inarow::Board) -> String {
    let rules = board.rules();
    if rules.cell_count() <= 64 {
        board.to_string()
    } else {
        format!("{} board", inarow_referee::size_name(rules))
    }
}
