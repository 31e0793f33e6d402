use std::fs;

use tempfile::TempDir;

use super::{read, read_record, write, write_record};
use crate::domain::chance::{Chance, Roller};
use crate::domain::hunt::tests::{
    CLASSES, begun, finished, hardy_hunt, hunt, outset, rich_at, step,
};
use crate::domain::hunt::{Ending, Hunt, Outset, Phase, PlaceKind, Record};
use crate::domain::schema::generate::AWKWARD_NAMES;
use crate::narration::hunt::{offer_title, story};
use crate::storage::error::Cause;
use crate::storage::{HuntSaved, Source, Store};

fn store() -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    let store = Store::at(folder.path().join("data"));
    (folder, store)
}

fn record(score: u32) -> Record {
    let (name, class, ending) = ("Wren".into(), "Mage".into(), Ending::Died);
    Record { name, class, seed: 7, score, nights_survived: 4, ending, coached: true, moon: 1 }
}

fn reread(hunt: &Hunt) -> Hunt {
    read(&Source::new("", write(hunt).unwrap())).unwrap()
}

#[test]
fn a_hunt_stopped_at_any_stage_resumes_the_same() {
    let start = hardy_hunt("Hunter", 2);
    let (mut resumed, mut roller) = (start.clone(), Roller::new(start.trail().seed));
    while step(&mut resumed, &mut roller) {
        let is_mid_battle = resumed.battle().is_some_and(|battle| battle.turn_count() != 5);
        if !is_mid_battle && [0, 1, 7, 12].contains(&resumed.leg()) {
            let saved = reread(&resumed);
            assert_eq!(saved, resumed);
            resumed = saved;
        }
    }
    assert_eq!(resumed, finished(start));
}

#[test]
fn whatever_is_saved_reads_back_equal_under_any_name() {
    let heroes = AWKWARD_NAMES.into_iter().cycle().zip(CLASSES.into_iter().cycle());
    for (seed, (name, class)) in (0..6).zip(heroes) {
        let hunt =
            Outset { name: Some(name.into()), moon: 1 + seed as u32 % 6, ..outset(class, seed) };
        let mut hunt = begun(&hunt, |_| {});
        if seed % 2 == 0 {
            hunt.note_coach();
        }
        let hunt = finished(hunt);
        assert_eq!(reread(&hunt), hunt);
        let record = hunt.record().unwrap();
        assert_eq!(read_record(&Source::new("", write_record(&record))), Ok(record));
    }
}

/// The text with one line lost, doubled, swapped for another, or given another value.
fn mangled(text: &str, roller: &mut Roller) -> String {
    const VALUES: [&str; 9] = ["0", "1", "3", "-1", "10000", "true", "false", "[]", "{}"];
    let mut among = |count: usize| roller.below(count as u32) as usize;
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    let (place, other) = (among(lines.len()), among(lines.len()));
    match (among(6), lines[place].clone().split_once(" = ")) {
        (0, _) => lines.truncate(place),
        (1, _) => lines.swap(place, other),
        (2, _) => lines.insert(place, lines[other].clone()),
        (3, _) | (_, None) => drop(lines.remove(place)),
        (_, Some((key, _))) => lines[place] = format!("{key} = {}", VALUES[among(VALUES.len())]),
    }
    lines.join("\n")
}

#[test]
fn a_mangled_file_is_refused_or_can_be_played_to_its_end() {
    let (mut hunt, mut roller) = (hardy_hunt("Warrior", 4), Roller::new(4));
    while hunt.night() < 3 {
        step(&mut hunt, &mut roller);
    }
    let (text, score) = (write(&hunt).unwrap(), write_record(&record(1)));
    let mut refused = 0;
    for _ in 0..24 {
        match read(&Source::new("", mangled(&text, &mut roller))) {
            Ok(opened) => assert!(story(&finished(opened)).len() > 2),
            Err(_) => refused += 1,
        }
        if let Ok(opened) = read_record(&Source::new("", mangled(&score, &mut roller))) {
            assert_eq!(opened.name, "Wren");
        }
    }
    assert!((4..24).contains(&refused), "{refused}");
}

