//! Roughly how hard a combatant hits, from its rows alone and against an ordinary hero.

use super::member::{Member, Who};
use super::moves::{
    Act, Aim, BasicMove, Check, DamagePart, MoveKind, MoveSpec, OnSave, Save, Targets, Trigger,
};
use super::rules::{Deed, Rule};
use crate::domain::sorting::Order as _;
use crate::domain::text::same_name;

const HERO_AC: i32 = 16;
const HERO_TO_HIT: i32 = 6;
const HERO_SAVE: i32 = 2;
/// How many a move with several targets is taken to catch.
const CAUGHT: u32 = 2;
/// Most fights are settled in so many rounds.
const ROUNDS: u32 = 3;
/// What Attack is taken to deal where a class or a family decides that.
const BASIC_BLOW: f64 = 5.0;

fn chance(faces: i32) -> f64 {
    f64::from(faces.clamp(1, 19)) / 20.0
}

pub fn hit_chance(to_hit: i32) -> f64 {
    chance(21 + to_hit - HERO_AC)
}

/// The chance that the save is failed, and the share of the damage that is taken.
fn through(save: Option<&Save>) -> (f64, f64) {
    let Some(save) = save else { return (1.0, 1.0) };
    let fails = chance(save.difficulty as i32 - HERO_SAVE - 1);
    (fails, if save.on_save == OnSave::Half { fails.midpoint(1.0) } else { fails })
}

fn of_act(act: &Act) -> f64 {
    let mean = |parts: &[DamagePart]| parts.iter().map(|part| part.dice.mean()).sum::<f64>();
    let (lands, share) = match &act.check {
        Check::ToHit { bonus, .. } => (hit_chance(*bonus), hit_chance(*bonus)),
        Check::Save(save) => through(Some(save)),
        Check::Sure | Check::Avoid => through(None),
    };
    let rider = act.rider.as_ref().map_or(0.0, |it| through(it.save.as_ref()).1 * mean(&it.damage));
    let caught = match act.targets {
        _ if act.aim != Aim::Enemy => 0,
        Targets::UpTo(most) => most.min(CAUGHT),
        Targets::All => CAUGHT,
    };
    f64::from(caught) * (share * mean(&act.damage) + lands * rider)
}

/// How often it is made in those rounds.
fn times(spec: &MoveSpec) -> u32 {
    let limits = &spec.limits;
    let is_rare = limits.recharge.is_some()
        || limits.cooldown > 0
        || limits.spends.is_some()
        || spec.slot_level().is_some()
        || !spec.needs.is_empty();
    limits.uses.unwrap_or(if is_rare { 1 } else { ROUNDS }).min(ROUNDS)
}

impl Member {
    /// The mean damage of making `spec`, which is among its moves `own`.
    pub(crate) fn damage_of(&self, spec: &MoveSpec, own: &[MoveSpec]) -> f64 {
        let of_step = |step: &MoveSpec| match &step.kind {
            MoveKind::Act(act) => of_act(act),
            MoveKind::Basic(BasicMove::Attack) => {
                self.traits().damage.as_ref().map_or(BASIC_BLOW, |dice| dice.mean())
            }
            _ => 0.0,
        };
        spec.steps_among(own).into_iter().map(of_step).sum()
    }

    /// The mean over the first rounds of a fight, in which it uses its best.
    pub(crate) fn damage_a_round(&self) -> f64 {
        let (own, traits) = (self.moves(), self.traits());
        let best = |is_meant: &dyn Fn(&MoveSpec) -> bool| {
            let each = |spec| std::iter::repeat_n(self.damage_of(spec, &own), times(spec) as usize);
            let mut all = Vec::from_iter(own.iter().filter(|spec| is_meant(spec)).flat_map(each));
            all.order_by(|a, b| b.total_cmp(a));
            all.iter().take(ROUNDS as usize).sum::<f64>() / f64::from(ROUNDS)
        };
        let turn = best(&|spec| spec.trigger.is_none() && spec.quick)
            + best(&|spec| spec.trigger.is_none() && !spec.quick)
            + best(&|spec| spec.trigger == Some(Trigger::Turn));
        let legendary =
            own.iter().filter(|it| it.trigger == Some(Trigger::EnemyTurn)).map(|spec| {
                let often = spec.limits.spends.as_ref().and_then(|cost| {
                    let pool =
                        traits.pools.iter().find(|pool| same_name(&pool.pool, &cost.pool))?;
                    Some(f64::from(pool.points) / f64::from(cost.points.max(1)))
                });
                self.damage_of(spec, &own) * often.unwrap_or(f64::MAX).min(f64::from(ROUNDS))
            });
        // What a rule adds is taken to land in every other round.
        let added =
            traits.rules.iter().flat_map(|rule: &Rule| &rule.deeds).map(|deed| match deed {
                Deed::Add(part) if turn > 0.0 => part.dice.mean() / 2.0,
                _ => 0.0,
            });
        f64::from(traits.actions) * turn + legendary.fold(0.0, f64::max) + added.sum::<f64>()
    }

    /// The damage that an ordinary hero must aim at it to fell it.
    pub(crate) fn staying_power(&self) -> f64 {
        let hit_points = match &self.who {
            Who::Hero(hero) => {
                f64::from(hero.max_hit_points()) + f64::from(hero.armor().durability())
            }
            Who::Creature(spec) => {
                let (least, most) = spec.health_range().into_inner();
                f64::from(least).midpoint(most.into())
            }
        };
        let ac = 1 + self.traits().dodge.min(200) as i32 / 5;
        hit_points / chance(21 + HERO_TO_HIT - ac)
    }

    /// Whether it can choose a move that does anything to an enemy.
    pub(crate) fn has_an_attack(&self) -> bool {
        let is_hostile = |step: &MoveSpec| match &step.kind {
            MoveKind::Act(act) => {
                let rider_harms = act.rider.as_ref().is_some_and(|it| !it.damage.is_empty());
                let harms = !act.damage.is_empty() || rider_harms;
                act.aim == Aim::Enemy && (harms || act.inflictions().next().is_some())
                    || act.summons.is_some()
            }
            kind => *kind == MoveKind::Basic(BasicMove::Attack),
        };
        let own = self.moves();
        let chosen = own.iter().filter(|spec| spec.trigger.is_none());
        chosen.flat_map(|spec| spec.steps_among(&own)).any(is_hostile)
    }
}
