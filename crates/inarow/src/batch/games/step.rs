//! One action in every game.

use super::{EnvError, Illegal, VectorEnv, fill_codes, fill_or_pass};
use crate::{Cell, LineRule, Player};

/// What an action did.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    GoesOn,
    /// The mover's reward.
    Ends(i8),
}

impl VectorEnv {
    /// Takes one [action](crate::Rules::action) in each game. In renju, X passes if every point is forbidden.
    ///
    /// # Errors
    /// The wrong number of actions, or one that is out of range or [illegal](Illegal).
    pub fn step(&mut self, actions: &[i64]) -> Result<(), EnvError> {
        let all_legal = self.check(actions)?;
        self.rewards.fill([0.0; 2]);
        self.terminated.fill(false);
        // From here on, the plane that `swapped` names is that of the player who moves next.
        self.swapped = !self.swapped;
        let (size, count, own) =
            (self.rules.cell_count(), self.rules.action_count(), usize::from(!self.swapped));
        if let Some(word_rules) = self.word_rules.as_ref().filter(|_| all_legal) {
            let games = self
                .words
                .iter_mut()
                .zip(self.planes.chunks_exact_mut(size))
                .zip(self.mask.chunks_exact_mut(count));
            for ((((word, planes), mask), &action), (ends, reward)) in
                games.zip(actions).zip(self.terminated.iter_mut().zip(&mut self.rewards))
            {
                let (index, wins, is_full) = word_rules.play(word, action as usize, mask);
                planes[index][own] = true;
                (*ends, reward[0]) = (wins | is_full, f32::from(wins));
            }
            self.players.iter_mut().for_each(|player| *player ^= 1);
            // Gathering the ended games first spares a mispredicted branch for each.
            for start in (0..actions.len()).step_by(64) {
                let flags = self.terminated[start..].iter().take(64).enumerate();
                let mut ends = flags.fold(0u64, |ends, (at, &flag)| ends | u64::from(flag) << at);
                while ends != 0 {
                    let game = start + ends.trailing_zeros() as usize;
                    self.finish(game, self.rewards[game][0]);
                    ends &= ends - 1;
                }
            }
        } else {
            (0..actions.len()).for_each(|game| self.step_one(game, actions[game] as usize));
        }
        Ok(())
    }

    /// Whether every game goes on and has a legal action.
    fn check(&mut self, actions: &[i64]) -> Result<bool, EnvError> {
        let (games, count) = (self.players.len(), self.rules.action_count());
        if actions.len() != games {
            return Err(EnvError::Count { games, actions: actions.len() });
        }
        let legal = |(mask, &action): (&[bool], &i64)| {
            usize::try_from(action).ok().and_then(|at| mask.get(at).copied())
        };
        let verdicts = || self.mask.chunks_exact(count).zip(actions).map(legal);
        if verdicts().all(|legal| legal == Some(true))
            && !self.ended.iter().fold(false, |any, &ended| any | ended)
        {
            return Ok(true);
        }
        let is_refused = |(legal, &ended): (Option<bool>, &bool)| {
            !ended && legal.is_none_or(|legal| !legal && self.illegal == Illegal::Raise)
        };
        let Some(game) = verdicts().zip(&self.ended).position(is_refused) else { return Ok(false) };
        self.load(game, self.x_plane(game));
        let mover = if self.players[game] == 0 { Player::X } else { Player::O };
        let (mut trial, at) = (
            crate::Game::from_board(self.scratch.clone(), mover),
            usize::try_from(actions[game]).unwrap_or(usize::MAX),
        );
        let refusal =
            if self.rules.gravity() { trial.drop_in(at) } else { trial.play(self.rules.cell(at)) };
        Err(EnvError::Action {
            game,
            action: actions[game],
            reason: refusal.err().unwrap_or(crate::MoveError::OffBoard),
        })
    }

    fn load(&mut self, game: usize, x_plane: bool) {
        fill_codes(
            &mut self.scratch.codes,
            &self.planes[game * self.rules.cell_count()..],
            x_plane,
        );
    }

    fn step_one(&mut self, game: usize, action: usize) {
        let (size, count) = (self.rules.cell_count(), self.rules.action_count());
        let mover = self.players[game];
        self.players[game] ^= 1;
        let outcome = match (self.ended[game], self.mask[game * count..][..count].get(action)) {
            (true, _) => {
                self.players[game] = mover;
                self.planes[game * size..][..size].iter_mut().for_each(|planes| planes.swap(0, 1));
                Outcome::Ends(0)
            }
            (_, Some(true)) => self.play(game, action),
            _ => Outcome::Ends(-1),
        };
        if let Outcome::Ends(reward) = outcome {
            self.finish(game, reward.into());
        }
    }

    /// Plays a legal action for the player who is no longer the current one.
    fn play(&mut self, game: usize, action: usize) -> Outcome {
        let (rules, size, count) = (self.rules, self.rules.cell_count(), self.rules.action_count());
        let (mover, own) = (
            if self.players[game] == 1 { Player::X } else { Player::O },
            usize::from(!self.swapped),
        );
        if self.word_rules.is_none() {
            self.load(game, self.x_plane(game));
        }
        let (planes, mask) =
            (&mut self.planes[game * size..][..size], &mut self.mask[game * count..][..count]);
        let (index, wins, is_full) = match &self.word_rules {
            Some(word_rules) => word_rules.play(&mut self.words[game], action, mask),
            None => {
                let board = &mut self.scratch;
                let lowest = || {
                    (0..rules.rows())
                        .rev()
                        .map(|row| Cell::new(row, action))
                        .find(|&cell| board.get(cell).is_none())
                };
                let cell = rules.gravity().then(lowest).flatten().unwrap_or(rules.cell(action));
                let index = cell.row * rules.cols() + cell.col;
                board.codes[index] = mover.code();
                mask[action] = rules.gravity() && cell.row > 0;
                (index, board.wins_through(cell, mover), board.is_full())
            }
        };
        planes[index][own] = true;
        if wins || is_full {
            return Outcome::Ends(wins.into());
        } else if rules.rule() == LineRule::Renju
            && fill_or_pass(&self.scratch, mover.opponent(), mask) == mover
        {
            self.players[game] = mover as u8;
            planes.iter_mut().for_each(|planes| planes.swap(0, 1));
        }
        Outcome::GoesOn
    }

    /// Ends a game whose last mover, who is no longer the current player, earned `reward`.
    #[inline(always)]
    fn finish(&mut self, game: usize, reward: f32) {
        let (size, count) = (self.rules.cell_count(), self.rules.action_count());
        let x_reward = if self.players[game] == 1 { reward } else { 0.0 - reward };
        (self.rewards[game], self.terminated[game], self.final_x[game]) =
            ([x_reward, 0.0 - x_reward], true, self.x_plane(game));
        self.final_planes[game * size..][..size]
            .copy_from_slice(&self.planes[game * size..][..size]);
        if self.autoreset {
            self.restart(game);
        } else {
            self.ended[game] = true;
            self.mask[game * count..][..count].fill(true);
        }
    }
}
