//! Every k cells in line, and how near a player is to filling each.

use inarow::{Board, Player, Rules};

use crate::Place;
use crate::zone::place_of;

/// It is more than any window has cells, or than a line of play has moves.
const BLOCKED: i32 = 1 << 13;

pub(crate) struct Windows {
    k: usize,
    /// End to end.
    places: Vec<Place>,
    /// For each place, the windows that hold it.
    through: Vec<Vec<u32>>,
}

impl Windows {
    pub fn new(rules: Rules) -> Self {
        let window = |(start, way)| {
            let place = |steps| Some(place_of(rules.step(start, way, steps)?, rules));
            (0..rules.k() as isize).map(place).collect::<Option<Vec<_>>>()
        };
        let starts =
            rules.cells().flat_map(|cell| rules.directions().iter().map(move |&way| (cell, way)));
        let places = Vec::from_iter(starts.filter_map(window).flatten());
        let mut through = vec![Vec::new(); rules.cell_count()];
        for (at, &place) in places.iter().enumerate() {
            through[usize::from(place)].push((at / rules.k()) as u32);
        }
        Self { k: rules.k(), places, through }
    }

    pub fn all(&self) -> impl Iterator<Item = &[Place]> {
        self.places.chunks(self.k)
    }

    pub fn count(&self) -> usize {
        self.places.len() / self.k
    }

    pub fn count_through(&self, place: Place) -> usize {
        self.through[usize::from(place)].len()
    }
}

/// For each window, the marks that a player still needs in it, and [`BLOCKED`] more for each of the other player's.
pub(crate) struct Needs {
    player: Player,
    needs: Vec<i32>,
}

impl Needs {
    pub fn new(player: Player, board: &Board, windows: &Windows) -> Self {
        let mut it = Self { player, needs: vec![windows.k as i32; windows.count()] };
        for (cell, owner) in board.marks() {
            it.count(place_of(cell, board.rules()), owner, 1, windows);
        }
        it
    }

    /// Counts a mark in, with a `change` of 1, or out, with -1.
    pub fn count(&mut self, place: Place, owner: Player, change: i32, windows: &Windows) {
        let change = change * if owner == self.player { -1 } else { BLOCKED };
        windows.through[usize::from(place)]
            .iter()
            .for_each(|&it| self.needs[it as usize] += change);
    }

    /// The windows that the player could fill with so many marks.
    pub fn within<'a>(
        &'a self,
        marks: usize,
        windows: &'a Windows,
    ) -> impl Iterator<Item = &'a [Place]> {
        const RUN: usize = 32;
        let is_near = move |&needs: &i32| needs <= marks as i32;
        // Few are, so a run of them is first tested at once.
        let runs = self.needs.chunks(RUN).zip(windows.places.chunks(RUN * windows.k));
        let runs = runs.filter(move |run| run.0.iter().fold(false, |any, it| any | is_near(it)));
        runs.flat_map(move |(needs, places)| {
            needs
                .iter()
                .zip(places.chunks(windows.k))
                .filter(move |it| is_near(it.0))
                .map(|it| it.1)
        })
    }
}
