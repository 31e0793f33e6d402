//! Sentences that are easy to misread: each is read rightly, or is said to be left out.

use super::prose::{CLAW, gives, import};
use super::{read, row};
use crate::import::{Assumptions, Verdict};

const SAVE: &str = "must succeed on a DC 12 Wisdom saving throw";

fn action(text: &str, wanted: &str) {
    gives("", &format!("{CLAW}\nTrick (1/Day). {}", text.replace("SAVE", SAVE)), wanted);
}

fn verdict(traits: &str, actions: &str) -> Verdict {
    let imported = import(traits, &format!("{CLAW}\n{}", actions.replace("SAVE", SAVE)), "");
    imported.account.lines.iter().find(|line| line.name == "Trick").unwrap().verdict
}

#[test]
fn one_target_is_one_however_far_it_may_be() {
    action(
        "The gloomkin eyes a creature within 30 feet. The target SAVE or be stunned for 1 minute.",
        r#""Trick", save"#,
    );
    action("Each creature within 30 feet SAVE or be stunned for 1 minute.", "targets = 6");
    let thorns = "Trick. Thorns rise at a point within 90 feet. Each creature in them SAVE or take 1d4 cold damage.";
    assert_ne!(verdict("", thorns), Verdict::Modelled);
    action(
        "Each undead within 30 feet SAVE or be stunned for 1 minute.",
        r#"needs = "target is undead""#,
    );
}

#[test]
fn a_spell_keeps_the_limit_that_its_sentence_gives() {
    let ways = "Trick. The gloomkin can communicate with beasts, and can innately cast blur once per long rest.";
    gives(ways, CLAW, "uses = 1");
}

#[test]
fn a_lair_gives_further_legendary_resistance() {
    let resistance = "Legendary Resistance (3/Day, or 4/Day in Lair). If the gloomkin fails a saving throw, it can choose to succeed instead.";
    gives(resistance, CLAW, "legendary_resistance = 4");
}

