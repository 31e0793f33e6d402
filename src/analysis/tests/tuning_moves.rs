//! Knobs that reach into moves, whole sides and later waves.

use crate::analysis::Knob;
use crate::domain::model::scenario::Scenario;

const DAY: &str = "
[[move]]
name = 'Rake'
to_hit = 3
damage = 2
[[party]]
name = 'Bram'
hit_points = 20
ac = 16
pools = { slots = 2 }
slots = [4, 3]
rules = [{ name = 'Smite', on = 'hits', uses = 7, do = 'add 2d8+1' }]
moves = [
  { name = 'Second Wind', aim = 'self', uses = 1, when = 'self below 50%', heal = '1d10+2' },
  { name = 'Sword', to_hit = 5, damage = ['1d8+3 slashing', '1 fire'], spends = 'slots' },
]
[[party]]
name = 'Wren'
hit_points = 12
[[foes]]
name = 'Ghoul'
creature = 'Other'
health = '5d8'
[[foes.moves]]
name = 'Claws'
to_hit = 4
rider = { save = 'con 10', inflicts = 'paralyzed', turns = 2 }
[[foes.moves]]
name = 'Flurry'
steps = ['Rake', 'Rake']
[[wave]]
foes = [{ name = 'Rat', creature = 'Other', health = 3, damage = 'd4' }, { name = 'Troll', count = 2 }]
";

fn day(edits: &[(&str, &str)]) -> Scenario {
    let edit = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    };
    Scenario::from_toml(&edits.iter().fold(DAY.to_owned(), edit)).unwrap()
}

const RAT: &str = "{ name = 'Rat', creature = 'Other', health = 3, damage = 'd4' },";

#[test]
fn a_knob_does_what_the_same_edit_by_hand_does() {
    let scenario = day(&[]);
    for (path, value, edit) in [
        ("Ghoul.Claws.to_hit", 7, ("to_hit = 4", "to_hit = 7")),
        ("ghoul.moves.1.rider.save", 14, ("con 10", "con 14")),
        ("Claws.rider.turns", 5, ("turns = 2", "turns = 5")),
        ("Ghoul.Claws.cooldown", 2, ("to_hit = 4", "to_hit = 4\ncooldown = 2")),
        ("Ghoul.Rake.damage", 9, ("damage = 2", "damage = 9")),
        ("Ghoul.health.bonus", -3, ("5d8", "5d8-3")),
        ("Ghoul.health", 30, ("'5d8'", "30")),
        ("Bram.Sword.damage.bonus", 0, ("1d8+3", "1d8")),
        ("Bram.Sword.damage.2", 4, ("1 fire", "4 fire")),
        ("Bram.Second Wind.heal.bonus", 6, ("1d10+2", "1d10+6")),
        ("Bram.second_wind.uses", 0, ("uses = 1", "uses = 0")),
        ("Bram.second_wind.when.below", 25, ("50%", "25%")),
        ("Bram.pools.slots", 9, ("slots = 2", "slots = 9")),
        ("Bram.slots.2", 1, ("[4, 3]", "[4, 1]")),
        ("Bram.Smite.do.bonus", 4, ("2d8+1", "2d8+4")),
        ("Bram.rules.1.uses", 2, ("uses = 7", "uses = 2")),
        ("Ghoul.arrives", 3, ("'5d8'", "'5d8'\narrives = 3")),
        ("Ghoul.hit_points_left", 3, ("'5d8'", "'5d8'\nhit_points_left = 3")),
        ("distance", 2, ("\n", "distance = 2\n")),
        ("Bram.ac", 19, ("ac = 16", "ac = 19")),
        ("Bram.saves.con", 3, ("ac = 16", "ac = 16\nsaves.con = 3")),
        ("Bram.initiative", -1, ("ac = 16", "ac = 16\ninitiative = -1")),
        ("Troll.regeneration", 3, ("count = 2", "count = 2, regeneration = 3")),
        ("wave.2.foes.2.count", 4, ("count = 2", "count = 4")),
        ("Rat.count", 0, (RAT, "")),
    ] {
        let knob = Knob::find(&scenario, path).unwrap();
        assert_eq!(knob.apply(&scenario, value), Ok(day(&[edit])), "{path}");
    }
}

#[test]
fn a_side_is_set_before_any_one_of_it_and_an_entry_is_taken_out_last() {
    let scenario = day(&[]);
    let knob = |path| Knob::find(&scenario, path).unwrap();
    let party = knob("party.*.hit_points");
    assert_eq!((party.value(&scenario), party.anchor(&scenario)), (None, 16));
    assert_eq!(party.apply(&scenario, 7), Ok(day(&[("= 20", "= 7"), ("= 12", "= 7")])));
    let both = Knob::apply_all(&scenario, &[(knob("Wren.hit_points"), 9), (party, 7)]);
    assert_eq!(both, Ok(day(&[("= 20", "= 7"), ("= 12", "= 9")])));
    let both = Knob::apply_all(&scenario, &[(knob("Rat.count"), 0), (knob("Troll.count"), 5)]);
    assert_eq!(both, Ok(day(&[(RAT, ""), ("count = 2", "count = 5")])));
    assert_eq!(knob("Ghoul.count").legal_range(&scenario), 1..=100);
    assert_eq!(knob("Rat.count").legal_range(&scenario), 0..=98);
}

#[test]
fn a_path_that_falls_short_points_to_the_numbers_within() {
    let scenario = day(&[]);
    for (typed, ending) in [
        ("Rat.damage", "Vary what is added to them:\n  Rat.damage.bonus"),
        ("Bram.Sword.damage", "them:\n  Bram.Sword.damage.bonus"),
        ("Ghoul.to_hit", "could mean:\n  Ghoul.Claws.to_hit\n  Ghoul.Rake.to_hit"),
        ("Ghoul.damage", "could mean:\n  Ghoul.Rake.damage"),
        ("Ghoul.Clwas.to_hit", "could mean:\n  Ghoul.Claws.to_hit"),
        ("Ghoul.Claws.bite", "\n  Ghoul.Claws.rider.save\n  Ghoul.Claws.rider.turns"),
    ] {
        let message = Knob::find(&scenario, typed).unwrap_err().to_string();
        assert!(message.ends_with(ending), "{message}");
    }
    let message = Knob::find(&scenario, "Rat.potions").unwrap_err().to_string();
    assert!(message.contains("could mean:\n  Rat.health\n"), "{message}");
}

#[test]
fn only_the_numbers_that_play_a_part_are_offered() {
    let scenario = day(&[]);
    let offered = Vec::from_iter(Knob::all(&scenario).into_iter().map(|it| it.path(&scenario)));
    for path in ["Bram.ac", "Wren.saves.con", "Ghoul.Claws.rider.save", "party.*.hit_points"] {
        assert!(offered.contains(&path.into()), "{path}");
    }
    for path in ["Bram.dodge", "Bram.potions", "Bram.initiative", "Ghoul.Claws.cooldown"] {
        assert!(!offered.contains(&path.into()) && Knob::find(&scenario, path).is_ok(), "{path}");
    }
}
