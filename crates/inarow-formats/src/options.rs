//! What the user said about an input; and from that and what the input shows, rules.

use std::ops::RangeInclusive;

use inarow::{Board, Cell, LineRule, Opening, Player, Rules, RulesError};

use crate::marks::Cells;
use crate::problem::{Hint, Problem};
use crate::{problem, refuse};

/// What the user said about an input. Whatever is left out is inferred.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The rules.
    pub rules: RuleOptions,
    /// The spellings of the marks.
    pub cells: Option<Cells>,
    /// Where each record has its board or its moves.
    pub columns: Option<Columns>,
    /// The order of the cells.
    pub order: Order,
    /// The number of the first cell, row or column in a move list.
    pub base: Option<u8>,
    /// Whether the column letters in a move list leave out `i`.
    pub skip_i: bool,
    /// The column or key in which each record claims a result.
    pub claim: Option<String>,
}

/// Where each record has its board or its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Columns {
    /// The column or key of this name.
    Named(String),
    /// These columns of a table, counting from 1.
    Range(RangeInclusive<usize>),
}

/// The rules as far as the user gave them. Each value comes from the first of these that has it:
/// its own field, the record, `game`, the board's shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleOptions {
    /// A named game. A square board's own size outranks that of gomoku, renju or caro.
    pub game: Option<Rules>,
    /// The number of rows.
    pub rows: Option<usize>,
    /// The number of columns.
    pub cols: Option<usize>,
    /// The length that wins.
    pub k: Option<usize>,
    /// Whether marks fall.
    pub gravity: Option<bool>,
    /// Which runs win.
    pub rule: Option<LineRule>,
    /// Who moves first.
    pub first: Option<Player>,
    /// Whether the other player may have begun a bare board too.
    pub opening: Opening,
}

/// Options that leave nothing to be inferred.
impl From<Rules> for RuleOptions {
    fn from(rules: Rules) -> Self {
        Self {
            game: None,
            rows: Some(rules.rows()),
            cols: Some(rules.cols()),
            k: Some(rules.k()),
            gravity: Some(rules.gravity()),
            rule: Some(rules.rule()),
            first: Some(rules.first()),
            opening: Opening::ByRules,
        }
    }
}

impl RuleOptions {
    /// The rules for a board that is written with `rows` and `cols`. They may be of another size.
    pub fn resolve(&self, rows: usize, cols: usize) -> Result<Rules, Problem> {
        let game_size = self.game.filter(|_| rows != cols || !self.game_has_any_size());
        let rows = self.rows.or(game_size.map(Rules::rows)).unwrap_or(rows);
        let cols = self.cols.or(game_size.map(Rules::cols)).unwrap_or(cols);
        let usual = self.game.map_or_else(|| Rules::by_shape(rows, cols), Ok);
        let build = || {
            let k = self.k.map_or_else(|| usual.map(Rules::k), Ok)?;
            Rules::new(rows, cols, k)?
                .with_gravity(self.gravity.unwrap_or(usual.is_ok_and(Rules::gravity)))?
                .with_first(self.first.unwrap_or(usual.map_or(Player::X, Rules::first)))?
                .with_rule(self.rule.unwrap_or(usual.map(Rules::rule).unwrap_or_default()))
        };
        build().map_err(|error| match error {
            RulesError::Shape { .. } => problem!(Shape[Hint::Rules], "{error}"),
            RulesError::Renju => problem!(Rules[Hint::Game("renju")], "{error}"),
            _ => problem!(Rules, "on a {rows}×{cols} board, {error}"),
        })
    }

    /// The rules where no board shows a shape, as for a move list: tic-tac-toe by default.
    pub fn resolve_without_board(&self) -> Result<Rules, Problem> {
        let usual = self.game.unwrap_or(Rules::TIC_TAC_TOE);
        self.resolve(usual.rows(), usual.cols())
    }

    /// The rules for a board written as one row of `cells` cells.
    pub fn resolve_flat(&self, cells: usize) -> Result<Rules, Problem> {
        let side = cells.isqrt();
        let rules = match cells {
            42 => self.resolve(6, 7)?,
            9.. if side * side == cells => self.resolve(side, side)?,
            _ if self.size().is_some() => self.resolve_without_board()?,
            _ => refuse!(Shape[Hint::Rules], "a row of {cells} cells is no usual board"),
        };
        if rules.cell_count() != cells {
            refuse!(
                Shape,
                "a row of {cells} cells is not a {}×{} board",
                rules.rows(),
                rules.cols()
            );
        }
        Ok(rules)
    }

