//! Encounters that a game master would run.

use serde_json::Value;

use crate::game_master::{json, run};
use crate::support::Sandbox;

/// A party of three, and undead and beasts in several strengths.
fn with_book() -> Sandbox {
    let mut book = "[[combatant]]\nname = 'Guard'\ncount = 3\nhit_points = 24\nac = 15\n\
        moves = [{ name = 'Sword', to_hit = 5, damage = '1d8+3 slashing' }]\n"
        .to_owned();
    let mut add = |name: &str, kind: &str, health: u32, bonus: u32, more: &str| {
        book += &format!(
            "[[combatant]]\nname = '{name}'\ncreature = 'Other'\nkind = '{kind}'\nchallenge = 1\n\
             ac = 12\nhealth = {health}\n{more}\n\
             moves = [{{ name = 'Thwack', to_hit = 4, damage = '1d6+{bonus}' }}]\n"
        );
    };
    for (kind, habitat) in [("undead", "crypt"), ("beast", "swamp")] {
        for (name, health, bonus) in [
            ("Tiny", 6, 0),
            ("Small", 12, 1),
            ("Fair", 20, 3),
            ("Big", 32, 5),
            ("Huge", 50, 8),
            ("Vast", 60, 10),
        ] {
            add(
                &format!("{name}{kind}"),
                kind,
                health,
                bonus,
                &format!("habitats = ['{habitat}']"),
            );
        }
    }
    add("Mist", "elemental", 10, 1, "immune = ['slashing']");
    let sandbox = Sandbox::new();
    sandbox.write("book.toml", book);
    sandbox
}

/// The name of their move tells the book's creatures from the bundled ones.
fn offers(sandbox: &Sandbox, flags: &str, filter: &str) -> Vec<Value> {
    let line =
        format!("encounter --party Guard --battles 400 {flags} --filter \"thwack {filter}\"");
    let found = json(sandbox, &line);
    found.as_array().unwrap().clone()
}

#[test]
fn offers_have_the_verdict_several_shapes_and_one_kind_each() {
    let offers = offers(&with_book(), "--target Deadly --offers 4", "");
    let has = |shape: &str| offers.iter().any(|offer| offer["shape"] == shape);
    assert!(has("boss") && has("leader") && has("pack"), "{offers:?}");
    for offer in &offers {
        let foes = offer["foes"].as_str().unwrap();
        assert!(
            foes.contains("undead") != foes.contains("beast")
                && offer["xp"].as_u64() <= Some(1_200)
        );
        assert_eq!((&offer["verdict"], &offer["meets"]), (&"deadly".into(), &true.into()));
    }
}

#[test]
fn a_filter_takes_a_habitat() {
    let offers = offers(&with_book(), "--target deadly --offers 2", "swamp");
    assert!(offers.len() == 2 && offers.iter().all(|offer| offer["theme"] == "beast, swamp"));
}

#[test]
fn nobody_is_offered_whom_the_party_cannot_harm() {
    let sandbox = with_book();
    assert_eq!(offers(&sandbox, "--for anyone_drops --target 100", "elemental"), [0; 0]);
    assert_eq!(run(&sandbox, "encounter --party Guard --target hrad").code, Some(2));
}
