//! What stays fixed for a whole scenario.

use std::ops::{Index, Range};
use std::sync::Arc;

use super::action::Id;
use super::compile::Tables;
use super::compiled::{CompiledAct, CompiledCondition, ConditionId, ConditionSets, ElementId};
use super::counters::Layout;
use super::profile::{Kit, Profile};
use super::scope::is_basic;
use super::status::{Life, Rolled, Status};
use super::turn_order::alternate;
use crate::domain::classic::class::Blow;
use crate::domain::dice::Dice;
use crate::domain::model::creature::{CreatureSpec, Stats};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::traits::Targeting;
use crate::domain::model::wave::{Rest, TurnOrder};
use crate::domain::text::same_name;

/// The party and the foes of every wave, ready for the rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lineup {
    profiles: Vec<Profile>,
    fresh: Vec<Status>,
    /// In the order of ids.
    unrolled: Vec<Unrolled>,
    party_size: u16,
    waves: Vec<WaveLineup>,
    round_limit: u32,
    order: TurnOrder,
    picks_weakest: [bool; 2],
    is_basic: bool,
    has_reactions: bool,
    layout: Layout,
    tables: Arc<Tables>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WaveLineup {
    pub foes: Range<u16>,
    pub rest: Rest,
    /// One round's turns with everyone alive, by which side leads.
    pub alternating: [Vec<Id>; 2],
}

/// A creature that has something left to roll.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unrolled {
    pub id: Id,
    pub spec: Arc<CreatureSpec>,
    pub rolls_stats: bool,
    pub rolls_health: bool,
    /// The element of each of its family's weaknesses.
    weaknesses: Arc<[ElementId]>,
}

impl Lineup {
    pub fn new(scenario: &Scenario) -> Self {
        let mut tables = Tables::of(scenario);
        let kits: Vec<Kit> =
            scenario.sided_entries().map(|(_, one)| Kit::of(one, &mut tables)).collect();
        add_struck_weaknesses(scenario, &mut tables);
        tables.finish();
        let (profiles, fresh, unrolled, layout) = Default::default();
        let mut lineup = Self {
            profiles,
            fresh,
            unrolled,
            party_size: count(scenario.members(Side::Party)),
            waves: Vec::new(),
            round_limit: scenario.round_limit(),
            order: scenario.order(),
            picks_weakest: Side::BOTH.map(|side| {
                scenario
                    .sided_entries()
                    .any(|(own, one)| own == side && one.targeting() == Targeting::Weakest)
            }),
            is_basic: scenario.waves().is_empty()
                && scenario.order() != TurnOrder::Initiative
                && scenario.sided_entries().all(|(_, member)| is_basic(member)),
            has_reactions: kits.iter().any(|kit| !kit.reactions.is_empty()),
            layout,
            tables: Arc::new(tables),
        };
        for ((side, member), kit) in scenario.sided_entries().zip(kits) {
            lineup.add(side, member, kit);
        }
        let later = scenario.waves().iter().map(|wave| (wave.rest, &wave.foes[..]));
        for (rest, foes) in [(Rest::None, scenario.members(Side::Foes))].into_iter().chain(later) {
            lineup.add_wave(rest, count(foes));
        }
        lineup
    }

    fn add(&mut self, side: Side, member: &Member, mut kit: Kit) {
        kit.finish(member, &self.tables);
        let is_picked_if_weakest = self.picks_weakest(side.enemy());
        let profile =
            Profile { is_picked_if_weakest, ..Profile::of(side, member, kit, &self.tables) };
        let unrolled = member.creature().map(|spec| {
            let weaknesses = spec.family().into_iter().flat_map(|family| family.weaknesses());
            Unrolled {
                id: Id(0),
                spec: Arc::new(spec.clone()),
                rolls_stats: spec.family().is_some(),
                rolls_health: spec.fixed_health().is_none(),
                weaknesses: weaknesses
                    .map(|it| self.tables.elements.find(it).unwrap_or(0))
                    .collect(),
            }
        });
        let fresh = fresh_status(member);
        for _ in 0..member.count() {
            let id = Id::at(self.size());
            self.profiles
                .push(Profile { first_counter: self.layout.most.len(), ..profile.clone() });
            self.layout.append(&profile.kit.block);
            self.fresh.push(fresh);
            if let Some(unrolled) = &unrolled {
                self.unrolled.push(Unrolled { id, ..unrolled.clone() });
                self.settle(id, unrolled.spec.stated_stats(), None);
            }
        }
    }

