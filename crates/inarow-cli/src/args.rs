//! The flags, and what they resolve to.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use inarow::{LineRule, Opening, Player, Rules};
use inarow_formats::{Cells, Order, ReadOptions, RuleOptions};
use inarow_solve::{Level, Search, Solver};

const EXAMPLES: &str = "Examples:
  inarow check OOO/XX/X
  inarow check --output csv boards.csv
  inarow replay --game connect4 4453
  inarow replay --summary tournament/
  inarow solve --game connect4 --moves 4453
  inarow play --game gomoku --opponent medium

Exit codes: 0 all input was judged; 1 with --strict, something was not shown legal,
contradicted its record or stayed unsolved; 2 bad usage, or some input was unreadable.";

const CHECK_EXAMPLES: &str = "Examples:
  inarow check OOO/XX/X
  inarow check -k 3 XXX./OO../..../....
  inarow check --summary boards.txt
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

/// Who has won? A referee for tic-tac-toe, Connect Four, gomoku, renju and any k-in-a-row game.
#[derive(Parser)]
#[command(name = "inarow", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Judge boards: who has a line, and could play have reached it?
    #[command(after_help = CHECK_EXAMPLES)]
    Check(CheckArgs),
    /// Judge whole games, and point at the first bad move
    #[command(after_help = REPLAY_EXAMPLES)]
    Replay(ReplayArgs),
    /// Say who will win with perfect play, how soon, and by which move
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve(SolveArgs),
    /// Go through games move by move, and point at the one that lost
    Review(ReviewArgs),
    /// Play a friend or the computer
    Play(PlayArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct CheckArgs {
    /// Boards, or files of them; none, or -, reads standard input
    #[arg(value_name = "BOARD|FILE")]
    pub inputs: Vec<OsString>,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub boards: BoardArgs,
    #[command(flatten)]
    pub records: RecordArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// Move lists, files (move lists, tables, PSQ, SGF, PGN, ConnectX) or directories; none, or -,
    /// reads standard input
    #[arg(value_name = "MOVES|FILE|DIR")]
    pub inputs: Vec<OsString>,
    #[command(flatten)]
    pub report: ReportArgs,
    /// Print only the table of players
    #[arg(long, conflicts_with = "summary")]
    pub standings: bool,
    #[command(flatten)]
    pub moves: MoveArgs,
    #[command(flatten)]
    pub records: RecordArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args)]
pub struct SolveArgs {
    /// Boards, or files of them; none, or -, reads standard input
    #[arg(value_name = "BOARD|FILE")]
    pub inputs: Vec<OsString>,
    /// Read games, as replay does, and solve the last position of each
    #[arg(long)]
    pub moves: bool,
    /// Solve the empty board
    #[arg(long, conflicts_with = "inputs")]
    pub empty: bool,
    /// Who moves, whatever the counts of marks say
    #[arg(long, ignore_case = true, value_parser = player())]
    pub turn: Option<Player>,
    /// Give the value of every legal move
    #[arg(long)]
    pub all_moves: bool,
    /// Find who wins but not how soon, which is quicker
    #[arg(long)]
    pub weak: bool,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub boards: BoardArgs,
    #[command(flatten)]
    pub move_lists: MoveArgs,
    #[command(flatten)]
    pub records: RecordArgs,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args)]
pub struct ReviewArgs {
    /// Move lists, files or directories, as for replay
    #[arg(value_name = "MOVES|FILE|DIR")]
    pub inputs: Vec<OsString>,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub move_lists: MoveArgs,
    #[command(flatten)]
    pub records: RecordArgs,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args)]
pub struct PlayArgs {
    /// Play the computer
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["easy", "medium", "perfect"]).try_map(|name| Level::named(&name).ok_or("no such level")))]
    pub opponent: Option<Level>,
    /// Your side against the computer [default: the first to move]
    #[arg(long, ignore_case = true, requires = "opponent", value_parser = player())]
    pub side: Option<Player>,
    /// Makes the computer's choices repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// The limit for each position; inf for none
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    /// Threads change the time, never the answer
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The most that the table of positions may take
    #[arg(long, value_name = "MB", default_value = "64", value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// Leave out Connect Four's opening book
    #[arg(long)]
    no_book: bool,
}

fn player() -> impl TypedValueParser<Value = Player> {
    PossibleValuesParser::new(["x", "o"])
        .map(|name| if name.eq_ignore_ascii_case("x") { Player::X } else { Player::O })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds: &f64| *seconds >= 0.0)
        .ok_or("give a number of seconds")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

impl SearchArgs {
    pub fn solver(&self) -> Solver {
        // It takes on the rules of each position.
        Solver::new().with_memory(self.memory as usize).with_book(!self.no_book)
    }

    pub fn search(&self) -> Search<'static> {
        let mut search = Search::default();
        (search.time, search.threads) = (Some(self.time), self.threads.into());
        search
    }
}

