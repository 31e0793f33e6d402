//! The rows from which a trail is rolled.

use super::{about, unknown};
use crate::domain::hunt::{Leg, NightRules, Pack, Place, PlaceKind, RankRules};
use crate::storage::hunt::parts::{self, LIST_LIMIT, amount, at_least_one, each, name};
use crate::storage::hunt::reward::{offer, reward};
use crate::storage::read::Reader;
use crate::storage::toml::{Fault, Table, Value};

fn kind(value: Value<'_>) -> Result<PlaceKind, Fault> {
    value.choice(&PlaceKind::ALL, PlaceKind::key)
}

pub fn leg(value: Value<'_>) -> Result<Leg, Fault> {
    if value.has_key("places") {
        return at_least_one(&value.table("a day", &[&["places"]])?, "places", kind).map(Leg::Day);
    }
    let table = value.table("a night", &[&["ranks", "company", "strength", "bulk", "bounty"]])?;
    Ok(Leg::Night(NightRules {
        ranks: at_least_one(&table, "ranks", parts::rank)?,
        company: amount(&table, "company")?,
        strength: amount(&table, "strength")?,
        bulk: amount(&table, "bulk")?,
        bounty: amount(&table, "bounty")?,
    }))
}

pub fn rank(value: Value<'_>) -> Result<RankRules, Fault> {
    let table = value.table("a rank", &[&["name", "strength", "bounty", "hoards"]])?;
    let hoard = |hoard: Value<'_>| hoard.list(LIST_LIMIT)?.into_iter().map(reward).collect();
    Ok(RankRules {
        rank: parts::rank(table.require("name")?)?,
        strength: amount(&table, "strength")?,
        bounty: amount(&table, "bounty")?,
        hoards: each(&table, "hoards", hoard)?,
    })
}

pub fn packs(reader: &mut Reader, root: &Table<'_>) -> Result<Vec<Pack>, Fault> {
    let foes = each(root, "foe", |value| {
        let spec =
            reader.member(value)?.creature().filter(|it| it.fixed_health().is_some()).cloned();
        spec.ok_or_else(|| value.fault("this must be a creature with a number for its health"))
    })?;
    each(root, "pack", |value| {
        let table = value.table("a pack", &[&["title", "foes", "nights", "strength"]])?;
        let creatures = at_least_one(&table, "foes", |name| {
            foes.iter().find(|foe| Ok(foe.name()) == name.text()).cloned().ok_or(unknown(name))
        })?;
        let &[first, last] = &each(&table, "nights", parts::place)?[..] else {
            return Err(table.fault("nights must be the first and the last, as in [2, 4]"));
        };
        let nights = first as u32 + 1..=last as u32 + 1;
        let strength = table.optional("strength", |it| it.amount(50..=200))?.unwrap_or(100);
        Ok(Pack { title: name(&table, "title")?, creatures, nights, strength })
    })
}

pub fn place(value: Value<'_>) -> Result<Place, Fault> {
    let table = value.table("a place", &[&["kind", "title", "about", "offers"]])?;
    Ok(Place {
        kind: kind(table.require("kind")?)?,
        title: name(&table, "title")?,
        about: about(&table)?,
        offers: at_least_one(&table, "offers", offer)?,
    })
}
