//! An analysis against the solution of the same position, and against itself.

use std::cell::Cell as Counter;
use std::time::Duration;

use fastrand::Rng;
use inarow::{Cell, Game, LineRule, Player, Rules, Status};
use inarow_solve::{Analysis, Level, Search, Solver};

/// A search whose clock moves only when it is read, so that it does the same on every machine.
fn search(readings: u64) -> Search<'static> {
    thread_local!(static NOW: Counter<u64> = const { Counter::new(0) });
    let mut search = Search::default();
    search.clock = || Duration::from_millis(NOW.replace(NOW.get() + 1));
    search.time = Some(Duration::from_millis(readings));
    search
}

/// A game between loose players, taken back by at most so many moves from its end.
fn played(rules: Rules, most_back: usize, rng: &mut Rng) -> Game {
    let (mut game, mut solver) = (Game::new(rules), Solver::new());
    while let Some(cell) = solver.choose(&game, Level::Easy, rng.u64(..), &search(1)) {
        game.play(cell).unwrap();
    }
    (0..rng.usize(1..=most_back)).for_each(|_| _ = game.undo());
    game
}

fn after(game: &Game, line: &[Cell]) -> Game {
    let mut game = game.clone();
    line.iter().for_each(|&cell| _ = game.play(cell).unwrap());
    game
}

/// What holds of every analysis, finished or not.
fn check_form(game: &Game, analysis: &Analysis, top: usize) {
    let Analysis { chance, candidates, .. } = analysis;
    assert!((1..=top).contains(&candidates.len()), "{game:?} {analysis:?}");
    let points = |chance: f64| if game.turn() == Some(Player::X) { chance } else { 1.0 - chance };
    assert!(candidates.is_sorted_by(|this, that| points(this.chance) >= points(that.chance)));
    assert!((candidates[0].chance - chance).abs() < 0.0011, "{game:?} {analysis:?}");
    for (at, it) in candidates.iter().enumerate() {
        assert!((0.0..=1.0).contains(&it.chance) && it.line[0] == it.cell);
        assert!(candidates[..at].iter().all(|other| other.cell != it.cell));
        assert_eq!(Analysis::value_of(it.chance), it.value);
        let end = after(game, &it.line).status();
        assert!(!end.is_over() || it.value.is_none_or(|value| value == end), "{game:?} {it:?}");
    }
}

#[test]
fn it_agrees_with_the_solver_wherever_either_has_a_proof() {
    let flat = |side, k| Rules::new(side, side, k).unwrap();
    let games = [
        (Rules::TIC_TAC_TOE, 9),
        (flat(4, 3).with_misere(true).unwrap(), 8),
        (flat(5, 4), 12),
        (Rules::CONNECT_FOUR, 6),
        (Rules::named("ultimate").unwrap(), 8),
        (Rules::named("qubic").unwrap(), 6),
        (Rules::GOMOKU, 16),
        (Rules::RENJU, 16),
        (Rules::GOMOKU.with_rule(LineRule::Caro).unwrap(), 16),
        (flat(12, 4), 6),
        (flat(10, 7), 40),
    ];
    let (mut rng, mut opinions) = (Rng::with_seed(1), 0);
    for (rules, most_back) in games {
        let (mut analyst, mut solver, mut proofs) = (Solver::new(), Solver::new(), 0);
        for _ in 0..12 {
            let (game, top) = (played(rules, most_back, &mut rng), rng.usize(1..5));
            let check = |it: &Analysis| check_form(&game, it, top);
            let analysis = analyst.analyse(&game, top, &search(120), check).unwrap();
            let value = Analysis::value_of(analysis.chance);
            // Each gets far longer to find what the other has.
            let solved =
                solver.solve(&game, &search(if value.is_some() { 5000 } else { 15 })).value;
            assert_eq!(value, solved, "{game:?}");
            for it in analysis.candidates.iter().filter(|it| it.value.is_some()) {
                let (value, _) = solver.value(&after(&game, &[it.cell]), &search(5000));
                assert_eq!(it.value, value, "{game:?} {it:?}");
            }
            proofs += usize::from(value.is_some());
            opinions += usize::from(value.is_none());
        }
        assert!(proofs > 3, "{rules}: {proofs}");
    }
    assert!(opinions > 5, "{opinions}");
}

#[test]
fn an_opening_gets_deeper_opinions_of_as_many_moves_as_are_asked() {
    let large = Rules::new(60, 60, 5).unwrap();
    for rules in [Rules::GOMOKU, Rules::RENJU, Rules::named("ultimate").unwrap(), large] {
        let (game, mut depths) = (Game::new(rules), Vec::new());
        let analysis = Solver::new().analyse(&game, 4, &search(100), |it| {
            check_form(&game, it, 4);
            depths.push(it.depth);
        });
        let analysis = analysis.unwrap();
        assert!(
            depths.is_sorted() && depths.len() > 1 && analysis.nodes > 0,
            "{rules}: {depths:?}"
        );
        assert_eq!(Vec::from_iter(analysis.candidates.iter().map(|it| it.value)), [None; 4]);
    }
}

#[test]
fn with_no_time_there_is_still_a_move() {
    for rules in [
        Rules::GOMOKU,
        Rules::named("ultimate").unwrap(),
        Rules::new(9, 12, 4).unwrap().with_gravity(true).unwrap(),
    ] {
        let game = Game::new(rules);
        check_form(&game, &Solver::new().analyse(&game, 3, &search(0), |_| {}).unwrap(), 3);
    }
}

#[test]
fn a_far_off_reply_is_thought_bad_on_one_thread_or_two() {
    let game = after(&Game::new(Rules::GOMOKU), &[Cell::new(7, 7), Cell::new(0, 0)]);
    for threads in [1, 2] {
        let mut search = search(300);
        search.threads = threads;
        let analysis = Solver::new().analyse(&game, 2, &search, |it| check_form(&game, it, 2));
        assert!(analysis.unwrap().chance > 0.8);
    }
}

#[test]
fn chances_run_from_the_start_to_the_result() {
    let mut game = Game::new(Rules::TIC_TAC_TOE);
    [4, 1, 0, 3, 7].into_iter().for_each(|at| _ = game.play(Rules::TIC_TAC_TOE.cell(at)).unwrap());
    assert_eq!(
        Solver::new().chances(&game, &Search::default(), || {}),
        [0.5, 0.5, 1.0, 1.0, 1.0, 0.5]
    );

    let (game, mut calls) = (played(Rules::RENJU, 1, &mut Rng::with_seed(2)), 0);
    let chances = Solver::new().chances(&game, &search(1000), || calls += 1);
    assert_eq!((chances.len(), calls), (game.history().len() + 1, chances.len()));
    let mover = game.turn().map(Status::Won);
    assert_eq!(chances.iter().map(|&it| Analysis::value_of(it)).next_back(), Some(mover));
    assert_eq!(Analysis::value_of(chances[0]), None);
}
