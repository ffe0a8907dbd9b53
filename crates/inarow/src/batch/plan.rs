//! The shifts and masks with which the [`across`](super::across) kernel finds lines.

use alloc::vec::Vec;

use crate::{Cell, Direction, LineRule, Rules};

/// The most 64-bit words that a board may take.
pub(super) const MAX_WORDS: usize = 8;

/// A set of cells: bit i of word w is cell 64 w + i in reading order.
pub(super) type Mask = [u64; MAX_WORDS];

pub(super) struct Plan {
    pub rule: LineRule,
    pub cell_count: usize,
    /// Boards of 8 to 32 cells share a word. Their results, a byte each, then fit in a word too.
    pub boards_a_word: usize,
    pub ways: Vec<Way>,
    /// Every cell of the boards in a lane.
    pub cells: Mask,
    /// In the first word, the last cell of each board.
    pub last_cells: u64,
    /// Shifting these bits right by this much, in turn, takes each board's result from its first
    /// three cells to its byte.
    pub packing: Vec<(u64, u32)>,
}

/// One direction in which a line fits.
pub(super) struct Way {
    /// The distance between neighbours, in bits.
    pub step: Shift,
    /// `bits &= bits >> shift` for each of these turns pairs into the starts of runs of k.
    pub shifts: Vec<Shift>,
    /// Where k cells in a row may start without leaving the board.
    pub starts: Mask,
    /// The starts whose run has a cell of the board past both ends.
    pub blockable: Mask,
}

/// A number of bits and 64 less that number, each once for every lane of the widest vector.
#[derive(Clone, Copy)]
pub(super) struct Shift(pub [[u64; 8]; 2]);

impl Shift {
    fn new(bits: usize) -> Self {
        Self([[bits as u64; 8], [64 - bits as u64; 8]])
    }
}

impl Plan {
    /// `None` if the kernel cannot take these rules: every shift must stay under a word, a result
    /// needs three bits of its board, and overlines are found by overlap, which needs k ≥ 2.
    pub(super) fn new(rules: Rules) -> Option<Self> {
        let (size, k) = (rules.cell_count(), rules.k());
        if !rules.is_flat() || !(3..=64 * MAX_WORDS).contains(&size) || rules.cols() >= 63 || k < 2
        {
            return None;
        }
        let boards_a_word = if (8..=32).contains(&size) { 64 / size } else { 1 };
        let mask = |keep: &dyn Fn(Cell) -> bool| {
            let mut mask = Mask::default();
            for (index, _) in rules.cells().enumerate().filter(|&(_, cell)| keep(cell)) {
                for bit in (0..boards_a_word).map(|board| board * size + index) {
                    mask[bit / 64] |= 1 << (bit % 64);
                }
            }
            mask
        };
        let way = |direction: Direction| {
            let fits = |cell: Cell, steps| rules.index(cell.step(direction, steps)).is_some();
            let starts = mask(&|cell| fits(cell, k as isize - 1));
            let step = direction.stride(rules.cols());
            (starts != Mask::default()).then(|| Way {
                step: Shift::new(step),
                shifts: doublings(1, k - 1, 63 / step)
                    .map(|cells| Shift::new(cells * step))
                    .collect(),
                starts,
                blockable: match rules.rule() {
                    LineRule::Caro => mask(&|cell| fits(cell, -1) && fits(cell, k as isize)),
                    _ => Mask::default(),
                },
            })
        };
        Some(Self {
            rule: rules.rule(),
            cell_count: size,
            boards_a_word,
            ways: Direction::ALL.into_iter().filter_map(way).collect(),
            cells: mask(&|_| true),
            last_cells: mask(&|cell| rules.index(cell) == Some(size - 1))[0],
            packing: packing(boards_a_word, size),
        })
    }
}

/// Board b must move by b × (size - 8) bits, which it does one binary digit of b at a time.
fn packing(boards: usize, size: usize) -> Vec<(u64, u32)> {
    let step = |digit: usize| {
        let movers = (0..boards).filter(|board| board & digit != 0);
        let places = movers.map(|board| board * size - board % digit * (size - 8));
        (places.map(|place| 7 << place).sum(), (digit * (size - 8)) as u32)
    };
    [1, 2, 4].into_iter().filter(|&digit| digit < boards).map(step).collect()
}

/// The gains, each at most `most`, by which overlapping two runs grows a run of `run` to one of `k`.
#[inline]
pub(super) fn doublings(mut run: usize, k: usize, most: usize) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let gain = run.min(k - run).min(most);
        run += gain;
        (gain > 0).then_some(gain)
    })
}
