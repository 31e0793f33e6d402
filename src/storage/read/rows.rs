//! The rows that can name each other: conditions, moves, move sets and combatants.
//!
//! A row holds what it names by value, so one that names a later row waits for that to be read.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::combatants::ROW_LIMIT;
use super::content::TABLE_LIMIT;
use super::keys::place_of;
use super::reader::{Reader, RowKind};
use crate::domain::model::content::Content;
use crate::domain::text::fold;
use crate::storage::toml::{Fault, Table, Value};

const TABLES: [(RowKind, &str, usize); 4] = [
    (RowKind::Condition, "condition", TABLE_LIMIT),
    (RowKind::Move, "move", TABLE_LIMIT),
    (RowKind::MoveSet, "move_set", TABLE_LIMIT),
    (RowKind::Combatant, "combatant", ROW_LIMIT),
];

/// With its entry among those that are still to be read, if it states a name.
type Row<'a> = (RowKind, Value<'a>, Option<(RowKind, String)>);

fn twice(row: Value<'_>, name: &str) -> Fault {
    row.fault(format!("{} has \"{name}\" twice", row.key()))
}

impl Reader {
    pub(super) fn read_rows(&mut self, root: &Table<'_>) -> Result<(), Fault> {
        root.values().iter().for_each(|value| self.note_conditions(value.key(), *value));
        let mut rows = Vec::new();
        for (kind, key, limit) in TABLES {
            for row in root.list(key, limit)? {
                let name = place_of(row, "name").name().ok();
                let entry = name.map(|name| (kind, fold(name)));
                if entry.clone().is_some_and(|it| self.unread.insert(it, rows.len()).is_some()) {
                    return Err(twice(row, name.unwrap_or_default()));
                }
                rows.push((kind, row, entry));
            }
        }
        let mut read: Vec<Option<Content>> = vec![None; rows.len()];
        let combatants = rows.partition_point(|(kind, ..)| *kind != RowKind::Combatant);
        self.read_each(&rows, 0..combatants, &mut read)?;
        self.read_spells(root)?;
        self.read_each(&rows, combatants..rows.len(), &mut read)?;
        for mut row in read.into_iter().flatten() {
            self.own.conditions.append(&mut row.conditions);
            Arc::make_mut(&mut self.own.moves).append(Arc::make_mut(&mut row.moves));
            Arc::make_mut(&mut self.own.move_sets).append(Arc::make_mut(&mut row.move_sets));
        }
        Ok(())
    }

    /// Reads the rows at these places, and before each of them those that it names.
    fn read_each(
        &mut self,
        rows: &[Row<'_>],
        places: Range<usize>,
        read: &mut [Option<Content>],
    ) -> Result<(), Fault> {
        let (mut stack, mut waiting) = (Vec::from_iter(places.rev()), FxHashSet::default());
        while let Some(&place) = stack.last() {
            let (kind, row, entry) = &rows[place];
            if read[place].is_none() {
                // A row that names itself means the one that it replaces.
                entry.iter().for_each(|it| _ = self.unread.remove(it));
                let warned = self.warnings.borrow().len();
                match (self.read_row(*kind, *row), self.awaited.take()) {
                    (Ok(content), _) => read[place] = Some(content),
                    (Err(_), Some(awaited)) if !waiting.contains(&awaited) => {
                        self.warnings.borrow_mut().truncate(warned);
                        self.unread.extend(entry.clone().map(|it| (it, place)));
                        waiting.insert(place);
                        stack.push(awaited);
                        continue;
                    }
                    (Err(fault), _) => return Err(fault),
                }
            }
            stack.pop();
        }
        Ok(())
    }

    /// Makes one row known, and gives it unless it is a combatant, since those keep no order.
    fn read_row(&mut self, kind: RowKind, row: Value<'_>) -> Result<Content, Fault> {
        if !row.is_table() {
            return Err(row.wrong("must be a table of keys and values"));
        }
        let mut content = Content::default();
        match kind {
            RowKind::Condition => content.conditions.push(self.condition(row)?),
            RowKind::Move => content.moves = vec![self.move_row(row)?].into(),
            RowKind::MoveSet => content.move_sets = vec![self.move_set(row)?].into(),
            RowKind::Combatant => {
                let member = self.member(row)?;
                if self.own.combatants.get(member.name()).is_some() {
                    return Err(twice(row, member.name()));
                }
                self.own.combatants.insert(member);
            }
        }
        self.known.extend(&content);
        Ok(content)
    }

    /// Fails if the row of this name is still to be read, so that it is read first.
    pub(super) fn wait_for(&self, kind: RowKind, name: &str, at: Value<'_>) -> Result<(), Fault> {
        let Some(place) = self.unread.get(&(kind, fold(name))) else { return Ok(()) };
        self.awaited.set(Some(*place));
        let key = at.key();
        Err(at.fault(format!("{key} leads round in a circle: \"{name}\" must do without this row")))
    }
}
