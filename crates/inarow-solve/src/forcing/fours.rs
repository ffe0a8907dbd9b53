//! Wins by an unbroken run of fours, without gravity. A "four" is one mark short of a line whatever k
//! is, and a "three" two short.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use inarow::{Board, Cell, LineRule, Player, Rules};

use crate::lines::{STEPS, allows_overline, step};
use crate::search::{Halt, Limit};
use crate::table::mix;

/// Short wins are looked for first, so that one is preferred to a long one.
const DEPTHS: [usize; 4] = [1, 2, 3, 400];
/// The dead ends are forgotten when they take about 32 MB.
const MOST_DEAD_ENDS: usize = 1 << 21;

/// For keys that are hashes already.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.try_into().map_or(0, u64::from_ne_bytes);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A cell's place in reading order.
type Point = u32;

/// The threats that a mark made.
#[derive(Clone, Copy, Default)]
struct Threats {
    /// A point on which the player would win.
    point: Option<Point>,
    /// The points that stop them all: that one, and in caro perhaps the cell past the line's end.
    answers: [Option<Point>; 2],
}

/// The attacker's moves and the forced replies, ending on the move that cannot be answered.
pub(crate) struct Win {
    pub line: Vec<Cell>,
    /// In caro there may be two replies. Both were refuted, but the line shows only one.
    pub branches: bool,
}

pub(super) struct Fours<'a> {
    board: Board,
    rules: Rules,
    attacker: Player,
    /// The two empty points of each of the attacker's threes, the newest last. Some are spoilt.
    threes: Vec<[Point; 2]>,
    dead_ends: HashSet<u64, BuildHasherDefault<Unhashed>>,
    win: Win,
    limit: &'a Limit<'a>,
    pub nodes: u64,
    pub most_nodes: u64,
}

impl<'a> Fours<'a> {
    /// The attacker, who is to move, must not be able to win at once.
    pub fn new(board: &Board, attacker: Player, limit: &'a Limit<'a>) -> Self {
        let (threes, dead_ends, win) =
            (Vec::new(), HashSet::default(), Win { line: Vec::new(), branches: false });
        Self {
            board: board.clone(),
            rules: board.rules(),
            attacker,
            threes,
            dead_ends,
            win,
            limit,
            nodes: 0,
            most_nodes: u64::MAX,
        }
    }

    pub fn search(&mut self) -> Result<Option<Win>, Halt> {
        let (mut against, mut ours) = (Threats::default(), Threats::default());
        for point in 0..self.rules.cell_count() as Point {
            match self.board.codes()[point as usize] {
                0 => continue,
                code if code == self.attacker as u8 + 1 => {
                    self.look(point, self.attacker, &mut ours)
                }
                _ => self.look(point, self.attacker.opponent(), &mut against),
            }
            self.count_node()?;
        }
        self.threes.sort_unstable();
        self.threes.dedup();
        for depth in DEPTHS {
            self.dead_ends.clear();
            if self.attack(0, against, depth)? {
                self.win.line.reverse();
                return Ok(Some(Win { line: std::mem::take(&mut self.win.line), ..self.win }));
            }
        }
        Ok(None)
    }

    fn count_node(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        let halts = self.nodes > self.most_nodes
            || self.nodes.is_multiple_of(256) && self.limit.is_reached();
        if halts { Err(Halt) } else { Ok(()) }
    }

    #[inline]
    fn cell(&self, point: Point) -> Cell {
        let cols = self.rules.cols() as Point;
        Cell::new((point / cols) as usize, (point % cols) as usize)
    }

    #[inline]
    fn set(&mut self, point: Point, mark: Option<Player>) {
        _ = self.board.set(self.cell(point), mark);
    }

    fn is_forbidden(&self, player: Player, point: Point) -> bool {
        player == Player::X && self.board.forbidden(self.cell(point)).is_some()
    }

