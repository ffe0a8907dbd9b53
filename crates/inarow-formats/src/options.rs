//! What the user said about an input; and from that and what the input shows, rules.

use std::ops::RangeInclusive;

use inarow::{Board, Cell, LineRule, NextBoard, Opening, Player, Rules, RulesError};

use crate::marks::Cells;
use crate::names::{counted, size_name};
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
    /// Whether a claim may also be a move.
    pub claims_moves: bool,
    /// In ultimate, the small board to play in on a bare board.
    pub next_board: Option<NextBoard>,
}

impl ReadOptions {
    /// Refuses the options for small boards, unless the game has some.
    pub fn check_small_boards(&self, rules: Rules) -> Result<(), Problem> {
        let names_one = matches!(self.next_board, Some(NextBoard::Only(_)));
        if (names_one || self.order == Order::SmallBoards) && !rules.ultimate() {
            refuse!(Rules[Hint::Game("ultimate")], "only ultimate has small boards");
        }
        Ok(())
    }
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
    /// The number of layers.
    pub layers: Option<usize>,
    /// The number of rows in one layer.
    pub rows: Option<usize>,
    /// The number of columns.
    pub cols: Option<usize>,
    /// The length that wins.
    pub k: Option<usize>,
    /// Whether marks fall.
    pub gravity: Option<bool>,
    /// Which runs win.
    pub rule: Option<LineRule>,
    /// Whether a line loses.
    pub misere: Option<bool>,
    /// Whether the game is ultimate, which `game` then is too.
    pub ultimate: Option<bool>,
    /// Who moves first.
    pub first: Option<Player>,
    /// Whether the other player may have begun a bare board too.
    pub opening: Opening,
    /// Whether a record's own rules outrank these.
    pub prefers_record: bool,
}

/// Options that leave nothing to be inferred.
impl From<Rules> for RuleOptions {
    fn from(rules: Rules) -> Self {
        Self {
            game: rules.ultimate().then_some(Rules::ULTIMATE),
            layers: Some(rules.layers()),
            misere: Some(rules.misere()),
            ultimate: Some(rules.ultimate()),
            rows: Some(rules.rows()),
            cols: Some(rules.cols()),
            k: Some(rules.k()),
            gravity: Some(rules.gravity()),
            rule: Some(rules.rule()),
            first: Some(rules.first()),
            opening: Opening::ByRules,
            prefers_record: false,
        }
    }
}

impl RuleOptions {
    /// The number of layers, which is never inferred.
    pub fn layers(&self) -> usize {
        self.layers.or(self.game.map(Rules::layers)).unwrap_or(1).max(1)
    }

    /// Whether the game is ultimate, which is never inferred.
    pub fn is_ultimate(&self) -> bool {
        self.game.is_some_and(Rules::ultimate)
    }

    /// The rules for a board that is written with `rows`, in all its layers, and `cols`. They may be of
    /// another size.
    pub fn resolve(&self, rows: usize, cols: usize) -> Result<Rules, Problem> {
        let (layers, rows) = (self.layers(), rows.div_ceil(self.layers()));
        let game_size = self.game.filter(|_| rows != cols || !self.game_has_any_size());
        let side = Some(rows).filter(|_| rows == cols && self.takes_whole_side(rows));
        let game_size = game_size.filter(|_| side.is_none());
        let rows = self.rows.or(game_size.map(Rules::rows)).unwrap_or(rows);
        let cols = self.cols.or(game_size.map(Rules::cols)).unwrap_or(cols);
        let usual = self.game.map_or_else(|| Rules::by_shape(rows, cols), Ok);
        let build = || {
            let k = self.k.or(side).map_or_else(|| usual.map(Rules::k), Ok)?;
            Rules::layered(self.layers.unwrap_or(layers), rows, cols, k)?
                .with_gravity(
                    self.gravity.unwrap_or(layers == 1 && usual.is_ok_and(Rules::gravity)),
                )?
                .with_first(self.first.unwrap_or(usual.map_or(Player::X, Rules::first)))?
                .with_rule(self.rule.unwrap_or(usual.map(Rules::rule).unwrap_or_default()))?
                .with_misere(self.misere.unwrap_or(false))?
                .with_ultimate(self.is_ultimate())
        };
        build().map_err(|error| match error {
            RulesError::Shape { .. } => problem!(Shape[Hint::Rules], "{error}"),
            RulesError::Renju if self.misere != Some(true) => {
                problem!(Rules[Hint::Game("renju")], "{error}")
            }
            RulesError::Side { .. } | RulesError::K { .. } => {
                problem!(Rules, "on a {rows}×{cols} board, {error}")
            }
            _ => problem!(Rules, "{error}"),
        })
    }

