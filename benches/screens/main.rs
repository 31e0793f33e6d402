//! How quick and how light the screens are. It prints the table of `docs/performance.md`.
#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

#[cfg(target_os = "linux")]
mod live;
#[cfg(target_os = "linux")]
#[path = "../../tests/cli/terminal/pty.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod pty;
mod stage;

use std::time::Instant;

use skirmish::internals::screens::OffscreenBattle;
use skirmish::{Battle, Scenario};
use tempfile::TempDir;

/// 100 against 100 who cannot hurt each other for 10,000 rounds: the longest legal battle.
const ENDLESS: &str =
    "round_limit = 10000\n[[party]]\ncount = 100\nsoak = 99\n[[foes]]\ncount = 100\nsoak = 99";
const LARGEST: &str =
    "[[party]]\ncount = 100\nclass = 'Hunter'\n[[foes]]\ncount = 100\ncreature = 'Monster'";

fn milliseconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

fn percentile(mut samples: Vec<f64>, percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) * percent / 100]
}

fn report(work: &str, measured: f64, limit: f64, unit: &str) {
    println!("| {work} | {measured:.2} {unit} | {limit:.1} {unit} | {:.2} |", measured / limit);
}

/// The median time from `key` to an encoded frame at 200x60, after the keys of `setup`.
fn frame_time(scenario: &str, setup: &str, key: char) -> f64 {
    let battle = Battle::new(&Scenario::from_toml(scenario).unwrap(), 1);
    let home = TempDir::new().unwrap();
    let mut screen = OffscreenBattle::new(battle, 200, 60, home.path()).unwrap();
    setup.chars().for_each(|key| _ = screen.press(key).unwrap());
    percentile((0..501).map(|_| milliseconds(|| _ = screen.press(key).unwrap())).collect(), 50)
}

fn main() {
    println!("| Work | Measured | Limit | Share of the limit |\n|---|---|---|---|");
    let under_way = "l".repeat(300);
    report(
        "A turn and its frame, 100 against 100, at 200x60",
        frame_time(LARGEST, &under_way, 'l'),
        2.0,
        "ms",
    );
    report(
        "The same in the compact view",
        frame_time(LARGEST, &format!("z{under_way}"), 'l'),
        2.0,
        "ms",
    );
    let by_hand = under_way + "tl";
    report(
        "A move selected by hand there, with the intents of 100 foes",
        frame_time(LARGEST, &by_hand, 'j'),
        2.0,
        "ms",
    );
    report("A step back from turn 2,000,000", frame_time(ENDLESS, "e", 'h'), 16.0, "ms");
    report("Scrolling a log of 2,000,000 lines", frame_time(ENDLESS, "eh", 'k'), 16.0, "ms");
    stage::measure();
    #[cfg(target_os = "linux")]
    live::measure();
}
