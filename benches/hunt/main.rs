//! Measures the depth of the Hunt. docs/hunt.md gives the targets.
//!
//! `cargo bench --bench hunt -- [PART...] [seeds=1-300] [class=Wizard] [moon=1] [assets=FOLDER]`
//!
//! The parts are `plain`, `standard`, `sensible`, `best`, `turns`, `doubt`, `packs`, `first` and
//! `rewards`. The default is the first four. With `assets` the rules are read from that folder, so an edit
//! needs no new build. `thought=4000` gives the coach so many microseconds for each choice.

#![allow(clippy::unwrap_used, clippy::panic)]

mod doubt;
mod packs;
mod policies;
mod rewards;
mod turns;

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use skirmish::internals::hunt::{
    Hunt, Outset, Patience, Policy, Rulebook, bundled_rules, read_rules,
};

/// Each class on each seed, with its builds by turns.
struct Entrants {
    rules: Arc<Rulebook>,
    classes: Vec<String>,
    seeds: RangeInclusive<u64>,
    moon: u32,
}

impl Entrants {
    fn of_class(&self, class: &str) -> impl Iterator<Item = Hunt> {
        self.seeds.clone().map(move |seed| {
            let outset = Outset { class: class.into(), moon: self.moon, seed, ..Outset::default() };
            outset.with_build_of_its_seed(&self.rules).begin(Arc::clone(&self.rules)).unwrap()
        })
    }

    fn all(&self) -> impl Iterator<Item = Hunt> {
        self.classes.iter().flat_map(|class| self.of_class(class))
    }
}

/// The TOML files in a folder and below it, joined.
fn text_in(path: &Path) -> String {
    if path.is_file() {
        let is_toml = path.extension().is_some_and(|it| it == "toml");
        return if is_toml { std::fs::read_to_string(path).unwrap() } else { String::new() };
    }
    let mut paths = Vec::from_iter(std::fs::read_dir(path).unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    paths.iter().map(|path| text_in(path)).collect()
}

fn rules_in(assets: &str) -> Arc<Rulebook> {
    let parts = ["content.toml", "moves/conditions.toml", "hunt"];
    let text = parts.map(|part| text_in(&Path::new(assets).join(part))).concat();
    read_rules(&text).unwrap_or_else(|error| panic!("{error}")).into()
}

fn percent(part: usize, whole: usize) -> String {
    format!("{:.0}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// With its count, and its 95% margin.
fn measured(part: usize, whole: usize) -> String {
    let share = (part as f64 + 2.0) / (whole as f64 + 4.0);
    let margin = 196.0 * (share * (1.0 - share) / (whole as f64 + 4.0)).sqrt();
    format!("{:.1}% ±{margin:.1} ({part} of {whole})", 100.0 * part as f64 / whole.max(1) as f64)
}

fn main() {
    let args = Vec::from_iter(std::env::args().skip(1).filter(|arg| arg != "--bench"));
    let option = |key: &str| args.iter().find_map(|arg| arg.strip_prefix(key)?.strip_prefix('='));
    let is_named = |part: &str| args.iter().any(|arg| arg == part);
    let rules = option("assets").map_or_else(bundled_rules, rules_in);
    let classes = rules.kits.iter().map(|kit| kit.class_name().to_owned());
    let (first, last) = option("seeds").unwrap_or("1-300").split_once('-').unwrap();
    let entrants = Entrants {
        classes: classes.filter(|class| option("class").is_none_or(|it| it == class)).collect(),
        seeds: first.parse().unwrap()..=last.parse().unwrap(),
        moon: option("moon").map_or(1, |moon| moon.parse().unwrap()),
        rules,
    };
    let thought = option("thought").map(|it| Patience::of_microseconds(0, it.parse().unwrap()));
    let best = thought.map_or(Policy::BEST, Policy::Coached);
    let policies = [Policy::Plain, Policy::Standard, Policy::Sensible, best];
    for (part, policy) in ["plain", "standard", "sensible", "best"].into_iter().zip(policies) {
        if is_named(part) || args.iter().all(|arg| arg.contains('=')) {
            println!("\n{part}, seeds {first} to {last}");
            policies::report(&entrants, policy);
        }
    }
    if is_named("turns") {
        turns::report(&entrants, thought.unwrap_or(turns::THOUGHT));
    }
    if is_named("doubt") {
        doubt::report(&entrants, thought.unwrap_or(Patience::ASKED));
    }
    if is_named("packs") {
        packs::report(&entrants);
    }
    if is_named("first") {
        packs::report_first_night(&entrants);
    }
    if is_named("rewards") {
        rewards::report(&entrants);
    }
}
