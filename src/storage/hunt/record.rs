//! The score of one finished hunt.

use super::VERSION;
use super::parts::{self, LIST_LIMIT, document, number};
use crate::domain::hunt::{Ending, Record};
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::toml::Document;

const KEYS: &[&str] =
    &["name", "class", "seed", "score", "nights_survived", "ending", "coached", "moon"];

pub fn read_record(source: &Source) -> Result<Record, FileError> {
    Document::parse(source, VERSION)?.read(&[KEYS], |root| {
        Ok(Record {
            name: root.require("name")?.name()?.to_owned(),
            class: root.require("class")?.name()?.to_owned(),
            seed: parts::seed(root)?,
            score: root.require("score")?.amount(0..=u32::MAX.into())?,
            nights_survived: root.require("nights_survived")?.amount(0..=LIST_LIMIT as i64)?,
            ending: root.require("ending")?.choice(&Ending::ALL, Ending::key)?,
            coached: root.require("coached")?.flag()?,
            moon: root.optional("moon", |moon| moon.amount(1..=LIST_LIMIT as i64))?.unwrap_or(1),
        })
    })
}

pub fn write_record(record: &Record) -> String {
    let values = [
        record.name.as_str().into(),
        record.class.as_str().into(),
        (record.seed as i64).into(),
        number(record.score),
        number(record.nights_survived),
        record.ending.key().into(),
        record.coached.into(),
        number(record.moon),
    ];
    document(KEYS.iter().copied().zip(values)).to_string()
}
