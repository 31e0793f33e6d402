//! What stays fixed for a whole battle.

use std::ops::{Index, Range};

use super::event::Id;
use super::state::Status;
use crate::domain::class::Blow;
use crate::domain::creature::Stats;
use crate::domain::dice::Dice;
use crate::domain::member::{Member, Who};
use crate::domain::scenario::{Scenario, Side};
use crate::domain::traits::{Tactic, Targeting};

/// A combatant, reduced to the numbers that the rules read.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Profile {
    pub side: Side,
    pub is_hero: bool,
    pub blows: [Dice; 3],
    /// The chance to avoid that never wears off: dodge, and a creature's cover.
    pub evasion: u32,
    pub armor_cover: u32,
    pub accuracy: u32,
    pub critical: u32,
    pub soak: u32,
    pub actions: u32,
    /// A hero's maximum. Creatures never heal, and have none.
    pub max_hit_points: u32,
    pub has_spell: bool,
    pub exposes: bool,
    pub tosses_for_weapon: bool,
    pub tactic: Tactic,
    pub targeting: Targeting,
    /// The enemies whose properties strike its weakness, one bit per id.
    pub struck_by: IdSet,
}

/// A set of combatants.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct IdSet([u64; 4]);

impl IdSet {
    #[inline(always)]
    pub fn contains(&self, id: Id) -> bool {
        self.0[id.index() / 64] >> (id.index() % 64) & 1 == 1
    }

    fn insert(&mut self, id: Id) {
        self.0[id.index() / 64] |= 1 << (id.index() % 64);
    }
}

/// Both sides, ready for the rules. Each creature of a family needs [`Lineup::cast`] first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lineup {
    profiles: Vec<Profile>,
    party_size: usize,
    round_limit: u32,
    /// The order of turns, by which side leads.
    orders: [Vec<Id>; 2],
    picks_weakest: [bool; 2],
    fresh: Vec<Status>,
    breeds: Vec<Breed>,
}

/// What [`Lineup::cast`] needs to know of a combatant besides its roll.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Breed {
    dodge: u32,
    /// Who strikes each of its family's weaknesses.
    strikers: Vec<IdSet>,
}

impl Lineup {
    pub fn new(scenario: &Scenario) -> Self {
        let combatants: Vec<(Side, &Member)> = scenario.combatants().collect();
        let mut breeds: Vec<Breed> = Vec::with_capacity(combatants.len());
        for (id, &(side, member)) in combatants.iter().enumerate() {
            let is_copy = id > 0 && std::ptr::eq(combatants[id - 1].1, member);
            let copied = breeds.last().filter(|_| is_copy).cloned();
            breeds.push(copied.unwrap_or_else(|| Breed::of(side, member, scenario)));
        }
        let mut lineup = Self {
            profiles: combatants.iter().map(|&(side, member)| Profile::of(side, member)).collect(),
            party_size: combatants.iter().filter(|(side, _)| *side == Side::Party).count(),
            round_limit: scenario.round_limit(),
            orders: Default::default(),
            picks_weakest: Side::BOTH.map(|side| {
                scenario.members(side).iter().any(|one| one.targeting() == Targeting::Weakest)
            }),
            fresh: combatants.iter().map(|(_, member)| Status::fresh(member)).collect(),
            breeds,
        };
        lineup.orders = Side::BOTH.map(|leader| lineup.interleave(leader));
        lineup
    }

    /// Gives a creature its roll, without allocating.
    #[inline]
    pub fn cast(&mut self, id: Id, stats: Option<Stats>, health: u32) {
        self.fresh[id.index()].hit_points = health;
        let Some(stats) = stats else { return };
        let (profile, breed) = (&mut self.profiles[id.index()], &self.breeds[id.index()]);
        profile.evasion = breed.dodge + stats.cover();
        profile.struck_by = breed.strikers[stats.weakness];
        if profile.tosses_for_weapon {
            profile.blows = Blow::ALL.map(|blow| Dice::flat(stats.damage(blow) as i32));
        }
    }

    fn interleave(&self, leader: Side) -> Vec<Id> {
        let mut ids: Vec<Id> = self.ids().collect();
        ids.sort_by_key(|id| {
            let side = self[*id].side;
            (id.index() - self.places(side).start, side != leader)
        });
        let turns = |id: Id| std::iter::repeat_n(id, self[id].actions as usize);
        ids.into_iter().flat_map(turns).collect()
    }

    fn places(&self, side: Side) -> Range<usize> {
        match side {
            Side::Party => 0..self.party_size,
            Side::Foes => self.party_size..self.profiles.len(),
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.profiles.len()).map(|place| Id(place as u8))
    }

    pub fn side(&self, side: Side) -> impl Iterator<Item = Id> + use<> {
        self.places(side).map(|place| Id(place as u8))
    }

    pub fn size(&self) -> usize {
        self.profiles.len()
    }

    #[inline(always)]
    pub fn round_limit(&self) -> u32 {
        self.round_limit
    }

    /// Whether anyone on `side` picks the weakest enemy.
    #[inline(always)]
    pub(super) fn picks_weakest(&self, side: Side) -> bool {
        self.picks_weakest[side as usize]
    }

    /// One round's turns with everyone alive.
    pub fn order(&self, leader: Side) -> &[Id] {
        &self.orders[leader as usize]
    }

    /// How everyone stands before the first coin is tossed.
    pub fn fresh(&self) -> &[Status] {
        &self.fresh
    }
}

impl Index<Id> for Lineup {
    type Output = Profile;

    #[inline(always)]
    fn index(&self, id: Id) -> &Profile {
        &self.profiles[id.index()]
    }
}

impl Breed {
    fn of(side: Side, member: &Member, scenario: &Scenario) -> Self {
        let strikers_of = |weakness: &str| {
            let mut strikers = IdSet::default();
            for (id, (its_side, enemy)) in scenario.combatants().enumerate() {
                let strikes =
                    |hero: &crate::domain::player::Player| hero.armor().has_property(weakness);
                if its_side != side && enemy.hero().is_some_and(strikes) {
                    strikers.insert(Id(id as u8));
                }
            }
            strikers
        };
        let family = member.creature().and_then(|creature| creature.family());
        let strikers = family.iter().flat_map(|family| family.weaknesses()).map(strikers_of);
        Self { dodge: member.traits().dodge, strikers: strikers.collect() }
    }
}

impl Profile {
    fn of(side: Side, member: &Member) -> Self {
        let (traits, hero) = (member.traits(), member.hero());
        let class = hero.map(|hero| hero.fighter().class());
        Self {
            side,
            is_hero: hero.is_some(),
            blows: Blow::ALL.map(|blow| match &member.who {
                Who::Hero(hero) => hero.dice(blow).clone(),
                Who::Creature(_) => traits.damage.clone().unwrap_or_default(),
            }),
            evasion: traits.dodge,
            armor_cover: hero.map_or(0, |hero| hero.armor().full_cover()),
            accuracy: traits.accuracy,
            critical: traits.critical,
            soak: traits.soak,
            actions: traits.actions,
            max_hit_points: hero.map_or(0, |hero| hero.max_hit_points()),
            has_spell: class.is_some_and(|class| class.spell().is_some()),
            exposes: class.is_some_and(|class| class.exposes()),
            tosses_for_weapon: hero.is_none() && traits.damage.is_none(),
            tactic: hero.map_or(Tactic::Attack, |hero| hero.tactic()),
            targeting: member.targeting(),
            struck_by: IdSet::default(),
        }
    }

    #[inline(always)]
    pub fn dice(&self, blow: Blow) -> &Dice {
        &self.blows[blow as usize]
    }
}
