//! What stays fixed for a whole scenario.

use super::action::Id;
use super::clock::TurnFlags;
use super::compiled::{
    CompiledAct, CompiledCondition, ConditionId, ConditionSets, ElementId, RuleId, Tables,
};
use super::counters::Layout;
use super::profile::{Kit, Profile};
use super::status::{Life, Rolled, Status};
use crate::domain::classic::class::Blow;
use crate::domain::dice::Dice;
use crate::domain::model::creature::{CreatureSpec, Stats};
use crate::domain::model::rules::{Moment, Whose};
use crate::domain::model::scenario::Side;
use crate::domain::model::wave::{Rest, TurnOrder};
use std::any::Any;
use std::ops::{Index, Range};
use std::sync::{Arc, OnceLock};

/// The party and the foes of every wave, ready for the rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lineup {
    pub(super) profiles: Vec<Profile>,
    pub(super) fresh: Vec<Status>,
    /// How each enters its wave.
    pub(super) entries: Vec<Life>,
    /// In the order of ids.
    pub(super) unrolled: Vec<Unrolled>,
    pub(super) party_size: u16,
    pub(super) waves: Vec<WaveLineup>,
    pub(super) round_limit: u32,
    pub(super) order: TurnOrder,
    pub(super) picks_weakest: [bool; 2],
    pub(super) form: Form,
    pub(super) start: Start,
    pub(super) has_field: bool,
    pub(super) limits_picks: bool,
    /// One bit for each moment that anyone has a rule for.
    pub(super) moments: u64,
    /// By moment: the rules that look at the moments of others.
    pub(super) watchers: Vec<Vec<(Id, RuleId, Whose)>>,
    /// The places among all counters of those that each turn's end clears.
    pub(super) once_a_turn: Vec<usize>,
    pub(super) layout: Layout,
    pub(super) tables: Arc<Tables>,
    /// The hit points that each has on average, whatever is rolled or has happened to it.
    pub(super) nominal: Vec<u32>,
    pub(super) notes: Notes,
}

/// Which compiled form of the engine plays it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// One battle of the basic moves.
    Basic,
    /// Attack rolls, saves, riders, healing, resistances, limits, death saves, and conditions that give an
    /// edge or take a turn.
    Common,
    Full,
}

/// What the tactics have worked out about a lineup. Its copies share that, since it depends on no roll.
#[derive(Debug, Clone, Default)]
pub(super) struct Notes(Arc<OnceLock<Box<dyn Any + Send + Sync>>>);

impl PartialEq for Notes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Notes {}

/// Where in its first wave the day starts.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Start {
    /// One round's turns, if their order is stated.
    pub order: Vec<Id>,
    pub turn: Option<Id>,
    pub round: u32,
    pub has_begun: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct WaveLineup {
    pub foes: Range<u16>,
    pub rest: Rest,
    /// One round's turns with everyone alive, by which side leads.
    pub alternating: [Vec<Id>; 2],
    pub indoors: bool,
    /// The side that surprise costs its first round, and the one that it slows.
    pub unready: Option<Side>,
    pub slow: Option<Side>,
    pub distance: u8,
    /// A percent, or 0.
    pub morale: u8,
    /// From this round on, all are alike.
    pub last_early_round: u8,
}

/// A creature that has something left to roll.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unrolled {
    pub id: Id,
    pub spec: Arc<CreatureSpec>,
    pub rolls_stats: bool,
    pub rolls_health: bool,
    /// The element of each of its family's weaknesses.
    pub(super) weaknesses: Arc<[ElementId]>,
}

