//! A hunt as TOML that needs neither the built-in rules nor the built-in content.

use std::io;

use toml_edit::{ArrayOfTables, InlineTable, Item, Table, Value};

use super::END;
use super::parts::{document, number};
use super::reward::{write_offer, write_rewards};
use crate::domain::hunt::{Hunt, Phase, Quarry, Site, Stop, Visit};
use crate::domain::model::member::Member;
use crate::storage::replay;
use crate::storage::write::{Writer, rows, some, table};

/// The rules that it began with, the hero as it set out, the whole trail, and each visit, with its
/// battle as a replay.
pub fn write(hunt: &Hunt) -> io::Result<String> {
    let trail = hunt.trail();
    let mut root = document([
        ("seed", (trail.seed as i64).into()),
        ("moon", number(trail.moon)),
        ("coached", hunt.was_coached().into()),
        ("regions", Value::from_iter(&trail.regions)),
        ("locked", Value::from_iter(hunt.locked())),
    ]);
    root.extend(hunt.first_companion().map(|name| ("companion", Value::from(name))));
    root["rules"] = hunt.rules().text.as_str().into();
    let hero = Member::from(hunt.outset().clone());
    let creatures: Vec<Member> = trail.quarries_from(0).flat_map(members).collect();
    let writer = Writer::new(creatures.iter().chain([&hero]), &hunt.rules().content);
    writer.add_tables(&mut root);
    root["hero"] = Item::Table(writer.member(&hero).into_table());
    let leg = |stops: &Vec<Stop>| {
        let mut leg = Table::new();
        leg["stop"] = rows(stops.iter().map(|one| stop(one, &writer)));
        leg
    };
    root["leg"] = ArrayOfTables::from_iter(trail.legs.iter().map(leg)).into();
    let fighting = (hunt.phase() == Phase::Fighting).then(|| hunt.leg());
    let visits = hunt.visits().enumerate().map(|(leg, (_, it))| visit(it, Some(leg) != fighting));
    root["visit"] = rows(visits.collect::<io::Result<Vec<_>>>()?.into_iter());
    Ok(format!("{root}\n[{END}]\n"))
}

fn members(quarry: &Quarry) -> impl Iterator<Item = Member> {
    quarry.creatures.iter().cloned().map(Member::from)
}

fn stop(stop: &Stop, writer: &Writer) -> InlineTable {
    let mut row = match &stop.site {
        Site::Place(place) => table([("place", some(&place.title))]),
        Site::Quarry(quarry) => table([
            ("title", some(&quarry.title)),
            ("rank", some(quarry.grade.key())),
            ("elite", quarry.elite.as_ref().map(Value::from)),
            ("backdrop", quarry.backdrop.as_ref().map(Value::from)),
            ("bounty", some(number(quarry.bounty))),
            ("seed", some(quarry.seed as i64)),
            ("creatures", some(Value::from_iter(members(quarry).map(|one| writer.member(&one))))),
            ("hoard", write_rewards(&quarry.hoard)),
        ]),
    };
    row.insert("next", stop.next.iter().map(|lane| *lane as i64 + 1).collect());
    row
}

fn visit(visit: &Visit, is_concluded: bool) -> io::Result<InlineTable> {
    let battle = visit.battle.as_ref().map(replay::to_text).transpose()?;
    Ok(table([
        ("lane", some(visit.lane as i64 + 1)),
        ("concluded", battle.as_ref().map(|_| is_concluded.into())),
        ("ran", (is_concluded && visit.ran()).then(|| true.into())),
        ("took", (!visit.taken.is_empty()).then(|| visit.taken.iter().map(write_offer).collect())),
        ("battle", battle.map(Value::from)),
    ]))
}
