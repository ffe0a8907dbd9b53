//! Checks a claimed win with the plain referee. It tries every legal defence, and asks the solver only for
//! the attacker's moves, so whatever it accepts is a win, whether or not the solver is right.

use std::collections::HashSet;

use inarow::{Cell, Game, LineRule, Move, Player};
use inarow_solve::Solution;

pub struct Checker<'a> {
    pub winner: Player,
    pub solve: &'a mut dyn FnMut(&Game) -> Solution,
    /// The positions that are checked already.
    won: HashSet<u64>,
    /// The attacker's moves in the last run of fours, which most idle defences lose to as well.
    fours: Vec<Cell>,
}

impl<'a> Checker<'a> {
    pub fn new(winner: Player, solve: &'a mut dyn FnMut(&Game) -> Solution) -> Self {
        Self { winner, solve, won: HashSet::new(), fours: Vec::new() }
    }

    /// The error is the first position that was not shown to be won.
    pub fn check(&mut self, game: &mut Game) -> Result<(), Box<Game>> {
        let Some(mover) = game.turn() else {
            return if game.winner() == Some(self.winner) {
                Ok(())
            } else {
                Err(game.clone().into())
            };
        };
        if self.won.contains(&game.position_hash()) {
            return Ok(());
        }
        let moves = if mover != self.winner {
            let moves = Vec::from_iter(game.legal_moves().map(Some));
            if moves.is_empty() { vec![None] } else { moves }
        } else if wins_by_fours(game, mover, &self.fours) {
            return Ok(());
        } else {
            let solution = (self.solve)(game);
            if solution.value.and_then(|value| value.winner()) != Some(mover) {
                return Err(game.clone().into());
            } else if let Some(line) = solution.forcing {
                self.fours = line.into_iter().step_by(2).collect();
                if wins_by_fours(game, mover, &self.fours) {
                    return Ok(());
                }
            }
            vec![solution.best]
        };
        for cell in moves {
            game.play_move(cell.map_or(Move::Pass, Move::Play)).map_err(|_| game.clone())?;
            self.check(game)?;
            game.undo();
        }
        self.won.insert(game.position_hash());
        Ok(())
    }
}

/// Whether the attacker, who is to move, wins by playing these in turn, each with the threat to win at once.
fn wins_by_fours(game: &mut Game, attacker: Player, fours: &[Cell]) -> bool {
    if game.winning_moves(attacker).next().is_some() {
        return true;
    }
    let Some((_, rest)) = fours.split_first().filter(|(four, _)| game.play(**four).is_ok()) else {
        return false;
    };
    let is_safe = game.winning_moves(attacker.opponent()).next().is_none();
    let five = game.winning_moves(attacker).next().filter(|_| is_safe);
    let wins = five.is_some_and(|five| {
        // Only in caro can a stone on another point stop a five.
        let is_caro = game.rules().rule() == LineRule::Caro;
        let replies = if is_caro { game.legal_moves().collect() } else { vec![five] };
        replies.into_iter().all(|reply| {
            game.play(reply).is_err() || (wins_by_fours(game, attacker, rest), game.undo()).0
        })
    });
    game.undo();
    wins
}
