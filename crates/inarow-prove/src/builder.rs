//! Builds strategies, depth first.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use inarow::{Cell, Game, Player, Status};
use inarow_proof::{Answer, Checker, Link, Node, Place, Proof};
use inarow_solve::{Block, Search, Solver, Stop, is_open_board};

use crate::replies::Order;
use crate::shelf::Shelf;
use crate::symmetries::{Image, Symmetries};
use crate::{Failure, Watcher};

/// The nodes for a search that would only make the proof smaller.
pub(crate) const SPARE_NODES: u64 = 200_000;
/// The nodes for a blockade from the proof's own position, which is worth far more.
const BLOCKADE_NODES: u64 = 1 << 32;
/// The checker takes no longer line of play.
const MOST_PLIES: usize = 590;
/// Work is counted in the solver's nodes, each of which takes as long as so many of the checker's positions.
const CHECKS_A_NODE: u64 = 4;
/// On an open board, a strategy that took less work is made again sooner than it is saved.
const WORTH_A_NOTE: u64 = 10_000;

/// One thread's part in the work.
pub(crate) struct Builder<'a, 'b> {
    shelf: &'a Mutex<Shelf<'b>>,
    pub symmetries: &'a Symmetries,
    /// Its own copy of the shelf's nodes, so that no check holds up another thread.
    pub proof: Proof,
    pub checker: Checker<'a>,
    pub solver: &'a mut Solver,
    pub search: Search<'a>,
    end: Option<Duration>,
    watcher: &'a mut dyn Watcher,
    pub game: Game,
    pub holder: Player,
    /// The work at which the present attempt is stopped.
    pub last_work: u64,
    /// The engine's score for the present attempt.
    pub expected: i32,
}

