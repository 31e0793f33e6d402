//! What the log says of a rule that acts, and of one that asks to.

use super::explain::{RuleText, listed, pool_points};
use crate::domain::battle::Cast;
use crate::domain::engine::{CompiledRule, Id, Question};
use crate::domain::model::rules::{Cost, Deed, Moment, Verb, slot_pool};

/// Whether it changes a roll or an amount, whose own sentence then names it.
pub fn shapes_a_figure(rule: &CompiledRule) -> bool {
    let stands_alone = |deed: &Deed| {
        matches!(
            deed,
            Deed::Verb(
                Verb::LowerMaximum
                    | Verb::Cancel
                    | Verb::ActAgain
                    | Verb::Recharge
                    | Verb::Fell
                    | Verb::Divert
                    | Verb::EndConcentration
                    | Verb::EndWorst
            )
        ) || matches!(deed, Deed::Heal(_) | Deed::Regain(_) | Deed::End(_) | Deed::Skip(_))
    };
    !rule.row.deeds.iter().all(stands_alone)
}

/// Whether it is too small a thing to tell each time.
pub fn goes_without_saying(rule: &CompiledRule) -> bool {
    rule.row.deeds == [Deed::Verb(Verb::Magical)] || rule.on.moment == Moment::RollsInitiative
}

/// `a level 2 slot and 1 ki`: what it leaves less of. `level` is that of the slot that it takes.
pub fn outlay(rule: &CompiledRule, level: u8) -> Option<String> {
    let costs = rule.row.spends.iter().filter_map(|cost| match cost {
        Cost::Slot(_) => Some(pool_points(1, &slot_pool(level.into()))),
        Cost::Points(own) => Some(pool_points(own.points, &own.pool)),
        Cost::Reaction | Cost::Quick => None,
    });
    Some(listed(costs, "and")).filter(|words| !words.is_empty())
}

/// What a player needs to know to answer: `Ogre's attack on Elara is 17 against 15.`
pub fn situation(cast: &Cast, question: &Question) -> String {
    use Moment::*;
    let rule = cast.lineup()[question.who].rule(question.rule);
    let name = |id: Id| cast[id].name.as_str();
    let (subject, other) = (name(question.subject), question.other.map_or("An enemy", name));
    let roll = question.roll.map(|(total, needed)| format!(": {total} against {needed}"));
    let (roll, damage) = (roll.unwrap_or_default(), question.damage);
    let hits = if question.critical { "critically hits" } else { "hits" };
    match rule.on.moment {
        WouldBeHit => format!("{other} would hit {subject}{roll}."),
        WouldMiss => format!("{subject} would miss {other}{roll}."),
        WouldFailSave => format!("{subject} would fail a save{roll}."),
        Attacks => format!("{subject} attacks {other}."),
        IsAttacked => format!("{other} attacks {subject}."),
        Hits | Strikes | Hurts => format!("{subject} {hits} {other}."),
        IsHit => format!("{other} {hits} {subject}."),
        TakesDamage => format!("{subject} is about to take {damage}."),
        WouldFall => format!("{subject} is about to take {damage}, and to fall."),
        IsHurt => format!("{subject} has taken {damage}."),
        moment => format!("{subject} {}.", RuleText::happening(moment)),
    }
}
