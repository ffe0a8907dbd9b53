//! Who will win a verdict's position.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use inarow_referee::{
    Positions, Problem, SearchOptions, Subject, Verdict, read_options, rules_to_play,
};
use inarow_solve::{Search, Solver};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::bounded::Bounded;
use crate::convert::{self, Result, json};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// The package's function, which keeps any exception to itself and then gives false.
    pub type Progress;
    #[wasm_bindgen(method)]
    fn advance(this: &Progress, json: Option<String>) -> bool;
}

/// A clock that has not moved in so many readings has stopped, as Cloudflare's does while code runs.
const STOPPED_AFTER: u32 = 500;
/// The time that is then counted for each reading: more than a search takes between two.
const TICK: Duration = Duration::from_micros(500);

thread_local! {
    /// One solver for the module, so that there is nothing to free.
    static SOLVER: RefCell<Solver> = RefCell::new(Solver::new());
    /// The last reading, how often it has come, and the time that was counted while the clock stood.
    static CLOCK: Cell<(f64, u32, Duration)> = const { Cell::new((0.0, 0, Duration::ZERO)) };
}

fn clock() -> Duration {
    let (now, (last, repeats, counted)) = (now(), CLOCK.get());
    let repeats = if now == last { repeats.saturating_add(1) } else { 0 };
    let counted = counted + if repeats > STOPPED_AFTER { TICK } else { Duration::ZERO };
    CLOCK.set((now, repeats, counted));
    Duration::from_micros((now * 1000.0) as u64) + counted
}

/// `reading` holds any options for reading that came with a verdict that was read already.
fn begin(verdict: &str, reading: &str, search: &str) -> Result<(Verdict, SearchOptions<'static>)> {
    let (verdict, mut options) = (
        Verdict::from_json(verdict)?,
        convert::options(search, |given| SearchOptions::new(given))?,
    );
    verdict
        .check_options(&convert::options(reading, |given| read_options(given, Subject::Boards))?)?;
    options.search.clock = clock;
    Ok((verdict, options))
}

/// Empties the table, and sets its size and whether the book is used.
#[wasm_bindgen]
pub fn reset(options: &str) -> Result<()> {
    SOLVER.set(convert::options(options, |given| SearchOptions::new(given))?.solver());
    Ok(())
}

#[wasm_bindgen]
pub fn solve(verdict: &str, reading: &str, search: &str) -> Result<String> {
    let (mut verdict, options) = begin(verdict, reading, search)?;
    SOLVER.with_borrow_mut(|solver| verdict.solve(solver, &options))?;
    Ok(json(&verdict.solved()))
}

/// Does `work`, which may tell `progress` some JSON, and stops it once that has failed.
fn watched(
    (mut verdict, options): (Verdict, SearchOptions<'static>),
    progress: &Progress,
    work: impl FnOnce(
        &mut Verdict,
        &mut Solver,
        &SearchOptions<'_>,
        &dyn Fn(Option<String>),
    ) -> std::result::Result<(), Problem>,
) -> Result<Verdict> {
    let has_failed = AtomicBool::new(false);
    let (mut options, interrupt) = (options, || has_failed.load(Relaxed));
    options.search.interrupt = Some(&interrupt);
    let tell = |json| has_failed.store(!progress.advance(json), Relaxed);
    SOLVER.with_borrow_mut(|solver| work(&mut verdict, solver, &options, &tell))?;
    Ok(verdict)
}

#[wasm_bindgen]
pub fn analyse(verdict: &str, reading: &str, search: &str, progress: &Progress) -> Result<String> {
    let verdict =
        watched(begin(verdict, reading, search)?, progress, |it, solver, options, tell| {
            it.analyse(solver, options, |deeper| tell(Some(json(deeper))))
        })?;
    Ok(json(&verdict.analysis()))
}

#[wasm_bindgen]
pub fn review(verdict: &str, reading: &str, search: &str, progress: &Progress) -> Result<String> {
    let verdict =
        watched(begin(verdict, reading, search)?, progress, |it, solver, options, tell| {
            it.review(solver, options, || tell(None))
        })?;
    Ok(json(&verdict.reviewed()))
}

#[wasm_bindgen]
pub fn chances(verdict: &str, reading: &str, search: &str, progress: &Progress) -> Result<String> {
    let verdict =
        watched(begin(verdict, reading, search)?, progress, |it, solver, options, tell| {
            it.rate_game(solver, options, || tell(None))
        })?;
    Ok(json(&verdict.chances()))
}

#[wasm_bindgen(js_name = chooseMove)]
pub fn choose_move(verdict: &str, reading: &str, search: &str) -> Result<String> {
    let (mut verdict, options) = begin(verdict, reading, search)?;
    Ok(json(&SOLVER.with_borrow_mut(|solver| verdict.choose_move(solver, &options))?))
}

#[wasm_bindgen(js_name = isWithinReach)]
pub fn is_within_reach(verdict: &str, reading: &str, search: &str) -> Result<String> {
    let (verdict, _) = begin(verdict, reading, search)?;
    verdict.check_playable()?;
    Ok(json(&inarow_solve::is_within_reach(&verdict.game())))
}

/// Gives a verdict a line.
#[wasm_bindgen]
pub fn positions(kind: &str, rules: &str, options: &str) -> Result<String> {
    let rules = convert::options(rules, |given| {
        rules_to_play(&read_options(given, Subject::Games)?.rules)
    })?;
    let request = convert::options(options, |given| Positions::new(kind, rules, given))?;
    let (mut search, mut out, mut written) = (Search::default(), Bounded::default(), Ok(()));
    search.clock = clock;
    request.generate(&search, &mut |board, solution| {
        written = Verdict::of_position(board, solution).write_json(&mut out);
        written.is_ok()
    })?;
    written?;
    Ok(out.into_text())
}
