//! Each action, automatic play, and the order of turns.

use super::{DUMMY, FOE, HERO, battle, damages};
use crate::domain::battle::Battle;
use crate::domain::engine::Action;
use crate::domain::engine::Move::{Attack, Drink, Expose, Guard, Prepare};
use crate::domain::engine::{Branches, Id, Outcome, Weapons};
use crate::domain::model::scenario::Side;

fn legal(battle: &Battle) -> Vec<Action> {
    battle.state().legal_actions(battle.cast().lineup()).collect()
}

fn automatic(party: &str, foes: &str) -> Vec<Action> {
    let battle = battle(party, foes);
    let choose = |chance: &mut _| battle.state().automatic_action(battle.cast().lineup(), chance);
    Branches::new(Weapons::Seen).collect(choose).into_iter().map(|(action, _)| action).collect()
}

#[test]
fn each_action_is_allowed_only_where_the_rules_say() {
    for (actor, foe, other) in [
        ("{ potions = 1 }", DUMMY, None),
        ("{ hit_points_left = 99 }", DUMMY, None),
        ("{ potions = 1, hit_points_left = 99 }", DUMMY, Some(Drink)),
        ("{ class = 'Mage' }", DUMMY, Some(Prepare)),
        ("{ class = 'Mage', spell_prepared = true }", DUMMY, None),
        ("{ class = 'Hunter' }", DUMMY, Some(Expose(FOE))),
        ("{ class = 'Hunter' }", "{}", None),
    ] {
        let expected = [Some(Attack(FOE)), other, Some(Guard)].into_iter().flatten();
        assert_eq!(legal(&battle(actor, foe)), Vec::from_iter(expected), "{actor}");
    }
    assert_eq!(legal(&battle(DUMMY, "{}")), [Attack(FOE)]);
    assert_eq!(battle("{}", DUMMY).play(Some(Attack(HERO))), None);
}

#[test]
fn preparing_turns_the_next_attack_into_a_spell() {
    let mut battle = battle("{ class = 'Mage', actions = 2 }", DUMMY);
    battle.play(Some(Prepare));
    assert_eq!(damages(&battle, FOE), [12]);
}

#[test]
fn an_exposed_creature_stays_vulnerable_to_everyone() {
    let (mut battle, foe) = (battle("{ class = 'Hunter' }, {}", DUMMY), Id(2));
    battle.play(Some(Expose(foe)));
    battle.play_turn();
    assert_eq!(battle.play_turn().unwrap().damage(), 10);
    assert_eq!(legal(&battle), [Attack(foe), Guard]);
    assert_eq!(damages(&battle, foe), Vec::from_iter(6..=16));
}

#[test]
fn a_guard_ends_with_the_next_turn_and_only_an_attack_spends_its_opening() {
    let mut battle = battle("{ potions = 1 }", DUMMY);
    let round = |action| [Some(action), None].map(|choice| battle.play(choice).unwrap().damage());
    let rounds = [Guard, Drink, Attack(FOE), Attack(FOE)].map(round);
    assert_eq!(rounds, [[0, 5], [0, 9], [10, 9], [6, 9]]);
}

#[test]
fn an_avoided_attack_gives_an_opening_too() {
    let mut battle = battle("{ dodge = 95 }", DUMMY);
    battle.play(Some(Guard));
    assert_eq!(battle.play_turn().unwrap().damage(), 0);
    assert_eq!(damages(&battle, FOE), [10]);
}

#[test]
fn a_potion_gives_25_up_to_the_maximum() {
    let mut battle = battle("{ potions = 3, hit_points_left = 60, actions = 3 }", DUMMY);
    for after in [(85, 2), (100, 1)] {
        battle.play(Some(Drink)).unwrap();
        assert_eq!((battle.state()[HERO].hit_points, battle.state()[HERO].potions), after);
    }
}

#[test]
fn standard_play_drinks_then_prepares_then_exposes() {
    for (hero, action) in [
        ("{ class = 'Mage', potions = 1, hit_points_left = 25 }", Drink),
        ("{ class = 'Mage', potions = 1, hit_points_left = 26 }", Prepare),
        ("{ class = 'Hunter', hit_points_left = 1 }", Expose(FOE)),
        ("{ class = 'Mage', potions = 1, hit_points_left = 1, tactic = 'attack' }", Attack(FOE)),
    ] {
        assert_eq!(automatic(hero, DUMMY), [action], "{hero}");
    }
}

#[test]
fn targets_are_the_weakest_the_first_or_any() {
    let foes = "{ hit_points = 1, armor.durability = 9 }, { hit_points = 9, count = 2 }";
    assert_eq!(automatic("{}", foes), [Attack(Id(2))]);
    assert_eq!(automatic("{ target = 'first' }", foes), [Attack(Id(1))]);
    assert_eq!(automatic(DUMMY, foes), [1, 2, 3].map(|id| Attack(Id(id))));
}

#[test]
fn sides_take_turns_with_the_longer_ones_rest_at_the_end() {
    let mut battle = battle("{ actions = 2 }, { count = 2 }", DUMMY);
    let turns = [(); 6].map(|()| battle.play_turn().unwrap());
    assert_eq!(turns.map(|turn| turn.actor()), [0, 0, 3, 1, 2, 0]);
    assert_eq!(turns.map(|turn| turn.round()), [1, 1, 1, 1, 1, 2]);
}

#[test]
fn a_battle_ends_with_the_last_enemy_or_in_a_draw_at_the_limit() {
    for (hit_points, winner) in [(120, Some(Side::Party)), (121, None)] {
        let mut battle = battle("{}", &format!("{{ hit_points = {hit_points}, damage = 0 }}"));
        assert_eq!(battle.play_to_end(), Outcome { winner, rounds: 20 });
        assert_eq!(battle.play_turn(), None);
    }
}
