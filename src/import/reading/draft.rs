//! What the sentences of one entry come to, before that is made moves and rules.

use crate::domain::dice::Dice;
use crate::domain::model::battlefield::{Range, Reposition};
use crate::domain::model::moves::{Clause, DamagePart, EndsOn, Save, Until, Worsening};
use crate::domain::model::rules::{Deed, On, Once};
use crate::domain::model::spell::Area;
use crate::import::wording::{
    Bearing, Call, Feature, Gate, Meaning, Pace, Safety, Subject, Variant,
};

#[derive(Debug, Clone, Default)]
pub struct Draft {
    pub attack: Option<Attack>,
    pub victims: Victims,
    /// The moment that sets it off, if any does.
    pub on: Option<On>,
    /// The same, once a standing rule has answered it.
    pub answered: Option<On>,
    /// What has to hold before anything happens.
    pub guard: Guard,
    pub blows: Vec<Blow>,
    /// What simply holds for the creature, or around it.
    pub standing: Vec<Standing>,
    /// What holds while its move is made.
    pub meanwhile: Vec<Standing>,
    pub features: Vec<Feature>,
    /// How long it all lasts, if that was said before what does.
    pub span: Option<Meaning>,
    /// The other actions that it is made of.
    pub calls: Vec<Call>,
    pub pace: Option<Pace>,
    pub once: Option<Once>,
    pub safety: Option<Safety>,
    pub has_cooldown: bool,
    pub may_grab_instead: bool,
    pub is_included: bool,
    pub shifts: bool,
    /// Those whom it picks are of its own side.
    pub is_for_allies: bool,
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
    pub has_itself: bool,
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
    /// What spares the target that; or in a state, what its bearer has to pass.
    pub unless: Option<Save>,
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
    /// What a rule of the move does to one on whom it lands.
    pub deeds: Vec<Deed>,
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
    /// The damage of each later save that fails.
    pub toll: Vec<DamagePart>,
    /// That save, made as each turn starts, unless it is the one that ends the state.
    pub toll_save: Option<Save>,
    pub turns: Option<u32>,
    pub until: Option<Until>,
    pub repeats: bool,
    pub escape: Option<Save>,
    pub ends_on: Option<EndsOn>,
    pub needs_concentration: bool,
    /// Something has said how long it lasts.
    pub is_timed: bool,
    pub worse: Vec<(Worsening, State)>,
    /// A rule has to tell it from the same condition of another source.
    pub is_singled_out: bool,
}

impl Standing {
    pub fn new(on: On, guard: Guard, deed: Deed) -> Self {
        Self { on, guard, deed, unless: None }
    }
}

impl Guard {
    pub fn of(tests: impl IntoIterator<Item = Clause>) -> Self {
        Self { tests: tests.into_iter().collect(), ..Self::default() }
    }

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
            || !self.deeds.is_empty()
            || self.withers
            || self.splits
            || self.summons.is_some()
    }
}

impl State {
    /// Takes in one that has no name either, and ends as this does. Says whether it did.
    pub fn absorbs(&mut self, other: &mut Self) -> bool {
        let ending = |it: &Self| (it.turns, it.until, it.ends_on, it.repeats, it.escape.clone());
        let fits = self.names.is_empty() && other.names.is_empty() && ending(self) == ending(other);
        if fits {
            self.bearings.append(&mut other.bearings);
            self.rules.append(&mut other.rules);
            self.harm.append(&mut other.harm);
        }
        fits
    }

    pub fn is_endless(&self) -> bool {
        !self.has("prone") && !self.is_timed && self.worse.is_empty()
    }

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

    pub fn tests(&self) -> impl Iterator<Item = &Clause> {
        let rules = self
            .standing
            .iter()
            .chain(&self.meanwhile)
            .chain(self.states().flat_map(|it| &it.rules));
        let guards = self.blows.iter().map(|it| &it.guard).chain(rules.map(|it| &it.guard));
        let others = self.blows.iter().flat_map(|it| &it.others).flat_map(|it| &it.tests);
        guards.chain([&self.guard]).flat_map(|guard| &guard.tests).chain(others)
    }

    pub fn states(&self) -> impl Iterator<Item = &State> {
        self.blows.iter().flat_map(|blow| &blow.states)
    }
}
