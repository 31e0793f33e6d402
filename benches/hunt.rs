//! Measures the Hunt: its curve, how often each way of playing wins, and how soon a night appears.
//!
//! `cargo bench --bench hunt -- curve standard best greedy night` runs only the parts that are
//! named. For tuning, `rules=FILE` reads other rules and `seeds=1001-1600` plays other seeds.

use std::error::Error;
use std::ops::RangeInclusive;
use std::time::Instant;

use rayon::prelude::*;
use skirmish::internals::hunt::{
    Ending, Hunt, Rank, Reward, Rules, Stage, advance_hunt, hunt_rules, quick_options, read_rules,
};
use skirmish::{Method, OddsOptions, Play, Player};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const SEEDS: &str = "1-300";
const TIMED_SEEDS: RangeInclusive<u64> = 1..=10;

/// The hunts to measure.
struct Trial {
    rules: Rules,
    seeds: RangeInclusive<u64>,
}

impl Trial {
    fn of(settings: &[String]) -> Result<Self> {
        let setting = |key| settings.iter().find_map(|setting| setting.strip_prefix(key));
        let rules = match setting("rules=") {
            Some(path) => read_rules(&std::fs::read_to_string(path)?)?,
            None => hunt_rules().clone(),
        };
        let seeds = setting("seeds=").unwrap_or(SEEDS);
        let (first, last) = seeds.split_once('-').ok_or("give seeds as FIRST-LAST")?;
        Ok(Self { rules, seeds: first.parse()?..=last.parse()? })
    }

    fn classes(&self) -> impl Iterator<Item = &str> {
        self.rules.kits.iter().map(|kit| kit.class_name())
    }

    fn hunts(&self, class: &str) -> Result<Vec<Hunt>> {
        self.seeds.clone().map(|seed| Ok(Hunt::new(&self.rules, None, class, seed)?)).collect()
    }

    fn every_class(&self) -> Result<Vec<Hunt>> {
        Ok(self.classes().map(|class| self.hunts(class)).collect::<Result<Vec<_>>>()?.concat())
    }
}

fn main() -> Result<()> {
    let args = std::env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    let (settings, named): (Vec<_>, Vec<_>) = args.partition(|arg| arg.contains('='));
    let trial = Trial::of(&settings)?;
    println!("Seeds {} to {}\n", trial.seeds.start(), trial.seeds.end());
    let wants = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    if wants("curve") {
        curve(&trial)?;
    }
    let standard = wants("standard").then(|| wins(&trial, "standard", Play::Auto)).transpose()?;
    let best = wants("best").then(|| wins(&trial, "best", Play::Best)).transpose()?;
    if let Some((standard, best)) = standard.zip(best) {
        println!("best wins {:.1} points more (target: at least 15)\n", best - standard);
    }
    if wants("greedy") {
        greedy(&trial)?;
    }
    if wants("night") {
        next_night(&Trial { seeds: TIMED_SEEDS, ..trial })?;
    }
    Ok(())
}

fn percent<T>(items: &[T], is_counted: impl Fn(&T) -> bool) -> f64 {
    100.0 * items.iter().filter(|item| is_counted(item)).count() as f64 / items.len() as f64
}

/// Plays `hunt` by the standard way, and shows `look` the eve of each night.
fn each_eve(mut hunt: Hunt, mut look: impl FnMut(&Hunt) -> Result<()>) -> Result<()> {
    loop {
        if hunt.stage() == Stage::ChoosingQuarry {
            look(&hunt)?;
        }
        if !advance_hunt(&mut hunt, Play::Auto)? {
            return Ok(());
        }
    }
}

/// One quarry against one hero.
struct Bout {
    night: usize,
    rank: Rank,
    percent: f64,
    rounds: f64,
}

fn bouts(hunt: &Hunt, night: usize, hero: &Player) -> Result<Vec<Bout>> {
    let options = OddsOptions::default().method(Method::Sample).battles(500).threads(1);
    let stand_in = Hunt::on_trail(hunt.trail().clone(), hero.clone());
    let bout = |quarry| {
        let odds = stand_in.scenario(quarry).ok_or("a dead hero")?.odds_with(&options)?;
        let percent = 100.0 * odds.party_wins.chance();
        Ok(Bout { night, rank: quarry.rank, percent, rounds: odds.mean_rounds })
    };
    hunt.trail().nights[night - 1].iter().map(bout).collect()
}

