//! Who hears of effects, and what it may be asked.

use super::Effect;
use crate::domain::engine::action::Id;
use crate::domain::engine::compiled::RuleId;

/// What a player is asked before a rule spends something.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Question {
    pub who: Id,
    pub rule: RuleId,
    /// That of the slot that it would take, or 0.
    pub level: u8,
    /// Whom the moment is about, and its other party.
    pub subject: Id,
    pub other: Option<Id>,
    /// The total of the d20 in hand, and what it needs.
    pub roll: Option<(i32, i32)>,
    /// The damage in hand, once it is known.
    pub damage: u32,
    pub critical: bool,
    /// What automatic play would answer.
    pub is_advised: bool,
}

/// Hears of each effect just before it is applied.
pub trait Sink {
    fn record(&mut self, effect: &Effect);

    /// Whether a player agrees to a rule's price. Without an answer, automatic play decides.
    #[inline(always)]
    fn answer(&mut self, _: &Question) -> Option<bool> {
        None
    }
}

impl Sink for () {
    #[inline(always)]
    fn record(&mut self, _: &Effect) {}
}

impl Sink for &mut dyn Sink {
    fn record(&mut self, effect: &Effect) {
        (**self).record(effect);
    }

    fn answer(&mut self, question: &Question) -> Option<bool> {
        (**self).answer(question)
    }
}

impl Sink for Vec<Effect> {
    fn record(&mut self, effect: &Effect) {
        self.push(*effect);
    }
}
