//! Results to standard output, in input order; notes and errors to standard error.

use std::io::{self, BufWriter, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, bail, ensure};
use inarow::Cell;
use inarow_formats::{
    CsvWriter, Extra, Note, Origin, Picture, Standings, Style, Subject, Summary, Verdict,
    printable, write_json_error_with,
};

use crate::args::{Output, ReportArgs};
use crate::terminal::{self, Out, note};

const MOST_NOTES_REMEMBERED: usize = 1000;

/// Where a result comes from, and the table columns that go with it.
#[derive(Clone, Copy, Default)]
pub struct Place<'a> {
    pub source: Option<&'a str>,
    pub line: u64,
    pub column_names: &'a [String],
    pub columns: &'a [String],
}

impl Place<'_> {
    fn origin(&self) -> Origin<'_> {
        Origin::new(self.source, self.line)
    }

    pub fn prefix(&self) -> String {
        self.source
            .map(|source| format!("{}:{}: ", printable(source), self.line))
            .unwrap_or_default()
    }
}

/// What a command adds to a verdict.
#[derive(Default)]
pub struct Findings {
    /// The value of the command's own [field](Layout::field).
    pub json: String,
    pub sentences: Vec<String>,
    /// Lines that are shown only under a drawing.
    pub details: Vec<String>,
    pub labels: Vec<(Cell, String)>,
    /// What it adds to each of the command's own [counts](Layout::counts).
    pub counts: Vec<u64>,
    /// It makes `--strict` fail.
    pub fails: bool,
    /// The user named the mover, so that the board need not be legal.
    pub is_puzzle: bool,
}

/// What a command's results are like.
#[derive(Clone, Copy)]
pub struct Layout {
    pub subject: Subject,
    pub field: Option<&'static str>,
    /// The name and the words of each count that the command adds to a summary.
    pub counts: &'static [(&'static str, &'static str)],
    pub standings: bool,
}

impl From<Subject> for Layout {
    fn from(subject: Subject) -> Self {
        Self { subject, field: None, counts: &[], standings: false }
    }
}

/// The lock lets a waiting reader flush the results so far.
pub struct Report(Mutex<State>);

struct State {
    args: ReportArgs,
    layout: Layout,
    out: BufWriter<Out>,
    summary: Summary,
    counts: Vec<u64>,
    failed: bool,
    standings: Option<Standings>,
    csv: Option<CsvWriter>,
    /// The first result and its prefix, until it is known whether it is the only one.
    held: Option<(Verdict, Findings, String)>,
    draw_every_board: bool,
    notes_told: Vec<String>,
    flush_error: Option<io::Error>,
}

