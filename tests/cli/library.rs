//! The given rules of fighters, armor and creatures, through the public library alone.

use std::collections::BTreeSet;

use skirmish::{Armor, Creature, Family, Fighter, Player, Roller, Setting, Weapon};

#[test]
fn fighters_describe_themselves_after_their_class() {
    assert_eq!(Fighter::warrior().to_string(), "Fighter is a Warrior");
    assert_eq!(Fighter::wizard().to_string(), "Fighter is a Wizard");
    assert_eq!(Fighter::hunter().to_string(), "Fighter is a Hunter");
    assert_eq!(Player::default().fighter().to_string(), "Fighter is a Warrior");
}

#[test]
fn only_a_wizard_without_a_spell_is_vulnerable() {
    let mut wizard = Fighter::wizard();
    assert!(!Fighter::warrior().is_vulnerable() && !Fighter::hunter().is_vulnerable());
    assert!(wizard.is_vulnerable());
    wizard.prepare_spell();
    assert!(!wizard.is_vulnerable());
}

#[test]
fn warriors_deal_6_or_10_and_wizards_3_or_12() {
    let (warrior, mut wizard) = (Fighter::warrior(), Fighter::wizard());
    assert_eq!(warrior.damage_points(&wizard).fixed(), Some(10));
    assert_eq!(wizard.damage_points(&warrior).fixed(), Some(3));
    wizard.prepare_spell();
    assert_eq!(wizard.damage_points(&warrior).fixed(), Some(12));
    assert_eq!(warrior.damage_points(&wizard).fixed(), Some(6));
}

#[test]
fn the_default_player_is_fred_in_empty_armor() {
    assert_eq!(Player::default(), Player::new("Fred", "Fighter", 100));
    assert_eq!(
        Player::default().to_string(),
        "Player - name = Fred, charClass = Fighter, hitPoints = 100\n\
         Armor - type = , armorClass = 0, durability = 0, specialProperties ="
    );
}

#[test]
fn setters_make_the_same_player_as_constructors() {
    let mut armor = Armor::default();
    armor.set_kind("enhanced robe");
    armor.set_armor_class(40);
    armor.set_durability(200);
    armor.set_properties(["Invisibility"]);
    armor.add_property("Flight");
    let mut sally = Player::default();
    sally.set_name("Sally");
    sally.set_class("Magic User");
    sally.set_hit_points(60);
    sally.set_armor(armor);
    let robe = Armor::new("enhanced robe", 40, 200, ["Invisibility", "Flight"]);
    assert_eq!(sally, Player::new("Sally", "Magic User", 60).with_armor(robe));
    assert_eq!(sally.fighter(), &Fighter::wizard());
    sally.set_class("Bard");
    assert_eq!((sally.class_name(), sally.fighter()), ("Bard", &Fighter::warrior()));
}

#[test]
fn armor_takes_damage_first_and_nothing_falls_below_0() {
    let mut armor = Armor::new("cap", 0, 3, [""; 0]);
    let mut fred = Player::default().with_armor(armor.clone());
    assert_eq!([2, 5].map(|blow| armor.take_damage(blow)), [1, 0]);
    assert_eq!(
        [2, 1, 99, u32::MAX].map(|blow| fred.take_damage(blow).to_string()),
        [
            "You have 1 point of armor left",
            "You have 100 hit points left",
            "You have 1 hit point left",
            "You are dead"
        ]
    );
    assert_eq!(fred.hit_points(), 0);
}

#[test]
fn each_family_has_its_types_weaknesses_and_weapon() {
    for (family, row) in [
        (
            Family::zombie(),
            "Zombie Chemical Radiation Parasite Intelligence Speed Fire Cricket Bat",
        ),
        (
            Family::vampire(),
            "Vampire Sanguinarian Psychic Hybrids Fire Garlic Sunlight Quarterstaff",
        ),
        (Family::monster(), "Monster Werewolves Lamia Dragons Thunder Ice Paralysis Flail"),
        (Family::witch(), "Witch Cosmic Magical Shamanic Salt Vocalization Visual Wand"),
    ] {
        let name = family.name().to_lowercase();
        let weapon = Weapon::for_family_named(&name, &mut Roller::new(1)).unwrap();
        let words = [family.name()].into_iter().chain(family.types()).chain(family.weaknesses());
        assert_eq!(Vec::from_iter(words.chain([weapon.name()])).join(" "), row);
    }
    assert_eq!(Weapon::for_family_named("elf", &mut Roller::new(1)), None);
}

