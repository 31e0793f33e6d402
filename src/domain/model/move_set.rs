//! Moves that belong together: a build of a class, or the signature of a type of creature.

use crate::domain::model::traits::Traits;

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
