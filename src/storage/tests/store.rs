use std::fs;

use tempfile::TempDir;

use super::finished;
use crate::domain::model::member::Member;
use crate::domain::model::party::Party;
use crate::domain::model::player::Player;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::schema::generate::AWKWARD_NAMES;
use crate::storage::error::Cause;
use crate::storage::{Listing, PartySaving, Preferences, Store};

pub fn empty_store() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path().join("data"));
    (folder, store)
}

pub fn hero(name: &str) -> Member {
    Player::new(name, "Ranger", 50).into()
}

pub fn names(store: &Store) -> Vec<String> {
    store.roster().items.iter().map(|entry| entry.member.name().to_owned()).collect()
}

#[test]
fn a_new_store_is_empty_and_looking_makes_nothing() {
    let (_folder, store) = empty_store();
    assert_eq!(store.roster(), Listing::default());
    assert_eq!(store.scenarios(), Listing::default());
    assert_eq!(store.replays(), Listing::default());
    assert!(!store.folder().exists());
}

#[test]
fn members_are_added_changed_and_deleted() {
    let (_folder, store) = empty_store();
    let ids = ["wren", "Zed", "Zed"].map(|name| store.save_member(None, &hero(name)).unwrap());
    assert_eq!(names(&store), ["wren", "Zed", "Zed"]);
    assert_eq!(store.save_member(Some(&ids[1]), &hero("Ash")).unwrap(), ids[1]);
    assert_eq!(names(&store), ["Ash", "wren", "Zed"]);
    store.delete_member(&ids[0]).unwrap();
    assert_eq!(store.delete_member(&ids[0]), Ok(()));
    assert_eq!(names(&store), ["Ash", "Zed"]);
}

#[test]
fn scenarios_and_replays_are_listed_opened_and_deleted() {
    let (_folder, store) = empty_store();
    let battle = finished("night-raid", 9);
    let scenario = battle.cast().scenario();
    let ids = (store.save_scenario(None, scenario).unwrap(), store.save_replay(&battle).unwrap());
    assert_eq!(store.scenarios().items[0].file.scenario, *scenario);
    let summary = &store.replays().items[0];
    assert_eq!((&summary.id, summary.title.as_str(), summary.seed), (&ids.1, scenario.name(), 9));
    assert_eq!((summary.outcome, summary.turns), (battle.outcome(), battle.turn_count()));
    assert_eq!(store.load_replay(&summary.id).unwrap(), battle);
    store.delete_scenario(&ids.0).unwrap();
    store.delete_replay(&ids.1).unwrap();
    assert_eq!((store.scenarios(), store.replays()), Default::default());
}

