//! Whether a recorded effect can be applied.
//!
//! A record is held only to what keeps a state sound and within its lineup's bounds, and not to
//! today's arithmetic, so that it outlives a change to the rules.

use super::action::{Action, Id};
use super::clock::Phase;
use super::compiled::{ConditionId, Slot};
use super::effect::{Effect, Healing, SavePurpose, Source};
use super::lineup::Lineup;
use super::modifiers::HARDEST_BLOW;
use super::state::State;
use super::status::{Life, WeaponPosition};
use crate::domain::model::side::Side;

impl State {
    pub fn admits(&self, lineup: &Lineup, effect: &Effect) -> bool {
        let mut named = effect.subject().into_iter().chain(effect.striker());
        if !named.all(|id| id.index() < lineup.size() && self[id].life != Life::Waiting) {
            return false;
        }
        let (phase, tables) = (self.clock.phase, lineup.tables());
        let is_known = |condition: ConditionId| usize::from(condition) < tables.conditions.len();
        let own_move = |who: Id, slot: Slot| lineup[who].kit.moves.get(usize::from(slot));
        let can_hold = |who: Id, weapon| match weapon {
            WeaponPosition::Lowered => true,
            WeaponPosition::Raised => lineup[who].tosses_for_weapon,
            WeaponPosition::Untossed => false,
        };
        let can_be_hurt =
            |who: Id| self.is_fighting() && (self[who].stands() || self[who].is_down());
        let is_arriving = phase == Phase::WaveStart
            && (!self.awaits_wave(lineup) || self.began_with_no_foe_left(lineup));
        match *effect {
            Effect::WaveBegan => self.awaits_wave(lineup),
            Effect::Rolled { .. } => false,
            Effect::WeaponTossed { who, weapon } => is_arriving && can_hold(who, weapon),
            Effect::Initiative { die, .. } => is_arriving && (1..=20).contains(&die),
            Effect::Ordered { .. } => is_arriving,
            Effect::TurnBegan { who } => phase.starts_turn() && who == self.actor(),
            Effect::DeathSave { who, die } => {
                self.is_turn_of(who) && self[who].life == Life::Down && (1..=20).contains(&die)
            }
            Effect::Chose { who, action } => {
                matches!(phase, Phase::Quick | Phase::Main)
                    && who == self.actor()
                    && (action == Action::Wait || self.allows(lineup, action))
            }
            Effect::TurnEnded => phase.is_within_turn(),
            Effect::RoundBegan => phase == Phase::RoundStart,
            Effect::Rule { who, rule, .. }
            | Effect::RuleStopped { who, rule }
            | Effect::RuleSkipped { who, rule } => usize::from(rule) < lineup[who].kit.rules.len(),
            Effect::ActsAgain { who } => {
                phase == Phase::TurnEnd
                    && who == self.actor()
                    && self.clock.extra_moves < super::clock::MOST_EXTRA_MOVES
            }
            Effect::Moved { who, .. } => self[who].stands(),
            Effect::Arrived { who, by, .. } => {
                self.is_fighting()
                    && self[who].life == Life::Coming
                    && by.is_none_or(|id| id.index() < lineup.size())
            }
            Effect::Left { who, .. } => {
                self.is_fighting() && matches!(self[who].life, Life::Standing | Life::Coming)
            }
            Effect::Reacted { who, slot }
            | Effect::Paid { who, slot }
            | Effect::Recharge { who, slot, .. } => own_move(who, slot).is_some(),
            Effect::Step { who, slot, step } => {
                own_move(who, slot).is_some_and(|own| usize::from(step) < own.steps.len())
            }
            Effect::Attack(attack) => {
                let actor = &self[attack.actor];
                can_hold(attack.actor, attack.next_weapon)
                    && (attack.source == Source::Spell) == actor.spell_prepared
                    && (attack.source == Source::Weapon) == (actor.weapon == WeaponPosition::Raised)
                    && (actor.spell_prepared || !attack.spell_kept)
            }
            Effect::Prepared { who } => lineup[who].has_spell,
            Effect::Save(save) => {
                usize::from(save.save) < tables.saves.all().len()
                    && !matches!(save.purpose, SavePurpose::ShakeOff(condition) if !is_known(condition))
            }
            Effect::Part(part) => (part.part as usize) < tables.parts.len(),
            Effect::Harm { who, by, .. } => {
                can_be_hurt(who) && by.is_none_or(|id| id.index() < lineup.size())
            }
            Effect::Damage(damage) => {
                can_be_hurt(damage.target) && damage.amount <= 10 * HARDEST_BLOW
            }
            Effect::Healed { who, amount, by } => {
                self[who].is_alive()
                    && amount <= self[who].wounds()
                    && (by != Healing::Potion || self[who].potions > 0)
            }
            Effect::Warded { who, amount } => self[who].stands() && amount <= lineup.highest_ward(),
            Effect::Inflicted { who, condition, held_by, gripped_by, by, .. } => {
                self[who].stands()
                    && is_known(condition)
                    && held_by
                        .into_iter()
                        .chain(gripped_by)
                        .chain(by)
                        .all(|id| id.index() < lineup.size())
            }
            Effect::Immune { condition, .. } | Effect::ConditionEnded { condition, .. } => {
                is_known(condition)
            }
            Effect::Gained { who, pool, .. } => usize::from(pool) < lineup[who].kit.pools.len(),
            Effect::Cancelled { .. }
            | Effect::MaximumLost { .. }
            | Effect::TurnLost { .. }
            | Effect::Exposed { .. }
            | Effect::Guarded { .. }
            | Effect::AvoidRoll { .. }
            | Effect::AttackRoll(_)
            | Effect::Opening { .. }
            | Effect::CountedDown { .. } => true,
        }
    }

    /// Whether the next effect has to be the start of a wave.
    fn awaits_wave(&self, lineup: &Lineup) -> bool {
        let is_cleared = || {
            self.present(lineup, Side::Foes)
                .all(|id| matches!(self[id].life, Life::Dead | Life::Gone | Life::Out))
        };
        self.clock.phase == Phase::WaveStart && (self.clock.round == 0 || is_cleared())
    }

    /// A battle under way may state that its first wave is beaten already.
    fn began_with_no_foe_left(&self, lineup: &Lineup) -> bool {
        let was_out = |id| matches!(lineup.entry(id).life, Life::Dead | Life::Gone | Life::Out);
        self.wave() == 0 && self.clock.round > 0 && self.present(lineup, Side::Foes).all(was_out)
    }

    /// Whether an event can end here.
    pub fn is_between_events(&self, lineup: &Lineup) -> bool {
        let is_in_bounds =
            self.counters.iter().zip(&lineup.layout().most).all(|(count, most)| count <= most);
        is_in_bounds
            && match self.clock.phase {
                Phase::WaveStart => self.clock.round > 0 && self.awaits_wave(lineup),
                Phase::RoundStart | Phase::TurnStart | Phase::Over => true,
                Phase::Quick | Phase::Main => self[self.actor()].stands(),
                Phase::MidQuick | Phase::MidMain | Phase::TurnEnd => false,
            }
    }
}
