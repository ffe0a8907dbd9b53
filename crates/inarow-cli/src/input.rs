//! Arguments to bytes: a file, standard input, or the argument itself.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;

use inarow_referee::{Input as Opened, Problem, Referee, Subject, Verdict};

use crate::report::Report;
use crate::terminal;

/// A file this long gets a progress bar.
const LONG_FILE: u64 = 4 << 20;
/// How long a pipe may stay open after its first board before that counts as one of many.
const PATIENCE: Duration = Duration::from_millis(250);

pub enum Input {
    Stdin,
    /// The path, and the same as text.
    File(PathBuf, String),
    Argument(String),
}

impl Input {
    pub fn all(arguments: &[&OsString]) -> Vec<Self> {
        let one = |&argument: &&OsString| match Path::new(argument) {
            _ if argument == "-" => Self::Stdin,
            path if cfg!(windows) && has_row_of_dots(path) => {
                Self::Argument(argument.to_string_lossy().into())
            }
            // A file that we may not look at is still a file.
            path if path
                .symlink_metadata()
                .map_or_else(|error| error.kind() == io::ErrorKind::PermissionDenied, |_| true) =>
            {
                Self::File(path.into(), path.to_string_lossy().into())
            }
            _ => Self::Argument(argument.to_string_lossy().into()),
        };
        if arguments.is_empty() { vec![Self::Stdin] } else { arguments.iter().map(one).collect() }
    }

    /// The `source` of its results.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Stdin => Some("-"),
            Self::File(_, name) => Some(name),
            Self::Argument(_) => None,
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        if let Self::File(path, _) = self {
            Some(&**path).filter(|path| path.is_dir())
        } else {
            None
        }
    }

    /// An argument such as `r1`, whose only move is off the board, may have been meant as a path.
    pub fn mention_if_missing(&self, verdict: &Verdict) {
        let at_once = verdict
            .fault
            .as_ref()
            .is_some_and(|it| (&*it.kind, it.number) == ("off_board", Some(1)));
        if let (Self::Argument(text), true) = (self, at_once)
            && !text.contains([' ', '['])
        {
            terminal::note(
                None,
                &format!("\"{text}\" is not an existing file, so it is read as moves"),
            );
        }
    }

    /// The command that can read this, if one can.
    pub fn suitable_command(&self) -> Option<&'static str> {
        let reads = |subject| {
            let opened = match self {
                Self::Argument(text) => Opened::text(text),
                Self::File(path, name) if path.is_file() => {
                    Opened::bytes(File::open(path).ok()?).named(name)
                }
                _ => return None,
            };
            Referee::new(opened, subject, Default::default()).next()?.ok()
        };
        let holds_games = || self.folder().is_some() || reads(Subject::Games).is_some();
        reads(Subject::Boards).map(|_| "check").or_else(|| holds_games().then_some("replay"))
    }

    /// The error as it is reported. An argument that fails is neither a file nor a record.
    pub fn explain(&self, subject: Subject, error: String) -> String {
        let Self::Argument(text) = self else { return error };
        let start: String = text.chars().take(60).collect();
        let noun = if subject == Subject::Games { "move list" } else { "board" };
        format!("\"{start}\" is not an existing file, and not a {noun}: {error}")
    }

    pub fn open<'a>(&'a self, report: &'a Report) -> Result<Opened<'a>, Problem> {
        let (file, name) = match self {
            Self::Argument(text) => return Ok(Opened::text(text)),
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    terminal::say(&format!(
                        "reading from the terminal; finish with {keys} on a line of its own"
                    ));
                    report.draw_every_board();
                }
                return Ok(Opened::bytes(Pipe::new(io::stdin(), report)).named("-"));
            }
            Self::File(path, name) => (File::open(path)?, name),
        };
        let metadata = file.metadata()?;
        let opened = match metadata.len() {
            _ if !metadata.is_file() => Opened::bytes(Pipe::new(file, report)),
            length @ LONG_FILE.. => {
                Opened::bytes(terminal::progress(length, "{bytes}/{total_bytes}").wrap_read(file))
            }
            _ => Opened::bytes(file),
        };
        Ok(opened.named(name))
    }
}

/// Windows drops the dots at the end of a name, and so would take such a row of a board for a folder.
fn has_row_of_dots(path: &Path) -> bool {
    let is_dots = |name: &[u8]| name.len() > 2 && name.iter().all(|&byte| byte == b'.');
    path.iter().any(|name| is_dots(name.as_encoded_bytes()))
}

/// Input whose writer may be waiting for our answer, so the answers go out before we wait for it.
struct Pipe<'a> {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    report: &'a Report,
}

impl<'a> Pipe<'a> {
    fn new(mut input: impl Read + Send + 'static, report: &'a Report) -> Self {
        // A thread is the portable way to read with a time limit.
        let (sender, chunks) = sync_channel(4);
        std::thread::spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            loop {
                let chunk = input.read(&mut buffer).map(|count| buffer[..count].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    return;
                }
            }
        });
        Self { chunks, chunk: Cursor::default(), report }
    }
}

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let next = self.chunks.try_recv().or_else(|_| {
                self.report.flush(false);
                self.chunks.recv_timeout(PATIENCE).or_else(|error| {
                    self.report.flush(error == std::sync::mpsc::RecvTimeoutError::Timeout);
                    self.chunks.recv()
                })
            });
            self.chunk = Cursor::new(next.unwrap_or(Ok(Vec::new()))?);
        }
        self.chunk.read(buffer)
    }
}
