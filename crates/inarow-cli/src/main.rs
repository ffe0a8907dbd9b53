//! The `inarow` command.

mod brain;
mod flags;
mod input;
mod judge;
mod play;
mod pool;
mod positions;
mod proofs;
mod report;
mod terminal;
mod test;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use inarow::Rules;
use inarow_referee::{Problem, Question, Subject, printable};

use flags::Flags;
use input::Input;

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    match run().or_else(|error| terminal::allow_closed_pipe(error).map(|()| 0)) {
        Ok(code) => code.into(),
        Err(error) => {
            let worded =
                error.downcast_ref::<Problem>().map(|problem| flags::worded(problem, None));
            terminal::say(&format!("error: {}", worded.unwrap_or_else(|| format!("{error:#}"))));
            BAD_INPUT.into()
        }
    }
}

fn run() -> anyhow::Result<u8> {
    // Piskvork and Yixin-Board know an engine by its file's name, and cannot give it a command.
    let program = std::env::args_os().next().map(std::path::PathBuf::from).unwrap_or_default();
    let name = program.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    if name.starts_with("pbrain-") || name == "engine" {
        return brain::run().map(|()| 0);
    }
    // On Windows no shell expands a pattern such as *.psq.
    let matches = match flags::command().try_get_matches_from(wild::args_os()) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => return Ok(explain(&error)),
        Err(help) => return Ok(help.print().map(|()| 0)?),
    };
    let (command, matches) = matches.subcommand().unwrap_or(("", &matches));
    let flags = &Flags(matches);
    match command {
        "check" => judge::run(flags, Subject::Boards, None),
        "replay" => judge::run(flags, Subject::Games, None),
        "solve" => judge::run(flags, flags.subject(), Some(Question::Solve)),
        "analyse" => judge::run(flags, flags.subject(), Some(Question::Analyse)),
        "review" => {
            let chances = flags.is_set("chances");
            judge::run(flags, Subject::Games, Some(Question::Review { chances }))
        }
        "positions" => positions::run(flags),
        "prove" => proofs::prove(flags),
        "verify" => proofs::verify(flags),
        "test" => test::run(flags),
        "brain" => brain::run().map(|()| 0),
        "play" => play::run(flags).map(|()| 0),
        _ => {
            let mut script = Vec::new();
            if let Some(&shell) = matches.get_one::<clap_complete::Shell>("shell") {
                clap_complete::generate(shell, &mut flags::command(), "inarow", &mut script);
            }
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
    let has_command = flags::command().find_subcommand(first).is_some();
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
        let command =
            Input::all(&[&first.into()])[0].suitable_command().filter(|_| !has_command)?;
        Some(format!("{command} {}", words(args)))
    }
}
