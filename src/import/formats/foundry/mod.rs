//! An actor of Foundry's dnd5e system. It keeps what a block's numbers follow from, and not the numbers.

mod actor;
mod entries;
mod holes;
mod items;

use serde_json::Value;

use self::actor::{Actor, system};
use super::values::{first_words, has, items, number, pairs, words};
use crate::import::block::{ABILITIES, Block, CONSTITUTION, DEXTERITY, SIZES};
use crate::import::defences::PHYSICAL;

const WISDOM: usize = 4;
const CHARISMA: usize = 5;
/// An active effect on one of these changes a battle.
const FIGURES: [&str; 7] = [
    ".attributes.ac",
    ".attributes.hp",
    ".abilities.",
    ".bonuses.",
    ".traits.dr",
    ".traits.di",
    ".traits.dv",
];

pub fn is_actor(json: &Value) -> bool {
    has(system(json), "abilities") && has(system(json), "attributes")
}

pub fn is_of_another_game(json: &Value) -> bool {
    let game = [&json["_stats"]["systemId"], &json["flags"]["exportSource"]["system"]];
    game.into_iter().find_map(Value::as_str).is_some_and(|game| game != "dnd5e")
}

pub fn block(json: &Value) -> Block {
    let own = system(json);
    let (details, traits, attributes) = (&own["details"], &own["traits"], &own["attributes"]);
    let size =
        ["tiny", "sm", "med", "lg", "huge", "grg"].iter().position(|it| traits["size"] == *it);
    let flight = [&attributes["movement"]["fly"], &attributes["movement"]["speeds"]["fly"]];
    let mut block = Block {
        name: words(json),
        size: size.map(|place| SIZES[place]),
        scores: ABILITIES.map(|name| number(&own["abilities"][&name[..3]]["value"])),
        hit_points: number(&attributes["hp"]["max"]).or(number(&attributes["hp"]["value"])),
        flies: flight.into_iter().any(|feet| !["", "0"].contains(&&*words(feet))),
        resistances: defences(&traits["dr"]),
        vulnerabilities: defences(&traits["dv"]),
        immunities: [defences(&traits["di"]), defences(&traits["ci"])].join("; "),
        legendary_uses: number(&own["resources"]["legact"]["max"])
            .and_then(|uses| uses.try_into().ok())
            .filter(|uses| *uses > 0),
        ..Block::default()
    };
    let kind = &details["type"];
    let named = first_words(kind, if kind["value"] == "custom" { &["custom"] } else { &["value"] });
    block.set_type(&if words(&kind["swarm"]).is_empty() {
        named + &words(kind)
    } else {
        "swarm".into()
    });
    block.set_speed(&words(&attributes["speed"]["special"]));
    block.set_challenge(&words(&details["cr"]));
    block.set_health(&format!("dice {}", words(&attributes["hp"]["formula"])));
    block.set_habitats(&words(&details["environment"]));
    for habitat in items(&details["habitat"]["value"]) {
        block.set_habitats(&words(&habitat["type"]));
    }
    let actor = Actor { json, block: &block.clone() };
    block.ac = armor(&actor, &mut block);
    rolls(&actor, &mut block);
    for (element, amount) in pairs(&traits["dm"]["amount"]).filter(|it| !words(it.1).is_empty()) {
        block.unread.push(("Damage modification", format!("{element} {}", words(amount))));
    }
    let passed_on = items(&json["items"]).iter().filter(|it| system(it)["equipped"] != false);
    let passed_on =
        passed_on.flat_map(|it| items(&it["effects"])).filter(|it| it["transfer"] == true);
    for effect in
        items(&json["effects"]).iter().chain(passed_on).filter(|it| it["disabled"] != true)
    {
        let mut changes =
            items(&effect["changes"]).iter().chain(items(&effect["system"]["changes"]));
        if changes.any(|it| FIGURES.iter().any(|key| words(&it["key"]).contains(key))) {
            block.unread.push(("Active effects", first_words(effect, &["name", "label"])));
        }
    }
    entries::add(&actor, &mut block);
    block
}

