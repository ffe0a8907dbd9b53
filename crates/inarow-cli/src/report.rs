//! Results to standard output, in input order; notes and errors to standard error.

use std::io::{self, BufWriter, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, bail, ensure};
use inarow_formats::{CsvWriter, Note, Origin, Verdict, printable, write_json_error};

use crate::args::{Output, ReportArgs};
use crate::counts::Counts;
use crate::terminal::{self, Out};

const MOST_NOTES_REMEMBERED: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Boards { either_first: bool },
    Games,
}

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

    fn prefix(&self) -> String {
        self.source
            .map(|source| format!("{}:{}: ", printable(source), self.line))
            .unwrap_or_default()
    }
}

/// The lock lets a waiting reader flush the results so far.
pub struct Report(Mutex<State>);

struct State {
    args: ReportArgs,
    subject: Subject,
    out: BufWriter<Out>,
    counts: Counts,
    csv: Option<CsvWriter>,
    /// The first verdict and its prefix, until it is known whether it is the only one.
    held: Option<(Verdict, String)>,
    draw_every_board: bool,
    notes_told: Vec<String>,
    flush_error: Option<io::Error>,
}

impl Report {
    pub fn new(args: ReportArgs, subject: Subject) -> anyhow::Result<Self> {
        ensure!(
            !(args.summary && args.output == Output::Svg),
            "--summary has no picture; use text, json or csv"
        );
        Ok(Self(Mutex::new(State {
            args,
            subject,
            out: terminal::out(),
            counts: Counts::default(),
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

    pub fn draw_every_board(&self) {
        self.state().draw_every_board = true;
    }

    pub fn with_counts<T>(&self, use_counts: impl FnOnce(&mut Counts) -> T) -> T {
        use_counts(&mut self.state().counts)
    }

    pub fn add(&self, place: Place<'_>, result: Result<Verdict, String>) -> anyhow::Result<()> {
        let mut state = self.state();
        let first = state.counts.total() + state.counts.unreadable == 0;
        ensure!(
            first || state.args.output != Output::Svg,
            "--output svg draws one board or game, but there are more"
        );
        state.write(place, result, first).context("cannot write the results")
    }

    /// Tells each note once, however many inputs raise it.
    pub fn tell(&self, source: Option<&str>, notes: Vec<Note>) {
        for note in notes {
            let told = &mut self.state().notes_told;
            if note.routine && told.contains(&note.message) {
                continue;
            }
            self::note(source, &note.message);
            if note.routine && told.len() < MOST_NOTES_REMEMBERED {
                told.push(note.message);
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

    /// Writes what is left, and gives the exit code.
    pub fn finish(self) -> anyhow::Result<u8> {
        let mut state = self.state();
        match state.write_last() {
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => bail!(error),
            written => written.context("cannot write the results")?,
        }
        let Counts { illegal, undecided, unreadable, disagrees, .. } = state.counts;
        Ok(if unreadable > 0 {
            crate::BAD_INPUT
        } else {
            u8::from(state.args.strict && illegal + undecided + disagrees > 0)
        })
    }
}

pub fn note(source: Option<&str>, text: &str) {
    terminal::say(
        &source.map_or_else(|| format!("note: {text}"), |source| format!("{source}: note: {text}")),
    );
}

/// The board, and under it the verdict.
pub fn draw(out: &mut impl Write, verdict: &Verdict) -> io::Result<()> {
    terminal::draw_board(&mut *out, verdict)?;
    writeln!(out, "\n{}", verdict.sentences().join("\n"))
}

impl State {
    fn write(
        &mut self,
        place: Place<'_>,
        result: Result<Verdict, String>,
        first: bool,
    ) -> io::Result<()> {
        self.flush_error.take().map_or(Ok(()), Err)?;
        self.release()?;
        match &result {
            Ok(verdict) => self.counts.add(verdict),
            Err(error) => {
                self.counts.unreadable += 1;
                self.out.flush()?;
                terminal::say(&format!("{}error: {error}", place.prefix()));
            }
        }
        match (self.args.output, result) {
            _ if self.args.summary => {}
            (Output::Json, Ok(verdict)) => verdict.write_json(&mut self.out, place.origin())?,
            (Output::Json, Err(error)) => write_json_error(&mut self.out, place.origin(), &error)?,
            (Output::Csv, result) => {
                self.write_csv(place, result.as_ref().map_err(String::as_str))?
            }
            (Output::Text, Ok(verdict)) if self.draw_every_board => draw(&mut self.out, &verdict)?,
            (Output::Text | Output::Svg, Ok(verdict)) => {
                self.held = Some((verdict, place.prefix()));
                if !first {
                    self.release()?;
                }
            }
            (Output::Text | Output::Svg, Err(_)) => {}
        }
        Ok(())
    }

    /// Writes the held verdict as one line of many.
    fn release(&mut self) -> io::Result<()> {
        let Some((verdict, prefix)) = self.held.take() else { return Ok(()) };
        let small = verdict.board().rules().cell_count() <= 64 || prefix.is_empty();
        let board = if small { format!("{}  ", verdict.board()) } else { String::new() };
        writeln!(self.out, "{prefix}{board}{}", verdict.sentences().join(" "))
    }

    fn write_csv(&mut self, place: Place<'_>, result: Result<&Verdict, &str>) -> io::Result<()> {
        let csv = match (&mut self.csv, self.subject) {
            (Some(csv), _) => csv,
            (none, Subject::Games) => none.insert(CsvWriter::for_games(&mut self.out)?),
            (none, Subject::Boards { .. }) => {
                none.insert(CsvWriter::for_boards(&mut self.out, place.column_names.into())?)
            }
        };
        if csv.columns() == place.column_names {
            return csv.write(&mut self.out, place.origin(), place.columns, result);
        }
        // The header is the first input's; a later input's columns go under it by name.
        for name in place.column_names.iter().filter(|name| !csv.columns().contains(name)) {
            let text = format!(
                "the column \"{name}\" is left out, as the first input has none of that name"
            );
            if !self.notes_told.contains(&text) {
                note(place.source, &text);
                self.notes_told.push(text);
            }
        }
        let value = |name| {
            place.columns.get(place.column_names.iter().position(|own| own == name)?).cloned()
        };
        let columns: Vec<_> =
            csv.columns().iter().map(|name| value(name).unwrap_or_default()).collect();
        csv.write(&mut self.out, place.origin(), &columns, result)
    }

    fn write_last(&mut self) -> io::Result<()> {
        self.flush_error.take().map_or(Ok(()), Err)?;
        match self.held.take() {
            Some((verdict, _)) if self.args.output == Output::Svg => {
                verdict.write_svg(&mut self.out)?
            }
            Some((verdict, _)) => draw(&mut self.out, &verdict)?,
            None if self.args.summary => {
                let either_first = self.subject == Subject::Boards { either_first: true };
                self.counts.write(
                    &mut self.out,
                    self.args.output,
                    self.subject == Subject::Games,
                    either_first,
                )?;
            }
            None => {}
        }
        self.out.flush()
    }
}
