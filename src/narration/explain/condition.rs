//! What a condition does to its bearer.

use super::phrase::listed;
use super::rule::RuleText;
use crate::domain::model::moves::{Condition, Edge, EndsOn};

fn edge(edge: Edge) -> &'static str {
    match edge {
        Edge::Advantage => "advantage",
        Edge::Disadvantage => "disadvantage",
    }
}

/// Each can follow "Its bearer".
fn effects(own: &Condition) -> Vec<String> {
    let percent = |verb: &str, percent: u32| (percent != 100).then(|| format!("{verb} {percent}%"));
    let adds = |what: &str, amount: i32| (amount != 0).then(|| format!("has {amount:+} {what}"));
    let effects = [
        own.takes_out.then(|| "is out of the battle until it is cured".into()),
        own.loses_turn.then(|| "loses its turns".into()),
        own.harm.as_ref().map(|harm| format!("takes {harm} each turn")),
        own.attacks.map(|own| format!("attacks with {}", edge(own))),
        own.attacked.map(|own| format!("is attacked with {}", edge(own))),
        own.attacked_from_afar.map(|own| format!("is shot at with {}", edge(own))),
        own.crits.then(|| "takes every d20 hit as a critical".into()),
        (!own.fails_saves.is_empty())
            .then(|| format!("fails {} saves", listed(&own.fails_saves, "and"))),
        own.bonus.as_ref().map(|dice| format!("adds {dice} to d20 attacks and saves")),
        adds("damage a blow", own.power),
        percent("deals", own.deals).map(|words| words + " damage"),
        percent("takes", own.takes).map(|words| words + " damage"),
        adds("dodge", own.dodge),
        adds("accuracy", own.accuracy),
        adds("soak", own.soak),
        own.vulnerable.then(|| "is vulnerable to Attack".into()),
        own.no_healing.then(|| "regains no hit points".into()),
        own.taunts.then(|| "must be picked by its enemies".into()),
        own.no_reactions.then(|| "has no reaction".into()),
        own.grounds.then(|| "cannot fly".into()),
        own.flies.then(|| "flies".into()),
        own.slips.then(|| "slips past the line".into()),
    ];
    effects.into_iter().flatten().collect()
}

fn ending(ends_on: EndsOn) -> &'static str {
    match ends_on {
        EndsOn::Attacking => "attacks",
        EndsOn::Attacked => "is attacked",
        EndsOn::Damaged => "is damaged",
    }
}

/// `Its bearer attacks with disadvantage.`
pub fn condition_sentence(condition: &Condition) -> String {
    let mut words = match listed(effects(condition), "and") {
        effects if !effects.is_empty() => format!("Its bearer {effects}."),
        _ if condition.rules.is_empty() => {
            "It only marks its bearer, for moves to look for.".into()
        }
        _ => "Its bearer has a rule.".into(),
    };
    words.extend(
        condition.rules.iter().map(|it| format!(" {}", RuleText::new(it, &[]).paragraph())),
    );
    words.extend((condition.stacks > 1).then(|| format!(" It stacks {} times.", condition.stacks)));
    words.extend(condition.ends_on.map(|on| format!(" It ends once its bearer {}.", ending(on))));
    words
}

/// `attacks with disadvantage`, as one line for a menu.
pub fn condition_summary(condition: &Condition) -> String {
    let mut notes = effects(condition);
    notes.extend(condition.rules.iter().map(|rule| RuleText::new(rule, &[]).summary()));
    notes.extend(notes.is_empty().then(|| "a mark".into()));
    notes.extend((condition.stacks > 1).then(|| format!("stacks to {}", condition.stacks)));
    notes.extend(condition.ends_on.map(|on| format!("until it {}", ending(on))));
    notes.join(", ")
}
