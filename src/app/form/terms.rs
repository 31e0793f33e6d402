//! The form for a scenario's own keys, those of its waves, and its seed.

use super::field_walk::{FieldWalk, row, whole};
use super::inputs::{Inputs, Slot};
use super::known::Known;
use super::sheet::{Reading, Row, Section, Sheet};
use crate::app::screen::Origin;
use crate::domain::chance::SEED_LIMIT;
use crate::domain::model::scenario::{ScenarioBuilder, ScenarioError, ScenarioFault};
use crate::domain::model::wave::TurnOrder;
use crate::domain::schema::key::Topic;
use crate::domain::schema::keys::{SCENARIO, WAVE};
use crate::domain::text::grouped;
use crate::view::{Card, Text, Tone};

/// A scenario in the making, and the seed of its battles if one is fixed.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Terms {
    pub scenario: ScenarioBuilder,
    pub seed: Option<u64>,
}

impl Terms {
    pub fn card(&self) -> Card {
        let mut lines = vec![
            Text::labelled("first", order_words(self.scenario.order())),
            Text::labelled("round limit", grouped(self.scenario.round_limit)),
            Text::labelled(
                "seed",
                self.seed.map_or("fresh each time".into(), |seed| seed.to_string()),
            ),
        ];
        let further = SCENARIO.stated(&self.scenario).filter(|(key, _)| key.topic != Topic::Main);
        lines.extend(
            further.map(|(key, datum)| Text::labelled(&key.label(), key.shape.show(&datum))),
        );
        Card { title: Text::new(Tone::Strong, "Terms"), lines, ..Card::default() }
    }
}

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

impl TermsSheet {
    fn walk<'a>(&self, inputs: &'a Inputs) -> (ScenarioBuilder, FieldWalk<'a>) {
        let (mut own, mut walk) = (self.0.scenario.clone(), FieldWalk::new(inputs));
        let known = &Known::default();
        walk.topic(&SCENARIO, Topic::Main, &mut own, known);
        let seed =
            Row::new(Slot::Seed, "Seed", "The same seed gives the same battle. It is not saved.");
        walk.rows.push(seed.or_empty("fresh each time"));
        walk.defaults.suggest(Slot::Seed, self.0.seed.map(|it| it.to_string()).unwrap_or_default());
        let usual = walk.rows.len();
        let waves = Vec::from_iter((1..own.waves.len() + 2).map(|number| format!("wave {number}")));
        let guide = "The battle that the fields below are of.";
        let waves = Vec::from_iter(waves.iter().map(String::as_str));
        let shown = if waves.len() > 1 { walk.place(row("Battle", guide), &waves, 0) } else { 0 };
        walk.topic(&SCENARIO, Topic::Field, &mut own, known);
        walk.topic(&SCENARIO, Topic::UnderWay, &mut own, known);
        // What else keeps the scenario from being fought is said in Setup.
        if let Err(ScenarioError(ScenarioFault::Term(flaw))) = own.clone().build()
            && SCENARIO.find(flaw.key).is_some()
        {
            walk.refuse_key(flaw);
        }
        for (wave, part) in own.waves.iter_mut().zip(1..) {
            walk.part = part;
            walk.topic(&WAVE, Topic::Field, wave, known);
        }
        for (place, mut row) in std::mem::take(&mut walk.rows).into_iter().enumerate() {
            let is_hidden =
                place >= usual && matches!(row.slot, Slot::Key(part, _) if part != shown);
            row = if place < usual { row } else { row.aside() };
            walk.rows.extend((!is_hidden || walk.reading.is_wrong(row.slot)).then_some(row));
        }
        walk.end_section("Scenario", "Done");
        (own, walk)
    }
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
        self.walk(&Inputs::default()).1.defaults
    }

    fn sections(&self, inputs: &Inputs) -> Vec<Section> {
        self.walk(inputs).1.sections
    }

    fn read(&self, inputs: &Inputs, reading: &mut Reading) -> Terms {
        let (scenario, walk) = self.walk(inputs);
        reading.append(walk.reading);
        Terms { scenario, seed: read_seed(inputs, reading) }
    }

    fn preview(&self, terms: &Terms) -> Card {
        terms.card()
    }
}
