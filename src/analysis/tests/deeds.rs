//! Rules that end, turn or pass on what is in hand, against figures that are worked out by hand.

use super::assert_near;
use super::rules::{assert_deals, one, rounds};

const BOLT: &str = "{ name = 'Bolt', sure = true, damage = '10 fire' }";
const SWORD: &str = "{ name = 'Sword', to_hit = 0, damage = 10 }";

#[test]
fn an_unresisted_element_still_meets_an_immunity() {
    let flame = one(&format!("moves = [{BOLT}], rules = [{{ on = 'strikes', do = 'unresisted fire' }}]"));
    assert_deals(&rounds(1, "", &flame, &one("resists = 'fire'")), 0, 10.0);
    assert_deals(&rounds(1, "", &flame, &one("immune = 'fire'")), 0, 0.0);
}

#[test]
fn a_felling_blow_takes_all_that_is_left_on_a_failed_save() {
    let glare = "moves = [{ name = 'Glare', save = 'wis 6', rules = [{ on = 'enemy fails save', do = 'fell' }] }]";
    let odds = rounds(1, "", &one(glare), &one("health = 900, soak = 5"));
    assert_near(odds.party_wins.chance(), 0.25, 1e-9, "wins");
}

#[test]
fn a_diverted_attack_meets_the_other_ones_armor_and_is_not_passed_back() {
    let dodger = "rules = [{ on = 'is attacked', do = 'divert' }]";
    let swordsman = one(&format!("moves = [{SWORD}], target = 'first'"));
    let foes = [one(dodger), one(&format!("ac = 16, {dodger}"))].join(", ");
    assert_deals(&rounds(1, "", &swordsman, &foes), 0, 2.5);
    assert_deals(&rounds(1, "", &swordsman, &one(dodger)), 0, 5.0);
}

#[test]
fn healing_closes_a_wound() {
    let wound = "{ name = 'cut', harm = 3, rules = [{ on = 'is healed', do = 'end' }] }";
    let cutter = one(&format!("moves = [{{ name = 'Cut', sure = true, uses = 1, inflicts = {wound} }}]"));
    assert_deals(&rounds(3, "", &cutter, &one("")), 0, 9.0);
    assert_deals(&rounds(3, "", &cutter, &one("moves = [{ name = 'Mend', aim = 'self', heal = 1 }]")), 0, 3.0);
}

#[test]
fn the_worst_condition_ends_first() {
    let hex = "moves = [{ name = 'Hex', sure = true, uses = 1, inflicts = { name = 'cut', harm = 3 }, rider = { inflicts = 'stunned' } }]";
    let hardy = one(&format!("moves = [{BOLT}], rules = [{{ on = 'ends turn', do = 'end worst' }}]"));
    let odds = rounds(3, "", &one(hex), &hardy);
    assert_deals(&odds, 0, 6.0);
    assert_deals(&odds, 1, 20.0);
}

#[test]
fn a_condition_can_end_with_its_sources_wits_or_concentration() {
    let burn = |keys: &str, rules: &str| {
        let burning = format!("{{ name = 'burnt', harm = 3, rules = [{rules}] }}");
        one(&format!("moves = [{{ name = 'Burn', sure = true, uses = 1, {keys} inflicts = {burning} }}]"))
    };
    let stunner = one("moves = [{ name = 'Stun', sure = true, inflicts = 'stunned' }]");
    let fading = "{ on = 'ends turn', if = 'not source able', do = 'end' }";
    assert_deals(&rounds(3, "", &burn("", ""), &stunner), 0, 9.0);
    assert_deals(&rounds(3, "", &burn("", fading), &stunner), 0, 3.0);
    let jeer = "moves = [{ name = 'Jeer', save = 'con 30', rules = [{ on = 'enemy fails save', do = 'end concentration' }] }]";
    assert_deals(&rounds(3, "", &burn("concentration = true,", ""), &one(jeer)), 0, 3.0);
}

#[test]
fn one_who_is_immune_to_surprise_keeps_its_turn() {
    let ambushed = |keys: &str| rounds(1, "surprised = 'party'", &one(&format!("moves = [{BOLT}]{keys}")), &one(""));
    assert_deals(&ambushed(""), 0, 0.0);
    assert_deals(&ambushed(", immune = 'surprised'"), 0, 10.0);
}

#[test]
fn a_repeated_save_can_take_a_toll() {
    let sting = "moves = [{ name = 'Sting', uses = 1, save = 'con 11', inflicts = 'poisoned', until_save = true }]";
    let toll = "{ on = 'enemy fails save', if = ['target has poisoned', 'against poisoned'], makes = { sure = true, damage = 8 } }";
    assert_deals(&rounds(2, "", &one(&format!("{sting}, rules = [{toll}]")), &one("")), 0, 8.0 * (0.25 + 0.125));
}

