//! Each sentence of the manual's page on the field, against a figure that is worked out by hand.

use super::rules::{assert_deals, one, rounds};
use super::{assert_near, read};
use crate::analysis::Odds;
use crate::domain::battle::Battle;
use crate::domain::engine::Move;

const CLUB: &str = "moves = [{ name = 'Club', range = 'melee', sure = true, damage = 10 }]";
/// It hits armor class 11 half of the time.
const BOW: &str = "moves = [{ name = 'Bow', range = 'ranged', to_hit = 0, damage = 100 }]";

fn all(each: &[&str]) -> String {
    Vec::from_iter(each.iter().map(|keys| one(keys))).join(", ")
}

#[track_caller]
fn assert_left<const COUNT: usize>(odds: &Odds, first: usize, expected: [f64; COUNT]) {
    for (fate, expected) in odds.combatants[first..].iter().zip(expected) {
        assert_near(fate.hit_points_left, expected, 1e-7, &fate.name);
    }
}

#[test]
fn a_line_holds_until_it_is_outnumbered_or_gone() {
    let struck = |attackers: &str, guard: &str| {
        let party = one(&format!("target = 'last', {attackers}, {CLUB}"));
        let odds = rounds(1, "", &party, &all(&[guard, "rank = 'back'"]));
        100.0 - odds.combatants.last().unwrap().hit_points_left
    };
    assert_eq!(struck("count = 2", ""), 0.0);
    assert_eq!(struck("count = 3", ""), 30.0);
    assert_eq!(struck("count = 3", "holds = 3"), 0.0);
    assert_eq!(struck("count = 1", "holds = 0"), 10.0);
    assert_eq!(struck("count = 1", "flies = true"), 10.0);
    assert_eq!(struck("count = 1", "rank = 'back'"), 10.0);
    assert_eq!(struck("slips = true", ""), 10.0);
}

#[test]
fn only_a_flyer_reaches_one_aloft_and_nobody_is_aloft_indoors() {
    let dealt = |top, keys: &str| {
        let party = all(&[&format!("{keys}{CLUB}"), BOW]);
        rounds(1, top, &party, &one("flies = true, health = 1000")).combatants[0].damage_dealt
    };
    assert_eq!(
        [dealt("", ""), dealt("", "flies = true, "), dealt("indoors = true", "")],
        [0.0, 10.0, 10.0]
    );
}

#[test]
fn a_melee_move_brings_its_maker_down_until_its_next_turn_unless_it_slips() {
    let once = "moves = [{ name = 'Dive', range = 'melee', sure = true, damage = 1, uses = 1 }]";
    for (keys, expected) in [("", 10.0), ("slips = true, ", 0.0)] {
        assert_deals(
            &rounds(3, "", &one(&format!("flies = true, {keys}{once}")), &one(CLUB)),
            1,
            expected,
        );
    }
}

#[test]
fn a_melee_move_takes_its_maker_to_the_front() {
    let party = all(&[&format!("rank = 'back', {CLUB}"), ""]);
    assert_left(
        &rounds(1, "", &party, &one(&format!("target = 'first', {CLUB}"))),
        0,
        [90.0, 100.0],
    );
}

#[test]
fn one_who_loses_its_turns_or_is_prone_or_restrained_comes_down() {
    for (condition, expected) in
        [("stunned", 10.0), ("prone", 10.0), ("restrained", 10.0), ("poisoned", 0.0)]
    {
        let net = format!("moves = [{{ name = 'Net', sure = true, inflicts = '{condition}' }}]");
        assert_deals(&rounds(1, "", &all(&[&net, CLUB]), &one("flies = true")), 1, expected);
    }
}

#[test]
fn a_ranged_attack_is_spoiled_by_an_enemy_who_could_reach_its_maker() {
    let hits = |top, archer: &str, foe: &str| {
        let party = all(&[&format!("{archer}{BOW}"), ""]);
        rounds(1, top, &party, &one(&format!("health = 1000{foe}"))).combatants[0].damage_dealt
    };
    let cases = [
        ("", "", "", 25.0),
        ("", "rank = 'back', ", "", 50.0),
        ("", "rank = 'back', ", ", slips = true", 25.0),
        ("", "flies = true, ", "", 50.0),
        ("", "", ", rank = 'back'", 50.0),
        ("", "", ", flies = true", 50.0),
        ("distance = 1", "", "", 50.0),
        ("distance = 1", "", ", behind_cover = 'half'", 40.0),
        ("distance = 1", "", ", behind_cover = 'three-quarters'", 25.0),
    ];
    for (top, archer, foe, expected) in cases {
        assert_near(hits(top, archer, foe), expected, 1e-7, (top, archer, foe));
    }
}