    /// Refuses options that no input could satisfy.
    pub fn check(&self) -> Result<(), Problem> {
        let fixed = self.game.filter(|_| !self.game_has_any_size());
        let side =
            |own: Option<usize>, game: Option<usize>| own.or(game).unwrap_or(Rules::MAX_SIDE);
        let (rows, cols) =
            (side(self.rows, fixed.map(Rules::rows)), side(self.cols, fixed.map(Rules::cols)));
        // A game record needs five, whatever its shape.
        let k = self.k.or(self.game.map(Rules::k)).unwrap_or(rows.max(cols).min(5));
        let widest = Self { rows: Some(rows), cols: Some(cols), k: Some(k), ..*self };
        let gravity = self.gravity.or(Some(self.game.is_some_and(Rules::gravity)));
        Self { gravity, ..widest }.resolve(rows, cols).map(drop)
    }

    /// The size that the options give, if they give both sides.
    pub(crate) fn size(&self) -> Option<(usize, usize)> {
        self.rows.or(self.game.map(Rules::rows)).zip(self.cols.or(self.game.map(Rules::cols)))
    }

    /// Whether a board may be expected to have this shape: the size given, or else a square or
    /// 6×7. This is all that the rules have to say about which cells are read.
    pub fn expects(&self, rows: usize, cols: usize) -> bool {
        let fixed = self.game.filter(|_| !self.game_has_any_size());
        match (self.rows.or(fixed.map(Rules::rows)), self.cols.or(fixed.map(Rules::cols))) {
            (None, None) => rows == cols && rows >= 3 || (rows, cols) == (6, 7),
            (given_rows, given_cols) => {
                given_rows.is_none_or(|n| n == rows) && given_cols.is_none_or(|n| n == cols)
            }
        }
    }

    /// Whether a board may be expected to have this many cells.
    pub fn expects_flat(&self, cells: usize) -> bool {
        match self.size().filter(|_| self.rows.is_some() || !self.game_has_any_size()) {
            Some((rows, cols)) => rows.checked_mul(cols) == Some(cells),
            // Gomoku needs room for five.
            None if self.game_has_any_size() => cells >= 25 && cells.isqrt().pow(2) == cells,
            None => cells == 42 || cells >= 9 && cells.isqrt().pow(2) == cells,
        }
    }

    /// Whether one row of this many cells is a whole board.
    pub(crate) fn is_whole_board(&self, cells: usize) -> bool {
        self.expects_flat(cells) && self.resolve_flat(cells).is_ok()
    }

    /// Whether k is given and no size, so that a board may have any shape.
    pub(crate) fn allows_any_shape(&self) -> bool {
        self.k.is_some() && self.size().is_none()
    }

    /// These options, with those of a record filling the gaps.
    pub(crate) fn or(self, record: Self) -> Self {
        Self {
            game: self.game.or(record.game),
            rows: self.rows.or(record.rows),
            cols: self.cols.or(record.cols),
            k: self.k.or(record.k),
            gravity: self.gravity.or(record.gravity),
            rule: self.rule.or(record.rule),
            first: self.first.or(record.first),
            opening: match (self.first, self.opening) {
                (None, Opening::ByRules) => record.opening,
                _ => self.opening,
            },
        }
    }

    fn game_has_any_size(&self) -> bool {
        self.game.is_some_and(|game| [Rules::GOMOKU, Rules::RENJU, Rules::CARO].contains(&game))
    }
}

/// The order in which a board's cells are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Row by row, from the top left.
    #[default]
    Rows,
    /// Row by row, from the bottom left.
    RowsUp,
    /// Column by column, from the bottom left, as in the UCI Connect Four data.
    ColumnsUp,
}

impl Order {
    /// Every order.
    pub const ALL: [Self; 3] = [Self::Rows, Self::RowsUp, Self::ColumnsUp];

    /// `rows`, `rows-up` or `columns-up`.
    pub const fn name(self) -> &'static str {
        ["rows", "rows-up", "columns-up"][self as usize]
    }

    /// The order of this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|order| order.name() == name)
    }

    /// The board whose cells, as many as the rules have, were written in this order.
    pub fn board(self, mut codes: Vec<u8>, rules: Rules) -> Board {
        if self != Self::Rows {
            codes = rules.cells().map(|cell| codes[self.place_of(cell, rules)]).collect();
        }
        Board::from_codes(codes, rules).unwrap_or_else(|error| unreachable!("{error}"))
    }

    /// How many cells are written before this one.
    pub(crate) fn place_of(self, Cell { row, col }: Cell, rules: Rules) -> usize {
        match self {
            Self::Rows => row * rules.cols() + col,
            Self::RowsUp => (rules.rows() - 1 - row) * rules.cols() + col,
            Self::ColumnsUp => col * rules.rows() + rules.rows() - 1 - row,
        }
    }
}
