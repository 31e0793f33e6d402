//! What the files of `assets/hunt` say.

use std::ops::RangeInclusive;

use super::changes::{Changes, Quirk};
use super::offer::Offer;
use super::quarry::Grade;
use super::reward::Reward;
use crate::domain::classic::armor::Armor;
use crate::domain::model::content::Content;
use crate::domain::model::creature::CreatureSpec;
use crate::domain::model::player::Player;
use crate::domain::model::words::words;
use crate::domain::text::same_name;

/// Everything from which a hunt is rolled, and under which it is played.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rulebook {
    /// What all the rest was read from. A saved hunt keeps it, and so outlives any change.
    pub text: String,
    pub content: Content,
    pub terms: Terms,
    pub kits: Vec<Kit>,
    /// The armor that a hero may set out in, and the armor that is found on the way.
    pub first_armors: Vec<Armor>,
    pub found_armors: Vec<Armor>,
    pub legs: Vec<Leg>,
    pub grades: Vec<GradeRow>,
    pub moons: Vec<Moon>,
    pub regions: Vec<Region>,
    pub foes: Vec<Foe>,
    /// The powers of which the leader of an elite quarry has one.
    pub elites: Vec<Quirk>,
    pub places: Vec<Place>,
    pub relics: Vec<Relic>,
    pub scars: Vec<Quirk>,
    pub companions: Vec<Companion>,
    pub unlocks: Vec<Unlock>,
}

/// The plain numbers of the rules. Those that a file leaves out are 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Terms {
    /// The round after which a quarry escapes.
    pub dawn: u32,
    pub points_per_night: u32,
    pub points_per_hit_point: u32,
    /// The percent that each of the party regains after a night: of its wounds, or else of its maximum.
    pub mend: u32,
    pub mends_wounds: bool,
    /// How many moves the hero can know, besides the basic ones.
    pub slots: u32,
    pub most_companions: u32,
    /// The percent that each companion adds to the health of a quarry.
    pub health_per_companion: u32,
    /// The hit points that a companion gains with each battle that it wins.
    pub growth: u32,
    /// What the party sets out with.
    pub silver: u32,
    /// The percent of its maximum that each loses as the party runs, and of the silver.
    pub flight_wound: u32,
    pub flight_silver: u32,
    /// On how many nights the hardest quarry holds the charm against the boss.
    pub bane_nights: u32,
    /// Whether armor is whole again after each night.
    pub patches_armor: bool,
    /// Whether the party leads each battle. Otherwise a coin decides.
    pub party_leads: bool,
    /// How many things an inn, a smith or a market sells in a day, after the first.
    pub further_purchases: u32,
    /// Whether charms pass to new armor.
    pub keeps_charms: bool,
}

/// What a hero of one class sets out with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Kit {
    /// Its name is for those who give none.
    pub hero: Player,
    /// How the class plays, in a line.
    pub about: String,
    /// The seed picks one of these to set out with it.
    pub companions: Vec<String>,
    pub moves: Vec<KitMove>,
}

/// A move that a class can learn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KitMove {
    pub name: String,
    /// What it is for, and what its upgrade changes. Either may be empty.
    pub about: String,
    pub upgrade: String,
}

/// One column of the trail.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Leg {
    Night(NightRow),
    /// One place of each of these kinds.
    Day(Vec<PlaceKind>),
}

/// One point of the curve.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NightRow {
    /// One quarry of each.
    pub grades: Vec<Grade>,
    /// Percents, of what the rows of its foes state.
    pub health: u32,
    pub damage: u32,
    pub bounty: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GradeRow {
    pub grade: Grade,
    /// Percents of the night's.
    pub size: u32,
    pub bounty: u32,
    pub has_elite: bool,
    /// A quarry holds one of these.
    pub hoards: Vec<Vec<Reward>>,
}

/// A level of difficulty. Each also has the hardships of those before it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Moon {
    pub name: String,
    pub about: String,
    /// The percents that it adds to bounties, and to the health of foes.
    pub bounty: u32,
    pub health: u32,
    pub foes: Changes,
    /// For the first of each pack but the boss's.
    pub leader: Changes,
    pub boss: Changes,
    pub party: Changes,
}

/// A third of the trail.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Region {
    pub name: String,
    /// The name of the picture behind its battles, which also gives its map.
    pub backdrop: String,
    pub packs: Vec<Pack>,
}

/// A creature before it is sized.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Foe {
    pub spec: CreatureSpec,
    /// What it does, and how to beat it.
    pub about: String,
    pub counter: String,
}

/// Creatures that hunt together.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pack {
    pub title: String,
    pub creatures: Vec<CreatureSpec>,
    pub nights: RangeInclusive<u32>,
    /// The percent at which it costs a party as much as any other pack.
    pub size: u32,
    /// Where it is met, if not in the open of its region.
    pub backdrop: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlaceKind {
    Camp,
    Smith,
    Inn,
    Market,
    Event,
}

/// A stop by day.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub kind: PlaceKind,
    pub title: String,
    pub about: String,
    /// Unset, it may lie anywhere.
    pub region: Option<String>,
    pub offers: Vec<Offer>,
}

/// Whom a relic works for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bearers {
    Hero,
    Companions,
    Party,
}

/// What the bearers of a relic must have for it to do anything.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Company,
    Melee,
    Ranged,
    Quick,
    QuickBlow,
    Ward,
    Burning,
}

words!(PlaceKind: Camp "camp", Smith "smith", Inn "inn", Market "market", Event "event");
words!(Bearers: Hero "hero", Companions "companions", Party "party");
words!(Need: Company "company", Melee "melee", Ranged "ranged", Quick "quick",
    QuickBlow "quick blow", Ward "ward", Burning "burning");

/// A thing that changes the party for the rest of the hunt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Relic {
    pub quirk: Quirk,
    /// A curse is only ever the price of something else.
    pub is_curse: bool,
    pub bearers: Bearers,
    pub needs: Vec<Need>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Companion {
    pub hero: Player,
    pub about: String,
    pub lessons: Vec<Lesson>,
}

/// What a companion learns once it has won so many battles.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lesson {
    pub wins: u32,
    pub quirk: Quirk,
}

/// A build or a relic that is kept back until so many nights have been survived, over all hunts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unlock {
    pub name: String,
    pub nights: u32,
    /// Only the nights of this class count.
    pub class: Option<String>,
}

impl Bearers {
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

impl Rulebook {
    /// The kit of the class of this name or alias.
    pub fn kit(&self, class: &str) -> Option<&Kit> {
        self.kits.iter().find(|kit| kit.hero.fighter().class().answers_to(class))
    }

    pub fn kit_move(&self, name: &str) -> Option<&KitMove> {
        self.kits.iter().flat_map(|kit| &kit.moves).find(|it| same_name(&it.name, name))
    }

    pub fn relic(&self, name: &str) -> Option<&Relic> {
        self.relics.iter().find(|relic| same_name(&relic.quirk.name, name))
    }

    pub fn companion(&self, name: &str) -> Option<&Companion> {
        self.companions.iter().find(|companion| same_name(companion.hero.name(), name))
    }

    pub fn region(&self, name: &str) -> Option<&Region> {
        self.regions.iter().find(|region| region.name == name)
    }

    pub fn foe(&self, name: &str) -> Option<&Foe> {
        self.foes.iter().find(|foe| foe.spec.name() == name)
    }

    /// The moon of this number, counted from 1, and all before it.
    pub fn moons_up_to(&self, moon: u32) -> impl Iterator<Item = &Moon> {
        self.moons.iter().take(moon as usize)
    }
}
