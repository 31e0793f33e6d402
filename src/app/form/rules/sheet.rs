//! The form for a rule.

use crate::app::form::field_walk::FieldWalk;
use crate::app::form::inputs::Slot;
use crate::app::form::keys::slot;
use crate::app::form::known::Known;
use crate::app::form::sheet::Row;
use crate::app::form::walked::Part;
use crate::domain::model::rules::{Deed, Rule};
use crate::domain::schema::key::{Keys, Topic};
use crate::domain::schema::keys::RULE;
use crate::domain::schema::shape::Naming;
use crate::narration::explain::RuleText;
use crate::view::{Card, Text, Tone};

impl Part for Rule {
    const TITLE: &str = "Rule";

    fn keys() -> &'static Keys<Self> {
        &RULE
    }

    fn walk(&mut self, walk: &mut FieldWalk<'_>, known: &Known) {
        for key in RULE.iter().filter(|key| key.topic == Topic::Main) {
            if key.path == "name" {
                let row = Row::new(Slot::Name, "Name", key.help).or_empty("named after its owner");
                let read = |text: &str| Naming::Label.read(text).map_err(|cause| cause.to_string());
                walk.text(row, self.name.clone(), &mut self.name, read);
            } else {
                walk.fitting(&RULE, key, self, known);
            }
        }
        walk.end_section("What it does", "Next: its limits");
        walk.topic(&RULE, Topic::Timing, self, known);
        walk.end_section("Limits, costs and saves", "Done");
        match self.check() {
            Err(flaw) if flaw.key == "on" => {
                walk.reading.refuse(slot("do"), "say what it does, or name a move that it makes");
            }
            checked => checked.unwrap_or_else(|flaw| walk.refuse_key(flaw)),
        }
    }

    fn card(&self, known: &Known) -> Card {
        let sentence = self.check().map(|()| RuleText::new(self, &known.own).paragraph());
        let title = Text::new(Tone::Strong, self.title());
        Card { title, lines: Vec::from_iter(sentence.map(Text::plain)), ..Card::default() }
    }

    /// Only the deeds that count at its moment.
    fn suits(&self, path: &str, suggestion: &str) -> bool {
        path != "do" || suggestion.parse::<Deed>().is_ok_and(|deed| deed.counts_at(self.on.moment))
    }
}
