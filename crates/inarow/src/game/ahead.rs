//! What a bot asks on every move. Small boards answer from their bits, and large ones from their marks,
//! so that the cost never follows the empty cells.

use alloc::vec::{self, Vec};

use super::{Game, Path};
use crate::rows::{self, CellSet};
use crate::ultimate::{MEMBERS, join};
use crate::{Cell, LineRule, NextBoard, Player, Rules, renju};

enum Cells<'a> {
    /// Under gravity: the columns, a bit each.
    Columns(u32, &'a [u16]),
    /// The empty cells after so many. They become a set only if they are walked.
    Empty(&'a Game, usize),
    Rows(CellSet),
    /// In ultimate: some places of one small board, four bits each, and their number.
    Small {
        board: usize,
        places: u64,
        count: usize,
    },
    /// In ultimate: a bit for each cell in reading order.
    Sheet(u128),
    Listed(vec::IntoIter<Cell>),
    /// Every cell from `next` on but those `taken`, both as places in reading order.
    Except {
        rules: Rules,
        next: usize,
        taken: vec::IntoIter<u32>,
    },
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        match self {
            Self::Columns(cols, room) => {
                let col = cols.trailing_zeros() as usize;
                let row = usize::from(*room.get(col)?) - 1;
                *cols &= cols.wrapping_sub(1);
                Some(Cell::new(row, col))
            }
            Self::Empty(game, skipped) => {
                let mut set = game.empty_cells_after(*skipped);
                let first = set.next();
                *self = Self::Rows(set);
                first
            }
            Self::Rows(set) => set.next(),
            Self::Small { board, places, count } => {
                *count = count.checked_sub(1)?;
                let place = *places as usize % 16;
                *places >>= 4;
                Some(join(*board, place))
            }
            Self::Sheet(cells) => {
                let index = (*cells != 0).then(|| cells.trailing_zeros() as usize)?;
                *cells &= *cells - 1;
                Some(Cell::new(index / 9, index % 9))
            }
            Self::Listed(cells) => cells.next(),
            Self::Except { .. } => self.nth_of_large(0),
        }
    }

    #[inline(always)]
    fn count(self) -> usize {
        match self {
            Self::Columns(cols, _) => cols.count_ones() as usize,
            Self::Empty(game, skipped) => game.empty_cells().saturating_sub(skipped),
            Self::Rows(set) => set.len(),
            Self::Small { count, .. } => count,
            Self::Sheet(cells) => cells.count_ones() as usize,
            Self::Listed(cells) => cells.len(),
            Self::Except { rules, next, taken } => rules.cell_count() - next - taken.len(),
        }
    }

    #[inline(always)]
    fn nth(&mut self, count: usize) -> Option<Cell> {
        match self {
            Self::Columns(cols, _) => {
                (0..count.min(32)).for_each(|_| *cols &= cols.wrapping_sub(1))
            }
            Self::Empty(game, skipped) => {
                let count = skipped.saturating_add(count);
                *skipped = count.saturating_add(1);
                return game.tracker.nth_empty_cell(count, game.rules());
            }
            Self::Rows(set) => set.skip_cells(count),
            Self::Small { places, count: left, .. } => {
                (*places, *left) = (*places >> (4 * count.min(9)), left.saturating_sub(count))
            }
            Self::Sheet(cells) => (0..count.min(81)).for_each(|_| *cells &= cells.wrapping_sub(1)),
            Self::Listed(cells) => return cells.nth(count),
            Self::Except { .. } => return self.nth_of_large(count),
        }
        self.next()
    }
}

impl Cells<'_> {
    fn nth_of_large(&mut self, count: usize) -> Option<Cell> {
        let Self::Except { rules, next, taken } = self else { return None };
        let mut index = next.saturating_add(count);
        while taken.as_slice().first().is_some_and(|&taken| taken as usize <= index) {
            taken.next();
            index = index.saturating_add(1);
        }
        *next = index.saturating_add(1).min(rules.cell_count());
        (index < rules.cell_count()).then(|| rules.cell(index))
    }
}

