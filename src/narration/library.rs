//! A battle's log, for programs.

use super::{narrate, transcript};
use crate::domain::battle::{Battle, Turn};

impl Battle {
    /// The log so far, as `skirmish run` prints it. Its wording may change between releases.
    ///
    /// ```
    /// let mut battle = skirmish::Battle::new(&skirmish::Scenario::bundled("dragon-duel").unwrap(), 7);
    /// battle.play_to_end();
    /// assert!(battle.log().last().unwrap().contains(" in round "));
    /// ```
    pub fn log(&self) -> Vec<String> {
        transcript(self).map(|line| line.to_string()).collect()
    }

    /// The sentences that tell one of its turns.
    pub fn narrate(&self, turn: &Turn) -> Vec<String> {
        let lines = self
            .details_in(turn.number() - 1..turn.number())
            .flat_map(|it| narrate(self.cast(), &it));
        lines.map(|line| line.spans.into_iter().map(|(_, words)| words).collect()).collect()
    }
}
