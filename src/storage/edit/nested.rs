//! Changes within a member's traits, found by comparing their written forms.

use toml_edit::{InlineTable, Value as Written};

use super::splice::{Holder, Splice, find, put};
use crate::domain::model::content::Content;
use crate::domain::schema::key::Declared;
use crate::domain::schema::keys::{BORNE, CONDITION, MOVE, RULE, TRAITS};
use crate::storage::toml::{Table, Value};
use crate::storage::write::Scope;

/// What to write for a key that is no longer stated, within the keys of this `way`.
fn unstated(way: &[(Part, Written)], name: &str) -> Option<Written> {
    let outer = way.iter().rev().find_map(|(part, _)| match part {
        Part::Key(key) => Some(key.as_str()),
        Part::Item(_) => None,
    });
    let declared: &Declared = match outer {
        None => TRAITS.find(name)?,
        Some("moves" | "steps" | "makes") => MOVE.find(name)?,
        Some("rules") => RULE.find(name)?,
        Some("conditions") => BORNE.find(name)?,
        Some(outer) => match MOVE.find(&format!("{outer}.{name}")) {
            Some(key) => key,
            None => CONDITION.find(name)?,
        },
    };
    Some(Scope::of(&Content::default()).value(&declared.shape, declared.default.as_ref()?))
}

#[derive(Clone)]
enum Part {
    Key(String),
    Item(usize),
}

/// One value that differs: the way to it, and what each part of that way is to hold.
pub struct Difference(Vec<(Part, Written)>);

/// Those that replacing or adding a value can make. A move that is added, moved or gone is none.
pub fn differences(old: &InlineTable, new: &InlineTable) -> Vec<Difference> {
    let mut found = Vec::new();
    in_tables(old, new, &[], &mut found);
    found
}

fn in_tables(
    old: &InlineTable,
    new: &InlineTable,
    way: &[(Part, Written)],
    found: &mut Vec<Difference>,
) {
    let gone = old.iter().filter(|(key, _)| !new.contains_key(key));
    let gone = gone.filter_map(|(key, _)| Some((key, unstated(way, key)?)));
    for (key, value) in new.iter().map(|(key, value)| (key, value.clone())).chain(gone) {
        in_values(old.get(key), (Part::Key(key.to_owned()), value), way, found);
    }
}

fn in_values(
    old: Option<&Written>,
    (part, mut new): (Part, Written),
    way: &[(Part, Written)],
    found: &mut Vec<Difference>,
) {
    let bare = |value: &Written| value.clone().decorated("", "").to_string();
    if old.is_some_and(|old| bare(old) == bare(&new)) {
        return;
    }
    new.decor_mut().clear();
    let is_moves = matches!(&part, Part::Key(key) if key == "moves");
    let way = [way, &[(part, new.clone())]].concat();
    match (old, &new) {
        (Some(Written::InlineTable(old)), Written::InlineTable(new)) => {
            if old.get("name").map(bare) == new.get("name").map(bare) {
                in_tables(old, new, &way, found);
            }
        }
        (Some(Written::Array(old)), Written::Array(new)) if old.len() == new.len() => {
            for (place, (old, new)) in old.iter().zip(new).enumerate() {
                in_values(Some(old), (Part::Item(place), new.clone()), &way, found);
            }
        }
        _ if is_moves => {}
        _ => found.push(Difference(way)),
    }
}

impl Difference {
    /// Follows its way as far as the file has it, and writes the rest there.
    pub fn splice(&self, text: &str, root: &Table<'_>, entry: Value<'_>) -> Splice {
        let mut tables: Vec<Holder<'_>> = Vec::new();
        let (mut name, mut here) = (entry.key(), entry);
        for (depth, (part, wanted)) in self.0.iter().enumerate() {
            let is_last = depth + 1 == self.0.len();
            match part {
                // A move that is only named becomes one like it.
                Part::Key(key) if !here.is_table() => {
                    let like = |name: &str| format!("{{ like = {name}, {key} = {wanted} }}");
                    return here.span().map(|at| (at.clone(), like(&text[at]))).unwrap_or_default();
                }
                Part::Key(key) => {
                    tables.push((name, here));
                    match find(here, key).filter(|_| !is_last) {
                        Some(inner) => (name, here) = (key, inner),
                        None => return put(text, root, &tables, &spelt(key), &wanted.to_string()),
                    }
                }
                Part::Item(place) => {
                    let items = here.one_or_more(usize::MAX).unwrap_or_default();
                    let Some(item) = items.get(*place) else { break };
                    if is_last {
                        return item.span().map(|at| (at, wanted.to_string())).unwrap_or_default();
                    }
                    here = *item;
                }
            }
        }
        Splice::default()
    }
}

/// A bare key is read in lower case.
fn spelt(key: &str) -> String {
    let is_bare = key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    if is_bare {
        key.to_owned()
    } else {
        format!("\"{}\"", key.replace('\\', "\\\\").replace('"', "\\\""))
    }
}
