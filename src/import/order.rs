//! Puts a creature's moves in the order that automatic play should try them, and says `when`.

use super::sheet::{Action, HELD, Sheet};
use super::twists;
use super::worth::Scale;
use crate::domain::model::moves::{Act, Aim, Clause, MoveKind, MoveSpec, Targets, Trigger, Whom};
use crate::domain::model::traits::Targeting;

/// The percent of its hit points under which one is healed: by a main move, and by any other.
const BADLY_HURT: u32 = 35;
const HURT: u32 = 60;
/// What recharges is used whenever it is ready, on a lone enemy too if it is worth this share of
/// the usual attack.
const WORTH_A_BREATH: f64 = 0.6;

pub fn moves(sheet: &mut Sheet) -> Vec<MoveSpec> {
    let forced = twists::apply(sheet);
    add_routines(sheet);
    let damage = Scale { enemies: 1, ..Scale::of_damage_alone() };
    let usual = |scale: Scale, sheet: &Sheet| {
        let free = sheet
            .actions
            .iter()
            .filter(|it| it.is_free() && it.spec.when.is_none() && !it.spec.quick);
        free.map(|action| scale.of_action(sheet, action)).fold(0.0, f64::max)
    };
    let scale = Scale { stake: usual(damage, sheet).max(1.0), ..Scale::of_damage_alone() };
    let alone = Scale { enemies: 1, ..scale };
    let plain = usual(alone, sheet);
    let chosen = sheet.actions.iter().map(|action| &action.spec);
    let mut ranked = Vec::from_iter(chosen.chain(&sheet.triggered).map(|spec| {
        let mut spec = spec.clone();
        let mut worth = scale.of_move(sheet, &spec);
        let is_main = !spec.quick && spec.trigger.is_none();
        if spec.when.is_none() {
            let enough =
                if spec.limits.recharge.is_some() { plain * WORTH_A_BREATH } else { plain };
            let reaches_several = worth > alone.of_move(sheet, &spec);
            let needs_a_crowd = is_main && reaches_several && alone.of_move(sheet, &spec) < enough;
            spec.when = Some(when(&spec, needs_a_crowd)).filter(|when| !when.is_empty());
        }
        if spec.when.as_deref() == Some(&[Clause::Never]) {
            worth = -1.0;
        } else if spec.act().is_some_and(|act| act.heal.is_some() || !act.cures.is_empty()) {
            worth = f64::MAX;
        } else if forced.contains(&spec.name)
            || enables(&spec, sheet)
            || spec.limits.recharge.is_some()
        {
            worth = worth.max(plain) + 0.01;
        } else if let Some(spends) = spec.limits.spends.as_ref().filter(|_| spec.trigger.is_some())
        {
            worth /= f64::from(spends.points.max(1));
        }
        (spec, worth)
    }));
    let group = |spec: &MoveSpec| (spec.trigger.is_some(), !spec.quick);
    ranked.sort_by(|a, b| group(&a.0).cmp(&group(&b.0)).then(b.1.total_cmp(&a.1)));
    let mut moves = Vec::from_iter(ranked.into_iter().map(|(spec, _)| spec));
    concentrate_on_one(&mut moves);
    name_the_hold(&mut moves, sheet);
    moves
}

fn add_routines(sheet: &mut Sheet) {
    for routine in std::mem::take(&mut sheet.routines) {
        let mut action = twists::steps(&routine.name, routine.steps);
        let limiter =
            sheet.actions.iter().position(|it| Some(&it.spec.name) == routine.limited_by.as_ref());
        if let Some(place) = limiter {
            // Two moves cannot share a recharge, so the lone one makes way.
            let alone = sheet.actions[place].clone();
            (action.spec.limits, action.spec.needs) =
                (alone.spec.limits.clone(), alone.spec.needs.clone());
            sheet.actions[place] = Action::shelved(alone);
        }
        sheet.add(action);
    }
}

/// Whether it gives a condition that another of its moves needs it to have.
fn enables(spec: &MoveSpec, sheet: &Sheet) -> bool {
    let Some(given) = spec.act().and_then(|act| act.inflicts.as_ref()) else { return false };
    let needed = Clause::Has(Whom::Itself, given.condition.name().into());
    let mut all = sheet.actions.iter().map(|action| &action.spec).chain(&sheet.triggered);
    all.any(|other| other.needs.contains(&needed))
}

fn when(spec: &MoveSpec, needs_a_crowd: bool) -> Vec<Clause> {
    let mut when = Vec::from_iter(needs_a_crowd.then_some(Clause::Enemies(2)));
    let Some(act) = spec
        .act()
        .filter(|_| !matches!(spec.trigger, Some(Trigger::Start | Trigger::Turn | Trigger::Falls)))
    else {
        return when;
    };
    let whom = match act.aim {
        Aim::Enemy | Aim::OtherEnemy => Whom::Target,
        Aim::Ally => Whom::Ally,
        Aim::Itself => Whom::Itself,
    };
    if act.heal.is_some() {
        let is_main = !spec.quick && spec.trigger.is_none();
        return vec![Clause::Below(whom, if is_main { BADLY_HURT } else { HURT })];
    }
    if act.aim != Aim::Enemy {
        when.clear();
    }
    let only_inflicts =
        act.damage.is_empty() && act.rider.as_ref().is_none_or(|it| it.damage.is_empty());
    let inflicted = act.inflictions().next().filter(|_| only_inflicts);
    // A boon for a whole side is judged by the giver.
    let whom =
        if act.aim == Aim::Ally && act.targets == Targets::All { Whom::Itself } else { whom };
    when.extend(inflicted.map(|it| Clause::Lacks(whom, it.condition.name().into())));
    when
}

/// A second spell of concentration would end the first, so automatic play keeps to its best.
fn concentrate_on_one(moves: &mut [MoveSpec]) {
    let concentrates = |spec: &&mut MoveSpec| spec.act().is_some_and(|act| act.concentration);
    let mut spells = Vec::from_iter(moves.iter_mut().filter(concentrates));
    spells.sort_by_key(|spec| spec.quick);
    spells.into_iter().skip(1).for_each(|spec| spec.when = Some(vec![Clause::Never]));
}

/// Says which condition its grapple is. With no map a bare grapple does nothing, so it is kept
/// only where another move needs it.
fn name_the_hold(moves: &mut [MoveSpec], sheet: &mut Sheet) {
    let held = Clause::Has(Whom::Target, HELD.into());
    let is_needed = moves.iter().any(|spec| spec.needs.contains(&held));
    let holders = moves.iter().filter(|spec| !spec.needs.contains(&held)).filter_map(MoveSpec::act);
    let hold = holders.flat_map(Act::inflictions).find(|it| it.escape.is_some());
    let hold = hold.map_or("restrained", |it| it.condition.name()).to_owned();
    for spec in moves {
        // To be swallowed is to be let go.
        if let (true, MoveKind::Act(act)) = (spec.needs.contains(&held), &mut spec.kind)
            && act.inflicts.as_ref().is_some_and(|it| it.escape.is_some())
        {
            act.cures.push(hold.clone());
        }
        for clause in spec.needs.iter_mut().filter(|clause| **clause == held) {
            *clause = Clause::Has(Whom::Target, hold.clone());
        }
        if let (MoveKind::Act(act), false) = (&mut spec.kind, is_needed) {
            act.inflicts.take_if(|it| it.condition.name() == "grappled" && !act.damage.is_empty());
        }
    }
    if is_needed {
        // It then mostly keeps to the one whom it has hurt and holds.
        sheet.traits.target = Some(Targeting::Weakest);
    }
}
