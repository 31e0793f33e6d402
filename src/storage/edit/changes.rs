//! The keys in which two scenarios differ, and where each belongs in a file.

use super::splice::{Splice, comment_out, put, replace_pair};
use super::{apply, nested, rows, uses};
use crate::domain::classic::class::{Blow, Class};
use crate::domain::d20::beyond;
use crate::domain::model::content::Content;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::Scenario;
use crate::domain::schema::field::Field;
use crate::domain::schema::keys::{SCENARIO, TRAITS};
use crate::storage::error::FileError;
use crate::storage::files::Source;
use crate::storage::read::{class_table, entries, member_table};
use crate::storage::toml::{Fault, Table, Value};
use crate::storage::write::{self, Scope};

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
        put(text, root, &[(holder.key(), holder)], self.key, &self.value.to_string())
    }
}

/// Turns the entries that `new` lacks into comments, if it differs in nothing else.
pub fn take_out(source: &mut Source, old: &Scenario, new: &Scenario) -> Result<(), FileError> {
    let mut kept = new.entries().peekable();
    let gone = old.entries().enumerate().filter(|(_, member)| kept.next_if_eq(member).is_none());
    let gone = Vec::from_iter(gone.map(|(index, _)| index));
    for index in gone.into_iter().rev().filter(|_| kept.peek().is_none()) {
        apply(source, |text, root| Ok(comment_out(text, entry(root, index)?)))?;
    }
    Ok(())
}

/// Writes what it can of the difference. The caller reads the result back to see if that was all.
/// `known` is what the file's names mean.
pub fn make(
    source: &mut Source,
    old: &Scenario,
    new: &Scenario,
    known: &Content,
) -> Result<(), FileError> {
    for Change { key, value, .. } in of_terms(old, new) {
        apply(source, |text, root| Ok(put(text, root, &[], key, &value.to_string())))?;
    }
    let pairs = old.entries().zip(new.entries()).enumerate();
    for (index, (old, new)) in pairs.filter(|(_, (old, new))| old != new) {
        for change in of_member(old, new) {
            apply(source, |text, root| in_entry(text, root, entry(root, index)?, new, &change))?;
        }
        in_moves(source, index, [old, new], known)?;
        let Some((old, new)) = old.hero().zip(new.hero()) else { continue };
        let class = new.fighter().class();
        for change in of_class(old.fighter().class(), class) {
            apply(source, |text, root| in_class(text, root, entry(root, index)?, class, &change))?;
        }
    }
    Ok(())
}

/// Writes the difference in an entry's traits.
fn in_moves(
    source: &mut Source,
    index: usize,
    [old, new]: [&Member; 2],
    known: &Content,
) -> Result<(), FileError> {
    uses::spell_out(source, index, [old, new], known)?;
    if old.traits().moves != new.traits().moves {
        spell_out_move_set(source, index, old, known)?;
    }
    // With no move known, each is written in full.
    let conditions = Content { conditions: known.conditions.clone(), ..Content::default() };
    let [old, new] = [old, new].map(|member| {
        // A hero with a level states only what its choices do not give it.
        let d20 = member.hero().and_then(|hero| hero.d20());
        let stated = d20.map(|d20| beyond(member.traits(), &d20.traits));
        let mut written = write::traits(stated.as_ref().unwrap_or(member.traits()), &conditions);
        // It may have to be written as an armor class.
        written.remove(Field::Dodge.path());
        written
    });
    for difference in nested::differences(&old, &new) {
        apply(source, |text, root| Ok(difference.splice(text, root, entry(root, index)?)))?;
    }
    Ok(())
}

/// Replaces the name of a set with what it gives, so that there is a move to change.
fn spell_out_move_set(
    source: &mut Source,
    index: usize,
    member: &Member,
    known: &Content,
) -> Result<(), FileError> {
    let given = write::traits(member.traits(), known);
    let mut had_set = None;
    apply(source, |text, root| {
        let table = member_table(entry(root, index)?)?;
        let set = table.get("move_set").filter(|_| table.get("moves").is_none());
        let Some((set, moves)) = set.zip(given.get("moves")) else { return Ok(Splice::default()) };
        had_set = known.move_set(set.name()?);
        Ok(replace_pair(text, "move_set", set, &format!("moves = {moves}")))
    })?;
    for key in had_set.iter().flat_map(|set| TRAITS.stated(&set.traits)).map(|(key, _)| key.path) {
        let Some(value) = given.get(key).filter(|_| key != "moves") else { continue };
        apply(source, |text, root| {
            let entry = entry(root, index)?;
            Ok(put(text, root, &[(entry.key(), entry)], key, &value.to_string()))
        })?;
    }
    Ok(())
}

fn of_terms(old: &Scenario, new: &Scenario) -> impl Iterator<Item = Change> {
    SCENARIO.iter().filter(|key| key.get(old.terms()) != key.get(new.terms())).filter_map(|key| {
        let value = Scope::of(&Content::default()).value(&key.shape, &key.get(new.terms())?);
        Some(Change::new(key.path, value))
    })
}

fn of_member(old: &Member, new: &Member) -> Vec<Change> {
    let change = |field: Field| {
        let change = Change::new(field.path(), field.get(new)?);
        match field {
            Field::Health | Field::DamageBonus => None,
            _ if field != Field::Dodge && TRAITS.find(field.path()).is_some() => None,
            Field::HitPointsLeft => {
                let pair = |member| [field.get(member), Field::HitPoints.get(member)];
                change.of_follower(pair(old), pair(new))
            }
            _ => (field.get(old) != field.get(new)).then_some(change),
        }
    };
    let [before, health] = [old, new].map(|member| member.creature()?.health.as_ref());
    let health =
        health.filter(|_| before != health).map(|it| Change::new("health", write::dice(it)));
    Field::ALL.into_iter().filter_map(change).chain(health).collect()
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

fn entry<'a>(root: &Table<'a>, index: usize) -> Result<Value<'a>, Fault> {
    let entries = entries(root)?;
    entries.get(index).copied().ok_or_else(|| root.fault("an entry is missing"))
}

fn in_entry(
    text: &str,
    root: &Table<'_>,
    entry: Value<'_>,
    member: &Member,
    change: &Change,
) -> Result<Splice, Fault> {
    let table = member_table(entry)?;
    if change.key == Field::Dodge.path() && table.get(change.key).is_none() {
        let traits = member.traits();
        match (table.get("ac"), traits.ac()) {
            (Some(ac), None) => {
                return Ok(replace_pair(text, "ac", ac, &format!("dodge = {}", traits.dodge)));
            }
            (stated, Some(ac)) if stated.is_some() || traits.moves.is_some() => {
                return Ok(Change::new("ac", i64::from(ac)).splice(text, root, entry, &table));
            }
            _ => {}
        }
    }
    Ok(match (change.key.strip_prefix("armor."), table.get("armor")) {
        (Some(key), Some(armor)) => {
            let tables = [(entry.key(), entry), ("armor", armor)];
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