    fn add_wave(&mut self, rest: Rest, size: u16) {
        let first = self.waves.last().map_or(self.party_size, |last| last.foes.end);
        let (party, foes) = (0..self.party_size, first..first + size);
        for id in foes.clone().map(Id).filter(|_| first > self.party_size) {
            self.fresh[id.index()].life = Life::Waiting;
        }
        let alternating = [(&party, &foes), (&foes, &party)]
            .map(|(leader, other)| alternate(leader.clone(), other.clone(), &self.profiles));
        self.waves.push(WaveLineup { foes, rest, alternating });
    }

    /// Decides a creature's stats, its health or both, in place of a roll when it arrives.
    pub fn settle(&mut self, id: Id, stats: Option<Stats>, health: Option<u32>) {
        let Some(place) = self.unrolled.iter().rposition(|one| one.id == id) else { return };
        if let Some(stats) = stats {
            self.fresh[id.index()].rolled = self.unrolled[place].read(stats, &self[id]);
            let profile = &mut self.profiles[id.index()];
            if profile.tosses_for_weapon {
                profile.blows = Blow::ALL.map(|blow| Dice::of_amount(stats.damage(blow)));
            }
        }
        if let Some(health) = health {
            let fresh = &mut self.fresh[id.index()];
            (fresh.hit_points, fresh.max_hit_points) = (health, health);
        }
        let unrolled = &mut self.unrolled[place];
        unrolled.rolls_stats &= stats.is_none();
        unrolled.rolls_health &= health.is_none();
        if !unrolled.rolls_stats && !unrolled.rolls_health {
            self.unrolled.remove(place);
        }
    }

    #[inline(always)]
    pub fn unrolled(&self) -> &[Unrolled] {
        &self.unrolled
    }

    /// Everyone, those of all waves included.
    #[inline(always)]
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + use<> {
        (0..self.profiles.len() as u16).map(Id)
    }

    /// All of a side, those of all waves included.
    pub fn side(&self, side: Side) -> impl Iterator<Item = Id> + use<> {
        match side {
            Side::Party => 0..self.party_size,
            Side::Foes => self.party_size..self.size() as u16,
        }
        .map(Id)
    }

    /// The ids of those who fight on a side in `wave`.
    #[inline(always)]
    pub fn present(&self, side: Side, wave: u8) -> Range<u16> {
        match side {
            Side::Party => 0..self.party_size,
            Side::Foes => self.wave(wave).foes.clone(),
        }
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.profiles.len()
    }

    #[inline(always)]
    pub fn wave(&self, wave: u8) -> &WaveLineup {
        &self.waves[usize::from(wave)]
    }

    /// The first counts too.
    #[inline(always)]
    pub fn wave_count(&self) -> u8 {
        self.waves.len() as u8
    }

    /// The turns of one round of `wave` with everyone alive.
    pub fn turns_per_round(&self, wave: u8) -> usize {
        self.wave(wave).alternating[0].len()
    }

    /// For each wave.
    #[inline(always)]
    pub fn round_limit(&self) -> u32 {
        self.round_limit
    }

    #[inline(always)]
    pub fn order(&self) -> TurnOrder {
        self.order
    }

    /// Whether anyone on `side` picks the weakest enemy.
    #[inline(always)]
    pub(super) fn picks_weakest(&self, side: Side) -> bool {
        self.picks_weakest[side as usize]
    }

    /// Whether it is one battle of the basic moves, in which most of the rules cannot come up.
    #[inline(always)]
    pub fn is_basic(&self) -> bool {
        self.is_basic
    }

    #[inline(always)]
    pub fn has_reactions(&self) -> bool {
        self.has_reactions
    }

    /// How everyone stands before the day. Health that is still to be rolled is halfway up its range.
    #[inline(always)]
    pub fn fresh(&self) -> &[Status] {
        &self.fresh
    }

