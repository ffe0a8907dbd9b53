//! Reads a proof back from the table: the best move, one way the win may go, and how long a short one takes.

use inarow::{Game, Player, Status};

use super::fours::Run;
use super::position::Point;
use super::searcher::Searcher;
use super::shape::kind;
use crate::forcing::finished;
use crate::search::Halt;
use crate::solution::Solution;

/// Parts of a proof that the table has lost are searched again, for at most so many nodes. They take about
/// a millisecond, which is allowed even when the time is up.
const READING_NODES: u64 = 4000;

impl Searcher<'_> {
    /// The solution of a position that `winner` was just proven to win. A loser plays `otherwise` if no
    /// defence stands out.
    pub fn proven(&mut self, game: &Game, winner: Player, otherwise: Option<Point>) -> Solution {
        let (limit, mut line) = (self.limit, Vec::new());
        let (wins, weak) = (winner == self.position.mover, limit.search.weak);
        let short = match (weak, wins) {
            (true, _) => None,
            (_, true) => self.win_in_five(),
            _ => self.within(u64::MAX, Self::short_loss).ok().flatten(),
        };
        self.set_limit(limit.endless());
        let first = short.map(|it| it.1);
        let is_whole = self.within(READING_NODES, |it| it.follow(winner, first, &mut line)).is_ok();
        self.set_limit(limit);
        let best = line.first().copied().or(otherwise);
        let cells = Vec::from_iter(line.into_iter().map(|point| self.position.cell(point)));
        Solution {
            value: Some(Status::Won(winner)),
            plies: short.map(|it| it.0),
            best: best.map(|point| self.position.cell(point)),
            variation: is_whole.then(|| finished(game, winner, cells)).flatten(),
            ..Solution::default()
        }
    }

    /// Plays the proof, with the defences that took longest to refute, up to the last four.
    fn follow(
        &mut self,
        winner: Player,
        mut first: Option<Point>,
        line: &mut Vec<Point>,
    ) -> Result<(), Halt> {
        loop {
            let mut run = Run::default();
            let point = if let Some(first) = first.take() {
                first
            } else if self.position.mover != winner {
                self.best_defence()?
            } else if self.glance(Some(&mut run))? {
                line.extend(run.line.iter().rev());
                return Ok(());
            } else {
                self.wins_by_threats(winner)?;
                self.winning_threat().ok_or(Halt)?
            };
            line.push(point);
            self.play(point)?;
        }
    }

    fn best_defence(&mut self) -> Result<Point, Halt> {
        let defences = self.defences()?.filter(|it| !it.is_empty());
        let (position, mover) = (&self.position, self.position.mover);
        // A four that stops nothing only makes the line longer.
        let is_idle = |point| {
            position.is(point, mover, kind::FOUR)
                && !position.is(point, mover.opponent(), kind::FOUR)
        };
        let moves = defences.unwrap_or_else(|| position.legal_moves()).into_iter();
        moves.max_by_key(|&it| (!is_idle(it), self.work_after(it), position.merit(it))).ok_or(Halt)
    }

    /// The plies of the mover's shortest win, if it takes at most five and is by fours.
    fn short_win(&mut self) -> Result<Option<usize>, Halt> {
        for fours in 0..=2 {
            if self.win_by_fours(fours)?.is_some() {
                return Ok(Some(2 * usize::from(fours) + 1));
            }
        }
        Ok(None)
    }

    /// A win in five plies by a double three, with its plies. The search by fours has shown that there is
    /// no shorter one.
    fn win_in_five(&mut self) -> Option<(usize, Point)> {
        let (moves, mover) = (self.listed_moves(), self.position.mover);
        moves
            .into_iter()
            .find(|&point| self.plies_after(point, mover) == Some(5))
            .map(|point| (5, point))
    }

    /// The plies of the mover's longest loss and its first move, if every move allows a short win.
    fn short_loss(&mut self) -> Result<Option<(usize, Point)>, Halt> {
        let (mut moves, mut longest) = (self.position.legal_moves(), None);
        moves.sort_by_key(|&point| -self.position.merit(point));
        for point in moves {
            self.play(point)?;
            let Some(plies) = self.short_win()? else { return Ok(None) };
            self.position.undo();
            longest = longest.filter(|&(most, _)| most > plies).or(Some((plies + 1, point)));
        }
        Ok(longest)
    }

    /// The plies to `winner`'s win after a move, counting it, if that is soon.
    pub fn plies_after(&mut self, point: Point, winner: Player) -> Option<usize> {
        if self.position.is(point, self.position.mover, kind::FIVE) {
            return Some(1);
        } else if self.limit.search.weak {
            return None;
        }
        let plies = self.within(u64::MAX, |it| {
            it.play(point)?;
            if it.position.mover == winner {
                it.short_win()
            } else {
                Ok(it.short_loss()?.map(|it| it.0))
            }
        });
        Some(plies.ok()?? + 1)
    }
}
