//! Fits the weights that order moves, by coordinate descent on the nodes that random positions take:
//! `cargo test --release -p inarow-solve --lib fit_the_weights -- --ignored --nocapture`.

use std::cell::Cell;

use fastrand::Rng;
use inarow::{Game, Rules};

use super::outlook::{WEIGHTS, Weights};
use crate::{Search, Solver};

thread_local!(static TRIED: Cell<Weights> = const { Cell::new(WEIGHTS) });

pub(super) fn weights() -> Weights {
    TRIED.get()
}

fn positions(count: usize, discs: usize) -> Vec<Game> {
    let mut rng = Rng::with_seed(1);
    let random = || {
        let mut game = Game::new(Rules::CONNECT_FOUR);
        (0..discs).for_each(|_| _ = game.drop_in(rng.usize(..7)));
        game
    };
    std::iter::repeat_with(random).take(count).collect()
}

fn nodes(weights: Weights, positions: &[Game]) -> u64 {
    TRIED.set(weights);
    let mut solver = Solver::new().with_book(false);
    for game in positions {
        solver.clear();
        solver.solve(game, &Search::default());
    }
    solver.nodes()
}

#[test]
#[ignore = "it takes minutes, and prints the weights"]
fn fit_the_weights() {
    let positions = positions(300, 14);
    let mut best = (nodes(WEIGHTS, &positions), WEIGHTS);
    for (step, at) in [4, 2, 1].into_iter().flat_map(|step| (0..6).map(move |at| (step, at))) {
        for change in [step, -step] {
            let mut tried = best.1;
            let Weights { threat, own_row, stacked, prospect, urgent, reply } = &mut tried;
            let weight =
                [threat, own_row, stacked, prospect, urgent, reply].into_iter().nth(at).unwrap();
            *weight = weight.saturating_add_signed(change);
            best = std::cmp::min_by_key(best, (nodes(tried, &positions), tried), |it| it.0);
        }
        println!("{best:?}");
    }
}

#[test]
fn the_weights_save_nodes() {
    let none = Weights { threat: 0, own_row: 0, stacked: 0, prospect: 0, urgent: 0, reply: 0 };
    let positions = positions(30, 18);
    assert!(3 * nodes(WEIGHTS, &positions) < 2 * nodes(none, &positions));
}
