//! What is built through the public library is what a file would state.

use skirmish::{
    Aim, Armor, Class, Condition, CreatureSpec, Edge, EndsOn, Family, MoveBuilder, MoveSpec,
    OddsOptions, Player, Property, Rest, Rule, Scenario, Side, Trigger,
};

const DAY: &str = r#"
first = "initiative"
class = [{ name = "Monk", damage = 4, damage_vs_vulnerable = 7, spell = 9, exposes = true }]
family = [{ name = "Ghost", types = ["Shade"], weaknesses = ["Salt"], weapon = "Chain" }]
property = [{ name = "Mist", cover = 20 }]
condition = [{ name = "hexed", attacks = "disadvantage", harm = "2 fire", bonus = "-1d4", stacks = 2, ends_on = "damaged" }]
move = [{ name = "Kick", sure = true, damage = 1, drain = 50 }]

[[party]]
name = "Mira"
class = "Warden"
hit_points = 24
ac = 16
saves = { wis = 5 }
pools = { slots = 3 }
death_saves = true
moves = [
  { name = "Mend", quick = true, aim = "ally", when = "ally down", spends = "slots", cost = 2, heal = "1d4+3", cures = "hexed" },
  { name = "Blast", targets = "all", save = "dex 13", on_save = "half", damage = ["2d6 fire", "1 cold"], recharge = 5 },
  { name = "Duck", parry = 2, uses = 1 },
]

[[party]]
name = "Ash"
class = "Monk"
hit_points = 9
armor = { type = "robe", durability = 5, properties = ["Mist"] }
moves = [{ like = "Attack", when = "2+ enemies" }]

[[foes]]
name = "Ghoul"
creature = "Other"
health = "5d8"
moves = [
  { name = "Flurry", steps = ["Claws", "Kick"], cooldown = 1 },
  { name = "Claws", to_hit = 4, crit_on = 19, rider = { save = "con 10", inflicts = "hexed", turns = 3, until_save = true } },
]

[[wave]]
rest = "long"
foes = [{ creature = "Ghost" }]
"#;

#[test]
fn a_day_built_in_code_equals_its_file() -> Result<(), Box<dyn std::error::Error>> {
    let hexed = Condition::builder("hexed").attacks(Edge::Disadvantage).harm("2 fire");
    let hexed = hexed.bonus("-1d4").stacks(2).ends_on(EndsOn::Damaged).build()?;
    let mend = MoveSpec::builder("Mend").quick().aim(Aim::Ally).when("ally down");
    let mend = mend.spends("slots", 2).heal("1d4+3").cures(&hexed).build()?;
    let blast = MoveSpec::builder("Blast").targets_all().save_for_half("dex 13");
    let blast = blast.damage("2d6 fire").plus_damage("1 cold").recharge(5).build()?;
    let duck = MoveSpec::builder("Duck").trigger(Trigger::Parry(2)).uses(1).build()?;
    let mut mira = Player::fighting_by("Mira", "Warden", 24, [mend, blast, duck]);
    let traits = mira.traits_mut();
    traits.set_ac(16);
    traits.set_save("wis", 5);
    traits.set_pool("slots", 3);
    traits.death_saves = true;

    let monk = Class::new("Monk", "4".parse()?)?.with_damage_vs_vulnerable("7".parse()?);
    let mut ash = Player::fighting_as("Ash", "Monk", monk.with_spell("9".parse()?).exposing(), 9);
    ash.set_armor(Armor::new("robe", 0, 5, [Property::new("Mist", 20)?]));
    let attack = MoveSpec::named("attack").unwrap().to_builder().when("2+ enemies").build()?;
    ash.traits_mut().set_moves([attack]);

    let claws = MoveSpec::builder("Claws").to_hit(4).crit_on(19);
    let claws =
        claws.rider(|it| it.save("con 10").inflicts(hexed).turns(3).until_save()).build()?;
    let kick = MoveSpec::builder("Kick").sure().damage("1").drain(50).build()?;
    let flurry = MoveSpec::builder("Flurry").steps([&claws, &kick]).cooldown(1).build()?;
    let ghost = Family::new("Ghost", &["Shade"], &["Salt"], "Chain")?;
    let day = Scenario::builder()
        .by_initiative()
        .add(Side::Party, mira)
        .add(Side::Party, ash)
        .add(Side::Foes, CreatureSpec::fighting_by("Ghoul", "5d8".parse()?, [flurry, claws]))
        .wave(Rest::Long, [CreatureSpec::new(ghost)])
        .build()?;
    assert_eq!(day, Scenario::from_toml(DAY)?);
    assert_eq!(day, Scenario::from_toml(&day.to_toml())?);
    Ok(())
}

