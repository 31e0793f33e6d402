//! The form for a condition.

use crate::app::form::field_walk::FieldWalk;
use crate::app::form::known::Known;
use crate::app::form::walked::Part;
use crate::domain::model::moves::Condition;
use crate::domain::schema::key::Keys;
use crate::domain::schema::keys::CONDITION;
use crate::narration::explain::condition_sentence;
use crate::view::{Card, Text, Tone};

impl Part for Condition {
    const TITLE: &str = "Condition";

    fn keys() -> &'static Keys<Self> {
        &CONDITION
    }

    fn walk(&mut self, walk: &mut FieldWalk<'_>, known: &Known) {
        let guide = "Every move of this combatant that inflicts this name gets these rules.";
        walk.name(guide, &mut self.name);
        CONDITION.iter().skip(1).for_each(|key| walk.fitting(&CONDITION, key, self, known));
        walk.end_section("Condition", "Done");
    }

    fn card(&self, _: &Known) -> Card {
        let lines = vec![Text::plain(condition_sentence(self))];
        Card { title: Text::new(Tone::Strong, self.name()), lines, ..Card::default() }
    }
}
