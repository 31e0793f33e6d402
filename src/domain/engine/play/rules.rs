//! Looks at the rules of a moment, and makes the moves that they set off.

use arrayvec::ArrayVec;

use super::Referee;
use crate::domain::chance::Chance;
use crate::domain::engine::action::Id;
use crate::domain::engine::compiled::{
    CompiledRule, CompiledSave, Conditions, RuleId, RuleRoll, Slot,
};
use crate::domain::engine::effect::{Effect, Question, SavePurpose, Sink};
use crate::domain::engine::rules::{Occasion, Viewpoint};
use crate::domain::model::moves::Aim;
use crate::domain::model::rules::Moment;

/// A move that a rule is to make, once the blow in hand allows.
#[derive(Debug, Clone, Copy)]
pub struct DueMove {
    owner: Id,
    rule: RuleId,
    subject: Id,
    other: Option<Id>,
    damage: u32,
    /// Whether its rule's `when` held. None if the rule is paid for already.
    is_advised: Option<bool>,
}

/// There is room for one of each combatant, and more.
pub type DueMoves = ArrayVec<DueMove, 512>;

impl<'a, C: Chance, S: Sink, const MOVES: bool, const RARE: bool>
    Referee<'a, '_, C, S, MOVES, RARE>
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_rules(&self) -> bool {
        RARE && self.lineup.has_rules()
    }

    /// Lets the rules of a moment about `subject` act on `occasion`. Their moves wait for [`Self::make_due`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn consult(
        &mut self,
        moment: Moment,
        subject: Id,
        other: Option<Id>,
        occasion: &mut Occasion<'a>,
    ) {
        if RARE && self.state.may_have_rules(self.lineup, moment, subject) {
            self.out_of_line().consult_each(moment, subject, other, occasion);
        }
    }

    /// The same, for a moment that has no move or roll in hand.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn announce(&mut self, moment: Moment, subject: Id, other: Option<Id>) {
        if RARE && self.state.may_have_rules(self.lineup, moment, subject) {
            self.out_of_line().consult_each(moment, subject, other, &mut Occasion::default());
        }
    }

    #[inline(never)]
    pub(super) fn consult_each(
        &mut self,
        moment: Moment,
        subject: Id,
        other: Option<Id>,
        occasion: &mut Occasion<'a>,
    ) {
        let (lineup, mut auras) = (self.lineup, ArrayVec::<_, 64>::new());
        occasion.is_settled = false;
        for (owner, id, rule) in lineup.rules_at(moment, subject) {
            let was_not_borne = || {
                let lacked = rule.condition.is_some_and(|it| occasion.borne >> it & 1 == 0);
                moment == Moment::Falls && owner == subject && lacked
            };
            if !self.state.is_in_force(lineup, owner, rule, subject) || was_not_borne() {
                continue;
            }
            if rule.skip.is_some_and(|skip| self.state.counter(lineup, owner, skip) > 0) {
                self.emit(Effect::RuleSkipped { who: owner, rule: id });
                continue;
            }
            let Some(level) = self.state.can_pay(lineup, owner, rule) else { continue };
            let view = Viewpoint::of_rule(lineup, owner, rule, subject, other);
            self.tell_faces_apart(rule, occasion);
            let holds = |test| self.state.holds(lineup, test, &view, Some(occasion));
            let rolls = rule.save.is_some() || rule.unless.is_some();
            let gives_way = || {
                auras.iter().any(|&(word, its)| word == rule.word && its != owner)
                    || self.state.is_outdone(lineup, rule, (subject, other), occasion)
            };
            if !rule.tests.iter().all(holds)
                || rule.is_aura && gives_way()
                || rolls && self.is_rolling_for_a_rule
            {
                continue;
            }
            let is_advised = rule.when.iter().all(holds);
            let mut due = DueMove {
                owner,
                rule: id,
                subject,
                other,
                damage: occasion.damage,
                is_advised: Some(is_advised),
            };
            if !rule.only_makes() {
                let Some(is_advised) = self.with_its_move(&due, rule).map(|it| it && is_advised)
                else {
                    continue;
                };
                if !self.could_matter(rule, level, &view, subject, occasion)
                    || !self.agrees(&due, level, is_advised, Some(occasion))
                    || !self.use_rule(&due, level, view.target)
                {
                    continue;
                }
                self.carry_out_deeds(rule, level, &view, subject, occasion);
                due.is_advised = None;
            }
            if rule.is_aura {
                let _ = auras.try_push((rule.word, owner));
            }
            if rule.makes.is_some() && self.may_set_off(rule) {
                let _ = self.due.try_push(due);
            }
            if occasion.is_settled {
                break;
            }
        }
    }

    /// A listed move is never set off by a move that was, and any other only once over.
    fn may_set_off(&self, rule: &CompiledRule) -> bool {
        self.depth < if rule.makes_its_own { 1 } else { 2 }
    }

    /// For a rule that has deeds and a listed move: whether that move can be made, and is advised.
    fn with_its_move(&self, due: &DueMove, rule: &CompiledRule) -> Option<bool> {
        let Some(slot) = rule.makes.filter(|_| rule.makes_its_own) else { return Some(true) };
        let (lineup, state) = (self.lineup, &*self.state);
        let own = lineup[due.owner].own_move(slot);
        let view = Viewpoint::of_move(due.owner, own, due.other);
        let can_be_made = self.may_set_off(rule)
            && state.ready_variant(lineup, due.owner, slot).is_some()
            && state.all_hold(lineup, &own.needs, view);
        let when = own.when.as_deref().filter(|_| rule.is_trigger);
        can_be_made.then(|| state.all_hold(lineup, when.unwrap_or_default(), view))
    }

    /// Asks a player if there is a price, and else follows the advice.
    fn agrees(
        &mut self,
        due: &DueMove,
        level: u8,
        is_advised: bool,
        occasion: Option<&Occasion<'_>>,
    ) -> bool {
        let (profile, who) = (&self.lineup[due.owner], due.owner);
        let rule = profile.rule(due.rule);
        let made = rule.makes.map(|slot| profile.own_move(slot));
        let has_a_price = rule.row.has_a_price()
            || made.is_some_and(|it| it.uses.is_some() || it.spends.is_some());
        let is_kept = || {
            !self.chance.is_a_trial() && self.state.keeps_for_later(self.lineup, who, rule, level)
        };
        let is_advised = is_advised && !(has_a_price && is_kept());
        let question = || Question {
            who,
            rule: due.rule,
            level,
            subject: due.subject,
            other: due.other,
            roll: occasion.and_then(|it| {
                let total = i32::from(it.roll.die?.kept) + it.roll.bonus + it.roll.bonus_dice;
                Some((total, it.roll.needed))
            }),
            damage: due.damage,
            critical: occasion.is_some_and(|it| it.critical),
            is_advised,
        };
        match has_a_price && profile.is_played {
            true => self.sink.answer(&question()).unwrap_or(is_advised),
            false => is_advised,
        }
    }

    /// Pays for a rule and rolls its saves. Says whether it acts.
    fn use_rule(&mut self, due: &DueMove, level: u8, target: Option<Id>) -> bool {
        let (who, profile) = (due.owner, &self.lineup[due.owner]);
        let rule = profile.rule(due.rule);
        let rolls = rule.save.is_some() || rule.unless.is_some();
        // The move of a rule that does nothing else speaks for it.
        if !rule.only_makes() || rule.row.has_a_price() || rule.once.is_some() || rolls {
            self.emit(Effect::Rule { who, rule: due.rule, level });
        }
        if !rolls {
            return true;
        }
        let acts = rule.makes.into_iter().flat_map(|slot| profile.own_move(slot).acts());
        let threat = acts
            .filter_map(|act| act.inflicts)
            .fold(0, |all: Conditions, it| all | 1 << it.condition);
        let mut passes = |saver, RuleRoll { save, plus_damage }, purpose, against| {
            let needed =
                save.needed.saturating_add_unsigned(if plus_damage { due.damage } else { 0 });
            let mut referee = Referee { is_rolling_for_a_rule: true, ..self.out_of_line() };
            referee.save(saver, CompiledSave { needed, ..save }, purpose, against)
        };
        rule.save.is_none_or(|roll| passes(due.subject, roll, SavePurpose::Rule, 0))
            && rule.unless.is_none_or(|roll| {
                target.is_some_and(|it| !passes(it, roll, SavePurpose::Rider, threat))
            })
    }

    /// Where the moves that fall due from now on will start.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn mark(&self) -> usize {
        if RARE { self.due.len() } else { 0 }
    }

    /// Makes the moves that have fallen due since `mark`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn make_due(&mut self, mark: usize) {
        if RARE && self.due.len() > mark {
            self.out_of_line().make_each(mark);
        }
    }

    #[inline(never)]
    fn make_each(&mut self, mark: usize) {
        let (lineup, mut place, mut last_spender) = (self.lineup, mark, None);
        while let Some(&due) = self.due.get(place) {
            place += 1;
            let (owner, rule) = (due.owner, lineup[due.owner].rule(due.rule));
            let slot = rule.makes.and_then(|slot| self.state.ready_variant(lineup, owner, slot));
            let Some(slot) = slot else { continue };
            let own = lineup[owner].own_move(slot);
            // Of one combatant's triggers for a moment, only one spends from a pool.
            let spender = (rule.is_trigger && own.spends.is_some()).then_some((owner, rule.on));
            if !self.state.is_fighting()
                || spender.is_some() && spender == last_spender
                || !self.is_still_due(&due, rule)
            {
                continue;
            }
            let Some(target) = self.target_of(&due, rule, slot) else { continue };
            if let Some(is_advised) = due.is_advised {
                let Some(level) = self.state.can_pay(lineup, owner, rule) else { continue };
                let enemy = Some(target).filter(|_| own.aim == Aim::Enemy).or(due.other);
                let enemy =
                    enemy.or(Some(due.subject).filter(|it| lineup[*it].side != lineup[owner].side));
                let when = own.when.as_deref().filter(|_| rule.is_trigger || !rule.makes_its_own);
                let view =
                    Viewpoint::of_move(owner, own, enemy.or_else(|| self.picked_for(owner, slot)));
                let is_advised =
                    is_advised && self.state.all_hold(lineup, when.unwrap_or_default(), view);
                if !self.state.all_hold(lineup, &own.needs, view)
                    || !self.agrees(&due, level, is_advised, None)
                    || !self.use_rule(&due, level, enemy)
                {
                    continue;
                }
            }
            last_spender = spender.or(last_spender);
            self.emit(Effect::Reacted { who: owner, slot });
            let (depth, set_off_at) = (self.depth + 1, Some(rule.on.moment));
            Referee { depth, set_off_at, ..self.out_of_line() }.make_whole(owner, slot, target);
        }
        self.due.truncate(mark);
    }

    /// A condition that held the rule in its moment may have been used up by the blow since.
    fn is_still_due(&self, due: &DueMove, rule: &CompiledRule) -> bool {
        let is_able = !self.state[due.owner].has(self.lineup.sets().loses_turn);
        match rule.condition {
            Some(_) if rule.on.moment != Moment::Falls => {
                self.state[due.owner].stands() && (is_able || !rule.needs_ability)
            }
            _ => self.state.is_in_force(self.lineup, due.owner, rule, due.subject),
        }
    }

    /// The enemy that the clauses of a move ask about, where its moment has none.
    fn picked_for(&mut self, owner: Id, slot: Slot) -> Option<Id> {
        let own = self.lineup[owner].own_move(slot);
        let asks = own.tests().any(|test| test.looks_at_target());
        asks.then(|| self.state.pick_enemy::<RARE>(self.lineup, owner, &own.nature, self.chance))?
    }

    fn target_of(&mut self, due: &DueMove, rule: &CompiledRule, slot: Slot) -> Option<Id> {
        let (lineup, state, owner) = (self.lineup, &*self.state, due.owner);
        let (own, side) = (lineup[owner].own_move(slot), lineup[owner].side);
        let view = Viewpoint::of_rule(lineup, owner, rule, due.subject, due.other);
        let target = match own.aim {
            Aim::Itself => owner,
            Aim::Ally => (view.ally.or(view.target.filter(|it| lineup[*it].side == side)))
                .filter(|it| own.aid.is_for(&state[*it]))
                .unwrap_or_else(|| state.neediest(lineup, side, own.aid)),
            _ => {
                let cause = view.target.filter(|it| lineup[*it].side != side);
                let is_open = |it: &Id| {
                    state[*it].stands() && state.can_reach(lineup, owner, &own.nature, *it)
                };
                let is_bound = !rule.makes_its_own
                    && !own.nature.area
                    && !matches!(rule.on.moment, Moment::Kills | Moment::Falls);
                match cause {
                    Some(first) if own.picks_another => {
                        let others =
                            state.pickable(lineup, owner, &own.nature).filter(|it| *it != first);
                        others.min_by_key(|it| state[*it].toughness())?
                    }
                    Some(cause) if is_open(&cause) => cause,
                    Some(_) if is_bound => return None,
                    _ => state.pick_enemy::<RARE>(lineup, owner, &own.nature, self.chance)?,
                }
            }
        };
        let only_heals = own.aid.heals && due.is_advised.is_some();
        (!only_heals || state.healable(lineup, target) > 0).then_some(target)
    }
}
