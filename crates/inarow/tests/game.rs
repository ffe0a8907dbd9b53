//! `Game` against the scan and a plain model of the rules.

mod common;

use std::collections::HashMap;

use common::*;
use fastrand::Rng;
use inarow::methods::scan;
use inarow::{Board, Cell, Game, LineRule, Move, MoveError, Player, Rules, Status};

#[test]
fn tic_tac_toe_has_255168_games() {
    fn tally(game: &mut Game, endings: &mut [u32; 5]) {
        endings[usize::from(game.status().code())] += u32::from(game.status().is_over());
        for cell in game.rules().cells() {
            if game.play(cell).is_ok() {
                tally(game, endings);
                game.undo();
            }
        }
    }
    let mut endings = [0; 5];
    tally(&mut Game::new(Rules::TIC_TAC_TOE), &mut endings);
    assert_eq!(endings, [0, 131_184, 77_904, 0, 46_080]);
}

fn refusal(board: &Board, cell: Cell, player: Player) -> Option<MoveError> {
    let rules = board.rules();
    let mut below = (cell.row + 1..rules.rows()).map(|row| board.get(Cell::new(row, cell.col)));
    if cell.row >= rules.rows() || cell.col >= rules.cols() {
        Some(MoveError::OffBoard)
    } else if board.get(cell).is_some() {
        Some(MoveError::Occupied)
    } else if rules.gravity() && below.any(|mark| mark.is_none()) {
        Some(MoveError::Floating)
    } else {
        board.forbidden(cell).filter(|_| player == Player::X).map(MoveError::Forbidden)
    }
}

fn with_mark(board: &Board, cell: Cell, player: Player) -> Board {
    let mut board = board.clone();
    board.set(cell, player).unwrap();
    board
}

fn assert_move_lists(game: &Game) {
    let (board, open) = (game.board(), game.turn().is_some());
    let allowed = |player| {
        board.rules().cells().filter(move |&cell| open && refusal(board, cell, player).is_none())
    };
    let sorted = |mut cells: Vec<Cell>| {
        cells.sort();
        cells
    };
    assert_eq!(
        sorted(game.legal_moves().collect()),
        Vec::from_iter(allowed(game.turn().unwrap_or(Player::X)))
    );
    for player in PLAYERS {
        let winning = allowed(player)
            .filter(|&cell| scan(&with_mark(board, cell, player)) == Status::Won(player));
        assert_eq!(
            sorted(game.winning_moves(player).collect()),
            Vec::from_iter(winning),
            "{game:?}"
        );
    }
}

#[test]
fn random_play_follows_the_model() {
    let mut rng = Rng::with_seed(6);
    let mut copy = Game::new(Rules::GOMOKU);
    for round in 0..900 {
        let rules = random_rules(&mut rng, if round % 15 == 0 { 35 } else { 9 });
        let set_up = rng.u8(..3) == 0;
        let start = if set_up { random_board(&mut rng, rules) } else { Board::new(rules) };
        let mut game =
            if set_up { Game::from_board(start.clone(), rules.first()) } else { Game::new(rules) };
        let (mut boards, mut history) = (vec![start.clone()], Vec::new());
        for _ in 0..150 {
            let board = boards[boards.len() - 1].clone();
            let turn = PLAYERS[(rules.first() as usize + history.len()) % 2];
            let ended = scan(&board).is_over().then_some(MoveError::PlayedAfterEnd);
            assert_eq!((game.board(), game.status()), (&board, scan(&board)));
            assert_eq!(game.turn(), ended.is_none().then_some(turn));
            assert!(game.history().eq(history.iter().copied()));
            let mut cell = Cell::new(rng.usize(..=rules.rows()), rng.usize(..=rules.cols()));
            let (result, expected) = match rng.u8(..100) {
                0..8 => {
                    assert_eq!(game.undo(), history.pop());
                    boards.truncate(history.len() + 1);
                    continue;
                }
                8 => {
                    assert_eq!(game.start(), (start.clone(), rules.first()));
                    game.reset();
                    (boards, history) = (vec![start.clone()], Vec::new());
                    continue;
                }
                9..12 if rules.cell_count() < 100 => {
                    assert_move_lists(&game);
                    copy.clone_from(&game);
                    assert_eq!(copy, game);
                    game = copy.clone();
                    continue;
                }
                12..15 => {
                    assert_eq!(game.pass().err(), ended);
                    history.extend(ended.is_none().then_some(Move::Pass));
                    boards.resize(history.len() + 1, board);
                    continue;
                }
                15..70 if rules.gravity() && cell.col < rules.cols() => {
                    let row = (0..rules.rows())
                        .rfind(|&row| board.get(Cell::new(row, cell.col)).is_none());
                    cell.row = row.unwrap_or(0);
                    (
                        game.drop_in(cell.col),
                        ended.or(row.is_none().then_some(MoveError::ColumnFull)),
                    )
                }
                _ => (game.play(cell), ended.or(refusal(&board, cell, turn))),
            };
            assert_eq!(result, expected.map_or(Ok(game.status()), Err), "{cell} on {board:?}");
            if result.is_ok() {
                boards.push(with_mark(&board, cell, turn));
                history.push(Move::Play(cell));
            }
        }
    }
}

