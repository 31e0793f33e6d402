//! A battle as one JSON object a line.

use std::io;

use serde::Serialize;
use serde_json::Value;

use super::turn_json::TurnJson;
use crate::cli::output::Output;
use crate::domain::battle::{Battle, Cast, TurnEffect};
use crate::domain::engine::{Id, WeaponPosition};
use crate::domain::model::creature::{Creature, Family, OTHER_FAMILY, Weapon};
use crate::domain::model::player::Player;
use crate::domain::model::scenario::Side;
use crate::domain::schema::datum::Datum;
use crate::domain::schema::keys::{RULE, TRAITS};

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
        /// The ids in the order of the first round's turns.
        order: Vec<u16>,
        effects: Vec<TurnEffect>,
    },
    End {
        winner: Option<&'static str>,
        rounds: u32,
    },
}

#[derive(Serialize)]
struct CombatantJson<'a> {
    id: u16,
    name: &'a str,
    side: &'static str,
    hit_points: u32,
    #[serde(flatten)]
    hero: Option<HeroJson<'a>>,
    #[serde(flatten)]
    creature: Option<CreatureJson<'a>>,
    weapon_raised: bool,
    /// From 1. The party's is 1.
    wave: u8,
    traits: Value,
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

pub fn print(battle: &Battle, out: &mut Output) -> io::Result<()> {
    out.json(&start(battle))?;
    let mut turns = battle.details_in(0..battle.turn_count());
    turns.try_for_each(|turn| out.json(&TurnJson::of(battle.cast(), &turn)))?;
    let Some(outcome) = battle.outcome() else { return Ok(()) };
    out.json(&EventJson::End { winner: outcome.winner.map(Side::key), rounds: outcome.rounds })
}

fn start(battle: &Battle) -> EventJson<'_> {
    let (cast, state) = (battle.cast(), battle.state_at(0));
    let lineup = cast.lineup();
    let combatant = |id: Id| CombatantJson {
        id: id.0,
        name: &cast[id].name,
        side: cast[id].side.key(),
        hit_points: state[id].hit_points,
        hero: cast[id].hero().map(HeroJson::of),
        creature: cast[id].creature().map(CreatureJson::of),
        weapon_raised: state[id].weapon == WeaponPosition::Raised,
        wave: 1
            + (0..lineup.wave_count())
                .take_while(|wave| lineup.wave(*wave).foes.end <= id.0)
                .count() as u8,
        traits: traits(cast, id),
    };
    EventJson::Start {
        version: VERSION,
        seed: battle.seed(),
        name: cast.scenario().name(),
        first: lineup[state.actor()].side.key(),
        round_limit: cast.scenario().round_limit(),
        combatants: lineup.ids().map(combatant).collect(),
        order: state.queue().iter().map(|id| id.0).collect(),
        effects: TurnEffect::all(cast, &battle.opening_changes(), 0),
    }
}

/// Every key of a combatant, with what it comes to where it is left out.
fn traits(cast: &Cast, id: Id) -> Value {
    let (traits, profile) = (cast[id].traits(), &cast.lineup()[id]);
    let each = TRAITS.iter().map(|key| (key.path, key.get(traits).map_or(Value::Null, value)));
    let mut all = Value::from_iter(each);
    all["initiative"] = traits.initiative.into();
    all["target"] = profile.targeting.key().into();
    all["moves"] = profile.kit.listed().iter().map(|own| own.name.as_str()).collect();
    all
}

/// A rule is an object of the keys that it states, and all else that has keys is its name.
fn value(datum: Datum) -> Value {
    match datum {
        Datum::Flag(is_set) => is_set.into(),
        Datum::Whole(number) => number.into(),
        Datum::List(items) => items.into_iter().map(value).collect(),
        Datum::Numbers(all) => all.into_iter().collect(),
        Datum::Rule(rule) => RULE.stated(&rule).map(|(key, own)| (key.path, value(own))).collect(),
        named => named.to_string().into(),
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
