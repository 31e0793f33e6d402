//! An event in its place in a battle.

use std::ops::Range;

use crate::domain::engine::{Action, Effect, Id, Lineup, State, Status};

/// One turn of a battle, or one part of it.
///
/// A turn comes in parts where its actor has something to see before it chooses: what death saves,
/// regeneration and harm did, then its quick move, and then the rest. The start of a later wave is
/// a part of its own too.
///
/// ```
/// use skirmish::{Battle, Scenario};
///
/// let mut battle = Battle::new(&Scenario::bundled("dragon-duel").unwrap(), 7);
/// let turn = battle.play_turn().unwrap();
/// assert_eq!((turn.number(), turn.round()), (1, 1));
/// assert!(["Fred", "Dragon"].contains(&battle.name(turn.actor()).unwrap()));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    pub(crate) number: usize,
    pub(crate) round: u32,
    pub(crate) actor: Id,
    pub(crate) action: Option<Action>,
    damage: u32,
    avoided: bool,
    killed: bool,
}

/// What a battle keeps of a turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    /// At the start of a wave, it is the first of the party.
    pub actor: Id,
    /// None where nothing was chosen.
    pub action: Option<Action>,
    /// Places among the battle's effects.
    pub(super) effects: Range<usize>,
}

/// A turn with each of its effects.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TurnDetail {
    pub turn: Turn,
    /// The wave at its end, from 0.
    pub wave: u8,
    pub changes: Vec<Change>,
    /// Why the actor's tactic makes this choice.
    pub reason: Option<crate::domain::tactics::Reason>,
}

/// An effect, and how its subject stood before and after it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Change {
    pub effect: Effect,
    pub before: Status,
    pub after: Status,
    /// Of a condition that it inflicts.
    pub stacks: u32,
}

impl Event {
    pub(super) fn actor_in(before: &State) -> Id {
        if before.is_fighting() { before.actor() } else { Id(0) }
    }

    /// The one that it was aimed at.
    pub fn target(&self) -> Option<Id> {
        self.action?.target()
    }
}

impl Change {
    /// Applies `effect` to `state`.
    pub fn of(effect: Effect, lineup: &Lineup, state: &mut State) -> Self {
        let status = |state: &State| effect.subject().map(|id| state[id]).unwrap_or_default();
        let before = status(state);
        state.apply(lineup, &effect);
        let stacks = match effect {
            Effect::Inflicted { who, condition, .. } => state.stacks(lineup, who, condition),
            _ => 0,
        };
        Self { effect, before, after: status(state), stacks }
    }
}

impl Turn {
    /// `after` is the state that `effects` led to.
    pub(super) fn of(
        number: usize,
        round: u32,
        event: &Event,
        effects: &[Effect],
        after: &State,
    ) -> Self {
        let Event { actor, action, .. } = *event;
        let own = || effects.iter().filter(|effect| effect.striker().is_none_or(|id| id == actor));
        let blows = own().filter_map(|effect| match effect {
            Effect::Damage(damage) => Some(damage),
            _ => None,
        });
        let mut rolls = own().filter_map(Effect::lands).peekable();
        let avoided = rolls.peek().is_some() && !rolls.any(|lands| lands);
        let damage = blows.clone().fold(0, |sum: u32, blow| sum.saturating_add(blow.amount));
        let killed = blows.clone().any(|blow| !after[blow.target].is_alive());
        let round = if effects.first() == Some(&Effect::WaveBegan) { after.round() } else { round };
        Self { number, round, actor, action, damage, avoided, killed }
    }

    /// Its number in the battle, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Its round, from 1, counting those of earlier waves.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Who acted: a place among the combatants, counted from 0, the party first.
    pub fn actor(&self) -> usize {
        self.actor.index()
    }

    /// The place of the one that it was aimed at.
    pub fn target(&self) -> Option<usize> {
        self.action?.target().map(Id::index)
    }

    /// The damage that the actor dealt, even where that is more than its targets had left.
    pub fn damage(&self) -> u32 {
        self.damage
    }

    /// Whether it had to be rolled for, and every blow of it was avoided or saved against.
    pub fn avoided(&self) -> bool {
        self.avoided
    }

    /// Whether it killed one of its targets.
    pub fn killed(&self) -> bool {
        self.killed
    }
}

/// What one combatant dealt and took.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub dealt: u64,
    pub taken: u64,
}
