use super::driver::{COLOURED, Driver};
use crate::app::{HuntOptions, Launch};
use crate::domain::hunt::tests::{finished, hardy_hunt};
use crate::domain::hunt::{Hunt, Named, Offer, Phase, Reward, day_of, known_moves};
use crate::narration::hunt::build;

fn hunt(driver: &Driver) -> Hunt {
    driver.store().load_hunt().unwrap().unwrap()
}

/// Takes whatever is selected, in battle and out of it.
fn play_a_step(driver: &mut Driver) {
    match driver.session.app.next_tick() {
        Some(_) => driver.tick(),
        None => driver.keys("<Enter>"),
    };
}

pub fn play_to_the_end(driver: &mut Driver) {
    while !matches!(hunt(driver).phase(), Phase::Over(_)) {
        driver.keys(if hunt(driver).phase() == Phase::Fighting { "e<Enter>" } else { "<Enter>" });
    }
}

#[test]
fn a_whole_hunt_is_played_by_keys_and_its_score_is_kept() {
    let mut driver = Driver::new();
    driver
        .keys("4<Left><Tab><Tab>Robin<Tab><Tab><Tab><Tab><Tab>12<^s>")
        .shows("Night 1")
        .lacks("sensible play");
    play_to_the_end(&mut driver);
    let record = hunt(&driver).record().unwrap();
    assert_eq!((record.name.as_str(), record.class.as_str(), record.seed), ("Robin", "Cleric", 12));
    driver
        .shows("Enter the story")
        .keys("<Enter>")
        .shows("The story of the hunt")
        .shows(&format!("{} Robin", record.score));
    driver.shows("Skirmish hunt 12, moon 1: Mender ");

    driver.keys("v").shows("Review").keys("<Esc><Esc>n").shows("Who goes out?");
    assert_eq!(
        (driver.store().load_hunt(), driver.store().scores().items),
        (Ok(None), vec![record.clone()])
    );
    driver.keys(&"<Tab>".repeat(7)).shows(&format!("12  {} by Robin", record.score));
}

#[test]
fn a_hunt_killed_at_any_point_resumes_where_it_was() {
    let mut driver = Driver::new();
    driver.keys("4<^s>");
    for keys in ["<Enter>", "g", "e<Enter>", "<Enter>"] {
        driver.keys(keys);
        while driver.session.app.next_tick().is_some() {
            driver.tick();
        }
        let header = |driver: &mut Driver| driver.text().lines().next().unwrap().to_owned();
        let before = (header(&mut driver), hunt(&driver));
        driver = driver.relaunch();
        assert_eq!((header(driver.keys("4")), hunt(&driver)), before);
    }
    assert_eq!(hunt(&driver).night(), 2);
}

#[test]
fn home_names_the_night_of_a_hunt_under_way() {
    let mut driver = Driver::new();
    driver.lacks("The Hunt: night").keys("4<^s><Esc>").shows("The Hunt: night 1");
    let mut driver = driver.relaunch();
    play_to_the_end(driver.shows("The Hunt: night 1").keys("4"));
    driver.relaunch().shows("The Hunt").lacks("The Hunt: night");
}

#[test]
fn there_is_no_rewind_and_the_coach_is_noted() {
    let mut driver = Driver::new();
    driver.keys("4<^s><Enter>");
    (0..4).for_each(|_| play_a_step(&mut driver));
    while driver.session.app.next_tick().is_some() {
        driver.tick();
    }
    let before = hunt(&driver);
    assert_eq!(hunt(driver.keys("<Left>h<Home>uGfo").shows("your move")), before);
    assert!(!hunt(driver.keys("c").shows("marked as coached").keys("n")).was_coached());
    assert!(hunt(driver.keys("cy")).was_coached());
}

#[test]
fn chances_are_shown_only_to_one_who_asks_the_coach() {
    let mut driver = Driver::new();
    driver.keys("4<^s>").lacks("sensible play").keys("<Enter>").lacks("chance");
    driver.keys("e<Enter>").shows("Take one").lacks("with this");
    assert!(!hunt(&driver).was_coached());
    assert!(hunt(driver.keys("cy").shows("with this")).was_coached());
    driver.keys("c").lacks("with this");
}

#[test]
fn a_battle_can_be_run_from_once_its_price_is_told() {
    let mut driver = Driver::new();
    driver.keys("4<^s><Enter>r").shows("Run from this battle?").shows("15 silver").keys("y");
    assert!(
        hunt(driver.shows("dropped 15 silver").keys("<Down>").shows("Day 2"))
            .visits()
            .all(|(_, visit)| visit.ran())
    );
}

#[test]
fn the_command_line_fills_the_form() {
    let options = HuntOptions {
        name: Some("Mo".into()),
        class: Some("mage".into()),
        seed: Some(5),
        build: Some("mesmerist".into()),
        ..HuntOptions::default()
    };
    let mut driver = Driver::launching(Launch::Hunt(options));
    let begun = hunt(driver.keys("<^s>"));
    assert_eq!(
        (begun.hero().name(), begun.hero().class_name(), begun.trail().seed),
        ("Mo", "Wizard", 5)
    );
    assert_eq!(build(&begun), Some("Mesmerist"));
}

