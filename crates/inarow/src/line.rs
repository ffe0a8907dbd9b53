//! Runs of one player's marks, and which of them win.

use crate::ultimate::Ultimate;
use crate::{Board, Cell, Direction, Player};

/// A whole run of one player's marks: it cannot be extended at either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    player: Player,
    start: Cell,
    direction: Direction,
    length: usize,
    /// Those of one layer.
    rows: u16,
}

impl Line {
    /// Whose marks these are.
    pub fn player(self) -> Player {
        self.player
    }

    /// The first cell in reading order.
    pub fn start(self) -> Cell {
        self.start
    }

    /// The last cell in reading order.
    pub fn end(self) -> Cell {
        self.cell(self.length - 1)
    }

    /// The way from the start to the end.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// The number of cells, which may be more than k.
    pub fn length(self) -> usize {
        self.length
    }

    /// The cells in reading order.
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        (0..self.length).map(move |offset| self.cell(offset))
    }

    fn cell(self, offset: usize) -> Cell {
        self.start.step_in_space(self.direction, offset as isize, self.rows.into())
    }

    /// How far along the line `cell` lies, if it is on it.
    pub(crate) fn offset_of(self, cell: Cell) -> Option<usize> {
        let layer = |cell: Cell| cell.row / usize::from(self.rows);
        let offset = match self.direction.is_deep() {
            true => layer(cell).abs_diff(layer(self.start)),
            false => cell.row.abs_diff(self.start.row).max(cell.col.abs_diff(self.start.col)),
        };
        (offset < self.length && self.cell(offset) == cell).then_some(offset)
    }
}

impl Board {
    /// Every winning run, lazily, sorted by its cells. With k = 1 a run of one cell comes once. In
    /// misère these are the loser's. In ultimate they are those of the small boards that lie in a line.
    ///
    /// ```
    /// use inarow::{Board, Cell, Direction};
    ///
    /// let board: Board = "O.X/OX./X..".parse()?;
    /// let line = board.lines().next().unwrap();
    /// assert_eq!((line.start(), line.direction()), (Cell::new(0, 2), Direction::Rising));
    /// # Ok::<(), inarow::TextError>(())
    /// ```
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        let ultimate = self.rules.ultimate().then(|| Ultimate::of(self));
        self.runs(move |line| {
            self.wins(line) && ultimate.is_none_or(|it| it.is_in_line(line.start, line.player))
        })
    }

    /// The whole runs that pass `keep`, in the order of [`lines`](Self::lines).
    pub(crate) fn runs(&self, keep: impl Fn(Line) -> bool + Copy) -> impl Iterator<Item = Line> {
        self.marks().flat_map(move |(start, player)| {
            let starts =
                move |&&way: &&Direction| self.along(start, way, -1) != Some(player.code());
            let run = move |&way: &Direction| {
                self.line(player, start, way, 1 + self.reach(start, way, 1, player, usize::MAX))
            };
            let runs = move || {
                self.rules
                    .directions()
                    .iter()
                    .filter(starts)
                    .map(run)
                    .filter(move |&line| keep(line))
            };
            // A run of one cell sorts first, and is the same in any direction.
            let single = (self.rules.k() == 1).then(|| runs().find(|line| line.length == 1));
            single.flatten().into_iter().chain(runs().filter(|line| line.length > 1))
        })
    }

    #[inline]
    fn line(&self, player: Player, start: Cell, direction: Direction, length: usize) -> Line {
        Line { player, start, direction, length, rows: self.rules.rows() as u16 }
    }

    /// The code of the cell `steps` along a line; `None` past its end.
    #[inline(always)]
    pub(crate) fn along(&self, cell: Cell, way: Direction, steps: isize) -> Option<u8> {
        let Cell { row, col } = self.rules.step(cell, way, steps)?;
        Some(self.codes[row * self.rules.cols() + col])
    }

    /// How many of `player`'s marks follow `cell`, forwards or (`sign` -1) backwards, up to `most`.
    #[inline]
    fn reach(&self, cell: Cell, way: Direction, sign: isize, player: Player, most: usize) -> usize {
        let mut count = 0;
        while count < most
            && self.along(cell, way, sign * (count as isize + 1)) == Some(player.code())
        {
            count += 1;
        }
        count
    }

    /// The run that `player` has, or would have, through `cell`. It is cut off k cells to either
    /// side, by when it is known to be an overline.
    #[inline]
    pub(crate) fn run_through(&self, cell: Cell, direction: Direction, player: Player) -> Line {
        let before = self.reach(cell, direction, -1, player, self.rules.k());
        let after = self.reach(cell, direction, 1, player, self.rules.k());
        let start = cell.step_in_space(direction, -(before as isize), self.rules.rows());
        self.line(player, start, direction, before + 1 + after)
    }

    #[inline]
    pub(crate) fn wins(&self, line: Line) -> bool {
        let blocks = |steps| {
            self.along(line.start, line.direction, steps) == Some(line.player.opponent().code())
        };
        line.length >= self.rules.k()
            && self.rules.run_wins(
                line.player,
                line.length,
                blocks(-1) && blocks(line.length as isize),
            )
    }

    /// Whether `player` has, or would have, a line through `cell` that ends the game.
    pub(crate) fn wins_through(&self, cell: Cell, player: Player) -> bool {
        let mut ways = self.rules.directions().iter();
        ways.any(|&way| self.wins(self.run_through(cell, way, player)))
            && (!self.rules.ultimate() || Ultimate::of(self).is_in_line(cell, player))
    }
}
