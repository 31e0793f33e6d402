//! Asking a player in the middle of a turn. The turn is played again with each answer, on the same dice.

use super::turn::Change;
use crate::domain::engine::{Effect, Id, Question, Sink, State};

/// A turn that waits for an answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pending {
    pub question: Question,
    /// What has happened in the turn up to it, and where that has led.
    pub changes: Vec<Change>,
    pub state: State,
}

pub(super) struct Answering<'a> {
    pub effects: &'a mut Vec<Effect>,
    pub by_hand: &'a dyn Fn(Id) -> bool,
    pub answers: &'a [bool],
    /// The first question that had no answer, and how many effects there were by then.
    pub unanswered: Option<(Question, usize)>,
}

impl Sink for Answering<'_> {
    fn record(&mut self, effect: &Effect) {
        self.effects.push(*effect);
    }

    fn answer(&mut self, question: &Question) -> Option<bool> {
        if !(self.by_hand)(question.who) {
            return None;
        }
        let answer = self.answers.split_off_first().copied();
        if answer.is_none() {
            self.unanswered.get_or_insert((*question, self.effects.len()));
        }
        answer
    }
}
