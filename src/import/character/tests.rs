use serde_json::{Value, json};

use crate::domain::d20::{Ability, words};
use crate::import::{Assumptions, Imported, Unreadable, Verdict, read};
use crate::storage::{Source, bundled, write};

fn import(text: &str) -> Result<Imported, Unreadable> {
    let mut all = Vec::new();
    read(text, &Assumptions::default(), &Vec::new, |_| true, |one| all.push(one));
    all.remove(0)
}

/// Its hit points, armor class, initiative and six saves.
fn figures(it: &Imported) -> Vec<i32> {
    let hero = it.member.hero().unwrap();
    let first =
        [hero.max_hit_points() as i32, words::armor_class(hero) as i32, hero.traits().initiative];
    first.into_iter().chain(Ability::ALL.map(|it| words::save(hero, it))).collect()
}

fn names(it: &Imported, verdict: Verdict) -> Vec<&str> {
    it.account.names(verdict).collect()
}

fn actor() -> Value {
    let score = |value: i64, proficient: i64| json!({ "value": value, "proficient": proficient });
    let effect = |kind: &str, key: &str| json!([{ "type": kind, "transfer": true, "changes": [{ "key": key, "mode": 2, "value": "+1" }] }]);
    let spell = |name: &str, prepared: i64| json!({ "type": "spell", "name": name, "system": { "level": 1, "method": "spell", "prepared": prepared } });
    let rolls = json!([{ "type": "HitPoints", "value": { "1": "max", "2": 9, "3": "avg" } }]);
    let class = json!({ "levels": 3, "hd": { "denomination": "d10" }, "source": { "rules": "2024" }, "advancement": rolls });
    let armor = json!({ "equipped": true, "type": { "value": "medium", "baseItem": "halfplate" }, "armor": { "value": 15, "dex": 2 } });
    let weapon = json!({ "equipped": true, "magicalBonus": 2, "type": { "value": "martialM", "baseItem": "greatsword" } });
    json!({
        "name": "Odile", "type": "character",
        "system": {
            "abilities": {
                "str": score(16, 0), "dex": score(16, 0), "con": score(14, 0),
                "int": score(8, 0), "wis": score(10, 1), "cha": score(14, 1),
            },
            "attributes": { "ac": { "calc": "default" }, "init": { "bonus": "1" } },
        },
        "items": [
            { "type": "class", "name": "Paladin", "system": class },
            { "type": "subclass", "name": "Oath of the Moth" },
            { "type": "race", "name": "Gnome, Rock" },
            { "type": "equipment", "name": "Mothplate", "system": armor, "effects": effect("enchantment", "system.armor.magicalBonus") },
            { "type": "weapon", "name": "Lamplighter", "system": weapon },
            { "type": "feat", "name": "Defense", "effects": effect("base", "system.attributes.ac.bonus") },
            { "type": "feat", "name": "Wing Dust" },
            { "type": "consumable", "name": "Potion of Healing", "system": { "quantity": 2, "rarity": "common" } },
            spell("Bless", 1), spell("Command", 0), spell("Moth Storm", 1),
        ],
    })
}

