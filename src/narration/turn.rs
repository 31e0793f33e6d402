//! One turn as a sentence that explains its numbers.

use super::line::{Kind, Line, Role};
use crate::domain::battle::{Cast, Turn};
use crate::domain::engine::{Attack, Deed, Id, Source, avoid_chance};

pub fn narrate(cast: &Cast, turn: &Turn) -> Line {
    let actor = turn.event.actor;
    let line = |kind| Line::new(kind, Some(turn.round)).name(cast, actor);
    match turn.event.deed {
        Deed::Attack(attack) if attack.avoided => miss(line(Kind::Miss), cast, turn, &attack),
        Deed::Attack(attack) => {
            let kind = match attack.source {
                _ if turn.killed() => Kind::Kill,
                Source::Spell => Kind::Spell,
                _ => Kind::Hit,
            };
            hit(line(kind), cast, turn, &attack)
        }
        Deed::Prepare => line(Kind::Prepare).say(" prepares a spell."),
        Deed::Expose { target } => {
            line(Kind::Expose).say(" exposes ").name(cast, target).say(", which is now vulnerable.")
        }
        Deed::Guard => line(Kind::Guard).say(" guards, and waits for an opening."),
        Deed::Drink { healed } => line(Kind::Drink)
            .say(" drinks a potion for ")
            .with(Role::Healing, format!("+{healed}"))
            .say(format!(". Now at {}.", turn.after.hit_points)),
    }
}

fn miss(line: Line, cast: &Cast, turn: &Turn, attack: &Attack) -> Line {
    let lineup = cast.lineup();
    let accuracy = lineup[turn.event.actor].accuracy;
    let chance = avoid_chance(&lineup[attack.target], &turn.before, accuracy);
    let line = line.say(" strikes at ").name(cast, attack.target).say(", who avoids it");
    note_opening(line.because(&[format!("{chance}% chance")]).say("."), turn)
}

fn hit(line: Line, cast: &Cast, turn: &Turn, attack: &Attack) -> Line {
    let actor = turn.event.actor;
    let weapon = cast[actor].creature().and_then(|creature| creature.weapon());
    let verb = match (attack.source, weapon) {
        (Source::Spell, _) => " blasts ".to_owned(),
        (Source::Weapon, Some(weapon)) => format!(" swings its {} at ", weapon.name()),
        _ => " hits ".to_owned(),
    };
    let line = line.say(verb).name(cast, attack.target).say(" for ");
    let line = line.with(Role::Damage, attack.damage).because(&reasons(cast, actor, attack));
    let line = match (turn.before.durability, turn.after.durability, turn.after.hit_points) {
        (_, _, 0) => {
            line.say(". ").with(Role::Death, format!("{} dies.", cast[attack.target].name))
        }
        (0, _, left) => line.say(format!(". {left} left.")),
        (_, 0, left) => line.say(format!(". Armor breaks. {left} left.")),
        (_, durability, _) => line.say(format!(". Armor holds: {durability}.")),
    };
    let line = note_opening(line, turn);
    if attack.spell_kept { line.with(Role::Reason, " Spell kept.") } else { line }
}

fn note_opening(line: Line, turn: &Turn) -> Line {
    let gained = turn.after.is_alive() && turn.after.opening && !turn.before.opening;
    if gained { line.with(Role::Healing, " An opening!") } else { line }
}

/// Each step from the base to the damage, in the order in which the rules take them.
fn reasons(cast: &Cast, actor: Id, attack: &Attack) -> Vec<String> {
    let weakness = cast[attack.target].creature().and_then(|creature| creature.weakness());
    let modifiers = [
        attack.critical.then(|| "x2 critical".to_owned()),
        attack.weakness.then(|| format!("x2 {}", weakness.unwrap_or("weakness"))),
        attack.guarded.then(|| "halved by guard".to_owned()),
        (attack.soaked > 0).then(|| format!("-{} soak", attack.soaked)),
    ];
    let is_modified = modifiers.iter().any(Option::is_some);
    base_reason(cast, actor, attack, is_modified)
        .into_iter()
        .chain(modifiers.into_iter().flatten())
        .collect()
}

fn base_reason(cast: &Cast, actor: Id, attack: &Attack, is_modified: bool) -> Option<String> {
    let profile = &cast.lineup()[actor];
    let stats = cast[actor].creature().and_then(|creature| creature.stats());
    if let Some(stats) = stats.filter(|_| profile.tosses_for_weapon) {
        let bare = format!("{} x {}", stats.attack_strength, stats.tier());
        return Some(match attack.source {
            Source::Weapon => format!("{bare} x {}", stats.weapon_strength),
            _ => bare,
        });
    }
    let dice = profile.dice(attack.source.blow());
    let amount = match (dice.fixed(), is_modified) {
        (None, true) => Some(format!("{dice} = {}", attack.base)),
        (None, false) => Some(dice.to_string()),
        (Some(_), true) => Some(attack.base.to_string()),
        (Some(_), false) => None,
    };
    let gains = dice != profile.dice(Source::Plain.blow());
    let cause = match attack.source {
        Source::Spell => Some("spell"),
        Source::Vulnerable if gains && cast[attack.target].hero().is_none() => Some("exposed"),
        Source::Vulnerable if gains => Some("vulnerable"),
        Source::Opening if gains => Some("opening"),
        _ => None,
    };
    match (cause, amount) {
        (Some(cause), Some(amount)) => Some(format!("{cause}: {amount}")),
        (cause, amount) => amount.or(cause.map(str::to_owned)),
    }
}
