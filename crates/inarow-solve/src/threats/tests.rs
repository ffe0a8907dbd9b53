//! The pattern board against the plain referee, and its proofs against a search to the end.

use fastrand::Rng;
use inarow::{Board, Cell, Game, LineRule, Player, Rules, Status};

use super::network::Evaluator;
use super::position::Position;
use super::searcher::Searcher;
use super::shape::kind;
use super::{Memory, Shares};
use crate::budget::Budget;
use crate::root::Root;
use crate::{Search, Solver};

fn winning_moves(board: &Board, player: Player) -> Vec<Cell> {
    Game::from_board(board.clone(), player).winning_moves(player).collect()
}

fn with(board: &Board, cell: Cell, player: Player) -> Board {
    let mut board = board.clone();
    board.set(cell, player).unwrap();
    board
}

/// Checks every point's kinds for the mover, and counts those that were seen.
fn check(position: &Position, board: &Board, seen: &mut [usize; 4]) {
    let (mover, rules) = (position.mover, board.rules());
    let fives = winning_moves(board, mover);
    assert!(
        position.points(kind::FIVE, 0).map(|it| position.cell(it)).eq(fives.clone()),
        "{board:?}"
    );
    assert_eq!(position.count(mover, kind::FIVE), fives.len());
    seen[0] += fives.len();
    for cell in rules.cells().filter(|&cell| board.get(cell).is_none()) {
        let (point, after) = (position.point(cell), with(board, cell, mover));
        let is_forbidden = mover == Player::X && board.forbidden(cell).is_some();
        assert_eq!(position.allows(point), !is_forbidden, "{board:?} {cell}");
        seen[1] += usize::from(is_forbidden);
        if is_forbidden || !fives.is_empty() {
            continue;
        }
        let is_four = !winning_moves(&after, mover).is_empty();
        assert_eq!(position.is(point, mover, kind::FOUR), is_four, "{board:?} {cell}");
        let stops = |reply: Cell| {
            let blocked = with(&after, reply, mover.opponent());
            after.get(reply).is_none()
                && !blocked.status().is_over()
                && winning_moves(&blocked, mover).is_empty()
        };
        if is_four && winning_moves(&after, mover.opponent()).is_empty() {
            let wins = !rules.cells().any(stops);
            assert_eq!(position.is(point, mover, kind::WINNING_FOUR), wins, "{board:?} {cell}");
            seen[2 + usize::from(wins)] += 1;
        }
    }
}

#[test]
fn the_pattern_board_agrees_with_the_referee_through_moves_and_undos() {
    let mut rng = Rng::with_seed(3);
    for rule in LineRule::ALL {
        let mut seen = [0; 4];
        for (rows, cols, k) in
            [(9, 11, 5), (11, 8, 5), (2, 52, 5), (52, 1, 5), (8, 7, 4), (9, 10, 6), (5, 6, 3)]
                .repeat(4)
        {
            let Ok(rules) = Rules::new(rows, cols, k).unwrap().with_rule(rule) else { continue };
            let mut game = Game::new(rules);
            let mut position = Position::new(game.board(), Player::X);
            for _ in 0..rules.cell_count() {
                let wins = Vec::from_iter(game.winning_moves(position.mover));
                let moves = Vec::from_iter(game.legal_moves().filter(|it| !wins.contains(it)));
                match rng.choice(&moves).filter(|_| moves.len() > 2 && rng.u8(..8) > 0) {
                    Some(&cell) => {
                        position.play(game.play(cell).map(|_| position.point(cell)).unwrap())
                    }
                    None => (_, _) = (game.undo(), position.undo()),
                }
                check(&position, game.board(), &mut seen);
                let fresh = Position::new(game.board(), position.mover);
                let score = |position| Evaluator::new(None).score(position);
                assert_eq!((position.hash, score(&position)), (fresh.hash, score(&fresh)));
            }
        }
        assert!(seen[0] > 50 && seen[2] > 50 && seen[3] > 50, "{rule}: {seen:?}");
        assert_eq!(seen[1] > 0, rule == LineRule::Renju);
    }
}

