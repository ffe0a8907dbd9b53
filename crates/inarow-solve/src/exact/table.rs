//! Bounds that have been proven, by position, shared among threads.
//!
//! ```text
//! word 0   the key's first half, XOR word 1, so that half of another thread's write matches no key
//! word 1   40 more bits of key | 6 bits of effort | 9 bits of upper bound | 9 bits of lower bound
//! ```
//!
//! A key is a fingerprint of 104 bits, so two positions never meet in practice. The table starts small
//! enough for the processor's cache, and doubles in place as it fills.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::Simd;

use crate::chance::mix;

const FIRST_BUCKETS: usize = 1 << 11;
const DATA_BITS: u32 = 24;
/// Scores lie strictly within this.
pub(crate) const INFINITY: i32 = 255;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Key(pub u64, u64);

impl Key {
    #[inline(always)]
    pub fn new(this: u64, that: u64) -> Self {
        let that = mix(that.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        Self(mix(this ^ that), (that >> DATA_BITS | 1) << DATA_BITS)
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; 4]);

pub(crate) struct Table {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    /// How often something was stored.
    pub stores: u64,
}

impl Table {
    pub fn new(megabytes: usize) -> Self {
        let most = (megabytes.saturating_mul(1 << 20) / size_of::<Bucket>()).max(FIRST_BUCKETS);
        let mut table = Self { buckets: Vec::new(), most_buckets: 1 << most.ilog2(), stores: 0 };
        table.clear();
        table
    }

    pub fn clear(&mut self) {
        self.buckets.clear();
        self.buckets.resize_with(FIRST_BUCKETS, Bucket::default);
        self.stores = 0;
    }

    /// How many more stores it should take before it grows again. It grows now if it is due to.
    pub fn make_room(&mut self, interrupted: impl Fn() -> bool) -> u64 {
        if self.buckets.len() < self.most_buckets && self.stores >= 2 * self.buckets.len() as u64 {
            self.grow(interrupted);
        }
        match self.buckets.len() {
            full if full == self.most_buckets => u64::MAX,
            buckets => (2 * buckets as u64).saturating_sub(self.stores),
        }
    }

    /// Doubles, unless `interrupted` says first that there is no time for it.
    fn grow(&mut self, interrupted: impl Fn() -> bool) {
        let old = self.buckets.len();
        // Untouched pages cost nothing, and one allocation spares a copy at each doubling.
        let wanted = if old < 1 << 14 { 2 * old } else { self.most_buckets };
        if self
            .buckets
            .try_reserve_exact(wanted - old)
            .or_else(|_| self.buckets.try_reserve_exact(old))
            .is_err()
        {
            self.most_buckets = old;
            return;
        }
        for index in 0..old {
            if index % (1 << 14) == 0 && index > 0 && interrupted() {
                return self.buckets.truncate(old);
            }
            let mut upper = Bucket::default();
            for (entry, moved) in self.buckets[index].0.iter_mut().zip(&mut upper.0) {
                if (*entry[0].get_mut() ^ *entry[1].get_mut()) as usize & old != 0 {
                    std::mem::swap(entry, moved);
                }
            }
            self.buckets.push(upper);
        }
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[key.0 as usize & (self.buckets.len() - 1)]
    }

    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, _simd: S, _key: Key) {
        // WebAssembly has no hint, but a load that nothing waits for also starts the fetch.
        #[cfg(target_arch = "wasm32")]
        std::hint::black_box(self.bucket(_key).0[0][0].load(Relaxed));
        #[cfg(target_arch = "x86_64")]
        {
            use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            fearless_simd::kernel!(
                #[inline(always)]
                fn hint(sse2: Sse2, bucket: &Bucket) {
                    _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(bucket).cast());
                }
            );
            if let Some(sse2) = _simd.level().as_sse2() {
                hint(sse2, self.bucket(_key));
            }
        }
    }

    /// The least and the most that the score can be.
    #[inline(always)]
    pub fn bounds(&self, key: Key) -> (i32, i32) {
        let mut data = 0;
        for [first, second] in &self.bucket(key).0 {
            let (first, second) = (first.load(Relaxed), second.load(Relaxed));
            let differs = (first ^ second ^ key.0) | (second ^ key.1) >> DATA_BITS;
            data = std::hint::select_unpredictable(differs == 0, second, data);
        }
        ((data & 511) as i32 - INFINITY, INFINITY - (data >> 9 & 511) as i32)
    }

    /// Takes the place of the same position, or else of the one that took the fewest nodes.
    #[inline(always)]
    pub fn store(&self, key: Key, (lower, upper): (i32, i32), nodes: u64) {
        let (bucket, mut least) = (&self.bucket(key).0, u64::MAX);
        for (index, [first, second]) in bucket.iter().enumerate() {
            let (first, second) = (first.load(Relaxed), second.load(Relaxed));
            let effort = if first ^ second == key.0 { 0 } else { 1 + (second >> 18 & 63) };
            least = least.min(effort << 2 | index as u64);
        }
        let effort = u64::from(64 - nodes.leading_zeros()).min(63);
        let second =
            key.1 | effort << 18 | ((INFINITY - upper) as u64) << 9 | (lower + INFINITY) as u64;
        let entry = &bucket[least as usize & 3];
        entry[0].store(key.0 ^ second, Relaxed);
        entry[1].store(second, Relaxed);
    }
}
