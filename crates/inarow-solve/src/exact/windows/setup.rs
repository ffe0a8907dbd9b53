//! From a board to its open windows.

use inarow::{Board, Cell, Game, LineRule, Player, batch};

use super::{MAX_CELLS, Node, Set, UNBLOCKABLE, Window, Windows};
use crate::chance::mix;

impl Windows {
    /// The board must have at most [`MAX_CELLS`] empty cells.
    pub fn new(game: &Game, mover: Player) -> Self {
        let (board, rules) = (game.board(), game.rules());
        debug_assert!(!rules.misere() && !rules.ultimate());
        // On a small board every cell is a member, so that keys mean the same from any root.
        let is_small = rules.cell_count() <= MAX_CELLS;
        let cells =
            Vec::from_iter(rules.cells().filter(|&cell| is_small || board.get(cell).is_none()));
        let member = |cell: Cell| cells.binary_search(&cell).map_or(0, |index| 1 << index);
        let marked = |mark| {
            cells
                .iter()
                .filter(|&&cell| board.get(cell) == mark)
                .map(|&cell| member(cell))
                .sum::<Set>()
        };
        let over = |&Cell { row, col }: &Cell| {
            let mut column =
                (0..row).rev().map(|row| Cell::new(row, col)).take_while(|_| rules.gravity());
            column.find(|&cell| board.get(cell).is_none()).map_or(0, member)
        };
        let above = Vec::from_iter(cells.iter().map(over));
        let (empty, is_renju) = (marked(None), rules.rule() == LineRule::Renju);
        let covered = super::members(empty).fold(0, |covered, index| covered | above[index]);
        let symmetries = if is_small { symmetries(board) } else { Vec::new() };
        let root = Node {
            mover,
            // In renju X may have to pass, at most once for each mark of O's.
            moves_left: empty.count_ones() as i32 * if is_renju { 2 } else { 1 },
            marks: [marked(Some(mover)), marked(Some(mover.opponent()))],
            playable: empty & !covered,
            symmetric: (1 << symmetries.len()) - 1,
        };
        let windows =
            [mover, mover.opponent()].map(|player| open_windows(board, player, &cells, member));
        let salt = if is_small { 0 } else { mix(game.position_hash()) };
        let is_plain = rules.rule() == LineRule::Freestyle && !rules.gravity();
        Self {
            above,
            is_plain,
            renju: is_renju.then(|| board.clone()),
            symmetries,
            salt,
            root,
            windows,
            cells,
        }
    }
}

/// Finds each window from the first of its empty cells.
fn open_windows(
    board: &Board,
    player: Player,
    cells: &[Cell],
    member: impl Fn(Cell) -> Set,
) -> Vec<Window> {
    let (rules, k) = (board.rules(), board.rules().k());
    let mut windows = Vec::new();
    for (&first, way) in cells
        .iter()
        .filter(|&&cell| board.get(cell).is_none())
        .flat_map(|cell| rules.directions().iter().map(move |&way| (cell, way)))
    {
        let at = |steps: isize| rules.step(first, way, steps);
        let needed = |cell| if board.get(cell).is_none() { member(cell) } else { 0 };
        let before = (1..k as isize)
            .take_while(|steps| at(-steps).is_some_and(|cell| board.get(cell) == Some(player)))
            .count();
        let ahead = (0..k as isize).map_while(|steps| {
            at(steps).filter(|&cell| board.get(cell) != Some(player.opponent()))
        });
        let mut needs = 0;
        for (last, cell) in ahead.enumerate() {
            needs |= needed(cell);
            if last + 1 + before < k {
                continue;
            }
            let ends = [at(last as isize - k as isize), at(last as isize + 1)];
            let held = |by| {
                ends.iter().flatten().filter(|&&cell| board.get(cell) == Some(by)).count() as u8
            };
            let can_block = rules.rule() == LineRule::Caro && ends.iter().all(Option::is_some);
            let to_block = if can_block { 2 - held(player.opponent()) } else { UNBLOCKABLE };
            if rules.run_wins(player, k + 1, false) {
                windows.push(Window { needs, flanks: 0, to_block });
            } else if held(player) == 0 && to_block > 0 {
                windows.push(Window {
                    needs,
                    flanks: ends.into_iter().flatten().map(needed).sum(),
                    to_block,
                });
            }
        }
    }
    windows.sort_unstable();
    windows.dedup();
    windows
}

/// The turns and reflections that leave the board as it is, as the image of each cell.
fn symmetries(board: &Board) -> Vec<Vec<usize>> {
    let (codes, all) = (board.codes(), batch::symmetries(board.rules()).into_iter().skip(1));
    let all = all.map(|images| Vec::from_iter(images.into_iter().map(|image| image as usize)));
    all.filter(|images| images.iter().zip(codes).all(|(&image, &code)| codes[image] == code))
        .collect()
}
