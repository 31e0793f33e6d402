//! What a combatant may do.

use super::action::{Action, Id};
use super::clock::Phase;
use super::compiled::{CompiledMove, Test};
use super::counters::Timer;
use super::lineup::Lineup;
use super::state::State;
use super::status::Status;
use crate::domain::classic::fighter::lacks_spell;
use crate::domain::model::moves::{Aim, BasicMove, Trigger, Whom};
use crate::domain::model::side::Side;

impl State {
    /// Whether what comes next is the actor's choice of a move.
    #[inline]
    pub fn awaits_choice(&self, lineup: &Lineup) -> bool {
        match self.clock.phase {
            Phase::RoundStart | Phase::TurnStart => {
                self.clock.round <= lineup.round_limit() && !self.has_upkeep::<true>(lineup)
            }
            Phase::Quick | Phase::Main => true,
            _ => false,
        }
    }

    /// The hero who is to choose next, if that is what comes next.
    pub fn chooser(&self, lineup: &Lineup) -> Option<Id> {
        self.awaits_choice(lineup).then(|| self.actor()).filter(|id| lineup[*id].is_hero)
    }

    /// Whether the turn that is about to start has anything to see before its choice.
    #[inline(always)]
    pub(super) fn has_upkeep<const RARE: bool>(&self, lineup: &Lineup) -> bool {
        let (actor, sets) = (self.actor(), lineup.sets());
        let (status, kit) = (&self[actor], &lineup[actor].kit);
        let may_be_made = |(_, one): (u8, &CompiledMove)| {
            let mut tests = one.tests().filter(|test| !test.looks_at_target());
            self.is_ready(lineup, actor, one)
                && tests.all(|it| self.holds(lineup, actor, one, it, actor))
        };
        !status.stands()
            || status.has(sets.loses_turn | sets.harm)
            || RARE && kit.regeneration > 0 && status.wounds() > 0
            || RARE && lineup.has_reactions() && kit.set_off_by(Trigger::Turn).any(may_be_made)
    }

    /// The points in the pool at this place in the list of `id`, as its next choice will find them.
    #[inline(always)]
    pub fn pool_points(&self, lineup: &Lineup, id: Id, pool: u8) -> u16 {
        let pool = &lineup[id].kit.pools[usize::from(pool)];
        let is_due = pool.refreshes && self.clock.phase.starts_turn() && self.actor() == id;
        if is_due { pool.size } else { self.counter(lineup, id, pool.counter) }
    }

    /// The turns for which a move of `id` is still cooling down.
    #[inline(always)]
    pub fn cooldown_left(&self, lineup: &Lineup, id: Id, own: &CompiledMove) -> u32 {
        own.cooldown.map_or(0, |(timer, _)| Timer(self.counter(lineup, id, timer)).turns())
    }

    /// The same, counting the present turn if the move was made in that.
    pub fn turns_until_ready(&self, lineup: &Lineup, id: Id, own: &CompiledMove) -> u32 {
        let timer = own.cooldown.map_or(Timer(0), |it| Timer(self.counter(lineup, id, it.0)));
        timer.turns() + u32::from(timer.was_begun_this_turn())
    }

    #[inline(always)]
    pub fn is_recharging(&self, lineup: &Lineup, id: Id, own: &CompiledMove) -> bool {
        own.recharge.is_some_and(|(waits, _)| self.counter(lineup, id, waits) > 0)
    }

    /// Whether `id` can pay for one of its moves.
    #[inline(always)]
    pub fn is_ready(&self, lineup: &Lineup, id: Id, own: &CompiledMove) -> bool {
        !own.has_limits
            || own.uses.is_none_or(|uses| self.counter(lineup, id, uses) > 0)
                && own
                    .spends
                    .is_none_or(|cost| self.pool_points(lineup, id, cost.pool) >= cost.points)
                && self.cooldown_left(lineup, id, own) == 0
                && !self.is_recharging(lineup, id, own)
    }

    /// What a basic move needs. `enemy` stands.
    #[inline(always)]
    pub(super) fn allows_basic(
        &self,
        lineup: &Lineup,
        actor: Id,
        basic: BasicMove,
        enemy: Id,
    ) -> bool {
        let (profile, status) = (&lineup[actor], &self[actor]);
        match basic {
            BasicMove::Attack | BasicMove::Guard => true,
            BasicMove::Prepare => lacks_spell(profile.has_spell, status.spell_prepared),
            BasicMove::Expose => profile.exposes && !self[enemy].exposed && !lineup[enemy].is_hero,
            BasicMove::Drink => status.potions > 0 && self.healable(lineup, actor) > 0,
        }
    }

    /// Whether a clause of a move of `actor` holds, with `enemy` picked.
    #[inline]
    pub(super) fn holds(
        &self,
        lineup: &Lineup,
        actor: Id,
        own: &CompiledMove,
        test: &Test,
        enemy: Id,
    ) -> bool {
        let side = lineup[actor].side;
        let status_of = |whom| match whom {
            Whom::Itself => &self[actor],
            Whom::Ally => &self[self.neediest(lineup, side, own.heals)],
            Whom::Target => &self[enemy],
        };
        match *test {
            Test::Below(whom, percent) => status_of(whom).is_below(percent),
            Test::Has(whom, conditions) => status_of(whom).has(conditions),
            Test::Lacks(whom, conditions) => !status_of(whom).has(conditions),
            // Whoever is down has the lowest share, and so would be picked.
            Test::AllyDown => own.heals && self.present(lineup, side).any(|id| self[id].is_down()),
            Test::Enemies(least) => self.standing(side.enemy()).len() >= least as usize,
            Test::Never => false,
        }
    }

