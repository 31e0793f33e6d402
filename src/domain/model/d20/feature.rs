//! One thing that a class, a species, a feat or an item gives. Its templates have holes for the
//! hero's numbers.

use super::choices::Ability;
use crate::domain::model::edition::Edition;
use crate::domain::model::template::Template;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Feature {
    pub name: String,
    pub about: String,
    /// It holds from this level of its class, up to the last.
    pub level: u32,
    pub last_level: u32,
    pub edition: Option<Edition>,
    pub status: Status,
    /// Numbers by level, which every hole of its class may name.
    pub columns: Vec<(String, Column)>,
    pub only_if: Vec<Need>,
    pub adds: Vec<(Stat, Template)>,
    pub at_least: Vec<(Stat, Template)>,
    /// An armor class without armor.
    pub unarmored: Option<Template>,
    /// Tags of weapons and armor, and `wis saves`.
    pub trained: Vec<String>,
    /// How many feats of each kind it lets the hero choose.
    pub picks: Vec<(String, Template)>,
    pub weapon: Vec<WeaponChange>,
    pub casting: Option<Spellcasting>,
    /// The classes whose spells it opens to its own.
    pub spell_lists: Vec<String>,
    pub spells: Vec<GrantedSpell>,
    pub casts_free: Vec<FreeCasts>,
    /// The keys of a combatant that it adds to, and `condition` rows.
    pub keys: Vec<(String, Template)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It cannot matter in a fight.
    NoEffect,
    Modelled,
    LeftOut,
}

/// The levels at which a number changes, from the lowest, and what it becomes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Column(pub Vec<(u32, Template)>);

impl Column {
    pub fn at(&self, level: u32) -> Option<&Template> {
        self.0.iter().rfind(|(from, _)| *from <= level).map(|(_, value)| value)
    }
}

/// What must be so of a hero for a feature to work.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Need {
    Armor,
    NoArmor,
    NoHeavyArmor,
    Shield,
    NoShield,
    FirstClass,
    CastsSpells,
    /// A feature, a feat or a spell.
    Has(String),
    Lacks(String),
}

impl Need {
    pub const PLAIN: [(&'static str, Self); 7] = [
        ("armor", Self::Armor),
        ("no armor", Self::NoArmor),
        ("not heavy armor", Self::NoHeavyArmor),
        ("shield", Self::Shield),
        ("no shield", Self::NoShield),
        ("first class", Self::FirstClass),
        ("casts spells", Self::CastsSpells),
    ];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stat {
    Ac,
    Initiative,
    HitPoints,
    Saves,
    SpellDc,
    SpellAttack,
    /// In one Attack action.
    Attacks,
    Masteries,
    /// Points that raise a typical hero's abilities.
    Increases,
    Score(Ability),
}

impl Stat {
    pub fn all() -> Vec<Self> {
        let plain = [
            Self::Ac,
            Self::Initiative,
            Self::HitPoints,
            Self::Saves,
            Self::SpellDc,
            Self::SpellAttack,
            Self::Attacks,
            Self::Masteries,
            Self::Increases,
        ];
        plain.into_iter().chain(Ability::ALL.map(Self::Score)).collect()
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Ac => "ac",
            Self::Initiative => "initiative",
            Self::HitPoints => "hit_points",
            Self::Saves => "saves",
            Self::SpellDc => "spell_dc",
            Self::SpellAttack => "spell_attack",
            Self::Attacks => "attacks",
            Self::Masteries => "masteries",
            Self::Increases => "increases",
            Self::Score(ability) => ability.key(),
        }
    }
}

/// What a feature does to the attacks that have all the tags in `with`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct WeaponChange {
    pub with: Vec<String>,
    pub to_hit: Option<Template>,
    /// A number, or a further part.
    pub damage: Option<Template>,
    /// The sides of a die that may stand in for the weapon's.
    pub die: Option<Template>,
    /// Written after the weapon's dice, as `min3` is.
    pub each_die: Option<String>,
    pub element: Option<String>,
    pub crit_on: Option<Template>,
    /// It may attack with this one.
    pub ability: Option<Ability>,
    pub tag: Option<String>,
    pub trained: bool,
    /// The off hand adds its ability to the damage.
    pub full_damage: bool,
    /// The off hand strikes as part of the main move.
    pub in_attack: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spellcasting {
    pub ability: Ability,
    pub slots: Progression,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progression {
    Full,
    Half,
    Third,
    Pact,
}

impl Progression {
    pub const ALL: [Self; 4] = [Self::Full, Self::Half, Self::Third, Self::Pact];

    pub fn key(self) -> &'static str {
        ["full", "half", "third", "pact"][self as usize]
    }
}

/// A spell that the hero always has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GrantedSpell {
    pub name: String,
    /// The level of its class from which it does.
    pub level: u32,
    /// Casts that take no slot.
    pub uses: Option<Template>,
}

/// The hero's first `count` spells of one level take no slot, once each or `at_will`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FreeCasts {
    pub spell_level: u32,
    pub count: u32,
    pub at_will: bool,
}
