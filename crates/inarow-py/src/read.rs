//! The verdicts of one text, array, file or directory.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use inarow::Opening;
use inarow_formats::{
    Cells, Extra, Input, Note, Order, Origin, Problem, ProblemKind, ReadOptions, Referee,
    record_files, write_json_error_with,
};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::convert::{Index, from_json, input_error, player, unreadable, warn, worded};
use crate::patience::{LARGE, interruptible};
use crate::rules;
use crate::verdict::Verdict;

/// What `inarow._text.source` makes of a value.
#[derive(FromPyObject)]
pub enum Source {
    Text(String),
    Bytes(PyBackedBytes),
    Array(Vec<usize>, Vec<String>, PyBackedBytes),
    Path(PathBuf),
}

#[derive(FromPyObject)]
enum Columns {
    Name(String),
    Range(Index, Index),
}

/// The keywords of the reading functions.
#[pyclass(module = "inarow._core", frozen)]
pub struct Options(ReadOptions);

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (rules, *, cells = None, first = None, order = "rows", columns = None, claim = None, rule = None, base = None, skip_i = false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        rules: Option<&Bound<'_, PyAny>>,
        cells: Option<[String; 3]>,
        first: Option<&str>,
        order: &str,
        columns: Option<Columns>,
        claim: Option<String>,
        rule: Option<&str>,
        base: Option<Index>,
        skip_i: bool,
    ) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        (options.rules, options.claim, options.skip_i) = (rules::options(rules)?, claim, skip_i);
        match first {
            Some("either") => options.rules.opening = Opening::Either,
            Some(first) => options.rules.first = Some(player(first)?),
            None => {}
        }
        options.rules.rule =
            rule.map(str::parse).transpose().map_err(input_error)?.or(options.rules.rule);
        match columns {
            Some(Columns::Name(name)) => options.column_name = Some(name),
            Some(Columns::Range(Index(first @ 1..), Index(last)))
                if (first..usize::MAX).contains(&last) =>
            {
                options.columns = Some(first..=last)
            }
            Some(_) => {
                return Err(input_error(
                    "columns is a name, or the first and the last column, counting from 1",
                ));
            }
            None => {}
        }
        options.order = Order::named(order)
            .ok_or_else(|| input_error("order is \"rows\", \"rows-up\" or \"columns-up\""))?;
        options.base = match base {
            Some(Index(2..)) => return Err(input_error("base is 0 or 1")),
            base => base.map(|base| base.0 as u8),
        };
        let cells = cells.map(|[empty, x, o]| Cells::new(&empty, &x, &o));
        options.cells = cells.transpose().map_err(unreadable)?;
        Ok(Self(options))
    }
}

/// Yields a Verdict for each record, or an InputError in the place of one that cannot be read.
#[pyclass(module = "inarow._core", frozen)]
pub struct Records {
    walk: Arc<Mutex<Walk>>,
    /// One record may take long enough for someone to press Ctrl-C.
    large: bool,
}

struct Walk {
    options: ReadOptions,
    games: bool,
    files: VecDeque<Result<PathBuf, (PathBuf, Problem)>>,
    current: Option<(Referee<'static>, Option<String>)>,
}

struct Unread {
    source: Option<String>,
    line: u64,
    problem: Problem,
    extra: Extra,
}

type Outcome = Result<Verdict, Unread>;

impl Walk {
    fn start(&mut self, input: Input<'static>, source: Option<String>) {
        let referee = if self.games { Referee::of_games } else { Referee::of_boards };
        self.current = Some((referee(input, self.options.clone()), source));
    }

    fn open(&mut self, path: PathBuf) -> std::io::Result<()> {
        let name = path.to_string_lossy().into();
        File::open(&path).map(|file| self.start(Input::bytes(file).named(path), Some(name)))
    }

