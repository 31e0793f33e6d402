use crate::domain::text::same_name;

/// The family of creatures that have only health and damage.
pub const OTHER_FAMILY: &str = "Other";

/// Zombies, vampires, monsters, witches or a family of the user's: one row of data.
///
/// ```
/// let zombie = skirmish::Family::named("zombie").unwrap();
/// assert!(zombie.types().eq(["Chemical", "Radiation", "Parasite"]));
/// assert_eq!(zombie.weapon(), "Cricket Bat");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Family {
    pub(crate) name: String,
    /// Never empty. A type's tier is its place here, counted from 1.
    pub(crate) kinds: Vec<Kind>,
    /// Never empty.
    pub(crate) weaknesses: Vec<String>,
    pub(crate) weapon: String,
    /// Whether one is called by its type alone: a Dragon, not a Dragon Monster.
    pub(crate) named_by_type: bool,
}

/// A type of creature within a family.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Kind {
    pub name: String,
    /// What a single one is called: a Dragon, of the type Dragons.
    pub singular: String,
}

impl Family {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its types, from tier 1 up.
    pub fn types(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().map(|kind| kind.name.as_str())
    }

    /// The weaknesses that one of its creatures may have.
    pub fn weaknesses(&self) -> impl Iterator<Item = &str> {
        self.weaknesses.iter().map(String::as_str)
    }

    /// The name of its weapon.
    pub fn weapon(&self) -> &str {
        &self.weapon
    }

    pub(crate) fn find_kind(&self, name: &str) -> Option<usize> {
        let matches = |kind: &Kind| same_name(&kind.name, name) || same_name(&kind.singular, name);
        self.kinds.iter().position(matches)
    }

    pub(crate) fn find_weakness(&self, name: &str) -> Option<usize> {
        self.weaknesses().position(|weakness| same_name(weakness, name))
    }

    /// `Parasite Zombie`, `Dragon`, or only the family where the type is still to be rolled.
    pub(crate) fn title(&self, kind: Option<usize>) -> String {
        match kind.map(|kind| &self.kinds[kind].singular) {
            Some(singular) if self.named_by_type => singular.clone(),
            Some(singular) => format!("{singular} {}", self.name),
            None => self.name.clone(),
        }
    }

    /// What a creature without a name of its own is called.
    pub(crate) fn call(&self, kind: Option<usize>) -> &str {
        match kind {
            Some(kind) if self.named_by_type => &self.kinds[kind].singular,
            _ => &self.name,
        }
    }
}
