//! How often each way of playing wins, where it loses, and which moves it makes.

use std::collections::BTreeMap;

use skirmish::Side;
use skirmish::internals::hunt::{Ending, Hunt, Policy, Stage, advance_hunt, build};

use crate::{Field, percent};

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
    hunt.stage() == Stage::Over(Ending::Won)
}

pub fn report(field: &mut Field, policy: Policy) {
    let mut packs = Tally::new();
    for class in field.classes.clone() {
        let seeds = field.seeds.clone();
        let play = |seed| {
            let mut hunt = field.begin(&class, seed);
            while advance_hunt(&mut hunt, policy) {}
            hunt
        };
        let hunts = Vec::from_iter(seeds.map(play));
        println!(
            "{class}: wins {}",
            percent(hunts.iter().filter(|it| is_won(it)).count(), hunts.len())
        );
        if policy != Policy::Plain {
            report_course(&hunts);
        }
        if policy == Policy::Best {
            report_moves(&hunts);
        }
        for (quarry, visit) in hunts.iter().flat_map(Hunt::fights) {
            count(&mut packs, quarry.title.clone(), visit.winner() == Some(Side::Party));
        }
    }
    if policy != Policy::Plain {
        println!("Battles won, by pack: {}", shares(&packs));
    }
}

fn report_course(hunts: &[Hunt]) {
    let (mut builds, mut nights, mut ranks) = (Tally::new(), Tally::new(), Tally::new());
    let (mut rounds, mut deaths) = (Vec::new(), 0);
    for hunt in hunts {
        count(&mut builds, build(hunt).unwrap(), is_won(hunt));
        for (night, (quarry, visit)) in (1..).zip(hunt.fights()) {
            let is_won = visit.winner() == Some(Side::Party);
            count(&mut nights, night, is_won);
            count(&mut ranks, quarry.rank.key(), is_won);
            rounds.push(visit.battle.as_ref().unwrap().outcome().unwrap().rounds);
            deaths += usize::from(is_won) * visit.lost.len();
        }
    }
    let lost = Vec::from_iter(hunts.iter().filter(|hunt| !is_won(hunt)));
    let lost_on = |night| lost.iter().filter(|hunt| hunt.night() == night).count();
    println!("  by build: {}", shares(&builds));
    println!("  battles won by night: {}; {}", shares(&nights), shares(&ranks));
    println!(
        "  ended on night 1: {}; losses at the boss: {}; 3 to 8 rounds: {} (mean {:.1}); \
         companions who die in a won battle: {:.2} a hunt",
        percent(lost_on(1), hunts.len()),
        percent(lost_on(hunts[0].trail().last_night()), lost.len()),
        percent(rounds.iter().filter(|rounds| (3..=8).contains(*rounds)).count(), rounds.len()),
        f64::from(rounds.iter().sum::<u32>()) / rounds.len() as f64,
        deaths as f64 / hunts.len() as f64,
    );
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
        "  moves: {} a hunt; most used: {}",
        total / hunts.len(),
        Vec::from_iter(used.iter().take(5).map(share)).join(", ")
    );
    println!("  given and never used: {:?}", Vec::from_iter(unused));
}
