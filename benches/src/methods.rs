//! The classic methods against each other, on N×N with N in a row.

use std::hint::black_box;

use fastrand::Rng;
use inarow::methods::{Counters, Memo, last_move, scan, table};
use inarow::{Board, Cell, Game, Player, Rules};

use crate::{cells_of, header, race, random_game};

const SIDES: [usize; 5] = [3, 8, 15, 100, 1000];

pub fn run() {
    header(&["ns a board", "scan", "table", "memo, first time", "memo, again", "`Board::status`"]);
    SIDES.into_iter().for_each(whole_boards);
    header(&["ns a move", "scan", "`Board::status`", "last move", "counters", "`Game`"]);
    SIDES.into_iter().for_each(move_by_move);
}

fn games(side: usize) -> Vec<Game> {
    let (mut rng, rules) = (Rng::with_seed(1), Rules::new(side, side, side).unwrap());
    (0..(200_000 / rules.cell_count()).max(1)).map(|_| random_game(&mut rng, rules)).collect()
}

fn whole_boards(side: usize) {
    let boards: Vec<Board> = games(side).iter().map(|game| game.board().clone()).collect();
    let (mut cold, mut warm) = (Memo::new(1), Memo::new(16 * boards.len()));
    // Another board in between empties the one slot, so that every look-up misses.
    let other = Board::new(Rules::new(1, 1, 1).unwrap());
    for board in &boards {
        assert_eq!(
            [board.status(), warm.status(board), table::status(board).unwrap_or(scan(board))],
            [scan(board); 3]
        );
    }
    let [scanned, tabled, missed, hit, best] = race(
        boards.len(),
        [
            &mut || boards.iter().for_each(|board| _ = black_box(scan(board))),
            &mut || boards.iter().for_each(|board| _ = black_box(table::status(board))),
            &mut || {
                boards.iter().for_each(|board| _ = black_box(cold.status(board)));
                cold.status(&other);
            },
            &mut || boards.iter().for_each(|board| _ = black_box(warm.status(board))),
            &mut || boards.iter().for_each(|board| _ = black_box(board.status())),
        ],
    );
    let tabled = if side == 3 { format!("{tabled:.0}") } else { "none".into() };
    println!("| {side}×{side} | {scanned:.0} | {tabled} | {missed:.0} | {hit:.0} | {best:.0} |");
}

fn move_by_move(side: usize) {
    let games: Vec<Vec<Cell>> = games(side).iter().map(cells_of).collect();
    let rules = Rules::new(side, side, side).unwrap();
    let players = || [Player::X, Player::O].into_iter().cycle();
    // A whole-board check after each of a million moves would take hours, so those are sampled.
    let sampling = (side * side / 20).max(1);
    let on_board = |every: usize, won: &dyn Fn(&Board, Cell) -> bool| {
        let mut wins = 0;
        for moves in &games {
            let mut board = Board::new(rules);
            for (index, (&cell, player)) in moves.iter().zip(players()).enumerate() {
                board.set(cell, player).unwrap();
                wins += usize::from((moves.len() - 1 - index) % every == 0 && won(&board, cell));
            }
        }
        wins
    };
    let mut wins = [0; 5];
    let [by_scan, by_status, by_last_move, by_counters, by_game] = &mut wins;
    let mut game = Game::new(rules);
    let moves: usize = games.iter().map(Vec::len).sum();
    let [idle, scanned, best, last, counted, played] = race(
        moves,
        [
            &mut || {
                _ = black_box(on_board(sampling, &|board, _| black_box(board).rules().k() == 0))
            },
            &mut || *by_scan = on_board(sampling, &|board, _| scan(board).winner().is_some()),
            &mut || *by_status = on_board(sampling, &|board, _| board.status().winner().is_some()),
            &mut || *by_last_move = on_board(1, &|board, cell| last_move(board, cell).is_some()),
            &mut || {
                let wins = |moves: &Vec<Cell>| {
                    let mut counters = Counters::new(side).unwrap();
                    moves
                        .iter()
                        .zip(players())
                        .filter(|&(&cell, player)| {
                            counters.play(cell, player).unwrap().winner().is_some()
                        })
                        .count()
                };
                *by_counters = games.iter().map(wins).sum();
            },
            &mut || {
                let wins = |moves: &Vec<Cell>| {
                    game.reset();
                    moves
                        .iter()
                        .filter(|&&cell| game.play(cell).unwrap().winner().is_some())
                        .count()
                };
                *by_game = games.iter().map(wins).sum();
            },
        ],
    );
    assert_eq!(wins, [wins[0]; 5]);
    let checks: usize = games.iter().map(|moves| moves.len().div_ceil(sampling)).sum();
    let [scanned, best] =
        [scanned, best].map(|time| idle + (time - idle) * moves as f64 / checks as f64);
    println!(
        "| {side}×{side} | {scanned:.0} | {best:.0} | {last:.0} | {counted:.0} | {played:.0} |"
    );
}
