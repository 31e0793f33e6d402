//! What each quarry costs a competent player, which is what its grade promises.

use std::collections::BTreeMap;

use skirmish::internals::hunt::{Hunt, Party, Phase, Policy, advance_hunt};
use skirmish::{Player, Side};

use crate::{Entrants, measured};

const POTION: u32 = 25;

/// The share of its full strength that the party loses in `lane`, and whether it wins there.
fn cost(hunt: &Hunt, lane: usize, dice: u64) -> (f64, bool) {
    let (mut hunt, before) = (hunt.clone(), hunt.party());
    hunt.go(lane);
    hunt.reseed(dice);
    while hunt.play(None).is_some() {}
    let battle = hunt.battle().unwrap();
    let strength = |one: &Player| one.hit_points() + POTION * one.potions();
    let sum = |party: &Party, of: fn(&Player) -> u32| party.members().iter().map(of).sum::<u32>();
    let left: u32 =
        (0..before.members().len()).map(|place| strength(&battle.hero(place).unwrap())).sum();
    let lost = f64::from(sum(before, strength)) - f64::from(left);
    let is_won = battle.outcome().unwrap().winner == Some(Side::Party);
    (lost / f64::from(sum(before, Player::max_hit_points)), is_won)
}

fn mean(costs: impl Iterator<Item = f64> + Clone) -> f64 {
    costs.clone().sum::<f64>() / costs.count().max(1) as f64
}

/// At each dusk of a hunt that `sensible` plays, every quarry of that night is fought.
pub fn report(entrants: &Entrants) {
    let mut fights = Vec::new();
    for mut hunt in entrants.all() {
        while !matches!(hunt.phase(), Phase::Over(_)) {
            for lane in hunt.ways().into_iter().filter(|_| hunt.phase() == Phase::ChoosingStop) {
                let Some(quarry) = hunt.trail().stop(hunt.leg(), lane).unwrap().quarry() else {
                    continue;
                };
                let (slot, title) = ((hunt.night(), quarry.grade), quarry.title.clone());
                fights.push((
                    slot,
                    title,
                    quarry.elite.clone(),
                    cost(&hunt, lane, hunt.trail().seed),
                ));
            }
            advance_hunt(&mut hunt, Policy::Sensible);
        }
    }
    let mut slots = BTreeMap::<_, Vec<(f64, bool)>>::new();
    fights.iter().for_each(|(slot, .., cost)| slots.entry(*slot).or_default().push(*cost));
    println!("\nThe share of the party's hit points that a quarry takes, and the battles won");
    for ((night, grade), costs) in &slots {
        let (cost, won) =
            (mean(costs.iter().map(|it| it.0)), costs.iter().filter(|it| it.1).count());
        println!("night {night}, {grade:?}: {:.0}%, {}", 100.0 * cost, measured(won, costs.len()));
    }
    let mut packs = BTreeMap::<String, Vec<(f64, f64)>>::new();
    for (slot, title, elite, (cost, _)) in &fights {
        let usual = mean(slots[slot].iter().map(|it| it.0));
        for name in [format!("pack {title}")]
            .into_iter()
            .chain(elite.iter().map(|it| format!("elite {it}")))
        {
            packs.entry(name).or_default().push((*cost, usual));
        }
    }
    println!("\nEach against what is usual for its night and grade, and the battles fought");
    for (name, costs) in &packs {
        let ratio = mean(costs.iter().map(|it| it.0)) / mean(costs.iter().map(|it| it.1));
        println!("{name}: {ratio:.2}, {}", costs.len());
    }
}

/// The worst that a first night offers.
pub fn report_first_night(entrants: &Entrants) {
    const BATTLES: u64 = 20;
    let mut chances = Vec::new();
    for hunt in entrants.all() {
        for lane in hunt.ways() {
            let wins = (0..BATTLES).filter(|dice| cost(&hunt, lane, *dice).1).count();
            let (hero, title) = (hunt.hero().class_name(), hunt.trail().legs[0][lane].title());
            chances.push((wins, format!("{hero}, seed {}, {title}", hunt.trail().seed)));
        }
    }
    chances.sort();
    println!("\nOf {} first quarries, those that `sensible` beats least often", chances.len());
    chances.iter().take(5).for_each(|(wins, which)| println!("{wins} of {BATTLES}: {which}"));
}