#[test]
fn a_search_to_the_end_confirms_every_proof_on_small_boards() {
    let (mut rng, mut proofs) = (Rng::with_seed(4), 0);
    for round in 0..1200 {
        let rule = LineRule::ALL[round % 4];
        let (side, k) = if rule == LineRule::Renju || round % 8 < 4 { (7, 5) } else { (5, 4) };
        let mut game = Game::new(Rules::new(side, side + 1, k).unwrap().with_rule(rule).unwrap());
        while let (Some(mover), 17..) = (game.turn(), game.legal_moves().count()) {
            let wins = Vec::from_iter(game.winning_moves(mover));
            let Some(cell) =
                rng.choice(Vec::from_iter(game.legal_moves().filter(|it| !wins.contains(it))))
            else {
                break;
            };
            game.play(cell).unwrap();
            if game.winning_moves(mover).count() > 0 && rng.u8(..20) > 0 {
                game.undo();
            }
        }
        let search = Search { weak: true, all_moves: true, ..Search::default() };
        let (mut root, budget) = (Root::new(&game).unwrap(), Budget::start(&search).within(3000));
        root.prefer(game.legal_moves());
        super::prove(&mut root, Shares::SOLVE, &mut Memory::new(1), &budget);
        let found = root.solution(&search);
        let exact = Solver::new().solve(&game, &search);
        assert!(found.value.is_none() || found.value == exact.value, "{game:?}");
        for (found, exact) in found.options.unwrap().into_iter().zip(exact.options.unwrap()) {
            assert!(found.value.is_none() || found.value == exact.value, "{game:?} {found:?}");
        }
        proofs += usize::from(found.value.is_some() && found.forcing.is_none());
    }
    assert!(proofs > 30, "{proofs}");
}

#[test]
fn a_search_to_the_end_confirms_proofs_with_quiet_moves() {
    let (mut rng, mut solver, mut quiet) = (Rng::with_seed(5), Solver::new(), [0; 2]);
    let search = Search { weak: true, ..Search::default() };
    for round in 0..600 {
        let rule = [LineRule::Freestyle, LineRule::Exact, LineRule::Caro][round / 200];
        let mut game = Game::new(Rules::new(5, 6, 4).unwrap().with_rule(rule).unwrap());
        for _ in 0..rng.usize(4..7) {
            game.play(rng.choice(Vec::from_iter(game.legal_moves())).unwrap()).unwrap();
        }
        let (mover, memory) = (game.turn().unwrap(), &mut Memory::new(1));
        let position = Position::new(game.board(), mover);
        let mut searcher = Searcher::new(position, memory, Budget::start(&search));
        for winner in [mover, mover.opponent()] {
            let by_threats = searcher.attempt(5000, |it| it.wins_by_vct(winner));
            let found = searcher.attempt(20_000, |it| it.wins_with_quiet_moves(winner, 0));
            if let (Ok(false), Ok(true)) = (by_threats, found) {
                assert_eq!(
                    solver.solve(&game, &search).value,
                    Some(Status::Won(winner)),
                    "{game:?}"
                );
                quiet[usize::from(winner == mover)] += 1;
            }
        }
    }
    assert!(quiet[0] > 5 && quiet[1] > 5, "{quiet:?}");
}

/// Whether the mover wins with at most so many fours, by the referee alone.
fn wins_by_fours(game: &mut Game, fours: u8) -> bool {
    let Some(attacker) = game.turn() else { return false };
    let can_win = |game: &Game, player| game.winning_moves(player).count() > 0;
    let after = |game: &mut Game, cell, test: &dyn Fn(&mut Game) -> bool| {
        game.play(cell).unwrap();
        (test(game), game.undo()).0
    };
    let wins_on = |game: &mut Game| {
        can_win(game, attacker)
            && !can_win(game, attacker.opponent())
            && Vec::from_iter(game.legal_moves())
                .into_iter()
                .all(|reply| after(game, reply, &|game| wins_by_fours(game, fours - 1)))
    };
    can_win(game, attacker)
        || fours > 0
            && Vec::from_iter(game.legal_moves()).into_iter().any(|it| after(game, it, &wins_on))
}

