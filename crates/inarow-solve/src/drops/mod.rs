//! Four in a row under gravity, on a bitboard.

#[cfg(test)]
mod fit;
mod outlook;
mod search;
mod word;

use fearless_simd::{Level, dispatch};
use inarow::bitboard::Layout;
use inarow::{Cell, Game, LineRule, Player, Rules};

use crate::search::Halt;
use crate::table::INFINITY;
use crate::tree::{Tree, win_at};
use crate::worker::Worker;
use outlook::{Node, Shape};
use word::{LANES, Word};

/// For this many moves after the root, a position and its mirror image share an entry.
const MIRRORED_MOVES: i32 = 10;
/// With more marks than this at the root, a mirror image is too rare to look for.
const MOST_MIRRORED_MARKS: i32 = 12;

/// A tree with at most `N` groups of eight columns, in bitboards of type `W`.
pub(crate) struct Drops<W, const N: usize> {
    rules: Rules,
    shape: Shape<W>,
    root: Node<W>,
    /// The columns from the middle outwards.
    columns: [[W; LANES]; N],
    mirrored_until: i32,
}

impl<W: Word, const N: usize> Drops<W, N> {
    /// `None` unless this search suits the game, and its board fits.
    pub fn new(game: &Game, mover: Player) -> Option<Self> {
        let rules = game.rules();
        let suits = rules.is_classic()
            && rules.gravity()
            && rules.k() == 4
            && rules.rule() == LineRule::Freestyle;
        let layout = Layout::<W>::new(rules).filter(|_| suits && rules.cols() <= LANES * N)?;
        let board = layout.bitboard(game.board(), mover);
        let (empty, other) = (layout.cells ^ board.all, board.other());
        let floats = (board.all & empty << 1).any();
        let root =
            Node { board, threats: layout.completions(other).0 & empty, empty: empty.count() };
        let even_rows = rules
            .cells()
            .filter(|cell| cell.row % 2 == 0)
            .fold(W::default(), |bits, cell| bits | layout.bit(cell));
        let mut order = Vec::from_iter(0..rules.cols());
        order.sort_by_key(|col| (2 * col + 1).abs_diff(rules.cols()));
        let column = |at: usize| order.get(at).map_or(W::default(), |&col| layout.column(col));
        let columns =
            std::array::from_fn(|group| std::array::from_fn(|lane| column(LANES * group + lane)));
        let may_meet_mirror = !(layout.mirror(board.own, rules.cols()) & other).any()
            && board.all.count() <= MOST_MIRRORED_MARKS;
        let mirrored_until = if may_meet_mirror { root.empty - MIRRORED_MOVES } else { INFINITY };
        (!floats).then_some(Self {
            rules,
            shape: Shape { layout, even_rows },
            root,
            columns,
            mirrored_until,
        })
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    fn safe_moves(&self, node: Node<W>) -> W {
        let landings = self.shape.layout.landings(node.board.all);
        let urgent = landings & node.threats;
        let moves = match urgent.count() {
            0 => landings,
            1 => urgent,
            _ => W::default(),
        };
        moves & !(node.threats >> 1)
    }

    fn wins_at_once(&self, cell: W) -> bool {
        (self.shape.layout.completions(self.root.board.own).0 & cell).any()
    }
}

impl<W: Word, const N: usize> Tree for Drops<W, N> {
    fn moves_left(&self) -> i32 {
        self.root.empty
    }

    fn moves(&self) -> Vec<Option<Cell>> {
        let (layout, safe) = (&self.shape.layout, self.safe_moves(self.root));
        let landings = layout.landings(self.root.board.all);
        let mut cells =
            Vec::from_iter(self.rules.cells().filter(|&cell| (layout.bit(cell) & landings).any()));
        cells.sort_by_cached_key(|&cell| {
            let bit = layout.bit(cell);
            let at = self.columns.as_flattened().iter().position(|&column| (column & bit).any());
            let rank = search::rank(self.shape.outlook(self.root, bit).merit, at.unwrap_or(0));
            (!self.wins_at_once(bit), !(safe & bit).any(), !rank)
        });
        cells.into_iter().map(Some).collect()
    }

    fn test(&self, worker: &mut Worker<'_>, cell: Option<Cell>, beta: i32) -> Result<i32, Halt> {
        let cell = cell.map_or(W::default(), |cell| self.shape.layout.bit(cell));
        if self.wins_at_once(cell) {
            Ok(win_at(self.root.empty))
        } else if !(self.safe_moves(self.root) & cell).any() {
            Ok(-win_at(self.root.empty - 1))
        } else {
            dispatch!(Level::new(), simd => self.search(simd, worker, self.root, cell, beta))
        }
    }
}
