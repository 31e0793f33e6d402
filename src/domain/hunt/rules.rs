//! What `assets/hunt.toml` says.

use std::ops::RangeInclusive;

use super::quarry::Rank;
use super::reward::Reward;
use crate::domain::creature::Family;
use crate::domain::player::Player;
use crate::domain::traits::Traits;

/// Everything from which a hunt is rolled.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rules {
    pub terms: Terms,
    pub kits: Vec<Kit>,
    /// The last is the boss's.
    pub nights: Vec<NightRules>,
    pub ranks: Vec<RankRules>,
    pub family_rules: Vec<FamilyRules>,
    /// The soak of the hero against whom threat is reckoned.
    pub reference_soak: u32,
    /// On how many nights the hardest quarry holds the boss's weakness.
    pub bane_nights: u32,
}

/// The rules that still count once the trail is rolled.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Terms {
    /// The round after which a quarry escapes.
    pub dawn: u32,
    pub points_per_night: u32,
    pub points_per_hit_point: u32,
}

/// What a hero of one class sets out with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Kit {
    /// Its name is for those who give none.
    pub hero: Player,
    /// How the class plays, in a line.
    pub blurb: String,
}

/// One point of the curve.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NightRules {
    /// One quarry of each, from the easiest up.
    pub ranks: Vec<Rank>,
    pub threat: u32,
    pub bounty: u32,
    /// Scales the amounts of its rewards.
    pub reward_percent: u32,
    /// Of a quarry's creatures together.
    pub health: RangeInclusive<u32>,
    /// The sizes of pack to draw from.
    pub packs: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RankRules {
    pub rank: Rank,
    pub threat_percent: u32,
    pub bounty_percent: u32,
    /// One that every quarry of this rank offers.
    pub sure_reward: Option<Reward>,
    /// The rewards to draw from, besides charms.
    pub rewards: Vec<Reward>,
}

/// How the quarries of one family fight, and what they are called.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FamilyRules {
    pub family: Family,
    /// Those of each of its creatures.
    pub traits: Traits,
    /// The least damage of a creature whose weapon is lowered.
    pub least_blow: u32,
    pub loners: Vec<String>,
    pub packs: Vec<String>,
    pub bosses: Vec<String>,
}

impl Kit {
    pub fn class_name(&self) -> &str {
        self.hero.fighter().class().name()
    }
}

impl Rules {
    /// The kit of the class of this name or alias.
    pub fn kit(&self, class: &str) -> Option<&Kit> {
        self.kits.iter().find(|kit| kit.hero.fighter().class().answers_to(class))
    }

    pub(super) fn rank(&self, rank: Rank) -> Option<&RankRules> {
        self.ranks.iter().find(|rules| rules.rank == rank)
    }
}
