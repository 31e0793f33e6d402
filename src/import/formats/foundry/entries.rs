//! The items of an actor as the entries of a block. A description goes before the data, which
//! has no place for most of what a book says.

use std::collections::BTreeMap;

use serde_json::Value;

use super::actor::{Actor, system};
use super::items::{Item, kind};
use crate::import::block::{Block, Section};
use crate::import::formats::values::{first_words, items, number, words};
use crate::import::html;
use crate::import::lexer::{Amount, has_word};

pub fn add(actor: &Actor, block: &mut Block) {
    for json in items(&actor.json["items"]) {
        let (item, name) = (Item { actor, json, own: system(json) }, words(json));
        let is_entry = match json["type"].as_str() {
            Some("weapon" | "feat") => name != "Legendary Actions",
            Some("equipment" | "consumable") => {
                item.activity(&["attack", "save", "heal"]).is_some()
            }
            _ => false,
        };
        if is_entry {
            block.add(item.section(), &name, &item.prose(), &item.usage());
        }
    }
    add_spells(actor, block);
}

/// Those of its spells that no entry names.
fn add_spells(actor: &Actor, block: &mut Block) {
    let told =
        String::from_iter(block.entries.iter().flat_map(|it| [&*it.name, &it.text])).to_lowercase();
    let mut lists = BTreeMap::<String, Vec<String>>::new();
    let spells = items(&actor.json["items"]).iter().filter(|it| it["type"] == "spell");
    for spell in spells.filter(|it| {
        !told.contains(words(it).to_lowercase().split(" (").next().unwrap_or_default())
    }) {
        let (own, level) = (system(spell), number(&system(spell)["level"]).unwrap_or(0));
        let method = words(&own["method"]) + &words(&own["preparation"]["mode"]);
        let slots = &system(actor.json)["spells"][format!("spell{level}")];
        let slots = ["override", "max", "value"]
            .into_iter()
            .find_map(|key| number(&slots[key]).filter(|it| *it > 0));
        let label = match (actor.sum(&words(&own["uses"]["max"]), 0), slots) {
            (Some(times @ 1..), _) => format!("{times}/day each"),
            _ if level == 0 || method == "atwill" || method == "innate" => "At will".into(),
            (_, Some(slots)) if method != "pact" => format!("Level {level} ({slots} slots)"),
            _ => {
                block.unread.push(("Spells", format!("{}, with no slots or uses", words(spell))));
                continue;
            }
        };
        lists.entry(label).or_default().push(words(spell));
    }
    if !lists.is_empty() {
        let own = system(actor.json);
        let level = [&own["details"]["spellLevel"], &own["attributes"]["spell"]["level"]]
            .into_iter()
            .find_map(number);
        let level =
            level.filter(|it| *it > 0).map(|it| format!("It is a level {it} spellcaster. "));
        let dc = actor.difficulty_by("spell").map(|dc| format!(" (spell save DC {dc})"));
        let lists = lists.iter().map(|(label, names)| format!("\n{label}: {}", names.join(", ")));
        let ability = words(&own["attributes"]["spellcasting"]);
        let text = format!(
            "{}It casts with {ability}{}:{}",
            level.unwrap_or_default(),
            dc.unwrap_or_default(),
            String::from_iter(lists)
        );
        block.add(Section::Trait, "Spellcasting", &text, "");
    }
}

