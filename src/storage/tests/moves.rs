//! Moves, conditions and waves in files.

use std::fs;

use super::read_bytes;
use crate::domain::model::content::Content;
use crate::domain::model::moves::{Check, MoveKind, MoveSpec, OnSave, Step};
use crate::domain::model::scenario::{Scenario, Side};
use crate::storage::{Source, bundled, read, write};

const FOE: &str = "\n[[foes]]\ncreature = 'Zombie'";

fn scenario(text: &str) -> Scenario {
    read_bytes(format!("{text}{FOE}")).unwrap().scenario
}

fn moves_of(scenario: &Scenario) -> Vec<MoveSpec> {
    scenario.members(Side::Party)[0].moves().into_owned()
}

pub fn assert_reads_back(scenario: &Scenario) {
    for base in [bundled::content(), &Content::default()] {
        let text = write::scenario(scenario, base);
        let read = read::scenario(&Source::new("", &text), base).map(|file| file.scenario);
        assert_eq!(read.as_ref(), Ok(scenario), "{text}");
    }
}

#[test]
fn every_case_opens_without_a_warning_and_reads_back_equal() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/moves")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let cases = Vec::from_iter(paths.filter(|path| path.extension().unwrap() == "toml"));
    assert!(cases.len() >= 10);
    for path in cases {
        let file = read_bytes(fs::read(&path).unwrap()).unwrap();
        assert_eq!(file.warnings, [], "{path:?}");
        assert_reads_back(&file.scenario);
    }
}

#[test]
fn a_d20_fight_is_written_as_a_person_would() {
    let file = read_bytes(include_str!("../../../tests/cases/moves/ghoul.toml")).unwrap();
    let expected = r#"version = 3
first = "initiative"
round_limit = 20

[[party]]
name = "Bram"
class = "Fighter"
hit_points = 20
ac = 16
initiative = 1
saves = { con = 4 }
moves = [
  { name = "Second Wind", quick = true, aim = "self", heal = "1d10+2", when = "self below 50%", uses = 1 },
  { name = "Longsword", to_hit = 5, damage = "1d8+3 slashing" },
]

[[foes]]
name = "Ghoul"
creature = "Other"
health = 22
ac = 12
initiative = 2
moves = [
  { name = "Claws", to_hit = 4, damage = "2d4+2 slashing", rider = { save = "con 10", inflicts = "paralyzed", until_save = true } },
]
"#;
    assert_eq!(file.scenario.to_toml(), expected);
}

#[test]
fn like_replaces_only_the_keys_that_it_states() {
    let scenario = scenario(
        "[[move]]\nname = 'Greater Blast'\nlike = 'Blast'\ndamage = 9\n\
         [[move]]\nname = 'Blast'\nsave = 'dex 12'\non_save = 'half'\ndamage = 4\nuses = 2\n\
         [[party]]\nmoves = [{ like = 'greater blast', save = 'con 15' }, \
         { like = 'Blast', to_hit = 3 }]",
    );
    let [greater, aimed] = &moves_of(&scenario)[..] else { panic!() };
    let Check::Save(save) = &greater.act().unwrap().check else { panic!() };
    assert_eq!((save.to_string(), save.on_save), ("con 15".into(), OnSave::Half));
    assert_eq!(greater.act().unwrap().damage[0].to_string(), "9");
    assert_eq!((greater.name(), greater.limits.uses), ("Greater Blast", Some(2)));
    assert_eq!(aimed.act().unwrap().check, Check::ToHit { bonus: 3, crit_on: 20 });
}

#[test]
fn a_step_means_its_owners_move_before_a_row() {
    let scenario = scenario(
        "move = [{ name = 'Flurry', steps = ['Jab', 'Kick', 'attack'] }, \
         { name = 'Jab', damage = 1 }, { name = 'Kick', damage = 2 }]\n\
         [[party]]\nmoves = ['Flurry', { name = 'Jab', damage = 7 }]",
    );
    let own = moves_of(&scenario);
    let made = own[0].steps_among(&own);
    assert_eq!(made[0], &own[1]);
    assert_eq!([made[1].name(), made[2].name()], ["Kick", "Attack"]);
    assert!(matches!(&own[0].kind, MoveKind::Steps(steps) if steps[0] == Step::Own("Jab".into())));
    assert_reads_back(&scenario);
}

#[test]
fn two_meanings_of_one_name_both_survive() {
    let scenario = scenario(
        "[[class]]\nname = 'Cleric'\ndamage = 4\n\
         [[party]]\nclass = 'Cleric'\nsaves = { 'Dex' = 1 }\nmoves = [\
         { name = 'Sting', inflicts = { name = 'poisoned', harm = '2 poison' } }, \
         { name = 'Sting', inflicts = 'poisoned', cures = 'prone' }]\n\
         [[party]]\nclass = 'Cleric'\nfights_as = false\nmoves = []",
    );
    assert_eq!(scenario.conditions().len(), 2);
    assert_reads_back(&scenario);
}

#[test]
fn a_files_condition_replaces_the_one_that_a_known_move_inflicts() {
    let rows = Source::new("", "[[move]]\nname = 'Trip'\ninflicts = 'prone'");
    let mut base = bundled::content().clone();
    base.extend(&read::content(&rows, &base).unwrap().content);
    let text =
        format!("[[condition]]\nname = 'prone'\ntakes = 200\n[[party]]\nmoves = 'Trip'{FOE}");
    let file = read::scenario(&Source::new("", text), &base).unwrap();
    assert_eq!(file.scenario.conditions()[0].takes, 200);
}

#[test]
fn two_full_sides_that_share_the_most_moves_save_and_reopen() {
    let row = |number| {
        let keys = "to_hit = 4\ndamage = ['1d6 fire', '2 cold']\ninflicts = 'prone'\nturns = 2";
        format!("[[move]]\nname = 'm{number}'\n{keys}\n")
    };
    let steps = vec!["'m1'"; 16].join(", ");
    let names = String::from_iter((1..31).map(|number| format!("'m{number}', ")));
    let mut text = String::from_iter((0..31).map(row));
    text += &format!("[[move]]\nname = 'Flurry'\nsteps = [{steps}]\n");
    for (side, uses) in
        ["party", "foes"].into_iter().flat_map(|side| (0..100).map(move |n| (side, n)))
    {
        text +=
            &format!("[[{side}]]\nmoves = [{{ like = 'm0', uses = {uses} }}, {names}'Flurry']\n");
    }
    let scenario = read_bytes(text).unwrap().scenario;
    assert_eq!(read_bytes(scenario.to_toml()).unwrap().scenario, scenario);
}
