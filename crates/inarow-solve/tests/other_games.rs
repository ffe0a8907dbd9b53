//! Misère, 3-D and ultimate against a plain minimax, and their opponents.

mod common;

use std::collections::HashMap;

use fastrand::Rng;
use inarow::{Cell, Game, LineRule, Player, Rules, Status};
use inarow_solve::{Level, Search, Solver};

use common::counted;

/// The value, and the plies to the end of a game that is won.
fn minimax(game: &mut Game, known: &mut HashMap<u64, (Status, usize)>) -> (Status, usize) {
    let Some(mover) = game.turn() else { return (game.status(), 0) };
    if let Some(&found) = known.get(&game.position_hash()) {
        return found;
    }
    let results = Vec::from_iter(game.legal_moves()).into_iter().map(|cell| {
        game.play(cell).unwrap();
        let (value, plies) = minimax(game, known);
        game.undo();
        (value, plies + 1)
    });
    let worth = |&(value, plies): &(Status, usize)| {
        value
            .winner()
            .map_or(0, |winner| (1000 - plies as i32) * if winner == mover { 1 } else { -1 })
    };
    let best = results.max_by_key(worth).unwrap();
    known.insert(game.position_hash(), best);
    best
}

fn misere(rules: Rules) -> Rules {
    rules.with_misere(true).unwrap()
}

#[test]
fn endings_agree_with_minimax() {
    let (mut rng, mut search) = (Rng::with_seed(1), Search::default());
    search.all_moves = true;
    let falling = Rules::new(4, 5, 3).unwrap().with_gravity(true).unwrap();
    let exact = Rules::new(4, 5, 3).unwrap().with_rule(LineRule::Exact).unwrap();
    let box_ = Rules::layered(3, 3, 2, 3).unwrap();
    for (rules, moves) in [
        (misere(Rules::TIC_TAC_TOE), 1),
        (misere(falling), 7),
        (misere(exact), 11),
        (misere(box_), 9),
        (box_, 8),
        (Rules::layered(2, 2, 4, 4).unwrap(), 6),
        (Rules::ULTIMATE, 62),
    ] {
        let (mut solver, mut known) = (Solver::new(), HashMap::new());
        for _ in 0..12 {
            let mut game = Game::new(rules);
            while game.history().len() < moves || game.turn().is_none() {
                match rng.choice(Vec::from_iter(game.legal_moves())) {
                    Some(cell) => _ = game.play(cell),
                    None => game.reset(),
                }
            }
            let solution = solver.solve(&game, &search);
            for option in solution.options.unwrap() {
                game.play(option.cell).unwrap();
                let (value, plies) = minimax(&mut game, &mut known);
                game.undo();
                assert_eq!(
                    (option.value, option.plies),
                    (Some(value), value.winner().map(|_| plies + 1)),
                    "{game:?}"
                );
                assert!(
                    Some(option.cell) != solution.best
                        || (option.value, option.plies) == (solution.value, solution.plies)
                );
            }
            assert_eq!(solution.value, Some(minimax(&mut game, &mut known).0));
        }
    }
}

#[test]
fn the_published_values_hold() {
    let mut search = Search::default();
    search.all_moves = true;
    let options =
        Solver::new().solve(&Game::new(misere(Rules::TIC_TAC_TOE)), &search).options.unwrap();
    let safe = options.iter().filter(|it| it.value != Some(Status::Won(Player::O)));
    assert_eq!(
        Vec::from_iter(safe.map(|it| (it.cell, it.value))),
        [(Cell::new(1, 1), Some(Status::Draw))]
    );
    let cube =
        Solver::new().solve(&Game::new(Rules::layered(3, 3, 3, 3).unwrap()), &Search::default());
    assert_eq!((cube.value, cube.plies), (Some(Status::Won(Player::X)), Some(7)));
}

#[test]
fn hard_beats_easy_at_every_large_game() {
    for rules in [Rules::ULTIMATE, Rules::QUBIC, misere(Rules::CONNECT_FOUR), Rules::RENJU] {
        let (mut solver, mut wins) = (Solver::new(), 0);
        for seed in 0..6 {
            let (mut game, hard) = (Game::new(rules), [Player::X, Player::O][seed as usize % 2]);
            while let Some(turn) = game.turn() {
                let level = if turn == hard { Level::Hard } else { Level::Easy };
                game.play(counted(40, |search| solver.choose(&game, level, seed, search)).unwrap())
                    .unwrap();
            }
            wins += usize::from(game.winner() == Some(hard));
        }
        assert!(wins >= 4, "{rules}: {wins}");
    }
}
