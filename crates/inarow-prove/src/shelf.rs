//! The nodes of a proof in the making, and the positions that they are known to hold.

use std::collections::{HashMap, HashSet};

use inarow_proof::{Answer, Link, MOST_BYTES, MOST_NODES, Node, Place, Proof};

use crate::Failure;
use crate::symmetries::{Image, Key, Symmetries};
use crate::write::node_text;

/// In an unfinished proof, a note of the first kind says which link holds a position, and one of the second which
/// move is being tried in it.
const HOLDS: &str = "holds";
const TRIES: &str = "tries";
/// About what a note takes.
const NOTE_BYTES: u64 = 56;

/// The move that is being tried in a position which no search has proven.
#[derive(Clone, Default)]
pub(crate) struct Attempt {
    pub place: Place,
    /// The engine's.
    pub score: i32,
    /// Each step is four times the thought and the work of the last.
    pub effort: u32,
    /// How often this move has taken more work than it was allowed.
    pub overruns: usize,
    /// The moves that have failed.
    pub barred: Vec<Place>,
}

/// Whatever it keeps of a position is kept for its least image.
pub(crate) struct Shelf<'a> {
    pub proof: Proof,
    symmetries: &'a Symmetries,
    numbers: HashMap<Node, u32>,
    held: HashMap<Key, Link>,
    /// Those of `held` that took enough work to be worth a note.
    noted: HashSet<Key>,
    attempts: HashMap<Key, Attempt>,
    /// The positions that some thread is working on.
    pub busy: HashSet<Key>,
    bytes: u64,
}

impl<'a> Shelf<'a> {
    /// An empty one for the same claim.
    pub fn new(claim: &Proof, symmetries: &'a Symmetries) -> Self {
        let mut proof = Proof::new(&claim.start, claim.value);
        proof.symmetries = symmetries.all[1..].to_vec();
        let bytes = 6 * symmetries.all.concat().len() as u64;
        let (numbers, held, noted, attempts, busy) = Default::default();
        Self { proof, symmetries, numbers, held, noted, attempts, busy, bytes }
    }

    /// Takes in the work of a proof under the same rules and of the same value, finished or not. Nothing in it is
    /// trusted, since the checker has the last word.
    pub fn adopt(&mut self, other: &Proof) -> Result<(), Failure> {
        let own = other.symmetries.iter().map(|places| self.symmetries.number(places));
        let Some(symmetries) = [Some(0)].into_iter().chain(own).collect::<Option<Vec<_>>>() else {
            return Ok(());
        };
        let renumbered = |nodes: &[u32], link: Link| {
            Some(Link {
                node: *nodes.get(link.node as usize)?,
                symmetry: *symmetries.get(usize::from(link.symmetry))?,
            })
        };
        let mut nodes = vec![0];
        for mut node in other.nodes.iter().cloned() {
            links(&mut node).for_each(|link| *link = renumbered(&nodes, *link).unwrap_or_default());
            nodes.push(self.add(node)?.node);
        }
        for holder in other.holders() {
            if let Some(link) =
                other.strategies[holder as usize].and_then(|it| renumbered(&nodes, it))
            {
                self.note(self.symmetries.image(&other.start, holder), link, true);
            }
        }
        for note in &other.notes {
            self.read_note(note, |link| renumbered(&nodes, link));
        }
        Ok(())
    }

    fn read_note(&mut self, note: &str, renumbered: impl Fn(Link) -> Option<Link>) -> Option<()> {
        let [kind, key, first, second] = Vec::from_iter(note.split(' '))[..] else { return None };
        let image = Image { key: Key::from_str_radix(key, 16).ok()?, symmetry: 0 };
        if kind == HOLDS {
            self.note(
                image,
                renumbered(Link { node: first.parse().ok()?, symmetry: second.parse().ok()? })?,
                true,
            );
        } else if kind == TRIES {
            let place =
                first.parse().ok().filter(|&it| usize::from(it) < self.symmetries.all[0].len())?;
            self.set_attempt(
                image,
                &Attempt { place, effort: second.parse().ok()?, ..Attempt::default() },
            );
        }
        Some(())
    }

