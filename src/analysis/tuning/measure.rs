//! What is known of one number of a scenario.

use std::ops::RangeInclusive;

use crate::domain::dice::Dice;
use crate::domain::schema::field::Field;

/// The kind of a number, which says what range is worth a look and what step is small.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Like(Field),
    /// A number that a d20 is added to or compared with.
    D20,
    /// Uses, points or turns.
    Counter,
    Percent,
    /// What is added to dice of health that have this mean.
    HealthBonus(i64),
    Rounds,
}

pub struct Facts {
    /// The ways to write it within its owner. The first is the one to show.
    pub paths: Vec<String>,
    pub label: String,
    /// Unless it is rolled or unstated.
    pub value: Option<i64>,
    pub range: RangeInclusive<i64>,
    pub measure: Measure,
    /// Whether it plays a part in the battle as that stands, and so is worth a place in a list.
    pub is_in_play: bool,
}

impl Facts {
    pub fn new(
        path: &str,
        value: Option<i64>,
        range: RangeInclusive<i64>,
        measure: Measure,
    ) -> Self {
        let label = path.replace(['_', '.'], " ");
        Self { paths: vec![path.to_owned()], label, value, range, measure, is_in_play: true }
    }

    /// A plain amount, or else the bonus of the dice.
    pub fn of_dice(path: &str, dice: &Dice) -> Self {
        let (path, field, value) = match dice.fixed() {
            Some(amount) => (path.to_owned(), Field::Damage, amount.into()),
            None => (format!("{path}.bonus"), Field::DamageBonus, dice.constant().into()),
        };
        Self::new(&path, Some(value), field.range(), Measure::Like(field))
    }

    pub fn in_play_if(self, is_in_play: bool) -> Self {
        Self { is_in_play, ..self }
    }
}
