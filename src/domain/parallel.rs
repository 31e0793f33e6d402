//! Numbered jobs on several threads, with results that do not depend on how many.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

/// How many jobs, for each thread, may be begun and not yet received. A cancelled job returns at
/// once, so without this bound the results would pile up faster than they are taken.
const LEAD: usize = 64;

/// Does the jobs `0..count` and hands each result to `receive`, in order and on this thread,
/// until that breaks. Each thread gets a worker of its own from `hire`.
///
/// A thread waits for another only when it is far ahead, not between batches as in a parallel
/// iterator.
pub fn in_order<R: Send + 'static, B, W: FnMut(u64) -> R>(
    threads: usize,
    count: u64,
    hire: impl Fn() -> W + Sync,
    mut receive: impl FnMut(R) -> ControlFlow<B>,
) -> Option<B> {
    let mut reason = None;
    let hire = || -> Worker<'_> {
        let mut work = hire();
        Box::new(move |job| Box::new(work(job)))
    };
    share_out(threads, count, &hire, &mut |result| {
        reason = result.downcast().ok().and_then(|result| receive(*result).break_value());
        reason.is_none()
    });
    reason
}

type Boxed = Box<dyn Any + Send>;
type Worker<'a> = Box<dyn FnMut(u64) -> Boxed + 'a>;

/// It knows no types, since threads and channels are slow to compile anew for each caller.
fn share_out<'a>(
    threads: usize,
    count: u64,
    hire: &(dyn Fn() -> Worker<'a> + Sync),
    wants_more: &mut dyn FnMut(Boxed) -> bool,
) -> Option<()> {
    let threads = count.min(threads as u64).max(1) as usize;
    let next = AtomicU64::new(0);
    let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|job| *job < count);
    thread::scope(|scope| {
        // A job takes a place before it is claimed, and gives it up when its result is received.
        let (take_place, places) = mpsc::sync_channel(LEAD * threads);
        let (sender, results) = mpsc::sync_channel(LEAD * threads);
        for _ in 1..threads {
            let (take_place, sender) = (take_place.clone(), sender.clone());
            let (hire, claim) = (&hire, &claim);
            // If the system has no thread to give, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let mut work = hire();
                while let Some(job) = take_place.send(()).ok().and_then(|()| claim()) {
                    // A panic is passed on, or the others would wait for this result for ever.
                    let result = catch_unwind(AssertUnwindSafe(|| work(job)));
                    if sender.send((job, result)).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);

        let mut work = hire();
        let mut early = BTreeMap::new();
        for due in 0..count {
            let result = loop {
                if let Some(result) = early.remove(&due) {
                    break result;
                }
                let own = || take_place.try_send(()).ok().and_then(|()| claim());
                let (job, result) = (results.try_recv().ok())
                    .or_else(|| own().map(|job| (job, Ok(work(job)))))
                    .or_else(|| results.recv().ok())?;
                early.insert(job, result.unwrap_or_else(|panic| resume_unwind(panic)));
            };
            wants_more(result).then_some(())?;
            let _ = places.try_recv();
        }
        Some(())
    })
}

/// [`in_order`] for jobs that can fail, until the first that does.
pub fn try_in_order<R: Send + 'static, E: Send + 'static>(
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

    #[test]
    fn quick_workers_stay_within_their_lead_of_a_slow_receiver() {
        let begun = AtomicU64::new(0);
        let hire = || |_| begun.fetch_add(1, Ordering::Relaxed);
        in_order(4, u64::MAX, hire, |_| {
            thread::sleep(std::time::Duration::from_millis(50));
            ControlFlow::Break(())
        });
        assert!(begun.into_inner() <= 4 * LEAD as u64);
    }

    #[test]
    #[should_panic(expected = "a fault")]
    fn a_panic_in_a_job_reaches_the_caller() {
        let hire = || |job| assert!(job != 100, "a fault");
        in_order(4, u64::MAX, hire, |()| ControlFlow::<()>::Continue(()));
    }
}
