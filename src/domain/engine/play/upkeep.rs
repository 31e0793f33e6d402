//! What happens in a turn before its moves, and after them.

use super::Referee;
use super::blow::Taken;
use crate::domain::chance::{Chance, Roll};
use crate::domain::engine::action::Id;
use crate::domain::engine::apply::DEATH_SAVE_NEEDED;
use crate::domain::engine::compiled::{CompiledInfliction, Conditions, conditions_in};
use crate::domain::engine::effect::{Effect, Ending, Leaving, MovedBy, SavePurpose, Sink};
use crate::domain::engine::rules::Occasion;
use crate::domain::engine::status::Life;
use crate::domain::model::moves::Until;
use crate::domain::model::rules::Moment;

impl<'a, C: Chance, S: Sink, const MOVES: bool, const RARE: bool>
    Referee<'a, '_, C, S, MOVES, RARE>
{
    /// Starts a turn that has something to see before its choice.
    pub(super) fn upkeep(&mut self, who: Id) {
        let lineup = self.lineup;
        if RARE && self.state.opens_round(lineup) {
            return self.open_round();
        }
        self.emit(Effect::TurnBegan { who });
        self.end_what_lasts(Until::NextTurn, who);
        if self.state[who].life == Life::Down {
            let die =
                self.chance.die(Roll::Other, 20, None, &[2, DEATH_SAVE_NEEDED.into(), 20]).kept;
            self.emit(Effect::DeathSave { who, die });
        }
        if RARE && self.state[who].stands() {
            let status = self.state[who];
            if status.is_below(lineup[who].footing.flees_below) && !self.loses_turn(who) {
                self.leave(who, Leaving::Flight);
            } else {
                self.move_to(who, status.rank, self.state.can_fly(lineup, who), MovedBy::Rising);
                let mark = self.mark();
                self.announce(Moment::StartsTurn, who, None);
                self.suffer_harm(who);
                self.make_due(mark);
                self.test_morale();
            }
        }
        if self.state.is_fighting() {
            self.end_turn_unless_it_can_act(who);
        }
    }

    /// The harm of its conditions, as one wound for each who inflicted any.
    fn suffer_harm(&mut self, who: Id) {
        let (lineup, mut left) = (self.lineup, self.lineup.sets().harm);
        while let Some(first) = conditions_in(self.state[who].conditions & left).next()
            && self.state.is_fighting()
        {
            let source = self.state.source_of(lineup, who, first);
            let harmful =
                self.state.borne(who, left, |it| self.state.source_of(lineup, who, it) == source);
            left &= !harmful;
            let harms = || {
                conditions_in(harmful)
                    .filter_map(|it| Some((it, lineup.condition(it).harm.as_ref()?)))
            };
            let occasion = &mut Occasion::default();
            harms().for_each(|(_, harm)| occasion.note_element(harm.element));
            self.consult(Moment::FacesDamage, who, None, occasion);
            occasion.elements = None;
            for (condition, harm) in harms() {
                let rolled =
                    self.chance.total(&harm.dice) * self.state.stacks(lineup, who, condition);
                let taken =
                    Taken { element: harm.element, rolled, dice_twice: false, saved: false };
                occasion.damage = occasion
                    .damage
                    .saturating_add(self.take_part(None, who, harm, taken, occasion));
            }
            if occasion.damage > 0 {
                self.consult(Moment::TakesDamage, who, None, occasion);
            }
            let by = source.filter(|it| lineup[*it].side != lineup[who].side);
            occasion.lost = occasion.damage.min(self.state[who].hit_points);
            occasion.borne = self.state[who].conditions;
            self.emit(Effect::Harm { who, amount: occasion.damage, by });
            self.after_wound(None, who, occasion);
        }
    }

    fn loses_turn(&self, who: Id) -> bool {
        self.state[who].has(self.lineup.sets().loses_turn)
            || RARE && self.state.is_surprised(self.lineup, who)
    }

    pub(super) fn end_turn_unless_it_can_act(&mut self, who: Id) {
        let stands = self.state[who].stands();
        let loses_turn = stands && self.loses_turn(who);
        if loses_turn {
            self.emit(Effect::TurnLost { who });
        }
        if loses_turn || !stands {
            self.end_turn_cold(who);
        }
    }

    #[inline(never)]
    pub(super) fn end_turn_cold(&mut self, who: Id) {
        self.end_turn(who);
    }

    /// Whether the end of the turn of `who` may roll anything.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn ends_with_dice(&self, who: Id) -> bool {
        self.has_rolls_to_end_with(who) || RARE && self.lineup.has_rules_at(Moment::EndsTurn)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn has_rolls_to_end_with(&self, who: Id) -> bool {
        self.state[who].has(self.lineup.sets().until_save)
            || self.state.next_recharging(self.lineup, who).is_some()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_turn(&mut self, who: Id) {
        let (lineup, mark) = (self.lineup, self.mark());
        if RARE && self.state[who].stands() {
            self.announce(Moment::EndsTurn, who, None);
        }
        let status = &self.state[who];
        let counts = status.stands() || RARE && status.life == Life::Out;
        if counts && (status.conditions != 0 || !lineup[who].kit.timed.is_empty()) {
            let run_out = self.state.running_out(lineup, who);
            match run_out != 0 || self.has_rolls_to_end_with(who) {
                true => self.out_of_line().count_down(who, run_out),
                false => self.emit(Effect::CountedDown { who }),
            }
        }
        self.make_due(mark);
        self.end_what_lasts(Until::EndOfTurn, who);
        self.test_morale();
        if self.state.is_fighting() {
            self.emit(Effect::TurnEnded);
        }
    }

    fn count_down(&mut self, who: Id, run_out: Conditions) {
        let (lineup, conditions) = (self.lineup, self.state[who].conditions);
        let [mut shaken_off, mut worsened, mut worse] = [0 as Conditions; 3];
        for condition in conditions_in(conditions & lineup.sets().until_save) {
            if let Some(save) = self.state.repeated_save_of(lineup, who, condition) {
                let passes = self.save(who, save, SavePurpose::ShakeOff(condition), 1 << condition);
                shaken_off |= Conditions::from(passes) << condition;
                if let Some(next) = save.worsens.filter(|_| !passes) {
                    (worsened, worse) = (worsened | 1 << condition, worse | 1 << next);
                }
            }
        }
        self.end_conditions(who, shaken_off, Ending::Save);
        self.end_conditions(who, worsened, Ending::Worsening);
        self.end_conditions(who, run_out, Ending::Time);
        self.emit(Effect::CountedDown { who });
        for condition in conditions_in(worse) {
            if self.state[who].stands() {
                self.inflict(
                    who,
                    who,
                    CompiledInfliction { condition, ..Default::default() },
                    None,
                );
            }
        }
        for &slot in &lineup[who].kit.timed {
            let own = lineup[who].own_move(slot);
            if let Some((_, least)) =
                own.recharge.filter(|_| self.state.is_recharging(lineup, who, own))
            {
                let die = self.chance.die(Roll::Other, 6, None, &[least.into()]).kept;
                self.emit(Effect::Recharge { who, slot, die, ready: die >= least });
            }
        }
    }

    /// Ends those of `conditions` that `who` has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn end_conditions(&mut self, who: Id, conditions: Conditions, by: Ending) {
        for condition in conditions_in(self.state[who].conditions & conditions) {
            self.emit(Effect::ConditionEnded { who, condition, by });
        }
    }
}
