//! Rules, the field and a battle under way, in files.

use super::move_refusals::{assert_refused, warnings};
use super::moves::assert_reads_back;
use super::read_bytes;
use crate::domain::model::moves::Step;
use crate::domain::model::scenario::Side;
use crate::domain::schema::generate::{self, Size};

const EVERY_KIND: &str = r#"
indoors = false
surprised = "foes"
surprise_rule = 2024
distance = 1
morale = "50%"
order = ["Wolf 2", "Ash", "Wolf 1"]
turn = "Ash"
round = 3

[[condition]]
name = "aflame"
rules = [{ on = "ends turn", if = "self has aflame", makes = "Flare" }, { on = "is hurt", do = "end" }]

[[move]]
name = "Call"
summons = "Wolf"
summons_count = 2
aim = "self"
concentration = true

[[move]]
name = "Flare"
sure = true
inflicts = "dazzled"
until = "next turn"

[[condition]]
name = "dazzled"
attacked_from_afar = "advantage"

[[combatant]]
name = "Wolf"
creature = "Other"
health = 11
damage = 3

[[party]]
name = "Ash"
hit_points_left = 0
death_saves = true
failed_saves = 1
rank = "back"
behind_cover = "half"
slots = [2, 1]
regains = ["slot 1", "Smite"]
spent = { "slot 1" = 1, reaction = 1 }
conditions = ["prone", { name = "aflame", turns = 2, source = "Wolf 1", save = "dex 12" }]
rules = [
  { name = "Smite", on = "hits", if = ["melee", "not critical or spell"], uses = 2, spends = "slot 1+", do = "add 2d8 radiant", grows = "1d8" },
  { name = "Cold Aura", on = "enemy starts turn", makes = { sure = true, damage = "1d6 cold" } },
  { on = "is hit", spends = "reaction", makes = "Bolt" },
]
moves = ["Call", { name = "Bolt", spell_level = 1, range = "ranged", to_hit = 5, damage = "2d6 fire", grows = { damage = "1d6" } }]

[[foes]]
use = "Wolf"
count = 2
tactic = "ruthless"
hit_points_left = 4
flees_below = 25

[[wave]]
surprised = "party"

[[wave.foes]]
creature = "Witch"
flies = true
arrives = 2
"#;

#[test]
fn every_kind_of_key_is_read_and_written() {
    let scenario = read_bytes(EVERY_KIND).unwrap().scenario;
    let ash = scenario.members(Side::Party)[0].traits();
    let made = Vec::from_iter(ash.rules.iter().filter_map(|rule| rule.makes.as_ref()));
    assert!(matches!(made[..], [Step::Row(aura), Step::Own(_)] if aura.name() == "Cold Aura"));
    let aflame = &ash.so_far.conditions[1].condition;
    assert!(matches!(&aflame.rules[0].makes, Some(Step::Row(row)) if row.name() == "Flare"));
    assert_eq!(scenario.members(Side::Foes)[0].traits().so_far.hit_points_left, Some(4));
    assert_eq!(scenario.circumstances().morale, Some(50));
    assert_reads_back(&scenario);
}

#[test]
fn a_wrong_key_of_a_rule_is_refused_on_its_line() {
    for (keys, words) in [
        ("on = 'hit'\ndo = 'halve'", "such as \"hits\""),
        ("do = 'halve'\non = 'hits'", "does not count at \"hits\", but at \"takes damage\""),
        ("do = 'halv'\non = 'hits'", "such as \"halve\""),
        ("do = 'half'\non = 'hits'", "such as \"halve\""),
        ("onse = 'turn'", "did you mean \"once\"?"),
        ("damage = 3", "inside the move"),
        ("spends = 'kii'\non = 'hits'\ndo = 'add 1'", "did you mean \"ki\"?"),
        ("if = 'target has pron'\non = 'hits'", "did you mean \"prone\"?"),
        ("makes = 'Atack'\non = 'hits'", "did you mean \"Attack\"?"),
        ("uses = 1\non = 'chooses'\ndo = 'forbid'", "uses has no meaning without"),
        ("instead = 'prone'\non = 'hits'", "fails save"),
        ("do = 'end'\non = 'hits'", "name one"),
        ("on = 'hits'", "without do, makes or instead"),
    ] {
        assert_refused(&format!("[[party]]\npools.ki = 1\n[[party.rules]]\n{keys}"), 4, words);
    }
}

