//! Who will win a stored verdict's position.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use inarow::Game;
use inarow_formats::{Hint, Problem, ProblemKind, Verdict};
use inarow_solve::{Level, Search, Solution, Solver};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::convert::{Result, chosen, json, refusal};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// The package's function, which keeps any exception to itself and then gives false.
    pub type Progress;
    #[wasm_bindgen(method)]
    fn advance(this: &Progress) -> bool;
}

thread_local! {
    /// One solver for the module, so that there is nothing to free.
    static SOLVER: RefCell<Solver> = RefCell::new(Solver::new());
}

/// An infinite time is no limit.
fn search(seconds: f64) -> Search<'static> {
    let mut search = Search::default();
    search.time = Duration::try_from_secs_f64(seconds).ok();
    search.clock = || Duration::from_micros((now() * 1000.0) as u64);
    search
}

/// Empties the table, and sets its size and whether the book is used.
#[wasm_bindgen]
pub fn reset(megabytes: usize, book: bool) {
    SOLVER.set(Solver::new().with_memory(megabytes).with_book(book));
}

fn position(verdict: &Verdict, turn: Option<bool>) -> Result<Game> {
    let unclear =
        || Problem::new(ProblemKind::Ambiguous, "it is not clear who moves").with_hint(Hint::Turn);
    Ok(verdict.position(chosen(turn)).ok_or_else(unclear)?)
}

#[wasm_bindgen]
pub fn solve(
    verdict: &str,
    turn: Option<bool>,
    all_moves: bool,
    weak: bool,
    time: f64,
) -> Result<String> {
    let (verdict, mut search) = (Verdict::from_stored(verdict)?, search(time));
    (search.all_moves, search.weak) = (all_moves, weak);
    // A forbidden move ends a game that the board leaves open.
    if verdict.status().is_over() {
        return Ok(json(&Solution::of_ended(verdict.status(), &search)));
    }
    let game = position(&verdict, turn)?;
    Ok(json(&SOLVER.with_borrow_mut(|solver| solver.solve(&game, &search))))
}

#[wasm_bindgen]
pub fn review(verdict: &str, time: f64, progress: &Progress) -> Result<String> {
    let (game, has_failed) = (Verdict::from_stored(verdict)?.game(), AtomicBool::new(false));
    let (mut search, interrupt) = (search(time), || has_failed.load(Relaxed));
    search.interrupt = Some(&interrupt);
    let advance = |_: &_| has_failed.store(!progress.advance(), Relaxed);
    Ok(json(&SOLVER.with_borrow_mut(|solver| solver.review(&game, &search, advance))))
}

#[wasm_bindgen]
pub fn choose(verdict: &str, level: &str, seed: u32, time: f64) -> Result<String> {
    let game = Verdict::from_stored(verdict)?.game();
    let level = Level::named(level)
        .ok_or_else(|| refusal(ProblemKind::Rules, "level is easy, medium or perfect"))?;
    let choose = |solver: &mut Solver| solver.choose(&game, level, seed.into(), &search(time));
    Ok(json(&SOLVER.with_borrow_mut(choose)))
}
