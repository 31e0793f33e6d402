//! Which definitions a file needs as rows, so that it opens on its own.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::domain::classic::armor::Property;
use crate::domain::classic::class::Class;
use crate::domain::model::content::Content;
use crate::domain::model::creature::Family;
use crate::domain::model::member::Member;
use crate::domain::model::moves::{BasicMove, Condition, MoveKind, MoveSpec, Step};
use crate::domain::schema::keys::{MOVE, TRAITS};
use crate::domain::text::fold;
use crate::storage::read::TABLE_LIMIT;

/// The first definition under each name that `members` and the moves `kept` use and `base` lacks.
pub fn needed(members: &[&Member], kept: &[MoveSpec], base: &Content) -> Content {
    let heroes = || members.iter().filter_map(|member| member.hero());
    let classes = heroes().map(|hero| hero.fighter().class()).filter(|class| !class.is_none());
    let families = members.iter().filter_map(|member| member.creature()?.family());
    let properties = heroes().flat_map(|hero| hero.armor().properties());
    let drawings = members.iter().filter_map(|it| it.traits().portrait.as_ref()?.drawing());
    let listed = Vec::from_iter(members.iter().flat_map(|it| it.traits().moves.iter().flatten()));
    let mut tables = Content {
        classes: custom(classes, Class::name, |row| base.class(row.name()) == Some(row)),
        families: custom(families, Family::name, |row| base.family(row.name()) == Some(row)),
        properties: custom(properties, Property::name, |row| base.property(row.name()) == *row),
        portraits: custom(drawings, |it| &it.name, |row| base.portrait(&row.name) == Some(row)),
        conditions: conditions(members, kept, base),
        ..Content::default()
    };
    // A row of conditions changes what the moves of `base` inflict.
    let mut base = base.clone();
    base.extend(&tables);
    tables.moves =
        custom(shared(&listed), MoveSpec::name, |row| base.find_move(row.name()) == Some(row))
            .into();
    // A row cannot name a step that, among rows, is basic or has steps too.
    base.extend(&tables);
    let can_be_step =
        |step: &Step| base.any_move(step.name()).is_none_or(|it| it.check_as_step().is_ok());
    Arc::make_mut(&mut tables.moves).retain(|row| match &row.kind {
        MoveKind::Steps(steps) => steps.iter().all(can_be_step),
        _ => true,
    });
    tables
}

fn custom<'a, T: Clone + 'a>(
    used: impl Iterator<Item = &'a T>,
    name: fn(&T) -> &str,
    is_in_base: impl Fn(&T) -> bool,
) -> Vec<T> {
    let mut seen = FxHashSet::default();
    let custom = used.filter(|row| seen.insert(fold(name(row))) && !is_in_base(row));
    custom.take(TABLE_LIMIT).cloned().collect()
}

/// A condition that is only asked about or cured gets a row with no more than its name.
fn conditions(members: &[&Member], kept: &[MoveSpec], base: &Content) -> Vec<Condition> {
    let of_members = members.iter().map(|member| TRAITS.conditions_in(member.traits()));
    let (held, named): (Vec<_>, Vec<_>) =
        of_members.chain(kept.iter().map(|spec| MOVE.conditions_in(spec))).unzip();
    let bare = named.into_iter().flatten().filter(|name| base.condition(name).is_none());
    let bare = Vec::from_iter(bare.map(Condition::new));
    let used = held.iter().flatten().chain(&bare);
    custom(used, Condition::name, |row| base.condition(row.name()) == Some(row))
}

/// The moves that are steps without being listed, and those that are listed more than once.
fn shared<'a>(listed: &[&'a MoveSpec]) -> impl Iterator<Item = &'a MoveSpec> {
    let mut first = FxHashMap::default();
    let repeated = listed.iter().filter_map(move |spec| {
        let earlier: Option<&MoveSpec> = first.get(spec.name()).copied();
        first.entry(spec.name()).or_insert(*spec);
        earlier.filter(|earlier| earlier.kind == spec.kind)
    });
    let steps = listed.iter().flat_map(|spec| spec.with_rows().skip(1));
    // Among rows, the name of a move that a rule makes could mean another.
    let makes_nothing = |spec: &&MoveSpec| spec.rules.iter().all(|rule| rule.makes.is_none());
    steps.chain(repeated).filter(makes_nothing).filter(|it| BasicMove::named(it.name()).is_none())
}
