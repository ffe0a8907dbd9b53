//! `test`: somebody's own program, against the referee.

mod program;

use std::ffi::OsString;
use std::io::Write;

use anyhow::Context;
use inarow::Board;
use inarow_referee::{Exam, Subject, rules_to_play};
use serde_json::Value;

use crate::flags::Flags;
use crate::report::CANNOT_WRITE;
use crate::terminal;
use program::Program;

/// How boards are written for the program.
struct Spelling {
    is_json: bool,
    /// Empty, X and O.
    cells: Vec<String>,
}

pub fn run(flags: &Flags<'_>) -> anyhow::Result<u8> {
    let (rules, options) =
        (rules_to_play(&flags.reading(Subject::Boards)?.rules)?, flags.search()?);
    let is_json = flags.text("input").is_some_and(|it| it.eq_ignore_ascii_case("json"));
    let cells = flags.text("cells").or(is_json.then_some("0,1,2"));
    let seed = flags.text("seed").map_or(0, |_| options.seed);
    let mut exam = Exam::new(rules, cells.map_or(Value::Null, |it| it.split(',').collect()), seed)?;
    let spelling = Spelling::new(cells.unwrap_or(".,X,O"), is_json);
    let command =
        Vec::from_iter(flags.0.get_many::<OsString>("program").into_iter().flatten().cloned());
    let program = Program::new(command, options.search.time)?;
    let ask = &mut |boards: &[Board]| {
        program.ask(&Vec::from_iter(boards.iter().map(|it| spelling.line(it))))
    };
    let (findings, mut out) = (exam.run(ask, anyhow::Error::new)?, terminal::out());
    let written = match flags.text("output") {
        Some("json") => findings.write_json(&mut out),
        _ => findings.write_text(&mut out, terminal::picture()),
    };
    written
        .and_then(|()| out.flush())
        .context(CANNOT_WRITE)
        .or_else(terminal::allow_closed_pipe)?;
    Ok(findings.smallest.is_some().into())
}

impl Spelling {
    /// In JSON, a number, `null`, `true` or `false` stands as it is, and any other word is a string.
    fn new(cells: &str, is_json: bool) -> Self {
        let spelled = |word: &str| match serde_json::from_str::<Value>(word) {
            Err(_) if is_json => Value::from(word).to_string(),
            _ => word.into(),
        };
        Self { is_json, cells: cells.split(',').map(spelled).collect() }
    }

    fn line(&self, board: &Board) -> String {
        let is_short = !self.is_json && self.cells.iter().all(|it| it.chars().count() == 1);
        let row = |codes: &[u8]| {
            Vec::from_iter(codes.iter().map(|&it| &*self.cells[usize::from(it)]))
                .join(if is_short { "" } else { "," })
        };
        let rows = Vec::from_iter(board.codes().chunks(board.rules().cols()).map(row));
        let layers = Vec::from_iter(
            rows.chunks(board.rules().rows()).map(|it| format!("[[{}]]", it.join("],["))),
        );
        match layers.len() {
            _ if !self.is_json => rows.join("/"),
            1 => layers.concat(),
            _ => format!("[{}]", layers.join(",")),
        }
    }
}
