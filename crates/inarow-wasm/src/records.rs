//! The verdicts of one text or file.

use std::io::{self, Write};

use inarow::Opening;
use inarow_formats::{Extra, Input, Origin, Problem, ProblemKind, Record, Referee, Verdict};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::bounded::Bounded;
use crate::convert::{Facts, Result, json, refusal};
use crate::options::read_options;

/// What a caller wants of an input.
struct Request<'a> {
    options: &'a str,
    games: bool,
    source: Option<&'a str>,
    most_records: u32,
    /// Each verdict also gets its [`details`].
    detailed: bool,
}

/// Judges the first `most_records` boards or games of a text.
#[wasm_bindgen(js_name = readText)]
pub fn read_text(
    text: &str,
    name: Option<String>,
    options: &str,
    games: bool,
    most_records: u32,
    detailed: bool,
) -> Result<String> {
    let source = name.as_deref();
    read(Input::text(text), &Request { options, games, source, most_records, detailed })
}

/// Judges one board, each of whose `cells` is an index into `marks`, which have commas between.
#[cfg(feature = "referee")]
#[wasm_bindgen(js_name = readArray)]
pub fn read_array(shape: Vec<usize>, marks: &str, cells: Vec<u8>, options: &str) -> Result<String> {
    let input = Input::array(shape, marks.split(',').map(String::from).collect(), cells);
    read(input, &Request { options, games: false, source: None, most_records: 2, detailed: false })
}

/// Judges the first `most_records` boards or games of a file.
#[cfg(feature = "formats")]
#[wasm_bindgen(js_name = readBytes)]
pub fn read_bytes(
    bytes: &[u8],
    name: Option<String>,
    options: &str,
    games: bool,
    most_records: u32,
    detailed: bool,
) -> Result<String> {
    let source = name.as_deref();
    read(Input::bytes(bytes), &Request { options, games, source, most_records, detailed })
}

/// Gives `{"records", "notes"}`.
fn read(input: Input<'_>, request: &Request<'_>) -> Result<String> {
    let options = read_options(request.options)?;
    if request.games && options.rules.opening == Opening::Either {
        return Err(refusal(ProblemKind::Rules, "either player may begin only a bare board"));
    }
    let input = input.named(request.source.unwrap_or_default());
    let start = if request.games { Referee::of_games } else { Referee::of_boards };
    let (mut referee, mut out) = (start(input, options), Bounded::default());
    out.write_all(br#"{"records":["#)?;
    for (index, record) in referee.by_ref().take(request.most_records as usize).enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        write_record(&mut out, &record, request)?;
    }
    let notes = referee.take_notes();
    let notes = notes.iter().filter(|note| !note.routine).map(|note| Facts::of(&note.problem));
    write!(out, r#"],"notes":{}}}"#, json(&Vec::from_iter(notes)))?;
    Ok(out.into_text())
}

fn write_record(out: &mut Bounded, record: &Record<Verdict>, request: &Request) -> io::Result<()> {
    let origin = Origin::new(request.source, record.line);
    match &record.content {
        Ok(verdict) if request.detailed => {
            let details = details(verdict);
            let more = Vec::from_iter(details.iter().map(|(name, json)| (*name, &json[..])));
            verdict.write_json_with(out, origin, &more)
        }
        Ok(verdict) => verdict.write_json_with(out, origin, &[]),
        Err(problem) => write_problem(out, problem, request.source, record.line, record.extra()),
    }
}

/// What a verdict knows beyond its JSON: who its record says is to move, and what the page shows.
fn details(verdict: &Verdict) -> Vec<(&'static str, String)> {
    let mut details = vec![("mover", json(&verdict.position(None).and_then(|game| game.turn())))];
    if cfg!(feature = "formats") {
        let mut sgf = Vec::new();
        let sgf = verdict.write_sgf(&mut sgf).ok().map(|()| String::from_utf8_lossy(&sgf));
        details.extend([("sentences", json(&verdict.sentences())), ("sgf", json(&sgf))]);
    }
    details
}

fn write_problem(
    out: &mut Bounded,
    problem: &Problem,
    source: Option<&str>,
    line: u64,
    extra: &Extra,
) -> io::Result<()> {
    let (problem, source, extra) = (json(&Facts::of(problem)), json(&source), extra.to_json());
    write!(out, r#"{{"problem":{problem},"source":{source},"line":{line},"extra":{extra}}}"#)
}
