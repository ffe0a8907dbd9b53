//! What counts in the order of moves under gravity. The example `fit_drops` fits it, and puts a module of its
//! own in this one's place.

/// Each is for one cell:
/// 1. a threat that is not just above one of the opponent's;
/// 2. more for one on a row that its owner gets in the end;
/// 3. more for one just under another;
/// 4. a cell of such a row that would make three;
/// 5. less for a threat that is blocked at once;
/// 6. less for a safe reply.
#[inline(always)]
pub(crate) const fn drop_weights() -> [u32; 6] {
    [22, 12, 22, 1, 1, 4]
}