#[test]
fn any_name_saves_and_loads_whole_inside_the_data_folder() {
    for name in AWKWARD_NAMES.into_iter().chain(["..", "/etc/x", "C:\\x", &"勇".repeat(64)]) {
        let (_folder, store) = empty_store();
        let sides = Scenario::builder().add(Side::Party, hero(name)).add(Side::Foes, hero(name));
        let scenario = sides.name(name).build().unwrap();
        let battle = crate::Battle::new(&scenario, 1);
        for id in [
            store.save_member(None, &hero(name)),
            store.save_scenario(None, &scenario),
            store.save_replay(&battle),
        ] {
            let path = id.unwrap().path().to_owned();
            assert_eq!(path.ancestors().nth(2), Some(store.folder()));
            let stem = path.file_stem().unwrap().to_str().unwrap();
            assert!(stem.len() > 16 && stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'));
        }
        assert_eq!(names(&store), [name]);
        assert_eq!(store.scenarios().items[0].file.scenario, scenario);
        assert_eq!(store.load_replay(&store.replays().items[0].id).unwrap(), battle);
    }
}

#[test]
fn a_damaged_or_newer_file_is_named_left_alone_and_costs_only_itself() {
    for (text, cause) in [
        ("[member]\nname = 'Ze", "not valid TOML"),
        ("[member]\nname = \"\\u001b[2J\"", "U+001B"),
        ("version = 4\n[member]", "it is of version 4"),
    ] {
        let (_folder, store) = empty_store();
        let [_, id] = ["Ash", "Zed"].map(|name| store.save_member(None, &hero(name)).unwrap());
        fs::write(id.path(), text).unwrap();
        let problem = store.roster().problems[0].to_string();
        assert!(problem.starts_with(id.path().to_str().unwrap()) && problem.contains(cause));
        assert_eq!(names(&store), ["Ash"]);
        let refusal = store.save_member(Some(&id), &hero("Zed")).unwrap_err();
        assert!(matches!(refusal.cause, Cause::Kept(_)));
        assert!(store.delete_member(&id).is_err());
        assert_eq!(fs::read_to_string(id.path()).unwrap(), text);
    }
}

#[test]
fn a_newer_scenario_or_replay_is_named_and_left_alone() {
    let (_folder, store) = empty_store();
    let battle = finished("dragon-duel", 1);
    let scenario_id = store.save_scenario(None, battle.cast().scenario()).unwrap();
    let replay_id = store.save_replay(&battle).unwrap();
    fs::write(scenario_id.path(), "version = 99").unwrap();
    fs::write(replay_id.path(), r#"{"format":"skirmish replay","version":99}"#).unwrap();
    assert!(store.save_scenario(Some(&scenario_id), battle.cast().scenario()).is_err());
    assert!(crate::storage::replay::save(&battle, replay_id.path()).is_err());
    for problems in [store.scenarios().problems, store.replays().problems] {
        assert!(matches!(problems[0].cause, Cause::Newer { found: 99, .. }));
    }
}

#[test]
fn a_hero_that_could_not_be_read_back_is_not_saved() {
    let (_folder, store) = empty_store();
    let error = store.save_member(None, &Player::new("Ash", "Ranger", 2_000_000).into());
    assert!(error.unwrap_err().to_string().starts_with("this cannot be saved: hit_points must"));
    assert!(!store.folder().exists());
}

#[test]
fn a_data_folder_that_cannot_be_used_is_named() {
    let (_folder, store) = empty_store();
    fs::write(store.folder(), "a file in the way").unwrap();
    let error = store.save_member(None, &hero("Ash")).unwrap_err().to_string();
    assert!(error.contains("roster: cannot save in it"), "{error}");
}

fn tuesday(who: &str) -> Party {
    Party { name: "Tuesday".into(), members: vec![hero(who)] }
}

#[test]
fn of_copies_that_save_a_party_under_one_new_name_one_does_and_the_rest_are_told() {
    let (_folder, store) = empty_store();
    let start = std::sync::Barrier::new(6);
    let saved = std::thread::scope(|scope| {
        let save = |who: &'static str| {
            start.wait();
            (store.save_party(&tuesday(who), false).unwrap() == PartySaving::Saved).then_some(who)
        };
        let copies = ["A", "B", "C", "D", "E", "F"].map(|who| scope.spawn(move || save(who)));
        Vec::from_iter(copies.into_iter().filter_map(|copy| copy.join().unwrap()))
    });
    let kept = Vec::from_iter(store.parties().items.into_iter().map(|saved| saved.party));
    assert_eq!((saved.len(), kept), (1, vec![tuesday(saved[0])]));
}

#[test]
fn two_party_files_of_one_name_can_both_be_named() {
    let (_folder, store) = empty_store();
    assert_eq!(store.save_party(&tuesday("Ash"), false), Ok(PartySaving::Saved));
    let path = store.parties().items[0].id.path().to_owned();
    fs::copy(&path, path.with_file_name("twin.toml")).unwrap();
    let names = store.parties().items.into_iter().map(|saved| saved.party.name);
    assert_eq!(Vec::from_iter(names), ["Tuesday", "Tuesday (2)"]);
}

#[test]
fn two_copies_keep_each_others_preferences() {
    let ((_folder, store), before) = (empty_store(), Preferences::default());
    store.save_preferences(Preferences { compact: true, ..before }, before).unwrap();
    store.save_preferences(Preferences { hints_seen: 2, ..before }, before).unwrap();
    assert_eq!(store.preferences(), Ok(Preferences { compact: true, hints_seen: 2 }));
}
