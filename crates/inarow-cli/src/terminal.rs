//! Standard output and standard error, shared with a progress bar.

use std::io::{self, Stdout, Write};
use std::sync::{LazyLock, OnceLock};
use std::time::Instant;

use anstream::{AutoStream, ColorChoice};
use inarow_referee::{Picture, SearchOptions, printable};
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// Draws on standard error, and only if that is a terminal.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A bar that clears itself when dropped. `amount` is an indicatif template, such as `{pos}/{len}`.
pub fn progress(length: u64, amount: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {amount}, {{eta}} left"));
    let bar = BARS.add(ProgressBar::new(length)).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// A bar, or only a count where there is no knowing how many will come.
pub fn counter(length: Option<usize>, noun: &str) -> ProgressBar {
    let bar = progress(length.unwrap_or(0) as u64, &format!("{{human_pos}}/{{human_len}} {noun}"));
    let style = ProgressStyle::with_template(&format!("{{spinner}} {{human_pos}} {noun}"));
    style.into_iter().filter(|_| length.is_none()).fold(bar, ProgressBar::with_style)
}

/// Runs a search, and shows that it goes on once it has taken long enough to wonder.
pub fn with_spinner<T>(
    options: SearchOptions<'_>,
    search: impl FnOnce(&SearchOptions<'_>) -> T,
) -> T {
    let (start, bar, mut options) = (Instant::now(), OnceLock::new(), options);
    let new_bar = || {
        let style = ProgressStyle::with_template("{spinner} searching, {elapsed}");
        let bar = BARS.add(ProgressBar::new_spinner()).with_finish(ProgressFinish::AndClear);
        bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            .with_elapsed(start.elapsed())
    };
    let tick = || {
        if start.elapsed().as_millis() > 500 {
            bar.get_or_init(new_bar).inc(1);
        }
        false
    };
    options.search.interrupt = Some(&tick);
    search(&options)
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

/// How to draw for standard output: in colour if it takes that.
pub fn picture() -> Picture {
    Picture { colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never, no_answer: false }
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
