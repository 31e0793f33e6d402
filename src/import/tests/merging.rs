//! A new reading over an older one.

use super::read;
use crate::domain::dice::Dice;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::traits::Tactic;
use crate::import::{Imported, merge};

const HERON: &str = include_str!("../../../tests/stat-blocks/heron.txt");

fn heron(text: &str) -> Imported {
    read(text).remove(0).unwrap()
}

fn edited(mut member: Member) -> Member {
    let Who::Creature(spec) = &mut member.who else { panic!() };
    spec.health = Some(Dice::of_amount(200));
    let moves = spec.traits.moves.as_mut().unwrap();
    let bill = moves.iter_mut().find(|it| it.name == "Bill").unwrap();
    let crate::domain::model::moves::MoveKind::Act(act) = &mut bill.kind else { panic!() };
    act.damage = vec!["9d9 fire".parse().unwrap()];
    member
}

#[test]
fn edits_stay_and_all_else_is_read_anew() {
    let (old, new) = (
        heron(HERON).member,
        heron(&HERON.replace("Class 1", "Class 2").replace("make a DC 1", "make a DC 2")),
    );
    assert_eq!(merge(&old, Some(&old), &new).unwrap().member, new.member);
    let merged = merge(&edited(old.clone()), Some(&old), &new).unwrap();
    assert_eq!(merged.member, edited(new.member));
    assert_eq!(merged.kept, ["health", "Bill"]);
}

#[test]
fn with_no_older_reading_the_blocks_own_figures_show_the_edits() {
    let new = heron(HERON);
    let mut old = edited(new.member.clone());
    let traits = old.traits_mut();
    (traits.tactic, traits.flies, traits.tags) = (Tactic::Standard, false, Vec::new());
    assert_eq!(merge(&old, None, &new).unwrap().member, edited(new.member.clone()));
    let traits = old.traits_mut();
    (traits.kind, traits.challenge) = (None, None);
    assert!(merge(&old, None, &new).is_none());
}
