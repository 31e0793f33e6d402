//! The menu of a hero by hand, and what stays in sight around it, at 80x24.

use super::contrast::assert_legible;
use super::driver::Driver;
use super::intents::by_hand;

const SKIRMISH: &str = r#"
first = "party"
[[party]]
name = "Wren"
hit_points = 61
potions = 1
moves = [
  { name = "Mark", quick = true, sure = true, inflicts = "enthralled", turns = 3, cooldown = 2 },
  { name = "Cover", quick = true, aim = "ally", ward = 10 },
  { name = "Axe", range = "melee", sure = true, damage = 5 },
  { name = "Bow", sure = true, damage = 4 },
  "Attack", "Guard", "Drink",
]
[[party]]
name = "Ash"
count = 2
hit_points = 37
moves = ["Guard"]
[[foes]]
name = "Ogre"
creature = "Other"
health = 50
holds = 9
moves = [{ name = "Club", sure = true, damage = 7 }]
[[foes]]
name = "Mage"
creature = "Other"
health = 23
rank = "back"
moves = ["Guard"]
[[foes]]
name = "Imp"
creature = "Other"
health = 9
rank = "back"
moves = ["Guard"]
[[condition]]
name = "enthralled"
"#;

#[test]
fn every_move_keeps_its_place_and_one_that_cannot_be_made_says_why() {
    let places = |driver: &mut Driver| {
        ["1 Mark", "2 Cover", "3 Axe", "4 Bow", "a Attack", "d Drink", "g Guard"]
            .map(|it| driver.find(it))
    };
    let mut driver = by_hand(SKIRMISH);
    let before = places(&mut driver);
    assert_eq!(places(driver.keys("1")), before);
    driver.keys("2").shows("Cover: one quick move a turn.").keys("d").shows("nothing to heal.");
}

#[test]
fn a_row_names_its_target_where_that_is_not_the_one_in_the_title() {
    let mut driver = by_hand(SKIRMISH);
    while !driver.text().contains("Wren's move on Mage") {
        driver.keys("<Right>");
    }
    assert!(driver.line("3 Axe").contains("on Ogre") && !driver.line("4 Bow").contains("on "));
    // Passing over a move that cannot reach the target does not lose it.
    driver
        .keys("<Down><Down><Down>")
        .shows("▸4 Bow")
        .keys("<Enter>")
        .shows("Wren hits Mage with Bow");
}

#[test]
fn neither_a_preview_nor_a_condition_hides_hit_points_and_no_name_is_cut() {
    let mut driver = by_hand(SKIRMISH);
    let figures = driver.line(" 61");
    assert_eq!(driver.keys("<Down><Right>").shows("ward 10").line(" 61"), figures);
    let stage = |driver: &mut Driver| String::from_iter(driver.text().lines().take(12));
    assert!(stage(driver.keys("1")).contains("○enthralled"), "{}", driver.text());
    assert_eq!(driver.line(" 61"), figures);
}

#[test]
fn a_foe_who_answers_a_quick_move_leaves_its_preview_whole() {
    let file = "first = 'party'\n[[party]]\nname = 'Wren'\nhit_points_left = 50\nmoves = [\n\
        { name = 'Mark', quick = true, sure = true, inflicts = 'marked' },\n\
        { name = 'Brace', quick = true, aim = 'self', ward = 6 },\n\
        { name = 'Mend', quick = true, aim = 'self', heal = 9 },\n\
        { name = 'Jab', quick = true, sure = true, damage = 3 }, 'Attack']\n\
        [[foes]]\ncreature = 'Other'\nhealth = 50\ndamage = 1\nrules = [\n\
        { on = 'enemy starts move', if = 'quick', makes = { sure = true, damage = 4 } }]";
    let mut driver = by_hand(file);
    let gists = [
        ("1 Mark", "marked"),
        ("2 Brace", "ward 6"),
        ("3 Mend", "+9 hit points"),
        ("4 Jab", "3 damage"),
    ];
    for (name, gist) in gists {
        let row = driver.line(name);
        assert!(row.contains(&format!(" {gist}, you take 4 in return")), "{row}");
    }
}

#[test]
fn a_hunt_draws_legibly_at_every_size() {
    let mut driver = Driver::new();
    for keys in ["4<^s>", "<Right><Right>", "p", "<Esc><Enter><Enter>", "<Tab>", "<Esc><PgUp>", "e"]
    {
        driver.keys(keys);
        for size in [(60, 20), (71, 21), (80, 24), (109, 31), (110, 32), (120, 36), (200, 50)] {
            driver.size = size;
            assert_legible(&driver, keys);
        }
    }
}

