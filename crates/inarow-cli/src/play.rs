//! `inarow play`.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use inarow::{Game, Rules};
use inarow_formats::{Verdict, play_typed};

use crate::{report, terminal};

const MAX_LINE_BYTES: u64 = 1024;

pub fn run(rules: Rules) -> anyhow::Result<()> {
    let (mut game, mut out) = (Game::new(rules), terminal::out());
    let how = if rules.gravity() { "a column, such as 1" } else { "a cell, such as a1" };
    writeln!(out, "Rules: {rules}.\nType {how}; or undo, pass or quit.")?;
    loop {
        let verdict = Verdict::of_game(&game);
        writeln!(out)?;
        let Some(turn) = game.turn().filter(|_| !game.is_dead()) else {
            report::draw(&mut out, &verdict, &Default::default())?;
            return Ok(out.flush()?);
        };
        terminal::draw_board(&mut out, &verdict, Vec::new())?;
        writeln!(out)?;
        loop {
            write!(out, "{turn} to move: ")?;
            out.flush()?;
            let Some(typed) = read_line(&mut out)? else { return Ok(out.flush()?) };
            let complaint = match typed.to_lowercase().as_str() {
                "" => continue,
                "quit" | "q" | "exit" => return Ok(()),
                "undo" if game.undo().is_some() => break,
                "undo" => "there is no move to undo".into(),
                _ => match play_typed(&mut game, &typed) {
                    Ok(Ok(_)) => break,
                    Ok(Err(refusal)) => format!("{typed} is refused: {refusal}"),
                    Err(error) => error.to_string(),
                },
            };
            terminal::say(&complaint);
        }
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
