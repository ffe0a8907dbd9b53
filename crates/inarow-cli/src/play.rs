//! `inarow play`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal, Read, Write};

use inarow::{Game, Player};
use inarow_formats::{Verdict, cell_name, play_typed};
use inarow_solve::{Level, Search, Solver};

use crate::args::PlayArgs;
use crate::{report, solve, terminal};

const MAX_LINE_BYTES: u64 = 1024;
const COMMANDS: &str = "  hint       who will win, and the best move
  undo       take back your last move
  pass       give up your turn
  save FILE  write the game as SGF, which replay and review read
  quit       stop";

struct Table<'a> {
    game: Game,
    solver: Solver,
    search: Search<'a>,
    /// The side that the computer plays, and how well.
    opponent: Option<(Player, Level)>,
    seed: u64,
}

pub fn run(args: &PlayArgs) -> anyhow::Result<()> {
    let rules = args.rules.for_games()?.resolve_without_board()?;
    let mut table = Table {
        game: Game::new(rules),
        solver: args.search.solver(),
        search: args.search.search(),
        opponent: args.opponent.map(|level| (args.side.unwrap_or(rules.first()).opponent(), level)),
        seed: args.seed.unwrap_or_else(|| RandomState::new().hash_one(0)),
    };
    let mut out = terminal::out();
    let how = if rules.gravity() { "a column, such as 1" } else { "a cell, such as a1" };
    writeln!(out, "Rules: {rules}.\nType {how}; or hint, undo, help or quit.")?;
    loop {
        let verdict = Verdict::of_game(&table.game);
        writeln!(out)?;
        let Some(turn) = verdict.turn().filter(|_| !verdict.dead()) else {
            report::draw(&mut out, &verdict, &Default::default())?;
            return Ok(out.flush()?);
        };
        terminal::draw_board(&mut out, &verdict, Vec::new())?;
        writeln!(out)?;
        match table.opponent.filter(|&(side, _)| side == turn) {
            Some((_, level)) => table.answer(turn, level, &mut out)?,
            None if table.ask(turn, &mut out)? => {}
            None => return Ok(out.flush()?),
        }
    }
}

impl Table<'_> {
    fn think<T>(&mut self, about: impl FnOnce(&mut Solver, &Game, &Search<'_>) -> T) -> T {
        let (spinner, mut search) = (terminal::Spinner::default(), self.search);
        let tick = || spinner.tick();
        search.interrupt = Some(&tick);
        about(&mut self.solver, &self.game, &search)
    }

    fn answer(&mut self, turn: Player, level: Level, out: &mut impl Write) -> anyhow::Result<()> {
        out.flush()?;
        let seed = self.seed;
        match self.think(|solver, game, search| solver.choose(game, level, seed, search)) {
            Some(cell) => writeln!(
                out,
                "{turn} plays {}.",
                self.game.play(cell).map(|_| cell_name(cell, self.game.rules()))?
            )?,
            None => writeln!(out, "{}", self.game.pass().map(|_| format!("{turn} passes."))?)?,
        }
        Ok(())
    }

    /// Asks until the position changes. False if the player has left.
    fn ask(&mut self, turn: Player, out: &mut impl Write) -> anyhow::Result<bool> {
        loop {
            write!(out, "{turn} to move: ")?;
            out.flush()?;
            let Some(typed) = read_line(out)? else { return Ok(false) };
            let (command, path) = typed.split_once(' ').unwrap_or((&typed, ""));
            // Against the computer, its answer is taken back too.
            let steps = 1 + usize::from(self.opponent.is_some());
            match (command.to_lowercase().as_str(), path.trim()) {
                ("", _) => {}
                ("quit" | "q" | "exit", "") => return Ok(false),
                ("help" | "?", "") => writeln!(out, "{COMMANDS}")?,
                ("hint", "") => {
                    let solution = self.think(Solver::solve);
                    writeln!(
                        out,
                        "{}",
                        solve::forecast(&Verdict::of_game(&self.game), &self.game, &solution)
                    )?;
                }
                ("save", "") => terminal::say("name a file, as in: save game.sgf"),
                ("save", path) => match self.save(path) {
                    Ok(()) => writeln!(out, "Saved.")?,
                    Err(error) => terminal::say(&format!("cannot save {path}: {error}")),
                },
                ("undo", "") if self.game.history().len() < steps => {
                    terminal::say("there is no move to undo")
                }
                ("undo", "") => return Ok((0..steps).all(|_| self.game.undo().is_some())),
                _ => match play_typed(&mut self.game, &typed) {
                    Ok(Ok(_)) => return Ok(true),
                    Ok(Err(refusal)) => terminal::say(&format!("{typed} is refused: {refusal}")),
                    Err(error) => terminal::say(&error.to_string()),
                },
            }
        }
    }

    fn save(&self, path: &str) -> io::Result<()> {
        let mut sgf = Vec::new();
        Verdict::of_game(&self.game).write_sgf(&mut sgf)?;
        std::fs::write(path, sgf)
    }
}

/// The next line, trimmed. From a pipe it is echoed, so that the output reads as a dialogue.
fn read_line(out: &mut impl Write) -> anyhow::Result<Option<String>> {
    let mut bytes = Vec::new();
    let count = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    anyhow::ensure!((count as u64) < MAX_LINE_BYTES, "a move is limited to {MAX_LINE_BYTES} bytes");
    let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    if count == 0 || !io::stdin().is_terminal() {
        writeln!(out, "{}", inarow_formats::printable(&line))?;
        out.flush()?;
    }
    Ok((count > 0).then_some(line))
}
