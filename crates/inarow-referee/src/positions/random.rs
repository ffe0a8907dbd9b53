//! Positions from random play, and the puzzles among them.

use fastrand::Rng;
use inarow::{Board, Cell, Game, NextBoard, Rules};
use inarow_formats::{Problem, refuse};
use inarow_solve::{Search, Solution, Solver};

use super::all::{self, Keys, at_most, key_of};
use super::{Kind, Positions, Sink, is_interrupted, least_image};

/// With at most so many positions, all are listed, so that a request for too many is refused exactly.
const FEW: f64 = 200e3;
/// The work, in moves played and nodes searched, after which a search that finds nothing new gives up.
const PATIENCE: u64 = 50_000_000;
/// So many cells are tried at random before the legal moves are listed.
const RANDOM_TRIES: usize = 8;

/// Plays a random legal move for which `allows` holds.
pub(super) fn play_random(
    game: &mut Game,
    rng: &mut Rng,
    allows: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let rules = game.rules();
    // To list the moves of a large board is slow, and a cell at random is mostly legal.
    for _ in 0..if rules.gravity() || rules.ultimate() { 0 } else { RANDOM_TRIES } {
        let cell = rules.cell(rng.u32(..rules.cell_count() as u32) as usize);
        if allows(cell) && game.play(cell).is_ok() {
            return Some(cell);
        }
    }
    let moves = Vec::from_iter(game.legal_moves().filter(|&cell| allows(cell)));
    let cell = *moves.get(rng.u32(..moves.len().max(1) as u32) as usize)?;
    game.play(cell).ok().map(|_| cell)
}

/// A random game that ends, or stops at so many marks.
pub(super) fn random_game(rules: Rules, most_marks: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    while game.history().len() < most_marks
        && game.turn().is_some()
        && play_random(&mut game, rng, |_| true).is_some()
    {}
    game
}

/// Tells which positions are wanted, and solves the puzzles.
struct Sieve<'a> {
    request: &'a Positions,
    solver: Solver,
    search: Search<'a>,
}

impl Sieve<'_> {
    fn plies(&self) -> usize {
        // In misère the last move is the loser's.
        self.request.win_in.saturating_mul(2) - usize::from(!self.request.rules.misere())
    }

    fn pass(&mut self, board: &Board) -> Option<Option<Solution>> {
        if self.request.kind != Kind::Puzzles {
            return Some(None);
        }
        let game = Game::from_board(board.clone(), board.turn_by_count());
        self.solver.puzzle(&game, self.plies(), &self.search).map(Some)
    }
}

pub(super) fn generate(
    request: &Positions,
    search: &Search<'_>,
    sink: Sink<'_>,
) -> Result<(), Problem> {
    let Positions { rules, count, ref marks, .. } = *request;
    let (mut rng, mut sieve) =
        (Rng::with_seed(request.seed), Sieve { request, solver: Solver::new(), search: *search });
    let noun = if request.kind == Kind::Puzzles { "puzzles" } else { "positions" };
    if request.kind == Kind::Puzzles
        && marks.start().saturating_add(sieve.plies()) > rules.cell_count()
    {
        refuse!(Limit, "no game on this board lasts long enough for a win in {}", request.win_in);
    }
    let mut few = Vec::new();
    if at_most(rules, 0..=*marks.end()) <= FEW {
        all::generate(request, search, &mut |board, _| {
            few.extend(sieve.pass(board).map(|solution| (board.clone(), solution)));
            true
        })?;
        if few.is_empty() && count > 0 && !is_interrupted(search) {
            refuse!(Limit, "there are no such {noun}");
        } else if few.len() < count && !is_interrupted(search) {
            refuse!(Limit, "there are only {} such {noun}, not {count}", few.len());
        }
    } else if count as f64 > at_most(rules, marks.clone()).min(all::MOST_IN_A_PLY) {
        refuse!(Limit, "{count} such {noun} are more than exist, or than memory holds");
    }
    // Where the rest can be taken from a list, there is no need to wait for chance.
    let patience = if few.is_empty() { PATIENCE } else { PATIENCE / 1000 };
    let (symmetries, mut seen, mut found, mut work) = (request.symmetries(), Keys::default(), 0, 0);
    while found < count && work < patience {
        let mut game = random_game(rules, *marks.end(), &mut rng);
        let (length, nodes) = (game.history().len(), sieve.solver.nodes());
        let chosen = rng.u32(*marks.start().min(&length) as u32..=length as u32) as usize;
        (chosen..length).for_each(|_| _ = game.undo());
        let board = least_image(game.board(), &symmetries);
        // A board of ultimate does not show where its mover is sent.
        let is_whole = request.kind != Kind::Puzzles
            || game.next_board().is_none_or(|it| it == NextBoard::Any);
        let is_new = marks.contains(&chosen) && is_whole && seen.insert(key_of(&board));
        let passed = is_new.then(|| sieve.pass(&board)).flatten();
        work += 100 + 4 * length as u64 + sieve.solver.nodes() - nodes;
        if let Some(solution) = passed {
            (found, work) = (found + 1, 0);
            if !sink(&board, solution) {
                return Ok(());
            }
        }
        if is_interrupted(search) {
            return Ok(());
        }
    }
    few.retain(|(board, _)| !seen.contains(&key_of(board)));
    if found + few.len() < count {
        refuse!(
            Limit,
            "random play gave {found} such {noun}, and then no more for a long time; ask for fewer, or for others"
        );
    }
    rng.shuffle(&mut few);
    _ = few.into_iter().take(count - found).all(|(board, solution)| sink(&board, solution));
    Ok(())
}
