//! The native half of `inarow.Solver`.

use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use inarow_referee::{Analysis, Problem, SearchOptions, Subject, action_values};
use inarow_solve::Solver;
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Given, to_python, to_value, unreadable};
use crate::patience::POLL;
use crate::rules::Rules;
use crate::verdict::Verdict;

#[pyclass(module = "inarow._core", frozen)]
pub struct Engine(Mutex<Solver>);

fn search_options(keywords: &Bound<'_, PyDict>) -> PyResult<SearchOptions<'static>> {
    let given = to_value(keywords)?;
    let given = given.as_object().into_iter().flatten();
    SearchOptions::new(given.map(|(name, value)| (name.as_str(), value.clone())))
        .map_err(unreadable)
}

impl Engine {
    /// Does `work` without the GIL, stopping it at Ctrl-C or at an error that it stores.
    fn run<T: Send>(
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

    fn analyse<'py>(
        &self,
        verdict: &Verdict,
        keywords: &Bound<'py, PyDict>,
        work: impl FnOnce(
            &mut inarow_referee::Verdict,
            &mut Solver,
            &SearchOptions<'_>,
            &OnceLock<PyErr>,
        ) -> Result<(), Problem>
        + Send,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut verdict = inarow_referee::Verdict::clone(&verdict.0);
        self.run(keywords, |solver, options, error| work(&mut verdict, solver, options, error))?;
        to_python::<Option<Analysis>>(keywords.py(), &verdict.analysis)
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
        self.analyse(verdict, options, |verdict, solver, options, _| verdict.solve(solver, options))
    }

    /// `progress` is called after each move.
    fn review<'py>(
        &self,
        verdict: &Verdict,
        options: &Bound<'py, PyDict>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.analyse(verdict, options, |verdict, solver, options, error| {
            verdict.review(solver, options, || {
                if let (Some(progress), None) = (&progress, error.get()) {
                    _ = Python::attach(|py| progress.call0(py).map(drop))
                        .map_err(|it| error.set(it));
                }
            })
        })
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

    /// Fills `out` for boards of 0, 1 and 2.
    fn action_values(
        &self,
        rules: &Rules,
        cells: PyReadonlyArray1<'_, u8>,
        options: &Bound<'_, PyDict>,
        mut out: PyReadwriteArray1<'_, i16>,
    ) -> PyResult<()> {
        let (rules, cells, out) = (rules.0, cells.as_slice()?, out.as_slice_mut()?);
        self.run(options, |solver, options, _| action_values(solver, options, rules, cells, out))
    }
}
