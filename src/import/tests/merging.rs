//! A new reading over an older one.

use super::read;
use crate::domain::dice::Dice;
use crate::domain::model::member::{Member, Who};
use crate::domain::model::rules::{Deed, Moment, Rule};
use crate::domain::model::traits::Tactic;
use crate::import::{Imported, Unfinished, merge};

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
fn an_older_misreading_is_no_edit() {
    let block = "Newt\nTiny beast\nAC 12\nHP 9\nImmunities nonmagical attacks; fatigue; poison\nCR 0\nActions\n\
                 Twig. Melee Weapon Attack: +2 to hit (+4 to hit with shillelagh). Hit: 3 (1d6) \
                 bludgeoning damage, or 6 (1d8 + 2) bludgeoning damage with shillelagh.";
    let new = heron(block);
    let saved = |bonus: &str, dice: &str, immune: &[&str]| {
        let text = block.split("+2 to").next().unwrap().to_owned();
        let mut old =
            heron(&format!("{text}{bonus} to hit. Hit: {dice} bludgeoning damage.")).member;
        let traits = old.traits_mut();
        (traits.tactic, traits.yields_to_magic) = (Tactic::Standard, Vec::new());
        traits.immune = immune.iter().map(|it| it.to_string()).collect();
        merge(&old, None, &new).unwrap()
    };
    assert_eq!(saved("+4", "1d8 + 2", &["poison"]).member, new.member);
    assert_eq!(saved("+5", "1d8 + 2", &["poison", "fire"]).kept, ["immune", "Twig"]);
    assert_eq!(saved("+4", "1d8 + 3", &[]).kept, ["immune", "Twig"]);
}

#[test]
fn what_was_finished_by_hand_stays_so_and_other_gaps_are_read_anew() {
    let block = "Newt\nTiny beast\nAC 12\nHP 9\nActions\nLick. +4 to hit, 3 acid damage.\n\
                 Legendary Actions\nWink (Costs 2 Actions). The target rolls sideways on its turn.";
    let old = heron(&block.replace("damage.", "damage, and the target rolls its armor."));
    let Some((_, Unfinished::Move(wink))) = old.unfinished(1) else { panic!() };
    assert_eq!(wink.limits.spends.map(|it| it.points), Some(2));
    let mut mended = old.clone();
    mended.mend(1, old.member.clone());
    assert_eq!(mended.member.traits().left_out, ["part of Lick"]);
    let merged = merge(&mended.member, Some(&old.member), &heron(block)).unwrap();
    assert!(merged.member.traits().left_out.is_empty() && merged.kept.is_empty());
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

#[test]
fn an_entry_that_was_finished_by_hand_is_not_played_twice() {
    let block = |words: &str| {
        heron(&format!(
            "Newt\nTiny beast\nAC 12\nHP 9\nCR 0\nMending. {words}\nActions\nNip. +2 to hit, 1d6 damage."
        ))
    };
    let old = block("Its flesh knits by 3 in a trice.").member;
    let mut mended = old.clone();
    let rule = Rule::on("Mending", Moment::StartsTurn).doing("heal 3".parse::<Deed>().unwrap());
    mended.traits_mut().rules.push(rule);
    mended.traits_mut().left_out.retain(|it| it != "Mending");
    let new = block("It regains 3 hit points at the start of its turn.");
    let merged = merge(&mended, Some(&old), &new).unwrap().member;
    assert_eq!([&new.member, &merged].map(|it| it.traits().regeneration), [3, 0]);
    assert_eq!(merged.traits().rules, mended.traits().rules);
}
