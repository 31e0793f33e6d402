//! Rolls creatures that are about as dangerous as the curve asks, with no battle played.

use std::ops::RangeInclusive;

use super::rules::FamilyRules;
use crate::domain::chance::{Chance, Roller};
use crate::domain::class::Blow;
use crate::domain::creature::{Creature, CreatureSpec, STRENGTH, Stated, Stats};

/// So many packs are rolled, and the one nearest the threat is kept.
const CANDIDATES: usize = 48;
/// The damage in a round of the hero against whom threat is reckoned.
const REFERENCE_DAMAGE: u32 = 8;
/// How far a pack of several may overshoot the threat.
const MOST_THREAT_PERCENT: u64 = 115;

/// What a pack must be.
pub struct Order<'a> {
    pub family_rules: &'a FamilyRules,
    /// The most creatures that it may have.
    pub count: u32,
    pub is_boss: bool,
    /// Of all its creatures together.
    pub health: RangeInclusive<u32>,
    /// The damage that it should deal to the reference hero before it dies.
    pub threat: u32,
    pub reference_soak: u32,
}

/// From the frailest up, which is the order in which automatic play slays them.
type Pack = Vec<(Stats, u32)>;

impl Order<'_> {
    /// A pack that would be far too dangerous loses creatures until it is not.
    pub fn roll(&self, roller: &mut Roller) -> Vec<Creature> {
        let weakness = roller.below(self.family_rules.family.weaknesses.len() as u32) as usize;
        let threat = u64::from(self.threat);
        let mut pack = Pack::new();
        for count in (1..=self.count).rev() {
            let candidates = (0..CANDIDATES).map(|_| self.candidate(count, weakness, roller));
            pack = candidates.min_by_key(|it| self.threat(it).abs_diff(threat)).unwrap_or_default();
            if 100 * self.threat(&pack) <= MOST_THREAT_PERCENT * threat {
                break;
            }
        }
        let mut spec = CreatureSpec::new(self.family_rules.family.clone());
        spec.traits = self.family_rules.traits.clone();
        let creature = |(stats, health)| Creature::from_roll(&spec, Some(stats), health);
        pack.into_iter().map(creature).collect()
    }

    fn candidate(&self, count: u32, weakness: usize, roller: &mut Roller) -> Pack {
        let (least, most) = (self.health.start() / count, self.health.end() / count);
        let mut pack: Pack = (0..count)
            .map(|_| (self.stats(weakness, roller), least + roller.below(most - least + 1)))
            .map(|(stats, health)| (stats, health.max(1)))
            .collect();
        pack.sort_by_key(|(_, health)| *health);
        pack
    }

    /// A raised weapon always means something, and a lowered one deals the family's least blow.
    fn stats(&self, weakness: usize, roller: &mut Roller) -> Stats {
        let strongest = *STRENGTH.end();
        let weapon = if self.is_boss || roller.percent(70) { strongest } else { strongest - 1 };
        let stated = Stated {
            weakness: Some(weakness),
            weapon_strength: Some(weapon),
            boss: Some(self.is_boss),
            ..Stated::default()
        };
        let mut stats = stated.roll(&self.family_rules.family, roller);
        while stats.damage(Blow::Plain) < self.family_rules.least_blow {
            if stats.attack_strength < strongest {
                stats.attack_strength += 1;
            } else if stats.kind + 1 < self.family_rules.family.kinds.len() {
                stats.kind += 1;
            } else {
                break;
            }
        }
        stats
    }

    /// Each creature's mean damage in a round, times the rounds that it lives. Whole numbers keep
    /// it portable.
    fn threat(&self, pack: &Pack) -> u64 {
        let traits = &self.family_rules.traits;
        let dealt = u64::from(REFERENCE_DAMAGE.saturating_sub(traits.soak));
        let mut hundredths_of_rounds = 0;
        let mut total = 0;
        for (stats, health) in pack {
            let landed = dealt * u64::from(100_u32.saturating_sub(stats.cover() + traits.dodge));
            hundredths_of_rounds += u64::from(*health) * 100 * 100 / landed.max(1);
            let blow = |blow| self.hundredths_taken(stats.damage(blow));
            total += (blow(Blow::Plain) + blow(Blow::Strong)) * hundredths_of_rounds;
        }
        total * u64::from(traits.actions) / (2 * 100 * 100)
    }

    /// What the reference hero takes from a blow, on average over criticals.
    fn hundredths_taken(&self, damage: u32) -> u64 {
        let taken = |damage: u32| damage.saturating_sub(self.reference_soak);
        let critical = self.family_rules.traits.critical;
        u64::from((100 - critical) * taken(damage) + critical * taken(2 * damage))
    }
}
