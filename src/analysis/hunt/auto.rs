//! A whole hunt played automatically. docs/hunt.md gives the same rules in words.

use super::choices::{chance_against, pick_offer, pick_way};
use crate::analysis::cancel::Cancel;
use crate::analysis::estimate::Estimate;
use crate::analysis::live::{Coach, Patience};
use crate::analysis::odds::OddsError;
use crate::domain::battle::Battle;
use crate::domain::engine::Action;
use crate::domain::hunt::{Hunt, Party, Phase, Quarry, Visit};
use crate::domain::model::traits::Tactic;

/// Under this chance, the coach thinks so many times as long about its next choice.
const SAFE: f64 = 0.9;
const IN_DANGER: u64 = 4;

/// How the party fights. Between battles all choose by the same rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    /// Attack, and Drink when down to a quarter.
    Plain,
    /// Each hero's moves in their order.
    Standard,
    /// As a practised player would, by what can be seen.
    Sensible,
    /// What the coach recommends.
    Coached(Patience),
}

impl Policy {
    /// A hunt asks the coach some hundred times, so each answer has to be quick.
    pub const BEST: Self = Self::Coached(Patience::of_microseconds(0, 3_000));
}

pub fn play_hunt(hunt: &mut Hunt, policy: Policy, cancel: &Cancel) -> Result<(), OddsError> {
    while advance_hunt(hunt, policy, cancel)? {}
    Ok(())
}

/// Goes to a stop, fights a whole battle or takes an offer, unless the hunt is over.
pub fn advance_hunt(hunt: &mut Hunt, policy: Policy, cancel: &Cancel) -> Result<bool, OddsError> {
    Ok(match hunt.phase() {
        Phase::ChoosingStop => {
            hunt.set_tactic(match policy {
                Policy::Plain | Policy::Standard => Tactic::Standard,
                Policy::Sensible | Policy::Coached(_) => Tactic::Sensible,
            });
            pick_way(hunt, matches!(policy, Policy::Coached(_))).is_some_and(|lane| hunt.go(lane))
        }
        Phase::Fighting => {
            fight(hunt, policy, cancel)?;
            hunt.conclude()
        }
        Phase::ChoosingOffer => hunt.take(pick_offer(hunt)),
        Phase::Over(_) => false,
    })
}

fn fight(hunt: &mut Hunt, policy: Policy, cancel: &Cancel) -> Result<(), OddsError> {
    let mut coach = match policy {
        Policy::Coached(patience) => Coach::of_hunt(hunt, patience),
        _ => None,
    };
    if coach.is_some() {
        hunt.note_coach();
    }
    while let Some(battle) = hunt.battle() {
        let choice = match (&mut coach, policy) {
            (Some(coach), Policy::Coached(patience)) => {
                let advice = coach.advise(battle.state(), cancel)?;
                if let Some(chance) = advice.as_ref().and_then(|it| it.chance_after(it.recommended))
                {
                    coach.set_patience(patience.times(if chance.chance() < SAFE {
                        IN_DANGER
                    } else {
                        1
                    }));
                }
                advice.map(|advice| advice.recommended)
            }
            _ => plain_action(battle).filter(|_| policy == Policy::Plain),
        };
        if hunt.play(choice).is_none() {
            break;
        }
    }
    Ok(())
}

fn plain_action(battle: &Battle) -> Option<Action> {
    let (lineup, state) = (battle.cast().lineup(), battle.state());
    let hero = state[state.chooser(lineup)?];
    let is_low = hero.hit_points * 4 <= hero.hit_points + hero.wounds();
    let ranked = state.legal_actions(lineup).filter_map(|action| match action {
        Action::Drink if is_low => Some((0, action)),
        Action::Attack(target) => Some((state[target].toughness(), action)),
        _ => None,
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, action)| action)
}

/// The party's chance under `sensible` as it came to `quarry`.
pub fn chance_at_dusk(
    hunt: &Hunt,
    (quarry, visit): (&Quarry, &Visit),
    battles: u64,
) -> Option<Estimate> {
    let party = Party::clone(&visit.party).playing(Tactic::Sensible);
    chance_against(hunt, &party, quarry, battles)
}
