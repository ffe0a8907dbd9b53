//! Ultimate tic-tac-toe. Small boards, and the places within one, are numbered 0 to 8 in reading order,
//! and a set of them is nine bits.

use core::fmt;

use crate::nine::HAS_LINE;
use crate::{Board, Cell, Player, Status, mix};

const ALL: u16 = 0o777;

/// Where the next move of an ultimate game must be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NextBoard {
    /// In any small board that is neither won nor full.
    Any,
    /// In this small board, from 0 to 8 in reading order.
    Only(u8),
}

impl NextBoard {
    /// The inverse of its `Display`: `any`, or a digit from 0 to 8.
    pub fn named(name: &str) -> Option<Self> {
        let only = name.parse().ok().filter(|&board| board < 9).map(Self::Only);
        only.or(name.eq_ignore_ascii_case("any").then_some(Self::Any))
    }
}

impl fmt::Display for NextBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.pad("any"),
            Self::Only(board) => board.fmt(f),
        }
    }
}

/// A cell's small board, and its place there.
#[inline(always)]
pub(crate) fn split(Cell { row, col }: Cell) -> (usize, usize) {
    const THIRDS: [u8; 16] = [0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0];
    let (down, across) = (usize::from(THIRDS[row % 16]), usize::from(THIRDS[col % 16]));
    (3 * down + across, 3 * (row - 3 * down) + col - 3 * across)
}

/// The inverse of [`split`].
#[inline(always)]
pub(crate) fn join(board: usize, place: usize) -> Cell {
    const ROWS: u64 = 0x2_2211_1000;
    const COLS: u64 = 0x2_1021_0210;
    let along = |digits: u64| 3 * (digits >> (4 * board) & 15) + (digits >> (4 * place) & 15);
    Cell::new(along(ROWS) as usize, along(COLS) as usize)
}

/// For each set: its members in order, four bits each, and from bit 60 their number.
pub(crate) static MEMBERS: [u64; 512] = {
    let (mut members, mut set) = ([0; 512], 1);
    while set < 512 {
        let rest = members[set & (set - 1)];
        members[set] =
            (rest << 8 >> 4) | set.trailing_zeros() as u64 | (set.count_ones() as u64) << 60;
        set += 1;
    }
    members
};

#[inline(always)]
fn has_line(set: u16) -> bool {
    HAS_LINE[usize::from(set) % 512]
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ultimate {
    /// X's and O's places in each small board. Sixteen spares the checks of an index.
    marks: [[u16; 2]; 16],
    /// The small boards in which each has a line.
    won: [u16; 2],
    pub closed: u16,
    /// The small board that the last move named, whether open or not; or none.
    pub sent: u16,
}

impl Ultimate {
    pub fn of(board: &Board) -> Self {
        let mut it = Self::default();
        board.marks().for_each(|(cell, player)| _ = it.toggle(cell, player));
        it
    }

    /// Adds a mark, or removes it if it is there, and says whether `player` then has three boards in line.
    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell, player: Player) -> bool {
        let (board, place) = split(cell);
        let (marks, bit) = (&mut self.marks[board % 16], 1 << board);
        marks[player as usize] ^= 1 << place;
        let (is_won, is_full) = (has_line(marks[player as usize]), marks[0] | marks[1] == ALL);
        let won = self.won[player as usize] & !bit | u16::from(is_won) << board;
        self.won[player as usize] = won;
        let is_closed = is_full | ((self.won[player.opponent() as usize] | won) & bit != 0);
        self.closed = self.closed & !bit | u16::from(is_closed) << board;
        has_line(won)
    }

    /// As [`toggle`](Self::toggle), for a move, which names the next small board.
    #[inline(always)]
    pub fn play(&mut self, cell: Cell, player: Player) -> bool {
        self.sent = 1 << split(cell).1;
        self.toggle(cell, player)
    }

    pub fn send(&mut self, next: NextBoard) {
        self.sent = if let NextBoard::Only(board @ ..9) = next { 1 << board } else { 0 };
    }

    #[inline(always)]
    pub fn next_board(&self) -> NextBoard {
        match self.sent & !self.closed {
            0 => NextBoard::Any,
            board => NextBoard::Only(board.trailing_zeros() as u8),
        }
    }

    /// The small boards in which the next move may be.
    #[inline(always)]
    pub fn playable(&self) -> u16 {
        if self.sent & !self.closed == 0 { ALL ^ self.closed } else { self.sent }
    }

    #[inline(always)]
    pub fn empty_places(&self, board: usize) -> u16 {
        let [x, o] = self.marks[board % 16];
        ALL ^ (x | o)
    }

    pub fn places(&self, board: usize, player: Player) -> u16 {
        self.marks[board][player as usize]
    }

    /// The cells that may be played next, a bit each in reading order.
    #[inline]
    pub fn legal_cells(&self) -> u128 {
        let playable = self.playable();
        let band = |band: usize| {
            let cells = |across: usize| {
                let board = 3 * band + across;
                let places = u32::from(self.empty_places(board)) * u32::from(playable >> board & 1);
                (places & 0o7 | (places & 0o70) << 6 | (places & 0o700) << 12) << (3 * across)
            };
            u128::from(cells(0) | cells(1) | cells(2)) << (27 * band)
        };
        band(0) | band(1) | band(2)
    }

    #[inline(always)]
    pub fn is_all_closed(&self) -> bool {
        self.closed == ALL
    }

    pub fn hash(&self) -> u64 {
        let boards = self.marks[..9].chunks(3).map(|band| {
            band.iter().fold(0, |bits, &[x, o]| bits << 18 | u64::from(x) << 9 | u64::from(o))
        });
        boards.fold(mix(self.playable().into()), |hash, bits| mix(hash.wrapping_add(bits)))
    }

    pub fn status(&self) -> Status {
        Status::new(has_line(self.won[0]), has_line(self.won[1]), self.is_all_closed())
    }

    /// Whether the small board of `cell` would lie in a line of `player`'s, if `player` won it.
    pub fn is_in_line(&self, cell: Cell, player: Player) -> bool {
        let (bit, won) = (1 << split(cell).0, self.won[player as usize]);
        crate::nine::LINES.into_iter().any(|line| line & bit != 0 && line & !(won | bit) == 0)
    }

    /// Whether some line of small boards could still be won, were there moves enough.
    pub fn has_open_line(&self) -> bool {
        [0, 1].into_iter().any(|side| {
            let is_open = |&board: &usize| {
                self.closed >> board & 1 == 0 && has_line(ALL ^ self.marks[board][1 - side])
            };
            has_line(
                (0..9).filter(is_open).fold(self.won[side], |boards, board| boards | 1 << board),
            )
        })
    }
}

impl Board {
    /// In ultimate, the status of each small board in reading order.
    pub fn small_boards(&self) -> Option<[Status; 9]> {
        let marks = self.rules.ultimate().then(|| Ultimate::of(self))?.marks;
        Some(core::array::from_fn(|at| {
            let [x, o] = marks[at];
            Status::new(has_line(x), has_line(o), x | o == ALL)
        }))
    }
}
