//! The commands and their flags. What a flag means is decided by the option of its name.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, value_parser};
use inarow::{LineRule, Rules};
use inarow_referee::{
    Hint, Kind, Problem, Question, READING, RULE_KEYS, ReadOptions, SearchOptions, Subject,
    read_options,
};
use inarow_solve::Level;
use serde_json::Value;

const EXAMPLES: &str = "Examples:
  inarow check OOO/XX/X
  inarow check --output winner boards.txt
  inarow replay --game connect4 4453
  inarow replay --summary tournament/
  inarow solve --game connect4 --moves 4453
  inarow analyse --game gomoku --moves h8i9j8
  inarow play --game gomoku --opponent medium
  inarow test --game connect4 -- python my_check.py

Exit codes: 0 all input was judged; 1 with --strict, something was not shown legal,
contradicted its record or stayed unsolved; 2 bad usage, or some input was unreadable.";

const CHECK_EXAMPLES: &str = "Examples:
  inarow check OOO/XX/X
  inarow check -k 3 XXX./OO../..../....
  inarow check --output winner boards.txt
  inarow check --cells 0,1,-1 --columns 2-10 --output csv export.csv
  inarow check --claim winner answers.csv
  inarow check -- -X-/-O-/---";

const REPLAY_EXAMPLES: &str = "Examples:
  inarow replay 'b2 a3 c1'
  inarow replay --game connect4 4453
  inarow replay --game renju h8i9j10
  inarow replay --output svg game.sgf > game.svg
  inarow replay --summary --strict tournament/
  inarow replay --standings tournament/";

const SOLVE_EXAMPLES: &str = "Examples:
  inarow solve --all-moves X../.../..O
  inarow solve --game connect4 --moves 4453
  inarow solve --empty --size 4 -k 3
  inarow solve --game renju --turn x puzzle.txt";

const ANALYSE_EXAMPLES: &str = "Examples:
  inarow analyse --game gomoku --moves h8i9j8
  inarow analyse --game renju --moves --top 5 --time 10 game.sgf
  inarow analyse --game ultimate --empty";

const POSITIONS_EXAMPLES: &str = "Examples:
  inarow positions all --canonical
  inarow positions random --game gomoku --count 1000 --seed 1
  inarow positions puzzles --game connect4 --win-in 3 --output json";

const TEST_EXAMPLES: &str = "The program reads a board a line, such as XO./.X./O.X, until its input ends. For each it
prints a line: X, O, draw or nobody.

Examples:
  inarow test -- python my_check.py
  inarow test --game connect4 --input json --cells null,red,yellow -- node check.js

Exit codes: 0 no mistake was found; 1 a mistake; 2 the program crashed, hung or gave no usable answer.";

const SEARCH: [&str; 11] = [
    "turn",
    "top",
    "all_moves",
    "weak",
    "variation",
    "time",
    "threads",
    "memory",
    "book",
    "level",
    "seed",
];

fn named(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name.replace('_', "-")).help(help)
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    named(name, help).action(ArgAction::SetTrue)
}

fn text(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    named(name, help).value_name(value)
}

fn file(name: &'static str, help: &'static str) -> Arg {
    text(name, "FILE", help).value_parser(value_parser!(PathBuf))
}

fn choice(name: &'static str, values: &[&'static str], help: &'static str) -> Arg {
    named(name, help).ignore_case(true).value_parser(PossibleValuesParser::new(values.to_vec()))
}

fn inputs(value: &'static str, help: &'static str) -> Arg {
    Arg::new("inputs")
        .value_name(value)
        .help(help)
        .num_args(0..)
        .action(ArgAction::Append)
        .value_parser(value_parser!(OsString))
}

fn rules() -> [Arg; 12] {
    let flags = [
        choice("game", &Vec::from_iter(Rules::names()), "A named game").value_name("NAME"),
        text("size", "N", "Rows and columns alike, up to 4096"),
        text("rows", "R", "Rows, up to 4096"),
        text("cols", "C", "Columns, up to 4096"),
        text("layers", "N", "Layers of a 3-D board, up to 64"),
        Arg::new("k").short('k').value_name("K").help("How many in a row win"),
        switch("gravity", "Marks fall to the bottom of their column").overrides_with("no_gravity"),
        switch("no_gravity", "Marks stay where they are put"),
        switch("prefer_record", "Use these rules only for records that state none"),
        switch("misere", "Whoever makes a line loses"),
        choice("rule", &LineRule::ALL.map(LineRule::name), "Which runs win"),
        choice(
            "first",
            &["x", "o", "either"],
            "Who moves first; either is for bare boards only [default: x]",
        ),
    ];
    flags.map(|flag| {
        flag.help_heading(
            "Rules (each from its own flag, else the record, --game, or the board's shape)",
        )
    })
}