#[test]
fn rolls_cover_their_ranges_and_one_in_ten_is_a_boss_of_strength_3() {
    let mut roller = Roller::new(1);
    let rolled = Vec::from_iter((0..4000).map(|_| Creature::new(Family::witch(), &mut roller)));
    let seen =
        |field: fn(&Creature) -> Option<u32>| BTreeSet::from_iter(rolled.iter().flat_map(field));
    assert_eq!(seen(Creature::tier), (1..=3).collect());
    assert_eq!(seen(Creature::attack_strength), (1..=3).collect());
    assert_eq!(seen(|it| Some(it.weapon()?.strength())), (1..=3).collect());
    assert_eq!(seen(Creature::size), (1..=5).collect());
    assert_eq!(seen(|it| Some(it.health())), (40..=100).collect());
    assert_eq!(seen(|it| it.attack_strength().filter(|_| it.is_boss())), [3].into());
    assert_eq!(BTreeSet::from_iter(rolled.iter().map(Creature::weakness)).len(), 3);
    assert!((325..475).contains(&rolled.iter().filter(|it| it.is_boss()).count()));
}

#[test]
fn a_wrong_value_is_replaced_and_the_caller_is_told() {
    let roller = &mut Roller::new(1);
    let (mut zombie, setting) = Creature::of_kind(Family::zombie(), "Sparkly", roller);
    assert_eq!((setting, zombie.kind()), (Setting::Replaced, Some("Chemical")));
    assert_eq!(zombie.set_weakness("FIRE"), Setting::Accepted);
    assert_eq!(zombie.set_weakness("Cheese"), Setting::Replaced);
    assert_eq!(zombie.weakness(), Some("Intelligence"));
    let weapon = zombie.weapon_mut().unwrap();
    assert_eq!(weapon.set_strength(4, roller), Setting::Replaced);
    assert!((1..=3).contains(&weapon.strength()));

    let (witch, setting) = Creature::with_stats(Family::witch(), 0, false, 6, 0, roller);
    assert_eq!(setting, Setting::Replaced);
    assert!(matches!((witch.attack_strength(), witch.size()), (Some(1..=3), Some(1..=5))));
    assert!((40..=100).contains(&witch.health()));
    let (boss, setting) = Creature::with_stats(Family::witch(), 1, true, 2, 500, roller);
    assert_eq!((setting, boss.attack_strength(), boss.health()), (Setting::Replaced, Some(3), 500));
}

#[test]
fn an_attack_is_strength_times_tier_and_times_the_weapon_if_that_is_used() {
    let roller = &mut Roller::new(1);
    for (kind, bare, armed) in [("Chemical", 2, 6), ("Radiation", 4, 12), ("Parasite", 6, 18)] {
        let (mut zombie, _) = Creature::with_stats(Family::zombie(), 2, false, 3, 50, roller);
        zombie.set_kind(kind);
        zombie.weapon_mut().unwrap().set_strength(3, roller);
        let reports = BTreeSet::from_iter((0..20).map(|_| zombie.attack(roller).to_string()));
        assert!(reports.into_iter().eq([
            format!("It attacks with its weapon, and the hunter loses {armed} health"),
            format!("It attacks without its weapon, and the hunter loses {bare} health"),
        ]));
    }
}

#[test]
fn a_creature_lives_while_it_has_health() {
    let roller = &mut Roller::new(1);
    let (mut witch, _) = Creature::with_stats(Family::witch(), 1, false, 1, 10, roller);
    assert_eq!((witch.take_damage(9), witch.is_alive()), (1, true));
    assert_eq!((witch.take_damage(9), witch.is_alive()), (0, false));
    assert!(witch.to_string().contains("health = 0, life = false\nWeapon - name = Wand"));
    witch.set_alive(true, roller);
    assert!(witch.health() >= 40);
}
