//! The native half of `inarow.Proof`.

use std::path::PathBuf;

use inarow_prove::{follow, save, text};
use inarow_referee::{Checked, finish_proof, problem};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Pair, unreadable};
use crate::rules::Rules;
use crate::solve::Engine;
use crate::verdict::Verdict;

#[pyclass(module = "inarow._core", frozen)]
pub struct Strategies(inarow_proof::Proof);

#[pymethods]
impl Strategies {
    /// From the bytes of a file.
    #[new]
    fn new(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        let proof = py.detach(|| inarow_proof::Proof::read(bytes));
        proof.map(Self).map_err(|error| unreadable(problem!(Format, "{error}")))
    }

    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        py.detach(|| inarow_referee::read_proof(&path)).map(Self).map_err(unreadable)
    }

    #[staticmethod]
    fn prove(engine: &Engine, verdict: &Verdict, options: &Bound<'_, PyDict>) -> PyResult<Self> {
        let mut verdict = inarow_referee::Verdict::clone(&verdict.0);
        engine.run(options, |solver, options, _| {
            let mut options = *options;
            let mut proof = verdict.begin_proof(None, solver, &mut options)?;
            finish_proof(&mut proof, solver, &options.search, &mut ())?;
            Checked::new(&proof, &options.search).must_hold().map(|()| Self(proof))
        })
    }

    /// The rules, the board, the mover, and the code of the value.
    fn claim(&self) -> (Rules, String, Option<&'static str>, u8) {
        let start = &self.0.start;
        (
            Rules(start.rules()),
            start.board().to_string(),
            start.turn().map(|it| it.name()),
            self.0.value.code(),
        )
    }

    fn verify(&self, engine: &Engine, py: Python<'_>) -> PyResult<()> {
        engine.run(&PyDict::new(py), |_, options, _| {
            Checked::new(&self.0, &options.search).must_hold()
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        Ok(py.detach(|| save(&self.0, &path))?)
    }

    fn text(&self) -> String {
        text(&self.0)
    }

    fn follow(&self, verdict: &Verdict) -> Option<Pair> {
        let game = verdict.0.game();
        follow(&self.0, &game, game.turn()?)?.map(|cell| (cell.row, cell.col))
    }
}
