//! **Internal to inarow, and free to change in any release.** Rust programs use `inarow`, `inarow-solve` and
//! `inarow-proof`.
//!
//! It builds a proof by asking the solver for the holder's moves, and the checker which replies still lack
//! an answer. So it needs to trust neither, and knows nothing of how a value was found.

mod builder;
mod follow;
mod shelf;
mod write;

use inarow::{Game, Status};
use inarow_proof::{Flaw, MOST_BYTES, MOST_CELLS, Proof};
use inarow_solve::{Search, Solver};

use builder::Builder;
pub use follow::follow;
use shelf::Shelf;
pub use write::{save, text};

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

/// A proof's claim, with no strategy yet. The search's time is for this alone.
pub fn claim(game: &Game, solver: &mut Solver, search: &Search<'_>) -> Result<Proof, Failure> {
    if game.rules().cell_count() > MOST_CELLS {
        return Err(Failure::TooLarge);
    }
    let value = solver.solve_for_proof(game, search, u64::MAX).value;
    let value =
        value.filter(|&it| it != Status::Both).ok_or_else(|| builder::why_unsolved(solver))?;
    Ok(Proof::new(game, value))
}

/// Finishes a proof, which may have been begun before. However it ends, `proof` holds all the finished work.
pub fn finish(
    proof: &mut Proof,
    solver: &mut Solver,
    search: &Search<'_>,
    watcher: &mut dyn Watcher,
) -> Result<(), Failure> {
    let is_interrupted = || search.interrupt.is_some_and(|interrupt| interrupt());
    let mut builder =
        Builder::new(Shelf::new(proof.clone()), solver, *search, &is_interrupted, watcher)?;
    let built = builder.build_all();
    *proof = if built.is_ok() { builder.shelf.finished() } else { builder.shelf.unfinished() };
    built
}

/// Whether every strategy that the claim needs is there.
pub fn is_finished(proof: &Proof) -> bool {
    proof.holders().into_iter().all(|holder| proof.strategies[holder as usize].is_some())
}

/// Follows the work on a proof.
pub trait Watcher {
    /// Called with the number of nodes so far. True asks for [`keep`](Self::keep).
    fn progress(&mut self, _nodes: usize) -> bool {
        false
    }

    /// Gets the unfinished proof, from which the work could go on.
    fn keep(&mut self, _unfinished: &Proof) {}
}

impl Watcher for () {}
