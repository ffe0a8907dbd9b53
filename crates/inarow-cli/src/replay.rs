//! `inarow replay`.

use std::path::Path;

use inarow_formats::{GameReader, RuleOptions, Verdict, record_files};

use crate::args::ReplayArgs;
use crate::input::Input;
use crate::report::{Place, Report, Subject};
use crate::terminal;

pub fn run(args: &ReplayArgs) -> anyhow::Result<u8> {
    let options = args.rules.for_games()?;
    let report = Report::new(args.report, Subject::Games)?;
    for input in Input::all(&args.inputs) {
        match input.path().filter(|path| path.is_dir()) {
            Some(directory) => replay_directory(directory, options, &report)?,
            None => replay(&input, options, &report)?,
        }
    }
    report.finish()
}

fn replay_directory(directory: &Path, options: RuleOptions, report: &Report) -> anyhow::Result<()> {
    let fail = |path: &Path, error: String| {
        report.add(
            Place { source: Some(&path.to_string_lossy()), line: 1, ..Place::default() },
            Err(error),
        )
    };
    let files: Vec<_> = record_files(directory).collect();
    if files.is_empty() {
        return fail(directory, "the directory holds no .psq or .sgf file".into());
    }
    let bar = terminal::progress(files.len() as u64, "{pos}/{len} files");
    bar.wrap_iter(files.into_iter()).try_for_each(|file| match file {
        Ok(path) => replay(&Input::File(path), options, report),
        Err((path, error)) => fail(&path, format!("cannot read: {error}")),
    })
}

fn replay(input: &Input, options: RuleOptions, report: &Report) -> anyhow::Result<()> {
    let name = input.name();
    let start = Place { source: name.as_deref(), line: 1, ..Place::default() };
    let mut reader = match input.open(report) {
        Ok(bytes) => GameReader::new(bytes, options, input.path()),
        Err(error) => return report.add(start, Err(format!("cannot read: {error}"))),
    };
    while let Some(record) = reader.next() {
        report.tell(start.source, reader.take_notes());
        let result = record
            .content
            .map(Verdict::of_record)
            .map_err(|error| input.explain("move list", &error));
        report.add(Place { line: record.line, ..start }, result)?;
    }
    report.tell(start.source, reader.take_notes());
    Ok(())
}
