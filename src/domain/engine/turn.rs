//! The one turn function.

use super::event::{Action, Attack, Deed, Event, Grip, Id, Source};
use super::lineup::{Lineup, Profile};
use super::state::{Condition, State};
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
    let actor = state.actor();
    let action = match choice {
        Some(action) => action,
        None => state.automatic_action(lineup, chance),
    };
    let deed = match action {
        Action::Attack(target) => Deed::Attack(attack(lineup, state, actor, target, chance)),
        Action::Prepare => Deed::Prepare,
        Action::Expose(target) => Deed::Expose { target },
        Action::Guard => Deed::Guard,
        Action::Drink => {
            let wounds = lineup[actor].max_hit_points - state[actor].hit_points;
            Deed::Drink { healed: wounds.min(POTION_HIT_POINTS) }
        }
    };
    let event = Event { actor, deed };
    state.apply(lineup, &event);
    event
}

/// The percent chance that a combatant avoids an attack made with `accuracy`.
#[inline(always)]
pub fn avoid_chance(profile: &Profile, condition: &Condition, accuracy: u32) -> u32 {
    let cover = cover_at(condition.durability, profile.armor_cover);
    (cover + profile.evasion).saturating_sub(accuracy).min(BEST_AVOID_CHANCE)
}

#[inline(always)]
pub(super) fn toss_for_weapon(profile: &Profile, chance: &mut impl Chance) -> Grip {
    match (profile.tosses_for_weapon, chance.shows_weapons()) {
        (false, _) => Grip::Lowered,
        (true, false) => Grip::Untossed,
        (true, true) if chance.coin() => Grip::Raised,
        (true, true) => Grip::Lowered,
    }
}

// Flags are joined with `&` and `|`, and multiplied in, so that the sampler's loop has no branch
// on a coin: a processor guesses those wrong half of the time.
#[inline(always)]
fn attack(
    lineup: &Lineup,
    state: &State,
    actor: Id,
    target: Id,
    chance: &mut impl Chance,
) -> Attack {
    let (attacker, attacker_now) = (&lineup[actor], &state[actor]);
    let (defender, defender_now) = (&lineup[target], &state[target]);
    let casts = attacker_now.spell_prepared;

    let avoided = !casts && chance.percent(avoid_chance(defender, defender_now, attacker.accuracy));
    let lands = !avoided;
    let rolls = chance.rolls_on_a_miss() || lands;

    let raised = match attacker_now.grip {
        Grip::Untossed => rolls && chance.coin(),
        grip => grip == Grip::Raised,
    };
    let vulnerable = attacker.is_hero
        & (defender_now.exposed | lacks_spell(defender.has_spell, defender_now.spell_prepared));
    let blow = Blow::chosen(casts, raised | vulnerable | attacker_now.opening);
    let base = if rolls { chance.total(attacker.dice(blow)) } else { 0 } * u32::from(lands);

    let critical = lands & (rolls && attacker.critical > 0 && chance.percent(attacker.critical));
    let weakness = lands & defender.struck_by.contains(actor);
    let doubled = base << (u32::from(critical) + u32::from(weakness));
    let guarded = lands & defender_now.guarding;
    let halved = (doubled + u32::from(guarded)) >> u32::from(guarded);
    let soaked = halved.min(defender.soak);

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
        weakness,
        guarded,
        soaked,
        damage: halved - soaked,
        spell_kept: casts && chance.coin(),
        next_grip: toss_for_weapon(attacker, chance),
    }
}
