//! What an item of an actor does, by its data. Before version 4 an item had no activities, but
//! their keys itself.

use serde_json::Value;

use super::actor::{Actor, system};
use crate::import::block::{ABILITIES, DEXTERITY, ability};
use crate::import::formats::values::{first_words, has, items, number, pairs, words};
use crate::import::lexer::Amount;

pub struct Item<'a> {
    pub actor: &'a Actor<'a>,
    pub json: &'a Value,
    pub own: &'a Value,
}

/// `attack`, `save`, `heal` and so on.
pub fn kind(activity: &Value) -> &str {
    match activity["actionType"].as_str() {
        Some("mwak" | "rwak" | "msak" | "rsak") => "attack",
        old => activity["type"].as_str().or(old).unwrap_or_default(),
    }
}

impl Item<'_> {
    pub fn activities(&self) -> impl Iterator<Item = &Value> {
        let own = (!has(self.own, "activities")).then_some(self.own);
        pairs(&self.own["activities"]).map(|(_, activity)| activity).chain(own)
    }

    /// The first of one of these kinds, as its sheet sorts them.
    pub fn activity(&self, kinds: &[&str]) -> Option<&Value> {
        let all = self.activities().filter(|it| kinds.is_empty() || kinds.contains(&kind(it)));
        all.min_by_key(|it| (number(&it["sort"]), kind(it) != "attack"))
    }

    fn has_property(&self, name: &str) -> bool {
        self.own["properties"][name] == true
            || items(&self.own["properties"]).iter().any(|it| it == name)
    }

    pub fn is_trait(&self) -> bool {
        self.has_property("trait")
    }

    fn category(&self) -> String {
        words(&self.own["type"]["value"]) + &words(&self.own["weaponType"])
    }

    /// Its description is of its looks, and not of its attack.
    pub fn is_common_weapon(&self) -> bool {
        ["simple", "martial"].iter().any(|it| self.category().starts_with(it))
    }

    /// `mwak`, `rsak` and the like.
    fn attack_kind(&self, activity: &Value) -> String {
        let own = &activity["attack"]["type"];
        let is_ranged =
            own["value"] == "ranged" || own["value"] != "melee" && self.category().ends_with('R');
        let range = if is_ranged { 'r' } else { 'm' };
        let old = activity["actionType"].as_str().map(Into::into);
        old.unwrap_or(format!(
            "{range}{}ak",
            if own["classification"] == "spell" { 's' } else { 'w' }
        ))
    }

    /// What `@mod` stands for in it.
    pub fn modifier(&self, activity: &Value) -> i64 {
        let named = words(&activity["attack"]["ability"]) + &words(&activity["ability"]);
        let by_save = words(&activity["save"]["dc"]["calculation"]);
        let [strength, dexterity] = [0, DEXTERITY].map(|place| self.actor.block.modifier(place));
        let attack = self.attack_kind(activity);
        let takes_best = has(self.own, "activities") && !self.is_common_weapon();
        self.actor.modifier_of(&named).or(self.actor.modifier_of(&by_save)).unwrap_or(match () {
            _ if named == "none" => 0,
            _ if attack.ends_with("sak") => self.actor.modifier_of("spell").unwrap_or(0),
            _ if takes_best || self.has_property("fin") => strength.max(dexterity),
            _ if self.category().ends_with('R')
                || attack.starts_with('r') && !self.has_property("thr") =>
            {
                dexterity
            }
            _ => strength,
        })
    }

    /// What its magic and its actor add to its `attack` or its `damage`.
    fn added(&self, activity: &Value, roll: &str) -> String {
        let actors = &system(self.actor.json)["bonuses"][self.attack_kind(activity)][roll];
        format!("{} + {}", words(&self.own["magicalBonus"]), words(actors))
    }

    pub fn bonus(&self, activity: &Value) -> Option<i64> {
        let attack = &activity["attack"];
        let is_trained = self.own["proficient"] != 0 && self.own["proficient"] != false;
        let mut formula = words(&attack["bonus"]) + &words(&activity["attackBonus"]);
        if attack["flat"] != true {
            formula += &format!(
                "+ @mod + {} * @prof + {}",
                u8::from(is_trained),
                self.added(activity, "attack")
            );
        }
        self.actor.sum(&formula, self.modifier(activity))
    }

    /// `Melee Weapon Attack: +5 to hit`
    pub fn attack(&self, activity: &Value, bonus: i64) -> String {
        let kind = self.attack_kind(activity);
        let range = match kind.starts_with('r') {
            true => "Ranged",
            false if self.has_property("thr") => "Melee or Ranged",
            false => "Melee",
        };
        match system(self.actor.json)["source"]["rules"] == "2024" {
            true => format!("{range} Attack Roll: {bonus:+}"),
            false if kind.ends_with("sak") => format!("{range} Spell Attack: {bonus:+} to hit"),
            false => format!("{range} Weapon Attack: {bonus:+} to hit"),
        }
    }

    /// `7 (1d8+3)`, as a book has it.
    pub fn amount(&self, formula: &str, modifier: i64) -> Option<String> {
        let (mut dice, mut constant) = (Vec::new(), 0);
        // Square brackets hold a remark.
        let formula = String::from_iter(formula.split(['[', ']']).step_by(2)).replace('-', "+-");
        for term in formula.split('+').map(str::trim) {
            match self.actor.term(term, modifier) {
                Some(value) => constant += value,
                None if term.chars().all(|c| c.is_ascii_digit() || c == 'd') => dice.push(term),
                None => return None,
            }
        }
        Some(match Amount::within(&format!("{}{constant:+}", dice.join("+"))) {
            Some(amount) => format!("{} ({})", amount.mean.floor(), amount.dice),
            None => constant.to_string(),
        })
    }

    /// The formula and the element of each part.
    fn parts(&self, activity: &Value, has_two_hands: bool) -> Vec<(String, String)> {
        let formula = |part: &Value| match (number(&part["number"]), number(&part["denomination"]))
        {
            _ if part.is_array() => words(&part[0]),
            _ if part["custom"]["enabled"] == true => words(&part["custom"]["formula"]),
            (Some(count), Some(sides)) => format!("{count}d{sides} + {}", words(&part["bonus"])),
            _ => words(&part["bonus"]) + &words(part),
        };
        let (damage, is_attack) = (&self.own["damage"], kind(activity) == "attack");
        let base = Some(&damage["base"])
            .filter(|_| is_attack && activity["damage"]["includeBase"] != false);
        let has_base = base.is_some_and(|it| !formula(it).is_empty());
        let all = base
            .into_iter()
            .chain(items(&activity["damage"]["parts"]))
            .chain(items(&activity["healing"]));
        let all = all.map(|part| (formula(part), words(&part["types"][0]) + &words(&part[1])));
        let mut all = Vec::from_iter(all.filter(|it| !it.0.is_empty()));
        if let Some((first, _)) = all.first_mut().filter(|_| is_attack) {
            match (formula(&damage["versatile"]), number(&damage["base"]["denomination"])) {
                _ if !has_two_hands => {}
                (own, Some(sides)) if own.is_empty() => {
                    *first = first.replacen(
                        &format!("d{sides}"),
                        &format!("d{}", sides.clamp(0, 10) + 2),
                        1,
                    )
                }
                (own, _) if !own.is_empty() => *first = own,
                _ => {}
            }
            let lacks_modifier =
                has_base && !first.contains("@mod") && Amount::within(first).is_some();
            *first += &format!(
                "+ {} * @mod + {}",
                u8::from(lacks_modifier),
                self.added(activity, "damage")
            );
        }
        all
    }

    /// `7 (1d8+3) slashing damage plus 3 (1d6) fire`
    pub fn damage(&self, activity: &Value, has_two_hands: bool) -> Option<String> {
        let written = |(formula, element): &(String, String)| {
            Some(format!(
                "{} {}",
                self.amount(formula, self.modifier(activity))?,
                self::element(element)
            ))
        };
        let parts =
            Option::<Vec<_>>::from_iter(self.parts(activity, has_two_hands).iter().map(written))?;
        (!parts.is_empty()).then(|| parts.join(" damage plus "))
    }

    /// `Hit: 7 (1d8+3) slashing damage`, and the same with two hands.
    pub fn hit(&self, activity: &Value) -> Option<String> {
        let damage = self.damage(activity, false)?;
        let other =
            self.damage(activity, true).filter(|it| self.has_property("ver") && *it != damage);
        let other = other.map(|it| format!(", or {it} damage if used with two hands"));
        Some(format!("Hit: {damage} damage{}", other.unwrap_or_default()))
    }

    pub fn difficulty(&self, activity: &Value) -> Option<i64> {
        let own = if has(activity, "check") { &activity["check"] } else { &activity["save"] };
        let by = words(&own["dc"]["calculation"]) + &words(&own["scaling"]);
        let stated =
            Some(words(&own["dc"]) + &words(&own["dc"]["formula"])).filter(|it| !it.is_empty());
        self.actor.difficulty_by(&by).or_else(|| self.actor.sum(&stated?, self.modifier(activity)))
    }

    /// `30-foot cone`
    pub fn area(&self, activity: &Value) -> Option<String> {
        let target = &activity["target"];
        let own = if has(target, "template") { &target["template"] } else { target };
        let feet = first_words(own, &["size", "value"]).parse::<u32>().ok()?;
        match own["type"].as_str()? {
            "radius" => Some(format!("{feet}-foot emanation")),
            shape @ ("sphere" | "cylinder") => Some(format!("{feet}-foot-radius {shape}")),
            shape @ ("cone" | "cube" | "line" | "square") => Some(format!("{feet}-foot {shape}")),
            _ => None,
        }
    }

    /// `each creature`, `one creature`
    pub fn affected(&self, activity: &Value) -> String {
        let target = &activity["target"];
        let noun = if target["affects"]["type"] == "enemy" { "enemy" } else { "creature" };
        let old = number(&target["value"]).filter(|_| self.area(activity).is_none());
        match number(&target["affects"]["count"]).or(old) {
            Some(count @ 2..) => format!("up to {count} creatures"),
            None if self.area(activity).is_some() => format!("each {noun}"),
            _ => format!("one {noun}"),
        }
    }

    /// A save for damage, as a book has it.
    pub fn save(&self, activity: &Value) -> Option<String> {
        let name = ABILITIES[ability(items(&activity["save"]["ability"]).first()?.as_str()?)?];
        let area = self.area(activity).map(|it| format!(" in a {it}")).unwrap_or_default();
        let outcome = match activity["damage"]["onSave"].as_str() {
            Some("none") => "",
            Some("full") => return None,
            _ => ", or half as much damage on a successful one",
        };
        Some(format!(
            "{}{area} must make a DC {} {name} saving throw, taking {} damage on a failed save{outcome}.",
            self.affected(activity),
            self.difficulty(activity)?,
            self.damage(activity, false)?
        ))
    }
}

pub fn element(name: &str) -> &str {
    match name {
        "healing" => "hit points",
        "temp" | "temphp" => "temporary hit points",
        _ => name,
    }
}