impl Lineup {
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
            let left = self[id].footing.starts_with.unwrap_or(health);
            let fresh = &mut self.fresh[id.index()];
            (fresh.hit_points, fresh.max_hit_points) = (left, health.max(left));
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
        self.form == Form::Basic
    }

    pub fn is_common(&self) -> bool {
        self.form == Form::Common
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.form == Form::Full
    }

    /// Whether it matters where anyone stands.
    #[inline(always)]
    pub fn has_field(&self) -> bool {
        self.has_field
    }

    /// Whether a move may be kept from some of the enemies who stand.
    #[inline(always)]
    pub fn limits_picks(&self) -> bool {
        self.limits_picks
    }

    /// Whether any rule asks which round it is.
    pub fn counts_rounds(&self) -> bool {
        self.waves.iter().any(|wave| wave.last_early_round > 0)
    }

    #[inline(always)]
    pub fn has_rules(&self) -> bool {
        self.moments != 0
    }

    #[inline(always)]
    pub fn has_rules_at(&self, moment: Moment) -> bool {
        self.moments >> moment as u64 & 1 == 1
    }

    #[inline(always)]
    pub(super) fn watchers(&self, moment: Moment) -> &[(Id, RuleId, Whose)] {
        &self.watchers[moment as usize]
    }

    #[inline(always)]
    pub(super) fn once_a_turn(&self) -> &[usize] {
        &self.once_a_turn
    }

    /// What is worth noting of a turn.
    #[inline(always)]
    pub fn turn_flags(&self) -> TurnFlags {
        let of_field = if self.has_field { TurnFlags::SHIFTED.0 | TurnFlags::THROUGH.0 } else { 0 };
        TurnFlags(self.tables.asked_of_turn.0 | of_field)
    }

    #[inline(always)]
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The round in which `wave` starts.
    #[inline(always)]
    pub fn first_round(&self, wave: u8) -> u32 {
        if wave == 0 { self.start.round } else { 1 }
    }

    pub fn nominal_hit_points(&self, id: Id) -> u32 {
        self.nominal[id.index()]
    }

    /// The tactics' notes, which are always of the one type.
    #[inline]
    pub fn notes<T: Any + Send + Sync>(&self, blank: impl FnOnce() -> T) -> &T {
        let notes = self.notes.0.get_or_init(|| Box::new(blank()));
        notes.downcast_ref().unwrap_or_else(|| unreachable!("only the tactics keep notes"))
    }

    /// How `id` stands as its wave begins.
    pub(super) fn entry(&self, id: Id) -> Status {
        Status { life: self.entries[id.index()], ..self.fresh[id.index()] }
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

    /// That of each member once.
    pub fn kits(&self) -> impl Iterator<Item = &Kit> {
        self.profiles.chunk_by(|a, b| Arc::ptr_eq(&a.kit, &b.kit)).map(|copies| &*copies[0].kit)
    }

    /// Every act of every move.
    pub fn acts(&self) -> impl Iterator<Item = &CompiledAct> {
        self.kits().flat_map(|kit| &kit.moves).flat_map(|one| one.acts())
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
        let of_rules = self.kits().flat_map(|kit| &kit.rules).flat_map(|rule| rule.dice());
        of_acts
            .chain(of_conditions)
            .chain(of_rules)
            .chain(self.unrolled.iter().flat_map(|one| &one.spec.health))
    }

    pub fn highest_ward(&self) -> u32 {
        let wards = self.acts().filter_map(|act| act.ward.as_ref()).map(Dice::highest);
        wards.chain(self.fresh.iter().map(|it| it.ward)).max().unwrap_or(0)
    }

    /// Whether a state plays on alike in both, which may differ in how the first wave starts.
    pub fn plays_like(&self, other: &Self) -> bool {
        let later = usize::from(self.wave(0).foes.end);
        (&self.profiles, &self.unrolled, &self.waves, self.order, self.form, &self.start)
            == (
                &other.profiles,
                &other.unrolled,
                &other.waves,
                other.order,
                other.form,
                &other.start,
            )
            && self.fresh[later..] == other.fresh[later..]
            && (&self.entries, &self.layout) == (&other.entries, &other.layout)
            && (self.nominal == other.nominal || self.profiles.iter().all(|it| !it.tactic.weighs()))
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
