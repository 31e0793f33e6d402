//! Which rules are in force, and whether their owners can pay for them.

use super::{Occasion, Viewpoint};
use crate::domain::engine::action::Id;
use crate::domain::engine::clock::TurnFlags;
use crate::domain::engine::compiled::{CompiledDeed, CompiledRule, Conditions, Nature, RuleId};
use crate::domain::engine::lineup::Lineup;
use crate::domain::engine::state::State;
use crate::domain::model::moves::Edge;
use crate::domain::model::rules::{Moment, Verb, Whose};

impl Lineup {
    /// The rules that may look at a moment of `subject`, each with its owner: its own, then others'.
    #[inline]
    pub fn rules_at(
        &self,
        moment: Moment,
        subject: Id,
    ) -> impl Iterator<Item = (Id, RuleId, &CompiledRule)> {
        let own = self[subject].kit.rules_at.get(moment as usize).map_or(&[][..], |at| &at.rules);
        let others = self.watchers(moment).iter().filter(move |(owner, _, whose)| {
            *owner != subject
                && (self[*owner].side != self[subject].side) == (*whose == Whose::Enemy)
        });
        let all = own.iter().map(move |id| (subject, *id)).chain(others.map(|it| (it.0, it.1)));
        all.map(|(owner, id)| (owner, id, self[owner].rule(id)))
    }
}

impl State {
    /// A quick look, which says `false` for most moments of most combatants.
    #[inline(always)]
    pub fn may_have_rules(&self, lineup: &Lineup, moment: Moment, subject: Id) -> bool {
        let of_its_own = || {
            let at = lineup[subject].kit.rules_at.get(moment as usize);
            at.is_some_and(|at| at.always || self[subject].has(at.conditions))
        };
        lineup.has_rules_at(moment) && (of_its_own() || !lineup.watchers(moment).is_empty())
    }

    #[inline]
    pub fn is_in_force(
        &self,
        lineup: &Lineup,
        owner: Id,
        rule: &CompiledRule,
        subject: Id,
    ) -> bool {
        let (status, moment) = (&self[owner], rule.on.moment);
        let is_last_act = owner == subject && moment == Moment::Falls;
        let is_unready = || self.is_surprised(lineup, owner) && moment != Moment::StartsBattle;
        // The fallen have lost their conditions, so only the occasion knows which they had.
        rule.condition.is_none_or(|condition| is_last_act || status.has(1 << condition))
            && (status.stands()
                || is_last_act
                || owner == subject && !rule.needs_ability && status.is_alive())
            && (is_last_act
                || !rule.needs_ability
                || !status.has(lineup.sets().loses_turn) && !is_unready())
    }

    /// If its owner can pay for it: the level of the slot that it would take, or 0.
    #[inline]
    pub fn can_pay(&self, lineup: &Lineup, owner: Id, rule: &CompiledRule) -> Option<u8> {
        let (price, status) = (&rule.price, &self[owner]);
        let has_quick = || self.is_turn_of(owner) && !self.clock.turn.has(TurnFlags::QUICK);
        let is_ready = rule.once.is_none_or(|(used, _)| self.counter(lineup, owner, used) == 0)
            && rule.uses.is_none_or(|uses| self.counter(lineup, owner, uses) > 0)
            && !(price.reaction && (status.reacted || status.has(lineup.sets().no_reactions)))
            && (!price.quick || has_quick())
            && price.points.iter().all(|it| self.pool_points(lineup, owner, it.pool) >= it.points);
        let slot =
            || price.slots.iter().find(|(_, pool)| self.pool_points(lineup, owner, *pool) > 0);
        match is_ready {
            true if price.slots.is_empty() => Some(0),
            true => slot().map(|(level, _)| *level),
            false => None,
        }
    }

