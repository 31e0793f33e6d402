use tempfile::TempDir;

use super::super::driver::{COLOURED, Driver};
use super::roster;
use crate::app::{Launch, Motion};
use crate::storage::{Source, bundled, read};

/// The colours of the pixels on screen.
fn figure(driver: &Driver) -> Vec<String> {
    let cells = driver.buffer(COLOURED).content.into_iter();
    let pixels = cells.filter(|cell| ["▀", "▄"].contains(&cell.symbol()));
    pixels.map(|cell| format!("{:?} {:?}", cell.fg, cell.bg)).collect()
}

#[test]
fn the_preview_changes_as_a_class_a_palette_and_an_armor_are_entered() {
    let mut driver = Driver::new();
    let mut seen = vec![figure(driver.keys("2<Tab>"))];
    seen.push(figure(driver.keys("Wizard")));
    seen.push(figure(driver.click("Palette").keys("<Right>")));
    seen.push(figure(driver.keys("<Right>").shows("ember")));
    seen.push(figure(driver.keys("<Enter>plate")));
    assert!((1..seen.len()).all(|place| !seen[..place].contains(&seen[place])));

    driver.keys("<^s>");
    assert_eq!(roster(&driver)[0].traits().palette.as_deref(), Some("ember"));
}

#[test]
fn half_a_portraits_name_is_previewed_but_not_saved() {
    let mut driver = Driver::new();
    let begun = figure(driver.keys("2").click("Portrait").keys("gob<^s>").shows("mean goblin?"));
    assert_eq!(roster(&driver), []);
    assert_eq!(figure(driver.keys("<Right>")), begun);
    driver.keys("<^s>");
    assert_eq!(roster(&driver)[0].traits().portrait, Some("goblin".into()));
}

#[test]
fn a_users_drawing_outlives_its_content_file_and_an_edit() {
    let rows = Source::new("own", "[[portrait]]\nname = 'Blot'\npixels = 'RG'");
    let mut content = bundled::content().clone();
    content.extend(&read::content(&rows, &content).unwrap().content);
    let drawing = content.portraits[0].clone();
    let mut driver = Driver::with(Launch::Home, content, Motion::Still, TempDir::new().unwrap());
    driver.keys("2").click("Portrait").shows("your own").keys("blot<^s>");

    let mut driver = driver.relaunch();
    driver.keys("7e").shows("Blot").keys("Renamed<^s>");
    let saved = &roster(&driver)[0];
    assert_eq!(saved.name(), "Renamed");
    assert_eq!(saved.traits().portrait.as_ref().unwrap().drawing(), Some(&drawing));
}
