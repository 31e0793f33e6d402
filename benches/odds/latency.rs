//! How long a person waits for an answer.

use std::time::Instant;

use skirmish::internals::analysis::{
    Cancel, Difficulty, Progress, SCENARIOS, content, odds, presets, review, roll_opponent,
    sensitivity, showcase,
};
use skirmish::{Battle, Scenario, Side};

use crate::measure::{Result, bundled, duration, medians, row, timed};

/// The bundled scenario that `measure` takes longest over, and how long.
fn slowest(measure: impl Fn(&Scenario) -> Result<f64>) -> Result<(String, f64)> {
    let mut slowest = ("", 0.0);
    for name in SCENARIOS.iter().map(|one| one.name) {
        let scenario = bundled(name)?;
        let [seconds] = medians([&mut || measure(&scenario)])?;
        if seconds > slowest.1 {
            slowest = (name, seconds);
        }
    }
    Ok((format!("{} ({})", duration(slowest.1), slowest.0), slowest.1))
}

pub fn first_odds() -> Result<()> {
    let [quick, _] = presets();
    let (measured, seconds) = slowest(|scenario| {
        let (started, cancel, mut first) = (Instant::now(), Cancel::default(), None);
        let result = odds(&scenario.clone().into(), &quick, &cancel, |progress| {
            if let Progress::EarlySample(_) | Progress::Sampling(..) = progress {
                first.get_or_insert(started.elapsed());
                cancel.cancel();
            }
        });
        Ok(first.map_or_else(|| result.map(|_| started.elapsed()), Ok)?.as_secs_f64())
    })?;
    row("First odds after an edit, slowest bundled scenario", &measured, "100 ms", seconds <= 0.1);
    Ok(())
}

pub fn live() -> Result<()> {
    let (raid, cancel, [_, per_point]) = (bundled("night-raid")?, Cancel::default(), presets());
    let (draft, families) = (raid.to_builder(), &content().families);
    let mut battle = Battle::new(&raid, 1);
    battle.play_to_end();
    let times = medians([
        &mut || timed(|| roll_opponent(&draft, families, Difficulty::Fair, 1, &cancel)),
        &mut || timed(|| showcase(&raid, &cancel)),
        &mut || timed(|| review(&battle, &[Side::Party], &cancel, drop)),
        &mut || timed(|| sensitivity(&raid, &per_point, &cancel, drop)),
    ])?;
    let works = ["Rolling a fair opponent", "Finding battles to watch", "A review", "Sensitivity"];
    for (work, seconds) in works.into_iter().zip(times) {
        row(&format!("{work}, night-raid"), &duration(seconds), "none", true);
    }
    Ok(())
}
