//! The items of a Foundry actor as entries. Their prose has holes such as `[[/attack]]`, which the
//! item's own data fills.

use serde_json::Value;

use super::values::{first_words, has, items, number, pairs, words};
use crate::import::block::{ABILITIES, Block, DEXTERITY, Section, ability};
use crate::import::html;
use crate::import::lexer::Amount;

/// Before version 10 `system` was called `data`.
pub fn system(json: &Value) -> &Value {
    if has(json, "system") { &json["system"] } else { &json["data"] }
}

pub struct Actor<'a> {
    pub json: &'a Value,
    pub block: &'a Block,
}

struct Item<'a> {
    actor: &'a Actor<'a>,
    json: &'a Value,
    own: &'a Value,
}

pub fn add(actor: &Actor, block: &mut Block) {
    for json in items(&actor.json["items"]) {
        let item = Item { actor, json, own: system(json) };
        if json["type"] == "weapon" || json["type"] == "feat" {
            let text = item.prose();
            if words(json) != "Legendary Actions" {
                block.add(item.section(), &words(json), &text, &item.usage());
            }
        }
    }
}

impl Actor<'_> {
    /// A formula such as `2 + @prof`, if it has no dice.
    pub fn sum(&self, formula: &Value, modifier: i64) -> Option<i64> {
        let formula = words(formula).replace('-', "+-");
        let term = |term: &str| match term.trim() {
            "" => Some(0),
            "@mod" => Some(modifier),
            "@prof" | "@attributes.prof" => Some(self.block.proficiency()),
            term => match term.strip_prefix("@abilities.").and_then(|it| it.strip_suffix(".mod")) {
                Some(name) => Some(self.block.modifier(ability(name)?)),
                None => term.replace(' ', "").parse::<i16>().ok().map(Into::into),
            },
        };
        formula.split('+').map(term).sum()
    }
}

