//! Scenarios and members as TOML that opens on its own.

mod content;
mod d20;
mod keys;
mod member;
mod moves;
mod portrait;
mod tables;
mod values;

use toml_edit::{ArrayOfTables, DocumentMut, Item, value};

pub use self::content::{class, family, property};
pub use self::keys::{Scope, condition};
pub use self::member::{Writer, traits};
pub use self::moves::move_row;
pub use self::portrait::drawing;
pub use self::values::{dice, rows, some, table};
use super::read::VERSION;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::moves::Condition;
use crate::domain::model::party::Party;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::wave::Wave;
use crate::domain::schema::keys::{SCENARIO, TRAITS, WAVE};
use crate::domain::text::same_name;

/// A scenario, with every definition that it uses and `base` lacks.
pub fn scenario(scenario: &Scenario, base: &Content) -> String {
    scenario_keeping(scenario, base, &Content::default())
}

/// The same, with the rows of `kept` too, whether it uses them or not.
pub fn scenario_keeping(scenario: &Scenario, base: &Content, kept: &Content) -> String {
    let writer = Writer::keeping(scenario.entries(), base, kept);
    let (mut document, scope) = (versioned(), Scope::of(base));
    document.extend(scope.table(&SCENARIO, scenario.terms()));
    writer.add_tables(&mut document);
    for side in Side::BOTH {
        document[side.key()] = rows(scenario.members(side).iter().map(|one| writer.member(one)));
    }
    let wave = |wave: &Wave| {
        let mut table = scope.table(&WAVE, wave).into_table();
        table["foes"] = rows(wave.foes.iter().map(|one| writer.member(one)));
        table
    };
    document["wave"] = ArrayOfTables::from_iter(scenario.waves().iter().map(wave)).into();
    document.to_string()
}

/// One hero or creature, with every definition that it uses and `base` lacks.
pub fn member(member: &Member, base: &Content) -> String {
    let writer = Writer::new([member], base);
    let mut document = versioned();
    writer.add_tables(&mut document);
    document["member"] = Item::Table(writer.member(member).into_table());
    document.to_string()
}

/// A party, with every definition that it uses and `base` lacks.
pub fn party(party: &Party, base: &Content) -> String {
    party_naming(party, base, |_| false)
}

/// The same, with only the name of each member who `is_named`.
pub fn party_naming(party: &Party, base: &Content, is_named: impl Fn(&Member) -> bool) -> String {
    let writer = Writer::new(party.members.iter().filter(|one| !is_named(one)), base);
    let mut document = versioned();
    document["name"] = value(&party.name);
    writer.add_tables(&mut document);
    document["party"] = rows(party.members.iter().map(|one| {
        let count = (one.count() > 1).then(|| i64::from(one.count()).into());
        if is_named(one) {
            table([("use", some(one.name())), ("count", count)])
        } else {
            writer.member(one)
        }
    }));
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
        if let Some(d20) = member.hero().and_then(|hero| hero.d20()) {
            let (lacking, mut tables) = (self.0.known.lacking_for(d20), DocumentMut::new());
            Writer::keeping([], &self.0.known, &lacking).add_tables(&mut tables);
            self.0.known.extend(&lacking);
            text += &tables.to_string();
        }
        let (held, named) = TRAITS.conditions_in(d20::stated_part(member, true).traits());
        for name in named {
            if self.0.known.condition(&name).is_none() {
                let own = held.iter().find(|own| same_name(own.name(), &name));
                let own = own.cloned().unwrap_or_else(|| Condition::new(name));
                text +=
                    &format!("[[condition]]\n{}\n", condition(&own, &self.0.known).into_table());
                self.0.known.conditions.push(own);
            }
        }
        format!("{text}[[combatant]]\n{}", self.0.member(member).into_table())
    }
}

fn versioned() -> DocumentMut {
    let mut document = DocumentMut::new();
    document["version"] = value(VERSION);
    document
}
