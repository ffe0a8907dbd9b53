//! On an open board the engine chooses the moves that no search has proven. A move gets an allowance of work. If it
//! needs more, the engine thinks for longer, and either gives it a larger one or goes back on it.

use inarow::Cell;
use inarow_proof::Link;
use inarow_solve::{Lead, Wishes};

use crate::Failure;
use crate::builder::Builder;
use crate::replies::Order;
use crate::shelf::Attempt;
use crate::symmetries::Image;

/// At the least effort, the nodes for each search, and the work that a move is allowed.
const FIRST_NODES: u64 = 16_000;
const FIRST_ALLOWANCE: u64 = 250_000;
/// From this effort on, the searches grow no longer; and past the next, the position is given up.
const LONGEST_THOUGHT: u32 = 5;
const MOST_EFFORT: u32 = 16;
/// At each effort, a move is tried only if the engine scores it above this, since its subtree grows steeply as the
/// score falls. If the last is not reached, the position is given up.
const HOPEFUL: [i32; 5] = [750, 600, 480, 330, 150];
/// A score so far below that of the last chosen move casts doubt on that move.
const DISAPPOINTMENT: i32 = 150;
/// The move of a hint is kept unless another scores this much more, since its strategy can mostly be reused; but
/// not after so many overruns.
const LEAD_OVER_HINT: i32 = 120;
const OVERRUNS_OF_HINT: usize = 2;
/// The same for a move that has been worked on, by its overruns. At first little work would be lost, and in the end
/// its subtree is too large.
const LEAD_OVER_ATTEMPT: [i32; 7] = [20, 40, 60, 70, 50, 20, -20];
/// Higher scores than this all promise a win, so only one part in `DISCOUNT` of the excess counts. It must count, or
/// a move that merely keeps the lead would never give way to one that the engine has seen to the end.
const WINNING: i32 = 750;
const DISCOUNT: i32 = 8;

/// Whether a score is better than the favourite's by more than the margin.
fn outweighs(score: i32, favourite: i32, margin: i32) -> bool {
    let discounted = |score: i32| score.min(WINNING + (score - WINNING) / DISCOUNT);
    discounted(score) > discounted(favourite) + margin
}

/// What came of thinking.
enum Thought {
    Finished(Link),
    Try(Attempt),
    Unhopeful,
}

impl Builder<'_, '_> {
    pub fn guided_move(&mut self, image: Image, hint: Option<Link>) -> Result<Link, Failure> {
        let mut effort = 0;
        loop {
            self.look_up()?;
            let shelf = self.shelf();
            // Another thread may have finished it, or have thought about it.
            let (known, last) = (shelf.find(image), shelf.attempt(image));
            drop(shelf);
            let is_new = last.is_none();
            let mut attempt = match (known, last) {
                (Some(link), _) => return Ok(link),
                _ if effort > MOST_EFFORT => return Err(Failure::OutOfReach),
                (_, Some(last)) if last.effort >= effort && !last.barred.contains(&last.place) => {
                    last
                }
                (_, last) => match self.think(effort, last, hint)? {
                    Thought::Finished(link) => return Ok(link),
                    // Of two threads that thought at once, the first has its way.
                    Thought::Try(attempt) => self
                        .shelf()
                        .attempt(image)
                        .filter(|it| it.effort >= attempt.effort && !it.barred.contains(&it.place))
                        .unwrap_or(attempt),
                    Thought::Unhopeful if effort as usize + 1 >= HOPEFUL.len() => {
                        return Err(Failure::OutOfReach);
                    }
                    Thought::Unhopeful => {
                        effort += 1;
                        continue;
                    }
                },
            };
            self.shelf().set_attempt(image, &attempt);
            if is_new && attempt.score < self.expected - DISAPPOINTMENT {
                // The move before gets a longer look first. If it stands, this attempt is here to be taken up.
                return Err(Failure::Stopped);
            }
            effort = attempt.effort.saturating_add(1);
            match self.try_move(&attempt, hint) {
                // Its allowance ran out, or a later move cast doubt on it. A real stop ends the loop at its top.
                Err(Failure::Stopped) => {}
                Err(Failure::OutOfReach) => {
                    attempt.barred.push(attempt.place);
                    self.shelf().set_attempt(image, &attempt);
                }
                result => return result,
            }
        }
    }

