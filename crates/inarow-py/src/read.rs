//! `inarow.check`, `inarow.replay` and `inarow.replay_all`.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use inarow::Board;
use inarow_formats::{
    BoardOptions, BoardReader, Cells, GameReader, Order, RuleOptions, record_files,
};
use pyo3::prelude::*;

use crate::convert::{Index, input_error, player, warn};
use crate::rules;
use crate::verdict::Verdict;

/// Calls a function of `inarow._text`.
fn in_python<'py>(function: &str, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    value.py().import("inarow._text")?.call_method1(function, (value,))
}

/// Text, bytes, a list or an array as the bytes that the readers take.
fn spelled(value: &Bound<'_, PyAny>) -> PyResult<Cursor<Vec<u8>>> {
    let bytes = in_python("spelled", value)?;
    Ok(Cursor::new(bytes.extract::<&[u8]>()?.to_vec()))
}

/// The one board that `value` holds, and its line.
pub fn one_board(value: &Bound<'_, PyAny>, options: BoardOptions) -> PyResult<(Board, u64)> {
    let bytes = spelled(value)?;
    let (records, notes) = value.py().detach(|| {
        let mut reader = BoardReader::new(bytes, options);
        (Vec::from_iter(reader.by_ref().take(2)), reader.take_notes())
    });
    let boards =
        records.into_iter().map(|record| Ok((record.content.map_err(input_error)?, record.line)));
    let boards: [_; 1] = boards
        .collect::<PyResult<Vec<_>>>()?
        .try_into()
        .map_err(|_| input_error("this holds more than one board; check them one at a time, or give inarow.status an array"))?;
    let [(board, line)] = boards;
    // Short rows suit typed text; an array of the wrong shape is a mistake.
    let (rows, cols) = (board.rules().rows(), board.rules().cols());
    if let Ok(shape) = value.getattr("shape").and_then(|shape| shape.extract::<(usize, usize)>())
        && shape.0 * shape.1 < rows * cols
    {
        return Err(input_error(format_args!(
            "an array of shape {shape:?} is not a {rows}×{cols} board"
        )));
    }
    warn(value.py(), notes)?;
    Ok((board, line))
}

/// Judges one board: text in any spelling that the command line reads, nested lists, or an array.
///
/// `rules` is a Rules, a game's name, or None to go by the shape. `cells` spells empty, X and O.
/// `first` is "x", "o" or "either". `order` and `columns` are the command line's flags.
#[pyfunction]
#[pyo3(signature = (board, rules = None, *, cells = None, first = None, order = "rows", columns = None))]
pub fn check(
    board: &Bound<'_, PyAny>,
    rules: Option<&Bound<'_, PyAny>>,
    cells: Option<&Bound<'_, PyAny>>,
    first: Option<&str>,
    order: &str,
    columns: Option<(Index, Index)>,
) -> PyResult<Verdict> {
    let mut options = BoardOptions::default();
    options.rules = rules::options(rules)?;
    let either = first == Some("either");
    options.rules.first =
        first.filter(|_| !either).map(player).transpose()?.or(options.rules.first);
    options.columns = columns.map(|(first, last)| first.0..=last.0);
    if columns.is_some_and(|(first, last)| first.0 == 0 || !(first.0..usize::MAX).contains(&last.0))
    {
        return Err(input_error("columns holds the first and the last column, counting from 1"));
    }
    options.order = match order {
        "rows" => Order::Rows,
        "columns-up" => Order::ColumnsUp,
        _ => return Err(input_error("order is \"rows\" or \"columns-up\"")),
    };
    if let Some(cells) = cells {
        let [empty, x, o]: [String; 3] = in_python("spelled_cells", cells)?.extract()?;
        options.cells = Some(Cells::new(&empty, &x, &o).map_err(input_error)?);
    }
    let py = board.py();
    let (board, line) = one_board(board, options)?;
    let judge = match either {
        true => inarow_formats::Verdict::of_board_either_first,
        false => inarow_formats::Verdict::of_board,
    };
    Ok(Verdict::new(py.detach(|| judge(board)), None, line))
}

