use super::driver::Driver;

/// Every sentence that the explain key has for the screen, with its lines joined.
pub fn explanations(driver: &mut Driver) -> String {
    driver.keys("<F2>");
    let (first, mut all) = (driver.text(), String::new());
    loop {
        let text = driver.text();
        let inside = text.lines().filter_map(|line| line.split('┃').nth(1));
        all.extend(inside.map(|line| format!("{} ", line.trim())));
        if driver.keys("<Right>").text() == first {
            driver.keys("<Esc>");
            return all;
        }
    }
}

#[test]
fn a_figure_is_explained_with_its_own_numbers() {
    let all = explanations(&mut Driver::watching_bundled("dragon-duel", 7));
    for sentence in ["100 hit points behind 100 armor.", "with seed 7 and"] {
        assert!(all.contains(sentence), "no {sentence:?} in {all}");
    }
    assert!(!all.contains('$'), "{all}");
}

#[test]
fn a_click_picks_a_term_and_the_key_closes_it_again() {
    let mut driver = Driver::watching_bundled("dragon-duel", 7);
    let before = driver.text();
    driver.keys("i").click("seed 7").shows("the dice follow from");
    assert_eq!(driver.keys("i").text(), before);
}

#[test]
fn in_a_text_field_the_letter_is_text() {
    Driver::new().keys("2Kit").shows("Kit").lacks("next term").keys("<F2>").shows("next term");
}
