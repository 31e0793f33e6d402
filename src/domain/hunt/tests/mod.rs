mod content;
mod offers;
mod stakes;
mod trail;

use super::*;
use crate::domain::chance::{Chance, Roller};
use crate::domain::model::moves::MoveSpec;
use crate::domain::model::player::Player;
use crate::domain::model::rules::{Deed, Moment, Rule};
use crate::domain::model::scenario::Side;
use crate::domain::model::traits::{Tactic, Targeting};
use crate::storage::hunt::bundled_rules;

pub const CLASSES: [&str; 4] = ["Warrior", "Wizard", "Hunter", "Cleric"];

pub fn outset(class: &str, seed: u64) -> Outset {
    Outset { class: class.into(), moon: 1, seed, ..Outset::default() }
}

/// Its party plays by its lists, which takes the least time.
pub fn begun(outset: &Outset, change: impl FnOnce(&mut Player)) -> Hunt {
    let rules = bundled_rules();
    let mut hero = outset.hero(&rules).unwrap();
    let companion = outset.companion(&rules).map(|it| it.hero.name().to_owned());
    hero.set_tactic(Tactic::Standard);
    change(&mut hero);
    let trail = Trail::roll(&rules, outset.seed, outset.moon);
    Hunt::new(rules, trail, hero, companion, outset.locked.clone())
}

pub fn hunt(class: &str, seed: u64) -> Hunt {
    begun(&outset(class, seed), |_| {})
}

/// One whose hero is sure to win, and goes for each leader first.
pub fn hardy_hunt(class: &str, seed: u64) -> Hunt {
    begun(&outset(class, seed), |hero| {
        hero.set_hit_points(5_000);
        hero.traits_mut().target = Some(Targeting::First);
        hero.traits_mut().rules.push(Rule::on("Might", Moment::Strikes).doing(Deed::Deal(600)));
    })
}

/// Takes any one step, unless the hunt is over.
pub fn step(hunt: &mut Hunt, roller: &mut Roller) -> bool {
    let mut among = |count: usize| roller.below(count as u32) as usize;
    match hunt.phase() {
        Phase::ChoosingStop => assert!(hunt.go(hunt.ways()[among(hunt.ways().len())])),
        Phase::Fighting => assert!(hunt.play(None).is_some() || hunt.conclude()),
        Phase::ChoosingOffer => {
            let mut offers = hunt.offers();
            offers.push(Offer::default());
            let offer = offers.swap_remove(among(offers.len()));
            let first = hunt.party().forgettable().first().map(|name| (*name).to_owned());
            assert!(hunt.take(offer.clone()) || hunt.take(offer.forgetting(&first.unwrap())));
        }
        Phase::Over(_) => return false,
    }
    true
}

pub fn finished(mut hunt: Hunt) -> Hunt {
    let mut roller = Roller::new(hunt.trail().seed);
    while step(&mut hunt, &mut roller) {}
    hunt
}

/// On its first day, at a place of this kind, with silver for all that is on offer.
pub fn rich_at(kind: PlaceKind) -> Hunt {
    let there = |seed| {
        let mut hunt = hardy_hunt("Warrior", seed);
        hunt.go(0);
        while hunt.play(None).is_some() {}
        assert!(hunt.conclude() && hunt.take(Reward::Treasure(900).into()));
        let is_it = |lane: &usize| matches!(&hunt.trail().legs[1][*lane].site, Site::Place(it) if it.kind == kind);
        let lane = hunt.ways().into_iter().find(is_it)?;
        hunt.go(lane).then_some(hunt)
    };
    (0..20).find_map(there).unwrap()
}

fn with(party: &Party, rewards: &[(Named, &str)]) -> Party {
    let rewards = rewards.iter().map(|(named, name)| Reward::Named(*named, (*name).into()));
    party.with(&Vec::from_iter(rewards).into(), &bundled_rules()).unwrap()
}

fn names(hero: &Player) -> Vec<&str> {
    known_moves(hero).map(MoveSpec::name).collect()
}
