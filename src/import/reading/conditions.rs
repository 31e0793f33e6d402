//! The conditions that stat blocks name, and how bad each is.

use crate::domain::model::moves::{Condition, DamagePart, Edge, EndsOn};
use crate::domain::text::same_name;
use crate::import::library::library;

/// A built-in condition, one of `assets/import/spells.toml`, or else one that does nothing.
pub fn named(name: &str) -> Condition {
    let known = library().conditions.iter().find(|known| same_name(known.name(), name));
    known.cloned().unwrap_or_else(|| Condition::new(name))
}

/// A condition that does more than the one called `base`. Its name says what, so that two which
/// differ never share one.
pub fn altered(base: &str, harm: Option<DamagePart>, bars_healing: bool) -> Condition {
    let mut condition = named(base);
    let mut extras = Vec::new();
    if let Some(DamagePart { dice, element, .. }) = &harm {
        extras.push(
            element.iter().fold(dice.to_string(), |dice, element| format!("{dice} {element}")),
        );
        condition.harm = harm;
    }
    if bars_healing && !condition.no_healing {
        extras.push("no healing".into());
        condition.no_healing = true;
    }
    if !extras.is_empty() {
        condition.name = format!("{base} ({})", extras.join(", "));
    }
    condition
}

/// Whether the condition `other` adds nothing that lasts to `worst`.
pub fn covers(worst: &str, other: &str) -> bool {
    let (worst, other) = (named(worst), named(other));
    worst.loses_turn
        || other.attacks.is_none_or(|edge| worst.attacks == Some(edge))
            && other.attacked.is_none_or(|edge| worst.attacked == Some(edge))
}

/// About what share of a combatant's worth a condition takes away, or if below 0, adds.
pub fn severity(condition: &Condition) -> f64 {
    let edge = |edge: Option<Edge>, bad: Edge| match edge {
        None => 0.0,
        Some(edge) if edge == bad => 0.3,
        Some(_) => -0.3,
    };
    let bonus =
        condition.bonus.as_ref().map_or(0.0, |dice| if dice.highest() > 0 { -0.25 } else { 0.25 });
    let helpless =
        f64::from(u8::from(condition.loses_turn)) + f64::from(u8::from(condition.crits)) * 0.3;
    let is_fleeting = matches!(condition.ends_on, Some(EndsOn::Damaged | EndsOn::Attacking));
    let fleeting = if is_fleeting { 0.5 } else { 1.0 };
    let percents = (f64::from(condition.takes) - f64::from(condition.deals)) / 100.0;
    let edges =
        edge(condition.attacks, Edge::Disadvantage) + edge(condition.attacked, Edge::Advantage);
    (helpless + edges + bonus + percents - f64::from(condition.dodge) / 50.0) * fleeting
}

/// A condition that adds to armor class.
pub fn shielded(bonus: i32) -> Condition {
    Condition { dodge: 5 * bonus, ..Condition::new(format!("shielded +{bonus}")) }
}
