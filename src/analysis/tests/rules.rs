//! Each kind of rule, against a figure that is worked out by hand.

use super::{assert_near, read, solve};
use crate::analysis::Odds;
use crate::domain::battle::Battle;

/// The exact odds of so many rounds, with the party first. Each side is the inside of a TOML list.
pub(super) fn rounds(rounds: u32, top: &str, party: &str, foes: &str) -> Odds {
    let first = if top.contains("first") { "" } else { "first = 'party'" };
    solve(&read(&format!(
        "{first}\nround_limit = {rounds}\n{top}\nparty = [{party}]\nfoes = [{foes}]"
    )))
}

/// One with these keys. It has 100 hit points, armor class 11 and no moves, unless they say otherwise.
pub(super) fn one(keys: &str) -> String {
    let defaults = [("health", "health = 100"), ("moves", "moves = []"), ("ac = ", "ac = 11")];
    let unstated = defaults.iter().filter(|(key, _)| !keys.contains(key)).map(|it| it.1);
    let all = unstated.chain([keys]).filter(|it| !it.is_empty());
    format!("{{ creature = 'Other', {} }}", Vec::from_iter(all).join(", "))
}

#[track_caller]
pub(super) fn assert_deals(odds: &Odds, who: usize, expected: f64) {
    assert_near(odds.combatants[who].damage_dealt, expected, 1e-7, "damage");
}

#[track_caller]
fn assert_duel(turns: u32, attacker: &str, defender: &str, expected: f64) {
    assert_deals(&rounds(turns, "", &one(attacker), &one(defender)), 0, expected);
}

/// It hits on 11 to 19 for 10, and on 20 too.
const SWORD: &str = "{ name = 'Sword', to_hit = 0, damage = '10 slashing', tags = 'weapon' }";
const BOLT: &str = "{ name = 'Bolt', sure = true, damage = '10 fire' }";

fn with(moves: &str, rules: &str) -> String {
    format!("moves = [{moves}], rules = [{rules}]")
}

fn twice(keys: &str) -> String {
    format!("{{ name = 'Twice', steps = ['Sword', 'Sword'] }}, {keys}")
}

#[test]
fn more_damage_on_a_hit_is_once_a_turn_and_doubled_by_a_critical() {
    let rule = "{ on = 'hits', if = 'with weapon', once = 'turn', do = 'add 1d6' }";
    let first_hit = 3.5 * (0.45 + 2.0 * 0.05);
    assert_duel(2, &with(&twice(SWORD), rule), "", 2.0 * (10.0 + first_hit * 1.5));
}

#[test]
fn a_rule_takes_the_lowest_slot_and_grows_with_it() {
    let smite = "{ on = 'hits', spends = 'slot 1+', do = 'add 2', grows = 5 }";
    let sure = "{ name = 'Sword', damage = 1 }";
    assert_duel(
        3,
        &format!("slots = [1, 0, 1], {}", with(sure, smite)),
        "ac = 1",
        3.0 + 2.0 + 12.0,
    );
}

#[test]
fn a_spell_grows_with_its_slot_and_stops_with_the_last() {
    let dart =
        "{ name = 'Dart', spell_level = 1, sure = true, damage = 3, grows = { damage = 2 } }";
    assert_duel(5, &format!("slots = [2, 0, 1], moves = [{dart}]"), "", 3.0 + 3.0 + 7.0);
    assert_duel(5, &format!("moves = [{dart}]"), "", 0.0);
}

#[test]
fn a_step_pays_what_it_spends() {
    let moves = "{ name = 'Both', steps = ['Bolt', 'Smite'] }, \
        { name = 'Smite', when = 'never', spends = 'zeal', sure = true, damage = 1 }";
    assert_duel(5, &format!("pools = {{ zeal = 2 }}, moves = [{moves}, {BOLT}]"), "", 52.0);
}

#[test]
fn a_miss_can_still_graze() {
    let graze = "{ name = 'Graze', on = 'misses', makes = { sure = true, damage = 4 } }";
    assert_duel(1, &with(SWORD, graze), "", 5.0 + 2.0);
}

#[test]
fn a_reaction_halves_one_blow_a_round() {
    let dodge = "rules = [{ on = 'takes damage', spends = 'reaction', do = 'halve' }]";
    let moves = format!("moves = [{{ name = 'Two', steps = ['Bolt', 'Bolt'] }}, {BOLT}]");
    assert_duel(2, &moves, dodge, 30.0);
}

