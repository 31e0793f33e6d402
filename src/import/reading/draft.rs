//! What the sentences of one entry come to, before that is made moves and rules.

use crate::domain::dice::Dice;
use crate::domain::model::battlefield::{Range, Reposition};
use crate::domain::model::moves::{Clause, DamagePart, EndsOn, Save, Until, Worsening};
use crate::domain::model::rules::{Deed, On};
use crate::domain::model::spell::Area;
use crate::import::wording::{Bearing, Call, Feature, Gate, Pace, Subject, Variant};

#[derive(Debug, Clone, Default)]
pub struct Draft {
    pub attack: Option<Attack>,
    pub victims: Victims,
    /// The moment that sets it off, if any does.
    pub on: Option<On>,
    /// What has to hold before anything happens.
    pub guard: Guard,
    pub blows: Vec<Blow>,
    /// What simply holds for the creature, or around it.
    pub standing: Vec<Standing>,
    pub features: Vec<Feature>,
    /// The other actions that it is made of.
    pub calls: Vec<Call>,
    pub pace: Option<Pace>,
    pub is_once_a_turn: bool,
    pub is_safe_after: bool,
    pub has_cooldown: bool,
    pub may_grab_instead: bool,
    pub is_included: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Attack {
    pub bonus: Option<i32>,
    /// As its label has them, and as its reach and range show.
    pub labelled: Vec<Range>,
    pub shown: Vec<Range>,
    pub is_spell: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Victims {
    pub count: Option<u32>,
    pub is_each: bool,
    pub area: Option<Area>,
    /// Within so many feet.
    pub near: Option<u32>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Guard {
    pub tests: Vec<Clause>,
    pub gate: Option<Gate>,
    /// The parts that the attack in hand may be.
    pub with: Vec<usize>,
}

#[derive(Debug, Clone)]
pub struct Standing {
    pub on: On,
    pub guard: Guard,
    pub deed: Deed,
}

/// Effects that stand or fall together.
#[derive(Debug, Clone, Default)]
pub struct Blow {
    pub guard: Guard,
    pub subject: Subject,
    pub save: Option<Save>,
    pub damage: Vec<DamagePart>,
    pub others: Vec<OtherDamage>,
    pub states: Vec<State>,
    pub heal: Option<Dice>,
    pub ward: Option<Dice>,
    pub cures: Vec<String>,
    pub reposition: Option<Reposition>,
    pub drain: Option<(u32, Option<String>)>,
    pub withers: bool,
    pub splits: bool,
    /// How many it summons, and the words that say whom.
    pub summons: Option<(u32, std::ops::Range<usize>)>,
    /// The actions that follow it.
    pub calls: Vec<Call>,
}

/// Damage that is dealt in place of a blow's own.
#[derive(Debug, Clone, Default)]
pub struct OtherDamage {
    /// With none, it is half.
    pub parts: Vec<DamagePart>,
    pub tests: Vec<Clause>,
    pub variant: Option<Variant>,
    /// How many of the blow's parts were named before it. Later ones are dealt either way.
    pub replaces: usize,
}

/// Conditions and their like that end together.
#[derive(Debug, Clone, Default)]
pub struct State {
    pub names: Vec<String>,
    pub bearings: Vec<Bearing>,
    pub rules: Vec<Standing>,
    pub harm: Vec<DamagePart>,
    pub turns: Option<u32>,
    pub until: Option<Until>,
    pub repeats: bool,
    pub escape: Option<Save>,
    pub ends_on: Option<EndsOn>,
    pub needs_concentration: bool,
    /// Something has said how long it lasts.
    pub is_timed: bool,
    pub worse: Vec<(Worsening, State)>,
}

impl Guard {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn add(&mut self, other: Self) {
        self.tests.extend(other.tests);
        self.with.extend(other.with);
        self.gate = self.gate.or(other.gate);
    }
}

impl Blow {
    pub fn does_something(&self) -> bool {
        !self.damage.is_empty()
            || !self.states.is_empty()
            || !self.cures.is_empty()
            || !self.calls.is_empty()
            || self.heal.is_some()
            || self.ward.is_some()
            || self.reposition.is_some()
            || self.withers
            || self.splits
            || self.summons.is_some()
    }
}

impl State {
    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }
}

impl Draft {
    pub fn has_effects(&self) -> bool {
        self.blows.iter().any(Blow::does_something)
    }

    /// Whether its lead-in is over.
    pub fn has_begun(&self) -> bool {
        self.has_effects() || self.blows.iter().any(|blow| blow.save.is_some())
    }

    pub fn states(&self) -> impl Iterator<Item = &State> {
        self.blows.iter().flat_map(|blow| &blow.states)
    }
}
