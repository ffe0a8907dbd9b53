//! The files that a folder stands for.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use inarow_formats::{Content, Problem, ProblemKind, Reader, Record, has_extension, problem};

/// A file that has shown no move after so many records is taken to have none.
const MOST_WITHOUT_MOVES: usize = 1000;

/// A file, or a part of the folder that cannot be listed.
pub(crate) type Entry = (PathBuf, Option<Problem>);

/// The `.psq`, `.sgf` and `.pgn` files under a folder, recursively and sorted; or, if it has none,
/// its `.json` files, as a folder of ConnectX episodes does.
pub(crate) fn record_files(folder: &Path) -> Result<Vec<Entry>, Problem> {
    let with = |extensions: &[&str]| {
        let entries = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name();
        let files = entries.into_iter().filter_map(|entry| match entry {
            Ok(entry) => {
                let name = entry.file_name().to_string_lossy();
                let is_record = extensions.iter().any(|it| has_extension(&name, it));
                (entry.file_type().is_file() && is_record).then(|| (entry.into_path(), None))
            }
            Err(error) => Some((
                error.path().unwrap_or(folder).into(),
                Some(std::io::Error::from(error).into()),
            )),
        });
        Some(Vec::from_iter(files)).filter(|files| !files.is_empty())
    };
    with(&["psq", "sgf", "pgn"])
        .or_else(|| with(&["json"]))
        .ok_or_else(|| problem!(Format, "the directory holds no .psq, .sgf, .pgn or .json file"))
}

/// A file's records up to the first that has a real move or an error; or the note that it has neither,
/// as a tournament's table of results has.
pub(crate) fn up_to_first_move(reader: &mut Reader<'_>) -> Result<VecDeque<Record>, Problem> {
    let mut records = VecDeque::new();
    for record in reader.take(MOST_WITHOUT_MOVES) {
        let is_real = match &record.content {
            Ok(Content::Game(game)) => {
                !game.moves.is_empty() || game.start.codes().iter().any(|&code| code != 0)
            }
            other => {
                other.as_ref().err().is_none_or(|problem| problem.kind() != ProblemKind::Skipped)
            }
        };
        records.push_back(record);
        if is_real {
            return Ok(records);
        }
    }
    Err(problem!(Skipped, "the file holds no real moves, so it adds no game and no points"))
}
