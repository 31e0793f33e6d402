//! Rewards and offers, to and from TOML.

use toml_edit::InlineTable;

use super::parts::{AMOUNTS, amount, each, number};
use crate::domain::classic::armor::{Armor, Property};
use crate::domain::hunt::{Boon, Gamble, Named, Offer, Pile, Reward, Toll};
use crate::domain::schema::field::Field;
use crate::storage::read::armor_table;
use crate::storage::toml::{Fault, Value};
use crate::storage::write::{some, table};

/// A table of one key: `{ potions = 2 }`, `{ learn = "Hew" }` or `{ draw = "relic" }`.
pub fn reward(value: Value<'_>) -> Result<Reward, Fault> {
    let others = ["heal", "treasure", "pay", "armor", "charm", "draw"];
    let keys: [&[&str]; 4] = [
        &Boon::ALL.map(Boon::key),
        &Toll::ALL.map(Toll::key),
        &Named::ALL.map(Named::key),
        &others,
    ];
    let table = value.table("a reward", &keys)?;
    let &[only] = table.values() else { return Err(table.fault("a reward has exactly one key")) };
    let key = only.key();
    if let Some(boon) = Boon::ALL.into_iter().find(|boon| boon.key() == key) {
        return Ok(Reward::Boon(boon, only.amount(AMOUNTS)?));
    }
    if let Some(toll) = Toll::ALL.into_iter().find(|toll| toll.key() == key) {
        return Ok(Reward::Toll(toll, only.amount(AMOUNTS)?));
    }
    if let Some(named) = Named::ALL.into_iter().find(|named| named.key() == key) {
        return Ok(Reward::Named(named, only.name()?.to_owned()));
    }
    Ok(match key {
        "heal" => Reward::Heal(only.amount(0..=100)?),
        "treasure" => Reward::Treasure(only.amount(AMOUNTS)?),
        "pay" => Reward::Pay(only.amount(AMOUNTS)?),
        "charm" => Reward::Charm(only.name()?.to_owned()),
        "draw" => Reward::Draw(only.choice(&Pile::all(), Pile::key)?),
        _ => Reward::Plating(plating(only)?),
    })
}

fn plating(value: Value<'_>) -> Result<Armor, Fault> {
    let armor = armor_table(value)?;
    if let Some(properties) = armor.get("properties") {
        return Err(properties.fault("armor that is a reward has no properties of its own"));
    }
    Ok(Armor::new(
        armor.require("type")?.name()?,
        armor.require("armor_class")?.amount(Field::ArmorClass.range())?,
        amount(&armor, "durability")?,
        Vec::<Property>::new(),
    ))
}

pub fn offer(value: Value<'_>) -> Result<Offer, Fault> {
    let table = value.table("an offer", &[&["label", "rewards", "gamble", "lucky"]])?;
    let label = table.require("label")?.label()?.to_owned();
    table.require("rewards")?;
    Ok(Offer {
        label,
        rewards: each(&table, "rewards", reward)?,
        gamble: table.optional("gamble", gamble)?,
        was_lucky: table.optional("lucky", Value::flag)?,
    })
}

fn gamble(value: Value<'_>) -> Result<Gamble, Fault> {
    let table = value.table("a gamble", &[&["percent", "won", "lost"]])?;
    Ok(Gamble {
        percent: table.require("percent")?.amount(1..=99)?,
        won: each(&table, "won", reward)?,
        lost: each(&table, "lost", reward)?,
    })
}

pub fn write_rewards(rewards: &[Reward]) -> Option<toml_edit::Value> {
    Some(rewards.iter().map(write_reward).collect())
}

fn write_reward(reward: &Reward) -> InlineTable {
    table([match reward {
        Reward::Boon(boon, amount) => (boon.key(), some(number(*amount))),
        Reward::Toll(toll, amount) => (toll.key(), some(number(*amount))),
        Reward::Named(named, name) => (named.key(), some(name)),
        Reward::Heal(percent) => ("heal", some(number(*percent))),
        Reward::Treasure(points) => ("treasure", some(number(*points))),
        Reward::Pay(silver) => ("pay", some(number(*silver))),
        Reward::Charm(weakness) => ("charm", some(weakness)),
        Reward::Draw(pile) => ("draw", some(pile.key())),
        Reward::Plating(armor) => {
            let armor = table([
                ("type", some(armor.kind())),
                ("armor_class", some(number(armor.armor_class()))),
                ("durability", some(number(armor.durability()))),
            ]);
            ("armor", some(armor))
        }
    }])
}

/// An offer that was taken, whose gamble is therefore decided.
pub fn write_offer(offer: &Offer) -> InlineTable {
    table([
        ("label", some(&offer.label)),
        ("rewards", write_rewards(&offer.rewards)),
        ("lucky", offer.was_lucky.map(Into::into)),
    ])
}
