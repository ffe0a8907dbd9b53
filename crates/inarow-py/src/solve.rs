//! The native half of `inarow.Solver`.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use inarow::{Board, Status};
use inarow_solve::{Search, Solution};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::{input_error, player};
use crate::game::Game;
use crate::patience::POLL;
use crate::rules::Rules;
use crate::verdict::Verdict;

/// The codes of `inarow.ActionValue` beside 1, 0 and -1.
const ILLEGAL: i8 = -128;
const UNSOLVED: i8 = -127;

#[pyclass(module = "inarow._core", frozen)]
pub struct Engine(Mutex<inarow_solve::Solver>);

/// The time in seconds, and the threads.
#[derive(FromPyObject)]
struct Limits(Option<f64>, usize);

impl Engine {
    /// Does `work` without the GIL, stopping it at Ctrl-C or at an error that it stores.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        Limits(time, threads): Limits,
        work: impl FnOnce(&mut inarow_solve::Solver, Search<'_>, &OnceLock<PyErr>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            let mut solver = self.0.try_lock().map_err(|_| {
                PyRuntimeError::new_err(
                    "this Solver is busy in another thread; give each thread its own",
                )
            })?;
            let (error, last_look) = (OnceLock::new(), Mutex::new(Instant::now()));
            let interrupt = || {
                if let Ok(mut last_look) = last_look.lock()
                    && last_look.elapsed() > POLL
                    && error.get().is_none()
                {
                    *last_look = Instant::now();
                    _ = Python::attach(|py| py.check_signals()).map_err(|signal| error.set(signal));
                }
                error.get().is_some()
            };
            let mut search = Search::default();
            search.time = time.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            search.threads = threads;
            search.interrupt = Some(&interrupt);
            let result = work(&mut solver, search, &error);
            error.into_inner().map_or(result, Err)
        })
    }
}

fn is_interrupted(search: &Search<'_>) -> bool {
    search.interrupt.is_some_and(|interrupt| interrupt())
}

#[pymethods]
impl Engine {
    #[new]
    fn new(memory: usize, book: bool) -> Self {
        Self(Mutex::new(inarow_solve::Solver::new().with_memory(memory).with_book(book)))
    }

    #[getter]
    fn nodes(&self, py: Python<'_>) -> PyResult<u64> {
        self.run(py, Limits(None, 1), |solver, _, _| Ok(solver.nodes()))
    }

    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, Limits(None, 1), |solver, _, _| {
            solver.clear();
            Ok(())
        })
    }

    /// The solution as JSON.
    fn solve(
        &self,
        position: &Bound<'_, PyAny>,
        turn: Option<&str>,
        all_moves: bool,
        weak: bool,
        limits: Limits,
    ) -> PyResult<String> {
        let turn = turn.map(player).transpose()?;
        let (game, status) = match position.cast::<Game>() {
            Ok(game) => {
                let game = &game.borrow().0;
                (
                    turn.map_or_else(
                        || game.clone(),
                        |turn| inarow::Game::from_board(game.board().clone(), turn),
                    ),
                    game.status(),
                )
            }
            Err(_) => {
                let verdict = &position.cast::<Verdict>()?.get().verdict;
                let unclear = || {
                    input_error(
                        "it is not clear who moves; name the mover with turn=\"x\" or turn=\"o\"",
                    )
                };
                (verdict.position(turn).ok_or_else(unclear)?, verdict.status())
            }
        };
        self.run(position.py(), limits, |solver, mut search, _| {
            (search.all_moves, search.weak) = (all_moves, weak);
            let solution = if status.is_over() {
                Solution::of_ended(status, &search)
            } else {
                solver.solve(&game, &search)
            };
            serde_json::to_string(&solution).map_err(input_error)
        })
    }

    /// The review as JSON. `progress` is called after each move.
    fn review(
        &self,
        py: Python<'_>,
        game: Game,
        limits: Limits,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<String> {
        self.run(py, limits, |solver, search, error| {
            let moves = solver.review(&game.0, &search, |_| {
                if let (Some(progress), None) = (&progress, error.get()) {
                    _ = Python::attach(|py| progress.call0(py).map(drop))
                        .map_err(|it| error.set(it));
                }
            });
            serde_json::to_string(&moves).map_err(input_error)
        })
    }

    /// Fills `out` for boards of 0, 1 and 2. With no `turn`, the counts say who moves.
    fn action_values(
        &self,
        rules: &Rules,
        cells: PyReadonlyArray1<'_, u8>,
        turn: Option<&str>,
        limits: Limits,
        mut out: PyReadwriteArray1<'_, i8>,
    ) -> PyResult<()> {
        let (py, rules, turn) = (cells.py(), rules.0, turn.map(player).transpose()?);
        let (cells, out) = (cells.as_slice()?, out.as_slice_mut()?);
        self.run(py, limits, |solver, mut search, _| {
            (search.all_moves, search.weak) = (true, true);
            let (mut first_seen, actions) = (HashMap::new(), rules.action_count());
            for (index, codes) in cells
                .chunks(rules.cell_count())
                .enumerate()
                .take_while(|_| !is_interrupted(&search))
            {
                let (start, first) = (index * actions, *first_seen.entry(codes).or_insert(index));
                if first < index {
                    out.copy_within(first * actions..(first + 1) * actions, start);
                    continue;
                }
                let board = Board::from_codes(codes, rules).map_err(input_error)?;
                let mover = turn.unwrap_or(board.turn_by_count());
                out[start..][..actions].fill(ILLEGAL);
                for option in solver
                    .solve(&inarow::Game::from_board(board, mover), &search)
                    .options
                    .into_iter()
                    .flatten()
                {
                    out[start + rules.action(option.cell)] = match option.value.map(Status::winner)
                    {
                        Some(Some(winner)) if winner == mover => 1,
                        Some(winner) => -i8::from(winner.is_some()),
                        None => UNSOLVED,
                    };
                }
            }
            Ok(())
        })
    }
}
