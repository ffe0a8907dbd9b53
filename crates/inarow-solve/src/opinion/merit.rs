//! Which moves look best when nothing is proven.

use inarow::{Board, Cell, Game, Player};

/// No more cells than this are weighed, so that a huge board is answered in time.
const MOST_WEIGHED: usize = 4096;

/// Legal moves, the most promising first. On a huge board these are only some that lie near marks.
pub(crate) fn by_merit(game: &Game, mover: Player) -> Vec<Cell> {
    let (board, rules) = (game.board(), game.rules());
    let middle = Cell::new(rules.layers() / 2 * rules.rows() + rules.rows() / 2, rules.cols() / 2);
    let mut cells = Vec::from_iter(game.legal_moves().take(MOST_WEIGHED + 1));
    if cells.len() > MOST_WEIGHED {
        let marks = board.marks().map(|(cell, _)| cell);
        let marks = game.history().rev().filter_map(|turn| turn.cell()).chain(marks);
        let near = marks.flat_map(|mark| {
            rules
                .directions()
                .iter()
                .copied()
                .flat_map(move |way| [-2, -1, 1, 2].map(|steps| rules.step(mark, way, steps)))
        });
        let is_legal = |&cell: &Cell| {
            board.get(cell).is_none() && (mover == Player::O || board.forbidden(cell).is_none())
        };
        cells =
            near.take(MOST_WEIGHED).flatten().chain([middle, cells[0]]).filter(is_legal).collect();
        cells.sort_unstable();
        cells.dedup();
    }
    cells.sort_by_cached_key(|&cell| {
        let merit = 5 * share(board, cell, mover) + 4 * share(board, cell, mover.opponent());
        let merit = if rules.misere() { u64::MAX - merit } else { merit };
        (std::cmp::Reverse(merit), cell.row.abs_diff(middle.row) + cell.col.abs_diff(middle.col))
    });
    cells
}

/// The worth of the windows through `cell` that `player` can still fill: six times more for each mark.
fn share(board: &Board, cell: Cell, player: Player) -> u64 {
    let (rules, mut worth) = (board.rules(), 0);
    // Further off than this, marks say little of a cell.
    let k = rules.k().min(8) as isize;
    for (way, start) in rules
        .directions()
        .iter()
        .copied()
        .flat_map(|way| (1 - k..=0).map(move |start| (way, start)))
    {
        let mut window = (start..start + k)
            .map(|steps| rules.step(cell, way, steps).map(|cell| board.get(cell)));
        let marks = window.try_fold(0, |marks, mark| match mark? {
            None => Some(marks),
            Some(owner) => (owner == player).then_some(marks + 1),
        });
        worth += marks.map_or(0, |marks| 6u64.pow(marks));
    }
    worth
}
