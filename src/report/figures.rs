//! The odds, the danger and what matters most, as the templates take them.

use serde_json::{Value, json};

use super::Audience;
use crate::analysis::{Danger, Estimate, Influence, Left, Question, Sensitivity, Verdict, points};
use crate::domain::model::scenario::Scenario;
use crate::domain::text::counted;

const LENGTH_BARS: usize = 12;
const STEPS_SHOWN: usize = 10;
/// A smaller change would be written as 0.0 points.
const LEAST_CHANGE: f64 = 0.0005;

/// A share as the width of a bar.
pub fn percent(share: f64) -> f64 {
    (share * 1e3).round() / 10.0
}

fn chance(chance: Estimate) -> Value {
    json!({"short": chance.to_string(), "text": chance.with_margin(), "width": percent(chance.chance())})
}

pub fn odds(Danger { odds, .. }: &Danger) -> Value {
    let method = match odds.party_wins.battles() {
        None => "Solved exactly, over every way that the dice can fall.".into(),
        Some(battles) => format!(
            "Sampled from {}. A margin is that of a 95% interval.",
            counted(battles, "battle")
        ),
    };
    let endings = [
        ("Party wins", "party", odds.party_wins),
        ("Draw", "draw", odds.draw),
        ("Foes win", "foes", odds.foes_win),
    ];
    let bars = odds.length_bars(LENGTH_BARS);
    let tallest = bars.iter().map(|bar| bar.chance).fold(0.0, f64::max);
    let lengths = bars.iter().map(|bar| {
        let (first, last) = (bar.rounds.start(), bar.rounds.end());
        json!({
            "rounds": if first == last { first.to_string() } else { format!("{first}-{last}") },
            "text": Estimate::solved(bar.chance, true, true).to_string(),
            "width": percent(bar.chance / tallest),
        })
    });
    let [short, median, long] = [0.05, 0.5, 0.95].map(|share| odds.rounds_at(share));
    let waves =
        odds.waves.iter().map(|it| json!({"reached": chance(it.reached), "won": chance(it.won)}));
    json!({
        "method": method,
        "questions": Question::ALL.map(|it| json!({"name": it.heading(), "chance": chance(it.of(odds))})),
        "endings": endings.map(|(name, key, it)| json!({"name": name, "key": key, "chance": chance(it)})),
        "length": format!("The median is {}, and nine in ten take {short} to {long}.", counted(median, "round")),
        "lengths": Value::from_iter(lengths),
        "waves": Value::from_iter(waves),
    })
}

pub fn rule_book(danger: &Danger) -> Value {
    let each = danger
        .rule_book
        .iter()
        .flat_map(|it| [it.sentence()].into_iter().chain(it.difference.clone()));
    Vec::from_iter(each).join(" ").into()
}

pub fn spread(danger: &Danger) -> Value {
    let rows = [("As stated".into(), &danger.odds)].into_iter().chain(danger.spread.rows());
    let rows = rows.map(|(name, odds)| json!({"name": name, "chances": Question::ALL.map(|it| chance(it.of(odds)))}));
    json!({"rows": Value::from_iter(rows), "advice": danger.spread.advice()})
}

pub fn danger(danger: &Danger, audience: Audience) -> Value {
    let (by_peril, tells_causes) = (danger.by_peril(), audience == Audience::GameMaster);
    let party = by_peril.iter().map(|it| {
        json!({
            "name": it.name,
            "drops": chance(it.drops),
            "dies": chance(it.dies),
            "dropped_by": tells_causes.then(|| it.drop_causes(3)),
            "killed_by": tells_causes.then(|| it.death_causes()),
        })
    });
    let waves = danger.waves.iter().map(|wave| {
        Value::from_iter(wave.members.iter().map(|(name, left)| {
            let (text, width) = (left[0].figure(), percent(left[0].share()));
            json!({"name": name, "text": text, "width": width, "rest": Left::listed(&left[1..])})
        }))
    });
    let scale = Verdict::WORST_FIRST.map(|it| json!({"word": it.word(), "rule": it.rule()}));
    json!({
        "verdict": danger.ruling.word(),
        "meaning": danger.ruling.meaning,
        "lead": by_peril.first().map(|it| it.sentence(tells_causes)),
        "cost": danger.toll.sentence(),
        "caveats": danger.caveats,
        "scale": scale,
        "battles": counted(danger.battles, "battle"),
        "party": Value::from_iter(party),
        "waves": Value::from_iter(waves),
    })
}

pub fn matters(found: &Sensitivity, scenario: &Scenario) -> Value {
    let is_clear = |it: &&Influence| it.change.abs() >= it.margin.unwrap_or(0.0).max(LEAST_CHANGE);
    let shown = Vec::from_iter(found.effects.iter().filter(is_clear).take(STEPS_SHOWN));
    let step = |effect: &&Influence| {
        let margin = effect.margin.map(|it| format!(" ±{}", points(it))).unwrap_or_default();
        json!({
            "name": effect.knob.label(scenario),
            "step": format!("{} → {}", effect.from, effect.to),
            "text": format!("{:+.1}{margin}", effect.change * 100.0),
            "key": if effect.change > 0.0 { "party" } else { "foes" },
            "width": percent((effect.change / shown[0].change).abs()),
        })
    };
    shown.iter().map(step).collect()
}
