//! Timing by medians of interleaved runs, so that a change in the machine's load hits all alike.

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Instant;

use skirmish::Scenario;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 15;

/// One run, which gives the seconds that count.
pub type Contender<'a> = &'a mut dyn FnMut() -> Result<f64>;

pub fn medians<const N: usize>(mut contenders: [Contender; N]) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..RUNS {
        for (contender, times) in contenders.iter_mut().zip(&mut times) {
            times.push(contender()?);
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[RUNS / 2]
    }))
}

pub fn timed<T, E: Into<Box<dyn Error>>>(
    work: impl FnOnce() -> std::result::Result<T, E>,
) -> Result<f64> {
    let started = Instant::now();
    std::hint::black_box(work().map_err(Into::into)?);
    Ok(started.elapsed().as_secs_f64())
}

pub fn project_file(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub fn bundled(name: &str) -> Result<Scenario> {
    Ok(Scenario::bundled(name).ok_or("no such scenario")?)
}

/// `skirmish odds` on a file, with these flags.
pub fn odds_command(file: &str, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skirmish"));
    command.args(["odds", file]).args(flags.split(' ')).stdout(Stdio::null());
    command
}

/// The seconds from starting a process to its successful end.
pub fn timed_process(command: &mut Command) -> Result<f64> {
    timed(|| -> Result<()> { Ok(command.status()?.success().then_some(()).ok_or("it failed")?) })
}

pub fn duration(seconds: f64) -> String {
    match seconds * 1e3 {
        1e3.. => format!("{seconds:.2} s"),
        milliseconds @ 10.0.. => format!("{milliseconds:.0} ms"),
        milliseconds => format!("{milliseconds:.2} ms"),
    }
}

pub fn row(work: &str, measured: &str, target: &str, is_met: bool) {
    println!("| {work} | {measured} | {target}{} |", if is_met { "" } else { ": **missed**" });
}

pub fn skip(work: &str, reason: &str) {
    row(work, &format!("skipped: {reason}"), "", true);
}