/// Judges one game: a move list, as text or as a list, or the path of a file that holds one game.
///
/// A bad move raises nothing: it is the verdict's `fault`. `rule` overrides a record's line rule.
#[pyfunction]
#[pyo3(signature = (moves, rules = None, *, rule = None))]
pub fn replay(
    moves: &Bound<'_, PyAny>,
    rules: Option<&Bound<'_, PyAny>>,
    rule: Option<&str>,
) -> PyResult<Verdict> {
    let games = replays(moves, rules, rule)?;
    let verdict = games.next(moves.py())?.ok_or_else(|| input_error("no game found"))??;
    match games.next(moves.py())? {
        None => Ok(verdict),
        Some(_) => {
            Err(input_error("this holds more than one game; for many, use inarow.replay_all"))
        }
    }
}

/// The games of one text, list, file or directory.
#[pyfunction]
#[pyo3(signature = (games, rules = None, *, rule = None))]
pub fn replays(
    games: &Bound<'_, PyAny>,
    rules: Option<&Bound<'_, PyAny>>,
    rule: Option<&str>,
) -> PyResult<Replays> {
    let mut options = rules::options(rules)?;
    options.rule = rule.map(str::parse).transpose().map_err(input_error)?.or(options.rule);
    let path: Option<PathBuf> = in_python("path_of", games)?.extract()?;
    let mut walk = Walk { options, files: Vec::new().into_iter(), current: None };
    match path {
        Some(directory) if directory.is_dir() => {
            walk.files = Vec::from_iter(record_files(&directory)).into_iter();
            if walk.files.len() == 0 {
                return Err(input_error(format_args!(
                    "{} holds no .psq or .sgf file",
                    directory.display()
                )));
            }
        }
        Some(path) => walk.start(File::open(&path)?, Some(path)),
        None => walk.start(spelled(games)?, None),
    }
    Ok(Replays(Mutex::new(walk)))
}

/// Yields a Verdict for each game, or an InputError in the place of one that cannot be read.
#[pyclass(module = "inarow._core", frozen)]
pub struct Replays(Mutex<Walk>);

struct Walk {
    options: RuleOptions,
    files: std::vec::IntoIter<Result<PathBuf, (PathBuf, io::Error)>>,
    current: Option<(GameReader<'static>, Option<String>)>,
}

impl Walk {
    fn start(&mut self, input: impl Read + Send + 'static, path: Option<PathBuf>) {
        let reader = GameReader::new(input, self.options, path.as_deref());
        self.current = Some((reader, path.map(|path| path.to_string_lossy().into())));
    }

    fn next(&mut self, notes: &mut Vec<inarow_formats::Note>) -> Option<PyResult<Verdict>> {
        loop {
            if let Some((reader, source)) = &mut self.current {
                let record = reader.next();
                notes.extend(reader.take_notes());
                if let Some(record) = record {
                    let place = source.as_ref().map_or(format!("line {}", record.line), |source| {
                        format!("{source}:{}", record.line)
                    });
                    let game = record
                        .content
                        .map_err(|error| input_error(format_args!("{place}: {error}")));
                    return Some(game.map(|game| {
                        Verdict::new(
                            inarow_formats::Verdict::of_record(game),
                            source.clone(),
                            record.line,
                        )
                    }));
                }
            }
            self.current = None;
            let opened = self.files.next()?.and_then(|path| match File::open(&path) {
                Ok(file) => Ok((file, path)),
                Err(error) => Err((path, error)),
            });
            match opened {
                Ok((file, path)) => self.start(file, Some(path)),
                Err((path, error)) => {
                    return Some(Err(input_error(format_args!("{}: {error}", path.display()))));
                }
            }
        }
    }
}

impl Replays {
    fn next(&self, py: Python<'_>) -> PyResult<Option<PyResult<Verdict>>> {
        let mut notes = Vec::new();
        let next =
            py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next(&mut notes));
        warn(py, notes).map(|()| next)
    }
}

#[pymethods]
impl Replays {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        py.check_signals()?;
        Ok(match self.next(py)? {
            Some(Ok(verdict)) => Some(Py::new(py, verdict)?.into_any()),
            Some(Err(error)) => Some(error.into_value(py).into_any()),
            None => None,
        })
    }
}