impl Item<'_> {
    fn section(&self) -> Section {
        let activation = self.activity(&[]).and_then(|it| it["activation"]["type"].as_str());
        match (&*words(self.json), activation) {
            _ if self.is_trait() => Section::Trait,
            ("Regional Effects", _) => Section::Region,
            ("Lair Actions", _) | (_, Some("lair")) => Section::Lair,
            ("Multiattack", _) | (_, Some("action")) => Section::Action,
            (_, Some("bonus")) => Section::BonusAction,
            (_, Some("reaction" | "reactiondamage" | "reactionmanual")) => Section::Reaction,
            (_, Some("legendary")) => Section::Legendary,
            (_, Some("mythic")) => Section::Other,
            _ if self.json["type"] == "weapon" => Section::Action,
            _ => Section::Trait,
        }
    }

    fn usage(&self) -> String {
        let activity = self.activity(&[]).unwrap_or(&Value::Null);
        let most = |uses: &Value| self.actor.sum(&words(&uses["max"]), 0).filter(|it| *it > 0);
        // Of several spells, each has its own uses.
        let is_one_of_many = kind(activity) == "cast" && self.activities().count() > 1;
        let has_own = most(&self.own["uses"]).is_none()
            && most(&activity["uses"]).is_some()
            && !is_one_of_many;
        let uses = if has_own { &activity["uses"] } else { &self.own["uses"] };
        let recovery = &uses["recovery"][0];
        let period = words(&recovery["period"]) + &words(&uses["per"]);
        let spent = [&activity["consumption"], &activity["consume"]].map(Value::to_string).concat();
        let resistances = number(&system(self.actor.json)["resources"]["legres"]["max"]);
        let limit = match (&*period, most(uses), number(&self.own["recharge"]["value"])) {
            ("recharge", ..) => format!("recharge {}", number(&recovery["formula"]).unwrap_or(6)),
            (.., Some(least @ 1..)) => format!("recharge {least}"),
            ("sr", Some(times), _) => format!("{times}/short rest"),
            ("turn" | "turnStart" | "turnEnd" | "round", ..) => "1/turn".into(),
            (_, Some(times), _) => format!("{times}/day"),
            _ if spent.contains("legres") || words(self.json) == "Legendary Resistance" => {
                format!("{}/day", resistances.filter(|it| *it > 0).unwrap_or(3))
            }
            _ => String::new(),
        };
        let cost = first_words(&activity["activation"], &["value", "cost"]).parse::<u32>().ok();
        match cost.filter(|cost| *cost > 1 && self.section() == Section::Legendary) {
            Some(cost) => format!("{limit} costs {cost} actions"),
            None => limit,
        }
    }

    fn prose(&self) -> String {
        let source = words(&self.own["description"]["value"]);
        // A secret is either the rules, with a line for the players after it, or a note on the tool.
        let (before, rest) = source
            .split_once("<section")
            .filter(|it| it.1[..it.1.floor_char_boundary(80)].contains("secret"))
            .unwrap_or((&source, ""));
        let (secret, after) =
            rest.split_once('>').unwrap_or_default().1.split_once("</section>").unwrap_or_default();
        let is_rules = !secret.is_empty() && html::text(before).trim().is_empty();
        let source = if is_rules { secret.into() } else { format!("{before}{after}") };
        let mut text = self.filled(&html::text(&source));
        let attack = self
            .activity(&["attack"])
            .filter(|_| !has_word(&text, &["hit"]) || !text.contains(['+', '-']));
        if let Some(attack) = attack {
            let roll =
                self.bonus(attack).map_or("{its attack roll}".into(), |it| self.attack(attack, it));
            let hit = self.hit(attack).unwrap_or("Hit: {its damage}".into());
            let is_looks = self.is_common_weapon() && !text.contains(|c: char| c.is_ascii_digit());
            text = format!("{roll}. {hit}. {}", if is_looks { "" } else { &text });
        }
        let has_save = |it: &&Value| !words(&it["save"]["ability"]).is_empty();
        if let Some(save) = self.activities().find(has_save).filter(|_| !text.contains("DC")) {
            let is_all =
                kind(save) == "save" && attack.is_none() && items(&save["effects"]).is_empty();
            let written = self.save(save).filter(|_| is_all && Amount::within(&text).is_none());
            text += &format!(" {}", written.unwrap_or("{its saving throw}".into()));
        }
        text
    }
}
