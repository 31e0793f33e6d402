//! Memory, and what it costs to be refused.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::measure::{Result, duration, medians, odds_command, project_file, row, skip};

const NO_PROC: &str = "it reads memory from /proc";

/// Battles that are each too large in another way.
const TOO_LARGE: [(&str, &str); 5] = [
    ("states", include_str!("../../assets/scenarios/the-crimson-court.toml")),
    (
        "dice",
        "party = { damage = '100d1000', hit_points = 1000000 }\nfoes = { damage = '100d1000', hit_points = 1000000 }",
    ),
    ("rolls", "party = {}\nfoes = { creature = 'Witch', count = 4, health = 60 }"),
    (
        "rounds",
        "round_limit = 10000\nparty = { hit_points = 4000, dodge = 95 }\nfoes = { hit_points = 4000, dodge = 95 }",
    ),
    (
        "combatants",
        "party = { count = 100 }\nfoes = { creature = 'Other', health = 99, damage = 'd6', count = 100 }",
    ),
];

/// The most mebibytes that the process has had resident so far.
fn peak_of(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

/// Runs a process to its end, and gives its seconds, its peak memory and its standard error.
pub fn watch(command: &mut Command) -> Result<(f64, f64, String)> {
    let (started, mut peak) = (Instant::now(), 0.0);
    let mut child = command.stderr(Stdio::piped()).spawn()?;
    while child.try_wait()?.is_none() {
        std::thread::sleep(Duration::from_millis(2));
        peak = peak_of(child.id()).unwrap_or(peak);
    }
    let seconds = started.elapsed().as_secs_f64();
    Ok((seconds, peak, String::from_utf8(child.wait_with_output()?.stderr)?))
}

pub fn memory() -> Result<()> {
    let work = "Peak memory of 2,000,000 sampled battles, against 200,000";
    if peak_of(std::process::id()).is_none() {
        skip(work, NO_PROC);
        return Ok(());
    }
    let peak_with = |battles: u32| {
        let flags = format!("--method sample --battles {battles}");
        let mut command = odds_command(&project_file("tests/cases/night-raid.toml"), &flags);
        move || Ok(watch(&mut command)?.1)
    };
    let [many, few] = medians([&mut peak_with(2_000_000), &mut peak_with(200_000)])?;
    let measured = format!("{many:.1} MiB against {few:.1} MiB");
    row(work, &measured, "no growth; under 30 MiB", many < 30.0 && many < 1.1 * few);
    Ok(())
}

/// One run of each, since the worst is what counts.
pub fn refusals() -> Result<()> {
    if peak_of(std::process::id()).is_none() {
        skip("Refusals", NO_PROC);
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("large.toml");
    for flags in ["--method exact", "--play best --method exact"] {
        let (mut slowest, mut largest) = ((0.0, ""), (0.0, ""));
        for (what, text) in TOO_LARGE {
            std::fs::write(&file, text)?;
            let (seconds, peak, error) = watch(&mut odds_command(&file.to_string_lossy(), flags))?;
            if !error.contains("too large") {
                return Err(format!("{flags} did not refuse the case of {what}: {error}").into());
            }
            slowest = if seconds > slowest.0 { (seconds, what) } else { slowest };
            largest = if peak > largest.0 { (peak, what) } else { largest };
        }
        row(
            &format!("A refusal of `{flags}`, worst of five kinds of size"),
            &format!(
                "{} ({}), {:.0} MiB ({})",
                duration(slowest.0),
                slowest.1,
                largest.0,
                largest.1
            ),
            "10 s, 1 GiB",
            slowest.0 <= 10.0 && largest.0 <= 1024.0,
        );
    }
    Ok(())
}
