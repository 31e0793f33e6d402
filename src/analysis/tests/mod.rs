mod deeds;
mod exact;
mod field;
mod known_odds;
mod live;
mod moves;
mod rules;
mod sampling;
mod search;
mod tactics;
mod tuning;
mod tuning_moves;

use super::{Method, Odds, OddsOptions, Play};
use crate::domain::model::scenario::Scenario;
use crate::domain::schema::generate::{self, Size};

fn case(name: &str) -> Scenario {
    let path = format!("{}/tests/cases/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    read(&std::fs::read_to_string(path).unwrap())
}

fn read(text: &str) -> Scenario {
    Scenario::from_toml(text).unwrap()
}

/// One hero against one creature of the family Other, each with these keys.
fn duel(top: &str, hero: &str, creature: &str) -> Scenario {
    read(&format!("{top}\nparty = [{{ {hero} }}]\nfoes = [{{ creature = 'Other', {creature} }}]"))
}

/// Two million turns of a hundred dice each, in which nobody is ever hurt.
fn longest_battle() -> Scenario {
    let horde = "count = 100, damage = '100d1000', soak = 1000000";
    duel("round_limit = 10000", horde, &format!("{horde}, health = 1"))
}

fn small_scenarios(count: u64) -> impl Iterator<Item = (u64, Scenario)> {
    (0..count).map(|seed| (seed, generate::scenario(seed, Size::Small)))
}

fn exactly() -> OddsOptions {
    OddsOptions::default().method(Method::Exact)
}

fn by_sampling() -> OddsOptions {
    OddsOptions::default().method(Method::Sample)
}

fn solve(scenario: &Scenario) -> Odds {
    scenario.odds_with(&exactly()).unwrap()
}

fn solve_best(scenario: &Scenario) -> Odds {
    scenario.odds_with(&exactly().play(Play::Best)).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64, what: impl std::fmt::Debug) {
    assert!((found - expected).abs() <= tolerance, "{what:?}: {found} is not {expected}");
}

fn standard_error(chance: f64, battles: u64) -> f64 {
    (chance * (1.0 - chance) / battles as f64).sqrt()
}

/// The standard deviation of the battle's length.
fn length_deviation(odds: &Odds) -> f64 {
    let squared = |(chance, round)| chance * (f64::from(round) - odds.mean_rounds).powi(2);
    odds.lengths.iter().copied().zip(1_u32..).map(squared).sum::<f64>().sqrt()
}
