//! What differs changes, and nothing else.

use std::fs;

use super::{FOE, as_editors_save, read_bytes};
use crate::domain::model::scenario::Side;
use crate::domain::schema::field::Field;
use crate::domain::schema::generate::{self, Size};
use crate::storage::{FileError, Source, bundled, edit, read};

#[derive(Clone, Copy)]
enum Place {
    RoundLimit,
    Member { side: Side, index: usize, field: Field },
}

fn of_hero(field: Field) -> Place {
    Place::Member { side: Side::Party, index: 0, field }
}

fn set_in(source: &Source, place: Place, value: i64) -> Result<Source, FileError> {
    let mut draft = read::scenario(source, bundled::content())?.scenario.to_builder();
    match place {
        Place::RoundLimit => draft.round_limit = value as u32,
        Place::Member { side, index, field } => {
            field.set(&mut draft.sides[side as usize][index], value).unwrap();
        }
    }
    edit::revise(source, &draft.build().unwrap(), bundled::content())
}

fn set(text: &str, place: Place, value: i64) -> Result<String, FileError> {
    Ok(set_in(&Source::new("x.toml", text), place, value)?.text)
}

/// The file that holds `text`, after it is updated to the scenario of `wanted`.
fn updated(text: &str, wanted: &str) -> (Result<(), FileError>, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x.toml");
    fs::write(&path, text).unwrap();
    let result = edit::update(&path, &read_bytes(wanted).unwrap().scenario, bundled::content());
    (result, fs::read_to_string(path).unwrap())
}

#[test]
fn comments_layout_and_letter_case_are_kept() {
    let (hit_points, durability) = (of_hero(Field::HitPoints), of_hero(Field::Durability));
    for (place, before, after) in [
        (hit_points, "[[Party]]\nHit_Points  = '9'  # low", "[[Party]]\nHit_Points  = 7  # low"),
        (hit_points, "[[party]] # us", "[[party]] # us\nhit_points = 7"),
        (hit_points, "[[party]]\n  soak = 1 # a", "[[party]]\n  soak = 1 # a\n  hit_points = 7"),
        (hit_points, "[[party]]\n[party.armor]", "[[party]]\nhit_points = 7\n[party.armor]"),
        (hit_points, "party = [{}]", "party = [{ hit_points = 7 }]"),
        (hit_points, "party.name = 'A'", "party.hit_points = 7\nparty.name = 'A'"),
        (durability, "[party]\narmor = {type=''}", "[party]\narmor = {type='', durability = 7}"),
        (durability, "[party]\n[party.armor]", "[party]\n[party.armor]\ndurability = 7"),
        (durability, "[party]\narmor.type = ''", "[party]\narmor.durability = 7\narmor.type = ''"),
        (durability, "[party]", "[party]\narmor.durability = 7"),
        (of_hero(Field::DamageBonus), "[party]\ndamage = 'D8 - 1'", "[party]\ndamage = \"1d8+7\""),
        (
            Place::RoundLimit,
            "# Hi\nname = ''\n[party]",
            "# Hi\nname = ''\nround_limit = 7\n[party]",
        ),
        (Place::RoundLimit, "[party]", "round_limit = 7\n[party]"),
        (
            Place::RoundLimit,
            "# A\n# B\n\n# Us\n[party]",
            "# A\n# B\nround_limit = 7\n\n# Us\n[party]",
        ),
        (hit_points, "[party]\nhit_points = '7'", "[party]\nhit_points = '7'"),
    ] {
        assert_eq!(set(&format!("{before}{FOE}"), place, 7).unwrap(), format!("{after}{FOE}"));
    }
}

#[test]
fn the_encoding_and_line_ends_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x.toml");
    let before = as_editors_save(&format!("[[party]] # 勇者{FOE}"));
    let after = as_editors_save(&format!("[[party]] # 勇者\nsoak = 2{FOE}"));
    for (before, after) in before.into_iter().zip(after) {
        fs::write(&path, before).unwrap();
        let source = Source::open(&path).unwrap();
        let edited = set_in(&source, of_hero(Field::Soak), 2).unwrap();
        edit::save(&edited, &path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), after);
    }
}

#[test]
fn every_field_of_generated_scenarios_can_be_set() {
    for seed in 0..25 {
        let scenario = generate::scenario(seed, Size::Large);
        let side = Side::BOTH[seed as usize % 2];
        let index = scenario.members(side).len() - 1;
        let applies = |field: &Field| {
            let mut draft = scenario.to_builder();
            field.set(&mut draft.sides[side as usize][index], 1).is_ok() && draft.build().is_ok()
        };
        for field in Field::ALL.into_iter().filter(applies) {
            let text = set(&scenario.to_toml(), Place::Member { side, index, field }, 1).unwrap();
            let edited = read_bytes(text).unwrap().scenario;
            assert_eq!(field.get(&edited.members(side)[index]), Some(1), "{seed} {field:?}");
        }
    }
}

