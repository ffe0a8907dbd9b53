use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use inarow_solve::Search;

/// A search that stops after its limit has been looked at so many times, whatever the machine.
pub fn counted<T>(looks: usize, work: impl FnOnce(&Search<'_>) -> T) -> T {
    let looked = AtomicUsize::new(0);
    let interrupt = || looked.fetch_add(1, Relaxed) >= looks;
    let mut search = Search::default();
    search.interrupt = Some(&interrupt);
    work(&search)
}
