//! What each deed of a rule does.

use super::Referee;
use crate::domain::chance::{Chance, Roll};
use crate::domain::engine::action::Id;
use crate::domain::engine::clock::MOST_EXTRA_MOVES;
use crate::domain::engine::compiled::{CompiledDeed, CompiledRule};
use crate::domain::engine::effect::{Effect, Ending, Healing, Sink};
use crate::domain::engine::modifiers::Percents;
use crate::domain::engine::rules::{D20, Occasion, Viewpoint};
use crate::domain::engine::state::State;
use crate::domain::model::rules::{Moment, Verb};

impl<'a, C: Chance, S: Sink, const MOVES: bool, const RARE: bool>
    Referee<'a, '_, C, S, MOVES, RARE>
{
    /// Whether the die of `roll` shows at least `least`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn reaches(&mut self, roll: &mut D20, least: i32) -> bool {
        roll.die.as_mut().is_some_and(|die| self.chance.reaches(die, roll.edge, least))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn passes(&mut self, roll: &mut D20) -> bool {
        roll.verdict.unwrap_or_else(|| self.reaches(roll, roll.least(0)))
    }

    /// A solver knows of a die only what has been asked. This asks what the tests of `rule` will.
    #[inline]
    pub(super) fn tell_faces_apart(&mut self, rule: &CompiledRule, occasion: &mut Occasion<'_>) {
        let roll = &mut occasion.roll;
        for margin in &rule.margins {
            self.reaches(roll, roll.even() + margin);
            self.reaches(roll, roll.even() - margin + 1);
        }
        if rule.asks_for_a_one {
            self.reaches(roll, 2);
        }
    }

    /// The defender of the attack in hand.
    fn defender(moment: Moment, subject: Id, view: &Viewpoint) -> Id {
        if moment == Moment::Attacks { view.target.unwrap_or(subject) } else { subject }
    }

    /// Who would take an attack on `subject`, by a rule of `owner`.
    fn stand_in(&self, owner: Id, subject: Id) -> Option<Id> {
        let place = |id: Id| (self.state[id].rank, self.state[id].aloft);
        let allies = self.state.standing(self.lineup[subject].side).iter().copied();
        let mut beside = allies.filter(|id| *id != subject && place(*id) == place(subject));
        beside.find(|id| owner == subject || *id == owner)
    }

    /// How much more an attack must roll because of `deed`, at the most.
    fn hardening(&self, deed: &CompiledDeed, defender: Id, roll: &D20) -> i32 {
        match deed {
            CompiledDeed::Ac(shift) => *shift,
            CompiledDeed::AcAtLeast(least) => {
                let own = self.state.armor_class(self.lineup, defender);
                (least - if roll.die.is_some() { roll.needed } else { own + roll.needed }).max(0)
            }
            CompiledDeed::Bonus((_, lowest)) => -lowest,
            _ => 0,
        }
    }

    /// Whether the rule is worth its price: some deed could change what comes of the moment.
    pub(super) fn could_matter(
        &mut self,
        rule: &CompiledRule,
        level: u8,
        view: &Viewpoint,
        subject: Id,
        occasion: &mut Occasion<'_>,
    ) -> bool {
        let (lineup, moment, deeds) = (self.lineup, rule.on.moment, rule.deeds_at(level));
        let mut is_tied_to_the_moment = false;
        for deed in deeds {
            let matters = match deed {
                CompiledDeed::Heal(_)
                | CompiledDeed::Regain(_)
                | CompiledDeed::End(_)
                | CompiledDeed::Skip(_)
                | CompiledDeed::Verb(Verb::Recharge | Verb::EndConcentration | Verb::EndWorst) => {
                    if self.state.would_change(lineup, deed, rule, view, subject) {
                        return true;
                    }
                    continue;
                }
                CompiledDeed::Bonus(_) | CompiledDeed::Ac(_) | CompiledDeed::AcAtLeast(_)
                    if moment == Moment::WouldBeHit =>
                {
                    let harder =
                        deeds.iter().map(|it| self.hardening(it, subject, &occasion.roll)).sum();
                    let least = occasion.roll.least(harder);
                    occasion.roll.verdict.is_none() && !self.reaches(&mut occasion.roll, least)
                }
                CompiledDeed::Bonus((dice, lowest))
                    if matches!(moment, Moment::WouldMiss | Moment::WouldFailSave) =>
                {
                    let least = occasion.roll.least(-(dice.highest() as i32 + lowest));
                    self.reaches(&mut occasion.roll, least)
                }
                // An attack that was passed on is not passed on again.
                CompiledDeed::Verb(Verb::Divert) => {
                    self.depth == 0 && self.stand_in(view.owner, subject).is_some()
                }
                CompiledDeed::Verb(Verb::Reroll) => occasion.roll.die.is_some(),
                CompiledDeed::Verb(Verb::Advantage) => !occasion.edges[0],
                CompiledDeed::Verb(Verb::Disadvantage) => !occasion.edges[1],
                CompiledDeed::Verb(Verb::Critical) => !occasion.critical,
                CompiledDeed::Verb(Verb::NoCritical) => occasion.critical,
                CompiledDeed::Verb(Verb::Magical) => !occasion.magical,
                CompiledDeed::Verb(Verb::Evade) => occasion.halves,
                CompiledDeed::Verb(Verb::Halve) | CompiledDeed::Reduce(_) => occasion.damage > 0,
                CompiledDeed::AtMost(most) => occasion.damage > *most,
                CompiledDeed::Verb(Verb::LowerMaximum) => {
                    let hurt = if moment == Moment::Hurts { view.target } else { Some(subject) };
                    occasion.lost > 0
                        && self.state.is_fighting()
                        && hurt.is_some_and(|it| self.state[it].is_alive())
                }
                CompiledDeed::Verb(Verb::ActAgain) => {
                    self.state.clock.extra_moves < MOST_EXTRA_MOVES
                        && !self.state.standing(lineup[subject].side.enemy()).is_empty()
                }
                CompiledDeed::Defend(guard) => {
                    occasion.elements().iter().any(|it| guard.covers(*it, occasion.magical))
                }
                _ => true,
            };
            if matters {
                return true;
            }
            is_tied_to_the_moment = true;
        }
        rule.instead.is_some() || rule.makes.is_some() && !is_tied_to_the_moment
    }

    pub(super) fn carry_out_deeds(
        &mut self,
        rule: &'a CompiledRule,
        level: u8,
        view: &Viewpoint,
        subject: Id,
        occasion: &mut Occasion<'a>,
    ) {
        let (lineup, moment, owner) = (self.lineup, rule.on.moment, view.owner);
        occasion.instead = rule.instead.or(occasion.instead);
        for deed in rule.deeds_at(level) {
            match deed {
                CompiledDeed::Verb(verb) => {
                    self.carry_out_verb(*verb, moment, view, subject, occasion)
                }
                CompiledDeed::Bonus((dice, lowest)) => {
                    occasion.roll.bonus_dice += self.chance.total(dice) as i32 + lowest
                }
                CompiledDeed::Ac(_) | CompiledDeed::AcAtLeast(_) => {
                    let defender = Self::defender(moment, subject, view);
                    occasion.roll.needed += self.hardening(deed, defender, &occasion.roll);
                }
                CompiledDeed::CritOn(die) => {
                    occasion.crit_on = Some(occasion.crit_on.unwrap_or(*die).min(*die))
                }
                // These lists have room for more than the rules of one moment can sensibly add.
                CompiledDeed::Add(part) => _ = occasion.added.try_push(part),
                CompiledDeed::Defend(guard) => _ = occasion.guards.try_push(*guard),
                CompiledDeed::Deal(percent) if moment == Moment::TakesDamage => {
                    occasion.damage = Percents::ONE.times(*percent).of(occasion.damage);
                }
                CompiledDeed::Deal(percent) => _ = occasion.percents.try_push(*percent),
                CompiledDeed::Reduce(dice) => {
                    occasion.damage = occasion.damage.saturating_sub(self.chance.total(dice))
                }
                CompiledDeed::AtMost(most) => occasion.damage = occasion.damage.min(*most),
                CompiledDeed::StayAt(hit_points) => {
                    (occasion.stays_at, occasion.is_settled) = (*hit_points, true)
                }
                _ if !self.state.would_change(lineup, deed, rule, view, subject) => {}
                CompiledDeed::Heal(dice) => {
                    let who = State::healed_by(lineup, owner, subject);
                    let amount = self.chance.total(dice).min(self.state.healable(lineup, who));
                    self.emit(Effect::Healed { who, amount, by: Healing::Rule });
                }
                CompiledDeed::Regain(gain) => self.regain(owner, *gain),
                CompiledDeed::End(Some(conditions)) => {
                    self.end_conditions(subject, *conditions, Ending::Cure)
                }
                CompiledDeed::End(None) => {
                    self.end_conditions(
                        owner,
                        rule.condition.map_or(0, |it| 1 << it),
                        Ending::Spent,
                    );
                }
                CompiledDeed::Skip(word) => {
                    if let Some(rule) =
                        lineup[owner].kit.rules.iter().position(|it| it.word == *word)
                    {
                        self.emit(Effect::RuleStopped { who: owner, rule: rule as u16 });
                    }
                }
            }
        }
        occasion.is_settled |= match moment {
            Moment::WouldMiss | Moment::WouldFailSave => self.passes(&mut occasion.roll),
            Moment::WouldBeHit => !self.passes(&mut occasion.roll),
            _ => false,
        };
    }

    fn carry_out_verb(
        &mut self,
        verb: Verb,
        moment: Moment,
        view: &Viewpoint,
        subject: Id,
        occasion: &mut Occasion<'_>,
    ) {
        match verb {
            Verb::Advantage => occasion.edges[0] = true,
            Verb::Disadvantage => occasion.edges[1] = true,
            Verb::NoAdvantage => occasion.denies_advantage = true,
            Verb::Critical => occasion.critical = true,
            Verb::NoCritical => (occasion.critical, occasion.crit_on) = (false, Some(i32::MAX)),
            Verb::Reroll => {
                let roll = &mut occasion.roll;
                let kind = if roll.is_attack { Roll::Attack } else { Roll::LesserSave };
                (roll.die, roll.edge) =
                    (Some(self.chance.die(kind, 20, None, &[roll.least(0)])), None);
            }
            Verb::Succeed => occasion.roll.verdict = Some(true),
            Verb::Fail => occasion.roll.verdict = Some(false),
            Verb::Magical => occasion.magical = true,
            Verb::Maximum => occasion.is_maximal = true,
            Verb::RollTwice => occasion.rolls_twice = true,
            Verb::Evade => occasion.evades = true,
            Verb::Halve => occasion.damage /= 2,
            Verb::LowerMaximum => {
                let hurt = if moment == Moment::Hurts { view.target } else { Some(subject) };
                if let Some(who) = hurt.filter(|it| self.state[*it].is_alive()) {
                    self.emit(Effect::MaximumLost { who, amount: occasion.lost });
                }
            }
            Verb::Recharge => {
                let who = view.owner;
                while let Some(slot) = self.state.next_recharging(self.lineup, who) {
                    self.emit(Effect::Recharge { who, slot, die: 0, ready: true });
                }
            }
            Verb::Divert => {
                (occasion.stand_in, occasion.is_settled) =
                    (self.stand_in(view.owner, subject), true)
            }
            Verb::Fell => occasion.fells = true,
            Verb::EndConcentration => self.break_concentration(subject),
            Verb::EndWorst => {
                let worst = self.state.worst_condition(self.lineup, subject);
                self.end_conditions(subject, worst, Ending::Cure);
            }
            Verb::Cancel | Verb::Forbid => occasion.is_settled = true,
            Verb::ActAgain => {
                self.emit(Effect::ActsAgain { who: subject });
                occasion.is_settled = true;
            }
        }
    }
}
