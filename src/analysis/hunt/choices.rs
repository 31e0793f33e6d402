//! How automatic play chooses between battles. docs/hunt.md gives the same in words.

use crate::analysis::cancel::Cancel;
use crate::analysis::estimate::Estimate;
use crate::analysis::find_odds::odds;
use crate::analysis::options::{Method, OddsOptions};
use crate::domain::hunt::{Boon, Hunt, Named, Offer, Party, Pile, Quarry, Reward, Stop, Toll};

/// A quarry is sized up in so many imagined battles, none with the dice of the real one.
const TRIAL_BATTLES: u64 = 20;
/// What losing the hunt weighs, in hit points.
const DEFEAT: f64 = 250.0;

/// Of equals, the first.
fn best_by<T>(items: Vec<T>, worth: impl Fn(&T) -> i32) -> Option<T> {
    items.into_iter().rev().max_by_key(worth)
}

/// The party's chance against `quarry`, with the tactic that it has.
pub fn chance_against(
    hunt: &Hunt,
    party: &Party,
    quarry: &Quarry,
    battles: u64,
) -> Option<Estimate> {
    let subject = hunt.rules().scenario(party, quarry)?.into();
    let options = OddsOptions::default().method(Method::Sample).battles(battles).threads(1);
    odds(&subject, &options, &Cancel::default(), drop).ok().map(|odds| odds.party_wins)
}

/// By night the quarry whose prizes most outweigh its risk. By day the best offers, with the
/// night that they lead to.
pub fn pick_way(hunt: &Hunt, is_coached: bool) -> Option<usize> {
    let (leg, ways) = (hunt.leg(), hunt.ways());
    if ways.len() == 1 {
        return ways.first().copied();
    }
    let worth_of_night =
        |party: &Party, leg, lane| worth_of_night(hunt, party, (leg, lane), is_coached);
    best_by(ways, |lane| {
        if hunt.trail().is_night(leg) {
            return worth_of_night(hunt.party(), leg, *lane);
        }
        let (party, day) = after_a_day(hunt, leg, *lane);
        let next = hunt.trail().stop(leg, *lane).into_iter().flat_map(|stop| &stop.next);
        let night = next.map(|lane| worth_of_night(&party, leg + 1, *lane)).max();
        day + night.unwrap_or(0)
    })
}

/// The party with the best that a place offers, before any gamble, and the worth of that.
fn after_a_day(hunt: &Hunt, leg: usize, lane: usize) -> (Party, i32) {
    let (mut party, mut gain, mut offers) = (hunt.party().clone(), 0, hunt.offers_at(leg, lane));
    for _ in 0..hunt.most_purchases(leg, lane) {
        let offer = best_offer(hunt, offers.clone());
        gain += worth_of(hunt, &offer);
        party = party.with(&offer, hunt.rules()).unwrap_or(party);
        if !offer.costs_silver() {
            break;
        }
        offers.retain(|it| *it != offer && it.costs_silver());
        offers.retain(|it| party.with(it, hunt.rules()).is_some());
    }
    (party, gain)
}

fn worth_of_night(
    hunt: &Hunt,
    party: &Party,
    (leg, lane): (usize, usize),
    is_coached: bool,
) -> i32 {
    let Some(quarry) = hunt.trail().stop(leg, lane).and_then(Stop::quarry) else { return 0 };
    let spoils = worth_of(hunt, &best_offer(hunt, hunt.offers_at(leg, lane)));
    let prizes = spoils + worth(hunt, &Reward::Treasure(quarry.bounty));
    let chance = chance_against(hunt, party, quarry, TRIAL_BATTLES).map_or(0.0, |it| it.chance());
    // The coach saves most of the battles that `sensible` would lose, but few of the hopeless.
    let risk = (1.0 - chance) * if is_coached { (1.1 - chance).min(1.0) } else { 1.0 };
    ((1.0 - risk) * f64::from(prizes) - risk * DEFEAT) as i32
}

fn best_offer(hunt: &Hunt, mut offers: Vec<Offer>) -> Offer {
    offers.push(Offer::default());
    best_by(offers, |offer| worth_of(hunt, offer)).unwrap_or_default()
}

pub fn pick_offer(hunt: &Hunt) -> Offer {
    best_offer(hunt, hunt.offers())
}

/// It forgets no move to make room for another.
fn worth_of(hunt: &Hunt, offer: &Offer) -> i32 {
    let sum = |rewards: &[Reward]| rewards.iter().map(|reward| worth(hunt, reward)).sum::<i32>();
    let gamble = offer.gamble.as_ref().map_or(0, |it| {
        (sum(&it.won) * it.percent as i32 + sum(&it.lost) * (100 - it.percent as i32)) / 100
    });
    match hunt.party().with(offer, hunt.rules()) {
        Some(party) if !party.is_overfull(hunt.rules()) => sum(&offer.rewards) + gamble,
        _ => i32::MIN,
    }
}

/// Roughly in hit points.
fn worth(hunt: &Hunt, reward: &Reward) -> i32 {
    let is_curse = |name| hunt.rules().relic(name).is_some_and(|relic| relic.is_curse);
    let (party, is_last_day) = (hunt.party(), hunt.night() == hunt.trail().last_night());
    let silver = |amount: u32| if is_last_day { 0 } else { amount as i32 / 5 };
    let named = |named| match named {
        Named::Recruit => 70,
        Named::Relic => 36,
        Named::Upgrade => 24,
        Named::Tend | Named::Lift | Named::Learn => 20,
        Named::Wear => 18,
        Named::Forget | Named::GiveRelic => -30,
        Named::Dismiss => -90,
    };
    match reward {
        _ if hunt.trail().is_bane(reward) => 45,
        Reward::Heal(percent) => {
            let healed = party.members().iter().map(|member| {
                let most = member.max_hit_points();
                (most - member.hit_points()).min(most * percent / 100)
            });
            healed.sum::<u32>() as i32
        }
        Reward::Boon(Boon::Potions, count) => 14 * *count as i32,
        Reward::Boon(_, amount) => *amount as i32 * 5 / 2,
        Reward::Toll(Toll::Wound, amount) => -(*amount as i32),
        Reward::Toll(Toll::Potions, count) => -14 * *count as i32,
        Reward::Toll(_, amount) => -(*amount as i32) * 5 / 2,
        Reward::Pay(amount) => -silver(*amount),
        Reward::Treasure(amount) => silver(*amount),
        Reward::Named(Named::Relic, name) if is_curse(name) => -40,
        Reward::Named(kind, _) | Reward::Draw(Pile::Of(kind)) => named(*kind),
        Reward::Plating(_) | Reward::Charm(_) | Reward::Draw(_) => 10,
    }
}
