//! A battle as one JSON object a line.

use std::io;

use serde::Serialize;

use crate::cli::output::Output;
use crate::domain::battle::{Battle, Cast, Turn};
use crate::domain::creature::{Creature, Family, OTHER_FAMILY, Weapon};
use crate::domain::engine::{Attack, Deed, Id, Source, WeaponPosition};
use crate::domain::player::Player;
use crate::domain::scenario::Side;

const VERSION: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum EventJson<'a> {
    Start {
        version: u32,
        seed: u64,
        name: &'a str,
        first: &'static str,
        round_limit: u32,
        combatants: Vec<CombatantJson<'a>>,
    },
    Attack(TurnJson<'a, AttackJson<'a>>),
    Prepare(TurnJson<'a, ()>),
    Expose(TurnJson<'a, TargetJson<'a>>),
    Guard(TurnJson<'a, ()>),
    Drink(TurnJson<'a, DrinkJson>),
    End {
        winner: Option<&'static str>,
        rounds: u32,
    },
}

#[derive(Serialize)]
struct CombatantJson<'a> {
    id: u8,
    name: &'a str,
    side: &'static str,
    hit_points: u32,
    #[serde(flatten)]
    hero: Option<HeroJson<'a>>,
    #[serde(flatten)]
    creature: Option<CreatureJson<'a>>,
    weapon_raised: bool,
}

#[derive(Serialize)]
struct HeroJson<'a> {
    class: &'a str,
    fights_as: &'a str,
    max_hit_points: u32,
    potions: u32,
    spell_prepared: bool,
    armor: ArmorJson<'a>,
}

#[derive(Serialize)]
struct ArmorJson<'a> {
    r#type: &'a str,
    armor_class: u32,
    durability: u32,
    properties: Vec<&'a str>,
}

/// What a creature of the family Other lacks is `null`.
#[derive(Serialize)]
pub struct CreatureJson<'a> {
    creature: &'a str,
    r#type: Option<&'a str>,
    weakness: Option<&'a str>,
    attack_strength: Option<u32>,
    boss: bool,
    size: Option<u32>,
    health: u32,
    weapon: Option<&'a str>,
    weapon_strength: Option<u32>,
}

#[derive(Serialize)]
struct TurnJson<'a, D> {
    round: u32,
    turn: usize,
    actor: &'a str,
    actor_id: u8,
    #[serde(flatten)]
    deed: D,
}

#[derive(Serialize)]
struct TargetJson<'a> {
    target: &'a str,
    target_id: u8,
}

#[derive(Serialize)]
struct AttackJson<'a> {
    #[serde(flatten)]
    target: TargetJson<'a>,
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
}

#[derive(Serialize)]
struct DrinkJson {
    healed: u32,
    hit_points_left: u32,
    potions_left: u8,
}

pub fn print(battle: &Battle, out: &mut Output) -> io::Result<()> {
    out.json(&start(battle))?;
    battle.turns().try_for_each(|turn| out.json(&event(battle.cast(), &turn)))?;
    let Some(outcome) = battle.outcome() else { return Ok(()) };
    out.json(&EventJson::End { winner: outcome.winner.map(Side::key), rounds: outcome.rounds })
}

fn start(battle: &Battle) -> EventJson<'_> {
    let (cast, state) = (battle.cast(), battle.state_at(0));
    let combatant = |id: Id| CombatantJson {
        id: id.0,
        name: &cast[id].name,
        side: cast[id].side.key(),
        hit_points: state[id].hit_points,
        hero: cast[id].hero().map(HeroJson::of),
        creature: cast[id].creature().map(CreatureJson::of),
        weapon_raised: state[id].weapon == WeaponPosition::Raised,
    };
    EventJson::Start {
        version: VERSION,
        seed: battle.seed(),
        name: cast.scenario().name(),
        first: state.leader().key(),
        round_limit: cast.scenario().round_limit(),
        combatants: cast.lineup().ids().map(combatant).collect(),
    }
}

fn event<'a>(cast: &'a Cast, turn: &Turn) -> EventJson<'a> {
    let aimed_at = |id: Id| TargetJson { target: &cast[id].name, target_id: id.0 };
    let after = turn.after;
    match turn.event.deed {
        Deed::Attack(attack) => EventJson::Attack(TurnJson::of(
            cast,
            turn,
            AttackJson {
                target: aimed_at(attack.target),
                avoided: attack.avoided,
                damage: attack.damage,
                modifiers: modifiers(&attack),
                base: attack.base,
                soaked: attack.soaked,
                durability_left: after.durability,
                hit_points_left: after.hit_points,
                killed: turn.killed(),
                target_has_opening: after.opening && after.is_alive(),
                spell_kept: attack.spell_kept,
                weapon_raised: attack.next_weapon == WeaponPosition::Raised,
            },
        )),
        Deed::Prepare => EventJson::Prepare(TurnJson::of(cast, turn, ())),
        Deed::Expose { target } => EventJson::Expose(TurnJson::of(cast, turn, aimed_at(target))),
        Deed::Guard => EventJson::Guard(TurnJson::of(cast, turn, ())),
        Deed::Drink { healed } => {
            let (hit_points_left, potions_left) = (after.hit_points, after.potions);
            let drink = DrinkJson { healed, hit_points_left, potions_left };
            EventJson::Drink(TurnJson::of(cast, turn, drink))
        }
    }
}

/// What shaped the damage, in the order in which the rules take it.
fn modifiers(attack: &Attack) -> Vec<&'static str> {
    let all = [
        ("spell", attack.source == Source::Spell),
        ("weapon", attack.source == Source::Weapon),
        ("vulnerable", attack.source == Source::Vulnerable),
        ("opening", attack.source == Source::Opening),
        ("critical", attack.critical),
        ("weakness", attack.weakness),
        ("guarded", attack.guarded),
        ("soak", attack.soaked > 0),
    ];
    let applied = all.into_iter().filter(|(_, applies)| *applies && !attack.avoided);
    applied.map(|(word, _)| word).collect()
}

impl<'a, D> TurnJson<'a, D> {
    fn of(cast: &'a Cast, turn: &Turn, deed: D) -> Self {
        let id = turn.event.actor;
        Self { round: turn.round, turn: turn.number, actor: &cast[id].name, actor_id: id.0, deed }
    }
}

impl<'a> HeroJson<'a> {
    fn of(hero: &'a Player) -> Self {
        let armor = hero.armor();
        Self {
            class: hero.class_name(),
            fights_as: hero.fighter().class().name(),
            max_hit_points: hero.max_hit_points(),
            potions: hero.potions(),
            spell_prepared: hero.fighter().has_spell_prepared(),
            armor: ArmorJson {
                r#type: armor.kind(),
                armor_class: armor.armor_class(),
                durability: armor.durability(),
                properties: armor.properties().iter().map(|property| property.name()).collect(),
            },
        }
    }
}

impl<'a> CreatureJson<'a> {
    pub fn of(creature: &'a Creature) -> Self {
        Self {
            creature: creature.family().map_or(OTHER_FAMILY, Family::name),
            r#type: creature.kind(),
            weakness: creature.weakness(),
            attack_strength: creature.attack_strength(),
            boss: creature.is_boss(),
            size: creature.size(),
            health: creature.health(),
            weapon: creature.weapon().map(Weapon::name),
            weapon_strength: creature.weapon().map(Weapon::strength),
        }
    }
}