#[test]
fn a_shield_is_raised_only_where_it_helps_and_lasts_until_the_next_turn() {
    let shield = "rules = [{ name = 'Shield', on = 'would be hit', uses = 1, do = 'ac +5', makes = \
        { aim = 'self', until = 'next turn', inflicts = { name = 'shielded', dodge = 25 } } }]";
    // It is raised against 11 to 15. The second blow lands on 16 or more whether it is up or not.
    assert_duel(1, &format!("moves = [{}]", twice(SWORD)), shield, 2.5 + 2.5);
    let raised = 1.0 - 0.75 * 0.75;
    let later = raised * 10.0 + (1.0 - raised) * 5.0;
    assert_duel(2, &format!("moves = [{}]", twice(SWORD)), shield, 5.0 + later);
}

#[test]
fn a_condition_resists_while_it_lasts() {
    let rage = "moves = [{ name = 'Rage', aim = 'self', uses = 1, turns = 1, inflicts = \
        { name = 'raging', rules = [{ on = 'faces damage', do = 'resist fire' }] } }]";
    assert_duel(3, &format!("moves = [{BOLT}]"), rage, 10.0 + 5.0 + 10.0);
}

#[test]
fn an_extra_action_is_a_second_main_move() {
    assert_duel(2, &with(BOLT, "{ on = 'has acted', uses = 1, do = 'act again' }"), "", 30.0);
    assert_duel(2, &with(BOLT, "{ on = 'has acted', do = 'act again' }"), "", 40.0);
}

#[test]
fn a_quick_spell_leaves_only_cantrips() {
    let moves = "{ name = 'Word', quick = true, uses = 1, spell_level = 1, sure = true, damage = 1 }, \
        { name = 'Blast', at_will = true, spell_level = 3, sure = true, damage = 30 }, \
        { name = 'Spark', spell_level = 0, sure = true, damage = 5 }";
    let rule = "{ on = 'chooses', if = ['after quick spell', 'spell 1+'], do = 'forbid' }";
    assert_duel(2, &with(moves, rule), "", 1.0 + 5.0 + 30.0);
}

#[test]
fn healing_spends_only_what_the_wounds_take() {
    let hands = "hit_points_left = 97, pools = { grace = 5 }, moves = [{ name = 'Hands', aim = 'ally', \
        heal = 1, spends = 'grace', grows = { heal = 1 } }]";
    let odds = rounds(2, "", &one(hands), &one(&format!("moves = [{BOLT}]")));
    assert_near(odds.combatants[0].hit_points_left, 97.0 + 3.0 - 10.0 + 2.0 - 10.0, 1e-9, "left");
}

#[test]
fn an_aura_harms_enemies_as_their_turns_start_and_does_not_stack() {
    let aura = "rules = [{ name = 'Chill', on = 'enemy starts turn', makes = { sure = true, damage = 3 } }]";
    let odds = rounds(2, "", &one(&format!("count = 2, {aura}")), &one("count = 2"));
    assert_deals(&odds, 0, 12.0);
    assert_deals(&odds, 1, 0.0);
}

#[test]
fn an_aura_helps_allies_while_its_owner_stands() {
    let breath = "moves = [{ name = 'Breath', save = 'dex 11', damage = 10 }], target = 'first'";
    let aura = "rules = [{ on = 'self or ally saves', do = 'bonus 5' }]";
    for (keys, expected) in [("", 2.5), (", hit_points_left = 0", 5.0)] {
        let foes = format!("{}, {}", one(""), one(&format!("{aura}{keys}")));
        assert_deals(&rounds(1, "", &one(breath), &foes), 0, expected);
    }
}

#[test]
fn a_spell_can_be_cancelled() {
    let blast =
        "slots = [2], moves = [{ name = 'Blast', spell_level = 1, sure = true, damage = 10 }]";
    let counter = "slots = [0, 0, 1], rules = [{ on = 'enemy casts', spends = ['reaction', 'slot 3+'], \
        unless = 'con 6', do = 'cancel' }]";
    assert_duel(3, blast, counter, 7.5 + 10.0);
}

#[test]
fn the_summoned_fight_and_count_in_no_death() {
    let wolf = format!("{{ name = 'Wolf', creature = 'Other', health = 5, moves = [{BOLT}] }}");
    let druid = format!(
        "health = 100, moves = [{{ name = 'Call', aim = 'self', summons = {wolf}, summons_count = 2 }}]"
    );
    let odds = rounds(2, "", &one(&druid), &one(&format!("target = 'weakest', moves = [{BOLT}]")));
    assert_eq!(
        Vec::from_iter(odds.combatants.iter().map(|it| it.damage_dealt)),
        [0.0, 0.0, 10.0, 20.0]
    );
    assert_eq!((odds.anyone_dies.chance(), odds.anyone_drops.chance()), (0.0, 0.0));
}

