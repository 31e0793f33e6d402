//! Measures the odds against their targets, and prints the tables of docs/performance.md.
//!
//! `cargo bench --bench odds -- solve sample` runs only the parts that are named.

mod encounter;
mod import;
mod latency;
mod limits;
mod measure;
mod reach;
mod speed;
mod tactics;
mod tuning;
mod verdicts;

use measure::Result;

type Part = (&'static str, fn() -> Result<()>);

const PARTS: [Part; 14] = [
    ("solve", speed::solve),
    ("sample", speed::sample),
    ("reach", reach::reach),
    ("scale", speed::scale),
    ("first-odds", latency::first_odds),
    ("memory", limits::memory),
    ("refusals", limits::refusals),
    ("tuning", tuning::balance_and_sweep),
    ("live", latency::live),
    ("import", import::import),
    ("encounter", encounter::encounter),
    ("verdicts", verdicts::verdicts),
    ("tactics", tactics::cost),
    ("sense", tactics::coach),
];

fn main() -> Result<()> {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|part| !part.starts_with('-')));
    println!("| Work | Measured | Target |\n|---|---|---|");
    let is_wanted = |(name, _): &&Part| named.is_empty() || named.iter().any(|it| it == name);
    PARTS.iter().filter(is_wanted).try_for_each(|(_, part)| part())
}