    /// On the empty board the engine offers only the centre, and its score means nothing.
    fn is_first_move(&self) -> bool {
        self.game.board().marks().next().is_none()
    }

    fn try_move(&mut self, attempt: &Attempt, hint: Option<Link>) -> Result<Link, Failure> {
        let is_forced = self.is_first_move();
        let allowance = if is_forced {
            u64::MAX
        } else {
            FIRST_ALLOWANCE << (2 * attempt.effort.min(MOST_EFFORT))
        };
        let (outer, expected) = (self.last_work, self.expected);
        self.expected = if is_forced { 0 } else { attempt.score.min(WINNING) };
        self.last_work = outer.min(self.work().saturating_add(allowance));
        let result = self.play(
            self.cell(attempt.place),
            hint,
            if is_forced { Order::WorstFirst } else { Order::BestFirst },
        );
        (self.last_work, self.expected) = (outer, expected);
        result
    }

    fn play(&mut self, cell: Cell, hint: Option<Link>, order: Order) -> Result<Link, Failure> {
        let (place, hint) =
            (self.place(cell), hint.filter(|&it| self.first_move(it) == Some(cell)));
        self.after(Some(cell), |it| it.replies(Some(place), hint, order))
    }

    fn first_move(&self, link: Link) -> Option<Cell> {
        Some(self.cell(self.symmetries.place(link.symmetry, self.node(link)?.place?)))
    }

    fn think(
        &mut self,
        effort: u32,
        last: Option<Attempt>,
        hint: Option<Link>,
    ) -> Result<Thought, Failure> {
        let effort = effort.max(last.as_ref().map_or(0, |it| it.effort));
        let hinted = hint.and_then(|it| self.first_move(it));
        let favourite = last.as_ref().map(|it| self.cell(it.place)).or(hinted);
        let overruns = last.as_ref().map_or(0, |it| it.overruns + 1);
        let margin = match LEAD_OVER_ATTEMPT.get(overruns.saturating_sub(1)) {
            _ if favourite == hinted && overruns <= OVERRUNS_OF_HINT => LEAD_OVER_HINT,
            margin => *margin.unwrap_or(&LEAD_OVER_ATTEMPT[LEAD_OVER_ATTEMPT.len() - 1]),
        };
        let last = last.unwrap_or_default();
        let barred = Vec::from_iter(last.barred.iter().map(|&it| self.cell(it)));
        let wishes = Wishes {
            nodes: FIRST_NODES << (2 * effort.min(LONGEST_THOUGHT)),
            favourite,
            barred: &barred,
        };
        let (favourite, other) = match self.solver.lead(&self.game, wishes, &self.search) {
            Some(Lead::Fours(line)) => return self.add_fours(&line).map(Thought::Finished),
            Some(Lead::Threat(cell)) => {
                return self.play(cell, hint, Order::Any).map(Thought::Finished);
            }
            Some(Lead::Hopes { favourite, other }) => (favourite, other),
            None => return Err(Failure::OutOfReach),
        };
        // A search that was cut short has no opinion worth keeping.
        if self.search.interrupt.is_some_and(|it| it()) {
            return Err(Failure::Stopped);
        }
        let hopeful = if self.is_first_move() {
            i32::MIN
        } else {
            HOPEFUL[(effort as usize).min(HOPEFUL.len() - 1)]
        };
        let kept = favourite.filter(|it| {
            it.1 > hopeful && other.is_none_or(|other| !outweighs(other.1, it.1, margin))
        });
        let Some((cell, score)) =
            kept.or(other.filter(|it| it.1 > hopeful)).or(favourite.filter(|it| it.1 > hopeful))
        else {
            return Ok(Thought::Unhopeful);
        };
        let overruns = if kept.is_some() { overruns } else { 0 };
        Ok(Thought::Try(Attempt {
            place: self.place(cell),
            score,
            effort,
            overruns,
            barred: last.barred,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_lead_gives_way_to_a_seen_win_but_not_to_a_slightly_larger_lead() {
        for margin in LEAD_OVER_ATTEMPT.into_iter().chain([LEAD_OVER_HINT]) {
            assert!(outweighs(3000, 1300, margin));
            assert!(!outweighs(1300, 3000, margin));
        }
        assert!(!outweighs(1400, 1300, LEAD_OVER_ATTEMPT[0]));
        assert!(outweighs(600, 500, LEAD_OVER_ATTEMPT[0]));
    }
}
