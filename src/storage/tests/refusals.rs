//! Whatever is wrong is refused with the file, the line and the cause.

use std::io::{Read, repeat};

use super::{FOE, read_bytes};
use crate::storage::Source;
use crate::storage::error::Cause;
use crate::storage::files::MIB;

#[track_caller]
fn assert_refused(text: &str, line: usize, cause: &str) {
    let error = read_bytes(format!("{text}{FOE}")).unwrap_err().to_string();
    assert!(error.starts_with(&format!("x.toml, line {line}: ")), "{error}");
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_wrong_key_of_a_hero_is_refused() {
    for (key, cause) in [
        ("hitpoints = 5", "\"hitpoints\" is not a key of a hero; did you mean \"hit_points\"?"),
        ("creture = 'Witch'", "did you mean \"creature\"?"),
        ("mana = 5", "choose from class, fights_as, hit_points"),
        ("Health = 5", "for a creature add creature = \"Other\""),
        ("hp = 5", "write hit_points"),
        ("armor_class = 15", "armor class, write ac"),
        ("durability = 5", "armor = { durability = 50 }"),
        ("round_limit = 5", "move it above the first [[...]] line"),
        ("armor = 'plate mail'", "such as { type = \"plate mail\", armor_class"),
        ("class = 'Wizzard'", "did you mean \"Wizard\"?"),
        ("class = 'Bard'", "needs fights_as"),
        ("fights_as = 'Bard'", "\"Bard\" is not a known class"),
        ("hit_points = 0", "hit_points must be a whole number from 1 to 1,000,000, not 0"),
        ("hit_points = 1.5", "not 1.5"),
        ("hit_points = 1.000", "not 1.000"),
        ("hit_points = nan", "not nan"),
        ("hit_points = [1]", "not a list"),
        ("hit_points_left = 101", "from 0 to 100"),
        ("potions = -1", "from 0 to 99"),
        ("dodge = 'ten'", "from 0 to 200"),
        ("spell_prepared = true", "a Warrior has no spell"),
        ("spell_prepared = 1", "must be true or false"),
        ("tactic = 'atack'", "did you mean \"attack\"?"),
        ("target = 'boss'", "choose from weakest, first, random"),
        ("damage = '101d6'", "at most 100 dice"),
        ("damage = 2d6", "dice need quotes"),
        ("name = ''", "name cannot be empty"),
        ("name = 7", "must be text in quotes"),
        ("name = Fred", "not valid TOML"),
        ("name = \u{201c}Fred\u{201d}", "straight quotes"),
        ("name = \"\\u001b[2J\"", "the control character U+001B"),
        ("name = \"Fred\\n\"", "the control character U+000A"),
        ("armor = 'plate mail'", "must be a table"),
        ("armor.armor_class = 101", "from 0 to 100"),
        ("armor = { durabilty = 1 }", "did you mean \"durability\"?"),
        ("armor.properties = 'Fire, Salt'", "must be a list"),
    ] {
        assert_refused(&format!("[[party]]\n{key}"), 2, cause);
    }
}

#[test]
fn a_wrong_key_of_a_creature_is_refused() {
    for (keys, line, cause) in [
        ("'Zombi'", 2, "did you mean \"Zombie\"?"),
        ("'Dragon'", 2, "write creature = \"Monster\" and type = \"Dragon\""),
        ("'Witch'\ntype = 'Parasite'", 3, "not a type of the family Witch"),
        ("'Witch'\nweakness = 'Slat'", 3, "did you mean \"Salt\"?"),
        ("'Witch'\nboss = true\nattack_strength = 1", 4, "a boss always has"),
        ("'Witch'\nsize = 6", 3, "from 1 to 5"),
        ("'Witch'\npotions = 1", 3, "not a key of a creature"),
        ("'Other'\nhealth = 5", 1, "must state its health and damage"),
        ("'Other'\nsize = 1", 3, "has no size"),
    ] {
        assert_refused(&format!("[[party]]\ncreature = {keys}"), line, cause);
    }
}

#[test]
fn wrong_content_is_refused() {
    let family = |keys: &str| format!("[[family]]\nweapon = 'w'\nweaknesses = ['a']\n{keys}");
    let eleven = Vec::from_iter((0..11).map(|n| n.to_string()));
    for (text, line, cause) in [
        ("[[class]]\nname = 'Monk'".into(), 1, "a class needs the key damage"),
        ("[[property]]\nname = 'a'\n[[property]]\nname = 'A'".into(), 3, "has \"A\" twice"),
        ("[[property]]\nname = 'a'\ncover = 101".into(), 3, "from 0 to 100"),
        ("[[armor]]\ndurability = 1".into(), 1, "needs the key name"),
        (family("name = 'other'\ntypes = ['a']"), 1, "the name Other is kept"),
        (family("name = 'F'\ntypes = []"), 5, "types cannot be empty"),
        (family("name = 'F'\ntypes = ['a', { name = 'b', singular = 'A' }]"), 5, "twice"),
        (family(&format!("name = 'F'\ntypes = {eleven:?}")), 5, "at most 10 entries"),
        ("[[property]]\n".repeat(501), 501, "at most 500 entries"),
    ] {
        assert_refused(&text, line, cause);
    }
}

#[test]
fn a_key_that_belongs_elsewhere_gets_a_hint() {
    for (key, hint) in
        [("hit_points", "write health"), ("HP", "write health"), ("armor", "write ac")]
    {
        assert_refused(&format!("[party]\ncreature = 'Witch'\n{key} = 5"), 3, hint);
    }
    for header in ["[[class]]", "[[family]]", "[[property]]", "[[armor]]", "[party.armor]"] {
        assert_refused(&format!("{header}\nfirst = 'foes'"), 2, "move it above");
    }
}

#[test]
fn a_wrong_top_level_is_refused() {
    assert_refused("[[partie]]", 1, "did you mean \"party\"?");
    assert_refused("\nround_limit = 10001", 2, "from 1 to 10,000");
    assert_refused("name = 'a'\nNAME = 'b'", 2, "duplicate key");
    assert_refused("name = 'a'\n'NAME' = 'b'", 2, "name is given twice");
    assert_refused("version = 0", 1, "the first is 1");
    assert_refused("[[party]]\ncount = 99\n[[party]]\nactions = 2", 3, "101 combatants");
    assert_refused("\r\n\r\r\nfirst = 'me'", 4, "choose from party, foes, coin");
    assert!(read_bytes(FOE).unwrap_err().to_string().ends_with("add a [[party]] entry"));
}

#[test]
fn a_newer_version_is_named_before_its_unknown_keys() {
    let error = read_bytes("waves = 3\nVersion = 4").unwrap_err();
    assert_eq!((error.line, error.cause), (Some(2), Cause::Newer { found: 4, known: 3 }));
}

#[test]
fn another_encoding_is_refused_at_its_line() {
    let error = read_bytes(b"[[party]]\nname = 'Ren\xe9'").unwrap_err().to_string();
    assert!(error.starts_with("x.toml, line 2: this is not UTF-8"), "{error}");
}

#[test]
fn the_size_limit_is_exact_and_holds_for_endless_input() {
    let text = format!("[[party]]{FOE}#");
    let padded = |size: u64| Source::read("x", text.as_bytes().chain(repeat(b'.')).take(size));
    assert!(read_bytes(padded(MIB).unwrap().text).is_ok());
    for size in [MIB + 1, u64::MAX] {
        assert_eq!(padded(size).unwrap_err().cause, Cause::TooLarge(1));
    }
}

#[test]
fn deep_or_dense_files_are_refused() {
    assert_refused(&format!("a = {}", "[".repeat(50_000)), 1, "not valid TOML");
    assert_refused(&format!("a = {}", "{a=".repeat(10_000)), 1, "not valid TOML");
    assert_refused(&format!("a = [{}]", "1,".repeat(400_000)), 1, "too many keys and values");
}

#[test]
fn a_message_is_short_and_has_no_control_character() {
    let long = "\\u001b[2J".repeat(5_000);
    for text in [format!("\"{long}\" = 1"), format!("first = \"{long}\""), "\u{1b}[2J\u{9b}".into()]
    {
        let error = read_bytes(text).unwrap_err().to_string();
        assert!(error.len() < 500 && !error.contains(char::is_control), "{error}");
    }
}
