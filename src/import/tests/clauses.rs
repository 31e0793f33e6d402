//! Small clauses that change a fight: each is played, or its entry is left out.

use super::prose::{CLAW, gives, import};
use super::{read, row};

pub const SAVE: &str = "must succeed on a DC 12 Constitution saving throw";

#[track_caller]
pub fn leaves_out(traits: &str, actions: &str, why: &str) {
    let imported = import(traits, &format!("{CLAW}\n{actions}"), "");
    let mut notes = imported.account.lines.iter().flat_map(|line| &line.notes);
    assert!(
        !imported.account.is_complete() && notes.any(|it| it.contains(why)),
        "{}",
        row(&imported)
    );
}

#[test]
fn a_second_weapon_takes_a_hand() {
    let staff = "Staff. HIT 1d6 cold damage, or 1d8 cold damage if used with two hands.";
    let with = |other: &str| {
        format!(
            "Multiattack. The gloomkin makes one Staff attack and one {other} attack.\n{staff}\n{other}. HIT 1d4 acid damage."
        )
    };
    gives("", &with("Dagger"), "1d6 cold");
    gives("", &with("Bite"), "1d8 cold");
}

#[test]
fn a_reaction_that_leaves_many_immune_is_not_repeated() {
    let wail = format!(
        "{CLAW}\nReactions\nWail. When the gloomkin takes damage, each creature within 10 feet {SAVE} or be frightened until the end of its next turn. A creature that succeeds is immune to the wail for 24 hours."
    );
    gives("", &wail, r#"once = "battle""#);
}

#[test]
fn a_worse_failure_adds_to_what_outlasts_it() {
    let sting = format!(
        "Sting. HIT 1d4 acid damage, and the target {SAVE} or be poisoned for 1 minute. If the save fails by 5 or more, the target falls unconscious for the same duration, or until it takes damage."
    );
    gives("", &sting, r#"inflicts = "poisoned", turns = 10 }"#);
    gives("", &sting, r#"if = ["by 5+", "against poisoned"], makes"#);
    let slap = |time: &str| {
        format!(
            "Slap. HIT 1d4 cold damage, and the target {SAVE} or be knocked prone. If the save fails by 5 or more, the target is also stunned {time}."
        )
    };
    gives("", &slap("until the end of its next turn"), r#""against prone"], makes"#);
    leaves_out("", &slap("for 1 minute"), "no rule");
}

#[test]
fn a_spell_may_replace_an_attack_but_is_no_part_of_every_turn() {
    let rest = "Claw. HIT 4d10 slashing damage, and the target is knocked prone.\nSpellcasting. The gloomkin casts one of the following spells (spell save DC 12):\nAt will: dispel magic, fire bolt";
    let swap = format!(
        "Multiattack. The gloomkin makes two Claw attacks. It can replace one attack with a use of Spellcasting.\n{rest}"
    );
    gives("", &swap, r#""Multiattack (Fire Bolt)""#);
    let choice = format!(
        "Multiattack. The gloomkin makes two Claw attacks and uses Stamp or Spellcasting.\nStamp. One prone creature {SAVE} or take 2d6 cold damage.\n{}",
        rest.replace(", fire bolt", "")
    );
    gives("", &choice, r#""Multiattack", steps = ["Claw", "Claw", "Stamp"]"#);
}

#[test]
fn a_harmless_word_excuses_only_its_own_clause() {
    let sly = "Sly. The gloomkin can mimic voices, and can't be";
    leaves_out(&format!("{sly} killed."), "", "no rule");
    let hush = format!(
        "Hush. One creature {SAVE} or be stunned for 1 minute only on holy days, and its speed is halved."
    );
    leaves_out("", &hush, "no rule");
    gives("Sly. The gloomkin can mimic voices, and can't read.", CLAW, "Claw");
}

#[test]
fn what_no_rule_does_is_named() {
    for (text, why) in [
        (
            "The gloomkin polymorphs into a beast that has a challenge rating no higher than its own.",
            "any creature",
        ),
        ("The gloomkin can climb. Its space is heavily obscured.", "cloud"),
        ("If targeted by dispel magic, the gloomkin falls unconscious.", "dispel"),
    ] {
        leaves_out(&format!("Trick. {text}"), "", why);
    }
    leaves_out(
        "",
        "Multiattack. The gloomkin attacks two different targets with its claw.",
        "one target",
    );
    leaves_out(
        "",
        "Beak (Crow Form Only). HIT 1d4 cold damage.\nFist (Ape Form Only). HIT 1d4 cold damage.",
        "that form",
    );
}

#[test]
fn a_quick_blow_at_the_fallen_can_follow_the_fall() {
    let ram = format!(
        "Ram. HIT 1d6 cold damage, and the target {SAVE} or be knocked prone.\nBonus Actions\nStamp. Melee Weapon Attack: +4 to hit, reach 5 ft., one prone creature. Hit: 1d4 cold damage."
    );
    gives("", &ram, r#"on = "has acted", spends = "quick", makes = "Stamp""#);
}

#[test]
fn what_starts_with_a_turn_lasts_until_the_next() {
    let glare = format!(
        "Glare. A creature that starts its turn within 30 feet of the gloomkin {SAVE} or be blinded until the start of its next turn."
    );
    gives(&glare, CLAW, r#"{ on = "starts turn", do = "end" }] }, turns = 2"#);
}

#[test]
fn words_about_weapons_spare_spells() {
    let dust = format!(
        "{CLAW}\nDust. One creature {SAVE} or have disadvantage on weapon attack rolls for 1 minute."
    );
    gives("", &dust, r#"if = "not spell""#);
    let riposte = format!(
        "{CLAW}\nReactions\nRiposte. When a creature hits the gloomkin with a melee weapon attack, the gloomkin makes a claw attack against it."
    );
    gives("", &riposte, "not spell");
}

#[test]
fn extra_damage_is_part_of_the_hit() {
    let lunge = format!(
        "{CLAW}\nLunge (1/Day). The gloomkin attacks with its claw. On a hit, the attack deals an extra 7 (2d6) damage."
    );
    gives("", &lunge, r#"["1d6 slashing", "2d6 slashing"]"#);
}

#[test]
fn a_sphere_of_darkness_is_the_spell() {
    let gloom = format!(
        "{CLAW}\nGloom. The gloomkin creates a 20-foot-radius sphere of magical darkness. Darkvision can't penetrate it."
    );
    gives("", &gloom, "spreading darkness");
}

#[test]
fn a_lone_spell_has_the_limit_in_its_data() {
    let json = r#"{"name": "Gloomkin", "armor_class": 12, "hit_points": 30, "special_abilities": [
        {"name": "Innate Spellcasting", "desc": "The gloomkin can innately cast blur.",
         "spellcasting": {"spells": [{"name": "Blur", "usage": {"type": "per day", "times": 2}}]}}]}"#;
    let row = row(&read(json).remove(0).unwrap());
    assert!(row.contains("uses = 2"), "{row}");
}
