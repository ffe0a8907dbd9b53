//! Boards without gravity whose lines fit in sets of bits, flat or 3-D. They are too open to search to the
//! end, so one search looks for a win by threats, and another for a way to block every line.

mod attack;
mod blockade;
mod pairing;
mod vcf;

use inarow::{Game, LineRule, Player, Rules, batch};

use crate::budget::{Budget, Halt};
use crate::root::{Bounds, Root};
use attack::{Attack, WIDTHS};
pub use blockade::Block;
use blockade::Blockade;

/// On a larger board only a pairing is looked for, and on one larger still, nothing.
pub(crate) const MOST_SEARCHED: usize = 64;
const MOST_PAIRED: usize = 1024;
/// With shorter lines a large board has no pairing until it is crowded.
const SHORTEST_PAIRED: usize = 7;
/// The nodes for each question in the first round. Each round has twice as many as the last.
const FIRST_ROUND: u64 = 1 << 14;
const NODES_A_LOOK: u64 = 1 << 12;

/// A set of cells, by their places in reading order.
type Set = u64;

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(place)
    })
}

fn marks(game: &Game, player: Player) -> Set {
    (0..)
        .zip(game.board().codes())
        .map(|(place, &code)| Set::from(code == player.code()) << place)
        .sum()
}

/// The places of every k cells in line.
fn windows(rules: Rules) -> Vec<Vec<usize>> {
    let window = |(start, way)| {
        (0..rules.k() as isize)
            .map(|steps| rules.index(rules.step(start, way, steps)?))
            .collect::<Option<Vec<_>>>()
    };
    let starts =
        rules.cells().flat_map(|cell| rules.directions().iter().map(move |&way| (cell, way)));
    starts.filter_map(window).collect()
}

/// Whether a game under ordinary rules suits these searches.
pub(crate) fn suits(rules: Rules) -> bool {
    let most = if rules.k() < SHORTEST_PAIRED { MOST_SEARCHED } else { MOST_PAIRED };
    !rules.gravity() && rules.k() > 2 && rules.cell_count() <= most
}

/// Counts nodes, and halts a search at its last.
struct Meter<'a> {
    budget: &'a Budget<'a>,
    nodes: u64,
    last_node: u64,
    next_look: u64,
}

impl<'a> Meter<'a> {
    fn new(budget: &'a Budget<'a>) -> Self {
        Self { budget, nodes: 0, last_node: budget.nodes, next_look: NODES_A_LOOK }
    }

    fn count(&mut self, nodes: u64) -> Result<(), Halt> {
        self.nodes += nodes;
        if self.nodes >= self.next_look && !self.budget.is_spent() {
            self.next_look = self.nodes + NODES_A_LOOK;
        }
        if self.nodes >= self.next_look.min(self.last_node) { Err(Halt) } else { Ok(()) }
    }

    fn allow(&mut self, nodes: u64) -> &mut Self {
        self.last_node = self.budget.nodes.min(self.nodes.saturating_add(nodes));
        self
    }
}

/// What is kept from one position to the next.
pub(crate) struct Sets {
    windows: Vec<Vec<usize>>,
    /// Under another line rule a window is not always a win, but a blockade still holds.
    attack: Option<Attack>,
    blockade: Option<Blockade>,
}

impl Sets {
    pub fn new(rules: Rules, megabytes: usize) -> Self {
        let (windows, is_small) = (windows(rules), rules.cell_count() <= MOST_SEARCHED);
        let sets = || {
            Vec::from_iter(windows.iter().map(|it| it.iter().map(|place| 1 << place).sum::<Set>()))
        };
        let attacks = is_small && rules.rule() == LineRule::Freestyle;
        let attack = attacks.then(|| {
            Attack::new(
                sets(),
                symmetries(rules),
                WIDTHS[usize::from(rules.layers() > 1)],
                megabytes,
            )
        });
        Self { attack, blockade: is_small.then(|| Blockade::new(sets(), megabytes)), windows }
    }

