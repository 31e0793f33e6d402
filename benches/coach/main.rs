//! Measures the coach against exact best play, for docs/coach.md.
//!
//! `cargo bench --bench coach -- each` also prints every battle.

mod battles;

use skirmish::internals::analysis::solved_chance;
use skirmish::{Method, OddsOptions, Play};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const BATTLES: usize = 50;
const LEAST_GAIN: f64 = 0.05;
const TARGET: f64 = 0.9;
/// A battle that takes longer to solve is passed over.
const SOLVING_MILLISECONDS: u64 = 150;
/// The size of a sample changes how well the coach's chance is known, and not how it plays.
const SAMPLE: u64 = 5_000;

fn main() -> Result<()> {
    let prints_each = std::env::args().any(|word| word == "each");
    let options = OddsOptions::default().play(Play::Best).method(Method::Sample).battles(SAMPLE);
    let (mut shares, mut variance, mut seed) = (Vec::new(), 0.0, 0);
    while shares.len() < BATTLES {
        seed += 1;
        let scenario = battles::battle(seed)?;
        let solve = |play| solved_chance(&scenario, play, SOLVING_MILLISECONDS);
        let Some(automatic) = solve(Play::Auto).filter(|it| 1.0 - it >= LEAST_GAIN) else {
            continue;
        };
        let Some(best) = solve(Play::Best).filter(|it| it - automatic >= LEAST_GAIN) else {
            continue;
        };
        let (coached, gain) = (scenario.odds_with(&options)?.party_wins, best - automatic);
        let share = (coached.chance() - automatic) / gain;
        if prints_each {
            let chance = coached.chance();
            println!("seed {seed}: {automatic:.3} to {chance:.3} of {best:.3}, {share:.2}");
        }
        shares.push(share);
        variance += (coached.margin() / gain).powi(2);
    }
    shares.sort_by(f64::total_cmp);
    let mean = shares.iter().sum::<f64>() / BATTLES as f64;
    let [percent, margin, least] =
        [mean, variance.sqrt() / BATTLES as f64, shares[0]].map(|share| 100.0 * share);
    println!("| Work | Measured | Target |\n|---|---|---|");
    println!(
        "| The coach's share of best play's gain, {BATTLES} battles among {seed} seeds \
         | mean {percent:.1}% ±{margin:.1}, least {least:.0}% | {:.0}%{} |",
        100.0 * TARGET,
        if mean >= TARGET { "" } else { ": **missed**" }
    );
    Ok(())
}
