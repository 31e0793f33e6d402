//! The names that a value refers to.

use super::datum::{Datum, Grammar, Phrase};
use super::shape::{Naming, Shape};
use crate::domain::model::moves::{Clause, DamagePart};
use crate::domain::model::rules::{Cost, Deed};

type Mention<'a> = (Naming, &'a str);

impl Shape {
    pub fn may_name_a_pool(&self) -> bool {
        match self.item() {
            Self::Name(names) | Self::Numbers { names, .. } => {
                matches!(names, Naming::Pool | Naming::Spendable)
            }
            Self::Phrase(it) => matches!(it, Grammar::Clause | Grammar::Cost | Grammar::Deed),
            _ => false,
        }
    }

    /// Each name in a value of this shape, but for those within what has keys of its own.
    pub fn names_in<'a>(&self, datum: &'a Datum) -> Vec<Mention<'a>> {
        match (self.item(), datum) {
            (_, Datum::List(items)) => items.iter().flat_map(|it| self.names_in(it)).collect(),
            (Self::Name(naming), Datum::Name(name)) => vec![(*naming, name)],
            (Self::Numbers { names, .. }, Datum::Numbers(all)) => {
                all.iter().map(|(name, _)| (*names, name.as_str())).collect()
            }
            (_, Datum::Phrase(Phrase::Clause(clause))) => {
                clause.leaves().into_iter().filter_map(in_clause).collect()
            }
            (_, Datum::Phrase(phrase)) => Vec::from_iter(in_phrase(phrase)),
            _ => Vec::new(),
        }
    }
}

fn in_clause(clause: &Clause) -> Option<Mention<'_>> {
    Some(match clause {
        Clause::IsA(_, word) => (Naming::Tag, word),
        Clause::Left(points) => (Naming::Pool, &points.pool),
        Clause::With(word) => (Naming::MoveTag, word),
        Clause::Deals(element) => (Naming::Element, element),
        Clause::Save(name) => (Naming::Save, name),
        _ => (Naming::Condition, clause.condition()?),
    })
}

fn in_phrase(phrase: &Phrase) -> Option<Mention<'_>> {
    Some(match phrase {
        Phrase::DamagePart(DamagePart { element, .. })
        | Phrase::Deed(Deed::Add(DamagePart { element, .. })) => {
            (Naming::Element, element.as_deref()?)
        }
        Phrase::Deed(Deed::Defend(_, elements)) => (Naming::Element, elements.element.as_deref()?),
        Phrase::Deed(Deed::Regain(points)) | Phrase::Cost(Cost::Points(points)) => {
            (Naming::Pool, &points.pool)
        }
        Phrase::Deed(Deed::End(condition)) => (Naming::Condition, condition.as_deref()?),
        Phrase::Deed(Deed::Skip(rule)) => (Naming::Rule, rule),
        Phrase::Save(save) => (Naming::Save, &save.name),
        Phrase::RuleSave(it) => (Naming::Save, &it.save.name),
        _ => return None,
    })
}
