//! The keys in which two scenarios differ, and where each belongs in a file.

use super::splice::{Splice, put};
use super::{apply, rows};
use crate::domain::class::{Blow, Class};
use crate::domain::field::Field;
use crate::domain::member::Member;
use crate::domain::scenario::{Scenario, Side};
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::read::{armor_table, class_table, member_table};
use crate::storage::toml::{Fault, Table, Value};
use crate::storage::write;

struct Change {
    /// Its path within its entry or row.
    key: &'static str,
    value: toml_edit::Value,
    /// Whether the key would have this value if it were left out.
    is_default: bool,
}

impl Change {
    fn new(key: &'static str, value: impl Into<toml_edit::Value>) -> Self {
        Self { key, value: value.into(), is_default: false }
    }

    /// For a key that takes another's value where it is left out. Each pair is its value and that one.
    fn of_follower<T: PartialEq>(self, old: [T; 2], new: [T; 2]) -> Option<Self> {
        let (followed, follows) = (old[0] == old[1], new[0] == new[1]);
        (old[0] != new[0] || (followed && !follows)).then_some(Self { is_default: follows, ..self })
    }

    fn splice(&self, text: &str, root: &Table<'_>, holder: Value<'_>, table: &Table<'_>) -> Splice {
        if self.is_default && table.get(self.key).is_none() {
            return Splice::default();
        }
        put(text, root, &[(holder, table)], self.key, &self.value.to_string())
    }
}

/// Writes what it can of the difference. The caller reads the result back to see if that was all.
pub fn make(source: &mut Source, old: &Scenario, new: &Scenario) -> Result<(), FileError> {
    for Change { key, value, .. } in of_terms(old, new) {
        apply(source, |text, root| Ok(put(text, root, &[], key, &value.to_string())))?;
    }
    for side in Side::BOTH {
        for (index, (old, new)) in old.members(side).iter().zip(new.members(side)).enumerate() {
            for change in of_member(old, new) {
                apply(source, |text, root| {
                    in_entry(text, root, entry(root, side, index)?, &change)
                })?;
            }
            let Some((old, new)) = old.hero().zip(new.hero()) else { continue };
            let class = new.fighter().class();
            for change in of_class(old.fighter().class(), class) {
                apply(source, |text, root| {
                    in_class(text, root, entry(root, side, index)?, class, &change)
                })?;
            }
        }
    }
    Ok(())
}

fn of_terms(old: &Scenario, new: &Scenario) -> impl Iterator<Item = Change> {
    let limit = i64::from(new.round_limit());
    let changes = [
        (old.name() != new.name()).then(|| Change::new("name", new.name())),
        (old.order() != new.order()).then(|| Change::new("first", new.order().key())),
        (old.round_limit() != new.round_limit()).then(|| Change::new("round_limit", limit)),
    ];
    changes.into_iter().flatten()
}

fn of_member(old: &Member, new: &Member) -> Vec<Change> {
    let change = |field: Field| {
        let change = Change::new(field.path(), field.get(new)?);
        match field {
            Field::Damage | Field::DamageBonus => None,
            Field::HitPointsLeft => {
                let pair = |member| [field.get(member), Field::HitPoints.get(member)];
                change.of_follower(pair(old), pair(new))
            }
            _ => (field.get(old) != field.get(new)).then_some(change),
        }
    };
    let damage =
        new.traits().damage.as_ref().filter(|_| old.traits().damage != new.traits().damage);
    let damage = damage.map(|dice| Change::new("damage", write::dice(dice)));
    Field::ALL.into_iter().filter_map(change).chain(damage).collect()
}

fn of_class(old: &Class, new: &Class) -> Vec<Change> {
    let change = |blow: Blow| {
        let change = Change::new(blow.key(), write::dice(new.dice(blow)));
        match blow {
            Blow::Plain => (old.damage() != new.damage()).then_some(change),
            Blow::Strong => {
                change.of_follower([old.dice(blow), old.damage()], [new.dice(blow), new.damage()])
            }
            Blow::Spell => (old.spell() != new.spell()).then_some(change),
        }
    };
    Blow::ALL.into_iter().filter(|_| old.name() == new.name()).filter_map(change).collect()
}

fn entry<'a>(root: &Table<'a>, side: Side, index: usize) -> Result<Value<'a>, Fault> {
    let entries = root.list(side.key(), usize::MAX)?;
    entries.get(index).copied().ok_or_else(|| root.fault("an entry is missing"))
}

fn in_entry(
    text: &str,
    root: &Table<'_>,
    entry: Value<'_>,
    change: &Change,
) -> Result<Splice, Fault> {
    let table = member_table(entry)?;
    Ok(match (change.key.strip_prefix("armor."), table.get("armor")) {
        (Some(key), Some(armor)) => {
            let tables = [(entry, &table), (armor, &armor_table(armor)?)];
            put(text, root, &tables, key, &change.value.to_string())
        }
        _ => change.splice(text, root, entry, &table),
    })
}

/// Edits the row that the hero of `entry` fights by, or adds `class` as one.
fn in_class(
    text: &str,
    root: &Table<'_>,
    entry: Value<'_>,
    class: &Class,
    change: &Change,
) -> Result<Splice, Fault> {
    let in_place = member_table(entry)?.get("fights_as").filter(|row| row.is_table());
    match in_place.or(rows::find_class(root, class.name())?) {
        Some(row) => Ok(change.splice(text, root, row, &class_table(row)?)),
        None => rows::add(text, root, "class", write::class(class)),
    }
}
