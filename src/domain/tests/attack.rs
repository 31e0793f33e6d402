//! The seven steps of an attack.

use super::{DUMMY, FOE, HERO, attacks, battle, damages, percent};
use crate::domain::engine::{Action, WeaponPosition};

const ZOMBIE: &str = "{ creature = 'Zombie', type = 'Parasite', weakness = 'Fire', size = 5, \
                      attack_strength = 2, weapon_strength = 3, health = 500 }";

#[test]
fn the_chance_to_avoid_is_cover_plus_dodge_less_accuracy_within_0_to_95() {
    let robe = "armor_class = 40, properties = ['Invisibility', 'Flight', 'FLIGHT']";
    for (attacker, target, chance) in [
        ("{}", format!("{{ armor = {{ {robe}, durability = 1 }} }}"), 65),
        ("{}", format!("{{ dodge = 7, armor = {{ {robe} }} }}"), 7),
        ("{ accuracy = 25 }", "{ dodge = 75 }".into(), 50),
        ("{ accuracy = 25 }", "{ dodge = 5 }".into(), 0),
        ("{}", "{ dodge = 200 }".into(), 95),
        ("{}", "{ creature = 'Witch', size = 1, dodge = 2 }".into(), 22),
        ("{ class = 'Mage', spell_prepared = true }", "{ dodge = 200 }".into(), 0),
    ] {
        assert_eq!(percent(&battle(attacker, &target), FOE, |it| it.avoided), chance, "{target}");
    }
}

#[test]
fn a_heros_base_depends_on_its_class_its_spell_and_its_target() {
    let (unready, ready) = ("{ class = 'Mage' }", "{ class = 'Mage', spell_prepared = true }");
    for (attacker, target, damage) in [
        ("{}", "{}", 6..=6),
        ("{}", unready, 10..=10),
        ("{}", ready, 6..=6),
        (unready, unready, 3..=3),
        (ready, "{}", 12..=12),
        ("{ class = 'Hunter' }", "{}", 3..=8),
        ("{ class = 'Hunter' }", unready, 6..=16),
        ("{ damage = '1d4-2' }", unready, 0..=2),
        ("{ class = 'Mage', spell_prepared = true, damage = 1 }", "{}", 12..=12),
    ] {
        assert_eq!(damages(&battle(attacker, target), FOE), Vec::from_iter(damage), "{attacker}");
    }
}

#[test]
fn a_creature_uses_its_weapon_when_it_is_raised_and_tosses_again() {
    let mut battle = battle(ZOMBIE, "{ hit_points = 1000, class = 'Mage', tactic = 'attack' }");
    let mut seen = Vec::new();
    while battle.outcome().is_none() {
        let is_raised = battle.state()[HERO].weapon == WeaponPosition::Raised;
        assert_eq!(damages(&battle, FOE), [if is_raised { 18 } else { 6 }]);
        assert_eq!(percent(&battle, FOE, |it| it.next_weapon == WeaponPosition::Raised), 50);
        seen.push(is_raised);
        battle.play_turn();
        battle.play_turn();
    }
    assert!(seen.contains(&true) && seen.contains(&false));
}

#[test]
fn a_creature_with_its_own_dice_tosses_no_coin() {
    let battle = battle("{ creature = 'Witch', damage = 4 }", "{}");
    assert_eq!((attacks(&battle, FOE).len(), damages(&battle, FOE)), (1, vec![4]));
}

#[test]
fn a_critical_and_a_weakness_each_double() {
    let fiery = battle("{ critical = 10, armor.properties = ['fire'] }", ZOMBIE);
    assert_eq!(damages(&fiery, FOE), [12, 24]);
    assert!(attacks(&fiery, FOE).iter().any(|(_, damage, chance)| (*damage, *chance) == (24, 0.1)));
    assert_eq!(damages(&battle("{ armor.properties = ['Speed'] }", ZOMBIE), FOE), [6]);
}

#[test]
fn a_guard_halves_upward_after_doubling_and_before_soak() {
    for (soak, damage) in [(0, [5, 9]), (2, [3, 7]), (6, [0, 3])] {
        let mut battle = battle(&format!("{{ soak = {soak} }}"), "{ damage = 9, critical = 50 }");
        battle.play(Some(Action::Guard));
        assert_eq!(damages(&battle, HERO), damage);
    }
}

#[test]
fn armor_takes_the_blow_first_and_the_log_keeps_all_of_it() {
    let mut battle = battle("{ actions = 3 }", "{ hit_points = 5, armor.durability = 8 }");
    for left in [(2, 5), (0, 1), (0, 0)] {
        let turn = battle.play_turn().unwrap();
        assert_eq!(
            (turn.damage(), (battle.state()[FOE].durability, battle.state()[FOE].hit_points)),
            (6, left)
        );
    }
}

#[test]
fn a_coin_says_whether_a_spell_stays_prepared() {
    let battle = battle("{ class = 'Mage', spell_prepared = true }", DUMMY);
    assert_eq!(percent(&battle, FOE, |it| it.spell_kept), 50);
}
