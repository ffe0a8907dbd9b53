//! What game is being played.

use core::{fmt, str::FromStr};

use crate::{Cell, Player};

/// Which runs of marks win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum LineRule {
    /// k or longer.
    #[default]
    Freestyle,
    /// Exactly k. Gomocup calls this "standard".
    Exact,
    /// Exactly k, unless the opponent holds both cells just past its ends. The edge does not block.
    Caro,
    /// Exactly five for X, five or longer for O; and X has [forbidden](crate::Forbidden) moves.
    Renju,
}

impl LineRule {
    /// Every line rule.
    pub const ALL: [Self; 4] = [Self::Freestyle, Self::Exact, Self::Caro, Self::Renju];

    /// `freestyle`, `exact`, `caro` or `renju`. Parsing reads these back.
    pub const fn name(self) -> &'static str {
        ["freestyle", "exact", "caro", "renju"][self as usize]
    }

    /// Whether a run longer than k wins for `player`.
    #[inline]
    pub(crate) const fn allows_overline(self, player: Player) -> bool {
        matches!((self, player), (Self::Freestyle, _) | (Self::Renju, Player::O))
    }
}

impl fmt::Display for LineRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for LineRule {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Self, RulesError> {
        Self::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(name))
            .ok_or(RulesError::UnknownLineRule)
    }
}

/// A board size, the length k that wins, gravity, a line rule, and who moves first.
///
/// ```
/// use inarow::{LineRule, Rules};
///
/// assert_eq!(Rules::new(6, 7, 4)?.with_gravity(true)?, Rules::CONNECT_FOUR);
/// assert_eq!(Rules::GOMOKU.with_rule(LineRule::Renju)?, Rules::named("renju")?);
/// assert!(Rules::new(3, 3, 4).is_err());
/// # Ok::<(), inarow::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    rows: u16,
    cols: u16,
    k: u16,
    gravity: bool,
    rule: LineRule,
    first: Player,
}

/// Why there are no such rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A side is zero or too long.
    #[error("a side must be from 1 to {limit}, not {side}")]
    #[non_exhaustive]
    Side {
        /// The length asked for.
        side: usize,
        /// The longest allowed.
        limit: usize,
    },
    /// k is zero, or fits nowhere on the board.
    #[error("k must be from 1 to the longer side, {limit}, not {k}")]
    #[non_exhaustive]
    K {
        /// The k asked for.
        k: usize,
        /// The longer side.
        limit: usize,
    },
    /// Renju was combined with something that it does not define.
    #[error("renju needs k = 5, no gravity, and X to move first")]
    Renju,
    /// No game is usual on a board of this shape.
    #[error("no game is usual on a {rows}×{cols} board")]
    #[non_exhaustive]
    Shape {
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        cols: usize,
    },
    /// No game has this name.
    #[error("the games are tictactoe, connect4, gomoku, renju and caro")]
    UnknownGame,
    /// No line rule has this name.
    #[error("the line rules are freestyle, exact, caro and renju")]
    UnknownLineRule,
}

impl Rules {
    /// The most rows or columns that a board may have.
    pub const MAX_SIDE: usize = 4096;

    /// `tictactoe`: 3×3, three in a row.
    pub const TIC_TAC_TOE: Self = Self::plain(3, 3, 3);
    /// `connect4`: 6 rows, 7 columns, four in a row, gravity.
    pub const CONNECT_FOUR: Self = Self { gravity: true, ..Self::plain(6, 7, 4) };
    /// `gomoku`: 15×15, five or more in a row.
    pub const GOMOKU: Self = Self::plain(15, 15, 5);
    /// `renju`: 15×15 under [`LineRule::Renju`].
    pub const RENJU: Self = Self { rule: LineRule::Renju, ..Self::GOMOKU };
    /// `caro`: 15×15, five in a row under [`LineRule::Caro`].
    pub const CARO: Self = Self { rule: LineRule::Caro, ..Self::GOMOKU };

    const NAMED: [(&str, Self); 5] = [
        ("tictactoe", Self::TIC_TAC_TOE),
        ("connect4", Self::CONNECT_FOUR),
        ("gomoku", Self::GOMOKU),
        ("renju", Self::RENJU),
        ("caro", Self::CARO),
    ];

    const fn plain(rows: u16, cols: u16, k: u16) -> Self {
        Self { rows, cols, k, gravity: false, rule: LineRule::Freestyle, first: Player::X }
    }

    /// Freestyle rules without gravity, X first.
    ///
    /// # Errors
    /// A side must be from 1 to [`MAX_SIDE`](Self::MAX_SIDE), and k from 1 to the longer side.
    pub fn new(rows: usize, cols: usize, k: usize) -> Result<Self, RulesError> {
        for side in [rows, cols] {
            if !(1..=Self::MAX_SIDE).contains(&side) {
                return Err(RulesError::Side { side, limit: Self::MAX_SIDE });
            }
        }
        let limit = rows.max(cols);
        if !(1..=limit).contains(&k) {
            return Err(RulesError::K { k, limit });
        }
        Ok(Self::plain(rows as u16, cols as u16, k as u16))
    }

