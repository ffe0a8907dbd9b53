//! Many games at once: the environment, and masks of moves.

use inarow::batch::{self, Codes, EnvError, Illegal, VectorEnv};
use inarow::{Board, Player};
use numpy::ndarray::ArrayD;
use numpy::{Element, IntoPyArray, PyArray1, PyArrayDyn, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::convert::{IllegalMoveError, Index, input_error, player};
use crate::rules::Rules;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

type Shaped<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// The fields of `inarow.State`.
type State<'py> =
    (Shaped<'py, bool>, Shaped<'py, bool>, Array<'py, i32>, Shaped<'py, f32>, Array<'py, bool>);

/// JAX gives 32 bits, and to widen them in NumPy would be one more copy.
enum Actions<'py> {
    Narrow(PyReadonlyArray1<'py, i32>),
    Wide(PyReadonlyArray1<'py, i64>),
}

impl<'py> FromPyObject<'_, 'py> for Actions<'py> {
    type Error = PyErr;

    fn extract(array: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        array.extract().map(Self::Narrow).or_else(|_| array.extract().map(Self::Wide))
    }
}

/// What `inarow.VectorEnv` wraps.
#[pyclass(module = "inarow._core")]
pub struct Games(VectorEnv);

#[pymethods]
impl Games {
    #[new]
    fn new(rules: &Rules, games: Index, autoreset: bool, lose: bool) -> PyResult<Self> {
        let illegal = if lose { Illegal::Lose } else { Illegal::Raise };
        let env = VectorEnv::new(rules.0, games.0).map_err(|error| match error {
            EnvError::OutOfMemory => PyMemoryError::new_err(error.to_string()),
            _ => input_error(error),
        })?;
        Ok(Self(env.with_autoreset(autoreset).with_illegal(illegal)))
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    fn reset(&mut self, cells: Option<PyReadonlyArray1<'_, u8>>) -> PyResult<()> {
        match cells {
            Some(cells) => {
                self.0.reset_to(cells.as_slice()?, Codes::default()).map_err(input_error)?
            }
            None => self.0.reset(),
        }
        Ok(())
    }

    fn step(&mut self, py: Python<'_>, actions: Actions<'_>) -> PyResult<()> {
        // A copy, since another thread may change the array between the check and the moves.
        let actions = match actions {
            Actions::Narrow(array) => collected(array.as_slice()?.iter().map(|&it| it.into()))?,
            Actions::Wide(array) => collected(array.as_slice()?.iter().copied())?,
        };
        py.detach(|| self.0.step(&actions)).map_err(|error| match error {
            EnvError::Action { reason, .. } => {
                IllegalMoveError::new_err((error.to_string(), reason.kind()))
            }
            _ => input_error(error),
        })
    }

    /// `shape` is the observation's.
    fn state<'py>(&self, py: Python<'py>, shape: Vec<usize>) -> PyResult<State<'py>> {
        let env = &self.0;
        let mut observation = collected(std::iter::repeat_n([false; 2], self.cells()))?;
        env.write_observation(&mut observation);
        let games = self.__len__();
        Ok((
            shaped(py, &shape, observation.into_flattened())?,
            shaped(
                py,
                &[games, env.rules().action_count()],
                collected(env.legal_action_mask().iter().copied())?,
            )?,
            collected(env.current_player().iter().map(|&player| player.into()))?.into_pyarray(py),
            shaped(py, &[games, 2], collected(env.rewards().as_flattened().iter().copied())?)?,
            collected(env.terminated().iter().copied())?.into_pyarray(py),
        ))
    }

    fn boards<'py>(&self, py: Python<'py>, last_finished: bool) -> PyResult<Array<'py, u8>> {
        reserved::<u8>(self.cells())?;
        Ok(if last_finished { self.0.final_boards() } else { self.0.boards() }.into_pyarray(py))
    }

    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(input_error)
    }

    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, json: &str) -> PyResult<Self> {
        serde_json::from_str(json).map(Self).map_err(input_error)
    }

    fn __len__(&self) -> usize {
        self.0.terminated().len()
    }
}

impl Games {
    fn cells(&self) -> usize {
        self.__len__() * self.0.rules().cell_count()
    }
}

fn shaped<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    items: Vec<T>,
) -> PyResult<Shaped<'py, T>> {
    Ok(ArrayD::from_shape_vec(shape, items).map_err(input_error)?.into_pyarray(py))
}

/// Room for so many items, or a MemoryError where an allocation would abort the process.
fn reserved<T>(count: usize) -> PyResult<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(count).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    Ok(all)
}

#[inline]
fn collected<T>(items: impl ExactSizeIterator<Item = T>) -> PyResult<Vec<T>> {
    let mut all = reserved(items.len())?;
    all.extend(items);
    Ok(all)
}

#[pyfunction]
pub fn legal_moves(
    py: Python<'_>,
    rules: &Rules,
    cells: PyReadonlyArray1<'_, u8>,
    mut out: PyReadwriteArray1<'_, bool>,
) -> PyResult<()> {
    let (cells, out) = (cells.as_slice()?, out.as_slice_mut()?);
    py.detach(|| batch::legal_moves(rules.0, cells, Codes::default(), out)).map_err(input_error)
}

#[pyfunction]
pub fn winning_moves(
    py: Python<'_>,
    rules: &Rules,
    whose: Option<&str>,
    cells: PyReadonlyArray1<'_, u8>,
    mut out: PyReadwriteArray1<'_, bool>,
) -> PyResult<()> {
    let (whose, cells, out) =
        (whose.map(player).transpose()?, cells.as_slice()?, out.as_slice_mut()?);
    py.detach(|| batch::winning_moves(rules.0, whose, cells, Codes::default(), out))
        .map_err(input_error)
}

#[pyfunction]
pub fn canonical(
    py: Python<'_>,
    rules: &Rules,
    mut cells: PyReadwriteArray1<'_, u8>,
) -> PyResult<()> {
    let cells = cells.as_slice_mut()?;
    py.detach(|| batch::canonical(rules.0, cells, Codes::default())).map_err(input_error)
}

#[pyfunction]
pub fn symmetries<'py>(py: Python<'py>, rules: &Rules) -> Array<'py, u32> {
    batch::symmetries(rules.0).concat().into_pyarray(py)
}

/// For each board, whether the counts of marks make X the mover.
#[pyfunction]
pub fn x_moves<'py>(
    py: Python<'py>,
    rules: &Rules,
    cells: PyReadonlyArray1<'_, u8>,
) -> PyResult<Array<'py, bool>> {
    let is_x = |cells: &[u8]| {
        Board::from_codes(cells, rules.0).map(|board| board.turn_by_count() == Player::X)
    };
    let movers: Result<Vec<_>, _> =
        cells.as_slice()?.chunks(rules.0.cell_count()).map(is_x).collect();
    Ok(movers.map_err(input_error)?.into_pyarray(py))
}
