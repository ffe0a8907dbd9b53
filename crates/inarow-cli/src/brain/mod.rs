//! `inarow brain`: a gomoku and renju engine that speaks the Gomocup protocol.

mod command;
mod player;

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{OnceLock, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use inarow_referee::printable;

use command::{Command, Stone};
use player::Brain;

/// The rest of a longer line is dropped.
const MOST_LINE_BYTES: u64 = 4096;
const MOST_STONES: usize = 10_000;
/// How long a search may go on after `END`, so that a script that is piped in still gets good moves.
const GRACE: Duration = Duration::from_millis(500);

/// The stops that have been read but not yet reached, and when `END` was read.
static STOPS: AtomicUsize = AtomicUsize::new(0);
static ENDED: OnceLock<Instant> = OnceLock::new();

/// Reads on a thread of its own, so that a search can be stopped.
fn lines() -> impl Iterator<Item = String> {
    let (sender, receiver) = mpsc::sync_channel(1024);
    std::thread::spawn(move || -> Option<()> {
        loop {
            let (mut bytes, mut input) = (Vec::new(), io::stdin().lock());
            input.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes).ok()?;
            if *bytes.last()? != b'\n' {
                input.skip_until(b'\n').ok()?;
            }
            let line = String::from_utf8_lossy(&bytes)
                .trim_start_matches('\u{feff}')
                .trim()
                .to_lowercase();
            match command::parse(&line) {
                Ok(Command::Stop) => _ = STOPS.fetch_add(1, Relaxed),
                Ok(Command::End) => _ = ENDED.set(Instant::now()),
                _ => {}
            }
            sender.send(line).ok()?;
        }
    });
    receiver.into_iter().take_while(|line| line != "end").filter(|line| {
        let is_stop = line == "yxstop";
        STOPS.fetch_sub(is_stop.into(), Relaxed);
        !is_stop && !line.is_empty()
    })
}

fn is_stopped() -> bool {
    STOPS.load(Relaxed) > 0 || ENDED.get().is_some_and(|ended| ended.elapsed() > GRACE)
}

pub fn run() -> Result<()> {
    let (mut brain, mut lines) = (Brain::new(), lines().fuse());
    while let Some(line) = lines.next() {
        let answer = command::parse(&line).and_then(|it| obey(&mut brain, it, &mut lines));
        if let Some(answer) = answer.unwrap_or_else(|error| Some(format!("ERROR {error}"))) {
            writeln!(io::stdout(), "{}", printable(&answer))?;
        }
    }
    Ok(())
}

/// The answer to a command, if it has one.
fn obey(
    brain: &mut Brain,
    command: Command,
    lines: &mut impl Iterator<Item = String>,
) -> Result<Option<String>> {
    let (asked, ok) = (Instant::now(), |()| Some("OK".into()));
    let play = |brain: &mut Brain| brain.play(asked, &is_stopped).map(player::name).map(Some);
    match command {
        Command::Start { rows, cols } => brain.start(rows, cols).map(ok),
        Command::Restart => brain.restart().map(ok),
        Command::TakeBack(cell) => brain.take_back(cell).map(ok),
        Command::Begin => play(brain),
        Command::Turn(cell) => {
            brain.add(Stone { cell, is_own: false })?;
            // A command that fails changes nothing, so that it can be sent again.
            play(brain).inspect_err(|_| _ = brain.take_back(cell))
        }
        Command::Board { then_moves } => {
            brain.set_up(stones(lines)?)?;
            if then_moves { play(brain) } else { Ok(None) }
        }
        Command::About => {
            Ok(Some(format!(r#"name="inarow", version="{}""#, env!("CARGO_PKG_VERSION"))))
        }
        Command::ShowForbidden => {
            let game = brain.game()?;
            let points = game
                .board()
                .forbidden_points()
                .map(|(it, _)| format!("{:02}{:02}", it.col, it.row));
            Ok(Some(format!("FORBID {}.", String::from_iter(points))))
        }
        Command::Info(key, setting) => {
            brain.set(key, setting);
            Ok(None)
        }
        Command::ClearTable => {
            brain.solver.clear();
            Ok(None)
        }
        Command::Stop | Command::End | Command::Silent => Ok(None),
        Command::Unknown => Ok(Some("UNKNOWN command".into())),
    }
}

/// The stones up to `DONE`. All their lines are read, even after a bad one, so that one error answers them.
fn stones(lines: &mut impl Iterator<Item = String>) -> Result<Vec<Stone>> {
    let mut stones = Vec::new();
    for line in lines {
        if line == "done" {
            ensure!(stones.len() <= MOST_STONES, "there are more than {MOST_STONES} stones");
            return stones.into_iter().collect();
        } else if stones.len() <= MOST_STONES {
            stones.push(command::stone(&line));
        }
    }
    anyhow::bail!("BOARD must end with DONE")
}
