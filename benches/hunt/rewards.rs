//! What each reward does to the chance of winning the whole hunt.
//!
//! At each offer of a hunt that `sensible` plays, the hunt is played to its end several times with each
//! choice and with none, on the same dice.

use std::collections::BTreeMap;

use skirmish::internals::hunt::{Ending, Hunt, Offer, Phase, Policy, Reward, advance_hunt, title};

use crate::{Entrants, percent};

const ENDINGS: u64 = 6;

/// For each time that it was offered: what it added, and whether it beat all the other offers.
type Worths = BTreeMap<String, Vec<(f64, bool)>>;

fn chance_with(hunt: &Hunt, offer: &Offer) -> Option<f64> {
    let mut taken = hunt.clone();
    taken.take(offer.clone()).then_some(())?;
    let wins = |ending: &u64| {
        let mut hunt = taken.clone();
        while advance_hunt(&mut hunt, Policy::Sensible) {
            hunt.reseed(100 * ending + hunt.leg() as u64);
        }
        hunt.phase() == Phase::Over(Ending::Won)
    };
    Some((0..ENDINGS).filter(wins).count() as f64 / ENDINGS as f64)
}

fn name(hunt: &Hunt, offer: &Offer) -> String {
    match &offer.rewards[..] {
        [only] if hunt.trail().is_bane(only) => "The boss's bane".into(),
        [Reward::Charm(_)] => "Another charm".into(),
        [only] | [Reward::Pay(_), only] if offer.gamble.is_none() => title(only),
        _ => format!("Event: {}", offer.label),
    }
}

fn weigh(hunt: &Hunt, worths: &mut Worths) {
    let without = chance_with(hunt, &Offer::default()).unwrap();
    let offers = hunt.offers().into_iter();
    let chances =
        Vec::from_iter(offers.filter_map(|it| Some((name(hunt, &it), chance_with(hunt, &it)?))));
    // Where every choice ends alike, the hunt was decided already.
    if chances.iter().any(|(_, chance)| *chance != without) {
        for (name, chance) in &chances {
            let is_best = *chance > without && chances.iter().all(|(_, other)| other <= chance);
            worths.entry(name.clone()).or_default().push((chance - without, is_best));
        }
    }
}

pub fn report(entrants: &Entrants) {
    let mut worths = Worths::new();
    for mut hunt in entrants.all() {
        while advance_hunt(&mut hunt, Policy::Sensible) {
            if hunt.phase() == Phase::ChoosingOffer {
                weigh(&hunt, &mut worths);
            }
        }
    }
    println!("\n{:<44} offered  points gained  best of its offer", "reward");
    for (name, times) in &worths {
        let count = times.len() as f64;
        let mean = times.iter().map(|(gain, _)| gain).sum::<f64>() / count;
        let spread =
            times.iter().map(|(gain, _)| (gain - mean).powi(2)).sum::<f64>().sqrt() / count;
        let best = percent(times.iter().filter(|(_, is_best)| *is_best).count(), times.len());
        println!(
            "{name:<44} {count:>7} {:>+8.1} ±{:>4.1} {best:>12}",
            100.0 * mean,
            196.0 * spread
        );
    }
}
