//! The best moves when nothing is proven and there is no pattern board, as in misère and ultimate: Monte Carlo tree search (UCT). Wins and
//! losses that are certain are passed up the tree, so that no playout is spent on them.

use inarow::{Cell, Game};

use super::by_merit;
use crate::budget::Budget;
use crate::chance::Dice;
use crate::root::{Opinion, Root};

/// How much an uncertain move's upper confidence bound counts.
const EXPLORATION: f32 = 0.6;
/// A node gets its children at this visit, which keeps the tree small.
const VISITS_TO_EXPAND: u32 = 4;
/// On a large board only so many moves of the root are tried, and the tree grows no further.
const MOST_MOVES: usize = 128;
/// A playout counts as a draw after so many moves.
const LONGEST_PLAYOUT: usize = 256;
/// In misère a playout tries so many moves for one that makes no line.
const TRIES: usize = 4;
/// An analysis hears of the moves after so many playouts, and then each time that they have doubled.
const FIRST_REPORT: u64 = 256;
/// The budget is looked at whenever moves have been listed on boards of so many cells in all.
const CELLS_A_LOOK: usize = 1 << 16;

/// A move, and how it has fared for the player who made it.
#[derive(Clone, Copy)]
struct Node {
    place: u32,
    first_child: u32,
    children: u32,
    visits: u32,
    /// Two for a win and one for a draw.
    points: u32,
    /// Whether it is certain to win, or to lose.
    wins: Option<bool>,
}

impl Node {
    fn new(place: usize) -> Self {
        Self { place: place as u32, first_child: 0, children: 0, visits: 0, points: 0, wins: None }
    }

    fn children(&self) -> std::ops::Range<usize> {
        self.first_child as usize..(self.first_child + self.children) as usize
    }

    /// The best come first: certain wins, and then the moves that were tried most.
    fn rank(&self) -> (i8, u32) {
        (self.wins.map_or(0, |wins| if wins { -1 } else { 1 }), !self.visits)
    }

    /// One imagined draw keeps a few lucky playouts from looking sure.
    fn mean_points(&self) -> f64 {
        self.wins.map_or(f64::from(self.points + 1) / f64::from(2 * self.visits + 2), f64::from)
    }

    fn urgency(&self, log_visits: f32) -> f32 {
        let share = 1.0 / self.visits as f32;
        match (self.wins, self.visits) {
            (Some(false), _) => -1.0,
            (Some(true), _) | (_, 0) => f32::MAX,
            _ => self.points as f32 * share / 2.0 + EXPLORATION * (log_visits * share).sqrt(),
        }
    }
}

struct MonteCarlo<'a> {
    nodes: Vec<Node>,
    most_nodes: usize,
    game: Game,
    dice: Dice,
    budget: &'a Budget<'a>,
    cells_listed: usize,
}

/// Puts the move that fares best first, and gives the playouts that it took.
pub(crate) fn advise(root: &mut Root<'_>, megabytes: usize, budget: &Budget<'_>) -> u64 {
    // A vector that doubles may be half empty.
    let most_nodes = (megabytes.saturating_mul(1 << 19) / size_of::<Node>()).min(1 << 30);
    let (game, dice) = (root.game.clone(), Dice(root.game.position_hash()));
    let mut tree =
        MonteCarlo { nodes: vec![Node::new(0)], most_nodes, game, dice, budget, cells_listed: 0 };
    let is_lost = root.bounds().upper < 0;
    // A move that is proven to lose needs no playouts, unless all do.
    let mut moves = by_merit(root.game, root.mover);
    moves.retain(|&cell| !root.is_barred(cell) && (root.bounds_of(cell).upper >= 0 || is_lost));
    tree.expand(0, moves);
    let has_choice = tree.nodes.len() > if root.top() > 0 { 1 } else { 2 };
    let most = if has_choice { budget.nodes.min(1 << 30) } else { 0 };
    let mut playouts = 0;
    while playouts < most && tree.nodes[0].wins.is_none() && tree.has_time() {
        tree.visit(0);
        playouts += 1;
        if root.top() > 0 && playouts >= FIRST_REPORT && playouts.is_power_of_two() {
            tree.tell(root, playouts);
        }
    }
    tree.tell(root, playouts);
    playouts
}

