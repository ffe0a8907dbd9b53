//! A solution agrees with itself: with its own line, and with the solutions after its moves. The positions
//! have crossing threes and fours of both players, where a slip in a short win would show.

use std::cell::Cell as Counter;
use std::time::Duration;

use fastrand::Rng;
use inarow::{Board, Cell, Game, LineRule, Player, Rules, Status};
use inarow_solve::{Level, Search, Solution, Solver};

/// A clock that moves only when it is read, so that a search does the same on every machine.
fn ticks() -> Duration {
    thread_local!(static NOW: Counter<u64> = const { Counter::new(0) });
    NOW.set(NOW.get() + 1);
    Duration::from_micros(100 * NOW.get())
}

fn search(weak: bool, all_moves: bool, ticks_allowed: u64) -> Search<'static> {
    let mut search = Search::default();
    (search.weak, search.all_moves, search.clock) = (weak, all_moves, ticks);
    search.time = Some(Duration::from_micros(100 * ticks_allowed));
    search
}

fn random_rules(rng: &mut Rng) -> Rules {
    let rule = LineRule::ALL[rng.usize(..LineRule::ALL.len())];
    let shapes =
        [(15, 15, 5), (15, 15, 5), (12, 12, 5), (9, 9, 5), (12, 12, 4), (5, 6, 4), (8, 54, 5)];
    loop {
        let (rows, cols, k) = shapes[rng.usize(..shapes.len())];
        if let Ok(rules) = Rules::new(rows, cols, k).unwrap().with_rule(rule) {
            return rules;
        }
    }
}

/// Puts marks into a window through `point`, and leaves that point and perhaps others empty.
fn plant(board: &mut Board, point: Cell, player: Player, marks: usize, rng: &mut Rng) {
    let rules = board.rules();
    let way = rules.directions()[rng.usize(..4)];
    let start = -rng.isize(0..rules.k() as isize);
    let steps = (start..start + rules.k() as isize).filter(|&steps| steps != 0);
    let mut window = Vec::from_iter(steps.filter_map(|steps| rules.step(point, way, steps)));
    rng.shuffle(&mut window);
    for cell in window.into_iter().take(marks) {
        if board.get(cell).is_none() {
            board.set(cell, player).unwrap();
        }
    }
}

fn planted(rng: &mut Rng) -> Game {
    loop {
        let rules = random_rules(rng);
        let mut board = Board::new(rules);
        let any_cell = |rng: &mut Rng| rules.cell(rng.usize(..rules.cell_count()));
        for player in [Player::X, Player::O] {
            for _ in 0..rng.usize(1..=2) {
                let point = any_cell(rng);
                for _ in 0..rng.usize(1..=3) {
                    let short_of_a_line = [1, 2, 2, 3, 3, 3][rng.usize(..6)];
                    plant(&mut board, point, player, rules.k() - short_of_a_line, rng);
                }
            }
        }
        let mover = [Player::X, Player::O][rng.usize(..2)];
        let game = Game::from_board(board, mover);
        // A win at once shows little.
        if game.turn().is_some() && (game.winning_moves(mover).count() == 0 || rng.u8(..20) == 0) {
            return game;
        }
    }
}

fn after(game: &Game, cell: Cell) -> Game {
    let mut after = game.clone();
    after.play(cell).unwrap_or_else(|error| panic!("{cell}: {error}"));
    after
}

fn loses_at_once(game: &Game, cell: Cell) -> bool {
    let after = after(game, cell);
    after.turn().is_some_and(|next| after.winning_moves(next).next().is_some())
}

fn check_line(game: &Game, solution: &Solution) {
    let is_decided = solution.value.is_some_and(|value| value != Status::Draw);
    assert!(solution.variation.is_some() || solution.plies.is_none());
    for line in [&solution.variation, &solution.forcing].into_iter().flatten() {
        let end = line.iter().fold(game.clone(), |game, &cell| after(&game, cell));
        assert!(is_decided && Some(end.status()) == solution.value);
        assert_eq!(line.first().copied(), solution.best);
        assert_eq!(line.len(), solution.plies.unwrap_or(line.len()));
    }
}

