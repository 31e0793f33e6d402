//! The fields that heroes and creatures share.

use super::inputs::{Inputs, Slot};
use super::sheet::{Reading, Row};
use crate::domain::dice::{Dice, DiceError};
use crate::domain::field::Field;
use crate::domain::member::Member;
use crate::domain::traits::{Targeting, Traits};

pub fn fill(inputs: &mut Inputs, member: &Member) {
    let traits = member.traits();
    inputs.offer(Slot::Traits, ["folded away", "shown"], usize::from(*traits != Traits::default()));
    inputs.suggest(
        Slot::OwnDamage,
        traits.damage.as_ref().map(ToString::to_string).unwrap_or_default(),
    );
    for field in Field::TRAITS {
        inputs.suggest(Slot::Number(field), field.get(member).unwrap_or_default());
    }
    let target = Targeting::ALL.iter().position(|target| Some(*target) == traits.target);
    inputs.offer_optional(Slot::Target, "as usual", Targeting::ALL.map(Targeting::key), target);
}

pub fn fold_row() -> Row {
    let guide = "Dice of its own, dodge, accuracy and more, to model a fight from another game.";
    Row::new(Slot::Traits, "Traits", guide)
}

pub fn damage_row() -> Row {
    let guide = "Dice of its own, in place of its usual attack: 6, d8 or 2d6+1.";
    Row::new(Slot::OwnDamage, "Own damage", guide).or_empty("none")
}

/// A wrong trait stays in sight, so that its error can be seen and mended.
pub fn are_shown(inputs: &Inputs) -> bool {
    let is_wrong = |field: Field| field.parse(inputs.text(Slot::Number(field))).is_err();
    inputs.chosen(Slot::Traits) == 1
        || Field::TRAITS.into_iter().any(is_wrong)
        || own_damage(inputs).is_err()
}

pub fn rows() -> [Row; 6] {
    let target = "Whom it picks in automatic play. As usual, heroes pick the weakest and \
                  creatures pick at random.";
    [
        Row::number(Field::Dodge, "Adds to its percent chance to avoid. For d20: 5 x (AC - 1)."),
        Row::number(
            Field::Accuracy,
            "Takes from its target's chance to avoid. For d20: 5 x bonus.",
        ),
        Row::number(Field::Critical, "The percent chance that a blow that lands is doubled."),
        Row::number(Field::Soak, "Taken off each blow against it."),
        Row::number(Field::Actions, "The turns that it takes in a row."),
        Row::new(Slot::Target, "Target", target),
    ]
}

fn own_damage(inputs: &Inputs) -> Result<Option<Dice>, DiceError> {
    Some(inputs.text(Slot::OwnDamage)).filter(|text| !text.is_empty()).map(str::parse).transpose()
}

pub fn read(inputs: &Inputs, reading: &mut Reading, member: &mut Member) {
    member.traits_mut().damage = reading.accept(Slot::OwnDamage, own_damage(inputs)).flatten();
    member.traits_mut().target = inputs.chosen_optional(Slot::Target).map(|at| Targeting::ALL[at]);
    for field in Field::TRAITS {
        reading.number(inputs, field, member);
    }
}
