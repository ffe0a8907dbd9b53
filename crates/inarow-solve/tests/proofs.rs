//! Positions beyond a minimax: the book, wins by forcing moves, and searches that are cut short.

mod common;

use std::time::Duration;

use fastrand::Rng;
use inarow::{Cell, Game, LineRule, Player, Rules, Status};
use inarow_solve::{Level, Missed, Search, Solver, Stop, book};

use common::counted;

fn connect_four(columns: &str) -> Game {
    let mut game = Game::new(Rules::CONNECT_FOUR);
    columns.bytes().for_each(|digit| _ = game.drop_in(usize::from(digit - b'1')).unwrap());
    game
}

fn distance_only() -> Search<'static> {
    let mut search = Search::default();
    search.variation = false;
    search
}

#[test]
fn the_sparse_book_agrees_with_a_search() {
    let (mut rng, mut plain, mut found) = (Rng::with_seed(9), Solver::new().with_book(false), 0);
    while found < 10 {
        let mut game = connect_four("");
        (0..10).for_each(|_| _ = game.drop_in(rng.usize(..7)));
        let position = book::position(&game, Player::X).filter(|_| game.history().len() == 10);
        if let Some(score) = position.and_then(book::score).filter(|&it| it != book::LOST) {
            let plies = plain.solve(&game, &distance_only()).plies;
            let expected = plies.map_or(0, |it| (17 - it.div_ceil(2) as i8) * [-1, 1][it % 2]);
            assert_eq!(score, expected, "{game:?}");
            found += 1;
        }
    }
}

#[test]
fn perfect_keeps_a_win_that_is_slow_to_find() {
    for columns in ["44444", "73226", "22666", "66661"] {
        let mut game = connect_four(columns);
        let value = Solver::new().solve(&game, &distance_only()).value;
        let mut rng = Rng::with_seed(1);
        while game.history().len() < 14
            && let Some(mover) = game.turn()
        {
            let perfect =
                |search: &Search<'_>| Solver::new().choose(&game, Level::Perfect, 0, search);
            let cell = match value == Some(Status::Won(mover)) {
                true => counted(1200, perfect),
                false => rng.choice(Vec::from_iter(game.legal_moves())),
            };
            game.play(cell.unwrap()).unwrap();
        }
        let after = Solver::new().solve(&game, &distance_only()).value;
        assert!(after == value || value == Some(Status::Draw), "{game:?}");
    }
}

#[test]
fn an_unsolved_position_says_why() {
    let (mut solver, mut game) = (Solver::new(), Game::new(Rules::GOMOKU));
    [(7, 7), (6, 8), (5, 5)].into_iter().for_each(|(row, col)| _ = game.play(Cell::new(row, col)));
    assert_eq!(counted(20, |search| solver.solve(&game, search)).value, None);
    let shortfall = solver.shortfall().unwrap();
    assert_eq!((shortfall.stop, shortfall.quiet_plies), (Stop::Interrupt, 2));
    assert_eq!(shortfall.nodes, solver.nodes());
    let mut search = Search::default();
    search.time = Some(Duration::ZERO);
    solver.solve(&game, &search);
    assert_eq!(solver.shortfall().unwrap().stop, Stop::Time);
    solver.solve(&Game::new(Rules::TIC_TAC_TOE), &search);
    assert_eq!(solver.shortfall(), None);
}

#[test]
fn the_book_agrees_with_a_search() {
    let (mut rng, mut plain, mut booked) =
        (Rng::with_seed(5), Solver::new().with_book(false), Solver::new());
    let mut search = distance_only();
    search.all_moves = true;
    for round in 0..60 {
        // Either may begin, and the book holds only one of two mirror images.
        let mut game =
            Game::new(Rules::CONNECT_FOUR.with_first([Player::X, Player::O][round % 2]).unwrap());
        (0..8).for_each(|_| _ = game.drop_in(rng.usize(..7)));
        let solution = booked.solve(&game, &search);
        assert_eq!(booked.nodes(), 0, "{game:?}");
        // The quicker wins take little time to prove.
        for option in solution
            .options
            .unwrap()
            .into_iter()
            .filter(|it| it.plies.is_some_and(|plies| plies < 22))
        {
            game.play(option.cell).unwrap();
            let after = plain.solve(&game, &distance_only());
            assert_eq!(
                (option.value, option.plies),
                (after.value, after.plies.map(|it| it + 1)),
                "{game:?}"
            );
            game.undo();
        }
    }
    assert!(plain.nodes() > 100_000);
    let mut solver = Solver::new();
    let empty = solver.solve(&connect_four(""), &distance_only());
    assert_eq!((empty.value, empty.plies), (Some(Status::Won(Player::X)), Some(41)));
    assert_eq!((empty.best, solver.nodes()), (Some(Cell::new(5, 3)), 0));
}

