//! The fields that a move and its rider both have.

use super::known::Known;
use crate::app::form::field_walk::{FieldWalk, parsed, row};
use crate::app::form::inputs::Slot;
use crate::domain::model::moves::{DamagePart, Infliction, OnSave, Worsening, limits};

/// The fields that name a condition by its rules.
pub const INFLICTS: [Slot; 4] = [
    Slot::Labelled(OF_THE_MOVE.inflicts),
    Slot::Labelled(OF_THE_MOVE.worsens),
    Slot::Labelled(OF_THE_RIDER.inflicts),
    Slot::Labelled(OF_THE_RIDER.worsens),
];

/// The labels of the fields that a move and its rider both have.
pub struct Labels {
    pub save: &'static str,
    on_save: &'static str,
    pub damage: &'static str,
    inflicts: &'static str,
    turns: &'static str,
    until_save: &'static str,
    escape: &'static str,
    worsens: &'static str,
    worsening: &'static str,
}

pub const OF_THE_MOVE: Labels = Labels {
    save: "Save",
    on_save: "On a success",
    damage: "Damage",
    inflicts: "Inflicts",
    turns: "Turns",
    until_save: "Until a save",
    escape: "Escape",
    worsens: "Worsens to",
    worsening: "Worsens on",
};
pub const OF_THE_RIDER: Labels = Labels {
    save: "  save",
    on_save: "  on a success",
    damage: "  damage",
    inflicts: "  inflicts",
    turns: "  turns",
    until_save: "  until a save",
    escape: "  escape",
    worsens: "  worsens to",
    worsening: "  worsens on",
};

pub const SAVE_GUIDE: &str =
    "The save's name, and what the target's d20 and bonus must reach: dex 13.";

pub fn on_save(field_walk: &mut FieldWalk<'_>, labels: &Labels, value: &mut OnSave) {
    let options = [("no damage", OnSave::None), ("half damage", OnSave::Half)];
    field_walk.choice(row(labels.on_save, "What a target takes if it saves."), value, &options);
}

pub fn damage(field_walk: &mut FieldWalk<'_>, labels: &Labels, parts: &mut Vec<DamagePart>) {
    let guide = "Dice and perhaps an element, with commas between parts: 1d8+3 piercing, 2d6 fire.";
    field_walk.list(row(labels.damage, guide), parts, limits::PARTS, parsed);
}

pub fn infliction(
    field_walk: &mut FieldWalk<'_>,
    labels: &Labels,
    known: &Known,
    has_save: bool,
    value: &mut Option<Infliction>,
) {
    let mut name = value.as_ref().map(|own| own.condition.name.clone());
    let guide = "A condition for the target. Ctrl-O makes one, or changes this one.";
    field_walk.optional(row(labels.inflicts, guide), &mut name, |name| {
        known.condition_name(name).map_err(|cause| cause + " Ctrl-O makes it.")
    });
    let Some(condition) = name.and_then(|name| known.condition(&name).ok().cloned()) else {
        return *value = None;
    };
    let own = match value.take() {
        Some(old) if !field_walk.has_changed(Slot::Labelled(labels.inflicts)) => value.insert(old),
        Some(old) => value.insert(Infliction { condition, ..old }),
        None => value.insert(condition.into()),
    };
    let turns = row(labels.turns, "How many of its bearer's turns it lasts.").or_empty("no end");
    field_walk.optional_number(turns, &mut own.turns, limits::TURNS);
    if has_save {
        let guide = "Its bearer repeats the save as each of its turns ends, to be rid of it.";
        field_walk.flag(row(labels.until_save, guide), &mut own.until_save);
    } else {
        (own.until_save, own.worsens) = (false, None);
    }
    if own.until_save {
        own.escape = None;
    } else {
        let guide = "A save, such as str 13, that its bearer tries each turn to be rid of it. It \
                     then also ends when its maker falls.";
        field_walk.optional(row(labels.escape, guide), &mut own.escape, parsed);
    }
    if has_save {
        worsening(field_walk, labels, known, own);
    }
}

fn worsening(field_walk: &mut FieldWalk<'_>, labels: &Labels, known: &Known, own: &mut Infliction) {
    let mut name = own.worsens.as_ref().map(|(_, worse)| worse.name.clone());
    let guide = "A condition that takes its place after a bad failure, and that no save ends.";
    field_walk.optional(row(labels.worsens, guide), &mut name, |name| known.condition_name(name));
    if field_walk.has_changed(Slot::Labelled(labels.worsens)) {
        let how = own.worsens.as_ref().map_or(Worsening::ByFive, |(how, _)| *how);
        own.worsens = name.and_then(|name| Some((how, known.condition(&name).ok()?.clone())));
    }
    if let Some((how, _)) = &mut own.worsens {
        let ways =
            [("failing by 5", Worsening::ByFive), ("failing twice", Worsening::SecondFailure)];
        field_walk.choice(
            row(labels.worsening, "Which failure of the save brings it."),
            how,
            &ways,
        );
        if *how == Worsening::SecondFailure && !own.until_save {
            field_walk.refuse("the save is not repeated: set Until a save");
        }
    }
}
