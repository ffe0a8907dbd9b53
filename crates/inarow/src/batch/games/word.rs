//! A freestyle game in two words, for [`VectorEnv`](super::VectorEnv). A column takes one bit more
//! than its rows, the bottom row first, so that no line wraps round.

use crate::{Board, LineRule, Player, Rules};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Word {
    mover: u64,
    all: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WordRules {
    cells: u64,
    /// For each action, the bits that it may land on.
    targets: [u64; 64],
    /// For each bit, its cell's place in reading order.
    places: [u8; 64],
    /// For each direction, the shifts that double a run of one up to k.
    shifts: [[u8; 2]; 4],
}

impl WordRules {
    /// `None` unless the board fits, and two doublings reach k.
    pub fn new(rules: Rules) -> Option<Self> {
        let (stride, k) = (rules.rows() + 1, rules.k());
        if stride * rules.cols() > 64 || stride > 30 || k > 4 || rules.rule() != LineRule::Freestyle
        {
            return None;
        }
        let gains = [usize::from(k > 1), k.saturating_sub(2)];
        let shifts =
            [1, stride - 1, stride, stride + 1].map(|step| gains.map(|gain| (gain * step) as u8));
        let mut word_rules = Self { cells: 0, targets: [0; 64], places: [0; 64], shifts };
        for (place, cell) in rules.cells().enumerate() {
            let bit = cell.col * stride + rules.rows() - 1 - cell.row;
            word_rules.cells |= 1 << bit;
            word_rules.targets[rules.action(cell)] |= 1 << bit;
            word_rules.places[bit] = place as u8;
        }
        Some(word_rules)
    }

    pub fn word_of(&self, board: &Board, mover: Player) -> Word {
        let marks = |player: Player| {
            let holds = |bit: &usize| board.codes[usize::from(self.places[*bit])] == player.code();
            (0..64).filter(holds).map(|bit| 1 << bit).sum::<u64>() & self.cells
        };
        Word { mover: marks(mover), all: marks(mover) | marks(mover.opponent()) }
    }

    /// Takes a legal action and keeps the game's `mask` true. Gives the cell's place in reading order,
    /// whether it wins, and whether the board is full.
    #[inline(always)]
    pub fn play(&self, word: &mut Word, action: usize, mask: &mut [bool]) -> (usize, bool, bool) {
        let free = self.targets[action % 64] & !word.all;
        let bit = free & free.wrapping_neg();
        let own = word.mover | bit;
        *word = Word { mover: word.all ^ word.mover, all: word.all | bit };
        mask[action] = free != bit;
        let runs = self.shifts.iter().fold(0, |runs, &[first, second]| {
            let pairs = own & own >> first;
            runs | pairs & pairs >> second
        });
        (self.places[bit.trailing_zeros() as usize % 64].into(), runs != 0, word.all == self.cells)
    }
}
