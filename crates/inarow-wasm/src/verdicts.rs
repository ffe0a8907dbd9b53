//! What can be made of a stored verdict.

use std::io;

use inarow_formats::{Picture, Standings, Verdict};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::bounded::Bounded;
use crate::convert::{Result, json};

fn written(write: impl FnOnce(&mut Bounded) -> io::Result<()>) -> Result<String> {
    let mut out = Bounded::default();
    write(&mut out)?;
    Ok(out.into_text())
}

#[wasm_bindgen]
pub fn sentences(verdict: &str) -> Result<String> {
    Ok(json(&Verdict::from_stored(verdict)?.sentences()))
}

#[wasm_bindgen]
pub fn svg(verdict: &str, no_answer: bool) -> Result<String> {
    let (verdict, mut picture) = (Verdict::from_stored(verdict)?, Picture::default());
    picture.no_answer = no_answer;
    written(|out| verdict.write_svg_with(out, &picture))
}

#[wasm_bindgen]
pub fn sgf(verdict: &str) -> Result<String> {
    let verdict = Verdict::from_stored(verdict)?;
    written(|out| verdict.write_sgf(out))
}

#[wasm_bindgen(js_name = moveOrder)]
pub fn move_order(verdict: &str) -> Result<String> {
    Ok(json(&Verdict::from_stored(verdict)?.move_order()))
}

/// The stored game up to its last good move.
#[wasm_bindgen(js_name = gameOf)]
pub fn game_of(verdict: &str) -> Result<String> {
    Ok(json(&Verdict::from_stored(verdict)?.game()))
}

/// Takes a stored verdict a line, and gives the rows and how many games they leave out.
#[wasm_bindgen]
pub fn standings(verdicts: &str) -> Result<String> {
    let mut standings = Standings::default();
    for verdict in verdicts.lines() {
        standings.add(&Verdict::from_stored(verdict)?);
    }
    Ok(json(&(standings.rows(), standings.left_out())))
}
