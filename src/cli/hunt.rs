use std::io::Write;

use clap::{Args, ValueEnum};
use color_eyre::Result;
use serde::Serialize;

use super::args::SeedArg;
use super::context::Context;
use super::output::Output;
use super::screen;
use crate::analysis::{Cancel, Play, play_hunt};
use crate::domain::hunt::{self, Ending, Night, Reward};
use crate::domain::scenario::Side;
use crate::narration::creature_title;
use crate::narration::hunt::{score_parts, story};
use crate::storage::hunt::bundled_rules;
use crate::terminal::{HuntOptions, Launch};

const DEFAULT_CLASS: &str = "Warrior";

/// Open the Hunt: one hero, seven nights. With --auto, play one and print it
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish hunt --class wizard --seed 7 --auto standard")]
pub struct Hunt {
    /// Warrior, Wizard or Hunter, or another name for one [default with --auto: Warrior]
    #[arg(long, value_name = "C")]
    class: Option<String>,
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
    /// Fight with the standard tactic
    Standard,
    /// Follow the coach in battle
    Best,
}

impl Hunt {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        // This also refuses a wrong class or name before any screen opens.
        let class = self.class.as_deref().unwrap_or(DEFAULT_CLASS);
        let seed = self.seed.or_random();
        let mut hunt = hunt::Hunt::new(bundled_rules(), self.name.as_deref(), class, seed)?;
        let play = match self.auto {
            Some(Auto::Standard) => Play::Auto,
            Some(Auto::Best) => Play::Best,
            None => {
                let Self { class, seed, name, .. } = self;
                return screen::open(
                    Launch::Hunt(HuntOptions { class, seed: seed.seed, name }),
                    context,
                );
            }
        };
        play_hunt(&mut hunt, play, &Cancel::default())?;
        Ok(if self.json { out.json(&HuntJson::of(&hunt)) } else { print(&hunt, out) }?)
    }
}

fn print(hunt: &hunt::Hunt, out: &mut Output) -> std::io::Result<()> {
    writeln!(out, "The Hunt (seed {})\n", hunt.trail().seed)?;
    story(hunt).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    let mark = if hunt.was_coached() { ", with the coach" } else { "" };
    writeln!(out, "\nScore: {}{mark}", hunt.score().total())?;
    score_parts(hunt).iter().try_for_each(|(part, points)| writeln!(out, "{points:>6}  {part}"))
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
}

#[derive(Serialize)]
struct ScoreJson {
    bounties: u32,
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
}

impl<'a> HuntJson<'a> {
    fn of(hunt: &'a hunt::Hunt) -> Self {
        let ending = hunt.record().map(|record| record.ending);
        let score @ hunt::Score { bounties, nights, hit_points } = hunt.score();
        Self {
            won: ending == Some(Ending::Won),
            nights_survived: hunt.nights_survived(),
            score: score.total(),
            ending: ending.map(Ending::key),
            seed: hunt.trail().seed,
            name: hunt.hero().name(),
            class: hunt.hero().class_name(),
            coached: hunt.was_coached(),
            score_parts: ScoreJson { bounties, nights, hit_points },
            nights: (1..).zip(hunt.nights()).map(NightJson::of).collect(),
            story: story(hunt),
        }
    }
}

impl<'a> NightJson<'a> {
    fn of((number, night): (usize, &'a Night)) -> Self {
        let Night { quarry, battle, reward, .. } = night;
        Self {
            night: number,
            quarry: &quarry.title,
            rank: quarry.rank.key(),
            creatures: quarry.creatures.iter().map(creature_title).collect(),
            weakness: quarry.weakness(),
            bounty: quarry.bounty,
            winner: night.winner().map(Side::key),
            rounds: battle.outcome().map(|outcome| outcome.rounds),
            hit_points_left: battle.hit_points(0),
            reward: reward.as_ref().map(Reward::title),
        }
    }
}
