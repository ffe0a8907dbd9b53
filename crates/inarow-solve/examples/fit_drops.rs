//! Fits the weights that order moves under gravity, by coordinate descent on the nodes that random positions
//! take, and prints them: `cargo run --release --example fit_drops`.

#![allow(
    dead_code,
    unreachable_pub,
    unused_imports,
    reason = "it uses a part of the solver's private modules"
)]

#[path = "../src"]
mod solver {
    pub mod analysis;
    pub mod budget;
    pub mod chance;
    pub mod exact;
    pub mod root;
    pub mod search;
    pub mod solution;
    pub mod weights;
}

/// It stands in for the solver's own module.
mod weights {
    thread_local!(pub static TRIED: std::cell::Cell<[u32; 6]> = const { std::cell::Cell::new([0; 6]) });

    pub fn drop_weights() -> [u32; 6] {
        TRIED.get()
    }
}

use fastrand::Rng;
use inarow::{Game, Rules};

use solver::{analysis, budget, chance, exact, root, search, solution};

const POSITIONS: usize = 300;
const DISCS: usize = 14;

fn nodes(tried: [u32; 6], positions: &[Game]) -> u64 {
    weights::TRIED.set(tried);
    let budget = budget::Budget::start(&search::Search::default());
    let prove = |mut root| {
        exact::prove(&mut root, exact::Kind::Drops, &mut exact::Table::new(64), false, &budget)
    };
    positions.iter().filter_map(root::Root::new).map(prove).sum()
}

fn main() {
    let mut rng = Rng::with_seed(1);
    let random = || {
        let mut game = Game::new(Rules::CONNECT_FOUR);
        (0..DISCS).for_each(|_| _ = game.drop_in(rng.usize(..7)));
        game
    };
    let positions = Vec::from_iter(std::iter::repeat_with(random).take(POSITIONS));
    let start = solver::weights::drop_weights();
    let mut best = (nodes(start, &positions), start);
    for (step, at) in [4, 2, 1].into_iter().flat_map(|step| (0..6).map(move |at| (step, at))) {
        for change in [step, -step] {
            let mut tried = best.1;
            tried[at] = tried[at].saturating_add_signed(change);
            best = best.min((nodes(tried, &positions), tried));
        }
        println!("{} nodes with {:?}", best.0, best.1);
    }
}
