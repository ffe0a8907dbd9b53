//! A game's symmetries: how they combine, and which of them makes a position its least image.

use std::collections::HashMap;

use inarow::{Game, Player, Rules};
use inarow_proof::{Answer, Link, Node, Place};

/// A hash of a holder and a position, the same for all its images. A false hit could only spoil the proof, and
/// the checker would then refuse it.
pub(crate) type Key = u128;

/// A position's key, and the symmetry through which it is its least image.
#[derive(Clone, Copy)]
pub(crate) struct Image {
    pub key: Key,
    pub symmetry: u16,
}

pub(crate) struct Symmetries {
    /// The identity is the first.
    pub all: Vec<Vec<Place>>,
    numbers: HashMap<Vec<Place>, u16>,
    /// For each outer symmetry, and each inner one.
    products: Vec<Vec<u16>>,
}

impl Symmetries {
    pub fn new(rules: Rules) -> Self {
        let all = inarow_solve::symmetries(rules).into_iter();
        let all =
            Vec::from_iter(all.map(|it| Vec::from_iter(it.into_iter().map(|it| it as Place))));
        let numbers: HashMap<_, _> = all.iter().cloned().zip(0..).collect();
        let product = |outer: &Vec<Place>, inner: &Vec<Place>| {
            numbers[&Vec::from_iter(inner.iter().map(|&place| outer[usize::from(place)]))]
        };
        let products = all
            .iter()
            .map(|outer| all.iter().map(|inner| product(outer, inner)).collect())
            .collect();
        Self { all, numbers, products }
    }

    pub fn number(&self, places: &[Place]) -> Option<u16> {
        self.numbers.get(places).copied()
    }

    pub fn image(&self, game: &Game, holder: Player) -> Image {
        let (rules, mut codes) = (game.rules(), game.board().codes().to_vec());
        if rules.ultimate() {
            game.legal_moves()
                .filter_map(|cell| rules.index(cell))
                .for_each(|place| codes[place] = 3);
        }
        let image = |at: usize| self.all[at].iter().map(|&place| codes[usize::from(place)]);
        let least =
            (0..self.all.len()).min_by(|&this, &that| image(this).cmp(image(that))).unwrap_or(0);
        let players = [holder.code(), game.turn().map_or(0, Player::code)];
        // FNV-1a, which is the same in every release, as a file that is taken up again needs.
        let add = |key: Key, code: u8| (key ^ Key::from(code)).wrapping_mul(1 << 88 | 0x13b);
        let key = image(least).chain(players).fold(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d, add);
        Image { key, symmetry: least as u16 }
    }

    /// A link as it is seen through `outer`.
    pub fn through(&self, outer: u16, link: Link) -> Link {
        Link { symmetry: self.products[usize::from(outer)][usize::from(link.symmetry)], ..link }
    }

    pub fn inverse(&self, symmetry: u16) -> u16 {
        self.products[usize::from(symmetry)].iter().position(|&it| it == 0).unwrap_or(0) as u16
    }

    /// The place on the board that `place` means.
    pub fn place(&self, symmetry: u16, place: Place) -> Place {
        self.all[usize::from(symmetry)][usize::from(place)]
    }

    /// Where a node that is seen through `symmetry` goes on after a reply on the board, or after a pass.
    pub fn branch(&self, node: &Node, symmetry: u16, reply: Option<Place>) -> Option<Link> {
        let Answer::Branches(branches, default) = &node.answer else { return None };
        let named = reply.map(|it| self.place(self.inverse(symmetry), it));
        let own = named.and_then(|it| branches.binary_search_by_key(&it, |it| it.0).ok());
        Some(self.through(symmetry, own.map_or(*default, |at| branches[at].1)))
    }
}
