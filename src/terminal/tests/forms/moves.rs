//! Making and changing moves by keys.

use tempfile::TempDir;

use crate::app::{Launch, Motion};
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::schema::generate::{self, Size};
use crate::storage::{Source, bundled, read};
use crate::terminal::tests::driver::Driver;

/// From a creature's list of moves: the ghoul's claws, with their rider.
const CLAWS: &str = "nClaws<Tab><Tab><Tab><Tab><Right><Tab>4<Tab><Tab>2d4+2 slashing\
    <PgDn><PgDn><Tab><Tab><Tab><Tab><Tab><Tab><Tab><Right><Tab>con 10<Tab><Tab><Tab>par<Right><Tab>10<Tab><Right><^s>";
/// From Home: the list of moves of a creature of the family Other.
pub const GHOUL: &str = "7mGhoul<Tab><Left><Tab>5d8<^o>";

pub fn saved(driver: &Driver) -> Member {
    let roster = driver.store().roster();
    assert_eq!((roster.items.len(), roster.problems.len()), (1, 0), "{}", driver.text());
    roster.items[0].member.clone()
}

fn scenario(text: &str) -> Scenario {
    read::scenario(&Source::new("", text), bundled::content()).unwrap().scenario
}

/// The ghoul that a file with these further keys has.
pub fn ghoul(keys: &str) -> Member {
    let text = format!(
        "party = [{{ name = 'Al' }}]\n\
         [[foes]]\nname = 'Ghoul'\ncreature = 'Other'\nhealth = '5d8'\n{keys}"
    );
    scenario(&text).members(Side::Foes)[0].clone()
}

fn names(member: &Member) -> Vec<String> {
    member.moves().iter().map(|spec| spec.name().to_owned()).collect()
}

#[test]
fn a_typed_ghoul_is_the_ghoul_of_a_file() {
    let mut driver = Driver::new();
    driver.keys(GHOUL).keys(CLAWS).shows("mean damage 7").keys("<Esc>").shows("Edit its 1 move");
    driver.tab_to("Traits").keys("<Right>").tab_to("Tabletop").keys("<Right><Tab>12");
    driver.tab_to("Saves").keys("dex 2, wis = -1").tab_to("Immune to").keys("poison, poisoned<^s>");
    let file = "ac = 12\nsaves = { dex = 2, wis = -1 }\nimmune = ['poison', 'poisoned']\n\
        [[foes.moves]]\nname = 'Claws'\nto_hit = 4\ndamage = '2d4+2 slashing'\n\
        rider = { save = 'con 10', inflicts = 'paralyzed', turns = 10, until_save = true }";
    assert_eq!(saved(&driver), ghoul(file));
}

#[test]
fn the_sentence_and_the_mean_follow_each_key() {
    let mut driver = Driver::new();
    driver.keys(GHOUL).keys("n<Tab><Tab><Tab><Tab><Tab>2d6").shows("mean damage 7 ");
    driver.keys("+1 fire, d4").shows("mean damage 10.5").shows("2d6+1 fire");
}

#[test]
fn esc_keeps_a_move_without_its_wrong_field() {
    let mut driver = Driver::new();
    driver.keys(GHOUL).keys("nBite<Tab><Tab><Tab><Tab><Tab>2d6<Tab>zz<Esc>").shows("Keep the rest");
    driver.keys("<Esc>").shows("The moves of").shows("Bite").shows("2d6").lacks("zz");
}

#[test]
fn opening_and_closing_every_form_changes_nothing() {
    let mut moves = 0;
    for seed in 0..12 {
        for member in generate::scenario(seed, Size::SmallUnderWay).entries() {
            let mut driver = Driver::new();
            driver.store().save_member(None, &member.clone().times(1)).unwrap();
            let member = saved(&driver);
            driver.keys("7e<^o>");
            for _ in member.moves().iter() {
                driver.keys("e<^s>j").shows("The moves of");
                moves += 1;
            }
            driver.keys("<Esc><^r>");
            for _ in &member.traits().rules {
                driver.keys("e<^s>j").shows("The rules of");
            }
            driver.keys("<Esc><^s>").shows("1 saved");
            assert_eq!(saved(&driver), member, "seed {seed}");
        }
    }
    assert!(moves > 50, "{moves}");
}

#[test]
fn an_edit_keeps_what_no_field_shows() {
    let keys = "damage = 3\nleft_out = ['Keen Smell']\nresists = ['cold, but not frost']\n";
    let mut driver = Driver::new();
    driver.store().save_member(None, &ghoul(keys)).unwrap();
    driver.keys("7e<Tab><Tab><Tab>4<^s>");
    assert_eq!(saved(&driver), ghoul(&keys.replace('3', "4")));
}

#[test]
fn a_hero_whose_moves_were_only_looked_at_lists_none() {
    let mut driver = Driver::new();
    driver.keys("2<^o>JK").shows("Guard").keys("uu<Esc><^s>");
    assert_eq!(saved(&driver).traits().moves, None);
}

