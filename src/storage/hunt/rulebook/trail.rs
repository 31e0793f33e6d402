//! The rows from which a trail is rolled.

use super::{about, unknown};
use crate::domain::hunt::{Foe, GradeRow, Leg, NightRow, Pack, Place, PlaceKind, Region};
use crate::storage::hunt::parts::{
    self, LIST_LIMIT, amount, at_least_one, each, flag, name, optional_name,
};
use crate::storage::hunt::reward::{offer, reward};
use crate::storage::read::Reader;
use crate::storage::toml::{Fault, Value};

/// The round in which the late ones of a pack arrive.
const LATE_ROUND: u32 = 3;

fn kind(value: Value<'_>) -> Result<PlaceKind, Fault> {
    value.choice(&PlaceKind::ALL, PlaceKind::key)
}

pub fn leg(value: Value<'_>) -> Result<Leg, Fault> {
    if value.has_key("places") {
        return at_least_one(&value.table("a day", &[&["places"]])?, "places", kind).map(Leg::Day);
    }
    let table = value.table("a night", &[&["grades", "health", "damage", "bounty"]])?;
    Ok(Leg::Night(NightRow {
        grades: at_least_one(&table, "grades", parts::grade)?,
        health: amount(&table, "health")?,
        damage: amount(&table, "damage")?,
        bounty: amount(&table, "bounty")?,
    }))
}

pub fn grade(value: Value<'_>) -> Result<GradeRow, Fault> {
    // The rules in older saves have `dared_from`, which no battle depends on.
    let keys = ["name", "size", "bounty", "elite", "dared_from", "hoards"];
    let table = value.table("a grade", &[&keys])?;
    let hoard = |hoard: Value<'_>| hoard.list(LIST_LIMIT)?.into_iter().map(reward).collect();
    Ok(GradeRow {
        grade: parts::grade(table.require("name")?)?,
        size: amount(&table, "size")?,
        bounty: amount(&table, "bounty")?,
        has_elite: flag(&table, "elite")?,
        hoards: each(&table, "hoards", hoard)?,
    })
}

pub fn foe(reader: &mut Reader, value: Value<'_>) -> Result<Foe, Fault> {
    let table = value.table("a foe", &[&["about", "counter", "creature"]])?;
    let member = reader.member(table.require("creature")?)?;
    let spec = member.creature().filter(|it| it.fixed_health().is_some()).cloned();
    Ok(Foe {
        spec: spec.ok_or_else(|| value.fault("this must be a creature with a fixed health"))?,
        about: about(&table)?,
        counter: table.require("counter")?.sentence()?.to_owned(),
    })
}

fn pack(foes: &[Foe], value: Value<'_>) -> Result<Pack, Fault> {
    let table =
        value.table("a pack", &[&["title", "foes", "late", "nights", "size", "backdrop"]])?;
    let creature = |name: Value<'_>| {
        let foe = foes.iter().find(|foe| Ok(foe.spec.name()) == name.text());
        foe.map(|foe| foe.spec.clone()).ok_or_else(|| unknown(name))
    };
    let mut late = each(&table, "late", creature)?;
    late.iter_mut().for_each(|spec| spec.traits.arrives = LATE_ROUND);
    let &[first, last] = &each(&table, "nights", parts::place)?[..] else {
        return Err(table.fault("nights must be the first and the last, as in [2, 4]"));
    };
    Ok(Pack {
        title: name(&table, "title")?,
        creatures: [at_least_one(&table, "foes", creature)?, late].concat(),
        nights: first as u32 + 1..=last as u32 + 1,
        size: table.require("size")?.amount(20..=500)?,
        backdrop: optional_name(&table, "backdrop")?,
    })
}

pub fn region(foes: &[Foe], value: Value<'_>) -> Result<Region, Fault> {
    let table = value.table("a region", &[&["name", "backdrop", "packs"]])?;
    Ok(Region {
        name: name(&table, "name")?,
        backdrop: name(&table, "backdrop")?,
        packs: at_least_one(&table, "packs", |value| pack(foes, value))?,
    })
}

pub fn place(value: Value<'_>) -> Result<Place, Fault> {
    let table = value.table("a place", &[&["kind", "region", "title", "about", "offers"]])?;
    Ok(Place {
        kind: kind(table.require("kind")?)?,
        title: name(&table, "title")?,
        about: about(&table)?,
        region: optional_name(&table, "region")?,
        offers: at_least_one(&table, "offers", offer)?,
    })
}
