//! Writes the keys that the schema declares. What `known` has is named, and the rest written out.

use toml_edit::{InlineTable, Value};

use super::values::{dice, lines, numbers_by_name, on_one_line, one_or_list, part, text};
use super::{Writer, portrait};
use crate::domain::model::content::Content;
use crate::domain::model::moves::{Condition, MoveSpec, Step};
use crate::domain::schema::datum::{Datum, Phrase};
use crate::domain::schema::key::Keys;
use crate::domain::schema::keys::{BORNE, CONDITION, RULE};
use crate::domain::schema::shape::Shape;

/// What names will mean to the reader.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub known: &'a Content,
    /// The moves of whoever is being written.
    pub own: &'a [MoveSpec],
}

/// A row of conditions.
pub fn condition(it: &Condition, known: &Content) -> InlineTable {
    Scope::of(known).table(&CONDITION, it)
}

impl<'a> Scope<'a> {
    pub fn of(known: &'a Content) -> Self {
        Self { known, own: &[] }
    }

    /// The keys that `it` states.
    pub fn table<T: 'static>(self, keys: &Keys<T>, it: &T) -> InlineTable {
        self.table_at(keys, "", it)
    }

    fn table_at<T: 'static>(self, keys: &Keys<T>, outer: &str, it: &T) -> InlineTable {
        let each = keys.within(outer).filter_map(|key| {
            let datum = key.stated(it)?;
            let value = match key.shape {
                Shape::Table(_) => self.table_at(keys, key.path, it).into(),
                _ if key.path == "makes" => self.made(&datum)?,
                _ => self.value(&key.shape, &datum),
            };
            Some((key.name(), value))
        });
        each.collect()
    }

    /// Only a move of the owner's own goes by its name, so that no row can change the meaning.
    fn made(self, datum: &Datum) -> Option<Value> {
        let Datum::Step(step) = datum else { return None };
        Some(match &**step {
            Step::Own(name) => name.into(),
            Step::Row(row) => on_one_line(self.stated_move(row)),
        })
    }

    pub fn value(self, shape: &Shape, datum: &Datum) -> Value {
        match datum {
            Datum::Flag(is_set) => (*is_set).into(),
            Datum::Whole(number) => (*number).into(),
            Datum::Word(word) => word.parse::<i64>().map_or((*word).into(), Value::from),
            Datum::Name(name) => name.into(),
            Datum::Phrase(Phrase::Dice(own)) => dice(own),
            Datum::Phrase(Phrase::DamagePart(own)) => part(own),
            Datum::Phrase(Phrase::Challenge(own)) => {
                own.whole().map_or_else(|| text(own), |whole| i64::from(whole).into())
            }
            Datum::Phrase(phrase) => text(phrase),
            Datum::List(items) => {
                let write = |item: &Datum| self.value(shape.item(), item);
                match shape.item() {
                    item if items.is_empty() && item.is_always("always") => "always".into(),
                    Shape::Phrase(_) => one_or_list(items, write),
                    Shape::Move | Shape::Rule | Shape::Borne => lines(items.iter().map(write)),
                    _ => items.iter().map(write).collect(),
                }
            }
            Datum::Numbers(all) => numbers_by_name(all),
            Datum::Condition(it) if self.known.condition(it.name()) == Some(&**it) => {
                it.name().into()
            }
            Datum::Condition(it) => on_one_line(condition(it, self.known)),
            Datum::Move(spec) => self.listed_move(spec),
            Datum::Step(step) => self.step(step),
            Datum::Rule(rule) => on_one_line(self.table(&RULE, rule)),
            Datum::Borne(borne) => match self.table(&BORNE, borne) {
                bare if bare.len() == 1 && bare.get("name").is_some_and(Value::is_str) => {
                    borne.condition.name().into()
                }
                table => on_one_line(table),
            },
            Datum::Member(member) => on_one_line(Writer::within(member, self.known).member(member)),
            Datum::Picture(picture) => portrait::picture(picture, self.known),
        }
    }
}
