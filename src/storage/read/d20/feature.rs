//! The keys of a feature, which most rows have too.

use crate::domain::d20::{
    Ability, Column, Feature, FreeCasts, GrantedSpell, LEVELS, Need, Progression, Spellcasting,
    Stat, Status, WeaponChange,
};
use crate::domain::model::template::Template;
use crate::domain::schema::keys::TRAITS;
use crate::domain::sorting::Order as _;
use crate::domain::text::{fold, parse_whole};
use crate::storage::read::{edition, template};
use crate::storage::toml::{Fault, Table, Value, unknown};

pub const LIST_LIMIT: usize = 100;
/// Those that any row may have.
pub const HEAD_KEYS: &[&str] = &["name", "about", "edition"];
pub const FEATURE_KEYS: &[&str] = &[
    "level",
    "last_level",
    "no_effect",
    "left_out",
    "columns",
    "only_if",
    "adds",
    "at_least",
    "unarmored",
    "trained",
    "picks",
    "weapon",
    "casting",
    "spell_lists",
    "spells",
    "casts_free",
    "condition",
];
/// The keys of a combatant for which one item may stand without brackets.
const LISTS: &[&str] = &[
    "condition",
    "moves",
    "rules",
    "resists",
    "immune",
    "vulnerable_to",
    "regains",
    "refreshes",
    "tags",
];

pub fn each<'a, T>(
    table: &Table<'a>,
    key: &str,
    read: impl FnMut(Value<'a>) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    let items = table.optional(key, |value| value.one_or_more(LIST_LIMIT))?;
    items.unwrap_or_default().into_iter().map(read).collect()
}

pub fn name(value: Value<'_>) -> Result<String, Fault> {
    value.name().map(str::to_owned)
}

pub fn word(value: Value<'_>) -> Result<String, Fault> {
    value.name().map(fold)
}

pub fn flag(table: &Table<'_>, key: &str) -> Result<bool, Fault> {
    Ok(table.optional(key, Value::flag)?.unwrap_or(false))
}

/// A table whose keys are the user's own words.
pub fn by_name<'a, T>(
    table: &Table<'a>,
    key: &str,
    mut read: impl FnMut(&'a str, Value<'a>) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    let Some(value) = table.get(key) else { return Ok(Vec::new()) };
    let entries =
        value.entries().ok_or_else(|| value.wrong("must be a table of keys and values"))?;
    if entries.len() > LIST_LIMIT {
        return Err(value.fault(format!("{key} may have at most {LIST_LIMIT} entries")));
    }
    entries.into_iter().map(|(name, value)| read(name, value)).collect()
}

pub fn ability(typed: &str, at: Value<'_>) -> Result<Ability, Fault> {
    let keys = Ability::ALL.map(Ability::key);
    Ability::named(typed).ok_or_else(|| at.fault(unknown("an ability", typed, keys)))
}

/// What `table` states of these keys. `own` are the keys that mean something else in its row.
pub fn feature(table: &Table<'_>, own: &[&str]) -> Result<Feature, Fault> {
    let level = |key, usual| Ok(table.optional(key, |it| it.amount(LEVELS))?.unwrap_or(usual));
    let stat = |typed: &str, value: Value<'_>| {
        let known = || Stat::all().into_iter();
        let stat = known().find(|stat| stat.key() == fold(typed));
        let refusal = || value.fault(unknown("a figure of a hero", typed, known().map(Stat::key)));
        Ok((stat.ok_or_else(refusal)?, template(value)?))
    };
    let is_added = |key: &str| {
        key == "condition"
            || TRAITS.names().contains(&key) && !own.contains(&key) && !FEATURE_KEYS.contains(&key)
    };
    let added = table.values().iter().filter(|value| is_added(value.key())).map(|value| {
        let mut stated = template(*value)?;
        if LISTS.contains(&value.key()) && !matches!(stated, Template::List(_)) {
            stated = Template::List(vec![stated]);
        }
        Ok((value.key().to_owned(), stated))
    });
    Ok(Feature {
        name: name(table.require("name")?)?,
        about: table.optional("about", Value::sentence)?.unwrap_or_default().to_owned(),
        level: level("level", 1)?,
        last_level: level("last_level", 20)?,
        edition: table.optional("edition", edition)?,
        status: match () {
            () if flag(table, "left_out")? => Status::LeftOut,
            () if flag(table, "no_effect")? => Status::NoEffect,
            () => Status::Modelled,
        },
        columns: by_name(table, "columns", |name, value| Ok((fold(name), column(value)?)))?,
        only_if: each(table, "only_if", need)?,
        adds: by_name(table, "adds", stat)?,
        at_least: by_name(table, "at_least", stat)?,
        unarmored: table.optional("unarmored", template)?,
        trained: each(table, "trained", word)?,
        picks: by_name(table, "picks", |kind, count| Ok((fold(kind), template(count)?)))?,
        weapon: each(table, "weapon", weapon_change)?,
        casting: table.optional("casting", casting)?,
        spell_lists: each(table, "spell_lists", name)?,
        spells: each(table, "spells", granted)?,
        casts_free: each(table, "casts_free", free_casts)?,
        keys: added.collect::<Result<_, Fault>>()?,
    })
}

