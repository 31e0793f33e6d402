//! The keys that say who an entry is: a hero's, a creature's, and those of either.

use super::traits;
use super::words::*;
use crate::domain::classic::armor::Armor;
use crate::domain::model::creature::{CreatureSpec, HEALTH, SIZE, STRENGTH};
use crate::domain::model::member::{Member, Who};
use crate::domain::model::player::{DEFAULT_HIT_POINTS, Player};
use crate::domain::model::side::SIDE_LIMIT;
use crate::domain::model::traits::Traits;

pub static HERO: LazyLock<Keys<Member>> = LazyLock::new(|| table("a hero", hero()));
pub static CREATURE: LazyLock<Keys<Member>> = LazyLock::new(|| table("a creature", creature()));
/// Those that a creature of the family Other cannot have.
pub static FAMILY: LazyLock<Keys<Member>> = LazyLock::new(|| table("a creature", family()));
pub static ENTRY: LazyLock<Keys<Member>> = LazyLock::new(|| table("an entry", entry()));
/// All of those, and its traits.
pub static MEMBER: LazyLock<Keys<Member>> = LazyLock::new(|| {
    let traits = traits::all().into_iter().map(|key| {
        key.defaulting_to(&Traits::default()).lifted(
            ("", "traits"),
            |it: &Member| Some(it.traits()),
            |it| Some(it.traits_mut()),
        )
    });
    let own = [hero(), creature(), family(), entry()].into_iter().flatten();
    table("an entry", own.chain(traits).collect())
});

fn table(what: &'static str, keys: Vec<Key<Member>>) -> Keys<Member> {
    Keys::new(what, &CreatureSpec::blank(None).into(), keys)
}

fn wide(range: std::ops::RangeInclusive<u32>) -> std::ops::RangeInclusive<i64> {
    (*range.start()).into()..=(*range.end()).into()
}

/// An unhurt hero stays unhurt, and a wounded one keeps what it has left.
fn set_maximum(hero: &mut Player, maximum: u32) {
    let left = Some(hero.hit_points()).filter(|left| *left < hero.max_hit_points());
    hero.set_hit_points(maximum);
    hero.set_hit_points_left(left.unwrap_or(maximum));
}

fn hero() -> Vec<Key<Member>> {
    let mut own = keys! { Player:
        "class" []: Shape::Leading("a name"), "What it is called, and unless fights_as says \
            otherwise, whose rules it fights by.", or_else("Fighter");
        "fights_as" []: Shape::Leading("a class's name or table, or false"),
            "The class whose rules it fights by. With false it has only its moves.";
        "hit_points" { Player::max_hit_points, set_maximum }: points(wide(HEALTH)),
            "The damage that it can take once its armor is gone.", usually(DEFAULT_HIT_POINTS);
        "potions" { Player::potions, Player::set_potions }: count(COUNTER),
            "Each takes a turn and gives back 25 hit points.", usually(0_u32);
        "spell_prepared" []: Shape::Leading("true or false"),
            "Whether it starts with the spell of its class prepared.";
        "armor" []: Shape::Leading("a table"), "What it wears.";
    };
    let armor = keys! { Armor:
        "type" []: Shape::Leading("text"), "A label, which brings no numbers with it.";
        "armor_class" { Armor::armor_class, Armor::set_armor_class }: percent(0..=100),
            "The percent chance to avoid a blow while the armor holds.", usually(0_u32);
        "durability" { Armor::durability, Armor::set_durability }: points(HIT_POINTS),
            "The damage that the armor takes before its wearer does.", usually(0_u32);
        "properties" []: Shape::Leading("a list of names or tables"),
            "Each may give cover, or strike a creature's weakness.";
    };
    own.extend(armor.into_iter().map(|key| {
        key.lifted(("armor", "armor"), |it: &Player| Some(it.armor()), |it| Some(it.armor_mut()))
    }));
    let lift = |key: Key<Player>| {
        key.lifted(("", "a hero"), Member::hero, |it| match &mut it.who {
            Who::Hero(hero) => Some(hero),
            Who::Creature(_) => None,
        })
    };
    own.into_iter().map(lift).collect()
}

fn of_a_creature(key: Key<CreatureSpec>) -> Key<Member> {
    key.lifted(("", "a creature"), Member::creature, |it| match &mut it.who {
        Who::Hero(_) => None,
        Who::Creature(spec) => Some(spec),
    })
}

fn creature() -> Vec<Key<Member>> {
    let own = keys! { CreatureSpec:
        "creature" []: Shape::Leading("a family's name or table, or \"Other\""),
            "Makes the entry a creature. Other has only its health, and damage or moves.";
        "health" []: Shape::Leading("dice, or a whole number from 1 to 1,000,000"),
            "The damage that it can take. Dice are rolled for each creature and battle.",
            or_else("40 to 100");
        "stand_in" []: Shape::Leading("true or false"),
            "With false it gains no move to make up for what is left out of its stat block.",
            or_else("true");
    };
    own.into_iter().map(of_a_creature).collect()
}

fn family() -> Vec<Key<Member>> {
    let own = keys! { CreatureSpec:
        "type" []: Shape::Leading("a type of its family"),
            "Its place in the list multiplies its attack.";
        "weakness" []: Shape::Leading("a weakness of its family"),
            "A hero whose armor has this property deals double.";
        "boss" (stated.boss): FLAG, "A boss has an attack strength of 3. Rolled, 1 in 10 is one.";
        "attack_strength" (stated.attack_strength): count(wide(STRENGTH)),
            "Its attack is this times the place of its type.";
        "weapon_strength" (stated.weapon_strength): count(wide(STRENGTH)),
            "Multiplies an attack for which the weapon is raised.";
        "size" (stated.size): count(wide(SIZE)), "Each step below 5 avoids 5% of attacks.";
    };
    let rolled =
        |key: Key<CreatureSpec>| key.or_else("rolled").needs("a family", |it| it.family.is_some());
    own.into_iter().map(rolled).map(of_a_creature).collect()
}

fn hit_points_left(member: &Member) -> Option<u32> {
    match &member.who {
        Who::Hero(hero) => Some(hero.hit_points()).filter(|left| *left < hero.max_hit_points()),
        Who::Creature(spec) => spec.traits.so_far.hit_points_left,
    }
}

fn set_hit_points_left(member: &mut Member, left: Option<u32>) {
    match &mut member.who {
        Who::Hero(hero) => hero.set_hit_points_left(left.unwrap_or(u32::MAX)),
        Who::Creature(spec) => spec.traits.so_far.hit_points_left = left,
    }
}

fn entry() -> Vec<Key<Member>> {
    keys! { Member:
        "name" []: Shape::Leading("a name"), "Up to 64 characters, in any script.",
            or_else("Fred, or its family's");
        "use" []: Shape::Leading("a name"),
            "A saved or bundled combatant to start from, or a whole party.";
        "count" (count): count(wide(1..=SIDE_LIMIT)), "How many of it there are.", on(Topic::Apart);
        "hit_points_left" { hit_points_left, set_hit_points_left }: points(HIT_POINTS),
            "What it has now. At 0 it is down if it has death saves, and else dead.",
            or_else("all"), on(Topic::UnderWay);
        "move_set" []: Shape::Leading("a name"),
            "A ready set of moves, which follow its own. What the entry states wins.";
    }
}
