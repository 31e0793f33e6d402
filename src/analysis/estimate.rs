//! A chance, how it was found, and the one way to write it.

use std::fmt;

/// Standard errors to either side of a 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// Chances this near to each other are equal: the solver's rounding is all that parts them.
pub const EQUAL: f64 = 1e-11;

/// A chance and how sure it is.
///
/// It is shown as `0%` or `100%` only where that is proved, and otherwise as `<0.1%` or `>99.9%`.
///
/// ```
/// let odds = skirmish::Scenario::bundled("dragon-duel").unwrap().odds();
/// assert_eq!(odds.party_wins.to_string(), "54.9%");
/// assert_eq!(odds.draw.to_string(), "<0.1%");
/// assert!(odds.draw.is_exact() && !odds.draw.is_proved());
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate(Evidence);

#[derive(Debug, Clone, Copy, PartialEq)]
enum Evidence {
    /// Every way that the battle can go agrees.
    Proved(bool),
    Solved(f64),
    Sampled {
        hits: u64,
        battles: u64,
    },
}

impl Estimate {
    pub(crate) fn proved(happens: bool) -> Self {
        Self(Evidence::Proved(happens))
    }

    /// An exact chance. The flags say whether any course of the battle might lead either way.
    pub(crate) fn solved(chance: f64, may_happen: bool, may_fail: bool) -> Self {
        match (may_happen, may_fail) {
            (true, true) => Self(Evidence::Solved(chance.clamp(0.0, 1.0))),
            (happens, _) => Self::proved(happens),
        }
    }

    pub(crate) fn sampled(hits: u64, battles: u64) -> Self {
        Self(Evidence::Sampled { hits, battles })
    }

    /// The chance, from 0 to 1.
    pub fn chance(&self) -> f64 {
        match self.0 {
            Evidence::Proved(happens) => f64::from(happens),
            Evidence::Solved(chance) => chance,
            Evidence::Sampled { battles: 0, .. } => 0.5,
            Evidence::Sampled { hits, battles } => hits as f64 / battles as f64,
        }
    }

    /// Whether it was solved, with an error below 1e-9, and not sampled.
    pub fn is_exact(&self) -> bool {
        self.battles().is_none()
    }

    /// Whether it is 0 or 1 because the battle cannot go any other way.
    pub fn is_proved(&self) -> bool {
        matches!(self.0, Evidence::Proved(_))
    }

    /// How many battles it was sampled from, unless it is exact.
    pub fn battles(&self) -> Option<u64> {
        match self.0 {
            Evidence::Sampled { battles, .. } => Some(battles),
            _ => None,
        }
    }

    /// The two ends of its 95% interval, which are the chance itself where that is exact.
    pub fn interval(&self) -> (f64, f64) {
        match self.0 {
            Evidence::Sampled { hits, battles } => {
                (lower_end(hits, battles), 1.0 - lower_end(battles - hits, battles))
            }
            _ => (self.chance(), self.chance()),
        }
    }

    /// Half the width of its 95% interval.
    pub fn margin(&self) -> f64 {
        let (low, high) = self.interval();
        (high - low) / 2.0
    }

    /// How far the further end of its interval lies. Near 0 and 1 that is more than the margin.
    pub(crate) fn doubt(&self) -> f64 {
        let (low, high) = self.interval();
        (high - self.chance()).max(self.chance() - low)
    }

    /// `exact` or `sampled`.
    pub(crate) fn method(&self) -> &'static str {
        if self.is_exact() { "exact" } else { "sampled" }
    }

    /// `54.9%` or `31.2% ±0.5`.
    pub(crate) fn with_margin(&self) -> String {
        if self.is_exact() {
            self.to_string()
        } else {
            format!("{self} ±{}", points(self.margin()))
        }
    }

    /// `54.9% (exact)` or `31.2% ±0.5 (sampled)`.
    pub(crate) fn with_method(&self) -> String {
        format!("{} ({})", self.with_margin(), self.method())
    }
}

/// Wilson's bound. For the first few hits it is too high, and Poisson's takes its place.
fn lower_end(hits: u64, battles: u64) -> f64 {
    const POISSON: [f64; 4] = [0.0, 0.051_293, 0.355_362, 0.817_691];
    if hits == 0 {
        return 0.0;
    }
    let (x, n, z2) = (hits as f64, battles as f64, Z_95 * Z_95);
    let wilson = (x + z2 / 2.0 - Z_95 * (x * (n - x) / n + z2 / 4.0).sqrt()) / (n + z2);
    POISSON.get(hits as usize).map_or(wilson, |expected| wilson.min(expected / n))
}

/// A margin in percentage points, never rounded to nothing.
pub fn points(margin: f64) -> String {
    match margin * 100.0 {
        points if points >= 9.95 => format!("{points:.0}"),
        points if points >= 0.095 => format!("{points:.1}"),
        points => format!("{:.2}", points.max(0.01)),
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0, self.chance() * 100.0) {
            (Evidence::Proved(_), percent) => f.pad(&format!("{percent}%")),
            (_, percent) if percent < 0.1 => f.pad("<0.1%"),
            (_, percent) if percent > 99.9 => f.pad(">99.9%"),
            (_, percent) => f.pad(&format!("{percent:.1}%")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_proof_shows_as_0_or_100() {
        assert_eq!(Estimate::solved(0.0, false, true).to_string(), "0%");
        assert_eq!(Estimate::solved(0.999_999, true, false).to_string(), "100%");
        assert_eq!(Estimate::solved(0.0, true, true).to_string(), "<0.1%");
        assert_eq!(Estimate::solved(1.0, true, true).to_string(), ">99.9%");
        assert_eq!(Estimate::sampled(0, 10_000).to_string(), "<0.1%");
        assert_eq!(Estimate::sampled(10_000, 10_000).to_string(), ">99.9%");
    }

    #[test]
    fn a_figure_says_how_it_was_found() {
        assert_eq!(Estimate::solved(0.548_65, true, true).with_method(), "54.9% (exact)");
        assert_eq!(Estimate::sampled(10_000, 32_000).with_method(), "31.2% ±0.5 (sampled)");
        assert_eq!(Estimate::sampled(0, 0).with_method(), "50.0% ±50 (sampled)");
    }

    #[test]
    fn the_interval_covers_the_truth_near_0_and_1_too() {
        const BATTLES: u64 = 400;
        for step in 1..=500 {
            let truth = 0.5 * (f64::from(step) / 500.0).powi(3);
            let mut chance_of_hits = (1.0 - truth).powi(BATTLES as i32);
            let mut coverage = 0.0;
            for hits in 0..BATTLES {
                let (low, high) = Estimate::sampled(hits, BATTLES).interval();
                let (_, mirrored_high) = Estimate::sampled(BATTLES - hits, BATTLES).interval();
                assert!((1.0 - mirrored_high - low).abs() < 1e-12);
                coverage += chance_of_hits * f64::from((low..=high).contains(&truth));
                chance_of_hits *= (BATTLES - hits) as f64 / (hits + 1) as f64;
                chance_of_hits *= truth / (1.0 - truth);
            }
            assert!(coverage > 0.925, "{coverage} at {truth}");
        }
    }
}
