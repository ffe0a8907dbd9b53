//! A copy of the marks as bits, which tells in a few instructions that a move made no line.

use alloc::vec::Vec;

use crate::bitboard;
use crate::nine::HAS_LINE;
use crate::rows::{self, CellSet, PADDING, Padded};
use crate::{Board, Cell, Direction, Forbidden, LineRule, Player, Rules, mix, renju};

/// Where each kind of line begins in [`Layout::Lines`].
const ROWS: usize = PADDING;
const COLUMNS: usize = size_of::<Padded>() / 4;
const RISING: usize = COLUMNS + 32;
const FALLING: usize = RISING + 64;
type Lines = [u32; FALLING + 64];
/// The factors that find five in a row.
const FIVE: [u8; 3] = [2, 4, 2];

/// Whether a move made a line.
pub(super) enum Win {
    No,
    Yes,
    /// The bits cannot tell; look at the board.
    Maybe,
}

/// Tic-tac-toe and gomoku skip the questions that other rules raise.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Path {
    Nine,
    Five,
    /// It does without the tracker.
    Ultimate,
    Any,
}

#[derive(Clone, Copy)]
enum Layout {
    /// Tic-tac-toe: nine bits a player in reading order, which index a table.
    Nine,
    /// Four in a row under gravity on up to 7 rows and 8 columns: a [bitboard] with a byte a column.
    Word,
    /// Sides up to 31: a word a player for every row, column and diagonal, so that all four
    /// directions are runs of neighbouring bits. Three shifts find a run of k, or of 8 if k is more.
    /// They are kept as factors, since on Intel a multiplication is cheaper than a variable shift.
    ///
    /// ```text
    /// word   0..48   48..80    80..144              144..208
    /// for    a row   a column  rising (row + col)   falling (31 + row - col)
    /// bit    col     row       row                  row
    /// ```
    ///
    /// The rows are [`Padded`]. Anything larger keeps no lines, only the hash.
    Lines([u8; 3]),
}

pub(super) struct Tracker {
    layout: Layout,
    /// Whether a run found is a win: under freestyle, when the shifts cover all of k.
    certain: bool,
    /// Otherwise the bits miss some lines, and serve only to tell the empty cells.
    is_flat: bool,
    /// Each player's marks; but with `Lines`, the first is a running hash of them all.
    words: [u64; 2],
    lines: Vec<Lines>,
    /// In `Word`, where the cells lie.
    bits: bitboard::Layout<u64>,
}

impl Tracker {
    pub(super) fn new(board: &Board) -> Self {
        let (rows, cols, k) = (board.rules.sheet_rows(), board.rules.cols(), board.rules.k());
        let is_flat = board.rules.is_flat();
        let layout = match (rows, cols, k) {
            (3, 3, 3) if is_flat => Layout::Nine,
            (..=7, ..=8, 4) if board.rules.gravity() => Layout::Word,
            _ => Layout::Lines([1, 2, 4].map(|run| 1 << k.saturating_sub(run).min(run))),
        };
        let has_lines =
            matches!(layout, Layout::Lines(_)) && rows::fit(board.rules) && !board.rules.ultimate();
        let lines = alloc::vec![[0; _]; if has_lines { 2 } else { 0 }];
        let certain = board.rules.rule() == LineRule::Freestyle && k <= 8 && is_flat;
        let unused = bitboard::Layout { rows: 0, stride: 0, cells: 0, bottom: 0 };
        let bits = bitboard::Layout::new(board.rules).unwrap_or(unused);
        let mut tracker = Self { layout, certain, is_flat, words: [0; 2], lines, bits };
        for place in board.marked() {
            if let Some(player) = Player::from_code(board.codes[place]) {
                tracker.toggle(board.rules.cell(place), player);
            }
        }
        tracker
    }

    /// Adds a mark, or removes it if it is there, and says whether `player` then has a line.
    #[inline(always)]
    pub(super) fn toggle(&mut self, Cell { row, col }: Cell, player: Player) -> Win {
        let runs = match self.layout {
            Layout::Nine => {
                return if self.toggle_nine(Cell { row, col }, player) {
                    Win::Yes
                } else {
                    Win::No
                };
            }
            Layout::Word => self.toggle_word(Cell { row, col }, player).into(),
            Layout::Lines(factors) => match self.toggle_lines(Cell { row, col }, player, factors) {
                Some(runs) => runs,
                None => return Win::Maybe,
            },
        };
        match (runs, self.certain) {
            (0, _) if self.is_flat => Win::No,
            (_, true) => Win::Yes,
            (_, false) => Win::Maybe,
        }
    }

