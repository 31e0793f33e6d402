//! Editing entries that take their keys from elsewhere with `use`.

use super::splice::{Splice, comment_out, put};
use super::{apply, inspect};
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::read::{self, entries, member_table, used_by};
use crate::storage::toml::{Fault, Layout, Table};
use crate::storage::{bundled, write};

fn used_at(root: &Table<'_>, index: usize) -> Result<Option<String>, Fault> {
    let name = entries(root)?.get(index).copied().and_then(used_by);
    name.map(|name| name.name().map(str::to_owned)).transpose()
}

/// The same scenario with a row for each combatant of `base` that it uses, and with the members
/// of each party in the place of its name.
pub fn stand_alone(source: &Source, base: &Content) -> Result<Source, FileError> {
    let (mut source, mut own) = (source.clone(), read::scenario(source, base)?.content);
    let mut known = bundled::content().clone();
    known.extend(&own);
    let mut rows = write::Rows::new(&known);
    for index in (0..inspect(&source, |root| Ok(entries(root)?.len()))?).rev() {
        let name = inspect(&source, |root| used_at(root, index))?;
        let Some(name) = name.filter(|name| own.combatants.get(name).is_none()) else { continue };
        // A typical hero needs no row, but each of the Wayfarers needs an entry to be changed in.
        let bundled = || read::named_by_level(&name, base).filter(|it| it.members.len() > 1);
        if let Some(member) = base.combatants.get(&name) {
            let row = rows.row(member);
            apply(&mut source, |text, _| Ok((text.len()..text.len(), format!("\n{row}"))))?;
            own.combatants.insert(member.clone());
        } else if let Some(party) = base.party(&name).cloned().or_else(bundled) {
            apply(&mut source, |text, root| {
                let entry = entries(root)?[index];
                let header = entry.span().filter(|_| entry.layout() == Some(Layout::Header));
                let header = header.ok_or_else(|| entry.fault("a party needs a header"))?;
                let header = text[header].lines().next().unwrap_or_default();
                let (span, mut lines) = comment_out(text, entry);
                for member in &party.members {
                    lines +=
                        &format!("\n{}", rows.row(member).replacen("[[combatant]]", header, 1));
                }
                Ok((span, lines))
            })?;
        }
    }
    Ok(source)
}

/// States each list or table that is about to change, so that there is a number in it to edit.
pub fn spell_out(
    source: &mut Source,
    index: usize,
    [old, new]: [&Member; 2],
    known: &Content,
) -> Result<(), FileError> {
    if old.level().is_some() || inspect(source, |root| used_at(root, index))?.is_none() {
        return Ok(());
    }
    let [old, new] = [old, new].map(|member| write::traits(member.traits(), known));
    for (key, value) in old.iter().filter(|(_, value)| value.is_array() || value.is_inline_table())
    {
        let typed = value.to_string();
        if new.get(key).is_none_or(|other| other.to_string() != typed) {
            apply(source, |text, root| {
                let entry = entries(root)?[index];
                Ok(match member_table(entry)?.get(key) {
                    Some(_) => Splice::default(),
                    None => put(text, root, &[(entry.key(), entry)], key, &typed),
                })
            })?;
        }
    }
    Ok(())
}