#[test]
fn every_window_wins_on_its_last_mark_and_not_before() {
    for (rows, cols, k) in [
        (8, 7, 3),
        (8, 7, 4),
        (8, 8, 4),
        (9, 7, 3),
        (31, 31, 5),
        (31, 31, 8),
        (12, 12, 9),
        (32, 32, 2),
        (9, 9, 6),
        (9, 9, 7),
    ] {
        let rules = Rules::new(rows, cols, k).unwrap();
        let mut game = Game::new(rules);
        for (start, step) in rules.cells().flat_map(|cell| STEPS.map(|step| (cell, step))) {
            game.reset();
            for i in 0..k {
                let Ok(status) = game.play(along(start, step, i as isize)) else { break };
                assert_eq!(status.is_over(), i == k - 1, "{game:?}");
                _ = game.pass();
            }
        }
    }
}

#[test]
fn the_hash_tells_positions_apart_and_ignores_the_move_order() {
    let mut rng = Rng::with_seed(7);
    for rules in [(3, 3, 3), (4, 4, 4), (9, 9, 5), (2, 40, 5)]
        .map(|(rows, cols, k)| Rules::new(rows, cols, k).unwrap())
    {
        let mut seen = HashMap::new();
        for _ in 0..300 {
            let mut game = Game::new(rules);
            while play_randomly(&mut rng, &mut game) {
                if rng.u8(..4) == 0 {
                    _ = game.pass();
                }
                let Some(turn) = game.turn() else { break };
                let position = (game.board().clone(), turn);
                assert_eq!(
                    Game::from_board(position.0.clone(), turn).position_hash(),
                    game.position_hash()
                );
                assert_eq!(*seen.entry(game.position_hash()).or_insert(position.clone()), position);
            }
        }
    }
}

#[test]
fn columns_need_gravity_and_a_place_on_the_board() {
    assert_eq!(Game::new(Rules::TIC_TAC_TOE).drop_in(0), Err(MoveError::NoGravity));
    for col in [7, usize::MAX] {
        assert_eq!(Game::new(Rules::CONNECT_FOUR).drop_in(col), Err(MoveError::OffBoard));
    }
    let far = Cell::new(usize::MAX, usize::MAX);
    assert_eq!(Game::new(Rules::RENJU).play(far), Err(MoveError::OffBoard));
}

#[test]
fn games_with_the_same_board_but_other_moves_differ() {
    let after = |cols: [usize; 3]| {
        let mut game = Game::new(rules(2, 3, 3, LineRule::Freestyle, true));
        cols.into_iter().for_each(|col| _ = game.drop_in(col));
        game
    };
    assert_eq!(after([0, 1, 2]).board(), after([2, 1, 0]).board());
    assert_ne!(after([0, 1, 2]), after([2, 1, 0]));
}
