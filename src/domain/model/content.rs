//! The classes, families, properties, armor presets, moves and conditions that names refer to.

use std::borrow::Cow;

use std::sync::Arc;

use crate::domain::classic::armor::{Armor, Property};
use crate::domain::classic::class::Class;
use crate::domain::model::combatants::Combatants;
use crate::domain::model::creature::{Creature, Family};
use crate::domain::model::d20::{Row, same_words};
use crate::domain::model::drawing::Drawing;
use crate::domain::model::move_set::MoveSet;
use crate::domain::model::moves::{BasicMove, Condition, MoveSpec};
use crate::domain::model::party::Party;
use crate::domain::model::spell::Spell;
use crate::domain::text::same_name;

/// The most aliases of a class, and the most types or weaknesses of a family.
pub const ROW_LIST_LIMIT: usize = 10;

/// The tables that give names their meaning.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Content {
    pub classes: Vec<Class>,
    pub families: Vec<Family>,
    pub properties: Vec<Property>,
    pub armors: Vec<Armor>,
    pub portraits: Vec<Arc<Drawing>>,
    /// The long tables are shared, since each file that is read starts from a copy.
    pub moves: Arc<Vec<MoveSpec>>,
    pub conditions: Vec<Condition>,
    pub combatants: Combatants,
    pub move_sets: Arc<Vec<MoveSet>>,
    /// Those of files. The bundled ones are read only when one is asked for.
    pub own_spells: Arc<Vec<Spell>>,
    /// The same of classes, feats and the like, for heroes with a level.
    pub d20_rows: Arc<Vec<Arc<Row>>>,
    /// No file has these as rows: they are the saved and the bundled ones.
    pub parties: Vec<Party>,
}

fn add_or_replace<T: Clone>(table: &mut Vec<T>, rows: &[T], name: fn(&T) -> &str) {
    for row in rows {
        match table.iter_mut().find(|old| same_name(name(old), name(row))) {
            Some(old) => *old = row.clone(),
            None => table.push(row.clone()),
        }
    }
}

fn add_to_shared<T: Clone>(table: &mut Arc<Vec<T>>, rows: &[T], name: fn(&T) -> &str) {
    if !rows.is_empty() {
        add_or_replace(Arc::make_mut(table), rows, name);
    }
}

impl Content {
    /// Adds the rows of `other`, each in place of any row of the same name.
    pub fn extend(&mut self, other: &Self) {
        add_or_replace(&mut self.classes, &other.classes, Class::name);
        add_or_replace(&mut self.families, &other.families, Family::name);
        add_or_replace(&mut self.properties, &other.properties, Property::name);
        add_or_replace(&mut self.armors, &other.armors, Armor::kind);
        add_or_replace(&mut self.portraits, &other.portraits, |drawing| &drawing.name);
        // A move inflicts whatever the name of its condition has come to mean.
        for new in &other.conditions {
            if let Some(old) = self.conditions.iter().find(|old| same_name(old.name(), new.name()))
            {
                let in_sets = Arc::make_mut(&mut self.move_sets)
                    .iter_mut()
                    .flat_map(|set| &mut set.traits.moves);
                let moves = Arc::make_mut(&mut self.moves).iter_mut().chain(in_sets.flatten());
                moves.for_each(|spec| spec.replace_condition(old, new));
            }
        }
        add_to_shared(&mut self.moves, &other.moves, MoveSpec::name);
        add_or_replace(&mut self.conditions, &other.conditions, Condition::name);
        self.combatants.extend(&other.combatants);
        add_to_shared(&mut self.move_sets, &other.move_sets, MoveSet::name);
        for new in other.d20_rows.iter() {
            let rows = Arc::make_mut(&mut self.d20_rows);
            let is_like = |old: &Row| old.kind == new.kind && old.head.edition == new.head.edition;
            rows.retain(|old| !is_like(old) || !same_words(old.name(), new.name()));
            rows.push(Arc::clone(new));
        }
        for new in other.own_spells.iter() {
            let spells = Arc::make_mut(&mut self.own_spells);
            spells.retain(|old| old.edition != new.edition || !old.is_called(&new.name));
            spells.push(new.clone());
        }
    }

    pub fn add_move(&mut self, spec: MoveSpec) {
        add_to_shared(&mut self.moves, &[spec], MoveSpec::name);
    }

    pub fn find_move(&self, name: &str) -> Option<&MoveSpec> {
        self.moves.iter().find(|spec| same_name(spec.name(), name))
    }

    /// The basic move or the row of this name.
    pub fn any_move(&self, name: &str) -> Option<Cow<'_, MoveSpec>> {
        let basic = BasicMove::named(name).map(|basic| Cow::Owned(basic.into()));
        basic.or_else(|| self.find_move(name).map(Cow::Borrowed))
    }

    pub fn condition(&self, name: &str) -> Option<&Condition> {
        self.conditions.iter().find(|condition| same_name(condition.name(), name))
    }

    /// A class's own name wins over another class's alias.
    pub fn class(&self, name: &str) -> Option<&Class> {
        let by_own_name = self.classes.iter().find(|class| same_name(&class.name, name));
        by_own_name.or_else(|| self.classes.iter().rfind(|class| class.answers_to(name)))
    }

    pub fn family(&self, name: &str) -> Option<&Family> {
        self.families.iter().find(|family| same_name(family.name(), name))
    }

    pub fn portrait(&self, name: &str) -> Option<&Arc<Drawing>> {
        self.portraits.iter().find(|drawing| same_name(&drawing.name, name))
    }

    pub fn party(&self, name: &str) -> Option<&Party> {
        self.parties.iter().find(|party| same_name(&party.name, name))
    }

    pub fn armor(&self, kind: &str) -> Option<&Armor> {
        self.armors.iter().find(|armor| same_name(armor.kind(), kind))
    }

    /// The property of this name, as it was typed. One that no table knows gives no cover.
    pub fn property(&self, name: &str) -> Property {
        let known = self.properties.iter().find(|property| same_name(&property.name, name));
        Property { name: name.trim().to_owned(), cover: known.map_or(0, Property::cover) }
    }

    pub fn families_weak_to<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Family> {
        self.families.iter().filter(move |family| family.find_weakness(name).is_some())
    }
}

impl Content {
    pub fn move_set(&self, name: &str) -> Option<&MoveSet> {
        self.move_sets.iter().find(|set| same_name(&set.name, name))
    }

    /// The sets that suit a class by its own name, a type, or a family's boss.
    pub fn move_sets_for(&self, whom: &str) -> Vec<&MoveSet> {
        self.move_sets.iter().filter(|set| same_name(&set.suits, whom)).collect()
    }

    /// The set of a creature's type, or for a boss of its family, whether or not it has that.
    pub fn signature(&self, creature: &Creature) -> Option<&MoveSet> {
        let whom = match creature.is_boss() {
            true => format!("{} boss", creature.family()?.name()),
            false => creature.kind()?.to_owned(),
        };
        self.move_sets_for(&whom).first().copied()
    }
}
