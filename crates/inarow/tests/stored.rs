//! Golden samples of every stored form. Each must open in every later release: add, never edit.

use std::fmt::Debug;

use inarow::{Board, Cell, Game, LineRule, Player, Rules, Status, methods::table};
use serde::{Serialize, de::DeserializeOwned};

const RULES: &str = r#"{"rows":2,"cols":4,"k":3,"gravity":true,"rule":"caro","first":"o"}"#;
const BOARD: &str = r#"{"rules":{"rows":2,"cols":4,"k":3,"gravity":true,"rule":"caro","first":"o"},"board":"..../O..X"}"#;
const GAME: &str = r#"{"start":{"rules":{"rows":2,"cols":4,"k":3,"gravity":true,"rule":"caro","first":"o"},"board":"..../O..X"},"turn":"x","moves":[[0,3],null,[1,1]]}"#;

fn board() -> Board {
    let rules = Rules::new(2, 4, 3).and_then(|rules| {
        rules.with_gravity(true)?.with_rule(LineRule::Caro)?.with_first(Player::O)
    });
    Board::from_codes([0, 0, 0, 0, 2, 0, 0, 1], rules.unwrap()).unwrap()
}

#[test]
fn board_text_and_keys() {
    assert_eq!(Board::from_text("..../O..X", board().rules()), Ok(board()));
    assert_eq!(board().to_string(), "..../O..X");
    assert_eq!(table::board(2349, board().rules()), Ok(board()));
    assert_eq!(table::key(&board()), Ok(2349));
}

fn assert_stored<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, text: &str) {
    assert_eq!(serde_json::from_str::<T>(text).unwrap(), value);
    assert_eq!(serde_json::to_string(&value).unwrap(), text);
}

#[test]
fn serde_forms() {
    let mut game = Game::from_board(board(), Player::X);
    game.drop_in(3).and(game.pass()).and(game.drop_in(1)).unwrap();
    assert_stored(board().rules(), RULES);
    assert_stored(board(), BOARD);
    assert_stored(game, GAME);
    assert_stored(Cell::new(1, 2), "[1,2]");
    assert_stored(Status::ALL, r#"["ongoing","x_wins","o_wins","both","draw"]"#);
    assert_stored(
        [LineRule::Freestyle, LineRule::Exact, LineRule::Renju],
        r#"["freestyle","exact","renju"]"#,
    );
}

#[test]
fn loading_validates() {
    assert!(serde_json::from_str::<Rules>(&RULES.replace(r#""k":3"#, r#""k":5"#)).is_err());
    assert!(serde_json::from_str::<Rules>(&RULES.replace("caro", "renju")).is_err());
    assert!(serde_json::from_str::<Board>(&BOARD.replace("O..X", "O..XX")).is_err());
    assert!(serde_json::from_str::<Status>(r#""won""#).is_err());
    let error = serde_json::from_str::<Game>(&GAME.replace("[1,1]", "[1,0]")).unwrap_err();
    assert!(error.to_string().starts_with("move 3: the cell is already taken"));
}

#[test]
fn many_games() {
    let text = r#"{"rules":{"rows":3,"cols":3,"k":3,"gravity":false,"rule":"freestyle","first":"x"},"autoreset":false,"illegal":"lose","boards":"X............XO...","final_boards":"X.................","players":"XX","games":"X."}"#;
    let mut env: inarow::batch::VectorEnv = serde_json::from_str(text).unwrap();
    assert_eq!(serde_json::to_string(&env).unwrap(), text);
    assert_eq!(env.rewards(), [[1.0, -1.0], [0.0, 0.0]]);
    env.step(&[1, 5]).unwrap();
    assert_eq!(env.rewards(), [[0.0, 0.0], [-1.0, 1.0]]);
}

#[test]
fn the_other_games() {
    let cube = r#"{"rows":4,"cols":4,"k":4,"gravity":false,"rule":"freestyle","first":"x","layers":4,"misere":true}"#;
    assert_stored(Rules::QUBIC.with_misere(true).unwrap(), cube);
    assert_eq!(postcard::from_bytes(&[4, 4, 4, 0, 4, 0, 1, 4, 0, 0, 0]), Ok(Rules::QUBIC));
    assert_eq!(postcard::from_bytes(&[15, 15, 5, 0, 3, 0]), Ok(Rules::RENJU));
    let mut game = Game::new(Rules::ULTIMATE).with_next_board(inarow::NextBoard::Only(4));
    game.play(Cell::new(3, 5)).unwrap();
    let rules = r#"{"rows":9,"cols":9,"k":3,"gravity":false,"rule":"freestyle","first":"x","ultimate":true}"#;
    let board = ["........."; 9].join("/");
    assert_stored(
        game,
        &format!(
            r#"{{"start":{{"rules":{rules},"board":"{board} 4"}},"turn":"x","moves":[[3,5]]}}"#
        ),
    );
}
