//! Rules that end, turn or pass on what is in hand, against figures that are worked out by hand.

use super::assert_near;
use super::rules::{assert_deals, one, rounds};

const BOLT: &str = "{ name = 'Bolt', sure = true, damage = '10 fire' }";
const SWORD: &str = "{ name = 'Sword', to_hit = 0, damage = 10 }";

#[test]
fn an_unresisted_element_still_meets_an_immunity() {
    let flame =
        one(&format!("moves = [{BOLT}], rules = [{{ on = 'strikes', do = 'unresisted fire' }}]"));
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
    let cutter =
        one(&format!("moves = [{{ name = 'Cut', sure = true, uses = 1, inflicts = {wound} }}]"));
    assert_deals(&rounds(3, "", &cutter, &one("")), 0, 9.0);
    assert_deals(
        &rounds(3, "", &cutter, &one("moves = [{ name = 'Mend', aim = 'self', heal = 1 }]")),
        0,
        3.0,
    );
}

#[test]
fn the_worst_condition_ends_first() {
    let hex = "moves = [{ name = 'Hex', sure = true, uses = 1, inflicts = { name = 'cut', harm = 3 }, rider = { inflicts = 'stunned' } }]";
    let hardy =
        one(&format!("moves = [{BOLT}], rules = [{{ on = 'ends turn', do = 'end worst' }}]"));
    let odds = rounds(3, "", &one(hex), &hardy);
    assert_deals(&odds, 0, 6.0);
    assert_deals(&odds, 1, 20.0);
}

#[test]
fn a_condition_can_end_with_its_sources_wits_or_concentration() {
    let burn = |keys: &str, rules: &str| {
        let burning = format!("{{ name = 'burnt', harm = 3, rules = [{rules}] }}");
        one(&format!(
            "moves = [{{ name = 'Burn', sure = true, uses = 1, {keys} inflicts = {burning} }}]"
        ))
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
    let ambushed = |keys: &str| {
        rounds(1, "surprised = 'party'", &one(&format!("moves = [{BOLT}]{keys}")), &one(""))
    };
    assert_deals(&ambushed(""), 0, 0.0);
    assert_deals(&ambushed(", immune = 'surprised'"), 0, 10.0);
}

#[test]
fn a_repeated_save_can_take_a_toll() {
    let sting = "moves = [{ name = 'Sting', uses = 1, save = 'con 11', inflicts = 'poisoned', until_save = true }]";
    let toll = "{ on = 'enemy fails save', if = ['target has poisoned', 'against poisoned'], makes = { sure = true, damage = 8 } }";
    assert_deals(
        &rounds(2, "", &one(&format!("{sting}, rules = [{toll}]")), &one("")),
        0,
        8.0 * (0.25 + 0.125),
    );
}

#[test]
fn a_condition_can_end_as_its_source_falls() {
    let burnt = "{ name = 'burnt', harm = 3, rules = [{ on = 'ends turn', if = 'not source stands', do = 'end' }] }";
    let burn = format!("moves = [{{ name = 'Burn', sure = true, uses = 1, inflicts = {burnt} }}]");
    let burner =
        |health: u32| format!("{}, {}", one(&format!("health = {health}, {burn}")), one(""));
    let striker = one(&format!("target = 'first', moves = [{BOLT}]"));
    assert_deals(&rounds(3, "", &burner(10), &striker), 0, 3.0);
    assert_deals(&rounds(3, "", &burner(40), &striker), 0, 9.0);
}

#[test]
fn a_move_can_be_for_others_only() {
    let healer = |needs: &str| {
        one(&format!("health = 30, moves = [{{ name = 'Mend', aim = 'ally', heal = 10{needs} }}]"))
    };
    let striker = one(&format!("moves = [{BOLT}]"));
    let wins = |needs| rounds(3, "", &striker, &healer(needs)).party_wins.chance();
    assert_eq!(["", ", needs = 'not ally is itself'"].map(wins), [0.0, 1.0]);
}

#[test]
fn a_condition_has_its_say_as_its_bearer_falls() {
    let doom = |harm: &str| {
        let rule = "{ on = 'falls', makes = { aim = 'ally', targets = 'all', damage = 8 } }";
        let doomed = format!("{{ name = 'doomed', {harm} rules = [{rule}] }}");
        format!("{{ name = 'Doom', sure = true, quick = true, uses = 1, inflicts = {doomed} }}")
    };
    let wins = |moves: &str| {
        let foes = format!("{}, {}", one("health = 10"), one("health = 8"));
        let hero = one(&format!("target = 'first', moves = [{moves}]"));
        rounds(1, "", &hero, &foes).party_wins.chance()
    };
    let all = [BOLT.into(), format!("{}, {BOLT}", doom("")), doom("harm = 10,")];
    assert_eq!(all.map(|it| wins(&it)), [0.0, 1.0, 1.0]);
}

#[test]
fn a_cap_spares_only_what_lies_above_it() {
    let capped = one("rules = [{ on = 'takes damage', do = 'at most 3' }]");
    let die = one("moves = [{ name = 'Die', sure = true, damage = '1d4' }]");
    assert_deals(&rounds(1, "", &die, &capped), 0, (1.0 + 2.0 + 3.0 + 3.0) / 4.0);
}
