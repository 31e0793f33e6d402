//! Readings that looked whole, and played otherwise than their blocks.

use super::clauses::{SAVE, leaves_out};
use super::prose::{CLAW, gives, import};
use super::row;

const GRIP: &str = "Grip. HIT 1d6 cold damage, and the target is grappled (escape DC 11).";

#[test]
fn a_bonus_to_armor_class_is_no_armor_class() {
    let ward = "Glimmer. The gloomkin gains a +2 bonus to AC until the end of its next turn.";
    gives("", &format!("{CLAW}\n{ward}"), "dodge = 10");
    let parry = "Parry. +2 to its AC vs. one melee attack that would hit it.";
    gives("", &format!("{CLAW}\nReactions\n{parry}"), r#"do = "ac +2""#);
}

#[test]
fn one_who_is_immune_afterwards_saves_once() {
    let mark = |text: &str| {
        text.split("Mark as used to").nth(1).unwrap().lines().next().unwrap().to_owned()
    };
    let aura = format!(
        "Reek. A creature that starts its turn within 5 feet of it {SAVE} or be poisoned until the start of its next turn."
    );
    let passed = format!("{aura} On a success, it is immune to any gloomkin's Reek for 24 hours.");
    assert!(mark(&row(&import(&passed, CLAW, ""))).contains("target lacks poisoned"));
    let either = "If its saving throw is successful or the effect ends for it, it is immune to this for 24 hours.";
    assert!(!mark(&row(&import(&format!("{aura} {either}"), CLAW, ""))).contains("needs"));
    let nip =
        format!("Nip. HIT 1d4 cold damage. The target {SAVE} or be stunned for 1 minute. {either}");
    gives("", &nip, r#"on = "hits", if = "target lacks used to nip""#);
    let grit = format!(
        "Grit. The first time it hits a target with a melee weapon attack, the target {SAVE} or be blinded until the end of its next turn."
    );
    gives(&grit, CLAW, "target lacks used to grit");
}

#[test]
fn a_bonus_action_follows_the_action_that_it_waits_for() {
    let wring = "Wring. One creature grappled by the gloomkin takes 1d6 cold damage.";
    gives(
        "",
        &format!("{GRIP}\nBonus Actions\n{wring}"),
        r#"on = "has acted", spends = "quick", makes = "Wring""#,
    );
    let fade = "Fade. The gloomkin turns invisible until it attacks.";
    gives("", &format!("{CLAW}\nBonus Actions\n{fade}"), r#"spends = "quick", makes = "Fade""#);
}

#[test]
fn a_multiattack_has_a_turn_for_an_attack_that_does_something_else() {
    let turns = "Multiattack. The gloomkin makes two Maul or Grip attacks.";
    let all = format!("{turns}\nMaul. HIT 6d12 cold damage.\n{GRIP}");
    gives("", &all, r#"steps = ["Maul", "Maul"]"#);
    gives("", &all, r#"steps = ["Grip", "Grip"]"#);
}

#[test]
fn more_damage_to_the_bloodied_is_no_further_attack() {
    let reap = "Reap. HIT 9 (2d8) cold damage, or 18 (4d8) cold damage if the target is bloodied.";
    let all = format!("Multiattack. The gloomkin makes two Reap attacks.\n{reap}");
    gives("", &all, r#"steps = ["Reap", "Reap"]"#);
    gives("", &all, r#"if = "target below 51%", do = "add 2d8 cold""#);
}

#[test]
fn an_effect_reaches_whom_its_block_says() {
    let touch =
        "Mend (1/Day). The gloomkin touches another creature. The target regains 9 hit points.";
    gives("", &format!("{CLAW}\n{touch}"), r#"needs = "not ally is itself""#);
    let burst = format!(
        "Pop. When the gloomkin dies, each creature within 5 feet of it {SAVE} or take 1d8 cold damage."
    );
    gives(&burst, CLAW, r#"name = "Pop", range = "melee""#);
    gives(
        "",
        "Nip. Melee Weapon Attack: +4 to hit, range 5 ft., one target. Hit: 1d4 cold damage.",
        r#"range = "melee""#,
    );
    let thrall = format!("Thrall. One creature {SAVE} or be charmed until the gloomkin dies.");
    gives("", &format!("{CLAW}\n{thrall}"), "not source stands");
}

#[test]
fn what_is_for_another_or_for_two_is_not_made_as_its_own() {
    let order = "Order. The gloomkin picks a friendly gloomkin. The chosen gloomkin can make one melee attack.";
    leaves_out("", &format!("{CLAW}\n{order}"), "another");
    let spread = "Multiattack. The gloomkin makes a claw attack against two different creatures.";
    leaves_out("", &format!("{spread}\n{CLAW}"), "one target");
}

#[test]
fn a_count_in_the_name_of_an_attack_is_kept() {
    for name in ["Claw x2", "Claw (x2)", "Claw (2 attacks)", "2 Claws"] {
        let text = row(&import("", &format!("{name}. HIT 1d6 cold damage."), ""));
        let steps = text.split("steps = ").nth(1).expect(&text).lines().next().unwrap();
        assert_eq!(steps.matches("Claw").count(), 2, "{text}");
    }
}

#[test]
fn an_answer_holds_only_for_what_sets_it_off() {
    let reaction =
        |text: &str, wanted| gives("", &format!("{CLAW}\nReactions\nTrick. {text}"), wanted);
    reaction("When it is hit by an attack, it halves the damage.", r#"if = "attack""#);
    reaction(
        "When hit in melee, it makes one Claw attack against the attacker.",
        r#"if = "melee""#,
    );
}

#[test]
fn what_a_failure_brings_needs_that_failure() {
    let sip = "Sip. Constitution Saving Throw: DC 12, one creature. Failure: 1d6 cold damage";
    gives(
        "",
        &format!("{CLAW}\n{sip}, and the gloomkin gains 5 Temporary Hit Points."),
        r#"on = "enemy fails save""#,
    );
    let worse = "Failure by 5 or More: The target also has the Poisoned condition for 1 minute.";
    gives("", &format!("{CLAW}\n{sip}. {worse}"), r#"on = "enemy fails save", if = ["by 5+""#);
    let next = ", and the target has Disadvantage on the next saving throw it makes before the end of its next turn.";
    gives("", &format!("{CLAW}\n{sip}{next}"), r#"{ on = "fails save", do = "end" }"#);
}

#[test]
fn dice_after_unread_words_harm_nobody() {
    let imported = import("", &format!("{CLAW}\nPatch. One ally absorbs 1d8+3."), "");
    assert!(!row(&imported).contains("= \"1d8+3"), "{}", row(&imported));
}

#[test]
fn a_list_of_conditions_that_a_target_must_have_inflicts_none() {
    let sip =
        "Sip. One creature that is charmed by it, stunned, or restrained takes 1d6 cold damage.";
    let text = row(&import("", &format!("{CLAW}\n{sip}"), ""));
    assert!(text.contains("target has stunned or") && !text.contains("inflicts"), "{text}");
}

#[test]
fn a_trait_can_be_disrupted_or_wait_for_two_hits() {
    let blur = "Blur. Attack rolls against it have disadvantage. If it takes damage, this trait stops working until the end of its next turn.";
    gives(blur, CLAW, r#"if = "self lacks disrupted", do = "disadvantage""#);
    let twist = "Twist. If it hits the same creature with two claw attacks on its turn, that creature takes an extra 1d6 cold damage.";
    gives(twist, CLAW, "target has hit once");
}

#[test]
fn words_that_narrow_an_effect_are_not_passed_over() {
    for text in [
        "Each creature within 30 feet that is wet takes 1d6 cold damage.",
        "Melee Attack Roll: +4. Hit: 1d4 cold damage. Hit or Miss: The target takes 1d6 fire damage.",
        "Melee Attack Roll: +4. Hit: 1d4 cold damage. Once per turn, the target takes an extra 1d6 fire damage.",
    ] {
        leaves_out("", &format!("{CLAW}\nTrick. {text}"), "no rule");
    }
    let turns = "Multiattack. It makes two Claw attacks, or three Claw attacks if it is Bloodied.";
    let text = row(&import("", &format!("{turns}\n{CLAW}"), ""));
    assert!(text.contains(r#"steps = ["Claw", "Claw"] }"#), "{text}");
}

#[test]
fn a_second_save_decides_what_it_is_said_to() {
    let frost = format!(
        "Frost. One creature {SAVE} or be restrained. It repeats the saving throw at the end of its next turn, becoming petrified for 1 hour on a failure or ending the effect on a success."
    );
    gives("", &format!("{CLAW}\n{frost}"), r#"on_second_failure = "petrified""#);
}

#[test]
fn advantage_on_some_saves_is_never_kept_for_all() {
    gives(
        "Firm. It has Advantage on saving throws to avoid having the Prone condition.",
        CLAW,
        "against prone",
    );
    let odd = import("Firm. It has Advantage on saving throws, and is prone.", CLAW, "");
    assert!(!row(&odd).contains(r#"do = "advantage""#), "{}", row(&odd));
}
