//! Sweeps and balancing for programs, by the paths that `--vary` takes.

use std::ops::RangeInclusive;

use super::axis::{Axis, Span};
use super::balance::balance;
use super::error::TuningError;
use super::knob::Knob;
use super::lookup::LookupError;
use super::sweep::{Point, sweep};
use crate::analysis::cancel::Cancel;
use crate::analysis::estimate::Estimate;
use crate::analysis::options::OddsOptions;
use crate::domain::model::scenario::Scenario;

/// Why a number of a scenario cannot be varied as was asked. For a path that names no number, its
/// message lists those that it could mean.
///
/// ```
/// let duel = skirmish::Scenario::bundled("dragon-duel").unwrap();
/// let error = duel.varied("Dragon.helth", 50).unwrap_err();
/// assert!(error.to_string().ends_with("Dragon.health"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct VaryError(Cause);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Path(#[from] LookupError),
    #[error(transparent)]
    Tuning(#[from] TuningError),
    #[error("the target must be a chance from 0 to 1")]
    Target,
}

fn failure(cause: impl Into<Cause>) -> VaryError {
    VaryError(cause.into())
}

/// The odds with one value of a varied number.
///
/// ```
/// use skirmish::{OddsOptions, Scenario};
///
/// let duel = Scenario::bundled("dragon-duel").unwrap();
/// let points = duel.sweep("Dragon.health", 40..=90, 25, &OddsOptions::default())?;
/// assert!(points.iter().map(|point| point.value).eq([40, 65, 90]));
/// assert!(points[0].party_wins.chance() > points[2].party_wins.chance());
/// # Ok::<(), skirmish::VaryError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SweepPoint {
    /// The number's value.
    pub value: i64,
    /// The chance that the party wins.
    pub party_wins: Estimate,
    /// The chance that the foes win.
    pub foes_win: Estimate,
    /// The chance that the round limit comes first.
    pub draw: Estimate,
    /// The mean number of rounds.
    pub mean_rounds: f64,
}

fn public(point: Point) -> SweepPoint {
    let Point { values, party_wins, foes_win, draw, mean_rounds, .. } = point;
    SweepPoint { value: values[0], party_wins, foes_win, draw, mean_rounds }
}

impl Scenario {
    /// The paths of the numbers that play a part, such as `Ghoul.Claws.to_hit`.
    pub fn paths(&self) -> Vec<String> {
        Knob::all(self).into_iter().map(|knob| knob.path(self)).collect()
    }

    /// The same scenario with the number at `path` set to `value`. `docs/balancing.md` explains
    /// paths.
    pub fn varied(&self, path: &str, value: i64) -> Result<Self, VaryError> {
        Knob::find(self, path).map_err(failure)?.apply(self, value).map_err(failure)
    }

    /// The odds with the number at `path` set to every `step`th of `values`, and to the last.
    /// `options` hold for each value, and sampled values share their dice.
    pub fn sweep(
        &self,
        path: &str,
        values: RangeInclusive<i64>,
        step: u32,
        options: &OddsOptions,
    ) -> Result<Vec<SweepPoint>, VaryError> {
        let knob = Knob::find(self, path).map_err(failure)?;
        let span = Span::new(*values.start(), *values.end(), step.into());
        let axis = Axis { knob, span: span.map_err(|error| failure(TuningError::from(error)))? };
        let swept = sweep(self, &[axis], options, &Cancel::default(), |_| ()).map_err(failure)?;
        Ok(swept.points.into_iter().map(public).collect())
    }

    /// Searches outward from the number at `path` for the value that brings the party's chance
    /// nearest to `target`, from 0 to 1. The chance that it finds may be far from a target that is
    /// out of reach. Chances move in uneven steps, so only a sweep is sure to miss no value.
    ///
    /// ```
    /// use skirmish::{OddsOptions, Scenario};
    ///
    /// let duel = Scenario::bundled("dragon-duel").unwrap();
    /// let fair = duel.balance("Dragon.health", 0.5, &OddsOptions::default())?;
    /// let odds = duel.varied("Dragon.health", fair.value)?.odds();
    /// assert!((odds.party_wins.chance() - 0.5).abs() < 0.1);
    /// # Ok::<(), skirmish::VaryError>(())
    /// ```
    pub fn balance(
        &self,
        path: &str,
        target: f64,
        options: &OddsOptions,
    ) -> Result<SweepPoint, VaryError> {
        if !(0.0..=1.0).contains(&target) {
            return Err(failure(Cause::Target));
        }
        let knob = Knob::find(self, path).map_err(failure)?;
        let found = balance(self, knob, None, target, options, &Cancel::default(), drop);
        Ok(public(found.map_err(failure)?.odds))
    }
}
