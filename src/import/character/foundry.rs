//! An actor of Foundry's dnd5e system. Its file holds what the figures are worked out from.

use serde_json::Value;

use super::{Character, Weapon, class_level, each, fitted, modifier, number, text};
use crate::domain::d20::{Ability, Edition};
use crate::domain::sorting::Order as _;

/// Foundry's numbers for how an effect changes a value.
const ADD: i64 = 2;
const UPGRADE: i64 = 4;
const OVERRIDE: i64 = 5;

/// The changes that some effects make.
struct Changes<'a>(Vec<&'a Value>);

impl<'a> Changes<'a> {
    fn of(effects: impl Iterator<Item = &'a Value>) -> Self {
        let active = effects.filter(|effect| effect["disabled"] != true);
        Self(active.flat_map(|effect| each(&effect["changes"])).collect())
    }

    /// What is enchanted onto an item, as a +1 is.
    fn on_item(item: &'a Value) -> Self {
        Self::of(each(&item["effects"]).filter(|it| is_enchantment(it) && it["transfer"] == true))
    }

    fn at(&self, key: &str) -> impl Iterator<Item = &'a Value> {
        let is_it =
            move |change: &&Value| text(&change["key"]).strip_prefix("system.") == Some(key);
        self.0.iter().copied().filter(is_it)
    }

    /// The number at a dotted `key` of `system`, or 0, as these change it.
    fn number(&self, system: &Value, key: &str) -> i64 {
        let own = number(key.split('.').fold(system, |json, part| &json[part])).unwrap_or(0);
        self.at(key).fold(own, |old, change| {
            match (number(&change["mode"]), number(&change["value"])) {
                (Some(ADD), Some(value)) => old + value,
                (Some(UPGRADE), Some(value)) => old.max(value),
                (Some(OVERRIDE), Some(value)) => value,
                _ => old,
            }
        })
    }

    fn words(&self, system: &'a Value, key: &str) -> Vec<String> {
        let own = each(key.split('.').fold(system, |json, part| &json[part]));
        let all = own.chain(self.at(key).map(|change| &change["value"]));
        all.map(|word| fitted(text(word))).filter(|word| !word.is_empty()).collect()
    }
}

fn is_enchantment(effect: &Value) -> bool {
    effect["type"] == "enchantment"
}

fn is_equipped(item: &Value) -> bool {
    item["system"]["equipped"] == true
}

/// Older files have 1 for an attunement that is needed, and 2 for one that is made.
fn lacks_attunement(item: &Value) -> bool {
    let system = &item["system"];
    system["attunement"] == 1 || system["attunement"] == "required" && system["attuned"] != true
}

fn name_of(item: &Value) -> String {
    fitted(text(&item["name"]))
}

fn base_item(item: &Value) -> String {
    let base = fitted(text(&item["system"]["type"]["baseItem"]));
    match base.as_str() {
        "" => name_of(item),
        "studded" => "studded leather".into(),
        _ => base,
    }
}

struct Actor<'a> {
    system: &'a Value,
    items: Vec<&'a Value>,
    changes: Changes<'a>,
}

pub fn read(json: &Value) -> Result<Character, String> {
    let items = Vec::from_iter(each(&json["items"]));
    let working =
        items.iter().filter(|it| it["system"]["equipped"] != false && !lacks_attunement(it));
    let passed_on = working
        .flat_map(|item| each(&item["effects"]))
        .filter(|effect| effect["transfer"] == true && !is_enchantment(effect));
    let changes = Changes::of(each(&json["effects"]).chain(passed_on));
    Actor { system: &json["system"], items, changes }.character()
}

