use std::collections::BTreeMap;
use std::io::Write;
use std::time::UNIX_EPOCH;

use clap::{Args, ValueEnum};
use color_eyre::Result;
use serde::Serialize;

use super::args::SeedArg;
use super::context::Context;
use super::output::Output;
use super::screen;
use crate::analysis::{Cancel, Policy, chance_at_dusk, play_hunt};
use crate::domain::hunt::{self, Ending, Outset, Quarry, Visit, seed_of_day};
use crate::domain::model::scenario::Side;
use crate::narration::hunt::{build, foe_name, score_parts, share_line, story, taken_title};
use crate::storage::hunt::bundled_rules;
use crate::terminal::{HuntOptions, Launch};

const DEFAULT_CLASS: &str = "Warrior";
/// Enough to tell a chance of 99% from one of 98%.
const BATTLES_AT_DUSK: u64 = 1_000;

/// Open the Hunt: seven nights on a branching trail. With --auto, play one and print it
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish hunt --class wizard --seed 7 --auto standard")]
pub struct Hunt {
    /// Warrior, Wizard, Hunter or Cleric, or another name for one [default with --auto: Warrior]
    #[arg(long, value_name = "C")]
    class: Option<String>,
    /// The moves to set out with, such as Bulwark [default with --auto: by the seed]
    #[arg(long, value_name = "B")]
    build: Option<String>,
    /// How hard it is, from 1 to 6. Without --auto, a win under each unlocks the next
    #[arg(long, value_name = "N")]
    moon: Option<u32>,
    /// The hunt of the day, whose seed is today's date in UTC
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    #[command(flatten)]
    seed: SeedArg,
    /// The hero's name
    #[arg(long)]
    name: Option<String>,
    /// Play a whole hunt automatically, and leave the saved hunt and the scores alone
    #[arg(long, value_name = "PLAY", ignore_case = true)]
    auto: Option<Auto>,
    /// Print the hunt as JSON
    #[arg(long, requires = "auto")]
    json: bool,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Auto {
    /// Only Attack, and Drink when low
    Plain,
    /// Make each hero's moves in their order
    Standard,
    /// Play as a practised player would
    Sensible,
    /// Follow the coach in battle
    Best,
}

impl Hunt {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let (rules, today) =
            (bundled_rules(), || seed_of_day(UNIX_EPOCH.elapsed().unwrap_or_default()));
        let of_build = self.build.as_deref().and_then(|build| rules.content.move_set(build));
        let class = self.class.or(of_build.map(|set| set.suits.clone()));
        let outset = Outset {
            class: class.as_deref().unwrap_or(DEFAULT_CLASS).to_owned(),
            name: self.name.clone(),
            build: self.build.clone(),
            moon: self.moon.unwrap_or(1),
            seed: if self.daily { today() } else { self.seed.or_random() },
            ..Outset::default()
        };
        // A wrong option is refused before any screen opens.
        outset.hero(&rules)?;
        let policy = match self.auto {
            Some(Auto::Plain) => Policy::Plain,
            Some(Auto::Standard) => Policy::Standard,
            Some(Auto::Sensible) => Policy::Sensible,
            Some(Auto::Best) => Policy::BEST,
            None => {
                let Self { seed, name, build, moon, daily, .. } = self;
                let options = HuntOptions { class, seed: seed.seed, name, build, moon, daily };
                return screen::open(Launch::Hunt(options), context);
            }
        };
        let outset = outset.with_build_of_its_seed(&rules);
        let mut hunt = outset.begin(rules)?;
        play_hunt(&mut hunt, policy, &Cancel::default())?;
        Ok(if self.json { out.json(&HuntJson::of(&hunt)) } else { print(&hunt, out) }?)
    }
}

fn print(hunt: &hunt::Hunt, out: &mut Output) -> std::io::Result<()> {
    writeln!(out, "The Hunt (seed {})\n", hunt.trail().seed)?;
    story(hunt).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    let mark = if hunt.was_coached() { ", with the coach" } else { "" };
    writeln!(out, "\nScore: {}{mark}", hunt.score().total())?;
    score_parts(hunt).iter().try_for_each(|(part, points)| writeln!(out, "{points:>6}  {part}"))?;
    writeln!(out, "\n{}", share_line(hunt).unwrap_or_default())
}

