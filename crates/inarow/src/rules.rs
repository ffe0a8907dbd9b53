//! What game is being played.

use core::fmt;

use crate::{LineRule, Player, Status};

/// A board size, the length k that wins, gravity, a line rule, and who moves first; and for the
/// other games of the family, [layers](Self::layered), [misère](Self::with_misere) or [ultimate](Self::ULTIMATE).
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
    sheet_rows: u16,
    cols: u16,
    k: u16,
    layers: u8,
    gravity: bool,
    rule: LineRule,
    first: Player,
    misere: bool,
    ultimate: bool,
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
    #[error("the number in a row must be from 1 to the longer side, {limit}, not {k}")]
    #[non_exhaustive]
    K {
        /// The k asked for.
        k: usize,
        /// The longer side.
        limit: usize,
    },
    /// Renju was combined with something that it does not define.
    #[error("renju needs k = 5, no gravity, and X to move first, and has no misère form")]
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
    #[error("the games are tictactoe, connect4, gomoku, renju, caro, qubic and ultimate")]
    UnknownGame,
    /// No line rule has this name.
    #[error("the line rules are freestyle, exact, caro and renju")]
    UnknownLineRule,
    /// Layers were combined with something that they do not define, or there are none or too many.
    #[error("a 3-D game has 1 to {most} layers, sides of at most {most}, freestyle lines and no gravity", most = Rules::MAX_LAYERS)]
    Layers,
    /// Ultimate was combined with something that it does not define.
    #[error(
        "ultimate is 9×9 with k = 3, and has no gravity, layers, other line rule or misère form"
    )]
    Ultimate,
    /// The shape does not say how many in a row win, and the answer depends on it.
    #[error("who wins on this {side}×{side} board depends on how many in a row are needed")]
    #[non_exhaustive]
    UnknownK {
        /// The board's side.
        side: usize,
    },
}

impl Rules {
    /// The most rows or columns that a board may have.
    pub const MAX_SIDE: usize = 4096;
    /// The most layers, rows or columns that a 3-D board may have.
    pub const MAX_LAYERS: usize = 64;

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
    /// `qubic`: 4×4×4, four in a row.
    pub const QUBIC: Self = Self { layers: 4, sheet_rows: 16, ..Self::plain(4, 4, 4) };
    /// `ultimate`: nine small boards of tic-tac-toe on a 9×9 sheet. A move's place in its small board names
    /// the small board to play in next, unless that is won or full. Three small boards in line win.
    pub const ULTIMATE: Self = Self { ultimate: true, ..Self::plain(9, 9, 3) };

    const NAMED: [(&str, Self); 7] = [
        ("tictactoe", Self::TIC_TAC_TOE),
        ("connect4", Self::CONNECT_FOUR),
        ("gomoku", Self::GOMOKU),
        ("renju", Self::RENJU),
        ("caro", Self::CARO),
        ("qubic", Self::QUBIC),
        ("ultimate", Self::ULTIMATE),
    ];

    const fn plain(rows: u16, cols: u16, k: u16) -> Self {
        let (rule, first) = (LineRule::Freestyle, Player::X);
        let (gravity, misere, ultimate) = (false, false, false);
        Self { rows, sheet_rows: rows, cols, k, layers: 1, gravity, rule, first, misere, ultimate }
    }

    /// Freestyle rules without gravity, X first.
    ///
    /// # Errors
    /// A side must be from 1 to [`MAX_SIDE`](Self::MAX_SIDE), and k from 1 to the longer side.
    pub fn new(rows: usize, cols: usize, k: usize) -> Result<Self, RulesError> {
        Self::layered(1, rows, cols, k)
    }

    /// The same on a 3-D board, where lines run in 13 directions. Its layers lie one under another on one
    /// sheet, so that a [`Cell`](crate::Cell) still names any place.
    ///
    /// ```
    /// use inarow::{Cell, Rules};
    ///
    /// assert_eq!(Rules::layered(4, 4, 4, 4)?, Rules::QUBIC);
    /// assert_eq!(Rules::QUBIC.cells().last(), Some(Cell::new(15, 3)));
    /// # Ok::<(), inarow::RulesError>(())
    /// ```
    ///
    /// # Errors
    /// With several layers, no side may be longer than [`MAX_LAYERS`](Self::MAX_LAYERS).
    pub fn layered(layers: usize, rows: usize, cols: usize, k: usize) -> Result<Self, RulesError> {
        for side in [rows, cols] {
            if !(1..=Self::MAX_SIDE).contains(&side) {
                return Err(RulesError::Side { side, limit: Self::MAX_SIDE });
            }
        }
        let limit = rows.max(cols).max(layers);
        if layers == 0 || layers > 1 && limit > Self::MAX_LAYERS {
            return Err(RulesError::Layers);
        } else if !(1..=limit).contains(&k) {
            return Err(RulesError::K { k, limit });
        }
        let layer = Self::plain(rows as u16, cols as u16, k as u16);
        Ok(Self { layers: layers as u8, sheet_rows: (layers * rows) as u16, ..layer })
    }

