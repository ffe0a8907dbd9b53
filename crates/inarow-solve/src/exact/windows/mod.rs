//! Any rules, with up to 128 empty cells. A position is the windows of k cells that each player can
//! still fill, each as the set of cells that it needs.

mod draws;
mod setup;

use inarow::{Board, Cell, Player};

use crate::budget::Halt;
use crate::chance::mix_wide;
use crate::exact::table::Key;
use crate::exact::tree::{Tree, win_at};
use crate::exact::worker::Worker;

pub(crate) const MAX_CELLS: usize = 128;

/// More moves than any game here lasts.
const NEVER: i32 = 200;
/// A window that cannot be blocked at its ends needs this many blocks, which is more than it has ends.
const UNBLOCKABLE: u8 = 3;
/// In the order of moves, a window of the mover's own counts a little more than the opponent's, and one
/// that needs two more cells an eighth as much.
const MERITS: [u32; 2] = [5 << 16, 4 << 16];
const MOST_HALVINGS: u32 = 18;

/// A set of the cells that were empty at the root.
type Set = u128;

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(index)
    })
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Window {
    needs: Set,
    /// Where overlines do not win: the empty cells past its ends, which its owner must leave alone.
    flanks: Set,
    /// In caro, how many of those the opponent must take to spoil it. Otherwise [`UNBLOCKABLE`].
    to_block: u8,
}

impl Window {
    /// The cells on which the opponent spoils it.
    fn spoilers(&self) -> Set {
        self.needs | if self.to_block == 1 { self.flanks } else { 0 }
    }
}

pub(crate) struct Windows {
    /// The cell of each member of a set.
    cells: Vec<Cell>,
    /// For each, the member on which a mark can land once it is taken.
    above: Vec<Set>,
    /// Freestyle without gravity, where a mark never harms its owner.
    is_plain: bool,
    /// The board, if renju's forbidden points must be asked of it.
    renju: Option<Board>,
    /// Each symmetry of the root, as the image of every member.
    symmetries: Vec<Vec<usize>>,
    /// Tells this tree's keys from those of one that numbers its cells otherwise.
    salt: u64,
    root: Node,
    windows: [Vec<Window>; 2],
}

#[derive(Clone, Copy)]
struct Node {
    mover: Player,
    moves_left: i32,
    /// The mover's marks and the opponent's, among the members.
    marks: [Set; 2],
    playable: Set,
    /// The symmetries that still hold, a bit each.
    symmetric: u64,
}

/// One thread's walk down the tree.
struct Walk<'a, 'b> {
    tree: &'a Windows,
    worker: &'a mut Worker<'b>,
    renju: Option<Board>,
    spare_lists: Vec<Vec<Window>>,
}

impl Windows {
    /// Each member's share in the open windows, a nearly full one counting the most.
    fn by_merit(&self, moves: Set, [own, other]: [&[Window]; 2]) -> Vec<usize> {
        let mut merits = [0u32; MAX_CELLS];
        for (windows, weight) in [own, other].into_iter().zip(MERITS) {
            for window in windows {
                let merit = weight >> (3 * window.needs.count_ones() / 2).min(MOST_HALVINGS);
                members(window.needs & moves)
                    .for_each(|index| merits[index] = merits[index].saturating_add(merit));
            }
        }
        let mut moves = Vec::from_iter(members(moves));
        moves.sort_by_key(|&index| std::cmp::Reverse(merits[index]));
        moves
    }

    /// In a plain game only the open windows and the moves left matter, whatever marks made them so.
    fn key(&self, node: Node, lists: [&[Window]; 2]) -> Key {
        let mut sum = [self.salt ^ node.moves_left as u64, 0];
        let mut add = |set, side: usize| {
            let words = mix_wide(
                set,
                1 + side as u64 + if self.is_plain { 0 } else { 2 + 2 * node.mover as u64 },
            );
            sum = [sum[0].wrapping_add(words[0]), sum[1].wrapping_add(words[1])];
        };
        for (side, list) in lists.iter().enumerate() {
            match self.is_plain {
                true => list.iter().for_each(|window| add(window.needs, side)),
                false => add(node.marks[side], side),
            }
        }
        Key::new(sum[0], sum[1])
    }
}

/// The windows that one more move fills.
fn threats(windows: &[Window], playable: Set) -> impl Iterator<Item = &Window> {
    windows
        .iter()
        .filter(move |window| window.needs & playable != 0 && window.needs.is_power_of_two())
}

impl Walk<'_, '_> {
    fn is_allowed(&self, mover: Player, index: usize) -> bool {
        mover == Player::O
            || self
                .renju
                .as_ref()
                .is_none_or(|board| board.forbidden(self.tree.cells[index]).is_none())
    }

    /// The mover's score after a move that does not win at once, or a pass, as for [`Tree::test`].
    fn play(
        &mut self,
        node: Node,
        [own, other]: [&[Window]; 2],
        index: Option<usize>,
        beta: i32,
    ) -> Result<i32, Halt> {
        let (tree, bit) = (self.tree, index.map_or(0, |index| 1 << index));
        let holds = |&at: &usize| {
            node.symmetric >> at & 1 == 1
                && index.is_none_or(|index| tree.symmetries[at][index] == index)
        };
        let next = Node {
            mover: node.mover.opponent(),
            moves_left: node.moves_left - 1,
            marks: [node.marks[1], node.marks[0] | bit],
            playable: node.playable ^ bit | index.map_or(0, |index| tree.above[index]),
            symmetric: (0..tree.symmetries.len()).filter(holds).map(|at| 1 << at).sum(),
        };
        let [mut theirs, mut ours] = [(); 2].map(|()| self.spare_lists.pop().unwrap_or_default());
        // A window that needs more moves than its owner has left is closed.
        let kept = own
            .iter()
            .filter(|window| window.flanks & bit == 0)
            .map(|&window| Window { needs: window.needs & !bit, ..window });
        ours.extend(kept.filter(|window| window.needs.count_ones() as i32 <= next.moves_left / 2));
        let kept = other.iter().filter(|window| {
            window.spoilers() & bit == 0
                && window.needs.count_ones() as i32 <= (next.moves_left + 1) / 2
        });
        theirs.extend(kept.map(|&window| Window {
            flanks: window.flanks & !bit,
            to_block: window.to_block - u8::from(window.flanks & bit != 0),
            ..window
        }));
        self.mark(index, Some(node.mover));
        let score = self.search(next, [&theirs, &ours], 1 - beta);
        self.mark(index, None);
        for mut list in [ours, theirs] {
            list.clear();
            self.spare_lists.push(list);
        }
        score.map(|score| -score)
    }

