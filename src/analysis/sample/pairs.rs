//! The same battles played twice, before and after a change.

use crate::analysis::estimate::Z_95;

/// Only the pairs that end differently say anything about the change, and with shared dice those
/// are few. So a gain is known far better than the two chances that it lies between.
#[derive(Debug, Clone, Copy, Default)]
pub struct Pairs {
    count: u64,
    gained: u64,
    lost: u64,
}

impl Pairs {
    pub fn add(&mut self, wins_before: bool, wins_after: bool) {
        self.count += 1;
        self.gained += u64::from(wins_after & !wins_before);
        self.lost += u64::from(wins_before & !wins_after);
    }

    pub fn gain(&self) -> f64 {
        (self.gained as f64 - self.lost as f64) / self.count.max(1) as f64
    }

    /// Half the width of the gain's 95% interval. Half a pair of each of the four kinds is added,
    /// so that a change that was never seen to matter still has a margin.
    pub fn margin(&self) -> f64 {
        let (gained, lost) = (self.gained as f64 + 0.5, self.lost as f64 + 0.5);
        let count = self.count as f64 + 2.0;
        Z_95 * (gained + lost - (gained - lost).powi(2) / count).sqrt() / count
    }
}
