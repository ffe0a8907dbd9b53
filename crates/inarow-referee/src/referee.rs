//! From an input, or a folder of them, to verdicts: a reader, the judge, and advice.

use std::collections::VecDeque;
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use inarow::{Player, Status};
use inarow_formats::{
    Content, Extra, Hint, Input, Note, Problem, ReadOptions, Reader, Record, Run, Subject, problem,
    refuse,
};

use crate::advice::Advisor;
use crate::folder::{Entry, record_files, up_to_first_move};
use crate::judge::check_guess;
use crate::own::Own;
use crate::verdict::Verdict;

/// A record that could not be read.
#[derive(Clone, Debug)]
pub struct Unread {
    /// As in a [`Verdict`].
    pub source: Option<Arc<str>>,
    /// As in a [`Verdict`].
    pub line: u64,
    /// Why.
    pub problem: Problem,
    /// As in a [`Verdict`].
    pub extra: Extra,
}

impl From<Problem> for Unread {
    fn from(problem: Problem) -> Self {
        Self { source: None, line: 1, problem, extra: Extra::default() }
    }
}

/// Judges each record of an input, in bounded memory.
pub struct Referee<'a> {
    subject: Subject,
    options: ReadOptions,
    current: Option<(Reader<'a>, Advisor)>,
    /// The files of a folder that are still to come, and the way to open one. As a function, that
    /// stays out of a WebAssembly module, which has no folders.
    folder: Option<(std::vec::IntoIter<Entry>, Open<'a>)>,
    /// The first records of a folder's file, read to see whether it has any moves.
    held: VecDeque<Record>,
    notes: Vec<Note>,
}

type Open<'a> = fn(PathBuf) -> std::io::Result<Input<'a>>;

impl<'a> Referee<'a> {
    /// For one input.
    pub fn new(input: Input<'a>, subject: Subject, options: ReadOptions) -> Self {
        let current = Some((Reader::new(input, subject, options.clone()), Advisor::default()));
        Self { subject, options, current, folder: None, held: VecDeque::new(), notes: Vec::new() }
    }

    /// For the records of games under a folder.
    pub fn of_folder(
        folder: &Path,
        subject: Subject,
        options: ReadOptions,
    ) -> Result<Self, Problem> {
        if subject == Subject::Boards {
            refuse!(Format, "this is a directory, and boards are read from files");
        }
        let open: Open<'a> =
            |path| Ok(Input::bytes(File::open(&path)?).named(&path.to_string_lossy()));
        let folder = Some((record_files(folder)?.into_iter(), open));
        Ok(Self {
            subject,
            options,
            current: None,
            folder,
            held: VecDeque::new(),
            notes: Vec::new(),
        })
    }

    /// How many files of the folder are not yet opened.
    pub fn files_left(&self) -> usize {
        self.folder.as_ref().map_or(0, |(files, _)| files.len())
    }

    /// The notes since this was last called. Advice comes after an input's last record.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    /// Some of the coming boards, if they are written just as the last was and state nothing more.
    /// That is many times faster than a verdict each. It never waits for input.
    pub fn next_run(&mut self) -> Option<Run> {
        self.run_of(None)
    }

    /// The same, if a [`RunWriter`](crate::RunWriter) can write their verdicts.
    pub fn next_run_to_write(&mut self) -> Option<Run> {
        self.run_of(Some(crate::RunWriter::MOST_CELLS))
    }

    fn run_of(&mut self, whole_records: Option<usize>) -> Option<Run> {
        let (reader, advisor) = self.current.as_mut()?;
        advisor.has_seen_enough().then(|| reader.next_run(whole_records))?
    }

    /// The verdict of an input that must hold exactly one record.
    pub fn only(&mut self) -> Result<Verdict, Unread> {
        only(self.subject, self)
    }
}

fn only<T>(
    subject: Subject,
    records: &mut dyn Iterator<Item = Result<T, Unread>>,
) -> Result<T, Unread> {
    match (records.next().transpose()?, records.next().transpose()?) {
        (Some(record), None) => Ok(record),
        (None, _) => Err(problem!(Format, "no {} found", subject.noun()).into()),
        _ => {
            Err(problem!(Format[Hint::Many], "this holds more than one {}", subject.noun()).into())
        }
    }
}

impl Iterator for Referee<'_> {
    type Item = Result<Verdict, Unread>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((reader, advisor)) = &mut self.current {
                let outcome = self
                    .held
                    .pop_front()
                    .or_else(|| reader.next())
                    .map(|record| judge(record, self.subject, reader, advisor));
                if outcome.is_none() {
                    advisor.advise(reader);
                }
                self.notes.append(&mut reader.take_notes());
                if outcome.is_some() {
                    return outcome;
                }
                self.current = None;
            }
            let (files, open) = self.folder.as_mut()?;
            let (path, problem) = files.next()?;
            let source = Some(path.to_string_lossy().into());
            match problem.map_or_else(|| Ok(open(path)?), Err) {
                Ok(input) => {
                    let mut reader = Reader::new(input, self.subject, self.options.clone());
                    match up_to_first_move(&mut reader) {
                        Ok(held) => {
                            (self.held, self.current) = (held, Some((reader, Advisor::default())))
                        }
                        Err(problem) => self.notes.push(Note { source, routine: false, problem }),
                    }
                }
                Err(problem) => return Some(Err(Unread { source, ..problem.into() })),
            }
        }
    }
}

