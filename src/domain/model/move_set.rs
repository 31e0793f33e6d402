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
    /// Only its moves, pools, target and regeneration count.
    pub traits: Traits,
}

impl MoveSet {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Replaces the moves and the pools, and whatever else the set states.
    pub fn give_to(&self, traits: &mut Traits) {
        let own = self.traits.clone();
        (traits.moves, traits.pools) = (own.moves, own.pools);
        traits.target = own.target.or(traits.target);
        if own.regeneration > 0 {
            traits.regeneration = own.regeneration;
            traits.regeneration_stopped_by = own.regeneration_stopped_by;
        }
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
