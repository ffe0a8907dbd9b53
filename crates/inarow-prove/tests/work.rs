//! Proofs of empty boards, and work that is stopped and taken up again.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use inarow::{Cell, Game, Player, Rules, Status};
use inarow_proof::Proof;
use inarow_prove::{Failure, adopt, claim, finish, is_finished, text};
use inarow_solve::{Search, Solver};

#[test]
fn the_published_values_are_proven() {
    let boards = [
        (Rules::new(3, 3, 3), Status::Draw),
        (Rules::new(5, 5, 4), Status::Draw),
        (Rules::new(15, 15, 9), Status::Draw),
        (Rules::new(6, 7, 5), Status::Draw),
        (Rules::new(4, 5, 4).and_then(|it| it.with_gravity(true)), Status::Draw),
        (Rules::new(3, 3, 3).and_then(|it| it.with_misere(true)), Status::Draw),
        (Rules::new(6, 5, 4), Status::Won(Player::X)),
    ];
    for (rules, value) in boards {
        let (mut solver, search) = (Solver::new(), Search::default());
        let mut proof = claim(&Game::new(rules.unwrap()), &mut solver, &search).unwrap();
        finish(&mut proof, &mut solver, &search, &mut ()).unwrap();
        assert_eq!((proof.value, proof.verify().map(drop)), (value, Ok(())), "{rules:?}");
    }
}

#[test]
fn stopped_work_goes_on_from_its_text() {
    let game = Game::new(Rules::new(4, 5, 4).unwrap().with_gravity(true).unwrap());
    let (mut proof, mut runs) = (claim(&game, &mut Solver::new(), &Search::default()).unwrap(), 0);
    while !is_finished(&proof) {
        assert_eq!(proof.verify().unwrap_err().reason, "the proof is unfinished");
        let (looks, mut search) = (AtomicUsize::new(0), Search::default());
        let interrupt = || looks.fetch_add(1, Relaxed) > 1000;
        search.interrupt = Some(&interrupt);
        let result = finish(&mut proof, &mut Solver::new(), &search, &mut ());
        assert_eq!(result, if is_finished(&proof) { Ok(()) } else { Err(Failure::Stopped) });
        (proof, runs) = (Proof::read(text(&proof).as_bytes()).unwrap(), runs + 1);
        assert!(runs < 100);
    }
    assert!(runs > 2 && proof.verify().is_ok() && proof.notes.is_empty());
}

#[test]
fn the_engine_guides_a_proof_on_two_threads_and_another_proof_reuses_it() {
    let mut game = Game::new(Rules::GOMOKU);
    for (row, col) in [(7, 7), (14, 0), (6, 8), (14, 14)] {
        game.play(Cell::new(row, col)).unwrap();
    }
    let (mut proof, mut search) = (Proof::new(&game, Status::Won(Player::X)), Search::default());
    search.threads = 2;
    finish(&mut proof, &mut Solver::new(), &search, &mut ()).unwrap();
    assert_eq!(proof.verify().map(drop), Ok(()));

    let board = game.board();
    let mirrored =
        inarow::Board::from_fn(Rules::GOMOKU, |it| board.get(Cell::new(it.row, 14 - it.col)));
    let mut other = Proof::new(&Game::from_board(mirrored, Player::X), proof.value);
    adopt(&mut other, &proof).unwrap();
    let mut solver = Solver::new();
    finish(&mut other, &mut solver, &Search::default(), &mut ()).unwrap();
    assert_eq!((other.verify().map(drop), solver.nodes()), (Ok(()), 0));
}
