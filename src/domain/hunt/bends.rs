//! How a relic, a moon or a quarry's size changes a combatant as it enters a battle.

use crate::domain::dice::{CONSTANT_LIMIT, Dice};
use crate::domain::model::creature::{Creature, CreatureSpec, HEALTH};
use crate::domain::model::moves::{
    Act, Aim, DamagePart, Exploit, Infliction, MoveKind, MoveSpec, Rider, Targets, limits,
};
use crate::domain::model::traits::Traits;
use crate::domain::schema::field::Field;

/// Each number is added to what is there, so the default changes nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Bends {
    /// Percents, of a creature's health and of the dice of any moves.
    pub health: i32,
    pub damage: i32,
    pub heals: i32,
    pub wards: i32,
    /// To each cooldown above 1, which stays at least 1.
    pub cooldown: i32,
    /// To the wait of each move that is set off at the start of a turn.
    pub moonrise: i32,
    /// To each condition that a move inflicts for some turns, unless it costs its bearer those.
    pub turns: i32,
    pub pools: i32,
    pub drain: i32,
    /// To the targets of each chosen move that deals damage to one.
    pub targets: i32,
    /// To the targets of each chosen move that is aimed at an ally.
    pub ally_targets: i32,
    /// For each chosen move that deals damage. One with a rider or an exploit keeps its own.
    pub part: Option<DamagePart>,
    pub inflicts: Option<Infliction>,
    pub exploits: Option<Exploit>,
    pub soak: i32,
    pub critical: i32,
    pub regeneration: i32,
    pub relentless: i32,
    /// These come before its own.
    pub moves: Vec<MoveSpec>,
    /// To the terms of these names.
    pub mend: i32,
    pub slots: i32,
}

/// `amount` with `percent` of it added, to the nearest whole number.
pub(super) fn grown(amount: u32, percent: i32) -> u32 {
    let hundredths = i64::from(amount) * i64::from(100 + percent).max(0);
    u32::try_from((hundredths + 50) / 100).unwrap_or(u32::MAX)
}

/// Moves the constant, so that the mean grows by `percent`.
pub(super) fn grow(dice: &mut Dice, percent: i32) {
    let twice_mean = dice.lowest() + dice.highest();
    let added = (i64::from(grown(twice_mean, percent)) - i64::from(twice_mean) + 1).div_euclid(2);
    let constant = (i64::from(dice.constant()) + added).clamp(0, CONSTANT_LIMIT.into());
    if percent != 0 {
        *dice = dice.with_constant(constant as i32);
    }
}

fn add(number: &mut u32, added: i32, most: &i64) {
    *number = number.saturating_add_signed(added).min(*most as u32);
}

impl Bends {
    /// A creature's damage at `size` percent, and its health at `bulk` percent of that.
    pub(super) fn of_size(size: u32, bulk: u32) -> Self {
        let (health, change) = ((size * bulk / 100) as i32 - 100, size as i32 - 100);
        Self { health, damage: change, heals: change, wards: change, ..Self::default() }
    }

    pub(super) fn bend_spec(&self, spec: &mut CreatureSpec) {
        let health = spec.fixed_health().map(|health| grown(health, self.health));
        spec.health = health.map(|it| Dice::of_amount(it.clamp(*HEALTH.start(), *HEALTH.end())));
        self.bend(&mut spec.traits);
    }

    pub(super) fn bent(&self, creature: &Creature) -> Creature {
        let mut spec = CreatureSpec::from(creature.clone());
        self.bend_spec(&mut spec);
        Creature::from_roll(&spec, creature.stats(), spec.fixed_health().unwrap_or(1))
    }

    pub(super) fn bend(&self, traits: &mut Traits) {
        add(&mut traits.soak, self.soak, Field::Soak.range().end());
        add(&mut traits.critical, self.critical, Field::Critical.range().end());
        add(&mut traits.regeneration, self.regeneration, limits::HIT_POINTS.end());
        add(&mut traits.relentless, self.relentless, limits::HIT_POINTS.end());
        for pool in &mut traits.pools {
            add(&mut pool.points, self.pools, limits::COUNTER.end());
        }
        for spec in traits.moves.iter_mut().flatten() {
            self.bend_move(spec);
        }
    }

    fn bend_move(&self, spec: &mut MoveSpec) {
        if spec.limits.cooldown > 1 {
            spec.limits.cooldown = spec.limits.cooldown.saturating_add_signed(self.cooldown).max(1);
        }
        if spec.trigger.is_some() && spec.limits.ready_in > 0 {
            add(&mut spec.limits.ready_in, self.moonrise, limits::COUNTER.end());
        }
        let MoveKind::Act(act) = &mut spec.kind else { return };
        act.damage.iter_mut().for_each(|part| grow(&mut part.dice, self.damage));
        act.heal.iter_mut().for_each(|dice| grow(dice, self.heals));
        act.ward.iter_mut().for_each(|dice| grow(dice, self.wards));
        let on_riders = act.rider.iter_mut().flat_map(|rider| &mut rider.inflicts);
        for infliction in act.inflicts.iter_mut().chain(on_riders) {
            if let Some(turns) = &mut infliction.turns
                && !infliction.condition.loses_turn
                && act.aim != Aim::Itself
            {
                add(turns, self.turns, limits::TURNS.end());
            }
        }
        if !act.damage.is_empty() {
            add(&mut act.drain, self.drain, limits::PERCENT.end());
        }
        if spec.trigger.is_none() {
            self.bend_chosen(act);
        }
    }

    fn bend_chosen(&self, act: &mut Act) {
        let deals_damage = !act.damage.is_empty();
        let stuns = act.inflictions().any(|it| it.condition.loses_turn);
        if let Targets::UpTo(count) = &mut act.targets {
            match act.aim {
                Aim::Ally => add(count, self.ally_targets, limits::TARGETS.end()),
                _ if deals_damage && !stuns => add(count, self.targets, limits::TARGETS.end()),
                _ => {}
            }
        }
        if deals_damage {
            act.damage.extend(self.part.clone());
            act.exploits = act.exploits.take().or_else(|| self.exploits.clone());
            let rider = |inflicts| Rider { inflicts: Some(inflicts), ..Rider::default() };
            act.rider = act.rider.take().or_else(|| self.inflicts.clone().map(rider));
        }
    }

    /// Gives `traits` its moves. This is apart from the rest so that every relic bends them.
    pub(super) fn lend_moves(&self, traits: &mut Traits) {
        if let Some(moves) = &mut traits.moves {
            moves.splice(0..0, self.moves.iter().cloned());
        }
    }
}
