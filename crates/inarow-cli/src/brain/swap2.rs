//! Finds three stones to begin a game of Swap2 with. The opponent then picks a colour, so they must be even.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use inarow::{Cell, Game, Rules};
use inarow_solve::{Orders, Search, Solver};

/// So many openings get a glance of so many nodes, and the most even of them share the rest of the time.
const GLANCES: usize = 100;
const GLANCE_NODES: u64 = 2000;
const FINALISTS: usize = 6;
/// The stones lie within a square of this side.
const SPREAD: usize = 5;

fn random_opening(rules: Rules) -> Game {
    let below = |count: usize| RandomState::new().hash_one(0) as usize % count;
    let corner = Cell::new(below(rules.rows() - SPREAD + 1), below(rules.cols() - SPREAD + 1));
    let mut game = Game::new(rules);
    while game.history().len() < 3 {
        _ = game.play(Cell::new(corner.row + below(SPREAD), corner.col + below(SPREAD)));
    }
    game
}

/// Black's, white's and black's.
pub fn propose(
    rules: Rules,
    solver: &mut Solver,
    search: &Search<'_>,
    most_nodes: u64,
) -> Vec<Cell> {
    let (start, time) = (Instant::now(), search.time.unwrap_or_default());
    let mut imbalance = |game: &Game, nodes, time| {
        let mut search = *search;
        search.time = Some(time);
        let orders = Orders { nodes, is_playing: true, ..Orders::default() };
        solver.think(game, &orders, &search, &mut |_| {}).map_or(1.0, |it| (it.chance - 0.5).abs())
    };
    let mut openings = Vec::new();
    while openings.is_empty() || openings.len() < GLANCES && start.elapsed() < time / 3 {
        let game = random_opening(rules);
        openings.push((imbalance(&game, GLANCE_NODES, time / 8), game));
    }
    openings.sort_by(|this, that| this.0.total_cmp(&that.0));
    openings.truncate(FINALISTS);
    let each = time.saturating_sub(start.elapsed()) / FINALISTS as u32;
    openings.iter_mut().for_each(|it| it.0 = imbalance(&it.1, most_nodes, each));
    openings.sort_by(|this, that| this.0.total_cmp(&that.0));
    openings[0].1.history().filter_map(|it| it.cell()).collect()
}
