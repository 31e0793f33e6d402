//! The definitions of classes, families and properties.

use toml_edit::{InlineTable, Value};

use super::values::{dice, some, table};
use crate::domain::classic::armor::Property;
use crate::domain::classic::class::Class;
use crate::domain::model::creature::{Family, Kind};

/// Its aliases are stated even when it has none, or it would take on those of a class it replaces.
pub fn class(class: &Class) -> InlineTable {
    let strong = Some(class.damage_vs_vulnerable()).filter(|strong| *strong != class.damage());
    table([
        ("name", some(class.name())),
        ("also_called", some(Value::from_iter(&class.also_called))),
        ("damage", some(dice(class.damage()))),
        ("damage_vs_vulnerable", strong.map(dice)),
        ("spell", class.spell().map(dice)),
        ("exposes", class.exposes().then(|| true.into())),
    ])
}

pub fn family(family: &Family) -> InlineTable {
    let kind = |Kind { name, singular }: &Kind| -> Value {
        if name == singular {
            return name.into();
        }
        table([("name", some(name)), ("singular", some(singular))]).into()
    };
    table([
        ("name", some(family.name())),
        ("types", some(Value::from_iter(family.kinds.iter().map(kind)))),
        ("weaknesses", some(Value::from_iter(family.weaknesses()))),
        ("weapon", some(family.weapon())),
        ("named_by_type", family.named_by_type.then(|| true.into())),
    ])
}

pub fn property(property: &Property) -> InlineTable {
    table([("name", some(property.name())), ("cover", some(i64::from(property.cover())))])
}