impl MonteCarlo<'_> {
    fn tell(&self, root: &mut Root<'_>, playouts: u64) {
        let mut moves = self.nodes[self.nodes[0].children()].to_vec();
        moves.sort_by_key(Node::rank);
        let best_reply = |node: &Node| {
            self.nodes[node.children()]
                .iter()
                .copied()
                .min_by_key(Node::rank)
                .filter(|it| it.visits > 0)
        };
        // A move that was tried less may have been lucky, so it is rated no higher than those before it.
        let mut points = 1.0_f64;
        let opinions = Vec::from_iter(moves.into_iter().map(|first| {
            let line = std::iter::successors(Some(first), best_reply);
            points = points.min(first.mean_points());
            Opinion {
                points,
                line: line.map(|it| self.game.rules().cell(it.place as usize)).collect(),
            }
        }));
        let depth = opinions.first().map_or(0, |it| it.line.len());
        root.advise(opinions, depth, playouts);
    }

    /// Asked before moves are listed. Once the budget is spent, it is looked at every time.
    fn has_time(&mut self) -> bool {
        self.cells_listed += self.game.rules().cell_count();
        if self.cells_listed >= CELLS_A_LOOK && !self.budget.is_spent() {
            self.cells_listed = 0;
        }
        self.cells_listed < CELLS_A_LOOK
    }

    fn expand(&mut self, at: usize, moves: Vec<Cell>) {
        let (first, mover) = (self.nodes.len(), self.game.turn());
        for cell in moves.into_iter().take(MOST_MOVES) {
            let winner = self.game.play(cell).ok().and_then(|status| status.winner());
            self.game.undo();
            let place = self.game.rules().index(cell).unwrap_or(0);
            self.nodes.push(Node {
                wins: winner.map(|winner| Some(winner) == mover),
                ..Node::new(place)
            });
        }
        (self.nodes[at].first_child, self.nodes[at].children) =
            (first as u32, (self.nodes.len() - first) as u32);
    }

    /// Makes one playout through a node, and gives the points of the player who moved to it.
    fn visit(&mut self, at: usize) -> u32 {
        let node = self.nodes[at];
        let may_grow = node.children == 0
            && node.visits >= VISITS_TO_EXPAND
            && self.nodes.len() < self.most_nodes;
        if may_grow && self.game.legal_moves().count() <= MOST_MOVES {
            self.expand(at, self.game.legal_moves().collect());
        }
        let (children, log_visits) = (self.nodes[at].children(), (node.visits.max(1) as f32).ln());
        let urgencies =
            children.clone().map(|child| (self.nodes[child].urgency(log_visits), child));
        let points =
            match (node.wins, urgencies.reduce(|best, it| if it.0 > best.0 { it } else { best })) {
                (Some(wins), _) => 2 * u32::from(wins),
                (_, None) => self.playout(),
                (_, Some((_, child))) => {
                    _ = self.game.play(self.game.rules().cell(self.nodes[child].place as usize));
                    let points = 2 - self.visit(child);
                    self.game.undo();
                    let all_lose = || self.nodes[children].iter().all(|it| it.wins == Some(false));
                    self.nodes[at].wins =
                        self.nodes[child].wins.filter(|&wins| wins || all_lose()).map(|wins| !wins);
                    points
                }
            };
        (self.nodes[at].visits, self.nodes[at].points) = (node.visits + 1, node.points + points);
        points
    }

    fn playout(&mut self) -> u32 {
        let start = self.game.history().len();
        let (Some(mover), is_misere) = (self.game.turn(), self.game.rules().misere()) else {
            return 1;
        };
        let mut tries = 0;
        while self.game.turn().is_some()
            && self.game.history().len() < start + LONGEST_PLAYOUT
            && self.has_time()
        {
            let game = &mut self.game;
            let count = game.legal_moves().count() as u64;
            let Some(cell) = game.legal_moves().nth(self.dice.below(count) as usize) else { break };
            let makes_line = game.play(cell).is_ok_and(|status| status.winner().is_some());
            tries = if is_misere && makes_line && tries < TRIES {
                game.undo().map_or(0, |_| tries + 1)
            } else {
                0
            };
        }
        let points = self.game.winner().map_or(1, |winner| 2 * u32::from(winner != mover));
        while self.game.history().len() > start {
            self.game.undo();
        }
        points
    }
}
