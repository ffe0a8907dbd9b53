//! The caller's own board, against the referee; and the boards whose shape leaves k in doubt.

mod common;

use common::{random_board, random_rules};
use fastrand::Rng;
use inarow::{Board, Cell, LineRule, Player, Rules, winning_line};

#[test]
fn it_is_the_first_line_of_the_referee() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let rules = random_rules(&mut rng, 9).with_rule(LineRule::Freestyle).unwrap();
        let board = random_board(&mut rng, rules);
        let rows = Vec::from_iter(board.codes().chunks(rules.cols()));
        let found = winning_line(&rows, rules.k(), &0).map(|line| (*line.mark, line.cells));
        let first = board.lines().next().map(|it| (it.player().code(), Vec::from_iter(it.cells())));
        match rules.k() {
            // The referee puts a run of one cell before a longer one from the same cell.
            1 => assert_eq!(found.map(|it| it.1[0]), first.map(|it| it.1[0]), "{board:?}"),
            _ => assert_eq!(found, first, "{board:?}"),
        }
        assert_eq!(Board::from_fn(rules, |cell| board.get(cell)), board);
    }
}

#[test]
fn any_rows_of_any_marks() {
    let cells = |cells: [(usize, usize); 2]| Vec::from(cells.map(Cell::from));
    let names = vec![vec![String::new(), "c".into()], vec!["c".into(), "a".into()]];
    assert_eq!(winning_line(&names, 2, &String::new()).unwrap().cells, cells([(0, 1), (1, 0)]));
    assert_eq!(winning_line(&[[None, Some(3)], [None, Some(3)]], 2, &None).unwrap().mark, &Some(3));
    assert_eq!(winning_line(&["X.O", "X", "XO"], 3, &b'.').unwrap().mark, &b'X');
    assert_eq!(winning_line(&[[1.5, 1.5]], usize::MAX, &0.0), None);
    assert_eq!(winning_line(&[[0; 0]; 0], 0, &0), None);
}

#[test]
fn a_guessed_k_stands_only_if_every_k_agrees() {
    let mut rng = Rng::with_seed(2);
    let mut refused = 0;
    for _ in 0..4000 {
        let side = rng.usize(6..=9);
        let rule = [LineRule::Freestyle, LineRule::Exact, LineRule::Caro][rng.usize(..3)];
        let under = |k| Rules::new(side, side, k).unwrap().with_rule(rule).unwrap();
        let board = random_board(&mut rng, under(side));
        let status = |k| Board::from_codes(board.codes(), under(k)).unwrap().status();
        let agrees = (4..side).all(|k| status(k) == board.status());
        assert_eq!(board.check_guess().is_ok(), agrees, "{board:?}");
        if rule == LineRule::Freestyle {
            assert_eq!(board.to_string().parse::<Board>().is_ok(), agrees, "{board:?}");
        }
        refused += usize::from(!agrees);
    }
    assert!((1000..3000).contains(&refused));
    let mut rows = [[None; 10]; 10];
    rows[0][..5].fill(Some(Player::X));
    assert!(Board::try_from(rows).is_err());
    assert!(Board::try_from(rows.map(|row| row.map(|it| it.map_or('.', |_| 'X')))).is_err());
}
