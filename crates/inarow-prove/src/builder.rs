//! Builds strategies, depth first.

use std::time::Duration;

use inarow::{Cell, Game, Player, Status};
use inarow_proof::{Answer, Checker, Link, Node, Place};
use inarow_solve::{Block, Search, Solver, Stop};

use crate::shelf::Shelf;
use crate::{Failure, Watcher};

/// The nodes for a search that would only make the proof smaller.
const SPARE_NODES: u64 = 200_000;
/// The nodes for a blockade from the proof's own position, which is worth far more.
const BLOCKADE_NODES: u64 = 1 << 32;
/// Before a reply gets a strategy of its own, those of so many others are tried on it.
const MOST_BORROWED: usize = 2;
/// The checker takes no longer line of play.
const MOST_PLIES: usize = 590;

pub(crate) struct Builder<'a> {
    pub shelf: Shelf,
    checker: Checker<'a>,
    solver: &'a mut Solver,
    search: Search<'a>,
    end: Option<Duration>,
    watcher: &'a mut dyn Watcher,
    game: Game,
    holder: Player,
}

pub(crate) fn why_unsolved(solver: &Solver) -> Failure {
    match solver.shortfall().map(|it| it.stop) {
        Some(Stop::Time | Stop::Interrupt) => Failure::Stopped,
        _ => Failure::OutOfReach,
    }
}

impl<'a> Builder<'a> {
    pub fn new(
        shelf: Shelf,
        solver: &'a mut Solver,
        mut search: Search<'a>,
        interrupt: &'a dyn Fn() -> bool,
        watcher: &'a mut dyn Watcher,
    ) -> Result<Self, Failure> {
        let (checker, game) = (Checker::new(&shelf.proof, interrupt)?, shelf.proof.start.clone());
        let end = search.time.and_then(|time| (search.clock)().checked_add(time));
        (search.weak, search.all_moves) = (true, false);
        Ok(Self { shelf, checker, solver, search, end, watcher, game, holder: Player::X })
    }

    pub fn build_all(&mut self) -> Result<(), Failure> {
        for holder in self.shelf.proof.holders() {
            self.holder = holder;
            self.shelf.proof.strategies[holder as usize] = Some(self.strategy(u64::MAX)?);
        }
        Ok(())
    }

    fn place(&self, cell: Cell) -> Place {
        self.game.rules().index(cell).unwrap_or(0) as Place
    }

    fn after<T>(
        &mut self,
        cell: Option<Cell>,
        go_on: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let played = match cell {
            _ if self.game.history().len() >= MOST_PLIES => return Err(Failure::TooLarge),
            Some(cell) => self.game.play(cell),
            None => self.game.pass(),
        };
        played.map_err(|_| Failure::OutOfReach)?;
        let result = go_on(self);
        self.game.undo();
        result
    }

    /// Tells the watcher, and brings the search's time up to date.
    fn look_up(&mut self) -> Result<(), Failure> {
        if self.watcher.progress(self.shelf.proof.nodes.len()) {
            self.watcher.keep(&self.shelf.unfinished());
        }
        self.search.time = self.end.map(|end| end.saturating_sub((self.search.clock)()));
        let is_stopped = self.search.time == Some(Duration::ZERO)
            || self.search.interrupt.is_some_and(|it| it());
        if is_stopped { Err(Failure::Stopped) } else { Ok(()) }
    }

    /// A strategy from the game's position. The search for its first move gets so many nodes.
    fn strategy(&mut self, nodes: u64) -> Result<Link, Failure> {
        let Some(mover) = self.game.turn() else { return Ok(Link::default()) };
        if mover == self.holder && self.game.winning_moves(mover).next().is_some() {
            return Ok(Link::default());
        } else if let Some(link) = self.shelf.find(&self.game, self.holder) {
            return Ok(link);
        }
        self.look_up()?;
        let link = match self.blockade() {
            Some(blocks) => self.add_blocks(blocks)?,
            None if mover == self.holder => self.own_move(nodes)?,
            None => self.replies(None)?,
        };
        self.shelf.note(&self.game, self.holder, link);
        Ok(link)
    }

    fn blockade(&mut self) -> Option<Vec<Block>> {
        let nodes = if self.game.history().len() == 0 { BLOCKADE_NODES } else { SPARE_NODES };
        (self.shelf.proof.value == Status::Draw).then_some(())?;
        self.solver.blockade(&self.game, self.holder, &self.search, nodes)
    }