    /// Narrows the root's bounds, and gives the nodes that it took. Nobody knows which question will be
    /// answered, so they take turns, with more nodes each round.
    pub fn prove(&mut self, root: &mut Root<'_>, budget: &Budget<'_>) -> u64 {
        let (game, mover, meter) = (root.game, root.mover, &mut Meter::new(budget));
        let (mut open, mut round) = ([true; 4], FIRST_ROUND);
        while root.value().is_none()
            && open.contains(&true)
            && meter.allow(u64::MAX).count(1).is_ok()
        {
            for (question, is_open) in open.iter_mut().enumerate().filter(|it| *it.1) {
                let Bounds { lower, upper } = root.bounds();
                let answer = match question {
                    _ if root.value().is_some() => Ok(()),
                    0 if upper > 0 => self.attack(root, mover, meter.allow(round)),
                    1 if lower < 0 => self.attack(root, mover.opponent(), meter.allow(round / 8)),
                    2 if upper > 0 => {
                        self.block(game, mover.opponent(), meter.allow(round)).map(|found| {
                            found.iter().for_each(|_| root.narrow_all(Bounds::at_most(0)));
                        })
                    }
                    3 if lower < 0 => {
                        self.block(game, mover, meter.allow(round / 4)).map(|found| {
                            let place = found.and_then(|blocks| blocks.last()?.place);
                            place.iter().for_each(|&it| {
                                root.narrow(game.rules().cell(it), Bounds::at_least(0))
                            });
                        })
                    }
                    _ => Ok(()),
                };
                *is_open = answer.is_err();
            }
            round = round.saturating_mul(2);
        }
        meter.nodes
    }

    fn attack(
        &mut self,
        root: &mut Root<'_>,
        attacker: Player,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let Some(attack) = &mut self.attack else { return Ok(()) };
        let (rules, position) =
            (root.game.rules(), [attacker, attacker.opponent()].map(|it| marks(root.game, it)));
        if attacker != root.mover {
            attack.every_move_loses(position, meter)?.then(|| root.narrow_all(Bounds::LOST));
        } else if let Some(line) = attack.vcf.line(position) {
            let line = Vec::from_iter(line.into_iter().map(|place| rules.cell(place)));
            root.narrow(line[0], Bounds::WON);
            root.add_line(attacker, &line);
        } else if let Some(place) = attack.winning_move(position, meter)? {
            root.narrow(rules.cell(place), Bounds::WON);
        }
        Ok(())
    }

    /// A strategy by which `holder` spoils every line, whoever is to move. It begins with the last block.
    pub fn blockade(
        &mut self,
        game: &Game,
        holder: Player,
        budget: &Budget<'_>,
    ) -> Option<Vec<Block>> {
        self.block(game, holder, &mut Meter::new(budget)).ok()?
    }

    fn block(
        &mut self,
        game: &Game,
        holder: Player,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Block>>, Halt> {
        if holder == Player::X && game.rules().rule() == LineRule::Renju {
            // The cell that X needs may be forbidden.
            return Ok(None);
        } else if let Some(blockade) = &mut self.blockade {
            let position = [holder.opponent(), holder].map(|it| marks(game, it));
            return blockade.find(position, game.turn() == Some(holder), meter);
        }
        let codes = game.board().codes();
        let open =
            self.windows.iter().filter(|it| it.iter().all(|&place| codes[place] != holder.code()));
        let needs = open.map(|it| it.iter().copied().filter(|&place| codes[place] == 0).collect());
        let pairs = pairing::on_large_board(needs.collect(), codes.len(), meter)?;
        // A holder who is to move may go anywhere, and then has no need of a pair there.
        let place =
            codes.iter().position(|&code| code == 0).filter(|_| game.turn() == Some(holder));
        Ok(pairs.map(|mut pairs| {
            pairs.retain(|pair| place.is_none_or(|place| !pair.contains(&place)));
            vec![Block { place, groups: Vec::new(), pairs }]
        }))
    }
}

/// The ways to rename the cells that keep every line. In the cube of four, the
/// inner cells can also change places with the outer ones, or with each other.
pub fn symmetries(rules: Rules) -> Vec<Vec<u32>> {
    let is_four_wide = [rules.k(), rules.rows(), rules.cols(), rules.layers()] == [4; 4]
        && rules.rule() == LineRule::Freestyle;
    let orders = [[0, 1, 2, 3], [1, 0, 3, 2], [0, 2, 1, 3], [1, 3, 0, 2]];
    let renamed = |place: u32, order: &[u32; 4]| {
        [0, 2, 4].into_iter().map(|shift| order[(place >> shift & 3) as usize] << shift).sum()
    };
    let turns = batch::symmetries(rules);
    let all = orders.iter().flat_map(|order| {
        turns.iter().map(move |it| it.iter().map(|&it| renamed(it, order)).collect())
    });
    if is_four_wide { all.collect() } else { turns.clone() }
}
