//! What a relic, a scar, a lesson or a moon changes in a combatant, and how a foe is sized.

use crate::domain::dice::{CONSTANT_LIMIT, Dice};
use crate::domain::model::creature::{CreatureSpec, HEALTH};
use crate::domain::model::moves::{Act, Aim, MoveKind, MoveSpec, Step, Targets, limits};
use crate::domain::model::rules::Rule;
use crate::domain::model::traits::Traits;

/// A named thing that changes whoever has it: a scar, a companion's lesson, an elite's power.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quirk {
    pub name: String,
    pub about: String,
    pub changes: Changes,
}

/// Rules and moves to add, and the few things that no rule can say. Each number is added to what
/// is there, so the default changes nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Changes {
    pub rules: Vec<Rule>,
    /// These come after its own.
    pub moves: Vec<MoveSpec>,
    /// Percents, of the dice of its moves.
    pub heals: i32,
    pub wards: i32,
    /// To each cooldown above 1, which stays at least 1.
    pub cooldown: i32,
    /// To each condition that a move inflicts for some turns, unless it costs its bearer those.
    pub turns: i32,
    pub pools: i32,
    pub drain: i32,
    /// To the targets of each chosen move that deals damage to one.
    pub targets: i32,
    /// To the targets of each chosen move that is aimed at an ally.
    pub ally_targets: i32,
    /// To the terms of these names.
    pub mend: i32,
    pub slots: i32,
}

/// `percent` of `amount`, to the nearest whole number.
pub(super) fn share(amount: u32, percent: u32) -> u32 {
    u32::try_from((u64::from(amount) * u64::from(percent) + 50) / 100).unwrap_or(u32::MAX)
}

/// Moves the constant, so that the mean becomes `percent` of what it was.
fn scale(dice: &mut Dice, percent: u32) {
    let twice_mean = dice.lowest() + dice.highest();
    let added = (i64::from(share(twice_mean, percent)) - i64::from(twice_mean) + 1).div_euclid(2);
    let constant = (i64::from(dice.constant()) + added).clamp(0, CONSTANT_LIMIT.into());
    if percent != 100 {
        *dice = dice.with_constant(constant as i32);
    }
}

/// The same with dice that grow too, so that a heavy blow is as unsure as a light one.
fn scale_dice(dice: &mut Dice, percent: u32) {
    const SIDES: [u32; 6] = [4, 6, 8, 10, 12, 20];
    scale(dice, percent);
    let Some((count, sides)) = dice.alike().filter(|_| percent > 100) else { return };
    let nearest = SIDES.into_iter().min_by_key(|it| it.abs_diff(share(sides, percent)));
    let grown = nearest.unwrap_or(sides).max(sides);
    let constant = dice.constant() - (count * (grown - sides) / 2) as i32;
    if let (Ok(grown), 0..) = (format!("{count}d{grown}").parse::<Dice>(), constant) {
        *dice = grown.with_constant(constant);
    }
}

fn add(number: &mut u32, added: i32, most: &i64) {
    *number = number.saturating_add_signed(added).min(*most as u32);
}

pub(super) fn scale_health(spec: &mut CreatureSpec, percent: u32) {
    let health = spec.fixed_health().map(|health| share(health, percent));
    spec.health = health.map(|it| Dice::of_amount(it.clamp(*HEALTH.start(), *HEALTH.end())));
}

/// Scales what its moves deal, heal and ward, and those that its rules make.
pub(super) fn scale_moves(traits: &mut Traits, percent: u32) {
    let made = traits.rules.iter_mut().filter_map(|rule| match &mut rule.makes {
        Some(Step::Row(spec)) => Some(&mut **spec),
        _ => None,
    });
    for spec in traits.moves.iter_mut().flatten().chain(made) {
        if let MoveKind::Act(act) = &mut spec.kind {
            act.damage.iter_mut().for_each(|part| scale_dice(&mut part.dice, percent));
            act.heal.iter_mut().chain(&mut act.ward).for_each(|it| scale(it, percent));
        }
    }
}

/// The place in a list of moves that is after its own, and before Attack and Guard.
pub(super) fn end_of_own(moves: &[MoveSpec]) -> usize {
    let last = moves.iter().rposition(|spec| !matches!(spec.kind, MoveKind::Basic(_)));
    last.map_or(0, |last| last + 1)
}

impl Changes {
    /// Gives `traits` the rules and the moves. This comes first, so that the numbers reach them.
    pub(super) fn lend(&self, traits: &mut Traits) {
        traits.rules.extend(self.rules.iter().cloned());
        if let Some(moves) = &mut traits.moves {
            let end = end_of_own(moves);
            moves.splice(end..end, self.moves.iter().cloned());
        }
    }

    pub(super) fn adjust(&self, traits: &mut Traits) {
        for pool in &mut traits.pools {
            add(&mut pool.points, self.pools, limits::COUNTER.end());
        }
        for spec in traits.moves.iter_mut().flatten() {
            if spec.limits.cooldown > 1 {
                let cooldown = spec.limits.cooldown.saturating_add_signed(self.cooldown);
                spec.limits.cooldown = cooldown.max(1);
            }
            if let MoveKind::Act(act) = &mut spec.kind {
                self.adjust_act(act, spec.trigger.is_none());
            }
        }
    }

    fn adjust_act(&self, act: &mut Act, is_chosen: bool) {
        let percent = |added| 100_u32.saturating_add_signed(added);
        act.heal.iter_mut().for_each(|dice| scale(dice, percent(self.heals)));
        act.ward.iter_mut().for_each(|dice| scale(dice, percent(self.wards)));
        if let Some(infliction) = act.inflicts.as_mut().filter(|_| act.aim != Aim::Itself)
            && let Some(turns) = &mut infliction.turns
            && !infliction.condition.loses_turn
        {
            add(turns, self.turns, limits::TURNS.end());
        }
        let deals_damage = !act.damage.is_empty();
        if deals_damage {
            add(&mut act.drain, self.drain, limits::PERCENT.end());
        }
        let stuns = act.inflictions().any(|it| it.condition.loses_turn);
        if let (Targets::UpTo(count), true) = (&mut act.targets, is_chosen) {
            match act.aim {
                Aim::Ally => add(count, self.ally_targets, limits::TARGETS.end()),
                _ if deals_damage && !stuns => add(count, self.targets, limits::TARGETS.end()),
                _ => {}
            }
        }
    }
}
