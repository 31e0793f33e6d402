//! The numbers in the keys that the schema declares, whatever those are keys of.

use std::ops::RangeInclusive;

use super::measure::{Facts, Measure};
use crate::domain::dice::Dice;
use crate::domain::model::moves::{Clause, DamagePart, limits};
use crate::domain::model::rules::{Cost, Deed, RuleSave};
use crate::domain::schema::datum::{Datum, Phrase};
use crate::domain::schema::key::{Key, Keys};
use crate::domain::schema::shape::{Shape, Unit};

/// The number that a key is, or that lies in one of its items.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct KeyNumber {
    /// The key's path.
    pub key: &'static str,
    /// The place of the item, among those that have a number.
    pub item: usize,
}

/// Where a value keeps its number.
enum Place<'a> {
    Whole(&'a mut i64, RangeInclusive<i64>, Unit),
    Plain(&'a mut u32, RangeInclusive<i64>, Unit),
    Signed(&'a mut i32, RangeInclusive<i64>, Unit),
    Dice(&'a mut Dice),
}

fn in_phrase(phrase: &mut Phrase) -> Option<Place<'_>> {
    Some(match phrase {
        Phrase::Dice(dice)
        | Phrase::DamagePart(DamagePart { dice, .. })
        | Phrase::Deed(Deed::Add(DamagePart { dice, .. }))
        | Phrase::Deed(Deed::Reduce(dice) | Deed::Heal(dice)) => Place::Dice(dice),
        Phrase::Save(save) | Phrase::RuleSave(RuleSave { save, .. }) => {
            Place::Plain(&mut save.difficulty, limits::DIFFICULTY, Unit::D20)
        }
        Phrase::Clause(Clause::Below(_, percent)) | Phrase::Deed(Deed::Deal(percent)) => {
            Place::Plain(percent, limits::PERCENT, Unit::Percent)
        }
        Phrase::Deed(Deed::Ac(shift)) => Place::Signed(shift, limits::BONUS, Unit::D20),
        Phrase::Deed(Deed::AcAtLeast(ac)) => Place::Plain(ac, limits::AC, Unit::D20),
        Phrase::Deed(Deed::AtMost(most)) => Place::Plain(most, limits::HIT_POINTS, Unit::Points),
        Phrase::Deed(Deed::CritOn(die)) => Place::Plain(die, 1..=20, Unit::D20),
        Phrase::Deed(Deed::Regain(own)) | Phrase::Cost(Cost::Points(own)) => {
            Place::Plain(&mut own.points, limits::POINTS, Unit::Count)
        }
        _ => return None,
    })
}

fn places<'a>(shape: &Shape, datum: &'a mut Datum) -> Vec<Place<'a>> {
    match (shape, datum) {
        (_, Datum::List(items)) => {
            items.iter_mut().flat_map(|it| places(shape.item(), it)).collect()
        }
        (_, Datum::Whole(number)) => {
            Vec::from_iter(shape.numbers().map(|(range, unit)| Place::Whole(number, range, unit)))
        }
        // One of several numbers by name goes by that name, which its owner knows.
        (Shape::Numbers { range, limit: 1, .. }, Datum::Numbers(all)) => {
            all.iter_mut().map(|it| Place::Whole(&mut it.1, range.clone(), Unit::Count)).collect()
        }
        (_, Datum::Phrase(phrase)) => Vec::from_iter(in_phrase(phrase)),
        _ => Vec::new(),
    }
}

/// A plain number that is left out can be stated, unless that would displace another key.
fn value_or_blank<T: 'static>(key: &Key<T>, it: &T) -> Option<(Datum, bool)> {
    let blank =
        || matches!(key.shape, Shape::Whole(..) if key.group.is_none()).then_some(Datum::Whole(0));
    let own = key.get(it).map(|own| (own, true)).or_else(|| Some((blank()?, false)));
    own.filter(|_| !key.is_alias && key.lacks(it).is_none())
}

impl KeyNumber {
    /// Those that `it` has in one key.
    pub fn all_in<T: 'static>(key: &Key<T>, it: &T) -> impl Iterator<Item = Self> + use<T> {
        let count =
            value_or_blank(key, it).map_or(0, |mut own| places(&key.shape, &mut own.0).len());
        let key = key.path;
        (0..count).map(move |item| Self { key, item })
    }

    /// Its paths start within `it`.
    pub(super) fn facts<T: 'static>(self, keys: &Keys<T>, it: &T) -> Option<Facts> {
        let key = keys.find(self.key)?;
        let (mut datum, has_value) = value_or_blank(key, it)?;
        let is_test = matches!(datum.items().first(), Some(Datum::Phrase(Phrase::Clause(_))));
        let path = if is_test { format!("{}.below", self.key) } else { self.key.to_owned() };
        let numbered =
            matches!(key.shape, Shape::List(..)).then(|| format!("{path}.{}", self.item + 1));
        let place = places(&key.shape, &mut datum).into_iter().nth(self.item)?;
        let at = |path: &String| {
            let (value, range, unit) = match &place {
                Place::Dice(dice) => return Facts::of_dice(path, dice),
                Place::Whole(value, range, unit) => (**value, range, unit),
                Place::Plain(value, range, unit) => ((**value).into(), range, unit),
                Place::Signed(value, range, unit) => ((**value).into(), range, unit),
            };
            let measure = match unit {
                Unit::D20 => Measure::D20,
                Unit::Percent => Measure::Percent,
                Unit::Count | Unit::Points | Unit::Face => Measure::Counter,
            };
            Facts::new(path, has_value.then_some(value), range.clone(), measure)
        };
        let mut each = (self.item == 0).then_some(&path).into_iter().chain(&numbered).map(at);
        let mut facts = each.next()?;
        facts.paths.extend(each.flat_map(|other| other.paths));
        Some(facts.in_play_if(key.stated(it).is_some() && key.idle_for_want_of(it).is_none()))
    }

    /// `value` is within its range.
    pub(super) fn set<T: 'static>(self, keys: &Keys<T>, it: &mut T, value: i32) -> Option<()> {
        let key = keys.find(self.key)?;
        let (mut datum, _) = value_or_blank(key, it)?;
        match places(&key.shape, &mut datum).into_iter().nth(self.item)? {
            Place::Whole(own, ..) => *own = value.into(),
            Place::Plain(own, ..) => *own = value.unsigned_abs(),
            Place::Signed(own, ..) => *own = value,
            Place::Dice(dice) => *dice = dice.with_constant(value),
        }
        key.set(it, Some(datum));
        Some(())
    }
}
