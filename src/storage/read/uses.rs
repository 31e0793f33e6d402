//! Entries that name a combatant or a party with `use`.

use std::borrow::Cow;

use super::VERSION;
use super::d20;
use super::reader::{CONTENT_KEYS, Reader, RowKind};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::party::Party;
use crate::domain::text::{fold, nearest};
use crate::storage::error::excerpt;
use crate::storage::files::Source;
use crate::storage::toml::{Document, Fault, Table, Value};

pub const USE: &str = "use";
const NAMES_SHOWN: usize = 6;

/// The value of an entry's `use`.
pub fn used_by(entry: Value<'_>) -> Option<Value<'_>> {
    entry.entries()?.into_iter().find(|(key, _)| fold(key) == USE).map(|(_, value)| value)
}

/// Every name that a file's entries use. A file that cannot be read has none.
pub fn used_names(source: &Source, keys: &[&'static str]) -> Vec<String> {
    fn gather(value: Value<'_>, names: &mut Vec<String>) {
        for item in value.list(usize::MAX).unwrap_or_default() {
            for (key, inner) in item.entries().into_iter().flatten() {
                let is_naming = [USE, "summons"].contains(&key);
                names.extend(is_naming.then(|| inner.name().ok()).flatten().map(str::to_owned));
                if inner.is_nested() {
                    gather(inner, names);
                }
            }
        }
    }
    let mut names = Vec::new();
    let read = |root: &Table<'_>| {
        root.values().iter().for_each(|list| gather(*list, &mut names));
        Ok(())
    };
    let _ = Document::parse(source, VERSION).and_then(|it| it.read(&[keys, CONTENT_KEYS], read));
    names
}

/// Says that nobody has this name, and who may have been meant.
pub fn nobody_called(typed: &str, known: &Content) -> String {
    let parties = known.parties.iter().map(|party| party.name.as_str());
    let names = || known.combatants.iter().map(Member::name).chain(parties.clone());
    let part = fold(typed);
    let with_it = Vec::from_iter(names().filter(|name| fold(name).contains(&part)));
    let meant =
        if with_it.is_empty() { nearest(typed, names()).into_iter().collect() } else { with_it };
    let quoted = Vec::from_iter(meant.iter().take(NAMES_SHOWN).map(|name| format!("\"{name}\"")));
    let help = match quoted.is_empty() {
        true if let Some(advice) = d20::advice(typed, known) => advice,
        true => "skirmish roster lists who is saved, and skirmish import --save adds more".into(),
        false => format!("did you mean {}?", quoted.join(" or ")),
    };
    format!("\"{}\" is not in the roster, a party or a [[combatant]] row; {help}", excerpt(typed))
}

impl Reader {
    /// The file's own row wins.
    fn combatant(&self, name: &str) -> Option<&Member> {
        self.own.combatants.get(name).or(self.known.combatants.get(name))
    }

    /// The combatant that an entry starts from.
    pub(super) fn used_member(&self, entry: Value<'_>) -> Result<Option<Member>, Fault> {
        used_by(entry).map(|name| self.combatant_named(name)).transpose()
    }

    pub(super) fn combatant_named(&self, value: Value<'_>) -> Result<Member, Fault> {
        let in_quotes = |_| value.fault(format!("{} must be a name in quotes", value.key()));
        let name = value.name().map_err(in_quotes)?;
        self.wait_for(RowKind::Combatant, name, value)?;
        let typical = || d20::typical_hero(name, &self.known);
        self.combatant(name).cloned().or_else(typical).ok_or_else(|| {
            let mut known = self.known.clone();
            known.combatants.extend(&self.own.combatants);
            value.fault(match self.party_named(name) {
                Some(_) => format!("\"{name}\" is a party, and only one combatant can stand here"),
                None => nobody_called(name, &known),
            })
        })
    }

    fn party_named(&self, name: &str) -> Option<Cow<'_, Party>> {
        let bundled = || d20::party_at_a_level(name, &self.known).map(Cow::Owned);
        self.known.party(name).map(Cow::Borrowed).or_else(bundled)
    }

    pub(super) fn used_party(&self, entry: Value<'_>) -> Option<Cow<'_, Party>> {
        let name = used_by(entry)?.name().ok()?;
        self.combatant(name).is_none().then(|| self.party_named(name))?
    }

    /// Whom an entry of a side stands for: one member, or all of a party.
    pub(super) fn members(&self, entry: Value<'_>) -> Result<Vec<Member>, Fault> {
        let Some(party) = self.used_party(entry) else { return Ok(vec![self.member(entry)?]) };
        match entry.entries().into_iter().flatten().find(|(key, _)| fold(key) != USE) {
            Some((key, value)) => Err(value.fault(format!(
                "\"{}\" is a whole party, so its entry cannot have {} too",
                party.name,
                excerpt(key)
            ))),
            None => Ok(party.members.clone()),
        }
    }
}
