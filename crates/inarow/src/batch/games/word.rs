//! A freestyle game as a [`Bitboard`], for [`VectorEnv`](super::VectorEnv).

use crate::bitboard::{Bitboard, Layout};
use crate::{Board, LineRule, Player, Rules};

pub(super) type Word = Bitboard<u64>;

#[derive(Clone, Copy, Debug)]
pub(super) struct WordRules {
    layout: Layout<u64>,
    k: usize,
    /// For each action, the bits that it may land on.
    targets: [u64; 64],
    /// For each bit, its cell's place in reading order.
    places: [u8; 64],
}

impl WordRules {
    /// `None` unless the board fits, and k is at most 4.
    pub fn new(rules: Rules) -> Option<Self> {
        let suits = rules.k() <= 4 && rules.rule() == LineRule::Freestyle;
        let layout = Layout::<u64>::new(rules).filter(|_| suits)?;
        let mut word_rules = Self { layout, k: rules.k(), targets: [0; 64], places: [0; 64] };
        for (place, cell) in rules.cells().enumerate() {
            word_rules.targets[rules.action(cell)] |= layout.bit(cell);
            word_rules.places[layout.bit(cell).trailing_zeros() as usize] = place as u8;
        }
        Some(word_rules)
    }

    pub fn word_of(&self, board: &Board, mover: Player) -> Word {
        self.layout.bitboard(board, mover)
    }

    /// Whether each game's action is legal. With no branch, it is vectorised.
    pub fn allows_all(&self, words: &[Word], actions: &[i64]) -> bool {
        fearless_simd::dispatch!(crate::batch::best_level(), _ => {
            let (mut all_bits, mut is_refused) = (0, false);
            for (word, &action) in words.iter().zip(actions) {
                all_bits |= action as u64;
                is_refused |= self.targets[action as usize % 64] & !word.all == 0;
            }
            all_bits < 64 && !is_refused
        })
    }

    /// Takes a legal action and keeps the game's `mask` true. Gives the cell's place in reading order.
    #[inline(always)]
    pub fn play(&self, word: &mut Word, action: usize, mask: &mut [bool]) -> usize {
        let free = self.targets[action % 64] & !word.all;
        let bit = free & free.wrapping_neg();
        *word = word.after(bit);
        mask[action] = free != bit;
        self.places[bit.trailing_zeros() as usize % 64].into()
    }

    /// Whether the last move made a line, and whether it ended the game.
    #[inline(always)]
    pub fn ending(&self, word: Word) -> (bool, bool) {
        let wins = self.layout.runs(word.other(), self.k) != 0;
        (wins, wins | (word.all == self.layout.cells))
    }

    /// [`ending`](Self::ending) for up to 64 games, a bit each. A loop of its own lets the compiler vectorise it.
    pub fn endings(&self, words: &[Word]) -> (u64, u64) {
        fearless_simd::dispatch!(crate::batch::best_level(), _ => {
            let (mut wins, mut ends) = (0, 0);
            for (&word, game) in words.iter().zip(0u64..) {
                let (is_won, is_over) = self.ending(word);
                (wins, ends) = (wins | u64::from(is_won) << game, ends | u64::from(is_over) << game);
            }
            (wins, ends)
        })
    }
}
