//! What the files of `assets/hunt` say.

use std::ops::RangeInclusive;

use super::bends::Bends;
use super::offer::Offer;
use super::quarry::Rank;
use super::reward::Reward;
use crate::domain::classic::armor::Armor;
use crate::domain::model::content::Content;
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::player::Player;
use crate::domain::text::same_name;

/// Everything from which a hunt is rolled, and under which it is played.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rules {
    /// What all the rest was read from. A saved hunt keeps it, and so outlives any change.
    pub text: String,
    pub content: Content,
    pub terms: Terms,
    pub kits: Vec<Kit>,
    /// The armor that a hero may set out in, and the armor that is found on the way.
    pub first_armors: Vec<Armor>,
    pub found_armors: Vec<Armor>,
    pub legs: Vec<Leg>,
    pub ranks: Vec<RankRules>,
    pub moons: Vec<Moon>,
    pub packs: Vec<Pack>,
    pub places: Vec<Place>,
    pub relics: Vec<Relic>,
    pub companions: Vec<Companion>,
    /// The hero against whom quarries are sized.
    pub yardstick: Option<Player>,
}

/// The plain numbers of the rules. Those that a file leaves out are 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Terms {
    /// The round after which a quarry escapes.
    pub dawn: u32,
    pub points_per_night: u32,
    pub points_per_hit_point: u32,
    /// The percent of its maximum that each of the party regains after a night.
    pub mend: u32,
    /// How many moves the hero can know, besides the basic ones.
    pub slots: u32,
    pub most_companions: u32,
    /// The percent that each companion adds to the health of a quarry.
    pub health_per_companion: u32,
    /// On how many nights the hardest quarry holds the charm against the boss.
    pub bane_nights: u32,
    /// Whether armor is whole again after each night.
    pub patches_armor: bool,
    /// Whether the party leads each battle. Otherwise a coin decides.
    pub party_leads: bool,
}

/// What a hero of one class sets out with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Kit {
    /// Its name is for those who give none.
    pub hero: Player,
    /// How the class plays, in a line.
    pub about: String,
    /// The moves that it can learn, in the order in which automatic play tries them.
    pub moves: Vec<String>,
}

/// One column of the trail.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Leg {
    Night(NightRules),
    /// One place of each of these kinds.
    Day(Vec<PlaceKind>),
}

/// One point of the curve.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NightRules {
    /// One quarry of each.
    pub ranks: Vec<Rank>,
    /// How many of the yardstick stand against its quarries, and their strength in percent.
    pub company: u32,
    pub strength: u32,
    /// The percent by which a quarry's health is scaled beyond its damage, for longer battles.
    pub bulk: u32,
    pub bounty: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RankRules {
    pub rank: Rank,
    /// Percents of the night's.
    pub strength: u32,
    pub bounty: u32,
    /// A quarry holds one of these.
    pub hoards: Vec<Vec<Reward>>,
}

/// A level of difficulty. Each also has the hardships of those before it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Moon {
    pub name: String,
    pub about: String,
    /// The percent that it adds to bounties.
    pub bounty: u32,
    pub foes: Bends,
    pub boss: Bends,
    pub party: Bends,
}

/// Creatures that hunt together, before they are sized.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pack {
    pub title: String,
    pub creatures: Vec<CreatureSpec>,
    pub nights: RangeInclusive<u32>,
    /// A percent of the night's, for a pack that troubles the yardstick more or less than a party.
    pub strength: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlaceKind {
    Camp,
    Smith,
    Inn,
    Event,
}

/// A stop by day.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub kind: PlaceKind,
    pub title: String,
    pub about: String,
    pub offers: Vec<Offer>,
}

/// Whom a relic works for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Whom {
    Hero,
    Companions,
    Party,
}

/// A thing that bends a rule for the rest of the hunt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Relic {
    pub name: String,
    pub about: String,
    /// A curse is only ever the price of something else.
    pub is_curse: bool,
    pub whom: Whom,
    pub bends: Bends,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Companion {
    pub hero: Player,
    pub about: String,
}

impl PlaceKind {
    pub const ALL: [Self; 4] = [Self::Camp, Self::Smith, Self::Inn, Self::Event];

    pub fn key(self) -> &'static str {
        match self {
            Self::Camp => "camp",
            Self::Smith => "smith",
            Self::Inn => "inn",
            Self::Event => "event",
        }
    }
}

impl Whom {
    pub const ALL: [Self; 3] = [Self::Hero, Self::Companions, Self::Party];

    pub fn key(self) -> &'static str {
        match self {
            Self::Hero => "hero",
            Self::Companions => "companions",
            Self::Party => "party",
        }
    }

    /// Whether that is the member at this place, where the hero is the first.
    pub(super) fn includes(self, place: usize) -> bool {
        self == Self::Party || (self == Self::Hero) == (place == 0)
    }
}

impl Kit {
    pub fn class_name(&self) -> &str {
        self.hero.fighter().class().name()
    }
}

impl Rules {
    /// The kit of the class of this name or alias.
    pub fn kit(&self, class: &str) -> Option<&Kit> {
        self.kits.iter().find(|kit| kit.hero.fighter().class().answers_to(class))
    }

    pub fn relic(&self, name: &str) -> Option<&Relic> {
        self.relics.iter().find(|relic| same_name(&relic.name, name))
    }

    pub fn companion(&self, name: &str) -> Option<&Companion> {
        self.companions.iter().find(|companion| same_name(companion.hero.name(), name))
    }

    /// The moon of this number, counted from 1, and all before it.
    pub fn moons_up_to(&self, moon: u32) -> impl Iterator<Item = &Moon> {
        self.moons.iter().take(moon as usize)
    }
}
