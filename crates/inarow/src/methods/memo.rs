use alloc::{vec, vec::Vec};

use super::scan;
use crate::{Board, Status, mix};

/// Remembers the status of boards that it has [scanned](scan), for sizes too large to tabulate.
///
/// Accepts all rules. A hash picks a slot, and a newcomer replaces whatever was there, so the
/// memory is at most one board a slot. The key is the whole board with its rules, so two boards are
/// never confused; but reading a key takes O(cells), as the scan does.
///
/// ```
/// use inarow::{Board, Player, Status, methods::Memo};
///
/// let board: Board = "XXXX/OOO./..../....".parse()?;
/// let mut memo = Memo::new(1024);
/// assert_eq!(memo.get(&board), None);
/// assert_eq!(memo.status(&board), Status::Won(Player::X));
/// assert_eq!(memo.get(&board), Some(Status::Won(Player::X)));
/// # Ok::<(), inarow::TextError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Memo {
    slots: Vec<Option<(Board, Status)>>,
}

impl Memo {
    /// A memo of `capacity` slots, but at least one and at most 2²².
    pub fn new(capacity: usize) -> Self {
        Self { slots: vec![None; capacity.clamp(1, 1 << 22)] }
    }

    /// The most boards that it holds at once.
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// The status of `board`, if it is remembered.
    pub fn get(&self, board: &Board) -> Option<Status> {
        let (known, status) = self.slots[self.slot(board)].as_ref()?;
        (known == board).then_some(*status)
    }

    /// The status of `board`, from memory or else by a scan.
    pub fn status(&mut self, board: &Board) -> Status {
        let slot = self.slot(board);
        match &mut self.slots[slot] {
            Some((known, status)) if known == board => *status,
            other => other.insert((board.clone(), scan(board))).1,
        }
    }

    fn slot(&self, board: &Board) -> usize {
        let (words, rest) = board.codes().as_chunks();
        let rest = rest.iter().fold(0, |word, &code| word << 8 | u64::from(code));
        let hash = words.iter().fold(mix(rest), |hash, &word| mix(hash ^ u64::from_le_bytes(word)));
        (hash % self.slots.len() as u64) as usize
    }
}