impl Game {
    /// The cells that [`play`](Self::play) would accept: in reading order or, under gravity, one
    /// for each open column from the left. Its `count` and `nth` do not walk the cells.
    #[inline(always)]
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        let rules = self.rules();
        if self.status.is_over() {
            Cells::Columns(0, &[])
        } else if self.path == Path::Ultimate {
            self.legal_in_ultimate()
        } else if let Some(cols) = self.tracker.open_columns().filter(|_| self.is_settled) {
            Cells::Columns(cols, &self.room)
        } else if rules.gravity() || !rows::fit(rules) {
            self.legal_moves_by_walking()
        } else if rules.rule() == LineRule::Renju && self.turn == Player::X {
            self.allowed_points()
        } else {
            Cells::Empty(self, 0)
        }
    }

    #[inline(always)]
    fn legal_in_ultimate(&self) -> Cells<'_> {
        let NextBoard::Only(board) = self.ultimate.next_board() else {
            return Cells::Sheet(self.ultimate.legal_cells());
        };
        let places = MEMBERS[usize::from(self.ultimate.empty_places(board.into())) % 512];
        Cells::Small { board: board.into(), places, count: (places >> 60) as usize }
    }

    fn empty_cells_after(&self, skipped: usize) -> CellSet {
        let mut set = self.tracker.empty_cells(self.rules());
        if skipped > 0 {
            set.skip_cells(skipped);
        }
        set
    }

    fn allowed_points(&self) -> Cells<'_> {
        let mut set = self.empty_cells_after(0);
        let forbidden = renju::forbidden_set(&self.board);
        set.words.iter_mut().zip(forbidden.words).for_each(|(word, forbidden)| *word ^= forbidden);
        Cells::Rows(set)
    }

    fn legal_moves_by_walking(&self) -> Cells<'_> {
        let rules = self.rules();
        if rules.gravity() {
            return self.columns_where(|_| true);
        }
        let marks = self.marked();
        let forbidden =
            (self.turn == Player::X).then(|| self.board.forbidden_points()).into_iter().flatten();
        let forbidden = forbidden.map(|(cell, _)| rules.action(cell));
        let mut taken =
            Vec::from_iter(marks.into_iter().chain(forbidden).map(|index| index as u32));
        taken.sort_unstable();
        Cells::Except { rules, next: 0, taken: taken.into_iter() }
    }

    fn columns_where(&self, keep: impl Fn(Cell) -> bool) -> Cells<'_> {
        let cells =
            (0..self.room.len()).filter_map(|col| self.landing(col)).filter(|&cell| keep(cell));
        match self.room.len() {
            ..32 => Cells::Columns(cells.map(|cell| 1 << cell.col).sum(), &self.room),
            _ => Cells::Listed(Vec::from_iter(cells).into_iter()),
        }
    }

    /// The places of the marks, in no order.
    fn marked(&self) -> Vec<usize> {
        match self.began_empty {
            true => self.history().filter_map(|turn| self.rules().index(turn.cell()?)).collect(),
            false => self.board.marked().collect(),
        }
    }

    /// The cells where `player` would win at once, if it were that player's turn. In misère there are none.
    ///
    /// ```
    /// use inarow::{Cell, Game, Player};
    ///
    /// let game = Game::from_board("XX./OO./...".parse()?, Player::X);
    /// assert!(game.winning_moves(Player::O).eq([Cell::new(1, 2)]));
    /// # Ok::<(), inarow::TextError>(())
    /// ```
    #[inline(always)]
    pub fn winning_moves(&self, player: Player) -> impl Iterator<Item = Cell> {
        if self.status.is_over() || self.rules().misere() {
            Cells::Columns(0, &[])
        } else if let Some(cols) = self.tracker.winning_columns(player).filter(|_| self.is_settled)
        {
            Cells::Columns(cols, &self.room)
        } else {
            self.winning_cells(player)
        }
    }

    /// A line that lacks one mark has two that are at most two steps apart, unless it is shorter than three.
    fn winning_cells_in_space(&self, player: Player) -> Vec<Cell> {
        let (rules, k) = (self.rules(), self.rules().k() as isize);
        let is_own =
            |cell: Option<Cell>| cell.is_some_and(|cell| self.board.get(cell) == Some(player));
        let mut cells = Vec::from_iter(rules.cells().take(if k < 3 { usize::MAX } else { 0 }));
        for (mark, _) in self.board.marks().filter(|it| it.1 == player && k >= 3) {
            for &way in rules.directions() {
                if is_own(rules.step(mark, way, 1)) || is_own(rules.step(mark, way, 2)) {
                    cells.extend(
                        [-1, 1, 2].into_iter().filter_map(|steps| rules.step(mark, way, steps)),
                    );
                }
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells.retain(|&cell| {
            self.board.code(cell) == Some(0) && self.board.wins_through(cell, player)
        });
        cells
    }

    fn winning_cells(&self, player: Player) -> Cells<'_> {
        let (rules, wins) = (self.rules(), |cell| self.board.wins_through(cell, player));
        let is_win = |&cell: &Cell| self.board.code(cell) == Some(0) && wins(cell);
        if rules.gravity() {
            self.columns_where(wins)
        } else if rules.ultimate() {
            let wins = |&cell: &Cell| { self.ultimate }.toggle(cell, player);
            Cells::Sheet(self.legal_moves().filter(wins).map(|cell| 1 << rules.action(cell)).sum())
        } else if !rules.is_flat() {
            Cells::Listed(self.winning_cells_in_space(player).into_iter())
        } else if rows::fit(rules) {
            let mut set = self.tracker.completions(player, rules);
            if set.rows == 0 {
                return Cells::Columns(0, &[]);
            }
            // The bits know nothing of overlines, blocks or a long k.
            if rules.rule() != LineRule::Freestyle || rules.k() > rows::PADDING {
                set.clone()
                    .filter(|cell| !is_win(cell))
                    .for_each(|cell| set.words[cell.row] ^= 1 << cell.col);
            }
            Cells::Rows(set)
        } else {
            let cells = match self.board.around(&self.marked(), 1).filter(|_| rules.k() > 1) {
                Some(near) => Vec::from_iter(near.into_iter().filter(is_win)),
                None => Vec::from_iter(rules.cells().filter(is_win)),
            };
            Cells::Listed(cells.into_iter())
        }
    }

    /// Whether the game is unfinished but nobody can win it, as in [`Board::is_dead`](crate::Board::is_dead).
    #[inline]
    pub fn is_dead(&self) -> bool {
        !(self.status.is_over()
            || self.empty_cells() >= 2 * self.rules().k() && self.tracker.has_room(self.rules())
            || self.board.has_open_window_among(self.empty_cells(), self.turn))
    }
}