impl<'a> Actor<'a> {
    fn of_type(&self, kind: &'a str) -> impl Iterator<Item = &'a Value> {
        self.items.iter().copied().filter(move |item| item["type"] == kind)
    }

    fn number(&self, key: &str) -> i64 {
        self.changes.number(self.system, key)
    }

    fn words(&self, key: &str) -> Vec<String> {
        self.changes.words(self.system, key)
    }

    fn character(&self) -> Result<Character, String> {
        let mut classes = Vec::from_iter(self.of_type("class"));
        classes.order_by_key(|class| class["_id"] != self.system["details"]["originalClass"]);
        let first = classes.first().ok_or("it has no class")?;
        let is_2024 = first["system"]["source"]["rules"] == "2024";
        let level = |it: &&Value| class_level(&it["name"], &it["system"]["levels"]);
        let species = self.of_type("race").next().map(name_of);
        let mut it = Character {
            edition: if is_2024 { Edition::Y2024 } else { Edition::Y2014 },
            classes: classes.iter().map(level).collect::<Result<_, _>>()?,
            subclasses: self.of_type("subclass").map(name_of).collect(),
            species: species.unwrap_or_else(|| fitted(text(&self.system["details"]["race"]))),
            abilities: Ability::ALL.map(|it| self.number(&format!("abilities.{}.value", it.key()))),
            weapons: self.weapons(),
            masteries: self.words("traits.weaponProf.mastery.value"),
            features: self.of_type("feat").map(name_of).collect(),
            spells: self.spells(),
            items: self.magic_items(),
            resists: self.words("traits.dr.value"),
            immune: [self.words("traits.di.value"), self.words("traits.ci.value")].concat(),
            vulnerable_to: self.words("traits.dv.value"),
            ..Character::default()
        };
        let modifiers = it.abilities.map(modifier);
        it.saves = Ability::ALL.map(|ability| {
            let own = |key: &str| self.number(&format!("abilities.{}.{key}", ability.key()));
            let bonus = own("bonuses.save") + self.number("bonuses.abilities.save");
            modifiers[ability as usize] + own("proficient") * it.proficiency() + bonus
        });
        it.initiative = modifiers[Ability::Dex as usize] + self.number("attributes.init.bonus");
        it.hit_points = self.hit_points(&classes, modifiers[Ability::Con as usize]);
        self.wear(&mut it);
        Ok(it)
    }

    fn hit_points(&self, classes: &[&Value], con: i64) -> i64 {
        if let Some(stated) = number(&self.system["attributes"]["hp"]["max"]).filter(|it| *it > 0) {
            return stated;
        }
        let mut total = self.number("attributes.hp.bonuses.overall");
        for (place, class) in classes.iter().map(|class| &class["system"]).enumerate() {
            let die = class["hd"]["denomination"].as_str().unwrap_or(text(&class["hitDice"]));
            let die = i64::from(die.trim_start_matches('d').parse::<u8>().unwrap_or(8));
            let rolls = each(&class["advancement"]).find(|it| it["type"] == "HitPoints");
            for level in 1..=number(&class["levels"]).unwrap_or(0).min(20) {
                let roll = rolls.map_or(&Value::Null, |it| &it["value"][level.to_string()]);
                let is_whole = roll == "max" || roll.is_null() && (place, level) == (0, 1);
                let gain = number(roll).unwrap_or(if is_whole { die } else { die / 2 + 1 });
                total += (gain + con).max(1) + self.number("attributes.hp.bonuses.level");
            }
        }
        total
    }

    fn wear(&self, it: &mut Character) {
        let worn = |kinds: &[&str]| {
            let is_it = |item: &&Value| kinds.contains(&text(&item["system"]["type"]["value"]));
            self.of_type("equipment").filter(|item| is_equipped(item)).find(is_it)
        };
        let figure = |item: &Value, key: &str| Changes::on_item(item).number(&item["system"], key);
        let bonus = |item: &Value| {
            if lacks_attunement(item) { 0 } else { figure(item, "armor.magicalBonus") }
        };
        let whole = |item: &Value| figure(item, "armor.value") + bonus(item);
        let (armor, shield) = (worn(&["light", "medium", "heavy"]), worn(&["shield"]));
        it.armor = armor.map(|item| (base_item(item), bonus(item)));
        it.shield = shield.is_some();
        let [_, dex, con, _, wis, cha] = it.abilities.map(modifier);
        let stated = self.changes.at("attributes.ac.calc").last().map(|change| &change["value"]);
        let method = text(stated.unwrap_or(&self.system["attributes"]["ac"]["calc"]));
        let base = match (method, armor) {
            ("flat", _) => {
                it.ac = Some(self.number("attributes.ac.flat"));
                return;
            }
            ("custom", _) => return,
            ("natural", _) => self.number("attributes.ac.flat"),
            (_, Some(item)) if item["system"]["type"]["value"] == "heavy" => whole(item),
            (_, Some(item)) => {
                whole(item)
                    + number(&item["system"]["armor"]["dex"]).map_or(dex, |most| most.min(dex))
            }
            ("draconic", _) => 13 + dex,
            ("unarmoredBarb", _) => 10 + dex + con,
            ("unarmoredMonk", _) => 10 + dex + wis,
            ("unarmoredBard", _) => 10 + dex + cha,
            // Mage Armor is added as the spell that it is.
            _ => 10 + dex,
        };
        it.ac = Some(base + shield.map_or(0, whole) + self.number("attributes.ac.bonus"));
    }

    fn weapons(&self) -> Vec<Weapon> {
        let trained = self.words("traits.weaponProf.value");
        let weapon = |item: &Value| {
            let (system, kind) = (&item["system"], base_item(item));
            let covers =
                |word: &String| *word == kind || text(&system["type"]["value"]).starts_with(word);
            let bonus = Changes::on_item(item).number(system, "magicalBonus");
            Weapon {
                bonus: if lacks_attunement(item) { 0 } else { bonus },
                count: number(&system["quantity"]).unwrap_or(1),
                is_equipped: is_equipped(item),
                is_trained: system["proficient"] == 1 || trained.iter().any(covers),
                kind,
            }
        };
        self.of_type("weapon").map(weapon).collect()
    }

    /// Those that are ready. A wand's or a scroll's spell is kept in the file too, as `cachedFor` it.
    fn spells(&self) -> Vec<String> {
        let own = self.of_type("spell").filter(|it| it["flags"]["dnd5e"]["cachedFor"].is_null());
        let own = Vec::from_iter(own);
        let is_prepared = |spell: &&Value| {
            let system = &spell["system"];
            system["preparation"]["prepared"] == true || number(&system["prepared"]) > Some(0)
        };
        let needs_preparing = |spell: &&Value| {
            let system = &spell["system"];
            let way = system["method"].as_str().unwrap_or(text(&system["preparation"]["mode"]));
            system["level"] != 0 && ["spell", "prepared", "ritual", ""].contains(&way)
        };
        // The sheet of one who knows its spells may mark none.
        let marks_any = own.iter().copied().filter(needs_preparing).any(|it| is_prepared(&it));
        let ready =
            own.into_iter().filter(|it| !marks_any || is_prepared(it) || !needs_preparing(it));
        ready.map(name_of).collect()
    }

    fn magic_items(&self) -> Vec<(String, i64)> {
        let is_magical = |item: &&Value| {
            let system = &item["system"];
            each(&system["properties"]).any(|it| it == "mgc") || !text(&system["rarity"]).is_empty()
        };
        let all = ["weapon", "equipment", "consumable"].into_iter().flat_map(|it| self.of_type(it));
        all.filter(is_magical)
            .filter(|item| !lacks_attunement(item))
            .map(|item| (name_of(item), number(&item["system"]["quantity"]).unwrap_or(1)))
            .collect()
    }
}
