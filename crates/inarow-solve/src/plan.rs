//! Which searches a position gets, in what order, and with what share of the budget.

use inarow::{Game, LineRule, Rules};

use crate::budget::Budget;
use crate::exact::{self, Kind};
use crate::root::tactics::is_ordinary;
use crate::sets;
use crate::threats::{self, Shares};

/// With at most this many empty cells, the search to the end needs no help.
const NEAR_THE_END: usize = 32;
/// With at most this many, it is likelier to succeed than threats are.
const WITHIN_REACH: usize = 48;
/// With at most so many open cells, a usual computer settles any position in seconds: under gravity on a
/// bitboard, in other games of lines, and in misère and ultimate.
const SURELY_SOLVED: [usize; 3] = [36, 25, 16];
/// The nodes for a quick look for a win by threats.
const FEW_NODES: u64 = 20_000;
/// Without a time limit, the searches that could go on for ever stop after so many nodes.
const UNTIMED_THREATS: u64 = 4_000_000;
const UNTIMED_SETS: u64 = 1 << 32;
/// The playouts for a first opinion, before a search that gives none.
const FEW_PLAYOUTS: u64 = 500;
const UNTIMED_PLAYOUTS: u64 = 200_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Solve,
    /// Only the value counts.
    Review,
    /// A good move counts for more than a proof.
    Play,
    /// Opinions on the best moves count as much as a proof.
    Analyse,
    /// Only wins within a few plies count, and none may be missed.
    Puzzle,
    /// Only the value counts, and a winning move whose proof is small.
    Proof,
}

#[derive(Clone, Copy)]
pub(crate) enum Method {
    /// Sees whether every line is blocked.
    DeadBoard,
    Exact(Kind),
    Threats(Shares),
    Forcing,
    Sets,
    Shallow,
    MonteCarlo,
}

/// A method, the eighths that it gets of the time that is left by then, and its most nodes.
#[derive(Clone, Copy)]
pub(crate) struct Step(pub Method, pub u32, pub u64);

/// Whether a game is mostly played by opinion, so that fewer nodes make a weaker player.
pub(crate) fn needs_judgement(rules: Rules) -> bool {
    if is_ordinary(rules) {
        threats::suits(rules) && rules.cell_count() > 64
    } else {
        rules.cell_count() > 16
    }
}

/// Whether a game has a pattern board, and far too many cells to search to the end.
pub fn is_open_board(rules: Rules) -> bool {
    is_ordinary(rules) && threats::suits(rules) && rules.cell_count() > exact::MAX_CELLS
}

/// Whether a usual computer solves the position in seconds, with the opening book, so that a search needs no
/// time limit. Many other positions are solved as quickly, but not surely.
pub fn is_within_reach(game: &Game) -> bool {
    let (rules, [on_bitboard, ordinary, other]) = (game.rules(), SURELY_SOLVED);
    let most = match exact::has_bitboard(game) {
        _ if !is_ordinary(rules) => other,
        true if (rules.rows(), rules.cols()) == (6, 7) => usize::MAX,
        true => on_bitboard,
        false => ordinary,
    };
    exact::open_cells(game) <= most
}

pub(crate) fn plan(game: &Game, purpose: Purpose, budget: &Budget<'_>) -> Vec<Step> {
    let steps = searches(game, purpose, budget);
    if purpose == Purpose::Analyse { with_opinions(steps, game.rules(), budget) } else { steps }
}

/// An analysis needs an opinion soon, to have something to show, and a better one if nothing is proven. So
/// the searches that hold none come between two that do, and leave some of the time.
fn with_opinions(steps: Vec<Step>, rules: Rules, budget: &Budget<'_>) -> Vec<Step> {
    let (method, few, untimed) = if is_ordinary(rules) && threats::suits(rules) {
        (Method::Threats(Shares::ANALYSE), FEW_NODES, UNTIMED_THREATS)
    } else {
        (Method::MonteCarlo, FEW_PLAYOUTS, UNTIMED_PLAYOUTS)
    };
    let provers =
        steps.into_iter().filter(|it| !matches!(it.0, Method::Threats(_) | Method::MonteCarlo));
    let mut steps = Vec::from_iter(
        provers.map(|Step(method, eighths, nodes)| Step(method, eighths.min(6), nodes)),
    );
    if steps.iter().any(|it| !matches!(it.0, Method::DeadBoard)) {
        steps.insert(0, Step(method, 1, few));
    }
    steps.push(Step(method, 8, if budget.is_timed() { u64::MAX } else { untimed }));
    steps
}

