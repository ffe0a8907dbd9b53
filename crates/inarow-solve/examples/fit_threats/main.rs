//! Makes the weights of a network by self-play. `scripts/weights` runs it, with the network's name, a
//! folder for the games, the file of weights, and how many rounds there should be in all.
//!
//! Each round plays games with the weights so far, on every core, and then fits the weights to the latest
//! games: the value to a blend of the later scores and the result, and the moves to the engine's choices. A
//! round's games and weights are kept in the folder, so a run that was stopped goes on from there.

#![allow(
    dead_code,
    unreachable_pub,
    unused_imports,
    reason = "it uses a part of the solver's private modules"
)]

#[path = "../../src"]
mod solver {
    pub mod analysis;
    pub mod budget;
    pub mod chance;
    pub mod opinion;
    pub mod root;
    pub mod search;
    pub mod solution;
    pub mod threats;
}

mod descent;
mod gradient;
mod play;
mod record;
mod sample;
mod vector;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;

use play::Family;
use record::Record;
use solver::{analysis, budget, chance, opinion, root, search, solution, threats};
use threats::network::{Network, stored_rows};
use vector::Vector;

const GAMES_A_ROUND: usize = 10_000;
/// The weights are fitted to the games of so many rounds, so many times over, at this rate.
const ROUNDS_KEPT: usize = 6;
const PASSES: usize = 2;
const RATE: f32 = 0.008;

fn read_games(file: &Path) -> Vec<Record> {
    fs::read_to_string(file).unwrap_or_default().lines().filter_map(Record::parse).collect()
}

/// Plays until the file has a round's games.
fn play_round(file: &Path, family: Family, weights: &[u8]) {
    let nodes = if family == Family::Five { 1000 } else { 300 };
    let network: &Network = Box::leak(Box::new(Network::new(weights)));
    let begun = AtomicUsize::new(read_games(file).len());
    let out = File::options().create(true).append(true).open(file).unwrap();
    let work = || {
        let mut rng = Rng::new();
        let mut games =
            std::iter::repeat_with(|| play::play(network, family, nodes, &mut rng)).flatten();
        while begun.fetch_add(1, Relaxed) < GAMES_A_ROUND {
            // One write keeps a line whole.
            (&out).write_all(format!("{}\n", games.next().unwrap()).as_bytes()).unwrap();
        }
    };
    std::thread::scope(|scope| {
        (0..std::thread::available_parallelism().map_or(1, usize::from))
            .for_each(|_| _ = scope.spawn(work));
    });
}

fn main() {
    let [_, name, folder, to, rounds] = &Vec::from_iter(std::env::args())[..] else {
        return eprintln!("usage: fit_threats five|other FOLDER WEIGHTS ROUNDS");
    };
    let (folder, mut rng) = (Path::new(folder), Rng::new());
    let family = if name == "five" { Family::Five } else { Family::Other };
    fs::create_dir_all(folder).unwrap();
    let mut weights = fs::read(to).unwrap();
    if weights.is_empty() {
        weights = descent::to_bytes(&descent::random_weights(&mut rng));
    }
    for round in 1..=rounds.parse::<usize>().unwrap() {
        let games = |round: usize| folder.join(format!("{round}.games"));
        let fitted = folder.join(format!("{round}.weights"));
        if !fitted.exists() {
            play_round(&games(round), family, &weights);
            let latest = Vec::from_iter(
                (1..=round).rev().take(ROUNDS_KEPT).flat_map(|it| read_games(&games(it))),
            );
            let mut order = Vec::from_iter((0..PASSES).flat_map(|_| &latest));
            order.chunks_mut(latest.len()).for_each(|pass| rng.shuffle(pass));
            let (rows, losses) =
                descent::fit(stored_rows(&weights).map(Vector).collect(), &order, RATE, &mut rng);
            println!("round {round}: {} games, losses on value and moves {losses:?}", latest.len());
            fs::write(folder.join("new"), descent::to_bytes(&rows)).unwrap();
            fs::rename(folder.join("new"), &fitted).unwrap();
        }
        weights = fs::read(fitted).unwrap();
        fs::write(to, &weights).unwrap();
    }
}