/// Solves one position in every way, and says how many claims another solver confirmed.
fn check(game: &Game, [solver, second]: &mut [Solver; 2], rng: &mut Rng) -> usize {
    let (weak, all_moves) = (rng.u8(..3) == 0, rng.u8(..4) == 0);
    let solution = solver.solve(game, &search(weak, all_moves, 40));
    check_line(game, &solution);
    let (best, mover) = (solution.best.unwrap(), game.turn().unwrap());
    if game.winning_moves(mover.opponent()).next().is_some() {
        let can_hold = game.legal_moves().any(|cell| !loses_at_once(game, cell));
        let level = [Level::Medium, Level::Hard, Level::Perfect][rng.usize(..3)];
        let chosen = solver.choose(game, level, rng.u64(..), &search(false, false, rng.u64(..4)));
        assert_eq!([best, chosen.unwrap()].map(|cell| loses_at_once(game, cell)), [!can_hold; 2]);
    }
    let mut options = solution.options.clone().unwrap_or_default();
    if let Some(option) = options.iter().find(|it| it.cell == best && solution.value.is_some()) {
        assert_eq!(option.value, solution.value);
        assert!(solution.plies.is_none() || option.plies == solution.plies);
    }
    // Wins and distances are the rarer claims.
    rng.shuffle(&mut options);
    options.sort_by_key(|it| (it.value != Some(Status::Won(mover)), it.plies.is_none()));
    let options = options.iter().take(3).map(|it| (it.cell, it.value, it.plies));
    let mut confirmed = 0;
    for (cell, value, plies) in options.chain([(best, solution.value, solution.plies)]) {
        if value.is_some() {
            let next = second.solve(&after(game, cell), &search(plies.is_none(), false, 80));
            assert_eq!(next.value.or(value), value, "after {cell}");
            if let (Some(plies), Some(left)) = (plies, next.plies) {
                assert_eq!(plies, left + 1, "after {cell}");
            }
            confirmed +=
                usize::from(next.value.is_some() && next.plies.is_some() == plies.is_some());
        }
    }
    confirmed
}

fn check_many(seed: u64, count: usize) {
    let (mut rng, mut confirmed) = (Rng::with_seed(seed), 0);
    let mut solvers = [Solver::new(), Solver::new()];
    for _ in 0..count {
        let game = planted(&mut rng);
        let attempt = std::panic::AssertUnwindSafe(|| check(&game, &mut solvers, &mut rng));
        confirmed += std::panic::catch_unwind(attempt).unwrap_or_else(|_| {
            panic!("seed {seed}, {:?} to move: {:?}", game.turn(), game.board())
        });
    }
    println!("seed {seed}: {confirmed} claims confirmed in {count} positions");
    assert!(confirmed > count / 2);
}

#[test]
fn planted_threats() {
    check_many(1, 1500);
}

#[test]
#[ignore = "it takes minutes"]
fn a_hundred_thousand_fresh_positions() {
    check_many(fastrand::u64(..), 100_000);
}

fn played(rules: Rules, moves: &str) -> Game {
    let cell = |name: &str| {
        let row = rules.rows() - name[1..].parse::<usize>().unwrap();
        Cell::new(row, usize::from(name.as_bytes()[0] - b'a'))
    };
    moves.split(' ').fold(Game::new(rules), |game, name| after(&game, cell(name)))
}

#[test]
fn positions_that_went_wrong() {
    let games = [
        (Rules::CARO, "a14 c13 c14 d12 d14 e11 e8 g9 f8 o1 g8 o15"),
        (Rules::CARO, "d9 a15 d10 o15 c7 a1 b6 o1 j9 h1 j10 h15 j11 e8 k9 f8 l10 h8 m11 i8"),
        (Rules::CARO, "a1 d8 o1 e8 a15 g8 o15 k12 h1 l12 h15 m12 a12 h8"),
        (Rules::RENJU, "k12 h11 j11 i11 j10 k11 f9 d9 l8 i9 h7 l9 g6 l7 k6 f6 l4 d5 a1"),
    ];
    for (rules, moves) in games {
        let (game, solvers) = (played(rules, moves), &mut [Solver::new(), Solver::new()]);
        let confirmed = (0..12).map(|seed| check(&game, solvers, &mut Rng::with_seed(seed)));
        assert!(confirmed.sum::<usize>() > 0, "{moves}");
    }
}