    fn mark(&mut self, index: Option<usize>, mark: Option<Player>) {
        if let (Some(board), Some(index)) = (&mut self.renju, index) {
            _ = board.set(self.tree.cells[index], mark);
        }
    }

    fn search(
        &mut self,
        node: Node,
        lists @ [own, other]: [&[Window]; 2],
        beta: i32,
    ) -> Result<i32, Halt> {
        self.worker.count_node()?;
        let (tree, moves_left) = (self.tree, node.moves_left);
        if node.playable == 0 {
            return Ok(0);
        } else if threats(own, node.playable).next().is_some() {
            return Ok(win_at(moves_left));
        }
        let mut moves = threats(other, node.playable)
            .fold(node.playable, |moves, window| moves & window.spoilers());
        let is_threatened = threats(other, node.playable).next().is_some();
        let fewest = |windows: &[Window]| {
            windows.iter().map(|window| window.needs.count_ones() as i32).min().unwrap_or(NEVER)
        };
        let (least, most) = (
            -win_at(moves_left + 1 - 2 * fewest(other)),
            win_at(moves_left + 2 - 2 * fewest(own).max(2)),
        );
        if moves == 0 || least >= beta {
            return Ok(least);
        } else if most < beta {
            return Ok(most);
        }
        let key = tree.key(node, lists);
        let known = self.worker.table.bounds(key);
        if known.0 >= beta || known.1 < beta {
            return Ok(if known.0 >= beta { known.0 } else { known.1 });
        }
        let start = self.worker.nodes;
        if tree.is_plain && !is_threatened {
            // Only the windows that can be filled soon enough bear on the question.
            let (windows, own_moves) = match beta > 0 {
                true => (own, win_at(moves_left) + 1 - beta),
                false => (other, win_at(moves_left - 1) + beta),
            };
            if draws::can_be_held(windows, own_moves, beta > 0) {
                let score = beta - i32::from(beta > 0);
                self.worker.store(self.worker.table, key, known, score, beta, start);
                return Ok(score);
            }
            moves = draws::undominated(lists);
        }
        for symmetry in members(node.symmetric.into()).map(|at| &tree.symmetries[at]) {
            let twins = members(moves)
                .filter(|&index| symmetry[index] < index && moves >> symmetry[index] & 1 == 1);
            moves ^= twins.map(|index| 1 << index).sum::<Set>();
        }
        let score = match self.search_moves(node, lists, tree.by_merit(moves, lists), key, beta)? {
            Some(score) => score,
            None if is_threatened => least,
            None => self.play(node, lists, None, beta)?,
        };
        self.worker.store(self.worker.table, key, known, score, beta, start);
        Ok(score)
    }

    /// The best score among the moves in `order`, or the first that reaches beta; `None` if none is allowed.
    /// Threads share them by ABDADA, as [`Worker`] says.
    fn search_moves(
        &mut self,
        node: Node,
        lists: [&[Window]; 2],
        mut order: Vec<usize>,
        key: Key,
        beta: i32,
    ) -> Result<Option<i32>, Halt> {
        let (fresh, mut at, mut best) = (order.len(), 0, None);
        while let Some(&index) = order.get(at).filter(|_| best < Some(beta)) {
            at += 1;
            let task = self.worker.team.map(|team| (team, Key::new(key.0, index as u64)));
            if (2..=fresh).contains(&at) && task.is_some_and(|(team, task)| team.is_busy(task)) {
                order.push(index);
            } else if self.is_allowed(node.mover, index) {
                task.inspect(|&(team, task)| team.set_busy(task, true));
                best = best.max(Some(self.play(node, lists, Some(index), beta)?));
                task.inspect(|&(team, task)| team.set_busy(task, false));
            }
        }
        Ok(best)
    }
}

impl Tree for Windows {
    fn moves_left(&self) -> i32 {
        self.root.moves_left
    }

    fn moves(&self) -> Vec<Cell> {
        let allowed = |cell: &Cell| {
            self.root.mover == Player::O
                || self.renju.as_ref().is_none_or(|board| board.forbidden(*cell).is_none())
        };
        let order = self.by_merit(self.root.playable, [&self.windows[0], &self.windows[1]]);
        order.into_iter().map(|index| self.cells[index]).filter(allowed).collect()
    }

    fn test(&self, worker: &mut Worker<'_>, cell: Option<Cell>, beta: i32) -> Result<i32, Halt> {
        let index = cell.and_then(|cell| self.cells.binary_search(&cell).ok());
        if threats(&self.windows[0], index.map_or(0, |index| 1 << index)).next().is_some() {
            return Ok(win_at(self.root.moves_left));
        }
        let mut walk =
            Walk { tree: self, worker, renju: self.renju.clone(), spare_lists: Vec::new() };
        walk.play(self.root, [&self.windows[0], &self.windows[1]], index, beta)
    }
}
