//! Brings a proof from the table to the root: the move, one way the win may go, and how long a short one takes.

use inarow::Player;

use super::position::Point;
use super::searcher::Searcher;
use super::shape::kind;
use super::vcf::Vcf;
use crate::budget::Halt;
use crate::root::{Bounds, Root, win_in};

/// Parts of a proof that the table has lost are searched again, for at most so many nodes. They take about
/// a millisecond, which is allowed even when the time is up.
const READING_NODES: u64 = 4000;

impl Searcher<'_> {
    /// Records that `winner` was just proven to win.
    pub fn record(&mut self, root: &mut Root<'_>, winner: Player) {
        let mut line = Vec::new();
        let is_whole = self.overtime(READING_NODES, |it| it.follow(winner, &mut line)).is_some();
        let line = Vec::from_iter(line.into_iter().map(|point| self.position.cell(point)));
        root.prefer(line.first().copied());
        if winner != root.mover {
            root.narrow_all(Bounds::LOST);
        } else if let Some(&first) = line.first() {
            root.narrow(first, Bounds::WON);
        }
        if is_whole {
            root.add_line(winner, &line);
        }
        if !self.budget.search.weak {
            self.measure(root);
        }
    }

    /// Finds the distance if it is short: a win in five plies, or a loss whatever the move in six.
    pub fn measure(&mut self, root: &mut Root<'_>) {
        let Bounds { lower, upper } = root.bounds();
        let wins = upper > 0;
        if lower == upper {
            return;
        }
        for point in if wins { self.listed_moves() } else { self.by_merit() } {
            let bounds = self.short_bounds(point, wins);
            root.narrow(self.position.cell(point), bounds);
            if bounds.is_settled(false) == wins {
                break;
            }
        }
    }

    /// Plays the proof, with the defences that took longest to refute, up to the last four.
    fn follow(&mut self, winner: Player, line: &mut Vec<Point>) -> Result<(), Halt> {
        loop {
            let mut vcf = Vcf::default();
            let point = if self.position.mover != winner {
                self.best_defence()?
            } else if self.quick_vcf(Some(&mut vcf))? {
                line.extend(vcf.line.iter().rev());
                return Ok(());
            } else {
                self.wins_by_vct(winner)?;
                self.winning_threat().ok_or(Halt)?
            };
            line.push(point);
            self.play(point)?;
        }
    }

    fn best_defence(&mut self) -> Result<Point, Halt> {
        let defences = self.defences()?.filter(|it| !it.is_empty());
        let mut moves = defences.unwrap_or_else(|| self.position.legal_moves());
        self.sort_moves(&mut moves);
        let (position, mover) = (&self.position, self.position.mover);
        // A four that stops nothing only makes the line longer.
        let is_idle = |point| {
            position.is(point, mover, kind::FOUR)
                && !position.is(point, mover.opponent(), kind::FOUR)
        };
        moves.into_iter().rev().max_by_key(|&it| (!is_idle(it), self.work_after(it))).ok_or(Halt)
    }

    /// The plies of the mover's shortest win, if it takes at most five and is by fours.
    fn short_win(&mut self) -> Result<Option<usize>, Halt> {
        for fours in 0..=2 {
            if self.find_vcf(fours)?.is_some() {
                return Ok(Some(2 * usize::from(fours) + 1));
            }
        }
        Ok(None)
    }

    fn by_merit(&mut self) -> Vec<Point> {
        let mut moves = self.position.legal_moves();
        self.sort_moves(&mut moves);
        moves
    }

    /// The plies of the mover's longest loss, if every move allows a short win.
    fn short_loss(&mut self) -> Result<Option<usize>, Halt> {
        let mut longest = None;
        if self.position.has(self.position.mover, kind::FIVE) {
            return Ok(None);
        }
        for point in self.by_merit() {
            self.play(point)?;
            let Some(plies) = self.short_win()? else { return Ok(None) };
            self.position.undo();
            longest = longest.max(Some(plies + 1));
        }
        Ok(longest)
    }

    /// The exact score of a move that makes no five, if it `wins` soon; or else if it loses soon.
    pub fn short_bounds(&mut self, point: Point, wins: bool) -> Bounds {
        let plies = self.within(u64::MAX, |it| {
            it.play(point)?;
            if wins { it.short_loss() } else { it.short_win() }
        });
        let sign = if wins { 1 } else { -1 };
        plies.ok().flatten().map_or(Bounds::ANY, |plies| Bounds::exactly(sign * win_in(plies + 1)))
    }
}
