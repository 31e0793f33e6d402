mod heroes;
mod looks;
mod moves;
mod rules;
mod waves;

impl Driver {
    /// Goes on to the field of a form that has this label.
    #[track_caller]
    pub fn tab_to(&mut self, label: &str) -> &mut Self {
        let focused = format!("▸ {label} ");
        for _ in 0..80 {
            if self.text().contains(&focused) {
                break;
            }
            self.keys("<Tab>");
        }
        self.shows(&focused)
    }
}

use tempfile::TempDir;

use super::driver::{Driver, FRED, SALLY};
use crate::app::{Launch, Motion};
use crate::domain::classic::armor::Armor;
use crate::domain::model::member::Member;
use crate::domain::model::player::Player;
use crate::storage::{Source, bundled, read};

const TO_THE_ARMOR: &str = "<Enter><Enter><Enter><Enter><Enter>";

fn roster(driver: &Driver) -> Vec<Member> {
    driver.store().roster().items.into_iter().map(|entry| entry.member).collect()
}

#[test]
fn fred_and_sally_are_entered_as_typed() {
    let mut driver = Driver::new();
    driver.keys(&format!("3{FRED}{SALLY}")).settle().shows("Party <0.1%");
    let plate = Armor::new("plate mail", 10, 100, ["Walk on water"]);
    let robe = Armor::new("enhanced robe", 40, 200, ["Invisibility", "Flight"]);
    let (fred, sally) =
        (Player::new("Fred", "Fighter", 100), Player::new("Sally", "Magic User", 60));
    assert_eq!(roster(&driver), [fred.with_armor(plate).into(), sally.with_armor(robe).into()]);
}

#[test]
fn a_wrong_value_is_refused_beside_its_field_and_nothing_typed_is_lost() {
    for wrong in ["0", "1000001", "ten", "1.5", "-3"] {
        let mut driver = Driver::new();
        driver.keys(&format!("2Bo<Tab><Tab>{wrong}<Enter><Tab><Tab><Tab><Tab><^s>"));
        let text = driver.text();
        let mut lines = text.lines().skip_while(|line| !line.contains("▸ Hit points"));
        assert!(lines.next().unwrap().contains(wrong), "{text}");
        assert!(lines.next().unwrap().contains("Must be a whole number"), "{text}");
        assert_eq!(roster(&driver), []);

        driver.keys("<^u>42<^s>");
        assert_eq!(roster(&driver), [Player::new("Bo", "Fighter", 42).into()]);
    }
}

#[test]
fn a_wrong_trait_cannot_be_folded_out_of_sight() {
    let mut driver = Driver::new();
    driver.keys("2<Tab><Tab><Tab><Tab><Right><Tab>2d<BackTab><Left><^s>").shows("▸ Own damage");
    assert_eq!(roster(&driver), []);
}

#[test]
fn an_unknown_class_asks_what_it_fights_as() {
    let mut driver = Driver::new();
    driver
        .keys("2<Tab>")
        .lacks("Fights as")
        .keys("Bard<Tab><Right>")
        .shows("Fights as")
        .keys("<^s>");
    let bard = roster(&driver)[0].hero().unwrap().clone();
    assert_eq!((bard.class_name(), bard.fighter().class().name()), ("Bard", "Wizard"));
}

#[test]
fn a_preset_fills_what_was_not_typed() {
    let mut driver = Driver::new();
    driver.keys(&format!("2{TO_THE_ARMOR}<Tab>33<BackTab>sh<Right><^s>"));
    let expected = Armor::new("shadow cloak", 33, 15, ["Invisibility"]);
    assert_eq!(roster(&driver)[0].hero().unwrap().armor(), &expected);
}

#[test]
fn cover_without_durability_is_warned_of_and_accepted() {
    let mut driver = Driver::new();
    driver.keys(&format!("2{TO_THE_ARMOR}<Tab>30")).shows("dodge").keys("<^s>");
    assert_eq!(roster(&driver).len(), 1);
}

#[test]
fn a_property_that_is_likely_a_slip_is_warned_of() {
    let to_a_property = format!("2{TO_THE_ARMOR}<Tab><Tab><Tab>");
    Driver::new().keys(&to_a_property).keys("Garlik").shows("mean Garlic?");
    Driver::new().keys(&to_a_property).keys("Fire, Salt").shows("This is one property");
}

#[test]
fn a_boss_of_strength_1_is_refused() {
    let mut driver = Driver::new();
    driver.keys("7m<Tab><Tab><Tab><Tab><Left><Tab>1<^s>").shows("A boss always has");
    assert_eq!(roster(&driver), []);
}

#[test]
fn pasted_line_breaks_and_keys_are_only_text() {
    let mut driver = Driver::new();
    driver.paste("q1").shows("Watch a battle").keys("2").paste("Sir\nq\tRobin\n").shows("▸ Name");
    assert!(!driver.session.has_quit());
    assert_eq!(roster(driver.keys("<^s>"))[0].name(), "Sir q Robin");
}

#[test]
fn typed_work_is_kept_unless_its_owner_says_otherwise() {
    let mut driver = Driver::new();
    driver.keys("2Bo<Esc>").shows("Not saved yet").keys("<Esc>").shows("Watch a battle");
    driver.keys("q").shows("hero \"Bo\"").keys("<Enter>");
    assert!(!driver.session.has_quit());

    assert!(driver.keys("2").line("Name").contains("Bo"));
    assert!(driver.keys("<Esc>d2").line("Name").contains("Fred"));
    assert!(driver.keys("<Esc>q").session.has_quit());
}

#[test]
fn q_is_a_letter_in_a_field_and_ctrl_c_quits_there() {
    let mut driver = Driver::new();
    assert!(driver.keys("2q?hjkl").line("Name").contains("q?hjkl"));
    assert!(!driver.session.has_quit());
    assert!(driver.keys("<^c>").session.has_quit());
}

#[test]
fn custom_content_is_offered_like_the_built_in_and_outlives_its_file() {
    let file = r#"
        class = [{ name = "Berserker", damage = "2d8" }]
        family = [{ name = "Ghost", types = ["Wisp"], weaknesses = ["Iron"], weapon = "Chain" }]
        property = [{ name = "Mist", cover = 7 }]
        armor = [{ name = "bearskin", armor_class = 5, durability = 9, properties = ["Mist"] }]
    "#;
    let mut content = bundled::content().clone();
    content.extend(&read::content(&Source::new("", file), bundled::content()).unwrap().content);
    let mut driver = Driver::with(Launch::Home, content, Motion::Still, TempDir::new().unwrap());
    driver.keys("8<End>").shows("Wisp Ghost").shows("Chain").keys("<Esc>");
    driver
        .keys("2<Tab>Ber")
        .shows("damage 2d8")
        .keys("<Right><Enter><Enter><Enter><Enter>bear<Right><^s>");

    let mut driver = driver.relaunch();
    driver.keys("7eUlf<^s>");
    let [ulf] = &roster(&driver)[..] else { panic!("an edit makes no second entry") };
    let ulf = ulf.hero().unwrap();
    assert_eq!(
        (ulf.name(), ulf.fighter().class().name(), ulf.armor().cover()),
        ("Ulf", "Berserker", 12)
    );
}
