//! The stage of a battle: who stands on it, and what is happening there at one instant.

use super::parts::{Gauge, Tag};
use super::sprite::{Backdrop, Portrait};
use super::text::{Element, Text, Tone, Wordings};

#[derive(Debug, Clone, PartialEq)]
pub struct StageView {
    pub backdrop: Backdrop,
    /// The party, then the foes.
    pub sides: [Vec<Figure>; 2],
    /// Who acts, and who follows.
    pub order: Vec<Text>,
    pub beat: Option<Beat>,
    pub banner: Option<Banner>,
    /// How far each has come from its former station, from 0 to 1.
    pub shift: f32,
    /// Whether foes show their intents in this battle, and so need room above them.
    pub has_intents: bool,
    /// A word for a newcomer, in place of the order.
    pub hint: Option<Text>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Figure {
    pub id: usize,
    pub name: Wordings,
    /// What it has in common with its like. A crowd folds into one group of each.
    pub kind: Wordings,
    pub portrait: Portrait,
    /// Whether it is drawn larger than the rest.
    pub is_boss: bool,
    /// Whether it needs air above it.
    pub flies: bool,
    pub station: Station,
    pub former_station: Station,
    pub posture: Posture,
    pub gauge: Gauge,
    pub tags: Vec<Tag>,
    pub is_guarding: bool,
    pub attention: Option<Attention>,
    pub intent: Option<Intent>,
    /// Whether the selected move cannot get at it.
    pub is_beyond_reach: bool,
    /// What the selected move would do to it.
    pub prospect: Option<Text>,
}

/// Where a figure is on the field.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Station {
    pub is_back: bool,
    pub is_aloft: bool,
    /// Still to come, or gone. Only its place is kept.
    pub is_away: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Posture {
    Standing,
    Down,
    Dead,
}

/// Why the eye should go to a figure, the weightiest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attention {
    Acting,
    Aimed,
    Inspected,
}

/// What a foe will do on its next turn.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Intent {
    pub name: Wordings,
    /// Its damage or its healing, which is never cut.
    pub amount: Text,
    /// Leads the amount where the selected move alters it: what it would be, and an arrow.
    pub otherwise: Text,
    pub target: Wordings,
    /// Why it picks that one.
    pub why: Text,
    /// How likely it is to land.
    pub chance: Text,
    pub inflicts: Text,
    /// The figures that it threatens.
    pub threatened: Vec<usize>,
}

impl Intent {
    pub fn change(&self) -> Text {
        self.otherwise.clone().append(self.amount.clone())
    }

    /// All of it on one line.
    pub fn in_full(&self) -> Text {
        let (name, target) = (self.name.in_full(), self.target.in_full());
        let blow = Text::joined([name, self.change(), target, self.chance.clone()], " ");
        Text::joined([blow, self.inflicts.clone()], ", ")
    }
}

/// One move, or one step of a move, from its wind-up to its aftermath.
#[derive(Debug, Clone, PartialEq)]
pub struct Beat {
    pub actor: usize,
    pub title: Text,
    pub delivery: Delivery,
    pub element: Element,
    pub impacts: Vec<Impact>,
    /// From 0 to 1. At 1 all is still, and only the numbers are left.
    pub progress: f32,
}

impl Beat {
    /// The progress at which a move arrives.
    pub const IMPACT: f32 = 0.42;
}

/// How a move gets from its actor to its targets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    Lunge,
    Arrow,
    Bolt,
    Breath,
    /// It wells up around its target.
    Aura,
    /// Nobody moves: poison bites, or a wound closes.
    Unseen,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Impact {
    pub target: usize,
    pub reaction: Reaction,
    pub breaks_armor: bool,
    pub falls: bool,
    /// The number that floats up.
    pub number: Option<(Tone, Number)>,
    /// A word that goes with it, or in its place: "critical", "miss", "stunned".
    pub word: Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Number {
    Lost(u32),
    Gained(u32),
}

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Lost(amount) => write!(f, "-{amount}"),
            Self::Gained(amount) => write!(f, "+{amount}"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reaction {
    Flinch,
    /// A flinch from a critical hit, which shakes the stage.
    Reel,
    Block,
    Sidestep,
    Glow(Tone),
}

/// Words across the stage, at the start or the end.
#[derive(Debug, Clone, PartialEq)]
pub struct Banner {
    pub occasion: Occasion,
    pub title: String,
    pub tone: Tone,
    pub caption: Text,
    /// From 0 to 1.
    pub progress: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// The foes walk on.
    Arrival,
    /// This boss comes down on the stage.
    Entrance(usize),
    /// With the side that won, if one did.
    Ending(Option<usize>),
}