    fn add_blocks(&mut self, blocks: Vec<Block>) -> Result<Link, Failure> {
        let mut links = Vec::new();
        for Block { place, groups, pairs } in blocks {
            let named = groups
                .iter()
                .skip(1)
                .flat_map(|(replies, at)| replies.iter().map(|&it| (it as Place, links[*at])));
            let mut branches = Vec::from_iter(named);
            branches.sort_unstable();
            let answer = match groups.first() {
                Some(&(_, default)) => Answer::Branches(branches, links[default]),
                None => Answer::Pairing(pairs.iter().map(|it| it.map(|it| it as Place)).collect()),
            };
            links.push(self.shelf.add(Node { place: place.map(|it| it as Place), answer })?);
        }
        links.pop().ok_or(Failure::OutOfReach)
    }

    fn own_move(&mut self, nodes: u64) -> Result<Link, Failure> {
        let solution = match self.shelf.proof.value {
            Status::Draw => self.solver.solve(&self.game, &self.search),
            _ => self.solver.solve_for_proof(&self.game, &self.search, nodes),
        };
        let value = solution.value.ok_or_else(|| why_unsolved(self.solver))?;
        if value != self.shelf.proof.value && value != Status::Won(self.holder) {
            return Err(Failure::OutOfReach);
        }
        let Some(line) = solution.forcing else {
            let place = solution.best.map(|cell| self.place(cell));
            return self.after(solution.best, |it| it.replies(place));
        };
        // Each four goes on to the next, whatever the reply. The winning move needs no node.
        let fours =
            Vec::from_iter(line.iter().step_by(2).rev().skip(1).map(|&cell| self.place(cell)));
        fours.into_iter().try_fold(Link::default(), |default, place| {
            self.shelf
                .add(Node { place: Some(place), answer: Answer::Branches(Vec::new(), default) })
        })
    }

    /// The node for the holder's move, which has been made, with a strategy for every reply.
    fn replies(&mut self, place: Option<Place>) -> Result<Link, Failure> {
        let (rules, mut open) = (self.game.rules(), Vec::from_iter(self.game.legal_moves()));
        let must_pass = open.is_empty() && self.game.turn().is_some();
        // After a pass of the holder's, one more would only lead back.
        let has_passed = place.is_none() && self.game.history().len() > 0;
        let may_be_idle = self.game.turn().is_some()
            && !has_passed
            && !rules.gravity()
            && !rules.misere()
            && !rules.ultimate();
        let for_pass = match (must_pass || may_be_idle).then(|| {
            self.after(None, |it| it.strategy(if must_pass { u64::MAX } else { SPARE_NODES }))
        }) {
            Some(Err(Failure::OutOfReach)) if !must_pass => None,
            found => found.transpose()?,
        };
        let (mut links, mut branches) = (Vec::from_iter(for_pass), Vec::new());
        for_pass.iter().for_each(|&link| self.share(link, &mut open, &mut branches));
        while let Some(cell) = open.pop() {
            let link = self.after(Some(cell), |it| {
                it.borrowed(&links).map_or_else(|| it.strategy(u64::MAX), Ok)
            })?;
            branches.push((self.place(cell), link));
            if !links.contains(&link) {
                links.push(link);
                self.share(link, &mut open, &mut branches);
            }
        }
        let count = |link: &&Link| branches.iter().filter(|it| it.1 == **link).count();
        let default = for_pass.or(links.iter().max_by_key(count).copied()).unwrap_or_default();
        branches.retain(|it| it.1 != default);
        branches.sort_unstable();
        self.shelf.add(Node { place, answer: Answer::Branches(branches, default) })
    }

    /// Gives a link to the `open` replies that lie outside its zone.
    fn share(&mut self, link: Link, open: &mut Vec<Cell>, branches: &mut Vec<(Place, Link)>) {
        let Some(zone) = (!open.is_empty())
            .then(|| self.checker.zone(&self.shelf.proof, &self.game, link))
            .flatten()
        else {
            return;
        };
        open.retain(|&cell| {
            let is_idle = zone.binary_search(&self.place(cell)).is_err();
            branches.extend(is_idle.then(|| (self.place(cell), link)));
            !is_idle
        });
    }

    /// The link of a pass or of a late reply, if one holds here too.
    fn borrowed(&mut self, links: &[Link]) -> Option<Link> {
        let mut likely =
            links.iter().take(1).chain(links.iter().skip(1).rev()).take(MOST_BORROWED).copied();
        likely.find(|&link| {
            self.checker.check(&self.shelf.proof, &self.game, self.holder, link).is_ok()
        })
    }
}