    /// Whether nothing but a guess from the shape gave these `rules` their k.
    pub fn guesses_k(&self, rules: Rules) -> bool {
        self.k.is_none()
            && self.game.is_none()
            && Rules::shape_guesses_k(rules.rows(), rules.cols())
    }

    /// Whether the game is tic-tac-toe, and may be on a larger square of this `side`.
    fn takes_whole_side(&self, side: usize) -> bool {
        let is_sized = self.rows.or(self.cols).is_some() || self.layers() > 1;
        self.game == Some(Rules::TIC_TAC_TOE) && !is_sized && side > 3
    }

    /// The rules where no board shows a shape, as for a move list: tic-tac-toe by default, or a cube.
    pub fn resolve_without_board(&self) -> Result<Rules, Problem> {
        let side = if self.layers() > 1 { self.layers() } else { 3 };
        let (rows, cols) = self.game.map_or((side, side), |game| (game.rows(), game.cols()));
        self.resolve(rows.saturating_mul(self.layers()), cols)
    }

    /// The rules for a board written as one row of `cells` cells.
    pub fn resolve_flat(&self, cells: usize) -> Result<Rules, Problem> {
        let (layers, side) = (self.layers(), (cells / self.layers()).isqrt());
        let rules = match cells {
            42 if layers == 1 => self.resolve(6, 7)?,
            9.. if layers * side * side == cells => self.resolve(layers * side, side)?,
            _ if self.size().is_some() => self.resolve_without_board()?,
            _ => {
                refuse!(Shape[Hint::Rules], "a row of {} is no usual board", counted(cells, "cell"))
            }
        };
        if rules.cell_count() != cells {
            refuse!(
                Shape,
                "a row of {} is not a {} board",
                counted(cells, "cell"),
                size_name(rules)
            );
        }
        Ok(rules)
    }

    /// Refuses options that no input could satisfy.
    pub fn check(&self) -> Result<(), Problem> {
        let fixed = self.fixed_game().filter(|_| !self.takes_whole_side(Rules::MAX_SIDE));
        let most = if self.layers() > 1 { Rules::MAX_LAYERS } else { Rules::MAX_SIDE };
        let side = |own: Option<usize>, game: Option<usize>| own.or(game).unwrap_or(most);
        let (rows, cols) =
            (side(self.rows, fixed.map(Rules::rows)), side(self.cols, fixed.map(Rules::cols)));
        // A game record needs five, whatever its shape.
        let k = self.k.or(self.game.map(Rules::k)).unwrap_or(rows.max(cols).min(5));
        let widest = Self { rows: Some(rows), cols: Some(cols), k: Some(k), ..*self };
        let gravity =
            self.gravity.or(Some(self.layers() == 1 && self.game.is_some_and(Rules::gravity)));
        Self { gravity, ..widest }.resolve(rows, cols).map(drop)
    }

    /// The rows of the sheet and its columns, if the options give both.
    pub(crate) fn size(&self) -> Option<(usize, usize)> {
        let rows = self.rows.or(self.game.map(Rules::rows))?.saturating_mul(self.layers());
        Some((rows, self.cols.or(self.game.map(Rules::cols))?))
    }

    /// Whether a board may be expected to have this shape: the size given, or else a square or
    /// 6×7, in each layer. This is all that the rules have to say about which cells are read.
    pub fn expects(&self, rows: usize, cols: usize) -> bool {
        let (is_whole, rows) = (rows.is_multiple_of(self.layers()), rows / self.layers());
        let fixed = self.fixed_game();
        // Nine rows of nine are far more often nine games of tic-tac-toe than one.
        rows == cols && rows != 9 && self.takes_whole_side(rows)
            || is_whole
                && match (
                    self.rows.or(fixed.map(Rules::rows)),
                    self.cols.or(fixed.map(Rules::cols)),
                ) {
                    (None, None) => rows == cols && rows >= 3 || (rows, cols) == (6, 7),
                    (given_rows, given_cols) => {
                        given_rows.is_none_or(|n| n == rows) && given_cols.is_none_or(|n| n == cols)
                    }
                }
    }