#[test]
fn a_battle_under_way_names_only_what_is_there() {
    assert_refused("surprised = true\n[[party]]", 1, "one of \"party\", \"foes\"");
    assert_refused("turn = 'Frd'\n[[party]]", 1, "did you mean \"Fred\"?");
    assert_refused("order = ['Fred']\n[[party]]", 1, "leaves out \"Zombie\"");
    assert_refused("round = 9\nround_limit = 5\n[[party]]", 1, "at most the round limit");
    assert_refused("[[party]]\nspent = { reacton = 1 }", 2, "did you mean \"reaction\"?");
    assert_refused(
        "[[party]]\nconditions = [{ name = 'prone', source = 'Zombi' }]",
        2,
        "\"Zombie\"?",
    );
    assert_refused(
        "[[party]]\n[[foes]]\nhit_points_left = 9\ncreature = 'Witch'\nhealth = 8",
        3,
        "8",
    );
    assert_refused("[[party]]\nmoves = [{ name = 'A', when = 'critical' }]", 2, "only a rule");
}

#[test]
fn rows_that_hold_each_other_are_refused() {
    let row = |name: &str, next: &str, times| {
        let rule = format!("{{ on = 'fails save', instead = '{next}' }}");
        format!("[[condition]]\nname = '{name}'\nrules = [{}]\n", vec![rule; times].join(", "))
    };
    assert_refused(&(row("a", "b", 1) + &row("b", "a", 1)), 6, "circle");
    assert_refused(&(row("a", "b", 30) + &row("b", "prone", 30)), 1, "at most 1000 values");
}

#[test]
fn any_rules_and_any_field_read_back_equal() {
    let sizes =
        [Size::SmallWithRules, Size::SmallUnderWay, Size::LargeUnderWay].into_iter().cycle();
    (0..60).zip(sizes).for_each(|(seed, size)| assert_reads_back(&generate::scenario(seed, size)));
}

const SWORD: &str = "moves = [{ name = 'Sword', range = 'melee', damage = 3 }]";

