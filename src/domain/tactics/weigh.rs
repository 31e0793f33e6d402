//! Chooses the move and the target that are worth the most.

use arrayvec::ArrayVec;

use super::bid::{Bid, Reason, Weighing};
use super::outlook::Outlook;
use super::prices::Appraiser;
use super::weights;
use crate::domain::chance::Chance;
use crate::domain::engine::{Action, Id, Lineup, Nature, Phase, Slot, State};
use crate::domain::model::battlefield::{Range, Rank};
use crate::domain::model::moves::limits;
use crate::domain::model::traits::Tactic;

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
        let may_fall_back = profile.tactic != Tactic::Careless
            && self.can_fall_back(lineup, actor)
            && !self[actor].aloft;
        let spare = holds as f32 - self.line(profile.side.enemy()).count() as f32;
        let is_hampered = profile.footing.rank == Rank::Back && group.displaced < 1.0;
        let can_fall_back = may_fall_back && (spare >= weights::SPARE_HOLD || is_hampered);
        let is_pressed = lineup.has_field() && !can_fall_back && self.is_pressed(lineup, actor);
        let by = Appraiser {
            lineup,
            state: self,
            actor,
            outlook: &outlook,
            is_pressed,
            falls_back: can_fall_back,
        };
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
            let is_too_dear = |main: Slot| {
                let costs = profile.own_move(quick.slot).spends.zip(profile.own_move(main).spends);
                costs.is_some_and(|(one, other)| {
                    one.pool == other.pool
                        && one.points + other.points > self.pool_points(lineup, actor, one.pool)
                })
            };
            let is_left = |main: &Bid| {
                !(known.bars.contains(&main.slot)
                    || is_too_dear(main.slot)
                    || concentrates(quick.slot) && concentrates(main.slot))
            };
            let both = quick.worth + best_of(&is_left).map_or(0.0, |it| it.worth);
            if both > most {
                (best, most) = (Some(quick), both);
            }
        }
        // One in danger leaves the line, if a move from the back then makes up for its own.
        let retreat = weighing.retreat().filter(|_| may_fall_back && spare >= 0.0);
        let from_afar = |it: &Bid| profile.own_move(it.slot).nature.range != Some(Range::Melee);
        let worth_of = |bid: Option<Bid>| bid.map_or(0.0, |it| it.worth);
        if retreat.is_some_and(|it| {
            it + worth_of(best_of(&from_afar))
                > worth_of(best_of(&|_| true)) + weights::RETREAT_FLOOR
        }) {
            return (Action::FallBack, Some(Reason::KeepsItsDistance));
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
        let outlook = Outlook::of(lineup, self, actor);
        let mut open = outlook
            .quarries
            .iter()
            .map(|it| it.id)
            .filter(|id| pickable.clone().any(|it| it == *id));
        open.clone().find(is_hurt).or(open.next())
    }
}

impl Weighing<'_> {
    /// What it is worth that the blows which are aimed at it in melee go to the next in line.
    fn retreat(&self) -> Option<f32> {
        let Appraiser { lineup, state, actor, outlook, .. } = &self.by;
        let (coming, from) = outlook.place_of(*actor)?;
        let next = state.line(lineup[*actor].side).find(|id| id != actor)?;
        Some(weights::RETREAT * coming.turned(from, outlook.place_of(next)?.1, true))
    }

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
}
