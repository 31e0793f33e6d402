//! Moves and conditions, where no dice are rolled.

use super::{FOE, HERO, battle, creature, hit_points_by_round, play_turns};
use crate::domain::battle::Battle;
use crate::domain::engine::{Action, Id, Life};
use crate::domain::model::scenario::Scenario;

/// The health that a foe with `keys` loses in each round to a hero with `moves`.
fn losses(moves: &str, keys: &str, rounds: u32) -> Vec<u32> {
    let battle =
        battle(&format!("{{ pools = {{ mana = 3 }}, moves = [{moves}] }}"), &creature(keys));
    let left = [vec![100], hit_points_by_round(battle, FOE, rounds)].concat();
    left.windows(2).map(|pair| pair[0].saturating_sub(pair[1])).collect()
}

#[test]
fn each_part_is_halved_by_a_save_and_a_resistance_and_then_doubled_once() {
    let blast =
        "{ name = 'Blast', save = 'dex 1', on_save = 'half', damage = ['11 fire', '7 cold'] }";
    for (keys, loss) in [
        ("name = 'A'", 5 + 3),
        ("resists = ['Fire']", 2 + 3),
        ("immune = ['fire'], vulnerable_to = ['fire', 'cold']", 6),
        ("resists = ['cold'], vulnerable_to = ['cold']", 5 + 2),
        ("soak = 3", 5),
    ] {
        assert_eq!(losses(blast, keys, 1), [loss], "{keys}");
    }
}

#[test]
fn uses_pools_and_cooldowns_say_in_which_rounds_a_move_is_made() {
    for (limit, rounds) in [
        ("uses = 2", [9, 9, 0, 0, 0]),
        ("spends = 'mana', cost = 2", [9, 0, 0, 0, 0]),
        ("cooldown = 1", [9, 0, 9, 0, 9]),
        ("cooldown = 2, ready_in = 1", [0, 9, 0, 0, 9]),
        ("when = 'target below 100%'", [0; 5]),
    ] {
        assert_eq!(
            losses(&format!("{{ name = 'A', sure = true, damage = 9, {limit} }}"), "name = 'B'", 5),
            rounds,
            "{limit}"
        );
    }
}

#[test]
fn a_condition_counts_its_bearers_turns_but_not_the_one_in_which_it_took_it() {
    let strike = "{ name = 'Strike', sure = true, damage = 10 }";
    let on = |aim: &str, name: &str| {
        format!(
            "{{ name = 'A', quick = true, uses = 1, {aim}, inflicts = '{name}', turns = 2 }}, {strike}"
        )
    };
    assert_eq!(losses(&on("sure = true", "staggered"), "name = 'B'", 4), [15, 15, 10, 10]);
    assert_eq!(losses(&on("aim = 'self'", "weakened"), "name = 'B'", 4), [5, 5, 5, 10]);
    assert_eq!(losses(&on("aim = 'self'", "stunned"), "name = 'B'", 4), [0, 0, 0, 10]);
    assert_eq!(losses(&on("sure = true", "staggered"), "immune = ['staggered']", 2), [10, 10]);
}

#[test]
fn regeneration_is_stopped_for_one_turn_by_its_element() {
    let moves = "{ name = 'A', sure = true, damage = '9 fire', cooldown = 1 }, { name = 'B', sure = true, damage = 9 }";
    assert_eq!(
        losses(moves, "regeneration = 4, regeneration_stopped_by = ['fire']", 4),
        [9, 5, 9, 5]
    );
}

#[test]
fn a_ward_comes_before_armor_and_a_drain_counts_only_hit_points() {
    let hero =
        "{ armor.durability = 3, moves = [{ name = 'Shell', aim = 'self', ward = 4, uses = 1 }] }";
    let mut battle = battle(
        hero,
        "{ hit_points_left = 50, moves = [{ name = 'Leech', sure = true, damage = 12, drain = 50 }] }",
    );
    play_turns(&mut battle, 2);
    let (hero, foe) = (battle.state()[HERO], battle.state()[FOE]);
    assert_eq!((hero.ward, hero.durability, hero.hit_points, foe.hit_points), (0, 0, 95, 52));
}

