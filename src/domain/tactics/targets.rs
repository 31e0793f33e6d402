//! On whom a move is worth the most.

use arrayvec::ArrayVec;

use super::bid::{Bid, Reason, Weighing};
use super::outlook::{CONSIDERED, Quarry};
use super::prices::{Appraiser, Price};
use super::weights;
use super::worth::{Yield, action_of};
use crate::domain::engine::{CompiledMove, Id, Lineup, Nature, OutOfReach, Slot, State, Viewpoint};
use crate::domain::model::battlefield::{Range, Rank};
use crate::domain::model::moves::{Aim, BasicMove};
use crate::domain::model::traits::Tactic;

/// A move on one is weighed on so many of the first quarries that it can pick.
const CANDIDATES: usize = 4;

impl State {
    /// For the ruthless: of the down whom it can reach, the nearest to death.
    pub(super) fn one_to_finish_off(
        &self,
        lineup: &Lineup,
        actor: Id,
        nature: &Nature,
    ) -> Option<Id> {
        let is_ruthless = lineup[actor].tactic == Tactic::Ruthless && !lineup[actor].states_target;
        let enemies = self.present(lineup, lineup[actor].side.enemy()).filter(|_| is_ruthless);
        let down = enemies
            .filter(|id| self[*id].is_down() && self.can_finish_off(lineup, actor, nature, *id));
        down.min_by_key(|id| {
            (std::cmp::Reverse(self[*id].death_saves_failed), self[*id].max_hit_points)
        })
    }
}

impl<'a> Weighing<'a> {
    fn needs_hold(&self, own: &CompiledMove, enemy: Option<Id>) -> bool {
        self.by.state.all_hold(
            self.by.lineup,
            &own.needs,
            Viewpoint::of_move(self.by.actor, own, enemy),
        )
    }

    /// What a melee move costs one who is safe where it is.
    fn exposure(&self, own: &CompiledMove) -> f32 {
        let Appraiser { lineup, state, actor, outlook, .. } = &self.by;
        let (status, profile) = (&state[*actor], &lineup[*actor]);
        let is_safe = match status.aloft {
            true => !state.slips(lineup, *actor),
            false => {
                status.rank == Rank::Back
                    && profile.footing.rank == Rank::Back
                    && !state.is_back_open(lineup, profile.side)
            }
        };
        let cares = own.nature.range == Some(Range::Melee) && profile.tactic != Tactic::Careless;
        if cares && is_safe { 0.43 * outlook.enemy_threat } else { 0.0 }
    }

    pub fn on_enemies(
        &mut self,
        own: &'a CompiledMove,
        slot: Slot,
        yields: &[Yield],
    ) -> Option<Bid> {
        let (lineup, state, actor) = (self.by.lineup, self.by.state, self.by.actor);
        let (profile, nature) = (&lineup[actor], &own.nature);
        let bid = |target, worth, reason| Bid {
            slot,
            action: action_of(own, slot, target),
            worth,
            reason,
            breaks_through: false,
        };
        if nature.is_attack
            && let Some(down) = state.one_to_finish_off(lineup, actor, nature)
        {
            let means = &yields[self.by.outlook.worths.place(down)].means;
            let is_fit = !own.has_limits
                && own.basic.is_none()
                && means.damage > 0.0
                && self.needs_hold(own, Some(down));
            if is_fit {
                return Some(bid(down, 1e6 * (1.0 + means.blows), Reason::FinishesOff));
            }
        }
        let is_told = profile.states_target || profile.tactic == Tactic::Careless;
        let told = if is_told {
            Some(state.pick_once::<true>(lineup, actor, own, &mut self.picked, &mut self.chance)?)
        } else {
            None
        };
        let (by, taunts) = (&self.by, lineup.sets().taunts);
        let is_taunted =
            taunts != 0 && state.pickable(lineup, actor, nature).any(|id| state[id].has(taunts));
        let mut crowd = ArrayVec::<_, CONSIDERED>::new();
        for it in by.outlook.quarries.iter().take(if own.reach > 1 { CONSIDERED } else { 0 }) {
            crowd.push((it, by.on_enemy(own, &yields[it.group], it)));
        }
        let (mut best, mut tried) = (None::<Bid>, 0);
        for (place, quarry) in by.outlook.quarries.iter().enumerate() {
            let id = quarry.id;
            let obstacle = if nature.range == Some(Range::Melee) {
                state.out_of_reach(lineup, actor, id)
            } else {
                None
            };
            let breaks_through =
                obstacle == Some(OutOfReach::BehindTheLine) && !is_told && state.can_shift(lineup);
            let is_open = told.is_none_or(|it| it == id)
                && (obstacle.is_none() || breaks_through)
                && (!is_taunted || state[id].has(taunts))
                && state.forbids(lineup, actor, nature, id).is_none()
                && own.basic.is_none_or(|it| state.allows_basic(lineup, actor, it, id))
                && self.needs_hold(own, Some(id));
            if !is_open {
                continue;
            }
            let price = crowd
                .get(place)
                .map_or_else(|| by.on_enemy(own, &yields[quarry.group], quarry), |it| it.1);
            let others = if own.reach > 1 { self.on_the_others(own, quarry, &crowd) } else { 0.0 };
            let gross = price.total
                + if by.outlook.coming.is_some() { weights::CROWD_SEEN } else { weights::CROWD }
                    * others;
            let worth = if breaks_through { self.through_the_line(gross) } else { gross };
            // Where it has nothing better to do, it comes down or steps up all the same.
            let worth = (worth - self.exposure(own)).max(worth.min(gross / 100.0));
            let reason = match () {
                () if others > 0.3 * gross => Reason::Crowd,
                () if price.sways > 0.5 * gross => Reason::Hinders,
                () if is_told => Reason::AtHand,
                () if price.fells > 0.5 => Reason::CanFell,
                () if place == 0 => Reason::GreatestThreat,
                () => Reason::BestInReach,
            };
            // One who is told its target strikes it, for whatever that is worth.
            let worth = if is_told { worth.max(1e-6) } else { worth };
            if worth > best.map_or(0.0, |it| it.worth) {
                best = Some(Bid { breaks_through, ..bid(id, worth, reason) });
            }
            tried += usize::from(gross > 0.0 && !breaks_through);
            if tried == CANDIDATES {
                break;
            }
        }
        best
    }