#[derive(Serialize)]
struct HuntJson<'a> {
    won: bool,
    nights_survived: u32,
    score: u32,
    ending: Option<&'static str>,
    seed: u64,
    name: &'a str,
    class: &'a str,
    coached: bool,
    score_parts: ScoreJson,
    nights: Vec<NightJson<'a>>,
    story: Vec<String>,
    build: Option<&'a str>,
    moon: u32,
    companions: Vec<&'a str>,
    relics: Vec<&'a str>,
    scars: BTreeMap<&'a str, Vec<&'a str>>,
    silver: u32,
    moves_used: BTreeMap<String, u32>,
    share: Option<String>,
}

#[derive(Serialize)]
struct ScoreJson {
    bounties: u32,
    treasure: u32,
    nights: u32,
    hit_points: u32,
}

#[derive(Serialize)]
struct NightJson<'a> {
    night: usize,
    quarry: &'a str,
    rank: &'static str,
    creatures: Vec<String>,
    weakness: Option<&'a str>,
    bounty: u32,
    winner: Option<&'static str>,
    rounds: Option<u32>,
    hit_points_left: Option<u32>,
    reward: Option<String>,
    hit_points_at_dusk: u32,
    max_hit_points: u32,
    chance: Option<f64>,
    region: Option<&'a str>,
    elite: Option<&'a str>,
}

impl<'a> HuntJson<'a> {
    fn of(hunt: &'a hunt::Hunt) -> Self {
        let ending = hunt.record().map(|record| record.ending);
        let party = hunt.party();
        let scars = |one| party.scars(one).iter().map(|scar| scar.name.as_str()).collect();
        let score @ hunt::Score { bounties, treasure, nights, hit_points } = hunt.score();
        Self {
            won: ending == Some(Ending::Won),
            nights_survived: hunt.nights_survived(),
            score: score.total(),
            ending: ending.map(Ending::key),
            seed: hunt.trail().seed,
            name: hunt.hero().name(),
            class: hunt.hero().class_name(),
            coached: hunt.was_coached(),
            score_parts: ScoreJson { bounties, treasure, nights, hit_points },
            nights: (1..).zip(hunt.fights()).map(|night| NightJson::of(hunt, night)).collect(),
            story: story(hunt),
            build: build(hunt),
            moon: hunt.trail().moon,
            companions: hunt.party().companions().iter().map(|one| one.name()).collect(),
            relics: hunt.party().relics().iter().map(|relic| relic.quirk.name.as_str()).collect(),
            scars: party.members().iter().map(|one| (one.name(), scars(one))).collect(),
            silver: party.silver(),
            moves_used: hunt.moves_used(),
            share: share_line(hunt),
        }
    }
}

impl<'a> NightJson<'a> {
    fn of(hunt: &'a hunt::Hunt, (number, fight): (usize, (&'a Quarry, &'a Visit))) -> Self {
        let (quarry, visit) = fight;
        let (battle, trail) = (visit.battle.as_ref(), hunt.trail());
        let leg = (0..trail.legs.len()).filter(|leg| trail.is_night(*leg)).nth(number - 1);
        Self {
            night: number,
            quarry: &quarry.title,
            rank: quarry.grade.key(),
            creatures: quarry.creatures.iter().map(foe_name).collect(),
            weakness: quarry.weakness(),
            bounty: if visit.consequences.thief.is_some() { 0 } else { quarry.bounty },
            winner: visit.winner().map(Side::key),
            rounds: battle.and_then(|battle| Some(battle.outcome()?.rounds)),
            hit_points_left: battle.and_then(|battle| battle.hit_points(0)),
            reward: taken_title(&visit.taken),
            hit_points_at_dusk: visit.party.hero().hit_points(),
            max_hit_points: visit.party.hero().max_hit_points(),
            chance: chance_at_dusk(hunt, fight, BATTLES_AT_DUSK).map(|it| it.chance()),
            region: leg.and_then(|leg| trail.region_of(leg)),
            elite: quarry.elite.as_deref(),
        }
    }
}
