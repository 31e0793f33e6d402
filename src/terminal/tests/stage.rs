//! The stage, and how it moves.

use std::time::Duration;

use ratatui::style::Modifier;
use tempfile::TempDir;

use super::contrast::assert_legible;
use super::driver::{COLOURED, Driver};
use crate::app::{Launch, Motion};
use crate::domain::battle::Battle;
use crate::domain::model::scenario::Scenario;
use crate::domain::schema::generate::{self, Size};
use crate::storage::bundled;
use crate::ui::{Colours, Glyphs, Theme};
use crate::view::Gesture;

const DUEL: &str = "first = 'party'\n\
    [[party]]\nname = 'Wren'\nhit_points = 40\ndamage = 10\n\
    [[foes]]\nname = 'Zed'\ncreature = 'Other'\nhealth = 37\ndamage = 3";

fn animated(scenario: &Scenario) -> Driver {
    let launch = Launch::Battle(Box::new(Battle::new(scenario, 1)));
    Driver::with(launch, bundled::content().clone(), Motion::Animated, TempDir::new().unwrap())
}

fn duel() -> Driver {
    animated(&Scenario::from_toml(DUEL).unwrap())
}

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

#[test]
fn a_blow_is_told_when_it_lands_and_then_all_is_still() {
    let mut driver = duel();
    driver.keys("<Right>").wait(ms(300)).lacks("Wren hits Zed").lacks("-10").lacks("27");
    driver.wait(ms(200)).shows("Wren hits Zed for 10").shows("-10").shows("▃");
    driver.wait(ms(500)).shows("-10").lacks("▃");
    assert_eq!(driver.session.app.next_tick(), None);
}

#[test]
fn without_animation_the_number_stands_at_once() {
    let mut driver = Driver::watching(&Scenario::from_toml(DUEL).unwrap(), 1);
    driver.keys("<Right>").shows("Wren hits Zed for 10").shows("-10").lacks("▃");
    assert_eq!(driver.session.app.next_tick(), None);
}

#[test]
fn a_frame_follows_from_its_turn_and_its_time_however_it_was_reached() {
    let stage = |driver: &mut Driver| driver.buffer(COLOURED).content[80..13 * 80].to_vec();
    let direct = stage(duel().keys("<Right>").wait(ms(360)));
    assert_ne!(direct, stage(duel().keys("<Right>").wait(ms(240))));
    assert_eq!(direct, stage(duel().keys("<Right>").wait(ms(100)).wait(ms(260))));
    assert_eq!(direct, stage(duel().keys("+<Right>").wait(ms(180))));
    assert_eq!(direct, stage(duel().keys("lll").wait(ms(500)).keys("hhhl").wait(ms(360))));

    let mut paused = duel();
    paused.wait(ms(1000)).wait(ms(160)).keys(" ");
    assert_eq!(paused.session.app.next_tick(), None);
    assert_eq!(direct, stage(paused.wait(ms(700)).keys(" ").wait(ms(200))));
}

#[test]
fn a_key_does_not_wait_for_the_stage() {
    let mut driver = duel();
    driver.keys("<Right>").wait(ms(50)).keys("e").shows("Victory").shows("Summary");
    assert_eq!(driver.session.app.next_tick(), None);
}

#[test]
fn a_boss_has_an_entrance() {
    let boss =
        "[[party]]\n[[foes]]\nname = 'Gorm'\ncreature = 'Zombie'\ntype = 'Parasite'\nboss = true";
    let mut driver = animated(&Scenario::from_toml(boss).unwrap());
    driver.size = (120, 40);
    let announced = |driver: &Driver| {
        driver.text().lines().take(6).any(|it| it.contains("Parasite Zombie boss"))
    };
    assert!(!announced(&driver) && announced(driver.wait(ms(900))));
}

#[test]
fn a_crowd_folds_into_ranks_as_far_as_it_must() {
    let crowd = "[[party]]\nname = 'Guard'\ncount = 4\n[[foes]]\nname = 'Rat'\ncount = 30\n[[foes]]\nname = 'King'";
    let mut driver = Driver::watching(&Scenario::from_toml(crowd).unwrap(), 1);
    assert!(driver.line("Rat ×30").contains("Guard 4") && driver.line("Rat ×30").contains("King"));
    driver.size = (60, 20);
    driver.shows("Guard ×4");
}

#[test]
fn the_compact_view_flashes_and_is_remembered() {
    let flashes = |driver: &Driver| {
        driver
            .buffer(COLOURED)
            .content
            .iter()
            .any(|cell| cell.modifier.contains(Modifier::REVERSED))
    };
    let mut driver = duel();
    driver.lacks("╭ Foes").keys("z<Right>").shows("╭ Foes").shows("Wren hits Zed");
    assert!(flashes(&driver) && !flashes(driver.wait(ms(1000))));
    let mut driver = driver.relaunch();
    driver.keys("1").shows("╭ Foes").keys("z").lacks("╭ Foes");
}

#[test]
fn the_mouse_inspects_scrolls_the_log_and_seeks_on_the_graph() {
    let mut driver = Driver::watching(&Scenario::from_toml(DUEL).unwrap(), 1);
    driver.keys("llllll").point(Gesture::Click, (58, 6)).shows("●Zed");
    driver.point(Gesture::WheelUp, (9, 20)).shows("line 10 of 10");
    driver.point(Gesture::Click, (53, 20)).shows("turn 0 of 6");
    driver.point(Gesture::Drag, (61, 20)).shows("turn 5 of 6");
}

#[test]
fn any_battle_draws_legibly_at_any_instant() {
    let themes = [COLOURED, Theme { colours: Colours::Palette, ..COLOURED }];
    let ascii = Theme { glyphs: Glyphs::Ascii, ..COLOURED };
    let sizes = [(60, 20), (80, 24), (61, 70), (120, 40), (250, 20), (200, 55)];
    for seed in 0..6 {
        let scenario = generate::scenario(seed, Size::LargeWithTriggers);
        let mut driver = animated(&scenario);
        driver.keys(if seed % 2 == 0 { "t" } else { "" });
        for (frame, size) in (0..36).zip(sizes.into_iter().cycle()) {
            driver.size = size;
            driver.wait(ms(370)).keys(if frame % 4 == 3 { "<Enter>" } else { "" });
            driver.buffer(themes[frame % 2]);
            // Only the names, which are as they were typed, may be more than ASCII.
            let (text, names) = (driver.text_in(ascii), format!("{scenario:?}"));
            assert!(
                text.chars().all(|c| c.is_ascii() || names.contains(c)),
                "seed {seed}:\n{text}"
            );
            if size == (80, 24) {
                assert_legible(&driver, "the stage");
            }
        }
    }
}
