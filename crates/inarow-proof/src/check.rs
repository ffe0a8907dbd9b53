//! Plays a strategy against every reply, but for those that a [zone](crate::zone) shows to be idle.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use inarow::{Cell, Game, LineRule, Player, Status};

use crate::windows::{Needs, Windows};
use crate::zone::{self, Zone, allows_ghosts, place_of};
use crate::{Answer, Flaw, Link, MOST_CELLS, Place, Proof};

/// No line of play may be longer, which bounds the stack.
const MOST_PLIES: usize = 600;
/// The work, in about the time that it takes to read a cell, that any proof may take; and what each node adds to that.
const FREE_WORK: u64 = 1 << 30;
const WORK_A_NODE: u64 = 1 << 18;
/// Beside the cells that are read, a position counts as so much work, and to remember one as so much.
const WORK_A_POSITION: u64 = 50;
const WORK_TO_REMEMBER: usize = 300;
/// So many windows are tested in the time that it takes to read a cell.
const WINDOWS_AT_ONCE: usize = 8;
/// With so few replies to a link, it is quicker to try each than to work out their zone.
const MOST_TRIED_AT_ONCE: usize = 6;
const POSITIONS_A_LOOK: u64 = 1 << 10;
/// What has been checked is forgotten when it takes about so many bytes.
const MOST_REMEMBERED: usize = 200 << 20;

const TOO_MUCH_WORK: &str =
    "the check was interrupted, or took more work than a proof of this size is allowed";

/// For each place that a node names, the place on the board.
type View = std::rc::Rc<[Place]>;
/// A holder, a node, the number of ghosts, and the position as that node sees it.
type Visit = (Player, u32, usize, Vec<u8>);

/// Checks the strategies of one proof, which may gain nodes in between. [`Proof::verify`] is the usual way.
pub struct Checker<'a> {
    windows: Windows,
    plain_view: View,
    /// The zones of visits that passed, as their nodes see them.
    passed: HashMap<Visit, Zone>,
    bytes: usize,
    positions: u64,
    interrupt: &'a dyn Fn() -> bool,
}

struct Walk<'a, 'b> {
    checker: &'a mut Checker<'b>,
    proof: &'a Proof,
    game: Game,
    holder: Player,
    /// The length of the game's history at the start.
    first_ply: usize,
    ghosts: usize,
    /// The opponent's.
    needs: Needs,
    work_left: u64,
}

impl<'a> Checker<'a> {
    /// # Errors
    /// The board is too large, or one of the proof's symmetries is none.
    pub fn new(proof: &Proof, interrupt: &'a dyn Fn() -> bool) -> Result<Self, Flaw> {
        let (rules, flaw) = (proof.start.rules(), |reason| Err(Flaw { line: Vec::new(), reason }));
        if rules.cell_count() > MOST_CELLS {
            return flaw("the board has more than 4,096 cells");
        }
        let windows = Windows::new(rules);
        if !proof.symmetries.iter().all(|places| zone::is_symmetry(places, rules, &windows)) {
            return flaw("a symmetry does not keep the rules");
        }
        Ok(Self {
            windows,
            plain_view: (0..rules.cell_count() as Place).collect(),
            passed: HashMap::new(),
            bytes: 0,
            positions: 0,
            interrupt,
        })
    }

    /// How many positions it has looked at.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Whether `holder` gets the proof's value, or better, by following `link` from `game`.
    pub fn check(
        &mut self,
        proof: &Proof,
        game: &Game,
        holder: Player,
        link: Link,
    ) -> Result<(), Flaw> {
        let view = self.plain_view.clone();
        self.walk(proof, game, holder).follow(link, &view).map(drop)
    }

    /// With the opponent to move in `game`, the replies after which `link` may fail. `None` if that may be any.
    pub fn zone(&mut self, proof: &Proof, game: &Game, link: Link) -> Option<Vec<Place>> {
        let view = self.plain_view.clone();
        let mut walk = self.walk(proof, game, game.turn()?.opponent());
        Some(walk.after_ghost(link, &view).ok()??.places().collect())
    }