#[test]
fn further_targets_wrap_round_and_steps_pick_anew_only_when_their_target_falls() {
    let foes = "{ hit_points = 9, moves = [] }, { hit_points = 8, moves = [] }, { hit_points = 5, moves = [] }";
    for (moves, left) in [
        ("{ name = 'A', sure = true, damage = 3, targets = 2 }", [6, 8, 2]),
        (
            "{ name = 'B', steps = ['A', 'A', 'A'] }, { name = 'A', sure = true, damage = 3 }",
            [9, 5, 0],
        ),
    ] {
        let mut battle = battle(&format!("{{ moves = [{moves}] }}"), foes);
        play_turns(&mut battle, 1);
        assert_eq!([1, 2, 3].map(|id| battle.state()[Id(id)].hit_points), left);
    }
}

#[test]
fn a_taunt_binds_the_pick() {
    let taunter = "{ moves = [{ name = 'Jeer', aim = 'self', inflicts = 'taunting' }] }";
    let mut battle = battle(&format!("{taunter}, {{ hit_points = 5 }}"), "{}");
    play_turns(&mut battle, 1);
    assert!(
        battle
            .state()
            .legal_actions(battle.cast().lineup())
            .eq([Action::Attack(HERO), Action::Guard])
    );
    assert_eq!(battle.play_turn().unwrap().target(), Some(0));
}

#[test]
fn one_with_death_saves_is_down_unless_the_rest_of_the_blow_is_its_maximum() {
    for (damage, life) in [(19, Life::Down), (20, Life::Dead)] {
        let foe = creature(&format!(
            "target = 'first', moves = [{{ name = 'A', sure = true, damage = {damage} }}]"
        ));
        let mut battle = battle("{ hit_points = 10, death_saves = true }, {}", &foe);
        play_turns(&mut battle, 2);
        assert_eq!(battle.state()[HERO].life, life);
        assert!(battle.state().anyone_dropped(battle.cast().lineup()));
    }
}

#[test]
fn a_quick_move_leaves_the_main_move_to_choose_and_nothing_else() {
    let mut battle = battle(
        "{ moves = [{ name = 'A', quick = true, sure = true, damage = 1 }] }",
        &creature("name = 'B'"),
    );
    let legal =
        |battle: &Battle| Vec::from_iter(battle.state().legal_actions(battle.cast().lineup()));
    let quick = Action::Own { index: 0, target: FOE };
    assert_eq!(legal(&battle), [quick, Action::Wait]);
    battle.play(Some(quick));
    assert_eq!(legal(&battle), [Action::Wait]);
}

#[test]
fn each_rest_gives_back_what_it_should() {
    for (rest, hit_points, uses_left) in
        [("none", 10, [0, 0]), ("short", 30, [1, 0]), ("long", 41, [1, 1])]
    {
        let text = format!(
            "first = 'party'\n[[party]]\nhit_points = 41\nhit_points_left = 10\nregains = ['A']\n\
             moves = [{{ name = 'A', quick = true, sure = true, damage = 1, uses = 1 }}, \
             {{ name = 'B', sure = true, damage = 99, uses = 1 }}]\n\
             [[foes]]\n[[wave]]\nrest = '{rest}'\n[[wave.foes]]"
        );
        let mut battle = Battle::new(&Scenario::from_toml(&text).unwrap(), 1);
        play_turns(&mut battle, 2);
        let (lineup, state) = (battle.cast().lineup(), battle.state());
        let uses = [0, 1]
            .map(|slot| state.counter(lineup, HERO, lineup[HERO].own_move(slot).uses.unwrap()));
        assert_eq!(
            (state.wave(), state.round(), state[HERO].hit_points, uses),
            (1, 2, hit_points, uses_left)
        );
    }
}