#[test]
fn a_hunt_is_saved_loaded_and_cleared() {
    let (_folder, store) = store();
    assert_eq!((store.load_hunt(), store.clear_hunt()), (Ok(None), Ok(None)));
    for hunt in [hunt("Wizard", 1), finished(hunt("Wizard", 1))] {
        store.save_hunt(&hunt).unwrap();
        assert_eq!(store.load_hunt(), Ok(Some(hunt)));
    }
    assert_eq!(store.clear_hunt(), Ok(None));
    assert_eq!(fs::read_dir(store.folder()).unwrap().count(), 0);
}

#[test]
fn a_damaged_or_newer_save_is_named_and_kept_and_a_new_hunt_can_still_begin() {
    let text = write(&finished(hunt("Warrior", 1))).unwrap();
    let newer = text.replacen("version = 3", "version = 99", 1);
    for (unreadable, is_newer) in [(&text[..text.len() - 40], false), (&newer, true)] {
        let (_folder, store) = store();
        let (path, fresh) = (store.folder().join("hunt.toml"), hunt("Hunter", 2));
        fs::create_dir(store.folder()).unwrap();
        fs::write(&path, unreadable).unwrap();

        let error = store.load_hunt().unwrap_err();
        assert!(error.to_string().contains("hunt.toml"));
        assert_eq!(matches!(error.cause, Cause::Newer { .. }), is_newer);
        assert!(store.save_hunt(&fresh).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), unreadable);

        let aside = store.clear_hunt().unwrap().unwrap();
        store.save_hunt(&fresh).unwrap();
        assert_eq!(fs::read_to_string(aside).unwrap(), unreadable);
    }
}

#[test]
fn a_hunt_cut_between_lines_is_refused() {
    let (mut hunt, mut roller) = (hardy_hunt("Warrior", 4), Roller::new(4));
    while hunt.night() < 3 {
        step(&mut hunt, &mut roller);
    }
    let text = write(&hunt).unwrap();
    let ends = text.trim_end().rmatch_indices('\n').enumerate();
    for (_, (cut, _)) in ends.filter(|(back, _)| *back < 40 || back % 50 == 0) {
        assert!(read(&Source::new("", &text[..cut])).is_err(), "{}", &text[..cut]);
    }
}

#[test]
fn a_hunt_of_version_1_cut_before_its_boss_is_refused() {
    let text = include_str!("../../../tests/formats/v1/hunt.toml");
    for (cut, _) in text.match_indices("[[night]]").skip(1) {
        let error = read(&Source::new("", &text[..cut])).unwrap_err();
        assert!(error.to_string().contains("cut short"), "{error}");
    }
}

#[test]
fn two_copies_that_go_on_with_one_hunt_keep_both() {
    let (_folder, first) = store();
    let (second, start) = (Store::at(first.folder()), hunt("Warrior", 1));
    first.save_hunt(&start).unwrap();
    assert_eq!(second.load_hunt(), Ok(Some(start.clone())));
    let [one, other] = [0, 1].map(|quarry| {
        let mut hunt = start.clone();
        assert!(hunt.go(quarry));
        hunt
    });
    assert_eq!(first.save_hunt(&one), Ok(HuntSaved::InPlace));
    assert_eq!(second.save_hunt(&other), Ok(HuntSaved::Beside));
    let other = finished(other);
    assert_eq!(second.save_hunt(&other), Ok(HuntSaved::InPlace));

    let later = Store::at(first.folder());
    for kept in [Some(one), Some(other), None] {
        assert_eq!((later.load_hunt(), later.clear_hunt()), (Ok(kept), Ok(None)));
    }
}

#[test]
fn a_hunt_that_another_copy_went_on_with_is_not_cleared() {
    let (_folder, first) = store();
    let (second, start) = (Store::at(first.folder()), hunt("Warrior", 1));
    first.save_hunt(&start).unwrap();
    let further = finished(second.load_hunt().unwrap().unwrap());
    second.save_hunt(&further).unwrap();
    assert_eq!((first.clear_hunt(), first.load_hunt()), (Ok(None), Ok(Some(further))));
}

#[test]
fn two_copies_lose_no_score_and_list_none_twice() {
    let (_folder, store) = store();
    std::thread::scope(|scope| {
        for scores in [0..15, 5..20] {
            let copy = store.clone();
            scope.spawn(move || scores.for_each(|score| copy.add_score(&record(score)).unwrap()));
        }
    });
    assert_eq!(store.scores().items, Vec::from_iter((0..20).rev().map(record)));
}

