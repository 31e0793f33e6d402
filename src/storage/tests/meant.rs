//! What a file means where it does not say: the order of turns, an armor class, a stand-in.

use crate::domain::battle::Battle;
use crate::domain::model::member::Member;
use crate::domain::model::scenario::{Scenario, Side};
use crate::domain::model::wave::TurnOrder;
use crate::storage::{Source, bundled, read, write};

const BITE: &str = "moves = [{ name = 'Bite', to_hit = 5, damage = '1d4' }]";

fn text(top: &str, hero: &str, foe: &str) -> String {
    format!("{top}\n[[party]]\n{hero}\n[[foes]]\ncreature = 'Other'\nhealth = 30\n{foe}")
}

/// It is also held to reading back as it was written.
fn scenario(top: &str, hero: &str, foe: &str) -> Scenario {
    let scenario = Scenario::from_toml(&text(top, hero, foe)).unwrap();
    let again = Scenario::from_toml(&write::scenario(&scenario, bundled::content())).unwrap();
    assert_eq!(again.to_builder(), scenario.to_builder());
    scenario
}

fn foe(keys: &str) -> Member {
    scenario("", "", keys).members(Side::Foes)[0].clone()
}

#[test]
fn an_unstated_order_is_by_initiative_if_anyone_has_that_or_is_from_a_stat_block() {
    let monster = format!("challenge = 0\n{BITE}");
    for (top, hero, foe, order) in [
        ("", "", BITE, TurnOrder::Coin),
        ("", "initiative = 0", BITE, TurnOrder::Initiative),
        ("", "initiative = -1", BITE, TurnOrder::Initiative),
        ("", "", &monster, TurnOrder::Initiative),
        ("first = 'coin'", "initiative = 2", &monster, TurnOrder::Coin),
        ("first = 'foes'", "", &monster, TurnOrder::Led(Side::Foes)),
    ] {
        assert_eq!(scenario(top, hero, foe).order(), order, "{top} {hero} {foe}");
    }
}

#[test]
fn an_armor_class_without_durability_is_that_of_a_d20_game_among_d20_attacks() {
    let armor = "armor = { armor_class = 16 }";
    assert_eq!(scenario("", armor, BITE), scenario("", "ac = 16", BITE));
    let file = read::scenario(&Source::new("", text("", armor, BITE)), bundled::content());
    assert_eq!(file.unwrap().warnings, []);
    for (hero, foe) in
        [(armor, "damage = 4"), ("armor = { armor_class = 16, durability = 5 }", BITE)]
    {
        assert_eq!(scenario("", hero, foe).members(Side::Party)[0].traits().dodge, 0);
    }
}

#[test]
fn a_stand_in_brings_the_damage_up_to_what_is_usual() {
    let busy =
        "moves = [{ name = 'Bite', damage = 1 }, { name = 'Nip', quick = true, damage = 1 }]";
    for challenge in ["'1/2'", "3", "9", "20", "30"] {
        for keys in [
            "moves = []",
            &format!("left_out = ['Rend']\n{BITE}"),
            &format!("left_out = ['Rend']\n{busy}"),
        ] {
            let foe = foe(&format!("challenge = {challenge}\n{keys}"));
            let share = foe.damage_a_round() / foe.traits().challenge.unwrap().usual_damage();
            assert!(
                foe.has_stand_in() && (0.9..1.1).contains(&share),
                "{challenge} {keys}: {share}"
            );
        }
    }
}

#[test]
fn a_stand_in_is_played_beside_what_was_read() {
    let fight =
        scenario("first = 'foes'", "", &format!("challenge = 9\nleft_out = ['Rend']\n{BITE}"));
    let plain = scenario("first = 'foes'", "", &format!("challenge = 9\n{BITE}"));
    let left = |scenario: &Scenario| {
        let mut battle = Battle::new(scenario, 1);
        battle.play_to_end();
        battle.state().statuses()[0].hit_points
    };
    assert!(left(&fight) == 0 && left(&plain) > 50);
}

#[test]
fn there_is_no_stand_in_where_nothing_is_missing_or_none_is_wanted() {
    for keys in [
        format!("challenge = 9\n{BITE}"),
        format!("challenge = 9\nleft_out = ['Resistances']\n{BITE}"),
        format!("challenge = 9\nleft_out = ['Rend']\nstand_in = false\n{BITE}"),
        "challenge = 1\nleft_out = ['Rend']\ndamage = 40".into(),
        "challenge = 0\nmoves = []".into(),
        "left_out = ['Rend']\nmoves = []".into(),
    ] {
        assert!(!foe(&keys).has_stand_in(), "{keys}");
    }
}

#[test]
fn a_battle_on_record_gains_nothing() {
    let hero = "moves = []\ninitiative = 2\narmor = { armor_class = 16 }";
    let text = text("", hero, &format!("challenge = 9\nleft_out = ['Rend']\n{BITE}"));
    let scenario = read::recorded_scenario(&Source::new("", text)).unwrap();
    assert_eq!(scenario.order(), TurnOrder::Coin);
    assert!(scenario.entries().all(|one| !one.has_stand_in() && one.traits().dodge == 0));
}
