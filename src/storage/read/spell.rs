//! `[[spell]]` rows.

use super::content::TABLE_LIMIT;
use super::hints;
use super::reader::Reader;
use super::template::template;
use crate::domain::model::content::Content;
use crate::domain::model::edition::Edition;
use crate::domain::model::moves::limits;
use crate::domain::model::spell::{Area, Caster, Shape, Spell, Standing};
use crate::domain::model::template::Template;
use crate::domain::text::same_name;
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::toml::{Document, Fault, Table, Value};

/// What `in_2014` may state anew.
const KEYS: &[&str] = &["school", "classes", "about", "note", "left_out", "area"];
const ROW_KEYS: &[&str] = &["moves", "rules", "ac", "condition"];

pub fn edition(value: Value<'_>) -> Result<Edition, Fault> {
    value.as_whole().and_then(Edition::of_year).ok_or_else(|| value.wrong("must be 2014 or 2024"))
}

/// A file of nothing but spells. Their rows are not looked into until one is cast.
pub fn spell_list(source: &Source) -> Result<Vec<Spell>, FileError> {
    Document::parse(source, super::VERSION)?.read(&[&["spell"]], |root| {
        let rows = root.list("spell", TABLE_LIMIT)?.into_iter().map(spell);
        Ok(rows.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    })
}

impl Reader {
    /// Each is cast once, so that a slip in its rows is refused here.
    pub(super) fn read_spells(&mut self, root: &Table<'_>) -> Result<(), Fault> {
        let mut read = Vec::<Spell>::new();
        for row in root.list("spell", TABLE_LIMIT)? {
            for new in spell(row)? {
                if read.iter().any(|old| old.edition == new.edition && old.is_called(&new.name)) {
                    return Err(row.fault(format!("spell has \"{}\" twice", new.name)));
                }
                new.cast(&Caster::default(), &self.known).map_err(|cause| row.fault(cause))?;
                read.push(new);
            }
        }
        if !read.is_empty() {
            self.own.own_spells = read.into();
            let own_spells = self.own.own_spells.clone();
            self.known.extend(&Content { own_spells, ..Content::default() });
        }
        Ok(())
    }
}

/// The spell in each edition that the row is for.
fn spell(row: Value<'_>) -> Result<Vec<Spell>, Fault> {
    let own = ["name", "level", "edition", "in_2014"];
    let table = hints::open(row, "a spell", &[&own, KEYS, ROW_KEYS], hints::none)?;
    let older = table.optional("in_2014", |older| older.table("in_2014", &[KEYS, ROW_KEYS]))?;
    let only = table.optional("edition", edition)?;
    let read = |edition| {
        let older = older.as_ref().filter(|_| edition == Edition::Y2014);
        let get = |key| older.and_then(|older| older.get(key)).or(table.get(key));
        let said = |key| get(key).map(Value::sentence).transpose();
        let said = |key| said(key).map(|it| it.filter(|it| !it.is_empty()).map(str::to_owned));
        let stated = ROW_KEYS.iter().filter_map(|key| Some((*key, get(key)?)));
        let rows = stated.map(|(key, value)| Ok((key.to_owned(), template(value)?)));
        let mut rows = rows.collect::<Result<Vec<_>, Fault>>()?;
        rows.retain(|(_, row)| !row.items().is_empty());
        let left_out = said("left_out")?;
        let standing = match (&left_out, rows.is_empty()) {
            (Some(_), _) => Standing::LeftOut,
            (None, true) => Standing::NoEffect,
            (None, false) => Standing::Modelled,
        };
        let mut rows = Template::Table(if left_out.is_some() { Vec::new() } else { rows });
        let mut concentration = false;
        rows.walk(&mut |key, value| {
            concentration |= key == "concentration" && *value == Template::Flag(true);
        });
        Ok(Spell {
            name: table.require("name")?.name()?.to_owned(),
            edition,
            level: table.require("level")?.amount(0..=9)?,
            school: get("school").map(Value::name).transpose()?.unwrap_or_default().to_owned(),
            classes: get("classes").map(names).transpose()?.unwrap_or_default(),
            about: said("about")?.unwrap_or_else(|| usual_about(standing).into()),
            note: left_out.or(said("note")?),
            area: get("area").map(area).transpose()?,
            concentration,
            standing,
            rows,
        })
    };
    Edition::ALL.into_iter().filter(|it| only.is_none_or(|only| only == *it)).map(read).collect()
}

fn names(list: Value<'_>) -> Result<Vec<String>, Fault> {
    let names = list.one_or_more(limits::WORDS)?.into_iter();
    names.map(|name| name.name().map(str::to_owned)).collect()
}

fn usual_about(standing: Standing) -> &'static str {
    match standing {
        Standing::Modelled => "",
        Standing::NoEffect => "It does nothing in a fight.",
        Standing::LeftOut => "It is left out of fights.",
    }
}

fn area(value: Value<'_>) -> Result<Area, Fault> {
    let read = |text: &str| {
        let (shape, feet) = text.split_once(' ')?;
        let shape = Shape::ALL.into_iter().find(|it| same_name(it.key(), shape))?;
        Some(Area { shape, feet: feet.trim().parse().ok()? })
    };
    let rule = "must be cone, line, sphere or cube and its feet, such as \"sphere 20\"";
    value.text().ok().and_then(read).ok_or_else(|| value.wrong(rule))
}
