//! Grips, worsening conditions, wounds that do not heal, and what resists them.

use super::{FOE, HERO, battle, creature, hit_points_by_round, play_turns};
use crate::domain::engine::{Branches, Weapons, play};

/// The percent chance that the foe has each of two conditions after some turns of both sides.
fn chances(hero_move: &str, foe_keys: &str, turns: usize, names: [&str; 2]) -> [u32; 2] {
    let hero = format!("{{ moves = [{{ name = 'A', uses = 1, {hero_move} }}] }}");
    let battle = battle(&hero, &creature(foe_keys));
    let lineup = battle.cast().lineup();
    let ways = Branches::new(Weapons::Seen).collect(|chance| {
        let mut state = battle.state().clone();
        for _ in 0..turns {
            play(lineup, &mut state, None, chance, &mut ());
            while state.clock().phase.is_within_turn() {
                play(lineup, &mut state, None, chance, &mut ());
            }
        }
        state[FOE].conditions
    });
    names.map(|name| {
        let bit = lineup.tables().conditions.iter().position(|it| it.row.name() == name);
        let has = ways.iter().filter(|(set, _)| bit.is_some_and(|bit| set >> bit & 1 == 1));
        (has.map(|(_, chance)| chance).sum::<f64>() * 100.0).round() as u32
    })
}

const BOTH: [&str; 2] = ["poisoned", "stunned"];
const VENOM: &str = "save = 'con 11', inflicts = 'poisoned'";

#[test]
fn a_save_that_fails_by_five_inflicts_the_worse_condition() {
    let venom = format!("{VENOM}, on_failing_by_5 = 'stunned'");
    assert_eq!(chances(&venom, "ac = 1", 1, BOTH), [20, 30]);
}

#[test]
fn a_second_failure_inflicts_the_worse_condition_for_good() {
    let venom = format!("{VENOM}, until_save = true, on_second_failure = 'stunned'");
    assert_eq!(chances(&venom, "ac = 1", 1, BOTH), [50, 0]);
    assert_eq!(chances(&venom, "ac = 1", 2, BOTH), [0, 25]);
    assert_eq!(chances(&venom, "ac = 1", 4, BOTH), [0, 25]);
}

#[test]
fn resisting_a_condition_is_advantage_against_it_and_no_other() {
    assert_eq!(chances(VENOM, "resists = ['poisoned']", 1, BOTH)[0], 25);
    assert_eq!(chances(VENOM, "resists = ['stunned']", 1, BOTH)[0], 50);
}

#[test]
fn an_escape_has_no_first_save() {
    let grip = "sure = true, inflicts = 'poisoned', escape = 'str 16'";
    assert_eq!([1, 2].map(|turns| chances(grip, "ac = 1", turns, BOTH)[0]), [100, 75]);
}

#[test]
fn a_grip_ends_when_its_maker_falls() {
    let hero = "{ target = 'first', moves = [{ name = 'A', sure = true, damage = 50 }] }";
    let grip = "moves = [{ name = 'B', sure = true, inflicts = 'poisoned', escape = 'str 99' }]";
    let mut battle = battle(hero, &format!("{}, {}", creature(grip), creature("ac = 1")));
    play_turns(&mut battle, 3);
    assert_ne!(battle.state()[HERO].conditions, 0);
    play_turns(&mut battle, 1);
    assert_eq!((battle.state()[FOE].hit_points, battle.state()[HERO].conditions), (0, 0));
}

#[test]
fn what_withers_or_bars_healing_is_not_regained() {
    let after = |keys: &str| {
        let hero = format!("{{ moves = [{{ name = 'A', sure = true, damage = 10, {keys} }}] }}");
        hit_points_by_round(battle(&hero, &creature("regeneration = 50")), FOE, 2)
    };
    assert_eq!(after("withers = false"), [100, 100]);
    assert_eq!(after("withers = true"), [90, 80]);
    assert_eq!(after("withers = 'con 1'"), [100, 100]);
    assert_eq!(after("withers = 'con 99'"), [90, 80]);
    assert_eq!(after("inflicts = { name = 'rotting', no_healing = true }"), [90, 80]);
}

#[test]
fn magic_weapons_overcome_only_what_yields_to_them() {
    let lost = |magic: bool, foe: &str| {
        let blow = "{ name = 'A', sure = true, damage = ['10 slashing', '4 fire'] }";
        let hero = format!("{{ magic_weapons = {magic}, moves = [{blow}] }}");
        100 - hit_points_by_round(battle(&hero, &creature(foe)), FOE, 1)[0]
    };
    let hide = "immune = ['slashing'], resists = ['fire'], yields_to_magic = ['slashing']";
    assert_eq!(
        [lost(false, hide), lost(true, hide), lost(true, "immune = ['slashing']")],
        [2, 12, 4]
    );
}