#[test]
fn a_row_tells_of_a_save_a_summons_and_a_price_that_it_counts_on() {
    let mut driver = by_hand(
        "first = 'party'\n[[party]]\nslots = [1]\nmoves = [\n\
         { name = 'Call', summons = 'Wolf' }, { name = 'Sword', to_hit = 5, damage = 4 },\n\
         { name = 'Burn', save = 'dex 11', on_save = 'half', damage = 10 }]\n\
         rules = [{ name = 'Smite', on = 'hits', spends = 'slot 1+', do = 'add 6' }]\n\
         [[foes]]\ncreature = 'Other'\nhealth = 200\ndamage = 1\n\
         [[combatant]]\nname = 'Wolf'\ncreature = 'Other'\nhealth = 5\ndamage = 1",
    );
    assert!(driver.line("1 Call").contains("summons Wolf"));
    assert!(driver.line("2 Sword").contains("damage, with Smite"));
    assert!(driver.line("3 Burn").contains("50% unsaved, 10 damage, half on a save"));
    while !driver.text().contains("▸1 Call") {
        driver.keys("<Down>");
    }
    driver.shows("Summons Wolf.").lacks("Attacks one enemy");
}

#[test]
fn long_conditions_on_close_neighbours_do_not_cover_each_other() {
    let mut driver = by_hand(
        "first = 'party'\nparty = [{ moves = [{ name = 'Glow', quick = true, sure = true, \
         targets = 'all', inflicts = { name = 'incandescent' } }, 'Attack'] }, { count = 2 }]\n\
         foes = [{ name = 'Ant', creature = 'Other', health = 9, damage = 1 },\n\
         { name = 'Bat', creature = 'Other', health = 9, damage = 1 },\n\
         { name = 'Cat', creature = 'Other', health = 9, damage = 1 }]",
    );
    let stage = String::from_iter(driver.keys("1").text().lines().take(12));
    assert_eq!(stage.matches("○incandescent").count(), 3, "{}", driver.text());
}

#[test]
fn a_key_never_sends_a_move_at_another_than_the_target_unasked() {
    let mut driver = by_hand(SKIRMISH);
    while !driver.text().contains("Wren's move on Mage") {
        driver.keys("<Right>");
    }
    driver.keys("3").shows("press again for Axe on Ogre").lacks("Wren hits");
    driver.keys("3").shows("Wren hits Ogre with Axe");
}

#[test]
fn foes_of_one_kind_keep_their_own_gauges_among_seven() {
    let file = "first = 'party'\nparty = [{ count = 3 }]\n\
                foes = [{ name = 'Wolf', creature = 'Other', count = 4, health = 45, damage = 1 }]";
    assert_eq!(by_hand(file).line(" 45").matches(" 45").count(), 4);
}

/// Wren's first two moves cannot reach the Mage, behind the Ogre and the Bear.
fn aiming_behind_the_line() -> Driver {
    let mut driver = by_hand(
        "first = 'party'\n[[party]]\nname = 'Wren'\nmoves = [\n\
         { name = 'Axe', range = 'melee', sure = true, damage = 5 },\n\
         { name = 'Kick', quick = true, range = 'melee', sure = true, damage = 1 },\n\
         { name = 'Mark', quick = true, sure = true, damage = 1, reposition = 'push' },\n\
         { name = 'Brace', quick = true, aim = 'self', ward = 3 },\n\
         { name = 'Hail', quick = true, sure = true, damage = 1, targets = 3 },\n\
         { name = 'Bow', sure = true, damage = 4 }]\n\
         [[foes]]\nname = 'Ogre'\ncreature = 'Other'\nhealth = 50\ndamage = 1\n\
         [[foes]]\nname = 'Bear'\ncreature = 'Other'\nhealth = 9\ndamage = 1\n\
         [[foes]]\nname = 'Mage'\ncreature = 'Other'\nhealth = 70\ndamage = 1\nrank = 'back'",
    );
    while !driver.text().contains("▸6 Bow") {
        driver.keys("<Down>");
    }
    while !driver.text().contains("move on Mage") {
        driver.keys("<Right>");
    }
    driver
}

#[test]
fn no_kind_of_quick_move_changes_the_target_or_leaves_the_cursor_on_another() {
    for quick in ["22", "3", "4", "5"] {
        let mut driver = aiming_behind_the_line();
        driver.keys(quick).shows("one quick move a turn").shows("move on Mage").shows("▼Mage");
        driver.keys("<Enter>").shows("Wren hits Mage with Bow");
    }
}

#[test]
fn a_crowd_has_its_marks_in_words() {
    let mut driver = by_hand(
        "first = 'party'\nparty = [{ name = 'Wren', potions = 3, hit_points = 9, ward = 2 }, \
         { count = 2, guarding = true, opening = true, potions = 3 }]\n\
         foes = [{ name = 'Ant', creature = 'Other', count = 3, health = 9, damage = 4, target = 'first' },\n\
         { name = 'Lich', creature = 'Other', health = 9, moves = ['Guard'], rules = [\n\
         { name = 'Deathless', on = 'would fall', once = 'battle', do = 'stay at 1' }] }]",
    );
    for words in ["†up to 12", "ward 2", "guard", "opening", "Deathless"] {
        assert!(
            String::from_iter(driver.text().lines().take(12)).contains(words),
            "{words}\n{}",
            driver.text()
        );
    }
    driver.lacks("♥3");
}
