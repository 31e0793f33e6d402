//! Limits counted in work and bytes, so that an answer never depends on the machine's speed.

use std::panic::resume_unwind;
use std::thread;

use super::cancel::Cancel;
use super::odds::OddsError;

/// Work is counted in units that each take a desktop processor about a nanosecond.
pub const MILLISECOND: u64 = 1_000_000;
pub const MEBIBYTE: usize = 1 << 20;

/// What an exact solution may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Allowance {
    pub work: u64,
    /// Bytes in use. A growing list may reserve as much again.
    pub bytes: usize,
}

impl Allowance {
    /// For an answer that has to be exact.
    pub const GENEROUS: Self = Self::of(60_000, 800);

    pub const fn of(milliseconds: u64, mebibytes: usize) -> Self {
        Self { work: milliseconds * MILLISECOND, bytes: mebibytes * MEBIBYTE }
    }
}

/// An allowance as it is being spent.
pub struct Budget<'a> {
    allowance: Allowance,
    spent: u64,
    next_look: u64,
    threads: usize,
    cancel: &'a Cancel,
    report: Option<&'a mut dyn FnMut(f64)>,
}

impl<'a> Budget<'a> {
    pub fn new(allowance: Allowance, cancel: &'a Cancel) -> Self {
        Self { allowance, spent: 0, next_look: 0, threads: 1, cancel, report: None }
    }

    /// Tells `report` now and then what share of the work is spent.
    pub fn reporting_to(self, report: &'a mut dyn FnMut(f64)) -> Self {
        Self { report: Some(report), ..self }
    }

    /// Lets the work use so many threads. What it comes to, and whether it fits, stays the same.
    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    pub fn cancel(&self) -> &'a Cancel {
        self.cancel
    }

    /// Does `job` with no more than `most` of what is left.
    pub fn within<T>(&mut self, most: Allowance, job: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.allowance;
        let (work, bytes) = (whole.work.min(self.spent + most.work), whole.bytes.min(most.bytes));
        (self.allowance, self.next_look) = (Allowance { work, bytes }, 0);
        let result = job(self);
        self.allowance = whole;
        result
    }

    /// For an attempt that came to nothing, so that another way gets all that it would have had.
    pub fn refund(&mut self, work: u64) {
        (self.spent, self.next_look) = (self.spent - work, 0);
    }

    /// Does two jobs that each get half of what is left: at once, if they `are_long`.
    pub fn in_halves<T: Send, E: Send>(
        &mut self,
        are_long: bool,
        [first, second]: [impl Fn(&mut Budget) -> Result<T, E> + Sync; 2],
    ) -> Result<[T; 2], E> {
        let Allowance { work, bytes } = self.allowance;
        let (half, cancel) = (
            Allowance { work: work.saturating_sub(self.spent) / 2, bytes: bytes / 2 },
            self.cancel,
        );
        let other = || {
            let mut budget = Budget::new(half, cancel);
            (second(&mut budget), budget.spent)
        };
        let (share_before, reporter) = (self.spent as f64 / work as f64, &mut self.report);
        let mut report = |share: f64| {
            reporter.iter_mut().for_each(|it| it(share_before + share * (1.0 - share_before)))
        };
        let mut own = Budget::new(half, cancel).reporting_to(&mut report);
        let (both, other_spent) = thread::scope(|scope| {
            let helper = (are_long && self.threads > 1)
                .then(|| thread::Builder::new().spawn_scoped(scope, other).ok());
            let (first, helper) = (first(&mut own), helper.flatten());
            let finish = || {
                helper
                    .map_or_else(other, |it| it.join().unwrap_or_else(|panic| resume_unwind(panic)))
            };
            match first.map(|first| (first, finish())) {
                Ok((first, (second, spent))) => (second.map(|second| [first, second]), spent),
                Err(error) => (Err(error), 0),
            }
        });
        self.spent += own.spent + other_spent;
        both
    }

    /// The most that may be held.
    pub fn bytes(&self) -> usize {
        self.allowance.bytes
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), OddsError> {
        self.spent += work;
        if self.spent < self.next_look { Ok(()) } else { self.look_up() }
    }

    #[cold]
    fn look_up(&mut self) -> Result<(), OddsError> {
        self.cancel.check()?;
        self.foresee(0.0)?;
        self.next_look = self.allowance.work.min(self.spent + MILLISECOND / 4);
        if let Some(report) = &mut self.report {
            report(self.spent as f64 / self.allowance.work as f64);
        }
        Ok(())
    }

    /// Gives up now if `work` more would be too much.
    pub fn foresee(&self, work: f64) -> Result<(), OddsError> {
        let fits = self.spent as f64 + work < self.allowance.work as f64;
        if fits { Ok(()) } else { Err(OddsError::TooMuchWork) }
    }

    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<(), OddsError> {
        if bytes <= self.allowance.bytes { Ok(()) } else { Err(OddsError::TooMuchMemory) }
    }
}
