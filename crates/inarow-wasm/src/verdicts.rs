//! What can be made of a verdict, given as its JSON.

use inarow_referee::{Picture, Standings, Verdict, written};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::convert::{Result, facts, json, player};

fn with_found(verdict: &str, found: &str, turn: Option<String>) -> Result<Verdict> {
    let mut verdict = Verdict::from_json(verdict)?;
    verdict.add_found(found, player(turn)?)?;
    Ok(verdict)
}

/// Gives the sentences and the labels.
#[wasm_bindgen]
pub fn explain(verdict: &str, found: &str, turn: Option<String>) -> Result<String> {
    let verdict = with_found(verdict, found, turn)?;
    Ok(json(&(verdict.sentences(), verdict.labels())))
}

#[wasm_bindgen]
pub fn svg(verdict: &str, found: &str, turn: Option<String>, no_answer: bool) -> Result<String> {
    let verdict = with_found(verdict, found, turn)?;
    Ok(written(|out| verdict.write_svg(out, Picture { no_answer, colour: false }))?)
}

#[wasm_bindgen]
pub fn sgf(verdict: &str) -> Result<String> {
    let verdict = Verdict::from_json(verdict)?;
    Ok(written(|out| verdict.write_sgf(out))?)
}

#[wasm_bindgen(js_name = moveOrder)]
pub fn move_order(verdict: &str) -> Result<String> {
    Ok(json(&Verdict::from_json(verdict)?.move_order()))
}

/// The stored game up to its last good move.
#[wasm_bindgen(js_name = gameOf)]
pub fn game_of(verdict: &str) -> Result<String> {
    Ok(json(&Verdict::from_json(verdict)?.game()))
}

/// Takes a verdict a line, and gives the rows and any note on the games that they leave out.
#[wasm_bindgen]
pub fn standings(verdicts: &str, unreadable: u32) -> Result<String> {
    let mut standings = Standings::default();
    for verdict in verdicts.lines() {
        standings.add(&Verdict::from_json(verdict)?);
    }
    Ok(json(&(standings.rows(), standings.note(unreadable.into()).as_ref().map(facts))))
}
