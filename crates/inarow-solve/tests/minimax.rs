//! Values, distances and options against a plain minimax.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use inarow::{Board, Cell, Game, LineRule, Player, Rules, Status};
use inarow_solve::{Level, Missed, Search, Solver};

/// The value, and the plies to a win.
type Outcome = (Status, Option<usize>);

#[derive(Default)]
struct Minimax(HashMap<(Board, Player), Outcome>);

impl Minimax {
    fn solve(&mut self, game: &mut Game) -> Outcome {
        let Some(mover) = game.turn() else {
            return (game.status(), game.status().winner().map(|_| 0));
        };
        if let Some(&known) = self.0.get(&(game.board().clone(), mover)) {
            return known;
        }
        let mut moves = Vec::from_iter(game.legal_moves().map(Some));
        moves.extend(moves.is_empty().then_some(None));
        let outcomes = Vec::from_iter(moves.into_iter().map(|cell| self.after(game, cell)));
        let rank = |&(value, plies): &Outcome| match value.winner() {
            Some(winner) => (1000 - plies.unwrap() as i32) * if winner == mover { 1 } else { -1 },
            None => 0,
        };
        let best = outcomes.into_iter().max_by_key(rank).unwrap();
        self.0.insert((game.board().clone(), mover), best);
        best
    }

    fn after(&mut self, game: &mut Game, cell: Option<Cell>) -> Outcome {
        match cell {
            Some(cell) => game.play(cell).unwrap(),
            None => game.pass().unwrap(),
        };
        let (value, plies) = self.solve(game);
        game.undo();
        (value, plies.map(|plies| plies + 1))
    }

    fn check(&mut self, solver: &mut Solver, game: &mut Game) -> Outcome {
        let (mut search, expected) = (Search::default(), self.solve(game));
        search.all_moves = true;
        let mut solution = solver.solve(game, &search);
        assert_eq!((solution.value, solution.plies), (Some(expected.0), expected.1), "{game:?}");
        let mut end = game.clone();
        solution.variation.iter().flatten().for_each(|&cell| _ = end.play(cell).unwrap());
        match &solution.variation {
            Some(line) => assert_eq!((end.status(), Some(line.len())), expected, "{game:?}"),
            // Only a pass keeps a win from having one.
            None => assert!(
                matches!(expected.1, None | Some(0)) || game.rules().rule() == LineRule::Renju
            ),
        }
        let options = solution.options.take().unwrap();
        assert!(options.iter().map(|option| option.cell).eq(game.legal_moves()), "{game:?}");
        for option in options {
            let (value, plies) = self.after(game, Some(option.cell));
            assert_eq!((option.value, option.plies), (Some(value), plies), "{game:?} {option:?}");
        }
        let mut fresh = Solver::new().with_memory(0);
        assert_eq!(fresh.solve(game, &Search::default()), solution, "{game:?}");
        (search.all_moves, search.weak) = (false, true);
        let weak = solver.solve(game, &search);
        fresh.clear();
        assert_eq!(
            (fresh.solve(game, &search), weak.value, weak.plies),
            (weak.clone(), Some(expected.0), None),
            "{game:?}"
        );
        if game.turn().is_some() {
            assert_eq!(
                (self.after(game, solution.best), self.after(game, weak.best).0),
                (expected, expected.0),
                "{game:?}"
            );
        }
        expected
    }
}

#[test]
fn every_tic_tac_toe_position() {
    let (mut minimax, mut solver) = (Minimax::default(), Solver::new());
    let (mut seen, mut waiting) = (HashSet::new(), vec![Game::new(Rules::TIC_TAC_TOE)]);
    while let Some(mut game) = waiting.pop() {
        if seen.insert(game.board().clone()) {
            minimax.check(&mut solver, &mut game);
            waiting.extend(game.legal_moves().map(|cell| {
                let mut next = game.clone();
                next.play(cell).map(|_| next).unwrap()
            }));
        }
    }
    assert_eq!(seen.len(), 5_478);
}

