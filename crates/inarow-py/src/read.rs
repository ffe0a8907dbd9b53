//! The verdicts of one text, array, file or directory.

use std::fs::File;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use inarow::Player;
use inarow_referee::{
    Input, READING, RULE_KEYS, ReadOptions, Referee, Standings, Subject, read_options, sole_winner,
    written,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::convert::{
    self, Given, Keywords, input_error, to_python, to_value, unread, unreadable, warn,
};
use crate::game::Game;
use crate::patience::{LARGE, interruptible};
use crate::verdict::Verdict;
use crate::{plain, rules};

/// Up to this many cells, a verdict is too quick to be worth releasing the GIL.
const SMALL: usize = 42;

/// What `inarow._text.source` makes of a value.
#[derive(FromPyObject)]
enum Source {
    Text(String),
    Bytes(PyBackedBytes),
    Array(Vec<usize>, Vec<String>, PyBackedBytes),
    Frame(Vec<String>, Vec<Vec<String>>),
    /// What an open file holds, its name, and whether Python has decoded it.
    File(PyBackedBytes, Option<String>, bool),
    Path(PathBuf),
}

impl Source {
    fn of(
        value: &Bound<'_, PyAny>,
        keywords: Keywords<'_, '_>,
        subject: Subject,
        is_many: bool,
    ) -> PyResult<Self> {
        if let Ok(game) = value.cast::<Game>() {
            return Ok(Self::Text(serde_json::to_string(&game.borrow().0).map_err(input_error)?));
        } else if let Ok(verdict) = value.cast::<Verdict>() {
            return Ok(Self::Text(
                written(|out| verdict.get().0.write_json(out)).map_err(unreadable)?,
            ));
        }
        let cells = keywords.map(|it| it.get_item("cells")).transpose()?.flatten();
        let source = value.py().import("inarow._text")?.getattr("source")?;
        source.call1((value, cells, subject == Subject::Games, is_many))?.extract()
    }

    /// Whether one record may take long enough for someone to press Ctrl-C.
    fn is_large(&self, options: &ReadOptions) -> bool {
        options.rules.rows > Some(LARGE.isqrt())
            || match self {
                Self::Text(text) => text.len() > LARGE,
                Self::Bytes(bytes) | Self::Array(.., bytes) => bytes.len() > LARGE,
                Self::Frame(..) | Self::File(..) | Self::Path(_) => false,
            }
    }

    fn open(self) -> PyResult<Input<'static>> {
        Ok(match self {
            Self::Text(text) => Input::text(text),
            Self::Bytes(bytes) => Input::bytes(Cursor::new(bytes.to_vec())),
            Self::Array(shape, marks, cells) => Input::array(shape, marks, cells.to_vec()),
            Self::Frame(names, rows) => Input::frame(names, rows),
            Self::File(bytes, name, is_text) => {
                let input = match is_text {
                    true => Input::text(String::from_utf8_lossy(&bytes).into_owned()),
                    false => Input::bytes(Cursor::new(bytes.to_vec())),
                };
                name.iter().fold(input, |input, name| input.named(name))
            }
            Self::Path(path) => Input::bytes(File::open(&path)?).named(&path.to_string_lossy()),
        })
    }
}

pub fn options(
    rules: Given<'_, '_>,
    keywords: Keywords<'_, '_>,
    subject: Subject,
) -> PyResult<ReadOptions> {
    known_options(rules, keywords, &[&RULE_KEYS[..], &READING].concat(), subject)
}

