//! What stays fixed for a whole scenario.

use std::any::Any;
use std::ops::{Index, Range};
use std::sync::{Arc, OnceLock};

use super::action::Id;
use super::clock::TurnFlags;
use super::compile::Tables;
use super::compiled::{CompiledAct, CompiledCondition, ConditionId, ConditionSets, ElementId};
use super::counters::Layout;
use super::form::Form;
use super::profile::{Kit, Profile, Reserved};
use super::rules::RuleId;
use super::status::{Life, Rolled, Status};
use super::turn_order::{alternate, turns_of};
use super::under_way::catch_up;
use crate::domain::classic::class::Blow;
use crate::domain::dice::Dice;
use crate::domain::model::battlefield::{Circumstances, Rank, SurpriseRule};
use crate::domain::model::creature::{CreatureSpec, Stats};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::rules::{Moment, Once, Whose};
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::traits::Targeting;
use crate::domain::model::wave::{Rest, TurnOrder};
use crate::domain::text::same_name;

/// The party and the foes of every wave, ready for the rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lineup {
    profiles: Vec<Profile>,
    fresh: Vec<Status>,
    /// How each enters its wave.
    entries: Vec<Life>,
    /// In the order of ids.
    unrolled: Vec<Unrolled>,
    party_size: u16,
    waves: Vec<WaveLineup>,
    round_limit: u32,
    order: TurnOrder,
    picks_weakest: [bool; 2],
    form: Form,
    start: Start,
    has_field: bool,
    limits_picks: bool,
    /// One bit for each moment that anyone has a rule for.
    moments: u64,
    /// By moment: the rules that look at the moments of others.
    watchers: Vec<Vec<(Id, RuleId, Whose)>>,
    /// The places among all counters of those that each turn's end clears.
    once_a_turn: Vec<usize>,
    layout: Layout,
    tables: Arc<Tables>,
    /// The hit points that each has on average, whatever is rolled or has happened to it.
    nominal: Vec<u32>,
    notes: Notes,
}

/// What the tactics have worked out about a lineup. Its copies share that, since it depends on no roll.
#[derive(Debug, Clone, Default)]
struct Notes(Arc<OnceLock<Box<dyn Any + Send + Sync>>>);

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
    weaknesses: Arc<[ElementId]>,
}

impl Lineup {
    pub fn new(scenario: &Scenario) -> Self {
        let mut tables = Tables::of(scenario);
        let kits = Vec::from_iter(scenario.fielded().map(|(_, one)| Kit::of(one, &mut tables)));
        add_struck_weaknesses(scenario, &mut tables);
        tables.finish();
        let (profiles, fresh, unrolled, layout, start) = Default::default();
        let picks_weakest = |side| {
            scenario
                .fielded()
                .any(|(own, one)| own == side && one.targeting() == Targeting::Weakest)
        };
        let mut lineup = Self {
            profiles,
            fresh,
            unrolled,
            entries: Vec::new(),
            party_size: 0,
            waves: Vec::new(),
            round_limit: scenario.round_limit(),
            order: scenario.order(),
            picks_weakest: Side::BOTH.map(picks_weakest),
            form: Form::Full,
            start,
            has_field: false,
            limits_picks: false,
            moments: 0,
            watchers: Vec::new(),
            once_a_turn: Vec::new(),
            layout,
            tables: Arc::new(tables),
            nominal: Vec::new(),
            notes: Notes::default(),
        };
        let (mut kits, first) = (kits.into_iter(), scenario.circumstances());
        let later =
            scenario.waves().iter().map(|wave| (wave.rest, wave.circumstances.after(first)));
        let mut waves = [(Rest::None, first)].into_iter().chain(later);
        for (side, listed, reserves) in scenario.groups() {
            let offset = lineup.size() as u16;
            let reserves = reserves.iter().map(|it| {
                (
                    &it.member,
                    Some(Reserved {
                        caller: Id(offset + it.caller),
                        call: it.call,
                        is_held: it.is_held,
                    }),
                )
            });
            for ((member, reserve), kit) in
                listed.iter().map(|it| (it, None)).chain(reserves).zip(&mut kits)
            {
                lineup.add(side, member, kit, reserve);
            }
            match side {
                Side::Party => lineup.party_size = lineup.size() as u16,
                Side::Foes => {
                    waves.by_ref().take(1).for_each(|it| lineup.add_wave(offset, it.0, it.1))
                }
            }
        }
        lineup.start_from(scenario);
        lineup.index_rules();
        lineup.form = Form::of(&lineup, scenario);
        lineup
    }

