//! `prove`, `verify` and the flag `--proof`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use inarow::{Game, Move};
use inarow_proof::Proof;
use inarow_prove::{Watcher, adopt, can_serve, is_finished, save};
use inarow_referee::{
    Checked, Job, Question, Referee, SearchOptions, Subject, Verdict, cell_name, finish_proof,
    read_proof, rules_to_play,
};
use indicatif::ProgressBar;

use crate::flags::{Flags, worded};
use crate::input::Input;
use crate::report::{CANNOT_WRITE, Report};
use crate::terminal;

/// Unfinished work is saved this often, or less if saving is slow.
const SAVING: Duration = Duration::from_secs(20);

/// The progress line shows so many moves of the line that is being worked on, anew after so many nodes.
const MOVES_SHOWN: usize = 8;
const NODES_A_LINE: u64 = 64;

fn read(path: &Path) -> anyhow::Result<Proof> {
    read_proof(path).map_err(|problem| anyhow!("{}: {problem}", path.display()))
}

/// The proof that `--proof` names, once the checker has passed it. After `patience` the check is given up, with a note.
pub fn given(flags: &Flags<'_>, patience: Duration) -> anyhow::Result<Option<Proof>> {
    let Some(path) = flags.path("proof") else { return Ok(None) };
    let (proof, start, is_cut_short) = (read(path)?, Instant::now(), AtomicBool::new(false));
    let checked = terminal::with_spinner(flags.search()?, |options| {
        let interrupt = || {
            is_cut_short.store(start.elapsed() > patience, Relaxed);
            options.search.interrupt.is_some_and(|it| it()) || is_cut_short.load(Relaxed)
        };
        let mut search = options.search;
        search.interrupt = Some(&interrupt);
        Checked::new(&proof, &search).must_hold()
    });
    if is_cut_short.load(Relaxed) {
        terminal::note(
            None,
            "this proof takes long to check, so it is played unchecked; `inarow verify` checks it",
        );
    } else {
        checked.map_err(|problem| anyhow!("{}: {problem}", path.display()))?;
    }
    Ok(Some(proof))
}

pub fn verify(flags: &Flags<'_>) -> anyhow::Result<u8> {
    report(flags, flags.path("file").context("name a file")?)
}

fn report(flags: &Flags<'_>, path: &Path) -> anyhow::Result<u8> {
    let (proof, mut out) = (read(path)?, terminal::out());
    let checked = terminal::with_spinner(flags.search()?, |it| Checked::new(&proof, &it.search));
    let written = match flags.text("output") {
        Some("json") => checked.write_json(&mut out),
        _ => writeln!(out, "{}", checked.in_words()),
    };
    written
        .and_then(|()| out.flush())
        .context(CANNOT_WRITE)
        .or_else(terminal::allow_closed_pipe)?;
    Ok(checked.result.is_err().into())
}

fn position(flags: &Flags<'_>) -> anyhow::Result<Verdict> {
    let subject = flags.subject();
    let options = flags.reading(subject)?;
    match (flags.is_set("empty"), subject) {
        (true, Subject::Boards) => return Ok(Verdict::of_empty_board(&options)?),
        (true, Subject::Games) => {
            return Ok(Verdict::of_game(Game::new(rules_to_play(&options.rules)?)));
        }
        _ => {}
    }
    let inputs =
        Input::all(&Vec::from_iter(flags.0.get_many::<OsString>("inputs").into_iter().flatten()));
    let [input] = &inputs[..] else { bail!("a proof is of one position") };
    let report = Report::new(flags, Job { subject, has_claims: false, question: None })?;
    let mut referee = Referee::new(input.open(&report)?, subject, options);
    let verdict = referee.only();
    report.tell(referee.take_notes());
    verdict.map_err(|unread| {
        anyhow!("{}", input.explain(subject, worded(&unread.problem, Some(Question::Solve))))
    })
}

struct Saver {
    path: PathBuf,
    bar: ProgressBar,
    due: Instant,
}

impl Watcher for Saver {
    fn progress(&mut self, nodes: usize, line: &Game) -> bool {
        if self.bar.position() / NODES_A_LINE != nodes as u64 / NODES_A_LINE {
            let name =
                |it: Move| it.cell().map_or("pass".into(), |cell| cell_name(cell, line.rules()));
            self.bar
                .set_message(Vec::from_iter(line.history().take(MOVES_SHOWN).map(name)).join(" "));
        }
        self.bar.set_position(nodes as u64);
        Instant::now() >= self.due
    }

    fn keep(&mut self, unfinished: &Proof) {
        let start = Instant::now();
        if let Err(error) = save(unfinished, &self.path) {
            terminal::note(
                None,
                &format!("cannot save the work so far, and will try again: {error}"),
            );
        }
        self.due = Instant::now() + SAVING.max(20 * start.elapsed());
    }
}

pub fn prove(flags: &Flags<'_>) -> anyhow::Result<u8> {
    let (path, mut verdict) = (flags.path("to").context("give --to FILE")?, position(flags)?);
    let is_taken = path.metadata().is_ok_and(|it| it.len() > 0);
    let old = is_taken
        .then(|| read(path).context("--to would replace a file that is no proof"))
        .transpose()?;
    let (is_interrupted, bar) =
        (Arc::new(AtomicBool::new(false)), terminal::counter(None, "nodes {msg}"));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, is_interrupted.clone())?;
    }
    let interrupt = || {
        bar.inc(0);
        is_interrupted.load(Relaxed)
    };
    let mut options: SearchOptions<'_> = flags.search()?;
    options.search.time = options.search.time.filter(|_| flags.text("time").is_some());
    options.search.interrupt = Some(&interrupt);
    if flags.text("threads").is_none() {
        options.search.threads = std::thread::available_parallelism().map_or(1, usize::from);
    }
    let mut solver = options.solver();
    let mut proof = verdict.begin_proof(old, &mut solver, &mut options)?;
    if !is_finished(&proof) {
        for part in flags.0.get_many::<PathBuf>("with").into_iter().flatten() {
            let other = read(part)?;
            if !can_serve(&other, &proof) {
                bail!("{}: it is for other rules, or another result", part.display());
            }
            adopt(&mut proof, &other)?;
        }
        let cannot_write = || format!("cannot write {}", path.display());
        // A file that cannot be written should not first cost hours.
        save(&proof, path).with_context(cannot_write)?;
        let mut saver = Saver { path: path.into(), bar: bar.clone(), due: Instant::now() + SAVING };
        let finished = finish_proof(&mut proof, &mut solver, &options.search, &mut saver);
        save(&proof, path).with_context(cannot_write)?;
        if let Err(problem) = finished {
            bail!(
                "{problem}; the work so far is in {}, and the same command goes on from there",
                path.display()
            );
        }
    }
    bar.finish_and_clear();
    // From here on there is nothing to lose, so Ctrl-C may do as it usually does.
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register_conditional_default(signal, Arc::new(AtomicBool::new(true)))?;
    }
    report(flags, path)
}