fn column(value: Value<'_>) -> Result<Column, Fault> {
    let Some(entries) = value.entries() else { return Ok(Column(vec![(1, template(value)?)])) };
    let step = |(level, number): (&str, Value<'_>)| {
        let level = parse_whole(level).filter(|level| LEVELS.contains(level));
        let level = level.ok_or_else(|| number.fault("a column's keys are levels from 1 to 20"))?;
        Ok((level as u32, template(number)?))
    };
    let mut steps = entries.into_iter().map(step).collect::<Result<Vec<_>, Fault>>()?;
    steps.order_by_key(|(level, _)| *level);
    Ok(Column(steps))
}

fn need(value: Value<'_>) -> Result<Need, Fault> {
    let typed = value.name()?;
    let plain = Need::PLAIN.into_iter().find(|(words, _)| *words == fold(typed));
    let named = || match typed.split_once(' ').map(|(verb, name)| (fold(verb), name.to_owned()))? {
        (verb, name) if verb == "has" => Some(Need::Has(name)),
        (verb, name) => (verb == "lacks").then_some(Need::Lacks(name)),
    };
    plain.map(|(_, need)| need).or_else(named).ok_or_else(|| {
        let known =
            Need::PLAIN.map(|(words, _)| words).into_iter().chain(["has NAME", "lacks NAME"]);
        value.fault(unknown("a value of only_if", typed, known))
    })
}

fn weapon_change(value: Value<'_>) -> Result<WeaponChange, Fault> {
    const KEYS: &[&str] = &[
        "with",
        "to_hit",
        "damage",
        "die",
        "each_die",
        "element",
        "crit_on",
        "ability",
        "tag",
        "trained",
        "full_damage",
        "in_attack",
    ];
    let table = &value.table("a change to weapons", &[KEYS])?;
    Ok(WeaponChange {
        with: each(table, "with", word)?,
        to_hit: table.optional("to_hit", template)?,
        damage: table.optional("damage", template)?,
        die: table.optional("die", template)?,
        each_die: table.optional("each_die", word)?,
        element: table.optional("element", word)?,
        crit_on: table.optional("crit_on", template)?,
        ability: table.optional("ability", |it| ability(it.name()?, it))?,
        tag: table.optional("tag", word)?,
        trained: flag(table, "trained")?,
        full_damage: flag(table, "full_damage")?,
        in_attack: flag(table, "in_attack")?,
    })
}

fn casting(value: Value<'_>) -> Result<Spellcasting, Fault> {
    let table = value.table("casting", &[&["ability", "slots"]])?;
    let stated = table.require("ability")?;
    Ok(Spellcasting {
        ability: ability(stated.name()?, stated)?,
        slots: table.require("slots")?.choice(&Progression::ALL, Progression::key)?,
    })
}

fn granted(value: Value<'_>) -> Result<GrantedSpell, Fault> {
    if !value.is_table() {
        return Ok(GrantedSpell { name: name(value)?, level: 1, uses: None });
    }
    let table = value.table("a feature's spell", &[&["name", "level", "uses"]])?;
    Ok(GrantedSpell {
        name: name(table.require("name")?)?,
        level: table.optional("level", |it| it.amount(LEVELS))?.unwrap_or(1),
        uses: table.optional("uses", template)?,
    })
}

fn free_casts(value: Value<'_>) -> Result<FreeCasts, Fault> {
    let table = value.table("casts_free", &[&["spell_level", "count", "at_will"]])?;
    Ok(FreeCasts {
        spell_level: table.require("spell_level")?.amount(1..=9)?,
        count: table.optional("count", |it| it.amount(1..=9))?.unwrap_or(1),
        at_will: flag(&table, "at_will")?,
    })
}
