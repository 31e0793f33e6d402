//! What a combatant does when left to itself.

use super::action::{Action, Id};
use super::clock::Phase;
use super::compiled::CompiledMove;
use super::lineup::Lineup;
use super::state::State;
use crate::domain::chance::Chance;
use crate::domain::model::moves::{Aim, BasicMove};
use crate::domain::model::traits::{Tactic, Targeting};

impl State {
    /// Automatic play's choice, in a state that awaits one.
    pub fn automatic_action(&self, lineup: &Lineup, chance: &mut impl Chance) -> Action {
        self.first_listed_move::<true>(lineup, self.actor(), chance)
    }

    /// The quick move, unless it has been made or there is none to make, and else the main move.
    #[inline(always)]
    pub(super) fn first_listed_move<const RARE: bool>(
        &self,
        lineup: &Lineup,
        actor: Id,
        chance: &mut impl Chance,
    ) -> Action {
        let profile = &lineup[actor];
        if RARE && profile.tactic == Tactic::Attack {
            let attacks = profile.kit.lists[BasicMove::Attack as usize];
            return if attacks {
                Action::Attack(self.pick_enemy::<RARE>(lineup, actor, chance))
            } else {
                Action::Wait
            };
        }
        for tried in &profile.kit.tried[usize::from(self.clock.phase == Phase::Main)..] {
            let mut picked = None;
            for &slot in tried {
                let own = profile.own_move(slot);
                if let Some(target) =
                    self.target_if_due::<RARE>(lineup, actor, own, &mut picked, chance)
                {
                    return own
                        .basic
                        .filter(|_| RARE)
                        .map_or(Action::Use { slot, target }, |it| Action::of_basic(it, target));
                }
            }
        }
        Action::Wait
    }

    /// [`State::first_listed_move`] with the loop over a hero's basic moves written out.
    #[inline(always)]
    pub(super) fn first_basic_move(
        &self,
        lineup: &Lineup,
        actor: Id,
        chance: &mut impl Chance,
    ) -> Action {
        let thinks = lineup[actor].tactic == Tactic::Standard;
        let is_due = |basic, enemy| {
            thinks && self.allows_basic(lineup, actor, basic, enemy) && self.is_habit(actor, basic)
        };
        if is_due(BasicMove::Drink, actor) {
            return Action::Drink;
        }
        if is_due(BasicMove::Prepare, actor) {
            return Action::Prepare;
        }
        let enemy = self.pick_enemy::<false>(lineup, actor, chance);
        if is_due(BasicMove::Expose, enemy) { Action::Expose(enemy) } else { Action::Attack(enemy) }
    }

    /// When a basic move that states no `when` is made.
    #[inline(always)]
    fn is_habit(&self, actor: Id, basic: BasicMove) -> bool {
        match basic {
            BasicMove::Drink => 4 * self[actor].hit_points <= self[actor].max_hit_points,
            BasicMove::Guard => false,
            BasicMove::Prepare | BasicMove::Expose | BasicMove::Attack => true,
        }
    }

    /// Whom `own` is made on, if it is ready and its clauses hold.
    ///
    /// An enemy is picked only once one is needed, and is then kept in `picked` for further moves.
    #[inline(always)]
    pub(super) fn target_if_due<const RARE: bool>(
        &self,
        lineup: &Lineup,
        actor: Id,
        own: &CompiledMove,
        picked: &mut Option<Id>,
        chance: &mut impl Chance,
    ) -> Option<Id> {
        if !self.is_ready(lineup, actor, own) {
            return None;
        }

        if own.has_tests {
            for test in own.tests() {
                let enemy = if test.looks_at_target() {
                    self.pick_once::<RARE>(lineup, actor, picked, chance)
                } else {
                    actor
                };
                if !self.holds(lineup, actor, own, test, enemy) {
                    return None;
                }
            }
        }
        let target = match own.aim {
            Aim::Enemy if own.reach > 1 && self.reaches_all(lineup, actor, own) => {
                self.pickable(lineup, actor).next()?
            }
            Aim::Enemy | Aim::OtherEnemy => self.pick_once::<RARE>(lineup, actor, picked, chance),
            Aim::Ally => self.neediest(lineup, lineup[actor].side, own.heals),
            Aim::Itself => actor,
        };
        let is_due = match own.basic.filter(|_| RARE) {
            Some(basic) => {
                self.allows_basic(lineup, actor, basic, target)
                    && (own.when.is_some() || self.is_habit(actor, basic))
            }
            None => !own.heals || self.healable(lineup, target) > 0,
        };
        is_due.then_some(target)
    }

    #[inline(always)]
    fn pick_once<const RARE: bool>(
        &self,
        lineup: &Lineup,
        actor: Id,
        picked: &mut Option<Id>,
        chance: &mut impl Chance,
    ) -> Id {
        match *picked {
            Some(enemy) => enemy,
            None => *picked.insert(self.pick_enemy::<RARE>(lineup, actor, chance)),
        }
    }

    /// The enemy that the `target` rule of `actor` picks.
    #[inline(always)]
    pub(super) fn pick_enemy<const RARE: bool>(
        &self,
        lineup: &Lineup,
        actor: Id,
        chance: &mut impl Chance,
    ) -> Id {
        let profile = &lineup[actor];
        let enemies = self.standing(profile.side.enemy());
        if !RARE || lineup.sets().taunts == 0 {
            match profile.targeting {
                Targeting::Weakest => return self.weakest[profile.side.enemy() as usize],
                Targeting::Random => return enemies[chance.below(enemies.len() as u32) as usize],
                _ => {}
            }
        }
        let drawn = match profile.targeting {
            Targeting::Random => chance.below(self.pickable(lineup, actor).count() as u32),
            _ => 0,
        };
        self.pick_by_scan(lineup, actor, drawn as usize)
    }

    #[inline(never)]
    fn pick_by_scan(&self, lineup: &Lineup, actor: Id, drawn: usize) -> Id {
        let mut enemies = self.pickable(lineup, actor);
        match lineup[actor].targeting {
            Targeting::Weakest => enemies.min_by_key(|id| self[*id].toughness()),
            Targeting::Strongest => enemies.rev().max_by_key(|id| self[*id].toughness()),
            Targeting::First | Targeting::Random => enemies.nth(drawn),
            Targeting::Last => enemies.next_back(),
        }
        .unwrap_or_default()
    }
}
