//! The real program in a pseudo-terminal, with its time and memory read from `/proc`.

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

use crate::pty::{Pty, skirmish};
use crate::{milliseconds, percentile, report};

fn launch(home: &Path, args: &[&str], sign: &str) -> Pty {
    let mut pty = Pty::spawn(skirmish(home, args), 160, 48);
    pty.wait_for(sign);
    pty
}

fn proc_file(pty: &Pty, name: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{name}", pty.child.process_id().unwrap())).unwrap()
}

/// User and system time, in hundredths of a second.
fn processor_ticks(pty: &Pty) -> f64 {
    proc_file(pty, "stat")
        .split(' ')
        .skip(13)
        .take(2)
        .map(|ticks| ticks.parse::<f64>().unwrap())
        .sum()
}

fn peak_mebibytes(pty: &Pty) -> f64 {
    let status = proc_file(pty, "status");
    let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

/// The 99th percentile from a key to its frame. `key` gives each key, and words that only its frame has.
fn key_to_frame(pty: &mut Pty, key: impl Fn(usize) -> (&'static str, String)) -> f64 {
    let samples = (0..500).map(|count| {
        sleep(Duration::from_millis(5));
        let (key, sign) = key(count);
        milliseconds(|| _ = pty.send(key).wait_for(&sign))
    });
    percentile(samples.collect(), 99)
}

fn first_frame(home: &Path) {
    let launches = (0..15).map(|_| {
        let mut pty = None;
        milliseconds(|| pty = Some(launch(home, &[], "q quit")))
    });
    report("Launch to first frame", percentile(launches.collect(), 50), 50.0, "ms");
}

fn idle(home: &Path) {
    const SECONDS: u64 = 5;
    let mut pty = launch(home, &["play", "night-raid", "--seed", "1"], "Round 1");
    pty.send("lll").wait_for("paused");
    sleep(Duration::from_secs(2));
    let (ticks, bytes) = (processor_ticks(&pty), pty.look(|seen| seen.bytes.len()));
    sleep(Duration::from_secs(SECONDS));
    let written = pty.look(|seen| seen.bytes.len()) - bytes;
    let work = format!("Idle in a paused battle for {SECONDS} s, writing {written} bytes");
    report(&work, (processor_ticks(&pty) - ticks) / SECONDS as f64, 1.0, "% of a core");
}

fn watched_battles(home: &Path) {
    let listing =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/scenarios")).unwrap();
    let peaks = listing.map(|file| {
        let mut pty = launch(
            home,
            &["play", file.unwrap().path().to_str().unwrap(), "--seed", "1"],
            "Round 1",
        );
        pty.send("+++").wait_for("Summary");
        sleep(Duration::from_millis(500));
        peak_mebibytes(&pty)
    });
    report(
        "Peak memory in a watched battle, the most of any bundled one",
        peaks.fold(0.0, f64::max),
        30.0,
        "MiB",
    );
}

fn during_analysis(home: &Path) {
    let mut pty = launch(home, &[], "q quit");
    pty.send("6onight-raid\rL2r1..9999\r")
        .wait_for("working")
        .send("\x1b[H")
        .wait_for("health 1 (");
    let time = key_to_frame(&mut pty, |count| ("l", format!("health {} (", count + 2)));
    pty.wait_for("working");
    report("Key to frame while a sweep runs on every core, 99th percentile", time, 16.0, "ms");
}

fn large_roster(home: &Path) {
    let mut pty = launch(home, &[], "q quit");
    pty.send("2Hero\x13").wait_for("Hero against");
    let saved = std::fs::read_dir(home.join("roster")).unwrap().next().unwrap().unwrap().path();
    for number in 1..1_000 {
        std::fs::copy(&saved, saved.with_file_name(format!("{number}.toml"))).unwrap();
    }
    let mut pty = launch(home, &[], "q quit");
    report(
        "Opening a roster of 1,000",
        milliseconds(|| _ = pty.send("7").wait_for("1000 saved")),
        100.0,
        "ms",
    );
    let time = key_to_frame(&mut pty, |count| ("j", format!(" {}/1000", count + 2)));
    report("Scrolling it, 99th percentile", time, 16.0, "ms");
    for number in 1_000..3_000 {
        std::fs::copy(&saved, saved.with_file_name(format!("{number}.toml"))).unwrap();
    }
    let mut pty = launch(home, &[], "q quit");
    pty.send("7/her").wait_for("3000 of 3000");
    let keys = [("z", "Nobody fits"), ("\x7f", "3000 of 3000")];
    let time = key_to_frame(&mut pty, |count| (keys[count % 2].0, keys[count % 2].1.into()));
    report("A key in the filter of a roster of 3,000, 99th percentile", time, 16.0, "ms");
}

pub fn measure() {
    for measurement in [first_frame, idle, watched_battles, during_analysis, large_roster] {
        measurement(TempDir::new().unwrap().path());
    }
}
