//! How a move looks, which is guessed from its range, its name and its element. The rules know nothing of it.

use crate::domain::battle::Cast;
use crate::domain::engine::{CompiledAct, Id};
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::Aim;
use crate::view::{Delivery, Element};

/// Each look, and the starts of the words that suggest it.
const ELEMENTS: [(Element, &str); 8] = [
    (Element::Steel, "slash pierc bludgeon bleed"),
    (Element::Fire, "fire flame burn cinder combust molten blast"),
    (Element::Cold, "cold ice frost chill blizzard shatter"),
    (Element::Lightning, "lightning thunder shock storm paralys forked"),
    (Element::Poison, "poison acid venom garlic plague sick fester"),
    (Element::Radiant, "radiant sun holy salt star smite judge brand dazzle"),
    (Element::Shadow, "necro shadow dark hex curse blood wither drain black"),
    (Element::Arcane, "force psych mind magic arcane intelligence vocal visual speed"),
];
const DELIVERIES: [(Delivery, &str); 4] = [
    (Delivery::Breath, "breath cone spray swarm plague blizzard moonfire"),
    (Delivery::Arrow, "shot arrow longbow shortbow crossbow bow volley javelin sling dart rock"),
    (Delivery::Bolt, "bolt firebolt ray spit missile bomb ball fireball wand gaze spike"),
    (Delivery::Lunge, "bite claw slam bash smite tail sting touch sword axe mace maul talon"),
];

fn suggested<T: Copy>(looks: &[(T, &str)], name: &str) -> Option<T> {
    let name = name.to_lowercase();
    let suggests = |start: &str| name.split([' ', '-']).any(|word| word.starts_with(start));
    looks.iter().find(|(_, starts)| starts.split(' ').any(suggests)).map(|(look, _)| *look)
}

/// An element that has no look of its own passes for magic.
pub fn element(name: &str) -> Element {
    suggested(&ELEMENTS, name).unwrap_or(Element::Arcane)
}

/// How `actor` strikes when nothing says otherwise.
pub fn of_attack(cast: &Cast, actor: Id) -> (Delivery, Element) {
    let (profile, creature) = (&cast.lineup()[actor], cast[actor].creature());
    let weapon = creature.and_then(|it| suggested(&DELIVERIES, it.weapon()?.name()));
    match weapon {
        Some(Delivery::Bolt) => (Delivery::Bolt, Element::Shadow),
        Some(delivery) => (delivery, Element::Steel),
        None if profile.has_spell => (Delivery::Bolt, Element::Arcane),
        None if profile.exposes => (Delivery::Arrow, Element::Steel),
        None => (Delivery::Lunge, Element::Steel),
    }
}

pub fn of_act(cast: &Cast, actor: Id, name: &str, act: &CompiledAct) -> (Delivery, Element) {
    let parts = &cast.lineup().tables().parts;
    let stated = act.damage.iter().find_map(|part| parts[part.id as usize].element.as_deref());
    let usual = match act.damage.is_empty() {
        true => (Delivery::Bolt, Element::Arcane),
        false => of_attack(cast, actor),
    };
    let own = stated.map(element).or(suggested(&ELEMENTS, name));
    let delivery = match (suggested(&DELIVERIES, name), own) {
        _ if act.aim != Aim::Enemy => Delivery::Aura,
        _ if act.nature.range == Some(Range::Melee) => Delivery::Lunge,
        (Some(delivery), _) => delivery,
        (None, None | Some(Element::Steel)) if act.nature.range.is_some() => Delivery::Arrow,
        (None, None | Some(Element::Steel)) => usual.0,
        (None, Some(_)) => Delivery::Bolt,
    };
    (delivery, own.unwrap_or(if delivery == usual.0 { usual.1 } else { Element::Steel }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_look_goes_by_the_starts_of_words() {
        assert_eq!(suggested(&DELIVERIES, "Fire Breath"), Some(Delivery::Breath));
        assert_eq!(suggested(&DELIVERIES, "Elbow"), None);
        assert_eq!(
            ["ICE", "slashing", "juice"].map(element),
            [Element::Cold, Element::Steel, Element::Arcane]
        );
    }
}