    /// Settles how each stands as its battle starts, and where the first one does.
    fn start_from(&mut self, scenario: &Scenario) {
        let start = scenario.start();
        let needs_names =
            *start != Default::default() || self.profiles.iter().any(|it| it.footing.is_under_way);
        let names = if needs_names { scenario.combatant_names() } else { Vec::new() };
        let id_of = |name: &str| {
            let exact = names.iter().position(|it| it == name);
            exact.or(names.iter().position(|it| same_name(it, name))).map(Id::at)
        };
        let mut order = Vec::new();
        let present =
            Vec::from_iter((0..self.wave(0).foes.end).map(Id).filter(|_| !start.order.is_empty()));
        for id in start.order.iter().filter_map(|it| id_of(it)).chain(present.iter().copied()) {
            if present.contains(&id) && !order.contains(&id) {
                order.extend(turns_of(id, &self[id]));
            }
        }
        let (turn, round) =
            (start.turn.as_deref().and_then(id_of), start.round.unwrap_or(1).min(self.round_limit));
        self.start = Start { order, turn, round, has_begun: start.has_begun() };
        for (id, (_, member)) in self.ids().zip(scenario.combatants()) {
            let wave = self.waves.iter().position(|wave| id.0 < wave.foes.end).unwrap_or(0);
            let (profile, status) = (&self.profiles[id.index()], &mut self.fresh[id.index()]);
            let footing = &profile.footing;
            (status.rank, status.aloft) =
                (footing.rank, footing.flies && !self.waves[wave].indoors);
            if footing.reserve.is_some()
                || u32::from(footing.arrives) > if wave == 0 { round } else { 1 }
            {
                status.life = Life::Coming;
            }
            if footing.is_under_way || footing.starts_with.is_some() {
                let counters = &mut self.layout.fresh[profile.counters()];
                catch_up(
                    &member.traits().so_far,
                    (profile, &self.tables),
                    (status, counters),
                    id_of,
                );
            }
            self.entries.push(status.life);
            if wave > 0 {
                status.life = Life::Waiting;
            }
        }
    }

    fn index_rules(&mut self) {
        let (mut watchers, mut moments) = (vec![Vec::new(); Moment::ALL.len()], 0);
        for (id, profile) in self.ids().zip(&self.profiles) {
            for (rule, place) in profile.kit.rules.iter().zip(0..) {
                moments |= 1 << rule.on.moment as u64;
                if rule.on.whose != Whose::Own {
                    watchers[rule.on.moment as usize].push((id, place, rule.on.whose));
                }
            }
            let each_turn = profile.kit.once[Once::Turn as usize].iter();
            self.once_a_turn.extend(each_turn.map(|it| profile.first_counter + usize::from(it.0)));
        }
        (self.watchers, self.moments) = (watchers, moments);
        let is_placed = |it: &Profile| {
            it.footing.rank == Rank::Back
                || it.footing.flies
                || it.tactic == crate::domain::model::traits::Tactic::Ruthless
        };
        self.has_field = self.profiles.iter().any(is_placed)
            || self.acts().any(|act| {
                act.nature.range.is_some() || act.nature.area || act.reposition.is_some()
            });
        self.limits_picks = self.has_field || self.has_rules_at(Moment::Chooses);
    }

    fn add(&mut self, side: Side, member: &Member, mut kit: Kit, reserve: Option<Reserved>) {
        kit.finish(member, &self.tables);
        let is_picked_if_weakest = self.picks_weakest(side.enemy());
        let mut profile =
            Profile { is_picked_if_weakest, ..Profile::of(side, member, kit, &self.tables) };
        profile.footing.reserve = reserve;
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
        let mut fresh = fresh_status(member);
        let nominal = if profile.is_hero {
            fresh.max_hit_points + fresh.durability
        } else {
            fresh.hit_points
        };
        self.nominal.extend(std::iter::repeat_n(nominal, member.count() as usize));
        if let Some(left) = profile.footing.starts_with {
            (fresh.hit_points, fresh.max_hit_points) = (left, fresh.max_hit_points.max(left));
        }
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

    fn add_wave(&mut self, first: u16, rest: Rest, circumstances: Circumstances) {
        let (party, foes) = (0..self.party_size, first..self.size() as u16);
        let alternating = [(&party, &foes), (&foes, &party)]
            .map(|(leader, other)| alternate(leader.clone(), other.clone(), &self.profiles));
        let Circumstances { indoors, surprised, surprise_rule, distance, morale } = circumstances;
        let [unready, slow] = SurpriseRule::ALL
            .map(|it| surprised.filter(|_| surprise_rule.unwrap_or_default() == it));
        let distance = distance as u8;
        let arrivals = party.chain(foes.clone()).map(|id| self[Id(id)].footing.arrives);
        let rounds = [
            self.tables.last_round_asked,
            2 * u8::from(unready.is_some()),
            distance + distance.min(1),
        ];
        self.waves.push(WaveLineup {
            last_early_round: arrivals.chain(rounds).max().unwrap_or(0),
            indoors: indoors.unwrap_or(false),
            morale: morale.unwrap_or(0) as u8,
            foes,
            rest,
            alternating,
            unready,
            slow,
            distance,
        });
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

/// A weakness is an element if a move has it, and also if a property is named after it.
fn add_struck_weaknesses(scenario: &Scenario, tables: &mut Tables) {
    let families = scenario.fielded().filter_map(|(_, member)| member.creature()?.family());
    for weakness in families.flat_map(|family| family.weaknesses()) {
        let heroes = scenario.fielded().filter_map(|(_, member)| member.hero());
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
