//! One turn as a JSON object.

use serde::Serialize;

use crate::domain::battle::{Cast, Change, TurnDetail, TurnEffect};
use crate::domain::engine::{Action, Attack, Damage, Effect, Healing, Source, WeaponPosition};
use crate::narration::{action_name, reason_for_choice};

#[derive(Serialize)]
pub struct TurnJson<'a> {
    event: &'static str,
    round: u32,
    turn: usize,
    actor: &'a str,
    actor_id: u16,
    #[serde(flatten)]
    target: Option<TargetJson<'a>>,
    #[serde(flatten)]
    outcome: Option<OutcomeJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<&'static str>,
    effects: Vec<TurnEffect>,
}

#[derive(Serialize)]
struct TargetJson<'a> {
    target: &'a str,
    target_id: u16,
}

#[derive(Serialize)]
#[serde(untagged)]
enum OutcomeJson<'a> {
    Attack {
        avoided: bool,
        damage: u32,
        modifiers: Vec<&'static str>,
        base: u32,
        soaked: u32,
        durability_left: u32,
        hit_points_left: u32,
        killed: bool,
        target_has_opening: bool,
        spell_kept: bool,
        weapon_raised: bool,
    },
    Drink {
        healed: u32,
        hit_points_left: u32,
        potions_left: u8,
    },
    Move {
        r#move: &'a str,
        quick: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        spell_level: Option<u8>,
        damage: u32,
    },
}

impl<'a> TurnJson<'a> {
    pub fn of(cast: &'a Cast, TurnDetail { turn, wave, changes, reason }: &TurnDetail) -> Self {
        let (event, outcome) = match turn.action {
            Some(Action::Attack(_)) => ("attack", attack(changes)),
            Some(Action::Prepare) => ("prepare", None),
            Some(Action::Expose(_)) => ("expose", None),
            Some(Action::FallBack) => ("fall_back", None),
            Some(Action::BreakThrough) => ("break_through", None),
            Some(Action::Guard) => ("guard", None),
            Some(Action::Drink) => ("drink", changes.iter().find_map(drink)),
            Some(action @ Action::Own { index: slot, .. }) => {
                let own = cast.lineup()[turn.actor].own_move(slot);
                let (quick, spell_level) = (own.quick, own.nature.spell_level);
                let r#move = action_name(cast, turn.actor, action);
                (
                    "move",
                    Some(OutcomeJson::Move { r#move, quick, spell_level, damage: turn.damage() }),
                )
            }
            Some(Action::Wait) => ("wait", None),
            None if changes.iter().any(|change| change.effect == Effect::WaveBegan) => {
                ("wave", None)
            }
            None if changes.iter().any(|change| change.effect == Effect::RoundBegan) => {
                ("round", None)
            }
            None => ("upkeep", None),
        };
        let target = turn.action.and_then(Action::target);
        Self {
            event,
            round: turn.round,
            turn: turn.number,
            actor: &cast[turn.actor].name,
            actor_id: turn.actor.0,
            target: target.map(|id| TargetJson { target: &cast[id].name, target_id: id.0 }),
            outcome,
            why: reason.map(reason_for_choice),
            effects: TurnEffect::all(cast, changes, *wave),
        }
    }
}

fn drink(change: &Change) -> Option<OutcomeJson<'static>> {
    let Effect::Healed { amount: healed, by: Healing::Potion, .. } = change.effect else {
        return None;
    };
    Some(OutcomeJson::Drink {
        healed,
        hit_points_left: change.after.hit_points,
        potions_left: change.after.potions,
    })
}

fn attack(changes: &[Change]) -> Option<OutcomeJson<'static>> {
    let (place, attack) =
        changes.iter().enumerate().find_map(|(place, change)| match change.effect {
            Effect::Attack(attack) => Some((place, attack)),
            _ => None,
        })?;
    let (mut damage, mut after) = (Damage::default(), changes[place].after);
    for change in &changes[place..] {
        match change.effect {
            Effect::Damage(blow) => (damage, after) = (blow, change.after),
            Effect::Opening { .. } => after = change.after,
            Effect::Reacted { .. } => break,
            _ => {}
        }
    }
    Some(OutcomeJson::Attack {
        avoided: attack.avoided,
        damage: damage.amount,
        modifiers: modifiers(&attack, &damage),
        base: damage.base,
        soaked: damage.soaked,
        durability_left: after.durability,
        hit_points_left: after.hit_points,
        killed: !after.is_alive(),
        target_has_opening: after.opening,
        spell_kept: attack.spell_kept,
        weapon_raised: attack.next_weapon == WeaponPosition::Raised,
    })
}

/// What shaped the damage, in the order in which the rules take it.
fn modifiers(attack: &Attack, damage: &Damage) -> Vec<&'static str> {
    let all = [
        ("spell", attack.source == Source::Spell),
        ("weapon", attack.source == Source::Weapon),
        ("vulnerable", attack.source == Source::Vulnerable),
        ("opening", attack.source == Source::Opening),
        ("critical", damage.critical),
        ("weakness", damage.weakness),
        ("conditions", damage.percent != 100 || damage.power != 0),
        ("guarded", damage.guarded),
        ("soak", damage.soaked > 0),
    ];
    let applied = all.into_iter().filter(|(_, applies)| *applies && !attack.avoided);
    applied.map(|(word, _)| word).collect()
}
