//! A chance, how it was found, and the one way to write it.

use std::fmt;

/// Standard errors to either side of a 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// Chances this near to each other are equal: the solver's rounding is all that parts them.
pub const EQUAL: f64 = 1e-11;
/// The least chance that is shown as a figure.
const FINEST: f64 = 0.001;
/// An interval that reaches this far from its chance is written by its ends.
const WIDE: f64 = 0.1;

/// A chance and how sure it is.
///
/// It is shown as `0%` or `100%` only where that is proved, and otherwise as `<0.1%` or `>99.9%`.
/// A sample too small to bear that out shows what it does bear out, such as `>95.3%`.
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

    /// `54.9%` or `31.2% ±0.5`. An interval that is wide, or that runs into 0 or 1, lies unevenly
    /// around the chance, and is given by its ends: `12-88%`, `>95.3%`.
    pub(crate) fn with_margin(&self) -> String {
        let (chance, doubt, (low, high)) = (self.chance(), self.doubt(), self.interval());
        let is_figure = (FINEST..=1.0 - FINEST).contains(&chance);
        let is_even = is_figure && doubt < WIDE && doubt <= chance.min(1.0 - chance);
        if self.is_exact() {
            self.to_string()
        } else if is_even || high <= FINEST || low >= 1.0 - FINEST {
            format!("{self} ±{}", points(doubt))
        } else if !is_figure {
            self.to_string()
        } else if doubt < WIDE && low < FINEST {
            format!("<{:.1}%", tenths(high, f64::ceil))
        } else if doubt < WIDE && high > 1.0 - FINEST {
            format!(">{:.1}%", tenths(low, f64::floor))
        } else if doubt < WIDE {
            format!("{:.1}-{:.1}%", tenths(low, f64::floor), tenths(high, f64::ceil))
        } else {
            format!("{}-{}%", (low * 100.0).floor(), (high * 100.0).ceil())
        }
    }

    /// `54.9% (exact)` or `31.2% ±0.5 (sampled)`.
    pub(crate) fn with_method(&self) -> String {
        format!("{} ({})", self.with_margin(), self.method())
    }
}

/// Wilson's bound, with the correction for continuity that keeps it true for a few battles or hits.
fn lower_end(hits: u64, battles: u64) -> f64 {
    if hits == 0 {
        return 0.0;
    }
    let (x, n, z2) = (hits as f64 - 0.5, battles as f64, Z_95 * Z_95);
    (x + z2 / 2.0 - Z_95 * (x * (n - x) / n + z2 / 4.0).sqrt()) / (n + z2)
}

/// A chance in percent, rounded to a tenth.
fn tenths(chance: f64, round: fn(f64) -> f64) -> f64 {
    round(chance * 1000.0) / 10.0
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
            (_, ..0.1) => f.pad(&format!("<{:.1}%", tenths(self.interval().1, f64::ceil).max(0.1))),
            (_, percent) if percent > 99.9 => {
                f.pad(&format!(">{:.1}%", tenths(self.interval().0, f64::floor).min(99.9)))
            }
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
        assert_eq!(Estimate::sampled(0, 0).with_method(), "0-100% (sampled)");
    }

    #[test]
    fn a_small_sample_claims_only_what_it_shows() {
        for (hits, battles, shown) in [
            (1, 1, ">5.4%"),
            (0, 1, "<94.6%"),
            (1, 2, "2-98%"),
            (100, 100, ">95.3%"),
            (1, 200, "<3.2%"),
            (199, 200, ">96.8%"),
            (15, 20_000, "<0.2%"),
            (0, 100_000, "<0.1% ±0.01"),
        ] {
            assert_eq!(Estimate::sampled(hits, battles).with_margin(), shown);
        }
    }

    #[test]
    fn the_interval_covers_the_truth_at_any_count_and_near_0_and_1_too() {
        for (battles, step) in (1..40).chain([400]).flat_map(|n| (1..=200).map(move |at| (n, at))) {
            let truth = 0.5 * (f64::from(step) / 200.0).powi(3);
            let mut chance_of_hits = (1.0 - truth).powi(battles as i32);
            let mut coverage = 0.0;
            for hits in 0..=battles {
                let (low, high) = Estimate::sampled(hits, battles).interval();
                let (_, mirrored_high) = Estimate::sampled(battles - hits, battles).interval();
                assert!((1.0 - mirrored_high - low).abs() < 1e-12);
                coverage += chance_of_hits * f64::from((low..=high).contains(&truth));
                chance_of_hits *= (battles - hits) as f64 / (hits + 1) as f64;
                chance_of_hits *= truth / (1.0 - truth);
            }
            assert!(coverage > 0.945, "{coverage} at {truth} of {battles}");
        }
    }
}
