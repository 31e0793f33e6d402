//! Everyday traits and reactions, in words that no reference document uses.

use super::clauses::{SAVE, leaves_out};
use super::prose::{CLAW, gives, import};
use super::row;

#[test]
fn a_trait_keeps_each_of_its_limits() {
    for (text, wanted) in [
        ("Its melee attacks deal an extra 1d6 damage.", r#"if = "melee", do = "add 1d6""#),
        ("It deals an extra 1d6 damage to prone creatures.", r#"if = "target has prone", do"#),
        (
            "It deals an extra 3d6 damage when it hits with an attack made with advantage.",
            r#"if = "advantage", do = "add 3d6""#,
        ),
        (
            "It has advantage on Intelligence and Wisdom saving throws against magic.",
            r#"if = ["save int or save wis", "magical"]"#,
        ),
        (
            "While it has 10 hit points or fewer, it has advantage on attack rolls. In addition, it deals an extra 2d6 damage to any target it hits with a melee attack.",
            r#"if = ["self under 11", "melee"], do = "add 2d6""#,
        ),
        (
            "It is immune to being frightened while it can see an ally.",
            r#"if = ["against frightened", "ally stands"]"#,
        ),
        (
            "It can't be surprised, and it has advantage on saving throws against effects that turn undead.",
            r#"if = "with Turn Undead", do = "advantage""#,
        ),
        ("It has a +5 bonus to initiative.", "initiative = 5"),
        (
            "Ranged attacks against the gloomkin have disadvantage while it isn't incapacitated.",
            "self is able",
        ),
        (
            "When it takes lightning damage, its next Claw attack that hits deals an extra 2d6 lightning damage.",
            r#"rules = [{ on = "hits", do = "add 2d6 lightning" }]"#,
        ),
        (
            "When a gloomkin is subjected to slashing damage, it splits into two new ones if it has at least 20 hit points.",
            "not self under 20",
        ),
        (
            "When it misses with a melee attack, it can make another Claw attack as a bonus action.",
            r#"on = "misses", if = "melee", spends = "quick""#,
        ),
        (
            "A creature that damages the gloomkin takes 2 psychic damage.",
            r#"on = "is hurt", makes"#,
        ),
        ("Fire damage heals the gloomkin instead of harming it.", "absorb fire"),
    ] {
        gives(&format!("Knack. {text}"), CLAW, wanted);
    }
}

#[test]
fn what_is_included_or_optional_or_another_s_is_not_played() {
    let hide = "Hide. Its skin is tough, granting it a +1 bonus to Armor Class. This bonus is included in its AC.";
    let order = "Order. As a bonus action, it commands one ally within 30 feet to move up to half its speed without provoking opportunity attacks.";
    let variant = "Variant: Venom. Its attacks deal an extra 1d6 poison damage.";
    for (text, unwanted) in [(hide, "ac +1"), (order, "slips"), (variant, "add 1d6")] {
        let text = row(&import(text, CLAW, ""));
        assert!(!text.contains(unwanted), "{text}");
    }
}

#[test]
fn a_boon_goes_to_whom_it_is_said_to() {
    let with = |text: &str| format!("{CLAW}\nGift (1/Day). {text}");
    let heal =
        "The gloomkin restores 4d6 hit points to one willing creature it can see within 60 feet.";
    gives("", &with(heal), r#"aim = "ally", heal = "4d6""#);
    let rage = "For 1 minute, the gloomkin has resistance to cold damage and deals an extra 1d6 damage with melee attacks.";
    gives("", &with(rage), r#"{ on = "hits", if = "melee", do = "add 1d6" }"#);
    gives("", &with(rage), r#"{ on = "faces damage", do = "resist cold" }"#);
}

#[test]
fn an_attack_that_follows_a_failed_save_waits_for_it() {
    let maul = |outcome: &str| {
        format!(
            "Maul. HIT 2d6 cold damage, and the target must make a DC 12 Strength saving throw. On a failure, it {outcome} and the gloomkin can make one Claw attack against it."
        )
    };
    gives("", &format!("{CLAW}\n{}", maul("is knocked prone")), r#""target has prone""#);
    leaves_out("", &maul("takes 1d6 fire damage"), "no rule");
}

#[test]
fn a_save_that_is_made_again_may_cost_damage() {
    let sting = format!(
        "Sting. HIT 1d6 cold damage, and the target {SAVE} or be poisoned for 4 rounds. While poisoned this way, the target must repeat the save at the start of its turn, ending the condition on a success. On a failure, it takes 3d6 poison damage."
    );
    gives("", &sting, "turns = 4, until_save = true");
    gives("", &sting, r#"sure = true, damage = "3d6 poison""#);
}

#[test]
fn words_that_change_who_or_when_are_never_dropped() {
    for (text, why) in [
        (
            "Multiattack. It makes two Claw attacks. While bloodied, it makes one additional Claw attack.",
            "no rule",
        ),
        (
            "Multiattack. It makes three Claw attacks, each against a different target.",
            "one target",
        ),
        (
            "Cleave. HIT 2d6 cold damage, and another creature within 5 feet of the target takes 3 cold damage.",
            "no rule",
        ),
        (
            "Burst (1/Day). The gloomkin explodes and dies. Each creature within 10 feet takes 2d6 fire damage.",
            "die",
        ),
    ] {
        leaves_out("", text, why);
    }
    leaves_out(
        "Warded. It has advantage on Wisdom saving throws against poison gas.",
        "",
        "no rule",
    );
    let either = "Multiattack. It makes one Bite attack, and it makes either two Claw attacks or one Tail attack.";
    let attacks =
        format!("{either}\n{CLAW}\nBite. HIT 1d4 cold damage.\nTail. HIT 4d6 cold damage.");
    gives("", &attacks, r#"steps = ["Bite", "Tail"]"#);
}

#[test]
fn an_effect_for_some_creatures_is_not_played_for_all() {
    for who in [
        "Each sleeping creature within 30 feet",
        "Each creature within 30 feet holding a torch",
        "One creature that insulted the gloomkin",
    ] {
        leaves_out("", &format!("Wave (1/Day). {who} {SAVE} or take 2d6 cold damage."), "no rule");
    }
    for rest in [
        ", and a flying target is knocked prone",
        ", and a second creature within 5 feet takes 3 cold damage",
        ", and there is a 25 percent chance that the target is blinded for 1 minute",
        ". Evil creatures take an extra 1d6 fire damage",
        ". The target falls prone or takes 2d6 fire damage",
        " plus 1d6 fire damage after a charge",
        ", and the target's arm is paralyzed for 1 minute",
        ". A creature hit three times is petrified",
        &format!(", and the target {SAVE} or drop its weapon and fall prone"),
    ] {
        leaves_out("", &format!("Swipe. HIT 1d6 cold damage{rest}."), "no rule");
    }
    let swipe = |rest: &str| format!("Swipe. HIT 1d6 cold damage{rest}.");
    gives("", &swipe(". Constructs take an extra 1d6 fire damage"), "target is construct");
    gives("", &swipe(" plus 1d6 radiant damage to undead"), "target is undead");
    leaves_out("", &swipe(", and the target is stunned for a moment"), "how long");
    let open =
        ", and attack rolls against the gloomkin have advantage until the start of its next turn";
    gives("", &swipe(open), r#"aim = "self""#);
}

#[test]
fn cold_iron_is_no_cold_and_an_immune_creature_still_faces_a_blow() {
    let fey = "Damage Resistances bludgeoning, piercing, and slashing from nonmagical attacks not made with cold iron weapons";
    gives(fey, CLAW, r#"resists = ["bludgeoning", "piercing", "slashing"]"#);
    let roc = "Damage Immunities lightning\nCharged. When the gloomkin is subjected to lightning damage, it regains 5 hit points.";
    gives(roc, CLAW, r#"on = "faces damage", if = "deals lightning""#);
}

#[test]
fn a_spell_that_is_only_spoken_of_is_not_cast() {
    let tithe = "Tithe. Whenever a creature within 30 feet of the gloomkin casts a spell of 1st level or higher, that creature takes 1d8 psychic damage.";
    gives(tithe, CLAW, r#""spell 1+""#);
    let cough = format!(
        "{CLAW}\nCough (1/Day). One creature {SAVE} or be poisoned for 1 minute. While poisoned in this way, a creature can't speak or cast spells with verbal components."
    );
    gives("", &cough, r#"{ on = "chooses", if = "spell", do = "forbid" }"#);
}

#[test]
fn what_is_kept_of_an_entry_that_is_left_out_is_no_more_than_it_says() {
    let kept = |text: &str| row(&import("", &format!("{CLAW}\n{text}"), ""));
    let oil = kept(
        "Oil. HIT The target is covered in oil. The next time the target takes fire damage, it takes an extra 5 fire damage.",
    );
    assert!(!oil.contains(r#""5 fire""#), "{oil}");
    let curse = kept("Denounce. One creature takes 2d8 psychic damage whenever it sneezes.");
    assert!(!curse.contains("2d8 psychic\""), "{curse}");
    let sack = kept(&format!(
        "Sack (1/Day). One creature {SAVE} or be blinded and poisoned until the sack is chewed through."
    ));
    assert!(sack.contains("turns = 1"), "{sack}");
}

#[test]
fn an_attack_s_own_edge_and_margin_stay_with_it() {
    for (rest, wanted) in [
        (
            "This attack scores a critical hit on a roll of 19 or 20.",
            r#"rules = [{ on = "attacks", do = "crit on 19" }]"#,
        ),
        (
            "If the attack roll exceeds the target's AC by 5 or more, the target takes an extra 1d10 cold damage.",
            r#"on = "hits", if = "by 5+""#,
        ),
        ("The gloomkin's AC is then reduced by 2 for 1 minute.", r#"aim = "self""#),
    ] {
        gives("", &format!("Drill. HIT 1d6 cold damage. {rest}"), wanted);
    }
}

#[test]
fn a_name_that_starts_with_an_element_is_no_damage() {
    let turn = "Multiattack. It makes two Claw attacks or three Acid Glob attacks.";
    let actions = format!("{turn}\n{CLAW}\nAcid Glob. HIT 2d6 acid damage.");
    gives("", &actions, r#"steps = ["Acid Glob", "Acid Glob", "Acid Glob"]"#);
}

#[test]
fn a_limit_or_a_denial_in_prose_counts() {
    let mend =
        "Mend. As a bonus action, it can regain 2d6 hit points. It can do so three times a day.";
    gives(mend, CLAW, "uses = 3");
    gives("Sure. It has a +3 bonus to saving throws (not included above).", CLAW, "bonus 3");
    let haze = "Haze. Ranged attacks against it have disadvantage. If it takes cold damage, this trait doesn't function until the end of its next turn.";
    leaves_out(haze, "", "no rule");
}

#[test]
fn a_save_may_end_what_came_with_no_save() {
    let bite = "Bite. HIT 1d6 cold damage, and the target is blinded for 1 minute. It can make a DC 12 Constitution saving throw at the end of each of its turns, ending the effect on a success.";
    gives("", bite, r#"turns = 10, escape = "con 12""#);
    let cut = format!(
        "Cut. HIT 1d6 cold damage, and the target is bleeding. A bleeding creature {SAVE} at the start of its turn or take 2d6 necrotic damage. On a successful save, it takes no damage and the effect ends."
    );
    gives("", &cut, r#"escape = "con 12""#);
    gives("", &cut, r#"sure = true, damage = "2d6 necrotic""#);
}

#[test]
fn an_aura_with_no_duration_lasts_a_turn_and_says_so() {
    let dread = format!(
        "Dread. A creature that starts its turn within 10 feet of the gloomkin {SAVE} or become frightened."
    );
    gives(&dread, CLAW, r#"inflicts = "frightened", turns = 1"#);
    gives(&dread, CLAW, "it gives no duration");
}
