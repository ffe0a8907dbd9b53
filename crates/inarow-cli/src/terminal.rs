//! Standard output and standard error, shared with a progress bar.

use std::io::{self, Stdout, Write};
use std::sync::{LazyLock, OnceLock};
use std::time::Instant;

use anstream::{AutoStream, ColorChoice};
use inarow::Cell;
use inarow_formats::{Picture, Verdict, printable};
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// Draws on standard error, and only if that is a terminal.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A bar that clears itself when dropped. `amount` is an indicatif template, such as `{pos}/{len}`.
pub fn progress(length: u64, amount: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {amount}, {{eta}} left"));
    let bar = BARS.add(ProgressBar::new(length)).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Shows that a search goes on, once it has taken long enough to wonder.
pub struct Spinner {
    start: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Default for Spinner {
    fn default() -> Self {
        Self { start: Instant::now(), bar: OnceLock::new() }
    }
}

impl Spinner {
    /// Always false, for a search to go on.
    pub fn tick(&self) -> bool {
        if self.start.elapsed().as_millis() > 500 {
            let style = || {
                ProgressStyle::with_template("{spinner} searching, {elapsed}")
                    .unwrap_or_else(|_| ProgressStyle::default_spinner())
            };
            let new = || {
                BARS.add(ProgressBar::new_spinner())
                    .with_style(style())
                    .with_finish(ProgressFinish::AndClear)
            };
            self.bar.get_or_init(|| new().with_elapsed(self.start.elapsed())).inc(1);
        }
        false
    }
}

/// Writes a note or an error. If even that fails, there is nobody left to tell.
pub fn say(message: &str) {
    let line = format!("inarow: {}\n", printable(message));
    BARS.suspend(|| _ = io::stderr().write_all(line.as_bytes()));
}

pub fn note(source: Option<&str>, text: &str) {
    say(&source.map_or_else(|| format!("note: {text}"), |source| format!("{source}: note: {text}")));
}

/// A closed pipe is no error: whoever was reading has seen enough.
pub fn allow_closed_pipe(error: anyhow::Error) -> anyhow::Result<()> {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if kind == Some(io::ErrorKind::BrokenPipe) { Ok(()) } else { Err(error) }
}

/// Draws a board for standard output, in colour if that takes it.
pub fn draw_board(
    out: impl Write,
    verdict: &Verdict,
    labels: Vec<(Cell, String)>,
) -> io::Result<()> {
    let mut picture = Picture::default();
    (picture.colour, picture.labels) =
        (AutoStream::choice(&io::stdout()) != ColorChoice::Never, labels);
    verdict.write_drawing_with(out, &picture)
}

/// Standard output, written with any bar out of the way.
pub struct Out(AutoStream<Stdout>);

pub fn out() -> io::BufWriter<Out> {
    io::BufWriter::with_capacity(64 << 10, Out(AutoStream::always(io::stdout())))
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        BARS.suspend(|| self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
