//! Four in a row under gravity, on a bitboard.

mod outlook;
mod search;
mod word;

use fearless_simd::{Level, dispatch};
use inarow::bitboard::Layout;
use inarow::{Cell, Game, LineRule, Player, Rules};

use crate::budget::Halt;
use crate::exact::table::INFINITY;
use crate::exact::tree::{Tree, win_at};
use crate::exact::worker::Worker;
use outlook::{Geometry, Node};
use word::{LANES, Word};

/// For this many moves after the root, a position and its mirror image share an entry.
const MIRRORED_MOVES: i32 = 10;
/// With more marks than this at the root, a mirror image is too rare to look for.
const MOST_MIRRORED_MARKS: i32 = 12;

/// A tree with at most `N` groups of eight columns, in bitboards of type `W`.
pub(crate) struct Drops<W, const N: usize> {
    rules: Rules,
    geometry: Geometry<W>,
    root: Node<W>,
    /// The columns from the middle outwards.
    columns: [[W; LANES]; N],
    mirrored_until: i32,
}

/// Whether a game under ordinary rules is four in a row under gravity, fits a bitboard, and has no disc
/// that floats.
pub(crate) fn has_bitboard(game: &Game) -> bool {
    let rules = game.rules();
    let suits = rules.gravity() && rules.k() == 4 && rules.rule() == LineRule::Freestyle;
    Layout::<u128>::new(rules).filter(|_| suits && rules.cols() <= 4 * LANES).is_some_and(
        |layout| {
            let all = layout.bitboard(game.board(), Player::X).all;
            all & (layout.cells ^ all) << 1 == 0
        },
    )
}

/// The tree of a game that [has a bitboard](has_bitboard), in the fewest words that it fits.
pub(super) fn tree(game: &Game, mover: Player) -> Box<dyn Tree> {
    Drops::<u64, 1>::boxed(game, mover)
        .or_else(|| Drops::<u64, 2>::boxed(game, mover))
        .or_else(|| Drops::<u128, 4>::boxed(game, mover))
        .unwrap_or_else(|| unreachable!("the widest words fit any bitboard"))
}

impl<W: Word, const N: usize> Drops<W, N> {
    fn boxed(game: &Game, mover: Player) -> Option<Box<dyn Tree>> {
        let rules = game.rules();
        let layout = Layout::<W>::new(rules).filter(|_| rules.cols() <= LANES * N)?;
        let board = layout.bitboard(game.board(), mover);
        let (empty, other) = (layout.cells ^ board.all, board.other());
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
        let geometry = Geometry { layout, even_rows };
        Some(Box::new(Self { rules, geometry, root, columns, mirrored_until }))
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    fn safe_moves(&self, node: Node<W>) -> W {
        let landings = self.geometry.layout.landings(node.board.all);
        let urgent = landings & node.threats;
        let moves = match urgent.count() {
            0 => landings,
            1 => urgent,
            _ => W::default(),
        };
        moves & !(node.threats >> 1)
    }

    fn wins_at_once(&self, cell: W) -> bool {
        (self.geometry.layout.completions(self.root.board.own).0 & cell).any()
    }
}

impl<W: Word, const N: usize> Tree for Drops<W, N> {
    fn moves_left(&self) -> i32 {
        self.root.empty
    }

    fn moves(&self) -> Vec<Cell> {
        let (layout, safe) = (&self.geometry.layout, self.safe_moves(self.root));
        let landings = layout.landings(self.root.board.all);
        let mut cells =
            Vec::from_iter(self.rules.cells().filter(|&cell| (layout.bit(cell) & landings).any()));
        cells.sort_by_cached_key(|&cell| {
            let bit = layout.bit(cell);
            let at = self.columns.as_flattened().iter().position(|&column| (column & bit).any());
            let rank = search::rank(self.geometry.outlook(self.root, bit).merit, at.unwrap_or(0));
            (!self.wins_at_once(bit), !(safe & bit).any(), !rank)
        });
        cells
    }

    fn test(&self, worker: &mut Worker<'_>, cell: Option<Cell>, beta: i32) -> Result<i32, Halt> {
        let cell = cell.map_or(W::default(), |cell| self.geometry.layout.bit(cell));
        if self.wins_at_once(cell) {
            Ok(win_at(self.root.empty))
        } else if !(self.safe_moves(self.root) & cell).any() {
            Ok(-win_at(self.root.empty - 1))
        } else {
            dispatch!(Level::new(), simd => self.search(simd, worker, self.root, cell, beta))
        }
    }
}
