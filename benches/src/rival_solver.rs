//! The crate `connect-four-ai`, for `solving.py`: moves in, and score, seconds and nodes out.

use std::io::stdin;
use std::time::Instant;

use connect_four_ai::{Position, Solver};

pub fn serve() {
    let mut solver = Solver::empty();
    for moves in stdin().lines() {
        let position = Position::from_moves(&moves.unwrap()).unwrap();
        solver.reset();
        let start = Instant::now();
        let score = solver.solve(&position);
        println!("[{score}, {}, {}]", start.elapsed().as_secs_f64(), solver.explored_positions);
    }
}