#[test]
fn cover_helps_a_dex_save_and_no_melee_attack() {
    for (keys, expected) in
        [("save = 'dex 11'", 4.0), ("save = 'con 11'", 5.0), ("range = 'melee', to_hit = 0", 5.0)]
    {
        let hero = one(&format!("moves = [{{ name = 'Try', {keys}, damage = 10 }}]"));
        assert_deals(&rounds(1, "", &hero, &one("behind_cover = 'half'")), 0, expected);
    }
}

#[test]
fn a_move_with_nobody_to_pick_is_passed_over() {
    let both = "moves = [{ name = 'Club', range = 'melee', sure = true, damage = 10 }, { name = 'Dart', sure = true, damage = 1 }]";
    assert_deals(&rounds(3, "distance = 2", &one(both), &one("")), 0, 12.0);
}

#[test]
fn an_area_catches_the_picked_then_its_rank_by_chance_then_the_other() {
    let foes = all(&["", "rank = 'back'", "rank = 'back'", "", ""]);
    let blast = |targets| {
        one(&format!(
            "target = 'first', moves = [{{ name = 'Blast', area = true, targets = {targets}, sure = true, damage = 10 }}]"
        ))
    };
    assert_left(&rounds(1, "", &blast(2), &foes), 1, [90.0, 100.0, 100.0, 95.0, 95.0]);
    assert_left(&rounds(1, "", &blast(4), &foes), 1, [90.0, 95.0, 95.0, 90.0, 90.0]);
}

#[test]
fn an_area_costs_the_down_a_death_save() {
    let down = "health = 50, hit_points_left = 0, death_saves = true, failed_saves = 2";
    for (area, dies) in [(true, 1.0), (false, 0.45)] {
        let foe = one(&format!(
            "moves = [{{ name = 'Blast', area = {area}, targets = 'all', sure = true, damage = 1 }}]"
        ));
        let odds = rounds(1, "first = 'foes'", &all(&[down, ""]), &foe);
        assert_near(odds.anyone_dies.chance(), dies, 1e-9, area);
    }
}

#[test]
fn moves_push_pull_and_swap() {
    let shove = |how| {
        format!(
            "target = 'last', moves = [{{ name = 'Shove', sure = true, reposition = '{how}' }}]"
        )
    };
    let club = format!("target = 'last', {CLUB}");
    assert_left(&rounds(1, "", &all(&[&shove("push"), &club]), &all(&["", ""])), 2, [90.0, 100.0]);
    assert_left(
        &rounds(1, "", &all(&[&shove("pull"), &club]), &all(&["", "rank = 'back'"])),
        2,
        [100.0, 90.0],
    );
    let swap = "rank = 'back', moves = [{ name = 'Swap', aim = 'ally', reposition = 'swap' }]";
    assert_left(
        &rounds(1, "", &all(&[swap, "hit_points_left = 50"]), &one(&club)),
        0,
        [90.0, 50.0],
    );
}

#[test]
fn falling_back_and_breaking_through_leave_the_main_move() {
    let hero = format!("{{ name = 'Bram', hit_points = 100, {CLUB} }}");
    let foes =
        all(&["ac = 1, moves = [{ name = 'Pike', range = 'melee', damage = 7 }]", "rank = 'back'"]);
    let begin = |party: &str| {
        Battle::new(&read(&format!("first = 'party'\nparty = [{party}]\nfoes = [{foes}]")), 1)
    };
    let mut battle = begin(&hero);
    let at = |target| Move::Own { index: 0, target };
    assert_eq!(battle.legal_moves(), [at(1), Move::BreakThrough]);
    battle.play_move(Move::BreakThrough).unwrap();
    assert_eq!((battle.hit_points(0), battle.legal_moves()), (Some(93), vec![at(1), at(2)]));
    let mut battle = begin(&format!("{hero}, {}", one("")));
    battle.play_move(Move::FallBack).unwrap();
    assert_eq!((battle.next_actor(), battle.legal_moves()), (Some(0), vec![at(2)]));
}

