//! Misère, 3-D and ultimate: every fast path against the scan, and the scan against known counts.

use fastrand::Rng;
use inarow::batch::{self, Codes, VectorEnv};
use inarow::methods::{last_move, scan};
use inarow::{Board, Cell, Game, Legality, LineRule, MoveError, NextBoard, Player, Rules, Status};

fn games() -> Vec<Rules> {
    let exact = Rules::new(5, 6, 3).and_then(|it| it.with_rule(LineRule::Exact)).unwrap();
    let flat = [
        Rules::TIC_TAC_TOE,
        Rules::CONNECT_FOUR,
        Rules::CARO,
        exact,
        Rules::new(33, 40, 3).unwrap(),
    ];
    let solid =
        [(4, 4, 4, 4), (3, 3, 3, 3), (5, 2, 3, 3), (6, 6, 2, 4), (3, 1, 3, 3), (2, 2, 2, 1)];
    let solid = solid.map(|(layers, rows, cols, k)| Rules::layered(layers, rows, cols, k).unwrap());
    let misere = flat.into_iter().chain([Rules::QUBIC]).map(|it| it.with_misere(true).unwrap());
    misere
        .chain(solid)
        .chain([Rules::ULTIMATE, Rules::ULTIMATE.with_first(Player::O).unwrap()])
        .collect()
}

fn count_lines(rules: Rules) -> usize {
    Board::from_codes(vec![1; rules.cell_count()], rules).unwrap().lines().count()
}

#[test]
fn cubes_have_their_published_numbers_of_lines_and_symmetries() {
    assert_eq!(
        (count_lines(Rules::QUBIC), count_lines(Rules::layered(3, 3, 3, 3).unwrap())),
        (76, 49)
    );
    assert_eq!(batch::symmetries(Rules::QUBIC).len(), 48);
    assert_eq!(batch::symmetries(Rules::layered(5, 2, 3, 3).unwrap()).len(), 8);
}

#[test]
fn rules_that_define_no_game_are_refused() {
    assert!(Rules::RENJU.with_misere(true).is_err() && Rules::ULTIMATE.with_misere(true).is_err());
    assert!(
        Rules::QUBIC.with_gravity(true).is_err()
            && Rules::QUBIC.with_rule(LineRule::Exact).is_err()
    );
    assert!(Rules::GOMOKU.with_ultimate(true).is_err() && Rules::layered(65, 3, 3, 3).is_err());
}

#[test]
fn games_agree_with_the_scan_at_every_move() {
    let mut rng = Rng::with_seed(1);
    for rules in games() {
        let mut game = Game::new(rules);
        for _ in 0..if rules.cell_count() > 100 { 2 } else { 25 } {
            game.reset();
            while let Some(mover) = game.turn() {
                let (before, mut trial) = (game.clone(), game.clone());
                let results = Vec::from_iter(
                    rules
                        .cells()
                        .filter_map(|cell| Some((cell, trial.play(cell).ok()?, trial.undo()))),
                );
                let mut legal = Vec::from_iter(game.legal_moves());
                let at = rng.usize(..legal.len());
                let cell = legal[at];
                assert_eq!(
                    (game.legal_moves().count(), game.legal_moves().nth(at)),
                    (legal.len(), Some(cell))
                );
                legal.sort();
                assert!(results.iter().map(|it| it.0).eq(legal), "{game:?}");
                let wins = results.iter().filter(|it| it.1 == Status::Won(mover)).map(|it| it.0);
                assert!(wins.eq(game.winning_moves(mover)), "{game:?}");
                assert!(trial == before && trial.position_hash() == before.position_hash());
                let (was_dead, status) = (game.is_dead(), game.play(cell).unwrap());
                assert_eq!([scan(game.board()), game.board().status()], [status; 2], "{game:?}");
                assert_eq!(last_move(game.board(), cell), status.winner());
                assert!(!was_dead || status.winner().is_none());
            }
            let owner = game.winner().map(|winner| rules.winner_by_line(winner));
            assert_eq!(game.board().lines().next().map(|line| line.player()), owner);
            assert!(
                game.board()
                    .lines()
                    .flat_map(|line| line.cells())
                    .all(|cell| game.board().get(cell) == owner)
            );
        }
    }
}

fn random_game(rng: &mut Rng, rules: Rules, most_moves: usize) -> Game {
    let mut game = Game::new(rules);
    while let Some(cell) =
        rng.choice(Vec::from_iter(game.legal_moves())).filter(|_| game.history().len() < most_moves)
    {
        game.play(cell).unwrap();
    }
    game
}

