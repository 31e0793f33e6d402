//! A hero in a file: what is refused, what is added, and what is stored.

use super::{hero, sheet, try_hero};
use crate::domain::model::member::Member;
use crate::storage::files::Source;
use crate::storage::{Names, bundled, read, write};

fn stored(member: &Member) -> String {
    let text = write::member(member, bundled::content());
    let again = read::member(&Source::new("", text.as_str()), bundled::content()).unwrap().member;
    assert!(again == *member, "{text}");
    text
}

#[test]
fn a_wrong_choice_is_refused_with_its_line_and_the_nearest_right_word() {
    for (keys, said) in [
        (
            "class = 'Palladin'; level = 5",
            "line 2: \"Palladin\" is not a d20 class; did you mean \"Paladin\"?",
        ),
        ("class = 'Monk'; level = 21", "line 3: level must be a whole number from 1 to 20, not 21"),
        (
            "classes = { Monk = 15, Rogue = 6 }",
            "line 2: a hero's level must be from 1 to 20, not 21",
        ),
        (
            "level = 5; weapons = [; 'dagger',; 'longswrod']",
            "line 5: \"longswrod\" is not a known weapon; did you mean \"Longsword\"?",
        ),
        (
            "level = 5; subclass = 'Thief'",
            "line 3: \"Thief\" is not a known subclass of a Fighter 5; choose from Champion, none",
        ),
        (
            "level = 5; weapons = ['maul']; shield = true",
            "line 4: a Maul takes both hands, so there is none for a shield",
        ),
        (
            "level = 5; choices = ['Archery', 'Defense']",
            "line 3: a Fighter 5 chooses only 1 fighting style, so Defense is one too many",
        ),
        (
            "level = 5; choices = ['Agonizing Blast']",
            "line 3: a Fighter 5 has no invocation to choose, so it cannot take Agonizing Blast",
        ),
        (
            "level = 5; edition = 2014; masteries = ['maul']",
            "line 4: a 2014 Fighter 5 masters no weapon",
        ),
        (
            "level = 5; edition = 2014; species = 'Goliath'",
            "line 4: Goliath is only in the 2024 edition",
        ),
        (
            "level = 5; without = ['Action Serge']",
            "line 3: \"Action Serge\" is not a feature of this Fighter 5; did you mean \"Action Surge\"?",
        ),
        (
            "level = 5; abilities = { stg = 18 }",
            "line 3: \"stg\" is not an ability; did you mean \"str\"?",
        ),
        (
            "level = 5; spells = ['Fireball']",
            "line 3: a Fighter 5 casts no spells, so it cannot have Fireball",
        ),
        (
            "class = 'Wizard'; level = 3; spells = ['Fireball']",
            "line 4: Fireball is of level 3, and a Wizard 3 casts up to level 2",
        ),
        (
            "class = 'Wizard'; level = 5; spells = ['Firebal']",
            "line 4: \"Firebal\" is not a known spell; did you mean \"Fireball\"?",
        ),
        (
            "class = 'Wizard'; level = 5; armor = { type = 'plate' }",
            "line 4: a Wizard 5 is not trained with plate",
        ),
        (
            "classes = { Fighter = 2, Wizard = 3 }; abilities = { int = 9 }",
            "line 3: a Fighter 2 / Wizard 3 needs 13 in int",
        ),
        (
            "class = 'Fighter'; weapons = ['maul']",
            "line 3: \"weapons\" is not a key of a hero; give the hero a level first",
        ),
    ] {
        let refusal = try_hero(&keys.replace("; ", "\n")).map(|_| ()).unwrap_err();
        assert!(refusal.starts_with(said), "{refusal}");
    }
}

#[test]
fn a_hero_is_stored_as_its_choices() {
    let korga =
        hero("name = 'Korga'; class = 'barbarian'; level = 5; weapons = ['+1 maul']; items = []");
    let entry =
        "name = \"Korga\"\nclass = \"barbarian\"\nlevel = 5\nweapons = [\"+1 maul\"]\nitems = []\n";
    assert!(stored(&korga).ends_with(&format!("\n\n[member]\n{entry}")));
    stored(&hero(
        "classes = { Paladin = 6, Warlock = 2 }; subclass = 'none'; species = 'none'; edition = 2014",
    ));
}

const OWN: &str = "class = 'Barbarian'; level = 5; hit_points = 60; ac = 19; initiative = 0; \
    saves = { wis = 5 }; rank = 'back'; resists = 'cold'; death_saves = false; \
    moves = [{ name = 'Whirl', uses = 1, needs = 'self has rage', steps = ['Greataxe', 'Greataxe', 'Greataxe'] }]; \
    rules = [{ name = 'Divine Fury', on = 'hits', if = 'self has rage', once = 'turn', do = 'add 1d6 radiant' }]";