#[test]
fn a_wounded_hero_keeps_what_it_has_left_up_to_its_maximum() {
    let text = |most, left| format!("[party]\nhit_points_left = {left}\nhit_points = {most}{FOE}");
    for (most, left) in [(15, 15), (25, 20), (60, 20)] {
        assert_eq!(set(&text(30, 20), of_hero(Field::HitPoints), most).unwrap(), text(most, left));
    }
}

#[test]
fn an_update_edits_numbers_terms_and_classes_in_place() {
    let bard = |keys| format!("[[class]] # mine\nname = 'Bard'\n{keys}\n[party]\nclass = 'Bard'");
    let in_place =
        |damage| format!("[party] # us\nfights_as = {{ name = 'X', damage = {damage} }}");
    for (before, after) in [
        ("# Hi\n[party]".into(), "# Hi\nname = \"A\"\nfirst = \"foes\"\n[party]\nsoak = 2".into()),
        ("first = 'foes' # x\n[party]".into(), "first = \"coin\" # x\n[party]".into()),
        ("[party] #".into(), "[party] #\nhit_points = 120\nhit_points_left = 100".into()),
        (bard("damage = 4"), bard("damage = 5")),
        (bard("damage = 4"), bard("damage = 5\ndamage_vs_vulnerable = 4\nspell = \"1d6\"")),
        (in_place(1), in_place(2)),
    ] {
        let after = format!("{after}{FOE}");
        assert_eq!(updated(&format!("{before}{FOE}"), &after), (Ok(()), after));
    }
}

#[test]
fn a_changed_built_in_class_gets_a_row_however_the_others_are_written() {
    let wanted = format!(
        "class = {{ name = 'Wizard', damage = 3, spell = 9 }}\n[party]\nclass = 'Mage'{FOE}"
    );
    for rows in [
        "",
        "[[class]]\nname = 'Bard'\ndamage = 1",
        "[class]\nname = 'Bard'\ndamage = 1",
        "class = { name = 'Bard', damage = 1 }",
        "class = [{ name = 'Bard', damage = 1 }]",
    ] {
        let (result, text) =
            updated(&format!("# Hi\n{rows}\n[party]\nclass = 'Mage'{FOE}"), &wanted);
        assert_eq!(result, Ok(()), "{rows}");
        assert_eq!(text.contains("Bard"), !rows.is_empty());
        assert_eq!(read_bytes(text).unwrap().scenario, read_bytes(&wanted).unwrap().scenario);
    }
}

#[test]
fn any_other_update_rewrites_a_file_unless_it_has_comments() {
    let tables = "[[class]]\nname = 'No #1'\ndamage = 1\n[[armor]]\nname = 'fur'\ndurability = 3";
    let (old, wanted) = (format!("{tables}\n[party]{FOE}"), format!("[party]{FOE}{FOE}"));
    let (result, text) = updated(&old.replace('\n', "\r\n"), &wanted);
    let file = read_bytes(&text).unwrap();
    assert_eq!((result, file.scenario), (Ok(()), read_bytes(&wanted).unwrap().scenario));
    assert_eq!(file.content, read_bytes(&old).unwrap().content);
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());

    for (kept, cause) in
        [(format!("{old}# mine"), "save a copy instead"), ("?".into(), "as it is)")]
    {
        let (result, text) = updated(&kept, &wanted);
        assert!(result.unwrap_err().to_string().ends_with(cause));
        assert_eq!(text, kept);
    }
}

#[test]
fn the_added_content_in_use_is_embedded() {
    let added = "class = [{ name = 'Bard', damage = 2 }, { name = 'Idle', damage = 2 },\n\
                 { name = 'Monk', damage = 2, also_called = ['Friar'] }]\n\
                 family = { name = 'Ghost', types = ['A'], weaknesses = ['B'], weapon = 'C' }\n\
                 property = { name = 'Flight', cover = 1 }";
    let mut base = bundled::content().clone();
    base.extend(&read::content(&Source::new("", added), &base).unwrap().content);
    let text = "# Hi\n[[party]]\nclass = 'Bard'\narmor = { durability = 1, properties = ['flight'] }\n\
                [[party]]\nclass = 'Friar'\n[[foes]]\ncreature = 'Ghost'\n\
                [[class]]\nname = 'Monk'\ndamage = 5";
    let source = Source::new("", text);
    let scenario = read::scenario(&source, &base).unwrap().scenario;
    let saved = edit::revise(&source, &scenario, &base).unwrap().text;
    assert!(saved.starts_with(text) && !saved.contains("Idle"), "{saved}");
    assert_eq!(read_bytes(saved).unwrap().scenario, scenario);
}

#[test]
fn a_newer_or_foreign_file_is_not_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x.toml");
    for old in ["version = 4", "Dear diary", "[package]"] {
        fs::write(&path, old).unwrap();
        assert!(edit::save(&Source::new("", "[party]"), &path).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), old);
    }
}