#[test]
fn a_known_move_is_found_by_what_it_does_and_goes_where_it_will_be_made() {
    let file = "move = [{ name = 'Zap', damage = '9 sparkle', uses = 1 }]";
    let mut content = bundled::content().clone();
    content.extend(&read::content(&Source::new("", file), bundled::content()).unwrap().content);
    let mut driver = Driver::with(Launch::Home, content, Motion::Still, TempDir::new().unwrap());
    driver.keys("2<^o>asparkle").shows("1 of").keys("<Enter>").lacks("is never made");
    driver.keys("J").shows("is never made").keys("u<Home>dd<Esc><^s>");
    assert_eq!(names(&saved(&driver)), ["Expose", "Zap", "Attack", "Guard"]);
}

#[test]
fn steps_follow_a_move_that_is_renamed_and_hold_on_to_it() {
    let mut driver = Driver::new();
    driver
        .keys(GHOUL)
        .keys(CLAWS)
        .keys("nFlurry<Tab><Right><Tab>Claws, Clows")
        .shows("mean Claws?");
    driver.keys("<^w>Cl<Right>").shows("Makes Claws twice").shows("mean damage 14").keys("<^s>");
    driver.keys("jeTalons<^s>").shows("Talons twice").keys("d").shows("is a step of Flurry");
    driver.keys("c<^s><Esc><^s>");
    assert_eq!(names(&saved(&driver)), ["Talons 2", "Flurry", "Talons"]);
}

#[test]
fn a_condition_is_made_on_the_way_and_changed_for_every_move() {
    let mut driver = Driver::new();
    let to_inflicts = "<Tab>".repeat(7);
    driver.keys(GHOUL).keys(&format!("nA{to_inflicts}rotting")).shows("There is no condition");
    driver.keys("<^o><Tab>2 rot").shows("takes 2 rot each turn").keys("<^s><^s>");
    driver.keys(&format!("cB{to_inflicts}<^o><Tab>5 rot<^s><^s><Esc><^s>"));
    let file = "moves = [{ name = 'B', inflicts = 'rotting' }, { name = 'A', inflicts = 'rotting' }]\n\
        [[condition]]\nname = 'rotting'\nharm = '5 rot'";
    assert_eq!(saved(&driver), ghoul(file));
}

#[test]
fn a_move_that_spends_asks_for_its_pool() {
    let mut driver = Driver::new();
    driver
        .keys(GHOUL)
        .keys("nHex<Tab><Tab><Tab><Tab><Tab>3<PgDn><Tab>2+ enemies<Tab><Tab><Tab>ki<^s>");
    driver.shows("Ghoul has of ki").keys("<Esc><Esc><^s>").shows("In the move \"Hex\"");
    driver.keys("<Enter>pki 4<Enter><Esc><^s>");
    let file = "pools = { ki = 4 }\n\
        moves = [{ name = 'Hex', damage = 3, spends = 'ki', when = '2+ enemies' }]";
    assert_eq!(saved(&driver), ghoul(file));
}

#[test]
fn a_wrong_field_is_named_and_nothing_typed_is_lost() {
    for (wrong, cause) in
        [("2d", "Must be dice"), ("1,000", "Commas separate"), ("0d6", "at least 1")]
    {
        let mut driver = Driver::new();
        driver.keys(GHOUL).keys(&format!("nBite<Tab><Tab><Tab><Tab><Tab>{wrong}<PgDn><^s>"));
        driver.shows("▸ Damage").shows(cause).keys("<Esc>").shows("marked as wrong");
        driver.keys("s").shows(wrong);
        driver.keys("<^u>6<Esc><Esc><Esc><Esc><Esc>7m").shows("Edit its 1 move").keys("<^s>");
        assert_eq!(saved(&driver), ghoul("moves = [{ name = 'Bite', damage = 6 }]"));
    }
}

#[test]
fn a_hero_of_any_class_can_fight_by_its_moves_alone() {
    let mut driver = Driver::new();
    driver
        .keys("2<Tab>Evoker<Tab><Left><^s>")
        .shows("no moves yet")
        .keys("<^o>dddddn<^s><Esc><^s>");
    let evoker = saved(&driver);
    assert!(evoker.hero().unwrap().fighter().class().is_none());
    assert_eq!(names(&evoker), ["Strike"]);
}

#[test]
fn a_set_of_moves_is_one_key_away_and_can_be_given_back() {
    let set = bundled::content().move_sets_for("Wizard")[0];
    let mut driver = Driver::new();
    driver.keys("2Bo<Tab>Magic User<^t>").shows(&set.name).keys("<Enter><^s><Esc>");
    let (bo, traits) = (saved(&driver), &set.traits);
    assert_eq!(
        (bo.name(), &bo.traits().moves, &bo.traits().pools),
        ("Bo", &traits.moves, &traits.pools)
    );

    driver.keys("7e<^t>").shows("takes the place of").keys("<End><Enter><^s>");
    assert_eq!((&saved(&driver).traits().moves, saved(&driver).traits().pools.len()), (&None, 0));
}

#[test]
fn a_grip_that_withers_is_typed_as_a_file_states_it() {
    let mut driver = Driver::new();
    driver.keys(GHOUL).keys("nGrip<Tab><Tab><Tab><Tab><Tab>4<Tab><Tab>restrained<Tab><Tab>str 13");
    driver.tab_to("Withers").keys("<Right><^s><Esc><^s>");
    let file = "[[foes.moves]]\nname = 'Grip'\ndamage = 4\ninflicts = 'restrained'\n\
        escape = 'str 13'\nwithers = true";
    assert_eq!(saved(&driver), ghoul(file));
}
