//! What a move does to its targets.

use super::phrase::{listed, points, sentence};
use crate::domain::model::battlefield::{Range, Reposition};
use crate::domain::model::moves::{
    Act, Aim, Check, DamagePart, Infliction, NEVER_CRITICAL, OnSave, Rider, Save, Targets, Until,
    Worsening,
};
use crate::domain::text::counted;

fn whom(act: &Act) -> String {
    let (one, many) = match act.aim {
        Aim::Enemy | Aim::OtherEnemy => ("enemy", "enemies"),
        Aim::Ally => ("ally", "allies"),
        Aim::Itself => return "itself".into(),
    };
    match act.targets {
        Targets::UpTo(count @ 2..) if act.area => format!("up to {count} {many} in an area"),
        Targets::UpTo(1) => format!("one {one}"),
        Targets::UpTo(count) => format!("up to {count} {many}"),
        Targets::All => format!("every {one}"),
    }
}

fn is_hostile(aim: Aim) -> bool {
    matches!(aim, Aim::Enemy | Aim::OtherEnemy)
}

/// Such a move is aimed at nobody, and nothing is rolled for it.
fn only_calls(act: &Act) -> bool {
    (act.summons.is_some() || act.splits) && act.damage.is_empty() && act.inflicts.is_none()
}

/// A move at an ally lands whatever its check says.
fn check(act: &Act) -> Option<&Check> {
    (is_hostile(act.aim) && !only_calls(act)).then_some(&act.check)
}

fn parts(damage: &[DamagePart]) -> Option<String> {
    let noun = if damage.last()?.element.is_some() { "" } else { " damage" };
    Some(Vec::from_iter(damage.iter().map(ToString::to_string)).join(" + ") + noun)
}

fn deals(damage: &[DamagePart]) -> Option<String> {
    parts(damage).map(|parts| format!("deals {parts}"))
}

fn inflicts(infliction: &Infliction, aim: Aim) -> String {
    let verb = if is_hostile(aim) { "inflicts" } else { "grants" };
    let end = match (infliction.turns.map(|turns| counted(turns, "turn")), infliction.until_save) {
        (Some(turns), true) => format!(" for {turns} or until it saves"),
        (Some(turns), false) => format!(" for {turns}"),
        (None, true) => " until it saves".into(),
        (None, false) => String::new(),
    };
    let until = infliction.until.iter().map(|until| match until {
        Until::NextTurn => " until its maker's next turn".to_owned(),
        Until::EndOfNextTurn => " until the end of its maker's next turn".into(),
        Until::EndOfTurn => " for the rest of the turn".into(),
    });
    let escape = infliction
        .escape
        .iter()
        .map(|save| format!(" until it escapes ({save}) or its maker falls"));
    let worse = infliction.worsens.iter().filter(|(how, _)| *how == Worsening::SecondFailure);
    let worse = worse.map(|(_, worse)| format!(", and {} if it fails again", worse.name()));
    format!(
        "{verb} {}{end}{}",
        infliction.condition.name(),
        String::from_iter(until.chain(escape).chain(worse))
    )
}

fn reposition(reposition: Reposition) -> &'static str {
    match reposition {
        Reposition::Push => "pushes it to the back",
        Reposition::Pull => "pulls it to the front",
        Reposition::Swap => "changes places with it",
    }
}

fn summons(act: &Act) -> Option<String> {
    act.summons.as_ref().map(|it| match it.count {
        1 => format!("summons {}", it.creature.name()),
        count => format!("summons {} ×{count}", it.creature.name()),
    })
}

fn effects(act: &Act) -> Vec<String> {
    let effects = [
        deals(&act.damage),
        act.heal.as_ref().map(|dice| format!("heals {dice}")),
        act.ward.as_ref().map(|dice| format!("gives a ward of {dice}")),
        (!act.cures.is_empty()).then(|| format!("cures {}", listed(&act.cures, "and"))),
        act.inflicts.as_ref().map(|infliction| inflicts(infliction, act.aim)),
        act.reposition.map(|it| reposition(it).into()),
        summons(act),
        act.splits.then(|| "splits in two".into()),
    ];
    effects.into_iter().flatten().collect()
}

fn on_a_failure(save: &Save, effects: &str) -> String {
    let success =
        if save.on_save == OnSave::Half { ", and a success halves the damage" } else { "" };
    format!("a failure {effects}{success}")
}

