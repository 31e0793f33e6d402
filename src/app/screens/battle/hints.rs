//! What a first battle by hand teaches: one hint at each choice, and none of them twice.

use super::BattleScreen;
use crate::app::context::Context;
use crate::domain::engine::Action;
use crate::storage::Preferences;

impl BattleScreen {
    pub(super) fn hint(&self) -> Option<&'static str> {
        self.chooser().filter(|_| !self.preferences.compact)?;
        let can_guard = self.hand.rows.iter().any(|row| row.action == Some(Action::Guard));
        Some(match self.preferences.hints_seen {
            0 => "Choose a move with the arrows, and make it with Enter.",
            1 => "Over each foe: its next move, the damage, and whom it will strike.",
            2 if can_guard => "Guard halves damage. Select it, and watch the foes' numbers fall.",
            2 => "The foes' numbers are those that would follow the selected move.",
            3 if self.hand.has_coach() => {
                "The star is the coach's pick. i explains any word or number."
            }
            3 if self.hunt.is_some() => {
                "i explains any word or number. c asks the coach, and marks the score."
            }
            3 => "c asks the coach for the best move. i explains any word or number.",
            _ => return None,
        })
    }

    /// For when a choice is made under a hint.
    pub(super) fn retire_hint(&mut self, cx: &mut Context<'_, Self>) {
        if self.hint().is_some() {
            let hints_seen = self.preferences.hints_seen + 1;
            cx.prefer(Preferences { hints_seen, ..self.preferences });
        }
    }
}
