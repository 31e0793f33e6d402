//! The armor trial at a plain prompt.

mod prompt;

use std::io::{self, BufRead, Write};

use clap::Args;
use color_eyre::Result;

use self::prompt::Prompt;
use super::args::SeedArg;
use super::context::Context;
use super::output::{Output, tell};
use crate::domain::classic::armor::{Armor, PROPERTY_LIMIT};
use crate::domain::model::content::Content;
use crate::domain::model::player::Player;
use crate::domain::model::trial::{HARDEST_BLOW, TRIAL_PLAYERS, Trial};
use crate::domain::schema::field::{Field, parse_whole, range_rule};

/// Enter two players at a plain prompt, and put their armor to the trial
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  skirmish classic --damage 1,28,84")]
pub struct Classic {
    #[command(flatten)]
    seed: SeedArg,
    /// The first blows, each 1 to 100; any more are rolled
    #[arg(long, value_name = "BLOWS", value_delimiter = ',', value_parser = parse_blow)]
    #[arg(allow_negative_numbers = true)]
    damage: Vec<u32>,
}

fn parse_blow(text: &str) -> Result<u32, String> {
    let range = 1..=HARDEST_BLOW.into();
    let blow = parse_whole(text).filter(|blow| range.contains(blow));
    blow.map(|blow| blow as u32).ok_or_else(|| format!("a blow {}", range_rule(&range)))
}

impl Classic {
    pub fn run(self, context: &Context, out: &mut Output) -> Result<()> {
        let mut prompt = Prompt::new(io::stdin().lock(), out);
        let players: Result<Vec<Player>> =
            (0..TRIAL_PLAYERS).map(|_| ask_player(&mut prompt, &context.content)).collect();
        let (seed, given_blows) = (self.seed.or_random(), self.damage.len());
        let mut trial = Trial::new(seed).starting_with(self.damage);
        let mut blows = 0;
        for mut player in players? {
            writeln!(out, "\n{player}")?;
            while let Some((_, report)) = trial.strike(&mut player) {
                writeln!(out, "{report}")?;
                blows += 1;
            }
        }
        // Standard output has the trial's own words and no others.
        if self.seed.seed.is_none() && blows > given_blows {
            out.flush()?;
            tell("seed", seed);
        }
        Ok(())
    }
}

fn ask_player(prompt: &mut Prompt<'_, impl BufRead>, content: &Content) -> Result<Player> {
    let name = prompt.name("Please enter the character's name", "A name")?;
    let class = prompt.name(&format!("Please enter the class for {name}"), "A class")?;
    let hit_points =
        prompt.number(&format!("Please enter the hitPoints for {name}"), Field::HitPoints)?;
    Ok(Player::new(name, class, hit_points).with_armor(ask_armor(prompt, content)?))
}

fn ask_armor(prompt: &mut Prompt<'_, impl BufRead>, content: &Content) -> Result<Armor> {
    let kind = prompt.name("Please enter the type for the armor", "A type")?;
    let about = |subject: &str| format!("Please enter the {subject} for {kind}");
    let armor_class = prompt.number(&about("armor class"), Field::ArmorClass)?;
    let durability = prompt.number(&about("durability"), Field::Durability)?;
    let offer = format!("Do you want to enter a special property for {kind}? (Y/N)");
    let mut properties = Vec::new();
    while prompt.yes_or_no(&offer, properties.len() < PROPERTY_LIMIT)? {
        properties.push(content.property(&prompt.name(&about("special property"), "A property")?));
    }
    Ok(Armor::new(kind, armor_class, durability, properties))
}
