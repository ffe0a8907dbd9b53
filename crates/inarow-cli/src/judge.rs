//! `check`, `replay`, `solve`, `analyse` and `review`: every input in turn, through a [`Referee`] to a report.

use std::ffi::OsString;
use std::thread::Scope;
use std::time::Duration;

use anyhow::Context;
use inarow::Game;
use inarow_proof::Proof;
use inarow_referee::{
    Job, Problem, Question, ReadOptions, Referee, RunWriter, SearchOptions, Subject, Unread,
    Verdict, rules_to_play,
};
use inarow_solve::Solver;

use crate::flags::{Flags, worded};
use crate::input::Input;
use crate::pool::{self, Pool};
use crate::report::{CANNOT_WRITE, Report};
use crate::{proofs, terminal};

struct Run<'a, 'env> {
    job: Job,
    options: ReadOptions,
    search: SearchOptions<'static>,
    solver: Solver,
    proof: Option<&'a Proof>,
    report: &'a Report,
    scope: &'a Scope<'a, 'env>,
    /// The first record has all the threads to itself, and the rest have one each.
    pool: Option<Pool<'a>>,
}

/// Judges and reports every input, and gives the exit code.
pub fn run(flags: &Flags<'_>, subject: Subject, question: Option<Question>) -> anyhow::Result<u8> {
    let (options, search) = (flags.reading(subject)?, flags.search()?);
    let options = ReadOptions { claims_moves: question == Some(Question::Solve), ..options };
    let job = Job { subject, has_claims: options.claim.is_some(), question };
    let (report, proof) = (Report::new(flags, job)?, proofs::given(flags, Duration::MAX)?);
    let ended = std::thread::scope(|scope| {
        let solver = search.solver();
        let mut run = Run {
            job,
            options,
            search,
            solver,
            proof: proof.as_ref(),
            report: &report,
            scope,
            pool: None,
        };
        let ended = run.read_all(flags);
        run.pool.map_or(Ok(()), Pool::finish).and(ended)
    });
    report.finish(ended)
}

impl Run<'_, '_> {
    fn read_all(&mut self, flags: &Flags<'_>) -> anyhow::Result<()> {
        if flags.is_set("empty") {
            let verdict = match self.job.subject {
                Subject::Boards => Verdict::of_empty_board(&self.options)?,
                Subject::Games => Verdict::of_game(Game::new(rules_to_play(&self.options.rules)?)),
            };
            verdict.check_solvable(&self.search)?;
            return self.add(verdict);
        }
        let arguments =
            Vec::from_iter(flags.0.get_many::<OsString>("inputs").into_iter().flatten());
        let inputs = Input::all(&arguments);
        let bar = (inputs.len() > 1 && self.job.question.is_some())
            .then(|| terminal::progress(inputs.len() as u64, "{pos}/{len} inputs"));
        inputs
            .iter()
            .try_for_each(|input| self.read(input).map(|()| bar.iter().for_each(|bar| bar.inc(1))))
    }

    fn read(&mut self, input: &Input) -> anyhow::Result<()> {
        let (report, subject, options) = (self.report, self.job.subject, self.options.clone());
        let opened = match input.folder() {
            Some(folder) => Referee::of_folder(folder, subject, options),
            None => input.open(report).map(|opened| Referee::new(opened, subject, options)),
        };
        let mut referee = match opened {
            Ok(referee) => referee,
            Err(problem) => {
                return self.fail(
                    input,
                    Unread { source: input.name().map(Into::into), ..problem.into() },
                );
            }
        };
        let (files, mut runs) =
            (referee.files_left() as u64, RunWriter::new(input.name().map(Into::into)));
        let bar = (files > 1).then(|| terminal::progress(files, "{pos}/{len} files"));
        while let Some(outcome) = referee.next() {
            report.tell(referee.take_notes());
            let checked = outcome.and_then(|verdict| match self.check(&verdict) {
                Err(problem) => Err(Unread {
                    source: verdict.source,
                    line: verdict.line,
                    problem,
                    extra: verdict.extra,
                }),
                Ok(()) => Ok(verdict),
            });
            match checked {
                Ok(verdict) => {
                    input.mention_if_missing(&verdict);
                    self.add(verdict)?;
                }
                Err(unread) => self.fail(input, unread)?,
            }
            report.add_run(&mut referee, &mut runs)?;
            bar.iter().for_each(|bar| bar.set_position(files - referee.files_left() as u64));
        }
        let notes = referee.take_notes();
        if !notes.is_empty() {
            report.flush(false);
            report.tell(notes);
        }
        Ok(())
    }

    /// Refuses a verdict of which the question cannot be asked.
    fn check(&self, verdict: &Verdict) -> Result<(), Problem> {
        match self.job.question {
            Some(Question::Solve | Question::Analyse) => verdict.check_solvable(&self.search),
            Some(Question::Review { .. }) => verdict.check_playable(),
            None => Ok(()),
        }
    }

    fn fail(&self, input: &Input, unread: Unread) -> anyhow::Result<()> {
        let error = worded(&unread.problem, self.job.question);
        let error = input.explain(self.job.subject, error);
        match &self.pool {
            Some(pool) => pool.add(Err((unread, error))).then_some(()).context(CANNOT_WRITE),
            None => self.report.add_unread(&unread, &error),
        }
    }

    fn add(&mut self, mut verdict: Verdict) -> anyhow::Result<()> {
        if let Some(pool) = &self.pool {
            return pool.add(Ok(verdict)).then_some(()).context(CANNOT_WRITE);
        }
        match self.job.question {
            Some(Question::Review { chances }) => {
                let moves = verdict.history().map_or(0, |it| it.len() as u64);
                let bar = terminal::progress(moves, "{pos}/{len} moves");
                verdict.review(&mut self.solver, &self.search, || bar.inc(1))?;
                if chances {
                    bar.reset();
                    bar.set_length(moves + 1);
                    verdict.rate_game(&mut self.solver, &self.search, || bar.inc(1))?;
                }
            }
            Some(question) => terminal::with_spinner(self.options_now(), |options| {
                pool::answer(&mut verdict, question, self.proof, &mut self.solver, options)
            }),
            None => {}
        }
        self.report.add(verdict)?;
        let question =
            self.job.question.filter(|it| it.is_of_position() && self.search.search.threads > 1);
        self.pool = question
            .map(|it| Pool::new(self.scope, it, self.options_now(), self.proof, self.report));
        Ok(())
    }

    fn options_now(&self) -> SearchOptions<'static> {
        let mut options = self.search;
        options.search.variation &= self.report.shows_variation();
        options
    }
}
