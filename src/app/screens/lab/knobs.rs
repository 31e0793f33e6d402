//! Choosing a number to vary, and a range for it.

use super::Lab;
use crate::analysis::{Axis, Knob, Number, Question, Span, Sweep};
use crate::app::context::Context;
use crate::app::dialog::{Menu, Prompt};
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::schema::field::Field;
use crate::domain::text::grouped;
use crate::view::{LineChart, Text, Tone};

/// The toughness of the last foe, which is what people most often tune.
pub fn likeliest(scenario: &Scenario) -> Knob {
    let foes = scenario.members(Side::Foes);
    let dice = foes.last().and_then(|foe| foe.creature()?.health.as_ref());
    let number = match foes.last().and_then(|foe| foe.hero()) {
        Some(hero) if hero.armor().durability() > hero.hit_points() => {
            Number::Field(Field::Durability)
        }
        Some(_) => Number::Field(Field::HitPoints),
        None if dice.is_some_and(|dice| dice.fixed().is_none()) => Number::HealthBonus,
        None => Number::Field(Field::Health),
    };
    Knob::Member { side: Side::Foes, place: foes.len() - 1, number }
}

/// The usual range of a knob, moved so that one of its points is the scenario as it stands.
pub fn axis_through_present(knob: Knob, scenario: &Scenario, points: u32) -> Axis {
    let usual = Axis::around(knob, scenario, points);
    let (&[from, second, ..], [_, to]) = (usual.span.values().as_slice(), usual.span.ends()) else {
        return usual;
    };
    let (step, now) = (second - from, knob.anchor(scenario).clamp(from, to));
    let span = Span::new(from + (now - from) % step, to - (to - now) % step, step);
    Axis { knob, span: span.unwrap_or(usual.span) }
}

/// Tells of anything that varying these would do, or fail to do, that one might not expect.
pub fn tell_caveats(varied: &[Knob], scenario: &Scenario, cx: &mut Context<'_, Lab>) {
    if let Some(caveat) = varied.iter().find_map(|knob| knob.caveat(scenario, varied)) {
        cx.inform(format!("Note: {caveat}"));
    }
}

pub fn present_value(knob: Knob, scenario: &Scenario) -> String {
    let without = if matches!(knob, Knob::Side { .. }) { "various" } else { "unstated" };
    knob.value(scenario).map_or(without.into(), grouped)
}

/// Every number of the scenario but those in `taken`, with the selection on `current`.
pub fn menu<C>(
    scenario: &Scenario,
    current: Knob,
    taken: &[Knob],
    then: impl Fn(Knob) -> C,
) -> Menu<C> {
    let knobs: Vec<Knob> =
        Knob::all(scenario).into_iter().filter(|knob| !taken.contains(knob)).collect();
    let menu = Menu::new("Which number?").selecting(knobs.iter().position(|knob| *knob == current));
    knobs.into_iter().fold(menu, |menu, knob| {
        menu.entry(knob.label(scenario), present_value(knob, scenario), then(knob))
    })
}

/// Asks for a range. An empty answer gives `None`.
pub fn range_prompt<C>(
    scenario: &Scenario,
    knob: Knob,
    current: Option<Span>,
    if_empty: &str,
    then: impl Fn(Option<Span>) -> C + 'static,
) -> Prompt<C> {
    let message = format!("As 40..90, or 40..90:10 in steps of 10. Left empty, {if_empty}.");
    let (title, scenario) = (format!("Range of {}", knob.label(scenario)), scenario.clone());
    Prompt::new(
        title,
        message,
        current.map(|span| span.to_string()).unwrap_or_default(),
        move |text| {
            if text.is_empty() {
                return Ok(then(None));
            }
            let span = text.parse::<Span>().map_err(|error| error.to_string())?;
            for end in span.ends() {
                knob.apply(&scenario, end).map_err(|error| error.to_string())?;
            }
            Ok(then(Some(span)))
        },
    )
}

pub fn is_complete(sweep: Option<&Sweep>) -> bool {
    sweep.is_some_and(|sweep| sweep.points.len() == sweep.total())
}

/// The chart of a sweep along one field, as far as it has come.
pub fn line_chart(
    scenario: &Scenario,
    question: Question,
    knob: Knob,
    span: Option<Span>,
    sweep: Option<&Sweep>,
) -> LineChart {
    let [from, to] = span.map_or([0, 1], |span| span.ends());
    let points = sweep.iter().flat_map(|sweep| &sweep.points);
    LineChart {
        title: Text::muted(format!("{} by ", question.subject()))
            .then(Tone::Strong, knob.label(scenario)),
        from,
        to,
        points: points.map(|point| (point.values[0], point.asked().chance())).collect(),
        ..LineChart::default()
    }
}
