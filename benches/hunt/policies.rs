//! How often each way of playing wins, where it loses, and which moves it makes.

use std::collections::BTreeMap;

use skirmish::internals::hunt::{
    Ending, Hunt, Phase, Policy, Quarry, Visit, advance_hunt, build, chance_at_dusk,
};
use skirmish::{Player, Side};

use crate::{Entrants, measured, percent};

/// Wins and tries.
type Tally<K> = BTreeMap<K, (usize, usize)>;

fn count<K: Ord>(tally: &mut Tally<K>, key: K, is_won: bool) {
    let (wins, tries) = tally.entry(key).or_default();
    (*wins, *tries) = (*wins + usize::from(is_won), *tries + 1);
}

fn shares<K: std::fmt::Display>(tally: &Tally<K>) -> String {
    let each = tally.iter().map(|(key, (wins, tries))| format!("{key} {}", percent(*wins, *tries)));
    Vec::from_iter(each).join(", ")
}

fn is_won(hunt: &Hunt) -> bool {
    hunt.phase() == Phase::Over(Ending::Won)
}

pub fn report(entrants: &Entrants, policy: Policy) {
    for class in &entrants.classes {
        let play = |mut hunt| {
            while advance_hunt(&mut hunt, policy) {}
            hunt
        };
        let hunts = Vec::from_iter(entrants.of_class(class).map(play));
        println!(
            "{class}: wins {}",
            measured(hunts.iter().filter(|it| is_won(it)).count(), hunts.len())
        );
        if policy != Policy::Plain {
            report_course(&hunts);
        }
        if matches!(policy, Policy::Sensible | Policy::Coached(_)) {
            report_moves(&hunts);
        }
        if matches!(policy, Policy::Coached(_)) {
            report_dusks(&hunts);
        }
    }
}

/// Whether the night's `chance`, as the JSON gives it, is 99% or more.
fn is_sure(hunt: &Hunt, fight: (&Quarry, &Visit)) -> bool {
    let chance = |battles| chance_at_dusk(hunt, fight, battles).unwrap().chance();
    // A glance rules most out, and wrongly at most once in 2,000.
    chance(100) >= 0.95 && chance(1_000) >= 0.99
}

/// The share of all nights, with a 95% margin that allows for those of one hunt being alike.
fn of_nights(hunts: &[Vec<bool>]) -> String {
    let count = |nights: &Vec<bool>| nights.iter().filter(|it| **it).count() as f64;
    let whole = hunts.iter().map(Vec::len).sum::<usize>() as f64;
    let share = hunts.iter().map(count).sum::<f64>() / whole;
    let squares: f64 = hunts.iter().map(|it| (count(it) - share * it.len() as f64).powi(2)).sum();
    format!("{:.1}% ±{:.1} of {whole}", 100.0 * share, 196.0 * squares.sqrt() / whole)
}

/// How the nights after the first began.
fn report_dusks(hunts: &[Hunt]) {
    let each = |test: &dyn Fn(&Hunt, (&Quarry, &Visit)) -> bool| {
        let later = |hunt| Vec::from_iter(Hunt::fights(hunt).skip(1).map(|it| test(hunt, it)));
        Vec::from_iter(hunts.iter().map(later))
    };
    let is_wounded = |hero: &Player| hero.hit_points() < hero.max_hit_points();
    let (wounded, sure) = (each(&|_, (_, visit)| is_wounded(visit.party.hero())), each(&is_sure));
    println!("  later nights begun wounded: {}", of_nights(&wounded));
    let (mut nights, mut grades) = (Tally::new(), Tally::new());
    for (hunt, sure) in hunts.iter().zip(&sure) {
        for ((night, (quarry, _)), is_sure) in (2..).zip(hunt.fights().skip(1)).zip(sure) {
            count(&mut nights, night, *is_sure);
            count(&mut grades, format!("{:?}", quarry.grade), *is_sure);
        }
    }
    println!("  at 99% or more: {}; {}; {}", of_nights(&sure), shares(&nights), shares(&grades));
}

