//! Chooses the move and the target that are worth the most.

use arrayvec::ArrayVec;

use super::budget::DIRE;
use super::lists::Pick;
use super::outlook::{CONSIDERED, Outlook, Quarry};
use super::prices::{Appraiser, Price};
use super::weights;
use super::worth::{Known, Yield, action_of};
use crate::domain::chance::Chance;
use crate::domain::engine::{
    Action, CompiledMove, Id, Lineup, Nature, OutOfReach, Phase, Slot, State, Viewpoint,
};
use crate::domain::model::battlefield::{Range, Rank};
use crate::domain::model::moves::{Aim, limits};
use crate::domain::model::traits::Tactic;

/// A move on one is weighed on so many of the first quarries that it can pick.
const CANDIDATES: usize = 4;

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
    GetsUp,
    FinishesOff,
    /// Its weapon serves better from the back.
    KeepsItsDistance,
    /// The greatest threat is behind the line.
    ThroughTheLine,
}

#[derive(Debug, Clone, Copy)]
struct Bid {
    /// That of the listed move, whichever price it is made at.
    slot: Slot,
    action: Action,
    worth: f32,
    reason: Reason,
    breaks_through: bool,
}

struct Weighing<'a> {
    by: Appraiser<'a>,
    chance: &'a mut dyn Chance,
    picked: Option<Pick<'a>>,
    is_concentrating: Option<bool>,
    can_fall_back: bool,
}

impl State {
    /// The choice of an actor whose tactic weighs, and why.
    pub fn weighed_action(
        &self,
        lineup: &Lineup,
        actor: Id,
        chance: &mut dyn Chance,
    ) -> (Action, Option<Reason>) {
        let (outlook, profile) = (Outlook::of(lineup, self, actor), &lineup[actor]);
        let group = outlook.worths.group(actor);
        let holds: u32 = self
            .line(profile.side)
            .filter(|id| *id != actor)
            .map(|id| lineup[id].footing.holds)
            .sum();
        let can_fall_back = profile.tactic != Tactic::Careless
            && self.can_fall_back(lineup, actor)
            && !self[actor].aloft
            && self.line(profile.side.enemy()).count() as f32 + weights::SPARE_HOLD <= holds as f32;
        let is_pressed = lineup.has_field() && !can_fall_back && self.is_pressed(lineup, actor);
        let by = Appraiser { lineup, state: self, actor, outlook, is_pressed };
        let mut weighing =
            Weighing { by, chance, picked: None, is_concentrating: None, can_fall_back };

        let mut mains = ArrayVec::<Bid, { limits::MOVES }>::new();
        mains.extend(
            group.options.iter().filter(|it| !it.is_quick).filter_map(|it| weighing.bid(it)),
        );
        let best_of = |is_left: &dyn Fn(&Bid) -> bool| {
            mains.iter().filter(|it| is_left(it)).fold(None, |best: Option<Bid>, it| {
                best.filter(|b| b.worth >= it.worth).or(Some(*it))
            })
        };
        let mut best = best_of(&|_| true);
        let mut most = best.map_or(0.0, |it| it.worth);
        for known in
            group.options.iter().filter(|it| it.is_quick && self.clock().phase != Phase::Main)
        {
            let Some(quick) = weighing.bid(known) else { continue };
            // It may rule out the best main move, or take the concentration that that needs.
            let concentrates = |slot| profile.own_move(slot).concentration;
            let is_left = |main: &Bid| {
                !(known.bars.contains(&main.slot)
                    || concentrates(quick.slot) && concentrates(main.slot))
            };
            let both = quick.worth + best_of(&is_left).map_or(0.0, |it| it.worth);
            if both > most {
                (best, most) = (Some(quick), both);
            }
        }
        match best {
            Some(bid) if bid.breaks_through => (Action::BreakThrough, Some(Reason::ThroughTheLine)),
            _ if weighing.falls_back(best_of(&|_| true)) => {
                (Action::FallBack, Some(Reason::KeepsItsDistance))
            }
            Some(bid) => (bid.action, Some(bid.reason)),
            None => (Action::Wait, None),
        }
    }