#[test]
fn a_damaged_save_is_named_and_kept_when_a_new_hunt_begins() {
    let mut driver = Driver::new();
    std::fs::create_dir(driver.path("data")).unwrap();
    std::fs::write(driver.path("data/hunt.toml"), "not = [toml").unwrap();
    driver.keys("4").shows("cannot be opened").keys("n<^s>").shows("Night 1");
    let files = std::fs::read_dir(driver.path("data")).unwrap();
    assert!(
        files
            .flatten()
            .any(|file| std::fs::read(file.path()).is_ok_and(|kept| kept == b"not = [toml"))
    );
}

#[test]
fn a_win_unlocks_the_next_moon_and_the_hunt_of_the_day_has_the_date_for_a_seed() {
    let options = HuntOptions { moon: Some(2), daily: true, ..HuntOptions::default() };
    let mut driver = Driver::launching(Launch::Hunt(options));
    let begun = hunt(driver.shows("still locked").keys("<^s>"));
    assert!(begun.trail().moon == 1 && day_of(begun.trail().seed).is_some());

    let mut driver = Driver::new();
    driver.store().add_score(&finished(hardy_hunt("Cleric", 1)).record().unwrap()).unwrap();
    driver.keys("4").keys(&"<Tab>".repeat(5)).keys("<Right>").shows("2, Frost Moon");
    assert_eq!(hunt(driver.keys("<^s>")).trail().moon, 2);
}

#[test]
fn the_map_can_be_read_ahead_and_only_a_next_stop_is_entered() {
    let mut driver = Driver::new();
    let boss = hunt(driver.keys("4<^s>")).trail().boss().unwrap().title.clone();
    driver.keys(&"<Right>".repeat(13)).shows(&format!("{boss} · boss")).keys("<Enter>");
    assert_eq!(hunt(&driver).visits().count(), 0);
    driver.keys("<Tab>").shows("hit points").shows("damage").keys("<Esc>");
    driver.keys("p").shows("Riposte").keys("<Esc><Down><Enter>");
    assert_eq!(hunt(&driver).visits().map(|(_, visit)| visit.lane).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_move_beyond_the_slots_has_the_one_to_forget_on_its_card() {
    let teaches = |offer: &Offer| matches!(offer.rewards[..], [Reward::Named(Named::Learn, _)]);
    let at_a_lesson = |mut hunt: Hunt| {
        while known_moves(hunt.hero()).count() < hunt.party().slots(hunt.rules())
            || !hunt.offers().first().is_some_and(teaches)
        {
            let offer = hunt.offers().into_iter().find(teaches).unwrap_or_default();
            let goes_on = hunt.play(None).is_some()
                || hunt.conclude()
                || hunt.take(offer)
                || hunt.go(*hunt.ways().first()?);
            goes_on.then_some(())?;
        }
        Some(hunt)
    };
    let full = (1..20).find_map(|seed| at_a_lesson(hardy_hunt("Warrior", seed))).unwrap();
    let mut driver = Driver::new();
    driver.store().save_hunt(&full).unwrap();
    let named = |driver: &mut Driver| {
        let text = driver.text();
        let mut moves = known_moves(full.hero()).map(|spec| spec.name());
        moves.position(|name| text.contains(&format!("Forget {name}"))).unwrap()
    };
    let (first, second) = (named(driver.keys("4")), named(driver.keys("<Down>")));
    driver.keys("<Enter>");
    let [before, after] =
        [full, hunt(&driver)].map(|it| Vec::from_iter(known_moves(it.hero()).cloned()));
    let changed = (0..before.len()).filter(|place| before[*place] != after[*place]);
    assert!(first != second && after.len() == before.len() && changed.eq([second]));
}

#[test]
fn the_map_shows_the_whole_trail_at_80x24() {
    let mut driver = Driver::new();
    let text = driver.keys("4<^s>").text_in(COLOURED);
    assert!((1..=7).all(|night| text.contains(&format!("night {night}"))), "{text}");
    assert!(text.contains("boss") && text.contains("††† deadly"), "{text}");
}

#[test]
fn the_party_is_told_in_the_terms_of_a_hunt() {
    Driver::new()
        .keys("4<^s>p")
        .shows("% of blows.")
        .lacks("AC ")
        .keys("<Down>")
        .shows("If upgraded");
}

#[test]
fn a_row_says_what_it_would_stop_and_escape_asks_before_leaving() {
    let options =
        HuntOptions { seed: Some(25056), build: Some("bulwark".into()), ..HuntOptions::default() };
    let mut driver = Driver::launching(Launch::Hunt(options));
    assert!(driver.keys("<^s><Enter>").line("Shield Bash").contains("stops "), "{}", driver.text());
    driver.keys("<Esc>").shows("It is saved").keys("<Enter>").shows("your move");
    driver.keys("<Esc><Esc>").lacks("your move");
}
