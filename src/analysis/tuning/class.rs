//! The numbers of a class, which hold for every hero of it.

use super::entries;
use super::number::makes;
use crate::domain::classic::class::{Blow, Class};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::moves::BasicMove;
use crate::domain::model::scenario::{Scenario, ScenarioBuilder, Side};

/// Each hero with its side and place.
pub fn heroes(scenario: &Scenario) -> impl Iterator<Item = (Side, usize, &Member)> {
    Side::BOTH.into_iter().flat_map(|side| {
        let members = entries::of_side(scenario, side).enumerate();
        members.filter_map(move |(place, member)| member.hero().map(|_| (side, place, member)))
    })
}

pub fn of(member: &Member) -> Option<&Class> {
    Some(member.hero()?.fighter().class())
}

pub fn at(scenario: &Scenario, side: Side, place: usize) -> Option<&Class> {
    of(entries::at(scenario, side, place)?)
}

/// Whether `hero` deals this blow of its class. Damage of its own replaces all but the spell.
pub fn is_used(hero: &Member, blow: Blow) -> bool {
    makes(hero, BasicMove::Attack)
        && match blow {
            Blow::Plain | Blow::Strong => hero.traits().damage.is_none(),
            Blow::Spell => of(hero).is_some_and(|class| class.spell().is_some()),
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
    let later = draft.waves.iter_mut().flat_map(|wave| &mut wave.foes);
    for member in draft.sides.iter_mut().flatten().chain(later) {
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
