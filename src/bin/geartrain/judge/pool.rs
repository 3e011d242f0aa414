//! The one pool of workers. Its results do not depend on how many workers there are, or on which of
//! them finishes first.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::thread;

/// Does `work` on each item, and hands the results to `deliver` in the order of the items. A
/// `Break` is the last result that is delivered, and no item is started after it.
pub fn in_order<T, R: Send>(
    workers: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> ControlFlow<R, R> + Sync,
    mut deliver: impl FnMut(R) + Send,
) {
    let mut waiting = BTreeMap::new();
    let mut due = Some(0);
    let finish = Mutex::new(|index: usize, result: ControlFlow<R, R>| {
        waiting.insert(index, result);
        while let Some(next) = due
            && let Some(result) = waiting.remove(&next)
        {
            due = result.is_continue().then_some(next + 1);
            let (ControlFlow::Break(result) | ControlFlow::Continue(result)) = result;
            deliver(result);
        }
    });
    let queue = Mutex::new(items.fuse().enumerate());
    let is_stopped = AtomicBool::new(false);
    let next = || (!is_stopped.load(Ordering::Relaxed)).then(|| locked(&queue).next())?;
    let worker = || {
        while let Some((index, item)) = next() {
            let result = work(item);
            is_stopped.fetch_or(result.is_break(), Ordering::Relaxed);
            locked(&finish)(index, result);
        }
    };
    thread::scope(|scope| {
        // If the system has no thread to spare, fewer workers do the same work.
        (1..workers).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
}

/// A lock is poisoned only by a panic, which ends the check in any case.
pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no worker panics")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_end_at_the_first_break() {
        let work = |item: u64| {
            thread::sleep(std::time::Duration::from_micros(item * 7919 % 500));
            match item % 40 {
                37 | 38 => ControlFlow::Break(item),
                _ => ControlFlow::Continue(item),
            }
        };
        for workers in [1, 2, 9] {
            let mut delivered = Vec::new();
            in_order(workers, 0.., work, |item| delivered.push(item));
            assert!(delivered.into_iter().eq(0..=37));
        }
    }
}
