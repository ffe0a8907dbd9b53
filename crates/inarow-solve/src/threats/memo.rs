//! What one thread remembers of positions, by their hashes of 128 bits. It starts small enough for the processor's
//! cache, and doubles as it fills.

const FIRST_SLOTS: usize = 1 << 10;
/// A hash may lie in any of so many slots.
const WAYS: usize = 4;

#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
struct Slot<T> {
    hash: u128,
    /// Zero if the slot is free. The entry that took least is the first to go.
    work: u32,
    value: T,
}

pub(crate) struct Memo<T> {
    slots: Vec<Slot<T>>,
    most_slots: usize,
    used: usize,
}

impl<T: Copy + Default> Memo<T> {
    pub fn new(bytes: usize) -> Self {
        let most_slots = 1 << (bytes / size_of::<Slot<T>>()).max(FIRST_SLOTS).ilog2();
        Self { slots: vec![Slot::default(); FIRST_SLOTS], most_slots, used: 0 }
    }

    #[inline(always)]
    fn bucket(&self, hash: u128) -> std::ops::Range<usize> {
        let start = hash as usize & (self.slots.len() - WAYS);
        start..start + WAYS
    }

    /// The value, and the work that it took.
    #[inline(always)]
    pub fn get(&self, hash: u128) -> Option<(T, u32)> {
        let slot =
            self.slots[self.bucket(hash)].iter().find(|it| { it.hash } == hash && it.work > 0)?;
        Some((slot.value, slot.work))
    }

    pub fn put(&mut self, hash: u128, value: T, work: u64) {
        if 2 * self.used > self.slots.len() && self.slots.len() < self.most_slots {
            self.double();
        }
        let bucket = self.bucket(hash);
        let slots = self.slots[bucket].iter_mut();
        if let Some(slot) = slots.min_by_key(|it| if { it.hash } == hash { 0 } else { 1 + it.work })
        {
            self.used += usize::from(slot.work == 0);
            *slot = Slot { hash, work: work.clamp(1, (u32::MAX - 1).into()) as u32, value };
        }
    }

    /// Every entry is copied, and the copy that is in the wrong half is freed.
    #[cold]
    fn double(&mut self) {
        let half = self.slots.len();
        self.slots.extend_from_within(..);
        for (at, slot) in self.slots.iter_mut().enumerate() {
            if (slot.hash as usize ^ at) & half != 0 {
                *slot = Slot::default();
            }
        }
    }
}
