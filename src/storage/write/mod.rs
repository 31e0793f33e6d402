//! Scenarios and members as TOML that opens on its own.

mod content;
mod member;
mod moves;
mod portrait;
mod tables;
mod traits;
mod values;

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

pub use self::content::{class, family, property};
pub use self::member::Writer;
pub use self::moves::{condition, move_row};
pub use self::portrait::drawing;
pub use self::traits::later as later_traits;
pub use self::values::{dice, rows, some, table};
use super::read::VERSION;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::moves::Condition;
use crate::domain::model::party::Party;
use crate::domain::model::scenario::{DEFAULT_ROUND_LIMIT, Scenario, Side};
use crate::domain::model::wave::{Rest, TurnOrder, Wave};
use crate::domain::text::same_name;

/// A scenario, with every definition that it uses and `base` lacks.
pub fn scenario(scenario: &Scenario, base: &Content) -> String {
    scenario_keeping(scenario, base, &Content::default())
}

/// The same, with the rows of `kept` too, whether it uses them or not.
pub fn scenario_keeping(scenario: &Scenario, base: &Content, kept: &Content) -> String {
    let writer = Writer::keeping(scenario.entries(), base, kept);
    let fits_version_1 = scenario.waves().is_empty() && scenario.order() != TurnOrder::Initiative;
    let mut document = versioned(if fits_version_1 { writer.version() } else { VERSION });
    if !scenario.name().is_empty() {
        document["name"] = value(scenario.name());
    }
    if scenario.order() != TurnOrder::Coin {
        document["first"] = value(scenario.order().key());
    }
    if scenario.round_limit() != DEFAULT_ROUND_LIMIT {
        document["round_limit"] = value(i64::from(scenario.round_limit()));
    }
    writer.add_tables(&mut document);
    for side in Side::BOTH {
        document[side.key()] = rows(scenario.members(side).iter().map(|one| writer.member(one)));
    }
    let wave = |wave: &Wave| {
        let mut table = Table::new();
        if wave.rest != Rest::None {
            table["rest"] = value(wave.rest.key());
        }
        table["foes"] = rows(wave.foes.iter().map(|one| writer.member(one)));
        table
    };
    document["wave"] = ArrayOfTables::from_iter(scenario.waves().iter().map(wave)).into();
    document.to_string()
}

/// One hero or creature, with every definition that it uses and `base` lacks.
pub fn member(member: &Member, base: &Content) -> String {
    let writer = Writer::new([member], base);
    let mut document = versioned(writer.version());
    writer.add_tables(&mut document);
    document["member"] = Item::Table(writer.member(member).into_table());
    document.to_string()
}

/// A party, with every definition that it uses and `base` lacks.
pub fn party(party: &Party, base: &Content) -> String {
    let writer = Writer::new(&party.members, base);
    let mut document = versioned(writer.version());
    document["name"] = value(&party.name);
    writer.add_tables(&mut document);
    document["party"] = rows(party.members.iter().map(|one| writer.member(one)));
    document.to_string()
}

/// Writes the `[[combatant]]` rows of one file, one at a time.
pub struct Rows(Writer);

impl Rows {
    pub fn new(base: &Content) -> Self {
        Self(Writer::new([], base))
    }

    /// What `base` lacks is written in place, but a condition that is asked about needs a row.
    pub fn row(&mut self, member: &Member) -> String {
        let mut text = String::new();
        for name in member.traits().moves.iter().flatten().flat_map(|spec| spec.mentions()) {
            if self.0.known.condition(name).is_none() {
                let own = member.inflicted().find(|own| same_name(own.name(), name));
                let own = own.cloned().unwrap_or_else(|| Condition::new(name));
                text += &format!("[[condition]]\n{}\n", moves::condition(&own).into_table());
                self.0.known.conditions.push(own);
            }
        }
        format!("{text}[[combatant]]\n{}", self.0.member(member).into_table())
    }
}

fn versioned(version: i64) -> DocumentMut {
    let mut document = DocumentMut::new();
    document["version"] = value(version);
    document
}