    /// Which short path a move may take.
    pub(super) fn path(&self, rules: Rules) -> Path {
        match (self.layout, rules.gravity()) {
            _ if rules.ultimate() => Path::Ultimate,
            (Layout::Nine, false) => Path::Nine,
            (Layout::Lines(FIVE), false) if self.certain && !self.lines.is_empty() => Path::Five,
            _ => Path::Any,
        }
    }

    #[inline(always)]
    pub(super) fn toggle_five(&mut self, cell: Cell, player: Player) -> bool {
        self.toggle_lines(cell, player, FIVE).is_some_and(|runs| runs != 0)
    }

    /// The runs on the lines through the cell; `None` if no lines are kept.
    #[inline(always)]
    fn toggle_lines(&mut self, cell: Cell, player: Player, factors: [u8; 3]) -> Option<u64> {
        self.toggle_hash(cell.row, cell.col, player);
        let (row, col) = (cell.row % 32, cell.col % 32);
        let lines = self.lines.get_mut(player as usize)?;
        let mut toggle = |word: usize, bit: usize| {
            lines[word] ^= 1 << bit;
            u64::from(lines[word])
        };
        // Two lines share a word; bit 31 is always clear, which keeps them apart.
        let straight = toggle(ROWS + row, col) << 32 | toggle(COLUMNS + col, row);
        let diagonal =
            toggle(RISING + row + col, row) << 32 | toggle(FALLING + 31 + row - col, row);
        let shift = |bits: u64, &factor: &u8| bits & bits.wrapping_mul(factor.into());
        let runs = |bits| factors.iter().fold(bits, shift);
        Some(runs(straight) | runs(diagonal))
    }

    #[inline(always)]
    pub(super) fn toggle_nine(&mut self, Cell { row, col }: Cell, player: Player) -> bool {
        HAS_LINE[self.toggle_bit(row * 3 + col, player) as usize % 512]
    }

    /// With its stride as a constant, every shift is one too.
    #[inline(always)]
    fn bytes(&self) -> bitboard::Layout<u64> {
        bitboard::Layout { stride: bitboard::Layout::BYTE, ..self.bits }
    }

    #[inline(always)]
    fn toggle_word(&mut self, cell: Cell, player: Player) -> bool {
        self.words[player as usize] ^= self.bytes().bit(cell);
        self.bytes().runs(self.words[player as usize], 4) != 0
    }

    #[inline(always)]
    fn toggle_bit(&mut self, bit: usize, player: Player) -> u64 {
        self.words[player as usize] ^= 1 << bit;
        self.words[player as usize]
    }

    #[inline(always)]
    fn toggle_hash(&mut self, row: usize, col: usize, player: Player) {
        // Half of `mix` will do, since `hash` mixes the sum again.
        let mark = ((row << 16) + (col << 2)) as u64 + u64::from(player.code());
        let spread = mark.wrapping_mul(0xbf58_476d_1ce4_e5b9);
        self.words[0] ^= (spread ^ spread >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    }

    #[inline]
    pub(super) fn hash(&self) -> u64 {
        mix(mix(self.words[0]).wrapping_add(self.words[1]))
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.words = [0; 2];
        self.lines.fill([0; _]);
    }
}

/// What a bot asks. Columns are for a board under gravity on which no mark floats, and sets of cells
/// for one whose [rows fit in words](crate::rows::fit).
impl Tracker {
    #[inline(always)]
    pub(super) fn open_columns(&self) -> Option<u32> {
        matches!(self.layout, Layout::Word).then(|| columns_of(self.landings()))
    }

    #[inline(always)]
    fn landings(&self) -> u64 {
        self.bytes().landings(self.words[0] | self.words[1])
    }

    #[inline(always)]
    pub(super) fn winning_columns(&self, player: Player) -> Option<u32> {
        let wins = || self.bytes().completions(self.words[player as usize]).0 & self.landings();
        (matches!(self.layout, Layout::Word) && self.certain).then(|| columns_of(wins()))
    }

