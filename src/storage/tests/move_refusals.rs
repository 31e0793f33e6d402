//! What a file with moves is refused for, and warned of.

use super::read_bytes;

const FOE: &str = "\n[[foes]]\ncreature = 'Zombie'\nmoves = [{ name = 'Burn', save = 'dex 9', damage = '1 fire' }]";

#[track_caller]
pub fn assert_refused(text: &str, line: usize, words: &str) {
    let error = read_bytes(format!("{text}{FOE}")).map(drop).unwrap_err();
    assert!(error.line == Some(line) && error.to_string().contains(words), "{text}\n{error}");
}

pub fn warnings(text: &str) -> Vec<String> {
    let file = read_bytes(format!("{text}{FOE}")).unwrap();
    file.warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn a_wrong_key_of_a_move_is_refused_on_its_line() {
    for (keys, words) in [
        ("tohit = 4", "did you mean \"to_hit\"?"),
        ("dc = 13", "save = \"dex 13\""),
        ("to_hit = 51", "from -20 to 50"),
        ("inflicts = 'paralysed'", "did you mean \"paralyzed\"?"),
        ("cures = ['prone', 'blindd']", "did you mean \"blinded\"?"),
        ("when = 'target has stuned'", "did you mean \"stunned\"?"),
        ("when = 'self belwo 50%'", "did you mean \"self below 50%\"?"),
        ("needs = 'raining'", "must be a clause"),
        ("spends = 'slot'", "did you mean \"slots\"?"),
        ("gains = { slot = 1 }", "did you mean \"slots\"?"),
        ("steps = ['zap']", "names \"Zap\" itself"),
        ("steps = ['Atack']", "did you mean \"Attack\"?"),
        ("steps = ['Guard']", "only Attack can be a step"),
        ("steps = []", "cannot be empty"),
        ("like = 'Drnk'", "did you mean \"Drink\"?"),
        ("damage = '1d8 acid + 1d6 fire'", "in a part of its own"),
        ("damage = [1, 1, 1, 1, 1, 1, 1, 1, 1]", "at most 8"),
        ("save = 13", "such as \"dex 13\""),
        ("targets = 'every'", "must be \"all\" or"),
        ("crit_on = 19", "no meaning without to_hit"),
        ("on_save = 'half'", "no meaning without save"),
        ("turns = 2", "no meaning without inflicts"),
        ("cost = 2", "no meaning without spends"),
        ("until_save = true\ninflicts = 'prone'", "without a save to repeat"),
        ("rider = { inflicts = 'prone', until_save = true }\nsave = 'dex 9'", "a save to repeat"),
        ("uses = 100", "from 0 to 99"),
        ("recharge = 7", "from 1 to 6"),
        ("recharge = '4-5'", "from 1 to 6"),
        ("target = 'self'", "aim = \"self\""),
        ("targets = 'ally'", "aim = \"ally\""),
        ("inflicts = 'soggy'", "[[condition]]"),
        ("when = 'self below 30% and target has prone'", "in a list"),
        ("drain = 1001", "from 0 to 1000"),
        ("aim = 'allies'", "choose from enemy, ally, self"),
    ] {
        let text = format!("[[party]]\npools.slots = 1\n[[party.moves]]\nname = 'Zap'\n{keys}");
        assert_refused(&text, 5, words);
    }
}

#[test]
fn of_two_keys_that_exclude_each_other_the_second_is_refused() {
    for keys in [
        "to_hit = 4\nsave = 'dex 13'",
        "sure = true\nto_hit = 4",
        "steps = ['Attack']\ndamage = 3",
        "trigger = 'hit'\nparry = 2",
        "quick = true\nparry = 2",
    ] {
        assert_refused(&format!("[[move]]\nname = 'Zap'\n{keys}"), 4, "cannot both be stated");
    }
    assert_refused("[[party]]\nac = 12\ndodge = 5", 3, "ac and dodge cannot both be stated");
    assert_refused("[[party]]\n[[party.moves]]\nlike = 'Attack'\nuses = 1", 4, "only its when");
}

#[test]
fn a_wrong_key_of_a_combatant_is_refused_on_its_line() {
    let many = |count, item: &str| vec![item; count].join(", ");
    let pools = Vec::from_iter((0..33).map(|number| format!("p{number} = 1"))).join(", ");
    for (keys, words) in [
        ("moves = ['Gaurd']", "did you mean \"Guard\"?"),
        (&format!("moves = [{}]", many(97, "'Guard'")), "at most 96"),
        (&format!("moves = [{{ name = 'A', steps = [{}] }}]", many(17, "'Attack'")), "at most 16"),
        (&format!("pools = {{ {pools} }}"), "at most 32"),
        ("moves = [{ name = 'A', steps = 'B' }, { name = 'B', steps = 'Attack' }]", "of its own"),
        ("moves = ['Attack']\nclass = 'Bard'", "has no Attack"),
        ("moves = ['Attack']\ncreature = 'Other'\nhealth = 5", "no Attack without damage"),
        ("moves = ['Prepare']\ncreature = 'Witch'", "only a hero"),
        ("regains = ['slot']\npools.slots = 1", "did you mean \"slots\"?"),
        ("refreshes = 'mana'", "add pools = { mana = 3 }"),
        ("saves = { dex = 1, 'DEX' = 2 }", "twice"),
        ("saves = ['dex']", "such as { dex = 2, wis = -1 }"),
        ("ac = 42", "from 1 to 41"),
        ("health = '5d'\ncreature = 'Witch'", "a number or dice"),
        ("to_hit = 4", "it goes inside a move"),
    ] {
        assert_refused(&format!("[[party]]\n{keys}"), 2, words);
    }
}

#[test]
fn wrong_rows_and_waves_are_refused() {
    assert_refused("[[move]]\nname = 'attack'", 2, "kept for a basic move");
    assert_refused("[[move]]\nname = 'A'\n[[move]]\nname = 'a'", 3, "twice");
    assert_refused("move = [{ name = 'A', like = 'B' }, { name = 'B', like = 'A' }]", 1, "circle");
    assert_refused("[[condition]]\nname = 'A'\nattacks = 'advantge'", 3, "\"advantage\"?");
    assert_refused("[[condition]]\nname = 'A'\nturns = 2", 3, "the move that inflicts it");
    assert_refused("[[party]]\n[[wave]]\nrest = 'shrot'", 3, "did you mean \"short\"?");
    assert_refused("[[party]]\n[[wave]]", 2, "add a [[wave.foes]] entry");
    assert_refused("[[wave]]\n[[wave.foes]]\ncount = 100\n[[wave.foes]]", 4, "101 combatants");
    let waves = |count| format!("[[party]]\n{}", "[[wave]]\n[[wave.foes]]\n".repeat(count));
    assert_eq!(warnings(&waves(19)), [""; 0]);
    assert_refused(&waves(20), 40, "at most 20 waves");
    let hero = |side, number| {
        format!("[[{side}]]\nmoves = {{ name = 'A', inflicts.name = 'c{number}' }}\n")
    };
    let sides = |count| String::from_iter((0..count).map(|it| hero(["party", "foes"][it % 2], it)));
    assert_eq!(warnings(&sides(128)), [""; 0]);
    assert_refused(&sides(129), 256, "at most 128 different conditions");
}

#[test]
fn the_words_of_a_stat_block_read_as_the_short_ones() {
    let read = |[save, damage, recharge]: [&str; 3]| {
        let text = format!(
            "[[party]]\nsaves.{save} = 2\n[[party.moves]]\nname = 'A'\nsave = '{save} 10'\n\
             damage = '{damage}'\nrecharge = {recharge}\nrider = {{ save = '{save} 9', damage = 1 }}\n\
             inflicts = {{ name = 'ill', fails_saves = '{save}' }}{FOE}"
        );
        read_bytes(text).unwrap().scenario
    };
    assert_eq!(read(["Constitution", "2d4 acid damage", "'5-6'"]), read(["con", "2d4 acid", "5"]));
}

#[test]
fn a_likely_slip_gets_one_warning_on_its_line() {
    for (keys, words) in [
        ("resists = ['fier']", "resists has \"fier\", but the moves here have \"fire\""),
        ("immune = ['acid, cold, and holy']", "write [\"acid\", \"cold\", \"holy\"]"),
        ("immune = ['acid, cold and holy']", "write [\"acid\", \"cold\", \"holy\"]"),
        ("immune = 'slashng'", "did you mean \"slashing\"?"),
        ("saves = { dext = 2 }", "the moves here have \"dex\""),
        ("moves = [{ name = 'A', damage = '2 percing' }]", "did you mean \"piercing\"?"),
        ("moves = [{ name = 'A', spends = 'ki', cost = 3 }]\npools.ki = 2", "ki holds 2"),
        ("moves = [{ name = 'A', steps = 'Attack', when = 'ally down' }]", "no heal of its own"),
        ("moves = [{ name = 'A', aim = 'ally', heal = 1, when = 'ally down' }]", "death_saves"),
        ("moves = [{ name = 'A', damage = 1, when = 'target has prone' }]", "inflicts prone"),
        ("moves = ['Attack', { name = 'A', damage = 9, uses = 1 }]", "list it before \"Attack\""),
        ("moves = ['Prepare', 'Attack']", "has no spell"),
        ("moves = [{ name = 'A', heal = 4 }]", "heals an enemy"),
        ("moves = [{ name = 'A', to_hit = 4 }]", "does nothing"),
        ("moves = [{ name = 'A', rider = { save = 'con 9', on_save = 'half' } }]", "to halve"),
        ("tactic = 'attack'\nmoves = ['Guard']", "no move but Attack"),
        ("class = 'Wizzard'\nmoves = []", "did you mean \"Wizard\"?"),
    ] {
        let warnings = warnings(&format!("[[party]]\n{keys}"));
        let is_right = |only: &String| only.contains("line 2: ") && only.contains(words);
        assert!(matches!(&warnings[..], [only] if is_right(only)), "{keys}\n{warnings:?}");
    }
    for sound in [
        "immune = ['poison', 'poisoned', 'FIRE', 'holy']\nsaves = { dex = 1, will = 2 }",
        "moves = ['Drink', 'Prepare', 'Expose', 'Attack', 'Guard']",
        "moves = ['Attack', { name = 'A', damage = 9, uses = 1, when = 'never' }]",
    ] {
        assert_eq!(warnings(&format!("[[party]]\n{sound}")), [""; 0]);
    }
}
