//! The bundled spell list, and the spells of a content file.

use super::*;
use crate::domain::model::content::Content;
use crate::domain::model::edition::Edition::{self, Y2014, Y2024};
use crate::domain::model::scenario::Scenario;
use crate::domain::model::side::Side;
use crate::domain::model::spell::{Caster, Casting, Payment, Standing};
use crate::storage::write;

fn cast(name: &str, edition: Edition, caster: &Caster) -> Casting {
    let content = bundled::content();
    content.spell(name, edition).unwrap().cast(caster, content).unwrap()
}

/// A creature that has all that the casting gives, as the text of a scenario.
fn written(casting: &Casting) -> Result<String, String> {
    let text = "[[party]]\n[[foes]]\ncreature = 'Other'\nhealth = 9\ndamage = 1\n\
                slots = [1, 1, 1, 1, 1, 1, 1, 1, 1]\npools = { ki = 3 }";
    let scenario = read_bytes(text).unwrap().scenario;
    let mut foe = scenario.members(Side::Foes)[0].clone();
    let traits = foe.traits_mut();
    traits.moves = Some(casting.moves.clone()).filter(|moves| !moves.is_empty());
    traits.rules.clone_from(&casting.rules);
    let hero = scenario.members(Side::Party)[0].clone();
    let scenario = Scenario::builder().add(Side::Party, hero).add(Side::Foes, foe).build();
    Ok(write::scenario(&scenario.map_err(|error| error.to_string())?, bundled::content()))
}

fn own(text: &str) -> Result<Content, FileError> {
    let mut content = bundled::content().clone();
    content.extend(&read::content(&Source::new("x.toml", text), &content)?.content);
    Ok(content)
}

#[test]
fn every_spell_of_both_documents_is_accounted_for() {
    let counts = Edition::ALL.map(|edition| {
        let all = bundled::content().spells(edition);
        let count = |standing| all.iter().filter(|spell| spell.standing == standing).count();
        [Standing::Modelled, Standing::NoEffect, Standing::LeftOut].map(count)
    });
    assert_eq!(counts.map(|counts| counts.iter().sum::<usize>()), [319, 339]);
    assert_eq!(counts, [[171, 116, 32], [193, 118, 28]]);
}

