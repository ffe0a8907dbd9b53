//! **Internal to inarow, and free to change in any release.** Rust programs use `inarow`, `inarow-solve` and
//! `inarow-proof`.
//!
//! It builds a proof by asking the solver for the holder's moves, and the checker which replies still lack
//! an answer. So it needs to trust neither, and knows nothing of how a value was found.

mod builder;
mod follow;
mod guided;
mod replies;
mod shelf;
mod symmetries;
mod write;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use inarow::{Game, Player, Status};
use inarow_proof::{Flaw, MOST_BYTES, MOST_CELLS, Proof};
use inarow_solve::{Search, Solver, is_open_board};

use builder::{Builder, locked};
pub use follow::follow;
use shelf::Shelf;
use symmetries::Symmetries;
pub use write::{save, text};

/// On an open board the solver gets so many nodes to find the value, and then the engine so long to guess it.
const CLAIM_NODES: u64 = 1_000_000;
const GUESS_TIME: Duration = Duration::from_secs(1);
/// The engine's guess is taken up if it gives a player this much more than half of the points.
const HOPEFUL_LEAD: f64 = 0.1;
const MOST_THREADS: usize = 64;

/// Why there is no proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The time ran out, or the caller interrupted.
    #[error("the work was stopped before the proof was finished")]
    Stopped,
    /// The solver settled neither the position nor some position on the way.
    #[error("the position is beyond the reach of the solver")]
    OutOfReach,
    /// A limit of the format.
    #[error("a proof is limited to {MOST_CELLS} cells, 2 million nodes and {} MiB of text", MOST_BYTES >> 20)]
    TooLarge,
    /// The checker refused what was built.
    #[error("the proof does not pass the checker: {0}")]
    Flawed(#[from] Flaw),
}

/// A proof's claim, with no strategy yet. The search's time is for this alone. On an open board the claim
/// may be only the engine's opinion, and the proof may then turn out to be beyond reach.
pub fn claim(game: &Game, solver: &mut Solver, search: &Search<'_>) -> Result<Proof, Failure> {
    if game.rules().cell_count() > MOST_CELLS {
        return Err(Failure::TooLarge);
    }
    let is_open = is_open_board(game.rules());
    let value =
        solver.solve_for_proof(game, search, if is_open { CLAIM_NODES } else { u64::MAX }).value;
    let value =
        match value.filter(|&it| it != Status::Both).ok_or_else(|| builder::why_unsolved(solver)) {
            Err(Failure::OutOfReach) if is_open => {
                guess(game, solver, search).ok_or(Failure::OutOfReach)?
            }
            value => value?,
        };
    Ok(Proof::new(game, value))
}

fn guess(game: &Game, solver: &mut Solver, search: &Search<'_>) -> Option<Status> {
    let mut search = *search;
    search.time = Some(search.time.map_or(GUESS_TIME, |time| time.min(GUESS_TIME)));
    let lead = solver.analyse(game, 1, &search, |_| {})?.chance - 0.5;
    (lead.abs() > HOPEFUL_LEAD).then_some(Status::Won(if lead > 0.0 {
        Player::X
    } else {
        Player::O
    }))
}

/// Whether the work in `other` can serve `proof`.
pub fn can_serve(other: &Proof, proof: &Proof) -> bool {
    (other.start.rules(), other.value) == (proof.start.rules(), proof.value)
}

/// Adds to an unfinished proof the work of another that [can serve](can_serve) it, finished or not.
pub fn adopt(proof: &mut Proof, other: &Proof) -> Result<(), Failure> {
    let symmetries = Symmetries::new(proof.start.rules());
    let mut shelf = Shelf::new(proof, &symmetries);
    shelf.adopt(proof).and_then(|()| shelf.adopt(other))?;
    *proof = shelf.unfinished();
    Ok(())
}

/// Finishes a proof, which may have been begun before. However it ends, `proof` holds all the finished work.
pub fn finish(
    proof: &mut Proof,
    solver: &mut Solver,
    search: &Search<'_>,
    watcher: &mut dyn Watcher,
) -> Result<(), Failure> {
    let symmetries = &Symmetries::new(proof.start.rules());
    let mut shelf = Shelf::new(proof, symmetries);
    shelf.adopt(proof)?;
    // Elsewhere the solver itself uses the threads.
    let threads =
        if is_open_board(proof.start.rules()) { search.threads.min(MOST_THREADS) } else { 1 };
    let (shelf, is_over) = (&Mutex::new(shelf), &AtomicBool::new(false));
    let is_interrupted = || search.interrupt.is_some_and(|interrupt| interrupt());
    let built = thread::scope(|scope| {
        for mut solver in (1..threads).map(|_| solver.sibling()) {
            // Helpers go through the same proof, and take the replies that nobody is busy with.
            _ = thread::Builder::new().spawn_scoped(scope, move || {
                let (is_over, mut search) = (|| is_over.load(Relaxed), Search::default());
                search.interrupt = Some(&is_over);
                Builder::new(shelf, symmetries, &mut solver, search, &is_over, &mut ())?.build_all()
            });
        }
        let built = Builder::new(shelf, symmetries, solver, *search, &is_interrupted, watcher)
            .and_then(|mut it| it.build_all());
        is_over.store(true, Relaxed);
        built
    });
    *proof = if built.is_ok() { locked(shelf).finished() } else { locked(shelf).unfinished() };
    built
}

/// Whether every strategy that the claim needs is there.
pub fn is_finished(proof: &Proof) -> bool {
    proof.holders().into_iter().all(|holder| proof.strategies[holder as usize].is_some())
}

/// Follows the work on a proof.
pub trait Watcher {
    /// Called with the number of nodes so far, and the line that is being worked on. True asks for [`keep`](Self::keep).
    fn progress(&mut self, _nodes: usize, _line: &Game) -> bool {
        false
    }

    /// Gets the unfinished proof, from which the work could go on.
    fn keep(&mut self, _unfinished: &Proof) {}
}

impl Watcher for () {}
