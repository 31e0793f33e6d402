//! Rolls creatures that are about as dangerous as the curve asks, with no battle played.

use std::ops::RangeInclusive;

use crate::domain::chance::{Chance, Roller};
use crate::domain::class::Blow;
use crate::domain::creature::{Creature, CreatureSpec, Family, STRENGTH, Stated, Stats};

/// So many packs are rolled, and the one nearest the threat is kept.
const CANDIDATES: usize = 48;
/// The damage in a round of the hero against whom threat is reckoned.
const REFERENCE_DAMAGE: u64 = 8;

/// What a pack must be.
pub struct Order<'a> {
    pub family: &'a Family,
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
    pub fn roll(&self, roller: &mut Roller) -> Vec<Creature> {
        let weakness = roller.below(self.family.weaknesses.len() as u32) as usize;
        let candidates = (0..CANDIDATES).map(|_| self.candidate(weakness, roller));
        let nearest = candidates.min_by_key(|pack| self.threat(pack).abs_diff(self.threat.into()));
        let spec = CreatureSpec::new(self.family.clone());
        let creature = |(stats, health)| Creature::from_roll(&spec, Some(stats), health);
        nearest.into_iter().flatten().map(creature).collect()
    }

    fn candidate(&self, weakness: usize, roller: &mut Roller) -> Pack {
        let (least, most) = (self.health.start() / self.count, self.health.end() / self.count);
        let mut pack: Pack = (0..self.count)
            .map(|_| (self.stats(weakness, roller), least + roller.below(most - least + 1)))
            .map(|(stats, health)| (stats, health.max(1)))
            .collect();
        pack.sort_by_key(|(_, health)| *health);
        pack
    }

    /// A raised weapon always means something, and always gets through the reference soak.
    fn stats(&self, weakness: usize, roller: &mut Roller) -> Stats {
        let strongest = *STRENGTH.end();
        let weapon = if self.is_boss || roller.percent(70) { strongest } else { strongest - 1 };
        let stated = Stated {
            weakness: Some(weakness),
            weapon_strength: Some(weapon),
            boss: Some(self.is_boss),
            ..Stated::default()
        };
        let mut stats = stated.roll(self.family, roller);
        while stats.damage(Blow::Strong) <= 2 * self.reference_soak
            && stats.attack_strength < strongest
        {
            stats.attack_strength += 1;
        }
        stats
    }

    /// Each creature's mean blow, times the rounds that it lives. Whole numbers keep it portable.
    fn threat(&self, pack: &Pack) -> u64 {
        let mut hundredths_of_rounds = 0;
        let mut total = 0;
        for (stats, health) in pack {
            let landed = REFERENCE_DAMAGE * u64::from(100 - stats.cover());
            hundredths_of_rounds += u64::from(*health) * 100 * 100 / landed;
            let blow = |blow| u64::from(stats.damage(blow).saturating_sub(self.reference_soak));
            total += (blow(Blow::Plain) + blow(Blow::Strong)) * hundredths_of_rounds;
        }
        total / (2 * 100)
    }
}