#[derive(Args)]
pub struct BoardArgs {
    /// How the three marks are spelled
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true)]
    cells: Option<Cells>,
    /// The order of the cells; rows-up puts the first row at the bottom
    #[arg(long, default_value = "rows", value_parser = PossibleValuesParser::new(["rows", "rows-up", "columns-up"]).map(|name| Order::named(&name).unwrap_or_default()))]
    order: Order,
}

#[derive(Args)]
pub struct MoveArgs {
    /// The number of the first cell, row or column in a move list
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    base: Option<u8>,
    /// Column letters leave out i, as in Go
    #[arg(long)]
    skip_i: bool,
}

#[derive(Args)]
pub struct RecordArgs {
    /// The column or key that holds the board or the moves; or a table's columns, from 1, inclusive
    #[arg(long, value_name = "NAME|FROM-TO", value_parser = columns)]
    columns: Option<Columns>,
    /// Compare the result claimed in this column or key with the board
    #[arg(long, value_name = "COLUMN")]
    pub claim: Option<String>,
}

#[derive(Clone)]
enum Columns {
    Range(RangeInclusive<usize>),
    Name(String),
}

#[derive(Args, Clone, Copy)]
pub struct ReportArgs {
    /// How to write the results; svg draws one board or game
    #[arg(long, default_value = "text")]
    pub output: Output,
    /// Print only counts
    #[arg(long)]
    pub summary: bool,
    /// Exit 1 unless everything is legal, agrees with its record or claim, and is solved if asked
    #[arg(long)]
    pub strict: bool,
    /// Draw the picture without the verdict and the winning line, for a worksheet
    #[arg(long)]
    pub no_answer: bool,
}

#[derive(Args)]
#[command(
    next_help_heading = "Rules (each from its own flag, else the record, --game, or the board's shape)"
)]
pub struct RuleArgs {
    /// A named game
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = PossibleValuesParser::new(["tictactoe", "connect4", "gomoku", "renju", "caro"]).try_map(|name| Rules::named(&name)))]
    game: Option<Rules>,
    /// Rows and columns alike, up to 4096
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Rows, up to 4096
    #[arg(long, value_name = "R")]
    rows: Option<usize>,
    /// Columns, up to 4096
    #[arg(long, value_name = "C")]
    cols: Option<usize>,
    /// How many in a row win
    #[arg(short)]
    k: Option<usize>,
    /// Marks fall to the bottom of their column
    #[arg(long, overrides_with = "no_gravity")]
    gravity: bool,
    /// Marks stay where they are put
    #[arg(long)]
    no_gravity: bool,
    /// Which runs win
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["freestyle", "exact", "caro", "renju"]).try_map(|name| name.parse::<LineRule>()))]
    rule: Option<LineRule>,
    /// Who moves first; either is for bare boards only [default: x]
    #[arg(long, ignore_case = true)]
    first: Option<First>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Output {
    Text,
    Json,
    Csv,
    Svg,
    Sgf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum First {
    X,
    O,
    Either,
}

fn columns(text: &str) -> Result<Columns, &'static str> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    match (from.trim().parse(), to.trim().parse()) {
        (Ok(from @ 1..), Ok(to)) if from <= to => Ok(Columns::Range(from..=to)),
        _ if text.contains(char::is_alphabetic) => Ok(Columns::Name(text.into())),
        _ => Err("give a name, or the first and the last column, counting from 1, as in 2-10"),
    }
}

impl RuleArgs {
    pub fn for_boards(&self) -> anyhow::Result<RuleOptions> {
        let mut options = RuleOptions::default();
        (options.game, options.k, options.rule) = (self.game, self.k, self.rule);
        (options.rows, options.cols) = (self.rows.or(self.size), self.cols.or(self.size));
        options.gravity = (self.gravity || self.no_gravity).then_some(self.gravity);
        options.first =
            self.first.map(|first| if first == First::O { Player::O } else { Player::X });
        if self.first == Some(First::Either) {
            options.opening = Opening::Either;
        }
        options.check()?;
        Ok(options)
    }

    pub fn for_games(&self) -> anyhow::Result<RuleOptions> {
        anyhow::ensure!(
            self.first != Some(First::Either),
            "--first either is for bare boards only; give x or o"
        );
        self.for_boards()
    }
}

impl RecordArgs {
    pub fn options(
        &self,
        rules: RuleOptions,
        boards: Option<&BoardArgs>,
        moves: Option<&MoveArgs>,
    ) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.rules, options.claim) = (rules, self.claim.clone());
        match self.columns.clone() {
            Some(Columns::Range(range)) => options.columns = Some(range),
            Some(Columns::Name(name)) => options.column_name = Some(name),
            None => {}
        }
        if let Some(boards) = boards {
            (options.cells, options.order) = (boards.cells.clone(), boards.order);
        }
        if let Some(moves) = moves {
            (options.base, options.skip_i) = (moves.base, moves.skip_i);
        }
        options
    }
}
