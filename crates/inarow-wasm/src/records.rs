//! The verdicts of one text or file.

use std::io::Write;

use inarow_referee::{Input, Note, Referee, Subject, Unread, Verdict, read_options};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::bounded::Bounded;
use crate::convert::{self, Result, facts, json};

/// Judges the first `most` boards or games of a text; with no `most`, it must hold exactly one.
#[wasm_bindgen(js_name = readText)]
pub fn read_text(
    text: &str,
    name: Option<String>,
    options: &str,
    games: bool,
    most: Option<u32>,
) -> Result<String> {
    read(Input::text(text), name, options, games, most)
}

/// The same for a file's bytes.
#[cfg(feature = "formats")]
#[wasm_bindgen(js_name = readBytes)]
pub fn read_bytes(
    bytes: &[u8],
    name: Option<String>,
    options: &str,
    games: bool,
    most: Option<u32>,
) -> Result<String> {
    read(Input::bytes(bytes), name, options, games, most)
}

/// Gives `{"records", "notes", "routine"}`.
fn read(
    input: Input<'_>,
    name: Option<String>,
    options: &str,
    games: bool,
    most: Option<u32>,
) -> Result<String> {
    let subject = if games { Subject::Games } else { Subject::Boards };
    let options = convert::options(options, |given| read_options(given, subject))?;
    let input = name.into_iter().fold(input, |input, name| input.named(&name));
    let (mut referee, mut out) = (Referee::new(input, subject, options), Bounded::default());
    let only = most.is_none().then(|| referee.only());
    out.write_all(br#"{"records":["#)?;
    for (index, outcome) in
        only.into_iter().chain(referee.by_ref().take(most.unwrap_or(0) as usize)).enumerate()
    {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        outcome
            .map(|verdict: Verdict| verdict.write_json(&mut out))
            .unwrap_or_else(|it| out.write_all(unread(&it).as_bytes()))?;
    }
    write!(out, "],{}}}", notes(&referee.take_notes()))?;
    Ok(out.into_text())
}

pub fn unread(Unread { source, line, problem, extra }: &Unread) -> String {
    let (problem, source, extra) = (json(&facts(problem)), json(&source.as_deref()), json(extra));
    format!(r#"{{"problem":{problem},"source":{source},"line":{line},"extra":{extra}}}"#)
}

/// The fields `notes` and `routine` of an object.
pub fn notes(notes: &[Note]) -> String {
    let [told, routine] = [false, true].map(|routine| {
        let notes = notes.iter().filter(|note| note.routine == routine);
        json(&Vec::from_iter(notes.map(|note| facts(&note.problem))))
    });
    format!(r#""notes":{told},"routine":{routine}"#)
}