/// Of each hunt's quarries, those that the next hunt met too, among hunts that came to the boss.
fn shared(hunts: &[Hunt]) -> String {
    let whole = Vec::from_iter(hunts.iter().filter(|it| it.night() == it.trail().last_night()));
    let pairs = whole.windows(2).flat_map(|pair| pair[0].fights().map(move |it| (it.0, pair[1])));
    let met = pairs.map(|(quarry, other)| other.fights().any(|it| it.0.title == quarry.title));
    let met = Vec::from_iter(met);
    measured(met.iter().filter(|is_met| **is_met).count(), met.len())
}

fn report_course(hunts: &[Hunt]) {
    let (mut builds, mut nights, mut ranks) = (Tally::new(), Tally::new(), Tally::new());
    let (mut rounds, mut deaths, mut scars) = (Vec::new(), 0, 0);
    for hunt in hunts {
        count(&mut builds, build(hunt).unwrap(), is_won(hunt));
        for (night, (quarry, visit)) in (1..).zip(hunt.fights()) {
            let is_won = visit.winner() == Some(Side::Party);
            count(&mut nights, night, is_won);
            count(&mut ranks, format!("{:?}", quarry.grade), is_won);
            rounds.push(visit.battle.as_ref().unwrap().outcome().unwrap().rounds);
            deaths += usize::from(is_won) * visit.consequences.lost.len();
            scars += visit.consequences.scars.len();
        }
    }
    let dusks = || hunts.iter().flat_map(|hunt| hunt.fights().skip(1));
    let vigor = dusks().map(|it| it.1.party.vigor()).sum::<u32>() / dusks().count().max(1) as u32;
    let met = ranks
        .iter()
        .map(|(grade, (_, tries))| format!("{grade} {}", percent(*tries, rounds.len())));
    println!("  hit points at dusk: {vigor}%; quarries: {}", Vec::from_iter(met).join(", "));
    let lost = Vec::from_iter(hunts.iter().filter(|hunt| !is_won(hunt)));
    let lost_on = |night| lost.iter().filter(|hunt| hunt.night() == night).count();
    println!("  by build: {}", shares(&builds));
    println!("  battles won by night: {}; {}", shares(&nights), shares(&ranks));
    println!(
        "  ended on night 1: {}; losses at the boss: {}; 3 to 8 rounds: {} (mean {:.1}); \
         companions who die in a won battle: {:.2} a hunt; scars: {:.2}",
        percent(lost_on(1), hunts.len()),
        percent(lost_on(hunts[0].trail().last_night()), lost.len()),
        percent(rounds.iter().filter(|rounds| (3..=8).contains(*rounds)).count(), rounds.len()),
        f64::from(rounds.iter().sum::<u32>()) / rounds.len() as f64,
        deaths as f64 / hunts.len() as f64,
        scars as f64 / hunts.len() as f64,
    );
    println!("  quarries that two hunts share: {}", shared(hunts));
}

fn report_moves(hunts: &[Hunt]) {
    let mut used = BTreeMap::<String, usize>::new();
    for (name, count) in hunts.iter().flat_map(Hunt::moves_used) {
        *used.entry(name).or_default() += count as usize;
    }
    let (total, mut used) = (used.values().sum(), Vec::from_iter(used));
    used.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let share = |(name, count): &(String, usize)| format!("{name} {}", percent(*count, total));
    let unused = used.iter().filter(|(_, count)| *count == 0).map(|(name, _)| name);
    println!(
        "  moves: {} a hunt; by use: {}",
        total / hunts.len(),
        Vec::from_iter(used.iter().filter(|it| it.1 > 0).map(share)).join(", ")
    );
    println!("  given and never used: {:?}", Vec::from_iter(unused));
}