fn searches(game: &Game, purpose: Purpose, budget: &Budget<'_>) -> Vec<Step> {
    let rules = game.rules();
    let empty = game.board().codes().iter().filter(|&&code| code == 0).count();
    let untimed = |nodes| if budget.is_timed() { u64::MAX } else { nodes };
    let exact = |kind, eighths| Step(Method::Exact(kind), eighths, u64::MAX);
    if !is_ordinary(rules) {
        // These two only play a `Game`, and so are right under any rules.
        let guess = Step(Method::MonteCarlo, 8, untimed(UNTIMED_PLAYOUTS));
        let open = exact::open_cells(game);
        let is_hopeful = match purpose {
            _ if empty > exact::MAX_CELLS => false,
            _ if budget.nodes < u64::MAX => open as u32 <= (64 * budget.nodes).ilog2(),
            Purpose::Play if budget.is_timed() || budget.search.interrupt.is_some() => {
                open <= NEAR_THE_END
            }
            Purpose::Play | Purpose::Analyse if !budget.is_timed() => open <= NEAR_THE_END / 2,
            _ => true,
        };
        let eighths = match purpose {
            Purpose::Analyse if open > NEAR_THE_END => 1,
            Purpose::Play => 4,
            _ => 7,
        };
        let proof = exact(Kind::Plain, eighths);
        let steps = [is_hopeful.then_some(proof), (purpose != Purpose::Puzzle).then_some(guess)];
        return steps.into_iter().flatten().collect();
    } else if exact::has_bitboard(game) {
        return vec![exact(Kind::Drops, 8)];
    } else if empty <= NEAR_THE_END && purpose != Purpose::Proof {
        return vec![exact(Kind::Windows, 8)];
    } else if purpose == Purpose::Puzzle {
        let method =
            if empty <= exact::MAX_CELLS { Method::Exact(Kind::Windows) } else { Method::Shallow };
        return vec![Step(method, 8, u64::MAX)];
    }
    let has_patterns = threats::suits(rules);
    let method = match purpose {
        _ if !has_patterns => Method::Forcing,
        Purpose::Solve | Purpose::Analyse => Method::Threats(Shares::SOLVE),
        Purpose::Review | Purpose::Puzzle | Purpose::Proof => Method::Threats(Shares::REVIEW),
        Purpose::Play => Method::Threats(Shares::PLAY),
    };
    let threats = |eighths| Step(method, eighths, untimed(UNTIMED_THREATS));
    let glance = Step(method, 2, FEW_NODES);
    // Few windows are open on a crowded board, so its end may be nearer than its cells suggest.
    let is_crowded = empty <= exact::MAX_CELLS && 3 * empty <= rules.cell_count();
    let can_end = rules.cell_count() <= exact::MAX_CELLS || is_crowded;
    let is_far = has_patterns && empty > WITHIN_REACH;
    // The search to the end counts no nodes, so it is left out where a proof can do without an answer.
    let is_optional = purpose == Purpose::Proof && budget.nodes < u64::MAX;
    let mut steps = if is_optional || !can_end || is_far && purpose == Purpose::Play {
        vec![threats(8)]
    } else if is_far && budget.is_timed() {
        // So far from the end, the exact search soon finds a short win or an easy draw, or else nothing.
        vec![glance, exact(Kind::Windows, 1), threats(8)]
    } else {
        vec![if has_patterns && !is_far { glance } else { threats(2) }, exact(Kind::Windows, 8)]
    };
    if sets::suits(rules) && !(has_patterns && purpose == Purpose::Play) {
        let nodes = if empty <= NEAR_THE_END { 64 * FEW_NODES } else { untimed(UNTIMED_SETS) };
        // The search on sets finds runs of fours too, but only on a small board, and not the shortest.
        let wants_glance =
            has_patterns && purpose == Purpose::Solve || rules.cell_count() > sets::MOST_SEARCHED;
        let glance = wants_glance.then_some(glance);
        steps.splice(0..0, glance.into_iter().chain([Step(Method::Sets, 6, nodes)]));
    }
    // Under renju X may be forced to pass or to foul, which no count of lines shows.
    if !can_end && rules.rule() != LineRule::Renju {
        steps.insert(0, Step(Method::DeadBoard, 8, 0));
    }
    steps
}
