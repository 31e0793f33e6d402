//! Every built-in row can be read into a hero.

use super::{CLASSES, assert_none, choices};
use crate::domain::d20::{Details, Edition, HeroChoices, Need, RowKind};
use crate::domain::model::member::Member;
use crate::storage::files::Source;
use crate::storage::{bundled, read, write};

fn fault_of(stated: &HeroChoices) -> Option<String> {
    Some(format!("{}: {}", stated.edition, stated.build(bundled::content()).err()?))
}

#[test]
fn every_class_builds_at_every_level() {
    let all = Edition::ALL.into_iter().flat_map(|edition| {
        CLASSES
            .into_iter()
            .flat_map(move |class| (1..=20).map(move |level| choices(class, level, edition)))
    });
    assert_none(all.filter_map(|stated| fault_of(&stated)));
}

#[test]
fn every_name_in_a_typical_list_is_known() {
    let books = Edition::ALL.map(|edition| bundled::content().rulebook(edition));
    let mut unknown = Vec::new();
    for typical in books[0].all(RowKind::Class).iter().map(|row| &row.class().unwrap().typical) {
        let armor = typical.armor.iter().map(|(name, _)| (RowKind::Armor, name));
        let names = (typical.choices.iter().map(|name| (RowKind::Feat, name)))
            .chain(typical.weapons.iter().map(|name| (RowKind::Weapon, name)))
            .chain(armor);
        let lacking =
            names.filter(|(kind, name)| books.iter().all(|it| it.find(*kind, name).is_none()));
        unknown.extend(lacking.map(|(_, name)| name.clone()));
        unknown
            .extend(typical.spells.iter().filter(|name| books[0].spell(name).is_none()).cloned());
    }
    assert_none(unknown);
}

#[test]
fn every_species_weapon_item_and_feat_can_be_taken() {
    let mut faults = Vec::new();
    for edition in Edition::ALL {
        let book = bundled::content().rulebook(edition);
        let one = |name: &str| Some(vec![name.to_owned()]);
        let fighter = || choices("Fighter", 5, edition);
        let mut all = Vec::new();
        all.extend(
            book.all(RowKind::Species)
                .iter()
                .map(|it| HeroChoices { species: Some(it.name().into()), ..fighter() }),
        );
        all.extend(
            book.all(RowKind::Weapon)
                .iter()
                .map(|it| HeroChoices { weapons: one(it.name()), ..fighter() }),
        );
        all.extend(
            book.all(RowKind::Item)
                .iter()
                .map(|it| HeroChoices { items: one(it.name()), ..fighter() }),
        );
        for feat in book.all(RowKind::Feat).into_iter().filter(|it| !it.head.about.is_empty()) {
            let mut names = vec![feat.name().to_owned()];
            if feat
                .head
                .only_if
                .iter()
                .any(|need| matches!(need, Need::Has(name) if name.ends_with("Blade")))
            {
                names.extend(
                    ["Pact of the Blade", "Thirsting Blade"]
                        .map(String::from)
                        .into_iter()
                        .filter(|it| it != feat.name()),
                );
            }
            let is_gift =
                matches!(&feat.details, Details::Feat { kinds, .. } if kinds[0] == "giant's gift");
            let species = is_gift.then(|| "Goliath".to_owned());
            let mut takers = CLASSES.into_iter().map(|class| HeroChoices {
                choices: Some(names.clone()),
                species: species.clone(),
                ..choices(class, 20, edition)
            });
            match takers.find(|it| crate::domain::d20::draft(&book, it).is_ok()) {
                Some(taker) => all.push(taker),
                None => faults.push(format!("{edition}: nobody can take {}", feat.name())),
            }
        }
        faults.extend(all.iter().filter_map(fault_of));
    }
    assert_none(faults);
}

#[test]
fn a_hero_can_go_without_any_of_its_features() {
    let mut faults = Vec::new();
    for (edition, class) in Edition::ALL.into_iter().flat_map(|it| CLASSES.map(|class| (it, class)))
    {
        let whole = choices(class, 20, edition);
        let member = whole.build(bundled::content()).unwrap();
        // Later features build on the first ones.
        for line in super::sheet(&member).features.iter().take(7) {
            let without = HeroChoices { without: vec![line.name.clone()], ..whole.clone() };
            faults
                .extend(fault_of(&without).map(|fault| format!("without {}, {fault}", line.name)));
        }
    }
    assert_none(faults);
}

#[test]
fn a_typical_hero_brings_no_warning_into_a_scenario() {
    let names = CLASSES.into_iter().flat_map(|it| [format!("{it} 17"), format!("{it} 17 (2014)")]);
    assert_none(names.flat_map(|name| {
        let text = format!("[[party]]\nuse = '{name}'\n[[foes]]\nuse = 'Fighter 1'");
        let file = read::scenario(&Source::new("", text), bundled::content()).unwrap();
        Vec::from_iter(file.warnings.iter().map(|warning| format!("{name}: {warning}")))
    }));
}

#[test]
fn written_in_full_a_hero_needs_no_content_and_is_the_same() {
    let none = Default::default();
    for (edition, class) in Edition::ALL.into_iter().flat_map(|it| CLASSES.map(|class| (it, class)))
    {
        let built: Member = choices(class, 14, edition).build(bundled::content()).unwrap();
        let text = write::member(&built, &none);
        let again = read::member(&Source::new("", text), &none).unwrap().member;
        let mut plain = built.hero().unwrap().clone();
        plain.set_d20(None);
        assert!(again == plain.into(), "{edition} {class}");
    }
}