/// Random play that avoids winning, until `empty` cells are left or no such move is.
fn position(rng: &mut Rng, rules: Rules, empty: usize) -> Game {
    let mut game = Game::new(rules);
    while rules.cell_count() - game.history().len() > empty {
        let wins = Vec::from_iter(game.winning_moves(game.turn().unwrap()));
        let threats = Vec::from_iter(
            game.winning_moves(game.turn().unwrap().opponent()).filter(|_| rng.u8(..8) > 0),
        );
        let mut moves = Vec::from_iter(game.legal_moves().filter(|cell| !wins.contains(cell)));
        if moves.iter().any(|cell| threats.contains(cell)) {
            moves.retain(|cell| threats.contains(cell));
        }
        let Some(cell) = rng.choice(moves) else { break };
        game.play(cell).unwrap();
    }
    game
}

#[test]
fn seeded_positions_under_every_rule() {
    let (mut rng, mut seen) = (Rng::with_seed(1), HashSet::new());
    let rules = [LineRule::Freestyle, LineRule::Exact, LineRule::Caro, LineRule::Renju];
    for round in 0..4000 {
        let (rule, big) = (rules[round % 4], if round % 50 < 4 { 7 } else { 0 });
        let (rows, cols) = (rng.usize(1..=6) + big, rng.usize(3..=7) + big);
        let rules = match rule {
            LineRule::Renju => {
                Rules::new(rows.max(5), cols.max(5), 5).and_then(|it| it.with_rule(rule))
            }
            _ => Rules::new(rows, cols, rng.usize(1..=cols.min(4)).max(rng.usize(1..=3)) + big / 3)
                .and_then(|it| {
                    it.with_rule(rule)?
                        .with_gravity(rng.bool())?
                        .with_first([Player::X, Player::O][rng.usize(..2)])
                }),
        }
        .unwrap();
        let empty = rng.usize(1..=if rules.gravity() { 11 } else { 8 });
        let mut game = position(&mut rng, rules, empty);
        if game.board().codes().iter().filter(|&&code| code == 0).count() <= empty {
            if round % 7 == 0 {
                // A puzzle need not be legal: either may move, and marks may float.
                let (mut board, cell) = (game.board().clone(), rules.cells().last().unwrap());
                board.set(cell, None).unwrap();
                game = Game::from_board(board, [Player::X, Player::O][rng.usize(..2)]);
            }
            let (value, plies) = Minimax::default().check(&mut Solver::new(), &mut game);
            seen.insert((rule, rules.gravity(), value.winner().is_some() && plies > Some(3)));
        }
    }
    assert_eq!(seen.len(), 14, "each rule must meet both a long win and something else: {seen:?}");
}

#[test]
fn four_in_a_row_under_gravity_at_every_width() {
    let mut rng = Rng::with_seed(2);
    let sizes = [
        (6, 7),
        (4, 4),
        (5, 4),
        (7, 8),
        (4, 12),
        (6, 10),
        (3, 9),
        (1, 9),
        (2, 20),
        (12, 4),
        (7, 16),
        (8, 3),
        (3, 20),
    ];
    for (rows, cols) in sizes.repeat(25) {
        let rules = Rules::new(rows, cols, 4).unwrap().with_gravity(true).unwrap();
        let empty = rng.usize(2..=if cols > 8 { 10 } else { 13 });
        let mut game = position(&mut rng, rules, empty);
        if rules.cell_count() - game.history().len() <= empty {
            Minimax::default().check(&mut Solver::new(), &mut game);
        }
    }
}

#[test]
fn x_passes_when_every_point_is_forbidden() {
    let board = Board::from_text(
        "XXX.XXO/OO.OOXO",
        Rules::new(2, 7, 5).unwrap().with_rule(LineRule::Renju).unwrap(),
    );
    let mut game = Game::from_board(board.unwrap(), Player::X);
    game.play(Cell::new(1, 2)).unwrap();
    let mut game = Game::from_board(game.board().clone(), Player::X);
    assert_eq!(game.legal_moves().count(), 0);
    assert_eq!(Minimax::default().check(&mut Solver::new(), &mut game), (Status::Draw, None));
}

#[test]
fn the_perfect_opponent_never_loses_at_tic_tac_toe() {
    fn games(solver: &mut Solver, game: &mut Game, side: Player) -> usize {
        assert_ne!(game.status(), Status::Won(side.opponent()), "{game:?}");
        let moves = match game.turn() {
            None => return 1,
            Some(turn) if turn == side => {
                vec![solver.choose(game, Level::Perfect, 0, &Search::default()).unwrap()]
            }
            Some(_) => game.legal_moves().collect(),
        };
        let mut count = 0;
        for cell in moves {
            game.play(cell).unwrap();
            count += games(solver, game, side);
            game.undo();
        }
        count
    }
    let rules = Rules::TIC_TAC_TOE;
    for side in [Player::X, Player::O] {
        assert!(games(&mut Solver::new(), &mut Game::new(rules), side) > 50);
    }
}