fn boards() -> [Arg; 3] {
    [
        text("next_board", "0-8|any", "In ultimate, the small board to play in next"),
        text("cells", "EMPTY,X,O", "How the three marks are spelled").allow_hyphen_values(true),
        choice(
            "order",
            &["rows", "rows-up", "columns-up", "small-boards"],
            "The order of the cells; rows-up puts the first row at the bottom",
        ),
    ]
}

fn moves() -> [Arg; 2] {
    [
        text("base", "0|1", "The number of the first cell, row or column in a move list"),
        switch("skip_i", "Column letters leave out i, as in Go"),
    ]
}

fn search() -> [Arg; 4] {
    let flags = [
        text("time", "SECONDS", "The limit for each position, or inf for none [default: 10]"),
        text("threads", "N", "Threads change the time, never a proven answer [default: 1]"),
        text("memory", "MB", "The most that the table of positions may take [default: 64]"),
        switch("no_book", "Leave out Connect Four's opening book"),
    ];
    flags.map(|flag| flag.help_heading("Search"))
}

/// A command that reports on each record of its inputs.
fn reporting(name: &'static str, about: &'static str, outputs: &[&'static str]) -> Command {
    Command::new(name).about(about).args(rules()).args([
        choice("output", outputs, "How to write the results; svg draws one board or game").ignore_case(false).default_value("text"),
        switch("summary", "Print only counts"),
        switch("strict", "Exit 1 unless everything is legal, agrees with its record or claim, and is solved if asked"),
        switch("no_answer", "Draw the picture without the verdict and the winning line, for a worksheet"),
        text("columns", "NAME|FROM-TO", "The column or key that holds the board or the moves; or a table's columns, from 1, inclusive"),
        text("claim", "COLUMN", "Compare the result claimed in this column or key with the board"),
    ])
}

/// How `solve`, `analyse` and `prove` are told a position.
fn position() -> [Arg; 3] {
    [
        switch("moves", "Read games, as replay does, and take the last position of each"),
        switch("empty", "Take the empty board").conflicts_with("inputs"),
        choice("turn", &["x", "o"], "Who moves, whatever the counts of marks say"),
    ]
}

fn text_or_json() -> Arg {
    choice("output", &["text", "json"], "How to write the report")
        .ignore_case(false)
        .default_value("text")
}

fn prove() -> Command {
    let to = file(
        "to",
        "Where to write it, gzipped if the name ends in .gz; an unfinished proof there is taken up",
    );
    let prove =
        Command::new("prove").about("Write a proof of who will win, which anyone can check");
    let prove = prove.args([
        to.required(true),
        file(
            "with",
            "Reuse the work in this proof of another position, finished or not; may be repeated",
        )
        .action(ArgAction::Append),
        text_or_json(),
        inputs("BOARD|FILE", "One board, or a file that has one"),
    ]);
    let prove = prove.args(position()).args(boards()).args(moves()).args(search()).args(rules());
    let prove = prove.mut_arg("threads", |it| {
        it.help("They change the time, and which proof is found [default: all]")
    });
    prove.mut_arg("time", |it| it.help("The limit for this run [default: none]"))
}

fn analyse(outputs: &[&'static str]) -> Command {
    let about = "Say who stands better, and list the best moves; what is not proven is an opinion";
    let analyse = reporting("analyse", about, outputs).alias("analyze").args(position()).args([
        text("top", "N", "How many of the best moves to give [default: 3]"),
        inputs("BOARD|FILE", "Boards, or files of them; none, or -, reads standard input"),
    ]);
    let analyse = analyse.args(boards()).args(moves()).args(search()).after_help(ANALYSE_EXAMPLES);
    analyse.mut_arg("time", |it| {
        it.help("The limit for each position, or inf for none").default_value("2")
    })
}

fn positions() -> Command {
    let kind = Arg::new("kind").required(true).ignore_case(true).value_parser(Kind::NAMES);
    Command::new("positions").about("Print legal positions, without repeats").args([
        kind.help("Every one, those of random play, those that break win checks, or wins in so many moves"),
        text("marks", "FROM-TO", "Only positions with so many marks"),
        switch("canonical", "Only one of each set of symmetric positions"),
        text("count", "N", "How many random positions or puzzles [default: 100]"),
        text("win_in", "N", "The winner's moves in a puzzle [default: 2]"),
        text("seed", "N", "Makes the positions repeatable"),
        choice("output", &["text", "json", "csv"], "Boards alone, or verdicts").ignore_case(false).default_value("text"),
    ])
}

fn test() -> Command {
    let program = Arg::new("program")
        .value_name("PROGRAM")
        .required(true)
        .num_args(1..)
        .trailing_var_arg(true);
    Command::new("test").about("Find a board on which your own win check is wrong").args([
        program
            .value_parser(value_parser!(OsString))
            .help("The program and its arguments, which run without a shell"),
        choice("input", &["text", "json"], "How the program gets its boards [default: text]"),
        text("cells", "EMPTY,X,O", "Its three marks [default: .,X,O in text and 0,1,2 in JSON]")
            .allow_hyphen_values(true),
        text("time", "SECONDS", "How long it may neither read nor answer [default: 10]"),
        text("seed", "N", "Tries other random positions [default: 0]"),
        text_or_json(),
    ])
}

pub fn command() -> Command {
    let outputs = ["text", "json", "csv", "svg", "sgf", "winner"];
    let board_inputs =
        || inputs("BOARD|FILE", "Boards, or files of them; none, or -, reads standard input");
    let game_inputs = || {
        inputs(
            "MOVES|FILE|DIR",
            "Move lists, files (move lists, tables, PSQ, SGF, PGN, ConnectX) or directories; none, or -, reads standard input",
        )
    };
    let check =
        reporting("check", "Judge boards: who has won, and could play have reached it?", &outputs);
    let move_order =
        || choice("order", &["rows", "small-boards"], "How the numbers of ultimate's cells count");
    let replay =
        reporting("replay", "Judge whole games, and point at the first bad move", &outputs)
            .arg(switch("standings", "Print only the table of players").conflicts_with("summary"));
    let solve = reporting(
        "solve",
        "Say who will win with perfect play, how soon, and by which move",
        &outputs[..5],
    )
    .args(position())
    .args([
        file("proof", "Take the answers that this proof has from it").conflicts_with("all_moves"),
        switch("all_moves", "Give the value of every legal move"),
        switch("weak", "Find who wins but not how soon, which is quicker"),
        switch("no_variation", "Do not search on for one way that the win may go"),
    ]);
    let review = reporting(
        "review",
        "Go through games move by move, and point at the one that lost",
        &outputs[..5],
    )
    .arg(switch("chances", "Also say who stood better in each position, within one more --time"));
    let play = Command::new("play").about("Play a friend or the computer").args([
        choice("level", &Level::ALL.map(Level::name), "Play the computer").long("opponent"),
        choice("side", &["x", "o"], "Your side against the computer [default: the first to move]")
            .requires("computer"),
        text("seed", "N", "Makes the computer's choices repeatable"),
        file("proof", "Let the computer play by this proof, from its position"),
    ]);
    let verify = Command::new("verify").about("Check a proof, without the solver");
    let proof_file =
        Arg::new("file").value_name("FILE").required(true).value_parser(value_parser!(PathBuf));
    let brain = Command::new("brain").about("Play gomoku or renju over the Gomocup protocol");
    let shell = Arg::new("shell").required(true).value_parser(value_parser!(clap_complete::Shell));
    Command::new("inarow")
        .about("Who has won? A referee for tic-tac-toe, Connect Four, gomoku, renju and any k-in-a-row game")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            check.arg(board_inputs()).args(boards()).after_help(CHECK_EXAMPLES),
            replay.arg(game_inputs()).args(moves()).arg(move_order()).after_help(REPLAY_EXAMPLES),
            solve.arg(board_inputs()).args(boards()).args(moves()).args(search()).after_help(SOLVE_EXAMPLES),
            analyse(&outputs[..5]),
            review.arg(game_inputs()).args(moves()).arg(move_order()).args(search()),
            prove(),
            verify.args([proof_file.help("A file from prove"), text_or_json()]),
            play.group(ArgGroup::new("computer").args(["level", "proof"]).multiple(true)).args(search()).args(rules()),
            positions().args(rules()).after_help(POSITIONS_EXAMPLES),
            test().args(rules()).after_help(TEST_EXAMPLES),
            brain,
            Command::new("completions").about("Print a completion script for a shell").arg(shell),
        ])
}

