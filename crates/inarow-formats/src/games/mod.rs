//! Whole games: move lists, Gomocup's PSQ, and SGF.

mod moves;
mod psq;
mod sgf;

use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use inarow::{Board, Cell, Game, LineRule, MoveError, Player, Rules, Status};

pub use moves::play_typed;

use crate::names::column_name;
use crate::record::Notes;
use crate::source::Source;
use crate::{Note, ReadError, Record, RuleOptions};

/// A game as a file has it, not yet judged. [`Verdict::of_record`](crate::Verdict::of_record) plays it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub(crate) start: Board,
    pub(crate) turn: Player,
    /// Each with its colour, if the record gives one.
    pub(crate) moves: Vec<(Option<Player>, Action)>,
    pub(crate) recorded: Option<Status>,
    /// The names of X and O.
    pub(crate) players: Option<[String; 2]>,
    /// Nothing named the game, so it was taken for tic-tac-toe.
    pub(crate) defaulted: bool,
}

impl GameRecord {
    fn new(rules: Rules) -> Self {
        Self {
            start: Board::new(rules),
            turn: rules.first(),
            moves: Vec::new(),
            recorded: None,
            players: None,
            defaulted: false,
        }
    }
}

/// A move as it was written, which may be anywhere off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Cell { row: i32, col: i32 },
    Column(i32),
    Pass,
}

impl Action {
    pub fn apply(self, game: &mut Game) -> Result<Status, MoveError> {
        let place = |number| usize::try_from(number).unwrap_or(usize::MAX);
        match self {
            Self::Cell { row, col } => game.play(Cell::new(place(row), place(col))),
            Self::Column(col) => game.drop_in(place(col)),
            Self::Pass => game.pass(),
        }
    }

    pub fn name(self, rules: Rules) -> String {
        match self {
            Self::Cell { row, col: col @ 0.. } if i64::from(row) <= rules.rows() as i64 => {
                format!("{}{}", column_name(col as usize), rules.rows() as i64 - i64::from(row))
            }
            Self::Cell { row, col } => format!("[{row}, {col}]"),
            Self::Column(col) => format!("column {}", i64::from(col) + 1),
            Self::Pass => "pass".into(),
        }
    }
}

/// A number as written, held within a range that is safe to compute with and far off any board.
fn coordinate(text: &str) -> Option<i32> {
    let digits = text.trim().strip_prefix(['-', '+']).unwrap_or(text.trim());
    let value = digits.parse().unwrap_or(i32::MAX).min(999_999_999);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some(if text.trim().starts_with('-') { -value } else { value })
}

/// The rules of a PSQ or SGF game, which needs five in a row at any size.
fn record_rules(
    options: RuleOptions,
    size: Option<(usize, usize)>,
    rule: Option<LineRule>,
    notes: &mut Notes,
) -> Result<Rules, ReadError> {
    let record = RuleOptions {
        game: Some(Rules::GOMOKU),
        rows: size.map(|size| size.0),
        cols: size.map(|size| size.1),
        rule,
        ..RuleOptions::default()
    };
    let rules = options.or(record).resolve_without_board()?;
    if rule.is_none() && options.rule.is_none() && options.game.is_none() {
        notes.routine("rule", || {
            format!(
                "the record names no rule known here, so {} is assumed; --rule changes that",
                rules.rule()
            )
        });
    }
    Ok(rules)
}

/// Reads the games of one input, in bounded memory: move lists, PSQ or SGF, told apart by how they
/// start. An input with no game at all yields one error.
///
/// ```
/// use inarow_formats::{GameReader, RuleOptions, Verdict};
///
/// let sgf = "(;GM[4]SZ[15];B[hh];B[hi])";
/// let record = GameReader::new(sgf.as_bytes(), RuleOptions::default(), None).next().unwrap();
/// assert_eq!(Verdict::of_record(record.content?).legal(), Some(false));
/// # Ok::<(), inarow_formats::ReadError>(())
/// ```
pub struct GameReader<'a> {
    source: Source<'a>,
    options: RuleOptions,
    path: PathBuf,
    format: Option<Format>,
    notes: Notes,
    found_any: bool,
}

enum Format {
    Moves(moves::Lists),
    Psq,
    Sgf,
}

impl<'a> GameReader<'a> {
    /// Starts to read `input`. A Gomocup file keeps its result in its name, so give the `path`.
    pub fn new(input: impl Read + Send + 'a, options: RuleOptions, path: Option<&Path>) -> Self {
        let path = path.map(Path::to_path_buf).unwrap_or_default();
        Self {
            source: Source::new(input),
            options,
            path,
            format: None,
            notes: Notes::default(),
            found_any: false,
        }
    }

    /// The notes since this was last called.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.notes.take()
    }

    fn detect(source: &mut Source<'_>, path: &Path) -> Format {
        while source.peek(1).first().is_some_and(u8::is_ascii_whitespace) {
            source.next_byte();
        }
        // Only these first bytes call for more, so a typed move list is never kept waiting.
        let first = source.peek(1).first().copied();
        if has_extension(path, "sgf") || first == Some(b'(') && sgf::starts_game(source.peek(64)) {
            Format::Sgf
        } else if has_extension(path, "psq")
            || first == Some(b'P') && source.peek(3).starts_with(b"Pis")
        {
            Format::Psq
        } else {
            Format::Moves(moves::Lists::default())
        }
    }
}

impl Iterator for GameReader<'_> {
    type Item = Record<GameRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { source, options, path, notes, .. } = self;
        let record = match self.format.get_or_insert_with(|| Self::detect(source, path)) {
            Format::Moves(lists) => lists.next(source, *options, notes),
            Format::Psq => psq::next(source, *options, path, notes),
            Format::Sgf => sgf::next(source, *options, notes),
        };
        let first = !std::mem::replace(&mut self.found_any, true);
        record.or_else(|| first.then(|| Record::failed(1, "no game found")))
    }
}

impl fmt::Debug for GameReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameReader").field("options", &self.options).finish_non_exhaustive()
    }
}

/// Whether `path` ends in this extension, perhaps with `.gz` after it.
fn has_extension(path: &Path, extension: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    name.strip_suffix(".gz")
        .unwrap_or(&name)
        .rsplit_once('.')
        .is_some_and(|(_, end)| end == extension)
}

/// The `.psq` and `.sgf` files under a directory, recursively and sorted. A part that cannot be
/// listed gives its path and the error.
pub fn record_files(
    directory: &Path,
) -> impl Iterator<Item = Result<PathBuf, (PathBuf, io::Error)>> + use<> {
    let entries =
        walkdir::WalkDir::new(directory).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_map(|entry| match entry {
        Ok(entry) => {
            let is_record =
                ["psq", "sgf"].iter().any(|extension| has_extension(entry.path(), extension));
            (entry.file_type().is_file() && is_record).then(|| Ok(entry.into_path()))
        }
        Err(error) => {
            Some(Err((error.path().map(Path::to_path_buf).unwrap_or_default(), error.into())))
        }
    })
}
