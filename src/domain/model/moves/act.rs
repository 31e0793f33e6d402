//! What one move does to each of its targets.

use super::condition::Condition;
use super::damage::DamagePart;
use super::pool::PoolPoints;
use super::save::Save;
use crate::domain::dice::Dice;
use crate::domain::model::battlefield::{Range, Reposition};
use crate::domain::model::member::Member;
use crate::domain::model::words::words;

/// The `crit_on` of an attack that has no critical hits.
pub const NEVER_CRITICAL: u32 = 21;

/// A move that is neither basic nor made of steps. The fields are in the order of the rules.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Act {
    pub aim: Aim,
    pub targets: Targets,
    /// Unset, it reaches anyone.
    pub range: Option<Range>,
    /// It catches whoever stands near the one picked.
    pub area: bool,
    pub check: Check,
    pub damage: Vec<DamagePart>,
    pub exploits: Option<Exploit>,
    /// The percent of the hit points lost to `damage` that the actor regains.
    pub drain: u32,
    pub withers: Option<Withers>,
    pub heal: Option<Dice>,
    pub ward: Option<Dice>,
    /// The names of conditions.
    pub cures: Vec<String>,
    pub inflicts: Option<Infliction>,
    pub reposition: Option<Reposition>,
    pub rider: Option<Rider>,
    pub summons: Option<Summons>,
    /// A copy of the actor joins its side, and takes half of its hit points.
    pub splits: bool,
    /// The actor regains these once, whatever comes of the move, up to the pool's size.
    pub gains: Option<PoolPoints>,
    /// What it inflicts ends when the actor falls, loses its turns, makes another such move, or
    /// is hurt and fails a con save of 10 or half the damage.
    pub concentration: bool,
}

/// Whom a move is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Aim {
    /// An enemy who stands.
    #[default]
    Enemy,
    /// One of the actor's side, itself included.
    Ally,
    /// The actor.
    Itself,
    /// An enemy. When a rule makes the move, it is another than the rule's target.
    OtherEnemy,
}

words!(Aim: Enemy "enemy", Ally "ally", Itself "self", OtherEnemy "other enemy");

/// How many a move reaches: the one picked, and then the next in listed order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Targets {
    UpTo(u32),
    All,
}

impl Default for Targets {
    fn default() -> Self {
        Self::UpTo(1)
    }
}

/// What decides whether a move lands on an enemy.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Check {
    /// By percent, as Attack is avoided.
    #[default]
    Avoid,
    Sure,
    ToHit {
        bonus: i32,
        crit_on: u32,
    },
    Save(Save),
}

/// Those who join the maker's side.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Summons {
    pub creature: Box<Member>,
    pub count: u32,
}

/// An end that is counted in the turns of the one who inflicted a condition.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "they are the words of the files")]
pub enum Until {
    /// As its next turn starts.
    NextTurn,
    /// As that turn ends.
    EndOfNextTurn,
    /// As the present turn ends, whosever it is.
    EndOfTurn,
}

words!(Until: NextTurn "next turn", EndOfNextTurn "end of next turn", EndOfTurn "end of turn");

/// The move deals `percent` of its damage to a target that has the condition of this name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Exploit {
    pub condition: String,
    pub percent: u32,
}

/// The hit points that the target loses to `damage` cannot be regained until a long rest.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Withers {
    /// What spares it that.
    pub save: Option<Save>,
}

/// A condition, and how it ends.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Infliction {
    pub condition: Condition,
    /// How many of the bearer's turns it lasts, unless it has no end.
    pub turns: Option<u32>,
    pub until: Option<Until>,
    /// Whether repeating the save that it came with ends it.
    pub until_save: bool,
    /// A save that ends it, in place of that one. It then also ends when its inflicter falls.
    pub escape: Option<Save>,
    /// The condition that takes its place, and that no save ends.
    pub worsens: Option<(Worsening, Condition)>,
}

/// What makes a condition give way to a worse one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Worsening {
    /// The save that it came with fails by 5 or more.
    ByFive,
    /// That save is repeated, and fails again.
    SecondFailure,
}

impl Infliction {
    /// Its condition, and the one that may take its place.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        [&self.condition].into_iter().chain(self.worsens.iter().map(|(_, worse)| worse))
    }
}

impl From<Condition> for Infliction {
    /// With no end.
    fn from(condition: Condition) -> Self {
        Self { condition, turns: None, until: None, until_save: false, escape: None, worsens: None }
    }
}

/// A second blow on a target that the move landed on.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rider {
    pub save: Option<Save>,
    pub damage: Vec<DamagePart>,
    pub inflicts: Option<Infliction>,
}

impl Act {
    /// The saves that it and its rider ask for.
    pub fn saves(&self) -> impl Iterator<Item = &Save> {
        let own = if let Check::Save(save) = &self.check { Some(save) } else { None };
        own.into_iter().chain(self.rider.iter().flat_map(|rider| &rider.save))
    }

    /// What it and its rider inflict.
    pub fn inflictions(&self) -> impl Iterator<Item = &Infliction> {
        self.inflicts.iter().chain(self.rider.iter().flat_map(|rider| &rider.inflicts))
    }
}
