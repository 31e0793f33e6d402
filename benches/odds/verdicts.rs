//! What a verdict and a report on 4 against 7 cost, in sampled battles of the same fight.

use std::process::{Command, Stdio};

use crate::measure::{Result, duration, medians, project_file, row, timed_process};

const BATTLES: u32 = 100_000;

pub fn verdicts() -> Result<()> {
    let (home, fight) = (tempfile::tempdir()?, project_file("benches/odds/ambush.toml"));
    let skirmish = |command: &str, flags: &[&str]| {
        let mut process = Command::new(env!("CARGO_BIN_EXE_skirmish"));
        process.args([command, &fight, "--threads", "1"]).args(flags);
        process.env("SKIRMISH_HOME", home.path()).stdout(Stdio::null());
        process
    };
    let mut sample = skirmish("odds", &["--method", "sample", "--battles", &BATTLES.to_string()]);
    let (mut danger, mut report) = (skirmish("danger", &[]), skirmish("report", &[]));
    let [sampling, judging, reporting] = medians([
        &mut || timed_process(&mut sample),
        &mut || timed_process(&mut danger),
        &mut || timed_process(&mut report),
    ])?;
    for (name, seconds, most) in [("danger", judging, 150), ("report", reporting, 600)] {
        let thousands = seconds / sampling * f64::from(BATTLES) / 1e3;
        let work = format!("`{name}` on 4 against 7, in sampled battles of that fight");
        let measured = format!("{}: {thousands:.0},000", duration(seconds));
        row(&work, &measured, &format!("at most {most},000"), thousands <= f64::from(most));
    }
    Ok(())
}
