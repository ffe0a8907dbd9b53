//! A copy of the marks as bits, which tells in a few instructions that a move made no line.

use alloc::vec::Vec;

use crate::nine::HAS_LINE;
use crate::{Board, Cell, LineRule, Player, mix};

/// Whether a move made a line.
pub(super) enum Win {
    No,
    Yes,
    /// The bits cannot tell; look at the board.
    Maybe,
}

#[derive(Clone, Copy)]
enum Layout {
    /// Tic-tac-toe: nine bits a player in reading order, which index a table.
    Nine,
    /// Four in a row on up to 8 rows and 7 columns: one word a player, a byte a row. The
    /// spare bit of each byte stops a line from wrapping, and the four directions are fixed shifts.
    ///
    /// ```text
    ///  0  1  2  3  4  5  6  -      row +1     rising +7
    ///  8  9 10 11 12 13 14  -      column +8  falling +9
    /// 16 17 18 ...
    /// ```
    Word,
    /// Sides up to 31: a word a player for every row, column and diagonal, so that all four
    /// directions are runs of neighbouring bits. Three shifts find a run of k, or of 8 if k is more.
    /// They are kept as factors, since on Intel a multiplication is cheaper than a variable shift.
    ///
    /// ```text
    /// word   0..32   32..64    64..128              128..192
    /// for    a row   a column  rising (row + col)   falling (31 + row - col)
    /// bit    col     row       row                  row
    /// ```
    ///
    /// Anything larger keeps no lines, only the hash.
    Lines([u8; 3]),
}

pub(super) struct Tracker {
    layout: Layout,
    /// Whether a run found is a win: under freestyle, when the shifts cover all of k.
    certain: bool,
    /// Each player's marks; but with `Lines`, the first is a running hash of them all.
    words: [u64; 2],
    lines: Vec<[u32; 192]>,
}

impl Tracker {
    pub(super) fn new(board: &Board) -> Self {
        let (rows, cols, k) = (board.rules.rows(), board.rules.cols(), board.rules.k());
        let layout = match (rows, cols, k) {
            (3, 3, 3) => Layout::Nine,
            (..=8, ..=7, 4) => Layout::Word,
            _ => Layout::Lines([1, 2, 4].map(|run| 1 << k.saturating_sub(run).min(run))),
        };
        let has_lines = matches!(layout, Layout::Lines(_)) && rows.max(cols) <= 31;
        let lines = alloc::vec![[0; 192]; if has_lines { 2 } else { 0 }];
        let certain = board.rules.rule() == LineRule::Freestyle && k <= 8;
        let mut tracker = Self { layout, certain, words: [0; 2], lines };
        for (cell, &code) in board.rules.cells().zip(&board.codes) {
            if let Some(player) = Player::from_code(code) {
                tracker.toggle(cell, player);
            }
        }
        tracker
    }

    /// Adds a mark, or removes it if it is there, and says whether `player` then has a line.
    #[inline(always)]
    pub(super) fn toggle(&mut self, Cell { row, col }: Cell, player: Player) -> Win {
        let runs = match self.layout {
            Layout::Nine => {
                let word = self.toggle_bit(row * 3 + col, player);
                return if HAS_LINE[word as usize % 512] { Win::Yes } else { Win::No };
            }
            Layout::Word => {
                let word = self.toggle_bit(row * 8 + col, player);
                [1, 7, 8, 9].iter().fold(0, |runs, step| {
                    let pairs = word & word << step;
                    runs | pairs & pairs << (2 * step)
                })
            }
            Layout::Lines(factors) => {
                self.toggle_hash(row, col, player);
                let (row, col) = (row % 32, col % 32);
                let Some(lines) = self.lines.get_mut(player as usize) else { return Win::Maybe };
                let mut toggle = |word: usize, bit: usize| {
                    lines[word] ^= 1 << bit;
                    u64::from(lines[word])
                };
                // Two lines share a word; bit 31 is always clear, which keeps them apart.
                let straight = toggle(row, col) << 32 | toggle(32 + col, row);
                let diagonal = toggle(64 + row + col, row) << 32 | toggle(159 + row - col, row);
                let shift = |bits: u64, &factor: &u8| bits & bits.wrapping_mul(factor.into());
                let runs = |bits| factors.iter().fold(bits, shift);
                runs(straight) | runs(diagonal)
            }
        };
        match (runs, self.certain) {
            (0, _) => Win::No,
            (_, true) => Win::Yes,
            (_, false) => Win::Maybe,
        }
    }

    #[inline(always)]
    fn toggle_bit(&mut self, bit: usize, player: Player) -> u64 {
        self.words[player as usize] ^= 1 << bit;
        self.words[player as usize]
    }

    #[inline(always)]
    fn toggle_hash(&mut self, row: usize, col: usize, player: Player) {
        self.words[0] ^= mix(((row << 16) + (col << 2)) as u64 + u64::from(player.code()));
    }

    #[inline]
    pub(super) fn hash(&self) -> u64 {
        mix(mix(self.words[0]).wrapping_add(self.words[1]))
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.words = [0; 2];
        self.lines.fill([0; 192]);
    }
}

impl Clone for Tracker {
    fn clone(&self) -> Self {
        Self { lines: self.lines.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.layout, self.certain, self.words) = (source.layout, source.certain, source.words);
        self.lines.clone_from(&source.lines);
    }
}