#[test]
fn the_book_does_not_change_the_move_of_a_weak_search_that_loses() {
    let (mut rng, mut search, mut losses) = (Rng::with_seed(8), Search::default(), 0);
    let (mut booked, mut plain) = (Solver::new(), Solver::new().with_book(false));
    search.weak = true;
    while losses < 20 {
        let mut game = connect_four("");
        (0..8).for_each(|_| _ = game.drop_in(rng.usize(..7)));
        let plies = booked.solve(&game, &distance_only()).plies;
        if matches!(plies, Some(4 | 6 | 8 | 10)) {
            assert_eq!(booked.solve(&game, &search).best, plain.solve(&game, &search).best);
            losses += 1;
        }
    }
}

#[test]
fn a_small_board_gets_every_value_with_no_time_at_all() {
    let mut search = Search::default();
    (search.all_moves, search.time) = (true, Some(Duration::ZERO));
    let options = Solver::new().solve(&Game::new(Rules::TIC_TAC_TOE), &search).options.unwrap();
    assert_eq!(Vec::from_iter(options.iter().map(|it| it.value)), [Some(Status::Draw); 9]);
}

#[test]
fn the_perfect_opponent_wins_connect_four_as_x() {
    let mut solver = Solver::new();
    for (seed, other) in [(1, Level::Easy), (2, Level::Medium)] {
        let mut game = Game::new(Rules::CONNECT_FOUR);
        while let Some(turn) = game.turn() {
            let level = if turn == Player::X { Level::Perfect } else { other };
            game.play(solver.choose(&game, level, seed, &Search::default()).unwrap()).unwrap();
        }
        assert_eq!(game.status(), Status::Won(Player::X), "{game:?}");
    }
}

