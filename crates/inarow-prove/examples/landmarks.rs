//! Proves and verifies the empty boards whose values are in the textbooks, and prints what each took:
//! `cargo run --release --example landmarks`. Arguments pick boards by name.

use std::time::Instant;

use inarow::{Game, Rules};
use inarow_solve::{Search, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let boards = [
        ("3x3", Rules::TIC_TAC_TOE),
        ("5x5k4", Rules::new(5, 5, 4)?),
        ("15x15k9", Rules::new(15, 15, 9)?),
        ("4x5gravity", Rules::new(4, 5, 4)?.with_gravity(true)?),
        ("6x5k4", Rules::new(6, 5, 4)?),
        ("9x4k4", Rules::new(9, 4, 4)?),
        ("10x4k4", Rules::new(10, 4, 4)?),
        ("qubic", Rules::QUBIC),
        ("7x7k5", Rules::new(7, 7, 5)?),
    ];
    let names = Vec::from_iter(std::env::args().skip(1));
    println!(
        "| board | value | solve, s | prove, s | verify, s | nodes | KB of text |\n|---|---|---|---|---|---|---|"
    );
    for (name, rules) in
        boards.into_iter().filter(|it| names.is_empty() || names.iter().any(|name| name == it.0))
    {
        let (mut solver, search, start) = (Solver::new(), Search::default(), Instant::now());
        let mut proof = inarow_prove::claim(&Game::new(rules), &mut solver, &search)?;
        let solved = start.elapsed().as_secs_f64();
        inarow_prove::finish(&mut proof, &mut solver, &search, &mut ())?;
        let proven = start.elapsed().as_secs_f64();
        proof.verify()?;
        let verified = start.elapsed().as_secs_f64() - proven;
        let (value, nodes, size) = (
            proof.value.name(),
            proof.nodes.len(),
            inarow_prove::text(&proof).len().div_ceil(1000),
        );
        println!(
            "| {name} | {value} | {solved:.2} | {proven:.2} | {verified:.2} | {nodes} | {size} |"
        );
    }
    Ok(())
}
