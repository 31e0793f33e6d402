//! Going down a list of moves, and picking an enemy by a `target` rule.

use crate::domain::chance::Chance;
use crate::domain::engine::{
    Action, CompiledAct, CompiledMove, Id, Lineup, Nature, Phase, Slot, State, Viewpoint,
};
use crate::domain::model::battlefield::Rank;
use crate::domain::model::moves::{Aim, BasicMove};
use crate::domain::model::traits::{Tactic, Targeting};

/// An enemy, and the nature of the move that it was picked for.
pub(super) type Pick<'l> = (Id, &'l Nature);

impl State {
    /// Automatic play's choice, in a state that awaits one.
    pub fn automatic_action(&self, lineup: &Lineup, chance: &mut impl Chance) -> Action {
        self.first_listed_move::<true>(lineup, self.actor(), chance)
    }

    /// The quick move, unless it has been made or there is none to make, and else the main move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::domain) fn first_listed_move<const RARE: bool>(
        &self,
        lineup: &Lineup,
        actor: Id,
        chance: &mut impl Chance,
    ) -> Action {
        let profile = &lineup[actor];
        if RARE && profile.tactic.weighs() {
            return self.weighed_action(lineup, actor, chance).0;
        }
        if RARE && profile.tactic == Tactic::Attack {
            let attacks = profile.kit.lists[BasicMove::Attack as usize];
            let nature = &lineup.tables().attack.nature;
            let enemy = attacks.then(|| self.pick_enemy::<RARE>(lineup, actor, nature, chance));
            return enemy.flatten().map_or(Action::Wait, Action::Attack);
        }
        for tried in &profile.kit.tried[usize::from(self.clock().phase == Phase::Main)..] {
            let mut picked = None;
            for &slot in tried {
                let mut slot = slot;
                if RARE && !profile.own_move(slot).larger.is_empty() {
                    slot = self.fitting_variant(lineup, actor, slot);
                }
                let own = profile.own_move(slot);
                if let Some(target) =
                    self.target_if_due::<RARE>(lineup, actor, own, &mut picked, chance)
                {
                    return own
                        .basic
                        .filter(|_| RARE)
                        .map_or(Action::Own { index: slot, target }, |it| {
                            Action::of_basic(it, target)
                        });
                }
            }
        }
        Action::Wait
    }

    /// The least price that it can pay, or for healing the least that fills the wounds.
    fn fitting_variant(&self, lineup: &Lineup, actor: Id, slot: Slot) -> Slot {
        let (profile, least) = (&lineup[actor], lineup[actor].own_move(slot));
        let ready = std::iter::once(&slot).chain(&least.larger).copied();
        let mut ready = ready.filter(|slot| self.is_ready(lineup, actor, profile.own_move(*slot)));
        if !least.aid.heals || !least.grows {
            return ready.next().unwrap_or(slot);
        }
        let who = if least.aim == Aim::Ally {
            self.neediest(lineup, profile.side, least.aid)
        } else {
            actor
        };
        let heals = |slot| {
            profile
                .own_move(slot)
                .acts()
                .filter_map(|it| it.heal.as_ref())
                .map(|it| it.mean())
                .sum::<f64>()
        };
        let fills =
            ready.clone().find(|slot| heals(*slot) >= f64::from(self.healable(lineup, who)));
        fills.or(ready.next_back()).unwrap_or(slot)
    }

    /// [`State::first_listed_move`] with the loop over a hero's basic moves written out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::domain) fn first_basic_move(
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
        let enemy = self.pick_any(lineup, actor, chance);
        if is_due(BasicMove::Expose, enemy) { Action::Expose(enemy) } else { Action::Attack(enemy) }
    }

    /// When a basic move that states no `when` is made.
    #[cfg_attr(not(debug_assertions), inline(always))]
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::domain) fn target_if_due<'l, const RARE: bool>(
        &self,
        lineup: &Lineup,
        actor: Id,
        own: &'l CompiledMove,
        picked: &mut Option<Pick<'l>>,
        chance: &mut impl Chance,
    ) -> Option<Id> {
        if !self.is_ready(lineup, actor, own) || RARE && !self.has_a_use(lineup, actor, own) {
            return None;
        }

        if own.has_tests {
            for test in own.tests() {
                let enemy = match test.looks_at_target() {
                    true => self.pick_once::<RARE>(lineup, actor, own, picked, chance),
                    false => None,
                };
                if !self.holds(lineup, test, &Viewpoint::of_move(actor, own, enemy), None) {
                    return None;
                }
            }
        }
        let target = match own.aim {
            Aim::Ally => self.neediest(lineup, lineup[actor].side, own.aid),
            Aim::Itself => actor,
            _ if own.reach > 1 && self.reaches_all(lineup, actor, own) => {
                self.pickable(lineup, actor, &own.nature).next()?
            }
            _ => self.pick_once::<RARE>(lineup, actor, own, picked, chance)?,
        };
        if RARE
            && own.aim != Aim::Enemy
            && own.basic.is_none()
            && self.forbids(lineup, actor, &own.nature, target).is_some()
        {
            return None;
        }
        let is_due = match own.basic.filter(|_| RARE) {
            Some(basic) => {
                self.allows_basic(lineup, actor, basic, target)
                    && (own.when.is_some() || self.is_habit(actor, basic))
            }
            None => {
                !own.aid.heals
                    || self[target].has(own.aid.cures)
                    || self.healable(lineup, target) > 0
            }
        };
        is_due.then_some(target)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pick_once<'l, const RARE: bool>(
        &self,
        lineup: &Lineup,
        actor: Id,
        own: &'l CompiledMove,
        picked: &mut Option<Pick<'l>>,
        chance: &mut impl Chance,
    ) -> Option<Id> {
        let nature = &own.nature;
        let has_the_same_choice = |earlier| {
            !RARE
                || !lineup.limits_picks()
                || self.pickable(lineup, actor, earlier).eq(self.pickable(lineup, actor, nature))
        };
        match *picked {
            Some((enemy, earlier)) if has_the_same_choice(earlier) => Some(enemy),
            _ => Some(
                picked.insert((self.pick_enemy::<RARE>(lineup, actor, nature, chance)?, nature)).0,
            ),
        }
    }

    /// The enemy that `actor` picks for a move of this nature, if it can pick any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::domain) fn pick_enemy<const RARE: bool>(
        &self,
        lineup: &Lineup,
        actor: Id,
        nature: &Nature,
        chance: &mut impl Chance,
    ) -> Option<Id> {
        let profile = &lineup[actor];
        if RARE
            && profile.tactic.weighs()
            && profile.tactic != Tactic::Careless
            && !profile.states_target
            && !chance.is_a_trial()
        {
            return self.weighed_enemy(lineup, actor, nature);
        }
        let is_plain = || {
            !lineup.limits_picks()
                && lineup.sets().taunts == 0
                && !self.standing(lineup[actor].side.enemy()).is_empty()
        };
        if !RARE || is_plain() {
            return Some(self.pick_any(lineup, actor, chance));
        }
        let enemies = self.pickable(lineup, actor, nature);
        let drawn = match lineup[actor].targeting {
            Targeting::Random => chance.below(enemies.clone().count().max(1) as u32),
            _ => 0,
        };
        self.by_its_rule(lineup, actor, enemies, drawn as usize)
    }

    /// The one that the `target` rule of `actor` picks, where all enemies can be picked and one stands.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::domain) fn pick_any(
        &self,
        lineup: &Lineup,
        actor: Id,
        chance: &mut impl Chance,
    ) -> Id {
        let profile = &lineup[actor];
        let enemies = self.standing(profile.side.enemy());
        match profile.targeting {
            Targeting::Weakest => self.weakest(profile.side.enemy()),
            Targeting::Random => enemies[chance.below(enemies.len() as u32) as usize],
            _ => self.by_its_rule(lineup, actor, enemies.iter().copied(), 0).unwrap_or_default(),
        }
    }

    #[inline(never)]
    fn by_its_rule(
        &self,
        lineup: &Lineup,
        actor: Id,
        mut enemies: impl DoubleEndedIterator<Item = Id>,
        drawn: usize,
    ) -> Option<Id> {
        match lineup[actor].targeting {
            Targeting::Weakest => enemies.min_by_key(|id| self[*id].toughness()),
            Targeting::Strongest => enemies.rev().max_by_key(|id| self[*id].toughness()),
            Targeting::First | Targeting::Random => enemies.nth(drawn),
            Targeting::Last => enemies.next_back(),
            Targeting::Back => {
                enemies.reduce(|kept, id| if self[kept].rank == Rank::Back { kept } else { id })
            }
        }
    }

    /// The further target that one who weighs takes among `others`: the nearest to falling, or of allies
    /// whom it does not heal, the first listed.
    pub(in crate::domain) fn next_worth_aiming_at(
        &self,
        lineup: &Lineup,
        act: &CompiledAct,
        mut others: impl Iterator<Item = Id>,
    ) -> Option<Id> {
        match act.aim {
            Aim::Enemy => {
                others.min_by_key(|id| (self[*id].toughness(), lineup.nominal_hit_points(*id)))
            }
            _ if act.heal.is_some() => {
                others.max_by_key(|id| (self[*id].is_down(), self[*id].wounds()))
            }
            _ => others.next(),
        }
    }
}
