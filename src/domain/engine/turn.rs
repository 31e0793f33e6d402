//! The one turn function.

use std::hint::{cold_path, select_unpredictable};

use super::event::{Action, Attack, Deed, Event, Id, Source, WeaponPosition};
use super::lineup::{Lineup, Profile};
use super::state::{State, Status};
use crate::domain::armor::cover_at;
use crate::domain::chance::Chance;
use crate::domain::class::Blow;
use crate::domain::fighter::lacks_spell;

pub const POTION_HIT_POINTS: u32 = 25;
const BEST_AVOID_CHANCE: u32 = 95;

/// Plays the next turn of a battle that is not over: `choice`, which must be allowed, or else
/// automatic play's. The caller may log the event, tally it or drop it.
#[inline(always)]
pub fn take_turn(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    chance: &mut impl Chance,
) -> Event {
    if lineup[state.actor()].is_hero {
        turn_of::<true>(lineup, state, choice, chance)
    } else {
        turn_of::<false>(lineup, state, choice, chance)
    }
}

// This is compiled once for heroes and once for creatures, each without the other's rules. Each
// arm applies its own event, so that the kind of deed is not looked at twice.
#[inline(always)]
fn turn_of<const IS_HERO: bool>(
    lineup: &Lineup,
    state: &mut State,
    choice: Option<Action>,
    chance: &mut impl Chance,
) -> Event {
    let actor = state.actor();
    let action = match choice {
        Some(action) => action,
        None if IS_HERO => state.automatic_action(lineup, chance),
        None => Action::Attack(state.automatic_target(lineup, chance)),
    };
    match action {
        Action::Attack(target) => {
            let attack = attack::<IS_HERO>(lineup, state, actor, target, chance);
            happen(lineup, state, actor, Deed::Attack(attack))
        }
        Action::Prepare => happen(lineup, state, actor, Deed::Prepare),
        Action::Expose(target) => happen(lineup, state, actor, Deed::Expose { target }),
        Action::Guard => happen(lineup, state, actor, Deed::Guard),
        Action::Drink => {
            let wounds = lineup[actor].max_hit_points - state[actor].hit_points;
            happen(lineup, state, actor, Deed::Drink { healed: wounds.min(POTION_HIT_POINTS) })
        }
    }
}

#[inline(always)]
fn happen(lineup: &Lineup, state: &mut State, actor: Id, deed: Deed) -> Event {
    let event = Event { actor, deed };
    state.apply(lineup, &event);
    event
}

/// The percent chance that a combatant avoids an attack made with `accuracy`.
#[inline(always)]
pub fn avoid_chance(profile: &Profile, status: &Status, accuracy: u32) -> u32 {
    let cover = cover_at(status.durability, profile.armor_cover);
    (cover + profile.evasion).saturating_sub(accuracy).min(BEST_AVOID_CHANCE)
}

#[inline(always)]
pub(super) fn toss_for_weapon(profile: &Profile, chance: &mut impl Chance) -> WeaponPosition {
    match (profile.tosses_for_weapon, chance.shows_weapons()) {
        (false, _) => WeaponPosition::Lowered,
        (true, false) => WeaponPosition::Untossed,
        (true, true) if chance.coin() => WeaponPosition::Raised,
        (true, true) => WeaponPosition::Lowered,
    }
}

// Flags are joined with `&` and `|`, and multiplied in, so that the sampler's loop has no branch
// on a coin: a processor guesses those wrong half of the time.
#[inline(always)]
fn attack<const IS_HERO: bool>(
    lineup: &Lineup,
    state: &State,
    actor: Id,
    target: Id,
    chance: &mut impl Chance,
) -> Attack {
    let (attacker, attacker_now) = (&lineup[actor], &state[actor]);
    let (defender, defender_now) = (&lineup[target], &state[target]);
    let casts = IS_HERO & attacker_now.spell_prepared;

    let avoided = !casts && chance.percent(avoid_chance(defender, defender_now, attacker.accuracy));
    let lands = !avoided;
    let rolls = chance.rolls_on_a_miss() || lands;

    let raised = match attacker_now.weapon {
        _ if IS_HERO => false,
        WeaponPosition::Untossed => rolls && chance.coin(),
        weapon => weapon == WeaponPosition::Raised,
    };
    let vulnerable = IS_HERO
        & (defender_now.exposed | lacks_spell(defender.has_spell, defender_now.spell_prepared));
    let blow = Blow::chosen(casts, raised | vulnerable | IS_HERO & attacker_now.opening);
    let base = if rolls { chance.total(attacker.dice(blow)) } else { 0 } * u32::from(lands);

    let doubled_if = |status, damage| select_unpredictable(status, 2 * damage, damage);
    let is_struck = IS_HERO & defender.struck_by.contains(actor);
    let (mut damage, mut critical) = (doubled_if(is_struck, base), false);
    if rolls && attacker.critical > 0 {
        critical = lands & chance.percent(attacker.critical);
        damage = doubled_if(critical, damage);
    }
    if defender_now.guarding {
        cold_path();
        damage = damage.div_ceil(2);
    }
    let soaked = damage.min(defender.soak);

    Attack {
        target,
        source: match blow {
            Blow::Plain => Source::Plain,
            Blow::Spell => Source::Spell,
            Blow::Strong if raised => Source::Weapon,
            Blow::Strong if vulnerable => Source::Vulnerable,
            Blow::Strong => Source::Opening,
        },
        avoided,
        base,
        critical,
        weakness: lands & is_struck,
        guarded: lands & defender_now.guarding,
        soaked,
        damage: damage - soaked,
        spell_kept: casts && chance.coin(),
        next_weapon: if IS_HERO {
            WeaponPosition::Lowered
        } else {
            toss_for_weapon(attacker, chance)
        },
    }
}
