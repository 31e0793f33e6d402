//! Puts a creature's moves in order, and says `when`. Its tactic weighs them afresh, but its
//! legendary actions go by this order, and so does all of it if the user picks `standard`.

use super::sheet::Sheet;
use super::worth::{PARTY_SIZE, Weights};
use crate::domain::model::battlefield::{Range, Rank};
use crate::domain::model::moves::{Aim, Clause, MoveSpec, Targets, Trigger, Whom};
use crate::domain::sorting::Order as _;

/// The percent of its hit points under which one is healed: by a main move, and by any other.
const BADLY_HURT: u32 = 35;
const HURT: u32 = 60;
/// What recharges is used on a lone enemy too if it is worth this share of the usual attack.
const WORTH_A_BREATH: f64 = 0.6;

/// The damage to one enemy of its best turn that is always to be had.
pub fn usual_damage(sheet: &Sheet, range: Option<Range>) -> f64 {
    let main =
        sheet.moves.iter().filter(|it| it.is_free() && !it.spec.quick && it.spec.when.is_none());
    let suited = main.filter(|it| range.is_none() || it.range().or(Some(Range::Ranged)) == range);
    suited.map(|own| Weights::DAMAGE_TO_ONE.of_move(sheet, &own.spec)).fold(0.0, f64::max)
}

/// One who does more from afar, with weapons or with spells, stands behind.
pub fn rank(sheet: &Sheet) -> Rank {
    let spells =
        sheet.moves.iter().filter(|it| it.spell.is_some() || it.spec.spell_level.is_some());
    let spells = spells.filter(|it| it.range() != Some(Range::Melee) && it.spec.trigger.is_none());
    let best =
        spells.map(|own| Weights::DAMAGE_TO_ONE.of_move(sheet, &own.spec)).fold(0.0, f64::max);
    let [near, far] = [Range::Melee, Range::Ranged].map(|range| usual_damage(sheet, Some(range)));
    let is_caster = best > 0.0 && far >= near || best > 1.5 * near;
    if far > 1.15 * near || is_caster { Rank::Back } else { Rank::Front }
}

pub fn moves(sheet: &Sheet) -> Vec<MoveSpec> {
    let plain = usual_damage(sheet, None);
    let weights = Weights { stake: plain.max(1.0), enemies: PARTY_SIZE };
    let mut ranked = Vec::new();
    for own in &sheet.moves {
        let mut spec = own.spec.clone();
        let mut worth = weights.of_move(sheet, &spec);
        if spec.when.is_none() {
            let alone = Weights { enemies: 1, ..weights }.of_move(sheet, &spec);
            let enough =
                if spec.limits.recharge.is_some() { plain * WORTH_A_BREATH } else { plain };
            let needs_a_crowd =
                !spec.quick && spec.trigger.is_none() && worth > alone && alone < enough;
            spec.when = Some(when(&spec, needs_a_crowd)).filter(|when| !when.is_empty());
        }
        if spec.when.as_deref() == Some(&[Clause::Never]) {
            worth = -1.0;
        } else if spec.act().is_some_and(|act| act.heal.is_some()) {
            worth = f64::MAX;
        } else if own.has_limited_step && spec.limits.uses.is_none() && spec.needs.is_empty() {
            // A list cannot wait for a step to be ready.
            worth = 0.0;
        } else if let Some(spends) = spec.limits.spends.as_ref().filter(|_| spec.trigger.is_some())
        {
            worth /= f64::from(spends.points.max(1));
        } else if spec.limits.recharge.is_some() {
            worth = worth.max(plain) + 0.01;
        }
        spec.needs.extend(own.shape_needs.iter().cloned());
        if let Some((twin, otherwise)) = &own.twin {
            spec.needs.extend(otherwise.iter().cloned());
            let (limits, quick, trigger) = (spec.limits.clone(), spec.quick, spec.trigger);
            ranked.push((MoveSpec { limits, quick, trigger, ..(**twin).clone() }, worth - 0.001));
        }
        ranked.push((spec, worth));
    }
    let group = |spec: &MoveSpec| (spec.trigger.is_some(), !spec.quick);
    ranked.order_by(|a, b| group(&a.0).cmp(&group(&b.0)).then(b.1.total_cmp(&a.1)));
    ranked.into_iter().map(|(spec, _)| spec).collect()
}

fn when(spec: &MoveSpec, needs_a_crowd: bool) -> Vec<Clause> {
    let mut when = Vec::from_iter(needs_a_crowd.then_some(Clause::Enemies(2)));
    let Some(act) = spec.act().filter(|_| spec.trigger != Some(Trigger::Start)) else {
        return when;
    };
    let whom = match act.aim {
        // A boon for a whole side is judged by the giver.
        Aim::Ally if act.targets != Targets::All || act.heal.is_some() => Whom::Ally,
        Aim::Ally | Aim::Itself => Whom::Itself,
        _ => Whom::Target,
    };
    if act.heal.is_some() {
        let is_main = !spec.quick && spec.trigger.is_none();
        return vec![Clause::Below(whom, if is_main { BADLY_HURT } else { HURT })];
    }
    when.retain(|_| whom == Whom::Target);
    let only_inflicts =
        act.damage.is_empty() && act.rider.as_ref().is_none_or(|it| it.damage.is_empty());
    let inflicted = act.inflictions().next().filter(|_| only_inflicts);
    when.extend(inflicted.map(|it| Clause::Lacks(whom, it.condition.name().into())));
    when
}
