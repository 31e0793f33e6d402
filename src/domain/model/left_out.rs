//! What the rules leave out of the stat blocks that a scenario's combatants came from.

use crate::domain::model::scenario::Scenario;

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct LeftOut<'a> {
    pub name: &'a str,
    pub left_out: &'a [String],
}

impl Scenario {
    /// Each combatant that has anything left out, once.
    pub(crate) fn left_out(&self) -> Vec<LeftOut<'_>> {
        let mut all = Vec::new();
        for member in self.entries() {
            let own = LeftOut { name: member.name(), left_out: &member.traits().left_out };
            if !own.left_out.is_empty() && !all.contains(&own) {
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
            let told = format!("{} of {}", one.left_out.join(", "), one.name);
            all.extend((!all.contains(&told)).then_some(told));
        }
        (!all.is_empty()).then(|| format!("Left out of these odds: {}.", all.join("; ")))
    }
}
