//! What the tactics that weigh are said to do.

use super::rules::{assert_deals, one, rounds};
use super::{assert_near, read};
use crate::analysis::Odds;
use crate::domain::battle::Battle;
use crate::domain::tactics::Reason;

fn hits(name: &str, damage: &str, keys: &str) -> String {
    format!("{{ name = '{name}', sure = true, damage = '{damage}'{keys} }}")
}

fn with(tactic: &str, keys: &str, moves: &[&str]) -> String {
    one(&format!("tactic = '{tactic}', {keys}moves = [{}]", moves.join(", ")))
}

fn striker(keys: &str, damage: &str) -> String {
    with("standard", keys, &[&hits("Blow", damage, ", range = 'melee'")])
}

fn lost(odds: &Odds, first: usize) -> Vec<f64> {
    odds.combatants[first..].iter().map(|it| (100.0 - it.hit_points_left).round()).collect()
}

#[test]
fn the_sensible_go_for_what_is_dangerous_in_whatever_order_it_is_listed() {
    let hero = with("sensible", "health = 500, ", &[&hits("Bolt", "10", "")]);
    let (mage, thug) = (striker("", "20"), striker("", "2"));
    assert_eq!(lost(&rounds(2, "", &hero, &format!("{mage}, {thug}")), 1), [20.0, 0.0]);
    assert_eq!(lost(&rounds(2, "", &hero, &format!("{thug}, {mage}")), 1), [0.0, 20.0]);
    let frail = striker("hit_points_left = 10, ", "5");
    assert_eq!(lost(&rounds(1, "", &hero, &format!("{mage}, {frail}")), 1), [0.0, 100.0]);
}

#[test]
fn the_sensible_never_strike_the_immune_while_they_have_a_choice() {
    let (sword, torch) = (hits("Sword", "20 slashing", ""), hits("Torch", "2 fire", ""));
    let wolf = striker("immune = 'slashing', ", "9");
    assert_deals(&rounds(3, "", &with("sensible", "", &[&sword, &torch]), &wolf), 0, 6.0);
    let foes = format!("{wolf}, {}", striker("", "1"));
    assert_eq!(lost(&rounds(2, "", &with("sensible", "", &[&sword]), &foes), 1), [0.0, 40.0]);
}

#[test]
fn an_area_is_kept_for_a_crowd() {
    let blast = hits("Blast", "8", ", area = true, targets = 4, uses = 1");
    let mage = with("sensible", "", &[&blast, &hits("Dart", "10", "")]);
    assert_deals(&rounds(1, "", &mage, &striker("", "1")), 0, 10.0);
    assert_deals(&rounds(1, "", &mage, &striker("count = 3, ", "1")), 0, 24.0);
}

#[test]
fn healing_goes_to_who_needs_it() {
    let cleric = with(
        "sensible",
        "",
        &["{ name = 'Mend', aim = 'ally', heal = 10 }", &hits("Mace", "5", "")],
    );
    for (left, dealt) in [(95, 5.0), (0, 0.0)] {
        let friend = striker(&format!("death_saves = true, hit_points_left = {left}, "), "15");
        assert_deals(&rounds(1, "", &format!("{cleric}, {friend}"), &striker("", "9")), 0, dealt);
    }
}

#[test]
fn concentration_that_works_is_kept_up() {
    let hold = "{ name = 'Hold', sure = true, inflicts = 'incapacitated', concentration = true }";
    let naga = with("sensible", "saves = { con = 50 }, ", &[hold, &hits("Bite", "10", "")]);
    let odds = rounds(4, "", &naga, &striker("count = 2, ", "20"));
    assert_deals(&odds, 0, 30.0);
}

#[test]
fn a_buff_is_worth_a_quick_move_by_what_rules_make_of_it() {
    let rage =
        "{ name = 'Rage', quick = true, uses = 1, aim = 'self', inflicts = { name = 'raging' } }";
    let rules = "rules = [{ on = 'strikes', if = 'self has raging', do = 'add 3' }], ";
    assert_deals(
        &rounds(
            2,
            "",
            &with("sensible", rules, &[rage, &hits("Axe", "10", "")]),
            &striker("", "5"),
        ),
        0,
        26.0,
    );
}