    /// Why the actor's tactic would choose `action`, if it weighs and that is what it would choose.
    pub fn reason_for(&self, lineup: &Lineup, action: Action) -> Option<Reason> {
        let actor = self.actor();
        if !lineup[actor].tactic.weighs() || !self.awaits_choice(lineup) {
            return None;
        }
        let (own, reason) =
            self.weighed_action(lineup, actor, &mut crate::domain::chance::Roller::new(0));
        reason.filter(|it| own == action || *it == Reason::AtHand && own.is_same_move(action))
    }

    /// The enemy that one who weighs turns to in the middle of a move.
    pub(super) fn weighed_enemy(&self, lineup: &Lineup, actor: Id, nature: &Nature) -> Option<Id> {
        let mut pickable = self.pickable(lineup, actor, nature);
        if let Some(down) = self.one_to_finish_off(lineup, actor, nature) {
            return Some(down);
        }
        if pickable.clone().nth(1).is_none() {
            return pickable.next();
        }
        let is_hurt =
            |id: &Id| nature.elements.iter().any(|it| !lineup[*id].kit.affinity(*it).immune);
        let quarries = Outlook::of(lineup, self, actor).quarries;
        let mut open =
            quarries.iter().map(|it| it.id).filter(|id| pickable.clone().any(|it| it == *id));
        open.clone().find(is_hurt).or(open.next())
    }

    /// For the ruthless: of the down whom it can reach, the nearest to death.
    fn one_to_finish_off(&self, lineup: &Lineup, actor: Id, nature: &Nature) -> Option<Id> {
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
    /// Whether it steps back first: its best main move works from there, and it is no fighter for the line.
    fn falls_back(&self, main: Option<Bid>) -> bool {
        let Appraiser { lineup, state, actor, outlook, .. } = &self.by;
        let nature = |slot: Slot| &lineup[*actor].own_move(slot).nature;
        let staple = outlook.worths.group(*actor).staple.map(&nature);
        let is_from_afar = |nature: &Nature| nature.range == Some(Range::Ranged);
        self.can_fall_back
            && main.is_some_and(|it| {
                let belongs_there =
                    lineup[*actor].footing.rank == Rank::Back || staple.is_some_and(is_from_afar);
                let is_spoiled = is_from_afar(nature(it.slot))
                    && nature(it.slot).is_attack
                    && state.is_pressed(lineup, *actor);
                nature(it.slot).range != Some(Range::Melee) && (belongs_there || is_spoiled)
            })
    }

    /// The best use of a move, at its least or its highest price, if it has one that is worth anything.
    fn bid(&mut self, known: &'a Known) -> Option<Bid> {
        let (lineup, state, actor) = (self.by.lineup, self.by.state, self.by.actor);
        let (profile, listed) = (&lineup[actor], lineup[actor].own_move(known.slot));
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
        for gain in own.acts().filter_map(|act| act.gains).filter(|_| !pools.is_empty()) {
            let room =
                pools[usize::from(gain.pool)].size - state.pool_points(lineup, *actor, gain.pool);
            let bought =
                f32::from(gain.points.min(room)) * group.point_worth[usize::from(gain.pool)];
            worth += 0.5 * bought * outlook.per_point * (outlook.rounds - 1.0).clamp(0.0, 1.0);
        }
        if !own.has_limits {
            return worth;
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

    fn on_enemies(&mut self, own: &'a CompiledMove, slot: Slot, yields: &[Yield]) -> Option<Bid> {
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
        let crowd = by.outlook.quarries.iter().take(if own.reach > 1 { CONSIDERED } else { 0 });
        let crowd = ArrayVec::<_, CONSIDERED>::from_iter(
            crowd.map(|it| (it, by.on_enemy(own, &yields[it.group], it))),
        );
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
            let gross = price.total + weights::CROWD * others;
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

    fn on_allies(&self, own: &CompiledMove, slot: Slot, yields: &[Yield]) -> Option<Bid> {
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
            () if price.total > 2.0 * price.sways && (own.aid.heals || own.basic.is_some()) => {
                Reason::Heals
            }
            () => Reason::Strengthens,
        };
        let worth = if worth == 0.0 && !own.concentration && is_asked_for() { 0.1 } else { worth };
        Some(Bid { slot, action: action_of(own, slot, ally), worth, reason, breaks_through: false })
    }
}
