//! Reads the keys that the schema declares. Each replaces what was there, so `like` needs no more.

use super::reader::Reader;
use super::{hints, portrait};
use crate::domain::model::moves::{Aim, FlawCause, PhraseError};
use crate::domain::schema::datum::{Datum, Grammar, Held};
use crate::domain::schema::key::Keys;
use crate::domain::schema::shape::{Naming, Shape};
use crate::domain::sorting::Order as _;
use crate::domain::text::{parse_whole, range_rule, same_name};
use crate::storage::error::excerpt;
use crate::storage::toml::{Fault, Table, Value, unknown};

/// Where `start` states the key at a path such as `moves.0.rider.save`, or else the nearest to it.
pub fn place_of<'a>(start: Value<'a>, path: &str) -> Value<'a> {
    let inner = |outer: Value<'a>, part: &str| match part.parse::<usize>() {
        Ok(place) => outer.one_or_more(usize::MAX).ok()?.get(place).copied(),
        Err(_) => outer.entries()?.into_iter().find(|it| same_name(it.0, part)).map(|it| it.1),
    };
    let found = path.split('.').try_fold(start, |outer, part| inner(outer, part).ok_or(outer));
    found.unwrap_or_else(|nearest| nearest)
}

/// Refuses the second of two keys that exclude each other.
pub fn at_most_one<'a>(stated: impl IntoIterator<Item = Value<'a>>) -> Result<(), Fault> {
    let mut stated = Vec::from_iter(stated);
    stated.order_by_key(|value| value.at());
    match stated[..] {
        [first, second, ..] => Err(second.fault(format!(
            "{} and {} cannot both be stated: keep one of them",
            first.key(),
            second.key()
        ))),
        _ => Ok(()),
    }
}

fn refusal(value: Value<'_>, cause: FlawCause) -> Fault {
    value.fault(format!("{} {cause}", value.key()))
}

/// A number may stand where text is meant.
fn as_text(value: Value<'_>) -> Result<String, Fault> {
    let number = value.as_whole().map(|number| number.to_string());
    number.map_or_else(|| value.text().map(str::to_owned), Ok)
}