/// Its saves and its initiative.
fn rolls(actor: &Actor, block: &mut Block) {
    let own = system(actor.json);
    let mut unread = Vec::new();
    let mut extra = |what, formula: &Value| {
        let sum = actor.sum(&words(formula), 0);
        unread.extend(sum.is_none().then(|| (what, words(formula))));
        sum.unwrap_or(0)
    };
    let to_all = extra("Saving throws", &own["bonuses"]["abilities"]["save"]);
    for (place, name) in ABILITIES.iter().enumerate() {
        let ability = &own["abilities"][&name[..3]];
        let trained = number(&ability["proficient"]).unwrap_or(0).clamp(0, 2) * block.proficiency();
        let added = to_all + extra("Saving throws", &ability["bonuses"]["save"]);
        block.saves[place] = Some(block.modifier(place) + trained + added);
    }
    let init = &own["attributes"]["init"];
    let added = extra(
        "Initiative",
        if init["bonus"].is_string() { &init["bonus"] } else { &init["value"] },
    );
    let modifier = actor.modifier_of(&words(&init["ability"])).unwrap_or(block.modifier(DEXTERITY));
    block.initiative = Some(modifier + added);
    block.unread.append(&mut unread);
    if actor.json["flags"]["dnd5e"]["initiativeAdv"] == true || init["roll"]["mode"] == 1 {
        block.add_initiative("advantage");
    }
}

fn defences(json: &Value) -> String {
    let is_physical = |name: &&Value| PHYSICAL.iter().any(|it| *name == it);
    let yields = items(&json["bypasses"]).iter().any(|it| it == "mgc");
    let group = |name: &Value| match words(name) {
        old if old == "physical" => "nonmagical bludgeoning, piercing, slashing".into(),
        old if old == "custom" => String::new(),
        word if yields && is_physical(&name) => format!("nonmagical {word}"),
        word => word,
    };
    Vec::from_iter(items(&json["value"]).iter().map(group).chain([words(&json["custom"])]))
        .join("; ")
}

fn armor(actor: &Actor, block: &mut Block) -> Option<i64> {
    let ac = &system(actor.json)["attributes"]["ac"];
    let modifier = |place| actor.block.modifier(place);
    let dexterity = modifier(DEXTERITY);
    let (mut worn, mut shield) = (10 + dexterity, 0);
    for item in
        items(&actor.json["items"]).iter().map(system).filter(|item| item["equipped"] == true)
    {
        let armor = &item["armor"];
        let value = number(&armor["value"]).unwrap_or(0).clamp(0, 99)
            + number(&armor["magicalBonus"]).unwrap_or(0).clamp(0, 99);
        let kind = item["type"]["value"].as_str().or(armor["type"].as_str());
        match kind.unwrap_or_default() {
            "shield" => (shield, block.has_shield) = (value, true),
            "heavy" => worn = value,
            "light" | "medium" | "natural" if value > 0 => {
                worn = value + dexterity.min(number(&armor["dex"]).unwrap_or(99))
            }
            _ => {}
        }
    }
    let flat = number(&ac["flat"]).or(number(&ac["value"]));
    let by = |calculation: &Value| match calculation.as_str()? {
        "natural" => flat,
        "default" | "armored" | "unarmored" => Some(worn),
        "mage" | "draconic" => Some(13 + dexterity),
        "unarmoredMonk" => Some(10 + dexterity + modifier(WISDOM)),
        "unarmoredBarb" => Some(10 + dexterity + modifier(CONSTITUTION)),
        "unarmoredBard" => Some(10 + dexterity + modifier(CHARISMA)),
        _ => actor.sum(&words(&ac["formula"]), 0),
    };
    // Since version 6 it is the best of several.
    let formulas = items(&ac["formulas"]).iter().map(|it| actor.sum(&words(&it["formula"]), 0));
    let all = items(&ac["calcs"]).iter().chain(items(&ac["calc"])).map(by).chain(formulas);
    match number(&ac["override"]) {
        Some(set) => Some(set),
        None if ac["calc"] == "flat" || !has(ac, "calc") && !has(ac, "calcs") => flat,
        None => Some(Option::<Vec<_>>::from_iter(all)?.into_iter().max()?.saturating_add(shield)),
    }
}
