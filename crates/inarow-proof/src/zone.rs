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

#[derive(Clone, Default)]
pub(crate) struct Zone {
    /// In rising order.
    pub places: Vec<Place>,
    /// Some branch ends otherwise than in a pairing.
    pub is_race: bool,
}

impl Zone {
    pub fn add(&mut self, places: impl IntoIterator<Item = Place>) {
        self.places.extend(places);
        self.places.sort();
        self.places.dedup();
    }

    pub fn join(&mut self, other: Self) {
        self.is_race |= other.is_race;
        self.add(other.places);
    }
}

/// Whether an extra mark can matter only in the four ways above.
pub(crate) fn allows_ghosts(rules: Rules) -> bool {
    !rules.gravity() && !rules.misere() && !rules.ultimate()
}

pub(crate) fn place_of(cell: Cell, rules: Rules) -> Place {
    (cell.row * rules.cols() + cell.col) as Place
}

/// Every k cells in line, end to end.
pub(crate) fn windows(rules: Rules) -> Vec<Place> {
    let window = |(start, way)| {
        let place = |steps| Some(place_of(rules.step(start, way, steps)?, rules));
        (0..rules.k() as isize).map(place).collect::<Option<Vec<_>>>()
    };
    let starts =
        rules.cells().flat_map(|cell| rules.directions().iter().map(move |&way| (cell, way)));
    starts.filter_map(window).flatten().collect()
}

/// Whether these places are a turn or a reflection. In 3-D freestyle nothing matters but which cells lie in
/// line, so there any order of the cells will do that keeps every line.
pub(crate) fn is_symmetry(places: &[Place], rules: Rules, windows: &[Place]) -> bool {
    let lines = |image: &dyn Fn(Place) -> Place| {
        BTreeSet::from_iter(
            windows.chunks(rules.k()).map(|it| BTreeSet::from_iter(it.iter().map(|&it| image(it)))),
        )
    };
    if rules.layers() == 1 || rules.rule() != LineRule::Freestyle || rules.gravity() {
        return batch::symmetries(rules).contains(&places.iter().map(|&it| it.into()).collect());
    }
    let is_order = places.len() == rules.cell_count()
        && BTreeSet::from_iter(places.iter().copied()).into_iter().eq(0..places.len() as Place);
    is_order && lines(&|it| places[usize::from(it)]) == lines(&|it| it)
}

/// The windows that the opponent of `holder` could fill with so many marks.
pub(crate) fn open_against<'a>(
    holder: Player,
    board: &'a Board,
    windows: &'a [Place],
    marks: usize,
) -> impl Iterator<Item = &'a [Place]> {
    let (codes, mut needs) = (board.codes(), [1, 0, 0]);
    needs[usize::from(holder.code())] = marks + 1;
    let needed = move |window: &[Place]| {
        window.iter().map(|&it| needs[usize::from(codes[usize::from(it)])]).sum::<usize>()
    };
    windows.chunks(board.rules().k()).filter(move |window| needed(window) <= marks)
}

/// Their empty cells.
pub(crate) fn dangers(
    holder: Player,
    board: &Board,
    windows: &[Place],
    marks: usize,
) -> Vec<Place> {
    let places = open_against(holder, board, windows, marks).flatten().copied();
    places.filter(|&place| board.codes()[usize::from(place)] == 0).collect()
}

/// What the mover's win on `cell` rests on.
pub(crate) fn of_win(game: &Game, cell: Cell) -> Zone {
    let (rules, mut zone) = (game.rules(), Zone { places: Vec::new(), is_race: true });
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
