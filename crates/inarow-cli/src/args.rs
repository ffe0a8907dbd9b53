//! The flags, and what they resolve to.

use std::ffi::OsString;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use inarow::{LineRule, Opening, Player, Rules};
use inarow_formats::{Cells, Order, ReadOptions, RuleOptions};

const EXAMPLES: &str = "Examples:
  inarow check OOO/XX/X
  inarow check --output csv boards.csv
  inarow replay --game connect4 4453
  inarow replay --summary tournament/
  inarow play --game gomoku

Exit codes: 0 all input was judged; 1 with --strict, something was not shown legal or
contradicted its record; 2 bad usage, or some input was unreadable.";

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
    /// Referee two people at one terminal
    Play(RuleArgs),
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
    /// Exit 1 unless everything is legal and agrees with its record or claim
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
