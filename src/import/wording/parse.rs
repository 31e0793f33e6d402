//! Meanings as the tables write them, after `==`.

use super::meaning::{Bearing, Call, Feature, Gate, Meaning, Pace, Safety, Subject, Variant};
use crate::domain::dice::Dice;
use crate::domain::model::battlefield::{Range, Reposition};
use crate::domain::model::moves::{EndsOn, Until};
use crate::domain::model::rules::{On, Once, Rule};
use crate::domain::model::spell::{Area, Shape};
use crate::import::assumptions::Setting;
use crate::import::worth::Middle;

impl Meaning {
    pub fn parse(text: &str) -> Option<Self> {
        let (verb, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        let (first, second) = rest.split_once(' ').unwrap_or((rest, ""));
        let number = || rest.parse().ok();
        Some(match (verb, rest) {
            ("unread", _) => Self::Unread,
            ("subject", _) => Self::Subject(subject(rest)?),
            ("attack", _) => Self::Attack(range(rest)),
            ("spell", "attack") => Self::SpellAttack,
            ("bonus", _) => Self::Bonus(rest.parse().ok().filter(|it| (-20..=50).contains(it))?),
            ("reach", _) => Self::Reach(range(rest)?),
            ("save", _) => Self::Save { save: rest.parse().ok()?, is_late: false },
            ("late", _) => Self::Save { save: rest.parse().ok()?, is_late: true },
            ("hit", _) => Self::Hit,
            ("fail", _) => Self::Fail,
            ("succeed", _) => Self::Succeed,
            ("either", _) => Self::Either,
            ("by", "five") => Self::ByFive,
            ("second", "failure") => Self::SecondFailure,
            ("half", _) => Self::Half,
            ("count", _) => Self::Count(number()?),
            ("each", "") => Self::Each,
            ("itself", "too") => Self::ItselfToo,
            ("area", _) => {
                let shape = Shape::ALL.into_iter().find(|it| it.key() == first)?;
                Self::Area(Area { shape, feet: second.parse().ok()? })
            }
            ("near", _) => Self::Near(number()?),
            ("if", _) => Self::Test(rest.parse().ok()?),
            ("needs", _) => Self::Needs(rest.parse().ok()?),
            ("with", _) => Self::With(rest.parse().ok()?),
            ("given", _) => Self::Given,
            ("during", _) => Self::During,
            ("while", _) => Self::While(rest.into()),
            ("charge", _) => Self::Gate(Gate::Charge),
            ("two", "hits") => Self::Gate(Gate::TwoHits),
            ("assume", _) => {
                Self::Assume(Setting::named(rest.trim_start_matches("no "))?, first != "no")
            }
            ("on", _) => Self::On(rest.replace("target ", "enemy ").parse().ok()?),
            ("each", _) => Self::EachTurn { whose: subject(second)?, is_start: first == "start" },
            ("once", "a turn") => Self::Once(Once::Turn),
            ("once", "a round") => Self::Once(Once::Round),
            ("once", "a battle") => Self::Once(Once::Battle),
            ("safe", "after") => Self::SafeAfter(Safety::Success),
            ("cooldown", _) => Self::Cooldown,
            ("as", "action") => Self::Pace(Pace::Action),
            ("as", "quick") => Self::Pace(Pace::Quick),
            ("as", "reaction") => Self::Pace(Pace::Reaction),
            ("damage", _) => Self::Damage(rest.parse().ok()?),
            ("suffers", _) => Self::Suffers,
            ("instead", "half") => Self::Instead(None),
            ("instead", _) => Self::Instead(Some(rest.parse().ok()?)),
            ("two", "hands") => Self::Variant(Variant::TwoHands),
            ("in", "melee") => Self::Variant(Variant::InMelee),
            ("at", "range") => Self::Variant(Variant::AtRange),
            ("slay", _) => Self::Slay,
            ("befalls", _) => Self::Befalls(rest.parse().ok()?),
            ("heal", _) => Self::Heal(rest.parse().ok()?),
            ("ward", _) => Self::Ward(rest.parse().ok()?),
            ("cure", _) => Self::Cure(rest.into()),
            ("drain", _) => {
                Self::Drain(first.parse().ok()?, (!second.is_empty()).then(|| second.into()))
            }
            ("wither", _) => Self::Wither,
            ("push", _) => Self::Reposition(Reposition::Push),
            ("pull", _) => Self::Reposition(Reposition::Pull),
            ("summon", _) => Self::Summon(if rest.is_empty() { "1" } else { rest }.parse().ok()?),

            ("lets", "go") => Self::LetsGo,
            ("split", _) => Self::Split,
            ("grab", "instead") => Self::GrabInstead,
            ("condition", _) => Self::Condition(rest.into()),
            ("bears", "no healing") => Self::Bears(Bearing::NoHealing),
            ("bears", "no reactions") => Self::Bears(Bearing::NoReactions),
            ("bears", "no turns") => Self::Bears(Bearing::LosesTurn),
            ("bears", "no flight") => Self::Bears(Bearing::Grounded),
            ("bears", "no part") => Self::Bears(Bearing::TakesOut),
            ("do", _) => rest
                .split_once(": ")
                .and_then(|(on, deed)| Some(Self::Do(on.parse().ok()?, deed.parse().ok()?)))?,
            ("always", _) => Self::Always(rule(rest)?),
            ("meanwhile", _) => Self::Meanwhile(rule(rest)?),
            ("refers", _) => Self::Refers(rest.parse().ok()?),
            ("shifts", _) => Self::Shifts,
            ("detail", _) => Self::Detail,
            ("later", _) => Self::Later,
            ("key", _) => Self::Feature(feature(first, second)?),
            ("turns", _) => {
                Self::Turns(rest.parse::<Dice>().ok()?.middle().round().clamp(1.0, 99.0) as u32)
            }
            ("until", _) => {
                let ends = [
                    ("start", Until::NextTurn),
                    ("end", Until::EndOfNextTurn),
                    ("now", Until::EndOfTurn),
                ];
                Self::Until(ends.into_iter().find(|it| it.0 == first)?.1, subject(second)?)
            }
            ("lasting", _) => Self::Lasting,
            ("repeat", "") => Self::Repeat,
            ("repeat", _) => Self::RepeatAt(rest.parse::<On>().ok()?.moment),
            ("success", "ends") => Self::SuccessEnds,
            ("closes", _) => Self::Closes(rule(&format!("{rest}: end"))?),
            ("escape", _) => Self::Escape(rest.parse().ok()?),
            ("ends", "damaged") => Self::EndsOn(EndsOn::Damaged),
            ("ends", "attacking") => Self::EndsOn(EndsOn::Attacking),
            ("ends", "attacked") => Self::EndsOn(EndsOn::Attacked),
            ("concentration", _) => Self::Concentration,
            ("included", _) => Self::Included,
            ("idle", _) => Self::Idle(rest.into()),
            ("void", _) => Self::Void(rest.into()),
            ("aside", _) => Self::Aside,
            ("moot", _) => Self::Moot(rest.into()),
            ("note", _) => Self::Note(rest.into()),
            ("gap", _) => Self::Gap(rest.into()),
            _ => Self::Call(call(verb, rest)?),
        })
    }
}

fn subject(word: &str) -> Option<Subject> {
    let all = [("self", Subject::Itself), ("target", Subject::Target), ("ally", Subject::Ally)];
    all.into_iter().find(|it| it.0 == word).map(|it| it.1)
}

fn range(word: &str) -> Option<Range> {
    [("melee", Range::Melee), ("ranged", Range::Ranged)]
        .into_iter()
        .find(|it| it.0 == word)
        .map(|it| it.1)
}

fn feature(key: &str, value: &str) -> Option<Feature> {
    Some(match key {
        "pack_tactics" => Feature::PackTactics,
        "magic_weapons" => Feature::MagicWeapons,
        "tag" => Feature::Tag(value.into()),
        "legendary_resistance" => Feature::LegendaryResistance,
        "fortitude" => Feature::Fortitude,
        "stopped_by" => Feature::StoppedBy(value.into()),
        "relentless" => Feature::Relentless(value.parse().ok()?),
        "regeneration" => Feature::Regeneration(value.parse().ok()?),
        "initiative" => Feature::Initiative(value.parse().ok()?),
        "slips" => Feature::Slips,
        "reacts_each_turn" => Feature::ReactsEachTurn,
        _ => return None,
    })
}

/// Its two values are parted by a comma, since either may be missing.
fn call(verb: &str, rest: &str) -> Option<Call> {
    let (first, second) = rest.split_once(',').map_or((rest, ""), |(a, b)| (a.trim(), b.trim()));
    let (count, part) =
        (first.parse::<Dice>().ok().map(|it| (it.middle() as u32).min(99)), second.parse().ok());
    Some(match verb {
        "use" | "name" => Call::Own { count, part: part?, has_verb: verb == "use" },
        "attacks" => Call::Attacks(count.unwrap_or(1), range(second)),
        "cast" => Call::Cast(rest.into()),
        "spells" => Call::AnySpell(count?),
        "level" => Call::Level(count?),
        "swap" => Call::Swap(count.unwrap_or(1), part),
        "swapped" => Call::SwapBack(count.unwrap_or(1), part),
        "only" => Call::AtMostOne,
        "distinct" => Call::Distinct,
        "mix" => Call::AnyMix,
        "and" => Call::And,
        "or" => Call::Or,
        "then" => Call::Then,
        "otherwise" => Call::Otherwise,
        _ => return None,
    })
}

/// `attacks, melee, target has prone: advantage`
fn rule(text: &str) -> Option<Box<Rule>> {
    let (head, deeds) = text.split_once(": ")?;
    let mut head = head.split(", ");
    Some(Box::new(Rule {
        on: head.next()?.parse().ok()?,
        tests: head.map(|it| it.parse().ok()).collect::<Option<_>>()?,
        deeds: deeds.split(", ").map(|it| it.parse().ok()).collect::<Option<_>>()?,
        ..Rule::default()
    }))
}
