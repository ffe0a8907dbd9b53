//! Finds a strategy for each of the opponent's replies, and searches for as few as it can.

use std::collections::VecDeque;

use inarow::Cell;
use inarow_proof::{Answer, Link, Node, Place};

use crate::Failure;
use crate::builder::{Builder, SPARE_NODES};

/// Before a reply gets a strategy of its own, those of so many others are tried on it: on a small board, after a
/// threat that is proven to win, and after a move that only the engine likes.
const MOST_BORROWED: [usize; 3] = [1, 3, 12];

/// A link that took less work to borrow is borrowed again sooner than it is remembered.
const WORTH_KEEPING: u64 = 300;

/// In what order the replies are taken.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    /// The move is proven to win.
    Any,
    /// The move may yet fail, and had better do so early.
    BestFirst,
    /// The move will not be taken back, so whatever is finished is kept.
    WorstFirst,
}

/// The replies to one move.
#[derive(Default)]
struct Answers {
    open: VecDeque<Cell>,
    branches: Vec<(Place, Link)>,
    /// The links so far, with the one that last held at the end.
    links: Vec<Link>,
    for_pass: Option<Link>,
}

impl Builder<'_, '_> {
    /// The order for the proof's first replies.
    pub fn first_order(&self) -> Order {
        if self.is_guided() { Order::WorstFirst } else { Order::Any }
    }

    /// The node for the holder's move, which has been made. The `hint` has the same move.
    pub fn replies(
        &mut self,
        place: Option<Place>,
        hint: Option<Link>,
        order: Order,
    ) -> Result<Link, Failure> {
        let mut answers =
            Answers { open: self.ordered_replies(order).into(), ..Answers::default() };
        let must_pass = answers.open.is_empty() && self.game.turn().is_some();
        if order == Order::BestFirst
            && let Some(best) = answers.open.pop_front()
        {
            self.answer(best, hint, order, &mut answers)?;
        }
        // After a pass of the holder's, one more would only lead back.
        let has_passed = place.is_none() && self.game.history().len() > 0;
        if must_pass || !has_passed && self.may_be_idle() {
            let (nodes, hint) =
                (if must_pass { u64::MAX } else { SPARE_NODES }, self.hinted(hint, None));
            answers.for_pass = match self.after(None, |it| it.held(nodes, &Vec::from_iter(hint))) {
                Err(Failure::OutOfReach) if !must_pass => None,
                found => Some(found?),
            };
            answers.for_pass.inspect(|&link| self.share(link, &mut answers));
        }
        // A reply that another thread is busy with is put off, once, to the end.
        let mut put_off = Vec::new();
        while let Some(cell) = answers.open.pop_front() {
            let key = (order != Order::Any)
                .then(|| self.after(Some(cell), |it| Ok(it.image().key)))
                .transpose()?;
            let is_own = key.is_none_or(|key| self.shelf().busy.insert(key));
            if !is_own && !put_off.contains(&cell) {
                put_off.push(cell);
                answers.open.push_back(cell);
                continue;
            }
            let answered = self.answer(cell, hint, order, &mut answers);
            key.filter(|_| is_own).inspect(|key| _ = self.shelf().busy.remove(key));
            answered?;
        }
        let Answers { mut branches, links, for_pass, .. } = answers;
        let count = |link: &&Link| branches.iter().filter(|it| it.1 == **link).count();
        let default = for_pass.or(links.iter().max_by_key(count).copied()).unwrap_or_default();
        branches.retain(|it| it.1 != default);
        branches.sort_unstable();
        self.add(Node { place, answer: Answer::Branches(branches, default) })
    }

    fn may_be_idle(&self) -> bool {
        let rules = self.game.rules();
        self.game.turn().is_some() && !rules.gravity() && !rules.misere() && !rules.ultimate()
    }

    /// The best replies are those that the engine looks at, and then those nearest to a stone.
    fn ordered_replies(&mut self, order: Order) -> Vec<Cell> {
        let mut replies = Vec::from_iter(self.game.legal_moves());
        if order != Order::Any {
            let likely = self.solver.likely_moves(&self.game);
            let stones = Vec::from_iter(self.game.board().marks().map(|it| it.0));
            replies.sort_by_cached_key(|cell| {
                let distance =
                    |it: &Cell| it.row.abs_diff(cell.row).pow(2) + it.col.abs_diff(cell.col).pow(2);
                let rank = likely.iter().position(|it| it == cell).unwrap_or(likely.len());
                (rank, stones.iter().map(distance).min())
            });
        }
        if order != Order::BestFirst {
            replies.reverse();
        }
        replies
    }

    /// Where the hint goes on after a reply or a pass.
    fn hinted(&self, hint: Option<Link>, reply: Option<Cell>) -> Option<Link> {
        self.symmetries.branch(
            self.node(hint?)?,
            hint?.symmetry,
            reply.map(|cell| self.place(cell)),
        )
    }

    fn answer(
        &mut self,
        cell: Cell,
        hint: Option<Link>,
        order: Order,
        answers: &mut Answers,
    ) -> Result<(), Failure> {
        let most = MOST_BORROWED[usize::from(self.is_guided()) + usize::from(order != Order::Any)];
        let mut likely = Vec::from_iter(self.hinted(hint, Some(cell)));
        for &link in answers.for_pass.iter().chain(answers.links.iter().rev().take(most)) {
            likely.extend((!likely.contains(&link)).then_some(link));
        }
        let link = self.after(Some(cell), |it| it.held(u64::MAX, &likely))?;
        answers.branches.push((self.place(cell), link));
        match answers.links.iter().position(|&it| it == link) {
            Some(at) => answers.links[at..].rotate_left(1),
            None => self.share(link, answers),
        }
        Ok(())
    }

    /// The first of the `likely` links that holds here, or else a new strategy, with the first of them for a hint.
    fn held(&mut self, nodes: u64, likely: &[Link]) -> Result<Link, Failure> {
        let (image, work) = (self.image(), self.work());
        let (known, is_begun) = {
            let shelf = self.shelf();
            (shelf.find(image), shelf.attempt(image).is_some())
        };
        // On a small board a borrowed link is as cheap as a known one, and makes the proof smaller.
        if let Some(link) = known.filter(|_| self.is_guided()) {
            return Ok(link);
        }
        for &link in likely.iter().filter(|_| !is_begun) {
            if self.checker.check(&self.proof, &self.game, self.holder, link).is_ok() {
                if self.is_guided() && self.work() - work > WORTH_KEEPING {
                    self.note(image, link, work);
                }
                return Ok(link);
            }
        }
        self.strategy(nodes, likely.first().copied())
    }

    /// Gives a new link to the open replies that lie outside its zone.
    fn share(&mut self, link: Link, answers: &mut Answers) {
        answers.links.push(link);
        // On an open board the zone of any link but the pass's is dear, and spares few checks.
        let is_worth_it = !self.is_guided() || answers.for_pass == Some(link);
        let zone = (is_worth_it && !answers.open.is_empty())
            .then(|| self.checker.zone(&self.proof, &self.game, link));
        let Some(zone) = zone.flatten() else { return };
        answers.open.retain(|&cell| {
            let is_idle = zone.binary_search(&self.place(cell)).is_err();
            answers.branches.extend(is_idle.then(|| (self.place(cell), link)));
            !is_idle
        });
    }
}
