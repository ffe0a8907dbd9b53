//! The Gomocup protocol, spoken to a running engine.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use inarow::{Cell, Game, Rules};

/// The last field has the messages that came before the last answer.
struct Engine(Child, BufReader<ChildStdout>, Vec<String>);

impl Engine {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let out = BufReader::new(child.stdout.take().unwrap());
        Self(child, out, Vec::new())
    }

    fn new() -> Self {
        Self::start(Command::new(env!("CARGO_BIN_EXE_inarow")).arg("brain"))
    }

    fn ask(&mut self, lines: &str) -> String {
        write!(self.0.stdin.as_mut().unwrap(), "{}\r\n", lines.replace('\n', "\r\n")).unwrap();
        self.2.clear();
        for line in (&mut self.1).lines().map(Result::unwrap) {
            match line.strip_prefix("MESSAGE ") {
                Some(message) => self.2.push(message.into()),
                None => return line,
            }
        }
        String::new()
    }

    /// The number after `word` in the last message that has one.
    fn last(&self, word: &str) -> u64 {
        let rest = self.2.iter().rev().find_map(|it| it.split_once(word)).unwrap().1;
        rest.split([' ', '%']).nth(1).unwrap().parse().unwrap()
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
    assert_eq!(engine.ask("info timeout_turn 0\nyxshowinfo\nstart 15 20"), "OK");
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
    for rule in ["2", "8"] {
        let answer = engine.ask(&format!("INFO rule {rule}\nBEGIN"));
        assert!(answer.starts_with(&format!("ERROR rule {rule} ")), "{answer}");
    }
    assert!(
        engine.ask("INFO rule 0\nINFO folder C:\\x\nSWAP2BOARD\n1,1\nDONE").starts_with("ERROR")
    );
    assert!(engine.ask("yxblockpath\n1,1\n2,2\ndone").starts_with("UNKNOWN"));
    assert!(engine.ask("yxquerydatabaseall\n7,7\ndone\nABOUT").starts_with("name="));
    assert_eq!(engine.ask("TAKEBACK 7,7"), "OK");
    engine.end();
}

const OPENING: &str = "board\n2,2,2\n3,3,1\n2,4,2\ndone";
const FOR_EVER: &str = "INFO timeout_turn 2000000\nSTART 15";

#[test]
fn limits_on_nodes_depth_and_the_games_time_end_a_search() {
    let mut engine = Engine::new();
    assert_eq!(engine.ask(FOR_EVER), "OK");
    engine.ask(&format!("INFO max_node 10000\n{OPENING}"));
    assert!((5000..20_000).contains(&engine.last("nodes")), "{:?}", engine.2);
    assert!((1..100).contains(&engine.last("chance")) && engine.2.len() > 2);
    assert!(engine.2.iter().all(|it| it.contains("(opinion)")), "{:?}", engine.2);
    engine.ask(&format!("INFO max_node -1\nINFO max_depth 5\n{OPENING}"));
    assert_eq!(engine.last("depth"), 5);
    assert_eq!(
        engine.ask("INFO max_depth 0\nINFO timeout_match 100000000\nINFO time_left 100\nSTART 15"),
        "OK"
    );
    engine.ask(OPENING);
    assert!(engine.last("nodes") < 5000, "{:?}", engine.2);
    engine.end();
}

#[test]
fn a_forced_move_takes_no_thought() {
    let mut engine = Engine::new();
    assert_eq!(engine.ask(FOR_EVER), "OK");
    assert_eq!(engine.ask("board\n0,0,2\n9,9,1\n0,1,2\n14,0,1\n0,2,2\n0,14,1\n0,3,2\ndone"), "0,4");
    engine.end();
}

#[test]
fn yixin_board_gets_its_best_moves_and_none_that_it_has_blocked() {
    let mut engine = Engine::new();
    assert_eq!(engine.ask("info show_detail 1\nyxshowinfo\nINFO max_node 5000\nstart 20 10"), "OK");
    assert!(engine.2[0].starts_with("INFO MAX_THREAD_NUM "));
    let four = "yxboard\n5,15,1\n0,0,2\n5,16,1\n0,2,2\n5,17,1\n0,4,2\n5,18,1\n5,14,2\ndone";
    assert_eq!(engine.ask(&format!("{four}\nyxnbest 3")), "5,19");
    let [first, _, third, best] = engine.2.last_chunk().unwrap();
    assert!(
        first.starts_with("(1) ") && first.contains("100% (proven)") && first.ends_with("line t5"),
        "{first}"
    );
    assert!(third.starts_with("(3) ") && best == "REALTIME BEST 5,19", "{:?}", engine.2);
    let answer = engine.ask(&format!("yxblock\n5,19\ndone\n{four}\nyxnbest 1"));
    assert!(answer != "5,19" && answer.contains(','), "{answer}");
    assert_eq!(engine.ask(&format!("yxblockundo\n5,19\ndone\n{four}\nyxsearchdefend")), "5,19");
    engine.end();
}

#[test]
fn in_swap2_it_proposes_three_stones_and_takes_the_better_side() {
    let mut engine = Engine::new();
    assert_eq!(engine.ask("INFO max_node 2000\nSTART 15"), "OK");
    let stones = engine.ask("SWAP2BOARD\nDONE").replace(' ', "\n");
    assert_eq!(stones.lines().count(), 3);
    engine.ask(&format!("SWAP2BOARD\n{stones}\nDONE"));
    assert!((25..=75).contains(&engine.last("chance")), "{stones} {:?}", engine.2);
    assert_eq!(engine.ask("SWAP2BOARD\n7,7\n0,0\n8,8\nDONE"), "SWAP");
    let answer = engine.ask("SWAP2BOARD\n0,0\n7,7\n14,0\n8,8\n0,14\nDONE");
    assert_eq!(engine.ask(&format!("TAKEBACK {answer}")), "OK");
    engine.end();
}

#[test]
fn a_program_named_as_a_manager_expects_is_the_engine() {
    for name in ["pbrain-inarow", "engine"] {
        let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
        let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        _ = std::fs::remove_file(&path);
        std::fs::hard_link(env!("CARGO_BIN_EXE_inarow"), &path).unwrap();
        let mut engine = Engine::start(Command::new(path).arg("--force-utf8"));
        assert!(engine.ask("ABOUT").starts_with("name=\"inarow\", version="));
        engine.end();
    }
}
