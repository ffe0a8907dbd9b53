//! Rules, canonical text, and the names that other programs rely on.

use inarow::{Board, Cell, Game, Legality, LineRule, Move, MoveError, Player, Rules, Status};

fn message<T: std::fmt::Debug>(result: Result<T, impl ToString>) -> String {
    result.map_err(|error| error.to_string()).unwrap_err()
}

#[test]
fn rules_have_limits() {
    assert_eq!(message(Rules::new(0, 3, 3)), "a side must be from 1 to 4096, not 0");
    assert_eq!(message(Rules::new(3, 4097, 3)), "a side must be from 1 to 4096, not 4097");
    assert_eq!(
        message(Rules::new(3, 5, 6)),
        "the number in a row must be from 1 to the longer side, 5, not 6"
    );
    assert!(Rules::new(3, 3, 0).is_err() && Rules::new(1, 4096, 4096).is_ok());
    assert!(
        Rules::RENJU.with_gravity(true).is_err() && Rules::RENJU.with_first(Player::O).is_err()
    );
    assert!(Rules::TIC_TAC_TOE.with_rule(LineRule::Renju).is_err());
}

#[test]
fn shapes_give_their_usual_games() {
    assert_eq!(Rules::by_shape(6, 7), Ok(Rules::CONNECT_FOUR));
    for (side, k) in [(1, 1), (3, 3), (14, 14), (15, 5), (19, 5), (20, 5), (21, 21)] {
        assert_eq!(Rules::by_shape(side, side), Rules::new(side, side, k));
    }
    assert_eq!(message(Rules::by_shape(7, 6)), "no game is usual on a 7×6 board");
}

#[test]
fn names_read_back() {
    for name in ["tictactoe", "connect4", "gomoku", "renju", "caro"] {
        assert_eq!(Rules::named(name).unwrap().name(), Some(name));
    }
    assert_eq!(Rules::new(4, 4, 4).unwrap().name(), None);
    for name in ["freestyle", "exact", "caro", "renju"] {
        assert_eq!(name.parse::<LineRule>().unwrap().to_string(), name);
    }
    assert!(Rules::named("chess").is_err() && "loose".parse::<LineRule>().is_err());
    assert_eq!(Rules::CONNECT_FOUR.to_string(), "6×7, 4 in a row, freestyle, gravity, X first");
}

#[test]
fn codes_and_kinds_are_fixed() {
    for (code, name) in (0..).zip(["ongoing", "x_wins", "o_wins", "both", "draw"]) {
        let status = Status::from_code(code).unwrap();
        assert_eq!((status.code(), status.to_string()), (code, name.into()));
    }
    assert_eq!((Status::from_code(5), Legality::Undecided.code()), (None, 2));
    use MoveError::*;
    let errors = [PlayedAfterEnd, NoGravity, OffBoard, Occupied, ColumnFull, Floating];
    let kinds =
        ["played_after_end", "no_gravity", "off_board", "occupied", "column_full", "floating"];
    assert_eq!(errors.map(MoveError::kind), kinds);
    assert_eq!(MoveError::Forbidden(inarow::Forbidden::Overline).kind(), "forbidden");
}

#[test]
fn bad_text_names_its_place() {
    assert_eq!(message("XO./.é./...".parse::<Board>()), "'é' at [1, 1] is not X, O or .");
    assert_eq!(
        message(Board::from_text("/XOXO/", Rules::TIC_TAC_TOE)),
        "row 1, counting from 0, has more than 3 cells"
    );
    assert_eq!(message(Board::from_text("XO/X", Rules::TIC_TAC_TOE)), "expected 3 rows, found 2");
    assert!("".parse::<Board>().is_err());
    assert_eq!("OOO/XX/".parse::<Board>().unwrap().to_string(), "OOO/XX./...");
}

#[test]
fn cells_off_the_board_are_refused() {
    let mut board = Board::new(Rules::TIC_TAC_TOE);
    for cell in [(3, 0), (0, 3), (usize::MAX, usize::MAX)].map(Cell::from) {
        assert_eq!(board.set(cell, Player::X).unwrap_err().cell, cell);
        assert_eq!(board.get(cell), None);
    }
    assert_eq!(<(usize, usize)>::from(Cell::new(1, 2)), (1, 2));
    assert!(Board::from_codes([0; 8], Rules::TIC_TAC_TOE).is_err());
    assert!(Board::from_codes([3; 9], Rules::TIC_TAC_TOE).is_err());
}

#[test]
fn debug_output_shows_the_position() {
    let game = Game::from_board("X../.../...".parse().unwrap(), Player::O);
    assert!(format!("{game:?}").contains("X../.../...; 3×3"));
}

#[test]
fn every_way_to_make_a_board_gives_the_same_one() {
    let board: Board = "XXX/OO./...".parse().unwrap();
    let texts = ["xxx/oo", "xxxoo....", "XXX\r\nOO.\r\n...\r\n", "\n    XXX\n    OO.\n    ...\n  "];
    assert_eq!(Board::from_text("xxx/oo/", Rules::TIC_TAC_TOE).as_ref(), Ok(&board));
    assert!(texts[0].parse::<Board>().is_err());
    texts[1..].iter().for_each(|text| assert_eq!(text.parse().as_ref(), Ok(&board), "{text}"));
    let [x, o] = [Some(Player::X), Some(Player::O)];
    assert_eq!(Board::try_from([[x, x, x], [o, o, None], [None; 3]]).as_ref(), Ok(&board));
    assert_eq!(Board::try_from([['x'; 3], ['O', 'o', '_'], [' ', '.', '-']]).as_ref(), Ok(&board));
    assert_eq!(board.winner(), Some(Player::X));
    assert_eq!(".".repeat(42).parse::<Board>().unwrap().rules(), Rules::CONNECT_FOUR);
    assert!(Board::try_from([[x; 4]; 2]).is_err() && Board::try_from([['?'; 3]; 3]).is_err());
}

#[test]
fn a_space_is_never_taken_for_an_empty_cell_or_dropped_as_one() {
    for text in [" X \nOO \nXXO", "XO \nOX \n   ", "X.\nOO.\n...", "X O .\n. . .\n. . ."] {
        assert!(text.parse::<Board>().is_err(), "{text}");
    }
}

#[test]
fn a_pass_is_a_move_only_in_five_in_a_row_without_gravity() {
    let falling_five = Rules::GOMOKU.with_gravity(true).unwrap();
    for rules in [Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR, falling_five] {
        let mut game = Game::new(rules);
        assert_eq!(game.play_move(Move::Pass).map_err(MoveError::kind), Err("no_pass"));
        assert_eq!((game.undo(), game.pass()), (None, Ok(Status::Ongoing)));
    }
    for rules in [Rules::GOMOKU, Rules::RENJU, Rules::CARO] {
        assert_eq!(Game::new(rules).play_move(Move::Pass), Ok(Status::Ongoing));
    }
}