    /// The rules that apply to a moment which is only looked into.
    fn answers<'a>(
        &'a self,
        lineup: &'a Lineup,
        moment: Moment,
        (subject, other): (Id, Option<Id>),
        occasion: &'a Occasion<'a>,
    ) -> impl Iterator<Item = &'a CompiledRule> {
        let applies = move |(owner, _, rule): &(Id, RuleId, &CompiledRule)| {
            self.applies(lineup, (*owner, rule), (subject, other), occasion)
        };
        lineup.rules_at(moment, subject).filter(applies).map(|(.., rule)| rule)
    }

    /// Whether a stronger aura of the same name applies to this moment too.
    pub fn is_outdone(
        &self,
        lineup: &Lineup,
        aura: &CompiledRule,
        (subject, other): (Id, Option<Id>),
        occasion: &Occasion<'_>,
    ) -> bool {
        let is_stronger = |it: &CompiledRule| it.word == aura.word && it.strength > aura.strength;
        lineup.rules_at(aura.on.moment, subject).any(|(owner, _, rule)| {
            is_stronger(rule) && self.applies(lineup, (owner, rule), (subject, other), occasion)
        })
    }

    #[inline(always)]
    fn applies(
        &self,
        lineup: &Lineup,
        (owner, rule): (Id, &CompiledRule),
        (subject, other): (Id, Option<Id>),
        occasion: &Occasion<'_>,
    ) -> bool {
        self.is_in_force(lineup, owner, rule, subject) && {
            let view = Viewpoint::of_rule(lineup, owner, rule, subject, other);
            rule.tests.iter().all(|test| self.holds(lineup, test, &view, Some(occasion)))
        }
    }

    /// The rule that keeps `actor` from making a move of this nature on `target`.
    #[inline(always)]
    pub fn forbids<'a>(
        &self,
        lineup: &'a Lineup,
        actor: Id,
        nature: &Nature,
        target: Id,
    ) -> Option<&'a CompiledRule> {
        match self.may_have_rules(lineup, Moment::Chooses, actor) {
            true => self.find_forbidding(lineup, actor, nature, target),
            false => None,
        }
    }

    #[inline(never)]
    fn find_forbidding<'a>(
        &self,
        lineup: &'a Lineup,
        actor: Id,
        nature: &Nature,
        target: Id,
    ) -> Option<&'a CompiledRule> {
        let occasion = Occasion::of(actor, nature);
        let found = self
            .answers(lineup, Moment::Chooses, (actor, Some(target)), &occasion)
            .find(|it| !it.only_makes())?;
        lineup.rules_at(Moment::Chooses, actor).map(|it| it.2).find(|it| std::ptr::eq(*it, found))
    }

    pub fn edge_on_initiative(&self, lineup: &Lineup, who: Id, is_slow: bool) -> Option<Edge> {
        let (blank, mut edges) = (Occasion::default(), [false, is_slow]);
        for rule in self.answers(lineup, Moment::RollsInitiative, (who, None), &blank) {
            edges[0] |= rule.deeds[0].contains(&CompiledDeed::Verb(Verb::Advantage));
            edges[1] |= rule.deeds[0].contains(&CompiledDeed::Verb(Verb::Disadvantage));
        }
        Occasion { edges, ..Occasion::default() }.edge()
    }

    /// Whether a rule may act at the start of a turn or a round. It never says `false` wrongly.
    pub fn may_act(&self, lineup: &Lineup, moment: Moment, subject: Id) -> bool {
        let may_act = |(owner, _, rule): (Id, RuleId, &CompiledRule)| {
            if !self.is_in_force(lineup, owner, rule, subject) {
                return false;
            }
            let view = Viewpoint::of_rule(lineup, owner, rule, subject, None);
            let is_stopped = rule.skip.is_some_and(|skip| self.counter(lineup, owner, skip) > 0);
            let matters = |deed| self.would_change(lineup, deed, rule, &view, subject);
            let can_be_made = |slot| {
                let own = lineup[owner].own_move(slot);
                let mut tests = own.needs.iter().filter(|test| !test.looks_at_target());
                let view = Viewpoint::of_move(owner, own, None);
                self.ready_variant(lineup, owner, slot).is_some()
                    && tests.all(|test| self.holds(lineup, test, &view, None))
            };
            is_stopped
                || rule.uses.is_none_or(|uses| self.counter(lineup, owner, uses) > 0)
                    && self.all_hold(lineup, &rule.tests, view)
                    && (rule.makes.is_some_and(can_be_made) || rule.deeds[0].iter().any(matters))
        };
        self.may_have_rules(lineup, moment, subject)
            && lineup.rules_at(moment, subject).any(may_act)
    }

    /// The one whom a rule's `heal` is for.
    pub fn healed_by(lineup: &Lineup, owner: Id, subject: Id) -> Id {
        if lineup[owner].side == lineup[subject].side { subject } else { owner }
    }

    /// The one condition that hinders `who` most, or none.
    pub fn worst_condition(&self, lineup: &Lineup, who: Id) -> Conditions {
        let sets = lineup.sets();
        let kinds = [
            sets.loses_turn,
            sets.harm,
            sets.attacks[1],
            sets.attacked[0],
            sets.no_reactions,
            sets.grounds,
        ];
        let borne = kinds.into_iter().map(|it| it & self[who].conditions).find(|it| *it != 0);
        borne.map_or(0, |it| 1 << it.trailing_zeros())
    }

    /// Whether one of the deeds that count at any moment would do anything.
    pub fn would_change(
        &self,
        lineup: &Lineup,
        deed: &CompiledDeed,
        rule: &CompiledRule,
        view: &Viewpoint,
        subject: Id,
    ) -> bool {
        let (owner, kit) = (view.owner, &lineup[view.owner].kit);
        match deed {
            CompiledDeed::Heal(_) => {
                let who = Self::healed_by(lineup, owner, subject);
                (self[who].stands() || self[who].is_down()) && self.healable(lineup, who) > 0
            }
            CompiledDeed::Regain(it) => {
                self.pool_points(lineup, owner, it.pool) < kit.pools[usize::from(it.pool)].size
            }
            CompiledDeed::Verb(Verb::Recharge) => self.next_recharging(lineup, owner).is_some(),
            CompiledDeed::Verb(Verb::EndConcentration) => self.is_concentrating(lineup, subject),
            CompiledDeed::Verb(Verb::EndWorst) => self.worst_condition(lineup, subject) != 0,
            CompiledDeed::End(Some(conditions)) => self[subject].has(*conditions),
            CompiledDeed::End(None) => rule.condition.is_some(),
            CompiledDeed::Skip(word) => kit
                .rules
                .iter()
                .filter(|it| it.word == *word)
                .any(|it| it.skip.is_some_and(|skip| self.counter(lineup, owner, skip) == 0)),
            _ => false,
        }
    }
}
