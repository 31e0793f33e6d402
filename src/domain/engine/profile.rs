//! A combatant, reduced to the numbers that the rules read.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::compile::Tables;
use super::compiled::{CompiledMove, Does, ElementId, SaveId};
use super::counters::{Counter, Layout};
use crate::domain::classic::class::Blow;
use crate::domain::dice::Dice;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::{BasicMove, Trigger};
use crate::domain::model::side::Side;
use crate::domain::model::traits::{Tactic, Targeting};
use crate::domain::text::same_name;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Profile {
    pub side: Side,
    pub is_hero: bool,
    /// Those of a creature that tosses for its weapon are known once it is rolled.
    pub blows: [Dice; 3],
    pub dodge: u32,
    pub armor_cover: u32,
    pub accuracy: u32,
    pub critical: u32,
    pub soak: u32,
    pub actions: u32,
    pub has_spell: bool,
    pub exposes: bool,
    pub tosses_for_weapon: bool,
    pub tactic: Tactic,
    pub targeting: Targeting,
    /// Whether some enemy picks the weakest.
    pub(super) is_picked_if_weakest: bool,
    /// The elements that its properties are named after.
    pub strikes: FixedBitSet,
    /// Where its block of counters starts.
    pub(super) first_counter: usize,
    pub kit: Arc<Kit>,
}

/// Its moves and the traits that go with them, which all copies of a member share.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Kit {
    pub moves: Vec<CompiledMove>,
    /// The slots that automatic play tries for its quick move, and for its main move.
    pub tried: [Vec<u8>; 2],
    /// By [`BasicMove`].
    pub lists: [bool; 5],
    /// The slots of the moves that have a trigger.
    pub reactions: Vec<u8>,
    /// The slots of the moves that have a cooldown or a recharge.
    pub timed: Vec<u8>,
    pub pools: Vec<Pool>,
    /// What a short rest refills.
    pub regains: Vec<Counter>,
    pub saves: Vec<i32>,
    pub save_advantage: bool,
    pub initiative: i32,
    pub elements: Vec<Affinity>,
    pub immune: u64,
    /// The conditions that it has advantage on saves against.
    pub resists: u64,
    pub magic_weapons: bool,
    pub regeneration: u32,
    pub pack_tactics: bool,
    pub death_saves: bool,
    pub concentrates: bool,
    pub fortitude: bool,
    pub legendary_resistance: Option<Counter>,
    /// Whether it is left, and the hardest blow that it holds against.
    pub relentless: Option<(Counter, u32)>,
    pub(super) block: Layout,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pool {
    pub name: String,
    pub size: u16,
    pub counter: Counter,
    pub refreshes: bool,
}

/// What an element means to a combatant.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Affinity {
    pub immune: bool,
    pub resists: bool,
    pub yields_to_magic: bool,
    pub vulnerable: bool,
    pub stops_regeneration: bool,
    pub stops_fortitude: bool,
}

impl Kit {
    /// All but what [`Kit::finish`] adds.
    pub(super) fn of(member: &Member, tables: &mut Tables) -> Self {
        let (traits, own) = (member.traits(), member.moves());
        let is_among = |names: &[String], name: &str| names.iter().any(|it| same_name(it, name));
        let mut block = tables.layout.clone();
        let pools = traits.pools.iter().map(|pool| Pool {
            name: pool.pool.clone(),
            size: pool.points as u16,
            counter: block.add_full(pool.points),
            refreshes: is_among(&traits.refreshes, &pool.pool),
        });
        let pools: Vec<Pool> = pools.collect();
        let moves: Vec<CompiledMove> =
            own.iter().map(|spec| tables.compile(spec, &own, &traits.pools, &mut block)).collect();
        let slots = |holds: &dyn Fn(&CompiledMove) -> bool| -> Vec<u8> {
            moves.iter().zip(0..).filter(|(one, _)| holds(one)).map(|(_, slot)| slot).collect()
        };
        let relentless = (traits.relentless > 0).then(|| (block.add_full(1), traits.relentless));
        let named_pools = pools.iter().map(|pool| (&pool.name, Some(pool.counter)));
        let named = named_pools.chain(moves.iter().map(|one| (&one.name, one.uses)));
        let regained = named.filter(|(name, _)| is_among(&traits.regains, name));
        Self {
            tried: [true, false]
                .map(|quick| slots(&|one| one.trigger.is_none() && one.quick == quick)),
            lists: BasicMove::ALL.map(|basic| moves.iter().any(|one| one.basic == Some(basic))),
            reactions: slots(&|one| one.trigger.is_some()),
            timed: slots(&|one| one.cooldown.is_some() || one.recharge.is_some()),
            regains: regained.filter_map(|(_, it)| it).chain(relentless.map(|it| it.0)).collect(),
            save_advantage: traits.save_advantage,
            initiative: traits.initiative,
            immune: tables.named(&traits.immune),
            resists: tables.named(&traits.resists),
            magic_weapons: traits.magic_weapons,
            regeneration: traits.regeneration,
            pack_tactics: traits.pack_tactics,
            death_saves: traits.death_saves,
            concentrates: moves.iter().any(|one| one.concentration),
            fortitude: traits.fortitude,
            legendary_resistance: (traits.legendary_resistance > 0)
                .then(|| block.add_full(traits.legendary_resistance)),
            relentless,
            saves: Vec::new(),
            elements: Vec::new(),
            moves,
            pools,
            block,
        }
    }

