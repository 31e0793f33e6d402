//! A character of D&D Beyond. Its figures are the sum of its scores, its gear and its `modifiers`.

use serde_json::Value;

use super::{Character, Weapon, class_level, each, fitted, modifier, number, text};
use crate::domain::d20::{Ability, Edition};
use crate::domain::sorting::Order as _;
use crate::domain::text::fold;

/// Books are numbered as they came out, and this is the first of the 2024 edition.
const FIRST_BOOK_OF_2024: i64 = 145;
/// Values of `armorTypeId`.
const MEDIUM_ARMOR: i64 = 2;
const HEAVY_ARMOR: i64 = 3;
const SHIELD: i64 = 4;
/// The `typeId` in `characterValues` of an armor class that the player typed, and of bonuses to it.
const OWN_AC: i64 = 1;
const AC_BONUSES: [i64; 2] = [2, 3];
/// The classes whose sheets mark which spells are prepared. The last does so only in 2014.
const PREPARE: [&str; 4] = ["Wizard", "Cleric", "Druid", "Paladin"];

struct Export<'a> {
    json: &'a Value,
    classes: Vec<&'a Value>,
    /// Those that always hold, but for a weapon's own.
    modifiers: Vec<&'a Value>,
}

fn name_of(thing: &Value) -> String {
    fitted(text(&thing["definition"]["name"]))
}

fn lacks_attunement(item: &Value) -> bool {
    item["definition"]["canAttune"] == true && item["isAttuned"] != true
}

fn granted(item: &Value) -> impl Iterator<Item = &Value> {
    each(&item["definition"]["grantedModifiers"]).filter(move |_| !lacks_attunement(item))
}

fn bonus(item: &Value, of: &str) -> i64 {
    let own = granted(item).filter(|it| it["type"] == "bonus" && it["subType"] == of);
    own.filter_map(|it| number(&it["value"])).sum()
}

/// A class lists the features of all twenty levels.
fn features(class: &Value, are_reached: bool) -> impl Iterator<Item = &Value> {
    each(&class["classFeatures"]).filter(move |feature| {
        (number(&feature["definition"]["requiredLevel"]) <= number(&class["level"])) == are_reached
    })
}

fn gives(class: &Value, are_reached: bool, modifier: &Value) -> bool {
    features(class, are_reached).any(|it| it["definition"]["id"] == modifier["componentId"])
}

pub fn read(json: &Value) -> Result<Character, String> {
    let mut classes = Vec::from_iter(each(&json["classes"]));
    classes.order_by_key(|class| class["isStartingClass"] != true);
    let holds = |modifier: &&Value| {
        let is_for_later = classes.iter().any(|class| gives(class, false, modifier));
        let is_for_first = modifier["availableToMulticlass"] == false
            && classes.iter().skip(1).any(|class| gives(class, true, modifier));
        !is_for_later && !is_for_first
    };
    let own =
        ["race", "background", "feat"].into_iter().flat_map(|it| each(&json["modifiers"][it]));
    let worn = each(&json["inventory"])
        .filter(|item| item["equipped"] == true && item["definition"]["filterType"] != "Potion");
    let all =
        own.chain(each(&json["modifiers"]["class"]).filter(holds)).chain(worn.flat_map(granted));
    // A score's restriction only says how high it may go.
    let always = |it: &&Value| {
        text(&it["restriction"]).is_empty() || text(&it["subType"]).ends_with("-score")
    };
    let modifiers = all.filter(always).collect();
    Export { json, classes, modifiers }.character()
}

