//! Solves or analyses the records of a run on several threads, and reports them in their order.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{Scope, ScopedJoinHandle};

use inarow_proof::Proof;
use inarow_referee::{Question, SearchOptions, Unread, Verdict};
use inarow_solve::Solver;

use crate::flags::worded;
use crate::report::Report;
use crate::terminal;

/// So many records may wait behind one that is slow.
const MOST_WAITING: usize = 1024;
const MOST_THREADS: usize = 256;

/// A verdict, or a record that has none and the words for why.
type Outcome = Result<Verdict, (Unread, String)>;

pub struct Pool<'scope> {
    work: SyncSender<(Verdict, SyncSender<Outcome>)>,
    /// Where each record's outcome will come.
    order: SyncSender<Receiver<Outcome>>,
    writer: ScopedJoinHandle<'scope, anyhow::Result<()>>,
}

/// Adds the solution or the analysis, or says why there is none.
pub fn answer(
    verdict: &mut Verdict,
    question: Question,
    proof: Option<&Proof>,
    solver: &mut Solver,
    options: &SearchOptions<'_>,
) {
    if proof.is_some_and(|proof| verdict.solve_by_proof(proof, options.turn)) {
        return;
    }
    solver.forget_opinions();
    let answered = match question {
        Question::Analyse => verdict.analyse(solver, options, |_| {}),
        _ => verdict.solve(solver, options),
    };
    if let Err(unclear) = answered {
        terminal::note(verdict.source.as_deref(), &worded(&unclear, Some(question)));
    }
}

impl<'scope> Pool<'scope> {
    pub fn new(
        scope: &'scope Scope<'scope, '_>,
        question: Question,
        options: SearchOptions<'static>,
        proof: Option<&'scope Proof>,
        report: &'scope Report,
    ) -> Self {
        let (work, waiting) = sync_channel::<(Verdict, SyncSender<Outcome>)>(
            options.search.threads.min(MOST_THREADS),
        );
        let (waiting, has_failed) =
            (Arc::new(Mutex::new(waiting)), Arc::new(AtomicBool::new(false)));
        for _ in 0..options.search.threads.min(MOST_THREADS) {
            let (waiting, has_failed) = (waiting.clone(), has_failed.clone());
            scope.spawn(move || {
                let (mut solver, mut options, interrupt) =
                    (options.solver(), options, || has_failed.load(Relaxed));
                options.search.interrupt = Some(&interrupt);
                options.search.threads = 1;
                for (mut verdict, done) in std::iter::from_fn(|| waiting.lock().ok()?.recv().ok()) {
                    answer(&mut verdict, question, proof, &mut solver, &options);
                    _ = done.send(Ok(verdict));
                }
            });
        }
        let (order, outcomes) = sync_channel::<Receiver<Outcome>>(MOST_WAITING);
        let writer = scope.spawn(move || {
            let written = outcomes.into_iter().flatten().try_for_each(|outcome| {
                match outcome {
                    Ok(verdict) => report.add(verdict)?,
                    Err((unread, error)) => report.add_unread(&unread, &error)?,
                }
                report.flush(true);
                Ok(())
            });
            has_failed.store(written.is_err(), Relaxed);
            written
        });
        Self { work, order, writer }
    }

    /// False once the report has failed, and [`finish`](Self::finish) then says why.
    pub fn add(&self, outcome: Outcome) -> bool {
        let (done, place) = sync_channel(1);
        self.order.send(place).is_ok()
            && match outcome {
                Ok(verdict) => self.work.send((verdict, done)).is_ok(),
                unread => done.send(unread).is_ok(),
            }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        drop((self.work, self.order));
        self.writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
