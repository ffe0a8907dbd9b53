//! `inarow check`.

use inarow::batch::{self, Codes};
use inarow::{Legality, Rules};
use inarow_formats::{Advisor, BoardOptions, BoardReader, Verdict};

use crate::args::CheckArgs;
use crate::input::Input;
use crate::report::{self, Place, Report, Subject};

/// A batch of this many cells stays in the processor's cache.
const BATCH_CELLS: usize = 256 << 10;

pub fn run(args: &CheckArgs) -> anyhow::Result<u8> {
    let options = args.options()?;
    let report = Report::new(args.report, Subject::Boards { either_first: args.either_first() })?;
    for input in Input::all(&args.inputs) {
        check(&input, args, &options, &report)?;
    }
    report.finish()
}

fn check(
    input: &Input,
    args: &CheckArgs,
    options: &BoardOptions,
    report: &Report,
) -> anyhow::Result<()> {
    let name = input.name();
    let start = Place { source: name.as_deref(), line: 1, ..Place::default() };
    let mut reader = match input.open(report) {
        _ if input.path().is_some_and(|path| path.is_dir()) => {
            return report.add(start, Err("this is a directory; check reads files".into()));
        }
        Ok(bytes) => BoardReader::new(bytes, options.clone()),
        Err(error) => return report.add(start, Err(format!("cannot read: {error}"))),
    };
    let judge =
        if args.either_first() { Verdict::of_board_either_first } else { Verdict::of_board };
    let tally = || report.with_counts(|counts| (counts.illegal, counts.total()));
    let before = tally();
    let (mut advisor, mut names) = (Advisor::default(), None);
    let mut batch =
        Batch { rules: Rules::TIC_TAC_TOE, cells: Vec::new(), either_first: args.either_first() };
    while let Some(record) = reader.next() {
        report.tell(start.source, reader.take_notes());
        let column_names = names.get_or_insert_with(|| reader.column_names());
        let place = Place { line: record.line, column_names, columns: &record.columns, ..start };
        match record.content.inspect(|board| advisor.observe(board)) {
            Ok(board) if args.report.summary => {
                if board.rules() != batch.rules || batch.cells.len() >= BATCH_CELLS {
                    batch.judge(report)?;
                    batch.rules = board.rules();
                }
                batch.cells.extend(board.codes());
                if !advisor.wants_more() {
                    reader.read_more_like_last(&mut batch.cells);
                }
            }
            Ok(board) => report.add(place, Ok(judge(board)))?,
            Err(error) => report.add(place, Err(input.explain("board", &error)))?,
        }
    }
    batch.judge(report)?;
    report.tell(start.source, reader.take_notes());
    let after = tally();
    if let Some(advice) = advisor.advice(&reader, after.0 - before.0, after.1 - before.1) {
        report.flush(false);
        report::note(start.source, &advice);
    }
    Ok(())
}

/// Boards under the same rules, waiting for the batch kernel.
struct Batch {
    rules: Rules,
    cells: Vec<u8>,
    either_first: bool,
}

impl Batch {
    fn judge(&mut self, report: &Report) -> anyhow::Result<()> {
        let (rules, cells, codes) = (self.rules, &self.cells, Codes::default());
        if cells.is_empty() {
            return Ok(());
        }
        let [mut statuses, mut legalities, mut others] =
            [(); 3].map(|()| vec![0; cells.len() / rules.cell_count()]);
        batch::status(rules, cells, codes, &mut statuses)?;
        batch::legality(rules, cells, codes, &mut legalities)?;
        if self.either_first
            && let Ok(other_rules) = rules.with_first(rules.first().opponent())
        {
            batch::legality(other_rules, cells, codes, &mut others)?;
            for (own, other) in legalities.iter_mut().zip(others) {
                *own = if other == Legality::Legal.code() || *own == 0 { other } else { *own };
            }
        }
        report.with_counts(|counts| counts.add_codes(rules, &statuses, &legalities));
        self.cells.clear();
        Ok(())
    }
}