#[test]
fn every_level_stops_at_its_limit() {
    let falling = |rows, cols, k| Rules::new(rows, cols, k).unwrap().with_gravity(true).unwrap();
    let exact = Rules::CONNECT_FOUR.with_rule(LineRule::Exact).unwrap();
    for rules in [falling(6, 7, 5), exact, falling(2, 21, 4), falling(4, 10, 4), Rules::RENJU] {
        for level in Level::ALL {
            // This clock moves a millisecond whenever it is looked at, whatever the machine.
            thread_local!(static LOOKS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
            let mut search = Search::default();
            search.clock = || Duration::from_millis(LOOKS.replace(LOOKS.get() + 1));
            search.time = Some(Duration::from_millis(50));
            LOOKS.set(0);
            let cell = Solver::new().choose(&Game::new(rules), level, 1, &search).unwrap();
            assert!(Game::new(rules).play(cell).is_ok() && LOOKS.get() < 80, "{rules} {level:?}");
        }
    }
}

#[test]
fn medium_takes_most_points_from_easy_and_seeds_vary_the_game() {
    let (mut solver, mut points, mut games) = (Solver::new(), 0, std::collections::HashSet::new());
    for seed in 0..200 {
        let (mut game, medium) =
            (Game::new(Rules::CONNECT_FOUR), [Player::X, Player::O][seed as usize % 2]);
        while let Some(turn) = game.turn() {
            let level = if turn == medium { Level::Medium } else { Level::Easy };
            game.play(solver.choose(&game, level, seed, &Search::default()).unwrap()).unwrap();
        }
        points += game.winner().map_or(1, |winner| 2 * u32::from(winner == medium));
        games.insert(game.board().clone());
    }
    assert!((240..=388).contains(&points) && games.len() > 190, "{points} {}", games.len());
}

#[test]
fn a_short_win_is_found_however_many_cells_are_empty() {
    let rules = Rules::new(6, 10, 4).unwrap().with_gravity(true).unwrap();
    let text = "........../........../.......O../...X...X.X/...O.O.OOX/.X.O.X.OXX";
    let board = inarow::Board::from_text(text, rules).unwrap();
    let game = Game::from_board(board.clone(), board.turn_by_count());
    let solution = counted(20_000, |search| Solver::new().solve(&game, search));
    assert!(solution.plies.is_some_and(|plies| plies < 20), "{solution:?}");
}

#[test]
fn threads_change_no_answer() {
    let (mut rng, falling) =
        (Rng::with_seed(6), |rows, cols| Rules::new(rows, cols, 4)?.with_gravity(true));
    let exact = Rules::new(5, 5, 4).and_then(|rules| rules.with_rule(LineRule::Exact));
    // One for each width of bitboard, and two for the search over windows.
    for (rules, empty) in [
        (falling(6, 7), 28),
        (falling(4, 11), 27),
        (falling(6, 10), 25),
        (Rules::new(5, 6, 4), 26),
        (exact, 15),
    ] {
        let (rules, mut nodes) = (rules.unwrap(), 0);
        for threads in [2, 3, 8, 2, 8, 4] {
            let mut game = Game::new(rules);
            while rules.cell_count() - game.history().len() > empty {
                let is_quiet = |&cell: &Cell| {
                    let mut next = game.clone();
                    next.play(cell) == Ok(Status::Ongoing)
                        && [Player::X, Player::O]
                            .iter()
                            .all(|&it| next.winning_moves(it).count() == 0)
                };
                match rng.choice(Vec::from_iter(game.legal_moves().filter(is_quiet))) {
                    Some(cell) => _ = game.play(cell),
                    None => game.reset(),
                }
            }
            let (mut search, mut team) = (Search::default(), Solver::new());
            search.all_moves = true;
            let alone = Solver::new().solve(&game, &search);
            search.threads = threads;
            assert_eq!(team.solve(&game, &search), alone, "{game:?}");
            nodes += team.nodes();
        }
        // Helpers join a search after a hundred stores in the main table.
        assert!(nodes > 20_000, "{rules}: {nodes}");
    }
}

/// Plays a proof, and at each of the defender's turns tries every other reply.
fn check_forcing(game: &Game, line: &[Cell]) {
    let (mut game, attacker) = (game.clone(), game.turn().unwrap());
    for &cell in line {
        let others = Vec::from_iter(game.legal_moves().filter(|&other| other != cell));
        for other in others.into_iter().take(if game.turn() == Some(attacker) { 0 } else { 999 }) {
            assert_eq!(game.play(other), Ok(Status::Ongoing), "{game:?}");
            assert!(game.winning_moves(attacker).next().is_some(), "{game:?}");
            game.undo();
        }
        game.play(cell).unwrap();
    }
    assert_eq!(game.status(), Status::Won(attacker), "{game:?}");
}

/// Boards too large for a search to the end.
fn large_rules() -> [Rules; 5] {
    let exact = Rules::GOMOKU.with_rule(LineRule::Exact).unwrap();
    let falling = Rules::new(12, 14, 5).unwrap().with_gravity(true).unwrap();
    [Rules::GOMOKU, Rules::RENJU, Rules::CARO, exact, falling]
}

/// Random moves near the middle, none of which wins.
fn crowded(rng: &mut Rng, rules: Rules) -> Game {
    let mut game = Game::new(rules);
    for _ in 0..rng.usize(20..70) {
        let wins = Vec::from_iter(game.winning_moves(game.turn().unwrap()));
        let is_central = |cell: &Cell| cell.row > 2 && (3..12).contains(&cell.col);
        let quiet = game.legal_moves().filter(|it| is_central(it) && !wins.contains(it));
        rng.choice(Vec::from_iter(quiet)).map(|cell| game.play(cell).unwrap());
    }
    game
}

/// Whether `winner` can force a win within so many plies, by trying every move.
fn wins_within(game: &mut Game, winner: Player, plies: usize) -> bool {
    let Some(mover) = game.turn().filter(|_| plies > 0) else {
        return game.status() == Status::Won(winner);
    };
    if game.winning_moves(mover).next().is_some() || plies == 1 {
        return mover == winner && game.winning_moves(mover).next().is_some();
    }
    let mut results = Vec::from_iter(game.legal_moves()).into_iter().map(|cell| {
        game.play(cell).unwrap();
        (wins_within(game, winner, plies - 1), game.undo()).0
    });
    if mover == winner { results.any(|wins| wins) } else { results.all(|wins| wins) }
}

#[test]
fn short_distances_on_large_boards_are_exact() {
    let (mut rng, mut seen) = (Rng::with_seed(2), [0; 6]);
    let mut check = |game: &mut Game, value: Option<Status>, plies: Option<usize>| {
        if let Some(plies @ ..6) = plies {
            let winner = value.and_then(Status::winner).unwrap();
            assert!(wins_within(game, winner, plies), "{game:?}");
            assert!(plies < 2 || !wins_within(game, winner, plies - 2), "{game:?}");
            seen[plies] += 1;
        }
    };
    for rules in large_rules().repeat(16) {
        let mut game = crowded(&mut rng, rules);
        let solution = counted(2000, |search| {
            let mut search = *search;
            search.all_moves = true;
            Solver::new().solve(&game, &search)
        });
        let mover = game.turn().unwrap();
        assert!(
            !wins_within(&mut game, mover, 3)
                || solution.plies <= Some(3) && solution.value == Some(Status::Won(mover))
        );
        assert!(game.legal_moves().any(|cell| Some(cell) == solution.best), "{game:?}");
        assert!(solution.plies != Some(1) || solution.forcing == solution.best.map(|it| vec![it]));
        check(&mut game, solution.value, solution.plies);
        for option in solution.options.unwrap().into_iter().step_by(9) {
            game.play(option.cell).unwrap();
            check(&mut game, option.value, option.plies.map(|plies| plies - 1));
            game.undo();
        }
    }
    assert!(seen[1..].iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn every_other_reply_to_a_forcing_line_loses() {
    let mut rng = Rng::with_seed(1);
    for rules in large_rules() {
        let (mut solver, mut long_lines) = (Solver::new(), 0);
        for _ in 0..150 {
            let game = crowded(&mut rng, rules);
            let solution = counted(50, |search| solver.solve(&game, search));
            assert!(game.legal_moves().any(|cell| Some(cell) == solution.best), "{game:?}");
            if let Some(line) = solution.forcing {
                check_forcing(&game, &line);
                assert_eq!(solution.value, game.turn().map(Status::Won));
                assert!(solution.plies.is_none_or(|plies| plies <= line.len()));
                long_lines += usize::from(line.len() > 3);
            }
        }
        assert!(long_lines > 0, "{rules}");
    }
}

#[test]
fn a_search_that_is_cut_short_proves_nothing_and_spoils_nothing() {
    let wide = Rules::new(6, 10, 4).unwrap().with_gravity(true).unwrap();
    for rules in [wide, Rules::new(9, 9, 5).unwrap(), Rules::RENJU] {
        let (mut solver, mut search) = (Solver::new(), Search::default());
        (search.time, search.threads) = (Some(Duration::from_millis(20)), 2);
        let solution = solver.solve(&Game::new(rules), &search);
        assert_eq!((solution.value, solution.plies), (None, None), "{rules}");
        assert!(solution.best.is_some_and(|cell| Game::new(rules).play(cell).is_ok()));
    }
    let (game, mut solver) = (connect_four("445332155"), Solver::new());
    assert_eq!(counted(2, |search| solver.solve(&game, search)).plies, None);
    let fresh = Solver::new().solve(&game, &Search::default());
    assert_eq!(solver.solve(&game, &Search::default()), fresh);
}

#[test]
fn whatever_is_proven_early_stays_true() {
    let mut sparse = Game::new(Rules::new(6, 6, 3).unwrap());
    sparse.play(Cell::new(0, 0)).unwrap();
    for game in [connect_four("445332155"), connect_four("4444443332"), sparse] {
        let solve = |search: &Search<'_>| {
            let mut search = *search;
            search.all_moves = true;
            Solver::new().solve(&game, &search)
        };
        let full = solve(&Search::default());
        let answers = full.options.unwrap();
        assert!(answers.iter().all(|it| it.value.is_some()), "{game:?}");
        for looks in [0, 1, 3, 10, 30] {
            let early = counted(looks, solve);
            assert!(early.value.is_none() || early.value == full.value, "{game:?}");
            assert!(early.plies.is_none() || early.plies == full.plies, "{game:?}");
            let options = early.options.unwrap();
            for (option, answer) in options.iter().zip(&answers) {
                assert!(option.value.is_none() || option.value == answer.value, "{game:?}");
                assert!(option.plies.is_none() || option.plies == answer.plies, "{game:?}");
            }
            let lost = game.turn().map(|mover| Status::Won(mover.opponent()));
            let best = options.iter().find(|option| Some(option.cell) == early.best).unwrap();
            assert!(best.value != lost || early.value == lost, "{game:?}");
        }
    }
}

#[test]
fn the_book_and_the_table_save_work() {
    let mut bookless = Solver::new().with_book(false);
    assert_eq!(counted(3, |search| bookless.solve(&connect_four(""), search)).value, None);
    let [small, large] = [0, 64].map(|megabytes| {
        let mut solver = Solver::new().with_memory(megabytes).with_book(false);
        (solver.solve(&connect_four("4453321556"), &Search::default()), solver.nodes())
    });
    assert!(small.0 == large.0 && small.1 > large.1, "{small:?} {large:?}");
}

#[test]
fn open_boards_get_distances_if_small_and_dead_draws_if_large() {
    let mut search = Search::default();
    search.all_moves = true;
    // After a move at an end of the row, every reply is a block, which draws.
    let row = Solver::new().solve(&Game::new(Rules::new(1, 40, 2).unwrap()), &search);
    assert_eq!((row.value, row.plies), (Some(Status::Won(Player::X)), Some(3)));
    let plies = Vec::from_iter(row.options.unwrap().iter().map(|option| option.plies));
    assert_eq!(plies, [&[None], &[Some(3); 38][..], &[None]].concat());

    let mut game = Game::new(Rules::new(1, 200, 150).unwrap());
    game.play(Cell::new(0, 100)).unwrap();
    let dead = Solver::new().solve(&game, &search);
    assert_eq!(dead.value, Some(Status::Draw));
    assert!(dead.options.unwrap().iter().all(|option| option.value == dead.value));
}

#[test]
fn a_review_finds_blunders_and_what_was_missed() {
    let mut game = Game::new(Rules::TIC_TAC_TOE);
    for (row, col) in [(1, 1), (0, 1), (0, 0), (1, 0), (2, 1), (2, 2)] {
        game.play(Cell::new(row, col)).unwrap();
    }
    let mut calls = 0;
    let moves = Solver::new().review(&game, &Search::default(), |_| calls += 1);
    let found = Vec::from_iter(moves.iter().map(|it| (it.blunder.unwrap(), it.missed)));
    let (fine, block, win) = ((false, None), Some(Missed::Block), Some(Missed::Win));
    assert_eq!(found, [fine, (true, None), fine, (false, block), (true, win), fine]);
    assert_eq!(
        (calls, moves[4].best, moves[4].after),
        (6, Some(Cell::new(2, 2)), Some(Status::Draw))
    );
}

#[test]
fn a_review_of_a_won_game_uses_no_table_of_other_rules() {
    let mut solver = Solver::new();
    counted(1, |search| solver.solve(&Game::new(Rules::GOMOKU), search));
    let mut game = Game::new(Rules::new(1, 60, 1).unwrap());
    game.play(Cell::new(0, 59)).unwrap();
    assert_eq!(solver.review(&game, &Search::default(), |_| {})[0].blunder, Some(false));
}