#[test]
fn a_boon_goes_to_its_own_side() {
    let aura = "Trick. Each friendly creature within 30 feet of it has advantage on saving throws against being frightened.";
    gives(aura, CLAW, r#"on = "ally saves""#);
    gives(
        "Trick. Creatures of its choice within 30 feet gain a +1 bonus to saving throws.",
        CLAW,
        r#"on = "self or ally saves""#,
    );
    action(
        "The gloomkin cheers up to three creatures. Each target has advantage on attack rolls for 1 minute.",
        r#"aim = "ally", targets = 3"#,
    );
    action(
        "The gloomkin hoots at its foes. It has advantage on attack rolls until the end of its next turn.",
        r#"aim = "self""#,
    );
}

#[test]
fn what_lasts_keeps_its_end_and_its_harm() {
    for (hit, wanted) in [
        ("and the target takes 2 (1d4) ongoing acid damage for 1 minute.", r#"harm = "1d4 acid""#),
        (
            "and the target SAVE or be charmed or frightened for 2d4 rounds.",
            r#"inflicts = "charmed", turns = 5"#,
        ),
        (
            "and the target SAVE or be daubed in soot for 1 minute. While daubed, it has disadvantage on attack rolls.",
            r#"name = "daubed", attacks = "disadvantage" }, turns = 10"#,
        ),
        (
            "and the target is cursed. While cursed, it can't regain hit points, and it gains no benefit from a long rest.",
            "no_healing = true",
        ),
        ("and the target SAVE or be slowed until the end of its next turn.", "dodge = -10"),
    ] {
        gives("", &format!("Claw. HIT 3 cold damage, {}", hit.replace("SAVE", SAVE)), wanted);
    }
}

#[test]
fn a_test_stays_with_what_it_is_about() {
    let sore = "Trick. When the gloomkin takes fire damage, it has disadvantage on attack rolls until the end of its next turn.";
    gives(sore, CLAW, r#"on = "is hurt", if = "deals fire""#);
    let bite = "Claw. Melee Attack Roll: +4 (with Advantage if the target is Prone), reach 5 ft. Hit: 3 Cold damage.";
    gives("", bite, r#"{ on = "attacks", if = "target has prone", do = "advantage" }"#);
    gives(
        "",
        &format!("{CLAW}\nLash (9 HP or Fewer). HIT 2d6 cold damage."),
        r#"needs = "self under 10""#,
    );
    gives(
        "Trick. The gloomkin can't be affected by spells of 2nd level or lower unless it wishes to be.",
        CLAW,
        "not spell 3+",
    );
}

#[test]
fn a_counterspell_and_a_parry_answer_their_moment() {
    let hush = "Reactions\nHush. When a creature it can see casts a spell, the caster must succeed on a DC 12 Constitution saving throw or the spell fails.";
    gives(
        "",
        &format!("{CLAW}\n{hush}"),
        r#"on = "enemy casts", spends = "reaction", unless = "con 12", do = "cancel""#,
    );
    let duck = "Reactions\nDuck. When the gloomkin is hit by a ranged attack, it twists aside, increasing its AC by 3.";
    gives(
        "",
        &format!("{CLAW}\n{duck}"),
        r#"on = "would be hit", if = "ranged", spends = "reaction", do = "ac +3""#,
    );
}

#[test]
fn a_rule_may_ask_about_a_recharge_or_bring_it_on() {
    let actions =
        format!("{CLAW}\nGust (Recharge 6). One creature {SAVE} or take 1d6 cold damage.");
    let chill = "Chill. While the gloomkin's Gust is unavailable, each creature that starts its turn within 30 feet of it takes 2 cold damage.";
    gives(chill, &actions, r#"on = "enemy starts turn", if = "self is recharging""#);
    let spite = "Spite. When the gloomkin is first bloodied, its Gust recharges.";
    gives(spite, &actions, r#"if = "self below 51%", once = "battle", do = "recharge""#);
}

#[test]
fn one_with_many_reactions_has_one_in_each_turn() {
    let parry = "Reactions\nParry. The gloomkin adds 2 to its AC against one melee attack that would hit it.";
    gives(
        "Quick. The gloomkin can take one reaction on every turn.",
        &format!("{CLAW}\n{parry}"),
        r#"once = "turn", do = "ac +2""#,
    );
}

#[test]
fn a_pounce_gives_its_bite_in_the_same_turn() {
    let pounce = format!(
        "Pounce. If the gloomkin moves at least 10 feet toward a foe and hits it with a claw attack, the foe {SAVE} or fall prone. If the target is prone, the gloomkin can make one claw attack against it as a bonus action."
    );
    gives(&pounce, CLAW, r#""Claw (follow-up)""#);
}

#[test]
fn an_aura_holds_for_just_the_turn_that_it_starts() {
    let reek = format!(
        "Reek. A creature that starts its turn within 10 feet of it {SAVE} or be poisoned until the end of its turn."
    );
    gives(&reek, CLAW, r#"inflicts = "poisoned", until = "end of turn""#);
}

#[test]
fn who_hits_and_who_is_cured_are_not_turned_round() {
    gives(
        "Sly. When it hits with a weapon attack, it deals an extra 2d6 damage.",
        CLAW,
        r#"on = "hits", do = "add 2d6""#,
    );
    action(
        "The gloomkin touches a willing creature. The target regains 4 hit points and is cured of the poisoned condition.",
        r#"heal = 4, cures = ["poisoned"]"#,
    );
    gives(
        "",
        &format!("Multiattack. The gloomkin makes 1d4 Claw attacks.\n{CLAW}"),
        r#"steps = ["Claw", "Claw"]"#,
    );
    let shift = "Innate Spellcasting. It can cast these spells:\n1/day: plane shift (self only)";
    assert!(!row(&import(shift, CLAW, "")).contains("Plane Shift"));
}

#[test]
fn what_changes_a_fight_is_never_of_no_effect() {
    for text in [
        "The gloomkin flies up to 20 feet, and a friend can use its reaction to make one weapon attack.",
        "The gloomkin glares at one creature. The target is stunned for 1 minute.",
        "Each creature within 10 feet takes 1d6 cold damage per level of the stored spell.",
        "Each spell of 3rd level or lower within 30 feet ends.",
    ] {
        assert_eq!(verdict("", &format!("Trick. {text}")), Verdict::LeftOut, "{text}");
    }
    assert_eq!(verdict("Trick. As the elder gloomkin.", ""), Verdict::LeftOut);
    assert_eq!(
        verdict("Trick. The gloomkin hums old lullabies while it is content.", ""),
        Verdict::NoEffect
    );
}

#[test]
fn a_shapechanger_has_each_attack_only_in_its_forms() {
    let shift = "Shift. The gloomkin can use its action to polymorph into a heron, or back into its true form. Its statistics are the same in each form.";
    let actions = "Claw (True Form Only). HIT 1d6 cold damage.\nBill (Heron Form Only). HIT 1d4 piercing damage.";
    for wanted in [
        r#"needs = "self has in heron form""#,
        r#"needs = "self lacks in heron form""#,
        "Shift (heron)",
    ] {
        gives(shift, actions, wanted);
    }
    assert_eq!(verdict(&shift.replace("Shift", "Trick"), ""), Verdict::NoEffect);
}

#[test]
fn an_attack_may_refer_to_a_trait() {
    let rot = "Soot Rot. The target has disadvantage on attack rolls for 1 minute.";
    gives(
        rot,
        &format!("Claw. HIT 3 cold damage, and the target {SAVE} or succumb to Soot Rot."),
        r#"save = "wis 12", inflicts"#,
    );
}

fn block(name: &str, entries: &str) -> String {
    format!(
        "{name}\nMedium fey, neutral\nAC 12\nHP 30\n{entries}\nActions\nClaw. +4 to hit, 1d6 cold damage.\n\n"
    )
}

#[test]
fn an_entry_may_be_stated_by_another_blocks() {
    let reek = format!(
        "Reek. Any creature that starts its turn within 10 feet of the gloomkin {SAVE} or take 2 poison damage."
    );
    let like = "Reek. As the young gloomkin, except the save DC is 17.";
    let all = read(&(block("Old Gloomkin", like) + &block("Young Gloomkin", &reek)));
    assert!(row(all[0].as_ref().unwrap()).contains(r#"save = "wis 17", damage = "2 poison""#));
}

#[test]
fn it_summons_from_its_file_the_roster_and_the_bundled_monsters() {
    let imp = block("Bog Imp", "");
    let roster = || vec![read(&imp).remove(0).unwrap().member];
    for (whom, file, is_found) in [
        ("wolves", "", true),
        ("bog imps", "", true),
        ("dire wolves", "", false),
        ("fen imps", &*block("Imp, Fen", ""), true),
    ] {
        let text = block("Gloomkin", "")
            + &format!("Call (1/Day). The gloomkin magically summons two {whom}.\n\n{file}");
        let mut all = Vec::new();
        crate::import::read(
            &text,
            &Assumptions::default(),
            &roster,
            |_| true,
            |one| all.push(one.unwrap()),
        );
        assert_eq!(row(&all[0]).contains("summons_count = 2"), is_found, "{whom}");
    }
}

#[test]
fn a_bonus_may_be_a_die_roll_and_a_header_may_run_into_a_name() {
    gives("", "Claw. d20+7 to hit, 1d6 cold damage.", "to_hit = 7");
    gives(
        "",
        "Claw. Melee Weapon Attack: 1d20 + 7 to hit, reach 5 ft. Hit: 1d6 cold damage.",
        "to_hit = 7",
    );
    gives("", &format!("212 Beasts of the Fen {CLAW}"), r#"name = "Claw""#);
}
