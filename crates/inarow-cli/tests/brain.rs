//! The Gomocup protocol, spoken to a running engine.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use inarow::{Cell, Game, Rules};

struct Engine(Child, BufReader<ChildStdout>);

impl Engine {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let out = BufReader::new(child.stdout.take().unwrap());
        Self(child, out)
    }

    fn new() -> Self {
        Self::start(Command::new(env!("CARGO_BIN_EXE_inarow")).arg("brain"))
    }

    fn ask(&mut self, lines: &str) -> String {
        write!(self.0.stdin.as_mut().unwrap(), "{}\r\n", lines.replace('\n', "\r\n")).unwrap();
        let mut answer = String::new();
        self.1.read_line(&mut answer).unwrap();
        answer.trim().into()
    }

    fn end(mut self) {
        assert_eq!(self.ask("END"), "");
        assert!(self.0.wait().unwrap().success());
    }
}

#[test]
fn two_engines_play_a_whole_game_of_renju() {
    let (mut engines, mut game) = ([Engine::new(), Engine::new()], Game::new(Rules::RENJU));
    for engine in &mut engines {
        assert_eq!(engine.ask("INFO timeout_turn 30\nSTART 15\nINFO rule 4"), "OK");
    }
    let mut request = "BEGIN".to_owned();
    while game.turn().is_some() {
        let answer = engines[game.history().len() % 2].ask(&request);
        let (x, y) = answer.split_once(',').expect(&answer);
        game.play(Cell::new(y.parse().unwrap(), x.parse().unwrap())).unwrap();
        request = format!("TURN {answer}");
    }
    assert_eq!(engines[game.history().len() % 2].ask(&request), "ERROR the game is over");
    engines.into_iter().for_each(Engine::end);
}

#[test]
fn it_takes_a_win_and_shuns_a_forbidden_point() {
    let mut engine = Engine::new();
    assert_eq!(engine.ask("info timeout_turn 0\nyxshowinfo\nstart 20 15"), "OK");
    let six = "0,3,1\n9,9,2\n1,3,1\n9,11,2\n2,3,1\n19,0,2\n4,3,1\n19,14,2\n5,3,1\n12,5,2";
    assert_eq!(engine.ask(&format!("BOARD\n{six}\nDONE")), "3,3");
    assert_eq!(
        engine.ask(&format!("INFO rule 2\nyxboard\n{six}\ndone\nyxshowforbid")),
        "FORBID 0303."
    );
    let answer = engine.ask(&format!("INFO timeout_turn 600000\nboard\n{six}\ndone\nyxstop"));
    assert!(answer != "3,3" && answer.contains(','), "{answer}");
    assert_eq!(engine.ask(&format!("TAKEBACK {answer}")), "OK");
    assert_eq!(engine.ask("RESTART"), "OK");
    assert_eq!(engine.ask("yxhashclear\nyxshowforbid"), "FORBID .");
    engine.end();
}

#[test]
fn a_bad_line_gets_one_answer_and_changes_nothing() {
    let mut engine = Engine::new();
    let long = "TURN ".to_owned() + &"7".repeat(10_000);
    assert_eq!(engine.ask("BEGIN"), "ERROR START must come first");
    assert_eq!(engine.ask("INFO timeout_turn 0\nSTART 15"), "OK");
    assert_eq!(engine.ask("BEGIN"), "7,7");
    for line in [
        "START 2",
        "START x",
        "TURN 7,7",
        "TURN 15,0",
        "TURN -1,2",
        "TURN 1",
        "TAKEBACK 0,0",
        &long,
        "BOARD\n1,1,1\n1,1,2\nDONE",
        "BOARD\n1,1,3\nwhat\nDONE",
        "INFO rule 3\nBEGIN",
    ] {
        assert!(engine.ask(line).starts_with("ERROR "), "{line}");
    }
    assert!(engine.ask("INFO rule 0\nINFO folder C:\\x\nSWAP2BOARD").starts_with("UNKNOWN"));
    assert_eq!(engine.ask("TAKEBACK 7,7"), "OK");
    engine.end();
}

#[test]
fn a_program_named_pbrain_is_the_engine() {
    let name = format!("pbrain-inarow{}", std::env::consts::EXE_SUFFIX);
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_file(&path);
    std::fs::hard_link(env!("CARGO_BIN_EXE_inarow"), &path).unwrap();
    let mut engine = Engine::start(&mut Command::new(path));
    assert!(engine.ask("ABOUT").starts_with("name=\"inarow\", version="));
    engine.end();
}
