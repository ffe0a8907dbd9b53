//! `inarow brain`: a gomoku and renju engine that speaks the Gomocup protocol.

mod command;
mod dialect;
mod limits;
mod player;
mod swap2;

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{OnceLock, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use inarow_referee::printable;

use command::{Block, Command};
use player::{Brain, Stone};

/// The rest of a longer line is dropped.
const MOST_LINE_BYTES: u64 = 4096;
const MOST_LISTED: usize = 10_000;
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

fn say(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(line))
}

pub fn run() -> Result<()> {
    let (mut brain, mut lines) = (Brain::default(), lines().fuse());
    // An unknown command may be followed by a block of points, and one answer does for all of it.
    let mut is_skipping = false;
    while let Some(line) = lines.next() {
        let command = command::parse(&line);
        let was_skipping = is_skipping;
        is_skipping = matches!(command, Ok(Command::Unknown | Command::Query | Command::Listed))
            && line != "done";
        if was_skipping && matches!(command, Ok(Command::Listed)) {
            continue;
        }
        brain.dialect.is_yixin |= line.starts_with("yx");
        let answers = command.and_then(|it| obey(&mut brain, it, &mut lines));
        answers
            .unwrap_or_else(|error| vec![format!("ERROR {error}")])
            .iter()
            .try_for_each(|it| say(it))?;
    }
    Ok(())
}

/// The lines that answer a command.
fn obey(
    brain: &mut Brain,
    command: Command,
    lines: &mut impl Iterator<Item = String>,
) -> Result<Vec<String>> {
    let (asked, dialect, ok) = (Instant::now(), brain.dialect, |()| "OK".into());
    let answer = match command {
        Command::Start { rows, cols, is_row_first } => {
            brain.start(rows, cols)?;
            brain.dialect.is_row_first = is_row_first;
            brain.dialect.is_yixin |= is_row_first;
            ok(())
        }
        Command::Restart => brain.restart().map(ok)?,
        Command::TakeBack(point) => brain.take_back(dialect.cell(point)).map(ok)?,
        Command::Begin => brain.play(1, asked)?,
        Command::Best(top) => brain.play(top, asked)?,
        Command::Turn(point) => {
            let cell = dialect.cell(point);
            brain.add(Stone { cell, is_own: false })?;
            // A command that fails changes nothing, so that it can be sent again.
            brain.play(1, asked).inspect_err(|_| _ = brain.take_back(cell))?
        }
        Command::Block(block) => {
            return Ok(Vec::from_iter(obey_block(brain, block, listed(lines)?, asked)?));
        }
        Command::About => format!(r#"name="inarow", version="{}""#, env!("CARGO_PKG_VERSION")),
        Command::ShowLimits => {
            let threads = std::thread::available_parallelism().map_or(1, usize::from);
            let size = (limits::MOST_MEGABYTES << 10).ilog2();
            return Ok(vec![
                format!("MESSAGE INFO MAX_THREAD_NUM {threads}"),
                format!("MESSAGE INFO MAX_HASH_SIZE {size}"),
            ]);
        }
        Command::ShowForbidden => {
            let game = brain.game()?;
            let points = game.board().forbidden_points().map(|(cell, _)| dialect.point(cell));
            format!(
                "FORBID {}.",
                String::from_iter(points.map(|[first, second]| format!("{first:02}{second:02}")))
            )
        }
        Command::Listed | Command::Unknown => "UNKNOWN command".into(),
        Command::Info(key, setting) => {
            brain.set(key, setting);
            return Ok(Vec::new());
        }
        Command::UnbarAll => {
            brain.barred.clear();
            return Ok(Vec::new());
        }
        Command::ClearTable => {
            brain.solver.clear();
            return Ok(Vec::new());
        }
        Command::Stop | Command::End | Command::Query => return Ok(Vec::new()),
    };
    Ok(vec![answer])
}

fn obey_block(
    brain: &mut Brain,
    block: Block,
    lines: Vec<String>,
    asked: Instant,
) -> Result<Option<String>> {
    let dialect = brain.dialect;
    let cells = || {
        Result::<Vec<_>>::from_iter(lines.iter().map(|it| Ok(dialect.cell(command::point(it)?))))
    };
    match block {
        Block::Board { then_moves } => {
            let stone = |(point, is_own)| Stone { cell: dialect.cell(point), is_own };
            brain.set_up(
                lines.iter().map(|it| command::stone(it).map(stone)).collect::<Result<_>>()?,
            )?;
            return then_moves.then(|| brain.play(1, asked)).transpose();
        }
        Block::Swap2 => return brain.swap2(cells()?, asked).map(Some),
        Block::Bar => {
            brain.barred.extend(cells()?);
            brain.barred.sort_unstable();
            brain.barred.dedup();
        }
        Block::Unbar => {
            let cells = cells()?;
            brain.barred.retain(|it| !cells.contains(it));
        }
    }
    Ok(None)
}

/// The lines up to `DONE`. All are read before any is judged, so that one error answers them.
fn listed(lines: &mut impl Iterator<Item = String>) -> Result<Vec<String>> {
    let mut listed = Vec::new();
    for line in lines {
        if line == "done" {
            ensure!(listed.len() <= MOST_LISTED, "there are more than {MOST_LISTED} points");
            return Ok(listed);
        } else if listed.len() <= MOST_LISTED {
            listed.push(line);
        }
    }
    anyhow::bail!("a list of points must end with DONE")
}