    /// The game called `tictactoe`, `connect4`, `gomoku`, `renju` or `caro`.
    ///
    /// # Errors
    /// Any other name.
    pub fn named(name: &str) -> Result<Self, RulesError> {
        let found = Self::NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, rules)| rules).ok_or(RulesError::UnknownGame)
    }

    /// The usual game for a shape: Connect Four on 6×7, gomoku on 15×15, 19×19 and 20×20, and N in
    /// a row on any other N×N.
    ///
    /// # Errors
    /// Any other shape, or a side out of range.
    pub fn by_shape(rows: usize, cols: usize) -> Result<Self, RulesError> {
        match (rows, cols) {
            (6, 7) => Ok(Self::CONNECT_FOUR),
            (15, 15) | (19, 19) | (20, 20) => Self::new(rows, cols, 5),
            _ if rows == cols => Self::new(rows, cols, rows),
            _ => Self::new(rows, cols, 1).and(Err(RulesError::Shape { rows, cols })),
        }
    }

    /// The usual game for a board written as one row: Connect Four for 42 cells, and
    /// [by shape](Self::by_shape) for a square number from 9.
    pub fn by_cell_count(cells: usize) -> Option<Self> {
        match (cells, cells.isqrt()) {
            (42, _) => Some(Self::CONNECT_FOUR),
            (9.., side) if side * side == cells => Self::by_shape(side, side).ok(),
            _ => None,
        }
    }

    /// These rules, with marks falling to the bottom of their column or not.
    ///
    /// # Errors
    /// Renju has no gravity.
    pub fn with_gravity(self, gravity: bool) -> Result<Self, RulesError> {
        Self { gravity, ..self }.checked()
    }

    /// These rules under another line rule.
    ///
    /// # Errors
    /// Renju needs k = 5, no gravity and X first.
    pub fn with_rule(self, rule: LineRule) -> Result<Self, RulesError> {
        Self { rule, ..self }.checked()
    }

    /// These rules with `first` to move first.
    ///
    /// # Errors
    /// In renju X moves first.
    pub fn with_first(self, first: Player) -> Result<Self, RulesError> {
        Self { first, ..self }.checked()
    }

    fn checked(self) -> Result<Self, RulesError> {
        let suits_renju = self.k == 5 && !self.gravity && self.first == Player::X;
        if self.rule == LineRule::Renju && !suits_renju { Err(RulesError::Renju) } else { Ok(self) }
    }

    /// Every name that [`named`](Self::named) knows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::NAMED.into_iter().map(|(name, _)| name)
    }

    /// The name of this game, if these are exactly the rules of a [named](Self::named) one.
    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|&&(_, rules)| rules == self).map(|&(name, _)| name)
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    #[inline]
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The length of a winning run.
    #[inline]
    pub const fn k(self) -> usize {
        self.k as usize
    }

    /// Whether marks fall to the bottom of their column.
    #[inline]
    pub const fn gravity(self) -> bool {
        self.gravity
    }

    /// Which runs win.
    #[inline]
    pub const fn rule(self) -> LineRule {
        self.rule
    }

    /// Who moves first.
    #[inline]
    pub const fn first(self) -> Player {
        self.first
    }

    /// Whether a player may pass at will, as in five in a row without gravity. Under other rules a
    /// player passes only when no other move is legal.
    pub const fn allows_pass(self) -> bool {
        self.k == 5 && !self.gravity
    }

    /// Rows times columns.
    #[inline]
    pub const fn cell_count(self) -> usize {
        self.rows() * self.cols()
    }

    /// How many actions an agent chooses among: the columns under gravity, and else the cells.
    #[inline]
    pub const fn action_count(self) -> usize {
        if self.gravity { self.cols() } else { self.cell_count() }
    }

    /// The action that plays `cell`: its column under gravity, and else its place in reading order.
    #[inline]
    pub const fn action(self, cell: Cell) -> usize {
        if self.gravity {
            cell.col
        } else {
            cell.row.wrapping_mul(self.cols()).wrapping_add(cell.col)
        }
    }

    /// Every cell in reading order: the top row first, left to right.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows()).flat_map(move |row| (0..self.cols()).map(move |col| Cell::new(row, col)))
    }

    /// The place of `cell` in reading order, if it is on the board.
    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        (cell.row < self.rows() && cell.col < self.cols())
            .then(|| cell.row * self.cols() + cell.col)
    }

    /// The inverse of [`index`](Self::index).
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.cols(), index % self.cols())
    }

    /// Whether an unbroken run of `length` marks wins. `blocked` says that the opponent holds both cells
    /// just past its ends.
    #[inline]
    pub fn run_wins(self, player: Player, length: usize, blocked: bool) -> bool {
        if self.rule.allows_overline(player) {
            length >= self.k()
        } else {
            length == self.k() && !(blocked && self.rule == LineRule::Caro)
        }
    }

    /// Three in a row on 3×3, where no run can be too long or blocked, so all line rules agree.
    #[inline]
    pub(crate) fn is_three_by_three(self) -> bool {
        (self.rows, self.cols, self.k) == (3, 3, 3)
    }
}

/// Says every rule in words, as in `6×7, 4 in a row, freestyle, gravity, X first`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rows, cols, k, rule, first, .. } = self;
        let gravity = if self.gravity { "gravity, " } else { "" };
        write!(f, "{rows}×{cols}, {k} in a row, {rule}, {gravity}{first} first")
    }
}