impl Report {
    pub fn new(args: ReportArgs, layout: Layout) -> anyhow::Result<Self> {
        let counted = args.summary || layout.standings;
        ensure!(
            !(counted && matches!(args.output, Output::Svg | Output::Sgf)),
            "counts can be written as text, json or csv"
        );
        ensure!(!args.no_answer || args.output == Output::Svg, "--no-answer needs --output svg");
        Ok(Self(Mutex::new(State {
            args,
            layout,
            out: terminal::out(),
            summary: Summary::default(),
            counts: vec![0; layout.counts.len()],
            failed: false,
            standings: layout.standings.then(Standings::default),
            csv: None,
            held: None,
            draw_every_board: false,
            notes_told: Vec::new(),
            flush_error: None,
        })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn subject(&self) -> Subject {
        self.state().layout.subject
    }

    pub fn draw_every_board(&self) {
        self.state().draw_every_board = true;
    }

    /// Lets `count` add to the summary, if no more than that is printed.
    pub fn count_with(&self, count: impl FnOnce(&mut Summary)) {
        let mut state = self.state();
        if state.args.summary {
            count(&mut state.summary);
        }
    }

    pub fn add(
        &self,
        place: Place<'_>,
        verdict: &Verdict,
        findings: Findings,
    ) -> anyhow::Result<()> {
        let mut state = self.state();
        let first = state.begin_record()?;
        let mut sgf = Vec::new();
        if state.args.output == Output::Sgf
            && let Err(error) = verdict.write_sgf(&mut sgf)
        {
            return state
                .write_error(place, &error.to_string(), verdict.extra())
                .context(CANNOT_WRITE);
        }
        state.summary.add(verdict);
        state.standings.iter_mut().for_each(|standings| standings.add(verdict));
        state.counts.iter_mut().zip(&findings.counts).for_each(|(total, count)| *total += count);
        let is_sound = findings.is_puzzle || verdict.legal() == Some(true);
        state.failed |= findings.fails || !is_sound || verdict.agrees() == Some(false);
        state
            .out
            .write_all(&sgf)
            .and_then(|()| state.write(place, verdict, findings, first))
            .context(CANNOT_WRITE)
    }

    pub fn add_error(&self, place: Place<'_>, error: &str, extra: &Extra) -> anyhow::Result<()> {
        let mut state = self.state();
        state.begin_record()?;
        state.write_error(place, error, extra).context(CANNOT_WRITE)
    }

    /// Tells each routine note once, however many inputs raise it.
    pub fn tell(&self, source: Option<&str>, notes: Vec<Note>) {
        for Note { message, routine, .. } in notes {
            let told = &mut self.state().notes_told;
            if routine && told.contains(&message) {
                continue;
            }
            note(source, &message);
            if routine && told.len() < MOST_NOTES_REMEMBERED {
                told.push(message);
            }
        }
    }

    /// Sends out what has been written. With `more_may_come`, that includes a held verdict.
    pub fn flush(&self, more_may_come: bool) {
        let mut state = self.state();
        let released = if more_may_come && state.args.output == Output::Text {
            state.release()
        } else {
            Ok(())
        };
        if let Err(error) = released.and_then(|()| state.out.flush()) {
            state.flush_error = Some(error);
        }
    }

    /// Writes what is left after a run that `ended` so, and gives the exit code. A closed pipe keeps
    /// the code earned so far.
    pub fn finish(self, ended: anyhow::Result<()>) -> anyhow::Result<u8> {
        let mut state = self.state();
        let written = ended.and_then(|()| match state.write_last() {
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => bail!(error),
            written => written.context(CANNOT_WRITE),
        });
        written.or_else(terminal::allow_closed_pipe)?;
        Ok(match state.summary.unreadable() {
            0 => u8::from(
                state.args.strict
                    && (state.failed || state.layout.field.is_none() && !state.summary.is_clean()),
            ),
            _ => crate::BAD_INPUT,
        })
    }
}

const CANNOT_WRITE: &str = "cannot write the results";

/// The verdict's sentences, with the findings before the rules.
fn sentences(verdict: &Verdict, findings: &Findings) -> Vec<String> {
    let mut sentences = verdict.sentences();
    let rules = sentences.pop();
    sentences.into_iter().chain(findings.sentences.clone()).chain(rules).collect()
}

/// The board, and under it the verdict.
pub fn draw(out: &mut impl Write, verdict: &Verdict, findings: &Findings) -> io::Result<()> {
    terminal::draw_board(&mut *out, verdict, findings.labels.clone())?;
    if !findings.details.is_empty() {
        writeln!(out, "\n{}", findings.details.join("\n"))?;
    }
    writeln!(out, "\n{}", sentences(verdict, findings).join("\n"))
}

impl State {
    /// Whether it is the first.
    fn begin_record(&self) -> anyhow::Result<bool> {
        let first = self.summary.total() + self.summary.unreadable() == 0;
        ensure!(
            first || self.args.output != Output::Svg,
            "--output svg draws one board or game, but there are more"
        );
        Ok(first)
    }

    fn is_counting(&self) -> bool {
        self.args.summary || self.standings.is_some()
    }

    fn write(
        &mut self,
        place: Place<'_>,
        verdict: &Verdict,
        findings: Findings,
        first: bool,
    ) -> io::Result<()> {
        self.flush_error.take().map_or(Ok(()), Err)?;
        self.release()?;
        let more = self.layout.field.map(|name| (name, findings.json.as_str()));
        match self.args.output {
            _ if self.is_counting() => Ok(()),
            Output::Sgf => Ok(()),
            Output::Json => verdict.write_json_with(&mut self.out, place.origin(), more.as_slice()),
            Output::Csv => self.write_csv(place, Ok(verdict), more.as_slice()),
            Output::Text if self.draw_every_board => draw(&mut self.out, verdict, &findings),
            Output::Text if !first => self.write_line(verdict, &findings, &place.prefix()),
            Output::Text | Output::Svg => {
                self.held = Some((verdict.clone(), findings, place.prefix()));
                Ok(())
            }
        }
    }

    fn write_error(&mut self, place: Place<'_>, error: &str, extra: &Extra) -> io::Result<()> {
        self.summary.add_unreadable();
        self.flush_error.take().map_or(Ok(()), Err)?;
        self.release()?;
        self.out.flush()?;
        terminal::say(&format!("{}error: {error}", place.prefix()));
        match self.args.output {
            _ if self.is_counting() => Ok(()),
            Output::Json => write_json_error_with(&mut self.out, place.origin(), error, extra),
            Output::Csv => self.write_csv(place, Err((error, extra)), &[]),
            Output::Text | Output::Svg | Output::Sgf => Ok(()),
        }
    }

    /// Writes the held result as one line of many.
    fn release(&mut self) -> io::Result<()> {
        let Some((verdict, findings, prefix)) = self.held.take() else { return Ok(()) };
        self.write_line(&verdict, &findings, &prefix)
    }

    fn write_line(
        &mut self,
        verdict: &Verdict,
        findings: &Findings,
        prefix: &str,
    ) -> io::Result<()> {
        let small = verdict.board().rules().cell_count() <= 64 || prefix.is_empty();
        let board = if small { format!("{}  ", verdict.board()) } else { String::new() };
        // Whoever marks claims needs to see whose they are.
        let marking = verdict.recorded().is_some() || self.layout.subject == Subject::ClaimedBoards;
        let first = verdict
            .extra()
            .names()
            .next()
            .filter(|_| marking && verdict.extra().names().nth(1).is_some());
        let id = first
            .and_then(|name| verdict.extra().get(name))
            .filter(|id| (1..=40).contains(&id.len()));
        let id = id.map(|id| format!("{}: ", printable(id))).unwrap_or_default();
        writeln!(self.out, "{prefix}{id}{board}{}", sentences(verdict, findings).join(" "))
    }

    fn write_csv(
        &mut self,
        place: Place<'_>,
        result: Result<&Verdict, (&str, &Extra)>,
        more: &[(&str, &str)],
    ) -> io::Result<()> {
        let Layout { subject, field, .. } = self.layout;
        let csv = match &mut self.csv {
            Some(csv) => csv,
            none => none.insert(CsvWriter::new(
                &mut self.out,
                subject,
                place.column_names.into(),
                field.as_slice(),
            )?),
        };
        if csv.columns() == place.column_names {
            return csv.write_with(&mut self.out, place.origin(), place.columns, result, more);
        }
        // The header is the first input's. A later one's columns go under it by name, and in `extra`.
        let value = |name| {
            place.columns.get(place.column_names.iter().position(|own| own == name)?).cloned()
        };
        let columns: Vec<_> =
            csv.columns().iter().map(|name| value(name).unwrap_or_default()).collect();
        csv.write_with(&mut self.out, place.origin(), &columns, result, more)
    }

    fn write_last(&mut self) -> io::Result<()> {
        self.flush_error.take().map_or(Ok(()), Err)?;
        let style = match self.args.output {
            Output::Json => Style::Json,
            Output::Csv => Style::Csv,
            _ => Style::Text,
        };
        match (self.held.take(), &self.standings) {
            (Some((verdict, findings, _)), _) if self.args.output == Output::Svg => {
                let mut picture = Picture::default();
                picture.no_answer = self.args.no_answer;
                (picture.labels, picture.caption) =
                    (findings.labels, [findings.sentences, findings.details].concat());
                verdict.write_svg_with(&mut self.out, &picture)?;
            }
            (Some((verdict, findings, _)), _) => draw(&mut self.out, &verdict, &findings)?,
            (None, Some(standings)) => {
                if let count @ 1.. = standings.left_out() {
                    note(None, &format!("{count} of the games lack a result or a player's name"));
                }
                standings.write(&mut self.out, style)?;
            }
            (None, None) if self.args.summary => {
                let counts = self.layout.counts.iter().zip(&self.counts);
                let more =
                    Vec::from_iter(counts.map(|(&(name, words), &count)| (name, words, count)));
                self.summary.write(&mut self.out, style, self.layout.subject, &more)?;
            }
            (None, None) => {}
        }
        self.out.flush()
    }
}