#[test]
fn one_who_splits_shares_its_hit_points() {
    let ooze =
        "rules = [{ name = 'Split', on = 'is hurt', makes = { aim = 'self', splits = true } }]";
    let odds = rounds(1, "", &one(&format!("moves = [{BOLT}]")), &one(ooze));
    assert_eq!([1, 2].map(|it| odds.combatants[it].hit_points_left), [45.0, 45.0]);
}

#[test]
fn a_rule_sees_a_spent_breath_and_readies_it() {
    let moves = "{ name = 'Breath', sure = true, damage = 30, recharge = 6 }";
    let smoulders = "{ on = 'enemy starts turn', if = 'self is recharging', makes = { sure = true, damage = 6 } }";
    assert_duel(1, &with(moves, smoulders), "", 30.0 + 6.0 * 5.0 / 6.0);
    let rallies = "{ on = 'starts turn', uses = 1, do = 'recharge' }";
    assert_duel(2, &with(moves, rallies), "", 60.0);
}

#[test]
fn a_rule_sees_who_is_surprised() {
    let ambusher = with(BOLT, "{ on = 'strikes', if = 'target is surprised', do = 'add 7' }");
    assert_deals(&rounds(2, "surprised = 'foes'", &one(&ambusher), &one("")), 0, 27.0);
}

#[test]
fn of_two_auras_of_one_name_the_stronger_acts_with_all_its_rows() {
    let row = |deed: &str| format!("{{ name = 'Banner', on = 'ally strikes', do = '{deed}' }}");
    let weak = one(&with("", &row("add 3")));
    let strong = one(&with("", &[row("add 1"), row("add 20")].join(", ")));
    let party = [one(&with(BOLT, "")), weak, strong.clone(), strong].join(", ");
    assert_deals(&rounds(1, "", &party, &one("")), 0, 31.0);
}

#[test]
fn healing_a_chosen_amount_pays_for_no_more_than_the_wound() {
    let hands =
        "{ name = 'Hands', aim = 'self', heal = 1, spends = 'grace', grows = { heal = 1 } }";
    let hero = one(&format!("hit_points_left = 94, pools = {{ grace = 10 }}, moves = [{hands}]"));
    let odds = rounds(2, "", &hero, &one(&with(BOLT, "")));
    assert_eq!(odds.combatants[0].hit_points_left, 84.0);
}

#[test]
fn what_a_spell_goes_on_doing_is_magical() {
    let strike = "{ name = 'Spirits', tags = 'spell', sure = true, damage = 10 }";
    let warded = with("", "{ on = 'takes damage', if = 'magical', do = 'halve' }");
    assert_duel(1, &with(strike, ""), &warded, 5.0);
}

#[test]
fn the_charmed_pick_anyone_but_the_charmer() {
    let charm = "moves = [{ name = 'Charm', sure = true, inflicts = 'charmed' }]";
    let foe = one(&format!("target = 'first', moves = [{BOLT}]"));
    assert_deals(&rounds(2, "", &one(charm), &foe), 1, 0.0);
    let odds = rounds(2, "", &format!("{}, {}", one(charm), one("")), &foe);
    assert_eq!([0, 1].map(|it| odds.combatants[it].hit_points_left), [100.0, 80.0]);
}

#[test]
fn a_shape_has_its_own_moves_until_its_ward_is_gone() {
    let druid = "moves = [{ name = 'Shift', quick = true, uses = 1, aim = 'self', ward = 15, inflicts = \
        { name = 'bear', rules = [{ on = 'chooses', if = 'not with beast', do = 'forbid' }, \
        { on = 'is hurt', if = 'not self is warded', do = 'end' }] } }, \
        { name = 'Staff', sure = true, damage = 1 }, \
        { name = 'Claw', tags = 'beast', needs = 'self has bear', sure = true, damage = 20 }]";
    assert_duel(3, druid, &format!("moves = [{BOLT}]"), 41.0);
}

#[test]
fn a_lair_acts_each_round() {
    let lair = "rules = [{ name = 'Quake', on = 'starts round', if = 'round 2+', makes = { sure = true, damage = 7 } }]";
    assert_duel(3, lair, "", 14.0);
}

