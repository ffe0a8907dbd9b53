//! What a reader could not read, skipped or assumed, as facts.

use std::fmt;
use std::sync::Arc;

use inarow::{LineRule, Player};

use crate::options::Order;

/// Why some input could not be read; or, in a [`Note`], what was skipped or assumed. It displays as its
/// place and its reason, since only a front end can spell its hints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Box<Facts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Facts {
    kind: ProblemKind,
    place: Place,
    reason: String,
    hints: Vec<Hint>,
}

/// What sort of [`Problem`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    /// The bytes could not be had.
    Io,
    /// A stated limit was passed.
    Limit,
    /// It is another sort of input than was asked for, or holds nothing.
    Format,
    /// Brackets, quotes or fields do not add up.
    Syntax,
    /// A cell holds no known mark.
    Mark,
    /// The cells make no board.
    Shape,
    /// There is more than one reading.
    Ambiguous,
    /// The rules are unknown or do not fit together.
    Rules,
    /// A word is no move.
    Move,
    /// A claim is missing or not understood.
    Claim,
    /// A note: something was left out. As an error: a record whose moves only stand in for a game.
    Skipped,
    /// A note: something was taken for granted.
    Assumed,
    /// A note: another setting would make more sense of the input.
    Advice,
}

/// Where in its record a [`Problem`] lies. Everything counts from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Place {
    /// The line of the input, if it is not the record's first.
    pub line: Option<u64>,
    /// The row of the board.
    pub row: Option<usize>,
    /// The cell in that line or row.
    pub cell: Option<usize>,
    /// The column of a table.
    pub column: Option<usize>,
}

/// A setting that may settle a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Name the marks.
    Cells,
    /// These are probably the spellings of empty, X and O.
    TheseCells([String; 3]),
    /// Give the board's size.
    Size,
    /// Give the size and k.
    Rules,
    /// Give the number in a row.
    K,
    /// It may be this named game.
    Game(&'static str),
    /// Give the line rule.
    Rule,
    /// It is probably this line rule.
    ThisRule(LineRule),
    /// This player probably began.
    First(Player),
    /// Say who is to move.
    Turn,
    /// Name ultimate's next small board.
    NextBoard,
    /// Pick the columns or the key.
    Columns,
    /// The cells probably run in this order.
    Order(Order),
    /// The moves may count from this number.
    Base(u8),
    /// The column letters probably leave out `i`.
    SkipI,
    /// It is a game, not a board.
    Replay,
    /// It is a board, not a game.
    Check,
    /// It holds more records than the one that was asked for.
    Many,
    /// One-hot planes must be made into boards first.
    Planes,
}

impl Problem {
    /// A problem with no place and no hints. `reason` names no front end's settings.
    pub fn new(kind: ProblemKind, reason: impl Into<String>) -> Self {
        let (place, hints) = Default::default();
        Self(Box::new(Facts { kind, place, reason: reason.into(), hints }))
    }

    /// The same with one more hint.
    #[must_use]
    pub fn with_hint(mut self, hint: Hint) -> Self {
        self.0.hints.push(hint);
        self
    }

    /// The same on this line of the input.
    #[must_use]
    pub fn on_line(mut self, line: u64) -> Self {
        self.0.place.line = Some(line);
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = place;
        self
    }

    /// What sort of problem it is.
    pub fn kind(&self) -> ProblemKind {
        self.0.kind
    }

    /// Where it lies.
    pub fn place(&self) -> Place {
        self.0.place
    }

    /// What is the matter, without the place and the hints.
    pub fn reason(&self) -> &str {
        &self.0.reason
    }

    /// The settings that may settle it, the likeliest first.
    pub fn hints(&self) -> &[Hint] {
        &self.0.hints
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Place { line, row, cell, column } = self.place();
        let within = [("row", row), ("column", column), ("cell", cell)];
        let within = within.into_iter().filter_map(|(name, at)| Some(format!("{name} {}", at?)));
        let place =
            Vec::from_iter(line.map(|line| format!("line {line}")).into_iter().chain(within));
        write!(
            f,
            "{}{}{}",
            place.join(", "),
            if place.is_empty() { "" } else { ": " },
            self.reason()
        )
    }
}

impl std::error::Error for Problem {}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Self {
        Self::new(ProblemKind::Io, format!("cannot read: {error}"))
    }
}

/// A [`Problem`] of a kind, perhaps with hints in brackets, and a formatted reason.
#[macro_export]
macro_rules! problem {
    ($kind:ident $([$($hint:expr),*])?, $($reason:tt)*) => {
        $crate::Problem::new($crate::ProblemKind::$kind, format!($($reason)*))
            $($(.with_hint($hint))*)?
    };
}

/// Returns a [`problem!`].
#[macro_export]
macro_rules! refuse {
    ($($problem:tt)*) => { return Err($crate::problem!($($problem)*)) };
}

/// Something that a reader assumed or left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The input's name.
    pub source: Option<Arc<str>>,
    /// Whether it only restates a documented default, so that nothing was skipped or guessed.
    pub routine: bool,
    /// What happened.
    pub problem: Problem,
}

/// The notes on one input. Each topic comes once.
#[derive(Debug, Default)]
pub struct Notes {
    topics: Vec<&'static str>,
    unread: Vec<(Problem, bool)>,
}

impl Notes {
    /// Adds a note, unless its topic has come before.
    pub fn once(&mut self, topic: &'static str, problem: impl FnOnce() -> Problem) {
        self.add_once(topic, false, problem);
    }

    pub(crate) fn routine(&mut self, topic: &'static str, problem: impl FnOnce() -> Problem) {
        self.add_once(topic, true, problem);
    }

    fn add_once(&mut self, topic: &'static str, routine: bool, problem: impl FnOnce() -> Problem) {
        if !self.topics.contains(&topic) {
            self.topics.push(topic);
            self.add(problem(), routine);
        }
    }

    /// Adds a note.
    pub fn add(&mut self, problem: Problem, routine: bool) {
        self.unread.push((problem, routine));
    }

    pub(crate) fn append(&mut self, other: &mut Self) {
        self.topics.append(&mut other.topics);
        self.unread.append(&mut other.unread);
    }

    pub(crate) fn take(&mut self, source: Option<Arc<str>>) -> Vec<Note> {
        let note = |(problem, routine)| Note { source: source.clone(), routine, problem };
        self.unread.drain(..).map(note).collect()
    }
}
