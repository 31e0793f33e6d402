//! Whether a test holds.

use super::Occasion;
use crate::domain::engine::action::Id;
use crate::domain::engine::clock::TurnFlags;
use crate::domain::engine::compiled::{Aid, CompiledMove, CompiledRule, ConditionId, Nature, Test};
use crate::domain::engine::lineup::Lineup;
use crate::domain::engine::state::State;
use crate::domain::model::battlefield::{Range, Rank};
use crate::domain::model::moves::{Edge, Fact, Posture, Whom};

/// Who is who in a test.
#[derive(Debug, Clone, Copy)]
pub struct Viewpoint {
    pub owner: Id,
    pub target: Option<Id>,
    /// Unset, it is the one that a move with this aid would pick.
    pub ally: Option<Id>,
    pub aid: Aid,
    /// The condition that holds the rule.
    pub condition: Option<ConditionId>,
}

impl Viewpoint {
    #[inline(always)]
    pub fn of_move(owner: Id, own: &CompiledMove, target: Option<Id>) -> Self {
        Self { owner, target, ally: None, aid: own.aid, condition: None }
    }

    /// In a moment that is about `subject`, and has `other` as its other party.
    #[inline]
    pub fn of_rule(
        lineup: &Lineup,
        owner: Id,
        rule: &CompiledRule,
        subject: Id,
        other: Option<Id>,
    ) -> Self {
        let is_friend = lineup[subject].side == lineup[owner].side;
        let is_about_allies = is_friend && rule.on.whose != crate::domain::model::rules::Whose::Own;
        Self {
            owner,
            target: if is_friend { other } else { Some(subject) },
            ally: is_about_allies.then_some(subject),
            aid: Aid { heals: true, cures: 0 },
            condition: rule.condition,
        }
    }
}

impl State {
    /// Whether all `tests` of a move hold, with `target` picked.
    #[inline(always)]
    pub fn all_hold(&self, lineup: &Lineup, tests: &[Test], view: Viewpoint) -> bool {
        tests.iter().all(|test| self.holds(lineup, test, &view, None))
    }

