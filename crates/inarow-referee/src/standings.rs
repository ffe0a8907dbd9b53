//! The table of a tournament.

use std::collections::BTreeMap;

use inarow::{Player, Status};
use inarow_formats::{Problem, problem};
use serde::Serialize;

use crate::verdict::Verdict;

/// Wins, draws and losses by player. The board decides a game, and the record where the board does
/// not. Memory grows with the players alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standings {
    results: BTreeMap<String, [u64; 3]>,
    left_out: u64,
}

/// One player's line in the [`Standings`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// The name.
    pub player: String,
    /// The games that have a result.
    pub games: u64,
    /// The games won.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games lost.
    pub losses: u64,
    /// One for a win, and a half for a draw.
    pub points: f64,
}

impl Standings {
    /// Counts a game for each player that its record names.
    pub fn add(&mut self, verdict: &Verdict) {
        let result = verdict.result();
        let names = [Player::X, Player::O].map(|player| (player, verdict.player_name(player)));
        self.left_out +=
            u64::from(result.is_none() || names.iter().any(|(_, name)| name.is_none()));
        for (player, name) in names {
            let Some(name) = name else { continue };
            let results = self.results.entry(name.into()).or_default();
            match result.map(Status::winner) {
                Some(Some(winner)) => results[if winner == player { 0 } else { 2 }] += 1,
                Some(None) => results[1] += 1,
                None => {}
            }
        }
    }

    /// The players, most points first; then most wins, and then by name.
    pub fn rows(&self) -> Vec<Standing> {
        let mut results = Vec::from_iter(&self.results);
        results.sort_by_key(|&(_, &[wins, draws, _])| std::cmp::Reverse((2 * wins + draws, wins)));
        let row = |(player, &[wins, draws, losses]): (&String, &[u64; 3])| {
            let (games, points) = (wins + draws + losses, wins as f64 + draws as f64 / 2.0);
            Standing { player: player.clone(), games, wins, draws, losses, points }
        };
        results.into_iter().map(row).collect()
    }

    /// A note on the games that are not counted for both sides, which include so many `unreadable`.
    pub fn note(&self, unreadable: u64) -> Option<Problem> {
        let count = self.left_out + unreadable;
        let games = if count == 1 {
            "game is left out, for it cannot be read or lacks"
        } else {
            "games are left out, for they cannot be read or lack"
        };
        (count > 0).then(|| problem!(Skipped, "{count} {games} a result or a player's name"))
    }
}
