//! The engine's transposition table, which its threads share. An entry is one word with only a part of the
//! hash, since a rare mix-up can spoil nothing but an opinion.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::threats::position::Point;

const FIRST_SLOTS: usize = 1 << 10;
/// A hash may lie in any of so many slots.
const WAYS: usize = 4;
/// The lowest bit of each field of a word. The score takes the first 16.
const BEST: u32 = 16;
const DEPTH: u32 = 28;
const BOUND: u32 = 38;
const AGE: u32 = 40;
const CHECK: u32 = 43;
pub(super) const MOST_DEPTH: i32 = (1 << (BOUND - DEPTH)) - 1;

/// Zero is kept for a free slot.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bound {
    Upper = 1,
    Lower,
    Exact,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub score: i32,
    pub best: Option<Point>,
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    /// Whether the score shows on which side of `beta` the position lies.
    pub fn decides(&self, beta: i32) -> bool {
        self.bound != if self.score >= beta { Bound::Upper } else { Bound::Lower }
    }
}

/// A clone has the same slots.
#[derive(Clone)]
pub(crate) struct Scores {
    slots: Arc<[AtomicU64]>,
    most_slots: usize,
    age: u64,
}

fn field(word: u64, from: u32, to: u32) -> u64 {
    word >> from & ((1 << (to - from)) - 1)
}

fn is_of(word: u64, hash: u128) -> bool {
    (word ^ hash as u64) >> CHECK == 0 && word != 0
}

impl Scores {
    pub fn new(bytes: usize) -> Self {
        let most_slots = 1 << (bytes / size_of::<u64>()).max(FIRST_SLOTS).ilog2();
        Self { slots: (0..FIRST_SLOTS).map(|_| 0.into()).collect(), most_slots, age: 0 }
    }

    /// Makes the entries so far the first to go.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % (1 << (CHECK - AGE));
    }

    /// Grows for a search of so many nodes. Each entry is copied to every slot that it may now belong in.
    pub fn reserve(&mut self, nodes: u64) {
        let wanted = (nodes.min(self.most_slots as u64) as usize).next_power_of_two();
        if wanted > self.slots.len() {
            let old = |at: usize| self.slots[at & (self.slots.len() - 1)].load(Relaxed);
            self.slots = (0..wanted).map(|at| old(at).into()).collect();
        }
    }

    #[inline(always)]
    fn bucket(&self, hash: u128) -> &[AtomicU64] {
        &self.slots[hash as usize & (self.slots.len() - WAYS)..][..WAYS]
    }

    #[inline(always)]
    pub(super) fn get(&self, hash: u128) -> Option<Entry> {
        let word =
            self.bucket(hash).iter().map(|it| it.load(Relaxed)).find(|&it| is_of(it, hash))?;
        Some(Entry {
            score: (word as i16).into(),
            best: (field(word, BEST, DEPTH) as Point).checked_sub(1),
            depth: field(word, DEPTH, BOUND) as i32,
            bound: [Bound::Upper, Bound::Lower, Bound::Exact][field(word, BOUND, AGE) as usize - 1],
        })
    }

    #[inline(always)]
    pub(super) fn put(&self, hash: u128, Entry { score, best, depth, bound }: Entry) {
        let worth = |slot: &&AtomicU64| {
            let word = slot.load(Relaxed);
            let is_recent = field(word, AGE, CHECK) == self.age;
            let depth = field(word, DEPTH, BOUND) << (2 * u32::from(is_recent));
            if is_of(word, hash) { 0 } else { 1 + u64::from(word != 0) + depth }
        };
        let word = u64::from(score as u16)
            | best.map_or(0, |best| u64::from(best) + 1) << BEST
            | (depth.clamp(0, MOST_DEPTH) as u64) << DEPTH
            | (bound as u64) << BOUND
            | self.age << AGE
            | hash as u64 >> CHECK << CHECK;
        self.bucket(hash).iter().min_by_key(worth).inspect(|slot| slot.store(word, Relaxed));
    }
}
