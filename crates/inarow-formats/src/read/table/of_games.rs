//! Whether an input is a table of games, and which columns hold the moves.

use std::ops::Range;

use super::columns;
use super::rows::Rows;
use super::samples::samples;
use super::survey::{MOVES, Survey, not_a_table};
use crate::Notes;
use crate::extra::{listed, same_name};
use crate::problem;
use crate::problem::{Hint, Problem};
use crate::read::options::ReadOptions;
use crate::read::source::Source;

/// If the input is a table of games, moves on to its first row.
pub(crate) fn open_games(
    source: &mut Source<'_>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<Option<Rows>, Problem> {
    let mut refusal = None;
    for (splitter, rows) in samples(source, options) {
        let Some(survey) = Survey::new(&rows, splitter.delimiter, options, &MOVES) else {
            continue;
        };
        survey.check_has_rows(&MOVES, "game")?;
        let spaced = splitter.delimiter == ' ';
        let problem =
            match survey.picked_columns().transpose().or_else(|| survey.move_columns().map(Ok)) {
                Some(Ok(picked)) if !spaced || survey.is_even() => {
                    return survey.open(splitter, picked, false, source, notes).map(Some);
                }
                Some(Err(problem)) => problem,
                None if survey.named(&["board"]).is_some() && !spaced => {
                    problem!(Format[Hint::Check], "this is a table of boards")
                }
                None if survey.header.is_some() && survey.is_even() && !spaced => {
                    problem!(
                        Format[Hint::Columns],
                        "no column is called \"moves\"; there are {}",
                        listed(survey.names())
                    )
                }
                _ => continue,
            };
        refusal = refusal.or(Some(problem.on_line(survey.rows[0].line)));
    }
    refusal.or_else(|| not_a_table(source, options)).map_or(Ok(None), Err)
}

impl Survey<'_> {
    /// The column of moves, or a column for each. Of several names the fullest is meant, since `moves`
    /// may also be a count.
    fn move_columns(&self) -> Option<Range<usize>> {
        let length = |&column: &usize| self.sample.iter().map(|row| row.get(column).len()).max();
        let named = MOVES.iter().rev().filter_map(|name| self.named(&[name])).max_by_key(length);
        let is_count =
            |column: &usize| self.named(&["board"]).is_some() && length(column) <= Some(3);
        let is_one_move = |name: &str| {
            ["move", "ply", "m"]
                .iter()
                .any(|stem| same_name(name.trim_end_matches(|c: char| c.is_ascii_digit()), stem))
        };
        let each = columns::longest_run(self.names().map(is_one_move));
        named
            .filter(|column| !is_count(column))
            .map(|at| at..at + 1)
            .or((each.len() > 1).then_some(each))
    }
}
