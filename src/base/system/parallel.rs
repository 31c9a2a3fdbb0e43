//! Work that is spread over all cores.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

/// Does `work` for every item, on all cores. The results keep the items' order. `progress`
/// hears how many are done.
pub(crate) fn for_each<M: Sync, T: Send>(
    items: &[M],
    progress: &(dyn Fn(usize) + Sync),
    work: impl Fn(&M) -> T + Sync,
) -> Vec<T> {
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let take_all = || {
        let taken = std::iter::from_fn(|| {
            Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < items.len())
        });
        let results = taken.map(|index| (index, work(&items[index])));
        results.inspect(|_| progress(done.fetch_add(1, Ordering::Relaxed) + 1)).collect::<Vec<_>>()
    };
    let helpers = if items.len() > 1 {
        std::thread::available_parallelism().map_or(1, usize::from).min(items.len()) - 1
    } else {
        0
    };
    let mut results = std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, take_all).ok();
        let threads: Vec<_> = (0..helpers).filter_map(spawn).collect();
        let own = take_all();
        threads
            .into_iter()
            .flat_map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .chain(own)
            .collect::<Vec<_>>()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// The same, with no word of its progress.
pub(crate) fn map<M: Sync, T: Send>(items: &[M], work: impl Fn(&M) -> T + Sync) -> Vec<T> {
    for_each(items, &|_| (), work)
}

/// The same for work that uses its item up.
pub(crate) fn consume<M: Send, T: Send>(items: Vec<M>, work: impl Fn(M) -> T + Sync) -> Vec<T> {
    let slots: Vec<_> = items.into_iter().map(|item| Mutex::new(Some(item))).collect();
    let results = map(&slots, |slot| {
        let item = slot.lock().unwrap_or_else(PoisonError::into_inner).take();
        item.map(&work)
    });
    results.into_iter().flatten().collect()
}

/// Does the two side by side.
pub(crate) fn both<T: Send>(one: impl Fn() -> T + Sync, other: impl Fn() -> T + Sync) -> (T, T) {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, &other);
        let first = one();
        let second = match thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => other(),
        };
        (first, second)
    })
}
