//! Tic-tac-toe in 32 bits, for [`VectorEnv`](super::VectorEnv). A vector holds four times as many of these as of
//! [words](super::word), and an action is its bit.

use crate::batch::best_level;
use crate::nine::{HAS_LINE, LINES};
use crate::{Board, Player};

const CELLS: u32 = 0o777;

/// The mover's cells in the low half, and the opponent's in the high.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nine(u32);

impl Nine {
    pub fn of(board: &Board, mover: Player) -> Self {
        let bit = |place: usize| place + if board.codes[place] == mover.code() { 0 } else { 16 };
        Self(board.marked().fold(0, |bits, place| bits | 1 << bit(place)))
    }

    #[inline(always)]
    fn taken(self) -> u32 {
        (self.0 | self.0 >> 16) & CELLS
    }

    /// Takes a legal action, and says whether it ended the game.
    #[inline(always)]
    pub fn play(&mut self, action: u32) -> bool {
        let own = self.0 | 1 << (action % 32);
        self.0 = own.rotate_left(16);
        let fills = |line: &u16| !own & u32::from(*line) == 0;
        LINES.iter().fold(self.taken() == CELLS, |ends, line| ends | fills(line))
    }

    /// Whether the last move made a line.
    #[inline(always)]
    pub fn is_won(self) -> bool {
        HAS_LINE[(self.0 >> 16 & CELLS) as usize]
    }
}

/// Whether each game's action is legal. With no branch, it is vectorised.
pub(super) fn allows_all(games: &[Nine], actions: &[i64]) -> bool {
    fearless_simd::dispatch!(best_level(), _ => {
        let (mut all_bits, mut refused) = (0, 0);
        for (game, &action) in games.iter().zip(actions) {
            all_bits |= action as u64;
            refused |= (game.taken() | !CELLS) >> (action as u32 % 32);
        }
        all_bits < 32 && refused & 1 == 0
    })
}

/// Takes a legal action in each of up to 64 games, and gives a bit for each that ended.
pub(super) fn play_all(games: &mut [Nine], actions: &[i64]) -> u64 {
    fearless_simd::dispatch!(best_level(), _ => {
        let mut ends = 0;
        for ((game, &action), number) in games.iter_mut().zip(actions).zip(0u64..) {
            ends |= u64::from(game.play(action as u32)) << number;
        }
        ends
    })
}
