//! An actor of Foundry's dnd5e system. It keeps what a block's numbers follow from, and not the numbers.

use serde_json::Value;

use super::foundry_items::{self, Actor, system};
use super::values::{has, items, number, words};
use crate::import::block::{ABILITIES, Block, CONSTITUTION, DEXTERITY, SIZES};

const WISDOM: usize = 4;

pub fn is_actor(json: &Value) -> bool {
    has(system(json), "abilities") && has(system(json), "attributes")
}

pub fn block(json: &Value) -> Block {
    let own = system(json);
    let (details, traits, attributes) = (&own["details"], &own["traits"], &own["attributes"]);
    let size =
        ["tiny", "sm", "med", "lg", "huge", "grg"].iter().position(|it| traits["size"] == *it);
    let mut block = Block {
        name: words(json),
        size: size.map(|place| SIZES[place]),
        scores: ABILITIES.map(|name| number(&own["abilities"][&name[..3]]["value"])),
        hit_points: number(&attributes["hp"]["max"]).or(number(&attributes["hp"]["value"])),
        flies: number(&attributes["movement"]["fly"]).is_some_and(|feet| feet > 0),
        resistances: defences(&traits["dr"]),
        vulnerabilities: defences(&traits["dv"]),
        immunities: [defences(&traits["di"]), defences(&traits["ci"])].join("; "),
        legendary_uses: number(&own["resources"]["legact"]["max"])
            .and_then(|uses| uses.try_into().ok())
            .filter(|uses| *uses > 0),
        ..Block::default()
    };
    let kind = &details["type"];
    let is_swarm = !words(&kind["swarm"]).is_empty();
    block.set_type(&if is_swarm { "swarm".into() } else { words(&kind["value"]) + &words(kind) });
    block.set_challenge(&words(&details["cr"]));
    block.set_health(&format!("dice {}", words(&attributes["hp"]["formula"])));
    block.set_habitats(&words(&details["environment"]));
    for habitat in items(&details["habitat"]["value"]) {
        block.set_habitats(&words(&habitat["type"]));
    }
    block.ac = armor(json, &mut block);
    let actor = Actor { json, block: &block.clone() };
    for (place, name) in ABILITIES.iter().enumerate() {
        let ability = &own["abilities"][&name[..3]];
        let trained = number(&ability["proficient"]).unwrap_or(0).clamp(0, 2) * block.proficiency();
        let extra = actor.sum(&ability["bonuses"]["save"], 0).unwrap_or(0);
        block.saves[place] = Some(block.modifier(place) + trained + extra);
    }
    let quickness = actor.sum(&attributes["init"]["bonus"], 0);
    block.initiative = quickness.map(|extra| block.modifier(DEXTERITY) + extra);
    foundry_items::add(&actor, &mut block);
    block
}

fn defences(json: &Value) -> String {
    let is_physical =
        |name: &&Value| ["bludgeoning", "piercing", "slashing"].iter().any(|it| *name == it);
    let yields = items(&json["bypasses"]).iter().any(|it| it == "mgc");
    let group = |name: &Value| match words(name) {
        old if old == "physical" => "nonmagical bludgeoning, piercing, slashing".into(),
        word if yields && is_physical(&name) => format!("nonmagical {word}"),
        word => word,
    };
    Vec::from_iter(items(&json["value"]).iter().map(group).chain([words(&json["custom"])]))
        .join("; ")
}

fn armor(json: &Value, block: &mut Block) -> Option<i64> {
    let ac = &system(json)["attributes"]["ac"];
    let dexterity = block.modifier(DEXTERITY);
    let (mut worn, mut shield) = (10 + dexterity, 0);
    for item in items(&json["items"]).iter().map(system).filter(|item| item["equipped"] == true) {
        let armor = &item["armor"];
        let value = number(&armor["value"]).unwrap_or(0).clamp(0, 99)
            + number(&armor["magicalBonus"]).unwrap_or(0).clamp(0, 99);
        match &*(words(&item["type"]["value"]) + &words(&armor["type"])) {
            "shield" => (shield, block.has_shield) = (value, true),
            "heavy" => worn = value,
            "light" | "medium" => worn = value + dexterity.min(number(&armor["dex"]).unwrap_or(99)),
            _ => {}
        }
    }
    let flat = number(&ac["flat"]).or(number(&ac["value"]));
    let base = match ac["calc"].as_str() {
        None | Some("flat") => return flat,
        Some("natural") => flat?,
        Some("default") => worn,
        Some("mage" | "draconic") => 13 + dexterity,
        Some("unarmoredMonk") => 10 + dexterity + block.modifier(WISDOM),
        Some("unarmoredBarb") => 10 + dexterity + block.modifier(CONSTITUTION),
        Some(_) => Actor { json, block }.sum(&ac["formula"], 0)?,
    };
    Some(base.saturating_add(shield))
}