    /// The tests that moves most often wait for are answered here, without a call.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn holds(
        &self,
        lineup: &Lineup,
        test: &Test,
        view: &Viewpoint,
        occasion: Option<&Occasion<'_>>,
    ) -> bool {
        let side = lineup[view.owner].side;
        match *test {
            Test::Below(Whom::Itself, percent) => self[view.owner].is_below(percent),
            Test::Enemies(least) => self.standing(side.enemy()).len() >= least as usize,
            // Whoever is down has the lowest share, and so would be picked.
            Test::AllyDown => {
                let allies = lineup.present(side, self.wave());
                let allies = &self.statuses[allies.start.into()..allies.end.into()];
                view.aid.heals && allies.iter().fold(false, |any, it| any | it.is_down())
            }
            _ => self.rarer_holds(lineup, test, *view, occasion),
        }
    }

    fn rarer_holds(
        &self,
        lineup: &Lineup,
        test: &Test,
        view: Viewpoint,
        occasion: Option<&Occasion<'_>>,
    ) -> bool {
        let (owner, side, view) = (view.owner, lineup[view.owner].side, &view);
        let of = |whom, holds: &dyn Fn(Id) -> bool| match whom {
            Whom::Itself => holds(owner),
            Whom::Ally => holds(view.ally.unwrap_or_else(|| self.neediest(lineup, side, view.aid))),
            Whom::Target => view.target.is_some_and(holds),
        };
        let nature = || occasion.and_then(|it| it.nature);
        match *test {
            Test::Below(whom, percent) => of(whom, &|id| self[id].is_below(percent)),
            Test::Under(whom, amount) => of(whom, &|id| self[id].hit_points < amount),
            Test::Has(whom, conditions) => of(whom, &|id| self[id].has(conditions)),
            Test::Lacks(whom, conditions) => of(whom, &|id| !self[id].has(conditions)),
            Test::Is(whom, posture) => {
                of(whom, &|id| self.has_posture(lineup, id, posture, view.owner))
            }
            Test::IsA(whom, word) => of(whom, &|id| lineup[id].kit.tags.contains(&word)),
            Test::Challenge(whom, least) => of(whom, &|id| lineup[id].kit.challenge >= Some(least)),
            Test::AllyDown | Test::Enemies(_) => self.holds(lineup, test, view, occasion),
            Test::Round(round) => self.clock.early_round >= round,
            Test::Left(it) => self.pool_points(lineup, owner, it.pool) >= it.points,
            Test::Fact(fact) => self.is_so(lineup, fact, view, occasion),
            Test::Spell(level) => nature().is_some_and(|it| it.spell_level >= Some(level)),
            Test::With(tag) => nature().is_some_and(|it| it.tags.contains(&tag)),
            Test::IsMaker => occasion.is_some_and(|it| it.maker == Some(owner)),
            Test::Deals(element) => occasion.is_some_and(|it| it.elements().contains(&element)),
            Test::By(margin) => occasion.is_some_and(|it| it.roll.margin() >= Some(margin)),
            Test::Damage(least) => occasion.is_some_and(|it| it.damage >= least),
            Test::Save(save) => occasion.is_some_and(|it| it.save == Some(save)),
            Test::Against(conditions) => occasion.is_some_and(|it| it.against & conditions != 0),
            Test::Not(ref inner) => !self.holds(lineup, inner, view, occasion),
            Test::Any(ref choices) => {
                choices.iter().any(|it| self.holds(lineup, it, view, occasion))
            }
            Test::Never => false,
        }
    }

    fn has_posture(&self, lineup: &Lineup, id: Id, posture: Posture, asker: Id) -> bool {
        let status = &self[id];
        match posture {
            Posture::Front => status.rank == Rank::Front && !status.aloft,
            Posture::Back => status.rank == Rank::Back && !status.aloft,
            Posture::Aloft => status.aloft,
            Posture::Warded => status.ward > 0,
            Posture::Able => status.stands() && !status.has(lineup.sets().loses_turn),
            Posture::Concentrating => self.is_concentrating(lineup, id),
            Posture::Surprised => self.is_surprised(lineup, id),
            Posture::Recharging => self.next_recharging(lineup, id).is_some(),
            Posture::Itself => id == asker,
        }
    }

    fn is_so(
        &self,
        lineup: &Lineup,
        fact: Fact,
        view: &Viewpoint,
        occasion: Option<&Occasion<'_>>,
    ) -> bool {
        let owner = view.owner;
        let mut allies =
            self.standing(lineup[owner].side).iter().copied().filter(|id| *id != owner);
        let of_move =
            |holds: fn(&Nature) -> bool| occasion.and_then(|it| it.nature).is_some_and(holds);
        let of_occasion = |holds: fn(&Occasion<'_>) -> bool| occasion.is_some_and(holds);
        let source = || view.condition.and_then(|it| self.source_of(lineup, owner, it));
        match fact {
            Fact::AllyStands => allies.next().is_some(),
            Fact::AllyInFront => allies.any(|id| {
                [Posture::Front, Posture::Able]
                    .iter()
                    .all(|it| self.has_posture(lineup, id, *it, owner))
            }),
            Fact::OwnTurn => self.is_fighting() && self.actor() == owner,
            Fact::AfterQuickSpell => self.clock.turn.has(TurnFlags::QUICK_SPELL),
            Fact::AfterSlot => self.clock.turn.has(TurnFlags::SLOT),
            Fact::AfterAttack => self.clock.turn.has(TurnFlags::ATTACK),
            Fact::Melee => of_move(|it| it.range.map_or(it.is_attack, |it| it == Range::Melee)),
            Fact::Ranged => of_move(|it| it.range == Some(Range::Ranged)),
            Fact::Area => of_move(|it| it.area),
            Fact::Quick => of_move(|it| it.quick),
            Fact::Attack => of_move(|it| it.is_attack),
            Fact::Magical => of_occasion(|it| it.magical) || of_move(|it| it.has_magical_part),
            Fact::Advantage => of_occasion(|it| it.edge() == Some(Edge::Advantage)),
            Fact::Disadvantage => of_occasion(|it| it.edge() == Some(Edge::Disadvantage)),
            Fact::Critical => of_occasion(|it| it.critical),
            Fact::Concentration => of_occasion(|it| it.keeps_concentration),
            Fact::RolledOne => of_occasion(|it| it.roll.die.is_some_and(|die| die.kept == 1)),
            Fact::BySource => source().is_some_and(|it| Some(it) == view.target),
            Fact::SourceAble => {
                source().is_none_or(|it| self.has_posture(lineup, it, Posture::Able, owner))
            }
            Fact::SourceStands => source().is_none_or(|it| self[it].stands()),
        }
    }
}
