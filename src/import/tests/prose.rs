//! What each kind of sentence comes to.

use super::{read_with, row};
use crate::import::{Assumptions, Imported, Verdict};

pub const CLAW: &str = "Claw. HIT 1d6 slashing damage.";

pub fn import(traits: &str, actions: &str, assume: &str) -> Imported {
    let text = format!("Gloomkin\nMedium fey, neutral\nAC 12\nHP 30\n{traits}\nActions\n{actions}");
    let text = text.replace("HIT", "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit:");
    let mut assumed = Assumptions::default();
    assume.split_whitespace().for_each(|one| assumed.set(one).unwrap());
    read_with(&text, &assumed).remove(0).unwrap()
}

#[track_caller]
pub fn gives(traits: &str, actions: &str, wanted: &str) {
    let imported = import(traits, actions, "");
    assert!(
        imported.account.is_complete() && row(&imported).contains(wanted),
        "{}",
        row(&imported)
    );
}

#[test]
fn an_attack_may_be_written_short() {
    for head in ["+4 to hit,", "+4 to hit. Hit:", "Melee Weapon Attack: +4 to hit, reach 5 ft.,"] {
        let ladle = format!("Ladle. {head} 1d6+2 bludgeoning damage.");
        gives("", &ladle, "to_hit = 4");
        gives("", &ladle, r#""1d6+2 bludgeoning""#);
    }
}

#[test]
fn a_hit_keeps_its_choices_and_its_riders() {
    for (hit, wanted) in [
        ("4 (1d6 + 1) cold damage plus 2 (1d4) acid damage.", r#"["1d6+1 cold", "1d4 acid"]"#),
        ("1d6 cold damage, or 1d8 cold damage if used with two hands.", r#""1d8 cold", tags"#),
        ("1d6 cold damage in melee or 1d4 cold damage at range.", r#""1d6 cold", tags"#),
        (
            "3 cold damage. It must succeed on a DC 12 Wisdom saving throw or be stunned until the end of its next turn.",
            r#"rider = { save = "wis 12", inflicts = "stunned", turns = 1 }"#,
        ),
        (
            "3 cold damage, and the target has the Restrained condition (escape DC 11).",
            r#"inflicts = "restrained", escape = "str or dex 11""#,
        ),
        (
            "3 cold damage. It must succeed on a DC 12 Constitution saving throw or be poisoned for 1 minute. If the save fails by 5 or more, it is paralyzed as well.",
            r#"turns = 10, on_failing_by_5 = "paralyzed""#,
        ),
        (
            "3 necrotic damage. It must succeed on a DC 9 Constitution saving throw or its hit point maximum is reduced by an amount equal to the damage taken.",
            r#"withers = "con 9""#,
        ),
    ] {
        gives("", &format!("Claw. HIT {hit}"), wanted);
    }
}

#[test]
fn a_multiattack_takes_its_best_option() {
    let attacks =
        format!("{CLAW}\nHorn. HIT 2d6 piercing damage.\nSpit (Recharge 6). HIT 5d6 acid damage.");
    for (text, wanted) in [
        ("makes two melee attacks.", r#"["Horn", "Horn"]"#),
        (
            "makes three attacks: two with its claws and one with its horn.",
            r#"["Claw", "Claw", "Horn"]"#,
        ),
        (
            "makes five Claw attacks or two Horn attacks.",
            r#"["Claw", "Claw", "Claw", "Claw", "Claw"]"#,
        ),
        ("attacks twice with its claws and once with its horn.", r#"["Claw", "Claw", "Horn"]"#),
        ("makes two attacks, only one of which can be with its horn.", r#"["Horn", "Claw"]"#),
        (
            "makes three Claw attacks. It can make one Spit in place of two Claws.",
            r#"["Spit", "Claw"]"#,
        ),
        ("makes two attacks, using Claw and Horn in any combination.", r#"["Horn", "Horn"]"#),
        (
            "makes two Claw attacks. It can replace one attack with a use of Spit.",
            r#"["Spit", "Claw"]"#,
        ),
    ] {
        gives("", &format!("Multiattack. The gloomkin {text}\n{attacks}"), wanted);
    }
}

#[test]
fn traits_are_known_by_their_words_and_not_their_names() {
    for (text, wanted) in [
        (
            "It regains 5 hit points at the start of its turn. If it takes cold damage, this trait doesn't function for a round.",
            "regeneration_stopped_by = [\"cold\"]",
        ),
        (
            "It has advantage on saving throws against spells.",
            r#"if = "magical", do = "advantage""#,
        ),
        (
            "It has advantage on saving throws against being stunned.",
            r#"on = "saves", if = "against stunned", do = "advantage""#,
        ),
        (
            "When the gloomkin dies, each creature within 10 feet must succeed on a DC 9 Dexterity saving throw or take 1d8 fire damage.",
            r#"on = "falls", makes = { name = "Odd Gift", targets = 2, range = "melee", area = true, save = "dex 9""#,
        ),
        (
            "If the gloomkin moves at least 10 feet straight toward a foe and hits it with a claw attack, the foe must succeed on a DC 9 Strength saving throw or fall prone. If the target is prone, the gloomkin can make one claw attack against it as a bonus action.",
            r#"on = "hits", if = "with Claw", once = "battle""#,
        ),
        ("It can take the Disengage or Hide action as a bonus action.", "slips = true"),
        (
            "Whenever it is subjected to cold damage, it takes no damage and regains a number of hit points equal to the cold damage dealt.",
            r#"do = "absorb cold""#,
        ),
        (
            "Any creature that starts its turn within 10 feet of it takes 1d4 cold damage.",
            r#"on = "enemy starts turn", if = "target is front""#,
        ),
    ] {
        gives(&format!("Odd Gift. {text}"), CLAW, wanted);
    }
}

#[test]
fn what_could_matter_and_has_no_rule_is_left_out_whatever_it_is_called() {
    for text in [
        "It hums a tune that nobody has heard before.",
        "It can breathe air and water, and deals 1d6 extra damage to redheads.",
        "It can move through walls, and attacks against it have disadvantage.",
        "It has advantage on saving throws against spells, if it is raining.",
        "When it is hit, it turns the attacker to glass.",
    ] {
        let account = import(&format!("Keen Smell. {text}"), CLAW, "").account;
        assert!(account.names(Verdict::LeftOut).eq(["Keen Smell"]), "{text}");
    }
    for rest in [
        ", and the target is turned into a newt.",
        ". The target must succeed on a DC 12 Wisdom saving throw or become a newt.",
        ". If the target is singing, it must succeed on a DC 12 Wisdom saving throw or be stunned.",
        ". The target sprouts feathers.",
    ] {
        let imported = import("", &format!("Claw. HIT 3 cold damage{rest}"), "");
        assert!(imported.account.names(Verdict::LeftOut).eq(["Claw"]), "{rest}");
        assert!(row(&imported).contains("damage = \"3 cold\", tags"), "{rest}");
    }
}

#[test]
fn spells_take_the_casters_numbers_and_slots_and_an_unknown_one_is_named() {
    let list = |spells: &str| {
        format!(
            "Spellcasting. A 5th-level spellcaster, its spellcasting ability is Wisdom (spell save DC 15).\n\
             Cantrips (at will): fire bolt, light\n1st level (4 slots): burning hands{spells}\n\
             2nd level (2 slots): hold person"
        )
    };
    gives(&list(""), CLAW, r#"to_hit = 7, damage = "2d10 fire""#);
    gives(&list(""), CLAW, "slots = [4, 2]");
    gives(&list(""), CLAW, r#"save = "wis 15", inflicts = "paralyzed""#);
    let row = row(&import(&list(", rain of newts"), CLAW, ""));
    assert!(row.contains(r#"left_out = ["the spell rain of newts"]"#), "{row}");
    assert!(row.contains("its other spells are cast") && row.contains("Fire Bolt"), "{row}");
}

#[test]
fn a_spell_has_the_dice_of_its_blocks_edition() {
    let spells = "Spellcasting. It casts one of the following spells, using Wisdom (spell save DC 10):\n1/Day: Cure Wounds";
    gives("", &format!("{spells}\n{CLAW}"), r#"heal = "1d8""#);
    gives(
        "",
        &format!("{spells}\nClaw. Melee Attack Roll: +4, reach 5 ft. 3 Cold damage."),
        r#"heal = "2d8""#,
    );
}

#[test]
fn the_field_is_read_from_the_block() {
    let bow = "Bow. Ranged Weapon Attack: +4 to hit, range 80/320 ft., one target. Hit: 2d8 piercing damage.";
    gives("Speed 10 ft., fly 60 ft.", CLAW, "flies = true");
    gives("", &format!("{CLAW}\n{bow}"), r#"rank = "back""#);
    gives("", bow, r#"range = "ranged""#);
    gives(
        "",
        "Ram. HIT 3 cold damage, and the target is pushed 10 feet away.",
        r#"reposition = "push""#,
    );
    gives("", CLAW, r#"tactic = "sensible""#);
    gives("STR DEX CON INT WIS CHA\n10 10 10 1 10 10", CLAW, r#"tactic = "careless""#);
}

#[test]
fn it_summons_from_its_own_file() {
    let call = "Call (1/Day). It magically calls 1d4 + 1 gloomkins.";
    gives("", &format!("{call}\n{CLAW}"), "summons_count = 3");
    assert!(
        !import("", &format!("{}\n{CLAW}", call.replace("gloomkins", "newts")), "")
            .account
            .is_complete()
    );
}

#[test]
fn lair_actions_come_once_a_round() {
    let lair = format!(
        "{CLAW}\nLair Actions\nRockfall. One creature must succeed on a DC 12 Dexterity saving throw or take 2d6 bludgeoning damage."
    );
    gives("", &lair, r#"on = "starts round", once = "round", makes = "Rockfall""#);
    assert!(import("", &lair, "lair=no").account.names(Verdict::NoEffect).eq(["Rockfall"]));
}

#[test]
fn a_reading_that_its_block_contradicts_is_not_complete() {
    for (traits, actions, note) in [
        ("", "Claw. HIT 59 (1d10 + 4) cold damage.".into(), "gives 59 as the mean of 1d10+4"),
        (
            "",
            format!("Multiattack. It makes three attacks: one with its claw.\n{CLAW}"),
            "says 3 attacks, and names 1",
        ),
        (
            "",
            CLAW.replace("HIT", "+4 to hit, one prone creature. Hit:"),
            "nothing of its own brings about",
        ),
        ("Saving Throws Con +4, Wiz +1", CLAW.into(), "could not be read"),
        ("STR DEX CON INT WIS CHA\n10 10 10", CLAW.into(), "Ability scores"),
        ("CR 20", CLAW.into(), "far too weak for challenge 20"),
    ] {
        let imported = import(traits, &actions, "");
        assert!(
            !imported.account.is_complete() && row(&imported).contains(note),
            "{}",
            row(&imported)
        );
    }
}

#[test]
fn the_words_that_were_not_read_are_marked() {
    let account = import("", "Claw. HIT 3 cold damage, and the target sneezes.", "").account;
    let line = &account.lines[0];
    assert_eq!(
        Vec::from_iter(line.unread.iter().map(|span| &line.text[span.clone()])),
        ["sneezes"]
    );
}

#[test]
fn a_limit_in_a_name_is_read_or_left_out() {
    let named = |limit: &str| format!("Gore ({limit}). HIT 5d6 piercing damage.\n{CLAW}");
    for (limit, uses) in
        [("Once per day", 1), ("Twice a Day", 2), ("3 times per day", 3), ("12/Day", 12)]
    {
        gives("", &named(limit), &format!("uses = {uses},"));
    }
    gives("", &named("Boar Form Only"), "Gore");
    for limit in ["Mounted Only", "While Flying"] {
        assert!(!import("", &named(limit), "").account.is_complete(), "{limit}");
    }
}

#[test]
fn words_that_have_no_rule_give_no_wrong_number() {
    let save = "Each creature within 30 feet must make a DC 13 Wisdom saving throw.";
    for (text, wrong) in [
        (format!("Wail. {save} On a failure, it drops to 0 hit points. On a success, it takes 3d6 psychic damage."), "damage = \"3d6"),
        ("Multiattack. It makes two claw attacks. When hurt, it makes four claw attacks instead.".into(), "\"Claw\", \"Claw\", \"Claw\""),
    ] {
        let imported = import("", &format!("{text}\n{CLAW}"), "");
        assert!(!imported.account.is_complete() && !row(&imported).contains(wrong), "{text}");
    }
}

#[test]
fn a_defence_with_no_rule_is_left_out() {
    for line in ["Damage Resistances all damage except force", "Damage Threshold 10"] {
        let imported = import(line, CLAW, "");
        assert!(row(&imported).contains("left_out = [\"Resistances\"]"), "{}", row(&imported));
    }
    assert!(import("Damage Immunities None", CLAW, "").account.is_complete());
}

#[test]
fn an_attack_stays_whole_wherever_its_line_is_broken() {
    for text in [
        "Gore of the Old Boar. Melee Weapon Attack: +4 to hit. Hit: 1d6 cold damage.",
        "Gore.\nMelee Weapon Attack: +4 to hit. Hit: 1d6 cold damage.",
        "Gore. Melee Weapon\nAttack: +4 to hit. Hit: 1d6 cold damage.",
        "Gore. Melee Attack Roll: +4, reach 5 ft. Hit: 3 (1d6)\nCold damage. The target is prone.",
    ] {
        gives("", text, r#""1d6 cold""#);
        assert_eq!(import("", text, "").account.lines.len(), 1, "{text}");
    }
}

#[test]
fn a_name_may_end_in_a_colon() {
    let tail = "Multiattack: It makes two tail attacks.\nTail: HIT 3d8 bludgeoning damage.";
    gives("", tail, r#"["Tail", "Tail"]"#);
}

#[test]
fn a_touch_heals_an_ally() {
    let touch =
        "Touch (3/Day). It touches another creature. The target magically regains 2d8 hit points.";
    gives(
        "",
        &format!("{touch}\n{CLAW}"),
        r#"aim = "ally", heal = "2d8", when = "ally below 35%", needs = "not ally is itself", uses = 3"#,
    );
}

#[test]
fn assumptions_change_the_row() {
    let breath = "Gust. Dexterity Saving Throw: DC 12, each creature in a 30-foot Cone. Failure: 2d6 cold damage.";
    for (assume, wanted) in
        [("", "targets = 3"), ("cone=2", "targets = 2"), ("cone=all line=1", "targets = \"all\"")]
    {
        assert!(row(&import("", breath, assume)).contains(wanted), "{assume}");
    }
    let pale = "Pale. While in sunlight, it has disadvantage on attack rolls.";
    assert!(import(pale, CLAW, "").account.names(Verdict::NoEffect).eq(["Pale"]));
    assert!(
        row(&import(pale, CLAW, "sunlight=yes")).contains(r#"on = "attacks", do = "disadvantage""#)
    );
    assert!(Assumptions::default().set("conne=2").unwrap_err().contains("did you mean \"cone\""));
}

#[test]
fn only_a_target_dies_and_only_in_an_entry_that_is_read_whole() {
    let save = "must succeed on a DC 12 Constitution saving throw or";
    gives("", &format!("Doom (1/Day). One creature {save} die.\n{CLAW}"), "9999");
    for text in [
        format!("One creature {save} take 2d6 fire damage. The sparks die away."),
        format!("It picks a creature that has 0 hit points. The target {save} die."),
        "It feeds on a body. The target must have been slain today.".into(),
    ] {
        let imported = import("", &format!("Doom (1/Day). {text}\n{CLAW}"), "");
        assert!(!row(&imported).contains("9999"), "{text}");
    }
}

#[test]
fn a_bare_line_may_count_its_attacks() {
    for line in ["Attacks twice per turn.", "The gloomkin makes two attacks."] {
        gives(line, CLAW, r#"["Claw", "Claw"]"#);
        gives("", &format!("{CLAW}\n{line}"), r#"["Claw", "Claw"]"#);
    }
}

#[test]
fn a_proviso_is_about_the_right_creature_and_the_right_range() {
    let save = "must succeed on a DC 12 Strength saving throw or take 1d6 cold damage.";
    let hold = "Hook. HIT 3 cold damage, and the target is grappled (escape DC 11).";
    let wring = format!("{hold}\nWring. A grappled creature {save}");
    gives("", &wring, r#"needs = "target has grappled""#);
    let chill = "Chill. When a creature within 5 feet of it hits it with an attack, the attacker";
    gives(&format!("{chill} {save}"), CLAW, r#"on = "is hit", if = "melee""#);
}
