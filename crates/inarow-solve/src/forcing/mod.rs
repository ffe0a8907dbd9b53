//! Boards that are too open to search to the end. What can still be proven is a win by forcing moves,
//! and a loss where every move allows one.

mod drops;
mod fours;
mod merit;

use inarow::{Cell, Game, LineRule, Player, Status};

use crate::search::{Halt, Limit};
use crate::solution::{MoveValue, Solution};
use fours::{Fours, Win};
pub(crate) use merit::by_merit;

/// The search for the opponent's win after each move gives up here, so that one leaves time for the rest.
const NODES_A_REPLY: u64 = 20_000;
/// A run of forced moves is followed this far.
const MOST_FORCED: usize = 60;

pub(crate) struct Forcing<'a> {
    pub limit: &'a Limit<'a>,
    pub nodes: &'a mut u64,
}

fn won(winner: Player, plies: Option<usize>, best: Option<Cell>) -> Solution {
    Solution { value: Some(Status::Won(winner)), plies, best, ..Solution::default() }
}

impl Forcing<'_> {
    /// A win for the mover, at once or by forcing moves.
    pub fn win(
        &mut self,
        game: &Game,
        mover: Player,
        most_nodes: u64,
    ) -> Result<Option<Solution>, Halt> {
        if let Some(cell) = game.winning_moves(mover).next() {
            return Ok(Some(Solution {
                forcing: Some(vec![cell]),
                ..won(mover, Some(1), Some(cell))
            }));
        }
        let win = if game.rules().gravity() {
            drops::search(game, mover, self.limit, self.nodes)?
        } else {
            let mut fours = Fours::new(game.board(), mover, self.limit);
            fours.most_nodes = most_nodes;
            let win = fours.search();
            *self.nodes += fours.nodes;
            win?
        };
        Ok(win.map(|Win { line, branches }| {
            // Without gravity, any win in three moves is a forcing one, and would have been found first.
            let is_shortest = line.len() == 1
                || line.len() == 3
                    && !game.rules().gravity()
                    && game.rules().rule() != LineRule::Caro;
            let (plies, best) = (is_shortest.then_some(line.len() + 2), line.first().copied());
            Solution {
                forcing: Some(line)
                    .filter(|_| !branches)
                    .and_then(|line| finished(game, mover, line)),
                ..won(mover, plies, best)
            }
        }))
    }

    pub fn solve(&mut self, game: &Game, mover: Player) -> Solution {
        let mut game = game.clone();
        let mut solution = self.prove(&mut game, mover, MOST_FORCED);
        if self.limit.search.all_moves {
            let legal = Vec::from_iter(game.legal_moves());
            let option = |cell| {
                let (value, plies) = match solution.best == Some(cell) && solution.value.is_some() {
                    true => (solution.value, solution.plies),
                    false if self.limit.is_reached() => (None, None),
                    false => self.after(&mut game, mover, cell, MOST_FORCED),
                };
                MoveValue { cell, value, plies }
            };
            let options = Vec::from_iter(legal.into_iter().map(option));
            if let Some(win) = options
                .iter()
                .find(|it| it.value == Some(Status::Won(mover)) && solution.value.is_none())
            {
                solution = won(mover, None, Some(win.cell));
            }
            solution.options = Some(options);
        }
        solution
    }

    /// The value of a move, and its plies.
    fn after(
        &mut self,
        game: &mut Game,
        mover: Player,
        cell: Cell,
        depth: usize,
    ) -> (Option<Status>, Option<usize>) {
        let result = match game.play(cell) {
            Ok(Status::Ongoing) => {
                let other = mover.opponent();
                let solution = match self.win(game, other, NODES_A_REPLY) {
                    Ok(None) if depth > 0 && game.winning_moves(mover).next().is_some() => {
                        self.answer(game, other, depth - 1)
                    }
                    found => found.ok().flatten().unwrap_or_default(),
                };
                (solution.value, solution.plies.map(|plies| plies + 1))
            }
            ended => (ended.ok(), ended.ok().and_then(Status::winner).map(|_| 1)),
        };
        game.undo();
        result
    }

    fn prove(&mut self, game: &mut Game, mover: Player, depth: usize) -> Solution {
        // Half of the time is kept for finding a move that does not lose.
        let first_half = self.limit.share(2);
        match (Forcing { limit: &first_half, nodes: self.nodes }).win(game, mover, u64::MAX) {
            Ok(Some(win)) => win,
            _ => self.answer(game, mover, depth),
        }
    }

    /// The first promising move that is not seen to lose; or a loss, if they all do.
    fn answer(&mut self, game: &mut Game, mover: Player, depth: usize) -> Solution {
        let (mut moves, other) = (by_merit(game, mover), mover.opponent());
        let threat = game.winning_moves(other).next();
        moves.sort_by_key(|&cell| Some(cell) != threat);
        let (mut longest, mut is_exact) = ((0, moves.first().copied()), true);
        for &cell in &moves {
            let (value, plies) = if self.limit.is_reached() {
                (None, None)
            } else {
                self.after(game, mover, cell, depth)
            };
            if value == Some(Status::Won(mover)) {
                return won(mover, None, Some(cell));
            } else if value != Some(Status::Won(other)) {
                return Solution { best: Some(cell), ..Solution::default() };
            }
            is_exact &= plies.is_some();
            if plies.unwrap_or(usize::MAX) > longest.0 {
                longest = (plies.unwrap_or(usize::MAX), Some(cell));
            }
        }
        match moves.len() {
            0 => Solution::default(),
            tried if tried == game.legal_moves().count() => {
                won(other, is_exact.then_some(longest.0), longest.1)
            }
            _ => Solution { best: longest.1, ..Solution::default() },
        }
    }
}

/// The line with its end: a last reply, which cannot help, and the winning move.
fn finished(game: &Game, attacker: Player, mut line: Vec<Cell>) -> Option<Vec<Cell>> {
    let mut game = game.clone();
    line.iter().try_for_each(|&cell| game.play(cell).map(drop)).ok()?;
    let threats = Vec::from_iter(game.winning_moves(attacker));
    let others = Vec::from_iter(game.legal_moves().take(1));
    line.extend(threats.into_iter().chain(others).find(|&reply| game.play(reply).is_ok()));
    line.push(game.winning_moves(attacker).next()?);
    (line.len() % 2 == 1).then_some(line)
}
