//! A typical battle: its log, and how each side's hit points went.

use serde_json::{Value, json};

use super::figures::percent;
use crate::analysis::Danger;
use crate::domain::battle::Battle;
use crate::domain::model::scenario::{Scenario, Side};
use crate::narration::{Line, Role, transcript};

const MOST_LINES: usize = 400;
const CHART_POINTS: usize = 150;

/// The points of a line in a box of 100 by 100: the share of its hit points that a side has.
fn course(battle: &Battle, side: Side) -> String {
    let (lineup, turns) = (battle.cast().lineup(), battle.turn_count().max(1));
    let moments = (0..turns).step_by(turns.div_ceil(CHART_POINTS)).chain([turns]);
    let points = moments.map(|turn| {
        let state = battle.state_at(turn);
        let (now, most) = state.present(lineup, side).fold((0.0, 0.0), |(now, most), id| {
            (now + f64::from(state[id].hit_points), most + f64::from(state[id].max_hit_points))
        });
        format!(
            "{},{}",
            percent(turn as f64 / turns as f64),
            percent(1.0 - now / f64::max(most, 1.0))
        )
    });
    Vec::from_iter(points).join(" ")
}

fn line(line: &Line) -> Value {
    let spans = line.spans.iter().map(|(role, text)| {
        let key = match role {
            Role::Name(side) => side.key(),
            Role::Move | Role::Damage | Role::Healing => "strong",
            Role::Reason => "muted",
            Role::Death => "death",
            Role::Plain => "",
        };
        json!({"key": key, "text": text})
    });
    let round = line.round.filter(|_| !line.continues).map(|round| round.to_string());
    json!({"round": round.unwrap_or_default(), "spans": Value::from_iter(spans)})
}

pub fn typical(scenario: &Scenario, danger: &Danger) -> Value {
    let mut battle = Battle::new(scenario, danger.examples[0].seed);
    battle.play_to_end();
    let mut lines = Vec::from_iter(transcript(&battle).take(MOST_LINES + 1));
    let is_cut = lines.len() > MOST_LINES;
    lines.truncate(MOST_LINES);
    let examples = danger.examples.iter();
    let examples =
        examples.map(|it| json!({"kind": it.kind, "seed": it.seed, "told": it.to_string()}));
    json!({
        "examples": Value::from_iter(examples),
        "about": Danger::about_examples(),
        "courses": Side::BOTH.map(|side| json!({"key": side.key(), "points": course(&battle, side)})),
        "lines": Value::from_iter(lines.iter().map(line)),
        "text": Vec::from_iter(lines.iter().map(Line::to_string)).join("\n"),
        "is_cut": is_cut,
    })
}