/// The options of a call that takes only the keywords that are `known`.
pub fn known_options(
    rules: Given<'_, '_>,
    keywords: Keywords<'_, '_>,
    known: &[&'static str],
    subject: Subject,
) -> PyResult<ReadOptions> {
    let mut given = vec![("rules", rules::to_value(rules)?)];
    for (name, mut value) in keywords.into_iter().flatten() {
        let unknown = || PyTypeError::new_err(format!("unexpected keyword argument '{name}'"));
        let spelled = name.extract::<&str>()?;
        let name = *known.iter().find(|&&known| known == spelled).ok_or_else(unknown)?;
        if name == "cells" {
            value = value.py().import("inarow._marks")?.call_method1("spelled_cells", (value,))?;
        }
        given.push((name, to_value(&value)?));
    }
    read_options(given, subject).map_err(unreadable)
}

/// The board of a plain list that comes with no option but its rules.
#[inline]
fn plain_board(
    board: &Bound<'_, PyAny>,
    rules: Given<'_, '_>,
    keywords: Keywords<'_, '_>,
) -> Option<inarow::Board> {
    plain::board(board, &rules::with_keys(rules, keywords).ok()?)
}

/// Who has won on a board: "x", "o" or None. It takes what `check` takes.
///
/// A board on which both have a line raises InputError. Whether play could have reached the board is
/// not looked at.
#[pyfunction]
#[pyo3(signature = (board, rules = None, **options))]
pub fn winner(
    board: &Bound<'_, PyAny>,
    rules: Given<'_, '_>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Py<PyAny>> {
    let (py, keywords) = (board.py(), options);
    let winner: Option<Player> = match plain_board(board, rules, keywords) {
        Some(board) => sole_winner(board.status()).map_err(unreadable)?,
        None => {
            let (options, source) = (
                self::options(rules, keywords, Subject::Boards)?,
                Source::of(board, keywords, Subject::Boards, false)?,
            );
            let (is_large, input) = (source.is_large(&options), source.open()?);
            let found = interruptible(py, is_large, || inarow_referee::winner(input, options))?;
            let (winner, notes) = found.map_err(|it| unread(py, &it, it.line > 1))?;
            warn(py, notes).map(|()| winner)?
        }
    };
    Ok(convert::player_name(py, winner))
}

/// Judges one board: text in any spelling that the command line reads, lists, or an array.
///
/// `rules` is a Rules, a game's name, a dict of some rules, or None to go by the shape. Its keys, such as `k`,
/// are keywords too. `cells` gives any three values for empty, X and O. `rule`, `first`, `order`, `columns` and `claim` are the command line's flags.
#[pyfunction]
#[pyo3(signature = (board, rules = None, **options))]
pub fn check(
    board: &Bound<'_, PyAny>,
    rules: Given<'_, '_>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Verdict> {
    let small = plain_board(board, rules, options).filter(|board| board.codes().len() <= SMALL);
    // The reader may have advice for a board that is not legal.
    match small.map(inarow_referee::Verdict::of_board).filter(|it| it.legal == Some(true)) {
        Some(verdict) => Ok(verdict.into()),
        None => Records::start(board, rules, options, Subject::Boards, false)?.only(board.py()),
    }
}

/// Judges one game: a move list, as text or as a list, or the path of a file that holds one.
///
/// A bad move raises nothing: it is the verdict's `fault`. `rule`, `first`, `base`, `skip_i`, `columns`
/// and `claim` are the command line's flags.
#[pyfunction]
#[pyo3(signature = (moves, rules = None, **options))]
pub fn replay(
    moves: &Bound<'_, PyAny>,
    rules: Given<'_, '_>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Verdict> {
    Records::start(moves, rules, options, Subject::Games, false)?.only(moves.py())
}

/// Yields a Verdict for each record, or an InputError in the place of one that cannot be read.
#[pyclass(module = "inarow._core", frozen)]
pub struct Records {
    referee: Arc<Mutex<Referee<'static>>>,
    is_large: bool,
}

impl Records {
    fn start(
        value: &Bound<'_, PyAny>,
        rules: Given<'_, '_>,
        keywords: Keywords<'_, '_>,
        subject: Subject,
        is_many: bool,
    ) -> PyResult<Self> {
        let (options, source) =
            (options(rules, keywords, subject)?, Source::of(value, keywords, subject, is_many)?);
        let is_large = source.is_large(&options);
        let referee = match source {
            Source::Path(folder) if folder.is_dir() => {
                Referee::of_folder(&folder, subject, options).map_err(unreadable)?
            }
            _ => Referee::new(source.open()?, subject, options),
        };
        Ok(Self { referee: Arc::new(referee.into()), is_large })
    }

    fn take<T: Send + 'static>(
        &self,
        py: Python<'_>,
        take: fn(&mut Referee<'static>) -> T,
    ) -> PyResult<(T, Vec<inarow_referee::Note>)> {
        let referee = Arc::clone(&self.referee);
        interruptible(py, self.is_large, move || {
            let mut referee = referee.lock().unwrap_or_else(PoisonError::into_inner);
            (take(&mut referee), referee.take_notes())
        })
    }

    fn only(&self, py: Python<'_>) -> PyResult<Verdict> {
        let (verdict, notes) = self.take(py, Referee::only)?;
        let verdict = verdict.map_err(|it| unread(py, &it, it.line > 1))?;
        warn(py, notes).map(|()| verdict.into())
    }
}

#[pymethods]
impl Records {
    #[new]
    fn new(
        source: &Bound<'_, PyAny>,
        rules: Given<'_, '_>,
        options: Keywords<'_, '_>,
        games: bool,
    ) -> PyResult<Self> {
        Self::start(
            source,
            rules,
            options,
            if games { Subject::Games } else { Subject::Boards },
            true,
        )
    }

    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        py.check_signals()?;
        let (outcome, notes) = self.take(py, Referee::next)?;
        warn(py, notes)?;
        Ok(match outcome {
            Some(Ok(verdict)) => Some(Py::new(py, Verdict::from(verdict))?.into_any()),
            Some(Err(it)) => Some(unread(py, &it, true).into_value(py).into_any()),
            None => None,
        })
    }
}

/// The table of players, from what `replay_all` yields.
#[pyfunction]
pub fn standings<'py>(games: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (mut standings, mut unreadable) = (Standings::default(), 0);
    for game in games.try_iter()? {
        match game?.cast::<Verdict>() {
            Ok(verdict) => standings.add(&verdict.get().0),
            Err(_) => unreadable += 1,
        }
    }
    standings
        .note(unreadable)
        .map_or(Ok(()), |problem| convert::warn_of(games.py(), &problem, 2))?;
    to_python(games.py(), &standings.rows())
}
