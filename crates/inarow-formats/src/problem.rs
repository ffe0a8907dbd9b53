//! What a reader could not read, skipped or assumed, as facts. `wording` adds
//! the words for a front end's own settings.

use inarow::{LineRule, Player};

/// Why some input could not be read; or, in a [`Note`](crate::Note), what was skipped or assumed.
/// It displays with the command line's flags; [`worded`](Self::worded) takes other settings.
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
#[non_exhaustive]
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
    /// A note: something was left out.
    Skipped,
    /// A note: something was taken for granted.
    Assumed,
    /// A note: another setting would make more sense of the input.
    Advice,
}

/// Where in its record a [`Problem`] lies. Everything counts from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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

/// The order in which a board's cells are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Row by row, from the top left.
    #[default]
    Rows,
    /// Column by column, from the bottom left, as in the UCI Connect Four data.
    ColumnsUp,
    /// Row by row, from the bottom left.
    RowsUp,
}

/// A setting that may settle a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// Name the marks.
    Cells,
    /// These are probably the spellings of empty, X and O.
    TheseCells([String; 3]),
    /// Give the board's size.
    Size,
    /// Give the size and k.
    Rules,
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

    pub(crate) fn on_line(mut self, line: u64) -> Self {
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

/// A [`Problem`] of a kind, perhaps with hints in brackets, and a formatted reason.
macro_rules! problem {
    ($kind:ident $([$($hint:expr),*])?, $($reason:tt)*) => {
        $crate::problem::Problem::new($crate::problem::ProblemKind::$kind, format!($($reason)*))
            $($(.with_hint($hint))*)?
    };
}

/// Returns a [`problem!`].
macro_rules! refuse {
    ($($problem:tt)*) => { return Err($crate::problem::problem!($($problem)*)) };
}
pub(crate) use {problem, refuse};