    fn through_the_line(&self, gross: f32) -> f32 {
        let Appraiser { lineup, state, actor, outlook, .. } = &self.by;
        if lineup[*actor].tactic == Tactic::Ruthless {
            return gross * 0.99;
        }
        let holder = state.line(lineup[*actor].side.enemy()).map(|id| {
            let group = outlook.worths.group(id);
            let steps = group.staple.map_or(1, |it| lineup[id].own_move(it).steps.len());
            group.steady / steps.max(1) as f32
        });
        gross - 0.78 * holder.fold(0.0, f32::max)
    }

    /// What a move with several targets is worth on those beside the one picked.
    fn on_the_others(
        &self,
        own: &CompiledMove,
        picked: &Quarry,
        crowd: &[(&Quarry, Price)],
    ) -> f32 {
        let (lineup, state, mut room) = (self.by.lineup, self.by.state, f32::from(own.reach - 1));
        let others = crowd.iter().filter(|(it, _)| it.id != picked.id);
        if !own.nature.area {
            let reached =
                others.filter(|(it, _)| state.can_reach(lineup, self.by.actor, &own.nature, it.id));
            return reached.take(room as usize).map(|it| it.1.total).sum();
        }
        let mut ranks = [(0.0_f32, 0.0); 2];
        for (quarry, price) in others {
            let rank = &mut ranks[usize::from(state[quarry.id].rank != state[picked.id].rank)];
            *rank = (rank.0 + 1.0, rank.1 + price.total);
        }
        let caught = ranks.map(|(count, total)| {
            let caught = count.min(room);
            room -= caught;
            total * caught / count.max(1.0)
        });
        caught[0] + caught[1]
    }

    pub fn on_allies(&self, own: &CompiledMove, slot: Slot, yields: &[Yield]) -> Option<Bid> {
        let Appraiser { lineup, state, actor, outlook, .. } = &self.by;
        let enemy = outlook.quarries.first().map(|it| it.id);
        let is_allowed = own.basic.is_none_or(|it| state.allows_basic(lineup, *actor, it, *actor))
            && (own.needs.is_empty()
                || state
                    .pickable(lineup, *actor, &own.nature)
                    .any(|it| self.needs_hold(own, Some(it))));
        if !is_allowed {
            return None;
        }
        let side = if own.aim == Aim::Itself {
            actor.0..actor.0 + 1
        } else {
            lineup.present(lineup[*actor].side, state.wave())
        };
        let (mut best, mut total, mut count) = (None::<(Id, Price)>, 0.0, 0.0_f32);
        for ally in side.map(Id).filter(|id| own.aid.is_for(&state[*id])) {
            if own.basic.is_none() && state.forbids(lineup, *actor, &own.nature, ally).is_some() {
                continue;
            }
            let price = self.by.on_ally(own, &yields[outlook.worths.place(ally)], ally);
            (total, count) = (total + price.total, count + 1.0);
            best = best.filter(|it| it.1.total >= price.total).or(Some((ally, price)));
        }
        let (ally, price) = best?;
        let others = (total - price.total) * f32::from(own.reach - 1).min(count - 1.0)
            / (count - 1.0).max(1.0);
        // What no trial can measure is left to whoever wrote when to make it.
        let is_asked_for = || {
            let when = own.when.as_deref().filter(|it| !it.is_empty() && !own.aid.heals);
            when.is_some_and(|it| {
                state.all_hold(lineup, it, Viewpoint::of_move(*actor, own, enemy))
            })
        };
        let worth = price.total + others;
        let reason = match () {
            () if state[ally].is_down() => Reason::GetsUp,
            () if own.basic == Some(BasicMove::Guard) => Reason::Guards,
            () if price.total > 2.0 * price.sways && (own.aid.heals || own.basic.is_some()) => {
                Reason::Heals
            }
            () => Reason::Strengthens,
        };
        let worth = if worth == 0.0 && !own.concentration && is_asked_for() { 0.1 } else { worth };
        Some(Bid { slot, action: action_of(own, slot, ally), worth, reason, breaks_through: false })
    }
}
