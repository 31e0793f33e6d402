//! What goes on after a blow, and what ends it.

use super::clauses::{SAVE, leaves_out};
use super::prose::{CLAW, gives, import};
use super::row;

/// An attack with this rider, where SAVE stands for a save.
fn cut(rider: &str) -> String {
    format!("Cut. HIT 1d4 cold damage{}", rider.replace("SAVE", SAVE))
}

#[test]
fn a_wound_ends_as_its_block_says() {
    let wound =
        ". The target SAVE or take 1d4 cold damage at the start of each of its turns for 1 minute.";
    let healed = format!("{wound} The wound closes if the target receives magical healing.");
    gives("", &cut(&healed), r#"{ on = "is healed", do = "end" }"#);
    let held = ". The target SAVE or be stunned for 1 minute. The effect ends if the gloomkin is incapacitated.";
    gives("", &cut(held), "not source able");
    let leech = ", and the gloomkin attaches to the target. While attached, the gloomkin doesn't attack. Instead, at the start of each of the gloomkin's turns, the target loses 5 (2d4) hit points.";
    gives("", &cut(leech), r#"name = "attached", harm = "2d4", rules = [{ on = "enemy chooses""#);
}

#[test]
fn a_later_save_can_cost_damage() {
    let venom = ". The target SAVE or be poisoned for 1 minute. It repeats the save at the end of each of its turns, taking 7 (2d6) acid damage on a failure and ending the effect on a success.";
    gives("", &cut(venom), r#"on = "enemy fails save", if = ["target has poisoned (cut)""#);
    let grip = ", and the target is grappled (escape DC 11). A grappled target SAVE at the start of each of its turns or take 7 (2d6) acid damage.";
    gives("", &cut(grip), r#"save = "con 12", damage = "2d6 acid""#);
    let worse = ". The target SAVE or be poisoned for 1 minute. If the save fails by 5 or more, it is also stunned. It can repeat the save at the end of each of its turns.";
    gives("", &cut(worse), r#"on = "passes save", if = "against poisoned", do = "end""#);
}

#[test]
fn a_save_in_the_next_sentence_halves_only_the_rider() {
    let rider = " plus 7 (2d6) poison damage, and the target is poisoned for 1 minute. A successful DC 12 Constitution saving throw halves the poison damage and prevents poisoning.";
    gives(
        "",
        &cut(rider),
        r#"damage = "1d4 cold", rider = { save = "con 12", on_save = "half", damage = "2d6 poison""#,
    );
}

#[test]
fn dice_are_read_whole_or_not_at_all() {
    for hit in [
        "12 cold damage (2d8 + 3).",
        "12 (3 + 2d8) cold damage.",
        "(2d8) + 3 cold damage.",
        "12 (2d8 + 3) damage (cold).",
    ] {
        gives("", &format!("Cut. HIT {hit}"), r#"damage = "2d8+3 cold""#);
    }
    for hit in
        ["9 (2d6 + 2) 12 (2d8 + 3) cold damage.", "1d8 + PB cold damage.", "2d4 frogs appear."]
    {
        leaves_out("", &format!("Cut. HIT {hit}"), "no rule");
    }
    let three =
        "Multiattack. The gloomkin makes three attacks. One with its bite and two with its claws.";
    gives(
        "",
        &format!("{three}\n{CLAW}\nBite. HIT 1d8 cold damage."),
        r#"steps = ["Bite", "Claw", "Claw"]"#,
    );
}

#[test]
fn a_list_of_rolls_has_any_order() {
    for list in
        ["saving throws, ability checks, and attack rolls", "attack rolls, saves, and skill checks"]
    {
        let rider = format!(". The target SAVE or have disadvantage on {list} for 1 minute.");
        gives(
            "",
            &cut(&rider),
            r#"attacks = "disadvantage", rules = [{ on = "saves", do = "disadvantage" }]"#,
        );
    }
}

#[test]
fn small_traits_have_their_rules() {
    for (text, wanted) in [
        (
            "At the end of each of its turns, the gloomkin can end one condition on itself.",
            "end worst",
        ),
        ("The gloomkin can't be surprised.", r#"immune = ["surprised"]"#),
        ("Magical darkness doesn't impede the gloomkin's darkvision.", "darksighted"),
        ("Cold damage dealt by the gloomkin ignores cold resistance.", "unresisted cold"),
    ] {
        gives(&format!("Trick. {text}"), CLAW, wanted);
    }
    gives(
        "",
        &format!("{CLAW}\nStare. One creature {SAVE} or drop to 0 hit points."),
        r#"do = "fell""#,
    );
}

#[test]
fn an_entry_under_the_wrong_heading_is_played_as_what_it_is() {
    let blast = format!(
        "Blast (Recharge 6). Each creature in a 20-foot cone {SAVE} or take 9 (2d8) cold damage."
    );
    gives(&blast, CLAW, "recharge = 6");
    let aura = format!(
        "{CLAW}\nReek. The gloomkin radiates an aura. A creature that starts its turn within 10 feet of it {SAVE} or take 5 (2d4) acid damage."
    );
    gives("", &aura, r#"{ name = "Reek", on = "enemy starts turn""#);
}

#[test]
fn a_cry_does_not_give_the_enemy_what_is_for_friends() {
    let cry = format!(
        "{CLAW}\nCry (1/Day). Each hostile creature within 30 feet {SAVE} or be frightened for 1 minute. Each friendly creature within 30 feet has advantage on attack rolls for 1 minute."
    );
    leaves_out("", &cry, "Each friendly");
    assert!(!row(&import("", &cry, "")).contains(r#"attacks = "advantage""#));
}
