//! Victory by continuous fours (VCF) on boards that have no pattern board, found by playing a game. A "four"
//! is any move after which the player could win at once.

use std::collections::HashMap;

use inarow::{Board, Cell, Game, Player};

use crate::budget::{Budget, Halt};
use crate::opinion::by_merit;
use crate::root::tactics::{blocks, can_win, tried};
use crate::root::{Bounds, Root, win_in};

/// Short wins are looked for first, so that one is preferred to a long one.
const DEPTHS: [usize; 6] = [1, 2, 3, 6, 12, 200];
/// The search for the opponent's win after each move gives up here, so that one leaves time for the rest.
const NODES_A_REPLY: u64 = 2000;
/// A run of forced moves is followed this far.
const MOST_FORCED: usize = 60;
/// The dead ends are forgotten when they take about 32 MB.
const MOST_DEAD_ENDS: usize = 1 << 20;

struct Forcing<'a> {
    game: Game,
    /// For each position without a win, how many fours were tried.
    dead_ends: HashMap<u64, usize>,
    budget: Budget<'a>,
    nodes: u64,
    last_node: u64,
}

/// Proves a win by fours, or else looks for a move that allows none. Gives the nodes that it took.
pub(crate) fn prove(root: &mut Root<'_>, budget: &Budget<'_>) -> u64 {
    // Half of the time is kept for finding a move that does not lose.
    let (game, dead_ends) = (root.game.clone(), HashMap::new());
    let mut search =
        Forcing { game, dead_ends, budget: budget.share(1, 2), nodes: 0, last_node: 0 };
    if root.value().is_none() || root.aim > Some(0) {
        let (bounds, line) = search.win(budget.nodes);
        root.narrow_all(Bounds::at_most(bounds.upper));
        if let Some(&first) = line.first() {
            root.narrow(first, bounds);
            root.add_line(root.mover, &line);
        }
    }
    search.budget = *budget;
    if budget.search.all_moves || root.bounds().lower <= 0 {
        root.prefer(by_merit(root.game, root.mover));
        budget.search.all_moves.then(|| root.list(root.game.legal_moves()));
        for it in root.moves.iter_mut().filter(|it| !it.bounds.is_settled(budget.search.weak)) {
            let Some(cell) = it.cell.filter(|_| !budget.is_spent()) else { break };
            it.bounds.narrow(search.after(cell, MOST_FORCED).unwrap_or(Bounds::ANY));
            if it.bounds.upper >= 0 && !budget.search.all_moves {
                break;
            }
        }
    }
    search.nodes
}

impl Forcing<'_> {
    /// The bounds on the score of a mover who cannot win at once, and the fours and replies of any win.
    fn win(&mut self, nodes: u64) -> (Bounds, Vec<Cell>) {
        let mut upper = win_in(3);
        self.last_node = self.nodes.saturating_add(nodes);
        for fours in DEPTHS {
            match self.attack(fours) {
                Ok(Some(line)) => return (Bounds { lower: win_in(2 * fours + 1), upper }, line),
                // Any win in three plies is by a four, unless a reply can let a mark fall into line.
                Ok(None) if !self.game.rules().gravity() => upper = win_in(5),
                Ok(None) => {}
                Err(Halt) => break,
            }
        }
        (Bounds::at_most(upper), Vec::new())
    }

    /// The bounds on a move's score, if it is legal. A four is followed through its blocks.
    fn after(&mut self, cell: Cell, depth: usize) -> Option<Bounds> {
        let (mover, bounds) = (self.game.turn()?, tried(&mut self.game, cell)?);
        if bounds.is_settled(false) {
            return Some(bounds);
        }
        self.game.play(cell).ok()?;
        let mut reply = self.win(NODES_A_REPLY).0;
        if let Some(blocks) = blocks(&self.game, mover).filter(|_| reply.lower <= 0 && depth > 0) {
            let replies = blocks.into_iter().filter_map(|block| self.after(block, depth - 1));
            reply.narrow(replies.fold(Bounds::exactly(-win_in(2)), Bounds::max));
        }
        self.game.undo();
        Some(reply.a_ply_before())
    }

    /// The mover's fours and the replies, up to the four that has none.
    fn attack(&mut self, fours: usize) -> Result<Option<Vec<Cell>>, Halt> {
        let (hash, rules) = (self.game.position_hash(), self.game.rules());
        let is_dead_end = fours == 0 || self.dead_ends.get(&hash).is_some_and(|&it| it >= fours);
        let Some(attacker) = self.game.turn().filter(|_| !is_dead_end) else { return Ok(None) };
        self.nodes += 1;
        let moves = match rules.k() {
            _ if rules.gravity() => self.game.legal_moves().collect(),
            // Here a four needs no other mark.
            ..=2 => by_merit(&self.game, attacker),
            k => near_marks(self.game.board(), attacker, k - 2),
        };
        for cell in moves {
            if self.nodes > self.last_node || self.budget.is_spent() {
                return Err(Halt);
            } else if self.game.play(cell).is_ok() {
                let rest = self.defend(attacker, fours - 1);
                self.game.undo();
                if let Some(rest) = rest? {
                    return Ok(Some([vec![cell], rest].concat()));
                }
            }
        }
        if self.dead_ends.len() == MOST_DEAD_ENDS {
            self.dead_ends.clear();
        }
        self.dead_ends.insert(hash, fours);
        Ok(None)
    }

    /// How the win goes on, if the last move was a four and every block loses.
    fn defend(&mut self, attacker: Player, fours: usize) -> Result<Option<Vec<Cell>>, Halt> {
        let blocks =
            blocks(&self.game, attacker).filter(|_| !can_win(&self.game, attacker.opponent()));
        let (Some(blocks), mut line) = (blocks, Vec::new()) else { return Ok(None) };
        for block in blocks {
            if self.game.play(block).is_ok() {
                let rest = (!can_win(&self.game, attacker)).then(|| self.attack(fours));
                self.game.undo();
                match rest.transpose()? {
                    Some(Some(rest)) => line = [vec![block], rest].concat(),
                    Some(None) => return Ok(None),
                    None => {}
                }
            }
        }
        Ok(Some(line))
    }
}

/// The empty cells that have at least `marks` of `player`'s in line with them and within reach, in reading
/// order. A line with two gaps has each within two cells of a mark.
fn near_marks(board: &Board, player: Player, marks: usize) -> Vec<Cell> {
    let (rules, k) = (board.rules(), board.rules().k() as isize);
    let is_busy = |cell: Cell, way| {
        let side = |sign: isize| {
            let cells = (1..k).map_while(|steps| rules.step(cell, way, sign * steps));
            let open =
                cells.map(|cell| board.get(cell)).take_while(|&it| it != Some(player.opponent()));
            open.flatten().count()
        };
        board.get(cell).is_none() && side(-1) + side(1) >= marks
    };
    let near = board.marks().filter(|it| it.1 == player).flat_map(|(mark, _)| {
        let places = rules
            .directions()
            .iter()
            .copied()
            .flat_map(|way| [-2, -1, 1, 2].map(|steps| (way, steps)));
        places.filter_map(move |(way, steps)| {
            rules.step(mark, way, steps).filter(|&it| is_busy(it, way))
        })
    });
    let mut cells = Vec::from_iter(near);
    cells.sort_unstable();
    cells.dedup();
    cells
}