    fn walk<'w>(&'w mut self, proof: &'w Proof, game: &Game, holder: Player) -> Walk<'w, 'a> {
        let (first_ply, work_left) =
            (game.history().len(), FREE_WORK + WORK_A_NODE * proof.nodes.len() as u64);
        let needs = Needs::new(holder.opponent(), game.board(), &self.windows);
        Walk {
            checker: self,
            proof,
            game: game.clone(),
            holder,
            first_ply,
            ghosts: 0,
            needs,
            work_left,
        }
    }
}

impl Walk<'_, '_> {
    fn fail<T>(&self, reason: &'static str) -> Result<T, Flaw> {
        Err(Flaw { line: self.game.history().skip(self.first_ply).collect(), reason })
    }

    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work as u64);
    }

    /// Counts a position, and fails once the work is used up.
    fn arrive(&mut self) -> Result<(), Flaw> {
        self.checker.positions += 1;
        self.work_left = self.work_left.saturating_sub(WORK_A_POSITION);
        if self.checker.positions.is_multiple_of(POSITIONS_A_LOOK) && (self.checker.interrupt)() {
            self.work_left = 0;
        }
        if self.work_left == 0 { self.fail(TOO_MUCH_WORK) } else { Ok(()) }
    }

    /// Makes a move or a pass, goes on, and takes it back.
    fn after(
        &mut self,
        cell: Option<Cell>,
        go_on: impl FnOnce(&mut Self) -> Result<Zone, Flaw>,
    ) -> Result<Zone, Flaw> {
        if self.game.history().len() - self.first_ply >= MOST_PLIES {
            return self.fail("the line of play is longer than 600 moves");
        }
        let mark = cell.map(|cell| place_of(cell, self.game.rules())).zip(self.game.turn());
        let played = match cell {
            Some(cell) => self.game.play(cell),
            None => self.game.pass(),
        };
        played.or_else(|_| self.fail("the strategy's move is illegal"))?;
        self.count(mark, 1);
        let result = go_on(self);
        self.count(mark, -1);
        self.game.undo();
        result
    }

    fn count(&mut self, mark: Option<(Place, Player)>, change: i32) {
        let Some((place, owner)) = mark else { return };
        self.needs.count(place, owner, change, &self.checker.windows);
        self.spend(self.checker.windows.count_through(place));
    }

    fn is_empty(&self, place: Place) -> bool {
        self.game.board().codes()[usize::from(place)] == 0
    }

    /// A move by which the mover wins at once.
    fn winning_move(&mut self) -> Option<Cell> {
        let (rules, mover) = (self.game.rules(), self.game.turn()?);
        if rules.layers() == 1 {
            // A board with more rows than a word has bits is read cell by cell.
            self.spend(if rules.rows().max(rules.cols()) < 32 {
                rules.rows()
            } else {
                rules.cell_count()
            });
            return self.game.winning_moves(mover).next();
        }
        // In 3-D it is quicker to try the last cell of each line.
        self.spend(self.checker.windows.count() * rules.k());
        let codes = self.game.board().codes();
        let lacks_one = |window: &&[Place]| {
            window.iter().filter(|&&it| codes[usize::from(it)] != mover.code()).count() == 1
        };
        let places = self.checker.windows.all().filter(lacks_one).flatten();
        let cells = Vec::from_iter(
            places.filter(|&&it| self.is_empty(it)).map(|&it| rules.cell(it.into())),
        );
        let mut cells = cells.into_iter();
        cells.find(|&cell| {
            self.game
                .play(cell)
                .is_ok_and(|status| (self.game.undo(), status).1 == Status::Won(mover))
        })
    }

    /// Whether the game is over, and has ended well.
    fn has_ended(&self) -> Result<bool, Flaw> {
        match self.game.status() {
            Status::Ongoing => Ok(false),
            status if status == self.proof.value || status == Status::Won(self.holder) => Ok(true),
            _ => self.fail("the game ends otherwise than the proof claims"),
        }
    }

    fn follow(&mut self, link: Link, view: &View) -> Result<Zone, Flaw> {
        self.arrive()?;
        if self.has_ended()? {
            return Ok(Zone::empty(true));
        }
        let is_own_turn = self.game.turn() == Some(self.holder);
        if let Some(win) = is_own_turn.then(|| self.winning_move()).flatten() {
            return Ok(zone::of_win(&self.game, win));
        }
        let node = (link.node as usize).checked_sub(1).and_then(|at| self.proof.nodes.get(at));
        let Some(node) = node else { return self.fail("the strategy has no move") };
        let view = match self.proof.symmetries.get(usize::from(link.symmetry).wrapping_sub(1)) {
            Some(places) => {
                self.spend(places.len());
                places.iter().map(|&it| view[usize::from(it)]).collect()
            }
            None => view.clone(),
        };
        let play =
            |it: &mut Self| it.own_move(node.place, &view, |it| it.answer(&node.answer, &view));
        if allows_ghosts(self.game.rules())
            && matches!(&node.answer, Answer::Branches(named, _) if named.is_empty())
        {
            // A run of fours is quicker to play again than to remember.
            return play(self);
        }
        self.spend(WORK_TO_REMEMBER + view.len());
        let visit = (self.holder, link.node, self.ghosts, self.seen_through(&view));
        if let Some(seen) = self.checker.passed.get(&visit) {
            let mut zone = Zone::empty(seen.is_race);
            zone.add(seen.places().map(|it| view[usize::from(it)]));
            return Ok(zone);
        }
        let zone = play(self)?;
        let mut seen = Zone::empty(zone.is_race);
        seen.add(
            (0..).zip(&*view).filter(|it| self.ghosts > 0 && zone.contains(*it.1)).map(|it| it.0),
        );
        self.checker.bytes += 200 + 2 * visit.3.len();
        if self.checker.bytes > MOST_REMEMBERED {
            (self.checker.passed, self.checker.bytes) = Default::default();
        }
        self.checker.passed.insert(visit, seen);
        Ok(zone)
    }

    /// All of the position that can matter: its marks, who moves, and in ultimate where.
    fn seen_through(&self, view: &View) -> Vec<u8> {
        let (rules, mut codes) = (self.game.rules(), self.game.board().codes().to_vec());
        if rules.ultimate() {
            self.game.legal_moves().for_each(|cell| codes[usize::from(place_of(cell, rules))] = 3);
        }
        let pack =
            |four: &[Place]| four.iter().fold(0, |byte, &it| 4 * byte + codes[usize::from(it)]);
        view.chunks(4).map(pack).chain(self.game.turn().map(Player::code)).collect()
    }

    fn on_board(&self, place: Place, view: &View) -> Result<Place, Flaw> {
        view.get(usize::from(place))
            .map_or_else(|| self.fail("a cell is off the board"), |&it| Ok(it))
    }

    fn own_move(
        &mut self,
        place: Option<Place>,
        view: &View,
        replies: impl FnOnce(&mut Self) -> Result<Zone, Flaw>,
    ) -> Result<Zone, Flaw> {
        let is_own_turn = self.game.turn() == Some(self.holder);
        match place {
            None if !is_own_turn => replies(self),
            None if self.ghosts == 0 && self.game.legal_moves().count() == 0 => {
                self.after(None, replies)
            }
            Some(place) if is_own_turn => {
                let place = self.on_board(place, view)?;
                let cell = self.game.rules().cell(place.into());
                if self.ghosts > 0
                    && self.holder == Player::X
                    && zone::may_be_double_three(self.game.board(), cell)
                {
                    return self.fail("a ghost may make the move a foul");
                }
                let mut zone = self.after(Some(cell), replies)?;
                zone.add([place]);
                Ok(zone)
            }
            _ => self.fail("the strategy moves out of turn, or fails to move"),
        }
    }

    fn answer(&mut self, answer: &Answer, view: &View) -> Result<Zone, Flaw> {
        self.arrive()?;
        if self.has_ended()? {
            return Ok(Zone::empty(true));
        }
        let threat = self.winning_move();
        match answer {
            _ if threat.is_some() => self.after(threat, |it| it.fail("the opponent wins")),
            Answer::Branches(branches, default) => self.replies(branches, *default, view),
            Answer::Pairing(pairs) => self.pairing(pairs, view),
        }
    }

    fn replies(
        &mut self,
        branches: &[(Place, Link)],
        default: Link,
        view: &View,
    ) -> Result<Zone, Flaw> {
        let (rules, mut zone) = (self.game.rules(), Zone::default());
        let (mut groups, mut named) = (BTreeMap::from([(default, Vec::new())]), Zone::default());
        for &(reply, link) in branches.iter().filter(|it| it.1 != default) {
            let place = self.on_board(reply, view)?;
            named.add([place]);
            groups.entry(link).or_default().extend(Some(place).filter(|&it| self.is_empty(it)));
        }
        self.spend(WORK_A_POSITION as usize * branches.len());
        for (link, mut places) in groups {
            let idle = if link == default || places.len() > MOST_TRIED_AT_ONCE {
                self.after_ghost(link, view)?
            } else {
                None
            };
            if link == default {
                // Only its zone need be listed, since every other reply that is not named is idle.
                places = idle
                    .as_ref()
                    .map_or_else(|| self.checker.plain_view.to_vec(), |it| it.places().collect());
                self.spend(places.len());
                places.retain(|&place| self.is_empty(place) && !named.contains(place));
            }
            if let Some(idle) = idle {
                places.retain(|&place| idle.contains(place));
                zone.join(idle);
            } else if link == default && self.ghosts > 0 {
                return self.fail("the ghosts may leave the opponent only a pass");
            } else if link == default && self.game.legal_moves().count() == 0 {
                self.after(None, |it| it.follow(link, view))?;
            }
            for cell in places.into_iter().map(|place| rules.cell(place.into())) {
                let is_free = allows_ghosts(rules) && rules.rule() != LineRule::Renju;
                if is_free || self.game.play(cell).is_ok_and(|_| self.game.undo().is_some()) {
                    zone.join(self.after(Some(cell), |it| it.follow(link, view))?);
                } else if self.ghosts > 0 {
                    return self.fail("a ghost may make a reply legal");
                }
            }
        }
        if zone.is_race && self.ghosts > 0 {
            let mut work = self.checker.windows.count() / WINDOWS_AT_ONCE;
            let codes = self.game.board().codes();
            self.needs.within(self.ghosts + 1, &self.checker.windows).for_each(|window| {
                zone.add_unless(window, |place| codes[place] != 0);
                work += window.len();
            });
            self.spend(work);
        }
        Ok(zone)
    }

    /// The zone of a strategy after one more ghost, if it holds then.
    fn after_ghost(&mut self, link: Link, view: &View) -> Result<Option<Zone>, Flaw> {
        if !allows_ghosts(self.game.rules()) {
            return Ok(None);
        }
        self.ghosts += 1;
        let result = self.after(None, |it| it.follow(link, view));
        self.ghosts -= 1;
        if self.work_left == 0 { result.map(Some) } else { Ok(result.ok()) }
    }

    fn pairing(&mut self, pairs: &[[Place; 2]], view: &View) -> Result<Zone, Flaw> {
        self.spend(view.len() + self.checker.windows.count() * self.game.rules().k());
        let (rules, board) = (self.game.rules(), self.game.board());
        let may_foul = rules.rule() == LineRule::Renju && self.holder == Player::X;
        if self.proof.value != Status::Draw || !allows_ghosts(rules) || may_foul {
            return self.fail("a pairing proves nothing here");
        }
        let (mut partners, mut zone) = (vec![None; view.len()], Zone::default());
        for &[this, that] in pairs {
            let [this, that] = [self.on_board(this, view)?, self.on_board(that, view)?];
            for (place, partner) in [(usize::from(this), that), (usize::from(that), this)] {
                if board.codes()[place] != 0 || partners[place].replace(partner).is_some() {
                    return self.fail("a cell of a pair is taken, or is named twice");
                }
            }
        }
        let has_pair = |window: &[Place]| {
            window
                .iter()
                .any(|&it| partners[usize::from(it)].is_some_and(|it| window.contains(&it)))
        };
        if !self.needs.within(rules.k(), &self.checker.windows).all(has_pair) {
            return self.fail("the opponent has a line that holds no pair");
        }
        zone.add(partners.into_iter().flatten());
        Ok(zone)
    }
}

impl fmt::Debug for Checker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker").field("positions", &self.positions).finish_non_exhaustive()
    }
}
