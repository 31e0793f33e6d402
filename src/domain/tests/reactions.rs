//! Moves that are set off, and the traits and conditions that bend a blow.

use super::{FOE, HERO, battle, creature, hit_points_by_round, play_turns};

const STRIKE: &str = "{ name = 'Strike', to_hit = 50, crit_on = 21, damage = 10 }";

/// The hit points of the hero and of the foe after the hero's first turn.
fn after_a_turn(hero_moves: &str, foe_keys: &str) -> [u32; 2] {
    let mut battle = battle(
        &format!("{{ moves = [{hero_moves}] }}"),
        &format!("{}, {{ hit_points = 999 }}", creature(foe_keys)),
    );
    play_turns(&mut battle, 1);
    [HERO, FOE].map(|id| battle.state()[id].hit_points)
}

#[test]
fn each_trigger_sets_its_move_off_and_no_other() {
    for (trigger, left) in [
        ("start", 97),
        ("attacked", 97),
        ("hit", 97),
        ("enemy turn", 97),
        ("missed", 100),
        ("falls", 100),
        ("turn", 100),
        ("kills", 100),
    ] {
        let thorns = format!(
            "moves = [{{ name = 'Thorns', trigger = '{trigger}', sure = true, damage = 3 }}]"
        );
        assert_eq!(after_a_turn(STRIKE, &thorns), [left, 90], "{trigger}");
    }
}

#[test]
fn a_fall_sets_off_the_fallen_and_then_its_killer() {
    let burst = "moves = [{ name = 'Burst', trigger = 'falls', sure = true, damage = 30 }]";
    let hero = "{ name = 'Slay', sure = true, damage = 100 }, { name = 'Feast', trigger = 'kills', aim = 'self', heal = 5 }";
    assert_eq!(after_a_turn(hero, burst), [75, 0]);
}

#[test]
fn of_the_reactions_that_spend_only_the_first_is_made() {
    let tail = |damage| {
        format!(
            "{{ name = 'T{damage}', trigger = 'enemy turn', spends = 'acts', sure = true, damage = {damage} }}"
        )
    };
    let keys = format!("pools = {{ acts = 3 }}, moves = [{}, {}]", tail(3), tail(20));
    assert_eq!(after_a_turn(STRIKE, &keys), [97, 90]);
}

#[test]
fn a_parry_turns_a_hit_that_it_is_enough_for() {
    let chance_to_hurt = |parry: u32| {
        let foe = creature(&format!(
            "ac = 11, moves = [{{ name = 'Parry', aim = 'self', parry = {parry}, ward = 0 }}]"
        ));
        let battle = battle("{ moves = [{ name = 'A', to_hit = 0, damage = 1 }] }", &foe);
        battle
            .state()
            .forecast(battle.cast().lineup(), super::Action::Own { index: 0, target: FOE })[0]
            .hit_percent
    };
    assert_eq!([2, 20].map(chance_to_hurt), [40, 5]);
}

#[test]
fn some_cling_to_one_hit_point_or_shrug_off_a_save() {
    let slay = |element| format!("{{ name = 'Slay', sure = true, damage = '100 {element}' }}");
    assert_eq!(after_a_turn(&slay("fire"), "relentless = 100")[1], 1);
    assert_eq!(after_a_turn(&slay("fire"), "relentless = 99")[1], 0);
    let stubborn = "{ hit_points = 5, fortitude = true, fortitude_stopped_by = ['radiant'], saves = { con = 50 }, moves = [] }";
    for (element, left) in [("fire", 1), ("radiant", 0)] {
        let hero = format!("{{ moves = [{{ name = 'A', sure = true, damage = '9 {element}' }}] }}");
        assert_eq!(hit_points_by_round(battle(&hero, stubborn), FOE, 1), [left]);
    }
    let hero = "{ moves = [{ name = 'A', save = 'dex 40', damage = 9 }] }";
    assert_eq!(
        hit_points_by_round(battle(hero, &creature("legendary_resistance = 2")), FOE, 3),
        [100, 100, 91]
    );
}

#[test]
fn stacks_multiply_harm_and_a_blow_can_use_a_condition_up() {
    let by_round = |moves: &str| {
        hit_points_by_round(
            battle(&format!("{{ moves = [{moves}] }}"), &creature("name = 'B'")),
            FOE,
            3,
        )
    };
    assert_eq!(
        by_round(
            "{ name = 'A', sure = true, inflicts = { name = 'bleeding', harm = 2, stacks = 2 } }"
        ),
        [98, 94, 90]
    );
    let mark = "{ name = 'A', sure = true, uses = 1, inflicts = { name = 'marked', takes = 200, ends_on = 'damaged' } }";
    assert_eq!(
        by_round(&format!("{mark}, {{ name = 'B', sure = true, damage = 10 }}")),
        [100, 80, 70]
    );
}

#[test]
fn what_concentration_holds_ends_when_the_caster_fails_its_save() {
    let hero = "{ saves = { con = -20 }, moves = [{ name = 'Hex', sure = true, uses = 1, concentration = true, inflicts = 'weakened' }] }";
    let foe = creature("moves = [{ name = 'A', sure = true, damage = 10 }]");
    assert_eq!(hit_points_by_round(battle(hero, &foe), HERO, 2), [95, 85]);
}

#[test]
fn a_blow_that_comes_before_a_move_does_not_hide_what_the_move_gives() {
    let spite = "rules = [{ on = 'enemy starts move', makes = { sure = true, damage = 4 } }]";
    let hero = "{ moves = [{ name = 'Brace', aim = 'self', ward = 6 }] }";
    let battle = battle(hero, &creature(spite));
    let brace = super::Action::Own { index: 0, target: HERO };
    let forecasts = battle.state().forecast(battle.cast().lineup(), brace);
    let told = Vec::from_iter(forecasts.into_iter().map(|it| (it.target, it.ward, it.damage)));
    assert_eq!(told, [(HERO, 6..=6, 0..=0)]);
}