    /// Calls `with` on a player's marks and the opponent's.
    #[inline(always)]
    fn rows<T>(&self, player: Player, with: impl FnOnce(&Padded, &Padded) -> T) -> T {
        let players = [player as usize, player.opponent() as usize];
        let kept = players.map(|at| self.lines.get(at).and_then(|lines| lines.first_chunk()));
        let spread;
        let [own, other] = match kept {
            [Some(own), Some(other)] => [own, other],
            _ => {
                spread = players.map(|at| rows_of_nine(self.words[at]));
                spread.each_ref()
            }
        };
        with(own, other)
    }

    #[inline]
    pub(super) fn empty_cells(&self, rules: Rules) -> CellSet {
        let words = self.rows(Player::X, |x, o| core::array::from_fn(empty_row(x, o, rules)));
        CellSet { words, rows: (1 << rules.sheet_rows()) - 1 }
    }

    #[inline]
    pub(super) fn nth_empty_cell(&self, count: usize, rules: Rules) -> Option<Cell> {
        self.rows(Player::X, |x, o| rows::nth(rules.sheet_rows(), empty_row(x, o, rules), count))
    }

    /// The empty cells that would give `player` a run of k, or of [`PADDING`] if k is more.
    #[inline]
    pub(super) fn completions(&self, player: Player, rules: Rules) -> CellSet {
        self.rows(player, |own, other| CellSet::completions(own, other, rules))
    }

    /// True only if some k cells in a row hold at most one player's marks; it may miss them.
    #[inline]
    pub(super) fn has_room(&self, rules: Rules) -> bool {
        let has_run = |free: u32| (1..rules.k()).fold(free, |runs, step| runs & free >> step) != 0;
        match self.layout {
            Layout::Nine => self.words.iter().any(|&word| HAS_LINE[!word as usize % 512]),
            Layout::Word => {
                self.words.iter().any(|word| self.bytes().runs(self.bits.cells & !word, 4) != 0)
            }
            Layout::Lines(_) => {
                let rows = self.lines.iter().flat_map(|lines| &lines[ROWS..][..rules.rows()]);
                rows.into_iter().any(|&row| has_run(!row & ((1 << rules.cols()) - 1)))
            }
        }
    }

    /// Why renju forbids X an empty point; the outer `None` if no lines are kept.
    #[inline]
    pub(super) fn forbidden(&self, cell: Cell, rules: Rules) -> Option<Option<Forbidden>> {
        let [x, o] = self.lines.first_chunk()?;
        let (rows, cols) = ((1u64 << rules.rows()) - 1, (1u64 << rules.cols()) - 1);
        Some(renju::forbidden(cell, &|Cell { row, col }: Cell, direction| {
            let (row, col) = (row % 32, col % 32);
            let (word, bit, on_board) = match direction {
                Direction::Row => (ROWS + row, col, cols),
                Direction::Column => (COLUMNS + col, row, rows),
                Direction::Rising => {
                    (RISING + row + col, row, rows & cols.reverse_bits() >> (63 - row - col))
                }
                _ => (FALLING + 31 + row - col, row, rows & cols << row >> col),
            };
            let strip = |line: u64| (line << renju::MIDDLE >> bit) as u32 & 0x7ff;
            [strip(x[word].into()), strip(on_board & !u64::from(x[word] | o[word]))]
        }))
    }
}

/// A bit for each column that has one of `cells`, in a bitboard with a byte a column.
#[inline(always)]
fn columns_of(cells: u64) -> u32 {
    // No cell is in a byte's top bit, so the sum sets that bit alone, and the product gathers them.
    let tops = (cells + u64::from_le_bytes([0x7f; 8])) & u64::from_le_bytes([0x80; 8]);
    (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
}

#[inline]
fn rows_of_nine(marks: u64) -> Padded {
    let mut rows = [0; _];
    (0..3).for_each(|row| rows[PADDING + row] = (marks >> (3 * row)) as u32 & 0b111);
    rows
}

#[inline(always)]
fn empty_row(x: &Padded, o: &Padded, rules: Rules) -> impl Fn(usize) -> u32 {
    move |row| !(x[PADDING + row] | o[PADDING + row]) & ((1 << rules.cols()) - 1)
}

impl Clone for Tracker {
    fn clone(&self) -> Self {
        Self { lines: self.lines.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.layout, self.certain, self.words) = (source.layout, source.certain, source.words);
        (self.bits, self.is_flat) = (source.bits, source.is_flat);
        self.lines.clone_from(&source.lines);
    }
}
