//! What `sensible` costs, and how much the coach still gains on it.
//!
//! `STAT_BLOCKS=FILE` draws the coach's fights from that book too.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};

use serde_json::Value;
use skirmish::{Battle, Method, OddsOptions, Scenario};

use crate::measure::{Result, medians, row, timed, timed_process};

const FIGHTS: usize = 30;
const SEEDS: u64 = 60;
const COACHED_BATTLES: &str = "200";

pub fn cost() -> Result<()> {
    let turn_under = |tactic: &str| -> Result<_> {
        let heroes = ["Fighter", "Rogue", "Cleric", "Wizard"].map(|class| {
            format!("{{ name = '{class}', class = '{class}', level = 5, tactic = '{tactic}' }}")
        });
        let ambush = include_str!("ambush.toml");
        let foes = &ambush[ambush.find("[[foes]]").ok_or("no foes")?..];
        let text = format!("party = [{}]\n{}", heroes.join(", "), foes.replace("sensible", tactic));
        let scenario = Scenario::from_toml(&text)?;
        let turns_of = |seed| {
            let mut battle = Battle::new(&scenario, seed);
            battle.play_to_end();
            battle.turn_count() as f64
        };
        let turns = 10.0 * (0..500).map(turns_of).sum::<f64>();
        let options = OddsOptions::default().method(Method::Sample).battles(5_000).threads(1);
        Ok(move || Ok(timed(|| scenario.odds_with(&options))? / turns))
    };
    let [sense, list] = medians([&mut turn_under("sensible")?, &mut turn_under("standard")?])?;
    let measured =
        format!("{:.2} µs against {:.2} µs: {:.2} times", sense * 1e6, list * 1e6, sense / list);
    let work = "A turn under `sensible`, against `standard`, 4 against 7";
    row(work, &measured, "at most 3", sense / list <= 3.0);
    Ok(())
}

pub fn coach() -> Result<()> {
    let home = tempfile::tempdir()?;
    let skirmish = |args: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skirmish"));
        command.args(args).env("SKIRMISH_HOME", home.path()).stderr(Stdio::null());
        command
    };
    if let Ok(book) = std::env::var("STAT_BLOCKS") {
        timed_process(skirmish(&["import", &book, "--save"]).stdout(Stdio::null()))?;
    }
    let ask = |args: &[&str]| -> Result<Value> {
        let printed = skirmish(args).args(["--party", "Wayfarers 5", "--json"]).output()?.stdout;
        Ok(serde_json::from_slice(&printed)?)
    };
    let mut fights = BTreeSet::new();
    for seed in (1..=SEEDS).map(|seed| seed.to_string()) {
        if fights.len() >= FIGHTS {
            break;
        }
        let offers = ask(&["encounter", "--for", "party_wins", "--target", "50", "--seed", &seed])?;
        let even = offers.as_array().ok_or("no offers")?.iter().filter(|it| it["meets"] == true);
        let mixed = even.filter_map(|it| it["foes"].as_str()).filter(|foes| foes.contains(','));
        fights.extend(mixed.map(str::to_owned));
    }
    let mut gains = Vec::new();
    for foes in &fights {
        let wins = |play, battles| -> Result<f64> {
            let sample = ["--method", "sample", "--battles", battles, "--seed", "1"];
            let odds = ask(&[&["odds", "--foes", foes, "--play", play], &sample[..]].concat())?;
            Ok(100.0 * odds["party_wins"].as_f64().ok_or("no chance")?)
        };
        gains.push(wins("best", COACHED_BATTLES)? - wins("auto", "10000")?);
    }
    let mean = gains.iter().sum::<f64>() / gains.len() as f64;
    let most = gains.iter().copied().fold(f64::MIN, f64::max);
    let work = format!("The coach's gain on `sensible` in {} even fights at level 5", gains.len());
    let measured = format!("{mean:.1} points on average, {most:.0} at most");
    row(&work, &measured, "at most 5 and 12", mean <= 5.0 && most <= 12.0);
    Ok(())
}
