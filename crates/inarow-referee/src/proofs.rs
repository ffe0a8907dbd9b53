//! Proofs: made for a verdict's position, read, checked, and played by.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use inarow::{Game, Move, Player, Status};
use inarow_formats::{Problem, problem, refuse};
use inarow_proof::{Flaw, Proof};
use inarow_prove::{Failure, Watcher, follow, is_finished};
use inarow_solve::{Search, Solution, Solver};
use serde_json::json;

use crate::found::Solved;
use crate::notation::cell_name;
use crate::options::SearchOptions;
use crate::verdict::Verdict;

/// Reads a proof, but does not check it.
pub fn read_proof(path: &Path) -> Result<Proof, Problem> {
    let file = File::open(path)?;
    Proof::read(file).map_err(|error| problem!(Format, "{error}"))
}

fn problem_of(failure: &Failure) -> Problem {
    problem!(Limit, "{failure}")
}

/// Finishes a proof. If that fails, `proof` holds the work so far.
pub fn finish_proof(
    proof: &mut Proof,
    solver: &mut Solver,
    search: &Search<'_>,
    watcher: &mut dyn Watcher,
) -> Result<(), Problem> {
    if !is_finished(proof) {
        inarow_prove::finish(proof, solver, search, watcher).map_err(|it| problem_of(&it))?;
    }
    Ok(())
}

/// A proof, and what the checker made of it.
#[derive(Debug)]
pub struct Checked<'a> {
    proof: &'a Proof,
    /// The positions that were looked at, or the flaw.
    pub result: Result<u64, Flaw>,
}

impl<'a> Checked<'a> {
    /// Runs the checker.
    pub fn new(proof: &'a Proof, search: &Search<'_>) -> Self {
        Self { proof, result: proof.verify_unless(&|| search.interrupt.is_some_and(|it| it())) }
    }

    /// What is proven, or where the proof fails.
    pub fn in_words(&self) -> String {
        let (start, rules) = (&self.proof.start, self.proof.start.rules());
        let outcome =
            self.proof.value.winner().map_or("it is a draw".into(), |it| format!("{it} wins"));
        let place = match (start.board().marks().count(), start.turn()) {
            (0, _) => "from the empty board".into(),
            (_, Some(turn)) => format!("from {}, with {turn} to move", start.board()),
            (_, None) => format!("on {}", start.board()),
        };
        match &self.result {
            Ok(positions) => format!(
                "The proof holds: {outcome} {place}.\nPositions checked: {positions}.\nRules: {rules}."
            ),
            Err(Flaw { line, reason, .. }) => {
                let name =
                    |it: &Move| it.cell().map_or("pass".into(), |cell| cell_name(cell, rules));
                let line = Vec::from_iter(line.iter().map(name)).join(" ");
                let after = if line.is_empty() { line } else { format!("after {line}, ") };
                format!("The proof that {outcome} {place} fails: {after}{reason}.")
            }
        }
    }

    /// Writes one line of JSON. `value` is null unless the proof is valid.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (start, flaw) = (&self.proof.start, self.result.as_ref().err());
        let line = |it: &Flaw| Vec::from_iter(it.line.iter().map(|it| it.cell()));
        let report = json!({
            "valid": flaw.is_none(),
            "rules": start.rules(),
            "board": start.board().to_string(),
            "turn": start.turn(),
            "value": flaw.is_none().then_some(self.proof.value),
            "positions": self.result.as_ref().ok(),
            "flaw": flaw.map(|it| json!({ "reason": it.reason, "line": line(it) })),
        });
        writeln!(out, "{report}")
    }

    /// Refuses a proof that does not hold.
    pub fn must_hold(&self) -> Result<(), Problem> {
        self.result.as_ref().map(drop).map_err(|_| problem!(Claim, "{}", self.in_words()))
    }
}

impl Verdict {
    /// The position that a proof would be of.
    fn proof_start(&mut self, options: &SearchOptions<'_>) -> Result<Game, Problem> {
        self.check_solvable(options)?;
        match self.open_game(options.turn)?.map(Cow::into_owned) {
            Some(game) => Ok(game),
            None if self.status != Status::Both && self.status == self.game().status() => {
                Ok(self.game().into_owned())
            }
            None => refuse!(
                Rules,
                "both players have a line, or the board does not show how the game ended"
            ),
        }
    }

    /// Solves the position, and gives the claim of a proof; or the `old` proof, if that is of the same position.
    /// It leaves in `options` the time that remains for finishing it.
    pub fn begin_proof(
        &mut self,
        old: Option<Proof>,
        solver: &mut Solver,
        options: &mut SearchOptions<'_>,
    ) -> Result<Proof, Problem> {
        let game = self.proof_start(options)?;
        match old {
            Some(old) if is_same(&old.start, &game) => Ok(old),
            Some(_) => refuse!(Rules, "the file holds the proof of another position; name another"),
            None => {
                let (start, search) = (Instant::now(), &mut options.search);
                let claim = inarow_prove::claim(&game, solver, search);
                search.time = search.time.map(|time| time.saturating_sub(start.elapsed()));
                claim.map_err(|it| problem_of(&it))
            }
        }
    }

    /// Adds the solution that a valid proof gives, and says whether it gives one. Past its first position, a
    /// strategy for a draw shows only that its holder need not lose.
    pub fn solve_by_proof(&mut self, proof: &Proof, turn: Option<Player>) -> bool {
        let Ok(Some(game)) = self.open_game(turn) else { return false };
        let holder = proof.value.winner().or(game.turn().filter(|_| is_same(&proof.start, &game)));
        let Some(best) = holder.and_then(|holder| follow(proof, &game, holder)) else {
            return false;
        };
        let mut solution = Solution::default();
        solution.value = Some(proof.value);
        // Any of the loser's moves keeps the value, but a block looks less like a slip.
        let block = holder.and_then(|holder| game.winning_moves(holder).next());
        solution.best =
            best.or(game.legal_moves().find(|&it| Some(it) == block)).or(game.legal_moves().next());
        self.found_mut().solution = Some(Some(Solved { solution, shortfall: None }));
        true
    }
}

fn is_same(this: &Game, that: &Game) -> bool {
    (this.board(), this.turn(), this.next_board()) == (that.board(), that.turn(), that.next_board())
}
