//! How much chance the solver may leave unfollowed.

use crate::domain::engine::{CompiledAct, Lineup, POTION_HIT_POINTS};

/// The most by which battles that are not followed to their end may move any figure.
const TOLERANCE: f64 = 1e-10;

/// The share of all battles that may be left.
pub fn negligible_share(lineup: &Lineup) -> f64 {
    let rounds = f64::from(lineup.round_limit()) * f64::from(lineup.wave_count());
    TOLERANCE / most_damage(lineup, rounds).max(rounds)
}

/// The most hit points or damage that one day can add to any figure.
fn most_damage(lineup: &Lineup, rounds: f64) -> f64 {
    let blows = lineup.ids().flat_map(|id| &lineup[id].blows);
    let attack = 4.0 * f64::from(blows.map(|dice| dice.highest()).max().unwrap_or(0));
    let most_taken = lineup.fresh().iter().map(|fresh| {
        let healing = POTION_HIT_POINTS * u32::from(fresh.potions);
        f64::from(fresh.max_hit_points + fresh.toughness() + healing) + attack
    });
    if lineup.is_basic() {
        return most_taken.sum();
    }
    // Past this, a figure's own rounding is more than the tolerance.
    const MOST: f64 = 1e15;
    if lineup.kits().flat_map(|kit| &kit.rules).any(|rule| !rule.only_makes()) {
        return MOST;
    }
    // Where wounds heal there is no bound but that every move is made, at its hardest, in each turn.
    let everyone = lineup.size() as f64;
    let hardest = |act: &CompiledAct| {
        let parts = act.damage.iter().chain(act.rider.iter().flat_map(|rider| &rider.damage));
        let sum: f64 = parts.map(|part| f64::from(part.critical.highest())).sum();
        4.0 * sum
            * everyone.min(act.reach.into())
            * f64::from(act.exploits.map_or(100, |it| it.1.max(100)))
            / 100.0
    };
    let rows = lineup.tables().conditions.iter().map(|condition| &condition.row);
    let power: f64 =
        rows.clone().map(|row| f64::from(row.power.max(0)) * f64::from(row.stacks)).sum();
    let scale: f64 =
        rows.map(|row| f64::from(row.deals.max(100) * row.takes.max(100)) / 1e4).product();
    let turn =
        scale * (attack + power + lineup.acts().map(|act| hardest(act) + power).sum::<f64>());
    (most_taken.sum::<f64>() + turn * rounds * everyone).min(MOST)
}
