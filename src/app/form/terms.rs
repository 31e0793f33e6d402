//! The form for a scenario's name, order of turns, round limit and seed.

use super::field_walk::whole;
use super::inputs::{Inputs, Slot};
use super::sheet::{Reading, Row, Section, Sheet};
use crate::app::screen::Origin;
use crate::domain::chance::SEED_LIMIT;
use crate::domain::model::scenario::{ROUND_LIMITS, ScenarioBuilder, Side};
use crate::domain::model::wave::TurnOrder;
use crate::domain::text::{check_label, grouped};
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
            Text::labelled("first", order_words(self.scenario.order())),
            Text::labelled("round limit", grouped(self.scenario.round_limit)),
            Text::labelled(
                "seed",
                self.seed.map_or("fresh each time".into(), |seed| seed.to_string()),
            ),
        ];
        Card { title: Text::new(Tone::Strong, "Terms"), lines, ..Card::default() }
    }
}

const ORDERS: [TurnOrder; 4] = [
    TurnOrder::Coin,
    TurnOrder::Led(Side::Party),
    TurnOrder::Led(Side::Foes),
    TurnOrder::Initiative,
];

fn order_words(order: TurnOrder) -> &'static str {
    match order {
        TurnOrder::Coin => "by a coin",
        TurnOrder::Initiative => "by initiative",
        TurnOrder::Led(side) => side.key(),
    }
}

pub struct TermsSheet(pub Terms);

/// The seed in its field, unless that is empty or wrong.
pub fn read_seed(inputs: &Inputs, reading: &mut Reading) -> Option<u64> {
    let text = Some(inputs.text(Slot::Seed)).filter(|text| !text.is_empty())?;
    reading.accept(Slot::Seed, whole(text, &(0..=SEED_LIMIT as i64 - 1)))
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
        let order = ORDERS.iter().position(|order| *order == scenario.order());
        inputs.offer(Slot::First, ORDERS.map(order_words), order.unwrap_or(0));
        inputs.suggest(Slot::RoundLimit, scenario.round_limit);
        inputs.suggest(Slot::Seed, self.0.seed.map(|seed| seed.to_string()).unwrap_or_default());
        inputs
    }

    fn sections(&self, _: &Inputs) -> Vec<Section> {
        let rows = vec![
            Row::new(Slot::Name, "Name", "The scenario's title.").or_empty("none"),
            Row::new(
                Slot::First,
                "First",
                "Which side takes the first turn. By initiative, each combatant rolls a d20 and adds its bonus.",
            ),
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
        // Left as it was, it goes on following who fights.
        let chosen = ORDERS[inputs.chosen(Slot::First)];
        if chosen != scenario.order() {
            scenario.order = Some(chosen);
        }
        let limit = whole(inputs.text(Slot::RoundLimit), &ROUND_LIMITS);
        if let Some(limit) = reading.accept(Slot::RoundLimit, limit) {
            scenario.round_limit = limit;
        }
        Terms { scenario, seed: read_seed(inputs, reading) }
    }

    fn preview(&self, terms: &Terms) -> Card {
        terms.card()
    }
}
