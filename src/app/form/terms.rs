//! The form for a scenario's name, leader, round limit and seed.

use super::inputs::{Inputs, Slot};
use super::sheet::{Reading, Row, Section, Sheet};
use crate::app::screen::Origin;
use crate::domain::chance::SEED_LIMIT;
use crate::domain::field::{parse_whole, range_rule};
use crate::domain::scenario::{ROUND_LIMITS, ScenarioBuilder, Side};
use crate::domain::text::{check_label, grouped};
use crate::domain::wave::TurnOrder;
use crate::view::{Card, Text, Tone};

/// A scenario in the making, and the seed of its battles if one is fixed.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Terms {
    pub scenario: ScenarioBuilder,
    pub seed: Option<u64>,
}

impl Terms {
    pub fn card(&self) -> Card {
        let lines = vec![
            Text::labelled("first", self.scenario.order.leader().map_or("by a coin", Side::key)),
            Text::labelled("round limit", grouped(self.scenario.round_limit)),
            Text::labelled(
                "seed",
                self.seed.map_or("fresh each time".into(), |seed| seed.to_string()),
            ),
        ];
        Card { title: Text::new(Tone::Strong, "Terms"), lines, ..Card::default() }
    }
}

pub struct TermsSheet(pub Terms);

fn whole_in(text: &str, range: &std::ops::RangeInclusive<i64>) -> Result<i64, String> {
    parse_whole(text).filter(|value| range.contains(value)).ok_or_else(|| range_rule(range))
}

/// The seed in its field, unless that is empty or wrong.
pub fn read_seed(inputs: &Inputs, reading: &mut Reading) -> Option<u64> {
    let text = Some(inputs.text(Slot::Seed)).filter(|text| !text.is_empty())?;
    reading.accept(Slot::Seed, whole_in(text, &(0..=SEED_LIMIT as i64 - 1))).map(|seed| seed as u64)
}

impl Sheet for TermsSheet {
    type Value = Terms;

    fn title(&self) -> String {
        "Terms".into()
    }

    fn origin(&self) -> Origin {
        Origin::Terms(self.0.scenario.clone())
    }

    fn defaults(&self) -> Inputs {
        let (mut inputs, scenario) = (Inputs::default(), &self.0.scenario);
        inputs.suggest(Slot::Name, &scenario.name);
        let first = scenario.order.leader().map(|side| side as usize);
        inputs.offer_optional(Slot::First, "by a coin", Side::BOTH.map(Side::key), first);
        inputs.suggest(Slot::RoundLimit, scenario.round_limit);
        inputs.suggest(Slot::Seed, self.0.seed.map(|seed| seed.to_string()).unwrap_or_default());
        inputs
    }

    fn sections(&self, _: &Inputs) -> Vec<Section> {
        let rows = vec![
            Row::new(Slot::Name, "Name", "The scenario's title.").or_empty("none"),
            Row::new(Slot::First, "First", "Which side takes the first turn."),
            Row::new(
                Slot::RoundLimit,
                "Round limit",
                "If both sides stand after this round, it is a draw.",
            ),
            Row::new(Slot::Seed, "Seed", "The same seed gives the same battle. It is not saved.")
                .or_empty("fresh each time"),
        ];
        vec![Section { title: "Scenario", rows, button: "Done" }]
    }

    fn read(&self, inputs: &Inputs, reading: &mut Reading) -> Terms {
        let mut scenario = self.0.scenario.clone();
        scenario.name = reading.text(inputs, Slot::Name, check_label).unwrap_or_default().into();
        scenario.order = inputs
            .chosen_optional(Slot::First)
            .map_or(TurnOrder::Coin, |side| TurnOrder::Led(Side::BOTH[side]));
        let limit = whole_in(inputs.text(Slot::RoundLimit), &ROUND_LIMITS);
        if let Some(limit) = reading.accept(Slot::RoundLimit, limit) {
            scenario.round_limit = limit as u32;
        }
        Terms { scenario, seed: read_seed(inputs, reading) }
    }

    fn preview(&self, terms: &Terms) -> Card {
        terms.card()
    }
}