    /// Whether a board may be expected to have this many cells.
    pub fn expects_flat(&self, cells: usize) -> bool {
        let is_square = |least: usize| {
            let layer = cells / self.layers();
            layer >= least && layer.isqrt().pow(2) * self.layers() == cells
        };
        match self.size().filter(|_| self.rows.is_some() || !self.game_has_any_size()) {
            _ if self.takes_whole_side(cells.isqrt()) => is_square(16),
            Some((rows, cols)) => rows.checked_mul(cols) == Some(cells),
            // Gomoku needs room for five.
            None if self.game_has_any_size() => is_square(25),
            None => cells == 42 && self.layers() == 1 || is_square(9),
        }
    }

    /// The options for reading one layer by itself.
    pub(crate) fn of_layer(&self) -> Self {
        let fixed = self.fixed_game();
        let (rows, cols) =
            (self.rows.or(fixed.map(Rules::rows)), self.cols.or(fixed.map(Rules::cols)));
        Self { rows, cols, k: (rows.is_some() && cols.is_some()).then_some(1), ..Self::default() }
    }

    /// Whether one row of this many cells is a whole board.
    pub(crate) fn is_whole_board(&self, cells: usize) -> bool {
        self.expects_flat(cells) && self.resolve_flat(cells).is_ok()
    }

    /// Whether k is given and no size, so that a board may have any shape.
    pub(crate) fn allows_any_shape(&self) -> bool {
        self.k.is_some() && self.size().is_none() && self.layers() == 1
    }

    /// These options, with those of a record filling the gaps; or the other way round, if they prefer it.
    pub(crate) fn or(self, record: Self) -> Self {
        if self.prefers_record {
            // Of rules for another game, only a line rule for five in a row can still apply.
            let is_five = record.k.or(record.game.map(Rules::k)).is_none_or(|k| k == 5);
            let rule = self.rule.or(self.game.filter(|game| game.k() == 5).map(Rules::rule));
            let names_game = record.game.is_some() || record.rows.or(record.k).is_some();
            let rest =
                Self { rule: rule.filter(|_| is_five), opening: self.opening, ..Self::default() };
            return record.or(if names_game { rest } else { self });
        }
        let other_game = record.game.filter(|&game| self.game.is_some_and(|own| own != game));
        let merged = Self {
            prefers_record: false,
            game: self.game.or(record.game),
            ultimate: None,
            layers: self.layers.or(record.layers),
            misere: self.misere.or(record.misere),
            rows: self.rows.or(record.rows),
            cols: self.cols.or(record.cols),
            k: self.k.or(record.k).or(other_game.map(Rules::k)),
            gravity: self.gravity.or(record.gravity),
            rule: self.rule.or(record.rule),
            first: self.first.or(record.first),
            opening: match (self.first, self.opening) {
                (None, Opening::ByRules) => record.opening,
                _ => self.opening,
            },
        };
        self.ultimate.or(record.ultimate).map_or(merged, |it| merged.with_ultimate(it))
    }

    /// The same for ultimate or for another game, whatever `game` said.
    #[must_use]
    pub fn with_ultimate(self, ultimate: bool) -> Self {
        let game =
            if ultimate { Some(Rules::ULTIMATE) } else { self.game.filter(|it| !it.ultimate()) };
        Self { game, ultimate: Some(ultimate), ..self }
    }

    fn fixed_game(&self) -> Option<Rules> {
        self.game.filter(|_| !self.game_has_any_size())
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
    /// In ultimate, one small board after another, each row by row.
    SmallBoards,
}

impl Order {
    /// Every order.
    pub const ALL: [Self; 4] = [Self::Rows, Self::RowsUp, Self::ColumnsUp, Self::SmallBoards];

    /// `rows`, `rows-up`, `columns-up` or `small-boards`.
    pub const fn name(self) -> &'static str {
        ["rows", "rows-up", "columns-up", "small-boards"][self as usize]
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
        // Each layer is written whole.
        let (rows, cols) = (rules.rows(), rules.cols());
        let (before, row) = (row / rows * rows * cols, row % rows);
        match self {
            Self::RowsUp => before + (rows - 1 - row) * cols + col,
            Self::ColumnsUp => before + col * rows + rows - 1 - row,
            Self::SmallBoards if rules.ultimate() => {
                row / 3 * 27 + col / 3 * 9 + row % 3 * 3 + col % 3
            }
            Self::Rows | Self::SmallBoards => before + row * cols + col,
        }
    }
}
