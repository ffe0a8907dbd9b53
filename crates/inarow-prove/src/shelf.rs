//! The nodes of a proof in the making, and the positions that they are known to hold.

use std::collections::HashMap;

use inarow::{Game, Player};
use inarow_proof::{Answer, Link, MOST_BYTES, MOST_NODES, Node, Place, Proof};

use crate::Failure;
use crate::write::{node_text, text};

/// In an unfinished proof, a note of this kind says which link holds a position.
const NOTE: &str = "holds";
/// About what such a note takes.
const NOTE_BYTES: u64 = 56;

/// A hash of a holder and a position, the same for all its images. A false hit could only spoil the proof, and
/// the checker would then refuse it.
type Key = u128;

pub(crate) struct Shelf {
    pub proof: Proof,
    numbers: HashMap<Node, u32>,
    /// A link that holds each position's least image.
    held: HashMap<Key, Link>,
    /// The identity, and then the proof's own.
    symmetries: Vec<Vec<Place>>,
    symmetry_numbers: HashMap<Vec<Place>, usize>,
    bytes: u64,
}

impl Shelf {
    pub fn new(mut proof: Proof) -> Self {
        let all = inarow_solve::symmetries(proof.start.rules()).into_iter();
        let symmetries =
            Vec::from_iter(all.map(|it| Vec::from_iter(it.into_iter().map(|it| it as Place))));
        if proof.symmetries != symmetries[1..] {
            proof = Proof::new(&proof.start, proof.value);
            proof.symmetries = symmetries[1..].to_vec();
        }
        let note = |note: String| {
            let [NOTE, key, node, symmetry] = Vec::from_iter(note.split(' '))[..] else {
                return None;
            };
            let link = Link { node: node.parse().ok()?, symmetry: symmetry.parse().ok()? };
            let exists = link.node as usize <= proof.nodes.len()
                && usize::from(link.symmetry) < symmetries.len();
            Some((Key::from_str_radix(key, 16).ok().filter(|_| exists)?, link))
        };
        let held = std::mem::take(&mut proof.notes).into_iter().filter_map(note).collect();
        let (numbers, bytes) =
            (proof.nodes.iter().cloned().zip(1..).collect(), text(&proof).len() as u64);
        let symmetry_numbers = symmetries.iter().cloned().zip(0..).collect();
        Self { proof, numbers, held, symmetries, symmetry_numbers, bytes }
    }

    /// Equal nodes are kept once.
    pub fn add(&mut self, node: Node) -> Result<Link, Failure> {
        let next = self.proof.nodes.len() as u32 + 1;
        let number = self.numbers.get(&node).copied().unwrap_or(next);
        if number == next {
            self.bytes += 9 + node_text(&node).len() as u64;
            let bytes = self.bytes + NOTE_BYTES * self.held.len() as u64;
            if self.proof.nodes.len().max(self.held.len() + 100) >= MOST_NODES
                || bytes + (1 << 20) > MOST_BYTES
            {
                return Err(Failure::TooLarge);
            }
            self.numbers.insert(node.clone(), number);
            self.proof.nodes.push(node);
        }
        Ok(Link { node: number, symmetry: 0 })
    }

    /// The key, and the symmetry through which the position is its least image.
    fn key(&self, game: &Game, holder: Player) -> (Key, usize) {
        let (rules, mut codes) = (game.rules(), game.board().codes().to_vec());
        if rules.ultimate() {
            game.legal_moves()
                .filter_map(|cell| rules.index(cell))
                .for_each(|place| codes[place] = 3);
        }
        let image = |at: usize| self.symmetries[at].iter().map(|&place| codes[usize::from(place)]);
        let least = (0..self.symmetries.len())
            .min_by(|&this, &that| image(this).cmp(image(that)))
            .unwrap_or(0);
        let players = [holder.code(), game.turn().map_or(0, Player::code)];
        // FNV-1a, which is the same in every release, as a file that is taken up again needs.
        let add = |key: Key, code: u8| (key ^ Key::from(code)).wrapping_mul(1 << 88 | 0x13b);
        (image(least).chain(players).fold(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d, add), least)
    }

    /// The number of the symmetry that is `inner`, seen through `outer`.
    fn composed(&self, outer: usize, inner: usize) -> usize {
        let both =
            self.symmetries[inner].iter().map(|&place| self.symmetries[outer][usize::from(place)]);
        self.symmetry_numbers[&Vec::from_iter(both)]
    }

    fn inverse(&self, symmetry: usize) -> usize {
        let mut places = self.symmetries[0].clone();
        places.sort_unstable_by_key(|&place| self.symmetries[symmetry][usize::from(place)]);
        self.symmetry_numbers[&places]
    }

    pub fn find(&self, game: &Game, holder: Player) -> Option<Link> {
        let (key, symmetry) = self.key(game, holder);
        let link = *self.held.get(&key)?;
        Some(Link { symmetry: self.composed(symmetry, link.symmetry.into()) as u16, ..link })
    }

    pub fn note(&mut self, game: &Game, holder: Player, link: Link) {
        let (key, symmetry) = self.key(game, holder);
        let symmetry = self.composed(self.inverse(symmetry), link.symmetry.into()) as u16;
        self.held.insert(key, Link { symmetry, ..link });
    }

    pub fn unfinished(&self) -> Proof {
        let mut proof = self.proof.clone();
        let note =
            |(key, link): (&Key, &Link)| format!("{NOTE} {key:x} {} {}", link.node, link.symmetry);
        proof.notes = self.held.iter().map(note).collect();
        proof.notes.sort_unstable();
        proof
    }

    /// The proof with only the nodes and symmetries that its strategies lead to.
    pub fn finished(&self) -> Proof {
        let (mut old, mut proof) =
            (self.proof.clone(), Proof::new(&self.proof.start, self.proof.value));
        let (mut nodes, mut symmetries) =
            (vec![0; old.nodes.len() + 1], vec![0; self.symmetries.len()]);
        let mut waiting = Vec::from_iter(old.strategies.into_iter().flatten());
        while let Some(Link { node, symmetry }) = waiting.pop() {
            symmetries[usize::from(symmetry)] = u16::from(symmetry > 0);
            if node > 0 && std::mem::replace(&mut nodes[node as usize], 1) == 0 {
                waiting.extend(links(&mut old.nodes[node as usize - 1]).map(|it| *it));
            }
        }
        for (number, places) in symmetries.iter_mut().zip(&self.symmetries).filter(|it| *it.0 > 0) {
            proof.symmetries.push(places.clone());
            *number = proof.symmetries.len() as u16;
        }
        for (number, node) in nodes[1..].iter_mut().zip(old.nodes).filter(|it| *it.0 > 0) {
            proof.nodes.push(node);
            *number = proof.nodes.len() as u32;
        }
        proof.strategies = old.strategies;
        for link in
            proof.nodes.iter_mut().flat_map(links).chain(proof.strategies.iter_mut().flatten())
        {
            *link = Link {
                node: nodes[link.node as usize],
                symmetry: symmetries[usize::from(link.symmetry)],
            };
        }
        proof
    }
}

fn links(node: &mut Node) -> impl Iterator<Item = &mut Link> {
    let links = match &mut node.answer {
        Answer::Branches(branches, default) => {
            Some(branches.iter_mut().map(|it| &mut it.1).chain([default]))
        }
        Answer::Pairing(_) => None,
    };
    links.into_iter().flatten()
}
