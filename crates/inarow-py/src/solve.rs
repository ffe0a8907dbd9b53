//! The native half of `inarow.Solver`.

use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use inarow_referee::{Asked, Positions, Problem, SearchOptions, Subject, solve_many};
use inarow_solve::{Analysis, Solver};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Given, to_python, to_value, unreadable};
use crate::patience::POLL;
use crate::rules::Rules;
use crate::verdict::Verdict;

/// The most that an array of positions may take.
const MOST_BYTES: f64 = 4e9;

#[pyclass(module = "inarow._core", frozen)]
pub struct Engine(Mutex<Solver>);

fn search_options(keywords: &Bound<'_, PyDict>) -> PyResult<SearchOptions<'static>> {
    let given = to_value(keywords)?;
    let given = given.as_object().into_iter().flatten();
    SearchOptions::new(given.map(|(name, value)| (name.as_str(), value.clone())))
        .map_err(unreadable)
}

/// Calls the caller's function, unless something has been raised, and keeps what that raises.
fn tell(progress: Option<&Py<PyAny>>, error: &OnceLock<PyErr>, deeper: Option<&Analysis>) {
    if let (Some(progress), None) = (progress, error.get()) {
        let called = Python::attach(|py| match deeper {
            Some(deeper) => progress.call1(py, (to_python(py, deeper)?,)).map(drop),
            None => progress.call0(py).map(drop),
        });
        _ = called.map_err(|it| error.set(it));
    }
}

impl Engine {
    /// Does `work` without the GIL, stopping it at Ctrl-C or at an error that it stores.
    pub(crate) fn run<T: Send>(
        &self,
        keywords: &Bound<'_, PyDict>,
        work: impl FnOnce(&mut Solver, &SearchOptions<'_>, &OnceLock<PyErr>) -> Result<T, Problem>
        + Send,
    ) -> PyResult<T> {
        let options = search_options(keywords)?;
        keywords.py().detach(|| {
            let busy = |_| {
                PyRuntimeError::new_err(
                    "this Solver is busy in another thread; give each thread its own",
                )
            };
            let mut solver = self.0.try_lock().map_err(busy)?;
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
            let mut options = options;
            options.search.interrupt = Some(&interrupt);
            let result = work(&mut solver, &options, &error).map_err(unreadable);
            error.into_inner().map_or(result, Err)
        })
    }

    /// Does `work` on a copy of the verdict, and gives that.
    fn ask(
        &self,
        verdict: &Verdict,
        keywords: &Bound<'_, PyDict>,
        work: impl FnOnce(
            &mut inarow_referee::Verdict,
            &mut Solver,
            &SearchOptions<'_>,
            &OnceLock<PyErr>,
        ) -> Result<(), Problem>
        + Send,
    ) -> PyResult<inarow_referee::Verdict> {
        let mut verdict = inarow_referee::Verdict::clone(&verdict.0);
        self.run(keywords, |solver, options, error| work(&mut verdict, solver, options, error))?;
        Ok(verdict)
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(options: &Bound<'_, PyDict>) -> PyResult<Self> {
        Ok(Self(search_options(options)?.solver().into()))
    }

    #[getter]
    fn nodes(&self, py: Python<'_>) -> PyResult<u64> {
        self.run(&PyDict::new(py), |solver, _, _| Ok(solver.nodes()))
    }

    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        self.run(&PyDict::new(py), |solver, _, _| {
            solver.clear();
            Ok(())
        })
    }

    /// Refuses options for reading that a verdict, which is read already, does not obey.
    #[staticmethod]
    fn check_options(
        verdict: &Verdict,
        rules: Given<'_, '_>,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<()> {
        verdict
            .0
            .check_options(&crate::read::options(rules, Some(options), Subject::Boards)?)
            .map_err(unreadable)
    }

    fn solve<'py>(
        &self,
        verdict: &Verdict,
        options: &Bound<'py, PyDict>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let verdict = self
            .ask(verdict, options, |verdict, solver, options, _| verdict.solve(solver, options))?;
        to_python(options.py(), &verdict.solved())
    }

    /// `progress` is called with each deeper analysis.
    fn analyse<'py>(
        &self,
        verdict: &Verdict,
        options: &Bound<'py, PyDict>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let verdict = self.ask(verdict, options, |verdict, solver, options, error| {
            verdict.analyse(solver, options, |deeper| tell(progress.as_ref(), error, Some(deeper)))
        })?;
        to_python(options.py(), &verdict.analysis())
    }

    /// `progress` is called after each position.
    fn chances(
        &self,
        verdict: &Verdict,
        options: &Bound<'_, PyDict>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Vec<f64>> {
        let verdict = self.ask(verdict, options, |verdict, solver, options, error| {
            verdict.rate_game(solver, options, || tell(progress.as_ref(), error, None))
        })?;
        Ok(verdict.chances().unwrap_or_default().to_vec())
    }

    /// `progress` is called after each move.
    fn review<'py>(
        &self,
        verdict: &Verdict,
        options: &Bound<'py, PyDict>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let verdict = self.ask(verdict, options, |verdict, solver, options, error| {
            verdict.review(solver, options, || tell(progress.as_ref(), error, None))
        })?;
        to_python(options.py(), &verdict.reviewed())
    }

    fn choose_move(
        &self,
        verdict: &Verdict,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Option<(usize, usize)>> {
        let mut verdict = inarow_referee::Verdict::clone(&verdict.0);
        let cell = self.run(options, |solver, options, _| verdict.choose_move(solver, options))?;
        Ok(cell.map(|cell| (cell.row, cell.col)))
    }

    /// Fills `out` for boards of 0, 1 and 2, with their `values`, `action_values` or `moves`.
    fn solve_many(
        &self,
        asked: &str,
        rules: &Rules,
        cells: PyReadonlyArray1<'_, u8>,
        options: &Bound<'_, PyDict>,
        mut out: PyReadwriteArray1<'_, i32>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<()> {
        let (boards, out) = ((rules.0, cells.as_slice()?), out.as_slice_mut()?);
        let asked = match asked {
            "values" => Asked::Value,
            "action_values" => Asked::ActionValues,
            _ => Asked::Move,
        };
        self.run(options, |solver, options, error| {
            solve_many(asked, solver, options, boards, out, || tell(progress.as_ref(), error, None))
        })
    }

    /// The cells of the positions, end to end.
    fn positions<'py>(
        &self,
        kind: &str,
        rules: &Rules,
        options: &Bound<'py, PyDict>,
    ) -> PyResult<Bound<'py, PyArray1<u8>>> {
        let (py, given, mut cells) = (options.py(), to_value(options)?, Vec::new());
        let given = Positions::OPTIONS.map(|name| (name, given[name].clone()));
        let request = Positions::new(kind, rules.0, given).map_err(unreadable)?;
        request.check_fits(MOST_BYTES).map_err(unreadable)?;
        self.run(&PyDict::new(py), |_, options, _| {
            let mut search = options.search;
            search.time = None;
            request.generate(&search, &mut |board, _| {
                cells.extend_from_slice(board.codes());
                true
            })
        })?;
        Ok(PyArray1::from_vec(py, cells))
    }
}
