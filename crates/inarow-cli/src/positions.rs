//! `positions`: boards as canonical text, or as verdicts.

use std::io::{self, Write};

use anyhow::Context;
use inarow::Board;
use inarow_referee::{Job, Positions, Question, Subject, Verdict, rules_to_play};
use inarow_solve::Search;

use crate::flags::Flags;
use crate::report::{CANNOT_WRITE, Report};
use crate::terminal;

pub fn run(flags: &Flags<'_>) -> anyhow::Result<u8> {
    let (kind, rules) =
        (flags.text("kind").unwrap_or(""), rules_to_play(&flags.reading(Subject::Boards)?.rules)?);
    let kind = kind.to_lowercase();
    let request =
        Positions::new(&kind, rules, Positions::OPTIONS.map(|name| (name, flags.value(name))))?;
    let question = (kind == "puzzles").then_some(Question::Solve);
    let report = Report::new(flags, Job { subject: Subject::Boards, has_claims: false, question })?;
    let (is_text, mut out) = (flags.text("output") == Some("text"), terminal::out());
    let (bar, mut written) = (terminal::counter(request.count(), "positions"), Ok(()));
    let (mut search, mut count) = (Search::default(), 0);
    let tick = || {
        bar.tick();
        false
    };
    search.interrupt = Some(&tick);
    let generated = request.generate(&search, &mut |board, solution| {
        // A puzzle is slow to find, so each goes out at once. The others come by the million.
        let is_slow = solution.is_some();
        count += 1;
        written = match is_text {
            true => write_board(&mut out, board).context(CANNOT_WRITE),
            false => report.add(Verdict::of_position(board, solution)),
        };
        if is_slow || count % 4096 == 0 {
            bar.set_position(count);
            report.flush(true);
            _ = out.flush();
        }
        written.is_ok()
    });
    let code = report.finish(written.and_then(|()| out.flush().context(CANNOT_WRITE)))?;
    Ok(generated.map(|()| code)?)
}

/// As `Display` does, but several times as fast.
fn write_board(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let cols = board.rules().cols();
    let mut line = Vec::with_capacity(board.codes().len() + board.rules().sheet_rows());
    for row in board.codes().chunks(cols) {
        line.extend(row.iter().map(|&code| b".XO"[usize::from(code)]));
        line.push(b'/');
    }
    line.last_mut().into_iter().for_each(|end| *end = b'\n');
    out.write_all(&line)
}
