//! The `inarow` command.

mod args;
mod input;
mod judge;
mod play;
mod report;
mod solve;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, error::ErrorKind};
use inarow::Rules;
use inarow_formats::printable;

use args::{Cli, Command};
use input::Input;

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    match run().or_else(|error| terminal::allow_closed_pipe(error).map(|()| 0)) {
        Ok(code) => code.into(),
        Err(error) => {
            terminal::say(&format!("error: {error:#}"));
            BAD_INPUT.into()
        }
    }
}

fn run() -> anyhow::Result<u8> {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(error) if error.use_stderr() => return Ok(explain(&error)),
        Err(help) => return Ok(help.print().map(|()| 0)?),
    };
    match command {
        Command::Check(args) => judge::check(&args),
        Command::Replay(args) => judge::replay(&args),
        Command::Solve(args) => solve::solve(&args),
        Command::Review(args) => solve::review(&args),
        Command::Play(args) => play::run(&args).map(|()| 0),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "inarow", &mut script);
            Ok(io::stdout().write_all(&script).map(|()| 0)?)
        }
    }
}

/// Prints a usage error, with the command that was probably meant in place of clap's guess.
fn explain(error: &clap::Error) -> u8 {
    let args: Vec<_> =
        std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    let meant = meant(&args).filter(|_| {
        matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand)
    });
    let (text, mut stderr) = (error.to_string(), io::stderr());
    let lines = text.lines().take(if meant.is_some() { 1 } else { usize::MAX });
    lines.for_each(|line| _ = writeln!(stderr, "{}", printable(line)));
    if let Some(meant) = meant {
        terminal::say(&format!("hint: try: inarow {meant}"));
    }
    BAD_INPUT
}

fn meant(args: &[String]) -> Option<String> {
    let quoted =
        |arg: &String| match arg.chars().all(|c| c.is_alphanumeric() || "-./_,=".contains(c)) {
            true => arg.clone(),
            false => format!("'{}'", arg.replace('\'', "'\\''")),
        };
    let words = |args: &[String]| Vec::from_iter(args.iter().map(quoted)).join(" ");
    let is_dashed_board = |arg: &String| {
        arg.len() > 2
            && arg.starts_with('-')
            && arg.chars().all(|c| "-./_ XOxo012RYBWrybw\n".contains(c))
    };
    let first = args.first()?;
    let has_command = Cli::command().find_subcommand(first).is_some();
    if let Some(at) = args.iter().position(is_dashed_board) {
        let command = if has_command { "" } else { "check " };
        let rest =
            words(&[&args[..at], &args[at + 1..], &["--".into(), args[at].clone()]].concat());
        Some(format!("{command}{rest}"))
    } else if first == "play" {
        let at = args
            .iter()
            .position(|arg| Rules::named(arg).is_ok())
            .filter(|&at| !args[at - 1].starts_with('-'))?;
        Some(words(&[&args[..at], &["--game".into()], &args[at..]].concat()))
    } else if Rules::named(first).is_ok() {
        Some(format!("play --game {}", words(args)))
    } else {
        let command = Input::all(&[first.into()])[0].suitable_command().filter(|_| !has_command)?;
        Some(format!("{command} {}", words(args)))
    }
}