#[test]
fn other_keys_replace_figures_and_add_to_lists() {
    let (plain, own) = (hero("class = 'Barbarian'; level = 5"), hero(OWN));
    let (before, after) = (plain.traits(), own.traits());
    assert_eq!(
        (own.hero().unwrap().max_hit_points(), after.ac(), after.initiative),
        (60, Some(19), 0)
    );
    assert_eq!((&after.saves[0], after.saves[4].1), (&before.saves[0], 5));
    assert_eq!(after.moves().unwrap()[1..], *before.moves().unwrap());
    assert_eq!(after.rules[..after.rules.len() - 1], before.rules);
    let text = stored(&own);
    assert!(text.contains("Divine Fury") && !text.contains("Reckless"), "{text}");
}

#[test]
fn a_level_keeps_what_the_hero_has_besides_its_choices() {
    let old = hero(OWN);
    let higher = old.hero().unwrap().choices().unwrap().at_level(6);
    let new = higher.rebuild(&old, bundled::content()).unwrap();
    assert_eq!((new.hero().unwrap().max_hit_points(), new.traits().ac()), (70, Some(19)));
    assert_eq!(new.traits().moves().unwrap()[0].name(), "Whirl");
    let rules = Vec::from_iter(new.traits().rules.iter().map(|rule| rule.name.as_str()));
    assert!(rules.contains(&"Divine Fury") && rules.contains(&"Mindless Rage"), "{rules:?}");
}

const CONTENT: &str = "
[[subclass]]
name = 'Zealot'
class = 'Barbarian'
level = 3
[[subclass.feature]]
name = 'Divine Fury'
about = 'Its first hit deals more.'
rules = { on = 'hits', if = 'self has rage', once = 'turn', do = 'add 1d6+{level/2} radiant' }

[[feat]]
name = 'Tough'
about = 'It has more hit points.'
adds = { hit_points = '{2*hero_level}' }
";

#[test]
fn a_files_own_rows_are_used_and_saved_with_the_hero() {
    let keys = "class = 'Barbarian'\nlevel = 5\nabilities = { con = 16 }\nsubclass = 'Zealot'\nchoices = ['Tough']";
    let zealot = try_hero(&format!("{keys}\n{CONTENT}")).unwrap();
    assert_eq!(zealot.hero().unwrap().max_hit_points(), 65);
    let fury = zealot.traits().rules.iter().find(|rule| rule.name == "Divine Fury").unwrap();
    assert_eq!(fury.deeds[0].to_string(), "add 1d6+2 radiant");
    assert!(stored(&zealot).contains("[[subclass]]"));
    let refusal =
        try_hero(&format!("{keys}\n{}", CONTENT.replace("'hits'", "'hist'"))).unwrap_err();
    assert!(
        refusal.starts_with("line 5: in Divine Fury of the [[subclass]] Zealot: "),
        "{refusal}"
    );
}

#[test]
fn a_files_own_spell_is_saved_with_its_caster_and_outlasts_a_level() {
    let caster = try_hero(
        "class = 'Wizard'\nlevel = 1\nspells = ['Rime']\n\
         [[condition]]\nname = 'rimed'\nattacks = 'disadvantage'\n\
         [[spell]]\nname = 'Rime'\nlevel = 1\nclasses = ['Wizard']\n\
         moves = [{ save = 'con 13', damage = '2d6 cold', inflicts = 'rimed', turns = 1 }]",
    )
    .unwrap();
    assert!(stored(&caster).contains("[[spell]]"));
    let higher = caster.hero().unwrap().choices().unwrap().at_level(2);
    assert_eq!(sheet(&higher.rebuild(&caster, bundled::content()).unwrap()).spells[0].name, "Rime");
}

#[test]
fn a_class_and_a_level_stand_wherever_a_name_does() {
    let names = Names { content: bundled::content(), store: None };
    let party = names
        .members("", "Fighter 5, 2 rogue 3, Wayfarers 7, Paladin 6 / Warlock 2 (2014)")
        .unwrap();
    let levels = party.iter().map(|it| (it.level().unwrap(), it.count()));
    assert_eq!(Vec::from_iter(levels), [(5, 1), (3, 2), (7, 1), (7, 1), (7, 1), (7, 1), (8, 1)]);
    assert_eq!(party[6].name(), "Paladin 6 / Warlock 2 (2014)");
    let used = hero("use = 'Paladin 5'; name = 'Ser Ada'; level = 6; weapons = ['maul']");
    assert_eq!(
        (used.name(), used.level(), sheet(&used).chosen.shield),
        ("Ser Ada", Some(6), Some(false))
    );
    let refusal = |list| names.members("", list).unwrap_err().to_string();
    assert!(refusal("Paladn 5").ends_with("did you mean \"Paladin 5\"?"));
    assert!(refusal("Paladin 25").ends_with("a level must be from 1 to 20, as in \"Paladin 20\""));
}
