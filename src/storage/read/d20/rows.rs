//! The tables of classes, subclasses, species, feats, weapons, masteries, armor and items.

use std::sync::Arc;

use super::feature::{
    FEATURE_KEYS, HEAD_KEYS, LIST_LIMIT, ability, by_name, each, feature, flag, name, word,
};
use crate::domain::d20::{
    ArmorRow, ClassRow, Details, LEVELS, Row, RowKind, SCORES, Typical, WeaponRow, same_words,
};
use crate::domain::model::battlefield::Rank;
use crate::domain::schema::keys::TRAITS;
use crate::storage::read::{TABLE_LIMIT, template};
use crate::storage::toml::{Fault, Table, Value};

const ROW_KEYS: &[&str] = &["also_called", "feature"];

/// The rows at `root`. Those that are not built in `keep_source`, to be saved with a hero.
pub fn rows(root: &Table<'_>, keep_source: bool) -> Result<Vec<Arc<Row>>, Fault> {
    let mut all: Vec<Arc<Row>> = Vec::new();
    for kind in RowKind::ALL {
        let earlier = all.len();
        for value in root.list(kind.key(), TABLE_LIMIT)? {
            let source = keep_source.then(|| template(value)).transpose()?;
            let new = Row { source, ..row(kind, value)? };
            let is_same = |old: &Arc<Row>| {
                old.head.edition == new.head.edition && same_words(old.name(), new.name())
            };
            if all[earlier..].iter().any(is_same) {
                return Err(value.fault(format!("{} has \"{}\" twice", kind.key(), new.name())));
            }
            all.push(new.into());
        }
    }
    Ok(all)
}

fn row(kind: RowKind, value: Value<'_>) -> Result<Row, Fault> {
    let (what, own): (_, &[&'static str]) = match kind {
        RowKind::Class => (
            "a d20 class",
            &["hit_die", "saves", "primary", "trained", "trained_first", "typical", "columns"],
        ),
        RowKind::Subclass => ("a subclass", &["class"]),
        RowKind::Species => ("a species", &[]),
        RowKind::Feat => ("a feat", &["kind", "suits"]),
        RowKind::Weapon => ("a weapon", &["damage", "versatile", "tags", "mastery"]),
        RowKind::Mastery => ("a mastery", &[]),
        RowKind::Armor => ("d20 armor", &["ac", "tags", "most_dex", "strength"]),
        RowKind::Item => ("an item", &[]),
    };
    let table = &match kind {
        RowKind::Class => value.table(what, &[HEAD_KEYS, ROW_KEYS, own])?,
        RowKind::Weapon | RowKind::Armor => {
            value.table(what, &[HEAD_KEYS, &["also_called"], own])?
        }
        _ => value.table(what, &[HEAD_KEYS, ROW_KEYS, own, FEATURE_KEYS, TRAITS.names()])?,
    };
    let inner = |value: Value<'_>| {
        feature(&value.table("a feature", &[HEAD_KEYS, FEATURE_KEYS, TRAITS.names()])?, &[])
    };
    let details = match kind {
        RowKind::Class => Details::Class(class(table)?.into()),
        RowKind::Subclass => Details::Subclass { class: name(table.require("class")?)? },
        RowKind::Feat => {
            let kinds = each(table, "kind", word)?;
            let kinds = if kinds.is_empty() { vec!["feat".into()] } else { kinds };
            Details::Feat { kinds, suits: table.optional("suits", word)? }
        }
        RowKind::Weapon => Details::Weapon(weapon(table)?),
        RowKind::Armor => Details::Armor(ArmorRow {
            ac: table.require("ac")?.amount(1..=30)?,
            tags: each(table, "tags", word)?,
            most_dex: table.optional("most_dex", |it| it.amount(0..=10))?,
            strength: table.optional("strength", |it| it.amount(SCORES))?.unwrap_or(0),
        }),
        RowKind::Species | RowKind::Mastery | RowKind::Item => Details::None,
    };
    Ok(Row {
        kind,
        head: feature(table, own)?,
        also_called: each(table, "also_called", name)?,
        features: table
            .list("feature", LIST_LIMIT)?
            .into_iter()
            .map(inner)
            .collect::<Result<_, _>>()?,
        details,
        source: None,
    })
}

fn class(table: &Table<'_>) -> Result<ClassRow, Fault> {
    let group =
        |value: Value<'_>| value.name()?.split(" or ").map(|it| ability(it, value)).collect();
    Ok(ClassRow {
        hit_die: table.require("hit_die")?.amount(2..=20)?,
        saves: each(table, "saves", |value| ability(value.name()?, value))?,
        primary: each(table, "primary", group)?,
        trained: each(table, "trained", word)?,
        trained_first: each(table, "trained_first", word)?,
        typical: table.optional("typical", typical)?.unwrap_or_default(),
    })
}

fn typical(value: Value<'_>) -> Result<Typical, Fault> {
    const KEYS: &[&str] =
        &["subclass", "abilities", "weapons", "armor", "shield", "rank", "choices", "spells"];
    let table = &value.table("typical", &[KEYS])?;
    let score = |key, score: Value<'_>| Ok((ability(key, score)?, score.amount(SCORES)?));
    Ok(Typical {
        subclass: table.optional("subclass", name)?,
        abilities: by_name(table, "abilities", score)?,
        weapons: each(table, "weapons", name)?,
        armor: by_name(table, "armor", |name, from| Ok((name.to_owned(), from.amount(LEVELS)?)))?,
        shield: flag(table, "shield")?,
        keeps_back: table.optional("rank", |it| it.choice(&Rank::ALL, Rank::key))?
            == Some(Rank::Back),
        choices: each(table, "choices", name)?,
        spells: each(table, "spells", name)?,
    })
}

/// `2d6`, or a fixed amount as so many dice of one side.
fn plain_dice(text: &str) -> Option<(u32, u32)> {
    let (count, sides) = text.split_once('d').unwrap_or((text, "1"));
    let number = |text: &str| text.parse().ok().filter(|number| (1..=100).contains(number));
    number(count).zip(number(sides))
}

fn weapon(table: &Table<'_>) -> Result<WeaponRow, Fault> {
    let damage = table.require("damage")?;
    let text = word(damage)?;
    let parts = text.split_once(' ').and_then(|(dice, element)| Some((plain_dice(dice)?, element)));
    let (dice, element) = parts
        .ok_or_else(|| damage.wrong("must be dice and an element, such as \"1d8 slashing\""))?;
    let sides = |value: Value<'_>| {
        Ok(plain_dice(&word(value)?)
            .ok_or_else(|| value.wrong("must be dice, such as \"1d10\""))?
            .1)
    };
    Ok(WeaponRow {
        dice,
        versatile: table.optional("versatile", sides)?,
        element: element.to_owned(),
        tags: each(table, "tags", word)?,
        mastery: table.optional("mastery", name)?,
    })
}