#[test]
fn a_result_can_depend_on_the_margin() {
    assert_duel(1, &with(SWORD, "{ on = 'hits', if = 'by 5+', do = 'add 8' }"), "", 5.0 + 2.0);
    let gaze = "moves = [{ name = 'Gaze', save = 'con 11', inflicts = 'restrained', on_failing_by_5 = 'petrified' }]";
    assert_near(rounds(1, "", &one(gaze), &one("")).party_wins.chance(), 0.3, 1e-9, "stone");
}

#[test]
fn rerolls_and_late_bonuses_mend_a_miss() {
    assert_duel(1, &with(SWORD, "{ on = 'would miss', if = 'rolled 1', do = 'reroll' }"), "", 5.25);
    assert_duel(1, &with(SWORD, "{ on = 'would miss', do = 'bonus 1d4' }"), "", 6.25);
}

#[test]
fn evasion_leaves_nothing_or_half() {
    let breath = "moves = [{ name = 'Breath', save = 'dex 11', on_save = 'half', damage = 20 }]";
    assert_duel(1, breath, "rules = [{ on = 'faces damage', if = 'save dex', do = 'evade' }]", 5.0);
}

#[test]
fn stone_is_out_for_the_day_and_is_a_death_unless_it_is_cured() {
    let gaze = one(
        "health = 10, target = 'first', moves = [{ name = 'Gaze', sure = true, uses = 1, inflicts = 'petrified' }]",
    );
    let wave =
        format!("first = 'foes'\nwave = [{{ rest = 'long', foes = [{}] }}]", one("health = 20"));
    let fighter = one(&format!("moves = [{BOLT}]"));
    let odds = rounds(9, &wave, &format!("{fighter}, {fighter}"), &gaze);
    assert_eq!(
        [odds.party_wins, odds.anyone_drops, odds.anyone_dies].map(|it| it.chance()),
        [1.0; 3]
    );
    assert_deals(&odds, 0, 0.0);
    let healer = one(&format!(
        "moves = [{{ name = 'Restore', aim = 'ally', when = 'ally has petrified', cures = 'petrified' }}, {BOLT}]"
    ));
    let odds = rounds(9, &wave, &format!("{fighter}, {healer}"), &gaze);
    assert_eq!([odds.anyone_drops, odds.anyone_dies].map(|it| it.chance()), [1.0, 0.0]);
    assert_eq!(rounds(9, "first = 'foes'", &fighter, &gaze).foes_win.chance(), 1.0);
}

#[test]
fn the_restrained_dodge_badly() {
    let breath = "moves = [{ name = 'Breath', save = 'dex 11', damage = 100 }]";
    assert_duel(1, breath, "conditions = 'restrained'", 75.0);
}

#[test]
fn one_whose_maximum_is_drained_away_dies() {
    let wight = one(
        "target = 'first', moves = [{ name = 'Drain', sure = true, damage = 10, withers = true, uses = 1 }]",
    );
    let party = format!("{}, {}", one("health = 10, death_saves = true"), one(""));
    assert_eq!(rounds(1, "", &party, &wight).anyone_dies.chance(), 1.0);
}

#[test]
fn legendary_resistance_reaches_the_fortitude_save() {
    let slay = one("moves = [{ name = 'Slay', sure = true, damage = 100 }]");
    let zombie = one("fortitude = true, legendary_resistance = 1");
    assert_eq!(
        [1, 2].map(|turns| rounds(turns, "", &slay, &zombie).party_wins.chance()),
        [0.0, 1.0]
    );
}

#[test]
fn harm_is_credited_to_its_source() {
    let rug = "moves = [{ name = 'Smother', sure = true, uses = 1, inflicts = { name = 'smothered', harm = 6 } }]";
    assert_duel(3, rug, "", 18.0);
}

#[test]
fn a_player_is_asked_before_a_rule_spends() {
    let hero = "{ moves = [{ name = 'Sword', damage = 1 }], slots = [1], \
        rules = [{ name = 'Smite', on = 'hits', when = 'never', spends = 'slot 1+', do = 'add 9' }] }";
    let scenario = read(&format!("first = 'party'\nparty = [{hero}]\nfoes = [{}]", one("ac = 1")));
    let dealt = |answers: &[bool]| {
        let mut battle = Battle::new(&scenario, 1);
        let played = battle.play_asking(None, &|_| true, answers);
        played
            .map(|turn| turn.unwrap().damage())
            .map_err(|it| (it.question.level, battle.turn_count()))
    };
    assert_eq!([dealt(&[]), dealt(&[true]), dealt(&[false])], [Err((1, 0)), Ok(10), Ok(1)]);
    assert_eq!(Battle::new(&scenario, 1).play_turn().unwrap().damage(), 1);
}