    fn next(&mut self, notes: &mut Vec<Note>) -> Option<Outcome> {
        loop {
            if let Some((referee, source)) = &mut self.current {
                let record = referee.next();
                notes.extend(referee.take_notes());
                if let Some(record) = record {
                    let (source, line, extra) =
                        (source.clone(), record.line, record.extra().clone());
                    return Some(match record.content {
                        Ok(verdict) => Ok(Verdict::new(verdict, source, line)),
                        Err(problem) => Err(Unread { source, line, problem, extra }),
                    });
                }
            }
            self.current = None;
            let opened = self.files.pop_front()?.and_then(|path| {
                self.open(path.clone())
                    .map_err(|error| (path, Problem::new(ProblemKind::Io, error.to_string())))
            });
            if let Err((path, problem)) = opened {
                let source = Some(path.to_string_lossy().into());
                return Some(Err(Unread { source, line: 1, problem, extra: Extra::default() }));
            }
        }
    }
}

impl Unread {
    fn error(&self, py: Python<'_>, with_place: bool) -> PyResult<PyErr> {
        let (message, mut json) = (worded(&self.problem), Vec::new());
        let error = input_error(match &self.source {
            Some(source) => format!("{source}:{}: {message}", self.line),
            None if with_place => format!("line {}: {message}", self.line),
            None => message.clone(),
        });
        write_json_error_with(
            &mut json,
            Origin::new(self.source.as_deref(), self.line),
            &message,
            &self.extra,
        )?;
        error.value(py).setattr("_fields", from_json(py, &json)?)?;
        Ok(error)
    }
}

impl Records {
    fn take(&self, py: Python<'_>, count: usize) -> PyResult<(Vec<Outcome>, Vec<Note>)> {
        let walk = Arc::clone(&self.walk);
        interruptible(py, self.large, move || {
            let (mut walk, mut notes) =
                (walk.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
            (Vec::from_iter((0..count).map_while(|_| walk.next(&mut notes))), notes)
        })
    }
}

#[pymethods]
impl Records {
    #[new]
    pub fn new(source: Source, options: &Options, games: bool) -> PyResult<Self> {
        let mut walk =
            Walk { options: options.0.clone(), games, files: VecDeque::new(), current: None };
        if games && walk.options.rules.opening == Opening::Either {
            return Err(input_error("first=\"either\" is for bare boards only"));
        }
        let large = match &source {
            Source::Text(text) => text.len() > LARGE,
            Source::Bytes(bytes) | Source::Array(.., bytes) => bytes.len() > LARGE,
            Source::Path(_) => false,
        } || walk.options.rules.rows > Some(LARGE.isqrt());
        match source {
            Source::Text(text) => walk.start(Input::text(text), None),
            Source::Bytes(bytes) => walk.start(Input::bytes(Cursor::new(bytes.to_vec())), None),
            Source::Array(shape, marks, cells) => {
                walk.start(Input::array(shape, marks, cells.to_vec()), None)
            }
            Source::Path(directory) if games && directory.is_dir() => {
                walk.files = record_files(&directory).into();
                if let (Some(Err((_, problem))), 1) = (walk.files.front(), walk.files.len()) {
                    return Err(input_error(format_args!(
                        "{}: {}",
                        directory.display(),
                        worded(problem)
                    )));
                }
            }
            Source::Path(path) => walk.open(path)?,
        }
        Ok(Self { walk: Arc::new(Mutex::new(walk)), large })
    }

    /// The one verdict, or else an error that ends in `otherwise`.
    pub fn only(&self, py: Python<'_>, otherwise: &str) -> PyResult<Verdict> {
        let (outcomes, notes) = self.take(py, 2)?;
        let mut verdicts = outcomes
            .into_iter()
            .map(|outcome| outcome.or_else(|unread| Err(unread.error(py, unread.line > 1)?)));
        match (verdicts.next().transpose()?, verdicts.next().transpose()?) {
            (Some(verdict), None) => warn(py, notes).map(|()| verdict),
            _ => Err(input_error(format_args!("this holds more than one {otherwise}"))),
        }
    }

    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        py.check_signals()?;
        let (mut outcomes, notes) = self.take(py, 1)?;
        warn(py, notes)?;
        Ok(match outcomes.pop() {
            Some(Ok(verdict)) => Some(Py::new(py, verdict)?.into_any()),
            Some(Err(unread)) => Some(unread.error(py, true)?.into_value(py).into_any()),
            None => None,
        })
    }
}

/// The table of players, as JSON Lines, from an iterable of verdicts; and how many games it leaves out.
#[pyfunction]
pub fn standings(verdicts: &Bound<'_, PyAny>) -> PyResult<(Vec<u8>, u64)> {
    let (mut standings, mut json) = (inarow_formats::Standings::default(), Vec::new());
    for verdict in verdicts.try_iter()? {
        standings.add(&verdict?.cast::<Verdict>()?.get().verdict);
    }
    standings.write(&mut json, inarow_formats::Style::Json)?;
    Ok((json, standings.left_out()))
}
