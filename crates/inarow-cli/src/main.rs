//! The `inarow` command.

mod args;
mod check;
mod counts;
mod input;
mod play;
mod replay;
mod report;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, error::ErrorKind};
use inarow_formats::printable;

use args::{Cli, Command};

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    match run() {
        Ok(code) => code.into(),
        // Whoever was reading has seen enough.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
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
        Command::Check(args) => check::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Play(rules) => play::run(rules.for_games()?.resolve_without_board()?).map(|()| 0),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "inarow", &mut script);
            Ok(io::stdout().write_all(&script).map(|()| 0)?)
        }
    }
}

fn explain(error: &clap::Error) -> u8 {
    let mut stderr = io::stderr();
    error.to_string().lines().for_each(|line| _ = writeln!(stderr, "{}", printable(line)));
    let like_a_board = |arg: &String| {
        arg.len() > 2
            && arg.starts_with('-')
            && arg.chars().all(|c| "-./_ XOxo012RYBWrybw\n".contains(c))
    };
    let board = std::env::args_os().filter_map(|arg| arg.into_string().ok()).find(like_a_board);
    if let (ErrorKind::UnknownArgument, Some(board)) = (error.kind(), board) {
        terminal::say(&format!(
            "hint: put -- before a board that begins with a dash: inarow check -- {board}"
        ));
    }
    BAD_INPUT
}