    /// Adds the fours through `player`'s mark on `point` to `threats`, and keeps the attacker's threes.
    #[inline]
    fn look(&mut self, point: Point, player: Player, threats: &mut Threats) {
        let (rules, cell, own) = (self.rules, self.cell(point), player as u8 + 1);
        let (k, codes, exact) =
            (rules.k() as isize, self.board.codes(), !allows_overline(rules, player));
        for way in STEPS {
            let stride = way.0 * rules.cols() as isize + way.1;
            let place = |steps: isize| (point as isize + steps * stride) as Point;
            let code =
                |steps: isize| step(rules, cell, way, steps).map(|_| codes[place(steps) as usize]);
            // To either side: the first three empty points, or else where the room ends.
            let (mut gaps, mut counts, mut room) = ([[0; 3]; 2], [0; 2], [0; 2]);
            for (side, sign) in [-1, 1].into_iter().enumerate() {
                while room[side] < k - 1 {
                    match code(sign * (room[side] + 1)) {
                        Some(0) if counts[side] < 2 => {
                            (gaps[side][counts[side]], counts[side]) =
                                (room[side] + 1, counts[side] + 1)
                        }
                        Some(code) if code == own => {}
                        _ => break,
                    }
                    room[side] += 1;
                }
            }
            for back in (k - 1 - room[1]).max(0)..=room[0] {
                let reach = [back, k - 1 - back];
                let within = |side: usize| {
                    gaps[side][..counts[side]]
                        .iter()
                        .filter(move |&&gap| gap <= reach[side])
                        .map(move |&gap| place(if side == 0 { -gap } else { gap }))
                };
                let mut empty = within(0).chain(within(1));
                let (Some(first), second, None) = (empty.next(), empty.next(), empty.next()) else {
                    continue;
                };
                let ends = [-back - 1, k - back];
                let flanks = if exact { ends.map(code) } else { [None; 2] };
                let other_end = match flanks {
                    _ if flanks.contains(&Some(own)) => continue,
                    _ if rules.rule() != LineRule::Caro => None,
                    [Some(1..), Some(1..)] => continue,
                    [Some(0), Some(1..)] => Some(place(ends[0])),
                    [Some(1..), Some(0)] => Some(place(ends[1])),
                    _ => None,
                };
                match second {
                    Some(second) if player == self.attacker => {
                        self.threes.push([first.min(second), first.max(second)])
                    }
                    Some(_) => {}
                    None => {
                        let answers = [Some(first), other_end];
                        let common = threats
                            .answers
                            .map(|answer| answer.filter(|_| answers.contains(&answer)));
                        *threats = Threats {
                            answers: if threats.point.is_some() { common } else { answers },
                            point: Some(first),
                        };
                    }
                }
            }
        }
    }

    /// Whether the attacker wins within `depth` fours, having to answer the threats `against`.
    fn attack(&mut self, hash: u64, against: Threats, depth: usize) -> Result<bool, Halt> {
        let is_open = |three: &&[Point; 2]| {
            three.iter().all(|&point| self.board.codes()[point as usize] == 0)
        };
        let mut moves: Vec<Point> = Vec::with_capacity(16);
        for &point in self.threes.iter().rev().filter(is_open).flatten() {
            if !moves.contains(&point)
                && (against.point.is_none() || against.answers.contains(&Some(point)))
            {
                moves.push(point);
            }
        }
        for point in moves {
            let hash = hash ^ mix(mix(u64::from(point) + 1));
            if self.dead_ends.contains(&hash) {
                continue;
            }
            self.count_node()?;
            let (threes, mut threats) = (self.threes.len(), Threats::default());
            self.look(point, self.attacker, &mut threats);
            let is_useful = threats.point.is_some()
                && (depth > 1
                    || threats.answers == [None; 2]
                    || self.rules.rule() == LineRule::Renju);
            if is_useful && !self.is_forbidden(self.attacker, point) {
                self.set(point, Some(self.attacker));
                let wins = self.defend(hash, threats, depth - 1);
                self.set(point, None);
                if wins? {
                    self.win.line.push(self.cell(point));
                    self.threes.truncate(threes);
                    return Ok(true);
                }
            }
            self.threes.truncate(threes);
            if self.dead_ends.len() == MOST_DEAD_ENDS {
                self.dead_ends.clear();
            }
            self.dead_ends.insert(hash);
        }
        Ok(false)
    }

    /// Whether every answer to the attacker's `threats` loses.
    fn defend(&mut self, hash: u64, threats: Threats, depth: usize) -> Result<bool, Halt> {
        let (defender, mut answered) = (self.attacker.opponent(), 0);
        for point in threats.answers.into_iter().flatten() {
            if self.is_forbidden(defender, point) {
                continue;
            } else if depth == 0 {
                return Ok(false);
            }
            let mut against = Threats::default();
            self.look(point, defender, &mut against);
            self.set(point, Some(defender));
            let wins = self.attack(hash ^ mix(mix(!u64::from(point))), against, depth);
            self.set(point, None);
            if !wins? {
                return Ok(false);
            }
            self.win.line.push(self.cell(point));
            answered += 1;
        }
        if answered == 0 {
            // The line is built backwards from here, so whatever it held was a false start.
            self.win = Win { line: Vec::new(), branches: false };
        }
        self.win.branches |= answered > 1;
        Ok(true)
    }
}
