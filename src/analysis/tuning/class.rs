//! The numbers of a class, which hold for every hero of it.

use crate::domain::class::{Blow, Class};
use crate::domain::field::Field;
use crate::domain::member::Who;
use crate::domain::player::Player;
use crate::domain::scenario::{Scenario, ScenarioBuilder, Side};

/// Each hero with its side and place.
pub fn heroes(scenario: &Scenario) -> impl Iterator<Item = (Side, usize, &Player)> {
    Side::BOTH.into_iter().flat_map(|side| {
        let members = scenario.members(side).iter().enumerate();
        members.filter_map(move |(place, member)| Some((side, place, member.hero()?)))
    })
}

pub fn at(scenario: &Scenario, side: Side, place: usize) -> Option<&Class> {
    Some(scenario.members(side).get(place)?.hero()?.fighter().class())
}

/// Whether `hero` deals this blow of its class. Damage of its own replaces all but the spell.
pub fn is_used(hero: &Player, blow: Blow) -> bool {
    match blow {
        Blow::Plain | Blow::Strong => hero.traits().damage.is_none(),
        Blow::Spell => hero.fighter().class().spell().is_some(),
    }
}

/// The field of a member that this number is like, and its value.
pub fn number(class: &Class, blow: Blow) -> (Field, i64) {
    let dice = class.dice(blow);
    match dice.fixed() {
        Some(amount) => (Field::Damage, amount.into()),
        None => (Field::DamageBonus, dice.constant().into()),
    }
}

/// Gives every hero of `class` the new number.
pub fn set(draft: &mut ScenarioBuilder, class: &Class, blow: Blow, value: i32) {
    let (mut changed, dice) = (class.clone(), class.dice(blow).with_constant(value));
    match blow {
        // As in a row that leaves it out, the damage against the vulnerable follows.
        Blow::Plain if class.damage == class.damage_vs_vulnerable => {
            (changed.damage, changed.damage_vs_vulnerable) = (dice.clone(), dice);
        }
        Blow::Plain => changed.damage = dice,
        Blow::Strong => changed.damage_vs_vulnerable = dice,
        Blow::Spell => changed.spell = Some(dice),
    }
    for member in draft.sides.iter_mut().flatten() {
        if let Who::Hero(hero) = &mut member.who
            && hero.fighter().class() == class
        {
            let was_prepared = hero.fighter().has_spell_prepared();
            hero.set_class_fighting_as(hero.class_name().to_owned(), changed.clone());
            if was_prepared {
                hero.prepare_spell();
            }
        }
    }
}
