//! What the rules leave out of the stat blocks that a scenario's combatants came from.

use std::fmt;

use crate::domain::model::scenario::Scenario;

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct LeftOut<'a> {
    pub name: &'a str,
    pub left_out: &'a [String],
    /// Whether a stand-in makes up its damage.
    pub stand_in: bool,
}

impl Scenario {
    /// Each combatant that has anything left out, once.
    pub(crate) fn left_out(&self) -> Vec<LeftOut<'_>> {
        let mut all = Vec::new();
        for member in self.entries() {
            let (left_out, stand_in) = (&member.traits().left_out, member.has_stand_in());
            let own = LeftOut { name: member.name(), left_out, stand_in };
            if (stand_in || !left_out.is_empty()) && !all.contains(&own) {
                all.push(own);
            }
        }
        all
    }

    /// The caveat that goes with any figure about it, if there is one.
    pub(crate) fn left_out_note(&self) -> Option<String> {
        LeftOut::note(self.left_out())
    }
}

impl LeftOut<'_> {
    /// One sentence, which names each once.
    pub fn note(each: impl IntoIterator<Item = Self>) -> Option<String> {
        let mut all = Vec::new();
        for one in each {
            let told = one.to_string();
            all.extend((!all.contains(&told)).then_some(told));
        }
        (!all.is_empty()).then(|| format!("Left out of these odds: {}.", all.join("; ")))
    }
}

impl fmt::Display for LeftOut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what =
            if self.left_out.is_empty() { "the attack".into() } else { self.left_out.join(", ") };
        let stand_in = if self.stand_in { " (a stand-in makes up the damage)" } else { "" };
        write!(f, "{what} of {}{stand_in}", self.name)
    }
}
