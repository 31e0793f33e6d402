//! What each of the five basic moves does.

use std::hint::{cold_path, select_unpredictable};

use super::Referee;
use super::rolls::Landing;
use crate::domain::chance::Chance;
use crate::domain::classic::class::Blow;
use crate::domain::classic::fighter::lacks_spell;
use crate::domain::engine::action::Id;
use crate::domain::engine::effect::{Attack, Damage, Effect, Healing, Sink, Source};
use crate::domain::engine::rules::Occasion;
use crate::domain::engine::status::WeaponPosition;
use crate::domain::model::moves::BasicMove;
use crate::domain::model::rules::Moment;

pub const POTION_HIT_POINTS: u32 = 25;

impl<'a, C: Chance, S: Sink, const MOVES: bool, const RARE: bool>
    Referee<'a, '_, C, S, MOVES, RARE>
{
    /// A basic move that is allowed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn basic_move<const MAY_BE_HERO: bool>(
        &mut self,
        who: Id,
        basic: BasicMove,
        target: Id,
    ) {
        match basic {
            BasicMove::Attack if MOVES => {
                let attack = &self.lineup.tables().attack;
                self.out_of_line().strike_once(who, attack, target);
            }
            BasicMove::Attack => {
                let occasion = &mut Occasion::default();
                let (_, damage) = self.swing::<MAY_BE_HERO>(who, target, occasion);
                if let Some(damage) = damage {
                    self.deliver(damage, occasion);
                }
            }
            BasicMove::Prepare => self.emit(Effect::Prepared { who }),
            BasicMove::Expose => self.emit(Effect::Exposed { who: target }),
            BasicMove::Guard => self.emit(Effect::Guarded { who }),
            BasicMove::Drink => {
                let amount = self.state.healable(self.lineup, who).min(POTION_HIT_POINTS);
                self.emit(Effect::Healed { who, amount, by: Healing::Potion });
                if self.has_rules() {
                    let mark = self.mark();
                    self.announce(Moment::IsHealed, who, None);
                    self.make_due(mark);
                }
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn toss_for_weapon(&mut self, who: Id) -> WeaponPosition {
        match (self.lineup[who].tosses_for_weapon, self.chance.shows_weapons()) {
            (false, _) => WeaponPosition::Lowered,
            (true, false) => WeaponPosition::Untossed,
            (true, true) if self.chance.coin() => WeaponPosition::Raised,
            (true, true) => WeaponPosition::Lowered,
        }
    }

    /// The roll of an Attack: how it lands, and the base of its damage.
    // Flags are joined with `&` and `|`, and multiplied in, so that the sampler's loop has no branch
    // on a coin: a processor guesses those wrong half of the time.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn swing<const MAY_BE_HERO: bool>(
        &mut self,
        actor: Id,
        target: Id,
        occasion: &Occasion<'a>,
    ) -> (Landing, Option<Damage>) {
        let lineup = self.lineup;
        let (attacker, defender) = (&lineup[actor], &lineup[target]);
        let is_hero = MAY_BE_HERO && (!MOVES || attacker.is_hero);
        let casts = is_hero & self.state[actor].spell_prepared;
        let (chance, edge, avoided) =
            if casts { (0, None, false) } else { self.try_to_avoid(actor, target, occasion) };
        let lands = !avoided;
        let rolls = !MOVES && self.chance.rolls_on_a_miss() || lands;

        let (attacker_now, defender_now) = (&self.state[actor], &self.state[target]);
        let raised = match attacker_now.weapon {
            _ if is_hero => false,
            WeaponPosition::Untossed => rolls && self.chance.coin(),
            weapon => weapon == WeaponPosition::Raised,
        };
        let vulnerable = is_hero
            & (defender_now.exposed
                | lacks_spell(defender.has_spell, defender_now.spell_prepared)
                | (MOVES && defender_now.has(lineup.sets().vulnerable)));
        let blow = Blow::chosen(casts, raised | vulnerable | is_hero & attacker_now.opening);
        let base = match () {
            () if !is_hero && attacker.tosses_for_weapon => {
                attacker_now.rolled.blows[usize::from(raised)].into()
            }
            () if rolls => self.chance.total(attacker.dice(blow)),
            () => 0,
        } * u32::from(lands);
        let weakness = is_hero & attacker.strikes.contains(defender_now.rolled.weakness.into());
        let guarding = defender_now.guarding;
        let critical =
            rolls && attacker.critical > 0 && lands & self.chance.percent(attacker.critical);

        let source = match blow {
            Blow::Plain => Source::Plain,
            Blow::Spell => Source::Spell,
            Blow::Strong if raised => Source::Weapon,
            Blow::Strong if vulnerable => Source::Vulnerable,
            Blow::Strong => Source::Opening,
        };
        let spell_kept = casts && self.chance.coin();
        let next_weapon =
            if is_hero { WeaponPosition::Lowered } else { self.toss_for_weapon(actor) };
        self.emit(Effect::Attack(Attack {
            actor,
            target,
            source,
            chance,
            edge,
            avoided,
            spell_kept,
            next_weapon,
        }));
        if guarding {
            cold_path();
            self.emit(Effect::Opening { who: target });
        }
        let damage = Damage { actor, target, base, critical, weakness, ..Damage::default() };
        (if lands { Landing::Landed } else { Landing::Missed }, rolls.then_some(damage))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn doubled_if(is_doubled: bool, damage: u32) -> u32 {
    select_unpredictable(is_doubled, 2 * damage, damage)
}