pub(crate) fn locked<'a, 'b>(shelf: &'a Mutex<Shelf<'b>>) -> MutexGuard<'a, Shelf<'b>> {
    shelf.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn why_unsolved(solver: &Solver) -> Failure {
    match solver.shortfall().map(|it| it.stop) {
        Some(Stop::Time | Stop::Interrupt) => Failure::Stopped,
        _ => Failure::OutOfReach,
    }
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(
        shelf: &'a Mutex<Shelf<'b>>,
        symmetries: &'a Symmetries,
        solver: &'a mut Solver,
        mut search: Search<'a>,
        interrupt: &'a dyn Fn() -> bool,
        watcher: &'a mut dyn Watcher,
    ) -> Result<Self, Failure> {
        let proof = locked(shelf).proof.clone();
        let (checker, game) = (Checker::new(&proof, interrupt)?, proof.start.clone());
        let end = search.time.and_then(|time| (search.clock)().checked_add(time));
        (search.weak, search.all_moves) = (true, false);
        let (holder, last_work) = (Player::X, u64::MAX);
        Ok(Self {
            shelf,
            symmetries,
            proof,
            checker,
            solver,
            search,
            end,
            watcher,
            game,
            holder,
            last_work,
            expected: 0,
        })
    }

    pub fn build_all(&mut self) -> Result<(), Failure> {
        for holder in self.proof.holders() {
            self.holder = holder;
            let link = self.strategy(u64::MAX, None)?;
            self.shelf().proof.strategies[holder as usize] = Some(link);
        }
        Ok(())
    }

    /// The shelf, once its new nodes have been copied.
    pub fn shelf(&mut self) -> MutexGuard<'a, Shelf<'b>> {
        let shelf = locked(self.shelf);
        self.proof.nodes.extend_from_slice(&shelf.proof.nodes[self.proof.nodes.len()..]);
        shelf
    }

    pub fn add(&mut self, node: Node) -> Result<Link, Failure> {
        let link = self.shelf().add(node);
        drop(self.shelf());
        link
    }

    /// Whether the engine may choose the holder's moves.
    pub fn is_guided(&self) -> bool {
        is_open_board(self.game.rules()) && self.proof.value != Status::Draw
    }

    pub fn work(&self) -> u64 {
        self.solver.nodes() + self.checker.positions() / CHECKS_A_NODE
    }

    pub fn image(&self) -> Image {
        self.symmetries.image(&self.game, self.holder)
    }

    pub fn place(&self, cell: Cell) -> Place {
        self.game.rules().index(cell).unwrap_or(0) as Place
    }

    /// The node that a link leads to, if it leads to one.
    pub fn node(&self, link: Link) -> Option<&Node> {
        self.proof.nodes.get((link.node as usize).checked_sub(1)?)
    }

    pub fn cell(&self, place: Place) -> Cell {
        self.game.rules().cell(place.into())
    }

    pub fn after<T>(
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
    pub fn look_up(&mut self) -> Result<(), Failure> {
        if self.watcher.progress(self.proof.nodes.len(), &self.game) {
            let unfinished = self.shelf().unfinished();
            self.watcher.keep(&unfinished);
        }
        self.search.time = self.end.map(|end| end.saturating_sub((self.search.clock)()));
        let is_stopped = self.search.time == Some(Duration::ZERO)
            || self.work() >= self.last_work
            || self.search.interrupt.is_some_and(|it| it());
        if is_stopped { Err(Failure::Stopped) } else { Ok(()) }
    }

    /// A strategy from the game's position. The search for its first move gets so many nodes. The `hint` is the
    /// strategy of a position much like it, of which as much is kept as still holds.
    pub fn strategy(&mut self, nodes: u64, hint: Option<Link>) -> Result<Link, Failure> {
        let Some(mover) = self.game.turn() else { return Ok(Link::default()) };
        if mover == self.holder && self.game.winning_moves(mover).next().is_some() {
            return Ok(Link::default());
        }
        let (image, work) = (self.image(), self.work());
        if let Some(link) = self.shelf().find(image) {
            return Ok(link);
        }
        self.look_up()?;
        let link = match self.blockade() {
            Some(blocks) => self.add_blocks(blocks)?,
            None if mover != self.holder => self.replies(None, None, self.first_order())?,
            None if self.is_guided() => self.guided_move(image, hint)?,
            None => self.own_move(nodes)?,
        };
        self.note(image, link, work);
        Ok(link)
    }

    /// `work` is the count from before the link was looked for.
    pub fn note(&mut self, image: Image, link: Link, work: u64) {
        let was_dear = !self.is_guided() || self.work() - work > WORTH_A_NOTE;
        self.shelf().note(image, link, was_dear);
    }

    fn blockade(&mut self) -> Option<Vec<Block>> {
        let nodes = if self.game.history().len() == 0 { BLOCKADE_NODES } else { SPARE_NODES };
        (self.proof.value == Status::Draw).then_some(())?;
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
            links.push(self.add(Node { place: place.map(|it| it as Place), answer })?);
        }
        links.pop().ok_or(Failure::OutOfReach)
    }

    fn own_move(&mut self, nodes: u64) -> Result<Link, Failure> {
        let solution = match self.proof.value {
            Status::Draw => self.solver.solve(&self.game, &self.search),
            _ => self.solver.solve_for_proof(&self.game, &self.search, nodes),
        };
        let value = solution.value.ok_or_else(|| why_unsolved(self.solver))?;
        if value != self.proof.value && value != Status::Won(self.holder) {
            return Err(Failure::OutOfReach);
        }
        match (solution.forcing, solution.best) {
            (Some(line), _) => self.add_fours(&line[..line.len().saturating_sub(1)]),
            (None, best) => {
                let place = best.map(|cell| self.place(cell));
                self.after(best, |it| it.replies(place, None, Order::Any))
            }
        }
    }

    /// `line` has fours and their replies in turn. Each four goes on to the next, whatever the reply.
    pub fn add_fours(&mut self, line: &[Cell]) -> Result<Link, Failure> {
        line.iter().step_by(2).rev().try_fold(Link::default(), |default, &cell| {
            self.add(Node {
                place: Some(self.place(cell)),
                answer: Answer::Branches(Vec::new(), default),
            })
        })
    }
}
