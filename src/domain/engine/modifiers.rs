//! What conditions and traits make of a combatant's numbers, as it stands now.

use super::action::Id;
use super::compiled::{Conditions, Nature, conditions_in};
use super::lineup::Lineup;
use super::state::State;
use crate::domain::classic::armor::cover_at;
use crate::domain::model::battlefield::Range;
use crate::domain::model::moves::Condition;

const BEST_AVOID_CHANCE: i32 = 95;
/// One step of a d20, in percent.
const PIP: i32 = 5;
/// Where percents upon percents stop. It fells anyone through any guard, soak, ward and armor.
pub const HARDEST_BLOW: u32 = 100_000_000;

/// A product of percents, kept whole so that it is rounded only once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Percents {
    above: u128,
    below: u128,
}

impl Percents {
    pub const ONE: Self = Self { above: 1, below: 1 };

    pub fn times(self, percent: u32) -> Self {
        // Past a dozen odd percents, the last digits are given up for the room.
        const LARGE: u128 = 1 << 84;
        let (mut above, mut below) = (self.above * u128::from(percent), self.below * 100);
        for factor in [2, 2, 5, 5] {
            if above % factor == 0 {
                (above, below) = (above / factor, below / factor);
            }
        }
        while above.max(below) > LARGE {
            (above, below) = (above / 2, (below / 2).max(1));
        }
        Self { above, below }
    }

    pub fn of(self, amount: u32) -> u32 {
        (u128::from(amount) * self.above / self.below).min(HARDEST_BLOW.into()) as u32
    }
}

impl State {
    /// What the conditions of `id` add to one of its numbers.
    #[inline(always)]
    pub fn shift<const RARE: bool>(
        &self,
        lineup: &Lineup,
        id: Id,
        of: fn(&Condition) -> i32,
    ) -> i32 {
        let shifting = if RARE { self[id].conditions & lineup.sets().shifts } else { 0 };
        if shifting == 0 { 0 } else { self.sum_over(lineup, id, shifting, of) }
    }

    #[inline(never)]
    fn sum_over(
        &self,
        lineup: &Lineup,
        id: Id,
        conditions: Conditions,
        of: fn(&Condition) -> i32,
    ) -> i32 {
        let each = |it| of(&lineup.condition(it).row) * self.stacks(lineup, id, it) as i32;
        conditions_in(conditions).map(each).sum()
    }

    /// The cover and dodge of `id`, in percent.
    #[inline(always)]
    fn evasion<const RARE: bool>(&self, lineup: &Lineup, id: Id) -> i32 {
        let (profile, status) = (&lineup[id], &self[id]);
        let cover =
            cover_at(status.durability, profile.armor_cover) + u32::from(status.rolled.cover);
        (cover + profile.dodge) as i32 + self.shift::<RARE>(lineup, id, |row| row.dodge)
    }

    /// By how much the evasion of `target` is above the accuracy of `actor`.
    #[inline(always)]
    fn evasion_from<const RARE: bool>(&self, lineup: &Lineup, actor: Id, target: Id) -> i32 {
        let accuracy =
            lineup[actor].accuracy as i32 + self.shift::<RARE>(lineup, actor, |row| row.accuracy);
        self.evasion::<RARE>(lineup, target) - accuracy
    }

    /// The percent chance that `target` avoids one try of `actor`.
    #[inline(always)]
    pub fn avoid_chance_from<const RARE: bool>(
        &self,
        lineup: &Lineup,
        actor: Id,
        target: Id,
    ) -> u32 {
        self.avoid_chance_at::<RARE>(lineup, actor, target, 0)
    }

    /// The same, where its armor class counts as `harder` more.
    #[inline(always)]
    pub(super) fn avoid_chance_at<const RARE: bool>(
        &self,
        lineup: &Lineup,
        actor: Id,
        target: Id,
        harder: i32,
    ) -> u32 {
        (self.evasion_from::<RARE>(lineup, actor, target) + PIP * harder)
            .clamp(0, BEST_AVOID_CHANCE) as u32
    }

    /// The percent chance that `id` avoids an attack made without accuracy.
    pub fn avoid_chance(&self, lineup: &Lineup, id: Id) -> u32 {
        self.evasion::<true>(lineup, id).clamp(0, BEST_AVOID_CHANCE) as u32
    }

    /// The least total of a d20 attack by `actor` that hits `target`.
    #[inline(always)]
    pub fn total_to_hit<const RARE: bool>(&self, lineup: &Lineup, actor: Id, target: Id) -> i32 {
        armor_class(self.evasion_from::<RARE>(lineup, actor, target))
    }

    /// The least total of a d20 attack without accuracy that hits `id`.
    pub fn armor_class(&self, lineup: &Lineup, id: Id) -> i32 {
        armor_class(self.evasion::<true>(lineup, id))
    }

    /// Whether conditions and the field give an attack advantage, and disadvantage.
    #[inline(always)]
    pub fn edges<const RARE: bool>(
        &self,
        lineup: &Lineup,
        actor: Id,
        nature: &Nature,
        target: Id,
    ) -> [bool; 2] {
        let (sets, is_ranged) = (lineup.sets(), RARE && nature.range == Some(Range::Ranged));
        let mut edges = [false; 2];
        if (self[actor].conditions | self[target].conditions) & sets.edges != 0 {
            let attacked = if is_ranged { &sets.attacked_from_afar } else { &sets.attacked };
            edges = [0, 1]
                .map(|edge| self[actor].has(sets.attacks[edge]) | self[target].has(attacked[edge]));
        }
        if RARE {
            let is_down = self[target].is_down();
            edges[0] |= is_down;
            edges[1] |= is_ranged && (is_down || self.is_pressed(lineup, actor));
        }
        edges
    }

    /// What the cover of `target` adds to its armor class against a move.
    #[inline(always)]
    pub fn cover_against(lineup: &Lineup, nature: &Nature, target: Id) -> i32 {
        if nature.range == Some(Range::Ranged) { lineup[target].footing.cover } else { 0 }
    }

    /// Every `deals` of `actor` and every `takes` of `target`, and `percents`, unless there are none.
    #[inline(always)]
    pub fn scale(
        &self,
        lineup: &Lineup,
        actor: Id,
        target: Id,
        percents: &[u32],
    ) -> Option<Percents> {
        let deals = self[actor].conditions & lineup.sets().deals;
        let takes = self[target].conditions & lineup.sets().takes;
        (deals | takes != 0 || !percents.is_empty()).then(|| {
            let deals = conditions_in(deals).map(|it| lineup.condition(it).row.deals);
            let takes = conditions_in(takes).map(|it| lineup.condition(it).row.takes);
            deals.chain(takes).chain(percents.iter().copied()).fold(Percents::ONE, Percents::times)
        })
    }
}

#[inline(always)]
fn armor_class(evasion: i32) -> i32 {
    // Raised so far that it is never below 0, since dividing such a number is quicker.
    const RAISED: i32 = 1 << 24;
    ((evasion + PIP - 1 + PIP * RAISED) as u32 / PIP as u32) as i32 - RAISED + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percents_are_rounded_once_and_never_overflow() {
        assert_eq!(Percents::ONE.times(50).times(150).of(7), 5);
        assert_eq!((0..64).fold(Percents::ONE, |it, _| it.times(50).times(200)).of(7), 7);
        assert_eq!((0..128).fold(Percents::ONE, |it, _| it.times(999)).of(u32::MAX), HARDEST_BLOW);
        assert_eq!((0..128).fold(Percents::ONE, |it, _| it.times(1)).of(u32::MAX), 0);
    }
}
