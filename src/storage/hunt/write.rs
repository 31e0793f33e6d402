//! A hunt as TOML that needs neither the built-in rules nor the built-in content.

use std::io;

use toml_edit::{ArrayOfTables, InlineTable, Item, Table, Value};

use super::parts::{document, number};
use super::{END, HUNT_VERSION};
use crate::domain::content::Content;
use crate::domain::hunt::{Hunt, Night, Quarry, Reward};
use crate::domain::member::Member;
use crate::storage::replay;
use crate::storage::write::{Writer, rows, some, table};

/// The hero as it set out, the whole trail, and each battle as a replay.
pub fn write(hunt: &Hunt) -> io::Result<String> {
    let trail = hunt.trail();
    let mut root = document([
        ("seed", (trail.seed as i64).into()),
        ("coached", hunt.was_coached().into()),
        ("dawn", number(trail.terms.dawn)),
        ("points_per_night", number(trail.terms.points_per_night)),
        ("points_per_hit_point", number(trail.terms.points_per_hit_point)),
    ]);
    root["version"] = toml_edit::value(HUNT_VERSION);
    let hero = Member::from(hunt.outset().clone());
    let creatures: Vec<Member> = trail.after(0).flat_map(members).collect();
    let writer = Writer::new(creatures.iter().chain([&hero]), &Content::default());
    writer.add_tables(&mut root);
    root["hero"] = Item::Table(writer.member(&hero).into_table());
    let offer = |quarries: &Vec<Quarry>| {
        let mut night = Table::new();
        night["quarry"] = rows(quarries.iter().map(|one| quarry(one, &writer)));
        night
    };
    root["night"] = ArrayOfTables::from_iter(trail.nights.iter().map(offer)).into();
    let concluded = hunt.concluded().len();
    let nights = hunt.nights().iter().enumerate();
    let fights = nights.map(|(place, night)| fight(night, place < concluded));
    root["fight"] = rows(fights.collect::<io::Result<Vec<_>>>()?.into_iter());
    Ok(format!("{root}\n[{END}]\n"))
}

fn members(quarry: &Quarry) -> impl Iterator<Item = Member> {
    quarry.creatures.iter().cloned().map(Member::from)
}

fn quarry(quarry: &Quarry, writer: &Writer) -> InlineTable {
    table([
        ("title", some(&quarry.title)),
        ("rank", some(quarry.rank.key())),
        ("bounty", some(number(quarry.bounty))),
        ("seed", some(quarry.seed as i64)),
        ("creatures", some(Value::from_iter(members(quarry).map(|one| writer.member(&one))))),
        ("hoard", some(Value::from_iter(quarry.hoard.iter().map(reward)))),
    ])
}

fn reward(reward: &Reward) -> Value {
    let (key, value) = match reward {
        Reward::Boon(boon, amount) => (boon.key(), some(number(*amount))),
        Reward::Charm(weakness) => ("charm", some(weakness)),
        Reward::Armor(armor) => {
            let armor = table([
                ("type", some(armor.kind())),
                ("armor_class", some(number(armor.armor_class()))),
                ("durability", some(number(armor.durability()))),
            ]);
            ("armor", some(armor))
        }
    };
    table([(key, value)]).into()
}

fn fight(night: &Night, is_concluded: bool) -> io::Result<InlineTable> {
    Ok(table([
        ("quarry", some(night.choice as i64 + 1)),
        ("concluded", some(is_concluded)),
        ("reward", night.reward.as_ref().map(reward)),
        ("battle", some(replay::to_text(&night.battle)?)),
    ]))
}
