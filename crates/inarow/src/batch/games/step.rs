//! One action in every game.

use super::word::WordRules;
use super::{EnvError, Illegal, Sizes, VectorEnv, fill_codes, fill_or_pass, fill_ultimate, nine};
use crate::{Cell, LineRule, Player, Rules};

/// Both players' rewards, by one more than X's. The last is only there to spare a check of the index.
const REWARDS: [[f32; 2]; 4] = [[-1.0, 1.0], [0.0, 0.0], [1.0, -1.0], [0.0, 0.0]];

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
        let games = self.players.len();
        if actions.len() != games {
            return Err(EnvError::Count { games, actions: actions.len() });
        }
        let all_legal = self.all_legal(actions);
        if !all_legal {
            self.check(actions)?;
        }
        self.rewards.fill([0.0; 2]);
        self.terminated.fill(false);
        // From here on, the plane that `swapped` names is that of the player who moves next.
        self.swapped = !self.swapped;
        match self.word_rules {
            Some(word_rules) if all_legal => self.step_words(&word_rules, actions, self.sizes()),
            None if all_legal && !self.nines.is_empty() => self.step_nines(actions),
            _ => (0..games).for_each(|game| self.step_one(game, actions[game] as usize)),
        }
        Ok(())
    }

    #[inline(always)]
    fn step_words(&mut self, word_rules: &WordRules, actions: &[i64], (size, count): Sizes) {
        let own = usize::from(!self.swapped);
        self.players.iter_mut().for_each(|player| *player ^= 1);
        for (start, actions) in (0..).step_by(64).zip(actions.chunks(64)) {
            let planes = self.planes[start * size..].chunks_exact_mut(size);
            let masks = self.mask[start * count..].chunks_exact_mut(count);
            let games = actions.iter().zip(&mut self.words[start..]).zip(planes).zip(masks);
            for (((&action, word), planes), mask) in games {
                planes[word_rules.play(word, action as usize, mask)][own] = true;
            }
            // Gathering the ended games first spares a mispredicted branch for each.
            let (wins, mut ends) = word_rules.endings(&self.words[start..][..actions.len()]);
            while ends != 0 {
                let game = ends.trailing_zeros() as usize;
                self.finish(start + game, self.reward(wins >> game & 1 == 1), (size, count));
                ends &= ends - 1;
            }
        }
    }

    #[inline(never)]
    fn step_nines(&mut self, actions: &[i64]) {
        let own = usize::from(!self.swapped);
        self.players.iter_mut().for_each(|player| *player ^= 1);
        for (start, actions) in (0..).step_by(64).zip(actions.chunks(64)) {
            let planes = self.planes[start * 9..].as_chunks_mut::<9>().0;
            let masks = self.mask[start * 9..].as_chunks_mut::<9>().0;
            for ((&action, planes), mask) in actions.iter().zip(planes).zip(masks) {
                (planes[action as usize][own], mask[action as usize]) = (true, false);
            }
            let mut ends = nine::play_all(&mut self.nines[start..], actions);
            while ends != 0 {
                let game = start + ends.trailing_zeros() as usize;
                self.finish(game, self.nines[game].is_won().into(), (9, 9));
                ends &= ends - 1;
            }
        }
    }

    /// The mover's reward for a move that ends the game.
    #[inline(always)]
    fn reward(&self, makes_line: bool) -> i8 {
        i8::from(makes_line)
            * if self.rules.winner_by_line(Player::X) == Player::X { 1 } else { -1 }
    }

    /// For each game, whether its action is legal; `None` if it is out of range.
    #[inline(always)]
    fn verdicts(&self, actions: &[i64]) -> impl Iterator<Item = Option<bool>> {
        let masks = self.mask.chunks_exact(self.rules.action_count());
        masks.zip(actions).map(|(mask, &action)| mask.get(usize::try_from(action).ok()?).copied())
    }

    /// Whether every game goes on and has a legal action.
    fn all_legal(&self, actions: &[i64]) -> bool {
        let are_allowed = match &self.word_rules {
            Some(word_rules) => word_rules.allows_all(&self.words, actions),
            None if !self.nines.is_empty() => nine::allows_all(&self.nines, actions),
            None => self.verdicts(actions).all(|legal| legal == Some(true)),
        };
        are_allowed && !self.ended.iter().fold(false, |any, &ended| any | ended)
    }

    fn check(&mut self, actions: &[i64]) -> Result<(), EnvError> {
        let is_refused = |(legal, &ended): (Option<bool>, &bool)| {
            !ended && legal.is_none_or(|legal| !legal && self.illegal == Illegal::Raise)
        };
        let Some(game) = self.verdicts(actions).zip(&self.ended).position(is_refused) else {
            return Ok(());
        };
        self.load(game, self.x_plane(game));
        let mover = if self.players[game] == 0 { Player::X } else { Player::O };
        let (mut trial, at) = (
            crate::Game::from_board(self.scratch.clone(), mover),
            usize::try_from(actions[game]).unwrap_or(usize::MAX),
        );
        if let Some(ultimate) = self.ultimates.get(game) {
            trial = trial.with_next_board(ultimate.next_board());
        }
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
        let (size, count) = self.sizes();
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
            self.finish(game, reward, (size, count));
        }
    }

    /// Plays a legal action for the player who is no longer the current one.
    fn play(&mut self, game: usize, action: usize) -> Outcome {
        let (rules, size, count) = (self.rules, self.rules.cell_count(), self.rules.action_count());
        let (mover, own) = (
            if self.players[game] == 1 { Player::X } else { Player::O },
            usize::from(!self.swapped),
        );
        let (planes, mask) =
            (&mut self.planes[game * size..][..size], &mut self.mask[game * count..][..count]);
        if let Some(word_rules) = &self.word_rules {
            planes[word_rules.play(&mut self.words[game], action, mask)][own] = true;
            let (wins, ends) = word_rules.ending(self.words[game]);
            return if ends { Outcome::Ends(self.reward(wins)) } else { Outcome::GoesOn };
        }
        if let Some(nine) = self.nines.get_mut(game) {
            (planes[action][own], mask[action]) = (true, false);
            let (ends, wins) = (nine.play(action as u32), nine.is_won());
            return if ends { Outcome::Ends(wins.into()) } else { Outcome::GoesOn };
        }
        if let Some(ultimate) = self.ultimates.get_mut(game) {
            planes[action][own] = true;
            let wins = ultimate.play(Cell::new(action / 9, action % 9), mover);
            fill_ultimate(ultimate, mask);
            return if wins || ultimate.is_all_closed() {
                Outcome::Ends(wins.into())
            } else {
                Outcome::GoesOn
            };
        }
        let is_empty = |planes: &[bool; 2]| !(planes[0] | planes[1]);
        let mut column = (action..size).step_by(rules.cols());
        let lowest = rules.gravity().then(|| column.rfind(|&index| is_empty(&planes[index])));
        let index = lowest.flatten().unwrap_or(action);
        planes[index][own] = true;
        mask[action] = index != action;
        let has_room = |part: &[[bool; 2]]| part.iter().fold(false, |any, it| any | is_empty(it));
        let is_full = !planes.chunks(16).any(has_room);

        let may_win = !rules.is_flat() || may_win(&self.planes, game * size + index, own, rules);
        let is_renju = rules.rule() == LineRule::Renju;
        if may_win || is_renju {
            self.load(game, self.x_plane(game));
        }
        let wins = may_win && self.scratch.wins_through(rules.cell(index), mover);
        if wins || is_full {
            return Outcome::Ends(self.reward(wins));
        }
        let mask = &mut self.mask[game * count..][..count];
        if is_renju && fill_or_pass(&self.scratch, mover.opponent(), mask) == mover {
            self.players[game] = mover as u8;
            self.planes[game * size..][..size].iter_mut().for_each(|planes| planes.swap(0, 1));
        }
        Outcome::GoesOn
    }

    /// Ends a game whose last mover, who is no longer the current player, earned `reward`.
    #[inline(always)]
    fn finish(&mut self, game: usize, reward: i8, (size, count): Sizes) {
        let x_reward = reward * (2 * self.players[game] as i8 - 1);
        (self.rewards[game], self.terminated[game], self.final_x[game]) =
            (REWARDS[(x_reward + 1) as usize % 4], true, self.x_plane(game));
        self.final_planes[game * size..][..size]
            .copy_from_slice(&self.planes[game * size..][..size]);
        if self.autoreset {
            self.restart(game, (size, count));
        } else {
            self.ended[game] = true;
            self.mask[game * count..][..count].fill(true);
        }
    }
}

/// False only if the mark at `index` is in no run of k. It ignores edges, and looks for five at most.
#[inline(always)]
fn may_win(planes: &[[bool; 2]], index: usize, own: usize, rules: Rules) -> bool {
    let (cols, reach) = (rules.cols(), 4 * (rules.cols() + 1));
    let Some(near) = planes.get(index.wrapping_sub(reach)..=index + reach) else { return true };
    // The four strips of nine cells share a word, with gaps between them.
    let mut strips = 0u64;
    for step in [1, cols - 1, cols, cols + 1] {
        strips <<= 1;
        for at in 0..9 {
            strips = strips << 1 | u64::from(near[reach - 4 * step + at * step][own % 2]);
        }
    }
    (1..rules.k().min(5)).fold(strips, |runs, _| runs & runs >> 1) != 0
}
