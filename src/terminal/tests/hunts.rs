use super::driver::Driver;
use crate::app::{HuntOptions, Launch};
use crate::domain::hunt::{Hunt, Stage};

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
    while !matches!(hunt(driver).stage(), Stage::Over(_)) {
        play_a_step(driver);
    }
}

#[test]
fn a_whole_hunt_is_played_by_keys_and_its_score_is_kept() {
    let mut driver = Driver::new();
    driver.keys("4<Left><Tab>Robin<Tab>12<Enter>").settle().shows("Night 1").shows(", win ");
    play_to_the_end(&mut driver);
    let record = hunt(&driver).record().unwrap();
    assert_eq!((record.name.as_str(), record.class.as_str(), record.seed), ("Robin", "Hunter", 12));
    driver.shows("The story of the hunt").shows(&format!("{} Robin", record.score));

    driver.keys("v").settle().shows("Turning points").keys("<Esc><Esc>n").shows("Who goes out?");
    assert_eq!(
        (driver.store().load_hunt(), driver.store().scores().items),
        (Ok(None), vec![record.clone()])
    );
    driver.keys("<Tab><Tab>").shows(&format!("12  {} by Robin", record.score));
}

#[test]
fn a_hunt_killed_at_any_point_resumes_where_it_was() {
    let (mut steady, mut killed) = (Driver::new(), Driver::new());
    steady.keys("4<^s>");
    killed.keys("4<^s>");
    while !matches!(hunt(&steady).stage(), Stage::Over(_)) {
        play_a_step(&mut steady);
        play_a_step(&mut killed);
        killed = killed.relaunch();
        assert_eq!(killed.keys("4").text(), steady.text());
    }
}

#[test]
fn there_is_no_rewind_and_the_coach_is_noted() {
    let mut driver = Driver::new();
    driver.keys("4<^s><Enter>");
    (0..4).for_each(|_| play_a_step(&mut driver));
    while driver.session.app.next_tick().is_some() {
        driver.tick();
    }
    let before = driver.text();
    assert_eq!(driver.keys("<Left>h<Home>uGfo").text(), before);
    assert!(!hunt(&driver).was_coached());
    assert!(hunt(driver.keys("c")).was_coached());
}

#[test]
fn the_command_line_fills_the_form() {
    let options =
        HuntOptions { name: Some("Mo".into()), class: Some("mage".into()), seed: Some(5) };
    let mut driver = Driver::launching(Launch::Hunt(options));
    let begun = hunt(driver.keys("<^s>"));
    assert_eq!(
        (begun.hero().name(), begun.hero().class_name(), begun.trail().seed),
        ("Mo", "Wizard", 5)
    );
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