/// The moves after which the opponent cannot win at once.
fn safe_moves(game: &Game) -> Vec<Cell> {
    let is_safe = |&cell: &Cell| {
        let mut next = game.clone();
        next.play(cell).unwrap();
        next.turn().is_none_or(|turn| next.winning_moves(turn).next().is_none())
    };
    game.legal_moves().filter(is_safe).collect()
}

fn small_rules() -> [Rules; 2] {
    [Rules::TIC_TAC_TOE, Rules::new(3, 4, 3).unwrap().with_gravity(true).unwrap()]
}

#[test]
fn reviews_of_random_games() {
    let mut rng = Rng::with_seed(3);
    for rules in small_rules() {
        let (mut minimax, mut solver) = (Minimax::default(), Solver::new());
        for _ in 0..200 {
            let (mut game, mut whole) = (Game::new(rules), Game::new(rules));
            while let Some(cell) = rng.choice(Vec::from_iter(whole.legal_moves())) {
                whole.play(cell).unwrap();
            }
            let review = solver.review(&whole, &Search::default(), |_| {});
            assert_eq!(review.len(), whole.history().len());
            for (number, it) in (1..).zip(review) {
                let (mover, cell) = (game.turn().unwrap(), it.cell.unwrap());
                let (before, after) =
                    (minimax.solve(&mut game).0, minimax.after(&mut game, it.cell).0);
                let (wins, safe) = (Vec::from_iter(game.winning_moves(mover)), safe_moves(&game));
                let missed = match wins.is_empty() {
                    false => (!wins.contains(&cell)).then_some(Missed::Win),
                    true => (!safe.is_empty() && !safe.contains(&cell)).then_some(Missed::Block),
                };
                assert_eq!(
                    (it.number, it.player, it.before, it.after, it.blunder, it.missed),
                    (number, mover, Some(before), Some(after), Some(before != after), missed),
                    "{whole:?}"
                );
                assert_eq!(minimax.after(&mut game, it.best).0, before, "{game:?}");
                assert_eq!(
                    it.best == it.cell,
                    before == after && missed.is_none(),
                    "{game:?} {it:?}"
                );
                game.play(cell).unwrap();
            }
        }
    }
}

#[test]
fn each_level_plays_as_it_says() {
    let (mut rng, mut solver, search) = (Rng::with_seed(4), Solver::new(), Search::default());
    let (mut unsafe_moves, mut varied) = (0, [0; 2]);
    for rules in small_rules() {
        let mut minimax = Minimax::default();
        for _ in 0..200 {
            let empty = rng.usize(2..=rules.cell_count());
            let mut game = position(&mut rng, rules, empty);
            let wins = Vec::from_iter(game.winning_moves(game.turn().unwrap()));
            let safe = safe_moves(&game);
            for (level, varied) in [Level::Easy, Level::Medium].into_iter().zip(&mut varied) {
                let mut choose = |seed| solver.choose(&game, level, seed, &search).unwrap();
                let moves = Vec::from_iter((0..16).map(&mut choose));
                assert_eq!(choose(3), moves[3]);
                *varied += usize::from(moves.iter().any(|&cell| cell != moves[0]));
                assert!(
                    wins.is_empty() || moves.iter().all(|cell| wins.contains(cell)),
                    "{game:?}"
                );
                let errs = !safe.is_empty() && !moves.iter().all(|cell| safe.contains(cell));
                assert!(!errs || level == Level::Easy, "{game:?}");
                unsafe_moves += usize::from(errs);
            }
            solver.clear();
            let perfect = solver.choose(&game, Level::Perfect, rng.u64(..), &search);
            assert_eq!(minimax.after(&mut game, perfect), minimax.solve(&mut game), "{game:?}");
        }
    }
    assert!(
        unsafe_moves > 20 && varied[0] > varied[1] && varied[1] > 20,
        "{unsafe_moves} {varied:?}"
    );
}
