//! Runs of one player's marks, and which of them win.

use crate::{Board, Cell, Direction, Player};

/// A whole run of one player's marks: it cannot be extended at either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    player: Player,
    start: Cell,
    direction: Direction,
    length: usize,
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
        self.start.step(self.direction, self.length as isize - 1)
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
        (0..self.length).map(move |i| self.start.step(self.direction, i as isize))
    }

    /// How far along the line `cell` lies, if it is on it.
    pub(crate) fn offset_of(self, cell: Cell) -> Option<usize> {
        let offset = cell.row.abs_diff(self.start.row).max(cell.col.abs_diff(self.start.col));
        (offset < self.length && self.start.step(self.direction, offset as isize) == cell)
            .then_some(offset)
    }
}

impl Board {
    /// Every winning run, lazily, sorted by its cells. With k = 1 a run of one cell comes once.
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
        self.runs(|line| self.wins(line))
    }

    /// The whole runs that pass `keep`, in the order of [`lines`](Self::lines).
    pub(crate) fn runs(&self, keep: impl Fn(Line) -> bool) -> impl Iterator<Item = Line> {
        let marks = self.rules.cells().zip(&self.codes);
        let marks = marks.filter_map(|(cell, &code)| Some((cell, Player::from_code(code)?)));
        marks.flat_map(move |(start, player)| {
            // Slot 0 is for a run of one cell, which sorts first and is the same in any direction.
            let mut found = [None; 5];
            for (slot, direction) in Direction::ALL.into_iter().enumerate() {
                if self.get(start.step(direction, -1)) != Some(player) {
                    let length = 1 + self.reach(start, direction, 1, player, usize::MAX);
                    let line = Line { player, start, direction, length };
                    if keep(line) {
                        found[if length == 1 { 0 } else { slot + 1 }].get_or_insert(line);
                    }
                }
            }
            found.into_iter().flatten()
        })
    }

    /// How many of `player`'s marks follow `cell`, forwards or (`sign` -1) backwards, up to `most`.
    #[inline]
    fn reach(&self, cell: Cell, way: Direction, sign: isize, player: Player, most: usize) -> usize {
        let mut count = 0;
        while count < most
            && self.code(cell.step(way, sign * (count as isize + 1))) == Some(player.code())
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
        let start = cell.step(direction, -(before as isize));
        Line { player, start, direction, length: before + 1 + after }
    }

    #[inline]
    pub(crate) fn wins(&self, line: Line) -> bool {
        let blocks = |steps| {
            self.get(line.start.step(line.direction, steps)) == Some(line.player.opponent())
        };
        line.length >= self.rules.k()
            && self.rules.run_wins(
                line.player,
                line.length,
                blocks(-1) && blocks(line.length as isize),
            )
    }

    /// Whether `player` has, or would have, a winning run through `cell`.
    pub(crate) fn wins_through(&self, cell: Cell, player: Player) -> bool {
        Direction::ALL.into_iter().any(|way| self.wins(self.run_through(cell, way, player)))
    }
}
