//! Boards that are too open to search to the end, and have no pattern board. What can still be proven is
//! a win by forcing moves, and a loss where every move allows one.

mod fours;
mod merit;

use inarow::{Cell, Game, LineRule, Player, Status};

use crate::search::{Halt, Limit};
use crate::solution::{MoveValue, Solution};
use fours::{Fours, Win};
pub(crate) use merit::by_merit;

/// The search for the opponent's win after each move gives up here, so that one leaves time for the rest.
const NODES_A_REPLY: u64 = 2000;
/// A run of forced moves is followed this far.
const MOST_FORCED: usize = 60;

pub(crate) struct Forcing<'a> {
    pub limit: &'a Limit<'a>,
    pub nodes: &'a mut u64,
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
            return Ok(Some(Solution::forced(mover, Some(1), vec![cell])));
        }
        let mut search = Fours::new(game, mover, self.limit, most_nodes);
        let win = search.search();
        *self.nodes += search.nodes;
        Ok(win?.and_then(|Win { line, branches, fours }| {
            // Without gravity, any win in three plies is by a four, and would have been found first.
            let is_shortest = fours == 1 || fours == 2 && !game.rules().gravity();
            let plies = is_shortest.then_some(2 * fours + 1);
            let solution = Solution::forced(mover, plies, finished(game, mover, line)?);
            Some(Solution { forcing: solution.forcing.filter(|_| !branches), ..solution })
        }))
    }

    pub fn solve(&mut self, game: &Game, mover: Player) -> Solution {
        let mut game = game.clone();
        let solution = self.prove(&mut game, mover, MOST_FORCED);
        if !self.limit.search.all_moves {
            return solution;
        }
        let legal = Vec::from_iter(game.legal_moves());
        let option = |cell| {
            let (value, plies) = match self.limit.is_reached() {
                true => (None, None),
                false => self.after(&mut game, mover, cell, MOST_FORCED),
            };
            MoveValue { cell, value, plies }
        };
        solution.with_options(legal.into_iter().map(option).collect(), mover)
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
                return Solution::won(mover, None, Some(cell));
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
                Solution::won(other, is_exact.then_some(longest.0), longest.1)
            }
            _ => Solution { best: longest.1, ..Solution::default() },
        }
    }
}

/// The moves that could stop a win on `threat`. Not all of them need be legal.
pub(crate) fn blocks(game: &Game, threat: Cell) -> Vec<Cell> {
    let rules = game.rules();
    let reach = if rules.rule() == LineRule::Caro { rules.k() as isize } else { 0 };
    let along = |way| {
        (-reach..=reach).filter(|&it| it != 0).filter_map(move |it| rules.step(threat, way, it))
    };
    [threat].into_iter().chain(rules.directions().iter().copied().flat_map(along)).collect()
}

/// A line that stops at the winner's last four, with its end: a reply that cannot help, and the winning move.
pub(crate) fn finished(game: &Game, winner: Player, mut line: Vec<Cell>) -> Option<Vec<Cell>> {
    let mut game = game.clone();
    line.iter().try_for_each(|&cell| game.play(cell).map(drop)).ok()?;
    if game.turn()? != winner {
        let replies = Vec::from_iter(game.winning_moves(winner).chain(game.legal_moves().take(1)));
        line.push(replies.into_iter().find(|&reply| game.play(reply).is_ok())?);
    }
    line.push(game.winning_moves(winner).next()?);
    Some(line)
}
