//! What to keep for the waves that come before the next rest.

use super::worth::Worths;
use crate::domain::engine::{CompiledMove, CompiledRule, Counter, Id, Lineup, State};
use crate::domain::model::side::Side;
use crate::domain::model::traits::Tactic;
use crate::domain::model::wave::Rest;

/// Where a battle is likely to take this share of the side's hit points, nothing is kept.
pub const DIRE: f32 = 0.75;

/// How much of the day's danger a wave is.
fn weight(lineup: &Lineup, wave: u8) -> f32 {
    let hit_points: u32 =
        lineup.present(Side::Foes, wave).map(|id| lineup.nominal_hit_points(Id(id))).sum();
    (hit_points as f32 * Worths::of(lineup, wave).full_threat[Side::Foes as usize]).max(1.0)
}

impl State {
    /// Whether `actor` still has its share for later waves, if it spends `points` of `counter`.
    fn can_spare(&self, lineup: &Lineup, actor: Id, counter: Counter, points: u16) -> bool {
        let (kit, wave) = (&lineup[actor].kit, self.wave());
        if kit.pools.iter().any(|pool| pool.counter == counter && pool.refreshes) {
            return true;
        }
        let refills = |wave: &u8| match lineup.wave(*wave).rest {
            Rest::None => false,
            Rest::Short => kit.regains.contains(&counter),
            Rest::Long => true,
        };
        let later: f32 = (wave + 1..lineup.wave_count())
            .take_while(|it| !refills(it))
            .map(|it| weight(lineup, it))
            .sum();
        let first = (1..=wave).rfind(refills).unwrap_or(0);
        let so_far: f32 = (first..=wave).map(|it| weight(lineup, it)).sum();
        let kept = (f32::from(kit.rested()[counter.place()]) * later / (so_far + later)).round();
        f32::from(self.counter(lineup, actor, counter).saturating_sub(points)) >= kept
    }

    #[inline]
    fn has_waves_to_think_of(&self, lineup: &Lineup, actor: Id) -> bool {
        let profile = &lineup[actor];
        self.wave() + 1 < lineup.wave_count()
            && profile.side == Side::Party
            && matches!(profile.tactic, Tactic::Sensible | Tactic::Ruthless)
    }

    #[inline]
    pub(super) fn is_in_budget(&self, lineup: &Lineup, actor: Id, own: &CompiledMove) -> bool {
        let group = || Worths::of(lineup, self.wave()).group(actor);
        !self.has_waves_to_think_of(lineup, actor)
            || own.uses.is_none_or(|uses| self.can_spare(lineup, actor, uses, 1))
                && own.spends.is_none_or(|cost| {
                    let pool = usize::from(cost.pool);
                    group().point_worth[pool] > 0.0
                        || self.can_spare(
                            lineup,
                            actor,
                            lineup[actor].kit.pools[pool].counter,
                            cost.points,
                        )
                })
    }

    /// Whether `owner` would rather keep what `rule` costs. It spends freely to defend itself.
    pub fn keeps_for_later(
        &self,
        lineup: &Lineup,
        owner: Id,
        rule: &CompiledRule,
        level: u8,
    ) -> bool {
        if !self.has_waves_to_think_of(lineup, owner)
            || self.actor() != owner
            || !self.is_fighting()
        {
            return false;
        }
        let slot = rule.price.slots.iter().find(|it| it.0 == level).map(|it| (it.1, 1));
        let pools = rule.price.points.iter().map(|it| (it.pool, it.points)).chain(slot);
        let counters = pools
            .map(|(pool, points)| (lineup[owner].kit.pools[usize::from(pool)].counter, points));
        let mut counters = counters.chain(rule.uses.map(|it| (it, 1)));
        !counters.all(|(counter, points)| self.can_spare(lineup, owner, counter, points))
            && super::outlook::Outlook::of(lineup, self, owner).peril < DIRE
    }
}
