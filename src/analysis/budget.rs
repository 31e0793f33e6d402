//! Limits counted in work and bytes, so that an answer never depends on the machine's speed.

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
    pub const GENEROUS: Self = Self::of(3_000, 400);

    pub const fn of(milliseconds: u64, mebibytes: usize) -> Self {
        Self { work: milliseconds * MILLISECOND, bytes: mebibytes * MEBIBYTE }
    }
}

/// An allowance as it is being spent.
pub struct Budget<'a> {
    allowance: Allowance,
    spent: u64,
    next_look: u64,
    cancel: &'a Cancel,
    report: Option<&'a mut dyn FnMut(f64)>,
}

impl<'a> Budget<'a> {
    pub fn new(allowance: Allowance, cancel: &'a Cancel) -> Self {
        Self { allowance, spent: 0, next_look: 0, cancel, report: None }
    }

    /// Tells `report` now and then what share of the work is spent.
    pub fn reporting_to(self, report: &'a mut dyn FnMut(f64)) -> Self {
        Self { report: Some(report), ..self }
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
