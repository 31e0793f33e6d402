//! When a move can go by its name, or be written as like a row.

use toml_edit::{InlineTable, Value};

use super::keys::Scope;
use super::values::{on_one_line, some, table};
use crate::domain::model::content::Content;
use crate::domain::model::moves::{MoveKind, MoveSpec, Step};
use crate::domain::schema::keys::MOVE;
use crate::domain::text::same_name;

impl Scope<'_> {
    /// One of a combatant's moves.
    pub(super) fn listed_move(self, spec: &MoveSpec) -> Value {
        if is_known(spec, self.known) && steps_go_by_name(spec, self) {
            return spec.name().into();
        }
        let entry = self.stated_move(spec);
        on_one_line(like_a_row(spec, &entry, self.known).unwrap_or(entry))
    }

    pub(super) fn step(self, step: &Step) -> Value {
        match step {
            Step::Row(row) if is_hidden(step, self.own) || !is_known(row, self.known) => {
                on_one_line(self.stated_move(row))
            }
            _ => step.name().into(),
        }
    }

    /// All the keys of a move.
    pub(super) fn stated_move(self, spec: &MoveSpec) -> InlineTable {
        let own = self.table(&MOVE, spec);
        let MoveKind::Basic(basic) = spec.kind else { return own };
        let name = (spec.name() != basic.name()).then(|| spec.name().into());
        let mut entry = table([("name", name), ("like", some(basic.name()))]);
        entry.extend(own.into_iter().filter(|(key, _)| key != "name"));
        entry
    }
}

/// Whether looking its steps up anew, as is done for a row's, finds the same.
fn steps_go_by_name(spec: &MoveSpec, Scope { known, own }: Scope<'_>) -> bool {
    let MoveKind::Steps(steps) = &spec.kind else { return true };
    steps.iter().all(|step| match step {
        Step::Own(name) => known.any_move(name).is_none_or(|row| row.name() == name),
        Step::Row(row) => is_known(row, known) && !is_hidden(step, own),
    })
}

fn is_hidden(step: &Step, own: &[MoveSpec]) -> bool {
    own.iter().any(|other| same_name(other.name(), step.name()))
}

/// The row of its name and the keys that differ, if those are few and none has to be taken away.
fn like_a_row(spec: &MoveSpec, entry: &InlineTable, known: &Content) -> Option<InlineTable> {
    spec.act()?;
    let row = move_row(known.find_move(spec.name())?, known);
    let mut like = entry.clone();
    like.retain(|key, own| row.get(key).is_none_or(|other| other.to_string() != own.to_string()));
    let is_like =
        row.iter().all(|(key, _)| entry.contains_key(key)) && 2 * like.len() < entry.len();
    let mut short = table([("like", some(spec.name()))]);
    short.extend(like);
    is_like.then_some(short)
}

fn is_known(spec: &MoveSpec, known: &Content) -> bool {
    known.any_move(spec.name()).is_some_and(|row| *row == *spec)
}

pub fn move_row(spec: &MoveSpec, known: &Content) -> InlineTable {
    Scope::of(known).stated_move(spec)
}