fn judge(
    Record { line, extra, content, stated }: Record,
    subject: Subject,
    reader: &mut Reader<'_>,
    advisor: &mut Advisor,
) -> Result<Verdict, Unread> {
    let judged = content.and_then(|content| {
        let (mut verdict, game) = match content {
            _ if stated.is_own => return Ok((Own(&extra).judge(content, stated.clone())?, None)),
            Content::Board(board) => (Verdict::of_stated_board(board, &stated), None),
            Content::Game(game) if subject == Subject::Boards => {
                (Verdict::of_last_board(&game, &stated)?, None)
            }
            Content::Game(game) => (Verdict::of_unguessed_record(&game)?, Some(*game)),
        };
        verdict.take_statements(&stated);
        Ok((verdict, game))
    });
    let source = reader.name();
    let extra = if stated.is_own { extra.inner() } else { extra };
    let checked = judged.and_then(|it| {
        it.0.k_is_guessed.then(|| check_guess(it.0.board())).transpose().map(|_| it)
    });
    let (verdict, game) = match checked {
        Ok((verdict, game)) => (Verdict { source, line, extra, ..verdict }, game),
        Err(problem) => return Err(Unread { source, line, problem, extra }),
    };
    match game {
        Some(game) => advisor.watch_game(game, &verdict, reader),
        None if subject == Subject::Boards => advisor.watch_board(&verdict, reader),
        None => {}
    }
    Ok(verdict)
}

/// Who has won on a board of this status. A board on which both have a line is refused.
#[inline]
pub fn sole_winner(status: Status) -> Result<Option<Player>, Problem> {
    match status {
        Status::Both => {
            refuse!(Ambiguous[Hint::Check], "both players have a line, so neither has won")
        }
        _ => Ok(status.winner()),
    }
}

/// The [`sole_winner`] of an input's one board, and the reader's notes. Legality is not looked at.
pub fn winner(
    input: Input<'_>,
    options: ReadOptions,
) -> Result<(Option<Player>, Vec<Note>), Unread> {
    let mut reader = Reader::new(input, Subject::Boards, options);
    let source = reader.name();
    let mut statuses = reader.by_ref().map(|Record { line, extra, content, stated }| {
        let status = content.and_then(|content| match content {
            Content::Board(board) if stated.k_is_guessed => {
                check_guess(&board).map(|()| board.status())
            }
            Content::Board(board) => Ok(board.status()),
            Content::Game(game) => Ok(Verdict::of_last_board(&game, &stated)?.status),
        });
        status.map_err(|problem| Unread { source: source.clone(), line, problem, extra })
    });
    Ok((sole_winner(only(Subject::Boards, &mut statuses)?)?, reader.take_notes()))
}

impl fmt::Debug for Referee<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Referee").finish_non_exhaustive()
    }
}
