//! What a combatant may do.

use super::action::{Action, Id};
use super::clock::Phase;
use super::compiled::{Aid, CompiledMove, CompiledStep, Slot};
use super::counters::Timer;
use super::lineup::Lineup;
use super::rules::Viewpoint;
use super::state::State;
use super::status::Life;
use crate::domain::classic::fighter::lacks_spell;
use crate::domain::model::moves::{Aim, BasicMove, Until};
use crate::domain::model::rules::Moment;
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

    /// The played one who is to choose next, if that is what comes next.
    pub fn chooser(&self, lineup: &Lineup) -> Option<Id> {
        self.awaits_choice(lineup).then(|| self.actor()).filter(|id| lineup[*id].is_played)
    }

    /// Whether the turn that is about to start has anything to see before its choice.
    #[inline(always)]
    pub(super) fn has_upkeep<const RARE: bool>(&self, lineup: &Lineup) -> bool {
        let status = &self[self.actor()];
        !status.stands()
            || status.has(lineup.sets().loses_turn | lineup.sets().harm)
            || RARE && lineup.is_full() && self.has_rare_upkeep(lineup)
    }

    #[inline]
    fn has_rare_upkeep(&self, lineup: &Lineup) -> bool {
        let actor = self.actor();
        let ends_something = |bearer| self.lasting(lineup, bearer, Until::NextTurn, actor) != 0;
        self.opens_round(lineup)
            || self.is_surprised(lineup, actor)
            || self[actor].is_below(lineup[actor].footing.flees_below)
            || !self[actor].aloft && self.can_fly(lineup, actor)
            || self.may_act(lineup, Moment::StartsTurn, actor)
            || lineup.sets().until != 0 && self.everyone(lineup).any(ends_something)
    }

    /// Whether the round that is about to start has anything to see before its first turn.
    #[inline]
    pub(super) fn opens_round(&self, lineup: &Lineup) -> bool {
        let has_news = |id| {
            self.is_due_to_arrive(lineup, id)
                || self[id].stands() && self.may_act(lineup, Moment::StartsRound, id)
        };
        let may_have_news = self.clock.early_round > 0 || lineup.has_rules_at(Moment::StartsRound);
        self.clock.phase == Phase::RoundStart
            && (self.is_absent(lineup, self.actor())
                || may_have_news && self.everyone(lineup).any(has_news))
    }

    #[inline]
    pub(super) fn is_due_to_arrive(&self, lineup: &Lineup, id: Id) -> bool {
        let footing = &lineup[id].footing;
        self[id].life == Life::Coming
            && footing.reserve.is_none()
            && footing.arrives <= self.clock.early_round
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

    /// The first move of `id` that waits for its recharge.
    #[inline(always)]
    pub(super) fn next_recharging(&self, lineup: &Lineup, id: Id) -> Option<Slot> {
        let waits = |slot: &Slot| self.is_recharging(lineup, id, lineup[id].own_move(*slot));
        lineup[id].kit.timed.iter().copied().find(waits)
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

    /// The move in `slot`, or else the least of its larger variants, that `id` can pay for.
    #[inline]
    pub fn ready_variant(&self, lineup: &Lineup, id: Id, slot: Slot) -> Option<Slot> {
        let mut variants = std::iter::once(&slot).chain(&lineup[id].own_move(slot).larger).copied();
        variants.find(|slot| self.is_ready(lineup, id, lineup[id].own_move(*slot)))
    }

    /// Whether a move has anything left to do: a step that can be paid for, or someone to summon.
    #[inline]
    pub fn has_a_use(&self, lineup: &Lineup, id: Id, own: &CompiledMove) -> bool {
        let has_a_use = |step: &CompiledStep| {
            let call = step.does.act().and_then(|act| act.calls.filter(|_| act.aim == Aim::Itself));
            step.pays.is_none_or(|slot| self.ready_variant(lineup, id, slot).is_some())
                && call.is_none_or(|call| self.callable(lineup, id, call).next().is_some())
        };
        !own.pays_for_steps && own.aim != Aim::Itself || own.steps.iter().any(has_a_use)
    }

    /// What a basic move needs. `enemy` stands.
    #[inline(always)]
    pub fn allows_basic(&self, lineup: &Lineup, actor: Id, basic: BasicMove, enemy: Id) -> bool {
        let (profile, status) = (&lineup[actor], &self[actor]);
        match basic {
            BasicMove::Attack | BasicMove::Guard => true,
            BasicMove::Prepare => lacks_spell(profile.has_spell, status.spell_prepared),
            BasicMove::Expose => profile.exposes && !self[enemy].exposed && !lineup[enemy].is_hero,
            BasicMove::Drink => status.potions > 0 && self.healable(lineup, actor) > 0,
        }
    }

    /// The one of `side` that a move with this aid is for: one who is out, or else the one with the
    /// lowest share of its hit points, and of equals the first.
    #[inline]
    pub fn neediest(&self, lineup: &Lineup, side: Side, aid: Aid) -> Id {
        // A share of 1 in 0 is higher than any.
        let (mut neediest, mut least, mut of) = (Id::default(), 1, 0);
        for id in self.present(lineup, side) {
            let status = &self[id];
            let left = if status.life == Life::Out { 0 } else { u64::from(status.hit_points) };
            let most = u64::from(status.max_hit_points);
            if aid.is_for(status) & (left * of < least * most) {
                (neediest, least, of) = (id, left, most);
            }
        }
        neediest
    }

    /// Whether the actor may take `action` now.
    pub fn allows(&self, lineup: &Lineup, action: Action) -> bool {
        self.awaits_choice(lineup)
            && match action {
                Action::Wait => {
                    self.moves_to_make(lineup).all(|other| self.is_quick(lineup, other))
                }
                Action::FallBack => self.can_fall_back(lineup, self.actor()),
                Action::BreakThrough => self.can_break_through(lineup, self.actor()),
                _ => self.allows_move(lineup, action),
            }
    }

    /// Whether the main move is still to be made after it.
    pub fn is_quick(&self, lineup: &Lineup, action: Action) -> bool {
        action.is_shift()
            || matches!(action, Action::Own { index: slot, .. } if lineup[self.actor()].own_move(slot).quick)
    }

    fn allows_move(&self, lineup: &Lineup, action: Action) -> bool {
        let (actor, target) = (self.actor(), action.target().unwrap_or(self.actor()));
        let profile = &lineup[actor];
        let is_pickable = |nature| self.pickable(lineup, actor, nature).any(|id| id == target);
        if let Some(basic) = action.basic() {
            return profile.kit.lists[basic as usize]
                && (action.target().is_none() || is_pickable(&lineup.tables().attack.nature))
                && self.allows_basic(lineup, actor, basic, target);
        }
        let Action::Own { index: slot, .. } = action else { return false };
        let Some(own) = profile.kit.moves.get(usize::from(slot)) else { return false };
        if !self.can_choose(lineup, actor, own) || target.index() >= lineup.size() {
            return false;
        }
        let needs_hold =
            |enemy| self.all_hold(lineup, &own.needs, Viewpoint::of_move(actor, own, enemy));
        if own.aim == Aim::Enemy {
            let is_open =
                is_pickable(&own.nature) || self.can_finish_off(lineup, actor, &own.nature, target);
            return is_open && needs_hold(Some(target));
        }
        let is_on_target = match own.aim {
            Aim::Ally => {
                self.present(lineup, profile.side).any(|id| id == target)
                    && own.aid.is_for(&self[target])
            }
            _ => target == actor,
        };
        // A move that picks no enemy needs any one of whom its clauses hold.
        let enemies = self.pickable(lineup, actor, &lineup.tables().attack.nature).map(Some);
        let mut enemies =
            enemies.chain(self.standing(profile.side.enemy()).is_empty().then_some(None));
        is_on_target
            && self.forbids(lineup, actor, &own.nature, target).is_none()
            && enemies.any(needs_hold)
    }

    /// Whether `actor` can choose one of its own moves now, on some target.
    #[inline]
    pub fn can_choose(&self, lineup: &Lineup, actor: Id, own: &CompiledMove) -> bool {
        // A higher slot that makes a spell no stronger is only for want of a lower one.
        let is_wasteful = || {
            let least = own.variant.and_then(|it| self.ready_variant(lineup, actor, it.of));
            least.is_some_and(|slot| !std::ptr::eq(lineup[actor].own_move(slot), own))
        };
        own.basic.is_none()
            && own.is_chosen
            && !(own.quick && self.clock.phase == Phase::Main)
            && self.is_ready(lineup, actor, own)
            && (own.grows || !is_wasteful())
            && self.has_a_use(lineup, actor, own)
    }

    /// Whether a move reaches every enemy whomever it picks, so that the pick does not matter.
    pub fn reaches_all(&self, lineup: &Lineup, actor: Id, own: &CompiledMove) -> bool {
        let side = lineup[actor].side.enemy();
        let down = || self.present(lineup, side).filter(|id| self[*id].is_down()).count();
        own.aim == Aim::Enemy
            && usize::from(own.reach)
                >= self.standing(side).len() + if own.nature.area { down() } else { 0 }
            && (own.reach > 1 || !lineup.has_field())
            && own.needs.is_empty()
            && !own.aid.heals
    }

    /// Each move on each of its targets. Its own moves are first, and Guard is last.
    fn moves_to_make<'a>(&'a self, lineup: &'a Lineup) -> impl Iterator<Item = Action> + 'a {
        let (actor, profile) = (self.actor(), &lineup[self.actor()]);
        let own = profile
            .kit
            .moves
            .iter()
            .zip(0..)
            .filter(move |(own, _)| self.can_choose(lineup, actor, own));
        let own = own.flat_map(move |(own, slot)| {
            let side = if own.aim == Aim::Enemy { profile.side.enemy() } else { profile.side };
            let uses =
                self.present(lineup, side).map(move |target| Action::Own { index: slot, target });
            let most = if self.reaches_all(lineup, actor, own) { 1 } else { usize::MAX };
            uses.filter(|action| self.allows_move(lineup, *action)).take(most)
        });
        let enemies = self.pickable(lineup, actor, &lineup.tables().attack.nature);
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
        let others = [Action::FallBack, Action::BreakThrough, Action::Wait];
        moves.into_iter().flatten().chain(others.into_iter().filter(|it| self.allows(lineup, *it)))
    }
}
