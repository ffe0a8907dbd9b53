//! `inarow play`.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::time::Duration;

use inarow::{Game, Move, Player};
use inarow_prove::follow;
use inarow_referee::{
    RuleOptions, SearchOptions, Subject, Topic, Verdict, cell_name, play_typed, printable,
    rules_to_play, written,
};
use inarow_solve::Solver;

use crate::flags::Flags;
use crate::proofs;
use crate::terminal::{self, with_spinner};

/// A game claims nothing that rests on its proof, so it need not wait minutes for the checker.
const CHECKING: Duration = Duration::from_secs(3);
const MAX_LINE_BYTES: u64 = 1024;
const COMMANDS: &str = "  hint       who will win, and the best move
  undo       take back your last move
  pass       give up your turn, if the game allows it
  save FILE  write the game as SGF or JSON, which replay and review read
  quit       stop";

struct Table {
    game: Game,
    solver: Solver,
    options: SearchOptions<'static>,
    /// The side that the computer plays.
    opponent: Option<Player>,
}

pub fn run(flags: &Flags<'_>) -> anyhow::Result<()> {
    let (given, options, proof) =
        (flags.reading(Subject::Games)?.rules, flags.search()?, proofs::given(flags, CHECKING)?);
    let game = match &proof {
        Some(proof)
            if given == RuleOptions::default() || rules_to_play(&given)? == proof.start.rules() =>
        {
            proof.start.clone()
        }
        Some(proof) => anyhow::bail!("the proof is under other rules: {}", proof.start.rules()),
        None => Game::new(rules_to_play(&given)?),
    };
    let (rules, winner) = (game.rules(), proof.as_ref().and_then(|it| it.value.winner()));
    let side = flags.text("side").and_then(Player::named).or(winner.map(Player::opponent));
    let opponent = (flags.text("level").is_some() || proof.is_some())
        .then(|| side.unwrap_or(rules.first()).opponent());
    let mut table = Table { game, solver: options.solver(), options, opponent };
    let mut out = terminal::out();
    let how = match (rules.gravity(), rules.layers()) {
        (true, _) => "a column, such as 1",
        (_, 1) => "a cell, such as a1",
        _ => "a layer and a cell, such as 2a1",
    };
    writeln!(out, "Rules: {rules}.\nType {how}; or hint, undo, help or quit.")?;
    loop {
        let mut verdict = Verdict::of_game(table.game.clone());
        writeln!(out)?;
        let Some(turn) = verdict.turn.filter(|_| !verdict.dead) else {
            verdict.write_text(&mut out, terminal::picture())?;
            return Ok(out.flush()?);
        };
        verdict.write_drawing(&mut out, terminal::picture())?;
        writeln!(out)?;
        out.flush()?;
        if table.opponent == Some(turn) {
            let cell = match proof.as_ref().and_then(|proof| follow(proof, &table.game, turn)) {
                Some(cell) => cell,
                None => with_spinner(options, |it| verdict.choose_move(&mut table.solver, it))?,
            };
            table.game.play_move(cell.map_or(Move::Pass, Move::Play))?;
            let played = cell.map(|cell| format!("plays {}", cell_name(cell, rules)));
            writeln!(out, "{turn} {}.", played.as_deref().unwrap_or("passes"))?;
        } else if !table.ask(&mut verdict, turn, &mut out)? {
            return Ok(out.flush()?);
        }
    }
}

impl Table {
    /// Asks until the position changes. False if the player has left.
    fn ask(
        &mut self,
        verdict: &mut Verdict,
        turn: Player,
        out: &mut impl Write,
    ) -> anyhow::Result<bool> {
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
                    with_spinner(self.options, |it| verdict.solve(&mut self.solver, it))?;
                    let mut forecast =
                        verdict.sentences().into_iter().filter(|it| it.topic == Topic::Forecast);
                    forecast.try_for_each(|sentence| writeln!(out, "{}", sentence.text))?;
                }
                ("save", "") => terminal::say("name a file, as in: save game.sgf"),
                ("save", path) => match save(verdict, path) {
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
}

fn save(verdict: &Verdict, path: &str) -> anyhow::Result<()> {
    let is_sgf = verdict.rules().is_flat() && !path.to_lowercase().ends_with(".json");
    let text =
        written(|out| if is_sgf { verdict.write_sgf(out) } else { verdict.write_json(out) })?;
    anyhow::ensure!(
        is_sgf || !path.to_lowercase().ends_with(".sgf"),
        "SGF has no form for this game; name a .json file"
    );
    Ok(std::fs::write(path, text)?)
}

/// The next line, trimmed. From a pipe it is echoed, so that the output reads as a dialogue.
fn read_line(out: &mut impl Write) -> anyhow::Result<Option<String>> {
    let mut bytes = Vec::new();
    let count = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    anyhow::ensure!((count as u64) < MAX_LINE_BYTES, "a move is limited to {MAX_LINE_BYTES} bytes");
    let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    if count == 0 || !io::stdin().is_terminal() {
        writeln!(out, "{}", printable(&line))?;
        out.flush()?;
    }
    Ok((count > 0).then_some(line))
}
