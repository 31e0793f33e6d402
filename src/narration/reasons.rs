//! Why a number in the log is what it is.

use crate::domain::battle::Cast;
use crate::domain::chance::Die;
use crate::domain::engine::{
    Attack, AttackRoll, Damage, Motive, Part, SaveResult, SaveRoll, Source,
};
use crate::domain::model::creature::Stats;
use crate::domain::model::moves::Edge;
use crate::domain::model::traits::Targeting;
use crate::domain::tactics::Reason;

fn edge_word(edge: Edge) -> &'static str {
    match edge {
        Edge::Advantage => "advantage",
        Edge::Disadvantage => "disadvantage",
    }
}

/// `30% chance`, which counts both tries where there is an edge.
pub fn avoiding(chance: u8, edge: Option<Edge>) -> Vec<String> {
    let both = |percent: u32| (percent * percent + 50) / 100;
    let chance = match (edge, u32::from(chance.min(100))) {
        (None, once) => once,
        (Some(Edge::Advantage), once) => both(once).max(once.min(1)),
        (Some(Edge::Disadvantage), once) => 100 - both(100 - once),
    };
    let edge = edge.map(|edge| format!("with the attack's {}", edge_word(edge)));
    [format!("{chance}% chance")].into_iter().chain(edge).collect()
}

/// `d20 15+4 = 19 against 16`, and the other die if there were two.
fn d20(
    die: Die,
    edge: Option<Edge>,
    [bonus, bonus_dice]: [i32; 2],
    total: i32,
    needed: i32,
) -> Vec<String> {
    let bonus_dice = if bonus_dice == 0 { String::new() } else { format!("{bonus_dice:+}") };
    let sum = format!("d20 {}{bonus:+}{bonus_dice} = {total} against {needed}", die.kept);
    let other = edge.map(|edge| format!("{} over {}", edge_word(edge), die.dropped));
    [sum].into_iter().chain(other).collect()
}

pub fn attack_roll(roll: &AttackRoll) -> Vec<String> {
    let mut reasons =
        d20(roll.die, roll.edge, [roll.bonus, roll.bonus_dice], roll.total(), roll.needed);
    match (roll.die.kept, roll.total() >= roll.needed) {
        (1, true) => reasons.push("a 1 always misses".into()),
        (20, false) => reasons.push("a 20 always hits".into()),
        _ => {}
    }
    reasons
}

pub fn save_roll(roll: &SaveRoll) -> Vec<String> {
    let edge = if roll.die.dropped > roll.die.kept { Edge::Disadvantage } else { Edge::Advantage };
    let edge = (roll.die.dropped > 0).then_some(edge);
    let mut reasons = match roll.die.kept {
        0 => vec!["helpless, so no roll".into()],
        _ => d20(roll.die, edge, [roll.bonus, roll.bonus_dice], roll.total(), roll.needed),
    };
    reasons.extend((roll.result == SaveResult::Overruled).then(|| "turned into a success".into()));
    reasons
}

/// `2d4+4 = 9 fire, halved by the save, halved by resistance to 2`.
pub fn part(cast: &Cast, part: &Part) -> String {
    let spec = &cast.lineup().tables().parts[part.part as usize];
    let mut text = match spec.dice.fixed() {
        Some(_) => part.rolled.to_string(),
        None if part.dice_twice => {
            format!("critical {} = {}", spec.dice.rolled_twice(), part.rolled)
        }
        None => format!("{} = {}", spec.dice, part.rolled),
    };
    text.extend(spec.element.iter().map(|element| format!(" {element}")));
    let changes = [
        (part.immune, "immune"),
        (part.saved && !part.immune, "halved by the save"),
        (part.resisted && !part.immune, "halved by resistance"),
        (part.doubled && !part.immune, "x2 weakness"),
    ];
    text.extend(
        changes.iter().filter(|(applies, _)| *applies).map(|(_, change)| format!(", {change}")),
    );
    text
}

