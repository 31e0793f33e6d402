//! Exact damage, dealt and taken, against published figures and ones worked out by hand.

use super::assert_none;
use crate::analysis::{Method, OddsOptions};
use crate::storage::files::Source;
use crate::storage::{bundled, read};

/// A hero who has nothing but what `keys` names.
fn bare(keys: &str) -> String {
    let none =
        ["subclass = 'none'", "species = 'none'", "choices = []", "masteries = []", "spells = []"];
    let unstated = none.into_iter().filter(|it| !keys.contains(it.split(' ').next().unwrap()));
    format!("{{ {} }}", Vec::from_iter(unstated.chain([keys])).join(", "))
}

/// What the combatant at `place` deals in one round, in which the party goes first.
fn dealt(party: &str, foe: &str, place: usize) -> f64 {
    let text = format!(
        "first = 'party'\nround_limit = 1\nparty = [{party}]\n\
         foes = [{{ creature = 'Other', health = 1000, {foe} }}]"
    );
    let scenario = read::scenario(&Source::new("", text), bundled::content()).unwrap().scenario;
    let odds = scenario.odds_with(&OddsOptions::default().method(Method::Exact)).unwrap();
    odds.combatants[place].damage_dealt
}

fn miss(what: &str, found: f64, expected: f64) -> Option<String> {
    ((found / expected - 1.0).abs() > 1e-4).then(|| format!("{what}: {found}, not {expected}"))
}

#[test]
fn a_turn_deals_what_has_been_published_or_calculated() {
    let figures = [
        // The first two are from github.com/Chris-Slade/dpr-calc.
        (
            "class = 'Rogue', level = 4, edition = 2014, abilities = { dex = 18 }, weapons = ['rapier'], without = ['Cunning Action']",
            14,
            10.65,
        ),
        (
            "class = 'Warlock', level = 5, abilities = { cha = 18 }, spells = ['Eldritch Blast', 'Hex'], choices = ['Agonizing Blast']",
            15,
            17.8,
        ),
        // The next two are from "Mathing out Graze and Cleave", at altoholism.blogspot.com.
        (
            "class = 'Fighter', level = 5, abilities = { str = 18 }, weapons = ['greatsword'], masteries = ['greatsword'], without = ['Action Surge']",
            14,
            18.5,
        ),
        (
            "class = 'Barbarian', level = 5, edition = 2014, abilities = { str = 18 }, weapons = ['greatsword'], without = ['Reckless Attack']",
            14,
            18.9,
        ),
        (
            "class = 'Rogue', level = 5, edition = 2014, abilities = { dex = 18 }, weapons = ['shortsword', 'shortsword'], without = ['Cunning Action']",
            15,
            17.4225,
        ),
        (
            "class = 'Paladin', level = 2, edition = 2014, abilities = { str = 16 }, weapons = ['longsword'], shield = true",
            15,
            9.75,
        ),
        // Each of two attacks hits 91 times in 100, and is critical 9.75 times.
        (
            "class = 'Barbarian', level = 5, edition = 2014, abilities = { str = 18 }, weapons = ['greatsword']",
            14,
            2.0 * (0.91 * 13.0 + 0.0975 * 7.0),
        ),
        (
            "class = 'Fighter', level = 5, edition = 2014, abilities = { dex = 18 }, weapons = ['longbow'], choices = ['Archery'], subclass = 'Champion'",
            15,
            4.0 * (0.75 * 8.5 + 0.1 * 4.5),
        ),
    ];
    assert_none(figures.into_iter().filter_map(|(keys, ac, expected)| {
        let party = format!("{}, {{ creature = 'Other', health = 10, moves = [] }}", bare(keys));
        miss(keys, dealt(&party, &format!("ac = {ac}, moves = []"), 0), expected)
    }));
}

#[test]
fn defences_take_off_what_the_rules_say() {
    // Against armor class 15 it hits half of the time, and a 20 adds no dice.
    let claw = "{ name = 'Claw', range = 'melee', to_hit = 4, damage = '20 slashing' }";
    let one = format!("moves = [{claw}]");
    let two = format!("moves = [{{ name = 'Claws', steps = [{claw}, {claw}] }}]");
    let blast =
        "moves = [{ name = 'Blast', save = 'dex 15', on_save = 'half', damage = '20 fire' }]";
    let figures = [
        ("class = 'Barbarian', level = 5, without = ['Reckless Attack']", one.as_str(), 0.5 * 10.0),
        ("class = 'Rogue', level = 5", &one, 0.5 * 10.0),
        ("class = 'Rogue', level = 5", &two, 20.0 - 0.75 * 10.0),
        ("class = 'Rogue', level = 7, saves = { dex = 4 }", blast, 0.5 * 10.0),
        ("class = 'Rogue', level = 6, saves = { dex = 4 }", blast, 0.5 * 20.0 + 0.5 * 10.0),
        ("class = 'Wizard', level = 5, spells = ['Shield']", &one, 0.25 * 20.0),
        (
            "class = 'Paladin', level = 6, edition = 2014, abilities = { cha = 16 }, saves = { dex = 4 }",
            blast,
            0.35 * 20.0 + 0.65 * 10.0,
        ),
    ];
    assert_none(figures.into_iter().filter_map(|(keys, moves, expected)| {
        miss(keys, dealt(&bare(&format!("ac = 15, hit_points = 100, {keys}")), moves, 1), expected)
    }));
}
