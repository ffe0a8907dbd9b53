//! Hashes, and the chance that is made from them.

/// Spreads the bits of a number, one to one.
#[inline(always)]
pub(crate) fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    value ^ value >> 32
}

/// Two words that stand for a wide set of cells, and for nothing else.
#[inline(always)]
pub(crate) fn mix_wide(bits: u128, salt: u64) -> [u64; 2] {
    let high = mix(mix((bits >> 64) as u64 ^ salt));
    let low = mix(mix(bits as u64 ^ high));
    [low, mix(low.rotate_left(23) ^ high)]
}

/// Chance that depends only on its seed.
pub(crate) struct Dice(pub u64);

impl Dice {
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        ((u128::from(mix(mix(self.0))) * u128::from(count)) >> 64) as u64
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len() as u64) as usize).copied()
    }
}
