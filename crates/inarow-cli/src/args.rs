//! The flags, and what they resolve to.

use std::ffi::OsString;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use inarow::{LineRule, Player, Rules};
use inarow_formats::{BoardOptions, Cells, Order, RuleOptions};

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
  inarow check -- -X-/-O-/---";

const REPLAY_EXAMPLES: &str = "Examples:
  inarow replay 'b2 a3 c1'
  inarow replay --game connect4 4453
  inarow replay --game renju h8i9j10
  inarow replay --output svg game.sgf > game.svg
  inarow replay --summary --strict tournament/";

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
    /// How the three marks are spelled
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true)]
    cells: Option<Cells>,
    /// The columns of a table that hold the cells, from 1, inclusive
    #[arg(long, value_name = "FROM-TO", value_parser = column_range)]
    columns: Option<RangeInclusive<usize>>,
    /// The order of the cells in a board written as one row
    #[arg(long, default_value = "rows")]
    order: CellOrder,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// Move lists, files (move lists, PSQ, SGF) or directories; none, or -, reads standard input
    #[arg(value_name = "MOVES|FILE|DIR")]
    pub inputs: Vec<OsString>,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args, Clone, Copy)]
pub struct ReportArgs {
    /// How to write the results; svg draws one board or game
    #[arg(long, default_value = "text")]
    pub output: Output,
    /// Print only counts
    #[arg(long)]
    pub summary: bool,
    /// Exit 1 unless everything is legal and agrees with its record
    #[arg(long)]
    pub strict: bool,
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
    /// Who moves first; either is for check only [default: x]
    #[arg(long, ignore_case = true)]
    first: Option<First>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Output {
    Text,
    Json,
    Csv,
    Svg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum First {
    X,
    O,
    Either,
}

#[derive(Clone, Copy, ValueEnum)]
enum CellOrder {
    Rows,
    ColumnsUp,
}

fn column_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    match (from.trim().parse(), to.trim().parse()) {
        (Ok(from @ 1..), Ok(to)) if from <= to => Ok(from..=to),
        _ => Err("give the first and the last column, counting from 1, as in 2-10"),
    }
}

impl RuleArgs {
    fn options(&self) -> anyhow::Result<RuleOptions> {
        let mut options = RuleOptions::default();
        (options.game, options.k, options.rule) = (self.game, self.k, self.rule);
        (options.rows, options.cols) = (self.rows.or(self.size), self.cols.or(self.size));
        options.gravity = (self.gravity || self.no_gravity).then_some(self.gravity);
        options.first =
            self.first.map(|first| if first == First::O { Player::O } else { Player::X });
        options.check()?;
        Ok(options)
    }

    pub fn for_games(&self) -> anyhow::Result<RuleOptions> {
        anyhow::ensure!(
            self.first != Some(First::Either),
            "--first either is for check only; give x or o"
        );
        self.options()
    }
}

impl CheckArgs {
    pub fn options(&self) -> anyhow::Result<BoardOptions> {
        let mut options = BoardOptions::default();
        options.rules = self.rules.options()?;
        (options.cells, options.columns) = (self.cells.clone(), self.columns.clone());
        options.order = match self.order {
            CellOrder::Rows => Order::Rows,
            CellOrder::ColumnsUp => Order::ColumnsUp,
        };
        Ok(options)
    }

    pub fn either_first(&self) -> bool {
        self.rules.first == Some(First::Either)
    }
}