#[test]
fn a_score_is_kept_once_and_a_damaged_one_costs_only_itself() {
    let (_folder, store) = store();
    let scores = store.folder().join("scores");
    store.add_score(&record(310)).unwrap();
    fs::write(scores.join("torn.toml"), "version = 1\nname = \"Ash").unwrap();
    store.add_score(&record(310)).unwrap();
    let listing = store.scores();
    assert_eq!((listing.items, fs::read_dir(scores).unwrap().count()), (vec![record(310)], 2));
    assert!(matches!(&listing.problems[..], [only] if only.to_string().contains("torn.toml")));
}

fn of_version_1(name: &str) -> Hunt {
    let path = format!("{}/tests/formats/v1/hunts/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    read(&Source::open(path.as_ref()).unwrap()).unwrap()
}

/// These files never change, and every later release must open them.
#[test]
fn what_version_1_saved_opens() {
    let store = Store::at(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/v1"));
    assert_eq!(store.scores().items, [record(310)]);

    let hunt = read(&Source::new("", include_str!("../../../tests/formats/v1/hunt.toml"))).unwrap();
    assert_eq!((hunt.night(), hunt.phase(), hunt.was_coached()), (4, Phase::Fighting, true));
    assert_eq!((hunt.trail().seed, hunt.score().total()), (1149, 170));
    assert_eq!(hunt.trail().boss().unwrap().weakness(), Some("Sunlight"));
    let taken = hunt.visits().flat_map(|(_, visit)| &visit.taken).map(offer_title);
    assert!(taken.eq(["Damage +2", "Garlic charm", "Studded jack"]));
    let promised = hunt.offers_at(3, 2);
    assert!(promised.iter().map(offer_title).eq(["Sunlight charm", "Vigor +55", "Rest 90"]));
    let battle = hunt.battle().unwrap();
    let ilse = battle.hero(0).unwrap();
    assert_eq!((battle.turn_count(), battle.hit_points(1)), (5, Some(23)));
    assert_eq!((ilse.name(), ilse.hit_points(), ilse.armor().durability()), ("Ilse", 34, 5));
    assert_eq!(reread(&hunt), hunt);
    assert!(finished(hunt).record().is_some());
}

/// Version 1 itself played `over` from the others, with the first quarry and the first reward.
#[test]
fn a_hunt_of_version_1_ends_as_version_1_ended_it_from_any_stage() {
    let over = of_version_1("over");
    assert_eq!((over.score().total(), over.nights_survived()), (395, 6));
    for (name, stage) in [
        ("outset", Phase::ChoosingStop),
        ("fighting", Phase::Fighting),
        ("reward", Phase::ChoosingOffer),
        ("third-night", Phase::ChoosingStop),
    ] {
        let mut hunt = of_version_1(name);
        assert_eq!(hunt.phase(), stage, "{name}");
        while hunt.record().is_none() {
            while hunt.play(None).is_some() {}
            let first = hunt.offers().first().cloned();
            assert!(hunt.conclude() || hunt.go(0) || hunt.take(first.unwrap()));
            hunt = reread(&hunt);
        }
        assert_eq!((story(&hunt), hunt.record()), (story(&over), over.record()), "{name}");
        assert_eq!(hunt.hero(), over.hero());
    }
}

#[test]
fn a_saved_hunt_keeps_the_rules_that_it_began_with() {
    let hunt = hunt("Warrior", 1);
    let mend = format!("\nmend = {}\n", hunt.rules().terms.mend);
    let text = write(&hunt).unwrap().replacen(&mend, "\nmend = 1\n", 1);
    let text = text.replace("Ember Heart", "Ember Liver");
    let older = reread(&read(&Source::new("", text)).unwrap());
    assert_eq!(older.party().mend(older.rules()), 1);
    assert!(older.rules().relic("Ember Liver").is_some());
    assert!(finished(older).record().is_some());
}

fn of_version_2(name: &str) -> Hunt {
    let path = format!("{}/tests/formats/v2/hunts/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    read(&Source::open(path.as_ref()).unwrap()).unwrap()
}

/// The figures are those that version 2 showed as it saved each file.
#[test]
fn a_hunt_of_version_2_goes_on_from_any_phase_and_its_score_stays() {
    for (name, phase, night, score) in [
        ("outset", Phase::ChoosingStop, 1, 0),
        ("spoils", Phase::ChoosingOffer, 1, 45),
        ("event", Phase::ChoosingOffer, 3, 95),
        ("fighting", Phase::Fighting, 6, 320),
        ("over", Phase::Over(Ending::Died), 7, 465),
    ] {
        let hunt = of_version_2(name);
        assert_eq!((hunt.phase(), hunt.night(), hunt.score().total()), (phase, night, score));
        assert_eq!((hunt.party().mend(hunt.rules()), reread(&hunt)), (35, hunt.clone()));
        let ended = finished(hunt);
        assert!(ended.party().members().iter().all(|one| ended.party().scars(one).is_empty()));
    }
    let spoils = of_version_2("spoils").offers();
    assert!(spoils.iter().map(offer_title).eq(["Learn Blizzard", "Learn Sleep", "2 potions"]));
    let fighting = of_version_2("fighting");
    let [ilse, anselm] = fighting.party().members() else { panic!("two members") };
    assert_eq!((ilse.hit_points(), ilse.potions(), anselm.hit_points()), (42, 5, 28));
    let store = Store::at(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/v2"));
    assert_eq!(store.scores().items, [of_version_2("over").record().unwrap()]);
}

#[test]
fn the_relics_of_version_2_become_rules() {
    let hunt = of_version_2("outset");
    let said = |name| {
        let [rule] = &hunt.rules().relic(name).unwrap().quirk.changes.rules[..] else {
            panic!("{name}")
        };
        let deeds = rule.tests.iter().map(|it| it.to_string());
        let deeds = deeds.chain(rule.deeds.iter().map(|it| it.to_string()));
        format!("{}: {}", rule.on, Vec::from_iter(deeds).join(", "))
    };
    assert_eq!(said("Glass Dagger"), "strikes: deal 140%");
    assert_eq!(said("Frost Lens"), "strikes: add 3 ice");
    assert_eq!(said("Tinderbox"), "strikes: target has burning, deal 150%");
    assert_eq!(said("Iron Banner"), "takes damage: reduce 4");
    assert_eq!(said("Troll Sweat"), "starts turn: heal 3");
    assert_eq!(said("Hare's Foot"), "would fall: stay at 1");
    assert!(hunt.rules().relic("Ember Heart").unwrap().quirk.changes.rules[0].makes.is_some());
}

#[test]
fn a_hunt_that_ran_from_a_battle_reads_back_equal() {
    let mut hunt = hunt("Cleric", 2);
    assert!(hunt.go(1) && hunt.run());
    assert_eq!(reread(&hunt), hunt);
}

#[test]
fn a_hunt_whose_nights_mend_by_the_maximum_goes_on_so() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/v3/hunts/fighting.toml");
    let hunt = read(&Source::open(path.as_ref()).unwrap()).unwrap();
    assert_eq!((hunt.phase(), hunt.night()), (Phase::Fighting, 2));
    assert_eq!((hunt.rules().terms.mend, hunt.rules().terms.mends_wounds), (5, false));
    assert_eq!(reread(&hunt), hunt);
    assert!(finished(hunt).record().is_some());
}

#[test]
fn a_hunt_that_is_stopped_between_two_purchases_reads_back_equal() {
    let mut hunt = rich_at(PlaceKind::Smith);
    for may_buy_more in [true, false] {
        assert!(hunt.take(hunt.offers().remove(0)) && hunt.is_shopping() == may_buy_more);
        assert_eq!(reread(&hunt), hunt);
    }
}

#[test]
fn a_hunt_from_before_shops_goes_on_with_one_purchase_a_day() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/v3/hunts/bought.toml");
    let hunt = read(&Source::open(path.as_ref()).unwrap()).unwrap();
    let (_, day) = hunt.visits().last().unwrap();
    assert!(day.taken[0].costs_silver() && hunt.phase() == Phase::ChoosingStop);
    assert_eq!(reread(&hunt), hunt);
    assert!(finished(hunt).visits().all(|(_, visit)| visit.taken.len() <= 1));
}
