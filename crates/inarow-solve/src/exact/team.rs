//! Puts one question to a tree, on one thread or several, while the table grows.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError, RwLock};
use std::thread::{self, Scope};

use inarow::Cell;

use crate::budget::{Budget, Halt};
use crate::exact::table::Table;
use crate::exact::tree::Tree;
use crate::exact::worker::{Signals, Worker};
use crate::search::Search;

/// Helpers cost more than they save until a search has taken this many stores.
const STORES_ALONE: u64 = 100;
const QUESTIONS_A_LOOK: u64 = 64;
const DISMISSED: u64 = u64::MAX;

#[derive(Clone, Copy, Default)]
struct Question {
    cell: Option<Cell>,
    beta: i32,
    /// The stores that each thread may make before the table must grow.
    room: u64,
    /// The nodes that each may visit.
    most_nodes: u64,
    answer: Option<i32>,
    stores: u64,
}

pub(crate) struct Team<'a> {
    tree: &'a dyn Tree,
    table: RwLock<&'a mut Table>,
    signals: Signals,
    question: Mutex<Question>,
    /// Counts the questions. Helpers spin on it, since a question may take less time than waking up.
    round: AtomicU64,
    helpers: AtomicUsize,
    working: AtomicUsize,
    nodes: AtomicU64,
}

/// Dismisses the helpers, even after a panic, so that their scope can end.
pub(crate) struct Leader<'scope, 'env, 'a> {
    pub team: &'env Team<'a>,
    pub scope: &'scope Scope<'scope, 'env>,
    pub near: Table,
    pub stores: u64,
    pub questions: u64,
}

impl<'a> Team<'a> {
    pub fn new(tree: &'a dyn Tree, table: &'a mut Table) -> Self {
        let (question, round, helpers, working, nodes) = Default::default();
        Self {
            tree,
            table: RwLock::new(table),
            signals: Signals::new(),
            question,
            round,
            helpers,
            working,
            nodes,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    fn question<R>(&self, use_it: impl FnOnce(&mut Question) -> R) -> R {
        use_it(&mut self.question.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Gives the nodes that it visited.
    fn work(&self, near: &Table, budget: Option<&Budget<'_>>) -> u64 {
        let Question { cell, beta, room, most_nodes, .. } = self.question(|question| *question);
        let table = self.table.read().unwrap_or_else(PoisonError::into_inner);
        let team = (self.helpers.load(Relaxed) > 0).then_some(&self.signals);
        let mut worker =
            Worker { table: &table, near, team, budget, nodes: 0, stores: 0, room, most_nodes };
        let answer = self.tree.test(&mut worker, cell, beta).ok();
        self.signals.done.store(true, Relaxed);
        self.nodes.fetch_add(worker.nodes, Relaxed);
        self.question(|it| {
            (it.answer, it.stores) = (it.answer.or(answer), it.stores + worker.stores)
        });
        worker.nodes
    }

    fn help(&self, mut last_round: u64) {
        let near = Table::new(0);
        loop {
            match self.round.load(SeqCst) {
                DISMISSED => return,
                round if round == last_round => thread::yield_now(),
                round => {
                    last_round = round;
                    // A helper that comes too late stays out, so that nobody waits for it to start.
                    self.working.fetch_add(1, SeqCst);
                    if !self.signals.done.load(SeqCst) {
                        self.work(&near, None);
                    }
                    self.working.fetch_sub(1, SeqCst);
                }
            }
        }
    }
}

impl Leader<'_, '_, '_> {
    /// The answer to [`Tree::test`], unless that takes more than `nodes`, from which it takes its own.
    pub fn test(
        &mut self,
        cell: Option<Cell>,
        beta: i32,
        budget: &Budget<'_>,
        nodes: &mut u64,
    ) -> Result<i32, Halt> {
        let team = self.team;
        let table = || team.table.write().unwrap_or_else(PoisonError::into_inner);
        loop {
            let wanted = budget.search.threads.clamp(1, Search::MOST_THREADS);
            if self.stores >= STORES_ALONE && team.helpers.load(Relaxed) == 0 {
                let round = team.round.load(SeqCst);
                let spawn = |_| {
                    thread::Builder::new().spawn_scoped(self.scope, move || team.help(round)).ok()
                };
                team.helpers.store((1..wanted).map_while(spawn).count(), Relaxed);
            }
            let room = table()
                .make_room(|| budget.is_spent())
                .div_ceil(1 + team.helpers.load(Relaxed) as u64);
            let room = if wanted > 1 && self.stores < STORES_ALONE { STORES_ALONE } else { room };
            team.question(|question| {
                *question =
                    Question { cell, beta, room, most_nodes: *nodes, answer: None, stores: 0 }
            });
            team.signals.done.store(false, SeqCst);
            team.round.fetch_add(1, SeqCst);
            *nodes = nodes.saturating_sub(team.work(&self.near, Some(budget)));
            team.signals.done.store(true, SeqCst);
            while team.working.load(SeqCst) > 0 {
                thread::yield_now();
            }
            let Question { answer, stores, .. } = team.question(|question| *question);
            self.stores += stores;
            table().stores += stores;
            // Many short searches must not outlast the limit, though none of them looks at the clock.
            self.questions += 1;
            if self.questions.is_multiple_of(QUESTIONS_A_LOOK) && budget.is_spent() {
                return Err(Halt);
            }
            match answer {
                Some(score) => return Ok(score),
                None if *nodes == 0 || budget.is_spent() => return Err(Halt),
                None => {}
            }
        }
    }
}

impl Drop for Leader<'_, '_, '_> {
    fn drop(&mut self) {
        self.team.signals.done.store(true, SeqCst);
        self.team.round.store(DISMISSED, SeqCst);
    }
}
