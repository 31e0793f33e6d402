//! The tables of classes, families, properties, armor presets, conditions and moves.

use rustc_hash::FxHashSet;

use super::reader::Reader;
use super::{hints, portrait};
use crate::domain::classic::armor::{COVER, Property};
use crate::domain::classic::class::Class;
use crate::domain::model::content::{Content, ROW_LIST_LIMIT};
use crate::domain::model::creature::{Family, Kind, OTHER_FAMILY};
use crate::domain::text::{fold, same_name};
use crate::storage::error::Warning;
use crate::storage::toml::{Fault, Table, Value};

/// Those that a preset and worn armor share.
pub const ARMOR_KEYS: &[&str] = &["armor_class", "durability", "properties"];
/// The most rows in one table of one file.
pub const TABLE_LIMIT: usize = 500;

/// A file of content tables alone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ContentFile {
    pub content: Content,
    pub warnings: Vec<Warning>,
}

impl Reader {
    pub(super) fn read_tables(&mut self, root: &Table<'_>) -> Result<(), Fault> {
        let rows = |key| root.list(key, TABLE_LIMIT);
        self.own.classes = distinct(rows("class")?, |row| class(row, &self.known), Class::name)?;
        self.own.families = distinct(rows("family")?, family, Family::name)?;
        self.own.properties = distinct(rows("property")?, property, Property::name)?;
        self.own.portraits = distinct(rows("portrait")?, portrait::drawing, |it| &it.name)?;
        self.own.d20_rows = super::d20::rows(root, true)?.into();
        self.known.extend(&self.own);
        self.index_properties();
        // Presets come after those, because they may have the file's own properties.
        let preset = |row: Value<'_>| {
            let table = hints::open(row, "an armor preset", &[&["name"], ARMOR_KEYS], hints::none)?;
            self.armor(table.require("name")?.name()?, &table)
        };
        self.own.armors = distinct(rows("armor")?, preset, |armor| armor.kind())?;
        self.read_rows(root)
    }
}

/// Reads each of `values`, no two of which may share a name.
fn distinct<'a, T>(
    values: Vec<Value<'a>>,
    mut read: impl FnMut(Value<'a>) -> Result<T, Fault>,
    name: fn(&T) -> &str,
) -> Result<Vec<T>, Fault> {
    let mut seen = FxHashSet::default();
    let read_new = |value: Value<'a>| match read(value)? {
        row if seen.insert(fold(name(&row))) => Ok(row),
        row => Err(value.fault(format!("{} has \"{}\" twice", value.key(), name(&row)))),
    };
    values.into_iter().map(read_new).collect()
}

fn names(values: Vec<Value<'_>>) -> Result<Vec<String>, Fault> {
    distinct(values, |value| value.name().map(str::to_owned), String::as_str)
}

pub fn class_table(row: Value<'_>) -> Result<Table<'_>, Fault> {
    const KEYS: &[&str] =
        &["name", "also_called", "damage", "damage_vs_vulnerable", "spell", "exposes"];
    hints::open(row, "a class", &[KEYS], hints::none)
}

/// A class that replaces one in `replaced` keeps its aliases, unless it states its own.
pub(super) fn class(row: Value<'_>, replaced: &Content) -> Result<Class, Fault> {
    let table = class_table(row)?;
    let name = table.require("name")?.name()?.to_owned();
    let stated = table.optional("also_called", |list| names(list.list(ROW_LIST_LIMIT)?))?;
    let also_called = stated.unwrap_or_else(|| {
        let old = replaced.classes.iter().find(|old| same_name(old.name(), &name));
        old.map(|old| old.also_called.clone()).unwrap_or_default()
    });
    let damage = table.require("damage")?.dice()?;
    let damage_vs_vulnerable = table.optional("damage_vs_vulnerable", Value::dice)?;
    Ok(Class {
        name,
        also_called,
        damage_vs_vulnerable: damage_vs_vulnerable.unwrap_or_else(|| damage.clone()),
        damage,
        spell: table.optional("spell", Value::dice)?,
        exposes: table.optional("exposes", Value::flag)?.unwrap_or(false),
    })
}

pub(super) fn family(row: Value<'_>) -> Result<Family, Fault> {
    const KEYS: &[&str] = &["name", "types", "weaknesses", "weapon", "named_by_type"];
    let table = hints::open(row, "a family", &[KEYS], hints::none)?;
    let name = table.require("name")?.name()?.to_owned();
    if same_name(&name, OTHER_FAMILY) {
        return Err(
            table.fault(format!("the name {OTHER_FAMILY} is kept for creatures of no family"))
        );
    }
    let filled = |key| {
        let value = table.require(key)?;
        let items = value.list(ROW_LIST_LIMIT)?;
        if items.is_empty() {
            Err(value.fault(format!("{key} cannot be empty")))
        } else {
            Ok(items)
        }
    };
    let family = Family {
        name,
        kinds: distinct(filled("types")?, kind, |kind| &kind.name)?,
        weaknesses: names(filled("weaknesses")?)?,
        weapon: table.require("weapon")?.name()?.to_owned(),
        named_by_type: table.optional("named_by_type", Value::flag)?.unwrap_or(false),
    };
    for (place, kind) in family.kinds.iter().enumerate() {
        let is_taken = |name: &&String| family.find_kind(name) != Some(place);
        if let Some(name) = [&kind.name, &kind.singular].into_iter().find(is_taken) {
            return Err(table.require("types")?.fault(format!("types has \"{name}\" twice")));
        }
    }
    Ok(family)
}

fn kind(value: Value<'_>) -> Result<Kind, Fault> {
    let (name, singular) = if value.is_table() {
        let table = value.table("a type", &[&["name", "singular"]])?;
        (table.require("name")?.name()?, table.optional("singular", Value::name)?)
    } else {
        (value.name()?, None)
    };
    Ok(Kind { name: name.to_owned(), singular: singular.unwrap_or(name).to_owned() })
}

pub(super) fn property(row: Value<'_>) -> Result<Property, Fault> {
    let table = hints::open(row, "a property", &[&["name", "cover"]], hints::none)?;
    Ok(Property {
        name: table.require("name")?.name()?.to_owned(),
        cover: table.optional("cover", |cover| cover.amount(COVER))?.unwrap_or(0),
    })
}
