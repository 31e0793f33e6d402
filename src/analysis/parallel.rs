//! Numbered jobs on several threads, with results that do not depend on how many.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

/// Does the jobs `0..count` and hands each result to `receive`, in order and on this thread,
/// until that breaks. Each thread gets a worker of its own from `hire`.
///
/// No thread waits for another, as it would between batches of a parallel iterator.
pub fn in_order<R: Send, B, W: FnMut(u64) -> R>(
    threads: usize,
    count: u64,
    hire: impl Fn() -> W + Sync,
    mut receive: impl FnMut(R) -> ControlFlow<B>,
) -> Option<B> {
    let next = AtomicU64::new(0);
    let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|job| *job < count);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 1..count.min(threads as u64) {
            let (sender, hire, claim) = (sender.clone(), &hire, &claim);
            // If the system has no thread to give, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let mut work = hire();
                while claim().is_some_and(|job| sender.send((job, work(job))).is_ok()) {}
            });
        }
        drop(sender);

        let mut work = hire();
        let mut early = BTreeMap::new();
        for due in 0..count {
            let result = loop {
                early.extend(results.try_iter());
                if let Some(result) = early.remove(&due) {
                    break result;
                }
                let (job, result) =
                    claim().map(|job| (job, work(job))).or_else(|| results.recv().ok())?;
                early.insert(job, result);
            };
            if let ControlFlow::Break(reason) = receive(result) {
                return Some(reason);
            }
        }
        None
    })
}

/// [`in_order`] for jobs that can fail, until the first that does.
pub fn try_in_order<R: Send, E: Send>(
    threads: usize,
    count: usize,
    work: impl Fn(usize) -> Result<R, E> + Sync,
    mut receive: impl FnMut(R),
) -> Result<(), E> {
    let hire = || |job| work(job as usize);
    let failure = in_order(threads, count as u64, hire, |result| match result.map(&mut receive) {
        Ok(()) => ControlFlow::Continue(()),
        Err(error) => ControlFlow::Break(error),
    });
    failure.map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_up_to_the_first_failure() {
        for threads in [1, 2, 7] {
            let mut seen = Vec::new();
            let work = |job| if job < 500 { Ok(job) } else { Err(job) };
            assert_eq!(try_in_order(threads, 900, work, |job| seen.push(job)), Err(500));
            assert!(seen.into_iter().eq(0..500));
        }
    }
}
