//! Proofs by threats, put to a plain checker and compared with a search to the end.

mod common;

use fastrand::Rng;
use inarow::{Cell, Game, LineRule, Player, Rules, Status};
use inarow_proof::Proof;
use inarow_solve::{Level, Search, Solution, Solver};

use common::counted;

fn played(rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(rules);
    for name in moves.split(' ') {
        let (row, col) =
            (rules.rows() - name[1..].parse::<usize>().unwrap(), name.as_bytes()[0] - b'a');
        game.play(Cell::new(row, col.into())).unwrap();
    }
    game
}

fn weakly(solver: &mut Solver, game: &Game, looks: usize) -> Solution {
    counted(looks, |search| {
        let mut search = *search;
        search.weak = true;
        solver.solve(game, &search)
    })
}

/// Random moves in a patch, after which nobody can win at once.
fn tense(rng: &mut Rng, rules: Rules) -> Game {
    let (mut game, side) = (Game::new(rules), rng.usize(6..10));
    let corner = Cell::new(rng.usize(..=rules.rows() - side), rng.usize(..=rules.cols() - side));
    for _ in 0..rng.usize(12..side * side * 2 / 3) {
        if game
            .play(Cell::new(corner.row + rng.usize(..side), corner.col + rng.usize(..side)))
            .is_ok()
            && [Player::X, Player::O].iter().any(|&it| game.winning_moves(it).count() > 0)
        {
            game.undo();
        }
    }
    game
}

#[test]
fn the_checker_accepts_every_proof_on_random_positions() {
    let rounds = std::env::var("INAROW_POSITIONS").map_or(100, |count| count.parse().unwrap());
    let mut rng = Rng::with_seed(rounds);
    for rule in LineRule::ALL {
        let (mut solver, mut wins, mut losses) = (Solver::new(), 0, 0);
        for round in 0..rounds {
            let k = if rule == LineRule::Renju { 5 } else { [5, 5, 5, 4, 6][round as usize % 5] };
            let game = tense(&mut rng, Rules::new(11, 12, k).unwrap().with_rule(rule).unwrap());
            let solution = weakly(&mut solver, &game, 20);
            let Some(winner) = solution.value.and_then(Status::winner) else { continue };
            wins += usize::from(game.turn() == Some(winner) && solution.forcing.is_none());
            losses += usize::from(game.turn() != Some(winner));
            let mut ended = game.clone();
            solution
                .variation
                .as_ref()
                .unwrap()
                .iter()
                .for_each(|&cell| _ = ended.play(cell).unwrap());
            assert_eq!(
                (ended.winner(), solution.variation.unwrap().first().copied()),
                (Some(winner), solution.best)
            );
            let mut proof = Proof::new(&game, Status::Won(winner));
            inarow_prove::finish(&mut proof, &mut solver, &Search::default(), &mut ()).unwrap();
            assert_eq!(proof.verify().map(drop), Ok(()), "{game:?}");
        }
        assert!(wins > 5 && losses > 0, "{rule}: {wins} wins, {losses} losses");
    }
}

#[test]
fn a_double_three_wins_in_five_plies() {
    let game = played(Rules::GOMOKU, "h8 a1 i8 a15 j9 o15 j10 o1");
    let solution = counted(5000, |search| Solver::new().solve(&game, search));
    assert_eq!(
        (solution.value, solution.plies, solution.forcing),
        (Some(Status::Won(Player::X)), Some(5), None)
    );
}

#[test]
fn a_review_marks_one_decisive_move_of_the_loser() {
    let (mut solver, mut game) = (Solver::new(), Game::new(Rules::GOMOKU));
    while let Some(turn) = game.turn() {
        let level = if turn == Player::O { Level::Perfect } else { Level::Medium };
        game.play(counted(40, |search| solver.choose(&game, level, 1, search)).unwrap()).unwrap();
    }
    assert_eq!(game.winner(), Some(Player::O));
    let moves = counted(5000, |search| Solver::new().review(&game, search, |_| {}));
    let [decisive] = Vec::from_iter(moves.iter().filter(|it| it.decisive))[..] else {
        panic!("{moves:?}")
    };
    assert!(
        decisive.player == Player::X
            && decisive.before != decisive.after
            && decisive.number + 5 <= moves.len()
    );
    assert!(moves[decisive.number - 1..].iter().all(|it| it.after == Some(Status::Won(Player::O))));
}

#[test]
fn boards_without_a_pattern_board_are_won_by_fours() {
    for (side, k) in [(300, 5), (20, 7), (60, 6)] {
        let mut board = inarow::Board::new(Rules::new(side, side, k).unwrap());
        // A four along row 9 makes a three in column 9, which is then opened.
        let row = (1..k - 1).map(|at| Cell::new(9, 9 - at));
        row.chain((1..k - 2).map(|at| Cell::new(9 + at, 9)))
            .for_each(|it| board.set(it, Player::X).unwrap());
        board.set(Cell::new(9, 10 - k), Player::O).unwrap();
        let solution = counted(100_000, |search| {
            Solver::new().solve(&Game::from_board(board, Player::X), search)
        });
        assert_eq!(
            (solution.plies, solution.forcing.map(|line| line.len())),
            (Some(5), Some(5)),
            "{side}"
        );
    }
}

#[test]
fn four_in_a_row_is_won_from_an_empty_board() {
    for (side, rule) in [
        (15, LineRule::Freestyle),
        (9, LineRule::Exact),
        (12, LineRule::Caro),
        (30, LineRule::Freestyle),
    ] {
        let game = Game::new(Rules::new(side, side, 4).unwrap().with_rule(rule).unwrap());
        assert_eq!(
            weakly(&mut Solver::new(), &game, 1000).value,
            Some(Status::Won(Player::X)),
            "{rule}"
        );
    }
}

#[test]
fn a_lost_player_answers_a_pass_in_renju_with_a_draw() {
    for (rules, value) in [(Rules::RENJU, Status::Draw), (Rules::GOMOKU, Status::Won(Player::X))] {
        let mut game = Game::new(rules);
        for at in 0..4 {
            game.play(Cell::new(7, 5 + at)).unwrap();
            game.play(Cell::new(2 * at, 0)).unwrap();
        }
        game.pass().unwrap();
        assert_eq!(weakly(&mut Solver::new(), &game, 100).value, Some(value));
    }
}