    /// The eligible one of `side` with the lowest share of its hit points, the first of equals.
    pub(super) fn neediest(&self, lineup: &Lineup, side: Side, heals: bool) -> Id {
        let eligible = self.present(lineup, side).filter(|id| is_eligible(&self[*id], heals));
        let share =
            |of: Id, by: Id| u64::from(self[of].hit_points) * u64::from(self[by].max_hit_points);
        eligible.min_by(|a, b| share(*a, *b).cmp(&share(*b, *a))).unwrap_or_default()
    }

    /// The enemies that `actor` may pick: those who taunt, or else all who stand.
    pub(super) fn pickable(
        &self,
        lineup: &Lineup,
        actor: Id,
    ) -> impl DoubleEndedIterator<Item = Id> + Clone {
        let (enemies, taunts) = (self.standing(lineup[actor].side.enemy()), lineup.sets().taunts);
        let is_taunted = taunts != 0 && enemies.iter().any(|id| self[*id].has(taunts));
        enemies.iter().copied().filter(move |id| !is_taunted || self[*id].has(taunts))
    }

    /// Whether the actor may take `action` now.
    pub fn allows(&self, lineup: &Lineup, action: Action) -> bool {
        self.awaits_choice(lineup)
            && match action {
                Action::Wait => {
                    self.moves_to_make(lineup).all(|other| self.is_quick(lineup, other))
                }
                _ => self.allows_move(lineup, action),
            }
    }

    pub fn is_quick(&self, lineup: &Lineup, action: Action) -> bool {
        matches!(action, Action::Use { slot, .. } if lineup[self.actor()].own_move(slot).quick)
    }

    fn allows_move(&self, lineup: &Lineup, action: Action) -> bool {
        let (actor, target) = (self.actor(), action.target().unwrap_or(self.actor()));
        let (profile, is_pickable) =
            (&lineup[actor], || self.pickable(lineup, actor).any(|id| id == target));
        if let Some(basic) = action.basic() {
            return profile.kit.lists[basic as usize]
                && (action.target().is_none() || is_pickable())
                && self.allows_basic(lineup, actor, basic, target);
        }
        let Action::Use { slot, .. } = action else { return false };
        let Some(own) = profile.kit.moves.get(usize::from(slot)) else { return false };
        let is_on_target = match own.aim {
            Aim::Enemy | Aim::OtherEnemy => is_pickable(),
            Aim::Ally => self
                .present(lineup, profile.side)
                .any(|id| id == target && is_eligible(&self[id], own.heals)),
            Aim::Itself => target == actor,
        };
        // A move that picks no enemy needs any one of whom its clauses hold.
        let needs_hold =
            |enemy| own.needs.iter().all(|it| self.holds(lineup, actor, own, it, enemy));
        own.basic.is_none()
            && own.trigger.is_none()
            && !(own.quick && self.clock.phase == Phase::Main)
            && is_on_target
            && self.is_ready(lineup, actor, own)
            && if own.aim == Aim::Enemy {
                needs_hold(target)
            } else {
                self.pickable(lineup, actor).any(needs_hold)
            }
    }

    /// Whether a move reaches every enemy whomever it picks, so that the pick does not matter.
    pub(super) fn reaches_all(&self, lineup: &Lineup, actor: Id, own: &CompiledMove) -> bool {
        own.aim == Aim::Enemy
            && usize::from(own.reach) >= self.standing(lineup[actor].side.enemy()).len()
            && own.needs.is_empty()
            && !own.heals
    }

    /// Each move on each of its targets. Its own moves are first, and Guard is last.
    fn moves_to_make<'a>(&'a self, lineup: &'a Lineup) -> impl Iterator<Item = Action> + 'a {
        let (actor, profile) = (self.actor(), &lineup[self.actor()]);
        let own = profile.kit.moves.iter().zip(0..).filter(|(own, _)| own.basic.is_none());
        let own = own.flat_map(move |(own, slot)| {
            let side = if own.aim == Aim::Enemy { profile.side.enemy() } else { profile.side };
            let uses = self.present(lineup, side).map(move |target| Action::Use { slot, target });
            let most = if self.reaches_all(lineup, actor, own) { 1 } else { usize::MAX };
            uses.filter(|action| self.allows_move(lineup, *action)).take(most)
        });
        let enemies = self.pickable(lineup, actor);
        let aimed = enemies.clone().map(Action::Attack).chain(enemies.map(Action::Expose));
        let basic = aimed.chain([Action::Prepare, Action::Drink, Action::Guard]);
        own.chain(basic.filter(move |action| {
            let is_allowed =
                |basic| self.allows_basic(lineup, actor, basic, action.target().unwrap_or(actor));
            action
                .basic()
                .is_some_and(|basic| profile.kit.lists[basic as usize] && is_allowed(basic))
        }))
    }

    /// Everything that the actor may do now.
    pub fn legal_actions<'a>(&'a self, lineup: &'a Lineup) -> impl Iterator<Item = Action> + 'a {
        let moves = self.awaits_choice(lineup).then(|| self.moves_to_make(lineup));
        moves.into_iter().flatten().chain(self.allows(lineup, Action::Wait).then_some(Action::Wait))
    }
}

/// Nobody aims at the down, except to heal them.
#[inline(always)]
pub(super) fn is_eligible(status: &Status, heals: bool) -> bool {
    status.stands() || heals && status.is_down()
}
