//! The files that a path stands for.

use std::path::{Path, PathBuf};

use crate::names::has_extension;
use crate::problem::{Problem, problem};

/// The `.psq`, `.sgf` and `.pgn` files under a directory, recursively and sorted; or, if it has none,
/// its `.json` files, as a folder of ConnectX episodes does. A part that cannot be listed, or a
/// directory with no such file, gives its path and the problem.
pub fn record_files(directory: &Path) -> Vec<Result<PathBuf, (PathBuf, Problem)>> {
    let with = |extensions: &[&str]| {
        let entries = walkdir::WalkDir::new(directory).follow_links(true).sort_by_file_name();
        let files = entries.into_iter().filter_map(|entry| match entry {
            Ok(entry) => {
                let is_record = extensions.iter().any(|it| has_extension(entry.path(), it));
                (entry.file_type().is_file() && is_record).then(|| Ok(entry.into_path()))
            }
            Err(error) => {
                let path = error.path().unwrap_or(directory).into();
                Some(Err((path, problem!(Io, "cannot read: {}", std::io::Error::from(error)))))
            }
        });
        Some(Vec::from_iter(files)).filter(|files| !files.is_empty())
    };
    with(&["psq", "sgf", "pgn"]).or_else(|| with(&["json"])).unwrap_or_else(|| {
        let problem = problem!(Format, "the directory holds no .psq, .sgf, .pgn or .json file");
        vec![Err((directory.into(), problem))]
    })
}
