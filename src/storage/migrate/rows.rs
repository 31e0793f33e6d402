//! The rows in files of versions 1 and 2 that now mean something else.

use std::borrow::Cow;

use toml_edit::visit_mut::{VisitMut, visit_table_like_kv_mut};
use toml_edit::{DocumentMut, Item, KeyMut, Value};

use crate::domain::model::content::Content;
use crate::domain::model::moves::{Condition, DamagePart, Edge};
use crate::storage::files::Source;

const PETRIFIED: &str = "petrified";
const FIRST_NEW_VERSION: i64 = 3;

/// What the conditions of one file have become.
#[derive(Clone, Default)]
pub struct OldConditions {
    petrified: Option<Condition>,
}

impl OldConditions {
    /// A record is read over no content, and so stays as it is.
    pub fn of(version: Option<i64>, base: &Content) -> Self {
        let is_old = version.is_none_or(|version| version < FIRST_NEW_VERSION);
        Self { petrified: base.condition(PETRIFIED).filter(|_| is_old).cloned() }
    }

    /// The importer wrote a `petrified` of its own, which took nobody out of the battle.
    pub fn upgraded(&self, row: Condition) -> Condition {
        let Some(built_in) = self.petrified.as_ref().filter(|_| row.name.starts_with(PETRIFIED))
        else {
            return row;
        };
        // It put any harm, or bar to healing, into the name.
        let like = |base: &Condition| Condition {
            name: row.name.clone(),
            harm: row.harm.clone(),
            no_healing: row.no_healing || base.no_healing,
            ..base.clone()
        };
        let imported = Condition {
            loses_turn: true,
            attacked: Some(Edge::Advantage),
            fails_saves: vec!["str".into(), "dex".into()],
            takes: 50,
            ..Condition::new(PETRIFIED)
        };
        if row == like(&imported) { like(built_in) } else { row }
    }
}

/// Any words after dice were an element. In quotes they still are.
struct Quoter {
    /// Whether to quote even those that now have a meaning, such as `magical slashing`.
    is_of_a_record: bool,
    has_quoted: bool,
}

impl Quoter {
    fn quote(&mut self, value: &mut Value) {
        if let Some(parts) = value.as_array_mut() {
            return parts.iter_mut().for_each(|part| self.quote(part));
        }
        let Some((text, (dice, words))) =
            value.as_str().and_then(|it| Some((it, it.split_once(' ')?)))
        else {
            return;
        };
        let is_kept =
            |now: DamagePart| !self.is_of_a_record || now.element.as_deref() == Some(words);
        if !text.parse().is_ok_and(is_kept) {
            (*value, self.has_quoted) = (format!("{dice} '{words}'").into(), true);
        }
    }
}

impl VisitMut for Quoter {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        match item.as_value_mut().filter(|_| ["damage", "harm"].contains(&key.get())) {
            Some(value) => self.quote(value),
            None => visit_table_like_kv_mut(self, key, item),
        }
    }
}

fn quoted(source: &Source, is_of_a_record: bool) -> Cow<'_, Source> {
    let is_old =
        ["version = 1", "version = 2"].contains(&source.text.lines().next().unwrap_or_default());
    let Some(mut document) = is_old.then(|| source.text.parse::<DocumentMut>().ok()).flatten()
    else {
        return Cow::Borrowed(source);
    };
    let mut quoter = Quoter { is_of_a_record, has_quoted: false };
    quoter.visit_document_mut(&mut document);
    match quoter.has_quoted {
        true => Cow::Owned(Source::new(&source.origin, document.to_string())),
        false => Cow::Borrowed(source),
    }
}

/// A file of the data folder, with any element kept that would now be refused.
pub fn stored(source: &Source) -> Cow<'_, Source> {
    quoted(source, false)
}

/// The scenario of a replay, with every element as it was.
pub fn recorded(source: &Source) -> Cow<'_, Source> {
    quoted(source, true)
}
