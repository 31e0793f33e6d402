//! The best use of one move, less what it costs.

use super::budget::DIRE;
use super::lists::Pick;
use super::prices::Appraiser;
use super::weights;
use super::worth::Known;
use crate::domain::chance::Chance;
use crate::domain::engine::{Action, CompiledMove, Slot};
use crate::domain::model::moves::{Aim, BasicMove};

/// Why a move was chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// The target is the most dangerous for the time that it takes to fell.
    GreatestThreat,
    /// The blow is likely to fell it.
    CanFell,
    /// A greater threat is out of reach, or would take little from this.
    BestInReach,
    AtHand,
    Crowd,
    Hinders,
    Strengthens,
    Heals,
    Guards,
    GetsUp,
    FinishesOff,
    /// Its weapon serves better from the back.
    KeepsItsDistance,
    /// The greatest threat is behind the line.
    ThroughTheLine,
}

#[derive(Debug, Clone, Copy)]
pub struct Bid {
    /// That of the listed move, whichever price it is made at.
    pub slot: Slot,
    pub action: Action,
    pub worth: f32,
    pub reason: Reason,
    pub breaks_through: bool,
}

pub struct Weighing<'a> {
    pub by: Appraiser<'a>,
    pub chance: &'a mut dyn Chance,
    pub picked: Option<Pick<'a>>,
    pub is_concentrating: Option<bool>,
    pub can_fall_back: bool,
}

impl<'a> Weighing<'a> {
    /// The best use of a move, at its least or its highest price, if it has one that is worth anything.
    pub fn bid(&mut self, known: &'a Known) -> Option<Bid> {
        let (lineup, state, actor) = (self.by.lineup, self.by.state, self.by.actor);
        let (profile, listed) = (&lineup[actor], lineup[actor].own_move(known.slot));
        if listed.basic == Some(BasicMove::Guard) && self.by.outlook.coming.is_none() {
            return None;
        }
        let prices = std::iter::once(&known.slot).chain(&listed.larger).copied().enumerate();
        let mut ready =
            prices.filter(|(_, slot)| state.is_ready(lineup, actor, profile.own_move(*slot)));
        let least = ready.next()?;
        let is_kept_up = listed.concentration
            && *self.is_concentrating.get_or_insert_with(|| state.is_concentrating(lineup, actor));
        if is_kept_up || !state.has_a_use(lineup, actor, listed) {
            return None;
        }
        let bid_at = |this: &mut Self, (place, slot): (usize, Slot)| {
            let (own, yields) =
                (profile.own_move(slot), &known.yields[place.min(known.yields.len() - 1)]);
            let mut bid = match own.aim {
                Aim::Enemy => this.on_enemies(own, slot, yields)?,
                _ => this.on_allies(own, slot, yields)?,
            };
            (bid.slot, bid.worth) = (known.slot, this.less_its_cost(own, bid));
            (bid.worth > 0.0).then_some(bid)
        };
        let mut best = bid_at(self, least)?;
        let larger = ready.filter(|_| listed.grows);
        let (all, highest) =
            if listed.aid.heals { (Some(larger), None) } else { (None, larger.last()) };
        for price in all.into_iter().flatten().chain(highest) {
            best = bid_at(self, price).filter(|it| it.worth > best.worth).unwrap_or(best);
        }
        Some(best)
    }

    fn less_its_cost(&self, own: &CompiledMove, bid: Bid) -> f32 {
        let Appraiser { lineup, state, actor, outlook, .. } = &self.by;
        let (group, pools) = (outlook.worths.group(*actor), &lineup[*actor].kit.pools);
        let mut worth = bid.worth;
        if own.cooldown.is_some() && own.quick {
            worth -= weights::COOLDOWN * outlook.per_point * (outlook.rounds - 1.0).clamp(0.0, 1.0);
        }
        for gain in own.acts().filter_map(|act| act.gains).filter(|_| !pools.is_empty()) {
            let room =
                pools[usize::from(gain.pool)].size - state.pool_points(lineup, *actor, gain.pool);
            let bought =
                f32::from(gain.points.min(room)) * group.point_worth[usize::from(gain.pool)];
            worth += weights::GAINING
                * bought
                * outlook.per_point
                * (outlook.rounds - 1.0).clamp(0.0, 1.0);
        }
        if !own.has_limits {
            return worth;
        }
        if let Some(cost) = own.spends {
            let forgone = f32::from(cost.points) * group.point_worth[usize::from(cost.pool)];
            let later = (outlook.rounds - 1.0).clamp(0.0, 1.0);
            let (pool, left) =
                (&pools[usize::from(cost.pool)], state.pool_points(lineup, *actor, cost.pool));
            let share = if left == pool.size { weights::SPENDING_FULL } else { weights::SPENDING };
            worth -= share * forgone * outlook.per_point * later;
        }
        // What is limited must do a little better than what is not, and the dearer the more so.
        let level = f32::from(own.nature.spell_level.unwrap_or(1));
        let points = own.spends.map_or(0.0, |it| {
            f32::from(it.points) / f32::from(pools[usize::from(it.pool)].size.max(1))
        });
        worth *= 0.97 - if own.takes_slot { 0.025 * level } else { weights::POOL * points };
        if own.takes_slot {
            // What the slot would buy in a later round, if there is to be one.
            let later = ((outlook.rounds - 1.0) / weights::LONG_BATTLE).clamp(0.0, 1.0);
            worth = (worth - weights::SLOT * level * level * outlook.per_point * later)
                .max(if own.quick { 0.0 } else { worth / 1000.0 });
        }
        let is_needed = outlook.peril >= DIRE || bid.reason == Reason::GetsUp;
        match is_needed || state.is_in_budget(lineup, *actor, own) {
            true => worth,
            false if own.quick => 0.0,
            false => worth / 1000.0,
        }
    }
}
