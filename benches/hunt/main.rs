//! Measures the depth of the Hunt. docs/hunt.md gives the targets.
//!
//! `cargo bench --bench hunt -- [PART...] [seeds=1-300] [class=Wizard] [moon=1] [assets=FOLDER]`
//!
//! The parts are `plain`, `standard`, `best` and `rewards`, and the default is all. With `assets`
//! the rules are read from that folder, so an edit needs no new build.

#![allow(clippy::unwrap_used, clippy::panic)]

mod policies;
mod rewards;

use std::ops::RangeInclusive;
use std::sync::Arc;

use skirmish::internals::hunt::{Hunt, Outset, Policy, Rules, Sizes, bundled_rules, read_rules};

/// Each class on each seed, with its builds by turns.
struct Field {
    sizes: Sizes,
    classes: Vec<String>,
    seeds: RangeInclusive<u64>,
    moon: u32,
}

impl Field {
    fn begin(&mut self, class: &str, seed: u64) -> Hunt {
        let outset = Outset { class: class.into(), moon: self.moon, seed, ..Outset::default() };
        let outset = outset.with_build_of_its_seed(self.sizes.rules());
        self.sizes.begin(&outset).unwrap()
    }
}

fn rules_in(assets: &str) -> Arc<Rules> {
    let mut paths = vec![format!("{assets}/content.toml").into()];
    for folder in ["moves", "hunt"] {
        let files = std::fs::read_dir(format!("{assets}/{folder}")).unwrap();
        paths.extend(files.map(|file| file.unwrap().path()));
    }
    let text: String = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    read_rules(&text).unwrap_or_else(|error| panic!("{error}")).into()
}

fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

fn main() {
    let args = Vec::from_iter(std::env::args().skip(1).filter(|arg| arg != "--bench"));
    let option = |key: &str| args.iter().find_map(|arg| arg.strip_prefix(key)?.strip_prefix('='));
    let wants =
        |part| args.iter().any(|arg| arg == part) || args.iter().all(|arg| arg.contains('='));
    let rules = option("assets").map_or_else(bundled_rules, rules_in);
    let classes = rules.kits.iter().map(|kit| kit.class_name().to_owned());
    let (first, last) = option("seeds").unwrap_or("1-300").split_once('-').unwrap();
    let mut field = Field {
        classes: classes.filter(|class| option("class").is_none_or(|it| it == class)).collect(),
        sizes: Sizes::new(rules),
        seeds: first.parse().unwrap()..=last.parse().unwrap(),
        moon: option("moon").map_or(1, |moon| moon.parse().unwrap()),
    };
    let all = [("plain", Policy::Plain), ("standard", Policy::Standard), ("best", Policy::Best)];
    for (part, policy) in all.into_iter().filter(|(part, _)| wants(*part)) {
        println!("\n{part}, seeds {first} to {last}");
        policies::report(&mut field, policy);
    }
    if wants("rewards") {
        rewards::report(&mut field);
    }
}
