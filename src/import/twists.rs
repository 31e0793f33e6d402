//! Turns each twist into moves: the changed attacks, and the best routine that has them.

use super::reading::condition_named;
use super::sheet::{Action, Change, Sheet, Twist};
use super::worth::Scale;
use crate::domain::model::moves::{Act, Aim, Clause, MoveKind, MoveSpec, Step, Whom, limits};

pub fn steps(name: &str, steps: Vec<String>) -> Action {
    let steps = steps.into_iter().take(limits::STEPS).map(Step::Own).collect();
    MoveSpec::of(name, MoveKind::Steps(steps)).into()
}

/// Gives the names of the moves that must come before all plain attacks.
pub fn apply(sheet: &mut Sheet) -> Vec<String> {
    let mut twists = std::mem::take(&mut sheet.twists);
    twists.retain(|twist| twist.uses != Some(0));
    let mut forced = Vec::new();
    while let Some(first) = twists.first().map(|twist| twist.name.clone()) {
        // An enlarged creature has one such twist for each of its weapons.
        let group = Vec::from_iter(twists.extract_if(.., |twist| twist.name == first));
        forced.extend(add(sheet, &group).filter(|_| group[0].is_forced));
    }
    forced
}

fn twist_for<'a>(group: &'a [Twist], sheet: &Sheet, attack: &str) -> Option<&'a Twist> {
    let is_weapon = sheet.action(attack).is_some_and(|action| action.is_weapon);
    group.iter().find(|twist| twist.attack.as_ref().map_or(is_weapon, |own| own == attack))
}

fn add(sheet: &mut Sheet, group: &[Twist]) -> Option<String> {
    let routines = sheet.routines.iter().filter(|routine| routine.limited_by.is_none());
    let routines = routines.map(|routine| (Some(routine.name.clone()), routine.steps.clone()));
    let attacks = sheet.actions.iter().filter(|action| action.reach.is_some() && action.is_free());
    let ways = routines.chain(attacks.map(|action| (None, vec![action.spec.name.clone()])));
    let ways =
        ways.filter(|(_, way)| way.iter().any(|step| twist_for(group, sheet, step).is_some()));
    let worth = |way: &[String]| Scale::of_damage_alone().of_named(sheet, way);
    let (routine, way) = ways.max_by(|a, b| worth(&a.1).total_cmp(&worth(&b.1)))?;
    let lead = group.first()?;
    let (mut made, mut is_changed) = (Vec::new(), false);
    for step in way {
        match twist_for(group, sheet, &step).filter(|twist| twist.is_forced || !is_changed) {
            Some(twist) => {
                let changed = change(sheet, twist, &step)?;
                // A charge comes first in its turn.
                let place = if twist.is_forced { made.len() } else { 0 };
                made.splice(place..place, changed);
                is_changed = true;
            }
            None => made.push(step),
        }
    }
    let name = match (&made[..], routine) {
        ([only], _) => only.clone(),
        (_, Some(routine)) => sheet.add(steps(&format!("{routine} ({})", lead.name), made)),
        (_, None) => sheet.add(steps(&lead.name, made)),
    };
    let spec = &mut sheet.actions.iter_mut().find(|action| action.spec.name == name)?.spec;
    (spec.when, spec.needs, spec.limits.uses) = (None, lead.needs.clone(), lead.uses);
    Some(name)
}

/// The steps that stand in for the attack.
fn change(sheet: &mut Sheet, twist: &Twist, attack: &str) -> Option<Vec<String>> {
    let mut changed = sheet.action(attack)?.clone();
    changed.spec.name = format!("{attack} ({})", twist.name);
    let act = changed.act_mut()?;
    match &twist.change {
        Change::Damage(damage) => act.damage.clone_from(damage),
        Change::Inflicts(infliction) => act.inflicts = Some((**infliction).clone()),
        Change::Extra(extra) => {
            let element = act.damage.first().and_then(|part| part.element.clone());
            for mut part in extra.damage.clone() {
                part.element = part.element.or(element.clone());
                act.damage.push(part);
            }
            act.inflicts = extra.inflicts.clone().or(act.inflicts.take());
            act.rider = extra.rider.clone().or(act.rider.take());
        }
        Change::Advantage => {
            let inflicts = Some(condition_named("ferocious").into());
            let act = Act { aim: Aim::Itself, inflicts, ..Act::default() };
            let frenzy = Action::new(&format!("{} (advantage)", twist.name), act);
            return Some(vec![helper(sheet, frenzy), attack.into()]);
        }
    }
    let mut made = vec![helper(sheet, changed)];
    if let Some(follow_up) = &twist.follow_up {
        let mut step = sheet.action(follow_up)?.clone();
        step.spec.name = format!("{follow_up} (after {})", twist.name);
        step.spec.needs = vec![Clause::Has(Whom::Target, "prone".into())];
        made.push(helper(sheet, step));
    }
    Some(made)
}

/// Adds a move for steps alone, unless it is there already.
fn helper(sheet: &mut Sheet, action: Action) -> String {
    match sheet.action(&action.spec.name) {
        Some(old) => old.spec.name.clone(),
        None => sheet.add(Action { reach: None, ..action.shelved() }),
    }
}
