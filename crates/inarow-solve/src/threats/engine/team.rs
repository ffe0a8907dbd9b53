//! The engine on several threads, by lazy SMP: helpers run the same search, and share only its table.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::{Engine, PLY};
use crate::budget::{Budget, Halt};
use crate::search::Search;
use crate::threats::searcher::{Memory, Searcher};

/// A search of fewer nodes is over before helpers would repay their start.
const NODES_ALONE: u64 = 10_000;

impl Engine {
    /// Deepens for at most so many nodes of this thread's, with as many helpers as the search allows.
    pub fn deepen_together(&mut self, searcher: &mut Searcher<'_>, nodes: u64) -> Result<(), Halt> {
        let threads = searcher.budget.search.threads.min(Search::MOST_THREADS);
        searcher.memory.scores.reserve((searcher.nodes + nodes).saturating_mul(threads as u64));
        if threads < 2 || nodes < NODES_ALONE || self.is_done() {
            return searcher.within(nodes, |it| self.deepen(it));
        }
        let is_over = AtomicBool::new(false);
        let interrupt = || is_over.load(Relaxed);
        let budget = Budget::start(&Search { interrupt: Some(&interrupt), ..Search::default() });
        thread::scope(|scope| {
            let spawn = |helper: usize| {
                let (position, scores) =
                    (searcher.position.clone(), searcher.memory.scores.clone());
                // At other depths than the leader's, they fill the table ahead of it instead of repeating it.
                let mut engine =
                    Self { depth: self.depth + (helper % 3) as i32 * PLY / 2, ..self.clone() };
                let help = move || {
                    let mut memory = Memory { scores, ..Memory::new(0) };
                    let mut searcher = Searcher::new(position, &mut memory, budget);
                    _ = engine.deepen(&mut searcher);
                    searcher.nodes
                };
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers = Vec::from_iter((1..threads).map_while(spawn));
            let result = searcher.within(nodes, |it| self.deepen(it));
            is_over.store(true, Relaxed);
            searcher.nodes += helpers.into_iter().filter_map(|it| it.join().ok()).sum::<u64>();
            result
        })
    }
}