fn export() -> Value {
    let stats = Vec::from_iter(
        (1..)
            .zip([8, 15, 14, 15, 12, 10])
            .map(|(id, value): (i64, i64)| json!({ "id": id, "value": value })),
    );
    let modifier = |kind: &str, of: &str, value: i64, from: i64| json!({ "type": kind, "subType": of, "value": value, "componentId": from });
    let feature = |id: i64, name: &str, level: i64| json!({ "definition": { "id": id, "name": name, "requiredLevel": level } });
    let spell = |name: &str, prepared: bool| json!({ "prepared": prepared, "definition": { "name": name, "level": 1 } });
    let cloak = |is_attuned: bool| {
        let grants =
            [modifier("bonus", "armor-class", 1, 0), modifier("bonus", "saving-throws", 1, 0)];
        json!({ "equipped": true, "isAttuned": is_attuned, "definition": {
            "name": "Cloak of Protection", "magic": true, "canAttune": true, "grantedModifiers": grants,
        } })
    };
    let class = json!({
        "id": 7, "level": 4, "isStartingClass": true,
        "definition": { "name": "Wizard", "sources": [{ "sourceId": 2 }] },
        "subclassDefinition": { "name": "School of Evocation" },
        "classFeatures": [feature(1, "Hit Points", 1), feature(2, "Ability Score Improvement", 4), feature(3, "Moth Lore", 8)],
    });
    let of_class = [
        modifier("proficiency", "intelligence-saving-throws", 0, 1),
        modifier("proficiency", "wisdom-saving-throws", 0, 1),
        modifier("bonus", "intelligence-score", 2, 2),
        modifier("bonus", "intelligence-score", 2, 3),
    ];
    let spells =
        [spell("Mage Armor", true), spell("Melf's Acid Arrow", true), spell("Sleep", false)];
    json!({ "data": {
        "name": "Pim", "baseHitPoints": 18, "stats": stats, "classes": [class],
        "race": { "fullName": "Wood Elf" },
        "feats": [feature(9, "Tough", 1)],
        "inventory": [cloak(true), cloak(false)],
        "classSpells": [{ "characterClassId": 7, "spells": spells }],
        "modifiers": {
            "class": of_class,
            "race": [modifier("bonus", "dexterity-score", 2, 0)],
            "feat": [modifier("bonus", "hit-points-per-level", 2, 9)],
        },
    } })
}

#[test]
fn a_foundry_actor_has_its_sheets_figures_and_an_account() {
    let odile = import(&actor().to_string()).unwrap();
    assert_eq!(figures(&odile), [31, 19, 4, 3, 3, 2, -1, 2, 4]);
    let attack = &odile.member.hero().unwrap().d20().unwrap().sheet.attacks[0];
    assert_eq!((attack.name.as_str(), attack.to_hit), ("+2 Greatsword", 7));
    assert_eq!(names(&odile, Verdict::LeftOut), ["Oath of the Moth", "Moth Storm", "Wing Dust"]);
    let modelled = names(&odile, Verdict::Modelled);
    assert!(["Defense", "Bless", "Potion of Healing"].iter().all(|it| modelled.contains(it)));
    assert!(!modelled.contains(&"Command"));
}

#[test]
fn a_character_of_beyond_has_what_its_level_and_its_attunements_give() {
    let pim = import(&export().to_string()).unwrap();
    assert_eq!(figures(&pim), [34, 14, 3, 0, 4, 3, 6, 4, 1]);
    assert_eq!(names(&pim, Verdict::LeftOut), ["Tough"]);
    let modelled = names(&pim, Verdict::Modelled);
    assert!(modelled.contains(&"Acid Arrow") && !modelled.contains(&"Sleep"));
    assert!(pim.member.traits().rules.iter().any(|rule| rule.name == "Mage Armor"));
}

#[test]
fn an_imported_hero_is_saved_whole() {
    for json in [actor(), export()] {
        let member = import(&json.to_string()).unwrap().member;
        let source = Source::new("hero.toml", write::member(&member, bundled::content()));
        assert_eq!(
            crate::storage::read::member(&source, bundled::content()).unwrap().member,
            member
        );
    }
}

#[test]
fn what_is_cut_or_cannot_be_built_is_refused_with_its_cause() {
    let whole = actor().to_string();
    for (text, cause) in [
        (whole[..whole.len() / 2].to_owned(), "cannot be read any further"),
        (whole.replace("Paladin", "Artificer"), "\"Odile\" cannot be read: \"Artificer\" is not"),
        (whole.replace("\"class\"", "\"loot\""), "it has no class"),
        (whole.replace("\"levels\":3", "\"levels\":99"), "from 1 to 20"),
        (whole.replace("\"wis\"", "\"wit\""), "it has no Wisdom"),
    ] {
        let said = import(&text).unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
}
