//! A creature's description.

use super::content;
use super::reader::Reader;
use crate::domain::dice::Dice;
use crate::domain::model::creature::{CreatureSpec, Family, OTHER_FAMILY};
use crate::domain::schema::field::Field;
use crate::domain::schema::keys::FAMILY;
use crate::domain::text::same_name;
use crate::storage::toml::{Fault, Table, Value, unknown};

fn health(value: Value<'_>) -> Result<Dice, Fault> {
    let is_die = |c: char| c.eq_ignore_ascii_case(&'d');
    if value.text().is_ok_and(|text| text.contains(is_die) && text.contains(char::is_numeric)) {
        return value.dice();
    }
    value.amount(Field::Health.range()).map(Dice::of_amount)
}

impl Reader {
    /// The keys of a creature that lead the others.
    pub(super) fn creature(
        &self,
        table: &Table<'_>,
        used: Option<&CreatureSpec>,
    ) -> Result<CreatureSpec, Fault> {
        let mut spec = match used {
            Some(used) => used.clone(),
            None => CreatureSpec::blank(self.family(table.require("creature")?)?),
        };
        if let Some(family) = table.get("creature").filter(|_| used.is_some())
            && self.family(family)? != spec.family
        {
            return Err(family.fault("an entry with use cannot change its family"));
        }
        spec.name = table.optional("name", Value::name)?.map(str::to_owned).or(spec.name);
        spec.health = table.optional("health", health)?.or(spec.health);
        let Some(family) = &spec.family else {
            return match FAMILY.names().iter().find_map(|key| table.get(key)) {
                Some(value) => Err(value.fault(format!(
                    "a creature of the family {OTHER_FAMILY} has no {}",
                    value.key()
                ))),
                None => Ok(spec),
            };
        };
        let not_of_family = |value: Value<'_>, typed: &str, known: Vec<&str>| {
            let what = format!("a {} of the family {}", value.key(), family.name());
            value.fault(unknown(&what, typed, known))
        };
        spec.stated.kind = table
            .optional("type", |value| {
                let typed = value.name()?;
                let place = family.find_kind(typed);
                place.ok_or_else(|| not_of_family(value, typed, family.types().collect()))
            })?
            .or(spec.stated.kind);
        spec.stated.weakness = table
            .optional("weakness", |value| {
                let typed = value.name()?;
                let place = family.find_weakness(typed);
                place.ok_or_else(|| not_of_family(value, typed, family.weaknesses().collect()))
            })?
            .or(spec.stated.weakness);
        Ok(spec)
    }

    fn family(&self, value: Value<'_>) -> Result<Option<Family>, Fault> {
        if value.is_table() {
            return content::family(value).map(Some);
        }
        let name = value.name()?;
        match self.known.family(name) {
            Some(family) => Ok(Some(family.clone())),
            None if same_name(name, OTHER_FAMILY) => Ok(None),
            None => Err(value.fault(self.unknown_family(name))),
        }
    }

    fn unknown_family(&self, name: &str) -> String {
        let families = &self.known.families;
        match families.iter().find(|family| family.find_kind(name).is_some()) {
            Some(family) => format!(
                "\"{name}\" is a type, not a family: write creature = \"{}\" and type = \"{name}\"",
                family.name()
            ),
            None => {
                let names = families.iter().map(Family::name).chain([OTHER_FAMILY]);
                unknown("a known family", name, names)
            }
        }
    }
}
