//! `inarow.Game`.

use inarow::{Cell, Move, Player};
use inarow_referee::play_typed;
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyList, PyString, PyType};

use crate::convert::{self, Index, Pair, illegal_move, input_error, pairs, player, unreadable};
use crate::patience::{self, LARGE, interruptible};
use crate::rules::{self, Rules};
use crate::verdict::{Verdict, abridged};

/// A game that enforces its rules. A refused move raises IllegalMoveError and changes nothing.
///
/// It starts from the empty board, or from a set-up `board` in any spelling that `check` reads,
/// with `turn` to move: by default the first player, or the second if the first has more marks. A set-up
/// board of ultimate needs `next_board`: 0 to 8, or "any".
#[pyclass(module = "inarow", eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Game(pub inarow::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules = None, *, board = None, turn = None, next_board = None, **keys))]
    fn new(
        rules: Option<&Bound<'_, PyAny>>,
        board: Option<&Bound<'_, PyAny>>,
        turn: Option<&str>,
        next_board: Option<&Bound<'_, PyAny>>,
        keys: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let verdict = match board {
            Some(board) => {
                let options = [("next_board", next_board)].into_py_dict(board.py())?;
                keys.map_or(Ok(()), |keys| options.update(keys.as_mapping()))?;
                crate::read::check(board, rules, Some(&options))?.0
            }
            None => {
                let Rules(rules) = rules::rules_to_play(rules, keys)?;
                return Ok(Self(inarow::Game::from_board(
                    inarow::Board::new(rules),
                    turn.map_or(Ok(rules.first()), player)?,
                )));
            }
        };
        let turn =
            turn.map_or(Ok(verdict.mover().unwrap_or(verdict.board().turn_by_count())), player)?;
        verdict.game_from(turn).map(Self).map_err(unreadable)
    }

    /// Plays a cell and returns the new Status: `play(row, col)`, `play((row, col))` or `play("b2")`.
    #[pyo3(signature = (row, col = None, /))]
    fn play(&mut self, row: &Bound<'_, PyAny>, col: Option<Index>) -> PyResult<Py<PyAny>> {
        let (played, second) = match col {
            Some(col) => (self.0.play(Cell::new(row.extract::<Index>()?.0, col.0)), Some(col.0)),
            None => (self.play_one(row)?, None),
        };
        let refusal = |error| match second {
            Some(usize::MAX) => illegal_move("the move", error),
            Some(col) => illegal_move(format_args!("({row}, {col})"), error),
            None => illegal_move(row, error),
        };
        convert::status(row.py(), played.map_err(refusal)?)
    }

    /// Under gravity, plays the lowest empty cell of a column, counted from 0.
    fn drop_in(&mut self, col: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let played = self.0.drop_in(col.extract::<Index>()?.0);
        convert::status(
            col.py(),
            played.map_err(|error| illegal_move(format_args!("column {col}"), error))?,
        )
    }

    /// Skips a turn on purpose, under any rules. `play("pass")` is refused where the rules allow no pass.
    fn pass_turn(&mut self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        convert::status(py, self.0.pass().map_err(|error| illegal_move("the pass", error))?)
    }

    /// Takes back the last move; False if there is none.
    fn undo(&mut self) -> bool {
        self.0.undo().is_some()
    }

    /// Takes back every move.
    fn reset(&mut self) {
        self.0.reset();
    }

    /// Who has won, or whether the game is drawn or goes on.
    #[getter]
    fn status(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        convert::status(py, self.0.status())
    }

    /// "x" or "o" if that player has won, else None.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.winner().map(Player::name)
    }

    /// "x" or "o"; None once the game is over.
    #[getter]
    fn turn(&self) -> Option<&'static str> {
        self.0.turn().map(Player::name)
    }

    /// In ultimate, the small board to play in: 0 to 8, or "any". None once the game is over.
    #[getter]
    fn next_board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        convert::to_python(py, &self.0.next_board())
    }

    /// The position as canonical text.
    #[getter]
    fn board(&self) -> String {
        self.0.board().to_string()
    }

    /// The rules in force.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    /// The cells played, the first one first; a pass is None.
    #[getter]
    fn history(&self) -> Vec<Option<Pair>> {
        self.0.history().map(|turn| Move::cell(turn).map(Pair::from)).collect()
    }

    /// The board that the game began from, and who was to move on it.
    #[getter]
    fn start(&self) -> (String, &'static str) {
        let (board, turn) = self.0.start();
        (board.to_string(), turn.name())
    }

    /// The cells that `play` would accept.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let cells = self.ask(py, |game| Vec::from_iter(game.legal_moves()))?;
        patience::list(py, cells.into_iter().map(Pair::from))
    }

    /// The cells where "x" or "o" would win at once; by default, the player to move.
    #[pyo3(signature = (player = None))]
    fn winning_moves(&self, py: Python<'_>, player: Option<&str>) -> PyResult<Vec<Pair>> {
        let player = player.map(convert::player).transpose()?.or(self.0.turn());
        self.ask(py, move |game| {
            pairs(player.into_iter().flat_map(|player| game.winning_moves(player)))
        })
    }

    /// The points that renju forbids X, whoever is to move, each with its kind.
    fn forbidden_points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let points = self.ask(py, |game| Vec::from_iter(game.board().forbidden_points()))?;
        let points = points.into_iter().map(|(cell, kind)| (Pair::from(cell), kind.name()));
        points.into_py_dict(py)
    }

    /// Whether the game is unfinished but nobody can win it.
    fn is_dead(&self, py: Python<'_>) -> PyResult<bool> {
        self.ask(py, inarow::Game::is_dead)
    }

    /// A hash of the marks and the turn, for games under the same rules. Do not store it.
    fn position_hash(&self) -> u64 {
        self.0.position_hash()
    }

    /// The position as a new uint8 array: 0 empty, 1 X, 2 O.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        PyArray1::from_slice(py, self.0.board().codes()).reshape(self.rules().sides())
    }

    /// The whole verdict on the game as it stands.
    fn verdict(&self, py: Python<'_>) -> PyResult<Verdict> {
        self.ask(py, |game| inarow_referee::Verdict::of_game(game.clone()).into())
    }

    /// The game as SGF.
    fn to_sgf(&self, py: Python<'_>) -> PyResult<String> {
        self.verdict(py)?.to_sgf()
    }

    /// An independent game with the same moves.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.verdict(py)?.__str__(py)
    }

    fn __repr__(&self) -> String {
        let standing =
            self.0.turn().map_or(self.0.status().to_string(), |turn| format!("{turn} to move"));
        format!(
            "<Game after move {}, {standing}: {}>",
            self.0.history().len(),
            abridged(self.0.board())
        )
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        Ok(self.verdict(py)?._repr_svg_())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (), String)> {
        Ok((py.get_type::<Self>(), (), serde_json::to_string(&self.0).map_err(input_error)?))
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        self.0 = serde_json::from_str(state).map_err(input_error)?;
        Ok(())
    }
}

impl Game {
    /// Asks a question that may take long on a large board.
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&inarow::Game) -> T + Send + 'static,
    ) -> PyResult<T> {
        if self.0.rules().cell_count() < LARGE {
            return Ok(question(&self.0));
        }
        let game = self.0.clone();
        interruptible(py, true, move || question(&game))
    }

    fn play_one(
        &mut self,
        cell: &Bound<'_, PyAny>,
    ) -> PyResult<Result<inarow::Status, inarow::MoveError>> {
        if let Ok(name) = cell.cast::<PyString>() {
            return play_typed(&mut self.0, name.to_str()?).map_err(unreadable);
        }
        const FORMS: &str = "play takes a row and a column, a pair of them, or a name such as \"b2\"; for a column, use drop_in";
        let pair = cell.extract().ok().filter(|_| !cell.is_instance_of::<PyBytes>());
        let [row, col]: [Index; 2] = pair.ok_or_else(|| PyTypeError::new_err(FORMS))?;
        Ok(self.0.play(Cell::new(row.0, col.0)))
    }
}
