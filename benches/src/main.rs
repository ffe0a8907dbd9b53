//! The Rust half of the benchmarks. Each argument names a table or a file of puzzles. Each table
//! is printed as Markdown.

mod batch;
mod bots;
mod line;
mod methods;
mod moves;
mod playouts;
mod referee;
mod rival_solver;
mod threats;

use std::time::Instant;

use fastrand::Rng;
use inarow::{Cell, Game, Rules};

fn main() {
    for table in std::env::args().skip(1) {
        match table.as_str() {
            "kernel" => batch::kernel(),
            "level" => batch::level(),
            "line" => line::run(),
            "sizes" => batch::sizes(),
            "scaling" => batch::scaling(),
            "moves" => moves::run(),
            "playouts" => playouts::run(),
            "bots" => bots::run(),
            "rival-solver" => rival_solver::serve(),
            "methods" => methods::run(),
            "referee" => referee::run(),
            file if file.ends_with(".tsv") => threats::run(file, 2.0, true),
            other => panic!("there is no table called {other}"),
        }
    }
}

/// Each job's median time in nanoseconds for one of `items`. The jobs take turns, after a warm-up,
/// so that a drifting machine slows them all alike.
fn race<const N: usize>(items: usize, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    const ROUNDS: usize = 9;
    let mut times = [[0.0; 1 + ROUNDS]; N];
    for round in 0..=ROUNDS {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let start = Instant::now();
            job();
            times[round] = start.elapsed().as_secs_f64() * 1e9 / items as f64;
        }
    }
    times.map(|mut times| {
        times[1..].sort_by(f64::total_cmp);
        times[1 + ROUNDS / 2]
    })
}

fn header(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

/// A game of random moves, played to its end.
fn random_game(rng: &mut Rng, rules: Rules) -> Game {
    let (mut game, mut cells) = (Game::new(rules), Vec::from_iter(rules.cells()));
    rng.shuffle(&mut cells);
    while rules.gravity() && !game.status().is_over() {
        _ = game.drop_in(rng.usize(..rules.cols()));
    }
    cells.into_iter().for_each(|cell| _ = game.play(cell));
    game
}

fn cells_of(game: &Game) -> Vec<Cell> {
    game.history().filter_map(|turn| turn.cell()).collect()
}
