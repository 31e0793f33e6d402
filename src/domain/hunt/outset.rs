//! Who goes out, under which moon, and on which seed.

use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;

use super::progress::Hunt;
use super::rulebook::{Companion, Kit, Rulebook};
use super::trail::Trail;
use crate::domain::chance::derive_seed;
use crate::domain::model::move_set::MoveSet;
use crate::domain::model::player::Player;
use crate::domain::text::{NameError, check_new_name, printable, same_name};

/// All that is chosen before a hunt. What is left out is the first that the rules list.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Outset {
    /// A name or an alias.
    pub class: String,
    pub name: Option<String>,
    /// One of the class's sets of moves.
    pub build: Option<String>,
    pub armor: Option<String>,
    /// The name of the colours of the hero's picture.
    pub palette: Option<String>,
    /// Counted from 1.
    pub moon: u32,
    pub seed: u64,
    /// The builds and relics that are still to be unlocked.
    pub locked: Vec<String>,
}

/// Why a hunt cannot begin.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum HuntError {
    #[error("the hero's name {0}")]
    Name(NameError),
    #[error("the Hunt has no {what} \"{typed}\"; choose from {}", .known.join(", "))]
    Unknown { what: &'static str, typed: String, known: Vec<String> },
    #[error("the moon must be from 1 to {0}")]
    Moon(usize),
}

/// The seed of the hunt of the day that is this long after 1970 began: the date in UTC, as in 20260131.
pub fn seed_of_day(since: Duration) -> u64 {
    let day = Date::constant(1970, 1, 1).saturating_add(since);
    (i64::from(day.year()) * 10_000 + i64::from(day.month()) * 100 + i64::from(day.day()))
        .unsigned_abs()
}

/// The day whose hunt has this seed, if there is one.
pub fn day_of(seed: u64) -> Option<Date> {
    let year = i16::try_from(seed / 10_000).ok().filter(|year| (2000..3000).contains(year))?;
    Date::new(year, (seed / 100 % 100) as i8, (seed % 100) as i8).ok()
}

fn unknown<'a>(what: &'static str, typed: &str, known: impl Iterator<Item = &'a str>) -> HuntError {
    HuntError::Unknown { what, typed: printable(typed), known: known.map(str::to_owned).collect() }
}

/// The row that is wished for, or else the first.
fn pick<'a, T>(
    what: &'static str,
    wish: Option<&str>,
    rows: Vec<&'a T>,
    name: fn(&T) -> &str,
) -> Result<&'a T, HuntError> {
    let found = rows.iter().find(|row| wish.is_none_or(|wish| same_name(name(row), wish)));
    let known = rows.iter().map(|row| name(row));
    found.copied().ok_or_else(|| unknown(what, wish.unwrap_or_default(), known))
}

impl Rulebook {
    pub fn builds(&self, kit: &Kit) -> Vec<&MoveSet> {
        self.content.move_sets_for(kit.class_name())
    }
}

impl Outset {
    pub fn kit<'a>(&self, rules: &'a Rulebook) -> Result<&'a Kit, HuntError> {
        let known = rules.kits.iter().map(Kit::class_name);
        rules.kit(&self.class).ok_or_else(|| unknown("starting kit for", &self.class, known))
    }

    /// Unless it has a build, the same with the one whose turn its seed is.
    #[must_use]
    pub fn with_build_of_its_seed(self, rules: &Rulebook) -> Self {
        let builds = self.kit(rules).map(|kit| rules.builds(kit)).unwrap_or_default();
        let turn = self.seed.checked_rem(builds.len() as u64);
        Self { build: self.build.or(turn.map(|turn| builds[turn as usize].name.clone())), ..self }
    }

    fn move_set<'a>(&self, rules: &'a Rulebook) -> Result<&'a MoveSet, HuntError> {
        pick("build", self.build.as_deref(), rules.builds(self.kit(rules)?), MoveSet::name)
    }

    /// Who sets out with the hero: one of its kit's, by the seed, who has not its name.
    pub fn companion<'a>(&self, rules: &'a Rulebook) -> Option<&'a Companion> {
        let kit = self.kit(rules).ok()?;
        let hero = self.name.as_deref().unwrap_or(kit.hero.name());
        let others = Vec::from_iter(kit.companions.iter().filter(|name| !same_name(name, hero)));
        let turn = derive_seed(self.seed, 1).checked_rem(others.len() as u64)?;
        rules.companion(others[turn as usize])
    }

    /// Rolls the whole trail.
    pub fn begin(&self, rules: Arc<Rulebook>) -> Result<Hunt, HuntError> {
        let (hero, trail) = (self.hero(&rules)?, Trail::roll(&rules, self.seed, self.moon));
        let companion = self.companion(&rules).map(|it| it.hero.name().to_owned());
        Ok(Hunt::new(rules, trail, hero, companion, self.locked.clone()))
    }

    /// The hero as it sets out.
    pub fn hero(&self, rules: &Rulebook) -> Result<Player, HuntError> {
        if !(1..=rules.moons.len()).contains(&(self.moon as usize)) {
            return Err(HuntError::Moon(rules.moons.len()));
        }
        let kit = self.kit(rules)?;
        let mut hero = kit.hero.clone();
        if let Some(name) = &self.name {
            check_new_name(name).map_err(HuntError::Name)?;
            hero.set_name(name.trim());
        }
        let row = kit.hero.fighter().class();
        let called = row.names().find(|name| same_name(name, &self.class)).unwrap_or(row.name());
        hero.set_class_fighting_as(called, row.clone());
        if kit.hero.fighter().has_spell_prepared() {
            hero.prepare_spell();
        }
        let armors = rules.first_armors.iter().collect();
        hero.set_armor(pick("armor", self.armor.as_deref(), armors, |it| it.kind())?.clone());
        let traits = hero.traits_mut();
        self.move_set(rules)?.give_to(traits);
        traits.palette = self.palette.clone();
        Ok(hero)
    }
}
