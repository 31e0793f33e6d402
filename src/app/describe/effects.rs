//! What a class, an armor or a property does, in a few words.

use crate::domain::classic::armor::{Armor, Property};
use crate::domain::classic::class::Class;
use crate::domain::model::content::Content;

pub fn class_effect(class: &Class) -> String {
    let (plain, strong) = (class.damage(), class.damage_vs_vulnerable());
    let mut parts = vec![format!("damage {plain}")];
    parts.extend(class.spell().map(|spell| format!("spell {spell}")));
    parts.extend(class.exposes().then(|| "exposes".to_owned()));
    parts.extend((plain != strong).then(|| format!("{strong} if vulnerable")));
    parts.join(", ")
}

pub fn armor_effect(armor: &Armor) -> String {
    let numbers = format!("armor class {}, durability {}", armor.armor_class(), armor.durability());
    armor.properties().iter().fold(numbers, |words, property| words + ", " + property.name())
}

pub fn property_effect(property: &Property, content: &Content) -> String {
    let families: Vec<&str> =
        content.families_weak_to(property.name()).map(|own| own.name()).collect();
    let cover = (property.cover() > 0).then(|| format!("avoid +{}%", property.cover()));
    let strikes = (!families.is_empty())
        .then(|| format!("double damage to foes weak to it ({})", families.join(", ")));
    let effects: Vec<String> = cover.into_iter().chain(strikes).collect();
    if effects.is_empty() { "no effect in battle".into() } else { effects.join(", ") }
}
