//! Scenarios and members as TOML that opens on its own.

mod content;
mod member;

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, value};

pub use self::content::{class, dice, family, property, some, table};
pub use self::member::Writer;
use super::read::VERSION;
use crate::domain::content::Content;
use crate::domain::member::Member;
use crate::domain::scenario::{DEFAULT_ROUND_LIMIT, Scenario, Side};

/// A scenario, with every definition that it uses and `base` lacks.
pub fn scenario(scenario: &Scenario, base: &Content) -> String {
    scenario_keeping(scenario, base, &Content::default())
}

/// The same, with the rows of `kept` too, whether it uses them or not.
pub fn scenario_keeping(scenario: &Scenario, base: &Content, kept: &Content) -> String {
    let mut document = versioned();
    if !scenario.name().is_empty() {
        document["name"] = value(scenario.name());
    }
    if let Some(side) = scenario.first() {
        document["first"] = value(side.key());
    }
    if scenario.round_limit() != DEFAULT_ROUND_LIMIT {
        document["round_limit"] = value(i64::from(scenario.round_limit()));
    }
    let members = Side::BOTH.iter().flat_map(|side| scenario.members(*side));
    let writer = Writer::keeping(members, base, kept);
    writer.add_tables(&mut document);
    for side in Side::BOTH {
        document[side.key()] = rows(scenario.members(side).iter().map(|one| writer.member(one)));
    }
    document.to_string()
}

/// One hero or creature, with every definition that it uses and `base` lacks.
pub fn member(member: &Member, base: &Content) -> String {
    let mut document = versioned();
    let writer = Writer::new([member], base);
    writer.add_tables(&mut document);
    document["member"] = Item::Table(writer.member(member).into_table());
    document.to_string()
}

fn versioned() -> DocumentMut {
    let mut document = DocumentMut::new();
    document["version"] = value(VERSION);
    document
}

pub fn rows(rows: impl Iterator<Item = InlineTable>) -> Item {
    Item::ArrayOfTables(rows.map(InlineTable::into_table).collect::<ArrayOfTables>())
}