impl Reader {
    /// Gives `it` each of these keys that `table` states.
    pub fn keys<T: 'static>(
        &self,
        keys: &Keys<T>,
        table: &Table<'_>,
        it: &mut T,
    ) -> Result<(), Fault> {
        let name = table.get("name").and_then(|name| name.name().ok());
        self.keys_within(keys, ("", table), it, name.unwrap_or_default())
    }

    /// `table` lies at the path `outer`. A move without a name is called after the `holder`.
    pub(super) fn keys_within<T: 'static>(
        &self,
        keys: &Keys<T>,
        (outer, table): (&str, &Table<'_>),
        it: &mut T,
        holder: &str,
    ) -> Result<(), Fault> {
        let own = keys.within(outer).filter(|key| !matches!(key.shape, Shape::Leading(_)));
        let is_off = |value: &Value<'_>| value.flag() == Ok(false);
        for key in own.clone() {
            let value = match table.get(key.name()) {
                None if !key.is_required => continue,
                _ => table.require(key.name())?,
            };
            let rivals = own.clone().filter(|it| it.group.is_some() && it.group == key.group);
            at_most_one(rivals.filter_map(|it| table.get(it.name())).filter(|it| !is_off(it)))?;
            if let Some(what) = key.lacks(it).filter(|_| !is_off(&value)) {
                return Err(refusal(value, FlawCause::Needs(what)));
            }
            if let Shape::Table(what) = key.shape {
                let names = Vec::from_iter(keys.within(key.path).map(|it| it.name()));
                if !value.is_table() {
                    return Err(value.wrong(format!("must be a table with {}", names.join(", "))));
                }
                key.set(it, Some(Datum::Flag(true)));
                let inner = hints::open(value, what, &[&names], hints::for_move)?;
                self.keys_within(keys, (key.path, &inner), it, holder)?;
            } else {
                key.set(it, Some(self.datum(&key.shape, value, holder)?));
            }
        }
        Ok(())
    }

    /// The value of one of these keys, for a table of another kind that has it too.
    pub fn key<T: 'static, V: Held>(&self, keys: &Keys<T>, value: Value<'_>) -> Result<V, Fault> {
        let datum = keys.find(value.key()).map(|key| self.datum(&key.shape, value, ""));
        V::of(datum.transpose()?).ok_or_else(|| value.wrong("must be something else"))
    }

    pub(super) fn datum(
        &self,
        shape: &Shape,
        value: Value<'_>,
        holder: &str,
    ) -> Result<Datum, Fault> {
        let datum = match shape {
            Shape::Flag => Datum::Flag(value.flag()?),
            Shape::Whole(range, unit) => {
                let number =
                    value.as_whole().or_else(|| parse_whole(unit.bare(value.text().ok()?)));
                let number = number.filter(|number| range.contains(number));
                Datum::Whole(number.ok_or_else(|| value.wrong(range_rule(range)))?)
            }
            Shape::Choice(words) => {
                let one_of = |_| value.wrong(format!("must be one of {}", shape.what()));
                let typed = as_text(value).map_err(one_of)?;
                Datum::Word(words.iter().find(|word| same_name(word, &typed)).ok_or_else(|| {
                    let what = format!("a value of {}", value.key());
                    value.fault(unknown(&what, &typed, words.iter().copied()))
                })?)
            }
            Shape::Name(Naming::Palette) => Datum::Name(portrait::palette(value)?),
            Shape::Name(naming) => {
                Datum::Name(naming.read(value.text()?).map_err(|cause| refusal(value, cause))?)
            }
            Shape::Phrase(grammar) => phrase(*grammar, value)?,
            Shape::List(item, _) if matches!(**item, Shape::Move) => {
                return Ok(Datum::List(
                    self.moves(value)?.into_iter().filter_map(Held::datum).collect(),
                ));
            }
            Shape::List(item, limit) => {
                let items = value.one_or_more(*limit)?.into_iter();
                let items = items.filter(|it| !it.text().is_ok_and(|text| item.is_always(text)));
                let items = items.map(|it| self.datum(item, it, holder));
                return items.collect::<Result<_, _>>().map(Datum::List);
            }
            Shape::Numbers { range, names, example, .. } => {
                let entries = value.entries();
                let rule = || value.wrong(format!("must be a table, such as {{ {example} }}"));
                let entry = |(name, number): (&str, Value<'_>)| {
                    let wrong = |cause| number.fault(format!("a name in {} {cause}", value.key()));
                    Ok((names.read(name).map_err(wrong)?, number.whole(range.clone())?))
                };
                let all = entries.ok_or_else(rule)?.into_iter().map(entry);
                let datum = Datum::Numbers(all.collect::<Result<_, Fault>>()?);
                shape.check(&datum).map_err(|cause| refusal(value, cause))?;
                datum
            }
            Shape::Either(both) => {
                let read = both.iter().find_map(|shape| self.datum(shape, value, holder).ok());
                read.ok_or_else(|| match value.choice(&Aim::ALL, Aim::key) {
                    Ok(aim) => {
                        value.fault(format!("for whom it is, write aim = \"{}\"", aim.key()))
                    }
                    Err(_) => value.wrong(format!("must be {}", shape.what())),
                })?
            }
            Shape::Condition => Datum::Condition(self.condition(value)?.into()),
            Shape::Step => Datum::Step(self.step(value, holder)?.into()),
            Shape::Rule => Datum::Rule(self.rule(value, holder)?.into()),
            Shape::Borne => Datum::Borne(self.borne(value)?.into()),
            Shape::Member if value.is_table() => Datum::Member(self.member(value)?.into()),
            Shape::Member => Datum::Member(self.combatant_named(value)?.into()),
            Shape::Picture => Datum::Picture(portrait::picture(value, &self.known)?.into()),
            Shape::Move | Shape::Table(_) | Shape::Leading(_) => {
                return Err(value.wrong(format!("must be {}", shape.what())));
            }
        };
        for (_, name) in shape.names_in(&datum).into_iter().filter(|it| it.0 == Naming::Condition) {
            self.mention(value, name)?;
        }
        Ok(datum)
    }
}

fn phrase(grammar: Grammar, value: Value<'_>) -> Result<Datum, Fault> {
    let text = as_text(value).unwrap_or_default();
    grammar.parse(&text).map(Datum::Phrase).map_err(|error| match error {
        PhraseError::NearClause(meant) => value
            .fault(format!("\"{}\" is not a clause; did you mean \"{meant}\"?", excerpt(&text))),
        error => value.wrong(error),
    })
}
