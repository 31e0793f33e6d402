//! What follows from the schema: the manual's reference, and the generator.

use std::collections::BTreeSet;

use crate::domain::schema::datum::Datum;
use crate::domain::schema::generate::{self, Size};
use crate::domain::schema::key::{Declared, Keys};
use crate::domain::schema::keys::*;
use crate::domain::schema::shape::Shape;

const OPENING: &str = "# Reference of keys

Every key of a [scenario file](files.md). [Moves](moves.md), [abilities](abilities.md) and
[the field](field.md) say how they work together, and list the tests, moments and deeds. A key with a dot
lies in a table, as in `rider = { damage = 3 }`.

<!-- Made from src/domain/schema/keys by `INSTA_UPDATE=always cargo test --lib the_reference`. -->
";

fn section<T: 'static>(title: &str, about: &str, tables: &[&Keys<T>]) -> String {
    let mut text = format!(
        "\n## {title}\n\n{about}\n\n| Key | Values | Default | Meaning |\n|---|---|---|---|\n"
    );
    for keys in tables {
        let (of_rider, own): (Vec<_>, Vec<_>) =
            keys.iter().partition(|key| key.split().0 == "rider");
        for key in own {
            let default = match (&key.default, key.unstated) {
                _ if key.is_required => "required".into(),
                (Some(Datum::Flag(is_set)), "") => is_set.to_string(),
                (Some(datum), "") => key.shape.show(datum),
                (_, unstated) => unstated.into(),
            };
            let mut help = key.help.to_owned();
            if key.path == "rider" {
                let names = of_rider.iter().map(|key| format!("`{}`", key.name()));
                help += &format!(" It may have {}.", Vec::from_iter(names).join(", "));
            }
            let rivals = keys
                .within(key.split().0)
                .filter(|it| it.group.is_some() && it.group == key.group && it.path != key.path);
            let rivals = Vec::from_iter(rivals.map(|it| format!("`{}`", it.path)));
            if !rivals.is_empty() {
                help += &format!(" Not with {}.", rivals.join(" or "));
            }
            text += &format!("| `{}` | {} | {default} | {help} |\n", key.path, key.shape.what());
        }
    }
    text
}

#[test]
fn the_reference_is_the_schema() {
    let page = [
        OPENING.into(),
        section(
            "A scenario",
            "These stand above the first `[[...]]` line, with `version`.",
            &[&SCENARIO],
        ),
        section("A wave", "Each `[[wave]]` is a further battle.", &[&WAVE]),
        section(
            "Any entry",
            "An entry is one `[[party]]`, `[[foes]]`, `[[wave.foes]]` or `[[combatant]]`.",
            &[&ENTRY],
        ),
        section("A hero", "An entry without `creature`.", &[&HERO]),
        section(
            "A d20 hero",
            "A [hero with a level](heroes.md). Its `armor` is `{ type = \"plate\" }`, `\"+1 plate\"` or `\"none\"`.",
            &[&CHOICES],
        ),
        section(
            "A creature",
            "Those from `type` on are not for the family Other.",
            &[&CREATURE, &FAMILY],
        ),
        section(
            "A combatant",
            "Any entry may have these, and so may a `[[move_set]]`.",
            &[&TRAITS],
        ),
        section("A move", "A `[[move]]`, or a table among a combatant's `moves`.", &[&MOVE]),
        section(
            "A rule",
            "A table among the `rules` of a combatant, a condition or a move.",
            &[&RULE],
        ),
        section(
            "A condition",
            "A `[[condition]]`, or a table in place of a condition's name.",
            &[&CONDITION],
        ),
        section(
            "A condition that is borne",
            "A table among a combatant's `conditions`.",
            &[&BORNE],
        ),
    ];
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md");
    if std::env::var("INSTA_UPDATE").is_ok_and(|how| how == "always") {
        std::fs::write(path, page.concat()).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        stored == page.concat(),
        "docs/reference.md is out of date: its head says how to make it"
    );
}

#[test]
fn the_generator_states_every_key() {
    fn missed<T: 'static>(keys: &Keys<T>, seen: &BTreeSet<(&str, &str)>) -> Vec<&'static str> {
        let is_drawn = |key: &Declared| !key.is_alias && !matches!(key.shape, Shape::Leading(_));
        let missed =
            keys.iter().filter(|key| is_drawn(key) && !seen.contains(&(key.name(), key.help)));
        missed.map(|key| key.path).collect()
    }
    let (mut seen, mut left) = (BTreeSet::new(), Vec::new());
    let sizes = [(Size::LargeUnderWay, 0..60), (Size::SmallUnderWay, 0..1_000)].into_iter();
    for (seed, size) in sizes.flat_map(|(size, seeds)| seeds.map(move |seed| (seed, size))) {
        let scenario = generate::scenario(seed, size);
        // A rider's keys are the move's own, declared once for both.
        let mut note = |key: &'static Declared, _: &_| _ = seen.insert((key.name(), key.help));
        SCENARIO.walk(scenario.terms(), &mut note);
        scenario.waves().iter().for_each(|wave| WAVE.walk(wave, &mut note));
        scenario.entries().for_each(|member| MEMBER.walk(member, &mut note));
        let of_moves = [missed(&MOVE, &seen), missed(&RULE, &seen), missed(&CONDITION, &seen)];
        let others = [
            missed(&SCENARIO, &seen),
            missed(&WAVE, &seen),
            missed(&MEMBER, &seen),
            missed(&BORNE, &seen),
        ];
        left = [of_moves.concat(), others.concat()].concat();
        if left.is_empty() {
            break;
        }
    }
    assert_eq!(left, [""; 0]);
}
