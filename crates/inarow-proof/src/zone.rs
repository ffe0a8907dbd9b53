//! Why a reply may be skipped.
//!
//! Without gravity, misère or ultimate, the checker lets the opponent pass, and follows the strategy that
//! some replies share. Each pass on the way stands for a *ghost*: a mark of the opponent's on a cell that is
//! not known. The result is a *zone*, with this promise: if no ghost is in the zone, the strategy holds just
//! as it did without them. So a reply outside the zone is one more ghost, and needs no trying.
//!
//! The promise holds because a mark of the opponent's can matter in only these ways:
//! 1. It takes a cell that the holder needs. Every move, winning cell and pair is in the zone.
//! 2. In caro, it blocks an end of the winning line. Both ends are in the zone.
//! 3. It helps the opponent to a line first. At each of the opponent's turns, the zone gets every open line
//!    that this move and the ghosts together could fill. That is needless where every branch ends in a
//!    pairing, since each line then holds a mark of the holder's or two empty cells.
//! 4. In renju, it changes which points are forbidden. So with ghosts about, X is never taken to be barred
//!    from a point, and may not make two open threes at once, even if one of them is now false. A mark of O's
//!    cannot cause any other foul.

use std::collections::BTreeSet;

use inarow::{Board, Cell, Game, LineRule, Player, Rules, batch};

use crate::Place;
use crate::windows::Windows;

#[derive(Clone, Default)]
pub(crate) struct Zone {
    /// A bit for each place.
    words: Vec<u64>,
    /// Some branch ends otherwise than in a pairing.
    pub is_race: bool,
}

impl Zone {
    pub fn empty(is_race: bool) -> Self {
        Self { words: Vec::new(), is_race }
    }

    pub fn add(&mut self, places: impl IntoIterator<Item = Place>) {
        places.into_iter().map(usize::from).for_each(|place| {
            if self.words.len() <= place / 64 {
                self.words.resize(place / 64 + 1, 0);
            }
            self.words[place / 64] |= 1 << (place % 64);
        });
    }

    /// Adds the places of a window but those that are taken, with no branch on each.
    pub fn add_unless(&mut self, window: &[Place], is_taken: impl Fn(usize) -> bool) {
        let last = window.iter().copied().max().map_or(0, usize::from);
        self.words.resize(self.words.len().max(last / 64 + 1), 0);
        for place in window.iter().copied().map(usize::from) {
            self.words[place / 64] |= u64::from(!is_taken(place)) << (place % 64);
        }
    }

    pub fn join(&mut self, mut other: Self) {
        self.is_race |= other.is_race;
        if self.words.len() < other.words.len() {
            std::mem::swap(&mut self.words, &mut other.words);
        }
        self.words.iter_mut().zip(other.words).for_each(|(word, other)| *word |= other);
    }

    pub fn contains(&self, place: Place) -> bool {
        self.words.get(usize::from(place / 64)).is_some_and(|word| word >> (place % 64) & 1 == 1)
    }

    /// In rising order.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        (0..).zip(&self.words).flat_map(|(at, &word): (Place, _)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * at + rest.trailing_zeros() as Place)
        })
    }
}

/// Whether an extra mark can matter only in the four ways above.
pub(crate) fn allows_ghosts(rules: Rules) -> bool {
    !rules.gravity() && !rules.misere() && !rules.ultimate()
}

pub(crate) fn place_of(cell: Cell, rules: Rules) -> Place {
    (cell.row * rules.cols() + cell.col) as Place
}

/// Whether these places are a turn or a reflection. In 3-D freestyle nothing matters but which cells lie in
/// line, so there any order of the cells will do that keeps every line.
pub(crate) fn is_symmetry(places: &[Place], rules: Rules, windows: &Windows) -> bool {
    let lines = |image: &dyn Fn(Place) -> Place| {
        BTreeSet::from_iter(
            windows.all().map(|it| BTreeSet::from_iter(it.iter().map(|&it| image(it)))),
        )
    };
    if rules.layers() == 1 || rules.rule() != LineRule::Freestyle || rules.gravity() {
        return batch::symmetries(rules).contains(&places.iter().map(|&it| it.into()).collect());
    }
    let is_order = places.len() == rules.cell_count()
        && BTreeSet::from_iter(places.iter().copied()).into_iter().eq(0..places.len() as Place);
    is_order && lines(&|it| places[usize::from(it)]) == lines(&|it| it)
}

/// What the mover's win on `cell` rests on.
pub(crate) fn of_win(game: &Game, cell: Cell) -> Zone {
    let (rules, mut zone) = (game.rules(), Zone::empty(true));
    zone.add([place_of(cell, rules)]);
    if rules.rule() == LineRule::Caro {
        let mut board = game.board().clone();
        _ = board.set(cell, game.turn());
        let ends = board.lines().flat_map(|it| {
            [(it.start(), -1), (it.end(), 1)]
                .map(|(end, steps)| rules.step(end, it.direction(), steps))
        });
        zone.add(ends.flatten().map(|end| place_of(end, rules)));
    }
    zone
}

/// Whether X's mark on `cell`, which is still empty, would make what look like open threes in two lines.
pub(crate) fn may_be_double_three(board: &Board, cell: Cell) -> bool {
    let rules = board.rules();
    let has_three = |&&way: &&_| {
        (-4..0).any(|first| {
            let six =
                (first..first + 6).map(|steps| Some(board.get(rules.step(cell, way, steps)?)));
            let Some([None, four @ .., None]) =
                &six.collect::<Option<Vec<_>>>().and_then(|it| <[_; 6]>::try_from(it).ok())
            else {
                return false;
            };
            four.iter().flatten().eq(&[Player::X; 2])
        })
    };
    rules.rule() == LineRule::Renju && rules.directions().iter().filter(has_three).count() > 1
}
