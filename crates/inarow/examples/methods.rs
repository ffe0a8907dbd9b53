//! One game judged by each of the classic methods: `cargo run --example methods`.

use inarow::methods::{Counters, Memo, last_move, scan, table};
use inarow::{Board, Cell, Player, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let moves = [(1, 1), (0, 0), (0, 2), (1, 0), (2, 0)].map(|(row, col)| Cell::new(row, col));
    let mut board = Board::new(Rules::TIC_TAC_TOE);
    let (mut counters, mut memo) = (Counters::new(3)?, Memo::new(64));
    for (cell, player) in moves.into_iter().zip([Player::X, Player::O].into_iter().cycle()) {
        board.set(cell, player)?;
        // The scan looks at every line.
        let status = scan(&board);
        // The table reads the board as a base-3 number, and looks that up.
        let key = table::key(&board)?;
        assert_eq!(table::lookup(key)?, status);
        // Only a line through the last move can be new.
        assert_eq!(last_move(&board, cell), status.winner());
        // The counters never see the board: a line is won when its count reaches 3.
        assert_eq!(counters.play(cell, player)?, status);
        // The memo scans a board the first time, and then remembers it.
        assert_eq!(memo.status(&board), status);
        println!("{player} plays {cell}: {board}, key {key:>5}, {status}");
    }
    Ok(())
}
