//! What a first battle by hand teaches: one hint at each choice, and none of them twice.

use super::BattleScreen;
use crate::app::context::Context;
use crate::storage::Preferences;

const HINTS: [&str; 4] = [
    "Choose a move with the arrows, and make it with Enter.",
    "Over each foe: its next move, the damage, and whom it will strike.",
    "Guard halves damage. Select it, and watch the foes' numbers fall.",
    "c asks the coach for the best move. i explains any word or number.",
];

impl BattleScreen {
    pub(super) fn hint(&self) -> Option<&'static str> {
        self.chooser().filter(|_| !self.preferences.compact)?;
        HINTS.get(self.preferences.hints_seen as usize).copied()
    }

    /// For when a choice is made under a hint.
    pub(super) fn retire_hint(&mut self, cx: &mut Context<'_, Self>) {
        if self.hint().is_some() {
            let hints_seen = self.preferences.hints_seen + 1;
            cx.prefer(Preferences { hints_seen, ..self.preferences });
        }
    }
}