#[test]
fn every_spell_can_be_cast_in_every_way_and_reads_back_as_it_is_written() {
    let ways = [
        (Payment::Slot, None, -1, 1),
        (Payment::Slot, Some(9), 5, 20),
        (Payment::Uses(2), Some(5), 0, 11),
        (Payment::AtWill, None, 3, 5),
        (Payment::Pool("ki".into(), 2), None, 3, 5),
    ];
    let mut faults = Vec::new();
    for spell in Edition::ALL.into_iter().flat_map(|edition| bundled::content().spells(edition)) {
        let ways = ways.iter().filter(|_| spell.standing == Standing::Modelled).cloned();
        let fault = ways.enumerate().find_map(|(place, (pays, slot, modifier, level))| {
            let caster = Caster { pays, slot, modifier, level, ..Caster::default() };
            let casting = match spell.cast(&caster, bundled::content()) {
                Ok(casting) => casting,
                Err(cause) => return Some(cause),
            };
            let read = |text| read_bytes(text).map_err(|error| error.to_string());
            match (place < 3).then(|| written(&casting).and_then(read))? {
                Ok(file) => {
                    let traits = file.scenario.members(Side::Foes)[0].traits();
                    let moves = traits.moves.clone().unwrap_or_default();
                    ((&moves, &traits.rules) != (&casting.moves, &casting.rules))
                        .then(|| "it changed".into())
                }
                Err(cause) => Some(cause),
            }
        });
        faults.extend(fault.map(|fault| format!("{} ({}): {fault}", spell.name, spell.edition)));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_spell_has_the_dice_of_its_edition_its_level_and_its_caster() {
    let caster = Caster { attack: 9, difficulty: 17, modifier: 4, level: 11, ..Caster::default() };
    for (name, edition, slot, wanted) in [
        ("cure wounds", Y2014, None, "heal = \"1d8+4\""),
        ("Cure Wounds", Y2024, None, "heal = \"2d8+4\""),
        ("Cure Wounds", Y2024, Some(3), "heal = \"6d8+4\""),
        ("Fire-ball", Y2024, Some(5), "\"10d6 fire\""),
        ("Fireball", Y2014, None, "\"dex 17\""),
        ("Fireball", Y2014, None, "targets = 4"),
        ("Fire Bolt", Y2024, Some(5), "\"3d10 fire\""),
        ("Fire Bolt", Y2024, None, "to_hit = 9"),
        ("Magic Missile", Y2014, Some(3), "\"5d4+5 force\""),
        ("Disintegrate", Y2024, Some(7), "\"13d6+40 force\""),
        ("Bless", Y2024, Some(2), "targets = 4"),
        ("Heal", Y2024, Some(8), "heal = 90"),
        ("Spirit Guardians", Y2014, Some(5), "\"5d8 radiant\""),
        ("Divine Smite", Y2024, Some(3), "add 4d8 radiant"),
        ("Hellish Rebuke", Y2024, Some(2), "\"3d10 fire\""),
        ("Hex", Y2014, None, "add 1d6 necrotic"),
    ] {
        let text = written(&cast(name, edition, &Caster { slot, ..caster.clone() })).unwrap();
        assert!(text.contains(wanted), "{name} lacks {wanted}:\n{text}");
    }
    let beams = cast("Eldritch Blast", Y2024, &caster).moves;
    assert_eq!(beams[0].steps_among(&beams).len(), 3);
    let nimble = Caster { dexterity: 2, ..caster };
    assert_eq!(cast("Mage Armor", Y2014, &nimble).least_ac, Some(15));
}

#[test]
fn one_who_has_daily_uses_spends_no_slot() {
    let caster = Caster { pays: Payment::Uses(3), ..Caster::default() };
    let (fireball, shield) = (cast("Fireball", Y2024, &caster), cast("Shield", Y2024, &caster));
    assert_eq!((fireball.moves[0].limits.uses, fireball.moves[0].slot_level()), (Some(3), None));
    assert_eq!((shield.rules[0].uses, shield.rules[0].spends.len()), (Some(3), 1));
    assert_eq!(cast("Fireball", Y2024, &Caster::default()).moves[0].slot_level(), Some(3));
}

#[test]
fn a_content_file_adds_spells_and_replaces_bundled_ones() {
    let content = own("[[spell]]\nname = 'Fireball'\nlevel = 2\nedition = 2014\n\
                       moves = [{ save = 'dex {dc}', damage = '1d4 fire' }]\n\
                       [[spell]]\nname = 'Toll'\nlevel = 0\nclasses = 'Cleric'\n\
                       [[spell.moves]]\nsave = 'wis {dc}'\ndamage = '{tier}d12'")
    .unwrap();
    let level = |edition| content.spell("fireball", edition).unwrap().level;
    assert_eq!(Edition::ALL.map(level), [2, 3]);
    assert_eq!(content.spells(Y2014).len(), 320);
    let toll = content.spell("Toll", Y2024).unwrap();
    assert!(toll.is_for("cleric"));
    assert!(
        written(&toll.cast(&Caster::default(), &content).unwrap()).unwrap().contains("\"wis 13\"")
    );
}

#[test]
fn a_slip_in_a_spell_is_refused_with_its_line() {
    let refusal =
        |rows| own(&format!("\n[[spell]]\nname = 'Toll'\nlevel = 1\n{rows}")).unwrap_err();
    for (rows, wanted) in [
        ("moves = [{ save = 'wis {dv}' }]", "line 2: in the spell Toll, \"dv\" is no number"),
        ("moves = [{ damge = 3 }]", "did you mean \"damage\"?"),
        ("area = 'ball 20'", "line 5: area must be cone"),
        ("edition = 2020", "must be 2014 or 2024"),
        ("[[spell]]\nname = 'toll'\nlevel = 1", "line 5: spell has \"toll\" twice"),
    ] {
        let said = refusal(rows).to_string();
        assert!(said.contains(wanted), "{said}");
    }
}
