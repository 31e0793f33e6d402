//! What must hold on every screen, in any terminal.

use ratatui::backend::Backend;
use ratatui::style::{Color, Modifier};

use super::contrast::assert_legible;
use super::driver::{COLOURED, COLOURLESS, Driver, tour};
use crate::ui::{Colours, Glyphs, Theme};

#[test]
fn every_screen_draws_at_every_size_in_every_theme() {
    let ascii = Theme { glyphs: Glyphs::Ascii, ..COLOURED };
    for (name, keys) in tour() {
        let mut driver = Driver::new();
        driver.keys(&keys).settle();
        for width in [0, 1, 2, 7, 59, 60, 61, 71, 80, 99, 120, 161, 300] {
            for height in [0, 1, 3, 19, 20, 21, 24, 27, 35, 48, 100] {
                driver.size = (width, height);
                let text = driver.text_in(ascii);
                assert!(text.is_ascii(), "{name} at {width}x{height}:\n{text}");
            }
        }
        driver.size = (80, 24);
        for cell in driver.buffer(Theme { colours: Colours::Palette, ..COLOURED }).content {
            let is_named = |colour| !matches!(colour, Color::Rgb(..) | Color::Indexed(_));
            assert!(is_named(cell.fg) && is_named(cell.bg), "{name}");
        }
        for cell in driver.buffer(Theme { colours: Colours::Indexed, ..COLOURED }).content {
            assert!(
                matches!((cell.fg, cell.bg), (Color::Indexed(16..), Color::Indexed(16..))),
                "{name}"
            );
        }
        for cell in driver.buffer(COLOURLESS).content {
            assert_eq!((cell.fg, cell.bg), (Color::Reset, Color::Reset), "{name}");
        }
        assert_legible(&driver, name);
        driver.size = (120, 40);
        assert_legible(driver.keys("<F2>"), name);
    }
}

#[test]
fn a_small_window_is_told_so_in_words_that_fit() {
    let mut driver = Driver::new();
    for (size, words) in
        [((59, 24), "Skirmish needs 60x20."), ((30, 5), "needs 60x20"), ((9, 1), "Too small")]
    {
        driver.size = size;
        driver.shows(words);
    }
}

#[test]
fn a_long_name_is_cut_in_the_middle_so_that_its_number_shows() {
    let name = "Spearman of the Northern Marches and the Isles beyond them";
    let file = format!("[[party]]\nname = '{name}'\ncount = 12\n[[foes]]");
    let mut driver = Driver::new();
    std::fs::write(driver.path("long.toml"), file).unwrap();
    let path = driver.path("long.toml");
    driver
        .set_up(path.to_str().unwrap())
        .shows("… x12")
        .shows("Fighter")
        .keys("wz")
        .shows("Spearma…m 2");
}

#[test]
fn the_selection_shows_without_colour() {
    let buffer = Driver::new().keys("jj").buffer(COLOURLESS);
    let reversed = buffer.content.iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED));
    assert_eq!(reversed.map(|cell| cell.symbol()).collect::<String>().trim(), "The Hunt");
}

#[test]
fn the_cursor_stands_after_wide_characters() {
    let column = |name: &str| {
        let mut terminal = Driver::new().keys("2").paste(name).terminal(COLOURED);
        terminal.backend_mut().get_cursor_position().unwrap().x
    };
    assert_eq!(column("勇者"), column("abcd"));
    assert_eq!(column("e\u{301}"), column("e"));
    assert!(column(&"勇".repeat(60)) < 36, "a long name scrolls inside its field");
}
