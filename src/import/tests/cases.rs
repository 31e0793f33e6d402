//! Blocks in the forms that people have them in, against their right readings.

use serde_json::Value;

use super::{read, row};
use crate::domain::dice::Dice;
use crate::domain::model::moves::{Check, MoveSpec};
use crate::import::Imported;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stat-blocks/cases");

fn text(file: &str) -> String {
    std::fs::read_to_string(format!("{FOLDER}/{file}")).unwrap()
}

fn case(file: &str) -> Imported {
    read(&text(file)).remove(0).unwrap()
}

/// The mean of its best turn against armor class 15.
fn damage(moves: &[MoveSpec]) -> f64 {
    let of_step = |step: &MoveSpec| {
        let act = step.act()?;
        let Check::ToHit { bonus, .. } = act.check else { return None };
        let of = |dice: &Dice| {
            f64::from(6 + bonus) / 20.0 * dice.mean() + dice.with_constant(0).mean() / 20.0
        };
        Some(act.damage.iter().map(|part| of(&part.dice)).sum::<f64>())
    };
    let turns =
        moves.iter().map(|spec| spec.steps_among(moves).into_iter().filter_map(of_step).sum());
    turns.fold(0.0, f64::max)
}

#[test]
fn each_has_its_figures() {
    let expected: serde_json::Map<_, Value> = serde_json::from_str(&text("expected.json")).unwrap();
    for (file, wanted) in expected.iter().filter(|(_, wanted)| wanted["name"].is_string()) {
        let imported = case(file);
        let (traits, shown) = (imported.member.traits(), row(&imported));
        let health = imported.member.creature().unwrap().health.as_ref().unwrap().fixed();
        assert_eq!(wanted["name"], imported.member.name(), "{file}");
        assert_eq!(
            (&wanted["ac"], &wanted["hit_points"]),
            (&traits.ac().into(), &health.into()),
            "{file}"
        );
        let dealt = damage(&imported.member.moves());
        assert!(
            wanted["damage"].as_f64().is_none_or(|it| (it - dealt).abs() < 1e-9),
            "{file}: {dealt} {shown}"
        );
        let saves = Value::from_iter(traits.saves.iter().cloned());
        assert!(wanted["saves"].is_null() || wanted["saves"] == saves, "{file}: {saves}");
        // That one's stated mean is not that of its dice.
        assert_eq!(
            imported.account.is_complete(),
            file != "minus-at-line-start.txt",
            "{file}: {shown}"
        );
    }
}

#[test]
fn each_keeps_what_it_must() {
    for (file, wanted) in [
        ("breath-with-no-limit.json", "# Left out: Cinder Breath: it states no limit"),
        ("charge-on-recharge.txt", r#"once = "battle", do = "add 3d6 bludgeoning""#),
        ("dies-at-zero.txt", "withers = true"),
        (
            "grab-then-bite.txt",
            r#"steps = ["Hook (grab)", "Bite"], needs = "target lacks grappled""#,
        ),
        ("leap.txt", r#"save = "str or dex 15", damage = "6d6 bludgeoning", uses = 1"#),
        ("magic-weapons.txt", "magic_weapons = true"),
        ("no-actions.json", r#"left_out = ["Actions (action)"]"#),
        ("not-grappled.txt", r#""1d10+3 piercing", needs = "target lacks grappled""#),
        ("not-grappled.txt", r#"needs = "target lacks grappled", recharge = 6"#),
        ("recharge-after-stop.txt", r#""6d6 poison", recharge = 5"#),
        ("rot.txt", "no_healing = true"),
        ("sentence-case-breath.txt", r#"name = "Foul breath", targets = 3"#),
        ("several-targets.txt", r#"name = "Drowse", targets = 2"#),
        ("tiny-targets-only.txt", r#"needs = ["target has grappled", "target is tiny"]"#),
    ] {
        let shown = row(&case(file));
        assert!(shown.contains(wanted), "{file}: {shown}");
    }
}

#[test]
fn what_holds_no_block_says_how_to_get_one() {
    for (text, wanted) in [
        (text("first-page.json"), "1 of 3,000 blocks. For the rest, add limit=3000"),
        (text("names-only.json"), "a list of 2 names, with no stat blocks"),
        (r#"{"name": "Ox", "strPoints": 14, "hitDice": 3}"#.into(), "Tetra-cube"),
        ("Name,Size,AC,HP\nOx,Large,12,20".into(), "spreadsheet"),
        ("sep=;\nMy monsters\n\"Name\";\"Type\";\"Hit Points\"\nOx;beast;20".into(), "spreadsheet"),
        ("Monster\tCR\tAC\tHP\nOx\t1\t12\t20".into(), "spreadsheet"),
        (
            r#"{"schema_version": 3, "type": "character", "character": {"attribs": []}}"#.into(),
            "Roll20",
        ),
        (r#"{"creatures": [{"name": "Ox", "stats": {"abilityScores": {}}}]}"#.into(), "CritterDB"),
        (
            r#"{"data": [{"name": "Ox", "armorClass": 12, "averageHitPoints": 20}]}"#.into(),
            "D&D Beyond",
        ),
        (r#"<?xml version="1.0"?><root version="4"><npc></npc></root>"#.into(), "Fantasy Grounds"),
        (
            r#"{"count": 90, "results": [{"slug": "ox", "name": "Ox", "cr": 1}]}"#.into(),
            "a list of 1 names",
        ),
        ("%PDF-1.7".into(), "this is a PDF"),
        (
            r#"{"monster": [{"name": "Elder Ox", "_copy": {"name": "Ox"}}]}"#.into(),
            "changes to \"Ox\"",
        ),
        ("<compendium><monster><name>Ox</name>".into(), "ends within a monster"),
        ("```statblock\nname: &a Ox\nhp: *a\n```".into(), "write out the alias"),
    ] {
        let said = read(&text).pop().unwrap().unwrap_err().to_string();
        assert!(said.contains(wanted), "{said}");
    }
}