    /// Adds what needs all the saves and elements of the scenario to be known.
    pub(super) fn finish(&mut self, member: &Member, tables: &Tables) {
        let traits = member.traits();
        self.block.most[..tables.layout.most.len()].copy_from_slice(&tables.layout.most);
        self.saves = vec![0; tables.saves.all().len()];
        for (name, bonus) in &traits.saves {
            if let Some(save) = tables.saves.find(name) {
                self.saves[usize::from(save)] = *bonus;
            }
        }
        self.elements = vec![Affinity::default(); tables.elements.all().len()];
        let mut mark = |names: &[String], set: &dyn Fn(&mut Affinity)| {
            for element in names.iter().filter_map(|name| tables.elements.find(name)) {
                set(&mut self.elements[usize::from(element)]);
            }
        };
        mark(&traits.immune, &|it| it.immune = true);
        mark(&traits.resists, &|it| it.resists = true);
        mark(&traits.yields_to_magic, &|it| it.yields_to_magic = true);
        mark(&traits.vulnerable_to, &|it| it.vulnerable = true);
        mark(&traits.regeneration_stopped_by, &|it| {
            it.stops_regeneration = traits.regeneration > 0
        });
        mark(&traits.fortitude_stopped_by, &|it| it.stops_fortitude = true);
    }

    #[inline(always)]
    pub fn affinity(&self, element: ElementId) -> Affinity {
        self.elements[usize::from(element)]
    }

    #[inline(always)]
    pub fn save_bonus(&self, save: SaveId) -> i32 {
        self.saves[usize::from(save)]
    }

    /// The moves that `trigger` sets off, with their slots.
    pub fn set_off_by(&self, trigger: Trigger) -> impl Iterator<Item = (u8, &CompiledMove)> {
        let reactions = self.reactions.iter().map(|slot| (*slot, &self.moves[usize::from(*slot)]));
        reactions.filter(move |(_, one)| one.trigger == Some(trigger))
    }
}

impl Profile {
    pub(super) fn of(side: Side, member: &Member, kit: Kit, tables: &Tables) -> Self {
        let (traits, hero) = (member.traits(), member.hero());
        let class = hero.map(|hero| hero.fighter().class());
        let properties = hero.into_iter().flat_map(|hero| hero.armor().properties());
        let strikes = properties.filter_map(|property| tables.elements.find(property.name()));
        let steps = || kit.moves.iter().flat_map(|one| &one.steps);
        let attacks = steps().any(|step| step.does == Does::Basic(BasicMove::Attack));
        Self {
            side,
            is_hero: hero.is_some(),
            blows: Blow::ALL.map(|blow| match &member.who {
                Who::Hero(hero) => hero.dice(blow).clone(),
                Who::Creature(_) => traits.damage.clone().unwrap_or_default(),
            }),
            dodge: traits.dodge,
            armor_cover: hero.map_or(0, |hero| hero.armor().full_cover()),
            accuracy: traits.accuracy,
            critical: traits.critical,
            soak: traits.soak,
            actions: traits.actions,
            has_spell: class.is_some_and(|class| class.spell().is_some()),
            exposes: class.is_some_and(|class| class.exposes()),
            tosses_for_weapon: hero.is_none() && traits.damage.is_none() && attacks,
            tactic: hero.map_or(Tactic::Standard, |hero| hero.tactic()),
            targeting: member.targeting(),
            strikes: strikes.map(usize::from).collect(),
            is_picked_if_weakest: false,
            first_counter: 0,
            kit: Arc::new(kit),
        }
    }

    #[inline(always)]
    pub fn dice(&self, blow: Blow) -> &Dice {
        &self.blows[blow as usize]
    }

    #[inline(always)]
    pub fn own_move(&self, slot: u8) -> &CompiledMove {
        &self.kit.moves[usize::from(slot)]
    }

    /// Its block among the counters of a state.
    #[inline(always)]
    pub fn counters(&self) -> std::ops::Range<usize> {
        self.first_counter..self.first_counter + self.kit.block.most.len()
    }
}
