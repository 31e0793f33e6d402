//! A whole hunt played automatically. docs/hunt.md gives the same rules in words.

use super::cancel::Cancel;
use super::find_odds::odds;
use super::live::{Coach, Patience};
use super::odds::OddsError;
use super::options::{Method, OddsOptions, Play};
use crate::domain::engine::POTION_HIT_POINTS;
use crate::domain::hunt::{Hunt, Quarry, Reward, Stage};
use crate::domain::player::Player;

/// The battles from which a quarry's chance is judged.
const BATTLES: u64 = 1_000;
/// The chance at which a quarry is worth its better pay.
const SAFE: f64 = 0.99;
/// The chance at which a quarry is worth the charm against the boss.
const SAFE_FOR_BANE: f64 = 0.7;
/// A hunt asks the coach some fifty times, so each answer has to be quick.
const PATIENCE: Patience = Patience::of_microseconds(2_000, 1_000);

/// Plays `hunt` to its end. With [`Play::Best`] the hero follows the coach in battle.
pub fn play_hunt(hunt: &mut Hunt, play: Play, cancel: &Cancel) -> Result<(), OddsError> {
    while advance_hunt(hunt, play, cancel)? {}
    Ok(())
}

/// Chooses a quarry, fights a whole battle or takes a reward, unless the hunt is over.
pub fn advance_hunt(hunt: &mut Hunt, play: Play, cancel: &Cancel) -> Result<bool, OddsError> {
    Ok(match hunt.stage() {
        Stage::ChoosingQuarry => hunt.choose(pick_quarry(hunt, cancel)?),
        Stage::Fighting => {
            fight(hunt, play, cancel)?;
            hunt.conclude()
        }
        Stage::ChoosingReward => hunt.take(pick_reward(hunt)),
        Stage::Over(_) => false,
    })
}

fn fight(hunt: &mut Hunt, play: Play, cancel: &Cancel) -> Result<(), OddsError> {
    let coached = hunt.battle().filter(|_| play == Play::Best);
    if let Some(mut coach) = coached.map(|battle| Coach::new(battle.cast().clone(), PATIENCE)) {
        hunt.note_coach();
        while let Some(battle) = hunt.battle().filter(|battle| battle.outcome().is_none()) {
            let advice = coach.advise(battle.state(), cancel)?;
            hunt.play(advice.map(|advice| advice.recommended));
        }
    }
    while hunt.play(None).is_some() {}
    Ok(())
}

fn chance(hunt: &Hunt, quarry: &Quarry, cancel: &Cancel) -> Result<f64, OddsError> {
    let Some(scenario) = hunt.scenario(quarry) else { return Ok(0.0) };
    let options = OddsOptions::default().method(Method::Sample).battles(BATTLES).threads(1);
    Ok(odds(&scenario.into(), &options, cancel, drop)?.party_wins.chance())
}

/// The hardest quarry that is safe enough, or else the safest.
fn pick_quarry(hunt: &Hunt, cancel: &Cancel) -> Result<usize, OddsError> {
    let mut safest = (0, 0.0);
    for (place, quarry) in hunt.quarries().iter().enumerate().rev() {
        let chance = chance(hunt, quarry, cancel)?;
        let holds_bane = quarry.rewards(hunt.hero()).iter().any(|it| hunt.trail().is_bane(it));
        if chance >= if holds_bane { SAFE_FOR_BANE } else { SAFE } {
            return Ok(place);
        }
        if chance >= safest.1 {
            safest = (place, chance);
        }
    }
    Ok(safest.0)
}

/// The damage that it takes to kill `hero`, if it drinks every potion.
fn stamina(hero: &Player) -> u32 {
    hero.hit_points() + hero.armor().durability() + POTION_HIT_POINTS * hero.potions()
}

/// The charm against the boss; else stamina, if a fifth of it is gone; else what lasts.
fn pick_reward(hunt: &Hunt) -> usize {
    let rewards = hunt.rewards();
    let is_worn = 5 * stamina(hunt.hero()) < 4 * stamina(hunt.outset());
    let worth = |reward: &Reward| {
        let stamina = if is_worn { stamina(&reward.given_to(hunt.hero())) } else { 0 };
        let lasts = !reward.is_recovery() && !matches!(reward, Reward::Charm(_));
        (hunt.trail().is_bane(reward), stamina, lasts)
    };
    // Of equals, the first.
    (0..rewards.len()).rev().max_by_key(|place| worth(rewards[*place])).unwrap_or(0)
}