impl Item<'_> {
    /// Before activities, an item had their keys itself.
    fn activity(&self, kinds: &[&str]) -> &Value {
        let mut all = pairs(&self.own["activities"]).map(|(_, activity)| activity);
        let found = all.find(|it| kinds.is_empty() || kinds.iter().any(|kind| it["type"] == *kind));
        found.unwrap_or(self.own)
    }

    fn section(&self) -> Section {
        match self.activity(&[])["activation"]["type"].as_str() {
            _ if items(&self.own["properties"]).iter().any(|it| it == "trait") => Section::Trait,
            Some("action") => Section::Action,
            Some("bonus") => Section::BonusAction,
            Some("reaction") => Section::Reaction,
            Some("legendary") => Section::Legendary,
            Some("lair") => Section::Lair,
            Some("mythic") => Section::Other,
            _ if self.json["type"] == "weapon" => Section::Action,
            _ => Section::Trait,
        }
    }

    fn usage(&self) -> String {
        let activity = self.activity(&[]);
        let uses = [&self.own["uses"], &activity["uses"]];
        let uses = uses.into_iter().find(|it| number(&it["max"]).is_some()).unwrap_or(uses[0]);
        let recovery = &uses["recovery"][0];
        let period = words(&recovery["period"]) + &words(&uses["per"]);
        let legendary = number(&system(self.actor.json)["resources"]["legres"]["max"]);
        let limit = match (&*period, number(&uses["max"]), number(&self.own["recharge"]["value"])) {
            ("recharge", ..) => format!("recharge {}", number(&recovery["formula"]).unwrap_or(6)),
            (.., Some(least)) => format!("recharge {least}"),
            ("sr", Some(times), _) => format!("{times}/short rest"),
            ("turn" | "turnStart" | "turnEnd", ..) => "1/turn".into(),
            (_, Some(times @ 1..), _) => format!("{times}/day"),
            _ if activity["consumption"].to_string().contains("legres") => {
                format!("{}/day", legendary.unwrap_or(3))
            }
            _ => String::new(),
        };
        let cost =
            number(&activity["activation"]["value"]).or(number(&activity["activation"]["cost"]));
        match cost.filter(|cost| *cost > 1 && self.section() == Section::Legendary) {
            Some(cost) => format!("{limit} costs {cost} actions"),
            None => limit,
        }
    }

    fn is_ranged(&self) -> bool {
        self.activity(&["attack"])["attack"]["type"]["value"] == "ranged"
            || words(&self.own["type"]["value"]).ends_with('R')
            || words(&self.own["actionType"]).starts_with('r')
    }

    fn modifier_of(&self, name: &str) -> Option<i64> {
        let casting = words(&system(self.actor.json)["attributes"]["spellcasting"]);
        let place = ability(if name == "spellcasting" { &casting } else { name });
        place.map(|place| self.actor.block.modifier(place))
    }

    fn modifier(&self) -> i64 {
        let named =
            words(&self.activity(&["attack"])["attack"]["ability"]) + &words(&self.own["ability"]);
        let [strength, dexterity] = [0, DEXTERITY].map(|place| self.actor.block.modifier(place));
        self.modifier_of(&named).unwrap_or(match () {
            _ if named == "none" => 0,
            _ if items(&self.own["properties"]).iter().any(|it| it == "fin") => {
                strength.max(dexterity)
            }
            _ if self.is_ranged() => dexterity,
            _ => strength,
        })
    }

    fn magic(&self) -> i64 {
        self.actor.sum(&self.own["magicalBonus"], 0).unwrap_or(0)
    }

    fn attack(&self) -> String {
        let attack = &self.activity(&["attack"])["attack"];
        let extra = [&attack["bonus"], &self.own["attackBonus"]]
            .map(|it| self.actor.sum(it, self.modifier()));
        let is_trained = self.own["proficient"] != 0 && self.own["proficient"] != false;
        let usual =
            self.modifier() + self.magic() + i64::from(is_trained) * self.actor.block.proficiency();
        let bonus = extra.into_iter().flatten().sum::<i64>()
            + if attack["flat"] == true { 0 } else { usual };
        let range = match self.is_ranged() {
            true => "Ranged",
            false if items(&self.own["properties"]).iter().any(|it| it == "thr") => {
                "Melee or Ranged"
            }
            false => "Melee",
        };
        let is_new = system(self.actor.json)["source"]["rules"] == "2024";
        format!(
            "{range} {}: {bonus:+} to hit",
            if is_new { "Attack Roll" } else { "Weapon Attack" }
        )
    }

    /// `7 (1d8 + 3) slashing`, as a book has it.
    fn part(&self, part: &Value, added: i64) -> Option<String> {
        let dice = number(&part["number"]).zip(number(&part["denomination"]));
        let formula = match (part, dice) {
            (Value::Array(_), _) => words(&part[0]),
            _ if part["custom"]["enabled"] == true => words(&part["custom"]["formula"]),
            (_, Some((count, sides))) => format!("{count}d{sides} + {}", words(&part["bonus"])),
            _ => return None,
        };
        let sum = |term: &str| self.actor.sum(&term.into(), self.modifier());
        let formula = formula.replace('-', "+-");
        let dice = Vec::from_iter(formula.split('+').filter(|term| sum(term).is_none()));
        let is_whole = dice.is_empty() || formula.contains("@mod");
        let constant =
            formula.split('+').filter_map(sum).sum::<i64>() + if is_whole { 0 } else { added };
        let dice = if dice.is_empty() {
            constant.to_string()
        } else {
            format!("{}{constant:+}", dice.join("+"))
        };
        let element = words(&part["types"][0]) + &words(&part[1]);
        Some(match Amount::within(&dice) {
            Some(amount) => format!("{} ({}) {element}", amount.mean.floor(), amount.dice),
            None => format!("{dice} {element}"),
        })
    }

    fn damage(&self, activity: &Value) -> String {
        let has_base = activity["type"] == "attack" && activity["damage"]["includeBase"] != false;
        let base = self.part(&self.own["damage"]["base"], self.modifier() + self.magic());
        let parts = items(&activity["damage"]["parts"]).iter().chain(items(&activity["healing"]));
        let parts =
            base.filter(|_| has_base).into_iter().chain(parts.filter_map(|it| self.part(it, 0)));
        Vec::from_iter(parts).join(" damage plus ").replace("healing", "hit points")
    }

    fn difficulty(&self, activity: &Value) -> Option<i64> {
        let dc = &activity["save"]["dc"];
        let by_ability = self.modifier_of(&words(&dc["calculation"]));
        let by_ability = by_ability.map(|modifier| 8 + self.actor.block.proficiency() + modifier);
        by_ability.or(number(dc)).or(self.actor.sum(&dc["formula"], self.modifier()))
    }

    /// What stands for `[[command]]`.
    fn filled(&self, command: &str) -> Option<String> {
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        let options = Vec::from_iter(rest.split(' ').map(|it| it.rsplit('=').next().unwrap_or(it)));
        let named = options.iter().map(|id| &self.own["activities"][id]).find(|it| !it.is_null());
        let activity = |kinds| named.unwrap_or(self.activity(kinds));
        let is_extended = options.contains(&"extended");
        Some(match verb {
            "/attack" => self.attack(),
            "/damage" | "/heal" | "/healing" | "/r" | "/roll"
                if rest.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                let shown =
                    options.iter().filter(|it| !["average", "true", "extended"].contains(it));
                Vec::from_iter(shown.copied())
                    .join(" ")
                    .replace("@mod", &self.modifier().to_string())
            }
            "/damage" if is_extended => {
                format!("Hit: {} damage", self.damage(activity(&["attack"])))
            }
            "/damage" | "/heal" | "/healing" => {
                self.damage(activity(&["save", "damage", "heal", "attack"]))
            }
            "/save" => {
                let own = activity(&["save"]);
                let stated = options.iter().find_map(|it| ability(it));
                let name = stated.or(ability(&words(
                    items(&own["save"]["ability"]).first().unwrap_or(&Value::Null),
                )))?;
                let dc = options.iter().find_map(|it| it.parse().ok()).or(self.difficulty(own))?;
                let long = if options.contains(&"long") { " saving throw" } else { "" };
                format!("DC {dc} {}{long}", ABILITIES[name])
            }
            "/check" | "/skill" => "ability check".into(),
            "/item" => {
                let id = rest.trim_start_matches('.');
                let item = items(&self.actor.json["items"]).iter().find(|it| it["_id"] == id);
                item.map_or(rest.into(), words)
            }
            "lookup" => match options[0] {
                "@name" => self.actor.block.name.clone(),
                "@save.dc.value" => self.difficulty(activity(&["save"]))?.to_string(),
                path => {
                    let pointer = path.replace(['@', '.'], "/");
                    let places = [activity(&[]), self.own, system(self.actor.json)];
                    places.into_iter().find_map(|it| it.pointer(&pointer)).map(words)?
                }
            },
            _ => return None,
        })
    }

    fn prose(&self) -> String {
        let source = html::text(&first_words(&self.own["description"], &["value"]));
        let mut text = String::new();
        let mut rest = source.as_str();
        while let Some(start) = rest.find(['[', '&', '@']) {
            text += &rest[..start];
            let Some((inside, after)) = hole(&rest[start..]) else {
                (text, rest) = (text + &rest[start..=start], &rest[start + 1..]);
                continue;
            };
            let label = after.strip_prefix('{').and_then(|after| within(after, "}"));
            let filled = match rest[start..].starts_with('[') {
                true => self.filled(inside).unwrap_or_else(|| format!("[unknown roll {inside}]")),
                false => inside
                    .split(' ')
                    .next()
                    .and_then(|it| it.rsplit('=').next())
                    .unwrap_or_default()
                    .into(),
            };
            text += label.map_or(&filled, |(label, _)| label);
            rest = label.map_or(after, |(_, after)| after);
        }
        text += rest;
        let activity = self.activity(&["attack"]);
        let is_attack =
            activity["type"] == "attack" || words(&activity["actionType"]).ends_with("ak");
        if is_attack && !text.contains("to hit") && !text.contains("Attack Roll") {
            // A weapon from the equipment list describes its looks, and not its attack.
            let is_natural = self.own["type"]["value"] == "natural" || !has(self.own, "type");
            let more = if is_natural { text.as_str() } else { "" };
            return format!("{}. Hit: {} damage. {more}", self.attack(), self.damage(activity));
        }
        text
    }
}

/// What `[[...]]`, `&Reference[...]` or `@UUID[...]` holds, and what follows it.
fn hole(text: &str) -> Option<(&str, &str)> {
    if let Some(rest) = text.strip_prefix("[[") {
        return within(rest, "]]");
    }
    let rest = text.strip_prefix(['&', '@'])?.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    within(rest.strip_prefix('[')?, "]")
}

/// Splits at `end`, which is not looked for far.
fn within<'a>(text: &'a str, end: &str) -> Option<(&'a str, &'a str)> {
    let place = text[..text.floor_char_boundary(200)].find(end)?;
    Some((&text[..place], &text[place + end.len()..]))
}