/// Random stones, among which nobody can win at once.
fn without_fours(rng: &mut Rng, rule: LineRule) -> Board {
    let mut board = Board::new(Rules::new(9, 9, 5).unwrap().with_rule(rule).unwrap());
    for _ in 0..rng.usize(20..45) {
        let player = [Player::X, Player::O][rng.usize(..2)];
        let next = with(&board, Cell::new(rng.usize(..9), rng.usize(..9)), player);
        let is_quiet = |&it: &Player| winning_moves(&next, it).is_empty();
        if !next.status().is_over() && [Player::X, Player::O].iter().all(is_quiet) {
            board = next;
        }
    }
    board
}

#[test]
fn the_search_by_fours_finds_just_the_wins_that_the_referee_does() {
    let (mut rng, search, mut lengths) = (Rng::with_seed(6), Search::default(), [0; 6]);
    for round in 0..1500 {
        let rule = [LineRule::ALL[round % 4], LineRule::Renju][round / 1000];
        let board = without_fours(&mut rng, rule);
        let (mover, memory) = ([Player::X, Player::O][rng.usize(..2)], &mut Memory::new(1));
        let position = Position::new(&board, mover);
        let mut searcher = Searcher::new(position, memory, Budget::start(&search));
        let mut game = Game::from_board(board, mover);
        let needed = (1..=5).find(|&fours| wins_by_fours(&mut game, fours));
        // A quick search may miss a longer win, but that must not hide it from the searches after it.
        assert!(matches!(searcher.quick_vcf(None), Ok(true)) || needed != Some(1), "{game:?}");
        let found = (1..=5).find(|&fours| matches!(searcher.find_vcf(fours), Ok(Some(_))));
        assert_eq!(found, needed, "{game:?}");
        lengths[usize::from(needed.unwrap_or(0))] += 1;
    }
    assert!(lengths.iter().all(|&count| count > 0), "{lengths:?}");
}

#[test]
fn no_move_outside_the_relevance_zone_stops_a_win_by_fours() {
    let (mut rng, search, mut idle) = (Rng::with_seed(7), Search::default(), 0);
    for round in 0..12_000 {
        // A win on a forbidden point is rare, so most rounds have renju's X defend.
        let rule = if round < 600 { LineRule::ALL[round % 4] } else { LineRule::Renju };
        let defender = if round < 300 { Player::O } else { Player::X };
        let (board, memory) = (without_fours(&mut rng, rule), &mut Memory::new(0));
        let position = Position::new(&board, defender);
        let mut searcher = Searcher::new(position, memory, Budget::start(&search));
        let Ok(Some(zone)) = searcher.defences() else { continue };
        for point in searcher.position.legal_moves().into_iter().filter(|it| !zone.contains(it)) {
            let cell = searcher.position.cell(point);
            assert!(searcher.play(point).is_ok());
            assert!(matches!(searcher.find_vcf(12), Ok(Some(_))), "{board:?} {cell:?}");
            searcher.position.undo();
            idle += 1;
        }
    }
    assert!(idle > 10_000, "{idle}");
}

#[test]
fn the_proof_search_alone_wins_by_a_double_three() {
    let mut board = Board::new(Rules::GOMOKU);
    for (row, col) in [(7, 7), (7, 8), (6, 9), (5, 9)] {
        board.set(Cell::new(row, col), Player::X).unwrap();
    }
    let (search, memory) = (Search::default(), &mut Memory::new(1));
    let position = Position::new(&board, Player::X);
    let mut searcher = Searcher::new(position, memory, Budget::start(&search));
    assert!(matches!(searcher.find_vcf(12), Ok(None)));
    assert!(matches!(searcher.wins_by_vct(Player::X), Ok(true)));
}
