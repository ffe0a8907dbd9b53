//! The files that a folder stands for.

use std::path::{Path, PathBuf};

use inarow_formats::{Problem, has_extension, problem};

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