#[test]
fn an_archer_falls_back_and_a_flyer_stays_aloft() {
    let bow = "{ name = 'Bow', range = 'ranged', to_hit = 0, damage = 10 }";
    let party = format!("{}, {}", with("sensible", "", &[bow]), striker("", "1"));
    assert_deals(&rounds(1, "", &party, &striker("", "5")), 0, 5.0);
    let (spit, bite) =
        (hits("Spit", "9", ", range = 'ranged'"), hits("Bite", "10", ", range = 'melee'"));
    let drake = with("sensible", "flies = true, ", &[&bite, &spit]);
    assert_deals(&rounds(3, "", &drake, &striker("", "20")), 1, 0.0);
}

#[test]
fn resources_are_spread_over_the_day_and_spent_in_its_last_wave() {
    let mage = with(
        "sensible",
        "pools = { mana = 3 }, ",
        &[&hits("Blast", "20", ", spends = 'mana'"), &hits("Dart", "5", "")],
    );
    let foe = striker("health = 40, ", "1");
    let day = format!("wave = [{{ foes = [{foe}] }}, {{ foes = [{foe}] }}]");
    let mut battle =
        Battle::new(&read(&format!("first = 'party'\n{day}\nparty = [{mage}]\nfoes = [{foe}]")), 1);
    battle.play_to_end();
    let blasts = battle.details_in(0..battle.turn_count()).filter(|it| it.turn.damage() == 20);
    assert_eq!(Vec::from_iter(blasts.map(|it| it.wave)), [0, 1, 2]);
}

#[test]
fn the_ruthless_break_through_to_a_healer_and_finish_off_the_down() {
    let brute = with("ruthless", "health = 500, ", &[&hits("Axe", "30", ", range = 'melee'")]);
    let healer = with(
        "standard",
        "rank = 'back', ",
        &["{ name = 'Mend', aim = 'ally', heal = 3 }", &hits("Sling", "4", "")],
    );
    let odds = rounds(1, "", &brute, &format!("{}, {healer}", striker("", "6")));
    assert_eq!(lost(&odds, 1), [0.0, 27.0]);
    assert_deals(&odds, 1, 12.0);
    let party = format!(
        "{}, {}",
        one("death_saves = true, hit_points_left = 0, passed_saves = 3"),
        one("")
    );
    let axe = "{ name = 'Axe', range = 'melee', damage = 1 }";
    for (tactic, dies) in [("ruthless", 1.0), ("sensible", 0.0)] {
        let odds = rounds(
            3,
            "first = 'foes'",
            &party,
            &with(tactic, "accuracy = 200, actions = 3, ", &[axe]),
        );
        assert_near(odds.anyone_dies.chance(), dies, 1e-9, tactic);
    }
}

#[test]
fn the_careless_strike_whoever_is_at_hand_with_a_good_move() {
    let oaf = with("careless", "", &[&hits("Poke", "1", ""), &hits("Smash", "10", "")]);
    let foes = format!("{}, {}", striker("", "20"), striker("", "1"));
    assert_eq!(lost(&rounds(1, "", &oaf, &foes), 1), [5.0, 5.0]);
}

#[test]
fn a_stated_target_needs_and_never_still_hold() {
    let moves = [
        hits("Shelved", "50", ", when = 'never'"),
        hits("Finisher", "40", ", needs = 'target below 50%'"),
        hits("Bolt", "10", ", when = 'self below 1%'"),
    ];
    let hero = with("sensible", "target = 'last', ", &moves.each_ref().map(String::as_str));
    let foes = format!("{}, {}", striker("", "20"), striker("", "1"));
    assert_eq!(lost(&rounds(1, "", &hero, &foes), 1), [0.0, 10.0]);
}

