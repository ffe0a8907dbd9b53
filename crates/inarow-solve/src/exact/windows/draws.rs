//! What can be seen without a search in a plain game, where a mark never harms its owner.

use super::{MAX_CELLS, Set, Window, members};

/// Beyond this many windows, neither test has a chance worth its cost.
const MOST_WINDOWS: usize = 64;

/// Whether the opponent can spoil every window that needs at most `moves_left` marks.
pub(super) fn can_be_held(windows: &[Window], moves_left: i32, owner_moves: bool) -> bool {
    let (mut open, mut count, mut danger) = ([0; MOST_WINDOWS], 0, 0u64);
    for window in windows.iter().filter(|window| window.needs.count_ones() as i32 <= moves_left) {
        let Some(slot) = open.get_mut(count) else { return false };
        (*slot, count) = (window.needs, count + 1);
        danger += 1 << 32u32.saturating_sub(window.needs.count_ones());
    }
    // Erdős and Selfridge: the sum of 2^-needs is under 1 with the opponent to move, or else under 1/2.
    danger < if owner_moves { 1 << 31 } else { 1 << 32 } || has_pairing(&mut open[..count])
}

/// Looks greedily for disjoint pairs of cells with one in each window, so that every mark has an answer.
fn has_pairing(mut open: &mut [Set]) -> bool {
    while let Some(&tightest) = open.iter().min_by_key(|needs| needs.count_ones()) {
        let pairs = members(tightest)
            .flat_map(|this| members(tightest >> this >> 1).map(move |gap| (2 << gap | 1) << this));
        let gain = |&pair: &Set| {
            let worth = |needs: &Set| [0, -1, 4][(needs & pair).count_ones() as usize];
            open.iter().map(worth).sum::<i32>()
        };
        // In a long window there are too many pairs to weigh.
        let Some(pair) = pairs.take(10).max_by_key(gain) else { return false };
        let mut left = 0;
        for at in 0..open.len() {
            if open[at] & pair != pair {
                open[left] = open[at] & !pair;
                left += 1;
            }
        }
        open = &mut open[..left];
    }
    true
}

/// The cells worth playing: a cell is not, if another lies in all of its windows.
pub(super) fn undominated(lists: [&[Window]; 2]) -> Set {
    let (mut companions, mut moves) = ([Set::MAX; MAX_CELLS], 0);
    for window in lists.into_iter().flatten() {
        moves |= window.needs;
        members(window.needs).for_each(|index| companions[index] &= window.needs);
    }
    for index in members(moves) {
        if companions[index] & moves != 1 << index {
            moves ^= 1 << index;
        }
    }
    moves
}