/// The flags that one command was given. One that the command lacks counts as left out.
pub struct Flags<'a>(pub &'a ArgMatches);

impl Flags<'_> {
    pub fn is_set(&self, name: &str) -> bool {
        matches!(self.0.try_get_one(name), Ok(Some(true)))
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.try_get_one::<String>(name).ok()?.map(String::as_str)
    }

    pub fn path(&self, name: &str) -> Option<&Path> {
        self.0.try_get_one::<PathBuf>(name).ok()?.map(PathBuf::as_path)
    }

    pub fn value(&self, name: &str) -> Value {
        let number = |text: &str| text.parse().map_or_else(|_| text.into(), Value::Number);
        let whole = |text: &str| text.trim().parse::<u64>().ok();
        match (name, self.text(name)) {
            (_, None) if self.is_set(&format!("no_{name}")) => false.into(),
            (_, None) => self.is_set(name).then_some(true).into(),
            ("cells", Some(text)) => text.split(',').collect(),
            ("columns" | "marks", Some(text)) if !text.contains(char::is_alphabetic) => {
                let (first, last) = text.split_once('-').unwrap_or((text, text));
                [first, last].map(number).into()
            }
            ("columns" | "claim", Some(text)) => text.into(),
            ("time", Some(text)) => match text.parse::<f64>() {
                Ok(f64::INFINITY) => "inf".into(),
                seconds => {
                    seconds.ok().filter(|it| it.is_finite()).map_or(text.into(), Value::from)
                }
            },
            (_, Some(text)) => whole(text).map_or_else(|| number(text), Value::from),
        }
    }

    /// What a command that takes positions reads them from.
    pub fn subject(&self) -> Subject {
        if self.is_set("moves") { Subject::Games } else { Subject::Boards }
    }

    pub fn reading(&self, subject: Subject) -> Result<ReadOptions, Problem> {
        let names = RULE_KEYS.into_iter().chain(READING);
        read_options(names.map(|name| (name, self.value(name))), subject)
    }

    pub fn search(&self) -> Result<SearchOptions<'static>, Problem> {
        SearchOptions::new(SEARCH.map(|name| (name, self.value(name))))
    }
}