#[test]
fn a_choice_comes_with_its_reason() {
    let hero = with("sensible", "", &[&hits("Bolt", "10", "")]);
    let scenario = read(&format!(
        "first = 'party'\nparty = [{hero}]\nfoes = [{}]",
        striker("health = 20, ", "1")
    ));
    let mut battle = Battle::new(&scenario, 1);
    battle.play_to_end();
    let reasons = Vec::from_iter(battle.details_in(0..3).map(|it| it.reason));
    assert_eq!(reasons, [Some(Reason::GreatestThreat), None, Some(Reason::CanFell)]);
}

/// One whose next turn is a blow of 40, and whose others are of 2.
fn slammer(keys: &str) -> String {
    with("standard", keys, &[&hits("Slam", "40", ", cooldown = 9"), &hits("Cuff", "2", "")])
}

#[test]
fn the_sensible_guard_against_a_blow_that_they_see_coming_and_only_then() {
    let hero = with("sensible", "health = 30, ", &[&hits("Bolt", "5", ""), "'Guard'"]);
    let odds = rounds(3, "", &hero, &slammer(""));
    assert_deals(&odds, 0, 10.0);
    assert_deals(&odds, 1, 24.0);
}

#[test]
fn a_stun_goes_to_the_next_heavy_blow_unless_it_would_not_take() {
    let daze = "{ name = 'Daze', sure = true, inflicts = 'stunned', turns = 1, uses = 1 }";
    let hero = with("sensible", "", &[daze, &hits("Bolt", "1", "")]);
    let foes = |keys| format!("{}, {}", striker("", "12"), slammer(keys));
    assert_deals(&rounds(1, "first = 'party'", &hero, &foes("")), 2, 0.0);
    let wary = "conditions = [{ name = 'wary' }], ";
    let row = "first = 'party'\ncondition = [{ name = 'wary', \
               rules = [{ on = 'would get', if = 'against stunned', do = 'cancel' }] }]";
    assert_deals(&rounds(1, row, &hero, &foes(wary)), 1, 0.0);
}

#[test]
fn the_target_back_is_the_first_at_the_back_or_else_the_last() {
    let archer = with("standard", "target = 'back', ", &[&hits("Arrow", "10", "")]);
    let [front, back] = ["", "rank = 'back', "].map(|keys| striker(keys, "1"));
    let lost_of = |foes: [&str; 3]| lost(&rounds(1, "", &archer, &foes.join(", ")), 1);
    assert_eq!(lost_of([&front, &back, &back]), [0.0, 10.0, 0.0]);
    assert_eq!(lost_of([&front, &front, &front]), [0.0, 0.0, 10.0]);
}

#[test]
fn the_sensible_know_their_moves_against_foes_who_may_lose_heart() {
    let rule = "rules = [{ on = 'starts turn', makes = { aim = 'self', ward = 1 } }], ";
    let hero = with("sensible", rule, &[&hits("Tap", "1", ""), &hits("Bolt", "10", "")]);
    assert_deals(&rounds(1, "morale = 50", &hero, &striker("count = 4, ", "1")), 0, 10.0);
}

#[test]
fn the_sensible_break_off_a_readied_blow() {
    let lost_to = |ends: &str, answer: &str| {
        let rule = format!("rules = [{{ {ends}, do = 'end' }}]");
        let ready = format!(
            "{{ name = 'Ready', trigger = 'start', aim = 'self', inflicts = {{ name = 'ready', {rule} }} }}"
        );
        let slam = hits("Slam", "40", ", needs = 'self has ready'");
        let giant = with("standard", "", &[&ready, &slam, &hits("Poke", "1", "")]);
        let hero = with("sensible", "", &[&hits("Bolt", "7", ""), answer]);
        lost(&rounds(1, "", &hero, &giant), 0)[0]
    };
    let trip = hits("Trip", "1", ", inflicts = 'deafened'");
    assert_eq!(lost_to("on = 'would get', if = 'against deafened'", &trip), 1.0);
    assert_eq!(lost_to("on = 'would get', if = 'against prone'", &trip), 40.0);
    assert_eq!(lost_to("on = 'falls'", &hits("Calm", "1", ", cures = 'ready'")), 1.0);
}
