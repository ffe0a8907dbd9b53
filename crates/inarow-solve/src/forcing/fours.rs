//! Wins by an unbroken run of fours under any rules, found by playing a game. A "four" is any move after
//! which the player could win at once.

use std::collections::HashMap;

use inarow::{Cell, Game, Player};

use super::merit::near_marks;
use crate::search::{Halt, Limit};

/// Short wins are looked for first, so that one is preferred to a long one.
const DEPTHS: [usize; 6] = [1, 2, 3, 6, 12, 200];
/// The dead ends are forgotten when they take about 32 MB.
const MOST_DEAD_ENDS: usize = 1 << 20;

pub(super) struct Fours<'a> {
    game: Game,
    attacker: Player,
    /// For each position without a win, how many fours were tried.
    dead_ends: HashMap<u64, usize>,
    limit: &'a Limit<'a>,
    pub nodes: u64,
    most_nodes: u64,
}

/// The attacker's moves and the forced replies, ending on the move that cannot be answered.
pub(super) struct Win {
    pub line: Vec<Cell>,
    /// There may be two replies. Both were refuted, but the line shows only one.
    pub branches: bool,
    /// The most fours in any branch.
    pub fours: usize,
}

impl<'a> Fours<'a> {
    /// The attacker, who is to move, must not be able to win at once.
    pub fn new(game: &Game, attacker: Player, limit: &'a Limit<'a>, most_nodes: u64) -> Self {
        Self {
            game: game.clone(),
            attacker,
            dead_ends: HashMap::new(),
            limit,
            nodes: 0,
            most_nodes,
        }
    }

    pub fn search(&mut self) -> Result<Option<Win>, Halt> {
        for fours in DEPTHS {
            if let Some(mut win) = self.attack(fours)? {
                win.line.reverse();
                return Ok(Some(Win { fours, ..win }));
            }
        }
        Ok(None)
    }

    fn can_win(&self, player: Player) -> bool {
        self.game.winning_moves(player).next().is_some()
    }

    /// The win, with its line backwards.
    fn attack(&mut self, fours: usize) -> Result<Option<Win>, Halt> {
        let (hash, rules) = (self.game.position_hash(), self.game.rules());
        if fours == 0 || self.dead_ends.get(&hash).is_some_and(|&tried| tried >= fours) {
            return Ok(None);
        }
        self.nodes += 1;
        let moves = match rules.gravity() {
            true => self.game.legal_moves().collect(),
            // With k = 2, a four needs no other mark.
            false => [
                near_marks(self.game.board(), self.attacker, rules.k() - 2),
                Vec::from_iter(self.game.legal_moves().take(if rules.k() == 2 { 4 } else { 0 })),
            ]
            .concat(),
        };
        for cell in moves {
            if self.nodes > self.most_nodes || self.limit.is_reached() {
                return Err(Halt);
            } else if self.game.play(cell).is_ok() {
                let win = self.defend(fours - 1)?;
                self.game.undo();
                if let Some(mut win) = win {
                    win.line.push(cell);
                    return Ok(Some(win));
                }
            }
        }
        if self.dead_ends.len() == MOST_DEAD_ENDS {
            self.dead_ends.clear();
        }
        self.dead_ends.insert(hash, fours);
        Ok(None)
    }

    fn defend(&mut self, fours: usize) -> Result<Option<Win>, Halt> {
        let threat = self.game.winning_moves(self.attacker).next();
        let Some(threat) = threat.filter(|_| !self.can_win(self.attacker.opponent())) else {
            return Ok(None);
        };
        let mut found: Option<Win> = None;
        for reply in super::blocks(&self.game, threat) {
            if self.game.play(reply).is_err() {
                continue;
            }
            let win = (!self.can_win(self.attacker)).then(|| self.attack(fours)).transpose()?;
            self.game.undo();
            match win {
                Some(Some(mut win)) => {
                    win.line.push(reply);
                    found = Some(Win { branches: win.branches || found.is_some(), ..win });
                }
                Some(None) => return Ok(None),
                None => {}
            }
        }
        Ok(found.or(Some(Win { line: Vec::new(), branches: false, fours })))
    }
}