#[test]
fn a_mistake_in_code_is_named_when_the_thing_is_built() {
    let bite = || MoveSpec::builder("Bite");
    let attack = MoveSpec::named("Attack").unwrap();
    let mistakes: [(MoveBuilder, &str); 7] = [
        (bite().damage("lots").to_hit(99), "damage must be dice"),
        (bite().crit_on(19), "crit_on has no meaning without to_hit"),
        (bite().when("self belwo 5%"), "\"self below 5%\""),
        (bite().inflicts(Condition::named("prone").unwrap()).until_save(), "a save to repeat"),
        (bite().rider(|it| it.heal("2")), "rider can only have"),
        (bite().steps([&attack]).sure(), "one with steps"),
        (attack.to_builder().uses(1), "basic move"),
    ];
    for (builder, words) in mistakes {
        let message = builder.build().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert!(Condition::builder("slow").takes(1001).build().is_err());
    assert!(Family::new("Ghost", &[], &["Salt"], "Chain").is_err());
    assert!(Family::new("other", &["Shade"], &["Salt"], "Chain").is_err());
    assert!(Class::new(" ", "1".parse().unwrap()).is_err() && Property::new("Mist", 101).is_err());
    let broke = Player::fighting_by("Ash", "Monk", 9, [bite().spends("ki", 1).build().unwrap()]);
    let fight = Scenario::builder().add(Side::Party, broke).add(Side::Foes, Player::default());
    assert!(fight.build().unwrap_err().to_string().contains("not one of its pools"));
}

#[test]
fn a_balance_has_the_odds_of_the_scenario_varied_so() {
    let (duel, options) = (Scenario::bundled("dragon-duel").unwrap(), OddsOptions::default());
    assert!(duel.paths().contains(&"Dragon.health".into()));
    let found = duel.balance("dragon.health", 0.75, &options).unwrap();
    let odds = duel.varied("Dragon.health", found.value).unwrap().odds();
    assert!((odds.party_wins.chance() - found.party_wins.chance()).abs() < 1e-12);
    assert_eq!(found.value, 60);
    assert!(duel.balance("Dragon.health", 60.0, &options).is_err());
    assert!(duel.sweep("Dragon.health", 0..=9, 1, &options).is_err());
}

#[test]
fn rules_and_the_field_in_code_are_those_of_a_file() -> Result<(), Box<dyn std::error::Error>> {
    let frost = MoveSpec::builder("Aura").sure().damage("1d6 cold").build()?;
    let hold = Rule::builder("", "faces damage").key("do", "resist fire, resist cold").build()?;
    let imp = CreatureSpec::other("Imp", 3, "1".parse()?);
    let bolt = MoveSpec::builder("Bolt").key("spell_level", 1).key("range", "ranged").to_hit(5);
    let bolt = bolt.damage("2d6").key("grows.damage", "1d6").summons(imp, 2);
    let bolt = bolt.inflicts(Condition::builder("rime").key("grounds", true).rule(hold).build()?);
    let mut wren =
        Player::fighting_by("Wren", "Rimecaller", 9, [bolt.key("until", "next turn").build()?]);
    let traits = wren.traits_mut().set("slots", "2, 1")?.set("rank", "back")?;
    traits
        .add_rule(Rule::builder("Aura", "enemy starts turn").key("uses", 2).makes(frost).build()?);
    let day = Scenario::builder().add(Side::Party, wren).add(Side::Foes, Player::default());
    let day = day.key("surprised", "foes")?.wave(Rest::None, [Player::default()]);
    let file = r#"
        surprised = "foes"
        foes = [{}]
        wave = [{ distance = 2, foes = [{}] }]
        [[party]]
        name = "Wren"
        class = "Rimecaller"
        hit_points = 9
        slots = [2, 1]
        rank = "back"
        rules = [{ name = "Aura", on = "enemy starts turn", uses = 2, makes = { sure = true, damage = "1d6 cold" } }]
        [[party.moves]]
        name = "Bolt"
        spell_level = 1
        range = "ranged"
        to_hit = 5
        damage = "2d6"
        grows.damage = "1d6"
        summons = { name = "Imp", creature = "Other", health = 3, damage = 1 }
        summons_count = 2
        inflicts = { name = "rime", grounds = true, rules = { on = "faces damage", do = ["resist fire", "resist cold"] } }
        until = "next turn"
    "#;
    assert_eq!(day.wave_key("distance", 2)?.build()?, Scenario::from_toml(file)?);
    let slip = MoveSpec::builder("Bite").key("rnage", "melee").build().unwrap_err();
    assert!(slip.to_string().ends_with("did you mean \"range\"?"), "{slip}");
    assert!(Rule::builder("Dodge", "hits").key("do", "halve").build().is_err());
    Ok(())
}
