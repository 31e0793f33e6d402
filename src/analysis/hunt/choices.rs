//! How automatic play chooses between battles. docs/hunt.md gives the same in words.

use crate::domain::hunt::{Boon, Grade, Hunt, Named, Offer, Pile, Reward, Site, Toll};

/// Of equals, the first.
fn best_by<T>(items: Vec<T>, worth: impl Fn(&T) -> i32) -> Option<T> {
    items.into_iter().rev().max_by_key(worth)
}

/// By night the hardest quarry that the party is fit for, and by day the best offer.
pub fn pick_way(hunt: &Hunt) -> Option<usize> {
    let is_dared = |grade: Grade| {
        let row = hunt.rules().grades.iter().find(|row| row.grade == grade);
        row.is_none_or(|row| hunt.party().vigor() >= row.dared_from)
    };
    best_by(hunt.ways(), |lane| match hunt.trail().stop(hunt.leg(), *lane).map(|it| &it.site) {
        Some(Site::Quarry(quarry)) if is_dared(quarry.grade) => quarry.grade as i32,
        Some(Site::Quarry(quarry)) => -(quarry.grade as i32),
        _ => {
            hunt.offers_at(hunt.leg(), *lane).iter().map(|it| worth_of(hunt, it)).max().unwrap_or(0)
        }
    })
}

pub fn pick_offer(hunt: &Hunt) -> Offer {
    let offers = hunt.offers().into_iter().chain([Offer::default()]).collect();
    best_by(offers, |offer| worth_of(hunt, offer)).unwrap_or_default()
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
    let silver = |amount: u32| if is_last_day { 0 } else { amount as i32 / 4 };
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
