//! Heroes and creatures that are stated once, to be named in many scenarios.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::domain::model::member::Member;
use crate::domain::text::fold;

/// The `[[combatant]]` rows, by name. There may be thousands, so copies share them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Combatants(Arc<BTreeMap<String, Arc<Member>>>);

impl Combatants {
    pub fn get(&self, name: &str) -> Option<&Member> {
        self.0.get(&fold(name)).map(Arc::as_ref)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Member> {
        self.0.values().map(Arc::as_ref)
    }

    /// Adds it in place of any of the same name.
    pub fn insert(&mut self, member: Member) {
        Arc::make_mut(&mut self.0).insert(fold(member.name()), member.into());
    }

    pub fn extend(&mut self, other: &Self) {
        if self.0.is_empty() {
            self.clone_from(other);
        } else if !other.0.is_empty() {
            Arc::make_mut(&mut self.0).extend(BTreeMap::clone(&other.0));
        }
    }
}
