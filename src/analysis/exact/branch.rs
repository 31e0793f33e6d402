//! One event, played down one of its branches.

use crate::domain::engine::{
    Action, Branches, Effect, Id, Lineup, Sink, State, play_basic, play_full,
};

/// The damage of one branch.
pub struct Dealt {
    pub actor: Id,
    pub by_actor: u64,
    pub by_others: Vec<(Id, u32)>,
}

impl Sink for Dealt {
    #[inline(always)]
    fn record(&mut self, effect: &Effect) {
        match effect.dealt() {
            Some((actor, amount)) if actor == self.actor => self.by_actor += u64::from(amount),
            Some(dealt) => self.by_others.push(dealt),
            None => {}
        }
    }
}

#[inline(never)]
pub fn play_branch(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    branches: &mut Branches,
    dealt: &mut Dealt,
) {
    if lineup.is_basic() {
        play_basic(lineup, state, choice, branches, dealt);
    } else {
        play_full(lineup, state, choice, branches, dealt);
    }
}

impl Dealt {
    pub fn by(actor: Id) -> Self {
        Self { actor, by_actor: 0, by_others: Vec::new() }
    }
}