/// Each step from the base to the damage, in the order in which the rules take them.
pub fn modifiers(cast: &Cast, damage: &Damage, is_by_rules: bool, is_halved: bool) -> Vec<String> {
    let weakness = cast[damage.target].creature().and_then(|creature| creature.weakness());
    let modifiers = [
        (damage.power != 0).then(|| format!("{:+} power", damage.power)),
        damage.critical.then(|| "x2 critical".to_owned()),
        damage.weakness.then(|| format!("x2 {}", weakness.unwrap_or("weakness"))),
        (damage.percent != 100).then(|| {
            format!("x{}%{}", damage.percent, if is_by_rules { "" } else { " by conditions" })
        }),
        damage.guarded.then(|| "halved by guard".to_owned()),
        (damage.soaked > 0).then(|| format!("-{} soak", damage.soaked)),
        (damage.lessened > 0).then(|| match is_halved {
            true => "halved".to_owned(),
            false => format!("{} taken off", damage.lessened),
        }),
    ];
    modifiers.into_iter().flatten().collect()
}

/// `strength 3, tripled for its kind, doubled by its weapon`.
pub fn strength_in_words(stats: &Stats, is_armed: bool) -> String {
    let times = |factor: u32, why: &str| match factor {
        1 => String::new(),
        2 => format!(", doubled {why}"),
        3 => format!(", tripled {why}"),
        _ => format!(", x{factor} {why}"),
    };
    let weapon = times(if is_armed { stats.weapon_strength } else { 1 }, "by its weapon");
    format!("strength {}{}{weapon}", stats.attack_strength, times(stats.tier(), "for its kind"))
}

/// Where the base of an Attack comes from, unless that goes without saying.
pub fn attack_base(cast: &Cast, attack: &Attack, base: u32, is_modified: bool) -> Option<String> {
    let actor = attack.actor;
    let profile = &cast.lineup()[actor];
    let stats = cast[actor].creature().and_then(|creature| creature.stats());
    if let Some(stats) = stats.filter(|_| profile.tosses_for_weapon) {
        return Some(strength_in_words(&stats, attack.source == Source::Weapon));
    }
    let dice = profile.dice(attack.source.blow());
    let amount = match (dice.fixed(), is_modified) {
        (None, true) => Some(format!("{dice} = {base}")),
        (None, false) => Some(dice.to_string()),
        (Some(_), true) => Some(base.to_string()),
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

/// Why a tactic made its choice.
pub fn choice(reason: Reason) -> &'static str {
    match reason {
        Reason::GreatestThreat => "the greatest threat",
        Reason::CanFell => "a likely kill",
        Reason::BestInReach => "the best in reach",
        Reason::AtHand => "whoever is at hand",
        Reason::Crowd => "it catches several",
        Reason::Hinders => "to hinder a threat",
        Reason::Strengthens => "it pays off later",
        Reason::Heals => "healing is needed",
        Reason::Guards => "a hard blow is coming",
        Reason::GetsUp => "to get an ally up",
        Reason::FinishesOff => "to finish off the down",
        Reason::KeepsItsDistance => "it fights better from the back",
        Reason::ThroughTheLine => "the greatest threat is behind the line",
    }
}

/// Why a foe picks someone, to follow that one's name: `the weakest in reach`.
pub fn motive(motive: Motive) -> String {
    let (rule, is_limited) = match motive {
        Motive::Taunted => return "who taunts it".into(),
        Motive::OnlyOneInReach => return "the only one in reach".into(),
        Motive::PastTheLine => return "past your outnumbered line".into(),
        Motive::Weighed => return "its best target".into(),
        Motive::Rule(rule, is_limited) => (rule, is_limited),
    };
    let whom = match rule {
        Targeting::Weakest => "the weakest",
        Targeting::Strongest => "the strongest",
        Targeting::First => "the first of you",
        Targeting::Last => "the last of you",
        Targeting::Back => "the rearmost",
        Targeting::Random => "by chance",
    };
    format!("{whom}{}", if is_limited { " in reach" } else { "" })
}
