//! The move, roll or blow in hand: what rules ask about, and what they change.

use arrayvec::ArrayVec;

use crate::domain::chance::Die;
use crate::domain::engine::action::Id;
use crate::domain::engine::compiled::{
    CompiledPart, ConditionId, Conditions, ElementId, Guard, Nature, SaveId,
};
use crate::domain::model::moves::Edge;

#[derive(Debug, Clone, Default)]
pub struct Occasion<'a> {
    /// Whose move it is, and what kind.
    pub maker: Option<Id>,
    pub nature: Option<&'a Nature>,
    /// Whether something gives advantage, and disadvantage.
    pub edges: [bool; 2],
    pub denies_advantage: bool,
    pub roll: D20,
    /// The lowest critical die that a rule allows.
    pub crit_on: Option<i32>,
    pub critical: bool,
    /// All its damage is magical, or the save is against magic.
    pub magical: bool,
    pub save: Option<SaveId>,
    pub keeps_concentration: bool,
    /// What is being saved against, or inflicted.
    pub against: Conditions,
    /// What one who has fallen had until then.
    pub borne: Conditions,
    pub instead: Option<ConditionId>,
    /// A save halves the damage.
    pub halves: bool,
    pub evades: bool,
    pub fells: bool,
    /// Who is attacked in place of the one picked.
    pub stand_in: Option<Id>,
    pub is_rider: bool,
    pub is_maximal: bool,
    pub rolls_twice: bool,
    pub added: ArrayVec<&'a CompiledPart, 32>,
    pub percents: ArrayVec<u32, 16>,
    pub guards: ArrayVec<Guard, 64>,
    /// Those of its parts, once they are known; after the rolls, those that did anything.
    pub elements: Option<ArrayVec<ElementId, 48>>,
    pub damage: u32,
    /// What the target's defences turn into healing.
    pub absorbed: u32,
    /// The hit points that the damage took.
    pub lost: u32,
    pub stays_at: u32,
    /// What the moment was about has been turned, so no further rule is looked at.
    pub is_settled: bool,
}

/// An attack roll or a save. Before it is rolled, its numbers are what rules add.
#[derive(Debug, Clone, Copy, Default)]
pub struct D20 {
    pub die: Option<Die>,
    /// The edge that this die was rolled with.
    pub edge: Option<Edge>,
    pub is_attack: bool,
    pub bonus: i32,
    pub bonus_dice: i32,
    pub needed: i32,
    /// Whether it passes, if a rule has said so.
    pub verdict: Option<bool>,
}

impl<'a> Occasion<'a> {
    #[inline(always)]
    pub fn of(maker: Id, nature: &'a Nature) -> Self {
        Self {
            maker: Some(maker),
            nature: Some(nature),
            magical: nature.magical,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn edge(&self) -> Option<Edge> {
        match (self.edges[0] && !self.denies_advantage, self.edges[1]) {
            (true, false) => Some(Edge::Advantage),
            (false, true) => Some(Edge::Disadvantage),
            _ => None,
        }
    }

    pub fn elements(&self) -> &[ElementId] {
        match (&self.elements, self.nature) {
            (Some(known), _) => known,
            (None, Some(nature)) => &nature.elements,
            (None, None) => &[],
        }
    }

    pub fn note_element(&mut self, element: ElementId) {
        let elements = self.elements.get_or_insert_default();
        if !elements.contains(&element) {
            // There is room for every part of a blow and all that rules can add.
            let _ = elements.try_push(element);
        }
    }
}

impl D20 {
    /// The die that makes its total just what is needed.
    #[inline(always)]
    pub fn even(&self) -> i32 {
        self.needed - self.bonus - self.bonus_dice
    }

    /// The least die that passes, were `harder` more needed. An attack's 1 misses and its 20 hits.
    #[inline(always)]
    pub fn least(&self, harder: i32) -> i32 {
        let least = self.even() + harder;
        if self.is_attack { least.clamp(2, 20) } else { least }
    }

    /// How far its total is from what is needed, either way.
    pub fn margin(&self) -> Option<i32> {
        self.die.map(|die| (i32::from(die.kept) - self.even()).abs())
    }
}
