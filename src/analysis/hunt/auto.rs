//! A whole hunt played automatically. docs/hunt.md gives the same rules in words.

use crate::analysis::cancel::Cancel;
use crate::analysis::live::{Coach, Patience};
use crate::analysis::odds::OddsError;
use crate::domain::battle::Battle;
use crate::domain::engine::Action;
use crate::domain::hunt::{
    Boon, Hunt, Named, Offer, Party, PlaceKind, Rank, Reward, Site, Stage, Toll,
};

/// A hunt asks the coach some hundred times, so each answer has to be quick.
const PATIENCE: Patience = Patience::of_microseconds(0, 4_000);
/// The percent of its hit points above which a party is fresh, and below which it is worn.
const FRESH: u32 = 90;
const WORN: u32 = 65;

/// How the party fights. Between battles all three choose alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    /// Attack, and Drink when down to a quarter.
    Plain,
    /// Each hero's moves in their order.
    Standard,
    /// What the coach recommends.
    Best,
}

pub fn play_hunt(hunt: &mut Hunt, policy: Policy, cancel: &Cancel) -> Result<(), OddsError> {
    while advance_hunt(hunt, policy, cancel)? {}
    Ok(())
}

/// Goes to a stop, fights a whole battle or takes an offer, unless the hunt is over.
pub fn advance_hunt(hunt: &mut Hunt, policy: Policy, cancel: &Cancel) -> Result<bool, OddsError> {
    Ok(match hunt.stage() {
        Stage::ChoosingStop => pick_way(hunt).is_some_and(|lane| hunt.go(lane)),
        Stage::Fighting => {
            fight(hunt, policy, cancel)?;
            hunt.conclude()
        }
        Stage::ChoosingOffer => hunt.take(pick_offer(hunt)),
        Stage::Over(_) => false,
    })
}

fn fight(hunt: &mut Hunt, policy: Policy, cancel: &Cancel) -> Result<(), OddsError> {
    let coached = hunt.battle().filter(|_| policy == Policy::Best);
    let mut coach = coached.and_then(|_| Coach::of_hunt(hunt, PATIENCE));
    if coach.is_some() {
        hunt.note_coach();
    }
    while let Some(battle) = hunt.battle() {
        let choice = match &mut coach {
            Some(coach) => coach.advise(battle.state(), cancel)?.map(|advice| advice.recommended),
            None => plain_action(battle).filter(|_| policy == Policy::Plain),
        };
        if hunt.play(choice).is_none() {
            break;
        }
    }
    Ok(())
}

fn plain_action(battle: &Battle) -> Option<Action> {
    let (lineup, state) = (battle.cast().lineup(), battle.state());
    let hero = state[state.chooser(lineup).filter(|id| lineup[*id].is_hero)?];
    let is_low = hero.hit_points * 4 <= hero.hit_points + hero.wounds();
    let ranked = state.legal_actions(lineup).filter_map(|action| match action {
        Action::Drink if is_low => Some((0, action)),
        Action::Attack(target) => Some((state[target].toughness(), action)),
        _ => None,
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, action)| action)
}

/// The percent of its hit points that the party has.
fn vigor(party: &Party) -> u32 {
    let sum = |part: fn(&_) -> u32| party.members().iter().map(part).sum::<u32>();
    100 * sum(|member| member.hit_points()) / sum(|member| member.max_hit_points())
}

/// Of equals, the first.
fn best_by<T>(items: Vec<T>, worth: impl Fn(&T) -> i32) -> Option<T> {
    items.into_iter().rev().max_by_key(worth)
}

fn pick_way(hunt: &Hunt) -> Option<usize> {
    let vigor = vigor(hunt.party());
    let has_room = hunt.party().companions().len() < hunt.rules().terms.most_companions as usize;
    best_by(hunt.ways(), |lane| {
        let Some(stop) = hunt.trail().stop(hunt.leg(), *lane) else { return 0 };
        match &stop.site {
            Site::Quarry(quarry) => match quarry.rank {
                Rank::Lesser if vigor < WORN => 5,
                Rank::Deadly if vigor > FRESH && hunt.trail().holds_bane(stop) => 4,
                Rank::Fierce | Rank::Boss => 3,
                Rank::Lesser => 2,
                Rank::Deadly => 1,
            },
            Site::Place(place) => match place.kind {
                PlaceKind::Inn if has_room => 3,
                PlaceKind::Camp if vigor < WORN => 2,
                _ => 1,
            },
        }
    })
}

fn pick_offer(hunt: &Hunt) -> Offer {
    let fits = |offer: &Offer| {
        hunt.party().with(offer, hunt.rules()).is_some_and(|then| !then.is_overfull(hunt.rules()))
    };
    let offers = hunt.offers().into_iter().filter(fits).chain([Offer::default()]);
    let worth = |offer: &Offer| offer.rewards.iter().map(|reward| worth(hunt, reward)).sum();
    best_by(offers.collect(), worth).unwrap_or_default()
}

/// Roughly in hit points.
fn worth(hunt: &Hunt, reward: &Reward) -> i32 {
    let is_curse = |name| hunt.rules().relic(name).is_some_and(|relic| relic.is_curse);
    match reward {
        _ if hunt.trail().is_bane(reward) => 35,
        Reward::Heal(percent) => (100 - vigor(hunt.party())).min(*percent) as i32 * 3 / 4,
        Reward::Boon(Boon::Potions, count) => 8 * *count as i32,
        Reward::Boon(_, amount) => *amount as i32 * 3 / 2,
        Reward::Toll(Toll::Wound, amount) => -(*amount as i32) * 3 / 4,
        Reward::Toll(Toll::Potions, count) => -8 * *count as i32,
        Reward::Toll(_, amount) => -(*amount as i32) * 2,
        Reward::Named(Named::Relic, name) if is_curse(name) => -25,
        Reward::Named(named, _) => match named {
            Named::Recruit => 70,
            Named::Relic => 28,
            Named::Learn => 22,
            Named::Upgrade => 20,
            Named::Wear => 15,
            Named::Forget | Named::GiveRelic => -28,
            Named::Dismiss => -70,
        },
        Reward::Plating(_) | Reward::Charm(_) => 8,
        Reward::Treasure(_) | Reward::Draw(_) => 0,
    }
}
