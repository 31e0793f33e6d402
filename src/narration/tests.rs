use super::{narrate, transcript};
use crate::domain::battle::Battle;
use crate::domain::engine::Action;
use crate::domain::model::scenario::Scenario;

const RAT: &str = "name = 'Rat', creature = 'Other', health = 50, damage = 9";
const DRAGON: &str = "creature = 'Monster', type = 'Dragons', weakness = 'Ice', boss = true, \
                      weapon_strength = 2, size = 5, health = 66";

fn duel(hero: &str, foe: &str) -> Battle {
    let text = format!("first = 'party'\nround_limit = 9\nparty = {{{hero}}}\nfoes = {{{foe}}}");
    Battle::new(&Scenario::from_toml(&text).unwrap(), 1)
}

fn told(battle: &mut Battle, choice: Option<Action>) -> String {
    let number = battle.play(choice).unwrap().number();
    let lines = narrate(battle.cast(), &battle.details_in(number - 1..number).next().unwrap());
    let lines: Vec<_> = lines
        .iter()
        .map(|line| line.to_string().trim_start_matches("  1 ").trim_start_matches("  ").to_owned())
        .collect();
    lines.join(" / ")
}

fn whole(mut battle: Battle) -> Vec<String> {
    battle.play_to_end();
    transcript(&battle).map(|line| line.to_string()).collect()
}

#[test]
fn a_turn_says_what_happened_and_why_the_number_is_what_it_is() {
    let zed = |keys: &str| format!("name = 'Zed', {keys}");
    for (hero, foe, sentence) in [
        ("", RAT, "Fred hits Rat for 6. 44 left."),
        ("damage = 60", RAT, "Fred hits Rat for 60. Rat dies."),
        ("damage = '2d1+1'", RAT, "Fred hits Rat for 3 (2d1+1). 47 left."),
        ("", &zed("class = 'Mage'"), "Fred hits Zed for 10 (vulnerable). 90 left."),
        ("", &zed("armor.durability = 7"), "Fred hits Zed for 6. Armor holds: 1."),
        ("", &zed("armor.durability = 4"), "Fred hits Zed for 6. Armor breaks. 98 left."),
        ("", &zed("dodge = 200"), "Fred strikes at Zed, who avoids it (95% chance)."),
        (
            "critical = 100, armor.properties = ['Ice']",
            &format!("{DRAGON}, soak = 3"),
            "Fred hits Dragon for 21 (6, x2 critical, x2 Ice, -3 soak). 45 left.",
        ),
        ("class = 'Mage'", RAT, "Fred prepares a spell."),
        ("class = 'Hunter'", RAT, "Fred exposes Rat, which is now vulnerable."),
        ("potions = 1, hit_points_left = 5", RAT, "Fred drinks a potion for +25. Now at 30."),
    ] {
        assert_eq!(told(&mut duel(hero, foe), None), sentence);
    }
}

#[test]
fn a_guard_and_its_opening_are_told() {
    let mut battle = duel("", RAT);
    assert_eq!(
        [Some(Action::Guard), None, None].map(|choice| told(&mut battle, choice)),
        [
            "Fred guards, and waits for an opening.",
            "Rat hits Fred for 5 (9, halved by guard). 95 left. An opening!",
            "2 Fred hits Rat for 10 (opening). 40 left.",
        ]
    );
}

#[test]
fn weapons_and_spells_are_told() {
    let log = whole(duel("class = 'Mage', hit_points = 500", DRAGON)).join("\n");
    for words in [
        "Dragon: Dragon boss, 66 hit points, weak to Ice",
        "Dragon swings its Flail at Fred for 18 (strength 3, tripled for its kind, doubled by its weapon).",
        "Dragon hits Fred for 9 (strength 3, tripled for its kind).",
        "Fred blasts Dragon for 12 (spell). 54 left.",
        " Spell kept.",
    ] {
        assert!(log.contains(words), "{words}\n{log}");
    }
}

#[test]
fn a_transcript_opens_with_the_cast_and_closes_with_the_outcome() {
    assert_eq!(
        whole(duel("potions = 1", "hit_points = 6, accuracy = 5")),
        [
            "A battle (seed 1)",
            "Fred 1: Fighter, 100 hit points, 1 potion.",
            "Fred 2: Fighter, 6 hit points, accuracy 5.",
            "The party leads.",
            "  1 Fred 1 hits Fred 2 for 6. Fred 2 dies.",
            "The party wins in round 1.",
        ]
    );
    assert_eq!(whole(duel("hit_points = 7", "")).pop().unwrap(), "The foes win in round 2.");
    assert_eq!(whole(duel("", "")).pop().unwrap(), "A draw: both sides stand after 9 rounds.");
}

#[test]
fn a_wound_names_only_the_conditions_that_dealt_it() {
    let text = "first = 'party'\nparty = [{ name = 'Wren', conditions = [\n\
        { name = 'scalded', source = 'Imp' }, { name = 'cut', source = 'Rat' }] }]\n\
        foes = [{ name = 'Imp' }, { name = 'Rat' }]\n\
        condition = [{ name = 'scalded', harm = 3 }, { name = 'cut', harm = 2 }]";
    let log = told(&mut Battle::new(&Scenario::from_toml(text).unwrap(), 1), None);
    assert!(
        log.contains("suffers 3 from being scalded (") && log.contains("suffers 2 from cut ("),
        "{log}"
    );
}

#[test]
fn an_armor_class_is_told_as_one_and_a_rule_is_joined_to_its_blow() {
    let fury = "accuracy = 70, rules = [{ name = 'Fury', on = 'strikes', do = 'deal 200%' }]";
    let log = whole(duel(fury, &format!("{RAT}, ac = 15"))).join("\n");
    assert!(log.contains("ac 15 (dodge 70),") && log.contains("x200%, with Fury)"), "{log}");
    let d20 = "moves = [{ name = 'Axe', to_hit = 3, damage = 4 }]";
    assert!(whole(duel(d20, &format!("{RAT}, ac = 15")))[2].contains("ac 15, damage"));
}
