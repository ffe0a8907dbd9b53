//! From the arguments to a report: every input in turn, through a [`Referee`].

use std::ffi::OsString;

use inarow_formats::{Problem, ProblemKind, ReadOptions, Referee, Subject, Verdict, record_files};

use crate::args::{CheckArgs, ReplayArgs, ReportArgs};
use crate::input::Input;
use crate::report::{Findings, Layout, Place, Report};
use crate::terminal;

/// Says more of a verdict, as `solve` does.
pub type Examine<'a> = &'a mut dyn FnMut(&Verdict, Place<'_>) -> Findings;

pub fn check(args: &CheckArgs) -> anyhow::Result<u8> {
    let options = args.records.options(args.rules.for_boards()?, Some(&args.boards), None);
    run(&args.inputs, args.report, boards(&options).into(), options, None)
}

pub fn replay(args: &ReplayArgs) -> anyhow::Result<u8> {
    let options = args.records.options(args.rules.for_games()?, None, Some(&args.moves));
    let layout = Layout { standings: args.standings, ..Subject::Games.into() };
    run(&args.inputs, args.report, layout, options, None)
}

pub fn boards(options: &ReadOptions) -> Subject {
    if options.claim.is_some() { Subject::ClaimedBoards } else { Subject::Boards }
}

/// Judges and reports every input, and gives the exit code.
pub fn run(
    inputs: &[OsString],
    args: ReportArgs,
    layout: Layout,
    options: ReadOptions,
    examine: Option<Examine<'_>>,
) -> anyhow::Result<u8> {
    let report = Report::new(args, layout)?;
    let ended = Run { options, report: &report, examine }.all(inputs);
    report.finish(ended)
}

struct Run<'a, 'b> {
    options: ReadOptions,
    report: &'a Report,
    examine: Option<Examine<'b>>,
}

impl Run<'_, '_> {
    fn all(&mut self, arguments: &[OsString]) -> anyhow::Result<()> {
        for input in Input::all(arguments) {
            match input.path().filter(|path| path.is_dir()) {
                None => self.one(&input)?,
                Some(_) if self.report.subject() != Subject::Games => {
                    let problem = Problem::new(
                        ProblemKind::Format,
                        "this is a directory, and boards are read from files",
                    );
                    self.fail(&input, &problem)?;
                }
                Some(directory) => {
                    let files = record_files(directory);
                    let bar = terminal::progress(files.len() as u64, "{pos}/{len} files");
                    bar.wrap_iter(files.into_iter()).try_for_each(|file| match file {
                        Ok(path) => self.one(&Input::file(path)),
                        Err((path, problem)) => self.fail(&Input::file(path), &problem),
                    })?;
                }
            }
        }
        Ok(())
    }

    fn fail(&self, input: &Input, problem: &Problem) -> anyhow::Result<()> {
        let place = Place { source: input.name(), line: 1, ..Place::default() };
        self.report.add_error(place, &problem.to_string(), &Default::default())
    }

    fn one(&mut self, input: &Input) -> anyhow::Result<()> {
        let (report, games) = (self.report, self.report.subject() == Subject::Games);
        let mut referee = match input.open(report) {
            Ok(opened) if games => Referee::of_games(opened, self.options.clone()),
            Ok(opened) => Referee::of_boards(opened, self.options.clone()),
            Err(error) => {
                return self
                    .fail(input, &Problem::new(ProblemKind::Io, format!("cannot read: {error}")));
            }
        };
        let (source, mut names) = (input.name(), None);
        while let Some(record) = referee.next() {
            report.tell(source, referee.take_notes());
            let column_names = names.get_or_insert_with(|| referee.column_names());
            let place = Place { source, line: record.line, column_names, columns: &record.columns };
            match &record.content {
                Ok(verdict) => {
                    input.mention_if_missing(verdict);
                    let findings = self.examine.as_mut().map(|examine| examine(verdict, place));
                    report.add(place, verdict, findings.unwrap_or_default())?;
                }
                Err(problem) => {
                    let error = input.explain(if games { "move list" } else { "board" }, problem);
                    report.add_error(place, &error, record.extra())?;
                }
            }
            if self.examine.is_none() {
                report.count_with(|summary| referee.count_ahead(summary));
            }
        }
        let notes = referee.take_notes();
        if !notes.is_empty() {
            report.flush(false);
            report.tell(source, notes);
        }
        Ok(())
    }
}