    #[inline(always)]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    #[inline(always)]
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    #[inline(always)]
    pub fn condition(&self, condition: ConditionId) -> &CompiledCondition {
        &self.tables.conditions[usize::from(condition)]
    }

    #[inline(always)]
    pub fn sets(&self) -> &ConditionSets {
        &self.tables.sets
    }

    /// Every act of every move.
    pub fn acts(&self) -> impl Iterator<Item = &CompiledAct> {
        let kits = self.profiles.chunk_by(|a, b| Arc::ptr_eq(&a.kit, &b.kit));
        kits.flat_map(|copies| &copies[0].kit.moves).flat_map(|one| one.acts())
    }

    /// All dice that moves, conditions and rolled health can roll.
    pub fn dice_of_moves(&self) -> impl Iterator<Item = &Dice> {
        let of_acts = self.acts().flat_map(|act| {
            let parts = act.damage.iter().chain(act.rider.iter().flat_map(|rider| &rider.damage));
            parts.flat_map(|part| [&part.dice, &part.critical]).chain(&act.heal).chain(&act.ward)
        });
        let of_conditions = self.tables.conditions.iter().flat_map(|condition| {
            condition.bonus.iter().map(|it| &it.0).chain(condition.harm.iter().map(|it| &it.dice))
        });
        of_acts.chain(of_conditions).chain(self.unrolled.iter().flat_map(|one| &one.spec.health))
    }

    pub fn highest_ward(&self) -> u32 {
        self.acts().filter_map(|act| act.ward.as_ref()).map(Dice::highest).max().unwrap_or(0)
    }

    /// Whether a state plays on alike in both, which may differ in how the first wave starts.
    pub fn plays_like(&self, other: &Self) -> bool {
        let later = usize::from(self.wave(0).foes.end);
        (&self.profiles, &self.unrolled, &self.waves, self.order, self.is_basic)
            == (&other.profiles, &other.unrolled, &other.waves, other.order, other.is_basic)
            && self.fresh[later..] == other.fresh[later..]
            && self.tables == other.tables
    }
}

impl Index<Id> for Lineup {
    type Output = Profile;

    #[inline(always)]
    fn index(&self, id: Id) -> &Profile {
        &self.profiles[id.index()]
    }
}

impl Unrolled {
    /// What the rules read of `stats`. Rolls that fight alike read alike.
    #[inline]
    pub fn read(&self, stats: Stats, profile: &Profile) -> Rolled {
        let blow = |blow| (stats.damage(blow) * u32::from(profile.tosses_for_weapon)) as u8;
        Rolled {
            weakness: self.weaknesses[stats.weakness],
            cover: stats.cover() as u8,
            blows: [blow(Blow::Plain), blow(Blow::Strong)],
        }
    }
}

fn count(members: &[Member]) -> u16 {
    members.iter().map(Member::count).sum::<u32>() as u16
}

/// A weakness is an element if a move has it, and also if a property is named after it.
fn add_struck_weaknesses(scenario: &Scenario, tables: &mut Tables) {
    let families = scenario.sided_entries().filter_map(|(_, member)| member.creature()?.family());
    for weakness in families.flat_map(|family| family.weaknesses()) {
        let heroes = scenario.sided_entries().filter_map(|(_, member)| member.hero());
        let mut properties = heroes.flat_map(|hero| hero.armor().properties());
        if tables.elements.find(weakness).is_none()
            && properties.any(|it| same_name(it.name(), weakness))
        {
            tables.elements.add(weakness);
        }
    }
}

fn fresh_status(member: &Member) -> Status {
    let standing = Status { life: Life::Standing, ..Status::default() };
    match &member.who {
        Who::Hero(hero) => Status {
            hit_points: hero.hit_points(),
            max_hit_points: hero.max_hit_points(),
            durability: hero.armor().durability(),
            potions: hero.potions() as u8,
            spell_prepared: hero.fighter().has_spell_prepared(),
            ..standing
        },
        Who::Creature(spec) => {
            let (least, most) = spec.health_range().into_inner();
            Status { hit_points: least.midpoint(most), max_hit_points: most, ..standing }
        }
    }
}
