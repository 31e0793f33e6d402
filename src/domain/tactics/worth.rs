//! What each move and condition of a wave comes to against each kind of combatant there.

use super::trial::{Mark, Means};
use crate::domain::engine::{Action, CompiledMove, Id, Slot};

/// The figures of one wave. A group is all the copies of one member.
#[derive(Debug, Default)]
pub struct Worths {
    /// By id.
    pub(super) group_of: Vec<u16>,
    pub(super) groups: Vec<Group>,
    /// The conditions that hold their bearer only until it is hurt.
    pub end_if_hurt: crate::domain::engine::Conditions,
    /// The threat of each side with all of it standing.
    pub full_threat: [f32; 2],
    /// By side: all of it goes down its lists, so that its next blows can be told.
    pub is_foreseen: [bool; 2],
}

#[derive(Debug, Default)]
pub struct Group {
    pub first: Id,
    /// Not counting reserves.
    pub count: f32,
    pub options: Vec<Known>,
    /// The damage a round of its best move that has no limit, and that move's slot.
    pub steady: f32,
    pub staple: Option<Slot>,
    /// What its best limited move adds to that while it is ready.
    pub burst: Option<(Slot, f32)>,
    /// What it does in a round beyond its moves: legendary actions and auras.
    pub besides: f32,
    /// The damage a round that the whole other side can deal to it.
    pub intake: f32,
    pub supports: bool,
    /// The share of its staple's damage that is left when it is out of its own rank.
    pub displaced: f32,
    /// By pool: the damage that a point buys, for a pool that moves can fill again.
    pub point_worth: Vec<f32>,
}

/// A move that can be chosen.
#[derive(Debug, Default)]
pub struct Known {
    pub slot: Slot,
    pub is_quick: bool,
    /// At its least price and then at each larger one, by the group of its target.
    pub yields: Vec<Vec<Yield>>,
    /// Of a quick move: the main moves that a rule forbids after it.
    pub bars: Vec<Slot>,
}

/// What a move does to one target.
#[derive(Debug, Clone, Default)]
pub struct Yield {
    pub means: Means,
    pub sways: Vec<(Mark, Sway)>,
}

/// What a condition changes of each round of its bearer.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sway {
    /// In the damage that it deals: as an amount, and as a share.
    pub output: f32,
    pub output_share: f32,
    /// In the damage that it takes from blows, as a share.
    pub intake_share: f32,
    pub harm: f32,
    /// What it does to each enemy.
    pub aura: f32,
    pub ends_if_hurt: bool,
}

impl Group {
    /// The share of its usual damage that it deals, in its own rank or out of it.
    #[inline]
    pub fn share_from(&self, is_in_place: bool) -> f32 {
        if is_in_place { 1.0 } else { self.displaced }
    }

    /// Its damage a round, with or without its best limited move.
    #[inline]
    pub fn threat(&self, has_burst: bool) -> f32 {
        self.steady + self.besides + self.burst.filter(|_| has_burst).map_or(0.0, |it| it.1)
    }
}

impl Worths {
    #[inline]
    pub fn place(&self, id: Id) -> usize {
        self.group_of[id.index()].into()
    }

    #[inline]
    pub fn group(&self, id: Id) -> &Group {
        &self.groups[self.place(id)]
    }
}

/// How `own`, in `slot`, is chosen.
pub fn action_of(own: &CompiledMove, slot: Slot, target: Id) -> Action {
    own.basic.map_or(Action::Own { index: slot, target }, |basic| Action::of_basic(basic, target))
}
