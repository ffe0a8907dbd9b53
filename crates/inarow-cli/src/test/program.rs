//! Runs somebody's program on some lines, and takes an answer for each. Whatever it does, it is not left running.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};

use crate::terminal;

const LONGEST_ANSWER: u64 = 1000;
/// So much is kept of the end of what it writes to standard error.
const LAST_WORDS: usize = 2000;
/// So many blank lines may follow the last answer.
const SPARE_LINES: usize = 10;
const POLL: Duration = Duration::from_millis(5);
/// In the hunt for the board on which it fails, it may be silent for so long.
const PROBE_TIME: Duration = Duration::from_secs(1);

pub struct Program {
    command: Vec<OsString>,
    /// How long it may neither read nor answer.
    patience: Option<Duration>,
    is_interrupted: Arc<AtomicBool>,
}

/// How a run went wrong, after so many answers.
struct Failure {
    what: String,
    /// The end of what it wrote to standard error.
    said: String,
    answered: usize,
}

/// Kills a process, and all that it has started, when it is dropped.
struct Running(Child);

impl Running {
    fn kill(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        _ = self.0.kill();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
        _ = self.0.wait();
    }
}

impl Program {
    pub fn new(command: Vec<OsString>, patience: Option<Duration>) -> anyhow::Result<Self> {
        // In a process group of its own, the program does not hear Ctrl-C, so we must live to end it.
        let is_interrupted = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, is_interrupted.clone())?;
        }
        Ok(Self { command, patience, is_interrupted })
    }

    pub fn ask(&self, lines: &[String]) -> anyhow::Result<Vec<String>> {
        let Failure { what, said, answered } = match self.run(lines, self.patience)? {
            Ok(answers) => return Ok(answers),
            Err(failure) => failure,
        };
        said.lines().for_each(|line| terminal::say(&format!("the program said: {line}")));
        let Some(next) = lines.get(answered) else { bail!("the program {what}") };
        match self.culprit(&lines[answered..])? {
            Some(line) => bail!("the program {what}, on the board {line}"),
            None => bail!(
                "the program {what}; it answered {answered} of {} boards, and the next was {next}",
                lines.len()
            ),
        }
    }

    /// A line on which it fails by itself. That need not be the first without an answer, since answers may
    /// wait in a buffer.
    fn culprit<'a>(&self, mut lines: &'a [String]) -> anyhow::Result<Option<&'a String>> {
        let start = Instant::now();
        let first_time = self.patience.map_or(3 * PROBE_TIME, |it| it.min(3 * PROBE_TIME));
        if self.run(&lines[..1], Some(first_time))?.is_err() {
            return Ok(lines.first());
        }
        let patience = Some(first_time.min(PROBE_TIME / 2 + 2 * start.elapsed()));
        while lines.len() > 1 {
            let (first, second) = lines.split_at(lines.len() / 2);
            lines = if self.run(first, patience)?.is_err() { first } else { second };
        }
        Ok(self.run(lines, Some(first_time))?.is_err().then(|| &lines[0]))
    }

    fn start(&self) -> anyhow::Result<Running> {
        let (name, arguments) = self.command.split_first().context("name a program after --")?;
        let mut command = Command::new(name);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Running).with_context(|| format!("cannot run {}", name.display()))
    }

    fn run(
        &self,
        lines: &[String],
        patience: Option<Duration>,
    ) -> anyhow::Result<Result<Vec<String>, Failure>> {
        let mut child = self.start()?;
        let (taken, output, last_words) = plumb(&mut child.0, lines.to_vec()).context("no pipe")?;
        let bar = terminal::progress(lines.len() as u64, "{pos}/{len} boards");
        let (mut answers, mut last_sign, mut is_closed) = (Vec::new(), (0, Instant::now()), false);
        let what = loop {
            ensure!(!self.is_interrupted.load(Relaxed), "interrupted");
            match output.recv_timeout(POLL) {
                Ok(line) if line.len() as u64 >= LONGEST_ANSWER => {
                    break format!("wrote a line of more than {LONGEST_ANSWER} bytes");
                }
                Ok(line)
                    if answers.len()
                        >= lines.len() + if line.trim().is_empty() { SPARE_LINES } else { 0 } =>
                {
                    break format!(
                        "wrote more than one line for each board, among them {:?}",
                        answers[0]
                    );
                }
                Ok(line) => {
                    answers.push(line.trim().to_owned());
                    continue;
                }
                Err(RecvTimeoutError::Timeout) => bar.set_position(answers.len() as u64),
                Err(RecvTimeoutError::Disconnected) if std::mem::replace(&mut is_closed, true) => {
                    thread::sleep(POLL)
                }
                Err(RecvTimeoutError::Disconnected) => {}
            }
            match child.0.try_wait()? {
                // Something that it started may hold the output open.
                Some(_) if !is_closed => child.kill(),
                Some(status) if !status.success() => break format!("crashed ({status})"),
                Some(_) if answers.len() < lines.len() => {
                    break "ended with too few answers".into();
                }
                Some(_) => return Ok(Ok(answers.drain(..lines.len()).collect())),
                None => {}
            }
            let signs = answers.len() + taken.load(Relaxed);
            if signs != last_sign.0 {
                last_sign = (signs, Instant::now());
            } else if let Some(time) = patience.filter(|&time| last_sign.1.elapsed() > time) {
                let state = if answers.len() < lines.len() {
                    "hung: it neither read nor answered"
                } else {
                    "did not end"
                };
                break format!("{state} for {} s, which --time sets", time.as_secs_f64());
            }
        };
        drop(child);
        let said = last_words.recv_timeout(PROBE_TIME).unwrap_or_default();
        Ok(Err(Failure { what, said, answered: answers.len() }))
    }
}

/// Serves the child's three pipes on threads of their own, since it may block on any. Gives the number of
/// lines that it has taken, its own lines, and in the end its last words on standard error.
fn plumb(
    child: &mut Child,
    lines: Vec<String>,
) -> Option<(Arc<AtomicUsize>, Receiver<String>, Receiver<String>)> {
    let (mut input, mut output) = (child.stdin.take()?, BufReader::new(child.stdout.take()?));
    let (mut errors, taken) = (child.stderr.take()?, Arc::new(AtomicUsize::new(0)));
    let (count, (answers, answered), (words, said)) =
        (taken.clone(), sync_channel(1024), channel());
    thread::spawn(move || {
        lines.chunks(16).try_for_each(|some| {
            count.fetch_add(some.len(), Relaxed);
            input.write_all((some.join("\n") + "\n").as_bytes())
        })
    });
    thread::spawn(move || {
        let mut line = Vec::new();
        while output
            .by_ref()
            .take(LONGEST_ANSWER)
            .read_until(b'\n', &mut line)
            .is_ok_and(|read| read > 0)
            && answers.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
        {
            line.clear();
        }
    });
    thread::spawn(move || {
        let mut tail = Vec::new();
        while errors
            .by_ref()
            .take(LAST_WORDS as u64)
            .read_to_end(&mut tail)
            .is_ok_and(|read| read > 0)
        {
            tail.drain(..tail.len().saturating_sub(LAST_WORDS));
        }
        words.send(String::from_utf8_lossy(&tail).into_owned())
    });
    Some((taken, answered, said))
}