    /// The game called `tictactoe`, `connect4`, `gomoku`, `renju`, `caro`, `qubic` or `ultimate`.
    ///
    /// # Errors
    /// Any other name.
    pub fn named(name: &str) -> Result<Self, RulesError> {
        let found = Self::NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, rules)| rules).ok_or(RulesError::UnknownGame)
    }

    /// The usual game for a shape: Connect Four on 6×7, gomoku on 15×15, 19×19 and 20×20, and N in
    /// a row on any other N×N, which from 6×6 is [only a guess](Self::shape_guesses_k).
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

    /// Whether the k that [`by_shape`](Self::by_shape) gives is only a guess. On a square of side 6 or more
    /// that names no game, people play four or five in a row as often as a whole side.
    pub fn shape_guesses_k(rows: usize, cols: usize) -> bool {
        rows >= 6 && Self::by_shape(rows, cols).is_ok_and(|usual| usual.k() == rows)
    }

    /// These rules with each shorter k that a [guess](Self::shape_guesses_k) may have got wrong.
    pub fn other_guesses(self) -> impl Iterator<Item = Self> {
        // Where longer runs win too, what holds at both ends of the range holds all through it.
        let end = if self.rule == LineRule::Freestyle { self.k.min(5) } else { self.k };
        (4..end).map(move |k| Self { k, ..self })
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

    /// These rules, with whoever makes a line losing or not.
    ///
    /// # Errors
    /// Renju and ultimate have no misère form.
    pub fn with_misere(self, misere: bool) -> Result<Self, RulesError> {
        Self { misere, ..self }.checked()
    }

    /// These rules as [ultimate](Self::ULTIMATE)'s, or not.
    ///
    /// # Errors
    /// They differ from ultimate's in more than who moves first.
    pub fn with_ultimate(self, ultimate: bool) -> Result<Self, RulesError> {
        Self { ultimate, ..self }.checked()
    }

    fn checked(self) -> Result<Self, RulesError> {
        let suits_renju = self.k == 5 && !self.gravity && self.first == Player::X && !self.misere;
        if self.ultimate && self != (Self { first: self.first, ..Self::ULTIMATE }) {
            Err(RulesError::Ultimate)
        } else if self.layers > 1 && (self.gravity || self.rule != LineRule::Freestyle) {
            Err(RulesError::Layers)
        } else if self.rule == LineRule::Renju && !suits_renju {
            Err(RulesError::Renju)
        } else {
            Ok(self)
        }
    }

    /// Every name that [`named`](Self::named) knows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::NAMED.into_iter().map(|(name, _)| name)
    }

    /// The name of this game, if these are exactly the rules of a [named](Self::named) one.
    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|&&(_, rules)| rules == self).map(|&(name, _)| name)
    }

    /// The number of rows in one layer.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of layers, which is 1 unless the game is 3-D.
    #[inline]
    pub const fn layers(self) -> usize {
        self.layers as usize
    }

    /// The number of rows in all the layers.
    #[inline]
    pub const fn sheet_rows(self) -> usize {
        self.sheet_rows as usize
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

    /// Whether whoever makes a line loses.
    #[inline]
    pub const fn misere(self) -> bool {
        self.misere
    }

    /// Whether the game is [ultimate](Self::ULTIMATE).
    #[inline]
    pub const fn ultimate(self) -> bool {
        self.ultimate
    }

    /// Whether a line is a run along a row, a column or a diagonal of one grid. A fast way to find lines
    /// applies only then.
    #[inline(always)]
    pub const fn is_flat(self) -> bool {
        // Every field is named, so that a new one cannot be forgotten here.
        let Self {
            rows: _,
            sheet_rows: _,
            cols: _,
            k: _,
            gravity: _,
            rule: _,
            first: _,
            misere: _,
            layers,
            ultimate,
        } = self;
        layers == 1 && !ultimate
    }

    /// Whether the board [is flat](Self::is_flat), and a line wins for whoever makes it.
    #[inline]
    pub const fn is_classic(self) -> bool {
        self.is_flat() && !self.misere
    }

    /// Whether a player may pass at will, as in five in a row without gravity. Under other rules a
    /// player passes only when no other move is legal.
    pub const fn allows_pass(self) -> bool {
        self.k == 5 && !self.gravity && self.is_classic()
    }

    /// Who wins when `player` makes a line; and so also whose line it is when `player` wins.
    #[inline(always)]
    pub const fn winner_by_line(self, player: Player) -> Player {
        if self.misere { player.opponent() } else { player }
    }

    /// The status of a board on which these players have a line.
    #[inline]
    pub(crate) const fn status(self, [x, o]: [bool; 2], is_full: bool) -> Status {
        if self.misere { Status::new(o, x, is_full) } else { Status::new(x, o, is_full) }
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

    /// Three in a row wins on 3×3, where no run can be too long or blocked, so all line rules agree.
    #[inline]
    pub(crate) fn is_three_by_three(self) -> bool {
        (self.rows, self.cols, self.k) == (3, 3, 3) && self.is_classic()
    }
}

/// Says every rule in words, as in `6×7, 4 in a row, freestyle, gravity, X first`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rows, cols, k, rule, first, layers, .. } = self;
        if *layers > 1 {
            write!(f, "{layers} layers of ")?;
        }
        write!(f, "{rows}×{cols}, {k} in a row, {rule}, ")?;
        let kinds =
            [(self.gravity, "gravity"), (self.misere, "misère"), (self.ultimate, "ultimate")];
        kinds.iter().filter(|it| it.0).try_for_each(|(_, name)| write!(f, "{name}, "))?;
        write!(f, "{first} first")
    }
}
