//! Saving a varied number of a move back into a commented file.

use super::read_bytes;
use crate::analysis::Knob;
use crate::domain::schema::generate::{self, Size};
use crate::storage::{Source, bundled, edit, read};

const DAY: &str = r#"# A day.
[[move]]
name = "Rake" # shared
to_hit = 3
damage = 2

[[party]]
name = "Bram"
AC = 16 # with a shield
pools.slots = 2
moves = [
  # His best.
  { name = "Sword", to_hit = 5, cooldown = 1, damage = ["1d8+3 slashing", "1 fire"] },
  "Rake",
]

[[foes]]
name = "Ghoul"
creature = "Other"
health = "5d8"

[[foes.moves]]
name = "Flurry"
steps = ["Rake", "Claws"] # both

[[foes.moves]]
name = "Claws"
to_hit = 4

[foes.moves.rider]
save = "con 10" # low
damage = 1

[[wave]]
[[wave.foes]]
name = "Rat" # small
[wave.foes.armor]
durability = 1

[[wave.foes]]
name = "Troll"
"#;

#[test]
fn a_varied_number_changes_its_own_place_in_the_text_and_no_other() {
    let scenario = read_bytes(DAY).unwrap().scenario;
    let rat = "[[wave.foes]]\nname = \"Rat\" # small\n[wave.foes.armor]\ndurability = 1";
    let no_rat = format!("# {}", rat.replace('\n', "\n# "));
    for (path, value, old, new) in [
        ("Bram.ac", 18, "AC = 16", "AC = 18"),
        ("Bram.dodge", 72, "AC = 16", "dodge = 72"),
        ("Bram.pools.slots", 5, "slots = 2", "slots = 5"),
        ("Bram.saves.con", 2, "\"Rake\",\n]", "\"Rake\",\n]\nsaves = { con = 2 }"),
        ("Bram.Sword.damage.2", 4, "1 fire", "4 fire"),
        ("Bram.Sword.cooldown", 0, "cooldown = 1", "cooldown = 0"),
        ("Bram.Sword.uses", 2, "fire\"] }", "fire\"], uses = 2 }"),
        ("Bram.Rake.to_hit", 9, "  \"Rake\",", "  { like = \"Rake\", to_hit = 9 },"),
        ("Ghoul.Rake.damage", 6, "[\"Rake\"", "[{ like = \"Rake\", damage = 6 }"),
        ("Ghoul.Claws.rider.save", 13, "con 10", "con 13"),
        ("Ghoul.Claws.recharge", 5, "to_hit = 4", "to_hit = 4\nrecharge = 5"),
        ("Ghoul.health.bonus", 4, "5d8", "5d8+4"),
        ("Ghoul.ac", 12, "\"5d8\"", "\"5d8\"\nac = 12"),
        ("Troll.count", 3, "\"Troll\"", "\"Troll\"\ncount = 3"),
        ("Rat.count", 0, rat, &no_rat),
    ] {
        let wanted = scenario.varied(path, value).unwrap();
        let edited = edit::revise(&Source::new("", DAY), &wanted, bundled::content());
        assert_eq!(edited.map(|it| it.text), Ok(DAY.replacen(old, new, 1)), "{path}");
    }
}

#[test]
fn every_knob_of_generated_scenarios_can_be_saved() {
    for seed in 0..2 {
        let scenario = generate::scenario(seed, Size::SmallWithRules);
        let source = Source::new("", scenario.to_toml());
        for knob in Knob::all(&scenario) {
            let (low, high) = knob.legal_range(&scenario).into_inner();
            let wanted = knob.apply(&scenario, 1.clamp(low, high)).unwrap();
            let edited = edit::revise(&source, &wanted, bundled::content());
            assert!(edited.is_ok(), "{}\n{}", knob.path(&scenario), source.text);
        }
    }
}

#[test]
fn the_added_moves_and_conditions_in_use_are_embedded() {
    let added = "condition = [{ name = 'burning', harm = 2 }, { name = 'idle' }]\n\
                 move = [{ name = 'Blaze', steps = ['Spark'] }, { name = 'Unused' },\n\
                 { name = 'Spark', inflicts = 'burning' }]";
    let mut base = bundled::content().clone();
    base.extend(&read::content(&Source::new("", added), &base).unwrap().content);
    let text = "# Hi\n[[party]]\nmoves = [{ like = 'blaze', name = 'Mine' }]\n[[foes]]\n";
    let scenario = read::scenario(&Source::new("", text), &base).unwrap().scenario;
    let saved = edit::revise(&Source::new("", text), &scenario, &base).unwrap().text;
    assert!(saved.starts_with(text) && !saved.contains("idle") && !saved.contains("Unused"));
    assert_eq!(read_bytes(saved).unwrap().scenario, scenario);
}

#[test]
fn a_move_set_is_spelt_out_when_one_of_its_moves_changes() {
    let text = "move = [{ name = 'Zap', to_hit = 1, damage = 2, spends = 'ki', cooldown = 1 }]\n\
                move_set = [{ name = 'Spark', suits = 'Wizard', moves = ['Zap', 'Guard'], pools.ki = 2 }]\n\
                [[foes]]\n[[party]]\nname = 'Ash'\nmove_set = 'Spark' # mine\n";
    let wanted = read_bytes(text).unwrap().scenario.varied("Ash.Zap.to_hit", 4).unwrap();
    let saved = edit::revise(&Source::new("", text), &wanted, bundled::content()).unwrap().text;
    let ending = "moves = [{ like = \"Zap\", to_hit = 4 }, \"Guard\"] # mine\npools = { ki = 2 }\n";
    assert!(saved.ends_with(ending), "{saved}");
}