fn main_blow(act: &Act) -> String {
    let range = match act.range {
        Some(Range::Melee) => " in melee",
        Some(Range::Ranged) => " at range",
        None => "",
    };
    let (whom, effects) = (whom(act) + range, listed(effects(act), "and"));
    if only_calls(act) {
        return effects;
    }
    let (opening, outcome) = match check(act) {
        None => (format!("aims at {whom}"), format!(", and {effects}")),
        Some(Check::Sure) => (format!("always lands on {whom}"), format!(", and {effects}")),
        Some(Check::Avoid) => (format!("attacks {whom}"), format!("; a hit {effects}")),
        Some(Check::ToHit { bonus, crit_on }) => {
            let critical = match *crit_on {
                20 => String::new(),
                NEVER_CRITICAL => ", never critically".into(),
                least => format!(", critically on {least} or more"),
            };
            (format!("attacks {whom} at {bonus:+} to hit{critical}"), format!("; a hit {effects}"))
        }
        Some(Check::Save(save)) => (
            format!("calls for a save of {save} from {whom}"),
            format!("; {}", on_a_failure(save, &effects)),
        ),
    };
    if effects.is_empty() { opening } else { opening + &outcome }
}

fn second_blow(rider: &Rider, aim: Aim) -> Option<String> {
    let inflicts = rider.inflicts.as_ref().map(|infliction| inflicts(infliction, aim));
    let effects = listed(deals(&rider.damage).into_iter().chain(inflicts), "and");
    (!effects.is_empty()).then(|| match &rider.save {
        Some(save) => format!("then comes a save of {save}; {}", on_a_failure(save, &effects)),
        None => format!("then it {effects}"),
    })
}

pub fn sentences(act: &Act) -> impl Iterator<Item = String> {
    let all = [
        Some(main_blow(act)),
        act.exploits.as_ref().map(|exploit| {
            format!("it deals {}% to a target that has {}", exploit.percent, exploit.condition)
        }),
        (act.drain > 0).then(|| format!("its maker regains {}% of the hit points lost", act.drain)),
        act.rider.as_ref().and_then(|rider| second_blow(rider, act.aim)),
        act.concentration.then(|| "what it inflicts lasts while its maker concentrates".into()),
        act.gains.as_ref().map(|gain| format!("its maker regains {}", points(gain))),
    ];
    all.into_iter().flatten().map(|words| sentence(&words))
}

/// How it lands, unless that is as an Attack does.
fn how(act: &Act) -> Option<String> {
    match check(act)? {
        Check::Avoid => None,
        Check::Sure => Some("never misses".into()),
        Check::ToHit { bonus, .. } => Some(format!("{bonus:+} to hit")),
        Check::Save(save) if save.on_save == OnSave::Half => Some(format!("{save} for half")),
        Check::Save(save) => Some(save.to_string()),
    }
}

/// `deals 3 slashing (never misses)`, if that is all there is to it.
pub fn in_brief(act: &Act) -> Option<String> {
    let is_usual = act.aim == Aim::Enemy && act.targets == Targets::default();
    let notes = Vec::from_iter(
        (!is_usual).then(|| format!("on {}", whom(act))).into_iter().chain(how(act)),
    );
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
    let effects = listed(effects(act), "and");
    (!effects.is_empty() && sentences(act).count() == 1).then(|| effects + &notes)
}

/// The most telling first.
pub fn notes(act: &Act) -> Vec<String> {
    let name = |infliction: &Infliction| infliction.condition.name().to_owned();
    let rider = act.rider.as_ref().map(|rider| {
        let effects = parts(&rider.damage).into_iter().chain(rider.inflicts.as_ref().map(name));
        match (&rider.save, listed(effects, "and")) {
            (Some(save), effects) => format!("{save} or {effects}"),
            (None, effects) => format!("then {effects}"),
        }
    });
    let is_usual = act.aim == Aim::Enemy && act.targets == Targets::default();
    let own = act.inflicts.as_ref().map(name);
    let (condition, whom) = match own {
        Some(place) if act.aim == Aim::Itself && place.starts_with("in ") => {
            (Some(format!("puts itself {place}")), None)
        }
        _ if act.aim == Aim::Itself => (own, Some("on itself".into())),
        _ => (own, (!is_usual).then(|| whom(act))),
    };
    let notes = [
        parts(&act.damage),
        act.heal.as_ref().map(|dice| format!("heals {dice}")),
        act.ward.as_ref().map(|dice| format!("ward {dice}")),
        condition,
        (!act.cures.is_empty()).then(|| format!("cures {}", listed(&act.cures, "and"))),
        summons(act),
        act.splits.then(|| "splits in two".into()),
        whom,
        how(act),
        act.reposition.map(|it| reposition(it).into()),
        act.range.map(|range| range.key().into()),
        rider,
        act.exploits.as_ref().map(|own| format!("{}% if {}", own.percent, own.condition)),
        (act.drain > 0).then(|| format!("drains {}%", act.drain)),
        act.gains
            .as_ref()
            .map(|gain| format!("+{}", points(gain).replacen("a level", "1 level", 1))),
        act.concentration.then(|| "concentration".into()),
    ];
    notes.into_iter().flatten().collect()
}

/// On one target, if the move and its rider both land, with no critical hit.
pub fn mean_damage(act: &Act) -> f64 {
    let parts = act.damage.iter().chain(act.rider.iter().flat_map(|rider| &rider.damage));
    parts.map(|part| part.dice.mean()).sum()
}
