//! The largest battles that are solved exactly.

use crate::limits::watch;
use crate::measure::{Result, duration, odds_command, project_file, row};
use crate::speed::against;

const GIBIBYTE: f64 = 1024.0;
/// Those of a sample of night-raid that is good to 0.01 points, and the share of them that is timed.
const BATTLES: f64 = 92_500_000.0;
const TIMED_SHARE: f64 = 0.05;

/// The seconds and the mebibytes of one run.
fn solve(case: &str, flags: &str) -> Result<(f64, f64)> {
    let (seconds, peak, error) =
        watch(&mut odds_command(&project_file(&format!("tests/cases/{case}.toml")), flags))?;
    if error.is_empty() { Ok((seconds, peak)) } else { Err(format!("{case}: {error}").into()) }
}

pub fn reach() -> Result<()> {
    let (seconds, peak) = solve("two-rats", "--play best --method exact")?;
    row(
        "two-rats with best play, exact",
        &format!("{}, {peak:.0} MiB", duration(seconds)),
        "under 1 GiB",
        peak < GIBIBYTE,
    );

    let (seconds, peak) = solve("night-raid", "--method exact")?;
    let sampling =
        solve("night-raid", &format!("--method sample --battles {}", BATTLES * TIMED_SHARE))?.0
            / TIMED_SHARE;
    let measured = format!(
        "{}: {:.2} times its time, in {peak:.0} MiB",
        against(seconds, sampling),
        seconds / sampling
    );
    let is_met = seconds <= sampling && peak < GIBIBYTE;
    row(
        "night-raid exact, against sampling it to ±0.01 points",
        &measured,
        "at most 1; under 1 GiB",
        is_met,
    );

    let (mut slowest, mut largest) = (0.0_f64, 0.0_f64);
    for case in ["breath", "ghoul", "healer", "long-day", "own-condition", "three-blows"] {
        let (seconds, peak) = solve(&format!("moves/{case}"), "--method exact")?;
        (slowest, largest) = (slowest.max(seconds), largest.max(peak));
    }
    let measured = format!("{}, {largest:.0} MiB", duration(slowest));
    row("The exact cases with moves, at the most", &measured, "under 1 GiB", largest < GIBIBYTE);
    Ok(())
}
