//! Renju puzzles that need threats. Every win is then proven, written, read back and verified.

use std::time::{Duration, Instant};

use inarow::{Board, Game, Player, Rules, Status};
use inarow_proof::Proof;
use inarow_solve::{Search, Solver};

use crate::header;

/// Each line of the file has a board, its mover, and whether Rapfi claims a win.
pub fn run(file: &str, seconds: f64, checks: bool) {
    let (text, mut search) = (std::fs::read_to_string(file).unwrap(), Search::default());
    (search.weak, search.time) = (true, Some(Duration::from_secs_f64(seconds)));
    let (mut claimed, mut both, mut times) = (0, 0, Vec::new());
    let (mut proofs, mut proving, mut most_nodes) = (0, 0.0, 0);
    for line in text.lines().skip(1) {
        let [board, mover, claim, ..] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        let (board, mover) = (Board::from_text(board, Rules::RENJU), Player::named(mover).unwrap());
        let (game, mut solver) = (Game::from_board(board.unwrap(), mover), Solver::new());
        let start = Instant::now();
        let winner = solver.solve(&game, &search).value.and_then(|value| value.winner());
        claimed += usize::from(claim == "win");
        if winner == Some(mover) {
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            both += usize::from(claim == "win");
        }
        if let Some(winner) = winner.filter(|_| checks) {
            let (mut proof, start) = (Proof::new(&game, Status::Won(winner)), Instant::now());
            inarow_prove::finish(&mut proof, &mut solver, &Search::default(), &mut ()).expect(line);
            let text = inarow_prove::text(&proof);
            Proof::read(text.as_bytes()).unwrap().verify().expect(line);
            (proofs, proving) = (proofs + 1, proving + start.elapsed().as_secs_f64());
            most_nodes = most_nodes.max(proof.nodes.len());
        }
    }
    times.sort_by(f64::total_cmp);
    header(&["Rapfi's wins", "wins proven", "of them Rapfi's too", "median ms", "mean ms"]);
    let (median, mean) = (times[times.len() / 2], times.iter().sum::<f64>() / times.len() as f64);
    println!("| {claimed} | {} | {both} | {median:.1} | {mean:.1} |", times.len());
    println!(
        "\n{proofs} proofs made and verified in {proving:.0} s; the largest has {most_nodes} nodes."
    );
}