    /// Equal nodes are kept once.
    pub fn add(&mut self, node: Node) -> Result<Link, Failure> {
        let next = self.proof.nodes.len() as u32 + 1;
        let number = self.numbers.get(&node).copied().unwrap_or(next);
        if number == next {
            self.bytes += 9 + node_text(&node).len() as u64;
            let bytes = self.bytes + NOTE_BYTES * self.noted.len() as u64;
            if self.proof.nodes.len().max(self.noted.len() + self.attempts.len() + 100)
                >= MOST_NODES
                || bytes + (1 << 20) > MOST_BYTES
            {
                return Err(Failure::TooLarge);
            }
            self.numbers.insert(node.clone(), number);
            self.proof.nodes.push(node);
        }
        Ok(Link { node: number, symmetry: 0 })
    }

    pub fn find(&self, image: Image) -> Option<Link> {
        Some(self.symmetries.through(image.symmetry, *self.held.get(&image.key)?))
    }

    pub fn note(&mut self, image: Image, link: Link, was_dear: bool) {
        let link = self.symmetries.through(self.symmetries.inverse(image.symmetry), link);
        self.held.entry(image.key).or_insert(link);
        self.noted.extend(was_dear.then_some(image.key));
        self.attempts.remove(&image.key);
    }

    fn turned(&self, attempt: &Attempt, symmetry: u16) -> Attempt {
        let place = |&place: &Place| self.symmetries.place(symmetry, place);
        Attempt {
            place: place(&attempt.place),
            barred: attempt.barred.iter().map(place).collect(),
            ..*attempt
        }
    }

    pub fn attempt(&self, image: Image) -> Option<Attempt> {
        Some(self.turned(self.attempts.get(&image.key)?, image.symmetry))
    }

    pub fn set_attempt(&mut self, image: Image, attempt: &Attempt) {
        self.attempts
            .insert(image.key, self.turned(attempt, self.symmetries.inverse(image.symmetry)));
    }

    /// The proof with notes, from which the work can go on.
    pub fn unfinished(&self) -> Proof {
        let mut held = Vec::from_iter(self.noted.iter().map(|key| (key, self.held[key])));
        let mut proof = self.pruned(held.iter_mut().map(|it| &mut it.1).collect());
        let holds = held
            .iter()
            .map(|(key, link)| format!("{HOLDS} {key:x} {} {}", link.node, link.symmetry));
        let tries = self
            .attempts
            .iter()
            .map(|(key, it)| format!("{TRIES} {key:x} {} {}", it.place, it.effort));
        proof.notes = holds.chain(tries).collect();
        proof.notes.sort_unstable();
        proof
    }

    pub fn finished(&self) -> Proof {
        self.pruned(Vec::new())
    }

    /// The proof with only the nodes and symmetries that its strategies or the `others` lead to. Those are renumbered too.
    fn pruned(&self, others: Vec<&mut Link>) -> Proof {
        let (old, mut proof) = (&self.proof, Proof::new(&self.proof.start, self.proof.value));
        let (mut nodes, mut symmetries) =
            (vec![0; old.nodes.len() + 1], vec![0; self.symmetries.all.len()]);
        let mut waiting = Vec::from_iter(
            old.strategies.into_iter().flatten().chain(others.iter().map(|it| **it)),
        );
        while let Some(Link { node, symmetry }) = waiting.pop() {
            symmetries[usize::from(symmetry)] = u16::from(symmetry > 0);
            if node > 0
                && std::mem::replace(&mut nodes[node as usize], 1) == 0
                && let Answer::Branches(branches, default) = &old.nodes[node as usize - 1].answer
            {
                waiting.extend(branches.iter().map(|it| it.1).chain([*default]));
            }
        }
        for (number, places) in
            symmetries.iter_mut().zip(&self.symmetries.all).filter(|it| *it.0 > 0)
        {
            proof.symmetries.push(places.clone());
            *number = proof.symmetries.len() as u16;
        }
        for (number, node) in nodes[1..].iter_mut().zip(&old.nodes).filter(|it| *it.0 > 0) {
            proof.nodes.push(node.clone());
            *number = proof.nodes.len() as u32;
        }
        proof.strategies = old.strategies;
        let renumber = |link: &mut Link| {
            *link = Link {
                node: nodes[link.node as usize],
                symmetry: symmetries[usize::from(link.symmetry)],
            }
        };
        proof
            .nodes
            .iter_mut()
            .flat_map(links)
            .chain(proof.strategies.iter_mut().flatten())
            .for_each(renumber);
        others.into_iter().for_each(renumber);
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
