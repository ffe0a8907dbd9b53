//! Results to standard output, in input order; notes and errors to standard error.

use std::io::{self, BufWriter, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, bail, ensure};
use inarow_referee::{
    CsvWriter, Extra, Job, Note, Picture, Referee, RunWriter, Standings, Style, Summary, Unread,
    Verdict, printable, write_winners,
};

use crate::flags::{Flags, worded};
use crate::terminal::{self, Out, note};

const MOST_NOTES_REMEMBERED: usize = 1000;
pub const CANNOT_WRITE: &str = "cannot write the results";

#[derive(Clone, Copy, PartialEq)]
enum Output {
    Each(Style),
    Summary(Style),
    Standings(Style),
    Svg,
    Sgf,
    Winner,
}

/// The lock lets a waiting reader flush the results so far.
pub struct Report(Mutex<State>);

struct State {
    job: Job,
    output: Output,
    is_strict: bool,
    picture: Picture,
    out: BufWriter<Out>,
    summary: Summary,
    standings: Standings,
    csv: Option<CsvWriter>,
    /// The first verdict, until it is known whether it is the only one.
    held: Option<Verdict>,
    draws_every_board: bool,
    notes_told: Vec<String>,
    flush_error: Option<io::Error>,
}

impl Report {
    pub fn new(flags: &Flags<'_>, job: Job) -> anyhow::Result<Self> {
        let output = match flags.text("output") {
            Some("json") => Output::Each(Style::Json),
            Some("csv") => Output::Each(Style::Csv),
            Some("svg") => Output::Svg,
            Some("sgf") => Output::Sgf,
            Some("winner") => Output::Winner,
            _ => Output::Each(Style::Text),
        };
        let output = match (output, flags.is_set("summary"), flags.is_set("standings")) {
            (_, false, false) => output,
            (Output::Each(style), true, _) => Output::Summary(style),
            (Output::Each(style), ..) => Output::Standings(style),
            _ => bail!("counts can be written as text, json or csv"),
        };
        let picture = Picture { no_answer: flags.is_set("no_answer"), ..terminal::picture() };
        ensure!(!picture.no_answer || output == Output::Svg, "--no-answer needs --output svg");
        let (summary, standings, csv, held, draws_every_board, notes_told, flush_error) =
            Default::default();
        let (is_strict, out) = (flags.is_set("strict"), terminal::out());
        Ok(Self(Mutex::new(State {
            job,
            output,
            is_strict,
            picture,
            out,
            summary,
            standings,
            csv,
            held,
            draws_every_board,
            notes_told,
            flush_error,
        })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn draw_every_board(&self) {
        self.state().draws_every_board = true;
    }

    /// Whether the next verdict's variation would be written.
    pub fn shows_variation(&self) -> bool {
        let state = self.state();
        match state.output {
            Output::Each(Style::Text) => state.draws_every_board || state.summary.total() == 0,
            output => !matches!(output, Output::Summary(_)),
        }
    }

    pub fn add(&self, verdict: Verdict) -> anyhow::Result<()> {
        let mut state = self.state();
        let is_first = state.begin_record()?;
        state.write(verdict, is_first).context(CANNOT_WRITE)
    }

    /// Takes the boards that come in a run, which spares reading and judging each by itself.
    pub fn add_run(&self, referee: &mut Referee<'_>, writer: &mut RunWriter) -> anyhow::Result<()> {
        let State { job, output, summary, out, csv, held, draws_every_board, .. } =
            &mut *self.state();
        let run = match output {
            _ if job.question.is_some() || held.is_some() || *draws_every_board => None,
            Output::Summary(_) | Output::Winner => referee.next_run(),
            Output::Each(_) => referee.next_run_to_write(),
            _ => None,
        };
        let Some(run) = run else { return Ok(()) };
        let statuses = summary.add_run(&run);
        match (output, csv) {
            (Output::Winner, _) => write_winners(out, &statuses),
            (Output::Each(Style::Json), _) => writer.write(out, &run, |out, it| it.write_json(out)),
            (Output::Each(Style::Text), _) => writer.write(out, &run, write_line),
            (_, Some(csv)) => writer.write(out, &run, |out, it| csv.write(out, it)),
            _ => Ok(()),
        }
        .context(CANNOT_WRITE)
    }

    pub fn add_unread(&self, unread: &Unread, error: &str) -> anyhow::Result<()> {
        let mut state = self.state();
        state.begin_record()?;
        state.write_unread(unread, error).context(CANNOT_WRITE)
    }

    /// Tells each routine note once, however many inputs raise it.
    pub fn tell(&self, notes: Vec<Note>) {
        for Note { source, routine, problem } in notes {
            let (told, message) = (&mut self.state().notes_told, worded(&problem, None));
            if routine && told.contains(&message) {
                continue;
            }
            note(source.as_deref(), &message);
            if routine && told.len() < MOST_NOTES_REMEMBERED {
                told.push(message);
            }
        }
    }

    /// Sends out what has been written. With `more_may_come`, that includes a held verdict.
    pub fn flush(&self, more_may_come: bool) {
        let mut state = self.state();
        let released =
            if more_may_come && state.output != Output::Svg { state.release() } else { Ok(()) };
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
        let Summary { unreadable, unsound, .. } = state.summary;
        Ok(if unreadable > 0 { crate::BAD_INPUT } else { u8::from(state.is_strict && unsound > 0) })
    }
}

fn prefix(source: Option<&str>, line: u64) -> String {
    source.map(|source| format!("{}:{line}: ", printable(source))).unwrap_or_default()
}

fn write_line(out: &mut impl Write, verdict: &Verdict) -> io::Result<()> {
    out.write_all(prefix(verdict.source.as_deref(), verdict.line).as_bytes())?;
    verdict.write_line(out)
}

impl State {
    /// Whether it is the first.
    fn begin_record(&mut self) -> anyhow::Result<bool> {
        let is_first = self.summary.total() + self.summary.unreadable == 0;
        ensure!(
            is_first || self.output != Output::Svg,
            "--output svg draws one board or game, but there are more"
        );
        self.flush_error.take().map_or_else(|| self.release(), Err).context(CANNOT_WRITE)?;
        Ok(is_first)
    }

    fn write(&mut self, verdict: Verdict, is_first: bool) -> io::Result<()> {
        let sgf = (self.output == Output::Sgf)
            .then(|| inarow_referee::written(|out| verdict.write_sgf(out)));
        if let Some(Err(problem)) = sgf {
            let (error, Verdict { source, line, extra, .. }) = (problem.to_string(), verdict);
            return self.write_unread(&Unread { source, line, problem, extra }, &error);
        }
        self.summary.add(&verdict);
        match self.output {
            Output::Summary(_) => {}
            Output::Standings(_) => self.standings.add(&verdict),
            Output::Sgf => {
                self.out.write_all(String::from_iter(sgf.into_iter().flatten()).as_bytes())?
            }
            Output::Winner => write_winners(&mut self.out, &[verdict.status.code()])?,
            Output::Each(Style::Json) => verdict.write_json(&mut self.out)?,
            Output::Each(Style::Csv) => {
                self.write_csv(&verdict.extra, verdict.rules().ultimate(), |csv, out| {
                    csv.write(out, &verdict)
                })?
            }
            Output::Each(Style::Text) if self.draws_every_board => {
                verdict.write_text(&mut self.out, self.picture)?
            }
            Output::Each(Style::Text) if !is_first => write_line(&mut self.out, &verdict)?,
            Output::Each(Style::Text) | Output::Svg => self.held = Some(verdict),
        }
        Ok(())
    }

    fn write_unread(&mut self, unread: &Unread, error: &str) -> io::Result<()> {
        self.summary.unreadable += 1;
        self.out.flush()?;
        terminal::say(&format!("{}error: {error}", prefix(unread.source.as_deref(), unread.line)));
        match self.output {
            Output::Each(Style::Json) => unread.write_json(&mut self.out, error),
            Output::Each(Style::Csv) => self
                .write_csv(&unread.extra, false, |csv, out| csv.write_unread(out, unread, error)),
            Output::Winner => writeln!(self.out, "error"),
            _ => Ok(()),
        }
    }

    /// Writes the held verdict as one line of many.
    fn release(&mut self) -> io::Result<()> {
        self.held.take().map_or(Ok(()), |verdict| write_line(&mut self.out, &verdict))
    }

    fn write_csv(
        &mut self,
        extra: &Extra,
        is_ultimate: bool,
        write: impl FnOnce(&CsvWriter, &mut BufWriter<Out>) -> io::Result<()>,
    ) -> io::Result<()> {
        let csv = match &mut self.csv {
            Some(csv) => csv,
            none => none.insert(CsvWriter::new(&mut self.out, self.job, extra, is_ultimate)?),
        };
        write(csv, &mut self.out)
    }

    fn write_last(&mut self) -> io::Result<()> {
        self.flush_error.take().map_or(Ok(()), Err)?;
        match (self.held.take(), self.output) {
            (Some(verdict), Output::Svg) => verdict.write_svg(&mut self.out, self.picture)?,
            (Some(verdict), _) => verdict.write_text(&mut self.out, self.picture)?,
            (_, Output::Summary(style)) => self.summary.write(&mut self.out, style, self.job)?,
            (_, Output::Standings(style)) => {
                self.standings.note(0).iter().for_each(|problem| note(None, problem.reason()));
                self.standings.write(&mut self.out, style)?;
            }
            _ => {}
        }
        self.out.flush()
    }
}
