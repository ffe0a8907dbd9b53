//! Whether a move wins within a few plies, by trying every move and reply on a plain [`Game`]. It is for
//! puzzles on boards that are too large for the search to the end.

use inarow::{Cell, Game, Player};

use crate::budget::{Budget, Halt};
use crate::root::tactics::{blocks, can_win};
use crate::root::{Bounds, Root, plies_of};

const NODES_A_LOOK: u64 = 4096;

struct Shallow<'a> {
    game: Game,
    budget: &'a Budget<'a>,
    nodes: u64,
}

/// Sorts the moves into those that reach the root's aim and those that do not. Gives the nodes that it took.
pub(crate) fn prove(root: &mut Root<'_>, budget: &Budget<'_>) -> u64 {
    let (Some(aim), mover) = (root.aim, root.mover) else { return 0 };
    let mut search = Shallow { game: root.game.clone(), budget, nodes: 0 };
    root.list(root.game.legal_moves());
    for it in root.moves.iter_mut().filter(|it| !it.bounds.decides(aim)) {
        // A loss is put off for so long unless the opponent wins sooner.
        let reaches = match aim > 0 {
            true => search.wins_after(it.cell, mover, plies_of(aim)),
            false => {
                search.wins_after(it.cell, mover.opponent(), plies_of(aim) - 1).map(|wins| !wins)
            }
        };
        let Ok(reaches) = reaches else { break };
        it.bounds.narrow(if reaches { Bounds::at_least(aim) } else { Bounds::at_most(aim - 1) });
        if reaches && !budget.search.all_moves {
            break;
        }
    }
    search.nodes
}

impl Shallow<'_> {
    /// Whether `attacker` wins within so many plies, of which this move or pass is the first.
    fn wins_after(
        &mut self,
        cell: Option<Cell>,
        attacker: Player,
        plies: usize,
    ) -> Result<bool, Halt> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_A_LOOK) && self.budget.is_spent() {
            return Err(Halt);
        }
        let is_defence = self.game.turn() != Some(attacker);
        let played = match cell {
            Some(cell) => self.game.play(cell),
            None => self.game.pass(),
        };
        if played.is_err() {
            return Ok(is_defence);
        }
        let wins = self.wins(attacker, plies - 1);
        self.game.undo();
        wins
    }

    fn wins(&mut self, attacker: Player, plies: usize) -> Result<bool, Halt> {
        let Some(mover) = self.game.turn() else { return Ok(self.game.winner() == Some(attacker)) };
        let attacks = mover == attacker;
        if plies == 0 || can_win(&self.game, mover) {
            return Ok(attacks && plies > 0);
        } else if plies < 2 + usize::from(attacks) {
            return Ok(false);
        }
        let moves = match blocks(&self.game, mover.opponent()) {
            Some(blocks) => blocks,
            // Only under gravity can a reply make a threat where there was none.
            None if plies == 2 && !self.game.rules().gravity() => return Ok(false),
            None if self.game.legal_moves().count() == 0 => {
                return self.wins_after(None, attacker, plies);
            }
            None => self.game.legal_moves().collect(),
        };
        for cell in moves {
            if self.wins_after(Some(cell), attacker, plies)? == attacks {
                return Ok(attacks);
            }
        }
        Ok(!attacks)
    }
}