#[test]
fn a_board_that_was_played_is_legal_and_its_order_replays() {
    let mut rng = Rng::with_seed(2);
    for rules in games() {
        for round in 0..100 {
            let game = random_game(&mut rng, rules, round);
            assert_eq!(game.board().legality(), Legality::Legal, "{game:?}");
            let mut again = Game::new(rules);
            game.board()
                .move_order()
                .unwrap()
                .into_iter()
                .for_each(|cell| _ = again.play(cell).unwrap());
            assert_eq!(again.board(), game.board());
        }
    }
    // X's mark sends O to the top left board, and O's mark sends X to the centre.
    let mut board = Board::new(Rules::ULTIMATE);
    board.set(Cell::new(6, 6), Player::X).and(board.set(Cell::new(1, 4), Player::O)).unwrap();
    assert_eq!(board.legality().code(), 0);
}

#[test]
fn batches_agree_with_the_scan_on_any_marks() {
    let mut rng = Rng::with_seed(3);
    for rules in games() {
        let cells = Vec::from_iter((0..40).flat_map(|density| {
            Vec::from_iter(
                (0..rules.cell_count())
                    .map(|_| if rng.u8(..39) < density { rng.u8(1..3) } else { 0 }),
            )
        }));
        let mut out = [0; 40];
        batch::status(rules, &cells, Codes::default(), &mut out).unwrap();
        for (codes, found) in cells.chunks(rules.cell_count()).zip(out) {
            let status = |codes: Vec<u8>| scan(&Board::from_codes(codes, rules).unwrap()).code();
            assert_eq!(found, status(codes.into()), "{rules}");
            let image = rng.choice(batch::symmetries(rules)).unwrap();
            assert_eq!(
                found,
                status(image.iter().map(|&at| codes[at as usize]).collect()),
                "{rules}"
            );
        }
    }
}

#[test]
fn the_environment_agrees_with_games() {
    let mut rng = Rng::with_seed(4);
    for rules in games() {
        let (mut env, mut games) = (VectorEnv::new(rules, 3).unwrap(), vec![Game::new(rules); 3]);
        for _ in 0..200 {
            let cells = Vec::from_iter(
                games.iter().map(|game| rng.choice(Vec::from_iter(game.legal_moves())).unwrap()),
            );
            env.step(&Vec::from_iter(cells.iter().map(|&cell| rules.action(cell) as i64))).unwrap();
            for (at, game) in games.iter_mut().enumerate() {
                let status = game.play(cells[at]).unwrap();
                let reward = status
                    .winner()
                    .map_or(0.0, |winner| if winner == Player::X { 1.0 } else { -1.0 });
                assert_eq!(
                    (env.terminated()[at], env.rewards()[at][0]),
                    (status.is_over(), reward),
                    "{game:?}"
                );
                status.is_over().then(|| game.reset());
                let mask = env.legal_action_mask().chunks(rules.action_count()).nth(at).unwrap();
                assert!(
                    (0..mask.len())
                        .filter(|&it| mask[it])
                        .eq(game.legal_moves().map(|it| rules.action(it)))
                );
            }
        }
    }
}

#[test]
fn an_ultimate_move_names_the_next_board() {
    let mut game = Game::new(Rules::ULTIMATE).with_next_board(NextBoard::Only(4));
    assert_eq!(game.play(Cell::new(0, 0)), Err(MoveError::WrongBoard));
    let hash = game.position_hash();
    game.play(Cell::new(3, 5)).unwrap();
    assert_eq!(game.next_board(), Some(NextBoard::Only(2)));
    game.undo();
    assert_eq!((game.next_board(), game.position_hash()), (Some(NextBoard::Only(4)), hash));
    assert_ne!(hash, Game::new(Rules::ULTIMATE).position_hash());
}

#[cfg(feature = "serde")]
#[test]
fn games_and_environments_are_stored_whole_as_text_and_as_bytes() {
    fn check<T: serde::Serialize + serde::de::DeserializeOwned>(
        value: &T,
        is_same: impl Fn(&T) -> bool,
    ) {
        assert!(is_same(&serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()));
        assert!(is_same(&postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()));
    }
    let mut rng = Rng::with_seed(5);
    for rules in games() {
        let game = random_game(&mut rng, rules, 9);
        check(&game, |other| *other == game);
        let mut env = VectorEnv::new(rules, 2).unwrap();
        env.step(&[1, 2]).unwrap();
        check(&env, |other| {
            (other.boards(), other.legal_action_mask()) == (env.boards(), env.legal_action_mask())
        });
    }
    let game = Game::new(Rules::ULTIMATE).with_next_board(NextBoard::Only(7));
    check(&game, |other| other.next_board() == game.next_board());
}
