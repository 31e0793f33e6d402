//! Moves that belong together: a build of a class, or the signature of a type of creature.

use crate::domain::model::content::Content;
use crate::domain::model::creature::Creature;
use crate::domain::model::traits::Traits;
use crate::domain::text::same_name;

/// A row of content. Nobody has it until a file or a form asks for it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MoveSet {
    pub name: String,
    /// A class, a type, or a family's boss, as in `Zombie boss`.
    pub suits: String,
    /// How it plays, and how to beat it. Either may be empty.
    pub about: String,
    pub counter: String,
    /// Only those that it states count.
    pub traits: Traits,
}

impl MoveSet {
    pub fn name(&self) -> &str {
        &self.name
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