/// A problem in words, with the flags that follow its hints. `solve` and `analyse` read games by a flag of their own.
pub fn worded(problem: &Problem, question: Option<Question>) -> String {
    inarow_referee::worded(problem, |hint| match hint {
        Hint::Cells => "--cells EMPTY,X,O".into(),
        Hint::TheseCells(cells) => format!("--cells {}", cells.join(",")),
        Hint::Size => "--size, or --rows and --cols".into(),
        Hint::Rules => "--rows, --cols and -k".into(),
        Hint::K => "-k".into(),
        Hint::Game(name) => format!("--game {name}"),
        Hint::Rule => "--rule".into(),
        Hint::ThisRule(rule) => format!("--rule {rule}"),
        Hint::First(player) => format!("--first {}", player.name()),
        Hint::Turn => "--turn x or --turn o".into(),
        Hint::NextBoard => "--next-board, from 0 to 8 or any".into(),
        Hint::Columns => "--columns NAME or --columns FROM-TO".into(),
        Hint::Order(order) => format!("--order {}", order.name()),
        Hint::Base(base) => format!("--base {base}"),
        Hint::SkipI => "--skip-i".into(),
        Hint::Replay if question == Some(Question::Solve) => "inarow solve --moves".into(),
        Hint::Replay if question == Some(Question::Analyse) => "inarow analyse --moves".into(),
        Hint::Replay => "inarow replay".into(),
        Hint::Check | Hint::Many => "inarow check".into(),
        Hint::Planes => "inarow.from_planes, in Python".into(),
    })
}
