//! Files as people type them.

use super::{FOE, as_editors_save, read_bytes};
use crate::domain::model::player::Player;
use crate::domain::model::scenario::Side;
use crate::storage::{Source, bundled, read};

const CLEAN: &str = r#"
first = "foes"
[[party]]
name = "勇者"
class = "Hunter"
hit_points = 1000
damage = "2d6+1"
armor = { durability = 100, properties = ["Flight"] }
[[party]]
[[foes]]
creature = "Monster"
type = "Dragons"
weakness = "Ice"
boss = true
"#;

fn first_hero(text: &str) -> Player {
    let file = read_bytes(format!("{text}{FOE}")).unwrap();
    file.scenario.members(Side::Party)[0].hero().unwrap().clone()
}

fn warnings(text: &str) -> Vec<String> {
    read_bytes(format!("{text}{FOE}")).unwrap().warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn every_encoding_and_line_end_reads_the_same() {
    for bytes in as_editors_save(CLEAN).into_iter().chain([CLEAN.replace('\n', "\r").into()]) {
        assert_eq!(read_bytes(bytes).unwrap(), read_bytes(CLEAN).unwrap());
    }
}

#[test]
fn loose_spelling_reads_the_same() {
    let loose = r#"
        FIRST = " Foes "
        [[Party]]
        "Name" = " 勇者 "
        Class = "Hunter"
        Hit_Points = "1,000"
        damage = "2D6 + 1"
        [PARTY.Armor]
        durability = 100.0
        properties = [" Flight"]
        [[party]]
        [foes]
        Creature = "MONSTER"
        type = "dragon"
        weakness = "ｉｃｅ"
        boss = True
    "#;
    assert_eq!(read_bytes(loose).unwrap(), read_bytes(CLEAN).unwrap());
}

#[test]
fn an_empty_entry_is_the_default_hero() {
    assert_eq!(first_hero("[[party]]"), Player::default());
}

#[test]
fn a_hero_keeps_the_class_that_was_typed() {
    for (keys, goes_by, fights_as) in [
        ("class = 'magic\u{a0}USER'", "magic\u{a0}USER", "Wizard"),
        ("class = 'Bard'\nfights_as = 'ranger'", "Bard", "Hunter"),
        ("fights_as = 'Mage'", "Wizard", "Wizard"),
    ] {
        let hero = first_hero(&format!("[[party]]\n{keys}"));
        assert_eq!((hero.class_name(), hero.fighter().class().name()), (goes_by, fights_as));
    }
}

#[test]
fn a_hero_may_start_wounded() {
    let hero = first_hero("[[party]]\nhit_points_left = 7\nhit_points = 30");
    assert_eq!((hero.hit_points(), hero.max_hit_points()), (7, 30));
}

#[test]
fn a_replaced_class_keeps_its_aliases_and_loses_its_numbers() {
    let hero = first_hero("[[class]]\nname = 'warrior'\ndamage = 8\n[[party]]\nclass = 'Knight'");
    let class = hero.fighter().class();
    assert_eq!((class.damage().fixed(), class.damage_vs_vulnerable().fixed()), (Some(8), Some(8)));
}

#[test]
fn a_files_own_tables_win_over_added_content() {
    let added = "property = [{ name = 'Mist', cover = 1 }, { name = 'Fog', cover = 20 }]";
    let mut base = bundled::content().clone();
    base.extend(&read::content(&Source::new("", added), &base).unwrap().content);
    let text = format!(
        "property = [{{ name = 'mist', cover = 7 }}]\n\
         [[party]]\narmor = {{ durability = 1, properties = ['Mist', 'Fog'] }}{FOE}"
    );
    let file = read::scenario(&Source::new("", text), &base).unwrap();
    assert_eq!(file.scenario.members(Side::Party)[0].hero().unwrap().armor().cover(), 27);
    assert_eq!(file.content.properties.len(), 1);
}

#[test]
fn an_armors_type_is_only_a_label() {
    assert_eq!(first_hero("[[party]]\narmor.type = 'plate mail'").armor().durability(), 0);
}

#[test]
fn a_saved_armor_that_has_only_a_presets_name_gets_no_warning() {
    let file = read_bytes(format!("[party]\narmor.type = 'plate mail'{FOE}")).unwrap();
    assert_eq!(read_bytes(file.scenario.to_toml()).unwrap().warnings, []);
}

#[test]
fn likely_mistakes_get_a_warning_with_their_line() {
    for (keys, warning) in [
        ("armor = { armor_class = 20 }", "use dodge"),
        ("armor = { properties = ['Flight'] }", "use dodge"),
        ("armor = { properties = ['Invisibilty'] }", "did you mean \"Invisibility\"?"),
        ("armor = { properties = ['Garlick'] }", "did you mean \"Garlic\"?"),
        ("armor.type = 'Plate Mail'", "add armor_class = 10, durability = 100"),
        ("fights_as = 'Warrior'\nclass = 'Mage'", "this one fights as a Warrior"),
    ] {
        let [found] = &warnings(&format!("[[party]]\n{keys}"))[..] else { panic!("{keys}") };
        assert!(found.starts_with("x.toml, line 2: ") && found.ends_with(warning), "{found}");
    }
    assert_eq!(warnings("[[party]]\narmor.properties = ['Walk on water', 'fire']"), [""; 0]);
}
