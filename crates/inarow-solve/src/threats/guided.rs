//! Proofs that need quiet moves. The winner plays what the engine likes, and the loser tries everything, so
//! a bad guess costs only time.

use inarow::Player;

use super::engine::Engine;
use super::searcher::Searcher;
use super::vct::MOST_PLIES;
use crate::budget::Halt;

/// With a lead of more than this, a player's quiet moves are followed.
pub(super) const HOPEFUL: i32 = 150;
/// Each search on the way gets at least so many nodes.
const FEWEST_NODES: u64 = 1000;

impl Searcher<'_> {
    /// Whether `winner` is proven to win, when each search on the way gets so many nodes.
    pub fn wins_with_quiet_moves(&mut self, winner: Player, nodes: u64) -> Result<bool, Halt> {
        let search =
            if winner == self.position.mover { Self::wins_guided } else { Self::loses_guided };
        search(self, nodes.max(FEWEST_NODES))
    }

    fn loses_guided(&mut self, nodes: u64) -> Result<bool, Halt> {
        let attacker = self.position.mover.opponent();
        Ok(self.attempt(nodes, |it| it.wins_by_vct(attacker))?
            || self.every_move_loses(&mut |it| it.wins_guided(nodes))?)
    }

    fn wins_guided(&mut self, nodes: u64) -> Result<bool, Halt> {
        let mover = self.position.mover;
        if self.attempt(nodes, |it| it.wins_by_vct(mover))? {
            return Ok(true);
        }
        let mut engine = Engine::new(self);
        self.attempt(nodes, |it| engine.deepen(it).map(|()| true))?;
        let is_hopeful =
            (engine.is_forced() || engine.score() > HOPEFUL) && self.position.ply() < MOST_PLIES;
        let Some(best) = engine.best().filter(|_| is_hopeful) else { return Ok(false) };
        self.play(best)?;
        let wins = self.loses_guided(nodes)?;
        self.position.undo();
        if wins {
            self.memory.remember_win(&self.position, mover, Some(best));
        }
        Ok(wins)
    }
}
