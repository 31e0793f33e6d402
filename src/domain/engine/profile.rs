//! A combatant, reduced to the numbers that the rules read.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::action::Id;
use super::compiled::{
    CompiledMove, CompiledRule, Conditions, Does, ElementId, RuleId, RulesAt, SaveId, Slot, Tables,
    WordId,
};
use super::counters::{Counter, Layout};
use crate::domain::classic::class::Blow;
use crate::domain::dice::Dice;
use crate::domain::model::battlefield::Rank;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::BasicMove;
use crate::domain::model::reserves::Call;
use crate::domain::model::side::Side;
use crate::domain::model::traits::{Tactic, Targeting};
use crate::domain::model::under_way::SoFar;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Profile {
    pub side: Side,
    pub is_hero: bool,
    /// A player, or best play, chooses for it.
    pub is_played: bool,
    pub footing: Footing,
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
    /// Its `target` is stated, and so holds under any tactic.
    pub states_target: bool,
    /// Whether some enemy picks the weakest.
    pub(super) is_picked_if_weakest: bool,
    /// The elements that its properties are named after.
    pub strikes: FixedBitSet,
    /// Where its block of counters starts.
    pub(super) first_counter: usize,
    pub kit: Arc<Kit>,
}

/// How it comes to the field, and what it can do there.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Footing {
    pub rank: Rank,
    pub holds: u32,
    pub flies: bool,
    pub slips: bool,
    /// What its cover adds to its armor class against ranged attacks.
    pub cover: i32,
    /// The round in which it arrives, or 0 if that is the first.
    pub arrives: u8,
    pub flees_below: u32,
    pub leads: bool,
    pub fell_first: bool,
    /// It counts in no drop or death.
    pub is_summoned: bool,
    pub reserve: Option<Reserved>,
    /// Its hit points at the start, where a hero's own do not say.
    pub starts_with: Option<u32>,
    /// Something has happened to it before its battle starts.
    pub is_under_way: bool,
    /// Whether its weapon starts raised, where no coin is to say.
    pub weapon_raised: Option<bool>,
}

/// Who can call a reserve onto the field, and how.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reserved {
    pub caller: Id,
    pub call: Call,
    pub is_held: bool,
}

/// Its moves and rules and what goes with them, which all copies of a member share.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Kit {
    /// Those that it lists, and after them their larger variants and the moves that rules make.
    pub moves: Vec<CompiledMove>,
    /// How many it lists.
    pub listed: usize,
    /// The slots that automatic play tries for its quick move, and for its main move.
    pub tried: [Vec<Slot>; 2],
    /// By [`BasicMove`].
    pub lists: [bool; 5],
    /// The slots of the moves that have a cooldown or a recharge.
    pub timed: Vec<Slot>,
    /// The move and step with which it strikes one who breaks through.
    pub parting_blow: Option<(Slot, u8)>,
    /// Its own, those of its moves, and those of every condition.
    pub rules: Vec<CompiledRule>,
    /// By moment. Empty if it has no rules.
    pub rules_at: Vec<RulesAt>,
    /// The counters of its rules that are used once, by how soon they are ready again.
    pub once: [Vec<Counter>; 4],
    pub pools: Vec<Pool>,
    /// What a short rest refills.
    pub regains: Vec<Counter>,
    pub saves: Vec<i32>,
    pub initiative: i32,
    pub challenge: Option<u32>,
    pub tags: Vec<WordId>,
    pub elements: Vec<Affinity>,
    pub immune: Conditions,
    /// The conditions that it has advantage on saves against.
    pub resists: Conditions,
    /// It is immune to being surprised.
    pub is_alert: bool,
    pub death_saves: bool,
    pub concentrates: bool,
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
    pub vulnerable: bool,
}

impl Footing {
    fn of(member: &Member) -> Self {
        let traits = member.traits();
        let is_felled = member.hero().is_some_and(|hero| hero.hit_points() == 0);
        Self {
            rank: traits.rank,
            holds: traits.holds,
            flies: traits.flies,
            slips: traits.slips,
            cover: traits.behind_cover.map_or(0, |cover| cover.bonus()),
            arrives: if traits.arrives > 1 { traits.arrives as u8 } else { 0 },
            flees_below: traits.flees_below,
            leads: traits.leads,
            fell_first: traits.fell_first,
            is_summoned: traits.summoned,
            reserve: None,
            starts_with: traits.so_far.hit_points_left.or(is_felled.then_some(0)),
            weapon_raised: traits.so_far.weapon_raised,
            is_under_way: traits.so_far != SoFar::default(),
        }
    }
}

impl Kit {
    /// Its block of counters after a long rest.
    pub fn rested(&self) -> &[u16] {
        &self.block.fresh
    }

    /// The moves that it lists, each at its least price.
    pub fn listed(&self) -> &[CompiledMove] {
        &self.moves[..self.listed]
    }

    #[inline(always)]
    pub fn affinity(&self, element: ElementId) -> Affinity {
        self.elements[usize::from(element)]
    }

    #[inline(always)]
    pub fn save_bonus(&self, save: SaveId) -> i32 {
        self.saves[usize::from(save)]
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
            is_played: member.is_played(),
            footing: Footing::of(member),
            states_target: traits.target.is_some(),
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
            tactic: traits.tactic,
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
    pub fn own_move(&self, slot: Slot) -> &CompiledMove {
        &self.kit.moves[usize::from(slot)]
    }

    #[inline(always)]
    pub fn rule(&self, rule: RuleId) -> &CompiledRule {
        &self.kit.rules[usize::from(rule)]
    }

    /// The place of one of its counters among those of a state.
    pub fn place_of(&self, counter: Counter) -> usize {
        self.first_counter + counter.place()
    }

    /// Its block among the counters of a state.
    #[inline(always)]
    pub fn counters(&self) -> std::ops::Range<usize> {
        self.first_counter..self.first_counter + self.kit.block.most.len()
    }
}