impl<'a> Export<'a> {
    fn modifiers(&self, kind: &str, of: &str) -> impl Iterator<Item = &'a Value> {
        self.modifiers.iter().copied().filter(move |it| it["type"] == kind && it["subType"] == of)
    }

    fn bonus(&self, of: &str) -> i64 {
        self.modifiers("bonus", of).filter_map(|it| number(&it["value"])).sum()
    }

    fn is_trained(&self, with: &str) -> bool {
        self.modifiers("proficiency", with).next().is_some()
    }

    fn words(&self, kind: &str) -> Vec<String> {
        let own = self.modifiers.iter().filter(|it| it["type"] == kind);
        own.map(|it| fitted(text(&it["subType"]))).filter(|word| !word.is_empty()).collect()
    }

    fn character(&self) -> Result<Character, String> {
        let (json, first) = (self.json, self.classes.first().ok_or("it has no class")?);
        let books = Vec::from_iter(
            each(&first["definition"]["sources"]).filter_map(|it| number(&it["sourceId"])),
        );
        let is_2024 = books.iter().min().is_some_and(|book| *book >= FIRST_BOOK_OF_2024);
        let level = |it: &&Value| class_level(&it["definition"]["name"], &it["level"]);
        let subclass = |it: &&Value| it["subclassDefinition"]["name"].as_str().map(fitted);
        let mut it = Character {
            edition: if is_2024 { Edition::Y2024 } else { Edition::Y2014 },
            classes: self.classes.iter().map(level).collect::<Result<_, _>>()?,
            subclasses: self.classes.iter().filter_map(subclass).collect(),
            species: fitted(text(&json["race"]["fullName"])),
            abilities: Ability::ALL.map(|ability| self.score(ability)),
            weapons: self.weapons(),
            masteries: self.masteries(),
            features: self.features(),
            spells: self.spells(is_2024),
            items: self.magic_items(),
            resists: self.words("resistance"),
            immune: self.words("immunity"),
            vulnerable_to: self.words("vulnerability"),
            ..Character::default()
        };
        let modifiers = it.abilities.map(modifier);
        it.saves = Ability::ALL.map(|ability| {
            let own = format!("{}-saving-throws", fold(ability.name()));
            let trained = if self.is_trained(&own) { it.proficiency() } else { 0 };
            modifiers[ability as usize] + trained + self.bonus(&own) + self.bonus("saving-throws")
        });
        it.initiative = modifiers[Ability::Dex as usize] + self.bonus("initiative");
        it.hit_points = self.hit_points(it.level(), modifiers[Ability::Con as usize])?;
        self.wear(&mut it);
        Ok(it)
    }

    fn score(&self, ability: Ability) -> i64 {
        let id = ability as i64 + 1;
        let stat = |list: &str| number(&each(&self.json[list]).find(|it| it["id"] == id)?["value"]);
        let of = format!("{}-score", fold(ability.name()));
        let higher =
            self.modifiers("bonus", "ability-score-maximum").filter(|it| it["statId"] == id);
        let most = 20 + higher.filter_map(|it| number(&it["value"])).sum::<i64>();
        let raised = (stat("stats").unwrap_or(0) + self.bonus(&of)).min(most)
            + stat("bonusStats").unwrap_or(0);
        let set = self.modifiers("set", &of).filter_map(|it| number(&it["value"]));
        stat("overrideStats").filter(|it| *it > 0).unwrap_or(set.fold(raised, i64::max))
    }

    fn hit_points(&self, level: i64, con: i64) -> Result<i64, String> {
        if let Some(stated) = number(&self.json["overrideHitPoints"]).filter(|it| *it > 0) {
            return Ok(stated);
        }
        let by_level = self.modifiers("bonus", "hit-points-per-level").filter_map(|it| {
            let class = self.classes.iter().find(|class| gives(class, true, it));
            Some(number(&it["value"])? * class.and_then(|it| number(&it["level"])).unwrap_or(level))
        });
        let base = number(&self.json["baseHitPoints"]).ok_or("it has no baseHitPoints")?;
        let more = number(&self.json["bonusHitPoints"]).unwrap_or(0) + by_level.sum::<i64>();
        Ok(base + con * level + more)
    }

    fn gear(&self, kind: &str) -> impl Iterator<Item = &'a Value> {
        each(&self.json["inventory"]).filter(move |it| it["definition"]["filterType"] == kind)
    }

    fn wear(&self, it: &mut Character) {
        let modifiers = it.abilities.map(modifier);
        let dex = modifiers[Ability::Dex as usize];
        let kind = |item: &Value| number(&item["definition"]["armorTypeId"]);
        let gives = |item: &&Value| {
            number(&item["definition"]["armorClass"]).unwrap_or(0)
                + match kind(item) {
                    Some(HEAVY_ARMOR | SHIELD) => 0,
                    Some(MEDIUM_ARMOR) => dex.min(2),
                    _ => dex,
                }
        };
        let best = |is_shield: bool| {
            let worn = self.gear("Armor").filter(|item| item["equipped"] == true);
            worn.filter(|item| (kind(item) == Some(SHIELD)) == is_shield).max_by_key(gives)
        };
        let (armor, shield) = (best(false), best(true));
        let base_name = |item: &Value| {
            item["definition"]["baseArmorName"].as_str().map_or(name_of(item), fitted)
        };
        it.armor = armor.map(|item| (base_name(item), bonus(item, "armor-class")));
        it.shield = shield.is_some();
        let unarmored = self.modifiers("set", "unarmored-armor-class").map(|it| {
            let ability =
                number(&it["statId"]).and_then(|id| modifiers.get(usize::try_from(id - 1).ok()?));
            ability.copied().or(number(&it["value"])).unwrap_or(0)
        });
        let base = match armor {
            Some(item) => gives(&item) + self.bonus("armored-armor-class"),
            None => 10 + dex + unarmored.fold(0, i64::max) + self.bonus("unarmored-armor-class"),
        };
        let typed = |kind: i64| {
            let own = each(&self.json["characterValues"]).filter(move |it| it["typeId"] == kind);
            own.filter_map(|it| number(&it["value"]))
        };
        let more = self.bonus("armor-class") + AC_BONUSES.into_iter().flat_map(typed).sum::<i64>();
        it.ac = typed(OWN_AC).next().or(Some(base + shield.as_ref().map_or(0, gives) + more));
    }

    fn weapons(&self) -> Vec<Weapon> {
        let weapon = |item: &Value| {
            let definition = &item["definition"];
            let kind = definition["type"].as_str().map_or(name_of(item), fitted);
            let group = if definition["categoryId"] == 1 { "simple" } else { "martial" };
            let own = fold(&kind).replace(',', "").replace(' ', "-");
            Weapon {
                bonus: bonus(item, "magic"),
                count: number(&item["quantity"]).unwrap_or(1),
                is_equipped: item["equipped"] == true,
                is_trained: self.is_trained(&format!("{group}-weapons")) || self.is_trained(&own),
                kind,
            }
        };
        self.gear("Weapon").map(weapon).collect()
    }

    /// Each is named as in `Sap (Longsword)`.
    fn masteries(&self) -> Vec<String> {
        let own = self.modifiers.iter().filter(|it| it["type"] == "weapon-mastery");
        let weapon =
            |name: &str| fitted(name.rsplit('(').next().unwrap_or(name).trim_end_matches(')'));
        own.map(|it| weapon(text(&it["friendlySubtypeName"]))).collect()
    }

    fn features(&self) -> Vec<String> {
        let of_classes = self.classes.iter().flat_map(|class| features(class, true));
        let options = each(&self.json["options"]).flat_map(each);
        let all = of_classes.chain(each(&self.json["race"]["racialTraits"]));
        all.chain(each(&self.json["feats"]))
            .chain(options)
            .filter(|it| it["definition"]["hideInSheet"] != true)
            .map(name_of)
            .collect()
    }

    fn spells(&self, is_2024: bool) -> Vec<String> {
        let mut all = Vec::new();
        for list in each(&self.json["classSpells"]) {
            let class = self.classes.iter().find(|class| class["id"] == list["characterClassId"]);
            let preparing = &PREPARE[..if is_2024 { 3 } else { 4 }];
            let prepares = class.is_some_and(|class| preparing.contains(&name_of(class).as_str()));
            let is_ready = |it: &&Value| {
                !prepares
                    || it["prepared"] == true
                    || it["alwaysPrepared"] == true
                    || it["definition"]["level"] == 0
            };
            all.extend(each(&list["spells"]).filter(is_ready));
        }
        all.extend(
            ["class", "race", "feat"].into_iter().flat_map(|it| each(&self.json["spells"][it])),
        );
        all.into_iter().map(name_of).collect()
    }

    fn magic_items(&self) -> Vec<(String, i64)> {
        let magical = each(&self.json["inventory"])
            .filter(|item| item["definition"]["magic"] == true && !lacks_attunement(item));
        magical.map(|item| (name_of(item), number(&item["quantity"]).unwrap_or(1))).collect()
    }
}