#[test]
fn the_surprised_lose_a_round_of_turns_and_reactions() {
    let foe = one(&format!(
        "{CLUB}, rules = [{{ on = 'takes damage', spends = 'reaction', do = 'halve' }}]"
    ));
    let odds = rounds(2, "surprised = 'foes'", &one(CLUB), &foe);
    assert_deals(&odds, 0, 15.0);
    assert_deals(&odds, 1, 10.0);
}

#[test]
fn surprise_can_be_disadvantage_on_initiative() {
    let duelist = one(&format!("health = 10, {CLUB}"));
    let odds = rounds(
        1,
        "first = 'initiative'\nsurprised = 'foes'\nsurprise_rule = 2024",
        &duelist,
        &duelist,
    );
    // The foe is first only if both its dice beat the party's.
    let foe_first: f64 = (0..20).map(|above| f64::from(above * above) / 8000.0).sum();
    assert_near(odds.foes_win.chance(), foe_first, 1e-9, "first");
}

#[test]
fn one_who_arrives_late_takes_no_part_and_keeps_its_side_unbeaten() {
    let late = format!("health = 20, arrives = 4, {CLUB}");
    for first in ["first = 'party'", "first = 'foes'"] {
        let odds = rounds(9, first, &one(CLUB), &all(&[&late, "health = 10"]));
        assert_eq!((odds.party_wins.chance(), odds.mean_rounds), (1.0, 5.0));
        assert_deals(&odds, 1, if first.contains("foes") { 20.0 } else { 10.0 });
    }
    let odds = rounds(
        9,
        "first = 'initiative'",
        &one(&format!("arrives = 3, {CLUB}")),
        &one("arrives = 2, health = 10"),
    );
    assert_near(odds.mean_rounds, 3.0, 1e-9, "both late");
}

#[test]
fn one_who_flees_survives_and_a_side_with_nobody_left_loses() {
    let coward = one("flees_below = 75");
    let odds =
        rounds(9, &format!("wave = [{{ foes = [{}] }}]", one("health = 10")), &one(CLUB), &coward);
    assert_eq!((odds.party_wins.chance(), odds.mean_rounds), (1.0, 4.0));
    assert_eq!(
        (odds.combatants[1].survives.chance(), odds.combatants[1].hit_points_left),
        (1.0, 70.0)
    );
    let odds = rounds(9, "", &coward, &one(CLUB));
    assert_eq!([odds.foes_win, odds.anyone_dies].map(|it| it.chance()), [1.0, 0.0]);
}

#[test]
fn the_foes_hold_while_their_leader_stands() {
    let won_in = |morale: &str, target: &str| {
        let foes = all(&["health = 10, leads = true", "count = 3, health = 10"]);
        let odds = rounds(9, morale, &one(&format!("target = '{target}', {CLUB}")), &foes);
        (odds.party_wins.chance() * odds.mean_rounds).round()
    };
    assert_eq!([won_in("", "first"), won_in("morale = 75", "first")], [1.0, 3.0]);
    assert_eq!([won_in("", "last"), won_in("morale = 25", "last")], [4.0, 4.0]);
}

#[test]
fn the_foes_leave_when_their_morale_breaks() {
    let odds =
        rounds(9, "morale = 50", &one(CLUB), &one("count = 4, health = 10, target = 'first'"));
    assert_near(odds.party_wins.chance() * odds.mean_rounds, 2.0, 1e-9, "won in round 2");
    assert_near(
        odds.combatants[1..].iter().map(|it| it.survives.chance()).sum(),
        2.0,
        1e-9,
        "left",
    );
}

#[test]
fn a_battle_can_start_in_the_middle() {
    let breath = "name = 'Drake', hit_points_left = 20, spent = { Breath = 1 }, moves = [\
        { name = 'Breath', sure = true, damage = 50, recharge = 6 }, { name = 'Bite', sure = true, damage = 1 }]";
    let hero =
        one(&format!("name = 'Bram', {CLUB}, conditions = [{{ name = 'stunned', turns = 1 }}]"));
    let odds =
        rounds(9, "order = ['Bram', 'Drake']\nturn = 'Drake'\nround = 3", &hero, &one(breath));
    // The drake acts in rounds 3, 4 and 5, and falls in round 6.
    assert_near(odds.party_wins.chance(), 35.0 / 36.0, 1e-9, "two breaths");
    assert_near(odds.mean_rounds, 6.0 - 1.0 / 36.0, 1e-9, "rounds");
    assert_deals(&odds, 1, 3.0 + 49.0 * 2.0 / 6.0);
}