fn curve(trial: &Trial) -> Result<()> {
    let (mut fresh, mut arriving) = (Vec::new(), Vec::new());
    let nights = trial.rules.nights.len();
    for hunt in trial.every_class()? {
        for night in 1..nights {
            fresh.extend(bouts(&hunt, night, hunt.outset())?);
        }
        let weakness = hunt.trail().boss().and_then(|boss| boss.weakness()).ok_or("no boss")?;
        let charmed = Reward::Charm(weakness.into()).given_to(hunt.outset());
        fresh.extend(bouts(&hunt, nights, &charmed)?);
        each_eve(hunt, |eve| bouts(eve, eve.night(), eve.hero()).map(|all| arriving.extend(all)))?;
    }
    println!("The curve: means over every seed and class, with the standard tactic");
    println!("night  rank    fresh kit  rounds  as it arrives  rounds");
    for (night, rank) in (1..=nights).flat_map(|night| Rank::ALL.map(|rank| (night, rank))) {
        let means = |bouts: &[Bout]| {
            let these = || bouts.iter().filter(|bout| (bout.night, bout.rank) == (night, rank));
            let mean = |of: fn(&Bout) -> f64| these().map(of).sum::<f64>() / these().count() as f64;
            these().next().map(|_| (mean(|bout| bout.percent), mean(|bout| bout.rounds)))
        };
        if let Some(((a, b), (c, d))) = means(&fresh).zip(means(&arriving)) {
            println!("{night:>5}  {:6}  {a:>8.1}%  {b:>6.1}  {c:>12.1}%  {d:>6.1}", rank.key());
        }
    }
    println!();
    Ok(())
}

/// Prints how each class fares, and gives the percent won by all together.
fn wins(trial: &Trial, label: &str, play: Play) -> Result<f64> {
    let has_won = |hunt: &Hunt| hunt.stage() == Stage::Over(Ending::Won);
    let mut all = Vec::new();
    println!("--auto {label}\nclass      won  lost on night 1, 2, ...");
    for class in trial.classes() {
        let mut hunts = trial.hunts(class)?;
        hunts.par_iter_mut().try_for_each(|hunt| -> Result<()> {
            while advance_hunt(hunt, play)? {}
            Ok(())
        })?;
        print!("{class:7}  {:>4.1}%", percent(&hunts, has_won));
        for night in 1..=trial.rules.nights.len() {
            print!("  {:>4.1}%", percent(&hunts, |hunt| !has_won(hunt) && hunt.night() == night));
        }
        println!();
        all.extend(hunts);
    }
    let (won, nights) = (percent(&all, has_won), Vec::from_iter(all.iter().flat_map(Hunt::nights)));
    let rounds = Vec::from_iter(nights.iter().filter_map(|it| Some(it.battle.outcome()?.rounds)));
    println!("{:7}  {won:>4.1}%", "all");
    println!(
        "{:.0}% of battles last 4 to 10 rounds, and {:.1}% until dawn",
        percent(&rounds, |rounds| (4..=10).contains(rounds)),
        percent(&nights, |night| night.winner().is_none()),
    );
    let share = |rank: Rank| percent(&nights, |night| night.quarry.rank == rank);
    let shares = Rank::ALL.map(|rank| format!("{} {:.0}%", rank.key(), share(rank)));
    println!("quarries fought: {}\n", shares.join(", "));
    Ok(won)
}

/// Whether a hero who always takes the hardest quarry outgrows the boss.
fn greedy(trial: &Trial) -> Result<()> {
    println!("Always the hardest quarry, with the standard tactic");
    println!("class    meets the boss  of those, above 99%");
    for class in trial.classes() {
        let (hunts, mut chances) = (trial.hunts(class)?, Vec::new());
        for mut hunt in hunts.iter().cloned() {
            loop {
                if hunt.stage() == Stage::ChoosingQuarry {
                    if hunt.night() == trial.rules.nights.len() {
                        chances.extend(bouts(&hunt, hunt.night(), hunt.hero())?);
                    }
                    hunt.choose(hunt.quarries().len() - 1);
                }
                if !advance_hunt(&mut hunt, Play::Auto)? {
                    break;
                }
            }
        }
        let met = 100.0 * chances.len() as f64 / hunts.len() as f64;
        println!("{class:7}  {met:>13.1}%  {:>18.1}%", percent(&chances, |it| it.percent > 99.0));
    }
    println!();
    Ok(())
}

/// From the key that ends a night to the quick odds of all the next night's quarries.
fn next_night(trial: &Trial) -> Result<()> {
    let mut times = Vec::new();
    for hunt in trial.every_class()? {
        each_eve(hunt, |eve| {
            let start = Instant::now();
            // Only the first night waits for the trail to be rolled, but each is charged for it.
            let class = eve.hero().class_name();
            std::hint::black_box(Hunt::new(&trial.rules, None, class, eve.trail().seed)?);
            for scenario in eve.quarries().iter().filter_map(|quarry| eve.scenario(quarry)) {
                std::hint::black_box(scenario.odds_with(&quick_options())?);
            }
            times.push(start.elapsed());
            Ok(())
        })?;
    }
    times.sort();
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "a night with its odds, of {}: median {median:.1?}, slowest {slowest:.1?} (target: 200ms)",
        times.len()
    );
    Ok(())
}