#[test]
fn a_key_that_cannot_apply_gets_one_warning_that_names_the_cause() {
    let rule = |keys| format!("[[party]]\nrules = [{{ on = 'hits', {keys} }}]");
    let wolf = format!("[[foes]]\ncreature = 'Witch'\n{SWORD}");
    for (text, words) in [
        ("[[party]]\nholds = 3".into(), "holds does nothing: no enemy has a move with range"),
        (format!("[[party]]\nholds = 3\n{wolf}"), "nobody of its side has rank"),
        ("[[party]]\nslips = true".into(), "it has no move with range"),
        (format!("[[party]]\nslips = true\n{SWORD}"), "no enemy has rank"),
        ("party = [\n{ flies = true }]\nindoors = true".into(), "the battle is indoors"),
        ("party = [\n{ arrives = 6 }]\nround_limit = 5".into(), "a draw after round 5"),
        ("[[party]]\nrank = 'back'".into(), "rank does nothing"),
        ("\ndistance = 2\n[[party]]".into(), "nobody has a move with range"),
        ("\nindoors = true\n[[party]]".into(), "nobody flies"),
        ("\nmorale = 50\n[[party]]".into(), "only one foe"),
        ("\nsurprise_rule = 2014\n[[party]]".into(), "nobody is surprised"),
        ("\nsurprised = 'foes'\nsurprise_rule = 2024\n[[party]]".into(), "only costs initiative"),
        (format!("\ndistance = 5\nround_limit = 5\n[[party]]\n{SWORD}"), "party can never reach"),
        ("[[party]]\nfailed_saves = 1".into(), "does nothing without death_saves"),
        (
            "[[party]]\nmoves = [{ name = 'A', damage = 1, spell_level = 1 }]".into(),
            "no slot of level 1",
        ),
        (
            "[[party]]\nmoves = [{ name = 'A', damage = 1, at_will = true }]".into(),
            "without spell_level",
        ),
        (rule("if = 'target is undaed', do = 'add 1'") + "\nkind = 'undead'", "mean \"undead\"?"),
        (rule("if = 'with finesse', do = 'add 1'"), "no move here has that name or tag"),
        (rule("if = 'not deals radient', do = 'add 1'"), "did you mean \"radiant\"?"),
        ("[[party]]\nmoves = [{ name = 'A', damage = '2 magcal fire' }]".into(), "mean \"fire\"?"),
        (rule("do = 'skip Regeneration'"), "no rule here has that name"),
        (rule("spends = 'slot 1+', do = 'add 1'"), "its owner has no such slot"),
        (rule("if = 'damage 5+', do = 'add 1'"), "never holds at \"hits\""),
        (rule("makes = { heal = 10 }"), "heals an enemy"),
        (rule("makes = { sure = true, damage = 1, grows = { damage = 5 } }"), "has grows"),
    ] {
        let warnings = warnings(&text);
        let is_right = |only: &String| only.contains("line 2: ") && only.contains(words);
        assert!(matches!(&warnings[..], [only] if is_right(only)), "{text}\n{warnings:?}");
    }
    let line = format!(
        "[[party]]\nholds = 1\n{SWORD}\n[[party]]\nrank = 'back'\nbehind_cover = 'half'\n{wolf}\nslips = true"
    );
    assert_eq!(warnings(&line), [""; 0]);
}

#[test]
fn a_rule_that_cannot_do_what_it_seems_to_says_why() {
    for (keys, words) in [
        ("on = 'attacks', if = 'critical', do = 'advantage'", "never holds at \"attacks\""),
        ("on = 'starts turn', if = 'melee', do = 'heal 1'", "never holds at \"starts turn\""),
        ("on = 'is attacked', do = 'ac 5'", "did you mean \"ac +5\"?"),
        ("on = 'would be hit', do = 'bonus 5'", "hits already"),
        ("on = 'faces damage', do = 'resist physical'", "name bludgeoning"),
    ] {
        let warnings = warnings(&format!("[[party]]\nrules = [{{ {keys} }}]\n"));
        assert!(matches!(&warnings[..], [only] if only.contains(words)), "{keys}: {warnings:?}");
    }
}

#[test]
fn a_battle_in_which_nobody_can_reach_anybody_says_so() {
    let text = format!(
        "[[party]]\n{SWORD}\n[[foes]]\ncreature = 'Witch'\nflies = true\nmoves = ['Guard']"
    );
    let [only] = &read_bytes(text).unwrap().warnings[..] else { panic!() };
    let said = "nobody can ever reach anybody: the party has only melee moves, and the other side stays aloft";
    assert!(only.to_string().ends_with(said), "{only}");
}

#[test]
fn rows_that_lie_far_apart_in_a_content_file_name_each_other() {
    let row = |name: &str, keys: &str| format!("[[combatant]]\nname = '{name}'\n{keys}\n");
    let rat = |number| row(&format!("Rat {number}"), "creature = 'Other'\nhealth = 7\ndamage = 1");
    let piper = "use = 'Rat 500'\nmoves = [{ name = 'Pipe', aim = 'self', summons = 'Rat 999' }]";
    let text = row("Piper", piper) + &String::from_iter((0..1_000).map(rat));
    let source = crate::storage::Source::new("rats.toml", text);
    let rows = crate::storage::read::content(&source, &Default::default()).unwrap().content;
    let moves = rows.combatants.get("Piper").unwrap().moves();
    assert_eq!(moves[0].act().unwrap().summons.as_ref().unwrap().creature.name(), "Rat 999");
}
